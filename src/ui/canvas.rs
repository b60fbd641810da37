//! A surface to draw on that clips everything, and remembers what a click on each part means.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, BorderType, Clear, Paragraph, Widget, Wrap};
use tui_big_text::{BigText, PixelSize};

pub use super::geometry::{cells, cut_bottom, cut_right, cut_top, inset, middle, part, window};
use super::graph_layout::Layouts;
use super::keys::{Action, Spot};
use super::motion::Timeline;
use super::pages::Pages;
use super::scrolls::Scrolls;
use super::{Glyphs, Reading, theme};

/// What a popup's frame takes from the width: a border and a space on each side.
pub const FRAME_COLUMNS: u16 = 4;
/// What a popup's frame takes from the height.
pub const FRAME_ROWS: u16 = 2;
/// At the foot of a popup: a blank row, and the keys.
pub const FOOTER_ROWS: u16 = 2;

/// The columns that the narrowest of the large letters take.
pub const LARGE_LETTER_WIDTH: u16 = 4;

/// A size of banner letter, in cells.
struct Font {
    pixels: PixelSize,
    width: u16,
    height: u16,
}

/// Largest first.
const FONTS: [Font; 3] = [
    Font {
        pixels: PixelSize::Full,
        width: 8,
        height: 8,
    },
    Font {
        pixels: PixelSize::HalfHeight,
        width: 8,
        height: 4,
    },
    Font {
        pixels: PixelSize::Quadrant,
        width: LARGE_LETTER_WIDTH,
        height: 4,
    },
];

impl Font {
    fn is_drawable(&self, glyphs: Glyphs) -> bool {
        self.pixels == PixelSize::Full || glyphs == Glyphs::Unicode
    }
}

/// What a click on an area means.
pub struct Hit {
    pub area: Rect,
    pub action: Action,
}

/// What an arrow key means in a picture, where it goes the way that it points.
pub struct Steer {
    pub arrow: Action,
    /// `None` if there is nothing that way.
    pub to: Option<Spot>,
}

/// What the input that follows a frame is aimed at.
#[derive(Default)]
pub struct Targets {
    /// Later ones lie on top.
    pub hits: Vec<Hit>,
    pub steers: Vec<Steer>,
    /// Whether a later frame of this screen may have steers.
    pub has_picture: bool,
}

/// How far a finger may land from its target, in columns. A row is as tall as two are wide.
const FINGER_REACH: u16 = 3;
const COLUMNS_A_ROW: u16 = 2;

impl Hit {
    fn distance(&self, column: u16, row: u16) -> u16 {
        let across = column.abs_diff(column.clamp(self.area.left(), self.area.right() - 1));
        let down = row.abs_diff(row.clamp(self.area.top(), self.area.bottom() - 1));
        across.saturating_add(down.saturating_mul(COLUMNS_A_ROW))
    }
}

impl Targets {
    /// What a finger on this cell was meant for.
    pub fn near(&self, column: u16, row: u16) -> Option<Action> {
        let from_the_top = self.hits.iter().rev().filter(|hit| !hit.area.is_empty());
        let nearest = from_the_top.min_by_key(|hit| hit.distance(column, row))?;
        (nearest.distance(column, row) <= FINGER_REACH).then_some(nearest.action)
    }

    pub fn has_a_board(&self) -> bool {
        self.hits.iter().any(|hit| hit.action.is_a_piece())
    }

    pub fn at(&self, column: u16, row: u16) -> Option<Action> {
        let is_under = |hit: &&Hit| hit.area.contains((column, row).into());
        self.hits.iter().rfind(is_under).map(|hit| hit.action)
    }
}

/// What lasts from frame to frame.
#[derive(Default)]
pub struct Memory {
    pub graph_layouts: Layouts,
    pub pages: Pages,
    pub scrolls: Scrolls,
    pub timeline: Timeline,
}

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub glyphs: Glyphs,
    pub targets: Targets,
    pub reading: Reading,
    pub memory: &'a mut Memory,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, glyphs: Glyphs, memory: &'a mut Memory) -> Self {
        Self {
            buffer,
            glyphs,
            targets: Targets::default(),
            reading: Reading::default(),
            memory,
        }
    }

    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    pub fn render(&mut self, area: Rect, widget: impl Widget) {
        let area = area.intersection(self.buffer.area);
        if !area.is_empty() {
            widget.render(area, self.buffer);
        }
    }

    /// Replaces what a cell shows, but keeps its background.
    pub fn set(&mut self, at: Position, glyph: char, style: Style) {
        if let Some(cell) = self.buffer.cell_mut(at) {
            cell.modifier = style.add_modifier;
            cell.set_char(glyph).set_style(style);
        }
    }

    /// What a cell shows, if that is in the colour of `style`.
    pub fn glyph_in(&self, at: Position, style: Style) -> Option<char> {
        let cell = self
            .buffer
            .cell(at)
            .filter(|cell| Some(cell.fg) == style.fg)?;
        cell.symbol().chars().next()
    }

    /// Gives every cell of `area` this style, and leaves its text.
    pub fn tint(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area, style);
    }

    /// Writes at an offset inside `area`, and returns the cells that it covered.
    pub fn put<'t>(&mut self, area: Rect, x: u16, y: u16, line: impl Into<Line<'t>>) -> Rect {
        let line = line.into();
        let covered = part(area, x, y, cells(line.width()), 1);
        self.render(covered, line);
        covered
    }

    pub fn write(
        &mut self,
        area: Rect,
        x: u16,
        y: u16,
        text: impl AsRef<str>,
        style: Style,
    ) -> Rect {
        self.put(area, x, y, Span::styled(text.as_ref(), style))
    }

    pub fn centre<'t>(&mut self, area: Rect, y: u16, line: impl Into<Line<'t>>) -> Rect {
        let line = line.into();
        let x = area.width.saturating_sub(cells(line.width())) / 2;
        self.put(area, x, y, line)
    }

    pub fn right<'t>(&mut self, area: Rect, y: u16, line: impl Into<Line<'t>>) -> Rect {
        let line = line.into();
        let x = area.width.saturating_sub(cells(line.width()));
        self.put(area, x, y, line)
    }

    /// Wraps text into `area`.
    pub fn prose<'t>(&mut self, area: Rect, text: impl Into<Text<'t>>) {
        self.render(area, wrapped(text));
    }

    /// Draws a titled border, and returns the space inside it less one column on each side.
    fn frame(&mut self, area: Rect, title: &str) -> Rect {
        let border = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(theme::BORDER);
        self.render(area, border);
        if !title.is_empty() {
            self.write(inset(area, 1, 0), 0, 0, format!(" {title} "), theme::STRONG);
        }
        inset(area, FRAME_COLUMNS / 2, FRAME_ROWS / 2)
    }

    /// Brackets in the first and last columns of `area`, as tall as it is.
    pub fn brackets(&mut self, area: Rect, style: Style) {
        for y in 0..area.height {
            let (left, right) = match y {
                _ if area.height == 1 || self.glyphs == Glyphs::Ascii => ("[", "]"),
                0 => ("╭", "╮"),
                _ if y + 1 == area.height => ("╰", "╯"),
                _ => ("│", "│"),
            };
            self.write(area, 0, y, left, style);
            self.write(area, area.width.saturating_sub(1), y, right, style);
        }
    }

    /// A frame in the middle of the screen, over whatever is there. Nothing beneath it can be
    /// clicked.
    pub fn popup(&mut self, width: u16, height: u16, title: &str) -> Rect {
        self.popup_at(middle(self.area(), width, height), title)
    }

    pub fn popup_at(&mut self, area: Rect, title: &str) -> Rect {
        self.targets.hits.clear();
        self.reading = Reading {
            lettering: Vec::new(),
            popup: Some(area),
        };
        self.render(area, Clear);
        self.frame(area, title)
    }

    /// The largest that fits.
    fn font(&self, area: Rect, text: &str) -> Option<&'static Font> {
        let size = size_of_text(text);
        let fits = |font: &Font| {
            size.width.saturating_mul(font.width) <= area.width
                && size.height * font.height <= area.height
        };
        FONTS
            .iter()
            .find(|font| text.is_ascii() && font.is_drawable(self.glyphs) && fits(font))
    }

    /// Whether [`Self::banner`] would have room for letters larger than the terminal's own.
    pub fn fits_large(&self, area: Rect, text: &str) -> bool {
        self.font(area, text).is_some()
    }

    /// Writes in the largest letters that fit, in the middle of `area`.
    pub fn banner(&mut self, area: Rect, text: &str, style: Style) {
        let Size {
            width: length,
            height: lines,
        } = size_of_text(text);
        let Some(font) = self.font(area, text) else {
            let rows = rows_for(text, area.width);
            let (_, rest) = cut_top(area, area.height.saturating_sub(rows) / 2);
            if lines == 1 && rows > 1 {
                return self.render(rest, wrapped(Text::styled(text, style.bold())).centered());
            }
            for (y, line) in (0..).zip(text.lines()) {
                self.centre(rest, y, Span::styled(line, style.bold()));
            }
            return;
        };
        let letters = BigText::builder()
            .pixel_size(font.pixels)
            .style(style)
            .lines(Vec::from_iter(text.lines().map(Line::from)))
            .build();
        let area = middle(area, length * font.width, lines * font.height);
        self.render(area, letters);
        self.spell(area, text);
    }

    /// Says what the shapes in `area` spell.
    pub fn spell(&mut self, area: Rect, text: &str) {
        if !area.is_empty() {
            self.reading.lettering.push((area, text.into()));
        }
    }

    /// `text` broken into lines for the largest letters that fit, and the rows that those take.
    fn poster_lines(&self, area: Rect, text: &str) -> (String, u16) {
        let plain = text
            .replace(['‘', '’'], "'")
            .replace(['“', '”'], "\"")
            .replace(['·', '–', '—'], "-");
        for font in &FONTS {
            let letters = usize::from(area.width / font.width);
            let lines = textwrap::fill(&plain, textwrap::Options::new(letters).break_words(false));
            if let Some(fitting) = self
                .font(area, &lines)
                .filter(|it| it.pixels == font.pixels)
            {
                let rows = size_of_text(&lines).height * fitting.height;
                return (lines, rows);
            }
        }
        let lines = textwrap::fill(text, usize::from(area.width));
        let rows = size_of_text(&lines).height;
        (lines, rows)
    }

    /// The rows that [`Self::poster`] would use.
    pub fn poster_rows(&self, area: Rect, text: &str) -> u16 {
        self.poster_lines(area, text).1.min(area.height)
    }

    /// A banner of as many lines as it takes, each of them centred.
    pub fn poster(&mut self, area: Rect, text: &str, style: Style) {
        let (lines, rows) = self.poster_lines(area, text);
        let Some(font) = self.font(area, &lines) else {
            return self.banner(area, &lines, style);
        };
        let mut rest = middle(area, area.width, rows);
        for line in lines.lines() {
            let row;
            (row, rest) = cut_top(rest, font.height);
            self.banner(
                middle(row, cells(line.len()) * font.width, font.height),
                line,
                style,
            );
        }
    }

    pub fn hit(&mut self, area: Rect, action: Action) {
        self.targets.hits.push(Hit { area, action });
    }
}

/// For ASCII text.
fn size_of_text(text: &str) -> Size {
    let longest = text.lines().map(str::len).max().unwrap_or(0);
    Size::new(cells(longest), cells(text.lines().count()))
}

pub fn wrapped<'t>(text: impl Into<Text<'t>>) -> Paragraph<'t> {
    let mut text = text.into();
    text.lines = text
        .lines
        .into_iter()
        .flat_map(broken_at_newlines)
        .collect();
    Paragraph::new(text).wrap(Wrap { trim: false })
}

/// A lesson's words may have line breaks inside a span, which a paragraph would drop.
fn broken_at_newlines(mut line: Line) -> Vec<Line> {
    if !line.iter().any(|span| span.content.contains('\n')) {
        return vec![line];
    }
    let spans = std::mem::take(&mut line.spans);
    let mut lines = Vec::new();
    let mut current = line.clone();
    for span in spans {
        for (index, piece) in span.content.split('\n').enumerate() {
            if index > 0 {
                lines.push(std::mem::replace(&mut current, line.clone()));
            }
            current.push_span(Span::styled(piece.to_owned(), span.style));
        }
    }
    lines.push(current);
    lines
}

/// How many rows `text` needs when wrapped.
pub fn rows_for<'t>(text: impl Into<Text<'t>>, width: u16) -> u16 {
    cells(wrapped(text).line_count(width))
}
