//! Subtraction games: take one of the listed amounts from one pile.

mod amounts;

use crate::game::figure::{Grouping, Lane, Track, View};
use crate::game::ruleset::{
    Controls, Figure, Goal, Misere, Moves, Options, Profile, Reasoning, Target, Theory, Values,
    Wanted,
};
use crate::game::shared::chips;
use crate::game::shared::entry::{Entry, Maker, Sample};
use crate::game::{IllegalMove, ParseError, Remains, Rule, Shape, State};
use crate::nimber::{Meter, Proof, Recurrence, Refusal, subtraction};
use crate::text::{list, ranges, shorten};

pub const ENTRY: Entry = Entry {
    name: "take",
    maker: Maker::Text {
        example: "take:1-3",
        scan: amounts::scan,
        in_books: amounts::in_books,
        make,
    },
    spellings: &["take:1,3,4", "take:1-3"],
    samples: &[
        Sample::new("take:1-3", "21"),
        Sample::new("take:1,2", "7"),
        Sample::new("take:1,3,4", "9 11"),
    ],
};

const LARGEST_PILE: usize = 10_000_000;
const BYTES_PER_RANGE: usize = 56;
const LONGEST_TITLE: usize = 30;
const LONGEST_WORDS: usize = 60;

#[derive(PartialEq)]
struct Take {
    /// Rising, and never empty.
    amounts: Vec<u32>,
    /// The amounts as they are written: `1-3` and `7`.
    ranges: Vec<String>,
}

fn make(text: &str) -> Result<Rule, ParseError> {
    let amounts = amounts::parse(text)?;
    let ranges = ranges(amounts.iter().map(|&amount| amount.into()), "-");
    Ok(Rule::new(Take { amounts, ranges }))
}

impl Take {
    fn word(&self) -> String {
        ["take:", &self.ranges.join(",")].concat()
    }

    fn in_words(&self) -> String {
        let words = list(self.ranges.iter().take(LONGEST_WORDS), "or").replace('-', " to ");
        shorten(&words, LONGEST_WORDS)
    }
}

impl Moves for Take {
    fn profile(&self) -> Profile {
        let amounts = self.in_words();
        Profile {
            word: self.word(),
            title: shorten(&format!("Take {amounts}"), LONGEST_TITLE),
            summary: format!("Take {amounts} from one pile."),
            goal: match self.amounts[0] {
                1 => Goal::LastChip,
                _ => Goal::LastMove,
            },
        }
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Count
    }

    fn options(&self, from: &State) -> Options<'_> {
        let chips = from.number();
        let left = self
            .amounts
            .iter()
            .map_while(move |&amount| chips.checked_sub(amount.into()));
        Box::new(left.map(Remains::number))
    }

    fn check(&self, from: &State, to: &Remains) -> Result<(), IllegalMove> {
        let amount = chips::amount_taken_whole(from, to)?;
        match self
            .amounts
            .binary_search_by_key(&amount, |&listed| listed.into())
        {
            Ok(_) => Ok(()),
            Err(_) => Err(IllegalMove::WrongAmount(self.in_words())),
        }
    }

    fn shorthand(&self, from: &State, amount: u64) -> Result<Remains, IllegalMove> {
        chips::take(from, amount)
    }

    fn describe(&self, pile: usize, from: &State, to: &Remains) -> String {
        chips::describe(pile, from, to)
    }

    fn chips(&self, pile: &State) -> u64 {
        pile.number()
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.amounts[..]) + BYTES_PER_RANGE * self.ranges.len()
    }
}

impl Theory for Take {
    fn values(&self, wanted: Wanted, meter: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        chips::sequence(self, &self.word(), wanted, meter)
    }

    /// Ferguson (1974).
    fn misere(&self) -> Misere {
        Misere::Tame
    }

    fn reasoning(&self) -> Reasoning {
        Reasoning::Backward
    }

    fn winning_options<'a>(&'a self, from: &State, target: Target<'a>) -> Option<Options<'a>> {
        chips::winning_takes(
            from,
            self.amounts.iter().map(|&amount| amount.into()),
            target,
        )
    }
}

impl Recurrence for Take {
    fn largest_pile(&self) -> usize {
        LARGEST_PILE
    }

    fn proof(&self) -> Option<Proof> {
        let most_taken = *self.amounts.last()? as usize;
        Some(Proof::Window { most_taken })
    }

    fn extend(
        &self,
        values: &mut Vec<u16>,
        length: usize,
        meter: &mut Meter,
    ) -> Result<(), Refusal> {
        subtraction::extend(&self.amounts, values, length, meter)
    }
}

impl Figure for Take {
    fn controls(&self) -> Controls {
        chips::CONTROLS
    }

    fn lane(&self, view: &View) -> Lane {
        chips::lane(view, Grouping::Loose)
    }

    fn tracks(&self, from: &State) -> Vec<Track> {
        chips::tracks(from, self.options(from))
    }
}
