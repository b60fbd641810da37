//! What is written to the class's page: one JSON value a line. `assets/page/protocol.d.ts` has the
//! same shapes.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::class::Token;
use crate::ui::{Pad, SpokenText};

/// Asks the page for a reply, as a query does a terminal.
pub const QUERY: &str = "{\"query\":true}\n";

const MARKS: [(Modifier, u8); 3] = [
    (Modifier::BOLD, 1),
    (Modifier::UNDERLINED, 2),
    (Modifier::REVERSED, 4),
];

/// All that is drawn at one moment.
#[derive(PartialEq)]
pub struct Frame {
    pub cells: Buffer,
    pub reading: SpokenText,
    /// Only a browser's page has a pad.
    pub pad: Option<Pad>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Line<'a> {
    /// Blanks the page, and gives its columns and rows.
    Clear([u16; 2]),
    Cells(Vec<Run>),
    Reading {
        /// Column, row and words.
        lettering: Vec<(u16, u16, &'a str)>,
        /// Column, row, width and height.
        popup: Option<[u16; 4]>,
    },
    Pad(&'a Pad),
    Copy(&'a str),
    Seat {
        name: &'a str,
        token: &'a Token,
    },
}

/// A column and a row, and the cells from there on.
#[derive(Serialize)]
struct Run(u16, u16, Characters, Pen);

#[derive(Serialize)]
#[serde(untagged)]
enum Characters {
    /// One code point a cell.
    Narrow(String),
    /// One wide or combined character, and the columns that it takes.
    Cluster(String, usize),
}

/// The foreground and the background as indices in xterm's palette, then the sum of the [`MARKS`].
#[derive(Serialize, PartialEq, Eq)]
struct Pen(Option<u8>, Option<u8>, u8);

impl Pen {
    fn of(cell: &Cell) -> Self {
        let index = |colour: Color| match colour {
            Color::Indexed(index) => Some(index),
            _ => None,
        };
        let marks = MARKS.iter().filter(|(it, _)| cell.modifier.contains(*it));
        Self(
            index(cell.fg),
            index(cell.bg),
            marks.map(|(_, bit)| bit).sum(),
        )
    }
}

impl Line<'_> {
    fn written(&self) -> String {
        serde_json::to_string(self).expect("it has only lists, text and numbers") + "\n"
    }
}

/// The lines that bring the page up to date: none if nothing has changed.
pub fn changes(shown: Option<&Frame>, frame: &Frame) -> String {
    let area = frame.cells.area;
    let mut lines = Vec::new();
    let runs = match shown {
        Some(shown) => runs(&shown.cells, &frame.cells),
        None => {
            lines.push(Line::Clear([area.width, area.height]));
            runs(&Buffer::empty(area), &frame.cells)
        }
    };
    if !runs.is_empty() {
        lines.push(Line::Cells(runs));
    }
    if shown.is_none_or(|shown| shown.reading != frame.reading) {
        let SpokenText { lettering, popup } = &frame.reading;
        let lettering = lettering.iter();
        lines.push(Line::Reading {
            lettering: Vec::from_iter(lettering.map(|(at, words)| (at.x, at.y, words.as_str()))),
            popup: popup.map(|at| [at.x, at.y, at.width, at.height]),
        });
    }
    if shown.is_none_or(|shown| shown.pad != frame.pad) {
        lines.extend(frame.pad.as_ref().map(Line::Pad));
    }
    lines.iter().map(Line::written).collect()
}

pub fn copy_to_clipboard(text: &str) -> String {
    Line::Copy(text).written()
}

/// The line that gives the page its seat's name and token, to come back with.
pub fn seat_to_keep(name: &str, token: &Token) -> String {
    Line::Seat { name, token }.written()
}

fn runs(shown: &Buffer, frame: &Buffer) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    let mut next_place = None;
    for (x, y, cell) in shown.diff(frame) {
        let (symbol, pen) = (cell.symbol(), Pen::of(cell));
        let follows_on = next_place == Some((x, y));
        next_place = Some((x + 1, y));
        if !is_narrow(symbol) {
            let cluster = Characters::Cluster(symbol.into(), symbol.width().max(1));
            runs.push(Run(x, y, cluster, pen));
        } else if let Some(Run(_, _, Characters::Narrow(text), last_pen)) = runs.last_mut()
            && follows_on
            && *last_pen == pen
        {
            text.push_str(symbol);
        } else {
            runs.push(Run(x, y, Characters::Narrow(symbol.into()), pen));
        }
    }
    runs
}

/// Whether the symbol is one code point in one column.
pub fn is_narrow(symbol: &str) -> bool {
    symbol.width() == 1 && symbol.chars().count() == 1
}
