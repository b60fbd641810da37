//! Written rules: the user lists what a pile of `n` may become, as in `n-k for k in 1..n/2`.

mod bounds;
mod clause;
mod error;
mod expression;
mod listing;
mod moves;
mod parser;
#[cfg(test)]
mod tests;
mod theory;
mod tokens;

pub use error::RuleError;

use crate::game::error::complaint;
use crate::game::shared::entry::{Entry, Family, Maker, ReadMode, Sample};
use crate::game::{ParseError, Rule};
use crate::text::join;
use listing::Listings;
use moves::Written;
use parser::Doubts;

pub const ENTRY: Entry = Entry {
    name: "rule",
    maker: Maker::Text {
        example: EXAMPLE,
        scan,
        in_books: |_| None,
        make,
    },
    title: "Your own rule",
    family: Family::Taking,
    spellings: &["rule:{n-1;n/2}"],
    samples: &[
        Sample::new("rule:{n-k for k in 1..n/2}", "20"),
        Sample::new("rule:{a, n-a-1 for a in 0..n-1}", "4 7"),
    ],
};

const EXAMPLE: &str = "rule:{n-k for k in 1..n/2}";

fn word(source: &str) -> String {
    format!("{}:{{{source}}}", ENTRY.name)
}

/// Takes the braces too.
fn scan(rest: &mut &str, _reading: ReadMode) -> Result<String, ParseError> {
    *rest = rest.trim_start();
    if !rest.starts_with('{') {
        return Err(
            complaint!("a written rule goes in braces").or_hinting(format!(
                "write it as in {EXAMPLE}, and in a shell, put that in quotes"
            )),
        );
    }
    let Some(close) = rest.find('}') else {
        return Err(
            complaint!("this written rule has no closing brace").or_hinting(
                "put } between the rule and its piles, and in a shell, put the rule in quotes",
            ),
        );
    };
    let (braced, after) = rest.split_at(close + 1);
    *rest = after;
    Ok(braced.into())
}

fn make(braced: &str, reading: ReadMode) -> Result<Rule, ParseError> {
    let source = &braced[1..braced.len() - 1];
    let doubts = match reading {
        ReadMode::Saved => Doubts::Ignored,
        ReadMode::Position | ReadMode::Rule => Doubts::Refused,
    };
    read(source, doubts).map_err(|error| {
        ParseError::new(error.with_its_place(source))
            .offering(error.meant.iter().map(|meant| word(meant)))
    })
}

fn read(source: &str, doubts: Doubts) -> Result<Rule, RuleError> {
    let plain = tokens::plain_form(source)?;
    Ok(Rule::new(Written {
        clauses: parser::clauses(&plain, doubts)?,
        listings: Listings::default(),
        source: join(plain.split_whitespace(), " "),
    }))
}

impl Rule {
    /// The rule that has this between its braces. Whatever an error offers is a rule.
    pub(crate) fn written(source: &str) -> Result<Self, RuleError> {
        read(source, Doubts::Refused).map_err(|mut error| {
            // People paste the whole rule word into the editor.
            if let Some((_, braced)) = source.split_once('{') {
                error.cause =
                    "a rule has no braces inside it, and here it needs none around it".into();
                error.meant = Vec::from_iter(braced.split('}').next().map(String::from));
                error.meant.retain(|inside| source.trim() == word(inside));
            }
            error
                .meant
                .retain(|meant| read(meant, Doubts::Refused).is_ok());
            error
        })
    }
}
