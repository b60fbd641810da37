//! What a key or a click asks for.

use super::Key;
use crate::game::figure::Part;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Up,
    Down,
    Left,
    Right,
    FarLeft,
    FarRight,
    /// Along a track in its own order, whichever way that runs on the screen.
    Earlier,
    Later,
    Confirm,
    Digit(u8),
    Erase,
    /// A click on a key that is drawn on the screen.
    Press(Key),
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
    Explore,
    Lesson,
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
    SeatNumber,
    /// The page of the lessons' ideas.
    Ideas,
    Back,
    Quit,
    /// An entry of a list, or of the screen's own row of choices.
    Choose(usize),
    /// The cursor is to go to an entry of a list, without choosing it.
    Highlight(usize),
    /// The key that is printed beside an entry of a list.
    Shortcut(char),
    /// A click on the board.
    Point(Spot),
    /// The mouse has come to a part of the board.
    Hover(Spot),
    /// The cursor is to go to a part of a picture, without making a move.
    Steer(Spot),
    Change(Edit),
    Lead(Lead),
}

/// A part of the figure of the pile at an index.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Spot {
    pub pile: usize,
    pub part: Part,
}

/// A change to the position on the analysis board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Edit {
    Add,
    Remove,
    Rule,
    Write,
    Flip,
    Type,
}

/// What a teacher can do from the console.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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
    StopWatching,
    Delete,
}

impl Action {
    pub fn is_by_the_mouse(&self) -> bool {
        matches!(self, Self::Point(_) | Self::Hover(_))
    }

    /// Whether it points at something on a board.
    pub fn is_a_piece(&self) -> bool {
        matches!(self, Self::Point(_))
    }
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
