//! What one row says: which vertices lead to which, and what else it holds.

use super::header::Columns;
use super::rows::{BREAK, Row};
use crate::game::moves::NONE;
use crate::game::shared::decimal::{self, could_be_thousands, is_digits};
use crate::game::shared::scan::{CLOSERS, OPENERS};

const LIST_MARKS: [char; 3] = [BREAK, ',', ';'];

/// Longer marks come before those that they contain.
const ARROWS: [(&str, Way); 11] = [
    ("<->", Way::Both),
    ("↔", Way::Both),
    ("-->", Way::Forward),
    ("->", Way::Forward),
    ("=>", Way::Forward),
    ("→", Way::Forward),
    ("⟶", Way::Forward),
    ("<--", Way::Backward),
    ("<-", Way::Backward),
    ("←", Way::Backward),
    ("--", Way::Both),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Forward,
    Backward,
    Both,
}

#[derive(Default)]
pub struct Statement<'r> {
    /// Each vertex of a group leads to each of the next: `2: 1 0` has two groups, and `3 -> 2 -> 1`
    /// has three. A vertex with nothing after it has one.
    pub groups: Vec<Vec<&'r str>>,
    /// Cells after the edge that no header accounts for.
    pub extra: Vec<&'r str>,
    pub spelling: Spelling,
    pub is_undirected: bool,
}

#[derive(Default, Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    /// Two cells or words, or one.
    #[default]
    Pair,
    /// The second cell holds a list.
    ListInCell,
    Colon,
    Arrows,
}

impl Statement<'_> {
    /// Whether it lists any number of successors, and not just one.
    pub fn is_adjacency(&self) -> bool {
        self.spelling == Spelling::Colon || self.groups.iter().any(|group| group.len() != 1)
    }
}

/// What `1,0` is, in the cell for the end of an edge.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Comma {
    Decimal,
    List,
}

/// A spreadsheet may write 3 as `3.0`, `3,00` or `3E+00`.
pub fn number(cell: &str) -> Option<u64> {
    if cell.starts_with(char::is_alphabetic) {
        return None;
    }
    match cell.split_once(',') {
        Some((units, "0" | "00")) if is_digits(units) => decimal::whole(units).ok(),
        _ => decimal::whole(cell).ok(),
    }
}

fn words(text: &str) -> Vec<&str> {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | ';');
    let words = text.split(is_gap).map(|word| word.trim_matches('"'));
    words.filter(|word| !word.is_empty()).collect()
}

fn unbracketed(list: &str) -> &str {
    let list = list.trim();
    let inside = list
        .strip_prefix(OPENERS)
        .and_then(|inside| inside.strip_suffix(CLOSERS));
    inside.unwrap_or(list)
}

impl Row {
    pub fn filled(&self) -> Vec<&str> {
        let fields = self.fields().into_iter();
        fields.filter(|field| !field.is_empty()).collect()
    }

    /// Whether the file's delimiter splits it. A spreadsheet's `3,00` with an empty cell beside it
    /// is one vertex, but any other lone cell was typed with spaces, or with another delimiter.
    pub fn is_delimited(&self) -> bool {
        let mut filled = self.text.split(BREAK).filter(|cell| !cell.is_empty());
        match (filled.next(), filled.next()) {
            (Some(only), None) => {
                only.len() < self.text.len() && (number(only).is_some() || words(only).len() == 1)
            }
            _ => true,
        }
    }

    /// Its cells, or else its words.
    pub fn fields(&self) -> Vec<&str> {
        if self.is_delimited() {
            self.text.split(BREAK).collect()
        } else {
            words(&self.text)
        }
    }

    /// Every word, as a title's are counted: arrows and colons are only spaces.
    pub fn words(&self) -> Vec<&str> {
        match self.linked() {
            Some(linked) => [linked.groups.concat(), linked.extra].concat(),
            None => self.filled(),
        }
    }

    /// The two ends as they stand in their cells, before any list among them is split.
    pub fn ends(&self, columns: Option<Columns>) -> Option<[&str; 2]> {
        let statement = self.statement(columns, Comma::Decimal);
        match &statement.groups[..] {
            [from, to] if self.is_delimited() && !statement.is_adjacency() => {
                Some([from[0], to[0]])
            }
            _ => None,
        }
    }

    pub fn statement(&self, columns: Option<Columns>, comma: Comma) -> Statement<'_> {
        let fields = self.fields();
        let columns = columns.filter(|columns| {
            fields.len() > columns.from.max(columns.to) || columns.to < columns.from
        });
        if !(columns.is_some() && self.is_delimited())
            && let Some(linked) = self.linked()
        {
            return linked;
        }
        let is_filled = |field: &&str| !field.is_empty();
        let (mut ends, extra): (Vec<&str>, &[&str]);
        let filled: Vec<&str> = fields.iter().copied().filter(is_filled).collect();
        if let Some(Columns { from, to, width }) = columns {
            ends = [from, to]
                .map(|at| fields.get(at).copied().unwrap_or_default())
                .into();
            extra = fields.get(width..).unwrap_or_default();
        } else {
            ends = filled.iter().copied().take(2).collect();
            extra = filled.get(2..).unwrap_or_default();
        }
        ends.retain(is_filled);
        let groups = match ends[..] {
            [from, to] => vec![vec![from], successors(to, comma)],
            _ => vec![ends],
        };
        let has_a_list = groups.last().is_some_and(|to| to.len() > 1);
        Statement {
            spelling: if has_a_list {
                Spelling::ListInCell
            } else {
                Spelling::Pair
            },
            is_undirected: filled.len() > 2
                && filled
                    .iter()
                    .any(|cell| cell.eq_ignore_ascii_case("undirected")),
            extra: extra.iter().copied().filter(is_filled).collect(),
            groups,
        }
    }

    /// A row that is written with arrows or a colon.
    fn linked(&self) -> Option<Statement<'_>> {
        let could_link = |byte: u8| matches!(byte, b'-' | b'>' | b':') || !byte.is_ascii();
        if !self.text.bytes().any(could_link) {
            return None;
        }
        self.with_arrows().or_else(|| self.with_colon())
    }

    /// `2: 1 0`
    fn with_colon(&self) -> Option<Statement<'_>> {
        let (from, to) = self.text.split_once(':')?;
        let (from, list) = (from.trim().trim_matches('"'), unbracketed(to));
        let mut to = words(list);
        to.retain(|&word| word != NONE);
        // Where commas part the names, a space is inside one.
        if list.contains(LIST_MARKS) && to.iter().any(|word| number(word).is_none()) {
            let names = list
                .split(LIST_MARKS)
                .map(|name| name.trim().trim_matches('"'));
            to = names.filter(|name| !name.is_empty()).collect();
        }
        let is_one_vertex = words(from).len() == 1 || (to.is_empty() && !from.contains(BREAK));
        is_one_vertex.then(|| Statement {
            groups: vec![vec![from], to],
            spelling: Spelling::Colon,
            ..Statement::default()
        })
    }

    /// `3 -> 2 -> 1, 0`. Only commas make a list here, since `2 -> 1 5` may end in a weight.
    fn with_arrows(&self) -> Option<Statement<'_>> {
        let (arrow, way) = ARROWS
            .into_iter()
            .find(|(arrow, _)| self.text.contains(arrow))?;
        let mut statement = Statement {
            spelling: Spelling::Arrows,
            is_undirected: way == Way::Both,
            ..Statement::default()
        };
        for part in self.text.split(arrow) {
            let mut group = Vec::new();
            for item in unbracketed(part).split(LIST_MARKS) {
                let mut words = words(item).into_iter();
                group.extend(words.next());
                statement.extra.extend(words);
            }
            if statement.groups.is_empty() && (group.len() != 1 || !statement.extra.is_empty()) {
                return None;
            }
            statement.groups.push(group);
        }
        if way == Way::Backward {
            statement.groups.reverse();
        }
        Some(statement)
    }
}

/// The one vertex in a cell, or its list of them. Spaces split numbers, but may be part of a name.
fn successors(cell: &str, comma: Comma) -> Vec<&str> {
    let is_one_number =
        number(cell).is_some() && (comma == Comma::Decimal || !cell.ends_with(",0"));
    let is_one_word = cell.chars().all(char::is_alphanumeric);
    if is_one_word
        || is_one_number
        || could_be_thousands(cell, ',')
        || could_be_thousands(cell, ' ')
    {
        return vec![cell];
    }
    let list = unbracketed(cell);
    let words = words(list);
    if !words.is_empty() && words.iter().all(|word| number(word).is_some()) {
        return words;
    }
    list.split(LIST_MARKS).map(str::trim).collect()
}
