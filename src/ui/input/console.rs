//! The keys of the teacher's console.

use super::action::{Action, Binding, Lead, bind};
use crate::ui::Key;
use crate::ui::Key::Char;

pub const ACTIVITIES: [Binding; 6] = [
    bind(
        "f",
        &[(Char('f'), Action::Lead(Lead::Free))],
        "Free",
        "Free: everyone has the app",
    ),
    bind(
        "d",
        &[(Char('d'), Action::Lead(Lead::Demonstrate))],
        "Demonstrate",
        "Demonstrate on your board",
    ),
    bind(
        "v",
        &[(Char('v'), Action::Lead(Lead::Vote))],
        "Vote",
        "Vote: class against computer",
    ),
    bind(
        "p",
        &[(Char('p'), Action::Lead(Lead::Pairs))],
        "Pairs",
        "Pairs play each other",
    ),
    bind(
        "z",
        &[(Char('z'), Action::Lead(Lead::Quiz))],
        "Quiz",
        "Quiz: the same for all",
    ),
    bind(
        "s",
        &[(Char('s'), Action::Lead(Lead::Send))],
        "Send",
        "Send all to a lesson, or more",
    ),
];
pub const NEXT_STEP: Binding = bind(
    "n",
    &[(Char('n'), Action::Lead(Lead::NextStep))],
    "",
    "The plan's next step",
);
pub const PREVIOUS_STEP: Binding = bind(
    "N",
    &[(Char('N'), Action::Lead(Lead::PreviousStep))],
    "",
    "The plan's step before",
);
pub const PAUSE: Binding = bind(
    "Space",
    &[(Char(' '), Action::Lead(Lead::Pause))],
    "pause",
    "Pause every screen, or go on",
);
pub const MESSAGE: Binding = bind(
    "m",
    &[(Char('m'), Action::Lead(Lead::Message))],
    "message",
    "Put a line on every screen",
);
pub const MENU: Binding = bind(
    "c",
    &[(Char('c'), Action::Lead(Lead::Menu))],
    "class",
    "Plans, the code, and more",
);
pub const GRADEBOOK: Binding = bind(
    "g",
    &[(Char('g'), Action::Lead(Lead::Gradebook))],
    "grades",
    "The gradebook",
);
pub const DAYS: Binding = bind(
    "d",
    &[(Char('d'), Action::Lead(Lead::Days))],
    "days",
    "The days that had a lesson",
);
pub const QUIZZES: Binding = bind(
    "Z",
    &[(Char('Z'), Action::Lead(Lead::Quizzes))],
    "",
    "Name, reopen or discard a quiz",
);
pub const OLD_SEAT: Binding = bind(
    "y",
    &[(Char('y'), Action::Lead(Lead::OldSeat))],
    "",
    "Let them into their old seat",
);
pub const NEW_SEAT: Binding = bind(
    "+",
    &[(Char('+'), Action::Lead(Lead::NewSeat))],
    "",
    "Give them a new seat",
);
pub const EVERYONE_BACK: Binding = bind(
    "Y",
    &[(Char('Y'), Action::Lead(Lead::EveryoneBack))],
    "",
    "Let everyone back in",
);
pub const WAITING: Binding = bind(
    "w",
    &[(Char('w'), Action::Lead(Lead::Waiting))],
    "",
    "Who is waiting for a seat",
);
pub const LOCK: Binding = bind(
    "o",
    &[(Char('o'), Action::Lead(Lead::Lock))],
    "",
    "Lock or open the door",
);
pub const EXPORT: Binding = bind(
    "e",
    &[(Char('e'), Action::Lead(Lead::Export))],
    "",
    "Export a workbook (.xlsx)",
);
pub const PROJECTOR: Binding = bind(
    "b",
    &[(Char('b'), Action::Lead(Lead::Projector))],
    "",
    "Make this seat the big screen",
);
pub const NAMING: Binding = bind(
    "a",
    &[(Char('a'), Action::Lead(Lead::Naming))],
    "name",
    "With or without the name",
);
pub const STOP_WATCHING: Binding = bind(
    "Esc",
    &[(Key::Esc, Action::Lead(Lead::StopWatching))],
    "back",
    "Stop looking",
);
pub const DELETE: Binding = bind(
    "X",
    &[
        (Char('X'), Action::Lead(Lead::Delete)),
        (Key::Delete, Action::Lead(Lead::Delete)),
    ],
    "",
    "Delete this student",
);
