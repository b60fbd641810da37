//! A run of drill questions, with no clock.

use std::time::Duration;

use super::question::QuestionForm;
use crate::learn::drill::{Coach, DrillPlan};
use crate::learn::{Keeper, Record};
use crate::ui::Destination;
use crate::ui::input::{Action, Binding, Field, keys};
use crate::ui::page::{Page, Text, Tone, announcement};
use crate::ui::screen::{Context, Screen};

pub struct Drill {
    plan: DrillPlan,
    coach: Coach,
    form: QuestionForm,
    /// Praise for the question before.
    last: Text,
    answered: u32,
    correct: u32,
    is_finished: bool,
}

impl Drill {
    pub fn new(plan: DrillPlan, context: &mut Context) -> Self {
        let coach = if plan.fresh {
            Coach::default()
        } else {
            Coach::from_history(context.history.records())
        };
        Self {
            plan,
            form: QuestionForm::new(coach.next(plan, &mut context.rng), context.now),
            coach,
            last: Text::default(),
            answered: 0,
            correct: 0,
            is_finished: false,
        }
    }

    fn answer(&mut self, action: Action, context: &mut Context) {
        let Some(answer) = self.form.act(action, context) else {
            return;
        };
        self.coach.note(&answer);
        self.answered += 1;
        if answer.correct {
            self.correct += 1;
            self.go_on(self.form.verdict(), context);
        }
        context.save(Record::Answer(answer));
    }

    fn go_on(&mut self, last: Text, context: &mut Context) {
        self.is_finished = self.plan.count.is_some_and(|count| self.answered >= count);
        if !self.is_finished {
            self.last = last;
            self.form =
                QuestionForm::new(self.coach.next(self.plan, &mut context.rng), context.now);
        }
    }
}

impl Screen for Drill {
    fn page(&self, _context: &Context) -> Page<'_> {
        let problem = &self.form.problem;
        let mut page = Page::new(format!("Drill · {}", problem.question.kind()))
            .subtitle(format!("{} bits", problem.bits));
        if self.answered > 0 {
            page = page.aside(format!("{} of {} right", self.correct, self.answered));
        }
        if !self.is_finished {
            return page
                .spread(self.form.spread())
                .with(self.form.block(self.last.clone()));
        }
        let words = format!("{} of {} correct.", self.correct, self.answered);
        page.with(announcement(
            format!("{} right", self.correct),
            Tone::of_score(self.correct as usize),
            words,
        ))
    }

    fn bindings(&self) -> Vec<Binding> {
        if self.is_finished {
            vec![keys::RETRY.named("again", "Go again"), keys::PROGRESS]
        } else {
            self.form.bindings()
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Retry => *self = Self::new(self.plan, context),
            Action::Progress => context.go_to(Destination::Progress),
            _ if self.form.feedback.is_some() => self.go_on(Text::default(), context),
            _ => self.answer(action, context),
        }
    }

    fn about(&self) -> String {
        format!(
            "{} To XOR numbers, write them in binary and keep the columns with an odd \
             number of 1s.",
            self.form.problem.instruction()
        )
    }

    fn activity(&self, _context: &Context) -> String {
        let kind = self.plan.kind;
        match self.answered {
            0 => format!("Drill: {kind}"),
            answered => format!("Drill: {kind}, {} of {answered} right", self.correct),
        }
    }

    fn field(&mut self) -> Option<&mut Field> {
        self.form.field()
    }

    fn was_hidden_for(&mut self, time: Duration) {
        self.form.was_hidden_for(time);
    }
}
