//! A run of drill questions, untimed or as a sprint.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::question::{QuestionForm, feedback_line};
use crate::learn::drill::{Coach, Dealt, DrillPlan};
use crate::learn::{Answer, Keeper, Record, Stats};
use crate::ui::canvas::Canvas;
use crate::ui::keys::{self, Action, Binding};
use crate::ui::screen::{Context, Heading, Screen};
use crate::ui::widgets::{Field, closing};
use crate::ui::{Destination, theme};

const SPRINT: Duration = Duration::from_secs(60);

pub struct Drill {
    plan: DrillPlan,
    coach: Coach,
    asked: QuestionForm,
    bits: u32,
    asked_at: Duration,
    began_at: Duration,
    /// The whole seconds of the sprint that have gone by.
    elapsed: Duration,
    /// Praise for the question before.
    last: Line<'static>,
    answered: u32,
    correct: u32,
    /// The closing words, once the run is over.
    ending: Option<String>,
}

impl Drill {
    pub fn new(plan: DrillPlan, context: &mut Context) -> Self {
        let coach = if plan.fresh {
            Coach::default()
        } else {
            Coach::from_history(context.history.records())
        };
        let Dealt { question, bits } = coach.next(plan.kind, plan.bits, &mut context.rng);

        Self {
            plan,
            coach,
            asked: QuestionForm::new(question),
            bits,
            asked_at: context.now,
            began_at: context.now,
            elapsed: Duration::ZERO,
            last: Line::default(),
            answered: 0,
            correct: 0,
            ending: None,
        }
    }

    fn submit(&mut self, context: &mut Context) {
        let Some(correct) = self.asked.submit() else {
            return;
        };
        let millis = context.now.saturating_sub(self.asked_at).as_millis() as u64;
        let answer = Answer {
            at: context.timestamp,
            question: self.asked.question.clone(),
            bits: self.bits,
            correct,
            millis,
        };
        self.coach.note(&answer);
        context.save(Record::Answer(answer));
        self.answered += 1;
        self.correct += u32::from(correct);
        if correct {
            self.next(context);
        }
    }

    fn next(&mut self, context: &mut Context) {
        if self.plan.count.is_some_and(|count| self.answered >= count) {
            self.ending = Some(format!("{} of {} correct.", self.correct, self.answered));
            return;
        }
        self.last = match &self.asked.feedback {
            Some(feedback) if feedback.correct => feedback_line(feedback),
            _ => Line::default(),
        };
        let Dealt { question, bits } =
            self.coach
                .next(self.plan.kind, self.plan.bits, &mut context.rng);
        self.asked = QuestionForm::new(question);
        self.bits = bits;
        self.asked_at = context.now;
    }

    fn end_sprint(&mut self, context: &mut Context) {
        let comment = match Stats::best_sprint(context.history.records(), self.plan.kind) {
            Some(best) if best >= self.correct => format!("Your best is {best}."),
            _ => "A new personal best!".into(),
        };
        context.save(Record::Sprint {
            at: context.timestamp,
            kind: self.plan.kind,
            score: self.correct,
        });
        self.ending = Some(format!("Time is up. {comment}"));
    }
}

impl Screen for Drill {
    fn heading(&self, _context: &Context) -> Heading {
        let kind = self.asked.question.kind();
        let score = if self.plan.sprint {
            let seconds_left = SPRINT.saturating_sub(self.elapsed).as_secs();
            format!("{} right · {seconds_left} s", self.correct)
        } else if self.answered == 0 {
            String::new()
        } else {
            format!("{} of {} right", self.correct, self.answered)
        };
        Heading::new(format!("Drill · {kind} · {} bits", self.bits), score)
    }

    fn bindings(&self) -> Vec<Binding> {
        // Not Enter, which a sprinter is still pressing as the time runs out.
        if self.ending.is_some() {
            vec![keys::RETRY.named("again", "Go again"), keys::PROGRESS]
        } else {
            vec![self.asked.binding()]
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Retry => *self = Self::new(self.plan, context),
            Action::Review => context.go_to(Destination::Progress),
            _ if self.plan.sprint && context.now >= self.began_at + SPRINT => self.tick(context),
            _ if self.asked.feedback.is_some() => self.next(context),
            _ => self.submit(context),
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        match &self.ending {
            Some(ending) => {
                let score = format!("{} right", self.correct);
                let style = if self.correct > 0 {
                    theme::GOOD
                } else {
                    theme::PLAIN
                };
                closing(canvas, area, &score, style, ending);
            }
            None => self.asked.draw(canvas, area, self.last.clone()),
        }
    }

    fn about(&self) -> String {
        format!(
            "{} To XOR numbers, write them in binary and keep the columns with an odd \
             number of 1s.",
            self.asked.question.instruction()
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
        if self.ending.is_some() {
            return None;
        }
        self.asked.field()
    }

    fn deadline(&self) -> Option<Duration> {
        let is_racing = self.plan.sprint && self.ending.is_none();
        let next_second = self.began_at + self.elapsed + Duration::from_secs(1);
        is_racing.then_some(next_second)
    }

    fn was_hidden_for(&mut self, time: Duration) {
        self.asked_at += time;
        self.began_at += time;
    }

    fn tick(&mut self, context: &mut Context) {
        self.elapsed = Duration::from_secs(context.now.saturating_sub(self.began_at).as_secs());
        if self.elapsed >= SPRINT {
            self.end_sprint(context);
        }
    }
}
