//! A programming judge's input: the count of cases, then for each its count of numbers and the numbers.
//!
//! A case may take any number of lines, but it ends at the end of one. Input in some other form often
//! fits the counts by chance, so all of it is checked before any case is answered.

use crate::game::{MOST_NUMBERS, Position};
use crate::text::count;

const MOST_NUMBERS_IN_ALL: usize = 20_000_000;
/// A batch that has counts shows it within this many lines.
const LINES_COMPARED: usize = 100;

#[derive(Default)]
pub struct Cases {
    numbers: Vec<u64>,
    /// Each line's own number, and how many numbers there are up to its end.
    lines: Vec<(usize, usize)>,
}

impl Cases {
    pub fn add_line(&mut self, line: usize, numbers: &[u64]) -> Result<(), String> {
        self.numbers.extend(numbers);
        self.lines.push((line, self.numbers.len()));
        if self.numbers.len() > MOST_NUMBERS_IN_ALL {
            return Err("the input is past the limit of 20,000,000 numbers".into());
        }
        Ok(())
    }

    /// The first line and the numbers of each case, if the input ends where its counts say.
    pub fn all(&self) -> Result<Vec<(usize, &[u64])>, String> {
        let line_of = |at: usize| self.lines[self.lines.partition_point(|&(_, end)| end <= at)].0;
        let &counted = self
            .numbers
            .first()
            .ok_or("the input has no count of cases")?;
        let (mut cases, mut start) = (Vec::new(), 1);
        while let [size, rest @ ..] = &self.numbers[start..] {
            let (line, done) = (line_of(start), cases.len());
            let fault = match rest.get(..*size as usize) {
                _ if done > 0 && line_of(start - 1) == line => format!(
                    "by its count, case {done} ends in the middle of this line; a judge's input \
                     has the count of cases, then for each only its count of numbers and the numbers"
                ),
                _ if done as u64 == counted => format!(
                    "{size} comes after the {} that the first number counts",
                    count(done, "case")
                ),
                _ if *size > MOST_NUMBERS as u64 => {
                    format!("a count of {size} is past the limit of 1,000,000 piles")
                }
                None => format!(
                    "this case counts {}, but the input ends after {}",
                    count(size, "number"),
                    rest.len()
                ),
                Some(numbers) => {
                    cases.push((line, numbers));
                    start += 1 + numbers.len();
                    continue;
                }
            };
            return Err(format!("line {line}: {fault}"));
        }
        if cases.len() as u64 != counted {
            let (done, counted) = (cases.len(), count(counted, "case"));
            return Err(format!(
                "the input ends after {done} of the {counted} that its first number counts"
            ));
        }
        Ok(cases)
    }
}

/// Watches a batch of one position a line for signs that some of its numbers are counts.
#[derive(Default)]
pub struct Lookalike {
    lines: u64,
    /// For each of the first lines: its first pile, and how many it has.
    starts: Vec<(u64, u64)>,
    has_other_games: bool,
}

impl Lookalike {
    pub fn see(&mut self, position: &Position) {
        self.lines += 1;
        if self.starts.len() < LINES_COMPARED {
            let piles = position.piles();
            self.starts.push((piles[0].chips(), piles.len() as u64));
            self.has_other_games |= !position.sizes_are_values();
        }
    }

    pub fn note(&self) -> Option<&'static str> {
        let counts_piles = |lines: &[(u64, u64)]| match lines {
            [(count, 1), (_, piles @ 2..), ..] => count == piles,
            _ => !lines.is_empty() && lines.iter().all(|&(count, piles)| piles == count + 1),
        };
        let has_counts = match &self.starts[..] {
            [] | [_] => false,
            all @ [(cases, 1), (_, piles), ..] => {
                counts_piles(all)
                    || counts_piles(&all[1..])
                    || (cases + 1 == self.lines && *piles > 1)
            }
            all => counts_piles(all),
        };
        (has_counts && !self.has_other_games).then_some(
            "every number was taken for a pile, but some could count the cases or the piles after \
             them; --judge reads the count of cases, then each one's count of piles and its piles",
        )
    }
}
