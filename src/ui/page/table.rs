//! Rows of cells: a menu, a list or a table of figures.

use super::{Text, Tone};
use crate::ui::input::{Action, Field};

pub struct Table<'a> {
    pub kind: TableKind,
    pub columns: Vec<Column>,
    pub rows: Vec<Row<'a>>,
    /// The row that is pointed at, as [`Action::Choose`] counts them.
    pub cursor: Option<usize>,
    /// Whether each row is a setting to change, and not a thing to choose.
    pub is_form: bool,
    /// Whether a tap only brings the cursor to a row, since several keys act on that row.
    pub only_selects: bool,
    /// What [`Action::Choose`] calls the next row to be added.
    next_index: usize,
}

impl<'a> Table<'a> {
    pub fn new(kind: TableKind, columns: impl IntoIterator<Item = impl Into<Column>>) -> Self {
        Self {
            kind,
            columns: columns.into_iter().map(Into::into).collect(),
            rows: Vec::new(),
            cursor: None,
            is_form: false,
            only_selects: false,
            next_index: 0,
        }
    }

    pub fn menu(columns: impl IntoIterator<Item = impl Into<Column>>, cursor: usize) -> Self {
        Self::new(TableKind::Menu, columns).pointing_at(Some(cursor))
    }

    pub fn data(columns: impl IntoIterator<Item = impl Into<Column>>) -> Self {
        Self::new(TableKind::Data, columns)
    }

    pub fn pointing_at(self, cursor: Option<usize>) -> Self {
        Self { cursor, ..self }
    }

    /// Numbers the rows from `next_index`, for a menu that continues another.
    pub fn counting_from(self, next_index: usize) -> Self {
        Self { next_index, ..self }
    }

    pub fn is_for_choosing(&self) -> bool {
        matches!(
            self.kind,
            TableKind::Menu | TableKind::Answers | TableKind::Register
        )
    }

    pub fn add(&mut self, cells: impl IntoIterator<Item = impl Into<Cell<'a>>>) -> &mut Row<'a> {
        let action = self
            .is_for_choosing()
            .then_some(Action::Choose(self.next_index));
        self.next_index += 1;
        self.rows.push_mut(Row {
            cells: cells.into_iter().map(Into::into).collect(),
            action,
            ..Row::default()
        })
    }

    pub fn add_heading(&mut self, heading: &'static str) {
        self.rows.push(Row {
            heading,
            ..Row::default()
        });
    }

    /// The index in `rows` of the one that is pointed at.
    pub fn pointed_row(&self) -> Option<usize> {
        let cursor = self.cursor?;
        if !self.is_for_choosing() {
            return Some(cursor);
        }
        let is_pointed = |row: &Row| row.action == Some(Action::Choose(cursor));
        self.rows.iter().position(is_pointed)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TableKind {
    /// A few things to choose from.
    Menu,
    /// Sentences to choose from.
    Answers,
    /// Many rows to choose from, such as the students of a class.
    Register,
    /// Sentences to be read in turn.
    List,
    /// Rows to look things up in.
    Data,
}

pub struct Column {
    pub heading: String,
    pub kind: ColumnKind,
    /// Whether the column may be left out of a narrow window. Of several, the earlier ones stay.
    pub is_optional: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ColumnKind {
    /// The key that chooses a row, or its bullet.
    Key,
    /// Words that wrap, and are never cut.
    Words,
    /// A name, which may be cut short.
    Name,
    Number,
    /// Words of up to this many characters, which change as one watches and may be cut short.
    Changing(u16),
    Meter,
}

#[derive(Default)]
pub struct Row<'a> {
    /// One for each column. A row with none is only its heading.
    pub cells: Vec<Cell<'a>>,
    /// The title of the rows that follow.
    pub heading: &'static str,
    pub action: Option<Action>,
    /// A browser shows this under a menu's entry, since touch has no cursor to bring up a description.
    pub about: Text,
    pub setting: Option<Setting<'a>>,
}

/// A row of a form as a browser has it, with every value in reach at once.
pub struct Setting<'a> {
    pub name: &'static str,
    pub field: Option<&'a Field>,
    pub options: Vec<&'static str>,
    pub chosen: Option<usize>,
}

pub enum Cell<'a> {
    Text(Text),
    /// A share from 0 to 1.
    Meter(f64, Tone),
    Field(&'a Field),
    Button(Text, Action),
}

impl<T: Into<Text>> From<T> for Cell<'_> {
    fn from(text: T) -> Self {
        Self::Text(text.into())
    }
}

impl From<ColumnKind> for Column {
    fn from(kind: ColumnKind) -> Self {
        kind.headed("")
    }
}

impl ColumnKind {
    pub fn headed(self, heading: impl Into<String>) -> Column {
        Column {
            heading: heading.into(),
            kind: self,
            is_optional: false,
        }
    }

    pub fn optional(self) -> Column {
        Column::from(self).optional()
    }
}

impl Column {
    pub fn optional(mut self) -> Self {
        self.is_optional = true;
        self
    }
}
