//! Reads the rows below the headings as edges.

use rustc_hash::FxHashMap;

use super::header::{Header, are_usual_words};
use super::rows::{ARROWS, EdgeRow, EdgeRows, LINE, RowFormat, is_a_number};
use super::{EdgeList, MAX_EDGES, Vertex};
use crate::game::ParseError;
use crate::game::error::refuse;
use crate::game::figure::Direction;
use crate::game::names::LONGEST_NAME;
use crate::game::shared::decimal::{self, NumberError, could_be_thousands, is_digits};
use crate::text::{is_invisible, quote};

/// What programs write for a number that they lack.
const MISSING: [&str; 7] = ["na", "n/a", "nan", "null", "none", "nil", "inf"];

/// The first row that is unclear in some way. It is refused, unless another row shows what is meant.
#[derive(Default)]
struct Doubt<'r> {
    row: Option<&'r EdgeRow>,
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
    known: FxHashMap<Vertex, (usize, &'r EdgeRow)>,
    /// Each with the first row that it is about.
    notes: Vec<(&'r EdgeRow, &'static str)>,
    /// A vertex alone on its line, which is allowed if other rows are lists.
    alone: Doubt<'r>,
    /// A third column like a vertex, which is a weight if another row has a fraction there.
    third: Doubt<'r>,
    /// An end such as `1,0`, which is a list if another row has a plain end.
    comma: Doubt<'r>,
    /// The first list after a colon, which among pairs could be a remark.
    colon: Option<&'r EdgeRow>,
}

/// Adds the rows from the one at `start` on to the list, which has no vertex yet.
pub fn read(
    rows: &EdgeRows,
    start: usize,
    header: Option<&Header>,
    list: EdgeList,
    direction: Direction,
) -> Result<EdgeList, ParseError> {
    let is_numbered = |row: &EdgeRow, number| {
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
        let (cells, form) =
            rows.fields(row, header.is_none_or(|it| it.form != RowFormat::Cells))?;
        let cells = Vec::from_iter(cells.iter().map(String::as_str));
        let vertices = match form {
            RowFormat::Cells | RowFormat::Words => {
                builder.columns(&cells, form, row, header, rows)?
            }
            RowFormat::Colon | RowFormat::Arrow(_) => builder.list(cells, form, row)?,
        };
        builder.alone.is_settled |= vertices.len() > 2 || form == RowFormat::Colon;
        let mut start = None;
        for vertex in vertices {
            let index = builder.index_of(vertex, row)?;
            builder.list.edges.extend(start.map(|start| [start, index]));
            start.get_or_insert(index);
        }
        if builder.list.edges.len() > MAX_EDGES {
            refuse!("there are more edges than the limit of 1,000,000");
        }
    }
    builder.finish()
}

fn vertex(cell: &str, row: &EdgeRow) -> Result<Vertex, ParseError> {
    let starts_a_name = |c: char| c.is_alphanumeric() || c == '_';
    let fault = match decimal::whole(cell) {
        Ok(number) => return Ok(Vertex::Number(number)),
        _ if cell.is_empty() => refuse!("{row} has an empty cell where a vertex belongs"),
        Err(flaw) if flaw != NumberError::NotANumber => &flaw.to_string(),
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
    fn note(&mut self, row: &'r EdgeRow, note: &'static str) {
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
        form: RowFormat,
        row: &'r EdgeRow,
    ) -> Result<Vec<&'c str>, ParseError> {
        match (form, &cells[..]) {
            (_, []) => cells.push(""),
            (RowFormat::Colon, [_] | [_, "none"]) => cells.truncate(1),
            (RowFormat::Colon, _) => self.colon = self.colon.or(Some(row)),
            (RowFormat::Arrow(_), _)
                if !row.text.contains('"') && cells.iter().any(|cell| cell.contains(' ')) =>
            {
                refuse!(
                    "{row} has a second arrow, or a space inside a vertex; write one edge a line, with a name that has spaces in quotes"
                )
            }
            (RowFormat::Arrow(LINE), _) => {
                self.list.undirected_line = self.list.undirected_line.or(Some(row.line))
            }
            _ => {}
        }
        Ok(cells)
    }

    /// For a row of cells or words: a vertex, and then those that it leads to.
    fn columns<'c>(
        &mut self,
        cells: &[&'c str],
        form: RowFormat,
        row: &'r EdgeRow,
        header: Option<&Header>,
        rows: &EdgeRows,
    ) -> Result<Vec<&'c str>, ParseError> {
        let (ends, width) = header.map_or(([0, 1], 2), |it| (it.ends, it.cells.len()));
        let is_alone = cells.len() == ends[0] + 1 && ends[1] > ends[0];
        let [from, to] = ends.map(|at| cells.get(at).copied().unwrap_or_default());
        let is_unclear = if is_alone {
            !is_a_number(from) && from.contains(|c: char| !c.is_alphanumeric() && c != '_')
        } else {
            rows.separator.is_some() && self.is_new(from) && self.is_new(to)
        };
        let has_one_colon = from.contains(':') && !to.contains(':') && !row.text.starts_with('"');
        if form == RowFormat::Words && is_unclear {
            vertex(from, row)?;
            refuse!(
                "{row} could be an edge, one vertex or a title; put a comma between two vertices, a colon after one, or # before a title"
            );
        } else if header.is_none() && has_one_colon {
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
                    decimal::whole(&extra.replace(',', ".")) == Err(NumberError::Fraction);
                self.note(row, "has columns after the edge, which are ignored");
            }
        }
        if self.is_new(from) && (are_usual_words(from, to) || are_usual_words(to, from)) {
            self.note(row, "was read as an edge, since a header must come first");
        }
        let ends = listed_numbers(to).unwrap_or_else(|| vec![to]);
        if ends.len() > 1 {
            self.comma.row.get_or_insert(row);
            self.note(row, "was read as an edge to each number in its list");
        } else if to.contains(',') && self.is_new(to) {
            self.note(
                row,
                "leads to one name that has a comma; 'a: b, c' lists several",
            );
        }
        self.comma.is_settled |= !matches!(ends[..], [_, "0"]);
        Ok([&[from], &ends[..]].concat())
    }

    fn index_of(&mut self, cell: &str, row: &'r EdgeRow) -> Result<usize, ParseError> {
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
        self.comma.check(
            "ends in a list, or in one number with a decimal comma; write '2: 1 0' for a list",
        )?;
        self.third.check("has a third column that could be a vertex; put a header above the rows, such as 'from to weight' or 'row from to', or write '2: 1 0' for an edge to each")?;
        if let Some(row) = self.colon.filter(|_| self.comma.is_settled) {
            self.note(
                row,
                "was read as a vertex and a list of those that it leads to",
            );
        }
        let notes = self.notes.iter().map(|(row, note)| format!("{row} {note}"));
        let notes = Vec::from_iter(notes.chain(self.check_names()?));
        self.list.notes.extend(notes);
        Ok(self.list)
    }

    /// Refuses a name that has strayed among numbers, and gives a note for each doubt about the others.
    fn check_names(&self) -> Result<Vec<String>, ParseError> {
        let vertices = &self.list.vertices;
        let is_numbered = |vertex: &Vertex| vertex.number().is_some();
        let (numbers, names): (Vec<_>, Vec<_>) = vertices.iter().partition(|it| is_numbered(it));
        let row_of = |vertex: &Vertex| self.known[vertex].1;
        let lower = |name: &Vertex| name.to_string().to_lowercase();
        let mut notes = Vec::new();
        if let Some(missing) = names.iter().find(|it| MISSING.contains(&&*lower(it))) {
            let row = row_of(missing);
            if !numbers.is_empty() {
                refuse!("{row} has a missing value where a vertex belongs");
            }
            notes.push(format!(
                "{row} has what could be a missing value, but was read as a name"
            ));
        }
        if let ([number, ..], [name, ..]) = (&numbers[..], &names[..]) {
            let is_mixed = |&&[from, to]: &&[usize; 2]| {
                is_numbered(&vertices[from]) != is_numbered(&vertices[to])
            };
            let (mixed, row) = (
                self.list.edges.iter().filter(is_mixed).count(),
                row_of(name),
            );
            let has_an_arrow = ARROWS.iter().any(|arrow| row.text.contains(arrow));
            if mixed == 0 || (mixed == 1 && names.len() == 1 && !has_an_arrow) {
                let are_fewer = numbers.len() < names.len();
                let row = if are_fewer { row_of(number) } else { row };
                refuse!(
                    "{row} mixes names and numbers; start it with # if it is no edge, or join a name to a number with ->"
                );
            }
            notes.push(format!("{row} has a name, and other vertices are numbers"));
        }
        let mut seen = FxHashMap::default();
        notes.extend(names.iter().find_map(|name| {
            let pair = [seen.insert(lower(name), name)?, name];
            let [one, other] = pair.map(|it| quote(&it.to_string()));
            Some(format!(
                "{one} and {other} differ only by case, but are two vertices"
            ))
        }));
        Ok(notes)
    }
}
