//! Which piles a table lists, by the shape of its rule.

use std::ops::RangeInclusive;

use crate::cli::args;
use crate::cli::bad_input::BadInput;
use crate::game::{LARGEST_BOARD_PILE, Members, Pile, Rule, Shape, Size};
use crate::text::quote;

const MAX_ROWS: u64 = 10_000_000;
const DEFAULT_SPAN: u64 = 20;

pub struct Piles<'a> {
    pub range: RangeInclusive<u64>,
    pub rows: RowKind<'a>,
}

/// What a table has a row for.
#[derive(Clone, Copy)]
pub enum RowKind<'a> {
    Counts,
    /// Every pair of numbers in the range.
    Pairs,
    Vertices(&'a [u64]),
    /// The first so many of the members of a set.
    Prefixes(Members<'a>),
    /// The piles of a list that are written as one number, up to the last that may be.
    Singles(&'a Rule, u64),
}

impl<'a> Piles<'a> {
    pub fn new(rule: &'a Rule, args: &args::TableArgs) -> Result<Self, BadInput> {
        let rows = match rule.shape() {
            Shape::Count => RowKind::Counts,
            Shape::Pair => RowKind::Pairs,
            Shape::Vertex(vertices) => RowKind::Vertices(vertices.numbers),
            Shape::Set(members) if !members.are_few() => {
                let reason =
                    "a table is limited to a drawing of 64 edges; 'nimsum analyze' takes more";
                return Err(BadInput(reason.into()));
            }
            Shape::Set(members) => RowKind::Prefixes(members),
            Shape::Places(places) => RowKind::Singles(rule, places.last),
            Shape::List => RowKind::Singles(rule, u16::MAX.into()),
            Shape::Capped => RowKind::Singles(rule, LARGEST_BOARD_PILE),
        };
        let last = match rows {
            RowKind::Counts | RowKind::Pairs | RowKind::Singles(..) => None,
            RowKind::Vertices(vertices) => vertices.last().copied(),
            RowKind::Prefixes(members) => Some(members.numbers.len() as u64),
        };
        let from = args.from;
        let has_names = matches!(rows, RowKind::Vertices(_)) && rule.shape().names().is_some();
        if has_names && (from > 0 || args.to.is_some()) {
            let reason =
                "this graph's vertices have names, so --from and --to cannot choose among them";
            return Err(BadInput(reason.into()));
        }
        if let Some(last) = last.filter(|&last| from > last && args.to.is_none()) {
            return Err(BadInput(format!(
                "--from {from} is beyond the last row, {last}"
            )));
        }
        let usual_end = match rows {
            RowKind::Singles(_, most) => most.min(from + DEFAULT_SPAN).max(from),
            _ => from + DEFAULT_SPAN,
        };
        let to = args.to.or(last).unwrap_or(usual_end);
        if let RowKind::Singles(_, most) = rows
            && to > most
        {
            let word = quote(&rule.to_string());
            return Err(BadInput(format!("a table of {word} is limited to {most}")));
        }
        if to < from {
            return Err(BadInput(format!("--from {from} is beyond --to {to}")));
        }
        if last.is_none() && to - from > MAX_ROWS {
            let reason = "a table is limited to 10,000,000 rows; raise --from or lower --to";
            return Err(BadInput(reason.into()));
        }
        Ok(Self {
            range: from..=to,
            rows,
        })
    }

    /// Lazily, so that ten million rows need no room.
    pub fn iter(&self) -> Box<dyn Iterator<Item = Size> + 'a> {
        let range = self.range.clone();
        match self.rows {
            RowKind::Counts => Box::new(range.map(Size::One)),
            RowKind::Pairs => {
                let row = move |a: u64| range.clone().map(move |b| Size::Two(a, b));
                Box::new(self.range.clone().flat_map(row))
            }
            RowKind::Vertices(vertices) => {
                let in_range = vertices
                    .iter()
                    .copied()
                    .filter(move |vertex| range.contains(vertex));
                Box::new(in_range.map(Size::One))
            }
            RowKind::Prefixes(members) => {
                let sizes =
                    (0..=members.numbers.len() as u64).filter(move |size| range.contains(size));
                Box::new(sizes.map(move |size| members.pile_of(0..size as usize)))
            }
            RowKind::Singles(rule, _) => Box::new(range.map(|number| {
                // No place is numbered 0, so that row is the empty one.
                let written = |numbers: Vec<u64>| Pile::from_numbers(rule.clone(), numbers);
                let pile = written(vec![number]).or_else(|_| written(Vec::new()));
                pile.expect("the range is within the rule's limit")
                    .state()
                    .clone()
            })),
        }
    }

    /// Piles whose values cover all that are listed.
    pub fn largest(&self) -> Vec<Size> {
        let last = *self.range.end();
        match self.rows {
            RowKind::Counts => vec![Size::One(last)],
            RowKind::Pairs => vec![Size::Two(last, last)],
            RowKind::Vertices(_) | RowKind::Prefixes(_) | RowKind::Singles(..) => {
                self.iter().collect()
            }
        }
    }

    /// The heading of the numbers that name a row.
    pub fn noun(&self) -> &'static str {
        match self.rows {
            RowKind::Singles(rule, _) if rule.shape().is_a_selection() => "place",
            RowKind::Counts | RowKind::Pairs | RowKind::Singles(..) => "pile",
            RowKind::Vertices(_) => "vertex",
            RowKind::Prefixes(_) => "size",
        }
    }
}
