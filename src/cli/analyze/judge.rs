//! A programming judge's input: the count of cases, then for each its count of numbers and the numbers.
//!
//! A case may take any number of lines, but it ends at the end of one. Input in some other form often
//! fits the counts by chance, so all of it is checked before any case is answered.

use std::ops::Range;

use crate::game::{MAX_NUMBERS, Position};
use crate::text::count;

const MAX_NUMBERS_IN_ALL: usize = 20_000_000;
/// A batch that has counts shows it within this many lines.
const LINES_COMPARED: usize = 100;

#[derive(Default)]
pub struct Cases {
    /// The count of cases, or `None` before the first number.
    counted: Option<u64>,
    /// The numbers of all the cases, one after another.
    numbers: Vec<u64>,
    /// The line that each case starts on, and where its numbers are, or will be.
    cases: Vec<(usize, Range<usize>)>,
}

impl Cases {
    fn numbers_to_come(&self) -> usize {
        self.cases
            .last()
            .map_or(0, |(_, place)| place.end - self.numbers.len())
    }

    pub fn add_line(&mut self, line: usize, numbers: &[u64]) -> Result<(), String> {
        let mut has_ended_a_case = false;
        for &number in numbers {
            let begun = self.cases.len();
            match self.counted {
                None => self.counted = Some(number),
                _ if self.numbers_to_come() > 0 => self.numbers.push(number),
                _ if has_ended_a_case => {
                    return Err(format!(
                        "case {begun} ends in the middle of this line, so its count may be wrong; \
                         --judge reads the number of cases, then each case's number of piles and \
                         their sizes"
                    ));
                }
                Some(counted) if counted == begun as u64 => {
                    return Err(format!(
                        "{number} is extra: the first number says that the input has only {}",
                        count(begun, "case")
                    ));
                }
                _ if number > MAX_NUMBERS as u64 => {
                    return Err(format!(
                        "a count of {number} is past the limit of 1,000,000 piles"
                    ));
                }
                _ => self.cases.push((
                    line,
                    self.numbers.len()..self.numbers.len() + number as usize,
                )),
            }
            has_ended_a_case = !self.cases.is_empty() && self.numbers_to_come() == 0;
        }
        if self.numbers.len() + self.cases.len() > MAX_NUMBERS_IN_ALL {
            return Err("the input is past the limit of 20,000,000 numbers".into());
        }
        Ok(())
    }

    /// The first line and the numbers of each case, if the input has ended where its counts say.
    pub fn all(&self) -> Result<impl Iterator<Item = (usize, &[u64])>, String> {
        let begun = self.cases.len();
        match (self.counted, self.numbers_to_come()) {
            (None, _) => Err("the input is empty; it must start with the number of cases".into()),
            (Some(counted), 0) if counted == begun as u64 => Ok(self
                .cases
                .iter()
                .map(|(line, place)| (*line, &self.numbers[place.clone()]))),
            (Some(counted), 0) => Err(format!(
                "the first number says that the input has {}, but it ends after {begun}",
                count(counted, "case")
            )),
            (Some(_), missing) => Err(format!(
                "the input ends too soon: case {begun} is {} short",
                count(missing, "number")
            )),
        }
    }
}

/// Watches a batch of one position a line for signs that some of its numbers are counts.
#[derive(Default)]
pub struct CountDetector {
    lines: u64,
    /// For each of the first lines: its first pile, and how many it has.
    starts: Vec<(u64, u64)>,
    has_other_games: bool,
}

impl CountDetector {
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
            "every number was read as a pile, but some look like counts; if they are, add \
             --judge, which reads the number of cases, then each case's number of piles and their \
             sizes",
        )
    }
}
