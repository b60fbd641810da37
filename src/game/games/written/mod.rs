//! Written rules: one small language for a pile of one number, a pile of several, and a row of coins.

mod bounds;
mod clause;
mod coins;
mod count;
mod examples;
mod expression;
mod listing;
mod parser;
mod phrase;
mod search;
#[cfg(test)]
mod tests;
mod tuple;

use clause::Allowance;
use coins::CoinRule;
use count::CountRule;
use parser::Results;
use tuple::TupleRule;

use super::{Entry, Family, Maker, ReadMode, Sample};
use crate::game::error::parse_error;
use crate::game::{ParseError, Rule};

pub use coins::Named;
pub use examples::{rule_examples, rule_families};
pub use parser::RuleError;

pub const ENTRY: Entry = Entry {
    name: RULE,
    maker: Maker::Text {
        example: EXAMPLE,
        scan: |rest, _| scan(rest, EXAMPLE),
        in_books: |_| None,
        make: |braced, reading| make(braced, Results::Piles, reading),
    },
    title: "Up to half",
    family: Family::Taking,
    spellings: &["rule:{n-1;n/2}"],
    samples: &[
        Sample::new(EXAMPLE, "20"),
        Sample::new("rule:{a, n-a-1 for a in 0..n-1}", "4 7"),
        Sample::new("rule:{d of n/d for d in 2..n if n%d == 0}", "6 9"),
        Sample::new("rule:{(a,b): (a-1,b); (a,b-2); (a-2,b+1)}", "6 5"),
        Sample::new("rule:{(a,b,c): (a-1,b,c); (a,b-1,c-1); (a,b,c-2)}", "2 3 5"),
    ],
};

pub const COINS_ENTRY: Entry = Entry {
    name: COINS,
    maker: Maker::Text {
        example: COINS_EXAMPLE,
        scan: |rest, _| scan(rest, COINS_EXAMPLE),
        in_books: |_| None,
        make: |braced, reading| make(braced, Results::Coins, reading),
    },
    title: "Twins",
    family: Family::Disguises,
    spellings: &["coins:{none;n-1}"],
    samples: &[
        Sample::new(COINS_EXAMPLE, "3 4 7"),
        Sample::new("coins:{a, b for a in 1..n-1 for b in 1..a-1}", "3 4 6"),
    ],
};

const RULE: &str = "rule";
const COINS: &str = "coins";
const EXAMPLE: &str = "rule:{n-k for k in 1..n/2}";
const COINS_EXAMPLE: &str = "coins:{a for a in 1..n-1}";

const FOR_A_PILE: Allowance = Allowance {
    steps: 200_000,
    in_words: "200,000 steps for one pile",
};
/// The most steps for all the piles of one rule, which take about a second.
const MAX_STEPS: u64 = 500_000_000;
/// How many of a meter's steps one of a rule's steps counts as.
const METER_STEPS_PER_STEP: usize = 2;
/// The most characters of a list in a sentence, and of a rule's text in its summary.
const LONGEST_LIST: usize = 30;
const LONGEST_SUMMARY: usize = 120;

/// The rule word that has `source` between its braces.
fn word(results: Results, source: &str) -> String {
    match results {
        Results::Piles => format!("{RULE}:{{{source}}}"),
        Results::Coins => format!("{COINS}:{{{source}}}"),
    }
}

/// Takes the rule with its braces.
fn scan(rest: &mut &str, example: &str) -> Result<String, ParseError> {
    *rest = rest.trim_start();
    if !rest.starts_with('{') {
        return Err(
            parse_error!("a written rule goes in braces").or_hinting(format!(
                "write it as in {example}, and in a shell, put that in quotes"
            )),
        );
    }
    let Some(close) = rest.find('}') else {
        return Err(
            parse_error!("this written rule has no closing brace").or_hinting(
                "put } between the rule and its piles, and in a shell, put the rule in quotes",
            ),
        );
    };
    let (braced, after) = rest.split_at(close + 1);
    *rest = after;
    Ok(braced.into())
}

fn make(braced: &str, results: Results, reading: ReadMode) -> Result<Rule, ParseError> {
    let source = &braced[1..braced.len() - 1];
    read(source, results, reading).map_err(|error| {
        ParseError::new(error.with_its_place(source))
            .offering(error.meant.iter().map(|meant| word(results, meant)))
    })
}

fn read(source: &str, results: Results, reading: ReadMode) -> Result<Rule, RuleError> {
    let plain = parser::plain_form(source)?;
    let script = parser::script(&plain, results, reading).map_err(|error| {
        let in_words = phrase::error_in(&plain).filter(|_| results == Results::Piles);
        in_words.unwrap_or(error)
    })?;
    Ok(match (results, script.names.len()) {
        (Results::Coins, _) => Rule::new(CoinRule::new(script, None)),
        (Results::Piles, 1) => Rule::new(CountRule::new(script)),
        (Results::Piles, _) => Rule::new(TupleRule::new(script)),
    })
}

/// A coin game that comes with the program.
pub fn named_coin_game(source: &str, named: &'static Named) -> Rule {
    let script = parser::script(source, Results::Coins, ReadMode::Rule);
    Rule::new(CoinRule::new(
        script.expect("a built-in rule parses"),
        Some(named),
    ))
}

/// Reads a rule as the editor has it: with no braces, and with `coins:` before a coin rule.
fn read_unbraced(text: &str) -> Result<Rule, RuleError> {
    let (heading, source) = text.split_at(text.find(':').map_or(0, |colon| colon + 1));
    if !heading
        .trim_end_matches(':')
        .trim()
        .eq_ignore_ascii_case(COINS)
    {
        return read(text, Results::Piles, ReadMode::Rule);
    }
    read(source, Results::Coins, ReadMode::Rule).map_err(|mut error| {
        let skipped = heading.chars().count();
        error.place = error.place.start + skipped..error.place.end + skipped;
        error
            .meant
            .iter_mut()
            .for_each(|meant| meant.insert_str(0, heading));
        error
    })
}

impl Rule {
    /// The rule whose [source](crate::game::ruleset::Moves::source) is `text`. Whatever an error
    /// offers is a rule.
    pub(crate) fn written(text: &str) -> Result<Self, RuleError> {
        read_unbraced(text).map_err(|mut error| {
            // People paste the whole rule word into the editor.
            if text.contains('{') {
                error.cause =
                    "a rule has no braces inside it, and here it needs none around it".into();
                let pasted = text.parse::<Self>().ok();
                error.meant = Vec::from_iter(pasted.and_then(|rule| rule.ruleset().source()));
            }
            error.meant.retain(|meant| read_unbraced(meant).is_ok());
            error
        })
    }
}
