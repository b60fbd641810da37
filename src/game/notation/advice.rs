//! Turns an error's offers into whole lines, and keeps only those that are then accepted.

use crate::game::ParseError;
use crate::game::error::LONGEST_OFFER;

/// `is_accepted` is what refused `line` with `error`. In a line too long to repeat, an offer stays as
/// the few words to put in place of those that the error quotes.
pub fn with_whole_lines(
    error: ParseError,
    line: &str,
    mut is_accepted: impl FnMut(&str) -> bool,
) -> ParseError {
    let Some(place) = error.place().filter(|_| line.len() <= LONGEST_OFFER) else {
        return error;
    };
    let whole_line = |offer: &String| {
        let line = [&line[..place.start], offer, &line[place.end..]].concat();
        line.replace(char::is_whitespace, " ").trim().to_owned()
    };
    let offers = Vec::from_iter(
        error
            .offers()
            .iter()
            .map(whole_line)
            .filter(|line| is_accepted(line)),
    );
    error.offering(offers)
}
