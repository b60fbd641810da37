//! The names of a graph's vertices. Everywhere but in text, a vertex is its rank among them.

use std::fmt;

use rustc_hash::FxHashMap;

use super::shared::scan::{self, take_while};
use crate::text::{closest, list, normalised};

pub const LONGEST_NAME: usize = 300;
const NAMES_SHOWN: usize = 6;
/// What a name takes beside its three copies.
const BYTES_PER_NAME: usize = 160;

#[derive(Debug, PartialEq, Eq)]
pub struct Names {
    /// In alphabetical order, with `v2` before `v10`, so that the order of a file's lines is nothing.
    in_order: Vec<String>,
    exact: FxHashMap<String, u64>,
    /// `None` where names differ only by case.
    by_lower_case: FxHashMap<String, Option<u64>>,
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

    /// In any case, unless that leaves a doubt.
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
