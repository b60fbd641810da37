//! One level of the ladder, a try at a time.

use std::time::Duration;

use super::live_match::{LiveMatch, student_view_of};
use crate::class::{StudentView, Subject, WorkProgress, WorkStatus};
use crate::game::Position;
use crate::learn::ladder::{Attempt, Level, MAX_STARS, RUN, chapters};
use crate::learn::lesson::{Pace, StepMark};
use crate::learn::{Conditions, Match, ProgressStore};
use crate::play::Reveal;
use crate::text::{capital, count};
use crate::ui::input::{Action, Binding, Picker, keys};
use crate::ui::page::{
    Block, Page, Picture, Spread, Telling, Text, Tone, Toned, board, caption, ending,
    first_that_fits, group, headline, one_line, paragraph, picture, rules_and_legend, stack, stars,
    status,
};
use crate::ui::screen::{Context, Screen};

const SECOND: Duration = Duration::from_secs(1);

const HIDE_HELP: Binding = keys::REVEAL.named("no help", "Fresh piles, with no help");
const SHOW_HELP: Binding = keys::REVEAL.named("show help", "Show the help: two stars at most");
const NEXT_LEVEL: Binding = keys::TAB.named("next level", "Go on to the next level");

pub struct LevelScreen {
    level: &'static Level,
    live: LiveMatch,
    /// The wins in a row before this try, if they are what the level asks for.
    run: Option<usize>,
    /// When the clock in the heading next changes.
    next_second: Option<Duration>,
    /// At the teacher's pace, there is no going on to the next level.
    pace: Pace,
    /// The tries in a row that were lost, before this one.
    losses: usize,
}

/// What a win leads to.
#[derive(Clone, Copy)]
enum Sequel {
    /// The wins in a row so far, at a level that needs more.
    Run {
        wins: usize,
    },
    Level(&'static Level),
    /// The first level of the next chapter.
    Chapter(&'static Level),
    Top,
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
        let mut screen = Self {
            level,
            live: LiveMatch::new(played, context),
            run: context.history.standing().climb.run(level),
            next_second: None,
            pace: context.assignment().map_or(Pace::Own, Subject::pace),
            losses: 0,
        };
        screen.schedule_clock(context);
        screen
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

    /// What is left of the par time, while it can still earn a star.
    fn time_left(&self, now: Duration) -> Option<Duration> {
        let attempt = self.attempt(now);
        let par = self.level.par.filter(|_| attempt.stars() == MAX_STARS)?;
        Some(par - attempt.thought())
    }

    fn schedule_clock(&mut self, context: &Context) {
        let thinking = self.live.played().thinking(context.now);
        let left = thinking.and(self.time_left(context.now));
        self.next_second = left.map(|left| {
            let odd_millis = Duration::from_millis(left.subsec_millis().into());
            context.now + (odd_millis + Duration::from_millis(1)).min(SECOND)
        });
    }

    /// `None` unless this try has been won.
    fn sequel(&self) -> Option<Sequel> {
        let sequel = match (self.run.map(|before| before + 1), self.level.next()) {
            (Some(wins @ ..RUN), _) => Sequel::Run { wins },
            (_, None) => Sequel::Top,
            (Some(_), Some(next)) => Sequel::Chapter(next),
            (None, Some(next)) => Sequel::Level(next),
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

    fn next_level(&self) -> Option<&'static Level> {
        self.level.next().filter(|_| self.pace == Pace::Own)
    }

    fn go_up(&mut self, context: &mut Context) {
        match self.next_level() {
            Some(next) => *self = Self::open(next, context),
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
        let enter = match self.sequel() {
            None => keys::ENTER.named("try again", "Try again with fresh piles"),
            Some(Sequel::Run { .. }) => keys::ENTER.named("next game", "Go for another win"),
            Some(_) if self.next_level().is_none() => keys::ENTER.named("done", "Go back"),
            Some(_) => keys::ENTER.named(NEXT_LEVEL.label, NEXT_LEVEL.help),
        };
        let again = keys::NEW.named("again", "Play this level again");
        let mut bindings = vec![
            enter.after_feedback(),
            again.hidden_if(!self.is_moving_on()),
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
        let next =
            |next: &Level| "Next: ".plain() + format!("{}. {}", next.number, next.title).accent();
        let (title, news) = match sequel {
            Sequel::Run { wins } => {
                let rest = format!("{} more to end the chapter.", RUN - wins).accent();
                (
                    "You win!",
                    format!("{} in a row. ", count(wins, "win")).plain() + rest,
                )
            }
            Sequel::Level(level) => ("You win!", next(level)),
            Sequel::Chapter(level) => ("Chapter done!", next(level)),
            Sequel::Top => ("The top!", "There is no level above this.".accent()),
        };
        let attempt = self.attempt(Duration::ZERO);
        let mut goals = self.level.goals().map(|goal| capital(&goal));
        if self.level.par.is_some() {
            goals[MAX_STARS - 1] += &format!(" (you: {:.1})", attempt.thought().as_secs_f64());
        }
        let result = format!("You win {}. ", count(attempt.stars(), "star"));
        stack([
            headline(title, Tone::Good),
            picture(Picture::Stars(attempt.stars(), goals.into())),
            first_that_fits([one_line(result.plain() + news.clone()), caption(news)]),
        ])
    }
}

impl Screen for LevelScreen {
    fn page(&self, context: &Context) -> Page<'_> {
        let live = &self.live;
        let page = Page::new(format!("Level {}", self.level.number))
            .subtitle(live.played().position().goal())
            .spread(Spread::Wide);
        let say = self.level.title.accent()
            + ".".plain().only_for_lines()
            + "  "
            + &self.level.step().say;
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
        let run = self
            .run
            .map(|wins| format!("game {} of {RUN} · ", wins + 1));
        let clock = self
            .time_left(context.now)
            .map(|left| format!("{} s ", left.as_secs()));
        let [run, clock] = [run, clock].map(Option::unwrap_or_default);
        page.aside(format!("{run}{clock}for ").plain() + stars.clone())
            .short_aside(format!("{clock}{stars}"))
            .preface(say)
            .with(game)
    }

    fn bindings(&self) -> Vec<Binding> {
        let mut bindings = match self.live.played().winner() {
            None => self.playing_bindings(),
            Some(_) => self.closing_bindings(),
        };
        if self.next_level().is_some() {
            let is_lost = self.live.is_over() && self.sequel().is_none();
            bindings.push(NEXT_LEVEL.hidden_if(!is_lost));
        }
        bindings
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Next => self.go_up(context),
            Action::Confirm if self.is_moving_on() => self.go_up(context),
            Action::Confirm if self.live.is_over() => self.try_again(self.reveal(), context),
            Action::New => self.try_again(self.reveal(), context),
            Action::Reveal if self.reveal() != Reveal::None => {
                self.try_again(Reveal::None, context);
            }
            Action::Reveal => self.live.set_reveal(self.level.reveal(), context),
            _ => self.live.act(action, context),
        }
        self.schedule_clock(context);
    }

    fn picker(&mut self) -> Option<&mut Picker> {
        Some(&mut self.live.picker)
    }

    fn about(&self) -> String {
        let rules = match self.reveal() {
            Reveal::Sum => rules_and_legend(self.live.played().position()),
            _ => self.live.played().position().rules_text(),
        };
        let goals = self.level.goals_sentence();
        format!("{} {rules} {goals}", self.level.step().say)
    }

    fn activity(&self, _context: &Context) -> String {
        format!("Ladder: level {}, {}", self.level.number, self.live.state())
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
        self.live.deadline().or(self.next_second)
    }

    fn tick(&mut self, context: &mut Context) {
        self.live.tick(context);
        self.schedule_clock(context);
    }

    fn was_hidden_for(&mut self, time: Duration) {
        self.live.was_hidden_for(time);
    }

    fn skip_pause(&mut self, context: &mut Context) -> bool {
        let skipped = self.live.skip_pause(context);
        self.schedule_clock(context);
        skipped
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
