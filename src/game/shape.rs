//! The few kinds of thing that a pile's numbers can be, and how each is read and written.
//!
//! A game names its shape, and its notation, tables, editing and dealing follow from that.

use std::fmt;
use std::iter::repeat_n;
use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::{Either, Itertools};
use rustc_hash::FxHashMap;

use super::limits::LONGEST_LIST;
use super::scan::{self, take_while};
use super::{IllegalMove, Size, Subset};
use crate::text::{closest, join, list, normalised, ranges};

/// More equal rows than this are named by their count.
const MAX_ROWS_REPEATED: usize = 4;

#[derive(Debug, Clone, Copy)]
pub enum Shape<'a> {
    /// One number a pile: how many chips or pins. Only this shape can be split.
    Count,
    /// This many counts a pile, which is two or more.
    Tuple(usize),
    /// One number a pile: which of these vertices a token is on.
    Vertex(Members<'a>),
    /// One pile, written as the members that it holds.
    Set(Members<'a>),
    /// One pile, written as a list of counts.
    List,
    /// One pile, written as a list of counts with the largest first. A count of 0 is dropped.
    Partition,
    /// One pile, written as a count and then a cap on what may be taken, which is no larger.
    Capped,
    /// One pile, written as the occupied places of a row. They are kept in ascending order.
    Places(Places),
}

impl<'a> Shape<'a> {
    /// The names that stand for this shape's numbers in all text, if it has any.
    pub fn names(self) -> Option<&'a Names> {
        match self {
            Self::Vertex(members) | Self::Set(members) => members.names,
            Self::Count
            | Self::Tuple(_)
            | Self::List
            | Self::Partition
            | Self::Capped
            | Self::Places(_) => None,
        }
    }

    /// What one of a pile's numbers is shown as.
    pub fn label(self, number: u64) -> PileLabel<'a> {
        match self.names() {
            Some(names) => PileLabel::Name(names.get(number)),
            None => PileLabel::Number(number),
        }
    }

    /// How many numbers make one pile, or `None` if it takes all those after its rule word.
    pub fn width(self) -> Option<usize> {
        match self {
            Self::Count | Self::Vertex(_) => Some(1),
            Self::Tuple(width) => Some(width),
            Self::Set(_) | Self::List | Self::Partition | Self::Capped | Self::Places(_) => None,
        }
    }

    /// The pile that is written as `numbers`.
    pub(super) fn read(self, numbers: &[u64]) -> Result<Size, ShapeError> {
        match (self, numbers) {
            (Self::Vertex(vertices), &[vertex]) if vertices.index_of(vertex).is_none() => {
                Err(ShapeError::NotAMember(vertex, vertices.noun))
            }
            (Self::Count | Self::Vertex(_), &[number]) => Ok(Size::One(number)),
            (Self::Capped, &[count, cap]) if cap > count => Err(ShapeError::CapTooLarge),
            (Self::Capped, &[count, cap]) => Ok(Size::Two(count, cap)),
            (Self::Tuple(width), _) if numbers.len() == width => {
                Ok(Size::tuple(numbers.iter().copied()))
            }
            (Self::Count | Self::Vertex(_) | Self::Tuple(_) | Self::Capped, _) => {
                Err(ShapeError::WrongCount)
            }
            (Self::Places(places), _) => Self::List.read(&places.sorted(numbers)?),
            (Self::Set(members), _) => members.read_set(numbers),
            (Self::Partition, _) => Self::List.read(&Vec::from_iter(
                numbers.iter().copied().filter(|&it| it > 0),
            )),
            (Self::List, _) if numbers.len() > LONGEST_LIST => Err(ShapeError::LongList),
            (Self::List, _) => Ok(Size::many(numbers.iter().copied())),
        }
    }

    /// The result of a move that is written as `numbers`. The move may still be illegal.
    pub fn read_option(self, numbers: &[u64]) -> Result<Size, IllegalMove> {
        match (self, numbers) {
            (Self::Count | Self::Vertex(_), &[number]) => Ok(Size::One(number)),
            (Self::Count, &[left, right]) => Ok(Size::Two(left, right)),
            (Self::Count, []) => Err(IllegalMove::Forbidden(
                "say what the pile becomes: a number, or one for each part of a split".into(),
            )),
            (Self::Count, _) => Ok(Size::many(numbers.iter().copied().sorted_unstable())),
            (Self::Tuple(width), _) if numbers.len() != width => {
                Err(IllegalMove::needs_numbers(width))
            }
            (Self::Vertex(_), _) => Err(IllegalMove::NeedsVertex),
            (Self::Capped, [] | [_] | [_, _, _, ..]) => Err(IllegalMove::Forbidden(
                "give two numbers: what the pile becomes, and the most that the next move may take"
                    .into(),
            )),
            (
                Self::Tuple(_)
                | Self::Set(_)
                | Self::List
                | Self::Partition
                | Self::Capped
                | Self::Places(_),
                _,
            ) => Ok(self.read(numbers)?),
        }
    }

    /// The piles that replace a pile when a move turns it into `to`.
    #[inline]
    pub fn piles_left(self, to: &Size) -> impl Iterator<Item = Size> + use<> {
        let (first, second) = match (self, to) {
            (Self::Count, Size::Many(_)) => {
                return Either::Right(Vec::from_iter(to.iter()).into_iter().map(Size::One));
            }
            (Self::Count, _) => {
                let (first, second) = to.rows();
                (Size::One(first), second.map(Size::One))
            }
            _ => (to.clone(), None),
        };
        Either::Left(std::iter::once(first).chain(second))
    }

    /// A pile, or what a move leaves, inside a sentence: `5`, `2+3` for a split, `(3,5)` for a pair
    /// or a list, or `{0-3,7}` for a set.
    pub fn name(self, size: &Size) -> String {
        let labels = size.iter().map(|number| self.label(number));
        match self {
            Self::Count => match size {
                Size::Two(0, row) | Size::Two(row, 0) => row.to_string(),
                _ => join(row_names(size), "+"),
            },
            Self::Vertex(_) => join(labels, ""),
            Self::Tuple(_) | Self::List | Self::Partition | Self::Capped => {
                format!("({})", join(labels, ","))
            }
            Self::Set(_) if self.names().is_some() => format!("{{{}}}", join(labels, ",")),
            Self::Set(_) | Self::Places(_) => format!("{{{}}}", ranges(size.iter(), "-").join(",")),
        }
    }

    /// A move's shortest name: `5→3`, or for a set, the members that went and came.
    pub fn name_change(self, from: &Size, to: &Size) -> String {
        if !self.is_a_selection() {
            return format!("{}→{}", self.name(from), self.name(to));
        }
        let (before, after) = (Vec::from_iter(from.iter()), Vec::from_iter(to.iter()));
        let only_in = |these: &[u64], those: &[u64]| {
            let numbers = Vec::from_iter(these.iter().copied().filter(|it| !those.contains(it)));
            let part = self.read(&numbers).ok().filter(|_| !numbers.is_empty())?;
            Some(self.name(&part))
        };
        let went = only_in(&before, &after).map(|name| format!("-{name}"));
        let came = only_in(&after, &before).map(|name| format!("+{name}"));
        went.into_iter().chain(came).collect()
    }

    /// Whether a pile is any number of counts, each with its own track.
    pub fn is_a_list(self) -> bool {
        matches!(self, Self::List | Self::Partition)
    }

    /// Whether a pile's numbers say which things it has, and each may be there or not.
    pub fn is_a_selection(self) -> bool {
        matches!(self, Self::Set(_) | Self::Places(_))
    }

    /// The numbers by which a pile is listed in a table and resized on the analysis board. A set
    /// has only its count of members, and any other pile has its own numbers.
    pub fn dimensions(self, size: &Size) -> Vec<u64> {
        match self {
            Self::Set(_) => vec![size.len() as u64],
            _ => size.iter().collect(),
        }
    }
}

/// Every pile of `width` numbers from `range`, with the last number changing fastest.
pub fn tuples(width: usize, range: RangeInclusive<u64>) -> impl Iterator<Item = Size> {
    repeat_n(range, width)
        .multi_cartesian_product()
        .map(Size::tuple)
}

/// The largest `last` for which `0..=last` gives no more than `most` [`tuples`].
pub fn longest_side(width: usize, most: u64) -> u64 {
    (2..)
        .take_while(|side: &u64| side.pow(width as u32) <= most)
        .count() as u64
}

/// The lengths of some rows, with a long run of equal ones as `(12 of 1)`.
pub(super) fn row_names(rows: &Size) -> Vec<String> {
    let runs = rows.iter().dedup_with_count();
    let names = runs.flat_map(|(count, length)| match count {
        ..=MAX_ROWS_REPEATED => vec![length.to_string(); count],
        _ => vec![format!("({count} of {length})")],
    });
    names.collect()
}

/// A row of places that are numbered from 1.
#[derive(Debug, Clone, Copy)]
pub struct Places {
    /// What a place is called, with its article and its range: "a square from 1 to 1,000".
    pub noun: &'static str,
    pub last: u64,
}

impl Places {
    fn sorted(self, numbers: &[u64]) -> Result<Vec<u64>, ShapeError> {
        let mut places = numbers.to_vec();
        places.sort_unstable();
        if let Some(&outside) = places.iter().find(|place| !(1..=self.last).contains(place)) {
            return Err(ShapeError::NotAMember(outside, self.noun));
        }
        match places.array_windows().find(|[one, next]| one == next) {
            Some([repeated, _]) => Err(ShapeError::Repeated(repeated.to_string())),
            None => Ok(places),
        }
    }
}

/// All that a set may hold, or a token may be on.
#[derive(Debug, Clone, Copy)]
pub struct Members<'a> {
    /// What a member is called, with its article: "a vertex".
    pub noun: &'static str,
    /// The numbers are in ascending order.
    pub numbers: &'a Arc<Vec<u64>>,
    /// If the members have names, their numbers are only ranks, and are never shown.
    pub names: Option<&'a Names>,
}

impl<'a> Members<'a> {
    pub fn label(self, number: u64) -> PileLabel<'a> {
        match self.names {
            Some(names) => PileLabel::Name(names.get(number)),
            None => PileLabel::Number(number),
        }
    }

    pub fn labels_in(self, set: Subset) -> impl Iterator<Item = PileLabel<'a>> {
        self.numbers_in(set).map(move |number| self.label(number))
    }

    /// The members of a set as the items of a list, with each run of numbers as a range.
    pub fn items(self, set: Subset, dash: &str) -> Vec<String> {
        match self.names {
            Some(_) => self.labels_in(set).map(|name| name.to_string()).collect(),
            None => ranges(self.numbers_in(set), dash),
        }
    }

    pub fn numbers_in(self, set: Subset) -> impl Iterator<Item = u64> {
        set.iter().map(move |index| self.numbers[index])
    }

    pub fn index_of(self, number: u64) -> Option<usize> {
        self.numbers.binary_search(&number).ok()
    }

    /// Whether every set of the members fits in a [`Subset`].
    pub fn are_few(self) -> bool {
        self.numbers.len() <= Subset::CAPACITY
    }

    /// The pile that holds the members at these indices, which must ascend.
    pub fn pile_of(self, indices: impl IntoIterator<Item = usize>) -> Size {
        if self.are_few() {
            Size::chosen(indices.into_iter().collect(), self.numbers)
        } else {
            Size::many(indices.into_iter().map(|index| self.numbers[index]))
        }
    }

    fn read_set(self, numbers: &[u64]) -> Result<Size, ShapeError> {
        let index_of = |&number| {
            self.index_of(number)
                .ok_or(ShapeError::NotAMember(number, self.noun))
        };
        let mut indices: Vec<usize> = numbers.iter().map(index_of).try_collect()?;
        indices.sort_unstable();
        match indices.array_windows().find(|[one, next]| one == next) {
            Some(&[index, _]) => Err(ShapeError::Repeated(
                self.label(self.numbers[index]).to_string(),
            )),
            None => Ok(self.pile_of(indices)),
        }
    }
}

/// Why some numbers are not a pile of some shape.
#[derive(Debug, Clone)]
pub enum ShapeError {
    WrongCount,
    /// The number is not one of the things that the noun names.
    NotAMember(u64, &'static str),
    /// Holds the member, as it is shown.
    Repeated(String),
    LongList,
    CapTooLarge,
}

impl From<ShapeError> for IllegalMove {
    fn from(error: ShapeError) -> Self {
        Self::Forbidden(match error {
            ShapeError::WrongCount => return Self::NeedsPair,
            ShapeError::NotAMember(number, noun) => format!("{number} is not {noun} of that pile"),
            ShapeError::Repeated(member) => format!("{member} is listed twice"),
            ShapeError::LongList => "that list is too long".into(),
            ShapeError::CapTooLarge => "the second number may not be more than the pile".into(),
        })
    }
}

pub const LONGEST_NAME: usize = 300;
const NAMES_SHOWN: usize = 6;
/// The memory that a name takes beside its three copies.
const BYTES_PER_NAME: usize = 160;

/// The names of a graph's vertices. Everywhere but in text, a vertex is its rank among them.
#[derive(Debug, PartialEq, Eq)]
pub struct Names {
    /// The names are sorted, with `v2` before `v10`, so the order of a file's lines does not
    /// matter.
    in_order: Vec<String>,
    exact: FxHashMap<String, u64>,
    /// `None` where names differ only by case.
    by_lower_case: FxHashMap<String, Option<u64>>,
}

impl Names {
    /// The names must differ.
    pub fn new(mut in_order: Vec<String>) -> Self {
        in_order.sort_by_cached_key(|name| (sort_key(name), name.clone()));
        let mut exact = FxHashMap::default();
        let mut by_lower_case = FxHashMap::default();
        for (rank, name) in (0..).zip(&in_order) {
            exact.insert(name.clone(), rank);
            let entry = by_lower_case.entry(name.to_lowercase());
            entry
                .and_modify(|shared| *shared = None)
                .or_insert(Some(rank));
        }
        Self {
            in_order,
            exact,
            by_lower_case,
        }
    }

    /// The rank must be one of the graph's.
    pub fn get(&self, rank: u64) -> &str {
        &self.in_order[rank as usize]
    }

    /// The rank of a name. Letter case matters only between names that differ by nothing else.
    pub fn find(&self, name: &str) -> Option<u64> {
        let name = &*normalised(name);
        let in_any_case = || *self.by_lower_case.get(&name.to_lowercase())?;
        self.exact.get(name).copied().or_else(in_any_case)
    }

    /// Takes a name from the front of `rest`: one in quotes, or the fewest words that make one.
    pub fn take(&self, rest: &mut &str) -> Option<u64> {
        let whole = *rest;
        let mut after = whole;
        if let Some(rank) = scan::quoted(&mut after).and_then(|name| self.find(&name)) {
            *rest = after;
            return Some(rank);
        }
        let mut after = whole;
        while !scan::name(&mut after).is_empty() {
            let words = &whole[..whole.len() - after.len()];
            if words.chars().nth(LONGEST_NAME).is_some() {
                break;
            }
            if let Some(rank) = self.find(words) {
                *rest = after;
                return Some(rank);
            }
            after = after.strip_prefix(' ')?;
        }
        None
    }

    /// The name that `typed` is most likely a typo for. A number is no typo for another.
    pub fn closest(&self, typed: &str) -> Option<&str> {
        let could_be_one = typed.len() <= LONGEST_NAME && typed.contains(char::is_alphabetic);
        could_be_one.then(|| closest(typed, self.in_order.iter().map(String::as_str)))?
    }

    /// "its vertices are a, b and c"
    pub fn some_of_them(&self) -> String {
        let mut shown = Vec::from_iter(self.in_order.iter().take(NAMES_SHOWN).cloned());
        if self.in_order.len() > NAMES_SHOWN {
            shown.push(format!("{} more", self.in_order.len() - NAMES_SHOWN));
        }
        format!("its vertices are {}", list(shown, "and"))
    }

    pub fn bytes(&self) -> usize {
        let each = self
            .in_order
            .iter()
            .map(|name| BYTES_PER_NAME + 3 * name.len());
        each.sum()
    }
}

/// What one number of a pile is shown as.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PileLabel<'a> {
    Number(u64),
    Name(&'a str),
}

impl fmt::Display for PileLabel<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

/// A name as runs of letters, each with the length and the digits of the number after it.
fn sort_key(name: &str) -> Vec<(String, usize, String)> {
    let mut rest = name;
    let mut key = Vec::new();
    while !rest.is_empty() {
        let letters = take_while(&mut rest, |c| !c.is_ascii_digit());
        let digits = take_while(&mut rest, |c| c.is_ascii_digit());
        key.push((letters.to_lowercase(), digits.len(), digits.into()));
    }
    key
}
