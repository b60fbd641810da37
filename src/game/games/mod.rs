//! The registry. Each game has a folder here, and nothing outside that folder knows of it.

mod dollar;
mod fibonacci;
mod graph;
mod grundy;
mod hackenbush;
mod lasker;
mod moore;
mod nim;
mod octal;
mod squares;
mod staircase;
mod take;
#[cfg(test)]
mod tests;
mod turning;
mod vertices;
mod written;
mod wythoff;

pub use written::RuleError;

use super::shared::entry::{Entry, Maker, Sample};

/// Every rule word, in the order that help and the forms offer them.
pub const REGISTRY: &[Entry] = &[
    nim::ENTRY,
    take::ENTRY,
    squares::ENTRY,
    fibonacci::ENTRY,
    moore::ENTRY,
    written::ENTRY,
    octal::KAYLES_ENTRY,
    octal::DAWSON_ENTRY,
    grundy::ENTRY,
    lasker::ENTRY,
    octal::ENTRY,
    staircase::ENTRY,
    dollar::ENTRY,
    turning::TURTLES_ENTRY,
    turning::MOCK_ENTRY,
    turning::RULER_ENTRY,
    hackenbush::ENTRY,
    wythoff::ENTRY,
    graph::ENTRY,
    vertices::ENTRY,
];

pub fn samples() -> Vec<&'static Sample> {
    REGISTRY.iter().flat_map(|entry| entry.samples).collect()
}

/// Every rule word, as help shows it.
pub fn spellings() -> impl Iterator<Item = &'static str> {
    REGISTRY.iter().flat_map(|entry| entry.spellings).copied()
}

/// The entry for a rule word, in any letter case.
pub fn entry_named(word: &str) -> Option<&'static Entry> {
    let mut entries = REGISTRY.iter();
    entries.find(|entry| entry.name.eq_ignore_ascii_case(word))
}

/// Whether this is a rule word that takes a path.
pub fn names_a_file(word: &str) -> bool {
    entry_named(word).is_some_and(|entry| matches!(entry.maker, Maker::File { .. }))
}
