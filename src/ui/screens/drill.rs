//! A run of drill questions, with no clock.

use std::time::Duration;

use super::question::Asking;
use crate::learn::drill::Problem;
use crate::learn::practice::{Drill, DrillPlan};
use crate::learn::quiz::Manner;
use crate::ui::Destination;
use crate::ui::input::{Action, Binding, Field, keys};
use crate::ui::page::{Page, Text, Tone, announcement};
use crate::ui::screen::{Context, Screen};

pub struct DrillScreen {
    asking: Asking<Drill>,
}

impl DrillScreen {
    pub fn new(plan: DrillPlan, context: &mut Context) -> Self {
        let rng = context.fork_rng();
        let drill = Drill::new(plan, context.history.records(), rng);
        Self {
            asking: Asking::new(drill, Manner::Typed, context),
        }
    }
}

impl Screen for DrillScreen {
    fn page(&self, _context: &Context) -> Page<'_> {
        let (quiz, score) = (&self.asking.quiz, self.asking.quiz.score);
        let aside = if score.answered > 0 {
            format!("{score} right")
        } else {
            String::new()
        };
        let Some(problem) = quiz.problem() else {
            let result = announcement(
                format!("{} right", score.right),
                Tone::of_score(score.right),
                format!("{score} correct."),
            );
            return Page::new(format!("Drill · {}", quiz.deck.plan.kind))
                .aside(aside)
                .with(result);
        };
        let page = Page::new(format!("Drill · {}", problem.question.kind()))
            .subtitle(format!("{} bits", problem.bits));
        self.asking.on(page.aside(aside), Text::default())
    }

    fn bindings(&self) -> Vec<Binding> {
        if self.asking.is_over() {
            vec![keys::RETRY.named("again", "Go again"), keys::PROGRESS]
        } else {
            self.asking.bindings()
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Retry => *self = Self::new(self.asking.quiz.deck.plan, context),
            Action::Progress => context.go_to(Destination::Progress),
            _ => _ = self.asking.act(action, context),
        }
    }

    fn about(&self) -> String {
        format!(
            "{} To XOR numbers, write them in binary and keep the columns with an odd \
             number of 1s.",
            self.asking
                .quiz
                .problem()
                .map(Problem::instruction)
                .unwrap_or_default()
        )
    }

    fn activity(&self, _context: &Context) -> String {
        let (kind, score) = (self.asking.quiz.deck.plan.kind, self.asking.quiz.score);
        match score.answered {
            0 => format!("Drill: {kind}"),
            _ => format!("Drill: {kind}, {score} right"),
        }
    }

    fn field(&mut self) -> Option<&mut Field> {
        self.asking.field()
    }

    fn was_hidden_for(&mut self, time: Duration) {
        self.asking.quiz.was_hidden_for(time);
    }
}
