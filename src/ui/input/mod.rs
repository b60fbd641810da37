//! What the user does: keys and what they mean, a text field, and the cursor that picks a move.

mod field;
mod key;
pub mod keys;
mod picker;

use std::iter::once;

use crate::game::figure::Part;

pub use field::{CAPACITY as FIELD_CAPACITY, Field, TextEdit};
pub use key::{EnterRun, HeldKeys, Key, Keystroke};
pub use picker::{PickStage, Picker};

/// What a browser calls one of its buttons.
pub type ControlId = u64;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Action {
    Up,
    Down,
    Left,
    Right,
    FarLeft,
    FarRight,
    /// A step back in a track's own order, whichever way the track runs on the screen.
    Earlier,
    Later,
    Confirm,
    Digit(u8),
    Erase,
    /// The bit of an answer that is worth 2 to this power.
    FlipBit(u16),
    /// The last thing that was picked for a move is to be put back.
    TakeBack,
    /// A click on a key that is drawn on the screen.
    Press(Key),
    /// A button that gives the whole of an answer which is typed as this letter.
    Answer(char),
    Next,
    NextPage,
    PreviousPage,
    Skip,
    Rewind,
    Hint,
    Reveal,
    Undo,
    Redo,
    Retry,
    New,
    Pause,
    Review,
    Progress,
    Method,
    WinningMove,
    /// The computer is to move for a partner who has dropped.
    StandIn,
    /// A lesson file is to be given as a quiz.
    OwnQuiz,
    HideCursor,
    /// The list of games to choose from.
    Games,
    /// Who plays against the presenter.
    Opponent,
    /// The address that the line to join gives.
    Address,
    /// The place of a friend who has left is to go to someone else.
    OpenPlace,
    Explore,
    Lesson,
    Motion,
    Copy,
    Map,
    /// Practice at a row of the map.
    Row,
    Sprint,
    /// The next length of sprint.
    Length,
    /// The next base for questions.
    Base,
    Help,
    /// The list of every button, in a browser.
    More,
    /// The notice is to be closed.
    Dismiss,
    SeatNumber,
    /// The page of the lessons' ideas.
    Ideas,
    Back,
    Quit,
    /// An entry of a list, or of the screen's own row of choices.
    Choose(usize),
    /// The cursor is to go to an entry of a list, without choosing it.
    Highlight(usize),
    /// Goes to a row of a form, and gives it its next value.
    ChangeRow(usize),
    GoToRow(usize),
    /// Goes to a row of a form, and gives it the value at the second index.
    SetRow(usize, usize),
    /// The key that is printed beside an entry of a list.
    Shortcut(char),
    /// A click on the board.
    Point(Spot),
    /// The mouse has come to a part of the board.
    Hover(Spot),
    /// A tap on the board. It chooses the part, and never makes the move.
    Touch(Spot),
    /// A finger has slid to this part from the one that it last touched.
    Slide(Spot),
    /// The cursor is to go to a part of a picture, without making a move.
    Steer(Spot),
    Change(Edit),
    Lead(Lead),
}

impl Action {
    /// Whether the action is a click on a board.
    #[cfg(test)]
    pub fn is_a_piece(&self) -> bool {
        matches!(self, Self::Point(_))
    }
}

/// A part of the figure of the pile at an index.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Spot {
    pub pile: usize,
    pub part: Part,
}

/// What an arrow key means in a picture, where it goes the way that it points.
pub struct Steer {
    pub arrow: Action,
    /// `None` if there is nothing that way.
    pub to: Option<Spot>,
}

/// A change to the position on the analysis board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Edit {
    Add,
    Remove,
    Rule,
    Write,
    Flip,
    Type,
}

/// What a teacher can do from the console.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Lead {
    Free,
    Demonstrate,
    Vote,
    Pairs,
    Quiz,
    Send,
    NextStep,
    PreviousStep,
    Pause,
    Message,
    Menu,
    Gradebook,
    Quizzes,
    Days,
    /// Gives whoever is first at the door their old seat.
    OldSeat,
    NewSeat,
    EveryoneBack,
    Waiting,
    Lock,
    Export,
    Projector,
    Naming,
    /// Puts a quiz's question on the board, or goes back to the quiz.
    Board,
    StopWatching,
    Delete,
}

/// The cursor after an arrow key or a click, wrapping round a list of `total` rows.
pub fn moved_cursor(cursor: usize, total: usize, action: Action) -> usize {
    match action {
        _ if total == 0 => 0,
        Action::Up | Action::Left => (cursor + total - 1) % total,
        Action::Down | Action::Right | Action::Next => (cursor + 1) % total,
        Action::Choose(index) if index < total => index,
        _ => cursor,
    }
}

/// Like [`moved_cursor`], for a cursor that holds one of `entries` and not its index.
pub fn moved_entry<T: Copy + PartialEq>(current: T, entries: &[T], action: Action) -> T {
    let index = entries.iter().position(|&entry| entry == current);
    entries[moved_cursor(index.unwrap_or(0), entries.len(), action)]
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Binding {
    pub key: Key,
    pub action: Action,
    /// The other keys of the same binding.
    others: &'static [(Key, Action)],
    /// What is printed for a group of keys. Two characters stand for its first two keys.
    group_cap: Option<&'static str>,
    /// The word in the footer. If it is empty, the key is listed only in the help.
    pub label: &'static str,
    /// The words on its button in a browser. They stay even if the footer leaves the key out.
    pub name: &'static str,
    /// For a pair of keys, the second one's own word.
    pub second_label: Option<&'static str>,
    pub help: &'static str,
    /// The letter that does the same with Ctrl. A browser keeps such keys for itself.
    pub ctrl: Option<char>,
    /// Whether the key would clear away feedback, which a [hasty](super::Keystroke::Hasty) press must not.
    pub dismisses_feedback: bool,
}

impl Binding {
    /// The same keys, described for one screen.
    pub const fn named(self, label: &'static str, help: &'static str) -> Self {
        Self {
            help,
            ..self.labelled(label)
        }
    }

    pub const fn with_second_label(self, label: &'static str) -> Self {
        Self {
            second_label: Some(label),
            ..self
        }
    }

    pub const fn or(self, others: &'static [(Key, Action)]) -> Self {
        Self { others, ..self }
    }

    /// The same keys and help, with another word in the footer.
    pub const fn labelled(self, label: &'static str) -> Self {
        Self {
            label,
            name: label,
            ..self
        }
    }

    /// Fuller words for its button, where no key beside the label tells it from its neighbours.
    pub const fn on_a_button(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// Leaves the binding out of the footer. Its keys still work, and the help lists it.
    pub const fn hidden(self) -> Self {
        Self { label: "", ..self }
    }

    pub const fn hidden_if(self, is_hidden: bool) -> Self {
        if is_hidden { self.hidden() } else { self }
    }

    pub const fn after_feedback(self) -> Self {
        Self {
            dismisses_feedback: true,
            ..self
        }
    }

    pub const fn or_ctrl(self, letter: char) -> Self {
        Self {
            ctrl: Some(letter),
            ..self
        }
    }

    /// The key as printed.
    pub fn cap(&self) -> String {
        self.group_cap
            .map_or_else(|| self.key.to_string(), String::from)
    }

    pub fn keys(&self) -> impl Iterator<Item = (Key, Action)> + use<> {
        once((self.key, self.action)).chain(self.others.iter().copied())
    }

    /// Whether the cap is one character, which a click can stand for.
    pub fn is_one_character(&self) -> bool {
        self.cap().chars().count() == 1
    }

    /// The action of the second key, if the cap is a pair of keys.
    pub fn second_action(&self) -> Option<Action> {
        self.group_cap.filter(|cap| cap.chars().count() == 2)?;
        self.others.first().map(|&(_, action)| action)
    }

    /// The binding, and its second key as a binding of its own if that has its own word.
    pub fn halves(&self) -> impl Iterator<Item = Self> + use<> {
        let second = self.second_label.zip(self.others.first());
        let second = second.map(|(name, &(key, action))| bind(key, action).labelled(name).hidden());
        once(*self).chain(second.filter(|_| !self.moves_the_cursor()))
    }

    pub fn moves_the_cursor(&self) -> bool {
        use Action::{Digit, FarLeft, FlipBit, Later, Left, Up};
        matches!(
            self.action,
            Up | Left | FarLeft | Later | Digit(_) | FlipBit(_)
        )
    }

    pub fn offers(&self, action: Action) -> bool {
        self.keys().any(|(_, bound)| bound == action)
    }

    pub fn action_of(&self, key: Key) -> Option<Action> {
        self.keys()
            .find_map(|(bound, action)| (bound == key).then_some(action))
    }
}

/// One key, which [`Binding::named`] then describes.
pub const fn bind(key: Key, action: Action) -> Binding {
    Binding {
        key,
        action,
        others: &[],
        group_cap: None,
        label: "",
        name: "",
        second_label: None,
        help: "",
        ctrl: None,
        dismisses_feedback: false,
    }
}
/// Several keys that are printed as one, such as "0-9".
pub const fn bind_group(cap: &'static str, keys: &'static [(Key, Action)]) -> Binding {
    let ((key, action), others) = keys.split_first().expect("a group has a key");
    Binding {
        group_cap: Some(cap),
        ..bind(*key, *action).or(others)
    }
}

/// The binding that `key` means, and its action. A key's own binding comes before any other.
pub fn look_up(bindings: &[Binding], key: Key) -> Option<(Binding, Action)> {
    for meant in key.interpretations() {
        for binding in bindings {
            if let Some(action) = binding.action_of(meant) {
                return Some((*binding, action));
            }
        }
    }
    None
}
