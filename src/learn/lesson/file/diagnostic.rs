//! A complaint about a lesson file, and the line that it belongs to.

use toml::Spanned;

use crate::text::{closest, printable, shorten};

const LONGEST_MESSAGE: usize = 300;
const MAX_TOLD: usize = 500;
/// How a message of the parser's ends, and what to do about that.
const ADVICE: [(&str, &str); 4] = [
    ("`idea`, `step`", "a step's keys go below a line [[step]]"),
    ("a string", "put the text in quotes"),
    (
        "a sequence",
        "write a list as [\"one\", \"two\"], and start a step with [[step]]",
    ),
    (
        "a map",
        "write a table, with \"this\" = \"that\" on each line",
    ),
];

pub struct Diagnostic {
    /// The byte of the file that it starts at.
    pub at: usize,
    pub message: String,
}

impl Diagnostic {
    pub fn at<T>(place: &Spanned<T>, message: impl ToString) -> Self {
        Self {
            at: place.span().start,
            message: message.to_string(),
        }
    }
}

impl From<toml::de::Error> for Diagnostic {
    fn from(error: toml::de::Error) -> Self {
        let mut message = error.message().to_owned();
        if let Some((_, advice)) = ADVICE.iter().find(|(end, _)| message.ends_with(end)) {
            message = format!("{message}; {advice}");
        }
        if let Some(meant) = word_meant(&message) {
            message = meant;
        }
        let at = error.span().unwrap_or_default().start;
        Self { at, message }
    }
}

/// The parser lists every key or value that it knows, in backquotes, after the one that it found.
fn word_meant(message: &str) -> Option<String> {
    let (start, known) = message.split_once(", expected one of")?;
    let found = start.split('`').nth(1)?;
    let meant = closest(found, known.split('`').skip(1).step_by(2))?;
    Some(format!("{start}; did you mean `{meant}`?"))
}

/// Each complaint with its line's number, in the order of the file.
pub fn describe(text: &str, mut faults: Vec<Diagnostic>) -> Vec<String> {
    let ends = Vec::from_iter(text.match_indices('\n').map(|(at, _)| at));
    faults.sort_by_key(|fault| fault.at);
    let mut described = Vec::from_iter(faults.iter().map(|Diagnostic { at, message }| {
        let line = 1 + ends.partition_point(|end| end < at);
        format!(
            "line {line}: {}",
            printable(&shorten(message.trim(), LONGEST_MESSAGE))
        )
    }));
    described.dedup();
    if let more @ 1.. = described.len().saturating_sub(MAX_TOLD) {
        described.truncate(MAX_TOLD);
        described.push(format!("there are {more} more"));
    }
    described
}
