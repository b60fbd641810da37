//! A sprint: answers go in as they are typed, and the misses wait for the end.

use std::time::Duration;

use super::question::{Asking, lists};
use crate::learn::drill::{Problem, Sprint};
use crate::learn::practice::Race;
use crate::learn::quiz::{Grade, Manner};
use crate::learn::{ProgressStore, Record, SprintScore};
use crate::ui::Destination;
use crate::ui::input::{Action, Binding, Field, keys};
use crate::ui::page::{Block, Page, Tone, Toned, caption, headline, meter, stack};
use crate::ui::screen::{Context, Screen};

/// A digit this soon after a miss is the rest of a longer number, and not the next answer.
const OVERRUN: Duration = Duration::from_millis(300);

pub struct SprintScreen {
    asking: Asking<Race>,
    best: Option<u32>,
    began_at: Duration,
    /// The whole seconds that have gone by.
    elapsed: Duration,
    overrun_ends_at: Duration,
    /// The letters still to come of the last answer, from someone who types whole words.
    rest_of_word: &'static str,
    is_over: bool,
}

impl SprintScreen {
    pub fn new(terms: Sprint, context: &mut Context) -> Self {
        Self {
            asking: Asking::new(Race::new(terms, context.fork_rng()), Manner::Typed, context),
            best: context.history.standing().best_sprints.get(&terms).copied(),
            began_at: context.now,
            elapsed: Duration::ZERO,
            overrun_ends_at: Duration::ZERO,
            rest_of_word: "",
            is_over: false,
        }
    }

    fn terms(&self) -> Sprint {
        self.asking.quiz.deck.terms
    }

    fn right(&self) -> u32 {
        self.asking.quiz.score.right as u32
    }

    fn typed(&self) -> &str {
        self.asking.form.field.text()
    }

    fn length(&self) -> Duration {
        Duration::from_secs(self.terms().seconds.into())
    }

    fn submit(&mut self, context: &mut Context) {
        if context.now >= self.began_at + self.length() {
            return self.tick(context);
        }
        let (problem, typed) = (self.asking.quiz.problem().cloned(), self.typed().to_owned());
        if self.asking.act(Action::Confirm, context)
            && let Some(problem) = problem
        {
            if self.asking.quiz.grade() == Some(Grade::Wrong) && problem.could_go_on_from(&typed) {
                self.overrun_ends_at = context.now + OVERRUN;
            }
            self.rest_of_word = problem.rest_of_word(&typed);
        }
    }

    fn finish(&mut self, context: &mut Context) {
        let score = SprintScore::new(self.terms(), self.right(), context.timestamp);
        context.save(Record::Sprint(score));
        self.is_over = true;
    }

    fn result(&self) -> Block<'_> {
        let best = self.best.unwrap_or(0);
        let missed = self.asking.quiz.deck.missed.iter();
        let comment = match self.best {
            _ if self.right() > best => "A new personal best!".starred(),
            Some(1..) => format!("Your best is {best}.").into(),
            _ => "Try smaller numbers next time.".into(),
        };
        stack([
            headline(
                format!("{} right", self.right()),
                Tone::of_score(self.right() as usize),
            ),
            caption("Time is up. ".plain() + comment),
            lists([("Missed", missed.map(Problem::with_answer).collect())]),
        ])
    }
}

impl Screen for SprintScreen {
    fn page(&self, _context: &Context) -> Page<'_> {
        let Sprint {
            kind,
            bits,
            seconds,
            ..
        } = self.terms();
        let page = Page::new(format!("Sprint: {kind}, {bits} bits"));
        if self.is_over {
            return page.aside(format!("{seconds} s")).with(self.result());
        }
        let seconds_left = self.length().saturating_sub(self.elapsed).as_secs();
        let score = format!("{} right · {seconds_left} s", self.right());
        let best = self
            .best
            .filter(|&best| best > 0)
            .map(|best| format!("best {best} · "));
        let advice = self.asking.quiz.feedback().is_none().then(|| {
            "Just type: there is no need for Enter."
                .muted()
                .only_for_cells()
        });
        let share_left = 1.0 - self.elapsed.div_duration_f64(self.length());
        let page = page
            .aside(best.unwrap_or_default() + &score)
            .short_aside(score)
            .with(meter(share_left, Tone::Star).decoration());
        self.asking.on(page, advice.into())
    }

    fn bindings(&self) -> Vec<Binding> {
        // The result takes neither Enter nor a digit, which a sprinter is still pressing as the
        // time runs out.
        if self.is_over {
            return vec![keys::RETRY.named("again", "Go again"), keys::PROGRESS];
        }
        vec![keys::ENTER.named("", "Send a short answer without typing more")]
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Retry => *self = Self::new(self.terms(), context),
            Action::Progress => context.go_to(Destination::Progress),
            // An Enter here comes from habit, after an answer that has already gone in.
            _ if self.typed().trim().is_empty() => {}
            _ => self.submit(context),
        }
    }

    fn edited(&mut self, context: &mut Context) {
        let typed = self.typed().to_lowercase();
        let rest = self.rest_of_word.strip_prefix(&typed);
        self.rest_of_word = rest.unwrap_or("");
        if rest.is_some() || context.now < std::mem::take(&mut self.overrun_ends_at) {
            if let Some(field) = self.asking.field() {
                field.set("");
            }
        } else if let Some(problem) = self.asking.quiz.problem()
            && problem.is_answered_by(self.typed())
        {
            self.submit(context);
        }
    }

    fn about(&self) -> String {
        format!(
            "{} Your answer is sent as soon as it has as many digits as the right answer. \
             For a word, type just its first letter.",
            self.asking.instruction()
        )
    }

    fn activity(&self, _context: &Context) -> String {
        format!("Sprint: {}, {} right", self.terms().kind, self.right())
    }

    fn field(&mut self) -> Option<&mut Field> {
        self.asking.field().filter(|_| !self.is_over)
    }

    fn deadline(&self) -> Option<Duration> {
        let next_second = self.began_at + self.elapsed + Duration::from_secs(1);
        (!self.is_over).then_some(next_second)
    }

    fn was_hidden_for(&mut self, time: Duration) {
        self.asking.quiz.was_hidden_for(time);
        self.began_at += time;
    }

    fn tick(&mut self, context: &mut Context) {
        self.elapsed = Duration::from_secs(context.now.saturating_sub(self.began_at).as_secs());
        if self.elapsed >= self.length() {
            self.finish(context);
        }
    }
}
