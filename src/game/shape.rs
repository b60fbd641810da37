//! The few kinds of thing that a pile's numbers can be, and how each is read and written.
//!
//! A game names its shape, and its notation, tables, editing and dealing follow from that.

use super::moves::NONE;
use super::notation::written_name;
use super::{IllegalMove, Label, Names, Numbers, Remains, Size, State, Subset};
use crate::text::{join, ranges};

#[derive(Debug, Clone, Copy)]
pub enum Shape<'a> {
    /// One number a pile: how many chips or pins. Only this shape can be split.
    Count,
    /// Two counts a pile.
    Pair,
    /// One number a pile: which of these vertices a token is on.
    Vertex(Members<'a>),
    /// One pile, written as those of the members that it holds.
    Set(Members<'a>),
    /// One pile, written as a list of up to 64 counts.
    List,
    /// One pile, written as a count and then a cap on what may be taken, which is no larger.
    Capped,
    /// One pile, written as the places of a row that hold something. It is kept as a rising list.
    Places(Places),
}

/// A row of places that are numbered from 1.
#[derive(Debug, Clone, Copy)]
pub struct Places {
    /// What one is called, with its article and its range: "a square from 1 to 1,000".
    pub noun: &'static str,
    pub last: u64,
}

impl Places {
    fn rising(self, numbers: &[u64]) -> Result<Vec<u64>, Misfit> {
        let mut places = numbers.to_vec();
        places.sort_unstable();
        if let Some(&outside) = places.iter().find(|place| !(1..=self.last).contains(place)) {
            return Err(Misfit::Stranger(outside, self.noun));
        }
        match places.array_windows().find(|[one, next]| one == next) {
            Some([repeated, _]) => Err(Misfit::Repeated(repeated.to_string())),
            None => Ok(places),
        }
    }
}

/// Places inside a sentence: `{1-3,7}`.
fn name_places(places: impl IntoIterator<Item = u64>) -> String {
    format!("{{{}}}", ranges(places, "-").join(","))
}

/// All that a set may hold, or a token may be on.
#[derive(Debug, Clone, Copy)]
pub struct Members<'a> {
    /// What one is called, with its article: "a vertex".
    pub noun: &'static str,
    /// Rising. A set has at most [`Subset::CAPACITY`] of them.
    pub numbers: &'a [u64],
    /// If they have names, their numbers are only their ranks, and are never shown.
    pub names: Option<&'a Names>,
}

/// Why some numbers are not a pile of some shape.
#[derive(Debug, Clone)]
pub enum Misfit {
    WrongCount,
    /// The number is not one of the things that the noun names.
    Stranger(u64, &'static str),
    /// Holds the member, as it is shown.
    Repeated(String),
    LongList,
    CapTooLarge,
}

impl From<Misfit> for IllegalMove {
    fn from(misfit: Misfit) -> Self {
        Self::Forbidden(match misfit {
            Misfit::WrongCount => return Self::NeedsPair,
            Misfit::Stranger(number, noun) => format!("{number} is not {noun} of that pile"),
            Misfit::Repeated(member) => format!("{member} is listed twice"),
            Misfit::LongList => "that list is too long, or its numbers are too large".into(),
            Misfit::CapTooLarge => "the second number may not be more than the pile".into(),
        })
    }
}

impl<'a> Members<'a> {
    pub fn label(self, number: u64) -> Label<'a> {
        match self.names {
            Some(names) => Label::Name(names.get(number)),
            None => Label::Number(number),
        }
    }

    pub fn labels_in(self, set: Subset) -> impl Iterator<Item = Label<'a>> {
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

    /// A set inside a sentence: `{0-3,7}`.
    pub fn name(self, set: Subset) -> String {
        format!("{{{}}}", self.items(set, "-").join(","))
    }

    fn set_of(self, numbers: &[u64]) -> Result<Subset, Misfit> {
        let mut set = Subset::default();
        for &number in numbers {
            let index = self
                .index_of(number)
                .ok_or(Misfit::Stranger(number, self.noun))?;
            if set.contains(index) {
                return Err(Misfit::Repeated(self.label(number).to_string()));
            }
            set = set | Subset::only(index);
        }
        Ok(set)
    }

    /// Whether a [`Size`] must hold ranks, because the numbers themselves would not fit.
    fn needs_ranks(self) -> bool {
        self.numbers
            .last()
            .is_some_and(|&largest| largest > u16::MAX.into())
    }
}

impl<'a> Shape<'a> {
    /// The names that stand for this shape's numbers in all text, if it has any.
    pub fn names(self) -> Option<&'a Names> {
        match self {
            Self::Vertex(members) | Self::Set(members) => members.names,
            Self::Count | Self::Pair | Self::List | Self::Capped | Self::Places(_) => None,
        }
    }

    /// What one of a pile's numbers is shown as.
    pub fn label(self, number: u64) -> Label<'a> {
        match self.names() {
            Some(names) => Label::Name(names.get(number)),
            None => Label::Number(number),
        }
    }

    /// The same, as it is typed.
    pub fn typed(self, number: u64) -> String {
        match self.label(number) {
            Label::Number(number) => number.to_string(),
            Label::Name(name) => written_name(name),
        }
    }

    /// How many numbers make one pile, or `None` if it takes all those after its rule word.
    pub fn width(self) -> Option<usize> {
        match self {
            Self::Count | Self::Vertex(_) => Some(1),
            Self::Pair => Some(2),
            Self::Set(_) | Self::List | Self::Capped | Self::Places(_) => None,
        }
    }

    /// The pile that is written as `numbers`.
    pub(super) fn read(self, numbers: &[u64]) -> Result<State, Misfit> {
        match (self, numbers) {
            (Self::Vertex(vertices), &[vertex]) if vertices.index_of(vertex).is_none() => {
                Err(Misfit::Stranger(vertex, vertices.noun))
            }
            (Self::Count | Self::Vertex(_), &[number]) => Ok(State::Number(number)),
            (Self::Capped, &[count, cap]) if cap > count => Err(Misfit::CapTooLarge),
            (Self::Pair | Self::Capped, &[first, second]) => Ok(State::Pair(first, second)),
            (Self::Count | Self::Vertex(_) | Self::Pair | Self::Capped, _) => {
                Err(Misfit::WrongCount)
            }
            (Self::Places(places), _) => Self::List.read(&places.rising(numbers)?),
            (Self::Set(members), _) => members.set_of(numbers).map(State::Set),
            (Self::List, _) => match Numbers::new(numbers.iter().copied()) {
                Some(_) => Ok(State::List(numbers.into())),
                None => Err(Misfit::LongList),
            },
        }
    }

    /// What a move leaves, if it is written as `numbers`. It may still be against the rules.
    pub fn read_remains(self, numbers: &[u64]) -> Result<Remains, IllegalMove> {
        match (self, numbers) {
            (Self::Count | Self::Vertex(_), &[number]) => Ok(Remains::number(number)),
            (Self::Count, &[left, right]) => Ok(Remains::Split { left, right }),
            (Self::Count, _) => Err(IllegalMove::Forbidden(
                "say what the pile becomes: one number, or two for a split".into(),
            )),
            (Self::Vertex(_), _) => Err(IllegalMove::NeedsVertex),
            (Self::Capped, [] | [_] | [_, _, _, ..]) => Err(IllegalMove::Forbidden(
                "say what the pile becomes, and then the most that may be taken next".into(),
            )),
            (Self::Pair | Self::Set(_) | Self::List | Self::Capped | Self::Places(_), _) => {
                Ok(Remains::Whole(self.read(numbers)?))
            }
        }
    }

    /// A pile's numbers, as they are written.
    pub fn numbers(self, state: &State) -> Vec<u64> {
        match self {
            Self::Count | Self::Vertex(_) => vec![state.number()],
            Self::Pair | Self::Capped => <[u64; 2]>::from(state.pair()).into(),
            Self::Set(members) => members.numbers_in(state.set()).collect(),
            Self::List | Self::Places(_) => state.list().into(),
        }
    }

    /// The numbers of what a move leaves, as they are written.
    pub fn numbers_left(self, remains: &Remains) -> Vec<u64> {
        match *remains {
            Remains::Whole(ref state) => self.numbers(state),
            Remains::Split { left, right } => vec![left, right],
        }
    }

    /// What a pile holds or a move leaves, as it is typed.
    pub fn written(self, remains: &Remains) -> String {
        match self.numbers_left(remains)[..] {
            [] => NONE.into(),
            ref numbers => join(numbers.iter().map(|&number| self.typed(number)), " "),
        }
    }

    pub(super) fn size(self, remains: &Remains) -> Size {
        let list =
            |numbers: Option<Numbers>| Size::Many(numbers.expect("reading a pile bounds its list"));
        let state = match *remains {
            Remains::Whole(ref state) => state,
            Remains::Split { left, right } => return Size::Two(left, right),
        };
        match self {
            Self::Count | Self::Vertex(_) => Size::One(state.number()),
            Self::Pair | Self::Capped => {
                let (first, second) = state.pair();
                Size::Two(first, second)
            }
            Self::Set(members) if members.needs_ranks() => {
                list(Numbers::new(state.set().iter().map(|rank| rank as u64)))
            }
            Self::Set(_) | Self::List | Self::Places(_) => list(Numbers::new(self.numbers(state))),
        }
    }

    /// The numbers that a size stands for, as they are written.
    pub(super) fn numbers_of_size(self, size: Size) -> Result<Vec<u64>, Misfit> {
        match (self, size) {
            (Self::Set(members), Size::Many(_)) if members.needs_ranks() => {
                let member = |rank: u64| {
                    members
                        .numbers
                        .get(rank as usize)
                        .copied()
                        .ok_or(Misfit::Stranger(rank, members.noun))
                };
                size.numbers().map(member).collect()
            }
            _ => Ok(size.numbers().collect()),
        }
    }

    /// A pile inside a sentence: `5`, `(3,5)` for a pair or a list, or `{0-3,7}` for a set.
    pub fn name(self, state: &State) -> String {
        match self {
            Self::Count | Self::Vertex(_) => self.label(state.number()).to_string(),
            Self::Pair | Self::List | Self::Capped => {
                format!("({})", join(self.numbers(state), ","))
            }
            Self::Places(_) => name_places(state.list().iter().copied()),
            Self::Set(members) => members.name(state.set()),
        }
    }

    /// The same for what a move leaves, with `2+3` for a split.
    pub fn name_left(self, remains: &Remains) -> String {
        join(remains.piles().map(|state| self.name(&state)), "+")
    }

    /// A move in as few characters as will do: `5→3`, or for a set, what went and what came.
    pub fn name_change(self, from: &State, to: &Remains) -> String {
        if !self.is_a_selection() {
            return format!("{}→{}", self.name(from), self.name_left(to));
        }
        let (before, after) = (self.numbers(from), self.numbers_left(to));
        let only_in = |these: &[u64], those: &[u64]| {
            let numbers = Vec::from_iter(these.iter().copied().filter(|it| !those.contains(it)));
            let part = self.read(&numbers).ok().filter(|_| !numbers.is_empty())?;
            Some(self.name(&part))
        };
        let went = only_in(&before, &after).map(|name| format!("-{name}"));
        let came = only_in(&after, &before).map(|name| format!("+{name}"));
        went.into_iter().chain(came).collect()
    }

    /// Whether a pile's numbers say which things it has, and each may be there or not.
    pub fn is_a_selection(self) -> bool {
        matches!(self, Self::Set(_) | Self::Places(_))
    }

    /// The numbers by which a pile is listed in a table and resized on the analysis board.
    /// They are its own, except that a set has only one: how many it holds.
    pub fn dimensions(self, state: &State) -> Vec<u64> {
        match self {
            Self::Set(_) => vec![state.set().len() as u64],
            _ => self.numbers(state),
        }
    }
}
