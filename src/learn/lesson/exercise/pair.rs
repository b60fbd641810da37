//! Pairing off the groups of several piles by hand, and adding up what is left.

use crate::ai::Solved;
use crate::learn::lesson::reasons::{as_groups, left_over, nim_piles};
use crate::learn::quiz::{Exercise, Feedback, Form, Group, Prompt, Reply, Shows, Slate, View};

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
        Some(Prompt {
            words: words.into(),
            form: Form::Group,
            hints: vec![hint, answer],
            solution: Reply::Group(group),
        })
    }

    fn choose(&mut self, group: Group) -> Option<Feedback> {
        let Group { row: index, size } = group;
        let (row, number) = (self.slate.rows.get(index)?, index + 1);
        if row.groups & size == 0 {
            return Some(Feedback::wrong(format!("Pile {number} has no {size}.")));
        }
        if row.paired & size != 0 {
            return Some(Feedback::neither("That group has a partner already."));
        }
        Some(match self.slate.held {
            None if self.unpaired(size).len() == 1 => {
                Feedback::wrong(format!("No other pile has a spare {size} to go with it."))
            }
            None => {
                self.slate.held = Some(group);
                Feedback::neither(format!("You are holding the {size} of pile {number}."))
            }
            Some(held) if held == group => {
                self.slate.held = None;
                Feedback::neither("You put it back. A partner must be in another pile.")
            }
            Some(held) if held.size != size => Feedback::wrong(format!(
                "Partners are the same size, and {size} is not {}.",
                held.size
            )),
            Some(held) => {
                self.slate.held = None;
                self.slate.rows[held.row].paired |= size;
                self.slate.rows[index].paired |= size;
                let other = held.row + 1;
                Feedback::right(format!(
                    "The {size}s of piles {other} and {number} pair off."
                ))
            }
        })
    }

    fn add_up(&mut self, given: u64) -> Feedback {
        let sum = self.sum();
        self.is_added_up = given == sum;
        match sum.count_ones() {
            groups if given != sum && given == u64::from(groups) => {
                Feedback::wrong("That is how many groups are left. Count the chips in them.")
            }
            _ if given != sum => Feedback::wrong("Count only the chips that have no partner."),
            0 | 1 => Feedback::right(left_over(sum)),
            _ => Feedback::right(format!("{} {} = {sum}.", left_over(sum), as_groups(sum))),
        }
    }
}

impl Exercise for PairingExercise {
    fn prompt(&self) -> Option<Prompt> {
        if self.is_added_up {
            return None;
        }
        let words = "No more pairs can be made. How many chips are left over?";
        let adding = || Prompt::number(words, vec![left_over(self.sum())], self.sum());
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
