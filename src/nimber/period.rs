//! Proving that a sequence of Grundy values repeats for ever, or noticing that it seems to.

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

    pub fn find(self, values: &[u16]) -> Option<Period> {
        repetitions(values).find(|&period| self.holds(period, values.len()))
    }
}

/// A period that some values have as far as they go. It may yet fail.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pattern {
    pub period: Period,
    /// The largest pile that was looked at.
    pub last_pile: usize,
}

impl Pattern {
    const FEWEST_VALUES: usize = 30;
    const FEWEST_ROUNDS: usize = 3;

    /// It must cover three quarters of the values, and come round several times.
    pub fn seen_in(values: &[u16]) -> Option<Self> {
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

/// Each length in turn, with the first pile from which `values` repeat by it. That takes linear
/// time in all, by running the Z algorithm from their end.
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
