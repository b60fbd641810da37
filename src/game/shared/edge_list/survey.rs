//! What only the whole file can tell: whether its words are names, and what its odd cells are.

use rustc_hash::{FxHashMap, FxHashSet};

use super::header::{Columns, shown};
use super::refusals::{bad_row, check_name, third_column};
use super::rows::Row;
use super::statement::{Comma, Spelling, Statement, number};
use super::{MOST_EDGES, too_many_edges};
use crate::game::error::refuse;
use crate::game::shared::decimal::is_digits;
use crate::game::{Names, ParseError};
use crate::text::quote;

const MOST_VERTICES: usize = 100_000;
const MOST_EXTRA_COLUMNS: usize = 1_000;
/// A judge's counts pass for this many more vertices or edges until they are recognised.
const COUNTS: usize = 2;
/// What programs write for a number that they lack.
const MISSING: [&str; 8] = ["na", "n/a", "nan", "null", "none", "nil", "inf", "err:502"];

pub struct Survey {
    pub columns: Option<Columns>,
    pub comma: Comma,
    /// `None` if every vertex is a number.
    pub names: Option<Names>,
    /// Whether some row lists several successors, so that another may list none.
    pub has_lists: bool,
}

/// The vertices that one pass over the rows has met.
#[derive(Default)]
struct Census<'r> {
    /// Each name, and how often it stands.
    names: FxHashMap<&'r str, usize>,
    numbers: FxHashSet<u64>,
    first_named: Option<&'r Row>,
    first_numbered: Option<&'r Row>,
    has_a_name_beside_a_number: bool,
    has_a_name_as_an_end: bool,
    /// The extra columns that hold a number which is no vertex, such as 0.5.
    weights: FxHashSet<usize>,
    with_extras: Vec<&'r Row>,
    edges: usize,
    has_lists: bool,
    spellings: Spellings<'r>,
}

/// The first rows that could be lists by accident: a decimal comma, or a remark with a colon.
#[derive(Default)]
struct Spellings<'r> {
    list_in_cell: Option<&'r Row>,
    colon: Option<&'r Row>,
    has_others: bool,
}

impl<'r> Spellings<'r> {
    fn see(&mut self, row: &'r Row, spelling: Spelling) {
        match spelling {
            Spelling::ListInCell => self.list_in_cell = self.list_in_cell.or(Some(row)),
            Spelling::Colon => self.colon = self.colon.or(Some(row)),
            Spelling::Pair | Spelling::Arrows => self.has_others = true,
        }
    }

    fn note(&self) -> Option<String> {
        let row = self
            .list_in_cell
            .or(self.colon.filter(|_| self.has_others))?;
        Some(format!(
            "line {}, {}, was read as a vertex and a list of those that it leads to",
            row.line,
            shown(row)
        ))
    }
}

impl Survey {
    pub fn of(
        rows: &[Row],
        columns: Option<Columns>,
        notes: &mut Vec<String>,
    ) -> Result<Self, ParseError> {
        let comma = comma(rows, columns)?;
        let mut census = Census::default();
        for row in rows {
            census.count(row, &row.statement(columns, comma))?;
        }
        census.check_mixture(rows, columns, comma, notes)?;

        notes.extend(census.spellings.note());
        notes.extend(census.lookalikes());

        let mut first_ignored = None;
        for &row in &census.with_extras {
            let statement = row.statement(columns, comma);
            for (column, cell) in statement.extra.iter().enumerate() {
                if census.could_be_a_vertex(cell, column, &statement) {
                    return Err(third_column(row, &statement, rows));
                }
                first_ignored.get_or_insert(row);
            }
        }
        if let Some(row) = first_ignored {
            notes.push(format!(
                "all after the first two columns is ignored, as on line {}, {}",
                row.line,
                shown(row)
            ));
        }
        Ok(Self {
            columns,
            comma,
            has_lists: census.has_lists,
            names: census.into_names(),
        })
    }

    /// The cell must be one that was surveyed.
    pub fn vertex(&self, cell: &str) -> Option<u64> {
        match (&self.names, number(cell)) {
            (None, number) => number,
            (Some(names), None) => names.find(cell),
            (Some(names), Some(number)) => names.find(&number.to_string()),
        }
    }
}

fn comma(rows: &[Row], columns: Option<Columns>) -> Result<Comma, ParseError> {
    let is_in_doubt = |cell: &str| cell.strip_suffix(",0").is_some_and(is_digits);
    let Some(first) = rows.iter().find(|row| {
        row.text.contains(",0") && row.ends(columns).is_some_and(|[_, to]| is_in_doubt(to))
    }) else {
        return Ok(Comma::Decimal);
    };
    let ends = || rows.iter().filter_map(|row| row.ends(columns));
    if ends().any(|[from, to]| from.contains(',') || to == "0,0") {
        return Ok(Comma::Decimal);
    }
    if ends().filter(|[_, to]| is_in_doubt(to)).count() < rows.len() {
        return Ok(Comma::List);
    }
    let [from, to] = first.ends(columns).unwrap_or_default();
    let (as_list, as_one) = (
        format!("{from}: {}", to.replace(',', " ")),
        format!("{from} {}", to.trim_end_matches(",0")),
    );
    refuse!(
        "on line {}, {} could be a list or one number with a decimal comma; write {} or {}",
        first.line,
        quote(to),
        quote(&as_list),
        quote(&as_one)
    )
}

impl<'r> Census<'r> {
    fn count(&mut self, row: &'r Row, statement: &Statement<'r>) -> Result<(), ParseError> {
        let pairs = statement.groups.array_windows();
        self.edges += pairs.map(|[from, to]| from.len() * to.len()).sum::<usize>();
        if self.edges > MOST_EDGES + COUNTS {
            return Err(too_many_edges());
        }
        if statement.extra.len() > MOST_EXTRA_COLUMNS {
            refuse!(
                "line {} is past the limit of 1,000 columns with no header",
                row.line
            );
        }
        if let [_, middle @ .., _] = &statement.groups[..]
            && middle.iter().any(|group| group.len() > 1)
        {
            refuse!(
                "line {} has {}, which could be a chain or several edges; write one edge a line",
                row.line,
                shown(row)
            );
        }
        if !statement.extra.is_empty() {
            self.with_extras.push(row);
        }

        let (mut has_name, mut has_number) = (false, false);
        for (index, group) in statement.groups.iter().enumerate() {
            for &cell in group {
                if let Some(number) = number(cell) {
                    has_number = true;
                    self.numbers.insert(number);
                    self.first_numbered.get_or_insert(row);
                    continue;
                }
                let uses = self.names.entry(cell).or_default();
                if *uses == 0 {
                    check_name(cell, row)?;
                }
                *uses += 1;
                has_name = true;
                self.first_named.get_or_insert(row);
                self.has_a_name_as_an_end |= index > 0;
            }
        }
        if self.names.len() + self.numbers.len() > MOST_VERTICES + COUNTS {
            refuse!("there are more vertices than the limit of 100,000");
        }
        self.has_a_name_beside_a_number |= has_name && has_number;
        self.has_lists |= statement.is_adjacency();
        self.spellings.see(row, statement.spelling);
        for (column, cell) in statement.extra.iter().enumerate() {
            let is_numeric = cell.replace(',', ".").parse::<f64>().is_ok();
            if is_numeric && !is_written_like_a_vertex(cell, statement) {
                self.weights.insert(column);
            }
        }
        Ok(())
    }

    /// A word among numbers is more often a slip, a total or a gap than a name.
    fn check_mixture(
        &self,
        rows: &[Row],
        columns: Option<Columns>,
        comma: Comma,
        notes: &mut Vec<String>,
    ) -> Result<(), ParseError> {
        let is_missing = |cell: &&str| MISSING.iter().any(|word| word.eq_ignore_ascii_case(cell));
        let missing = self.names.keys().copied().filter(is_missing).min();
        let (Some(named), Some(numbered)) = (self.first_named, self.first_numbered) else {
            notes
                .extend(missing.map(|name| format!("{} was read as a vertex's name", quote(name))));
            return Ok(());
        };
        let has_a_gap = |row: &&Row| {
            row.statement(columns, comma)
                .groups
                .iter()
                .flatten()
                .any(is_missing)
        };
        if let Some(row) = missing.and_then(|_| rows.iter().find(has_a_gap)) {
            return Err(bad_row(row));
        }

        let uses: usize = self.names.values().sum();
        let is_meant = uses > self.names.len()
            || (uses > 1 && self.has_a_name_as_an_end)
            || named.statement(columns, comma).spelling == Spelling::Arrows;
        if is_meant && self.has_a_name_beside_a_number {
            notes.push(format!(
                "some vertices are numbers and some are names, as on line {}, {}",
                named.line,
                shown(named)
            ));
            return Ok(());
        }
        let (odd, others) = if self.names.len() > self.numbers.len() {
            (numbered, "names")
        } else {
            (named, "numbers")
        };
        refuse!(
            "line {} has {}, but the other vertices are {others}; start it with # if it is no edge, \
             or join a name to a number with ->",
            odd.line,
            shown(odd)
        )
    }

    /// A note if two names differ only by case or punctuation, since one may be a slip.
    fn lookalikes(&self) -> Option<String> {
        let letters = |name: &str| {
            name.to_lowercase()
                .replace(|c: char| !c.is_alphanumeric(), "")
        };
        let mut names = Vec::from_iter(self.names.keys().map(|&name| (letters(name), name)));
        names.sort_unstable();
        let [(_, one), (_, other)] = names.array_windows().find(|[a, b]| a.0 == b.0)?;
        Some(format!(
            "{} and {} look alike, but are two vertices",
            quote(one),
            quote(other)
        ))
    }

    fn could_be_a_vertex(&self, cell: &str, column: usize, statement: &Statement) -> bool {
        if number(cell).is_some() {
            !self.numbers.is_empty()
                && !self.weights.contains(&column)
                && is_written_like_a_vertex(cell, statement)
        } else {
            let is_a_word = cell.starts_with(char::is_alphabetic);
            !self.names.is_empty() && is_a_word && !statement.is_undirected
        }
    }

    fn into_names(self) -> Option<Names> {
        self.first_named?;
        let numbers = self.numbers.iter().map(u64::to_string);
        Some(Names::new(
            self.names
                .into_keys()
                .map(String::from)
                .chain(numbers)
                .collect(),
        ))
    }
}

/// In `2 1 1.0`, the last is written as the first two are not.
fn is_written_like_a_vertex(cell: &str, statement: &Statement) -> bool {
    let ends_are_plain = statement
        .groups
        .iter()
        .flatten()
        .take(2)
        .all(|end| is_digits(end));
    number(cell).is_some() && (is_digits(cell) || !ends_are_plain)
}
