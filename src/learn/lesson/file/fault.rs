//! A complaint about a lesson file, and the line that it belongs to.

use toml::Spanned;

use crate::text::{printable, shorten};

const LONGEST_MESSAGE: usize = 300;

pub struct Fault {
    /// The byte of the file that it starts at.
    pub at: usize,
    pub message: String,
}

impl Fault {
    pub fn at<T>(place: &Spanned<T>, message: impl ToString) -> Self {
        Self {
            at: place.span().start,
            message: message.to_string(),
        }
    }
}

impl From<toml::de::Error> for Fault {
    fn from(error: toml::de::Error) -> Self {
        Self {
            at: error.span().unwrap_or_default().start,
            message: error.message().to_owned(),
        }
    }
}

/// Finds the line of any byte of a text.
pub struct Lines<'t> {
    text: &'t str,
    starts: Vec<usize>,
}

impl<'t> Lines<'t> {
    pub fn of(text: &'t str) -> Self {
        let mut starts = vec![0];
        starts.extend(text.match_indices('\n').map(|(at, _)| at + 1));
        Self { text, starts }
    }

    /// From 1.
    pub fn number(&self, byte: usize) -> usize {
        self.starts.partition_point(|&start| start <= byte)
    }

    /// Each complaint with its line's number, in the order of the file.
    pub fn describe(&self, mut faults: Vec<Fault>) -> Vec<String> {
        faults.sort_by_key(|fault| fault.at);
        let mut described = Vec::new();
        for fault in faults {
            let number = self.number(fault.at);
            let rest = &self.text[self.starts[number - 1]..];
            let line = rest.lines().next().unwrap_or_default();
            let advice = if line.contains("= “") || line.contains("=“") {
                "; use straight quotes (\"), not curly ones"
            } else {
                ""
            };
            let message = printable(&shorten(fault.message.trim(), LONGEST_MESSAGE));
            described.push(format!("line {number}: {message}{advice}"));
        }
        described.dedup();
        described
    }
}
