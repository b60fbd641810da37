//! Packing a pile into groups, largest first. Its binary digits appear as that is done.

use crate::ai::Solved;
use crate::learn::lesson::reasons::{as_groups, chips};
use crate::learn::quiz::{Exercise, Feedback, Prompt, Reply, Shows, Slate, View};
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
