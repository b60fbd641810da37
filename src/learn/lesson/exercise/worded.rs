//! A question in words, whose answer is chosen from a list or typed as a number.

use rand::prelude::*;

use crate::ai::SeededRng;
use crate::learn::lesson::Choices;
use crate::learn::quiz::{Exercise, Feedback, Prompt, Reply, View, letter};

pub struct ChoiceQuestion {
    choices: Choices,
    /// Every answer, in the order that they are offered.
    offered: Vec<String>,
    view: Option<View>,
    is_answered: bool,
}

impl ChoiceQuestion {
    pub(super) fn new(choices: &Choices, view: Option<View>, rng: &mut SeededRng) -> Self {
        let mut offered = Vec::from_iter(choices.wrong.keys().cloned());
        offered.push(choices.right.clone());
        offered.shuffle(rng);
        Self {
            choices: choices.clone(),
            offered,
            view,
            is_answered: false,
        }
    }
}

impl Exercise for ChoiceQuestion {
    fn prompt(&self) -> Option<Prompt> {
        if self.is_answered {
            return None;
        }
        let is_right = |answer: &String| *answer == self.choices.right;
        let right = self.offered.iter().position(is_right)?;
        let wrong = self.offered.iter().position(|answer| !is_right(answer))?;
        let why_not = &self.choices.wrong[&self.offered[wrong]];
        let hint = format!("It is not answer {}. {why_not}", letter(wrong));
        let hints = vec![hint.trim_end().into()];
        let offered = self.offered.clone();
        Some(Prompt::choice("Which is it?", offered, hints, right))
    }

    fn answer(&mut self, reply: Reply) -> Option<Feedback> {
        let Reply::Choice(index) = reply else {
            return None;
        };
        let given = self.offered.get(index)?;
        if let Some(why_not) = self.choices.wrong.get(given) {
            return Some(Feedback::wrong(why_not));
        }
        self.is_answered = true;
        Some(Feedback::right(given))
    }

    fn view(&self) -> Option<View> {
        self.view.clone()
    }
}

pub struct NumberQuestion {
    right: u64,
    view: Option<View>,
    is_answered: bool,
}

impl NumberQuestion {
    pub fn new(right: u64, view: Option<View>) -> Self {
        Self {
            right,
            view,
            is_answered: false,
        }
    }
}

impl Exercise for NumberQuestion {
    fn prompt(&self) -> Option<Prompt> {
        (!self.is_answered).then(|| Prompt::number("What is the number?", Vec::new(), self.right))
    }

    fn answer(&mut self, reply: Reply) -> Option<Feedback> {
        let Reply::Number(given) = reply else {
            return None;
        };
        self.is_answered = given == self.right;
        Some(if self.is_answered {
            Feedback::right(format!("It is {given}."))
        } else {
            Feedback::wrong(format!("It is not {given}."))
        })
    }

    fn view(&self) -> Option<View> {
        self.view.clone()
    }
}
