//! Reads the rows below the headings as edges.

use rustc_hash::FxHashMap;

use super::header::{Header, are_usual_words};
use super::rows::{Fields, Form, Row, Rows, is_a_number};
use super::{EdgeList, MOST_EDGES, Vertex};
use crate::game::ParseError;
use crate::game::error::refuse;
use crate::game::figure::Direction;
use crate::game::names::LONGEST_NAME;
use crate::game::shared::cells::starts_with_an_error;
use crate::game::shared::decimal::{self, Flaw, could_be_thousands, is_digits};
use crate::text::{is_invisible, quote};

/// What programs write for a number that they lack.
const MISSING: [&str; 7] = ["na", "n/a", "nan", "null", "none", "nil", "inf"];

/// The first row of each kind that only the whole file can judge.
#[derive(Default)]
struct Firsts<'r> {
    pair: Option<&'r Row>,
    alone: Option<&'r Row>,
    colon: Option<&'r Row>,
    /// With a comma in the cell for the edge's end, which is then a list of numbers or one name.
    comma: Option<&'r Row>,
    /// With a cell after the edge that no header names: any, one like a vertex, and a fraction.
    extra: Option<&'r Row>,
    extra_vertex: Option<&'r Row>,
    extra_fraction: Option<&'r Row>,
    number: Option<&'r Row>,
    name: Option<&'r Row>,
    missing_value: Option<&'r Row>,
    like_a_header: Option<&'r Row>,
}

struct Builder<'r> {
    rows: &'r Rows,
    header: Option<&'r Header>,
    list: EdgeList,
    indices: FxHashMap<Vertex, usize>,
    first: Firsts<'r>,
    /// Whether a name among numbers is no stray word: it is joined to one, by an arrow or after another name.
    are_names_meant: bool,
    /// Whether some row lists the vertices that it leads to, so that another may list none.
    has_lists: bool,
}

/// Reads the rows from the one at `start` on.
pub fn read(
    rows: &Rows,
    start: usize,
    header: Option<&Header>,
    direction: Direction,
) -> Result<EdgeList, ParseError> {
    let starts_with =
        |row: &Row, labels: [&str; 2]| labels.iter().any(|it| row.text.starts_with(it));
    if let [first, second, ..] = &rows.all[start..]
        && starts_with(first, ["1. ", "1) "])
        && starts_with(second, ["2. ", "2) "])
    {
        refuse!("{first} starts with the number of its row; leave the numbering out");
    }
    let mut builder = Builder {
        rows,
        header,
        list: EdgeList::default(),
        indices: FxHashMap::default(),
        first: Firsts::default(),
        are_names_meant: false,
        has_lists: false,
    };
    for row in &rows.all[start..] {
        builder.add(row)?;
        if builder.list.edges.len() > MOST_EDGES {
            refuse!("there are more edges than the limit of 1,000,000");
        }
    }
    builder.finish(direction)
}

fn vertex(cell: &str, row: &Row) -> Result<Vertex, ParseError> {
    let starts_a_name = |c: char| c.is_alphanumeric() || c == '_';
    let fault = match decimal::whole(cell) {
        Ok(number) => return Ok(Vertex::Number(number)),
        _ if cell.is_empty() => refuse!("{row} has an empty cell where a vertex belongs"),
        _ if starts_with_an_error(cell) => "a spreadsheet's error, where a vertex belongs",
        Err(Flaw::TooLarge) => "which is past the limit of 10^18",
        Err(Flaw::Rounded) => "which a spreadsheet may have rounded",
        Err(flaw) if flaw != Flaw::NotANumber || !cell.contains(char::is_alphabetic) => {
            "which is neither one whole number nor a name"
        }
        _ if cell.chars().count() > LONGEST_NAME => "past the limit of 300 characters for a name",
        // In a table, a spreadsheet could take such a name for a formula.
        _ if !cell.starts_with(starts_a_name) => "but a name must start with a letter or a digit",
        _ if cell.contains(['<', '>', '→']) => "but a name cannot have <, > or an arrow in it",
        _ if cell.contains(is_invisible) => "but a name cannot have a control character in it",
        _ => return Ok(Vertex::Name(cell.into())),
    };
    refuse!("line {} has {}, {fault}", row.line, quote(cell))
}

/// The numbers of a cell such as `1,0`. One such as `1,500`, `3,00` or `0,0` is no list.
fn listed_numbers(cell: &str) -> Option<Vec<&str>> {
    let is_a_list = cell.contains(',') && cell != "0,0" && !could_be_thousands(cell, ',');
    let is_plain = |item: &str| is_digits(item) && (item == "0" || !item.starts_with('0'));
    let items = || cell.split(',').map(str::trim);
    (is_a_list && items().all(is_plain)).then(|| items().collect())
}

impl<'r> Builder<'r> {
    fn add(&mut self, row: &'r Row) -> Result<(), ParseError> {
        let has_colons = self.header.is_none_or(|it| it.fields.form != Form::Cells);
        let Fields { cells, form } = self.rows.fields(row, has_colons)?;
        let cells = Vec::from_iter(cells.iter().map(String::as_str));
        let (from, to) = match (form, &cells[..]) {
            (Form::Colon, &[from] | &[from, "none"]) => (from, Vec::new()),
            (Form::Colon, &[from, ref to @ ..]) => {
                self.first.colon.get_or_insert(row);
                (from, to.into())
            }
            (Form::Arrow { has_direction }, &[from, ref to @ ..]) => {
                if !row.text.contains('"') && cells.iter().any(|cell| cell.contains(' ')) {
                    refuse!(
                        "{row} has a space inside a vertex; write one edge a line, with a name that has spaces in quotes"
                    );
                }
                if !has_direction {
                    self.list.undirected_line.get_or_insert(row.line);
                }
                (from, to.into())
            }
            _ => self.columns(&cells, form, row)?,
        };
        self.has_lists |= to.len() > 1 || form == Form::Colon;
        let has_met_a_name = self.first.name.is_some();
        let start = self.index_of(from, row)?;
        for to in to {
            let end = self.index_of(to, row)?;
            let [one, other] = [start, end].map(|at| self.list.vertices[at].number().is_some());
            self.are_names_meant |=
                one != other && (has_met_a_name || matches!(form, Form::Arrow { .. }));
            self.list.edges.push([start, end]);
        }
        Ok(())
    }

    /// The vertex that a row of cells or words starts from, and those that it leads to.
    fn columns<'c>(
        &mut self,
        cells: &[&'c str],
        form: Form,
        row: &'r Row,
    ) -> Result<(&'c str, Vec<&'c str>), ParseError> {
        let (from, to, width) = self
            .header
            .map_or((0, 1, 2), |it| (it.from, it.to, it.fields.cells.len()));
        let is_alone = cells.len() == from + 1 && to > from;
        let [from, to] = [from, to].map(|at| cells.get(at).copied().unwrap_or_default());
        let is_new = |name: &str| {
            !is_a_number(name) && !self.indices.contains_key(&Vertex::Name(name.into()))
        };
        let is_one_word =
            is_a_number(from) || from.chars().all(|c| c.is_alphanumeric() || c == '_');
        let is_spaced_among_cells = self.rows.separator.is_some() && is_new(from) && is_new(to);
        if form == Form::Words
            && if is_alone {
                !is_one_word
            } else {
                is_spaced_among_cells
            }
        {
            vertex(from, row)?;
            refuse!(
                "{row} could be an edge, one vertex or a title; put a comma between two vertices, a colon after one, or # before a title"
            );
        }
        if self.header.is_none()
            && from.contains(':')
            && !to.contains(':')
            && !row.text.starts_with('"')
        {
            refuse!(
                "{row} could start a list at its colon; write a list as 'a: b, c', and a name with a colon in quotes"
            );
        }
        if is_alone {
            self.first.alone.get_or_insert(row);
            return Ok((from, Vec::new()));
        }

        let is = |cell: &str, word: &str| cell.eq_ignore_ascii_case(word);
        if cells.iter().skip(2).any(|cell| is(cell, "undirected")) {
            self.list.undirected_line.get_or_insert(row.line);
        }
        for &extra in cells.iter().skip(width).filter(|cell| !cell.is_empty()) {
            let is_like_the_end = match vertex(extra, row) {
                Ok(Vertex::Number(_)) => is_a_number(to) && is_digits(extra) == is_digits(to),
                Ok(Vertex::Name(_)) => {
                    !is_a_number(to) && !is(extra, "undirected") && !is(extra, "directed")
                }
                Err(_) => false,
            };
            if is_like_the_end {
                self.first.extra_vertex.get_or_insert(row);
            } else if decimal::whole(&extra.replace(',', ".")) == Err(Flaw::Fraction) {
                self.first.extra_fraction.get_or_insert(row);
            }
            self.first.extra.get_or_insert(row);
        }
        if is_new(from) && are_usual_words(from, to) {
            self.first.like_a_header.get_or_insert(row);
        }
        let list = listed_numbers(to);
        if to.contains(',') && is_new(to) {
            self.first.comma.get_or_insert(row);
        }
        // By itself, `1,0` could be one number with a decimal comma.
        if !matches!(list.as_deref(), Some([_, "0"])) {
            self.first.pair.get_or_insert(row);
        }
        Ok((from, list.unwrap_or(vec![to])))
    }

    fn index_of(&mut self, cell: &str, row: &'r Row) -> Result<usize, ParseError> {
        let vertex = vertex(cell, row)?;
        if let Some(&index) = self.indices.get(&vertex) {
            return Ok(index);
        }
        match vertex {
            Vertex::Number(_) => self.first.number.get_or_insert(row),
            Vertex::Name(_) => self.first.name.get_or_insert(row),
        };
        if MISSING.iter().any(|word| word.eq_ignore_ascii_case(cell)) {
            self.first.missing_value.get_or_insert(row);
        }
        self.list.vertices.push(vertex.clone());
        self.indices.insert(vertex, self.indices.len());
        Ok(self.indices.len() - 1)
    }

    fn finish(self, direction: Direction) -> Result<EdgeList, ParseError> {
        let Self {
            first, mut list, ..
        } = self;
        let is_mixed = first.name.and(first.number).is_some();
        let numbers = list.vertices.iter().filter_map(Vertex::number).count();
        let stray = if 2 * numbers < list.vertices.len() {
            first.number
        } else {
            first.name
        };
        for (row, is_wrong, fault) in [
            (
                first.alone,
                direction == Direction::Directed && !self.has_lists,
                "has one vertex where two, FROM and TO, belong",
            ),
            (
                first.comma,
                first.pair.is_none(),
                "ends in a list, or in one number with a decimal comma; write '2: 1 0' for a list",
            ),
            (
                first.extra_vertex,
                first.extra_fraction.is_none(),
                "has a third column that could be a vertex; put a header above the rows, such as 'from to weight' or 'row from to', or write '2: 1 0' for an edge to each",
            ),
            (
                first.missing_value,
                is_mixed,
                "has a missing value where a vertex belongs",
            ),
            (
                stray,
                is_mixed && !self.are_names_meant,
                "mixes names and numbers; start it with # if it is no edge, or join a name to a number with ->",
            ),
        ] {
            if let Some(row) = row.filter(|_| is_wrong) {
                refuse!("{row} {fault}");
            }
        }
        for (row, note) in [
            (
                first.like_a_header,
                "was read as an edge, since a header must come first",
            ),
            (first.extra, "has columns after the edge, which are ignored"),
            (
                first.pair.and(first.colon),
                "was read as a vertex and a list of those that it leads to",
            ),
            (
                first.comma,
                "ends in a cell with a comma, which is an edge to each if it lists numbers, and otherwise one name; 'a: b, c' lists names",
            ),
            (
                first.number.and(first.name),
                "has a name, and other vertices are numbers",
            ),
            (
                first.missing_value,
                "has what could be a missing value, which was read as a name",
            ),
        ] {
            list.notes.extend(row.map(|row| format!("{row} {note}")));
        }
        list.notes.extend(lookalikes(&list.vertices));
        Ok(list)
    }
}

fn lookalikes(vertices: &[Vertex]) -> Option<String> {
    let mut by_lower_case = FxHashMap::default();
    let (one, other) = vertices.iter().find_map(|vertex| match vertex {
        Vertex::Name(name) => Some((by_lower_case.insert(name.to_lowercase(), name)?, name)),
        Vertex::Number(_) => None,
    })?;
    let [one, other] = [one, other].map(|name| quote(name));
    Some(format!(
        "{one} and {other} differ only by case, but are two vertices"
    ))
}
