//! A sitting of training, with its methods' cards and its summary.

use std::time::Duration;

use super::daily::streak;
use super::question::{Asking, lists, news};
use crate::class::{StudentView, WorkProgress, WorkStatus};
use crate::learn::drill::{Kind, Method, Problem, Sprint};
use crate::learn::quiz::{Grade, Manner};
use crate::learn::train::{Card, Purpose, Sitting, SittingPlan, Training, seconds};
use crate::text::sentence;
use crate::ui::Destination;
use crate::ui::input::{Action, Binding, Field, Picker, keys};
use crate::ui::page::{
    Block, Page, Picture, Spread, Text, Tone, Toned, blank, caption, first_that_fits, group,
    headline, meter, picture, remark, section, side_by_side, stack,
};
use crate::ui::screen::{Context, Screen};

/// The teacher's roster shows a sitting as this many steps.
const ROSTER_STEPS: usize = 5;
const POSITION_HINT: &str = "Make one pile equal to the XOR of the other two.";

pub struct Train {
    asking: Asking<Training>,
    /// The streak in days, for the summary.
    streak: usize,
}

impl Train {
    pub fn new(plan: SittingPlan, context: &mut Context) -> Self {
        let mastery = context.history.standing().mastery.clone();
        let training = Training::new(plan, mastery, context.today(), context.fork_rng());
        let mut train = Self {
            asking: Asking::new(training, Manner::OnABoard, context),
            streak: 0,
        };
        train.begin_turn(context);
        train
    }

    fn sitting(&self) -> &Sitting {
        &self.asking.quiz.deck.sitting
    }

    fn begin_turn(&mut self, context: &mut Context) {
        self.streak = context
            .history
            .standing()
            .calendar
            .streak(self.sitting().today);
        if let Some(method) = self.asking.quiz.deck.card {
            let card = CardScreen::new(method, context);
            context.open(card);
        }
    }
}

impl Screen for Train {
    fn page(&self, _context: &Context) -> Page<'_> {
        let (quiz, sitting) = (&self.asking.quiz, self.sitting());
        let name = if sitting.is_training() {
            "Train"
        } else {
            "Practise"
        };
        if self.asking.is_over() {
            return Page::new(format!("{name} · done"))
                .spread(Spread::Wide)
                .with(summary(sitting, self.streak));
        }
        let title = match quiz.deck.purpose {
            Purpose::Practice => name.into(),
            purpose => format!("{name} · {}", purpose.name()),
        };
        let aside = match (quiz.prompt(), quiz.latest()) {
            (Some(_), _) if quiz.deck.purpose == Purpose::Position => POSITION_HINT.muted(),
            (Some(_), Some(answer)) if quiz.grade() == Some(Grade::Right) => {
                format!(" {}", seconds(answer.millis)).muted()
            }
            _ => Text::default(),
        };
        let done = sitting.share_done();
        let page = Page::new(title).aside(format!("{:.0}%", 100.0 * done));
        self.asking
            .on(page.with(meter(done, Tone::Accent).decoration()), aside)
    }

    fn bindings(&self) -> Vec<Binding> {
        if !self.asking.is_over() {
            return self.asking.bindings();
        }
        let mut bindings = vec![keys::ENTER.named("done", "Go back").after_feedback()];
        if self.sitting().is_training() {
            bindings.extend([
                keys::MAP,
                keys::SPRINT.named("sprint", "Race the clock at XOR"),
            ]);
        }
        bindings
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Map => context.go_to(Destination::Map),
            Action::Sprint => context.go_to(Destination::Sprint(Sprint {
                kind: Kind::Xor,
                ..Sprint::default()
            })),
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
        "To XOR numbers, split them into groups of 8, 4, 2 and 1, and add up the groups with no \
         partner. Answer as quickly as you can. If you are wrong or slow, the question comes back \
         until it is easy. Each answer is saved at once. Finish a day's training to keep \
          your streak."
            .into()
    }

    fn activity(&self, context: &Context) -> String {
        let Page { title, aside, .. } = self.page(context);
        format!("{title} {aside}").trim_end().into()
    }

    fn work_progress(&self, _context: &Context) -> Option<WorkProgress> {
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
        (!self.asking.is_over()).then(|| self.asking.form.student_view(&self.asking.quiz, ""))
    }

    fn field(&mut self) -> Option<&mut Field> {
        self.asking.field()
    }

    fn stray_letter_typed(&mut self) {
        self.asking.form.stray_letter_typed(&mut self.asking.quiz);
    }

    fn was_hidden_for(&mut self, time: Duration) {
        self.asking.quiz.was_hidden_for(time);
    }
}

fn summary(sitting: &Sitting, streak_days: usize) -> Block<'_> {
    let summary = sitting.summary();
    let if_training = |words: Text| Text::from(sitting.is_training().then_some(words));
    let report = stack([
        headline(
            format!("{} of {} right", summary.right, summary.answered),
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

/// A method's card: its rule, an example in columns, and two to try with no clock.
pub struct CardScreen {
    asking: Asking<Card>,
}

impl CardScreen {
    pub fn new(method: Method, context: &mut Context) -> Self {
        Self {
            asking: Asking::new(Card::of(method), Manner::Typed, context),
        }
    }

    fn card(&self) -> &Card {
        &self.asking.quiz.deck
    }

    /// The index of the try that is showing.
    fn index(&self) -> usize {
        self.card().done.min(self.card().tries.len() - 1)
    }

    fn is_finished(&self) -> bool {
        self.asking.quiz.prompt().is_none()
    }

    fn task(&self) -> String {
        let tries = self.card().tries.len();
        format!(
            "Try {} of {tries}: {}",
            self.index() + 1,
            self.card().tries[self.index()]
        )
    }

    /// The example and the try, each in binary. The try has the bits of whatever has been typed so far.
    fn columns(&self) -> Block<'_> {
        let (example, problem) = (&self.card().example, &self.card().tries[self.index()]);
        // One bit too many is worth seeing. More would crowd the chart.
        let typed = problem
            .read_number(self.asking.form.field.text())
            .filter(|given| given >> problem.bits <= 1);
        let own = match self.is_finished() {
            true => Picture::Binary(problem.columns(None)),
            false => Picture::BinaryTry(problem.columns(None), typed),
        };
        let working = remark(example.tip().map(|tip| sentence(tip.working)));
        let half = |title: String, chart, under| section(title, stack([picture(chart), under]));
        side_by_side([
            half(
                format!("Example: {example}"),
                Picture::Binary(example.columns(None)),
                working,
            ),
            half(self.task(), own, self.blank()),
        ])
    }

    fn blank(&self) -> Block<'_> {
        if self.is_finished() {
            remark("You've got it!".good())
        } else {
            blank(&self.asking.form.field)
        }
    }
}

impl Screen for CardScreen {
    fn page(&self, _context: &Context) -> Page<'_> {
        let Card { rule, example, .. } = self.card();
        let words = || news(&self.asking.quiz);
        let large = stack([caption(rule.strong()), self.columns(), remark(words())]);
        // Words about an answer take the place of the rule, if there is no room for both.
        let rule = caption(format!("{rule} So {}.", example.with_answer()));
        let rule = if words().is_empty() {
            rule
        } else {
            rule.optional()
        };
        let small = stack([
            rule,
            group([
                caption(self.task().accent()),
                self.blank(),
                caption(words()),
            ]),
        ]);
        Page::new(format!("Method · {}", self.card().method.name()))
            .aside("no clock")
            .short_aside("")
            .spread(Spread::Wide)
            .with(first_that_fits([large, small]))
    }

    fn bindings(&self) -> Vec<Binding> {
        let mut bindings = self.asking.bindings();
        if !self.is_finished() {
            bindings.push(keys::TAB.named("skip", "Close this card"));
        }
        bindings
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        if action == Action::Next || self.is_finished() {
            context.close();
        } else {
            self.asking.act(action, context);
        }
    }

    fn about(&self) -> String {
        format!(
            "{} Nothing that you type here is timed or saved.",
            self.card().rule
        )
    }

    fn field(&mut self) -> Option<&mut Field> {
        self.asking.field()
    }
}
