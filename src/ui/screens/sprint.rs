//! A sprint or a rush. A typed answer goes in by itself, and the misses wait for the end.

use std::time::Duration;

use jiff::civil::Date;

use super::daily::to_share;
use super::puzzle_board::{name_of_the_game, reminder, rules_and_methods};
use super::question::{Asking, lists};
use crate::learn::drill::{Problem, Sprint};
use crate::learn::quiz::{Grade, Manner};
use crate::learn::sprint::{Course, Ghost, LIVES, Race};
use crate::ui::input::{Action, Binding, Field, Picker, keys};
use crate::ui::page::{
    Block, Cell, ColumnKind, Page, Table, Text, Tone, Toned, caption, group, headline, meter, stack,
};
use crate::ui::screen::{Context, Screen};
use crate::ui::{Destination, Effect};

/// A digit this soon after a miss is the rest of a longer number, and not the next answer.
const OVERRUN: Duration = Duration::from_millis(300);

pub struct SprintScreen {
    asking: Asking<Race>,
    ghost: Option<Ghost>,
    began_at: Duration,
    /// The time that had gone by at the last tick.
    elapsed: Duration,
    overrun_ends_at: Duration,
    /// The letters still to come of the last answer, from someone who types whole words.
    rest_of_word: &'static str,
    is_over: bool,
    is_copied: bool,
}

impl SprintScreen {
    pub fn new(course: Course, context: &mut Context) -> Self {
        let race = Race::new(
            course,
            context.history.standing().puzzles.clone(),
            context.fork_rng(),
        );
        let manner = if course == Course::Rush {
            Manner::OnABoard
        } else {
            Manner::Typed
        };
        Self {
            asking: Asking::new(race, manner, context),
            ghost: Ghost::of(course, context.history.records()),
            began_at: context.now,
            elapsed: Duration::ZERO,
            overrun_ends_at: Duration::ZERO,
            rest_of_word: "",
            is_over: false,
            is_copied: false,
        }
    }

    fn race(&self) -> &Race {
        &self.asking.quiz.deck
    }

    fn is_a_rush(&self) -> bool {
        self.race().course == Course::Rush
    }

    fn title(&self) -> String {
        match self.race().course {
            Course::Sprint(Sprint { kind, bits, .. }) => format!("Sprint: {kind}, {bits} bits"),
            Course::Rush => "Rush".into(),
        }
    }

    fn right(&self) -> usize {
        self.race().score as usize
    }

    fn typed(&self) -> &str {
        self.asking.form.field.text()
    }

    fn length(&self) -> Duration {
        self.race().course.length()
    }

    fn submit(&mut self, action: Action, context: &mut Context) {
        if context.now >= self.began_at + self.length() {
            return self.tick(context);
        }
        let (problem, typed) = (self.asking.quiz.problem().cloned(), self.typed().to_owned());
        if self.asking.act(action, context)
            && let Some(problem) = problem
        {
            if self.asking.quiz.grade() == Some(Grade::Wrong) && problem.could_go_on_from(&typed) {
                self.overrun_ends_at = context.now + OVERRUN;
            }
            self.rest_of_word = problem.rest_of_word(&typed);
        }
        if self.asking.is_over() {
            self.finish(context);
        }
    }

    fn finish(&mut self, context: &mut Context) {
        self.race().finish(context);
        self.is_over = true;
    }

    /// A lane for the sprinter and one for the ghost, whose final score is the finish.
    fn lanes(&self, ghost: &Ghost) -> Block<'_> {
        use ColumnKind::{Changing, Meter, Number};
        let finish = ghost.score().max(self.right());
        // One table would set its two rows side by side, where they cannot be compared.
        let lane = |name: &str, score: usize, tone: Tone| {
            let mut lane = Table::data([Changing(5), Meter, Number]);
            lane.add([
                name.toned(tone).into(),
                Cell::Meter(score as f64 / finish as f64, tone),
                format!("{score:>3} of {}", ghost.score()).into(),
            ]);
            Block::from(lane)
        };
        group([
            lane("You", self.right(), Tone::Accent),
            lane("Ghost", ghost.score_after(self.elapsed), Tone::Strong),
        ])
    }

    fn lead(&self, ghost: &Ghost) -> Text {
        match (self.right(), ghost.score_after(self.elapsed)) {
            (ours, theirs) if ours > theirs => format!("{} ahead", ours - theirs).good(),
            (ours, theirs) if ours < theirs => format!("{} behind", theirs - ours).warning(),
            _ => "tied".into(),
        }
    }

    fn result(&self, today: Date) -> Block<'_> {
        let best = self.ghost.as_ref().map_or(0, Ghost::score);
        let missed = self.asking.quiz.deck.missed.iter();
        let comment = match (self.right(), best) {
            (0, 0) if self.is_a_rush() => "The lessons teach how to find the move.".into(),
            (0, 0) => "Try smaller numbers next time.".into(),
            (_, 0) => "A new personal best! Go again to race its ghost.".starred(),
            (right, _) if right > best => format!(
                "A new personal best! You beat your ghost by {}.",
                right - best
            )
            .starred(),
            (right, _) if right == best => "You tied with your ghost.".into(),
            (right, _) => format!(
                "Your best is {best}, so your ghost won by {}.",
                best - right
            )
            .into(),
        };
        let ending = if self.race().lives() == Some(0) {
            "You are out of lives. "
        } else {
            "Time is up. "
        };
        stack([
            headline(
                format!("{} right", self.right()),
                Tone::of_score(self.right()),
            ),
            caption(ending.plain() + comment),
            lists([("Missed", missed.map(Problem::with_answer).collect())]).paged(),
            self.is_a_rush()
                .then(|| to_share(self.race().share(today), self.is_copied))
                .into(),
        ])
    }
}

impl Screen for SprintScreen {
    fn page(&self, context: &Context) -> Page<'_> {
        let (page, seconds) = (Page::new(self.title()), self.length().as_secs());
        if self.is_over {
            // A rush may have ended early, with its last life.
            let length = (!self.is_a_rush()).then(|| format!("{seconds} s"));
            return page.aside(length).with(self.result(context.today()));
        }
        let seconds_left = seconds.saturating_sub(self.elapsed.as_secs());
        let lives = Text::from(self.race().lives().map(|left| lives(left) + " · "));
        let score = format!("{} right · {seconds_left} s", self.right());
        let lead = self.ghost.as_ref().map(|ghost| self.lead(ghost));
        let short = lead
            .as_ref()
            .map(|lead| format!("{lead} · {seconds_left} s"));
        let advice = (self.asking.quiz.feedback().is_none() && !self.is_a_rush()).then(|| {
            "Just type: there is no need for Enter."
                .muted()
                .by_touch("Each answer goes in by itself.".muted())
                .only_on_screen()
        });
        let share_left = 1.0 - self.elapsed.div_duration_f64(self.length());
        let page = page
            .aside(Text::from(lead.map(|lead| lead + " · ")) + lives.clone() + &score)
            .short_aside(match lives.is_empty() {
                true => short.unwrap_or(score),
                false => format!("{lives}{} · {seconds_left} s", self.right()),
            })
            .with(meter(share_left, Tone::Star).decoration());
        // A board needs the room that the lanes would take.
        let page = match (&self.race().position, &self.ghost) {
            (Some(position), _) => page
                .subtitle(position.goal())
                .with(name_of_the_game(Text::default(), position))
                .with(reminder(position).optional()),
            (None, Some(ghost)) => page.with(self.lanes(ghost).decoration()),
            (None, None) => page,
        };
        self.asking.on(page, advice.into())
    }

    fn bindings(&self) -> Vec<Binding> {
        // The result takes neither Enter nor a digit, which a sprinter is still pressing as the
        // time runs out.
        if self.is_over {
            let other = if self.is_a_rush() {
                keys::COPY
            } else {
                keys::PROGRESS
            };
            return vec![keys::RETRY.named("again", "Go again"), other];
        }
        if self.is_a_rush() {
            return self.asking.bindings();
        }
        vec![
            keys::ENTER
                .named("send", "Send a short answer without typing more")
                .hidden(),
        ]
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Retry => *self = Self::new(self.race().course, context),
            Action::Copy => {
                context.send(Effect::Copy(self.race().share(context.today())));
                self.is_copied = true;
            }
            Action::Progress => context.go_to(Destination::Progress),
            // An Enter here comes from habit, after an answer that has already gone in.
            _ if self.is_over || (self.typed().trim().is_empty() && !self.is_a_rush()) => {}
            _ => self.submit(action, context),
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
            self.submit(Action::Confirm, context);
        }
    }

    fn stray_letter_typed(&mut self) {
        self.asking.stray_letter_typed();
    }

    fn picker(&mut self) -> Option<&mut Picker> {
        (self.is_a_rush() && !self.is_over).then(|| self.asking.form.picker())
    }

    fn about(&self) -> String {
        if let Some(position) = &self.race().position {
            return format!(
                "Solve as many as you can in three minutes, with three lives. They get harder as \
                 you go. The ghost is your best run. {}",
                rules_and_methods(position)
            );
        }
        format!(
            "{} Your answer is sent as soon as it has as many digits as the right answer. \
             For a word, type just its first letter. The ghost is your best run, \
             answer by answer.",
            self.asking.instruction()
        )
    }

    fn activity(&self, _context: &Context) -> String {
        match self.race().course {
            Course::Sprint(terms) => format!("Sprint: {}, {} right", terms.kind, self.right()),
            Course::Rush => format!("Rush: {} right", self.right()),
        }
    }

    fn field(&mut self) -> Option<&mut Field> {
        self.asking.field().filter(|_| !self.is_over)
    }

    fn deadline(&self) -> Option<Duration> {
        let next_second = Duration::from_secs(self.elapsed.as_secs() + 1);
        let ghosts_next = self
            .ghost
            .as_ref()
            .and_then(|it| it.next_after(self.elapsed));
        let next = ghosts_next.map_or(next_second, |time| time.min(next_second));
        (!self.is_over).then_some(self.began_at + next)
    }

    fn was_hidden_for(&mut self, time: Duration) {
        self.asking.quiz.was_hidden_for(time);
        self.began_at += time;
    }

    fn tick(&mut self, context: &mut Context) {
        self.elapsed = context.now.saturating_sub(self.began_at);
        if self.elapsed >= self.length() {
            self.finish(context);
        }
    }
}

fn lives(left: usize) -> Text {
    let hearts = "♥".repeat(left).bad() + "♡".repeat(LIVES - left).muted();
    hearts.told_as(format!("{left} of {LIVES} lives"))
}
