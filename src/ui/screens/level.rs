//! One level, a try at a time.

use std::time::Duration;

use super::lesson::next_up;
use super::live_match::{LEARN, LiveMatch, student_view_of};
use crate::class::{StudentView, Subject, WorkProgress, WorkStatus};
use crate::game::Position;
use crate::learn::ladder::{Attempt, Level, MAX_STARS, RUN, chapters};
use crate::learn::lesson::{Pace, StepMark};
use crate::learn::path::Stop;
use crate::learn::{Conditions, Match, ProgressStore};
use crate::play::Reveal;
use crate::text::{capital, count};
use crate::ui::Destination;
use crate::ui::input::{Action, Binding, Picker, keys};
use crate::ui::page::{
    Block, Page, Picture, Spread, Telling, Text, Tone, Toned, board, caption, ending,
    first_that_fits, group, headline, one_line, paragraph, picture, stack, stars, status,
};
use crate::ui::screen::{Context, Screen};

const FIRST_WIN: &str =
    "Your first win with no hints, against a computer that never makes a mistake.";

const HIDE_HELP: Binding = keys::REVEAL.named(
    "go for 3 stars",
    "Hide the help and deal fresh piles, for three stars",
);
const SHOW_HELP: Binding = keys::REVEAL.named("show help", "Show the help, for two stars at most");
const SKIP: Binding = keys::TAB.named("skip", "Skip to the next lesson or level");

pub struct LevelScreen {
    level: &'static Level,
    live: LiveMatch,
    /// The wins in a row before this try, if they are what the level asks for.
    run: Option<usize>,
    pace: Pace,
    /// What follows this level. At the teacher's pace, nothing does.
    next: Option<Stop>,
    /// Whether no level had been won without a hint before this try.
    awaits_first_win: bool,
    /// The tries in a row that were lost, before this one.
    losses: usize,
}

/// What a win leads to.
#[derive(Clone, Copy)]
enum Sequel {
    /// The wins in a row so far, at a level that needs more.
    Run { wins: usize },
    /// The level is passed.
    Onward,
}

impl LevelScreen {
    /// Goes on with the try that is under way, if there is one.
    pub fn open(level: &'static Level, context: &mut Context) -> Self {
        if let Some(saved) = context.try_at(level).cloned()
            && let Some(game) = saved.replay_at_once()
        {
            let you = saved.you();
            let played = Match::resume(game, saved.conditions, you, &mut context.rng);
            return Self::new(level, played, context);
        }
        Self::deal(level, level.reveal(), None, context)
    }

    /// `last` is the position of the try before.
    pub fn deal(
        level: &'static Level,
        reveal: Reveal,
        last: Option<&Position>,
        context: &mut Context,
    ) -> Self {
        if context.try_at(level).is_some() {
            context.give_up_unfinished();
        }
        let (start, starter) = level.deal(last, &mut context.rng);
        let conditions = Conditions::for_level(level, starter, reveal);
        let played = Match::new(start, conditions, &mut context.rng);
        Self::new(level, played, context)
    }

    pub fn new(level: &'static Level, played: Match, context: &mut Context) -> Self {
        let pace = context.assignment().map(Subject::pace);
        let standing = context.history.standing();
        // A teacher sends a class to levels, by their numbers.
        let next = match pace {
            None => standing.stop_after(Stop::Level(level)),
            Some(Pace::Own) => level.next().map(Stop::Level),
            Some(Pace::Teacher) => None,
        };
        Self {
            level,
            next,
            awaits_first_win: !standing.climb.has_an_unaided_win(),
            live: LiveMatch::new(played, context),
            run: context.history.standing().climb.run(level),
            pace: pace.unwrap_or(Pace::Own),
            losses: 0,
        }
    }

    fn reveal(&self) -> Reveal {
        self.live.played().conditions().reveal
    }

    fn attempt(&self, now: Duration) -> Attempt {
        self.live
            .played()
            .attempt(now)
            .expect("a level's conditions have its try")
    }

    /// `None` unless this try has been won.
    fn sequel(&self) -> Option<Sequel> {
        let sequel = match self.run.map(|before| before + 1) {
            Some(wins @ ..RUN) => Sequel::Run { wins },
            _ => Sequel::Onward,
        };
        self.live.played().have_you_won().then_some(sequel)
    }

    fn try_again(&mut self, reveal: Reveal, context: &mut Context) {
        context.give_up(self.live.played().conditions());
        let last = self.live.played().game().game().start().clone();
        *self = Self {
            losses: self.losses_so_far(),
            ..Self::deal(self.level, reveal, Some(&last), context)
        };
    }

    fn losses_so_far(&self) -> usize {
        match self.live.played().winner() {
            Some(winner) if winner == self.live.played().you() => 0,
            Some(_) => self.losses + 1,
            None => self.losses,
        }
    }

    fn go_on(&mut self, context: &mut Context) {
        match self.next {
            Some(Stop::Level(next)) => *self = Self::open(next, context),
            Some(lesson) => context.replace_with(Destination::of_stop(lesson)),
            None => context.close(),
        }
    }

    /// Hiding the help deals again, since the help has already shown how to win these piles.
    fn help_binding(&self) -> Option<Binding> {
        let is_over = self.live.is_over();
        match self.reveal() {
            Reveal::None if self.level.reveal() == Reveal::None || is_over => None,
            Reveal::None => Some(SHOW_HELP),
            _ => (self.live.is_at_the_start() || is_over).then_some(HIDE_HELP),
        }
    }

    fn playing_bindings(&self) -> Vec<Binding> {
        let mut bindings = self.live.bindings();
        bindings.retain(|binding| !matches!(binding.action, Action::Reveal | Action::Retry));
        bindings.extend(self.help_binding());
        bindings.push(keys::NEW.named("fresh piles", "Start again with fresh piles"));
        bindings
    }

    fn closing_bindings(&self) -> Vec<Binding> {
        let has_a_lesson = self.live.new_lesson().is_some();
        let enter = match (self.sequel(), self.next) {
            (None, _) if has_a_lesson => LEARN,
            (None, _) => keys::ENTER.named("try fresh piles", "Try again with fresh piles"),
            (Some(Sequel::Run { .. }), _) => keys::ENTER.named("next game", "Go for another win"),
            (Some(Sequel::Onward), None) => keys::ENTER.named("done", "Go back"),
            (Some(Sequel::Onward), Some(_)) => {
                keys::ENTER.named("next", "Go on to the next lesson or level")
            }
        };
        let again = keys::NEW.named("play again", "Play this level again");
        let mut bindings = vec![
            enter.after_feedback(),
            again.hidden_if(!self.is_moving_on() && !has_a_lesson),
        ];
        bindings.extend(self.sequel().and(self.help_binding()));
        bindings.extend(self.live.review_bindings());
        bindings
    }

    /// Whether this try has passed the level.
    fn is_moving_on(&self) -> bool {
        !matches!(self.sequel(), None | Some(Sequel::Run { .. }))
    }

    fn prize(&self, sequel: Sequel) -> Block<'_> {
        let ends_the_chapter = |next: Stop| next.chapter() != self.level.chapter;
        let (title, news) = match (sequel, self.next) {
            (Sequel::Run { wins }, _) => {
                let so_far = format!("That is {} in a row. ", count(wins, "win"));
                (
                    "You win!",
                    so_far.plain() + format!("You need {} more.", RUN - wins).accent(),
                )
            }
            (Sequel::Onward, Some(next)) => (
                if ends_the_chapter(next) {
                    "Chapter done!"
                } else {
                    "You win!"
                },
                next_up(next),
            ),
            (Sequel::Onward, None) if self.pace == Pace::Teacher => ("You win!", Text::default()),
            (Sequel::Onward, None) => ("The top!", "You have reached the last level.".accent()),
        };
        let attempt = self.attempt(Duration::ZERO);
        let result = format!("You earned {}. ", count(attempt.stars(), "star"));
        let last_line = first_that_fits([one_line(result.plain() + news.clone()), caption(news)]);
        if self.awaits_first_win && attempt.stars() > 1 {
            return stack([
                headline("You did it!", Tone::Good),
                picture(Picture::Trophy).decoration(),
                caption(FIRST_WIN.strong()),
                last_line,
            ]);
        }
        let mut goals = self.level.goals().map(|goal| capital(&goal));
        if self.level.par.is_some() {
            goals[MAX_STARS - 1] +=
                &format!(" (you took {:.1} s)", attempt.thought().as_secs_f64());
        }
        stack([
            headline(title, Tone::Good),
            picture(Picture::Stars(attempt.stars(), goals.into())),
            last_line,
        ])
    }
}

impl Screen for LevelScreen {
    fn page(&self, context: &Context) -> Page<'_> {
        let live = &self.live;
        let page = Page::new(&self.level.title)
            .subtitle(live.played().position().goal())
            .spread(Spread::Wide);
        let say = self.level.step().say.plain();
        let game = group([board(live.scene(), Telling::News), status(live.status())]);
        if live.is_over() {
            let game = stack([paragraph(say).optional(), game]);
            return page.with(match self.sequel() {
                Some(sequel) => ending(live.scene(), game, self.prize(sequel)),
                None => self.live.or_defeat(game),
            });
        }

        let on_offer = self.attempt(context.now).stars();
        let stars = Text::from_iter(stars(on_offer)).told_as(count(on_offer, "star"));
        let lead = match self.run {
            Some(wins) => format!("game {} of {RUN} · ", wins + 1),
            None => "a win earns ".into(),
        };
        let clock = |lead: &str| {
            let left = live.played().par_left(context.now);
            left.map_or(String::new(), |left| format!("{lead}{} s", left.as_secs()))
        };
        page.aside(lead.plain() + stars.clone() + clock(" within "))
            .short_aside(format!("{stars}{}", clock(" ")))
            .preface(say)
            .with(game)
    }

    fn bindings(&self) -> Vec<Binding> {
        let mut bindings = match self.live.played().winner() {
            None => self.playing_bindings(),
            Some(_) => self.closing_bindings(),
        };
        if self.next.is_some() {
            let is_lost = self.live.is_over() && self.sequel().is_none();
            bindings.push(SKIP.hidden_if(!is_lost));
        }
        bindings
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Next => self.go_on(context),
            Action::Confirm if self.is_moving_on() => self.go_on(context),
            Action::Confirm if self.live.is_over() && self.live.new_lesson().is_none() => {
                self.try_again(self.reveal(), context)
            }
            Action::New => self.try_again(self.reveal(), context),
            Action::Reveal if self.reveal() != Reveal::None => {
                self.try_again(Reveal::None, context);
            }
            Action::Reveal => self.live.set_reveal(self.level.reveal(), context),
            _ => self.live.act(action, context),
        }
    }

    fn picker(&mut self) -> Option<&mut Picker> {
        Some(&mut self.live.picker)
    }

    fn about(&self) -> String {
        let rules = self.live.played().position().rules_text();
        let goals = self.level.goals_sentence();
        let run = self
            .level
            .is_finale
            .then(|| format!(" This level needs {RUN} wins in a row."));
        let run = run.unwrap_or_default();
        format!("{rules} {goals}{run}")
    }

    fn activity(&self, _context: &Context) -> String {
        format!("Level {}, {}", self.level.number, self.live.state())
    }

    fn work_progress(&self, context: &Context) -> Option<WorkProgress> {
        let levels = &chapters()[self.level.chapter].levels;
        let is_the_last = self.level.is_finale || self.pace == Pace::Teacher;
        // A win with a hint or an undo has one star.
        let mark = |stars: usize| match stars {
            0 => None,
            1 => Some(StepMark::Helped),
            _ => Some(StepMark::Unaided),
        };
        let marks = match (self.pace, context.history.standing_if_known()) {
            (Pace::Own, Some(standing)) => levels
                .iter()
                .map(|it| mark(standing.climb.stars(it)))
                .collect(),
            _ => vec![
                self.sequel()
                    .and_then(|_| mark(self.attempt(context.now).stars())),
            ],
        };
        Some(WorkProgress {
            marks,
            step: self.level.number - levels[0].number,
            steps: levels.len(),
            status: if is_the_last && self.is_moving_on() {
                WorkStatus::Finished
            } else {
                WorkStatus::after(self.losses_so_far())
            },
        })
    }

    fn student_view(&self) -> Option<StudentView> {
        Some(student_view_of(
            &self.live.scene(),
            self.level.title.clone(),
        ))
    }

    fn deadline(&self) -> Option<Duration> {
        self.live.deadline()
    }

    fn tick(&mut self, context: &mut Context) {
        self.live.tick(context);
    }

    fn was_hidden_for(&mut self, time: Duration) {
        self.live.was_hidden_for(time);
    }

    fn skip_pause(&mut self, context: &mut Context) -> bool {
        self.live.skip_pause(context)
    }

    fn history_changed(&mut self, context: &mut Context) {
        let conditions = self.live.played().conditions();
        // In any other case, the records may already hold this try's own result.
        if !conditions.counted && (conditions.id.is_none() || context.is_keeping(conditions)) {
            self.run = context.history.standing().climb.run(self.level);
        }
    }

    fn leave_warning(&self, leaving: Action, context: &Context) -> Option<&'static str> {
        self.live.leave_warning(leaving, context)
    }
}
