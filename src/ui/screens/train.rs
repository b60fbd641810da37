//! A sitting on screen: the day's training from its goal to its summary, a part of the map, or a drill.

use std::time::Duration;

use super::card::CardScreen;
use super::question::Asking;
use super::summary;
use crate::class::{StudentView, WorkProgress, WorkStatus};
use crate::learn::drill::{Kind, Sprint};
use crate::learn::quiz::{Grade, Manner};
use crate::learn::train::{Purpose, Sitting, SittingPlan, Training, seconds};
use crate::ui::Destination;
use crate::ui::input::{Action, Binding, Field, Picker, keys};
use crate::ui::page::{Page, Spread, Text, Tone, Toned, meter};
use crate::ui::screen::{Context, Screen};

/// The teacher's roster shows a sitting as this many steps.
const ROSTER_STEPS: usize = 5;

pub struct Train {
    asking: Asking<Training>,
    /// The day's training opens on its goal.
    shows_the_goal: bool,
    /// The streak in days, for the summary.
    streak: usize,
}

impl Train {
    pub fn new(plan: SittingPlan, context: &mut Context) -> Self {
        let mastery = context.history.standing().mastery.clone();
        let training = Training::new(plan, mastery, context.today(), context.fork_rng());
        let manner = match plan {
            SittingPlan::Drill(_) => Manner::Typed,
            _ => Manner::OnABoard,
        };
        Self {
            asking: Asking::new(training, manner, context),
            shows_the_goal: plan.is_training(),
            streak: 0,
        }
    }

    fn sitting(&self) -> &Sitting {
        &self.asking.quiz.deck.sitting
    }

    fn is_asking(&self) -> bool {
        !self.shows_the_goal && !self.asking.is_over()
    }

    fn name(&self) -> &'static str {
        match self.sitting().plan {
            SittingPlan::FiveMinutes | SittingPlan::Questions(_) => "Train",
            SittingPlan::Cell(..) | SittingPlan::Row(_) => "Practise",
            SittingPlan::Drill(_) => "Drill",
        }
    }

    fn begin_turn(&mut self, context: &mut Context) {
        let calendar = &context.history.standing().calendar;
        self.streak = calendar.streak(self.sitting().today());
        if let Some(unit) = self.asking.quiz.deck.card {
            self.asking.quiz.forget_feedback();
            let card = CardScreen::new(unit, context);
            context.open(card);
        }
    }

    /// A drill is headed by its kind and its score, and any other sitting by its progress.
    fn heading(&self) -> Page<'_> {
        let (quiz, name) = (&self.asking.quiz, self.name());
        if let (SittingPlan::Drill(_), Some(problem)) = (self.sitting().plan, quiz.problem()) {
            let score = (quiz.score.answered > 0).then(|| format!("{} right", quiz.score));
            return Page::new(format!("{name} · {}", problem.question.kind()))
                .subtitle(format!("{} bits", problem.bits))
                .aside(score);
        }
        let done = self.sitting().share_done();
        let title = match quiz.deck.purpose {
            Purpose::Practice => name.into(),
            purpose => format!("{name} · {}", purpose.name()),
        };
        Page::new(title)
            .aside(format!("{:.0}%", 100.0 * done))
            .spread(Spread::Wide)
            .with(meter(done, Tone::Accent).decoration())
    }

    /// What follows the feedback: a hint, or the time of a right answer.
    fn aside(&self) -> Text {
        let quiz = &self.asking.quiz;
        let feedback = quiz.feedback();
        match quiz.latest() {
            _ if let Some(hint) = quiz.prompt().and(quiz.deck.hint()) => hint.muted(),
            Some(answer)
                if feedback.is_some_and(|it| it.grade == Grade::Right && it.advice.is_none()) =>
            {
                format!(" {}", seconds(answer.millis)).muted()
            }
            _ => Text::default(),
        }
    }
}

impl Screen for Train {
    fn page(&self, _context: &Context) -> Page<'_> {
        let (sitting, score) = (self.sitting(), self.asking.quiz.score);
        if self.shows_the_goal {
            summary::goal(sitting.mastery(), sitting.today())
        } else if self.asking.is_over() {
            let page = Page::new(format!("{} · done", self.name())).spread(Spread::Wide);
            summary::on(page, sitting, score, self.streak)
        } else {
            self.asking.on(self.heading(), self.aside())
        }
    }

    fn bindings(&self) -> Vec<Binding> {
        let done = keys::ENTER.named("done", "Go back").after_feedback();
        match self.sitting().plan {
            _ if self.shows_the_goal => vec![keys::ENTER.named("begin", "Begin the sitting")],
            _ if self.is_asking() => self.asking.bindings(),
            SittingPlan::Drill(_) => vec![keys::RETRY.named("again", "Go again"), keys::PROGRESS],
            SittingPlan::Cell(..) | SittingPlan::Row(_) => vec![done],
            SittingPlan::FiveMinutes | SittingPlan::Questions(_) => {
                let sprint = keys::SPRINT.named("sprint", "Race the clock at XOR");
                vec![done, keys::MAP, sprint]
            }
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Map => context.go_to(Destination::Map),
            Action::Progress => context.go_to(Destination::Progress),
            Action::Retry => *self = Self::new(self.sitting().plan, context),
            Action::Sprint => context.go_to(Destination::Sprint(Sprint {
                kind: Kind::Xor,
                ..Sprint::default()
            })),
            _ if self.shows_the_goal => {
                self.shows_the_goal = false;
                self.asking.quiz.start_the_clock(context.now);
                self.begin_turn(context);
            }
            _ if self.asking.is_over() => context.close(),
            _ => {
                let turn = self.asking.quiz.turn();
                self.asking.act(action, context);
                if self.asking.quiz.turn() != turn {
                    self.begin_turn(context);
                }
            }
        }
    }

    fn picker(&mut self) -> Option<&mut Picker> {
        Some(self.asking.form.picker())
    }

    fn about(&self) -> String {
        let task = match self.sitting().plan {
            SittingPlan::Drill(_) => self.asking.instruction(),
            _ => "Being right comes first, and speed follows. The help fades as you learn a fact, \
                  and comes back if you miss it."
                .into(),
        };
        format!(
            "{task} To XOR numbers, split them into groups of 1, 2, 4, 8 and so on. Two equal \
             groups cancel, and you add up the rest. Each answer is saved at once."
        )
    }

    fn activity(&self, context: &Context) -> String {
        let Page { title, aside, .. } = self.page(context);
        format!("{title} {aside}").trim_end().into()
    }

    fn work_progress(&self, _context: &Context) -> Option<WorkProgress> {
        if matches!(self.sitting().plan, SittingPlan::Drill(_)) {
            return None;
        }
        let status = if self.asking.is_over() {
            WorkStatus::Finished
        } else {
            WorkStatus::Working
        };
        let step = (self.sitting().share_done() * ROSTER_STEPS as f64) as usize;
        Some(WorkProgress {
            step: step.min(ROSTER_STEPS - 1),
            steps: ROSTER_STEPS,
            status,
            marks: Vec::new(),
        })
    }

    fn student_view(&self) -> Option<StudentView> {
        self.is_asking()
            .then(|| self.asking.form.student_view(&self.asking.quiz, ""))
    }

    fn field(&mut self) -> Option<&mut Field> {
        self.asking.field().filter(|_| !self.shows_the_goal)
    }

    fn stray_letter_typed(&mut self) {
        self.asking.form.stray_letter_typed(&mut self.asking.quiz);
    }

    fn was_hidden_for(&mut self, time: Duration) {
        self.asking.quiz.was_hidden_for(time);
    }
}
