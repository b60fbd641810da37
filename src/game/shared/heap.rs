//! Games on one heap of chips or one row of pins. Such a game gives its moves and its look, and its
//! notation, its words and its figure follow.

use std::ops::Range;

use crate::game::figure::{
    Choice, Cuts, Grouping, Handle, Lane, Part, PileView, Pins, Stack, Track,
};
use crate::game::ruleset::{Figure, KeyWords, MoveWords, Moves, Options, Profile, Typed, Verb};
use crate::game::shape::row_names;
use crate::game::{IllegalMove, Shape, Size};
use crate::text::{count, list};

/// A game on one heap. Each method has the contract that it has in [`Moves`] or [`Figure`].
pub trait Heap {
    fn profile(&self) -> Profile;

    fn look(&self) -> Look;

    fn options(&self, size: u64) -> Options<'_>;

    /// Whether a move may leave more than two rows.
    fn may_leave_many_rows(&self) -> bool {
        false
    }

    /// With [`Look::Chips`], `to` is never a split. It has more than two rows only if it may.
    fn check(&self, size: u64, to: &Size) -> Result<(), IllegalMove>;

    fn bytes(&self) -> usize {
        0
    }

    fn source(&self) -> Option<String> {
        None
    }

    fn remark(&self, _size: u64) -> Option<String> {
        None
    }
}

/// How a heap is drawn, which follows from what its moves do.
pub enum Look {
    /// No move splits the heap.
    Chips(Grouping),
    /// Every move knocks down some pins.
    Pins(Aim),
    /// A move may knock down pins, or only split the row.
    PinsOrCuts,
    /// Every move only splits the row.
    Cuts,
}

impl Look {
    fn aim(&self) -> Aim {
        match *self {
            Self::Pins(aim) => aim,
            _ => Aim::Run,
        }
    }
}

/// What a player aims at, to knock pins down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// Any run of pins that the rule allows.
    Run,
    PinOrPair,
    /// One pin, whose neighbours fall with it.
    Middle,
}

impl<Game: Heap> Moves for Game {
    fn profile(&self) -> Profile {
        Heap::profile(self)
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Count
    }

    fn options(&self, from: &Size) -> Options<'_> {
        Heap::options(self, from.number())
    }

    fn check(&self, from: &Size, to: &Size) -> Result<(), IllegalMove> {
        match (self.look(), to) {
            (Look::Chips(_), Size::Two(..) | Size::Many(_)) => Err(IllegalMove::CannotSplit),
            (_, Size::Many(_)) if !self.may_leave_many_rows() => Err(IllegalMove::Forbidden(
                "a move in this game leaves at most two rows".into(),
            )),
            _ => Heap::check(self, from.number(), to),
        }
    }

    fn shorthand(&self, from: &Size, number: u64) -> Result<Size, IllegalMove> {
        match self.look() {
            Look::Cuts => split_off(from.number(), number),
            _ => take(from.number(), number),
        }
    }

    fn describe(&self, pile: usize, from: &Size, to: &Size) -> MoveWords {
        match self.look() {
            Look::Chips(_) => describe_chips(pile, from.number() - to.number()),
            _ if to.len() > 2 => describe_many_rows(pile, from.number(), to),
            look => describe_pins(pile, from.number(), to, look.aim()),
        }
    }

    fn chips(&self, pile: &Size) -> u64 {
        pile.number()
    }

    fn bytes(&self) -> usize {
        Heap::bytes(self)
    }

    fn source(&self) -> Option<String> {
        Heap::source(self)
    }
}

impl<Game: Heap> Figure for Game {
    fn controls(&self) -> KeyWords {
        match self.look() {
            Look::Chips(_) => TAKING_CHIPS,
            Look::Pins(aim) => KeyWords {
                choice: match aim {
                    Aim::Run => &["pins"],
                    Aim::PinOrPair => &["next pin or pair"],
                    Aim::Middle => &["pin"],
                },
                ..TAKING_PINS
            },
            Look::PinsOrCuts => TAKING_OR_CUTTING,
            Look::Cuts => CUTTING,
        }
    }

    fn lane(&self, view: &PileView) -> Lane {
        let (at_start, now) = (view.start.number(), view.now.number());
        let pins = |cuts: Cuts| Pins {
            at_start,
            standing: now,
            falling: view.preview.as_ref().map_or(0..0, |to| gap(now, to)),
            splits: view
                .preview
                .iter()
                .flat_map(|to| splits_in(now, to))
                .collect(),
            cuts,
        };
        match self.look() {
            Look::Chips(grouping) => Lane::Chips(vec![Stack {
                at_start,
                now,
                staying: view.after().number(),
                grouping,
            }]),
            Look::Pins(_) => Lane::Pins(pins(Cuts::Never)),
            Look::PinsOrCuts | Look::Cuts => Lane::Pins(pins(Cuts::Possible)),
        }
    }

    fn tracks(&self, from: &Size) -> Vec<Track> {
        let size = from.number();
        match self.look() {
            Look::Chips(_) => chip_tracks(size, Heap::options(self, size)),
            look => pin_tracks(size, Heap::options(self, size), look.aim()),
        }
    }

    /// Where a row can lose pins or be split, the player first says which.
    fn handles(&self, pile: usize, from: &Size) -> Vec<Handle> {
        let pins = from.number();
        let has = |cut: bool| Heap::options(self, pins).any(|to| is_a_cut(pins, &to) == cut);
        if !(matches!(self.look(), Look::PinsOrCuts) && has(true) && has(false)) {
            return Vec::new();
        }
        let handle = |verb: &str| Handle {
            words: format!("{verb} row {pile}"),
            number: None,
            part: None,
        };
        vec![handle("knock down pins in"), handle("split")]
    }

    fn remark(&self, now: &Size) -> Option<String> {
        Heap::remark(self, now.number())
    }

    fn typed_on_track(&self, from: &Size, track: usize, number: u64) -> Result<Size, IllegalMove> {
        match (self.look(), track) {
            (Look::Chips(_), _) => self.shorthand(from, number),
            (_, CUTS) => split_off(from.number(), number),
            _ => Err(IllegalMove::Forbidden(
                "no move in this row starts at that pin".into(),
            )),
        }
    }
}

pub const TAKING_CHIPS: KeyWords = KeyWords {
    noun: "pile",
    choice: &["more", "fewer"],
    verb: "take",
    typing: "Type the amount",
    runs_leftward: true,
    ..KeyWords::ONE_CHOICE
};

pub fn describe_chips(pile: usize, amount: u64) -> MoveWords {
    MoveWords::in_a_pile(Verb::Take, format!("{amount} from pile {pile}"))
}

/// What taking `amount` leaves, if there are that many.
fn take(chips: u64, amount: u64) -> Result<Size, IllegalMove> {
    let left = chips.checked_sub(amount);
    left.map(Size::One).ok_or(IllegalMove::TooMany(chips))
}

/// How many chips a move takes, which must be at least one, and no more than there are.
pub fn amount_taken(chips: u64, to: &Size) -> Result<u64, IllegalMove> {
    match chips.checked_sub(to.iter().fold(0, u64::saturating_add)) {
        None => Err(IllegalMove::TooMany(chips)),
        Some(0) => Err(IllegalMove::NothingTaken),
        Some(amount) => Ok(amount),
    }
}

/// Each of the options must leave one pile.
fn chip_tracks(chips: u64, options: Options) -> Vec<Track> {
    let choice = |leaves: Size| {
        let amount = chips - leaves.number();
        Choice::of_chips(leaves, 0, amount)
    };
    vec![options.map(choice).collect()]
}

/// A click on any pin of a gap up to this wide chooses it. A wider gap is chosen by its two ends.
const WIDEST_GAP_BY_ANY_PIN: u64 = 32;
/// The index of the track of splits that take nothing. Track 0 has the gaps.
const CUTS: usize = 1;

const TAKING_PINS: KeyWords = KeyWords {
    noun: "row",
    choice: &["pins"],
    verb: "knock down",
    typing: "Type a pin's place in its row",
    typed: Typed::Arrow,
    ..KeyWords::ONE_CHOICE
};

const TAKING_OR_CUTTING: KeyWords = KeyWords {
    handle: "knock down or split",
    choice: &["where"],
    verb: "move",
    next: "a place in the row",
    ..TAKING_PINS
};

const CUTTING: KeyWords = KeyWords {
    noun: "row",
    choice: &["where"],
    verb: "split",
    typing: "Type the left row's length",
    ..KeyWords::ONE_CHOICE
};

/// The splits of `pins`, with the left row growing up to `longest_left`.
pub fn splits(pins: u64, longest_left: u64) -> impl Iterator<Item = Size> {
    (1..longest_left + 1).map(move |left| Size::Two(left, pins - left))
}

/// What splitting off `left` pins leaves, if there are that many.
fn split_off(pins: u64, left: u64) -> Result<Size, IllegalMove> {
    let right = pins.checked_sub(left).ok_or(IllegalMove::TooMany(pins))?;
    Ok(Size::Two(left, right))
}

/// Whether a move leaves several rows, with every pin still standing.
pub fn is_a_cut(pins: u64, to: &Size) -> bool {
    to.iter().all(|row| row < pins) && to.iter().try_fold(0, u64::checked_add) == Some(pins)
}

/// The pins that a move knocks down. A move that does not say where takes from the right end.
fn gap(pins: u64, to: &Size) -> Range<u64> {
    match *to {
        Size::Two(left, right) => left..pins - right,
        _ => to.iter().sum()..pins,
    }
}

/// Where a move parts two pins that both stay, as the number of pins on the left.
fn splits_in(pins: u64, to: &Size) -> Vec<u64> {
    if to.len() == 2 && !is_a_cut(pins, to) {
        return Vec::new();
    }
    let ends = to.iter().scan(0, |end, row| {
        *end += row;
        Some(*end)
    });
    ends.take(to.len() - 1).collect()
}

/// The words for a move that leaves three rows or more.
fn describe_many_rows(pile: usize, pins: u64, to: &Size) -> MoveWords {
    let rows = match to.list() {
        [first, .., last] if first == last => format!("{} rows of {first}", to.len()),
        _ => format!("rows of {}", list(row_names(to), "and")),
    };
    match pins - to.iter().sum::<u64>() {
        0 => MoveWords::in_a_pile(Verb::Split, format!("row {pile} into {rows}")),
        taken => {
            let rest = format!("{} in row {pile}, leaving {rows}", count(taken, "pin"));
            MoveWords::in_a_pile(Verb::KnockDown, rest)
        }
    }
}

/// The pins are counted from the left of their row.
fn describe_pins(pile: usize, pins: u64, to: &Size, aim: Aim) -> MoveWords {
    let gap = gap(pins, to);
    let (first, last) = (gap.start + 1, gap.end);
    let rows = format!("{} and {}", gap.start, pins - gap.end);
    let taken = match gap.end - gap.start {
        0 => return MoveWords::in_a_pile(Verb::Split, format!("row {pile} into {rows}")),
        1 => format!("pin {first}"),
        2 if aim == Aim::Middle => format!("pin {} and its neighbour", aimed_pin(&gap, pins, aim)),
        _ if aim == Aim::Middle => format!("pin {} and its neighbours", aimed_pin(&gap, pins, aim)),
        2 => format!("pins {first} and {last}"),
        _ => format!("pins {first} to {last}"),
    };
    let rest = match to.rows() {
        (_, Some(_)) => format!("{taken} in row {pile}, leaving rows of {rows}"),
        (_, None) => format!("{taken} in row {pile}"),
    };
    MoveWords::in_a_pile(Verb::KnockDown, rest)
}

/// The pin that stands for a gap, counted from 1: the middle one, or the one at its inner end.
fn aimed_pin(gap: &Range<u64>, pins: u64, aim: Aim) -> u64 {
    let starts_the_row = gap.start == 0 && gap.end < pins;
    match aim {
        Aim::Middle if gap.start == 0 && gap.end <= 2 => 1,
        Aim::Middle => gap.start + 2,
        _ if starts_the_row => gap.end,
        _ => gap.start + 1,
    }
}

/// Every gap from left to right, and then every cut, mirror images included. The moves that leave
/// more than two rows come last in each.
fn pin_tracks(pins: u64, options: Options, aim: Aim) -> Vec<Track> {
    let (many, options): (Vec<Size>, Vec<Size>) = options.partition(|option| option.len() > 2);
    let mut gaps = Vec::new();
    for option in options {
        let gap = gap(pins, &option);
        gaps.push(pins - gap.end..pins - gap.start);
        gaps.push(gap);
    }
    gaps.sort_unstable_by_key(|gap| (gap.start, gap.end));
    gaps.dedup();

    let has_only_cuts =
        gaps.iter().all(Range::is_empty) && many.iter().all(|to| is_a_cut(pins, to));
    let parts_of_cut = |left: u64| {
        let pin = has_only_cuts.then(|| Part::Pin(left - 1));
        pin.into_iter().chain([Part::Cut(left)])
    };
    let mut tracks = vec![Track::new(); CUTS + 1];
    for Range { start, end } in gaps {
        let aimed = aimed_pin(&(start..end), pins, aim);
        let (track, number, parts) = match end - start {
            0 => (CUTS, start, parts_of_cut(start).collect()),
            _ if aim == Aim::Middle && pins > 2 => (0, aimed, vec![Part::Pin(aimed - 1)]),
            1..=WIDEST_GAP_BY_ANY_PIN => (0, aimed, (start..end).map(Part::Pin).collect()),
            _ => (0, aimed, vec![Part::Pin(start), Part::Pin(end - 1)]),
        };
        tracks[track].push(Choice {
            leaves: Size::Two(start, pins - end),
            number,
            parts,
        });
    }
    for leaves in many {
        let (gap, splits) = (gap(pins, &leaves), splits_in(pins, &leaves));
        let (track, number) = match gap.is_empty() {
            true => (CUTS, splits[0]),
            false => (0, gap.start + 1),
        };
        let cuts = splits.into_iter().flat_map(parts_of_cut);
        let parts = cuts.chain(gap.take(1).map(Part::Pin)).collect();
        tracks[track].push(Choice {
            leaves,
            number,
            parts,
        });
    }
    tracks
}
