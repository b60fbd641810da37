//! Finds the graph that a rule word names: a built-in one, or a file.

use std::fmt::Display;
use std::io;

use super::edge_list::{self, EdgeList};
use crate::game::ParseError;
use crate::game::error::{parse_error, refuse};
use crate::game::figure::Direction;
use crate::game::ruleset::{Goal, Profile};
use crate::game::scan::quote_path;
use crate::text::{closest, is_unprintable, list, quote, shorten};

const LONGEST_TITLE: usize = 30;

/// Gives the text of the file at a path.
pub type Loader<'a> = &'a dyn Fn(&str) -> io::Result<String>;

/// An edge list that comes with the program.
#[derive(Clone, Copy)]
pub struct BuiltIn {
    /// The name starts with `@`.
    pub name: &'static str,
    pub text: &'static str,
}

/// These graphs have no directed cycle, so they suit every game on a graph.
pub const ACYCLIC: [BuiltIn; 3] = [
    BuiltIn {
        name: "@diamond",
        text: include_str!("../../../assets/graphs/diamond.txt"),
    },
    BuiltIn {
        name: "@river",
        text: include_str!("../../../assets/graphs/river.txt"),
    },
    BuiltIn {
        name: "@divisors",
        text: include_str!("../../../assets/graphs/divisors.txt"),
    },
];

/// Where a graph came from.
#[derive(Debug, PartialEq, Eq)]
pub struct Source {
    rule_name: &'static str,
    path: String,
    /// What was skipped or guessed in reading the graph.
    pub notes: Vec<String>,
}

impl Source {
    pub fn word(&self) -> String {
        format!("{}:{}", self.rule_name, quote_path(&self.path))
    }

    pub fn note(&mut self, message: &str) {
        self.notes.push(located(&self.path, message));
    }

    /// The title is the file's own name after `lead`.
    pub fn profile(&self, lead: &str, summary: &str) -> Profile {
        let name = self.path.rsplit(['/', '\\', '@']).next();
        let title = format!("{lead}: {}", name.unwrap_or_default());
        Profile {
            word: self.word(),
            title: shorten(&title, LONGEST_TITLE),
            summary: summary.into(),
            goal: Goal::LastMove,
        }
    }
}

fn located(path: &str, message: impl Display) -> String {
    format!("in the graph {}, {message}", quote(path))
}

/// Hands the graph's edges to `build`. Every error and note names the graph.
pub fn load<T>(
    rule_name: &'static str,
    built_ins: &[BuiltIn],
    direction: Direction,
    (path, loader): (&str, Loader),
    build: impl FnOnce(Source, EdgeList) -> Result<T, ParseError>,
) -> Result<T, ParseError> {
    let parse = |path: &str, text: &str| {
        let built = edge_list::read(text, direction).and_then(|list| {
            let source = Source {
                rule_name,
                path: path.into(),
                notes: list.notes.iter().map(|note| located(path, note)).collect(),
            };
            build(source, list)
        });
        built.map_err(|error| ParseError::new(located(path, error)))
    };
    let built_in = |name: &str| {
        built_ins
            .iter()
            .find(|graph| graph.name.eq_ignore_ascii_case(name))
    };
    if let Some(graph) = built_in(path) {
        return parse(graph.name, graph.text);
    }

    let name = quote(path);
    if path.starts_with('@') {
        let names = list(built_ins.iter().map(|graph| graph.name), "and");
        let meant = closest(path, built_ins.iter().map(|graph| graph.name));
        return Err(parse_error!("{name} is not a built-in graph")
            .offering(meant.map(|meant| format!("{rule_name}:{meant}")))
            .or_hinting(format!("those are {names}")));
    }
    if path.is_empty() {
        refuse!("the path after '{rule_name}:' is empty");
    }
    if path.contains(is_unprintable) {
        refuse!("the path {name} has a control character");
    }
    let text = loader(path).map_err(|error| {
        let meant = built_in(&format!("@{path}"));
        parse_error!("cannot read the graph {name}: {error}")
            .offering(meant.map(|meant| format!("{rule_name}:{}", meant.name)))
    })?;
    parse(path, &text)
}
