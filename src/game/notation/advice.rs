//! Turns an error's offers into whole lines, and keeps only those that are then accepted.

use crate::game::ParseError;
use crate::game::error::LONGEST_OFFER;
use crate::text::join;

/// A line may have several faults, and each needs its own repair.
const MOST_REPAIRS: usize = 20;

/// `read` is what refused `line` with `error`. In a line too long to repeat, an offer stays as the
/// few words to put in place of those that the error quotes.
pub fn with_whole_lines(
    error: ParseError,
    line: &str,
    mut read: impl FnMut(&str) -> Result<(), ParseError>,
) -> ParseError {
    let mut offers = Vec::new();
    for (meaning, offer) in error.offers().iter().enumerate() {
        if line.len() <= LONGEST_OFFER {
            offers.extend(repaired(line, &error, meaning, &mut read));
        } else if error.offers().iter().all(|offer| !offer.is_empty()) {
            offers.push(offer.clone());
        }
    }
    error.offering(offers)
}

/// The line with the offer at index `meaning` taken for this fault and for each that follows.
fn repaired(
    line: &str,
    error: &ParseError,
    meaning: usize,
    read: &mut impl FnMut(&str) -> Result<(), ParseError>,
) -> Option<String> {
    let mut line = line.to_owned();
    let mut error = error.clone();
    for _ in 0..MOST_REPAIRS {
        let offer = error.offers().get(meaning).or(error.offers().last())?;
        line.replace_range(error.place()?, offer);
        let words = line.split(|c: char| c.is_whitespace() || c == '\u{feff}');
        line = join(words.filter(|word| !word.is_empty()), " ");
        match read(&line) {
            Ok(()) => return Some(line),
            Err(next) => error = next,
        }
    }
    None
}
