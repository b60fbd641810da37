//! Packing a pile into groups, and going back from its digits to its chips.

use crate::ai::Solved;
use crate::learn::lesson::reasons::{as_groups, chips};
use crate::learn::quiz::{
    Exercise, Feedback, Prompt, Reply, RowCount, Shows, Slate, SlateRow, View,
};
use crate::text::list;

/// A lone pile has the columns up to this one, so that the first is not always the one to choose.
const LEAST_FIRST_COLUMN: u64 = 8;

pub struct Pack {
    slate: Slate,
}

/// For a position of one pile.
pub fn slate_for(solved: &Solved) -> Slate {
    let mut slate = Slate::of(&[solved.position().piles()[0].chips()], Shows::Both);
    slate.largest = slate.largest.max(LEAST_FIRST_COLUMN);
    slate
}

impl Pack {
    pub fn new(solved: &Solved) -> Self {
        let slate = slate_for(solved).scattered();
        Self { slate }
    }
}

/// Asks for the next group of the row at `index`, if it has loose chips. `lead` goes first.
pub fn packing_prompt(slate: &Slate, index: usize, lead: &str) -> Option<Prompt> {
    let loose = slate.rows[index].loose;
    let size = 1 << loose.checked_ilog2()?;
    let words = format!(
        "{lead}{} to pack. Choose the biggest group that fits.",
        chips(loose)
    );
    let sizes = list(slate.columns(), "and");
    let hint = format!("The sizes are {sizes}. Which is the first that is not more than {loose}?");
    Some(Prompt::column(words, vec![hint], size))
}

/// Packs a group of `size` in the row at `index`, if it is the biggest that fits.
pub fn pack(slate: &mut Slate, index: usize, size: u64) -> Feedback {
    let row = &mut slate.rows[index];
    let loose = row.loose;
    if size > loose {
        let have = chips(loose);
        return Feedback::wrong(format!("A group of {size} is too big for {have}."));
    }
    if size * 2 <= loose {
        return Feedback::wrong(format!(
            "{size} fits in {loose}, but so does a bigger group. The biggest always goes first."
        ));
    }
    row.groups |= size;
    row.loose -= size;
    if row.loose > 0 {
        row.blank = size - 1;
        return Feedback::right(format!("{loose} - {size} leaves {}.", row.loose));
    }
    row.blank = 0;
    let (pile, digits) = (row.groups, slate.digits_of(&slate.rows[index]));
    let groups = if pile.is_power_of_two() {
        "one group".into()
    } else {
        as_groups(pile)
    };
    Feedback::right(format!("{pile} is {groups}, which is written {digits}."))
}

impl Exercise for Pack {
    fn prompt(&self) -> Option<Prompt> {
        packing_prompt(&self.slate, 0, "")
    }

    fn answer(&mut self, reply: Reply) -> Option<Feedback> {
        match reply {
            Reply::Column(size) => Some(pack(&mut self.slate, 0, size)),
            _ => None,
        }
    }

    fn view(&self) -> Option<View> {
        Some(View::Slate(self.slate.clone()))
    }
}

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
