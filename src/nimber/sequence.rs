//! The Grundy sequence of a one-number rule, grown until it is long enough or proved periodic.

use super::{Meter, Refusal};
use crate::text::quote;

/// A period is first looked for at this length, and then each time the sequence grows by a quarter.
const FIRST_LENGTH: usize = 64;
const STEPS_PER_VALUE_COMPARED: usize = 3;
/// The most work for finding a period, beyond the values that were asked for: about a second.
const PERIOD_SEARCH_STEPS: u64 = 600_000_000;

#[derive(Debug, Clone)]
pub struct Sequence {
    /// If there is a period, the values end after its first round.
    values: Vec<u16>,
    period: Option<Period>,
    ceiling: u64,
    limit: usize,
    /// Why no pile past the limit can be answered, once the search for a period has failed.
    no_period: Option<String>,
    /// What a rule with a step limit of its own has spent on these values. Keeping the count here
    /// makes that limit the same however the values grew.
    pub rule_steps: u64,
}

impl Sequence {
    /// An empty sequence, ready to grow.
    pub fn new(recurrence: &impl Recurrence) -> Self {
        Self {
            values: Vec::new(),
            period: None,
            ceiling: 2,
            limit: recurrence.largest_pile(),
            no_period: None,
            rule_steps: 0,
        }
    }

    /// Grows the sequence to cover `largest_pile`. While no period is proved, it looks for one in up
    /// to `look_ahead` values. A refusal names the rule by its `word`.
    pub fn grow(
        &mut self,
        recurrence: &impl Recurrence,
        word: &str,
        largest_pile: u64,
        look_ahead: usize,
        meter: &mut Meter,
    ) -> Result<(), Refusal> {
        let longest = self.limit + 1;
        let is_past_the_limit = largest_pile > self.limit as u64;
        let (needed, look_ahead) = if is_past_the_limit {
            (0, longest)
        } else {
            // Growing by at least a quarter keeps the work linear over a run of ever larger piles.
            let asked = largest_pile as usize + 1;
            (asked.max(self.next_length()), look_ahead)
        };
        let needed = needed.min(longest);
        let goal = match recurrence.proof() {
            Some(_) => look_ahead.clamp(needed, longest),
            None => needed,
        };

        let search_ends = meter.steps() + PERIOD_SEARCH_STEPS;
        meter.begin(goal);
        while self.period.is_none()
            && self.values.len() < goal
            && (self.values.len() < needed || meter.steps() < search_ends)
        {
            match self.extend_to(recurrence, self.next_length().min(goal), meter) {
                // What goes wrong beyond the largest pile is no reason to refuse that pile.
                Err(Refusal::OutOfReach(_)) if self.values.len() as u64 > largest_pile => {
                    break;
                }
                extended => extended?,
            }
        }

        if let Some(Period { start, length }) = self.period {
            self.values.truncate(start + length);
            self.values.shrink_to_fit();
        } else if is_past_the_limit {
            self.no_period = Some(self.why_no_period(recurrence, word));
        }
        let greatest = self.values.iter().copied().fold(1, u16::max);
        self.ceiling = (u64::from(greatest) + 1).next_power_of_two();
        Ok(())
    }

    fn next_length(&self) -> usize {
        (self.values.len() * 5 / 4).max(FIRST_LENGTH)
    }

    fn extend_to(
        &mut self,
        recurrence: &impl Recurrence,
        length: usize,
        meter: &mut Meter,
    ) -> Result<(), Refusal> {
        self.values.reserve_exact(length - self.values.len());
        recurrence.extend(&mut self.values, length, meter)?;
        if let Some(proof) = recurrence.proof() {
            self.period = proof.find(&self.values);
            meter.spend(STEPS_PER_VALUE_COMPARED * length, length)?;
        }
        Ok(())
    }

    fn why_no_period(&self, recurrence: &impl Recurrence, word: &str) -> String {
        let digits = self.limit.ilog10();
        let rule = quote(word);
        let searched = match recurrence.proof() {
            None => String::new(),
            Some(_) => format!(
                ", and no period could be proved from its first {} values",
                self.values.len()
            ),
        };
        format!(
            "past the limit of 10^{digits} for {rule}; a larger pile needs the values to have a \
             period{searched}"
        )
    }

    /// Whether the pile has a value yet. The pile is refused if growing would never give it one.
    pub fn covers(&self, pile: u64) -> Result<bool, Refusal> {
        if self.period.is_some() || pile < self.values.len() as u64 {
            return Ok(true);
        }
        match &self.no_period {
            Some(reason) if pile > self.limit as u64 => {
                Err(Refusal::OutOfReach(format!("a pile of {pile} is {reason}")))
            }
            _ => Ok(false),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.values[..])
    }

    /// `None` past the end of a sequence with no proved period.
    #[inline]
    pub fn value(&self, pile: u64) -> Option<u64> {
        let index = match self.period {
            Some(Period { start, length }) if pile >= self.values.len() as u64 => {
                let into_period = (pile - start as u64) % length as u64;
                start + into_period as usize
            }
            _ => usize::try_from(pile).ok()?,
        };
        self.values.get(index).map(|&value| value.into())
    }

    pub fn period(&self) -> Option<Period> {
        self.period
    }

    /// A period that the values so far seem to have, if none is proved.
    pub fn pattern(&self) -> Option<Pattern> {
        match self.period {
            Some(_) => None,
            None => Pattern::seen_in(&self.values),
        }
    }

    /// A power of two that no value reaches, nor any XOR of values.
    pub fn ceiling(&self) -> u64 {
        self.ceiling
    }
}

/// How one rule's values follow from those before.
pub trait Recurrence {
    /// The largest pile that is answered with no period, which must be a power of ten.
    fn largest_pile(&self) -> usize;

    /// `None` if no amount of repetition would prove a period.
    fn proof(&self) -> Option<Proof>;

    /// Grows `values` to `length`.
    fn extend(
        &self,
        values: &mut Vec<u16>,
        length: usize,
        meter: &mut Meter,
    ) -> Result<(), Refusal>;
}

/// Narrows a mex to the type that a sequence holds, or refuses it.
pub fn small_value(mex: usize) -> Result<u16, Refusal> {
    let too_large = |_| Refusal::OutOfReach("a Grundy value is past the limit of 65,535".into());
    u16::try_from(mex).map_err(too_large)
}

/// The shortest period, and the first pile size from which it holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Period {
    pub start: usize,
    pub length: usize,
}

/// How much repetition proves a period.
#[derive(Debug, Clone, Copy)]
pub enum Proof {
    /// With no splits, a value depends only on the window before it, so one repeat is enough.
    Window { most_taken: usize },
    /// With splits: G(n + p) = G(n) for s ≤ n < 2s + p + t, where s is at least 1.
    GuySmith { most_taken: usize },
}

impl Proof {
    fn holds(self, Period { start, length }: Period, known: usize) -> bool {
        let needed = match self {
            Self::Window { most_taken } => start + most_taken,
            Self::GuySmith { most_taken } => 2 * start.max(1) + length + most_taken,
        };
        known - length >= needed
    }

    fn find(self, values: &[u16]) -> Option<Period> {
        repetitions(values).find(|&period| self.holds(period, values.len()))
    }
}

/// A period that holds for the known values, but may fail later.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pattern {
    pub period: Period,
    /// The largest pile that was looked at.
    pub last_pile: usize,
}

impl Pattern {
    const FEWEST_VALUES: usize = 30;
    const FEWEST_ROUNDS: usize = 3;

    /// A pattern must cover three quarters of the values, and repeat several times.
    fn seen_in(values: &[u16]) -> Option<Self> {
        let known = values.len();
        let is_striking = |&Period { start, length }: &Period| {
            4 * start <= known && Self::FEWEST_ROUNDS * length <= known - start
        };
        let period = repetitions(values).find(is_striking)?;
        (known >= Self::FEWEST_VALUES).then_some(Self {
            period,
            last_pile: known - 1,
        })
    }
}

/// Each period length in turn, with the first pile from which `values` repeat by it. Running the Z
/// algorithm from their end takes linear time in all.
fn repetitions(values: &[u16]) -> impl Iterator<Item = Period> {
    let known = values.len();
    let from_end = move |index: usize| values[known - 1 - index];
    let mut matches: Vec<u32> = vec![0; known];
    let mut window = 0..0;
    (1..known).map(move |length| {
        let mut run = 0;
        if length < window.end {
            let already_matched = matches[length - window.start] as usize;
            run = already_matched.min(window.end - length);
        }
        while length + run < known && from_end(run) == from_end(length + run) {
            run += 1;
        }
        matches[length] = run as u32;
        if length + run > window.end {
            window = length..length + run;
        }
        let start = known - length - run;
        Period { start, length }
    })
}
