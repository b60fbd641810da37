//! Binary on a slate: packing a pile into groups, pairing the groups off, and the recipe for a winning move.

use super::moves::MoveExercise;
use crate::ai::Solved;
use crate::learn::lesson::Wanted;
use crate::learn::lesson::reasons::{as_groups, columns, move_as_sentence, nim_piles, unpartnered};
use crate::learn::quiz::{
    Exercise, Feedback, Form, Group, MAX_ROWS, Prompt, Reply, RowCount, Shows, Slate, SlateRow,
    View,
};
use crate::play::Reveal;
use crate::text::{count, list};

pub struct Pack {
    slate: Slate,
}

impl Pack {
    pub fn new(solved: &Solved) -> Self {
        let slate = one_pile_slate(solved).scattered();
        Self { slate }
    }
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

/// A lone pile has the columns up to this one, so that the first is not always the one to choose.
const LEAST_FIRST_COLUMN: u64 = 8;

/// The position must have one pile.
fn one_pile_slate(solved: &Solved) -> Slate {
    let mut slate = Slate::of(&[solved.position().piles()[0].chips()], Shows::Both);
    slate.largest = slate.largest.max(LEAST_FIRST_COLUMN);
    slate
}

/// Asks for the next group of the row at `index`, if it has loose chips. `lead` goes first.
fn packing_prompt(slate: &Slate, index: usize, lead: &str) -> Option<Prompt> {
    let loose = slate.rows[index].loose;
    let size = 1 << loose.checked_ilog2()?;
    let words = format!(
        "{lead}{} to pack. Choose the biggest group that fits.",
        count(loose, "chip")
    );
    let sizes = list(slate.columns(), "and");
    let hint = format!(
        "The sizes are {sizes}. Which is the biggest that you can make from \
     {loose}?"
    );
    Some(Prompt::column(words, vec![hint], size))
}

/// Packs a group of `size` in the row at `index`, if it is the biggest that fits.
fn pack(slate: &mut Slate, index: usize, size: u64) -> Feedback {
    let row = &mut slate.rows[index];
    let loose = row.loose;
    if size > loose {
        let have = count(loose, "chip");
        return Feedback::wrong(format!("A group of {size} is too big for {have}."));
    }
    if size * 2 <= loose {
        return Feedback::wrong(format!(
            "A group of {size} fits, but so does a bigger group. Always make the biggest first."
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
    Feedback::right(format!("{pile} is {groups}, so we write it as {digits}."))
}

pub struct Unpack {
    slate: Slate,
}

impl Unpack {
    pub fn new(solved: &Solved) -> Self {
        let mut slate = one_pile_slate(solved);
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
        Feedback::right(format!(
            "A 1 in the {size}s column means a group of {size}."
        ))
    }
}

impl Exercise for Unpack {
    fn prompt(&self) -> Option<Prompt> {
        let row = &self.slate.rows[0];
        if let Some(highest) = (row.digits & !row.groups).checked_ilog2() {
            let words = "Choose a column that has a 1, to see its chips.";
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

/// Asks what a row of digits adds up to.
fn adding_prompt(words: &str, number: u64) -> Prompt {
    let mut hints = vec!["Add up the sizes of the columns that have a 1.".into()];
    if number.count_ones() > 1 {
        hints.push(format!("What is {}?", as_groups(number)));
    }
    Prompt::number(words, hints, number)
}

/// A right answer becomes the row's count.
fn add_up(row: &mut SlateRow, given: u64) -> Feedback {
    let number = row.digits;
    if given == number {
        row.count = RowCount::Is(given);
        return Feedback::right(match number.count_ones() {
            0 => "No group is left, so it is 0.".into(),
            1 => format!("There is just one group, so it is {number}."),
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

pub struct PairingExercise {
    slate: Slate,
    is_added_up: bool,
}

impl PairingExercise {
    pub fn new(solved: &Solved) -> Self {
        let piles = nim_piles(solved).unwrap_or_default();
        Self {
            slate: Slate::of(&piles, Shows::Chips),
            is_added_up: false,
        }
    }

    /// The groups of this size that have no partner yet.
    fn unpaired(&self, size: u64) -> Vec<Group> {
        let mut groups = Vec::new();
        for (index, row) in self.slate.rows.iter().enumerate() {
            if row.unpaired() & size != 0 {
                groups.push(Group { row: index, size });
            }
        }
        groups
    }

    fn sum(&self) -> u64 {
        self.slate.rows.iter().fold(0, |sum, row| sum ^ row.groups)
    }

    fn group_prompt(&self) -> Option<Prompt> {
        let (words, hint, group) = if let Some(held) = self.slate.held {
            let mut others = self.unpaired(held.size).into_iter();
            (
                "Now choose its partner.",
                format!("Look up and down the {}s column.", held.size),
                others.find(|&other| other != held)?,
            )
        } else {
            let mut sizes = self.slate.columns().into_iter();
            let size = sizes.find(|&size| self.unpaired(size).len() > 1)?;
            (
                "Choose a group that has a partner in another pile.",
                "Look for a column that has two groups with no partner yet.".into(),
                self.unpaired(size)[0],
            )
        };
        let answer = format!("Choose the {} in pile {}.", group.size, group.row + 1);
        let hints = vec![hint, answer];
        Some(Prompt::new(words, Form::Group, hints, Reply::Group(group)))
    }

    fn choose(&mut self, group: Group) -> Option<Feedback> {
        let Group { row: index, size } = group;
        let (row, number) = (self.slate.rows.get(index)?, index + 1);
        if row.groups & size == 0 {
            return Some(Feedback::wrong(format!(
                "Pile {number} has no group of {size}."
            )));
        }
        if row.paired & size != 0 {
            return Some(Feedback::neither("That group has a partner already."));
        }
        Some(match self.slate.held {
            None if self.unpaired(size).len() == 1 => Feedback::wrong(format!(
                "No other group of {size} is free to be its partner."
            )),
            None => {
                self.slate.held = Some(group);
                Feedback::neither(format!("You chose the group of {size} in pile {number}."))
            }
            Some(held) if held == group => {
                self.slate.held = None;
                Feedback::neither("You put it back. A partner must be in another pile.")
            }
            Some(held) if held.size != size => Feedback::wrong(format!(
                "Partners must be the same size. Find another group of {}.",
                held.size
            )),
            Some(held) => {
                self.slate.held = None;
                self.slate.rows[held.row].paired |= size;
                self.slate.rows[index].paired |= size;
                let other = held.row + 1;
                Feedback::right(format!(
                    "The {size}s in piles {other} and {number} are partners."
                ))
            }
        })
    }

    fn add_up(&mut self, given: u64) -> Feedback {
        let sum = self.sum();
        self.is_added_up = given == sum;
        match sum.count_ones() {
            groups if given != sum && given == u64::from(groups) => {
                Feedback::wrong("That is how many groups have no partner. Count their chips.")
            }
            _ if given != sum => Feedback::wrong("Count only the chips that have no partner."),
            0 | 1 => Feedback::right(unpartnered(sum)),
            _ => Feedback::right(format!("{} {} = {sum}.", unpartnered(sum), as_groups(sum))),
        }
    }
}

impl Exercise for PairingExercise {
    fn prompt(&self) -> Option<Prompt> {
        if self.is_added_up {
            return None;
        }
        let words = "No more pairs can be made. How many chips have no partner?";
        let adding = || Prompt::number(words, vec![unpartnered(self.sum())], self.sum());
        Some(self.group_prompt().unwrap_or_else(adding))
    }

    fn answer(&mut self, reply: Reply) -> Option<Feedback> {
        match reply {
            Reply::Group(group) => self.choose(group),
            Reply::Number(given) => Some(self.add_up(given)),
            _ => None,
        }
    }

    fn view(&self) -> Option<View> {
        Some(View::Slate(self.slate.clone()))
    }
}

const COUNTS_OF_ONES: [&str; MAX_ROWS + 1] = [
    "no 1s", "one 1", "two 1s", "three 1s", "four 1s", "five 1s", "six 1s",
];

pub struct RecipeExercise {
    solved: Solved,
    piles: Vec<u64>,
    sum: u64,
    slate: Slate,
    final_move: MoveExercise,
}

/// What the learner does next. Each index is that of the pile being worked on.
#[derive(Clone, Copy)]
enum RecipeStep {
    Write(usize),
    Mark,
    Choose,
    Flip(usize),
    Add(usize),
    Take(usize),
}

impl RecipeExercise {
    /// Unless the stage shows the digits, the learner first writes them.
    pub fn new(solved: Solved, reveal: Reveal) -> Self {
        let piles = nim_piles(&solved).unwrap_or_default();
        let mut slate = Slate::of(&piles, Shows::Digits);
        if reveal < Reveal::Binary {
            slate = slate.scattered();
        }
        Self {
            sum: solved.grundy().unwrap_or(0),
            final_move: MoveExercise::new(solved.clone(), Wanted::OneThatWins, reveal),
            solved,
            piles,
            slate,
        }
    }

    fn next_step(&self) -> RecipeStep {
        if let Some(index) = self.slate.rows.iter().position(|row| row.loose > 0) {
            return RecipeStep::Write(index);
        }
        match self.slate.chosen {
            None if self.slate.odd != self.sum => RecipeStep::Mark,
            None => RecipeStep::Choose,
            Some(index) if self.slate.rows[index].flipped != self.sum => RecipeStep::Flip(index),
            Some(index) => match self.slate.rows[index].count {
                RowCount::Was(_) => RecipeStep::Add(index),
                RowCount::Is(_) | RowCount::Unknown => RecipeStep::Take(index),
            },
        }
    }

    fn mark(&mut self, size: u64) -> Feedback {
        let ones = self.piles.iter().filter(|&pile| pile & size != 0).count();
        let has = format!(
            "The column for groups of {size} has {}",
            COUNTS_OF_ONES[ones]
        );
        if self.sum & size == 0 {
            return Feedback::wrong(format!("{has}, so it is even."));
        }
        if self.slate.odd & size != 0 {
            return Feedback::neither("That column is marked already. Find another odd column.");
        }
        self.slate.odd |= size;
        Feedback::right(format!("{has}, so it is odd."))
    }

    fn choose(&mut self, index: usize) -> Option<Feedback> {
        let (pile, number, size) = (*self.piles.get(index)?, index + 1, biggest_column(self.sum));
        if pile & size == 0 {
            return Some(Feedback::wrong(format!(
                "Pile {number} has a 0 in the {size}s column. Flipping it would add chips, \
                 and you may only take chips."
            )));
        }
        self.slate.chosen = Some(index);
        self.slate.rows[index].count = RowCount::Was(pile);
        let reason =
            format!("Pile {number} has a 1 in the {size}s column, so you can take from it.");
        Some(Feedback::right(reason))
    }

    fn flip(&mut self, index: usize, size: u64) -> Feedback {
        let row = &mut self.slate.rows[index];
        if self.sum & size == 0 {
            return Feedback::wrong(format!(
                "The {size}s column is even already. A flip would make it odd."
            ));
        }
        if row.flipped & size != 0 {
            return Feedback::neither("You have flipped that digit. Find another odd column.");
        }
        row.flipped |= size;
        row.digits ^= size;
        let broken = biggest_column(self.sum);
        Feedback::right(if row.digits & size == 0 {
            format!("The 1 becomes 0, so the pile loses its group of {size}.")
        } else {
            format!("The 0 becomes 1. Chips from the group of {broken} make a new group of {size}.")
        })
    }

    fn choosing_prompt(&self) -> Option<Prompt> {
        let size = biggest_column(self.sum);
        let index = self.piles.iter().position(|pile| pile & size != 0)?;
        let words = "2. Choose a pile with a 1 in the leftmost odd column.";
        let hints = vec![
            format!("The leftmost odd column is the {size}s. Which pile has a 1 there?"),
            format!("Choose pile {}.", index + 1),
        ];
        Some(Prompt::new(words, Form::Row, hints, Reply::Row(index)))
    }

    fn taking_prompt(&self, index: usize) -> Option<Prompt> {
        let prompt = self.final_move.prompt()?;
        if prompt.form != Form::Move {
            return Some(prompt);
        }
        let (before, after) = (self.piles[index], self.slate.rows[index].digits);
        let mut wins = self.solved.winning_moves();
        let winning = wins.find(|winning| winning.pile == index)?;
        let words = format!(
            "4. Take enough chips from pile {} to leave {after}.",
            index + 1
        );
        let hints = vec![
            format!("The pile has {before} chips. What is {before} - {after}?"),
            move_as_sentence(&self.solved, &winning),
        ];
        Some(Prompt::for_move(words, hints, winning))
    }
}

fn biggest_column(bits: u64) -> u64 {
    1 << bits.ilog2()
}

impl Exercise for RecipeExercise {
    fn prompt(&self) -> Option<Prompt> {
        match self.next_step() {
            RecipeStep::Write(index) => {
                packing_prompt(&self.slate, index, &format!("Pile {}: ", index + 1))
            }
            RecipeStep::Mark => {
                let words = match self.slate.odd {
                    0 => "1. Mark each column that has an odd number of 1s.",
                    _ => "1. Mark another odd column.",
                };
                let hints =
                    vec!["Count the 1s in each column. Is the count odd, like 1 or 3?".into()];
                let size = biggest_column(self.sum & !self.slate.odd);
                Some(Prompt::column(words, hints, size))
            }
            RecipeStep::Choose => self.choosing_prompt(),
            RecipeStep::Flip(index) => {
                let words = format!("3. Flip pile {}'s digit in each odd column.", index + 1);
                let hints = vec![format!("Flip the digits in {}.", columns(self.sum))];
                let size = biggest_column(self.sum & !self.slate.rows[index].flipped);
                Some(Prompt::column(words, hints, size))
            }
            RecipeStep::Add(index) => {
                let words = format!(
                    "Add up the groups that pile {} has now. How many chips should stay?",
                    index + 1
                );
                Some(adding_prompt(&words, self.slate.rows[index].digits))
            }
            RecipeStep::Take(index) => self.taking_prompt(index),
        }
    }

    fn answer(&mut self, reply: Reply) -> Option<Feedback> {
        match (self.next_step(), reply) {
            (RecipeStep::Write(index), Reply::Column(size)) => {
                Some(pack(&mut self.slate, index, size))
            }
            (RecipeStep::Mark, Reply::Column(size)) => Some(self.mark(size)),
            (RecipeStep::Choose, Reply::Row(index)) => self.choose(index),
            (RecipeStep::Flip(index), Reply::Column(size)) => Some(self.flip(index, size)),
            (RecipeStep::Add(index), Reply::Number(given)) => {
                Some(add_up(&mut self.slate.rows[index], given))
            }
            (RecipeStep::Take(_), reply) => self.final_move.answer(reply),
            _ => None,
        }
    }

    fn view(&self) -> Option<View> {
        let mut slate = self.slate.clone();
        match self.next_step() {
            RecipeStep::Take(_) => return self.final_move.view(),
            RecipeStep::Write(index) => slate.chosen = Some(index),
            RecipeStep::Mark | RecipeStep::Choose | RecipeStep::Flip(_) | RecipeStep::Add(_) => {}
        }
        Some(View::Slate(slate))
    }
}
