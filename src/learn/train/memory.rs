//! What one person's answers say of one fact: its step, the help that it needs, and its next review.

use jiff::civil::Date;
use jiff::{SignedDuration, ToSpan};
use serde::Serialize;

use super::{Fact, Fluency};
use crate::learn::quiz::Help;
use crate::learn::{Answer, Timing};

/// The steps of a fact. The first are for being right, the next for beating one's own time, and
/// only the last for beating the clock.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum FactStep {
    #[default]
    New,
    Tried,
    WithHelp,
    Unaided,
    Quicker,
    Fluent,
}

impl FactStep {
    pub const ALL: [Self; 6] = [
        Self::New,
        Self::Tried,
        Self::WithHelp,
        Self::Unaided,
        Self::Quicker,
        Self::Fluent,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::Tried => "tried",
            Self::WithHelp => "with help",
            Self::Unaided => "unaided",
            Self::Quicker => "quicker",
            Self::Fluent => "fluent",
        }
    }

    /// Each step has its own shape, in ASCII too.
    pub fn mark(self) -> char {
        ['·', '○', '◔', '◑', '◕', '●'][self as usize]
    }

    fn below(self) -> Self {
        Self::ALL[(self as usize).saturating_sub(1)]
    }
}

/// A fact's state in `stats --json`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum FactState {
    New,
    /// It has never been right, or its last two answers were wrong.
    Weak,
    Learning,
    Fluent,
}

const TIMES_KEPT: usize = 3;
const FOLLOWERS_KEPT: usize = 4;
/// A gain of less than a fifth, or of less than this, could be chance.
const LEAST_GAIN_MILLIS: u64 = 300;

pub(super) fn is_quicker(millis: u64, earlier_millis: u64) -> bool {
    earlier_millis.saturating_sub(millis) >= LEAST_GAIN_MILLIS.max(earlier_millis / 5)
}

#[derive(Debug, Default, Clone, Copy)]
pub struct FactMemory {
    pub asked: usize,
    pub right: usize,
    pub step: FactStep,
    /// The highest step that it has had.
    pub(super) best_step: FactStep,
    /// On how many days it has been asked, and the last of them.
    days: u32,
    last_day: Option<Date>,
    /// How far its help has faded.
    faded_to: Help,
    /// The last two answers, the latest first.
    fluencies: [Option<Fluency>; 2],
    /// The time of its first right answer without help.
    first_millis: Option<u64>,
    /// The times of right answers without help, the latest first.
    millis: [Option<u64>; TIMES_KEPT],
    /// The time of the last right answer, with help or without.
    pub(super) latest_millis: Option<u64>,
    /// The facts that came straight after it, the latest first.
    pub(super) followers: [Option<Fact>; FOLLOWERS_KEPT],
    /// `None` until the fact has been asked.
    schedule: Option<ReviewSchedule>,
}

impl FactMemory {
    pub(super) fn note(&mut self, answer: &Answer, fluency: Fluency, day: Date) {
        let was_fluent = self.step == FactStep::Fluent;
        self.asked += 1;
        self.days += u32::from(self.last_day.replace(day) != Some(day));
        self.right += usize::from(answer.correct);
        push_front(&mut self.fluencies, fluency);
        if answer.correct && answer.timing == Timing::Clean {
            self.first_millis.get_or_insert(answer.millis);
            push_front(&mut self.millis, answer.millis);
        }
        if matches!(fluency, Fluency::Quick | Fluency::Slow) {
            self.latest_millis = Some(answer.millis);
        }
        let was_helped = answer.timing.had_help();
        self.step = self.next_step(was_helped);
        self.best_step = self.best_step.max(self.step);
        self.faded_to = match self.fluencies {
            [Some(Fluency::Wrong), Some(Fluency::Wrong)] => Help::Columns,
            [Some(Fluency::Wrong), _] => self.faded_to,
            _ if was_helped && fluency != Fluency::Quick => self.faded_to.faded(),
            _ => Help::None,
        };
        let is_known = self.asked == 1 && self.step == FactStep::Fluent;
        match &mut self.schedule {
            Some(schedule) if was_fluent => schedule.note(fluency, day),
            _ if is_known => self.schedule = Some(ReviewSchedule::new(day, BOX_FOR_KNOWN)),
            _ => self.schedule = Some(ReviewSchedule::new(day, 0)),
        }
    }

    /// It takes two poor answers in a row to lose a step, and a fact that has once been right
    /// never falls below "with help".
    fn next_step(&self, was_helped: bool) -> FactStep {
        use Fluency::{Quick, Slow, Wrong};
        let earned = match self.fluencies {
            [Some(Wrong), Some(Wrong)] => {
                let floor = self.best_step.clamp(FactStep::Tried, FactStep::WithHelp);
                return self.step.below().max(floor);
            }
            [Some(Wrong), _] => FactStep::Tried,
            _ if was_helped => FactStep::WithHelp,
            [Some(Slow), Some(Slow)] if self.step == FactStep::Fluent => return FactStep::Quicker,
            [Some(Quick), Some(Quick) | None] => FactStep::Fluent,
            [Some(Quick), _] => FactStep::Quicker,
            _ if self.has_beaten_its_first_time() => FactStep::Quicker,
            _ => FactStep::Unaided,
        };
        self.step.max(earned)
    }

    fn has_beaten_its_first_time(&self) -> bool {
        let times = self.usual_millis().zip(self.first_millis);
        times.is_some_and(|(usual, first)| is_quicker(usual, first))
    }

    /// What training shows beside the fact next time. A miss brings the columns back once, and two
    /// misses in a row start the fading again.
    pub(super) fn help(&self) -> Help {
        match self.fluencies[0] {
            Some(Fluency::Wrong) => Help::Columns,
            _ => self.faded_to,
        }
    }

    pub fn state(&self) -> FactState {
        match self.step {
            FactStep::New => FactState::New,
            FactStep::Tried => FactState::Weak,
            _ if self.fluencies == [Some(Fluency::Wrong); 2] => FactState::Weak,
            FactStep::Fluent => FactState::Fluent,
            _ => FactState::Learning,
        }
    }

    /// Whether the fact has been met, and either is not fluent or was not quick last time.
    fn needs_practice(&self) -> bool {
        let has_slipped = matches!(self.fluencies[0], Some(Fluency::Wrong | Fluency::Slow));
        self.step != FactStep::New && (self.step != FactStep::Fluent || has_slipped)
    }

    pub(super) fn was_quick_unaided(&self) -> bool {
        self.fluencies[0] == Some(Fluency::Quick) && self.step >= FactStep::Quicker
    }

    /// A fact stays due until it is fluent.
    pub fn is_due(&self, today: Date) -> bool {
        self.needs_practice() || self.schedule.is_some_and(|schedule| schedule.is_due(today))
    }

    pub fn next_review(&self) -> Option<Date> {
        self.schedule.map(ReviewSchedule::next_day)
    }

    /// How much of it may have been forgotten since it was last asked. That grows with each night,
    /// and more slowly for each day on which it has been practised.
    pub(super) fn staleness(&self, today: Date) -> f64 {
        let nights = self
            .last_day
            .map_or(0, |day| days_between(day, today).max(0));
        nights as f64 / f64::from(self.days.max(1)).powi(2)
    }

    /// The median of the latest right answers without help.
    pub fn usual_millis(&self) -> Option<u64> {
        let mut times = self.millis;
        times.sort_unstable();
        let untimed = times.iter().filter(|it| it.is_none()).count();
        times[(untimed + TIMES_KEPT - 1) / 2]
    }
}

pub(super) fn push_front<T>(latest: &mut [Option<T>], newest: T) {
    latest.rotate_right(1);
    latest[0] = Some(newest);
}

/// A fact that was known before it was ever taught starts here, and waits 8 days.
const BOX_FOR_KNOWN: u32 = 3;
/// A fact in the last box waits 64 days.
const LAST_BOX: u32 = 6;
const DAY: SignedDuration = SignedDuration::from_hours(24);
/// A journey west can put the date back this far. A review any further ahead had a wrong clock.
const MAX_DAYS_AHEAD: i64 = 2;

fn days_between(earlier: Date, later: Date) -> i64 {
    later.duration_since(earlier).as_secs() / DAY.as_secs()
}

/// A Leitner box, whose wait doubles with each quick review.
#[derive(Debug, Clone, Copy)]
struct ReviewSchedule {
    reviewed: Date,
    box_index: u32,
}

impl ReviewSchedule {
    fn new(reviewed: Date, box_index: u32) -> Self {
        Self {
            reviewed,
            box_index,
        }
    }

    fn interval_days(self) -> i64 {
        1 << self.box_index
    }

    fn next_day(self) -> Date {
        self.reviewed.saturating_add(self.interval_days().days())
    }

    fn is_due(self, today: Date) -> bool {
        let days = days_between(self.reviewed, today);
        days >= self.interval_days() || days < -MAX_DAYS_AHEAD
    }

    /// A quick answer before the fact is due changes nothing, so that no amount of practice in one
    /// day can put its review off.
    fn note(&mut self, fluency: Fluency, day: Date) {
        self.box_index = match fluency {
            Fluency::Untimed => return,
            Fluency::Quick if !self.is_due(day) => return,
            Fluency::Quick => (self.box_index + 1).min(LAST_BOX),
            Fluency::Slow | Fluency::Wrong => self.box_index.saturating_sub(1),
        };
        self.reviewed = day;
    }
}
