//! From a pile's binary digits back to its chips.

use super::pack::slate_for;
use crate::ai::Solved;
use crate::learn::lesson::reasons::as_groups;
use crate::learn::quiz::{Exercise, Feedback, Prompt, Reply, RowCount, Slate, SlateRow, View};

pub struct Unpack {
    slate: Slate,
}

impl Unpack {
    pub fn new(solved: &Solved) -> Self {
        let mut slate = slate_for(solved);
        slate.rows[0].groups = 0;
        slate.rows[0].count = RowCount::Unknown;
        Self { slate }
    }

    fn place(&mut self, size: u64) -> Feedback {
        let row = &mut self.slate.rows[0];
        if row.digits & size == 0 {
            return Feedback::wrong(format!(
                "The {size}s column has a 0, so the pile has no group of {size}."
            ));
        }
        if row.groups & size != 0 {
            return Feedback::neither("That group is there already.");
        }
        row.groups |= size;
        Feedback::right(format!("A 1 in the {size}s column is a group of {size}."))
    }
}

/// Asks what a row of digits adds up to.
pub fn adding_prompt(words: &str, number: u64) -> Prompt {
    let mut hints = vec!["Add up the sizes of the columns that have a 1.".into()];
    if number.count_ones() > 1 {
        hints.push(format!("What is {}?", as_groups(number)));
    }
    Prompt::number(words, hints, number)
}

/// A right answer becomes the row's count.
pub fn add_up(row: &mut SlateRow, given: u64) -> Feedback {
    let number = row.digits;
    if given == number {
        row.count = RowCount::Is(given);
        return Feedback::right(match number.count_ones() {
            0 => "No group is left, so it is 0.".into(),
            1 => format!("One group of {number} is {number}."),
            _ => format!("{} = {number}.", as_groups(number)),
        });
    }
    Feedback::wrong(if given.to_string() == format!("{number:b}") {
        "Those are the digits. Add up the groups that they stand for."
    } else if given == u64::from(number.count_ones()) {
        "That is how many groups there are. Add up their sizes."
    } else {
        "Add up the size of each column that has a 1, and leave out those with a 0."
    })
}

impl Exercise for Unpack {
    fn prompt(&self) -> Option<Prompt> {
        let row = &self.slate.rows[0];
        if let Some(highest) = (row.digits & !row.groups).checked_ilog2() {
            let words = "Put a group in each column that has a 1.";
            let hints = vec!["Which column has a 1, but no chips yet?".into()];
            return Some(Prompt::column(words, hints, 1 << highest));
        }
        let words = "How many chips is that in all?";
        (row.count == RowCount::Unknown).then(|| adding_prompt(words, row.digits))
    }

    fn answer(&mut self, reply: Reply) -> Option<Feedback> {
        match reply {
            Reply::Column(size) => Some(self.place(size)),
            Reply::Number(given) => Some(add_up(&mut self.slate.rows[0], given)),
            _ => None,
        }
    }

    fn view(&self) -> Option<View> {
        Some(View::Slate(self.slate.clone()))
    }
}
