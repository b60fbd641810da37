//! The renderer for lines of text, for a screen reader or a terminal that only prints. It gives a
//! page as sentences and numbered choices, with nothing that is only there to be looked at.

use std::mem::replace;

use itertools::Itertools;

use super::Key;
use super::input::{Action, Binding};
use super::page::{
    Block, Cell, ColumnKind, Content, FactCell, LabelledField, MapFocus, Picture, Priority, Scene,
    SlateCursor, Table, TableKind, Telling, Text, Tone, VoteBar, Window,
};
use crate::game::{Position, how_to_move};
use crate::learn::narration;
use crate::learn::quiz::{Form, Shows, Slate, letter};
use crate::learn::train::SIDE;
use crate::text::{count, join, printable};

const CHOOSE_BY_LETTER: &str = "Type the letter of one of the choices.";
const CHOOSE_BY_NUMBER: &str = "Type the number of one of the choices.";

/// The word to type to have the whole page told again.
pub const REPEAT: &str = "repeat";

/// A window as it is told.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct Narration {
    pub title: String,
    pub passages: Vec<Passage>,
    /// What may be typed to choose something, and what that does.
    pub(super) choices: Vec<(String, Action)>,
    /// What to tell someone who types none of the choices.
    pub(super) how_to_choose: &'static str,
    /// The position in which a move may be typed.
    pub(super) picking: Option<Position>,
    pub(super) has_a_board: bool,
    /// Whether the choices are the rows of a form, which Enter sends whole.
    pub(super) has_a_form: bool,
}

/// Words that are told together or not at all, on one line or several.
#[derive(Debug, Clone, PartialEq)]
pub struct Passage {
    pub words: String,
    pub role: PassageKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PassageKind {
    /// Told when it is new.
    Content,
    /// How to type a move. Told when it is new, but not again after the other side's turn.
    Instruction,
    /// A score or a clock, which is not worth an interruption.
    Aside,
    /// Told again after each line that is typed, since it may be the response to that line.
    Response,
    /// What is being asked, which comes last whenever anything is told.
    Question,
}

/// `has_field` says whether what is typed may be text, so that a number cannot be a choice.
pub fn narrate(window: Window, has_field: bool) -> Narration {
    let mut narrator = Narrator {
        told: Narration {
            how_to_choose: CHOOSE_BY_NUMBER,
            ..Narration::default()
        },
        has_field,
        has_met_the_field: false,
        role: PassageKind::Content,
        // A line that is refused has the notice as its only response.
        response: if window.notice.is_some() {
            PassageKind::Content
        } else {
            PassageKind::Response
        },
    };
    let (page, keys) = window.dialog.unwrap_or((window.page, window.keys));
    narrator.told.title = printable(&page.full_title());
    narrator.add(PassageKind::Aside, page.aside);
    narrator.say(window.news);
    narrator.say(page.preface);
    narrator.blocks(page.blocks);
    narrator.keys(&keys);
    narrator.add(PassageKind::Response, window.notice);
    narrator.told
}

struct Narrator {
    told: Narration,
    has_field: bool,
    has_met_the_field: bool,
    /// The role that words get in the block that is being told.
    role: PassageKind,
    /// The role of feedback and commentary.
    response: PassageKind,
}

impl Narrator {
    fn add(&mut self, role: PassageKind, words: impl Into<Text>) {
        let words = words.into().for_lines();
        let lines = words
            .lines()
            .map(|line| join(printable(line).split_whitespace(), " "));
        let words = join(lines.filter(|line| !line.is_empty()), "\n");
        let is_a_repeat = self
            .told
            .passages
            .last()
            .is_some_and(|last| last.words == words);
        if !words.is_empty() && !is_a_repeat {
            self.told.passages.push(Passage { words, role });
        }
    }

    fn say(&mut self, words: impl Into<Text>) {
        self.add(self.role, words);
    }

    fn say_lines(&mut self, lines: impl IntoIterator<Item = String>) {
        self.say(Text::lines(lines));
    }

    fn offer(&mut self, typed: impl ToString, action: Action) {
        self.told.choices.push((typed.to_string(), action));
    }

    fn blocks<'b>(&mut self, blocks: impl IntoIterator<Item = Block<'b>>) {
        for block in blocks
            .into_iter()
            .filter(|it| it.priority != Priority::Decoration)
        {
            self.content(block.content);
        }
    }

    fn content(&mut self, content: Content) {
        match content {
            Content::Headline(wordings, _) if self.has_field => {
                self.add(PassageKind::Question, &wordings[0])
            }
            Content::Headline(wordings, _) => self.say(&wordings[0]),
            Content::Poster(words, _) | Content::LineToCopy(words) => self.say(words),
            Content::Banner(words, _) => self.add(self.response, words),
            Content::Caption(text) | Content::Paragraph(text) | Content::OneLine(text) => {
                self.say(text)
            }
            Content::Remark(text) => self.add(self.response, text),
            Content::Status(words) => {
                self.role = self.response;
                self.blocks([*words]);
                self.role = PassageKind::Content;
            }
            // A description is of the entry under the cursor, and lines have no cursor. A warning
            // in its place is still told.
            Content::Description(text) if text.runs().any(|(_, tone)| tone == Tone::Warning) => {
                self.add(self.response, text)
            }
            Content::Description(_) | Content::Meter(..) => {}
            Content::Input(LabelledField { field, label, .. }) => {
                self.has_met_the_field = true;
                self.add(PassageKind::Question, label + " " + field.text())
            }
            Content::Table(table) => self.table(table),
            Content::Strip(names, columns) => {
                let named = |(name, cell)| format!("{name} {cell}");
                let column = |cells: Vec<Text>| join(names.iter().zip(cells).map(named), ", ");
                self.say(join(columns.into_iter().map(column), "; "));
            }
            Content::Buttons(lead, buttons) => {
                let mut labels = Vec::new();
                for (number, button) in (1..).zip(buttons) {
                    labels.push(format!("{} {}", button.key, button.label));
                    self.offer(number, button.action);
                }
                self.say(lead + join(labels, ", "));
            }
            Content::Board(scene, telling) => self.board(&scene, telling),
            Content::Ending(_, blocks) => self.blocks(blocks.into_iter().last()),
            Content::Picture(picture) => self.picture(picture),
            Content::Section(title, block) => {
                // Nothing in a section is a response, and the title over a field is that field's
                // question.
                let start = self.told.passages.len();
                let response = replace(&mut self.response, PassageKind::Content);
                self.has_met_the_field = false;
                self.say(title);
                self.blocks([*block]);
                self.response = response;
                if self.has_met_the_field
                    && let Some(title) = self.told.passages.get_mut(start)
                {
                    title.role = PassageKind::Question;
                }
            }
            Content::Stack(blocks) | Content::Group(blocks) | Content::SideBySide(blocks) => {
                self.blocks(blocks)
            }
            Content::FirstThatFits(blocks) => self.blocks(blocks.into_iter().next()),
        }
    }

    fn table(&mut self, table: Table) {
        let (mut lines, mut written) = (Vec::new(), Vec::new());
        for row in table.rows {
            let cells = table
                .columns
                .iter()
                .zip(row.cells)
                .filter_map(|(column, cell)| {
                    let words = match cell {
                        Cell::Text(text) if column.kind != ColumnKind::Key => text.for_lines(),
                        Cell::Field(field) => field.text().into(),
                        _ => return None,
                    };
                    (!words.is_empty()).then(|| format!("{} {words}", column.heading))
                });
            let words = row.heading.to_owned() + &join(cells, ", ");
            lines.push(match row.action {
                Some(action @ Action::Choose(index)) => {
                    // Answers go by letters, since they may be numbers themselves.
                    let is_lettered =
                        self.has_field || table.is_form || table.kind == TableKind::Answers;
                    let (name, how_to_choose) = if is_lettered {
                        (letter(index).to_string(), CHOOSE_BY_LETTER)
                    } else {
                        ((index + 1).to_string(), CHOOSE_BY_NUMBER)
                    };
                    self.told.how_to_choose = how_to_choose;
                    let action = if table.is_form {
                        Action::ChangeRow(index)
                    } else {
                        action
                    };
                    self.offer(&name, action);
                    written.push((words.trim().to_lowercase(), action));
                    format!("{name}: {words}")
                }
                _ => words,
            });
        }
        if table.kind == TableKind::Answers {
            // A letter comes before an answer that is written as that letter.
            self.told.choices.extend(written);
            self.add(PassageKind::Question, Text::lines(lines));
        } else {
            self.say_lines(lines);
        }
        if table.is_form {
            self.told.has_a_form = true;
            self.say("Type a row's letter to change that row. To go on, just press Enter.");
            if let Some(row) = table.cursor.filter(|_| self.has_field) {
                self.add(
                    PassageKind::Question,
                    format!(
                        "To replace the text of row {}, type the new text.",
                        letter(row)
                    ),
                );
            }
        }
    }

    fn board(&mut self, scene: &Scene, telling: Telling) {
        self.told.has_a_board = true;
        let (start, position) = (scene.game.game().start(), scene.game.position());
        self.say_lines(
            [start.rules_text()]
                .into_iter()
                .chain(narration::maps(start)),
        );
        if matches!(telling, Telling::News | Telling::Commentary(_)) {
            self.say_lines(scene.voted_move().into_iter().chain(scene.last_move()));
        }
        self.say_lines(narration::of_board(scene.solved(), scene.reveal));
        if scene.picking.is_some() {
            self.add(PassageKind::Instruction, example_move(position));
            self.told.picking = Some(position.clone());
        }
        if let Telling::Commentary(status) = telling {
            self.add(self.response, status);
        }
    }

    fn picture(&mut self, picture: Picture) {
        match picture {
            Picture::Stars(won, goals) => {
                let goal = |(index, goal): (usize, String)| {
                    format!("{goal}: {}", if index < won { "won" } else { "not won" })
                };
                self.say_lines(goals.into_iter().enumerate().map(goal));
            }
            Picture::Trend(trend) => self.say(trend.in_words()),
            Picture::Binary(working) => {
                let rows = in_binary(&[&working.rows[..], &[working.total]].concat());
                self.say(format!("In binary, with the answer last: {rows}."));
            }
            Picture::BinaryTry { working, .. } => {
                self.say(format!("In binary: {}.", in_binary(&working.rows)));
            }
            Picture::Slate(slate, cursor) => self.slate(slate, cursor),
            Picture::Labels(table) => {
                self.say(table.position.rules_text());
                self.say(narration::of_table(table));
            }
            Picture::Outcomes { grid, is_stale } => {
                self.say_lines(grid.in_words().filter(|_| !is_stale))
            }
            Picture::FactMap(_, MapFocus::Cursor(_)) => {
                self.say(format!(
                    "To practise a row of the table, type its number, from 1 to {}.",
                    SIDE - 1
                ));
                for row in 1..SIDE {
                    self.offer(row, Action::Choose(FactCell { row, column: 0 }.index()));
                }
            }
            Picture::Preview(start, reveal) => self.say_lines(narration::of_board(&start, reveal)),
            Picture::Votes(votes) => {
                let mark = |tone| if tone == Tone::Good { ", best" } else { "" };
                let row = |it: &VoteBar| {
                    format!("{}: {}{}", it.label, count(it.votes, "vote"), mark(it.tone))
                };
                self.say_lines(votes.iter().map(row))
            }
            // The words around each of these pictures say what it shows.
            Picture::Logo
            | Picture::RisingBars
            | Picture::Trophy
            | Picture::Days(_)
            | Picture::Values { .. }
            | Picture::FactMap(_, MapFocus::Facts(_))
            | Picture::Qr(_) => {}
        }
    }

    fn slate(&mut self, slate: &Slate, cursor: SlateCursor) {
        self.say_lines(narration::of_slate(slate));
        let sizes = slate.columns();
        for (index, (pile, size)) in (1..=slate.rows.len()).cartesian_product(&sizes).enumerate() {
            match cursor {
                SlateCursor::Column(_) if pile == 1 => self.offer(size, Action::Choose(index)),
                SlateCursor::Row(_) if *size == 1 => self.offer(pile, Action::Choose(index)),
                SlateCursor::Cell(..) => {
                    self.offer(format!("{pile} {size}"), Action::Choose(index))
                }
                _ => {}
            }
        }
        let form = match cursor {
            SlateCursor::None => return,
            SlateCursor::Column(_) => Form::Column,
            SlateCursor::Row(_) => Form::Row,
            SlateCursor::Cell(..) => Form::Group,
        };
        self.told.how_to_choose = form.how_to_type();
        self.say(form.how_to_type());
    }

    /// The keys are offered by the words on them. Enter stands for an empty line.
    fn keys(&mut self, keys: &[Binding]) {
        let has_entries = !self.told.choices.is_empty() || self.told.picking.is_some();
        let offered = keys
            .iter()
            .filter(|key| !key.label.is_empty() && !key.moves_the_cursor());
        let (enter, others): (Vec<&Binding>, Vec<_>) =
            offered.partition(|key| key.key == Key::Enter);
        if let Some(enter) = enter.first().filter(|_| !has_entries && !self.has_field) {
            self.add(PassageKind::Question, press_enter_to(enter.help));
        }
        let words = others.iter().map(|key| key.label).chain([REPEAT]);
        self.say(format!("You can type: {}.", join(words, ", ")));
    }
}

/// "5 is 1 0 1; 3 is 0 1 1".
fn in_binary(numbers: &[u64]) -> String {
    let slate = Slate::of(numbers, Shows::Digits);
    let rows = slate.rows.iter();
    join(
        rows.map(|row| format!("{} is {}", row.count, slate.digits_of(row))),
        "; ",
    )
}

/// `help` is the key's help, which is an instruction such as "Go on".
fn press_enter_to(help: &str) -> String {
    let (verb, rest) = help.split_at(help.find(' ').unwrap_or(help.len()));
    format!("Press Enter to {}{rest}.", verb.to_lowercase())
}

/// The example is each game's first move, where a cursor would start, so it says nothing of who wins.
pub fn example_move(position: &Position) -> String {
    let order = (position.piles().len() > 1).then_some("The first number says which pile.");
    how_to_move(position, |_| false) + order.unwrap_or_default()
}
