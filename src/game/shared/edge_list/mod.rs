//! Reads an edge list. Beside the comments and cells of [`cells`](super::cells), its grammar is:
//!
//! - `%` and `//` start comments too.
//! - Titles, a [header] and a judge's [counts](read_below) may come first.
//! - An edge is `FROM TO`, in two cells or two words, perhaps in round brackets. Later columns are
//!   ignored if a header names them, or if they could not be vertices.
//! - `FROM -> A, B`, `FROM: A B` and a second cell of numbers such as `1,0` are an edge to each. `A -- B` has no direction.
//! - A vertex may stand alone, but in a directed graph only among such lists.
//! - A vertex is a whole number, or a name that has a letter and starts with a letter or a digit.
//!
//! Anything else is refused by its line, and whatever is skipped, but for a comment, gets a note.

mod header;
mod rows;
#[cfg(test)]
mod tests;

use std::fmt;

use header::{Header, are_usual_words};
use rows::{ARROWS, EdgeRow, EdgeRows, LINE, RowFormat, is_a_number};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::game::error::refuse;
use crate::game::figure::Direction;
use crate::game::scan::{NumberError, could_be_thousands, is_digits, whole_number};
use crate::game::shape::LONGEST_NAME;
use crate::game::{Names, ParseError};
use crate::text::{count, is_invisible, join, quote};

const MAX_EDGES: usize = 1_000_000;
/// Titles and a header are within this many rows, or comments, of the first edge.
const MAX_HEADINGS: usize = 20;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Vertex {
    Number(u64),
    Name(String),
}

#[derive(Debug, Default, Clone)]
pub struct EdgeList {
    /// Each vertex is listed once, and may have no edge.
    pub vertices: Vec<Vertex>,
    /// The indices of each edge's start and end, in the file's order, repeats included.
    pub edges: Vec<[usize; 2]>,
    /// The first line that says that its edge has no direction.
    pub undirected_line: Option<usize>,
    pub notes: Vec<String>,
}

pub fn read(text: &str, direction: Direction) -> Result<EdgeList, ParseError> {
    let mut rows = EdgeRows::of(text)?;
    let mut list = EdgeList::default();
    let header = header::take(&mut rows, &mut list, direction)?;
    let doubt = rows.doubtful_comment.as_ref();
    list.notes.extend(doubt.map(|row| {
        format!(
            "{row} has text that was skipped as a comment; if that \
            text is part of a name, put the name in quotes"
        )
    }));
    let list = match header {
        None if let Some(below) = read_below(&rows, &mut list, direction) => below,
        _ => read_edges(&rows, 0, header.as_ref(), list, direction)?,
    };
    if list.edges.is_empty() && (list.vertices.is_empty() || direction == Direction::Directed) {
        refuse!("there are no edges; write one FROM TO pair on each line");
    }
    Ok(list)
}

impl EdgeList {
    /// The number that stands for each vertex in a pile. If any has a name, these are their ranks.
    pub fn numbering(&self) -> (Vec<u64>, Option<Names>) {
        if let Some(numbers) = self.vertices.iter().map(Vertex::number).collect() {
            return (numbers, None);
        }
        let labels = Vec::from_iter(self.vertices.iter().map(Vertex::to_string));
        let names = Names::new(labels.clone());
        let ranks = labels
            .iter()
            .filter_map(|label| names.find(label))
            .collect();
        (ranks, Some(names))
    }
}

impl Vertex {
    pub fn number(&self) -> Option<u64> {
        match *self {
            Self::Number(number) => Some(number),
            Self::Name(_) => None,
        }
    }
}

impl fmt::Display for Vertex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

/// Reads the rows from index `start` on as edges. The list must have no vertex yet.
fn read_edges(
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
    let fault = match whole_number(cell) {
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

/// The numbers in a cell such as `1,0`. A cell such as `1,500`, `3,00` or `0,0` is no list.
fn listed_numbers(cell: &str) -> Option<Vec<&str>> {
    let is_a_list = cell.contains(',') && cell != "0,0" && !could_be_thousands(cell, ',');
    let is_plain = |item: &str| is_digits(item) && (item == "0" || !item.starts_with('0'));
    let items = || cell.split(',').map(str::trim);
    (is_a_list && items().all(is_plain)).then(|| items().collect())
}

/// What programs write for a number that they lack.
const MISSING: [&str; 7] = ["na", "n/a", "nan", "null", "none", "nil", "inf"];

/// The first row that is ambiguous in one way. The row is refused unless another row settles it.
#[derive(Default)]
struct Ambiguity<'r> {
    row: Option<&'r EdgeRow>,
    is_settled: bool,
}

impl Ambiguity<'_> {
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
    /// Each note is kept with the first row that it is about.
    notes: Vec<(&'r EdgeRow, &'static str)>,
    /// A vertex alone on its line, which is allowed if other rows are lists.
    alone: Ambiguity<'r>,
    /// A third column like a vertex, which is a weight if another row has a fraction there.
    third: Ambiguity<'r>,
    /// An end such as `1,0`, which is a list if another row has a plain end.
    comma: Ambiguity<'r>,
    /// The first list after a colon, which among pairs could be a remark.
    colon: Option<&'r EdgeRow>,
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

    /// Reads a row with a colon or an arrow, as a vertex and then its successors.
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
                    "{row} has a second arrow, or a space inside a vertex; write one edge on each \
                     line, and put quotes around a name that has spaces"
                )
            }
            (RowFormat::Arrow(LINE), _) => {
                self.list.undirected_line = self.list.undirected_line.or(Some(row.line))
            }
            _ => {}
        }
        Ok(cells)
    }

    /// Reads a row of cells or words, as a vertex and then its successors.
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
                "{row} could be an edge, one vertex or a title; put a comma between an edge's \
                 vertices, a colon after a single vertex, or # before a title"
            );
        } else if header.is_none() && has_one_colon {
            refuse!(
                "{row} has a colon that could start a list or be part of a name; write a list as \
                 'a: b, c', and put quotes around a name that has a colon"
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
                    whole_number(&extra.replace(',', ".")) == Err(NumberError::Fraction);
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
                "was read as an edge to one name that has a comma in it; for several edges, write \
                 'a: b, c'",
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
            .check("has only one vertex, but an edge needs two: FROM and TO")?;
        self.comma.check(
            "could end in a list, or in one number with a decimal comma; write '2: 1 0' for a list",
        )?;
        self.third.check("has a third column that could be a vertex; put a header above the rows, such as 'from to weight' or 'row from to', or write '2: 1 0' for an edge to each")?;
        if let Some(row) = self.colon.filter(|_| self.comma.is_settled) {
            self.note(
                row,
                "was read as a vertex, then a list of the vertices that it leads to",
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
                "{row} has a word that could mean a missing value, but it was read as a name"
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
                    "{row} mixes names and numbers; if it is an edge, put -> between its \
                     vertices, and if not, start it with #"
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

/// The graph below the first rows, if those are taken for a programming judge's counts. The list
/// must have no vertex yet.
///
/// The counts are `V E`, on one line or two, or either number alone. They must fit the rows below,
/// and if they could be part of the graph, they stay part of it, with a note.
fn read_below(rows: &EdgeRows, list: &mut EdgeList, direction: Direction) -> Option<EdgeList> {
    let numbers_in = |index: usize| -> Option<Vec<u64>> {
        let (cells, _) = rows.fields(rows.all.get(index)?, false).ok()?;
        cells.iter().map(|cell| whole_number(cell).ok()).collect()
    };
    let first = numbers_in(0)?;
    let rows_below = |taken: usize| (rows.all.len() - taken) as u64;
    let (taken, vertices, edges) = match (&first[..], &numbers_in(1).unwrap_or_default()[..]) {
        (&[vertices, edges], _) => (1, Some(vertices), Some(edges)),
        (&[vertices], &[edges]) => (2, Some(vertices), Some(edges)),
        (&[edges], _) if edges == rows_below(1) => (1, None, Some(edges)),
        (&[vertices], _) => (1, Some(vertices), None),
        _ => return None,
    };
    if rows_below(taken) == 0 || edges.is_some_and(|edges| edges != rows_below(taken)) {
        return None;
    }
    let mut below = read_edges(rows, taken, None, list.clone(), Direction::Directed).ok()?;
    let used = below.vertices.iter().map(Vertex::number);
    let used: FxHashSet<u64> = used.collect::<Option<_>>()?;
    // Vertices are numbered from 0 or from 1. Any more than these are refused as too many.
    let lowest = u64::from(!used.contains(&0));
    let counted = lowest..lowest + vertices.unwrap_or(0).min(MAX_EDGES as u64 + 1);
    if vertices.is_some() && !used.iter().all(|vertex| counted.contains(vertex)) {
        return None;
    }

    let are_counts = match (&first[..], direction) {
        (&[from, to], Direction::Directed) => leads(to, from, &below),
        ([_, _], Direction::Undirected) => false,
        (_, Direction::Directed) => true,
        (_, Direction::Undirected) => edges.is_some() || vertices == Some(used.len() as u64),
    };
    let noun = |number| if number == 1 { "vertex" } else { "vertices" };
    let counts = [
        vertices.map(|it| format!("{it} {}", noun(it))),
        edges.map(|it| count(it, "edge")),
    ];
    let counts = join(counts.iter().flatten(), " and ");
    let place = join(&rows.all[..taken], " with ");
    if !are_counts {
        list.notes.push(format!(
            "{place} was read as part of the graph, but could mean that the graph has {counts}; \
             if so, put # before it, and give any vertex with no edge a line of its own"
        ));
        return None;
    }
    below.notes.push(format!(
        "{place} was read as the size of the graph: {counts}"
    ));
    let unused = counted.filter(|vertex| !used.contains(vertex));
    below.vertices.extend(unused.map(Vertex::Number));
    Some(below)
}

/// Whether the edges lead from one vertex to another, so that an edge back would close a cycle.
fn leads(start: u64, goal: u64, list: &EdgeList) -> bool {
    let mut successors = FxHashMap::<&Vertex, Vec<&Vertex>>::default();
    for [from, to] in list.edges.iter().map(|it| it.map(|at| &list.vertices[at])) {
        successors.entry(from).or_default().push(to);
    }
    let [start, goal] = [start, goal].map(Vertex::Number);
    let mut waiting = vec![&start];
    while let Some(vertex) = waiting.pop() {
        if *vertex == goal {
            return true;
        }
        waiting.extend(successors.remove(vertex).unwrap_or_default());
    }
    false
}
