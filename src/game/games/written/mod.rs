//! Written rules: the user lists what a pile of `n` may become, as in `n-k for k in 1..n/2`.

mod clause;
mod expression;
mod listing;
mod moves;
mod parser;
mod slip;
#[cfg(test)]
mod tests;
mod theory;
mod tokens;

pub use slip::Slip;

use crate::game::error::complaint;
use crate::game::shared::entry::{Entry, Family, Maker, Reading, Sample};
use crate::game::{ParseError, Rule};
use crate::text::join;
use listing::Listings;
use moves::Written;
use slip::Text;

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
fn scan(rest: &mut &str, _reading: Reading) -> Result<String, ParseError> {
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

fn make(braced: &str) -> Result<Rule, ParseError> {
    let source = &braced[1..braced.len() - 1];
    Rule::written(source).map_err(|slip| {
        let error = ParseError::new(slip.with_its_place(source));
        error.offering(slip.meant.map(|meant| word(&meant)))
    })
}

impl Rule {
    /// The rule that has this between its braces.
    pub(crate) fn written(source: &str) -> Result<Self, Slip> {
        let plain = tokens::plain_form(source)?;
        if let Some((_, braced)) = plain.split_once('{') {
            let opener = plain.len() - braced.len() - 1;
            let cause = "a rule has no braces inside it; round brackets group";
            let is_whole_word = plain[..opener].trim().trim_end_matches(':') == ENTRY.name;
            let inside = braced.split('}').next().filter(|_| is_whole_word);
            return Err(Slip {
                meant: inside.map(String::from),
                ..Text(&plain).slip(opener..opener + 1, cause)
            });
        }
        Ok(Self::new(Written {
            clauses: parser::clauses(&plain)?,
            listings: Listings::default(),
            source: join(plain.split_whitespace(), " "),
        }))
    }
}
