//! The key table. It drives dispatch, the footer and help.

use super::action::{Action, Binding, Edit, bind};
use crate::ui::Key;
use crate::ui::Key::{Char, Ctrl};

const DIGIT_KEYS: [(Key, Action); 11] = {
    let mut keys = [(Key::Backspace, Action::Erase); 11];
    let mut digit = 0;
    while digit < 10 {
        keys[digit as usize] = (Char((b'0' + digit) as char), Action::Digit(digit));
        digit += 1;
    }
    keys
};

pub const UP_DOWN: Binding = bind(
    "↑↓",
    &[
        (Key::Up, Action::Up),
        (Key::Down, Action::Down),
        (Char('k'), Action::Up),
        (Char('j'), Action::Down),
    ],
    "choose",
    "Move up and down (or k, j)",
);
pub const SIDEWAYS: Binding = bind(
    "←→",
    &[
        (Key::Left, Action::Left),
        (Key::Right, Action::Right),
        (Char('h'), Action::Left),
        (Char('l'), Action::Right),
    ],
    "change",
    "Go left and right (or h, l)",
);
pub const ARROWS: Binding = bind(
    "←↓↑→",
    &[
        (Key::Left, Action::Left),
        (Key::Down, Action::Down),
        (Key::Up, Action::Up),
        (Key::Right, Action::Right),
        (Char('h'), Action::Left),
        (Char('j'), Action::Down),
        (Char('k'), Action::Up),
        (Char('l'), Action::Right),
    ],
    "choose",
    "Choose the move (or h, j, k, l)",
);
pub const IN_ORDER: Binding = bind(
    "+-",
    &[
        (Char('+'), Action::Later),
        (Char('-'), Action::Earlier),
        (Char('='), Action::Later),
    ],
    "",
    "More or fewer; next or back",
);
pub const ENDS: Binding = bind(
    "End",
    &[
        (Key::Home, Action::FarLeft),
        (Key::End, Action::FarRight),
        (Key::PageUp, Action::FarLeft),
        (Key::PageDown, Action::FarRight),
    ],
    "",
    "The last (Home: the first)",
);
pub const ENTER: Binding = bind(
    "Enter",
    &[(Key::Enter, Action::Confirm)],
    "continue",
    "Go on",
);
pub const DIGITS: Binding = bind("0-9", &DIGIT_KEYS, "", "Type the amount");
/// For a list whose entries go by letters. Each stands for its entry's number.
pub const LETTERS: Binding = bind(
    "a-f",
    &[
        (Char('a'), Action::Digit(1)),
        (Char('b'), Action::Digit(2)),
        (Char('c'), Action::Digit(3)),
        (Char('d'), Action::Digit(4)),
        (Char('e'), Action::Digit(5)),
        (Char('f'), Action::Digit(6)),
    ],
    "",
    "Go to the one with this letter",
);
pub const TAB: Binding = bind("Tab", &[(Key::Tab, Action::Next)], "next", "Go to the next");
pub const HELP: Binding = bind("?", &[(Char('?'), Action::Help)], "help", "Show the help");
pub const SEAT_NUMBER: Binding = bind(
    "#",
    &[(Char('#'), Action::SeatNumber)],
    "seat number",
    "Show your seat number",
);
pub const BACK: Binding = bind("Esc", &[(Key::Esc, Action::Back)], "back", "Go back");
pub const QUIT: Binding = bind("q", &[(Char('q'), Action::Quit)], "quit", "Quit").or_ctrl('C');

pub const HINT: Binding = bind(
    "t",
    &[(Char('t'), Action::Hint)],
    "hint",
    "Hint: who wins, where, how",
);
pub const REVEAL: Binding = bind(
    "x",
    &[(Char('x'), Action::Reveal)],
    "reveal",
    "Show more, or hide it all",
);
pub const UNDO: Binding = bind("u", &[(Char('u'), Action::Undo)], "undo", "Undo");
pub const REDO: Binding = bind(
    "U",
    &[(Char('U'), Action::Redo), (Ctrl('r'), Action::Redo)],
    "redo",
    "Redo",
)
.or_ctrl('R');
pub const RETRY: Binding = bind(
    "r",
    &[(Char('r'), Action::Retry)],
    "retry",
    "Retry from the start",
);
pub const NEW: Binding = bind(
    "n",
    &[(Char('n'), Action::New)],
    "new game",
    "New game with fresh piles",
);
pub const PAUSE: Binding = bind(
    "Space",
    &[(Char(' '), Action::Pause), (Char('p'), Action::Pause)],
    "pause",
    "Pause or play on",
);
pub const STEP: Binding = bind(
    "→",
    &[
        (Key::Right, Action::Next),
        (Char('l'), Action::Next),
        (Key::Enter, Action::Next),
        (Char('.'), Action::Next),
    ],
    "step",
    "Pause, and make one move",
);
pub const REVIEW: Binding = bind(
    "v",
    &[(Char('v'), Action::Review)],
    "review",
    "Review the game move by move",
);
pub const EXPLORE: Binding = bind(
    "e",
    &[(Char('e'), Action::Explore)],
    "explore",
    "Open the analysis board here",
);
pub const LESSON: Binding = bind(
    "b",
    &[(Char('b'), Action::Lesson)],
    "lesson",
    "The lesson that teaches this",
);
pub const IDEAS: Binding = bind(
    "i",
    &[(Char('i'), Action::Ideas)],
    "ideas",
    "The lessons' ideas and words",
);
pub const COPY: Binding = bind(
    "c",
    &[(Char('c'), Action::Copy)],
    "copy",
    "Copy the line to share",
);
pub const GO_FIRST: Binding = bind(
    "1",
    &[(Char('1'), Action::Choose(0))],
    "I start",
    "Make the first move",
);
pub const GO_SECOND: Binding = bind(
    "2",
    &[(Char('2'), Action::Choose(1))],
    "they start",
    "Let the other side start",
);

pub const PLAY: Binding = bind(
    "p",
    &[(Char('p'), Action::Confirm), (Key::Enter, Action::Confirm)],
    "play",
    "Play from here (or Enter)",
);
pub const WINNER: Binding = bind(
    "w",
    &[(Char('w'), Action::Hint)],
    "winning move",
    "Preview the next winning move",
);
pub const SAY_W: Binding = bind(
    "w",
    &[(Char('w'), Action::Choose(0))],
    "win",
    "The next player can force a win",
);
pub const SAY_L: Binding = bind(
    "l",
    &[(Char('l'), Action::Choose(1))],
    "lose",
    "The next player will lose",
);
pub const SKIP: Binding = bind(
    "Tab",
    &[(Key::Tab, Action::Skip), (Key::BackTab, Action::Rewind)],
    "skip",
    "Skip a step (Shift-Tab: back)",
);
pub const SPRINT: Binding = bind(
    "s",
    &[(Char('s'), Action::Sprint)],
    "sprint",
    "Race the clock",
);
pub const LENGTH: Binding = bind(
    "t",
    &[(Char('t'), Action::Length)],
    "time",
    "Sprint for 30, 60 or 120 seconds",
);
pub const BASE: Binding = bind(
    "b",
    &[(Char('b'), Action::Base)],
    "base",
    "Decimal, binary or hexadecimal",
);
pub const MAP: Binding = bind(
    "a",
    &[(Char('a'), Action::Map)],
    "map",
    "See how well you know each fact",
);
pub const ROW: Binding = bind(
    "r",
    &[(Char('r'), Action::Row)],
    "row",
    "Practise the whole row",
);
pub const METHOD: Binding = bind(
    "m",
    &[(Char('m'), Action::Lesson)],
    "method",
    "Try the method for this cell",
);
pub const PROGRESS: Binding = bind(
    "p",
    &[(Char('p'), Action::Progress)],
    "progress",
    "See your progress",
);
pub const ADD: Binding = bind(
    "a",
    &[(Char('a'), Action::Change(Edit::Add))],
    "add",
    "Add a pile",
);
pub const REMOVE: Binding = bind(
    "d",
    &[
        (Char('d'), Action::Change(Edit::Remove)),
        (Key::Delete, Action::Change(Edit::Remove)),
    ],
    "delete",
    "Delete this pile",
);
pub const RULE: Binding = bind(
    "c",
    &[(Char('c'), Action::Change(Edit::Rule))],
    "rule",
    "Change this pile's rule",
);
pub const WRITE: Binding = bind(
    "r",
    &[(Char('r'), Action::Change(Edit::Write))],
    "write",
    "Write a rule for this pile",
);
pub const FLIP: Binding = bind(
    "m",
    &[(Char('m'), Action::Change(Edit::Flip))],
    "misère",
    "Flip who wins: normal or misère",
);
pub const TYPE: Binding = bind(
    "/",
    &[(Char('/'), Action::Change(Edit::Type))],
    "type",
    "Type a position",
);

const MORE_BY_TAB: Binding = bind(
    "Tab",
    &[
        (Key::Tab, Action::NextPage),
        (Key::BackTab, Action::PreviousPage),
    ],
    "more",
    "Turn to the next page",
);
const MORE_BY_PAGE_KEYS: Binding = bind(
    "PgDn",
    &[
        (Key::PageDown, Action::NextPage),
        (Key::PageUp, Action::PreviousPage),
    ],
    "more",
    "Turn to the next page",
);
pub const MORE_BY_ARROWS: Binding = bind(
    "↑↓",
    &[
        (Key::Up, Action::PreviousPage),
        (Key::Down, Action::NextPage),
        (Char('k'), Action::PreviousPage),
        (Char('j'), Action::NextPage),
    ],
    "more",
    "Turn the pages",
);

/// The key that turns the pages of a screen that has these keys of its own.
pub fn for_pages(own: &[Binding]) -> Binding {
    let has_tab = own.iter().any(|binding| binding.action(Key::Tab).is_some());
    if has_tab {
        MORE_BY_PAGE_KEYS
    } else {
        MORE_BY_TAB
    }
}

/// The keys that work while a preface hides a screen that has these of its own.
pub fn for_a_preface(own: &[Binding]) -> Vec<Binding> {
    let mut keys = vec![ENTER.after_feedback()];
    keys.extend(
        own.iter()
            .filter_map(|binding| match binding.main_action() {
                Action::Skip | Action::Next | Action::Ideas => Some(binding.hidden()),
                Action::Back | Action::SeatNumber | Action::Quit | Action::Help => Some(*binding),
                _ => None,
            }),
    );
    keys
}
