//! What every part of a document is written with: toned words, and controls that know their actions.

use std::hash::{DefaultHasher, Hash, Hasher};

use unicode_bidi::{BidiClass, bidi_class};

use super::element::{Element, Node, element};
use crate::text::capital;
use crate::ui::graph_layout::Layouts;
use crate::ui::input::{Action, Binding, ControlId, Steer, look_up};
use crate::ui::motion::Timeline;
use crate::ui::page::{QuestionId, Text, Tone};
use crate::ui::scrolls::Scrolls;

const COLUMN_COLOURS: [&str; 5] = ["c0", "c1", "c2", "c3", "c4"];
/// No piece has the colour of a plain chip, or of the cursor.
const PIECE_COLOURS: [&str; 4] = ["c3", "c2", "c5", "c4"];

/// What is kept from one document to the next.
pub struct Memory<'m> {
    pub timeline: &'m mut Timeline,
    pub scrolls: &'m mut Scrolls,
    pub graph_layouts: &'m mut Layouts,
}

pub struct Writer<'m> {
    pub memory: Memory<'m>,
    pub keys: Vec<Binding>,
    pub question: Option<QuestionId>,
    pub controls: Vec<(ControlId, Action)>,
    pub steers: Vec<Steer>,
    pub found: Found,
}

/// What the blocks so far have in them. It decides which keys also need a button.
#[derive(Default)]
pub struct Found {
    /// Controls that do all that the arrows and Enter would.
    pub choices: bool,
    /// Rows that can be tapped, in place of up and down.
    pub rows: bool,
    pub form: bool,
    /// Buttons that each give a whole answer.
    pub answer_buttons: bool,
    /// A game in play, whose buttons come and go with the turns.
    pub game: bool,
    /// A board on which a move is being chosen.
    pub picking: bool,
    /// Whether that board has moves that no piece stands for.
    pub unreachable_moves: bool,
    pub picture: bool,
    /// The panel and the hidden piles of the latest board.
    pub working: Option<Element>,
    /// Whether the menu's entries have their own descriptions.
    pub descriptions: bool,
}

/// A number that is the same for equal values, and that a script can hold exactly.
pub fn fingerprint(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish() >> 16
}

impl Writer<'_> {
    /// A control is named by what it does and says, and an answer also by its question. So a late
    /// tap does what its button said, or nothing.
    pub fn control(&mut self, action: Action, says: &str) -> ControlId {
        let is_an_answer = matches!(
            action,
            Action::Answer(_) | Action::Choose(_) | Action::Confirm
        );
        let id = fingerprint((action, says, self.question.filter(|_| is_an_answer)));
        self.controls.push((id, action));
        id
    }

    pub fn button(&mut self, button: Element, action: Action) -> Element {
        let says = button
            .get("aria-label")
            .map_or_else(|| button.text(), String::from);
        // A browser lets a page copy only within the tap, so the script must know the button.
        button
            .set_some("data-copy", (action == Action::Copy).then_some(""))
            .set("data-tap", self.control(action, &says))
    }

    /// Puts `text` in an element, unless it is empty.
    pub fn filled(&self, tag: &'static str, class: &str, text: &Text) -> Option<Element> {
        let nodes = self.text(text);
        (!nodes.is_empty()).then(|| element(tag, class).with_all(nodes))
    }

    /// A key that the text names becomes the name of its button.
    pub fn text(&self, text: &Text) -> Vec<Node> {
        let mut nodes = Vec::new();
        for (words, tone, key) in text.runs_for_a_document() {
            let button = key.and_then(|key| look_up(&self.keys, key));
            match (button, tone) {
                (Some((binding, _)), _) => {
                    nodes.push(element("b", "").words(capital(binding.name)).into());
                }
                (None, Tone::Plain) => nodes.extend(isolated(words)),
                (None, _) => {
                    nodes.push(
                        element("span", class_of(tone))
                            .with_all(isolated(words))
                            .into(),
                    );
                }
            }
        }
        nodes
    }
}

pub fn class_of(tone: Tone) -> &'static str {
    match tone {
        Tone::Plain => "",
        Tone::Strong => "strong",
        Tone::Muted | Tone::Faint => "muted",
        Tone::Accent => "accent",
        Tone::Good => "good",
        Tone::Bad => "bad",
        Tone::Warning => "warning",
        Tone::Term | Tone::Star | Tone::Value => "gold",
        Tone::Trap => "trap",
        Tone::Column(bit) => COLUMN_COLOURS[bit as usize % COLUMN_COLOURS.len()],
        Tone::Piece(index) => PIECE_COLOURS[index % PIECE_COLOURS.len()],
    }
}

/// Sets Arabic or Hebrew apart, so that it runs its own way and takes no score or count with it.
/// Words that have no other letters are set apart whole, with their punctuation.
pub fn isolated(words: &str) -> Vec<Node> {
    let is_leftward = |c: char| matches!(bidi_class(c), BidiClass::R | BidiClass::AL);
    let is_rightward = |c: char| bidi_class(c) == BidiClass::L;
    let apart = |words: &str| Node::from(element("bdi", "").words(words));
    if words.contains(is_leftward) && !words.contains(is_rightward) {
        return vec![apart(words)];
    }
    let (mut nodes, mut rest) = (Vec::new(), words);
    while let Some(start) = rest.find(is_leftward) {
        let (before, from) = rest.split_at(start);
        let stretch = &from[..from.find(is_rightward).unwrap_or(from.len())];
        let name = stretch.trim_end_matches(|c| !is_leftward(c) && bidi_class(c) != BidiClass::NSM);
        nodes.extend([Node::Words(before.into()), apart(name)]);
        rest = &from[name.len()..];
    }
    nodes.push(Node::Words(rest.into()));
    nodes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_that_run_leftward_are_set_apart_from_their_neighbours() {
        let written = |words| serde_json::to_string(&isolated(words)).unwrap();
        assert_eq!(written("You 0, bo 1"), r#"["You 0, bo 1"]"#);
        assert_eq!(
            written("You 0, أبو بكر 1"),
            r#"["You 0, ",["bdi",{},"أبو بكر"]," 1"]"#
        );
        assert_eq!(written("שלום 7!"), r#"[["bdi",{},"שלום 7!"]]"#);
    }
}
