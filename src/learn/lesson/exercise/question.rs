//! A single question: about a position, from a list of choices, or with a number for its answer.

use rand::prelude::*;

use crate::ai::{Outcome, SeededRng, Solved, SolvedGame, explain};
use crate::game::Shape;
use crate::learn::drill::xor;
use crate::learn::lesson::reasons::{
    as_groups, evidence, in_groups, nim_piles, piles_to_pair, tell_values_reached, unpartnered,
    values_reached,
};
use crate::learn::lesson::{AnswerKey, Task};
use crate::learn::quiz::{Exercise, Feedback, Prompt, Reply, View, letter};
use crate::play::Reveal;
use crate::text::{capital, join, list};

const LOOK_AHEAD: &str = "Try each move in your head. Does any move leave the other player \
 in a trap?";

/// Asks for a verdict or a value. For any other task, it only shows the position.
pub struct PositionQuestion {
    game: SolvedGame,
    task: Task,
    reveal: Reveal,
    is_answered: bool,
}

impl PositionQuestion {
    pub fn new(solved: Solved, task: Task, reveal: Reveal) -> Self {
        Self {
            game: SolvedGame::new(solved),
            task,
            reveal,
            is_answered: false,
        }
    }
}

impl Exercise for PositionQuestion {
    fn prompt(&self) -> Option<Prompt> {
        let solved = self.game.now();
        match self.task {
            _ if self.is_answered => None,
            Task::Verdict => Some(Prompt::verdict(
                "It is your turn. If nobody makes a mistake, do you win or lose?",
                verdict_hints(solved),
                solved.outcome(),
            )),
            Task::Value => Some(value_prompt(solved)),
            _ => None,
        }
    }

    fn answer(&mut self, reply: Reply) -> Option<Feedback> {
        let solved = self.game.now();
        let feedback = match reply {
            Reply::Verdict(given) => grade_verdict(solved, given),
            Reply::Number(given) => grade_value(solved, given),
            _ => return None,
        };
        self.is_answered = feedback.is_right();
        Some(feedback)
    }

    fn view(&self) -> Option<View> {
        let shows_result =
            self.task == Task::Value && self.is_answered && self.reveal == Reveal::Binary;
        let reveal = if shows_result {
            Reveal::Sum
        } else {
            self.reveal
        };
        Some(View::board(&self.game, reveal, None))
    }
}

/// The hints lead up to the verdict, and stop short of it.
pub fn verdict_hints(solved: &Solved) -> Vec<String> {
    match piles_to_pair(solved) {
        Some(piles) => pairing_hints(&piles),
        None => vec![LOOK_AHEAD.into(), evidence(solved)],
    }
}

fn pairing_hints(piles: &[u64]) -> Vec<String> {
    vec![
        format!("{} Does every group have a partner?", in_groups(piles)),
        unpartnered(xor(piles)),
    ]
}

fn grade_verdict(solved: &Solved, given: Outcome) -> Feedback {
    let truth = solved.outcome();
    let fate = match truth {
        Outcome::Win => "can win",
        Outcome::Loss => "will lose",
    };
    let reason = format!("If it is your turn, you {fate}. {}", evidence(solved));
    Feedback::right_if(given == truth, reason)
}

fn values_of_piles(solved: &Solved) -> Vec<u64> {
    let piles = solved.position().piles().iter();
    piles.filter_map(|pile| solved.value_of(pile)).collect()
}

fn value_prompt(solved: &Solved) -> Prompt {
    let values = values_of_piles(solved);
    let (words, hints) = match nim_piles(solved) {
        Some(_) if solved.position().is_over() => (
            "What is the XOR?",
            vec!["There are no chips, so there are no groups to add up.".into()],
        ),
        Some(piles) => ("What is the XOR?", pairing_hints(&piles)),
        None if let Some(disguise) = solved.position().disguise() => (
            "What is the value?",
            vec![disguise.into(), format!("{}.", hidden_piles(solved))],
        ),
        None if values.len() == 1 => (
            "What is the value?",
            vec![lone_advice(solved).into(), reachable_values(solved)],
        ),
        None => (
            "What is the XOR of the values?",
            vec![
                "Find the value of each game by itself. Then XOR the values, as if they \
                 were Nim piles."
                    .into(),
                format!("The values are {}.", list(&values, "and")),
            ],
        ),
    };
    Prompt::number(words, hints, solved.grundy().unwrap_or(0))
}

/// Lists the Nim piles that a lone pile in disguise stands for.
fn hidden_piles(solved: &Solved) -> String {
    let piles = solved.nim_piles(&solved.position().piles()[0]);
    let each = piles
        .iter()
        .map(|it| format!("{} is worth {}", it.name, it.value));
    match piles.len() {
        0 => "No Nim piles are left".into(),
        _ => capital(&list(each, "and")),
    }
}

/// The position must have one pile.
fn reachable_values(solved: &Solved) -> String {
    let pile = &solved.position().piles()[0];
    tell_values_reached(&values_reached(solved, pile, pile.state()))
}

fn lone_advice(solved: &Solved) -> &'static str {
    if let Some(disguise) = solved.position().disguise() {
        disguise
    } else if explain::reason(solved) == explain::Reason::Backward {
        "If the values repeat, keep subtracting the period until the pile is small. \
         If not, work out each value in turn, from a pile of 0."
    } else if let Shape::Set(_) = solved.position().piles()[0].rule().shape() {
        "Find the value of each separate piece, starting with the smallest. Then XOR those values."
    } else {
        "List the value that each move leaves. Then find the smallest number missing from \
         your list."
    }
}

fn grade_value(solved: &Solved, given: u64) -> Feedback {
    let values = values_of_piles(solved);
    let truth = solved.grundy().unwrap_or(0);
    if given != truth {
        return Feedback::wrong(value_advice(solved, &values, truth, given));
    }
    Feedback::right(match nim_piles(solved) {
        Some(_) if truth == 0 => "No group is without a partner, so the XOR is 0.".into(),
        Some(_) if truth.is_power_of_two() => {
            format!("{} So the XOR is {truth}.", unpartnered(truth))
        }
        Some(_) => format!("{} {} = {truth}.", unpartnered(truth), as_groups(truth)),
        None if solved.position().disguise().is_some() => {
            format!("{}, so the value is {truth}.", hidden_piles(solved))
        }
        None if values.len() == 1 => format!(
            "{} The smallest missing number is {truth}.",
            reachable_values(solved)
        ),
        None => format!("{} = {truth}.", join(&values, " xor ")),
    })
}

/// Points from a wrong value toward the right one, without giving it away.
fn value_advice(solved: &Solved, values: &[u64], truth: u64, given: u64) -> String {
    let largest = values.iter().copied().max().unwrap_or(0);
    if given.to_string() == format!("{truth:b}") {
        "That is right in binary. Type it as an ordinary number.".into()
    } else if values.len() == 1 && nim_piles(solved).is_none() {
        lone_advice(solved).into()
    } else if given == values.iter().sum::<u64>() {
        "You added everything. Add only the groups that have no partner.".into()
    } else if given.checked_ilog2() > largest.checked_ilog2() {
        "That is too big. Add only the groups that have no partner.".into()
    } else {
        let wrong_place = 1_u64 << (given ^ truth).ilog2();
        format!("Count the groups of {wrong_place} again. Does each one have a partner?")
    }
}

/// A question in words, whose answer comes from the lesson and not from the solver.
pub struct WordedQuestion {
    key: AnswerKey,
    /// A choice's answers, in the order that they are offered.
    offered: Vec<String>,
    view: Option<View>,
    is_answered: bool,
}

impl WordedQuestion {
    pub(super) fn new(key: &AnswerKey, view: Option<View>, rng: &mut SeededRng) -> Self {
        let mut offered = Vec::new();
        if let AnswerKey::Choice(choices) = key {
            offered.extend(choices.wrong.keys().chain([&choices.right]).cloned());
            offered.shuffle(rng);
        }
        Self {
            key: key.clone(),
            offered,
            view,
            is_answered: false,
        }
    }
}

impl Exercise for WordedQuestion {
    fn prompt(&self) -> Option<Prompt> {
        match &self.key {
            _ if self.is_answered => None,
            AnswerKey::Number(right) => {
                Some(Prompt::number("What is the number?", Vec::new(), *right))
            }
            AnswerKey::Choice(choices) => {
                let right = self.offered.iter().position(|it| *it == choices.right)?;
                let wrong = self.offered.iter().position(|it| *it != choices.right)?;
                let why_not = &choices.wrong[&self.offered[wrong]];
                let hint = format!("It is not answer {}. {why_not}", letter(wrong));
                let hints = vec![hint.trim_end().into()];
                let offered = self.offered.clone();
                Some(Prompt::choice("Choose an answer.", offered, hints, right))
            }
        }
    }

    fn answer(&mut self, reply: Reply) -> Option<Feedback> {
        let feedback = match (&self.key, reply) {
            (AnswerKey::Number(right), Reply::Number(given)) if given == *right => {
                Feedback::right(format!("It is {given}."))
            }
            (AnswerKey::Number(_), Reply::Number(given)) => {
                Feedback::wrong(format!("It is not {given}."))
            }
            (AnswerKey::Choice(choices), Reply::Choice(index)) => {
                let given = self.offered.get(index)?;
                match choices.wrong.get(given) {
                    Some(why_not) => Feedback::wrong(why_not),
                    None => Feedback::right(given),
                }
            }
            _ => return None,
        };
        self.is_answered = feedback.is_right();
        Some(feedback)
    }

    fn view(&self) -> Option<View> {
        self.view.clone()
    }
}
