//! Reads the rows below the headings as edges.

use rustc_hash::FxHashMap;

use super::header::Columns;
use super::rows::{Fields, Form, Row, Rows, is_a_number};
use super::{EdgeList, MOST_EDGES, Vertex};
use crate::game::ParseError;
use crate::game::error::{complaint, refuse};
use crate::game::figure::Direction;
use crate::game::names::LONGEST_NAME;
use crate::game::shared::cells::starts_with_an_error;
use crate::game::shared::decimal::{self, Flaw, could_be_thousands, is_digits};
use crate::text::{is_invisible, quote};

const NO_HEADER: Columns = Columns {
    from: 0,
    to: 1,
    width: 2,
    has_cells: false,
};
/// What programs write for a number that they lack.
const MISSING: [&str; 7] = ["na", "n/a", "nan", "null", "none", "nil", "inf"];

/// Something that only the whole file can judge. The first row of each kind is kept until then.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sign {
    Pair,
    Alone,
    Colon,
    ListInCell,
    /// A cell such as `1,0`, which by itself could be one number with a decimal comma.
    ListOrDecimal,
    CommaInName,
    Number,
    Name,
    MissingValue,
    NameBesideNumber,
    /// A name among numbers that is no stray word: it is used again, or is joined by an arrow.
    NameInUse,
    /// A cell after the edge that no header names. It is perhaps a vertex, or a fraction.
    Extra,
    ExtraVertex,
    ExtraFraction,
}

struct Builder<'r> {
    rows: &'r Rows,
    columns: Columns,
    list: EdgeList,
    indices: FxHashMap<Vertex, usize>,
    signs: FxHashMap<Sign, &'r Row>,
}

/// Reads the rows from the one at `start` on.
pub fn read(
    rows: &Rows,
    start: usize,
    columns: Option<Columns>,
    direction: Direction,
) -> Result<EdgeList, ParseError> {
    let mut builder = Builder {
        rows,
        columns: columns.unwrap_or(NO_HEADER),
        list: EdgeList::default(),
        indices: FxHashMap::default(),
        signs: FxHashMap::default(),
    };
    let is_numbered = |row: &Row, number: &str| matches!(row.text.split_once(['.', ')']), Some((lead, rest)) if lead == number && rest.starts_with(' '));
    if let [first, second, ..] = &rows.all[start..]
        && is_numbered(first, "1")
        && is_numbered(second, "2")
    {
        refuse!("{first} starts with the number of its row; leave the numbering out");
    }
    for row in &rows.all[start..] {
        builder.add(row)?;
        if builder.list.edges.len() > MOST_EDGES {
            refuse!("there are more edges than the limit of 1,000,000");
        }
    }
    builder.finish(direction)
}

fn vertex(cell: &str, row: &Row) -> Result<Vertex, ParseError> {
    let fault = match decimal::whole(cell) {
        Ok(number) => return Ok(Vertex::Number(number)),
        _ if cell.is_empty() => refuse!("{row} has an empty cell where a vertex belongs"),
        _ if starts_with_an_error(cell) => "a spreadsheet's error, where a vertex belongs",
        Err(Flaw::TooLarge) => "which is past the limit of 10^18",
        Err(Flaw::Rounded) => "which a spreadsheet may have rounded",
        Err(flaw) if flaw != Flaw::NotANumber || !cell.contains(char::is_alphabetic) => {
            "which is neither one whole number nor a name"
        }
        _ if cell.chars().nth(LONGEST_NAME).is_some() => {
            "which is past the limit of 300 characters for a name"
        }
        // In a table, a spreadsheet would take such a name for a formula.
        _ if !cell.starts_with(|c: char| c.is_alphanumeric() || c == '_') => {
            "but a name must start with a letter or a digit"
        }
        _ if cell.contains(['<', '>', '→']) => "but a name cannot have <, > or an arrow in it",
        _ if cell.contains(is_invisible) => "but a name cannot have a control character in it",
        _ => return Ok(Vertex::Name(cell.into())),
    };
    refuse!("line {} has {}, {fault}", row.line, quote(cell))
}

/// The items of a cell such as `1,0` or `b,c`. With a space in it, or as `1,500` or `3,00`, it is no list.
fn items(cell: &str) -> Option<Vec<&str>> {
    let is_a_list = cell.contains(',') && !could_be_thousands(cell, ',');
    let items = is_a_list.then(|| Vec::from_iter(cell.split(',').map(str::trim)))?;
    let is_padded = |item: &&str| item.len() > 1 && item.starts_with('0');
    let are_numbers = items.iter().all(|item| is_digits(item));
    (!items.iter().any(is_padded) && cell != "0,0" && (are_numbers || !cell.contains(' ')))
        .then_some(items)
}

impl<'r> Builder<'r> {
    fn see(&mut self, sign: Sign, row: &'r Row) {
        self.signs.entry(sign).or_insert(row);
    }

    fn add(&mut self, row: &'r Row) -> Result<(), ParseError> {
        let Fields { cells, form } = self.rows.fields(row, !self.columns.has_cells)?;
        let cells = Vec::from_iter(cells.iter().map(String::as_str));
        match (form, &cells[..]) {
            (Form::Colon, [from, to @ ..]) => {
                if !to.is_empty() {
                    self.see(Sign::Colon, row);
                }
                let to = if to == ["none"] { &[] } else { to };
                self.join(from, to, row)
            }
            (Form::Arrow { has_direction }, [from, to @ ..]) => {
                if !row.text.contains('"') && cells.iter().any(|cell| cell.contains(' ')) {
                    refuse!(
                        "{row} has a space inside a vertex; write one edge a line, with a name that has spaces in quotes"
                    );
                }
                if !has_direction {
                    self.list.undirected_line.get_or_insert(row.line);
                }
                if cells.iter().any(|cell| !is_a_number(cell)) {
                    self.see(Sign::NameInUse, row);
                }
                self.join(from, to, row)
            }
            _ => self.add_columns(&cells, form, row),
        }
    }

    fn add_columns(&mut self, cells: &[&str], form: Form, row: &'r Row) -> Result<(), ParseError> {
        let cell = |at: usize| cells.get(at).copied().unwrap_or_default();
        let Columns {
            from, to, width, ..
        } = self.columns;
        let is_alone = cells.len() == from + 1 && to > from;
        let (from, to) = (cell(from), cell(to));
        let is_new = |name: &str| {
            !is_a_number(name) && !self.indices.contains_key(&Vertex::Name(name.into()))
        };
        let could_be_either = match form {
            Form::Words if is_alone => {
                !is_a_number(from) && !from.chars().all(|c| c.is_alphanumeric() || c == '_')
            }
            Form::Words => self.rows.separator.is_some() && is_new(from) && is_new(to),
            _ => false,
        };
        if could_be_either {
            vertex(from, row)?;
            refuse!(
                "{row} could be an edge or one vertex; put a comma between two vertices, or a colon after one"
            );
        }
        if is_alone {
            self.see(Sign::Alone, row);
            return self.join(from, &[], row);
        }

        let is_undirected = |cell: &str| cell.eq_ignore_ascii_case("undirected");
        if cells.iter().skip(2).any(|cell| is_undirected(cell)) {
            self.list.undirected_line.get_or_insert(row.line);
        }
        for &extra in cells.iter().skip(width).filter(|cell| !cell.is_empty()) {
            let is_like_the_end = match vertex(extra, row) {
                Ok(Vertex::Number(_)) => is_a_number(to) && is_digits(extra) == is_digits(to),
                Ok(Vertex::Name(_)) => {
                    !is_a_number(to)
                        && !is_undirected(extra)
                        && !extra.eq_ignore_ascii_case("directed")
                }
                Err(_) => false,
            };
            if is_like_the_end {
                self.see(Sign::ExtraVertex, row);
            } else if decimal::whole(&extra.replace(',', ".")) == Err(Flaw::Fraction) {
                self.see(Sign::ExtraFraction, row);
            }
            self.see(Sign::Extra, row);
        }
        if let Some(items) = items(to) {
            let is_clear = !matches!(items[..], [units, "0"] if is_digits(units));
            self.see(
                if is_clear {
                    Sign::ListInCell
                } else {
                    Sign::ListOrDecimal
                },
                row,
            );
            return self.join(from, &items, row);
        }
        self.see(Sign::Pair, row);
        if to.contains(',') && !self.indices.contains_key(&Vertex::Name(to.into())) {
            self.see(Sign::CommaInName, row);
        }
        self.join(from, &[to], row)
    }

    /// Adds a vertex, and an edge from it to each of the others.
    fn join(&mut self, from: &str, to: &[&str], row: &'r Row) -> Result<(), ParseError> {
        let start = self.index_of(from, row)?;
        for to in to {
            let end = self.index_of(to, row)?;
            let [starts_named, ends_named] =
                [start, end].map(|at| self.list.vertices[at].number().is_none());
            if starts_named != ends_named {
                self.see(Sign::NameBesideNumber, row);
            }
            if ends_named
                && self
                    .signs
                    .get(&Sign::Name)
                    .is_some_and(|first| first.line < row.line)
            {
                self.see(Sign::NameInUse, row);
            }
            self.list.edges.push([start, end]);
        }
        Ok(())
    }

    fn index_of(&mut self, cell: &str, row: &'r Row) -> Result<usize, ParseError> {
        let vertex = vertex(cell, row)?;
        let is_a_name = vertex.number().is_none();
        if let Some(&index) = self.indices.get(&vertex) {
            if is_a_name {
                self.see(Sign::NameInUse, row);
            }
            return Ok(index);
        }
        self.see(if is_a_name { Sign::Name } else { Sign::Number }, row);
        if is_a_name && MISSING.iter().any(|word| word.eq_ignore_ascii_case(cell)) {
            self.see(Sign::MissingValue, row);
        }
        self.list.vertices.push(vertex.clone());
        self.indices.insert(vertex, self.indices.len());
        Ok(self.indices.len() - 1)
    }

    fn finish(mut self, direction: Direction) -> Result<EdgeList, ParseError> {
        let first = |sign: Sign| self.signs.get(&sign).copied();
        let has = |sign: Sign| first(sign).is_some();
        let mut notes = Vec::new();
        let mut note =
            |row: Option<&Row>, words: &str| notes.extend(row.map(|row| format!("{row} {words}")));

        let list_in_cell = first(Sign::ListInCell).or(first(Sign::ListOrDecimal));
        if let Some(row) = list_in_cell.filter(|_| !has(Sign::ListInCell) && !has(Sign::Pair)) {
            refuse!(
                "{row} ends in a list, or in one number with a decimal comma; write '2: 1 0' for a list, or leave out ',0'"
            );
        }
        let has_lists = has(Sign::Colon) || list_in_cell.is_some() || !has(Sign::Pair);
        if let Some(row) =
            first(Sign::Alone).filter(|_| direction == Direction::Directed && !has_lists)
        {
            refuse!("{row} has one vertex where two, FROM and TO, belong");
        }
        if let Some(row) = first(Sign::ExtraVertex).filter(|_| !has(Sign::ExtraFraction)) {
            refuse!(
                "{row} has a third column that could be a vertex; put a header above the rows, such as \
                 'from to weight' or 'row from to', or write '2: 1 0' for an edge to each"
            );
        }
        note(
            first(Sign::Extra),
            "has columns after the edge, which are ignored",
        );
        let list = list_in_cell.or(first(Sign::Colon).filter(|_| has(Sign::Pair)));
        note(
            list,
            "was read as a vertex and a list of those that it leads to",
        );
        note(
            first(Sign::CommaInName),
            "was read as one edge, to a name with a comma in it; for an edge to each, write 'a: b, c'",
        );

        if let (Some(named), Some(numbered)) = (first(Sign::Name), first(Sign::Number)) {
            if let Some(row) = first(Sign::MissingValue) {
                refuse!("{row} has a missing value where a vertex belongs");
            }
            if !has(Sign::NameBesideNumber) || !has(Sign::NameInUse) {
                let numbers = self.list.vertices.iter().filter_map(Vertex::number).count();
                let (odd, others) = if 2 * numbers < self.list.vertices.len() {
                    (numbered, "names")
                } else {
                    (named, "numbers")
                };
                let error = complaint!("{odd} does not fit, since the other vertices are {others}");
                return Err(error.or_hinting(
                    "start it with # if it is no edge, or join a name to a number with ->",
                ));
            }
            note(Some(named), "has a name, and other vertices are numbers");
        }
        note(
            first(Sign::MissingValue),
            "has what could be a missing value, which was read as a name",
        );
        notes.extend(self.lookalikes());
        self.list.notes = notes;
        Ok(self.list)
    }

    fn lookalikes(&self) -> Option<String> {
        let mut by_lower_case = FxHashMap::default();
        self.list.vertices.iter().find_map(|vertex| {
            let Vertex::Name(name) = vertex else {
                return None;
            };
            let other = by_lower_case.insert(name.to_lowercase(), name)?;
            Some(format!(
                "{} and {} differ only by case, but are two vertices",
                quote(other),
                quote(name)
            ))
        })
    }
}
