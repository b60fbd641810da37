//! Gives each kind of block its elements. Stacks are flattened, since the browser needs no help to
//! put one thing under another.

use super::element::{Element, element};
use super::writer::{Writer, class_of, isolated};
use super::{board, field, pictures, table};
use crate::ui::motion::Moment;
use crate::ui::page::{Block, Button, Content, Priority, Scene, Sizing, Telling, Text, Tone};

/// Longer words than these are a sentence, and get smaller letters.
const LONGEST_SHORT_HEADLINE: usize = 14;
const CONFETTI: usize = 24;

pub fn write_all<'b>(
    writer: &mut Writer,
    blocks: impl IntoIterator<Item = Block<'b>>,
) -> Vec<Element> {
    blocks
        .into_iter()
        .flat_map(|block| write(writer, block))
        .collect()
}

fn write(writer: &mut Writer, block: Block) -> Vec<Element> {
    let class = match (block.sizing, block.priority) {
        (Sizing::Preview, _) => "preview",
        (_, Priority::Decoration) => "decoration",
        (_, Priority::Optional) => "optional",
        (_, Priority::Essential | Priority::Paged) => "",
    };
    let elements = content(writer, block.content).into_iter();
    elements.map(|it| it.class(class)).collect()
}

fn content(writer: &mut Writer, content: Content) -> Vec<Element> {
    let single = match content {
        Content::Headline(wordings, tone) => {
            // Numbers must stand apart, and have their digits in columns if one is above another.
            let words = &wordings[0];
            let is_numbers = words
                .split_whitespace()
                .all(|it| it.starts_with("0x") || !it.contains(char::is_alphabetic));
            let class = if words.contains('\n') {
                "stacked"
            } else {
                "numbers"
            };
            Some(large(words, tone).class_if(is_numbers, class))
        }
        Content::Poster(words, tone) | Content::Banner(words, tone) => Some(large(&words, tone)),
        Content::Caption(text) | Content::OneLine(text) => writer.filled("p", "caption", &text),
        Content::Paragraph(text) => writer.filled("p", "", &text),
        Content::Remark(text) => {
            Some(live("remark").with_all(writer.filled("p", "caption", &text)))
        }
        Content::Description(_) if writer.found.descriptions => None,
        Content::Description(text) => writer.filled("p", "caption", &text),
        Content::Status(words) => Some(live("status").with_all(write(writer, *words))),
        Content::LineToCopy(line) => Some(element("p", "to-copy").words(line)),
        Content::Input(input) => Some(field::labelled(writer, input)),
        Content::Table(rows) => table::write(writer, rows),
        Content::Strip(names, columns) => Some(table::on_its_side(writer, &names, &columns)),
        Content::Buttons(lead, all) => Some(buttons(writer, &lead, all)),
        Content::Meter(share, tone) => Some(pictures::meter(share, tone)),
        Content::Picture(picture) => pictures::write(writer, picture),
        Content::SideBySide(blocks) => return side_by_side(writer, blocks),
        Content::Board(scene, telling) => return board_and_words(writer, *scene, &telling),
        Content::Ending(scene, blocks) => {
            let [game, epilogue] = *blocks;
            let moment = writer.memory.timeline.watch(&scene);
            let is_moving = matches!(moment, Moment::Moving { .. });
            let mut elements = write(writer, if is_moving { game } else { epilogue });
            elements.extend(confetti(moment));
            return elements;
        }
        Content::Section(title, block) => {
            let mut elements = write(writer, *block);
            elements.insert(0, element("h2", "").with_all(isolated(&title)));
            return elements;
        }
        Content::Stack(blocks) | Content::Group(blocks) => return write_all(writer, blocks),
        Content::FirstThatFits(blocks) => return write_all(writer, blocks.into_iter().next()),
    };
    Vec::from_iter(single)
}

fn large(words: &str, tone: Tone) -> Element {
    let letters = words.lines().map(|line| line.chars().count()).max();
    let large = element("p", "large")
        .class(class_of(tone))
        .class_if(letters > Some(LONGEST_SHORT_HEADLINE), "long")
        .set_some("--letters", letters);
    large.with_all(isolated(words))
}

/// A place whose words a screen reader tells whenever they change.
fn live(class: &str) -> Element {
    element("div", class).set("aria-live", "polite")
}

fn side_by_side(writer: &mut Writer, blocks: Vec<Block>) -> Vec<Element> {
    let column = |block| {
        // Beside entries that describe themselves, anything more is only a picture of one.
        let follows_descriptions = writer.found.descriptions;
        let elements = write(writer, block);
        let is_a_preview =
            follows_descriptions || elements.iter().all(|it| it.has_class("preview"));
        element("div", "")
            .class_if(is_a_preview, "preview")
            .with_all(elements)
    };
    let columns = Vec::from_iter(
        blocks
            .into_iter()
            .map(column)
            .filter(|it| !it.children.is_empty()),
    );
    Vec::from_iter((!columns.is_empty()).then(|| element("div", "columns").with_all(columns)))
}

fn buttons(writer: &mut Writer, lead: &Text, buttons: Vec<Button>) -> Element {
    let mut row = element("div", "buttons").with_all(writer.filled("p", "", lead));
    for Button {
        label,
        action,
        is_current,
        ..
    } in buttons
    {
        let button = element("button", "")
            .set_some("aria-current", is_current.then_some(true))
            .with_all(writer.text(&label));
        row = row.with(writer.button(button, action));
    }
    row
}

/// What to do now comes first under the board, so that a small screen scrolls only for the rest.
fn board_and_words(writer: &mut Writer, scene: Scene, telling: &Telling) -> Vec<Element> {
    let shot = writer.memory.timeline.shoot(scene, telling);
    let scene = shot.scene();
    let mut elements = vec![board::stage(writer, &scene)];
    writer.found.game |= matches!(telling, Telling::Commentary(_));
    let fullest = |wordings: Vec<Text>| Text::from(wordings.into_iter().next());
    let status = |lines: &[&Text]| {
        live("status").with_all(lines.iter().filter_map(|it| writer.filled("p", "", it)))
    };
    match telling {
        Telling::Still | Telling::Moves => {}
        Telling::News => elements.push(status(&[&fullest(scene.news())]).class("brief")),
        Telling::Commentary(words) => {
            // The status waits while a move is acted out.
            let words = Text::from(scene.progress.is_none().then(|| words.clone()));
            elements.push(status(&[&fullest(scene.news()), &words]));
            let notes = [
                fullest(scene.rule()),
                scene.example(),
                scene.key(),
                scene.lost_piles(),
            ];
            elements.extend(
                notes
                    .iter()
                    .filter_map(|it| writer.filled("p", "note optional", it)),
            );
        }
    }
    elements.extend(confetti(shot.moment));
    elements
}

fn confetti(moment: Moment) -> Option<Element> {
    let piece = |index: usize| element("i", class_of(Tone::Column(index as u32))).set("--n", index);
    let is_thrown = matches!(moment, Moment::Celebrating { .. });
    is_thrown.then(|| element("div", "confetti").with_all((0..CONFETTI).map(piece)))
}
