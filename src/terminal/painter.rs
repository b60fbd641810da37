//! Turns frames into the fewest bytes that a given terminal understands.
//!
//! Ratatui's own backend cannot serve here: it writes even the basic colours as 256-colour codes,
//! and takes `NO_COLOR` and the window size from this process, not from an SSH client.

use std::fmt::Write;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use super::escapes::{CLEAR, release_mouse, take_mouse};
use super::page;
use crate::lock::lock;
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

#[derive(PartialEq)]
enum Frame {
    Cells(Buffer),
    /// For a browser, as the line that it is sent.
    Document(String),
}

/// A frame that any number of terminals can be shown, if they have one size and the same capabilities.
pub struct SharedFrame {
    frame: Frame,
    /// When the board comes to rest, if it is moving.
    pub(super) motion_end: Option<Duration>,
    has_text_to_copy: bool,
    /// The bytes that lead here from each frame that several terminals show, or from a blank screen.
    changes_from: Mutex<Vec<(Weak<Self>, String)>>,
}

impl SharedFrame {
    pub fn is_like(&self, other: &Self) -> bool {
        self.motion_end == other.motion_end && self.frame == other.frame
    }
}

pub struct Painter {
    pub(super) capabilities: Capabilities,
    area: Rect,
    /// What the terminal shows, if that is known.
    shown: Option<Arc<SharedFrame>>,
    is_mouse_released: bool,
}

impl Painter {
    pub fn new(capabilities: Capabilities, size: Size) -> Self {
        Self {
            capabilities,
            area: Rect::from(Self::size_drawn(size)),
            shown: None,
            is_mouse_released: false,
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

    pub fn size(&self) -> Size {
        self.area.as_size()
    }

    pub fn shown(&self) -> Option<&Arc<SharedFrame>> {
        self.shown.as_ref()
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

    pub fn draw(&self, app: &mut App) -> Arc<SharedFrame> {
        let frame = match self.capabilities.medium {
            Medium::Page => Frame::Document(page::document(&app.document())),
            Medium::Terminal | Medium::Lines { .. } => Frame::Cells(self.draw_cells(app)),
        };
        Arc::new(SharedFrame {
            frame,
            motion_end: app.motion_end(),
            has_text_to_copy: app.has_text_to_copy(),
            changes_from: Mutex::default(),
        })
    }

    fn draw_cells(&self, app: &mut App) -> Buffer {
        // This is quicker than `Buffer::empty`, which clones each cell.
        let content = (0..self.area.area()).map(|_| Cell::EMPTY).collect();
        let mut cells = Buffer {
            area: self.area,
            content,
        };
        app.draw(&mut cells, self.capabilities.glyphs);
        for cell in &mut cells.content {
            self.adapt(cell);
        }
        cells
    }

    /// The bytes that bring the terminal up to date: none if nothing has changed.
    pub fn show(&mut self, next: Arc<SharedFrame>) -> String {
        let mut bytes = self.changes_to(&next);
        // A terminal cannot select text while it reports the mouse.
        if self.is_mouse_released != next.has_text_to_copy {
            self.is_mouse_released = next.has_text_to_copy;
            bytes += if self.is_mouse_released {
                release_mouse(self.capabilities)
            } else {
                take_mouse(self.capabilities)
            };
        }
        self.shown = Some(next);
        bytes
    }

    /// Of the terminals that go from one frame to another, only the first works out the bytes.
    fn changes_to(&self, next: &SharedFrame) -> String {
        let shown = self.shown.as_ref();
        let cells = match &next.frame {
            Frame::Cells(cells) => cells,
            Frame::Document(_) if shown.is_some_and(|it| it.frame == next.frame) => {
                return String::new();
            }
            Frame::Document(line) => return line.clone(),
        };
        let from = shown.map(Arc::downgrade).unwrap_or_default();
        let mut known = lock(&next.changes_from);
        if let Some((_, bytes)) = known.iter().find(|(other, _)| other.ptr_eq(&from)) {
            return bytes.clone();
        }
        let bytes = match shown.map(|it| &it.frame) {
            Some(Frame::Cells(shown)) => self.changes(shown, cells),
            _ => CLEAR.to_owned() + &self.changes(&Buffer::empty(self.area), cells),
        };
        if shown.is_none_or(|shown| Arc::strong_count(shown) > 1) {
            known.push((from, bytes.clone()));
        }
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

/// Whether the symbol is one code point in one column.
fn is_narrow(symbol: &str) -> bool {
    symbol.width() == 1 && symbol.chars().count() == 1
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
