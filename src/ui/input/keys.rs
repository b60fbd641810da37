//! The key table. It drives dispatch, the footer and help.

use super::{Action, Binding, Edit, Lead, bind, bind_group};
use crate::ui::Key::{self, Char, Ctrl};

const DIGIT_KEYS: [(Key, Action); 11] = {
    let mut keys = [(Key::Backspace, Action::Erase); 11];
    let mut digit = 0;
    while digit < 10 {
        keys[digit as usize] = (Char((b'0' + digit) as char), Action::Digit(digit));
        digit += 1;
    }
    keys
};

pub const UP_DOWN: Binding = bind_group(
    "↑↓",
    &[
        (Key::Up, Action::Up),
        (Key::Down, Action::Down),
        (Char('k'), Action::Up),
        (Char('j'), Action::Down),
    ],
)
.named("choose", "Go up and down (or k, j)");
pub const SIDEWAYS: Binding = bind_group(
    "←→",
    &[
        (Key::Left, Action::Left),
        (Key::Right, Action::Right),
        (Char('h'), Action::Left),
        (Char('l'), Action::Right),
    ],
)
.named("change", "Go left and right (or h, l)");
pub const ARROWS: Binding = bind_group(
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
)
.named("choose", "Choose the move (or h, j, k, l)");
pub const IN_ORDER: Binding = bind_group(
    "+-",
    &[
        (Char('+'), Action::Later),
        (Char('-'), Action::Earlier),
        (Char('='), Action::Later),
    ],
)
.named("", "Next move (-: the one before)");
pub const ENDS: Binding = bind_group(
    "End",
    &[
        (Key::Home, Action::FarLeft),
        (Key::End, Action::FarRight),
        (Key::PageUp, Action::FarLeft),
        (Key::PageDown, Action::FarRight),
    ],
)
.named("", "Go to the last (Home: the first)");
pub const ENTER: Binding = bind(Key::Enter, Action::Confirm).named("continue", "Go on");
pub const DIGITS: Binding = bind_group("0-9", &DIGIT_KEYS).named("", "Type the amount");
/// The keys of a lettered list. Each letter stands for its entry's number.
pub const LETTERS: Binding = bind_group(
    "a-f",
    &[
        (Char('a'), Action::Digit(1)),
        (Char('b'), Action::Digit(2)),
        (Char('c'), Action::Digit(3)),
        (Char('d'), Action::Digit(4)),
        (Char('e'), Action::Digit(5)),
        (Char('f'), Action::Digit(6)),
    ],
)
.named("", "Go to the one with this letter");
pub const FLIP_BIT: Binding = bind_group(
    "asdf",
    &[
        (Char('a'), Action::FlipBit(3)),
        (Char('s'), Action::FlipBit(2)),
        (Char('d'), Action::FlipBit(1)),
        (Char('f'), Action::FlipBit(0)),
    ],
)
.named("flip", "Flip your 8, 4, 2 or 1 (or click it)");
pub const TAB: Binding = bind(Key::Tab, Action::Next).named("next", "Go to the next");
pub const HELP: Binding = bind(Char('?'), Action::Help).named("help", "Show the help");
pub const SEAT_NUMBER: Binding =
    bind(Char('#'), Action::SeatNumber).named("seat number", "Show your seat number");
pub const BACK: Binding = bind(Key::Esc, Action::Back).named("back", "Go back");
pub const TAKE_BACK: Binding =
    bind(Key::Esc, Action::TakeBack).named("unpick", "Put back your last pick");
pub const QUIT: Binding = bind(Char('q'), Action::Quit)
    .named("quit", "Quit")
    .or_ctrl('C');

pub const HINT: Binding =
    bind(Char('t'), Action::Hint).named("hint", "Get a hint (again for more)");
pub const REVEAL: Binding =
    bind(Char('x'), Action::Reveal).named("reveal", "Show more help, or hide it");
pub const UNDO: Binding = bind(Char('u'), Action::Undo).named("undo", "Take back your move");
pub const REDO: Binding = bind(Char('U'), Action::Redo)
    .or(&[(Ctrl('r'), Action::Redo)])
    .named("redo", "Make that move again")
    .or_ctrl('R');
pub const RETRY: Binding =
    bind(Char('r'), Action::Retry).named("retry", "Play the same piles again");
pub const NEW: Binding = bind(Char('n'), Action::New).named("new game", "Play with fresh piles");
pub const PAUSE: Binding = bind(Char(' '), Action::Pause)
    .or(&[(Char('p'), Action::Pause)])
    .named("pause", "Pause or play on");
pub const STEP: Binding = bind(Key::Right, Action::Next)
    .or(&[
        (Char('l'), Action::Next),
        (Key::Enter, Action::Next),
        (Char('.'), Action::Next),
    ])
    .named("step", "Pause, and make one move");
pub const REVIEW: Binding =
    bind(Char('v'), Action::Review).named("review", "Review the game move by move");
pub const EXPLORE: Binding =
    bind(Char('e'), Action::Explore).named("explore", "Open the analysis board here");
pub const LESSON: Binding =
    bind(Char('b'), Action::Lesson).named("lesson", "Open a lesson that will help");
pub const IDEAS: Binding =
    bind(Char('i'), Action::Ideas).named("ideas", "Look up an idea or a word");
pub const COPY: Binding = bind(Char('c'), Action::Copy).named("copy", "Copy the line to share");
pub const GO_FIRST: Binding =
    bind(Char('1'), Action::Choose(0)).named("I go first", "Make the first move");
pub const GO_SECOND: Binding =
    bind(Char('2'), Action::Choose(1)).named("I go second", "Let the other side start");

pub const PLAY: Binding = bind(Char('p'), Action::Confirm)
    .or(&[(Key::Enter, Action::Confirm)])
    .named("play", "Play from here (or Enter)");
pub const WINNER: Binding =
    bind(Char('w'), Action::WinningMove).named("winning move", "Preview the next winning move");
pub const SAY_W: Binding =
    bind(Char('w'), Action::Choose(0)).named("win", "The player whose turn it is can win");
pub const SAY_L: Binding =
    bind(Char('l'), Action::Choose(1)).named("lose", "The player whose turn it is will lose");
pub const SKIP: Binding = bind(Key::Tab, Action::Skip)
    .or(&[(Key::BackTab, Action::Rewind)])
    .named("skip", "Skip a step (Shift-Tab: back)")
    .with_second_label("previous step");
pub const SPRINT: Binding = bind(Char('s'), Action::Sprint).named("sprint", "Race the clock");
pub const LENGTH: Binding = bind(Char('t'), Action::Length)
    .named("time", "Sprint for 30, 60 or 120 seconds")
    .on_a_button("change time");
pub const BASE: Binding = bind(Char('b'), Action::Base)
    .named("base", "Decimal, binary or hexadecimal")
    .on_a_button("change base");
pub const MAP: Binding =
    bind(Char('a'), Action::Map).named("map", "See how well you know each fact");
pub const ROW: Binding = bind(Char('r'), Action::Row).named("row", "Practise the whole row");
pub const METHOD: Binding =
    bind(Char('m'), Action::Method).named("method", "Try the method for this cell");
pub const PROGRESS: Binding =
    bind(Char('p'), Action::Progress).named("progress", "See your progress");
pub const ADD: Binding = bind(Char('a'), Action::Change(Edit::Add)).named("add", "Add a pile");
pub const REMOVE: Binding = bind(Char('d'), Action::Change(Edit::Remove))
    .or(&[(Key::Delete, Action::Change(Edit::Remove))])
    .named("delete", "Delete this pile");
pub const RULE: Binding = bind(Char('c'), Action::Change(Edit::Rule))
    .named("rule", "Change this pile's rule")
    .on_a_button("change rule");
pub const WRITE: Binding = bind(Char('r'), Action::Change(Edit::Write))
    .named("write", "Write a rule for this pile")
    .on_a_button("write a rule");
pub const FLIP: Binding = bind(Char('m'), Action::Change(Edit::Flip))
    .named("misère", "Switch whether the last move wins or loses");
pub const TYPE: Binding = bind(Char('/'), Action::Change(Edit::Type))
    .named("type", "Type a position")
    .on_a_button("type a position");

const MORE_BY_TAB: Binding = bind(Key::Tab, Action::NextPage)
    .or(&[(Key::BackTab, Action::PreviousPage)])
    .named("more", "Turn to the next page");
const MORE_BY_PAGE_KEYS: Binding = bind(Key::PageDown, Action::NextPage)
    .or(&[(Key::PageUp, Action::PreviousPage)])
    .named("more", "Turn to the next page");
pub const MORE_BY_ARROWS: Binding = bind_group(
    "↑↓",
    &[
        (Key::Up, Action::PreviousPage),
        (Key::Down, Action::NextPage),
        (Char('k'), Action::PreviousPage),
        (Char('j'), Action::NextPage),
    ],
)
.named("more", "Turn the pages");

// The keys of the teacher's console.

pub const ACTIVITIES: [Binding; 6] = [
    bind(Char('f'), Action::Lead(Lead::Free)).named("Free", "Free: everyone plays on their own"),
    bind(Char('d'), Action::Lead(Lead::Demonstrate))
        .named("Demonstrate", "Demonstrate on your board"),
    bind(Char('v'), Action::Lead(Lead::Vote)).named("Vote", "Vote: the class plays the computer"),
    bind(Char('p'), Action::Lead(Lead::Pairs)).named("Pairs", "Pairs: students play each other"),
    bind(Char('z'), Action::Lead(Lead::Quiz))
        .named("Quiz", "Quiz: everyone gets the same questions"),
    bind(Char('s'), Action::Lead(Lead::Send)).named("Send", "Send everyone to a lesson or a level"),
];
pub const NEXT_STEP: Binding =
    bind(Char('n'), Action::Lead(Lead::NextStep)).named("", "The plan's next step");
pub const PREVIOUS_STEP: Binding =
    bind(Char('N'), Action::Lead(Lead::PreviousStep)).named("", "The plan's step before");
pub const PAUSE_CLASS: Binding =
    bind(Char(' '), Action::Lead(Lead::Pause)).named("pause", "Pause every screen, or go on");
pub const MESSAGE: Binding =
    bind(Char('m'), Action::Lead(Lead::Message)).named("message", "Put a message on every screen");
pub const CLASS_MENU: Binding =
    bind(Char('c'), Action::Lead(Lead::Menu)).named("class", "Plans, the code, and more");
pub const GRADEBOOK: Binding =
    bind(Char('g'), Action::Lead(Lead::Gradebook)).named("grades", "The gradebook");
pub const DAYS: Binding =
    bind(Char('d'), Action::Lead(Lead::Days)).named("days", "The days that had a lesson");
pub const QUIZZES: Binding =
    bind(Char('Z'), Action::Lead(Lead::Quizzes)).named("", "Name, reopen or discard a quiz");
pub const OLD_SEAT: Binding =
    bind(Char('y'), Action::Lead(Lead::OldSeat)).named("", "Let them into their old seat");
pub const NEW_SEAT: Binding =
    bind(Char('+'), Action::Lead(Lead::NewSeat)).named("", "Give them a new seat");
pub const EVERYONE_BACK: Binding =
    bind(Char('Y'), Action::Lead(Lead::EveryoneBack)).named("", "Let everyone back in");
pub const WAITING: Binding =
    bind(Char('w'), Action::Lead(Lead::Waiting)).named("", "Who is waiting for a seat");
pub const LOCK: Binding =
    bind(Char('o'), Action::Lead(Lead::Lock)).named("", "Lock or open the door");
pub const EXPORT: Binding =
    bind(Char('e'), Action::Lead(Lead::Export)).named("", "Export a workbook (.xlsx)");
pub const PROJECTOR: Binding =
    bind(Char('b'), Action::Lead(Lead::Projector)).named("", "Make this seat the big screen");
pub const NAMING: Binding =
    bind(Char('a'), Action::Lead(Lead::Naming)).named("name", "Show or hide the student's name");
pub const STOP_WATCHING: Binding =
    bind(Key::Esc, Action::Lead(Lead::StopWatching)).named("back", "Stop watching this student");
pub const DELETE: Binding = bind(Char('X'), Action::Lead(Lead::Delete))
    .or(&[(Key::Delete, Action::Lead(Lead::Delete))])
    .named("", "Delete this student");

/// The key that is printed beside an entry of a list. The footer does not repeat it.
pub fn shortcut(key: char, entry: &'static str) -> Binding {
    bind(Char(key), Action::Shortcut(key)).named("", entry)
}

/// The key that turns pages, chosen not to clash with the screen's `own` keys.
pub fn for_pages(own: &[Binding]) -> Binding {
    let has_tab = own
        .iter()
        .any(|binding| binding.action_of(Key::Tab).is_some());
    if has_tab {
        MORE_BY_PAGE_KEYS
    } else {
        MORE_BY_TAB
    }
}

/// The keys that work while a preface hides a screen. `own` are that screen's keys.
pub fn for_a_preface(own: &[Binding]) -> Vec<Binding> {
    let mut keys = vec![ENTER.after_feedback()];
    keys.extend(own.iter().filter_map(|binding| match binding.action {
        Action::Skip | Action::Next | Action::Ideas => Some(binding.hidden()),
        Action::Back | Action::SeatNumber | Action::Quit | Action::Help => Some(*binding),
        _ => None,
    }));
    keys
}
