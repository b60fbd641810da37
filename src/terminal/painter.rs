//! Turns frames into the fewest bytes that a given terminal understands.
//!
//! Ratatui's own backend cannot serve here: it writes even the basic colours as 256-colour codes,
//! and takes `NO_COLOR` and the window size from this process, not from an SSH client.

use std::fmt::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Modifier};

use super::escapes::CLEAR;
use super::page::{self, Frame, is_narrow};
use crate::ui::{App, Capabilities, Colours, Glyphs, Medium, basic_code, shading};

/// A larger window is drawn in its top left corner. Memory grows with the area.
const LARGEST: Size = Size::new(500, 200);
/// The size assumed for a terminal that does not know its own.
const DEFAULT_SIZE: Size = Size::new(80, 24);

const MODIFIER_CODES: [(Modifier, &str); 3] = [
    (Modifier::BOLD, ";1"),
    (Modifier::UNDERLINED, ";4"),
    (Modifier::REVERSED, ";7"),
];

const SHOWN_ON_A_SPACE: Modifier = Modifier::REVERSED.union(Modifier::UNDERLINED);
const INDEXED_INK: &str = ";38;5;";
const INDEXED_BACKGROUND: &str = ";48;5;";

pub struct Painter {
    pub(super) capabilities: Capabilities,
    area: Rect,
    /// What the terminal shows, if that is known.
    shown: Option<Frame>,
}

impl Painter {
    pub fn new(capabilities: Capabilities, size: Size) -> Self {
        Self {
            capabilities,
            area: Rect::from(Self::size_drawn(size)),
            shown: None,
        }
    }

    /// How much of a window is drawn. A terminal that reports 0 does not know its size.
    pub fn size_drawn(window: Size) -> Size {
        if window.width == 0 || window.height == 0 {
            return DEFAULT_SIZE;
        }
        let width = window.width.min(LARGEST.width);
        let height = window.height.min(LARGEST.height);
        Size::new(width, height)
    }

    pub fn cell_count(&self) -> usize {
        self.area.area() as usize
    }

    pub fn resize(&mut self, size: Size) {
        self.area = Rect::from(Self::size_drawn(size));
        self.invalidate();
    }

    /// Makes the next frame a whole one.
    pub fn invalidate(&mut self) {
        self.shown = None;
    }

    /// The bytes that bring the terminal up to date: none if nothing has changed.
    pub fn paint(&mut self, app: &mut App) -> String {
        let medium = self.capabilities.medium;
        // This is quicker than `Buffer::empty`, which clones each cell.
        let content = (0..self.area.area()).map(|_| Cell::EMPTY).collect();
        let mut cells = Buffer {
            area: self.area,
            content,
        };
        app.set_controls(self.capabilities.controls());
        let reading = app.draw(&mut cells, self.capabilities.glyphs);
        for cell in &mut cells.content {
            self.adapt(cell);
        }
        let frame = Frame {
            cells,
            reading,
            pad: (medium == Medium::Page).then(|| app.pad()),
        };
        let bytes = match (medium, &self.shown) {
            (Medium::Page, shown) => page::changes(shown.as_ref(), &frame),
            (_, Some(shown)) => self.changes(&shown.cells, &frame.cells),
            (_, None) => CLEAR.to_owned() + &self.changes(&Buffer::empty(self.area), &frame.cells),
        };
        self.shown = Some(frame);
        bytes
    }

    fn changes(&self, shown: &Buffer, frame: &Buffer) -> String {
        let mut bytes = String::new();
        let mut cursor = None;
        let mut styled_as: Option<&Cell> = None;
        for (x, y, cell) in shown.diff(frame) {
            move_cursor(&mut bytes, cursor, Position::new(x, y));
            if !styled_as.is_some_and(|other| looks_right_in_style_of(other, cell)) {
                bytes.push_str(&self.style_code(cell));
                styled_as = Some(cell);
            }
            let symbol = cell.symbol();
            bytes.push_str(symbol);
            // Terminals disagree about wide and combined characters, so after one the cursor is
            // placed afresh.
            cursor = is_narrow(symbol).then_some(Position::new(x + 1, y));
        }
        bytes
    }

    fn adapt(&self, cell: &mut Cell) {
        let glyphs = self.capabilities.glyphs;
        if cell.symbol() == " " && !cell.modifier.intersects(SHOWN_ON_A_SPACE) {
            let background = cell.bg;
            cell.reset();
            match self.capabilities.colours {
                Colours::None => cell.set_char(glyphs.adapt(shading(background))),
                Colours::Basic | Colours::Indexed => cell.set_bg(background),
            };
        } else if glyphs != Glyphs::Unicode {
            let symbol = cell.symbol().chars().next().unwrap_or(' ');
            cell.set_char(glyphs.adapt(symbol));
        }
    }

    fn style_code(&self, cell: &Cell) -> String {
        let mut modifiers = String::new();
        for (modifier, code) in MODIFIER_CODES {
            if cell.modifier.contains(modifier) {
                modifiers.push_str(code);
            }
        }
        let ink = self.colour_code(cell.fg, INDEXED_INK);
        let background = self.colour_code(cell.bg, INDEXED_BACKGROUND);
        format!("\x1b[0{modifiers}{ink}{background}m")
    }

    fn colour_code(&self, colour: Color, indexed: &str) -> String {
        match (self.capabilities.colours, colour) {
            (Colours::Indexed, Color::Indexed(index)) => format!("{indexed}{index}"),
            (Colours::Basic, Color::Indexed(index)) => {
                basic_code(index).map_or(String::new(), |code| format!(";{code}"))
            }
            _ => String::new(),
        }
    }
}

/// A blank cell looks the same in most styles, so it seldom needs a change of style.
fn looks_right_in_style_of(other: &Cell, cell: &Cell) -> bool {
    let is_same_ink = (other.fg, other.modifier) == (cell.fg, cell.modifier);
    let is_blank =
        cell.symbol() == " " && !(other.modifier | cell.modifier).intersects(SHOWN_ON_A_SPACE);
    other.bg == cell.bg && (is_same_ink || is_blank)
}

/// `from` is where the cursor is, if that is known.
fn move_cursor(bytes: &mut String, from: Option<Position>, to: Position) {
    let written = match from {
        Some(from) if from == to => return,
        Some(from) if from.y == to.y && from.x < to.x => write!(bytes, "\x1b[{}C", to.x - from.x),
        _ => write!(bytes, "\x1b[{};{}H", to.y + 1, to.x + 1),
    };
    written.ok();
}
