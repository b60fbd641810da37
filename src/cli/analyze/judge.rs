//! A programming judge's input: the count of cases, then for each its count of piles and the piles.

use crate::game::{
    Convention, MOST_PILES, ParseError, Pile, Position, Rule, Size, before_comment, read_number,
};
use crate::text::{count, quote};

/// Where the counts say that the input has got to.
#[derive(Default)]
struct Counts {
    /// `None` before the first number.
    cases: Option<u64>,
    cases_begun: u64,
    piles_to_come: u64,
}

/// What a number is, by its place.
enum Role {
    Cases,
    Piles,
    Pile,
    Surplus,
}

impl Counts {
    fn take(&mut self, number: u64) -> Role {
        if self.cases.is_none() {
            self.cases = Some(number);
            Role::Cases
        } else if self.piles_to_come > 0 {
            self.piles_to_come -= 1;
            Role::Pile
        } else if self.is_complete() {
            Role::Surplus
        } else {
            self.cases_begun += 1;
            self.piles_to_come = number;
            Role::Piles
        }
    }

    fn is_complete(&self) -> bool {
        self.cases == Some(self.cases_begun) && self.piles_to_come == 0
    }
}

/// Reads the form as a judge's programs do: a line break is like any other space.
#[derive(Default)]
pub struct Cases {
    counts: Counts,
    sizes: Vec<u64>,
}

/// A case that has been read whole. One with no piles is no position.
pub type Case = Result<Position, ParseError>;

impl Cases {
    pub fn words(line: &str) -> impl Iterator<Item = &str> {
        let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"');
        let words = before_comment(line).split(is_separator);
        words.filter(|word| !word.is_empty())
    }

    /// The case that this word completes. After an error, the counts cannot be trusted.
    pub fn read(&mut self, word: &str) -> Result<Option<Case>, String> {
        let number = read_number(word).map_err(|error| error.to_string())?;
        match self.counts.take(number) {
            Role::Cases => return Ok(None),
            Role::Piles if number > MOST_PILES as u64 => {
                return Err(format!("{number} piles are past the limit of 1,000,000"));
            }
            Role::Piles => self.sizes.clear(),
            Role::Pile => self.sizes.push(number),
            Role::Surplus => {
                let cases = count(self.counts.cases_begun, "case");
                let word = quote(word);
                return Err(format!(
                    "{word} comes after the {cases} that the first number counts"
                ));
            }
        }
        Ok((self.counts.piles_to_come == 0).then(|| self.position()))
    }

    fn position(&self) -> Case {
        let nim = Rule::nim();
        let pile = |&size: &u64| Pile::new(nim.clone(), Size::One(size));
        let piles = self.sizes.iter().map(pile).collect::<Result<_, _>>()?;
        Position::new(piles, Convention::Normal)
    }

    pub fn finish(self) -> Result<(), String> {
        let begun = self.counts.cases_begun;
        match (self.counts.cases, self.counts.piles_to_come) {
            (None, _) => Err("the input has no count of cases".into()),
            (Some(cases), 0) if cases == begun => Ok(()),
            (Some(cases), 0) => Err(format!(
                "the input ends after {begun} of the {} that its first number counts",
                count(cases, "case")
            )),
            (Some(_), missing) => Err(format!(
                "the input ends {} short of the end of case {begun}",
                count(missing, "pile")
            )),
        }
    }
}

/// Watches a batch of one position a line for signs that some of its numbers are counts.
pub struct Lookalike {
    counts: Counts,
    lines: u64,
    /// The first number of the line before.
    previous: u64,
    /// The layouts that every line so far fits.
    layouts: Vec<Layout>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    /// The one that `--judge` reads.
    Judge,
    /// A count of piles, a line of piles, and so on.
    CountAbove,
    /// Each line starts with its count of piles.
    CountBefore,
    /// A count of cases, then a line for each.
    CasesOnly,
}

impl Default for Lookalike {
    fn default() -> Self {
        Self {
            counts: Counts::default(),
            lines: 0,
            previous: 0,
            layouts: vec![
                Layout::Judge,
                Layout::CountAbove,
                Layout::CountBefore,
                Layout::CasesOnly,
            ],
        }
    }
}

impl Lookalike {
    /// `None` is a line that was refused.
    pub fn see(&mut self, position: Option<&Position>) {
        let could_fit =
            |position: &&Position| !self.layouts.is_empty() && position.sizes_are_values();
        let Some(piles) = position.filter(could_fit).map(Position::piles) else {
            return self.layouts.clear();
        };
        self.lines += 1;
        let (first, length) = (piles[0].chips(), piles.len() as u64);
        let mut has_counts_in_place = true;
        for (index, pile) in piles.iter().enumerate() {
            has_counts_in_place &= match self.counts.take(pile.chips()) {
                Role::Cases | Role::Piles => index == 0,
                Role::Pile => true,
                Role::Surplus => false,
            };
        }
        self.layouts.retain(|layout| match layout {
            Layout::Judge => has_counts_in_place,
            Layout::CountAbove if self.lines % 2 == 1 => length == 1,
            Layout::CountAbove => length == self.previous && length > 1,
            Layout::CountBefore => length == first + 1,
            Layout::CasesOnly => (length == 1) == (self.lines == 1),
        });
        self.previous = first;
    }

    /// Whether it has no need to see any more.
    pub fn is_ruled_out(&self) -> bool {
        self.layouts.is_empty()
    }

    pub fn note(&self) -> Option<&'static str> {
        let fits_to_the_end = |layout: &&Layout| match layout {
            Layout::Judge => self.counts.is_complete(),
            Layout::CountAbove | Layout::CountBefore => true,
            Layout::CasesOnly => self.counts.cases == Some(self.lines - 1),
        };
        match self
            .layouts
            .iter()
            .filter(|_| self.lines > 1)
            .find(fits_to_the_end)?
        {
            Layout::Judge => Some(
                "each line was answered as a position, but some could be a judge's counts of cases \
                 and piles; add --judge to read them so",
            ),
            Layout::CountAbove | Layout::CountBefore => Some(
                "every number was taken for a pile, but some could count the piles after them; \
                 to read them so, put the count of cases on a first line and add --judge",
            ),
            Layout::CasesOnly => {
                Some("the first line was answered as a position, but could count the others")
            }
        }
    }
}
