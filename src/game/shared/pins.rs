//! For games on a row of pins, in which a move opens a gap or only splits the row.

use std::ops::Range;

use crate::game::figure::{Choice, Cuts, Lane, Part, PileView, Pins, Track};
use crate::game::ruleset::{KeyWords, Options, Typed};
use crate::game::{IllegalMove, Size};

/// A wider gap is chosen by its two ends.
const WIDEST_GAP_BY_ANY_PIN: u64 = 32;
/// The track of the splits that take nothing. It follows that of the gaps.
pub const CUTS: usize = 1;

pub const TAKING: KeyWords = KeyWords {
    track: "row",
    choice: "pins",
    verb: "take",
    typing: "Type the amount",
    typed: Typed::Arrow,
};

pub const TAKING_OR_CUTTING: KeyWords = KeyWords {
    track: "take/split",
    choice: "where",
    verb: "move",
    ..TAKING
};

pub const CUTTING: KeyWords = KeyWords {
    track: "row",
    choice: "where",
    verb: "split",
    typing: "Type the left row's length",
    typed: Typed::Shorthand,
};

/// The splits of `pins`, with the left row growing up to `longest_left`.
pub fn splits(pins: u64, longest_left: u64) -> impl Iterator<Item = Size> {
    (1..longest_left + 1).map(move |left| Size::Two(left, pins - left))
}

/// What splitting off `left` pins leaves, if there are that many.
pub fn split_off(pins: u64, left: u64) -> Result<Size, IllegalMove> {
    let right = pins.checked_sub(left).ok_or(IllegalMove::TooMany(pins))?;
    Ok(Size::Two(left, right))
}

/// Whether a move leaves two rows, with every pin still standing.
pub fn is_a_cut(pins: u64, to: &Size) -> bool {
    matches!(to.rows(), (left, Some(right)) if left.checked_add(right) == Some(pins))
}

/// The pins that a move knocks down. One that does not say where takes from the right end.
fn gap(pins: u64, to: &Size) -> Range<u64> {
    match *to {
        Size::Two(left, right) => left..pins - right,
        _ => to.number()..pins,
    }
}

/// The pins are counted from the left of their row.
pub fn describe(pile: usize, pins: u64, to: &Size) -> String {
    let gap = gap(pins, to);
    let (first, last) = (gap.start + 1, gap.end);
    let rows = format!("{} and {}", gap.start, pins - gap.end);
    let taken = match gap.end - gap.start {
        0 => return format!("split pile {pile} into {rows}"),
        1 => format!("pin {first}"),
        2 => format!("pins {first} and {last}"),
        _ => format!("pins {first} to {last}"),
    };
    match to.rows() {
        (_, Some(_)) => format!("take {taken} from pile {pile}, leaving {rows}"),
        (_, None) => format!("take {taken} from pile {pile}"),
    }
}

pub fn lane(view: &PileView, cuts: Cuts) -> Lane {
    let standing = view.now.number();
    let preview = view.preview.as_ref();
    Lane::Pins(Pins {
        at_start: view.start.number(),
        standing,
        falling: preview.map_or(0..0, |to| gap(standing, to)),
        cuts,
    })
}

/// Every gap from left to right, and then every cut, mirror images included.
pub fn tracks(pins: u64, options: Options) -> Vec<Track> {
    let mut gaps = Vec::new();
    for option in options {
        let gap = gap(pins, &option);
        gaps.push(pins - gap.end..pins - gap.start);
        gaps.push(gap);
    }
    gaps.sort_unstable_by_key(|gap| (gap.start, gap.end));
    gaps.dedup();

    let has_only_cuts = gaps.iter().all(Range::is_empty);
    let mut tracks = vec![Track::new(); CUTS + 1];
    for Range { start, end } in gaps {
        let (track, number, parts) = match end - start {
            0 if has_only_cuts => (CUTS, start, vec![Part::Pin(start - 1), Part::Cut(start)]),
            0 => (CUTS, start, vec![Part::Cut(start)]),
            width @ ..=WIDEST_GAP_BY_ANY_PIN => (0, width, (start..end).map(Part::Pin).collect()),
            width => (0, width, vec![Part::Pin(start), Part::Pin(end - 1)]),
        };
        tracks[track].push(Choice {
            leaves: Size::Two(start, pins - end),
            number,
            parts,
        });
    }
    tracks
}
