//! A sitting of training, or of practice at part of the table, and its summary.

use std::time::Duration;

use super::card::CardScreen;
use super::daily::streak;
use super::question::{QuestionForm, lists};
use crate::class::{Glimpse, Going, Headway};
use crate::learn::drill::{Kind, Method, Problem, Sprint};
use crate::learn::train::{Plan, Purpose, Sitting, seconds};
use crate::learn::{Answer, Keeper, Record};
use crate::ui::Destination;
use crate::ui::input::{Action, Binding, Field, keys};
use crate::ui::page::{
    Block, Page, Picture, Spread, Text, Tone, Toned, caption, headline, meter, picture,
    side_by_side, stack,
};
use crate::ui::screen::{Context, Screen};

/// A teacher sees a sitting as so many steps.
const PARTS: usize = 5;
const POSITION_HINT: &str = "Cut one pile down to the XOR of the other two.";

pub struct Train {
    sitting: Sitting,
    phase: Phase,
    /// The card that is open over this screen.
    card: Option<Method>,
}

enum Phase {
    Asking(Box<Asking>),
    /// With the days of the streak.
    Finished(usize),
}

struct Asking {
    form: QuestionForm,
    purpose: Purpose,
    /// About the answer before.
    last: Text,
}

impl Train {
    pub fn new(plan: Plan, context: &mut Context) -> Self {
        let mastery = context.history.standing().mastery.clone();
        let mut sitting = Sitting::new(plan, mastery, context.today(), &mut context.rng);
        let (phase, card) = next_phase(&mut sitting, Text::default(), context);
        Self {
            sitting,
            phase,
            card,
        }
    }

    fn go_on(&mut self, last: Text, context: &mut Context) {
        (self.phase, self.card) = next_phase(&mut self.sitting, last, context);
    }
}

/// Opens the card that is to come first, if there is one, and returns its method.
fn next_phase(sitting: &mut Sitting, last: Text, context: &mut Context) -> (Phase, Option<Method>) {
    let Some(turn) = sitting.next(&mut context.rng) else {
        if let Some(record) = sitting.record(context.timestamp) {
            context.save(record);
        }
        let days = context.history.standing().calendar.streak(sitting.today);
        return (Phase::Finished(days), None);
    };
    let last = match (turn.card, turn.purpose) {
        (Some(method), _) => {
            context.open(CardScreen::new(method));
            Text::default()
        }
        (None, Purpose::Position) => POSITION_HINT.muted(),
        (None, _) => last,
    };
    let asking = Asking {
        form: QuestionForm::with_board(turn.problem, context.now),
        purpose: turn.purpose,
        last,
    };
    (Phase::Asking(Box::new(asking)), turn.card)
}

impl Asking {
    /// Returns the words to go on with at once. With `None`, there is something to read, and that
    /// must not be done on the next question's clock.
    fn take(&mut self, answer: &Answer, advice: Option<String>) -> Option<Text> {
        if answer.correct && advice.is_none() && !self.form.has_board() {
            return Some(self.form.verdict() + format!(" {}", seconds(answer.millis)).muted());
        }
        self.form.advice = advice;
        self.form.show_working();
        None
    }
}

fn summary(sitting: &Sitting, streak_days: usize) -> Block<'_> {
    let summary = sitting.summary();
    let if_training = |words: Text| Text::from(sitting.is_training().then_some(words));
    let report = stack([
        headline(
            format!("{} of {}", summary.right, summary.answered),
            Tone::of_score(summary.right),
        ),
        caption(Text::lines([
            summary.fluency().into(),
            if_training(streak(streak_days)),
        ])),
        lists([
            (
                "Quicker",
                summary.quicker.iter().map(ToString::to_string).collect(),
            ),
            (
                "Missed",
                summary.missed.iter().map(Problem::with_answer).collect(),
            ),
        ]),
        caption(if_training(
            "Tomorrow: ".strong() + format!("{}.", summary.tomorrow),
        )),
    ]);
    side_by_side([
        report.broad(),
        picture(Picture::FactMap(&sitting.mastery, None)).decoration(),
    ])
}

impl Screen for Train {
    fn page(&self, _context: &Context) -> Page<'_> {
        let name = if self.sitting.is_training() {
            "Train"
        } else {
            "Practise"
        };
        let asking = match &self.phase {
            Phase::Asking(asking) => asking,
            Phase::Finished(days) => {
                return Page::new(format!("{name} · done"))
                    .spread(Spread::Wide)
                    .with(summary(&self.sitting, *days));
            }
        };
        let title = match asking.purpose {
            Purpose::Practice => name.into(),
            purpose => format!("{name} · {}", purpose.name()),
        };
        let done = self.sitting.share_done();
        Page::new(title)
            .aside(format!("{:.0}%", 100.0 * done))
            .with(meter(done, Tone::Accent).decoration())
            .spread(asking.form.spread())
            .with(asking.form.block(asking.last.clone()))
    }

    fn bindings(&self) -> Vec<Binding> {
        if let Phase::Asking(asking) = &self.phase {
            return asking.form.bindings();
        }
        let mut bindings = vec![keys::ENTER.named("done", "Go back").after_feedback()];
        if self.sitting.is_training() {
            bindings.extend([
                keys::MAP,
                keys::SPRINT.named("sprint", "Race the clock at XOR"),
            ]);
        }
        bindings
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match (&mut self.phase, action) {
            (Phase::Asking(asking), Action::Confirm) if asking.form.feedback.is_some() => {
                self.go_on(Text::default(), context);
            }
            (Phase::Asking(asking), _) => {
                let Some(answer) = asking.form.act(action, context) else {
                    return;
                };
                let last = asking.take(&answer, self.sitting.note(&answer));
                context.save(Record::Answer(answer));
                if let Some(last) = last {
                    self.go_on(last, context);
                }
            }
            (Phase::Finished(_), Action::Map) => context.go_to(Destination::Map),
            (Phase::Finished(_), Action::Sprint) => context.go_to(Destination::Sprint(Sprint {
                kind: Kind::Xor,
                ..Sprint::default()
            })),
            (Phase::Finished(_), _) => context.close(),
        }
    }

    fn about(&self) -> String {
        "To XOR numbers, split them into 8s, 4s, 2s and 1s, and keep those with no partner. Answer \
         as quickly as you can: what is wrong or slow comes back until it is easy. Each answer is \
         saved at once, and a day's training keeps your streak."
            .into()
    }

    fn activity(&self, context: &Context) -> String {
        let Page { title, aside, .. } = self.page(context);
        format!("{title} {aside}").trim_end().into()
    }

    fn headway(&self, _context: &Context) -> Option<Headway> {
        let going = match self.phase {
            Phase::Asking(_) => Going::Working,
            Phase::Finished(_) => Going::Finished,
        };
        let step = (self.sitting.share_done() * PARTS as f64) as usize;
        Some(Headway {
            step: step.min(PARTS - 1),
            steps: PARTS,
            going,
            marks: Vec::new(),
        })
    }

    fn glimpse(&self) -> Option<Glimpse> {
        match &self.phase {
            Phase::Asking(asking) => Some(asking.form.glimpse()),
            Phase::Finished(_) => None,
        }
    }

    fn field(&mut self) -> Option<&mut Field> {
        match &mut self.phase {
            Phase::Asking(asking) => asking.form.field(),
            Phase::Finished(_) => None,
        }
    }

    fn typed_in_vain(&mut self) {
        if let Phase::Asking(asking) = &mut self.phase {
            asking.form.typed_in_vain();
        }
    }

    fn was_hidden_for(&mut self, time: Duration) {
        if let Phase::Asking(asking) = &mut self.phase {
            asking.form.was_hidden_for(time);
        }
    }

    fn resumed(&mut self, context: &mut Context) {
        if let Some(method) = self.card.take() {
            let at = context.timestamp;
            context.save(Record::Card { at, method });
        }
    }
}
