//! Reads the rows below the headings as edges.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::header::{Header, are_usual_words};
use super::rows::{Form, LINE, Row, Rows, is_a_number};
use super::{EdgeList, MOST_EDGES, Vertex};
use crate::game::ParseError;
use crate::game::error::refuse;
use crate::game::figure::Direction;
use crate::game::names::LONGEST_NAME;
use crate::game::shared::decimal::{self, Flaw, could_be_thousands, is_digits};
use crate::text::{is_invisible, quote};

/// What programs write for a number that they lack.
const MISSING: [&str; 7] = ["na", "n/a", "nan", "null", "none", "nil", "inf"];

/// The first row that is unclear in some way. It is refused, unless another row shows what is meant.
#[derive(Default)]
struct Doubt<'r> {
    row: Option<&'r Row>,
    is_settled: bool,
}

impl Doubt<'_> {
    fn check(&self, fault: &str) -> Result<(), ParseError> {
        match self.row {
            Some(row) if !self.is_settled => refuse!("{row} {fault}"),
            _ => Ok(()),
        }
    }
}

#[derive(Default)]
struct Builder<'r> {
    list: EdgeList,
    /// The index of each vertex, and the first row that has it.
    known: FxHashMap<Vertex, (usize, &'r Row)>,
    /// Each with the first row that it is about.
    notes: Vec<(&'r Row, &'static str)>,
    /// A vertex alone, which is in place among lists.
    alone: Doubt<'r>,
    /// A third column like a vertex, which is a weight if another row has a fraction there.
    third: Doubt<'r>,
    has_arrows: bool,
    has_pairs: bool,
}

/// Adds the rows from the one at `start` on to the list, which has no vertex yet.
pub fn read(
    rows: &Rows,
    start: usize,
    header: Option<&Header>,
    list: EdgeList,
    direction: Direction,
) -> Result<EdgeList, ParseError> {
    let is_numbered = |row: &Row, number| {
        row.text
            .strip_prefix(number)
            .is_some_and(|it| it.starts_with(". ") || it.starts_with(") "))
    };
    if let [first, second, ..] = &rows.all[start..]
        && is_numbered(first, '1')
        && is_numbered(second, '2')
    {
        refuse!("{first} starts with the number of its row; leave the numbering out");
    }
    let mut builder = Builder {
        list,
        ..Builder::default()
    };
    builder.alone.is_settled = direction == Direction::Undirected;
    for row in &rows.all[start..] {
        let (cells, form) = rows.fields(row, header.is_none_or(|it| it.form != Form::Cells))?;
        let cells = Vec::from_iter(cells.iter().map(String::as_str));
        let vertices = match form {
            Form::Cells | Form::Words => builder.columns(&cells, form, row, header, rows)?,
            Form::Colon | Form::Arrow(_) => builder.list(cells, form, row)?,
        };
        builder.alone.is_settled |= vertices.len() > 2 || form == Form::Colon;
        let mut start = None;
        for vertex in vertices {
            let index = builder.index_of(vertex, row)?;
            builder.list.edges.extend(start.map(|start| [start, index]));
            start.get_or_insert(index);
        }
        if builder.list.edges.len() > MOST_EDGES {
            refuse!("there are more edges than the limit of 1,000,000");
        }
    }
    builder.finish()
}

fn vertex(cell: &str, row: &Row) -> Result<Vertex, ParseError> {
    let starts_a_name = |c: char| c.is_alphanumeric() || c == '_';
    let fault = match decimal::whole(cell) {
        Ok(number) => return Ok(Vertex::Number(number)),
        _ if cell.is_empty() => refuse!("{row} has an empty cell where a vertex belongs"),
        Err(flaw) if flaw != Flaw::NotANumber => &flaw.to_string(),
        _ if !cell.contains(char::is_alphabetic) => "is neither one whole number nor a name",
        _ if cell.chars().count() > LONGEST_NAME => {
            "is past the limit of 300 characters for a name"
        }
        // In a table, a spreadsheet could take such a name for a formula.
        _ if !cell.starts_with(starts_a_name) => "must start with a letter or a digit to be a name",
        _ if cell.contains(['<', '>', '→']) => "cannot be a name, since it has <, > or an arrow",
        _ if cell.contains(is_invisible) => "cannot be a name, since it has a control character",
        _ => return Ok(Vertex::Name(cell.into())),
    };
    refuse!("line {} has {}, which {fault}", row.line, quote(cell))
}

/// The numbers of a cell such as `1,0`. One such as `1,500`, `3,00` or `0,0` is no list.
fn listed_numbers(cell: &str) -> Option<Vec<&str>> {
    let is_a_list = cell.contains(',') && cell != "0,0" && !could_be_thousands(cell, ',');
    let is_plain = |item: &str| is_digits(item) && (item == "0" || !item.starts_with('0'));
    let items = || cell.split(',').map(str::trim);
    (is_a_list && items().all(is_plain)).then(|| items().collect())
}

impl<'r> Builder<'r> {
    fn note(&mut self, row: &'r Row, note: &'static str) {
        if self.notes.iter().all(|&(_, told)| told != note) {
            self.notes.push((row, note));
        }
    }

    fn is_new(&self, name: &str) -> bool {
        !is_a_number(name) && !self.known.contains_key(&Vertex::Name(name.into()))
    }

    /// For a row with a colon or an arrow: a vertex, and then those that it leads to.
    fn list<'c>(
        &mut self,
        mut cells: Vec<&'c str>,
        form: Form,
        row: &'r Row,
    ) -> Result<Vec<&'c str>, ParseError> {
        self.has_arrows |= form != Form::Colon;
        match (form, &cells[..]) {
            (_, []) => cells.push(""),
            (Form::Colon, [_] | [_, "none"]) => cells.truncate(1),
            (Form::Colon, _) if self.has_pairs => self.note(
                row,
                "was read as a vertex and a list of those that it leads to",
            ),
            (Form::Arrow(_), _)
                if !row.text.contains('"') && cells.iter().any(|cell| cell.contains(' ')) =>
            {
                refuse!(
                    "{row} has a space inside a vertex; write one edge a line, with a name that has spaces in quotes"
                )
            }
            (Form::Arrow(LINE), _) => {
                self.list.undirected_line = self.list.undirected_line.or(Some(row.line))
            }
            _ => {}
        }
        Ok(cells)
    }

    /// The same for a row of cells or words.
    fn columns<'c>(
        &mut self,
        cells: &[&'c str],
        form: Form,
        row: &'r Row,
        header: Option<&Header>,
        rows: &Rows,
    ) -> Result<Vec<&'c str>, ParseError> {
        let (ends, width) = header.map_or(([0, 1], 2), |it| (it.ends, it.cells.len()));
        let is_alone = cells.len() == ends[0] + 1 && ends[1] > ends[0];
        let [from, to] = ends.map(|at| cells.get(at).copied().unwrap_or_default());
        let is_one_word =
            is_a_number(from) || from.chars().all(|c| c.is_alphanumeric() || c == '_');
        let is_among_cells = rows.separator.is_some() && self.is_new(from) && self.is_new(to);
        if form == Form::Words
            && if is_alone {
                !is_one_word
            } else {
                is_among_cells
            }
        {
            vertex(from, row)?;
            refuse!(
                "{row} could be an edge, one vertex or a title; put a comma between two vertices, a colon after one, or # before a title"
            );
        } else if header.is_none()
            && from.contains(':')
            && !to.contains(':')
            && !row.text.starts_with('"')
        {
            refuse!(
                "{row} could start a list at its colon; write a list as 'a: b, c', and a name with a colon in quotes"
            );
        } else if is_alone {
            self.alone.row.get_or_insert(row);
            return Ok(vec![from]);
        }
        for (column, &extra) in cells.iter().enumerate().skip(2) {
            if extra.eq_ignore_ascii_case("undirected") {
                self.list.undirected_line.get_or_insert(row.line);
            } else if column >= width && !extra.is_empty() {
                let is_like_the_end = match vertex(extra, row) {
                    Ok(Vertex::Number(_)) => is_a_number(to) && is_digits(extra) == is_digits(to),
                    Ok(Vertex::Name(_)) => {
                        !is_a_number(to) && !extra.eq_ignore_ascii_case("directed")
                    }
                    Err(_) => false,
                };
                self.third.row = self.third.row.or(is_like_the_end.then_some(row));
                self.third.is_settled |=
                    decimal::whole(&extra.replace(',', ".")) == Err(Flaw::Fraction);
                self.note(row, "has columns after the edge, which are ignored");
            }
        }
        if self.is_new(from) && (are_usual_words(from, to) || are_usual_words(to, from)) {
            self.note(row, "was read as an edge, since a header must come first");
        }
        if to.contains(',') && self.is_new(to) {
            self.note(row, "ends in a cell with a comma, which is an edge to each if it lists numbers, and otherwise one name; 'a: b, c' lists names");
        }
        let ends = listed_numbers(to).unwrap_or(vec![to]);
        self.has_pairs = true;
        Ok([vec![from], ends].concat())
    }

    fn index_of(&mut self, cell: &str, row: &'r Row) -> Result<usize, ParseError> {
        let vertices = &mut self.list.vertices;
        let known = self
            .known
            .entry(vertex(cell, row)?)
            .or_insert_with_key(|vertex| {
                vertices.push(vertex.clone());
                (vertices.len() - 1, row)
            });
        Ok(known.0)
    }

    fn finish(mut self) -> Result<EdgeList, ParseError> {
        self.alone
            .check("has one vertex where two, FROM and TO, belong")?;
        self.third.check("has a third column that could be a vertex; put a header above the rows, such as 'from to weight' or 'row from to', or write '2: 1 0' for an edge to each")?;

        let EdgeList {
            vertices,
            edges,
            notes,
            ..
        } = &mut self.list;
        let (numbers, names): (Vec<_>, Vec<_>) =
            vertices.iter().partition(|it| it.number().is_some());
        let row_of = |vertex: &Vertex| self.known[vertex].1;
        let is_missing =
            |name: &Vertex| MISSING.contains(&name.to_string().to_lowercase().as_str());
        if let Some(row) = names.iter().find(|it| is_missing(it)).map(|it| row_of(it)) {
            if !numbers.is_empty() {
                refuse!("{row} has a missing value where a vertex belongs");
            }
            self.notes.push((
                row,
                "has what could be a missing value, which was read as a name",
            ));
        }
        if let ([number, ..], [name, ..]) = (&numbers[..], &names[..]) {
            let is_mixed = |edge: &[usize; 2]| {
                !edge
                    .iter()
                    .map(|&at| vertices[at].number().is_some())
                    .all_equal()
            };
            if !edges.iter().any(is_mixed) || (names.len() == 1 && !self.has_arrows) {
                let row = row_of(if numbers.len() < names.len() {
                    number
                } else {
                    name
                });
                refuse!(
                    "{row} mixes names and numbers; start it with # if it is no edge, or join a name to a number with ->"
                );
            }
            self.notes
                .push((row_of(name), "has a name, and other vertices are numbers"));
        }
        notes.extend(self.notes.iter().map(|(row, note)| format!("{row} {note}")));
        let mut by_lower_case = FxHashMap::default();
        notes.extend(names.iter().map(ToString::to_string).find_map(|name| {
            let (other, one) = (
                quote(&name),
                by_lower_case.insert(name.to_lowercase(), name)?,
            );
            Some(format!(
                "{} and {other} differ only by case, but are two vertices",
                quote(&one)
            ))
        }));
        Ok(self.list)
    }
}
