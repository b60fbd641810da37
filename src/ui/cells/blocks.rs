//! Gives each kind of block its look, as an element to be laid out.

use ratatui::layout::{Alignment, Size};
use ratatui::text::{Line, Span};

use super::canvas::{ENDLESS, cells, cut_top, middle, part};
use super::layout::{Extent, LayoutNode};
use super::letters::{Letters, SMALLEST_LETTER};
use super::table::{TableView, draw_strip};
use super::text::{Section, WIDEST_STATUS, Words, draw_field, hairline, line, one_line, reserved};
use super::{board, pictures, theme};
use crate::text::width;
use crate::ui::Glyphs;
use crate::ui::motion::{Moment, Timeline};
use crate::ui::page::{
    Block, Button, Content, LabelledField, Person, Priority, Scene, Sizing, Telling, Text, Tone,
    Toned,
};
use crate::ui::scrolls::window;

const BROAD_WIDTH: Extent = Extent::new(20, 90, 90, ENDLESS);
const STEADY_WIDTH: Extent = Extent::new(20, 28, 28, 60);
const STEADY_HEIGHT: Extent = Extent::new(3, 6, 6, 12);

const TALLEST_PREVIEW: u16 = 26;

/// A description has room kept for this many characters.
const DESCRIPTION_LENGTH: u16 = 150;
/// Room for 16 bits in groups, with their prefix.
const ANSWER_WIDTH: u16 = 22;
const TEXT_WIDTH: u16 = 72;
const BUTTON_GAP: u16 = 2;

/// The heights of window at which more rows are kept for the words under a board.
const MEDIUM_HEIGHT: u16 = 17;
pub const TALL_HEIGHT: u16 = 30;
/// In a short window that is narrower than this, the words under a board need another row.
const NARROW_WIDTH: u16 = 60;

/// Turns blocks into nodes.
pub struct Builder<'m> {
    /// The room for the whole page.
    pub room: Size,
    pub glyphs: Glyphs,
    pub board_height: Extent,
    pub timeline: &'m mut Timeline,
    /// Whether the page has a game in play, which wants every row.
    pub has_a_live_board: bool,
    /// How far the celebration has got, if one covers the page.
    pub celebration: Option<f64>,
}

impl Builder<'_> {
    pub fn node<'a>(&mut self, block: Block<'a>) -> LayoutNode<'a> {
        let mut node = self.content(block.content).with_priority(block.priority);
        match block.sizing {
            Sizing::Natural => {}
            Sizing::Fill => node.fills = true,
            Sizing::Broad => (node.width, node.fills) = (Some(BROAD_WIDTH), true),
            Sizing::Steady | Sizing::Preview => {
                (node.width, node.height) = (Some(STEADY_WIDTH), Some(STEADY_HEIGHT))
            }
        }
        if block.sizing == Sizing::Preview {
            node.tallest = TALLEST_PREVIEW;
        }
        node
    }

    pub fn nodes<'a>(&mut self, blocks: Vec<Block<'a>>) -> Vec<LayoutNode<'a>> {
        blocks.into_iter().map(|block| self.node(block)).collect()
    }

    fn content<'a>(&mut self, content: Content<'a>) -> LayoutNode<'a> {
        match content {
            Content::Headline(wordings, tone) => self.letters(wordings, tone, false),
            Content::Poster(words, tone) => self.letters(vec![words], tone, true),
            Content::Banner(words, tone) => {
                let mut node = self.letters(vec![words], tone, true);
                let rows = match self.room.height {
                    TALL_HEIGHT.. => 2 * SMALLEST_LETTER,
                    MEDIUM_HEIGHT.. => SMALLEST_LETTER,
                    _ => 1,
                };
                node.height = Some(Extent::new(1, 1, rows, rows).stepped());
                node
            }
            Content::Caption(text) => Words::caption(&text),
            Content::LineToCopy(line) => Words::caption(&line.strong()),
            Content::Paragraph(text) => Words::paragraph(&text),
            Content::OneLine(text) => one_line(&text),
            Content::Remark(text) => reserved(Words::caption(&text), |_| 2),
            Content::Description(text) => reserved(Words::caption(&text), |width| {
                DESCRIPTION_LENGTH.div_ceil(width.max(1)).clamp(2, 4)
            }),
            Content::Status(words) => {
                let rows = if self.room.height < MEDIUM_HEIGHT {
                    2
                } else {
                    3
                };
                reserved(self.node(*words), move |_| rows)
            }
            Content::Input(input) => input_node(input),
            Content::Table(table) => LayoutNode::new(TableView::new(table, self.room.height)),
            Content::Strip(names, columns) => {
                let height = Extent::exactly(cells(names.len()));
                LayoutNode::drawing(STEADY_WIDTH.up_to(ENDLESS), height, move |canvas, area| {
                    draw_strip(canvas, area, &names, &columns)
                })
            }
            Content::Buttons(lead, all) => buttons(line(&lead), all),
            Content::Meter(share, tone) => LayoutNode::drawing(
                Extent::at_least(16, 16),
                Extent::exactly(1),
                move |canvas, area| {
                    canvas.put(
                        area,
                        0,
                        0,
                        pictures::bar(share, area.width, theme::style(tone)),
                    );
                },
            ),
            Content::Board(scene, telling) => self.board(*scene, telling),
            Content::Ending(scene, blocks) => {
                let [game, epilogue] = *blocks;
                match self.timeline.watch(&scene) {
                    Moment::Moving { .. } => return self.node(game),
                    Moment::Celebrating { progress } => self.celebration = Some(progress),
                    Moment::Rest => {}
                }
                self.node(epilogue)
            }
            Content::Picture(picture) => {
                pictures::node(picture, self.glyphs, self.room, self.board_height)
            }
            Content::Section(title, content) => LayoutNode::new(Section {
                title,
                content: self.node(*content),
            }),
            Content::Stack(blocks) => LayoutNode::stack(self.nodes(blocks), 0..=2),
            Content::Group(blocks) => LayoutNode::stack(self.nodes(blocks), 0..=0),
            Content::SideBySide(blocks) => LayoutNode::row(self.nodes(blocks)),
            Content::FirstThatFits(blocks) => LayoutNode::first_that_fits(self.nodes(blocks)),
        }
    }

    fn letters(&self, wordings: Vec<String>, tone: Tone, may_break: bool) -> LayoutNode<'static> {
        let (style, glyphs) = (theme::style(tone), self.glyphs);
        LayoutNode::new(Letters {
            wordings,
            may_break,
            style,
            glyphs,
        })
    }

    fn board<'a>(&mut self, scene: Scene<'a>, telling: Telling) -> LayoutNode<'a> {
        let is_pointed_at = scene.attention().is_some();
        let shot = self.timeline.shoot(scene, &telling);
        let scene = shot.scene();
        self.has_a_live_board |= scene.is_live || is_pointed_at;
        let words = match telling {
            Telling::News if scene.sides.is_some() || scene.shows_answer() => {
                // A player must be told the other side's move, in any window.
                let is_playing = scene
                    .sides
                    .is_some_and(|it| it.people.contains(&Person::You));
                let priority = if is_playing {
                    Priority::Essential
                } else {
                    Priority::Optional
                };
                Some(reserved(first_that_fits(&scene.news()), |_| 1).with_priority(priority))
            }
            // The status waits while a move is acted out.
            Telling::Commentary(_) if scene.progress.is_some() => {
                Some(self.commentary(&scene, &Text::default()))
            }
            Telling::Commentary(status) => Some(self.commentary(&scene, &status)),
            Telling::Still | Telling::Moves | Telling::News => None,
        };
        let figure = LayoutNode::drawing(board::WIDTH, self.board_height, move |canvas, area| {
            board::draw(&shot.scene(), canvas, area);
            if let Moment::Celebrating { progress } = shot.moment {
                board::draw_confetti(canvas, area, progress);
            }
        });
        LayoutNode::stack([figure].into_iter().chain(words).collect(), 0..=0)
    }

    /// When rows run short, the blank line, the example and the key to the board are dropped first,
    /// then the rule, then the news.
    fn commentary(&self, scene: &Scene, status: &Text) -> LayoutNode<'static> {
        // Any game but Nim keeps its rule in view.
        let for_rule = u16::from(!scene.game.position().sizes_are_values());
        let has_a_picture = || {
            scene
                .game
                .position()
                .piles()
                .iter()
                .any(|it| it.picture().is_some())
        };
        let rows = match (self.room.height, self.room.width < NARROW_WIDTH) {
            (TALL_HEIGHT.., true) => 6 + 3 * for_rule,
            (TALL_HEIGHT.., false) => 5 + for_rule,
            (MEDIUM_HEIGHT.., _) => 4 + for_rule,
            // A short window has room for the rule only until the first move, and beside no picture.
            (_, true) if scene.game.marks().is_empty() && !has_a_picture() => 3 + 2 * for_rule,
            (_, true) => 3,
            (_, false) => 2 + for_rule,
        };
        let trail = (self.room.height >= TALL_HEIGHT)
            .then(|| scene.trail(self.room.width.min(WIDEST_STATUS)));
        let words = |text: Text, priority| Words::paragraph(&text).with_priority(priority);
        let parts = vec![
            LayoutNode::drawing(Extent::exactly(1), Extent::exactly(1), |_, _| {})
                .with_priority(Priority::Decoration),
            words(trail.into(), Priority::Decoration),
            first_that_fits(&scene.rule()).with_priority(Priority::Optional),
            words(scene.example(), Priority::Decoration),
            words(scene.key(), Priority::Decoration),
            first_that_fits(&scene.news()).with_priority(Priority::Optional),
            words(status.clone(), Priority::Essential),
        ];
        reserved(LayoutNode::stack(parts, 0..=0), move |_| rows)
    }
}

fn first_that_fits(wordings: &[Text]) -> LayoutNode<'static> {
    LayoutNode::first_that_fits(wordings.iter().map(Words::paragraph).collect())
}

/// An answer follows its label as a word would. Any other field is a blank on a line.
fn input_node(input: LabelledField) -> LayoutNode {
    let (field, label) = (input.field, input.label);
    if field.is_for_an_answer() && !label.is_empty() {
        let mut question = line(&label);
        question.push_span(Span::styled(format!(" {}", field.text()), theme::STRONG));
        question.push_span(Span::styled(" ", theme::SELECTED));
        return Words::node(vec![question], Alignment::Left);
    }
    let widest = match label.is_empty() {
        _ if field.is_for_an_answer() => ANSWER_WIDTH,
        true => TEXT_WIDTH,
        false => ENDLESS,
    };
    let widths = Extent::exactly(ANSWER_WIDTH).up_to(widest);
    LayoutNode::drawing(widths, Extent::exactly(2), move |canvas, area| {
        let lead = canvas.put(area, 0, 0, line(&label)).width;
        let (mut row, under) = cut_top(part(area, lead, 0, area.width, 2), 1);
        hairline(canvas, under);
        if label.is_empty() {
            row = middle(row, cells(width(field.text()) + 1), 1);
        }
        draw_field(canvas, row, field);
        if let Some(fault) = &input.fault {
            let scroll = field.scroll(row.width);
            let column = |end: usize| width(&String::from_iter(field.text().chars().take(end)));
            let start = column(fault.start).max(scroll);
            let length = column(fault.end)
                .max(column(fault.start) + 1)
                .saturating_sub(start);
            canvas.write(
                under,
                cells(start - scroll),
                0,
                "▴".repeat(length),
                theme::WARNING,
            );
        }
    })
}

fn buttons(lead: Line<'static>, buttons: Vec<Button>) -> LayoutNode<'static> {
    let face = |button: &Button| {
        let mut face = line(&button.label);
        if !button.key.is_empty() {
            face.spans
                .insert(0, Span::styled(format!("{} ", button.key), theme::ACCENT));
        }
        face
    };
    let faces = Vec::from_iter(buttons.iter().map(face));
    let pitches = faces
        .iter()
        .map(|face| cells(face.width()).saturating_add(BUTTON_GAP));
    let (widest, all) = (
        pitches.clone().max().unwrap_or(1),
        pitches.map(usize::from).sum::<usize>(),
    );
    let current = buttons.iter().position(|button| button.is_current);
    let whole = cells(lead.width() + all);

    LayoutNode::drawing(
        Extent::at_least(whole, whole),
        Extent::exactly(1),
        move |canvas, area| {
            // The current button has a space on each side, in its colour.
            let mut x = canvas.put(area, 0, 0, lead.clone()).width + u16::from(current.is_some());
            let shown = match current {
                Some(current) if whole > area.width => {
                    window(faces.len(), current, (area.width / widest).into())
                }
                _ => 0..faces.len(),
            };
            for index in shown {
                let covered = canvas.put(area, x, 0, faces[index].clone());
                let padded = part(area, x.saturating_sub(1), 0, covered.width + BUTTON_GAP, 1);
                if buttons[index].is_current {
                    canvas.tint(padded, faces[index].spans[0].style.reversed());
                }
                canvas.hit(padded, buttons[index].action);
                x += covered.width + BUTTON_GAP;
            }
        },
    )
}
