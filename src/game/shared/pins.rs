//! For games on a row of pins, in which a move opens a gap or only splits the row.

use std::ops::Range;

use super::chips;
use crate::game::figure::{Choice, Cuts, Lane, Part, Pins, Track, View};
use crate::game::ruleset::{Controls, Options, Typed};
use crate::game::{IllegalMove, Remains, State};

/// A wider gap is chosen by its two ends.
const WIDEST_GAP_BY_ANY_PIN: u64 = 32;
/// The track of the splits that take nothing. It follows that of the gaps.
const CUTS: usize = 1;

pub const CONTROLS: Controls = Controls {
    track: "row",
    choice: "pins",
    verb: "take",
    typing: "Type the amount",
    typed: Typed::Arrow,
};

/// For a game whose moves may take pins, and may instead only split the row.
pub const CONTROLS_WITH_CUTS: Controls = Controls {
    track: "take/split",
    choice: "where",
    verb: "move",
    typing: "Type the amount",
    typed: Typed::Arrow,
};

/// The splits of `pins`, with the left row growing up to `longest_left`.
pub fn splits(pins: u64, longest_left: u64) -> impl Iterator<Item = Remains> {
    (1..longest_left + 1).map(move |left| Remains::Split {
        left,
        right: pins - left,
    })
}

/// What splitting off `left` pins leaves, if there are that many.
pub fn split_off(from: &State, left: u64) -> Result<Remains, IllegalMove> {
    let pins = from.number();
    let right = pins.checked_sub(left).ok_or(IllegalMove::TooMany(pins))?;
    Ok(Remains::Split { left, right })
}

/// Whether a move leaves two rows, with every pin still standing.
pub fn is_a_cut(from: &State, to: &Remains) -> bool {
    match *to {
        Remains::Split {
            left: left @ 1..,
            right: right @ 1..,
        } => left.checked_add(right) == Some(from.number()),
        Remains::Split { .. } | Remains::Whole(_) => false,
    }
}

/// The pins that a move knocks down. One that does not say where takes from the right end.
fn gap(pins: u64, remains: &Remains) -> Range<u64> {
    match *remains {
        Remains::Whole(ref row) => row.number()..pins,
        Remains::Split { left, right } => left..pins - right,
    }
}

pub fn describe(pile: usize, from: &State, to: &Remains) -> String {
    match *to {
        Remains::Split { left, right } if is_a_cut(from, to) => {
            format!("split pile {pile} into {left} and {right}")
        }
        _ => chips::describe(pile, from, to),
    }
}

/// With the pins counted from the left of their row.
pub fn describe_by_pins(pile: usize, from: &State, to: &Remains) -> String {
    let gap = gap(from.number(), to);
    let (first, last) = (gap.start + 1, gap.end);
    let pins = match gap.end - gap.start {
        0 => return describe(pile, from, to),
        1 => format!("pin {first}"),
        2 => format!("pins {first} and {last}"),
        _ => format!("pins {first} to {last}"),
    };
    match to.listed_form() {
        Remains::Split { .. } => {
            let (left, right) = (gap.start, from.number() - gap.end);
            format!("take {pins} from pile {pile}, leaving {left} and {right}")
        }
        Remains::Whole(_) => format!("take {pins} from pile {pile}"),
    }
}

pub fn lane(view: &View, cuts: Cuts) -> Lane {
    let standing = view.now.number();
    let preview = view.preview.as_ref();
    Lane::Pins(Pins {
        at_start: view.start.number(),
        standing,
        falling: preview.map_or(0..0, |remains| gap(standing, remains)),
        cuts,
    })
}

/// Every gap from left to right, and then every cut, mirror images included.
pub fn tracks(from: &State, options: Options) -> Vec<Track> {
    let pins = from.number();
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
        let leaves = Remains::Split {
            left: start,
            right: pins - end,
        };
        tracks[track].push(Choice {
            leaves,
            number,
            parts,
        });
    }
    tracks
}

pub fn typed_on_track(from: &State, track: usize, number: u64) -> Result<Remains, IllegalMove> {
    if track == CUTS {
        split_off(from, number)
    } else {
        chips::take(from, number)
    }
}
