//! The recipe for a winning move in Nim, with each action checked as it is done.

use super::moves::MoveExercise;
use super::pack::{add_up, adding_prompt, pack, packing_prompt};
use crate::ai::Solved;
use crate::learn::lesson::Wanted;
use crate::learn::lesson::reasons::{columns, nim_piles, order};
use crate::learn::quiz::{
    Exercise, Feedback, Form, MAX_ROWS, Prompt, Reply, RowCount, Shows, Slate, View,
};
use crate::play::Reveal;
use crate::text::capital;

const ONES: [&str; MAX_ROWS + 1] = [
    "no 1s", "one 1", "two 1s", "three 1s", "four 1s", "five 1s", "six 1s",
];

pub struct RecipeExercise {
    solved: Solved,
    piles: Vec<u64>,
    sum: u64,
    slate: Slate,
    last_action: MoveExercise,
}

/// Each index is that of the pile in hand.
#[derive(Clone, Copy)]
enum Action {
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
            last_action: MoveExercise::new(solved.clone(), Wanted::OneThatWins, reveal),
            solved,
            piles,
            slate,
        }
    }

    fn action(&self) -> Action {
        if let Some(index) = self.slate.rows.iter().position(|row| row.loose > 0) {
            return Action::Write(index);
        }
        match self.slate.chosen {
            None if self.slate.odd != self.sum => Action::Mark,
            None => Action::Choose,
            Some(index) if self.slate.rows[index].flipped != self.sum => Action::Flip(index),
            Some(index) => match self.slate.rows[index].count {
                RowCount::Was(_) => Action::Add(index),
                RowCount::Is(_) | RowCount::Unknown => Action::Take(index),
            },
        }
    }

    fn mark(&mut self, size: u64) -> Feedback {
        let ones = self.piles.iter().filter(|&pile| pile & size != 0).count();
        let has = format!("The {size}s column has {}", ONES[ones]);
        if self.sum & size == 0 {
            return Feedback::wrong(format!("{has}, which is even."));
        }
        if self.slate.odd & size != 0 {
            return Feedback::neither("That one is marked already. There is another.");
        }
        self.slate.odd |= size;
        Feedback::right(format!("{has}, which is odd."))
    }

    fn choose(&mut self, index: usize) -> Option<Feedback> {
        let (pile, number, size) = (*self.piles.get(index)?, index + 1, biggest(self.sum));
        if pile & size == 0 {
            return Some(Feedback::wrong(format!(
                "Pile {number} has a 0 in the {size}s. Flipping that would make the pile bigger, \
                 and you may only take chips."
            )));
        }
        self.slate.chosen = Some(index);
        self.slate.rows[index].count = RowCount::Was(pile);
        let reason =
            format!("Pile {number} has a 1 in the {size}s, so it can break that group up.");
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
            return Feedback::neither("That one is flipped already. There is another.");
        }
        row.flipped |= size;
        row.digits ^= size;
        let broken = biggest(self.sum);
        Feedback::right(if row.digits & size == 0 {
            format!("The 1 becomes 0: the pile gives up its {size}.")
        } else {
            format!("The 0 becomes 1: a new {size}, made with chips from the {broken}.")
        })
    }

    fn choosing_prompt(&self) -> Option<Prompt> {
        let size = biggest(self.sum);
        let index = self.piles.iter().position(|pile| pile & size != 0)?;
        Some(Prompt {
            words: "2. Choose a pile with a 1 in the biggest odd column.".into(),
            form: Form::Row,
            hints: vec![
                format!("The biggest odd column is the {size}s. Which pile has a 1 there?"),
                format!("Choose pile {}.", index + 1),
            ],
            solution: Reply::Row(index),
        })
    }

    fn taking_prompt(&self, index: usize) -> Option<Prompt> {
        let prompt = self.last_action.prompt()?;
        if prompt.form != Form::Move {
            return Some(prompt);
        }
        let (before, after) = (self.piles[index], self.slate.rows[index].digits);
        let mut wins = self.solved.winning_moves();
        let winning = wins.find(|winning| winning.pile == index)?;
        Some(Prompt {
            words: format!("4. Bring pile {} down from {before} to {after}.", index + 1),
            form: Form::Move,
            hints: vec![
                format!("Take the difference: {before} - {after}."),
                order(&self.solved, &winning),
            ],
            solution: Reply::Move(winning),
        })
    }
}

fn biggest(bits: u64) -> u64 {
    1 << bits.ilog2()
}

impl Exercise for RecipeExercise {
    fn prompt(&self) -> Option<Prompt> {
        match self.action() {
            Action::Write(index) => {
                packing_prompt(&self.slate, index, &format!("Pile {}: ", index + 1))
            }
            Action::Mark => {
                let words = match self.slate.odd {
                    0 => "1. Mark each column that has an odd number of 1s.",
                    _ => "1. Mark another odd column.",
                };
                let hints = vec!["Count the 1s down each column. Are there 1, 3 or 5?".into()];
                let size = biggest(self.sum & !self.slate.odd);
                Some(Prompt::column(words, hints, size))
            }
            Action::Choose => self.choosing_prompt(),
            Action::Flip(index) => {
                let words = format!("3. Flip pile {}'s digit in each odd column.", index + 1);
                let hints = vec![capital(&format!("{} were odd.", columns(self.sum)))];
                let size = biggest(self.sum & !self.slate.rows[index].flipped);
                Some(Prompt::column(words, hints, size))
            }
            Action::Add(index) => {
                let words = format!("How many chips do pile {}'s new digits make?", index + 1);
                Some(adding_prompt(&words, self.slate.rows[index].digits))
            }
            Action::Take(index) => self.taking_prompt(index),
        }
    }

    fn answer(&mut self, reply: Reply) -> Option<Feedback> {
        match (self.action(), reply) {
            (Action::Write(index), Reply::Column(size)) => Some(pack(&mut self.slate, index, size)),
            (Action::Mark, Reply::Column(size)) => Some(self.mark(size)),
            (Action::Choose, Reply::Row(index)) => self.choose(index),
            (Action::Flip(index), Reply::Column(size)) => Some(self.flip(index, size)),
            (Action::Add(index), Reply::Number(given)) => {
                Some(add_up(&mut self.slate.rows[index], given))
            }
            (Action::Take(_), reply) => self.last_action.answer(reply),
            _ => None,
        }
    }

    fn view(&self) -> Option<View> {
        let mut slate = self.slate.clone();
        match self.action() {
            Action::Take(_) => return self.last_action.view(),
            Action::Write(index) => slate.chosen = Some(index),
            Action::Mark | Action::Choose | Action::Flip(_) | Action::Add(_) => {}
        }
        Some(View::Slate(slate))
    }
}
