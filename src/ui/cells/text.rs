//! Text in the terminal's own letters: wrapped words, the rows kept for them, sections and fields.

use std::cell::Cell;

use ratatui::layout::{Alignment, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use super::canvas::{Canvas, cells, cut_top, middle, part};
use super::layout::{Element, Extent, LayoutNode};
use super::theme;
use crate::ui::input::Field;
use crate::ui::page::Text;

/// Words are not squeezed into fewer columns to make room for a neighbour.
const NARROWEST_TEXT: u16 = 26;
const WIDEST_CAPTION: u16 = 76;
/// In a wide window, the words of a game stay under the middle of its board.
pub const WIDEST_STATUS: u16 = 124;

pub fn lines(text: &Text) -> Vec<Line<'static>> {
    let (mut lines, mut current) = (Vec::new(), Line::default());
    for (words, tone) in text.runs() {
        for (index, piece) in words.split('\n').enumerate() {
            if index > 0 {
                lines.push(std::mem::take(&mut current));
            }
            current.push_span(Span::styled(piece.to_owned(), theme::style(tone)));
        }
    }
    lines.extend((!text.is_empty()).then_some(current));
    lines
}

/// All of `text` on one line.
pub fn line(text: &Text) -> Line<'static> {
    lines(text).into_iter().flatten().collect()
}

pub fn wrapped<'t>(text: impl Into<ratatui::text::Text<'t>>) -> Paragraph<'t> {
    Paragraph::new(text).wrap(Wrap { trim: false })
}

/// How many rows `lines` need when they are wrapped.
pub fn rows_for(lines: &[Line], width: u16) -> u16 {
    let rows = |line: &Line| match line.width() {
        fitting if fitting <= width.into() => 1,
        _ => wrapped(line.clone()).line_count(width),
    };
    cells(lines.iter().map(rows).sum::<usize>())
}

/// A thin line along the top of `area`.
pub fn hairline(canvas: &mut Canvas, area: Rect) {
    canvas.write(area, 0, 0, "─".repeat(area.width.into()), theme::BORDER);
}

/// Wrapped text. What does not fit goes on to later pages.
pub struct Words {
    lines: Vec<Line<'static>>,
    alignment: Alignment,
    /// The latest width, and the rows needed at it. Wrapping is the slowest part of most frames.
    wrapped_to: Cell<Option<(u16, u16)>>,
}

impl Words {
    pub fn node(lines: Vec<Line<'static>>, alignment: Alignment) -> LayoutNode<'static> {
        LayoutNode::new(Self {
            lines,
            alignment,
            wrapped_to: Cell::new(None),
        })
    }

    pub fn paragraph(text: &Text) -> LayoutNode<'static> {
        Self::node(lines(text), Alignment::Left)
    }

    pub fn caption(text: &Text) -> LayoutNode<'static> {
        Self::node(lines(text), Alignment::Center)
    }

    fn rows(&self, width: u16) -> u16 {
        let known = self.wrapped_to.get().filter(|&(to, _)| to == width);
        let rows = known.map_or_else(|| rows_for(&self.lines, width), |(_, rows)| rows);
        self.wrapped_to.set(Some((width, rows)));
        rows
    }

    /// The fewest columns that take no more rows, so that the lines are of about one length.
    fn balanced_width(&self, width: u16) -> u16 {
        let rows = self.rows(width);
        if rows == cells(self.lines.len()) {
            return width;
        }
        let narrower = Vec::from_iter(width / 2..width);
        width / 2 + cells(narrower.partition_point(|&it| rows_for(&self.lines, it) > rows))
    }
}

impl Element for Words {
    fn width(&self) -> Extent {
        let longest = self.lines.iter().map(Line::width).max();
        let whole = cells(longest.unwrap_or(0)).min(NARROWEST_TEXT);
        match self.alignment {
            _ if whole == 0 => Extent::default(),
            Alignment::Center => Extent::exactly(whole).up_to(WIDEST_CAPTION),
            _ => Extent::at_least(whole, whole),
        }
    }

    fn height(&self, width: u16) -> Extent {
        let rows = self.rows(width);
        Extent::new(0, rows, rows, rows)
    }

    fn pages(&self, area: Rect) -> usize {
        self.rows(area.width).div_ceil(area.height).into()
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, page: usize) {
        if self.alignment == Alignment::Center {
            area = middle(area, self.balanced_width(area.width), area.height);
        }
        let words = wrapped(self.lines.clone()).alignment(self.alignment);
        canvas.render(area, words.scroll((cells(page) * area.height, 0)));
    }
}

pub fn one_line(text: &Text) -> LayoutNode<'static> {
    let line = line(text);
    let width = cells(line.width());
    LayoutNode::drawing(
        Extent::exactly(width),
        Extent::exactly(width.min(1)),
        move |canvas, area| {
            canvas.put(area, 0, 0, line.clone());
        },
    )
}

/// Keeps some rows for words that change, so that nothing above them jumps. More is taken only
/// for words that must be shown.
pub fn reserved(words: LayoutNode, rows: impl Fn(u16) -> u16 + 'static) -> LayoutNode {
    let rows = Box::new(rows);
    LayoutNode::new(Reserved { words, rows })
}

struct Reserved<'a> {
    words: LayoutNode<'a>,
    /// The rows to keep at a given width.
    rows: Box<dyn Fn(u16) -> u16>,
}

impl Reserved<'_> {
    fn top(&self, area: Rect) -> Rect {
        cut_top(area, self.words.height(area.width).most).0
    }
}

impl Element for Reserved<'_> {
    fn width(&self) -> Extent {
        Extent::exactly(NARROWEST_TEXT).up_to(WIDEST_STATUS)
    }

    fn height(&self, width: u16) -> Extent {
        let words = self.words.height(width);
        let rows = words.whole.max((self.rows)(width));
        Extent::new(words.least, rows, rows, rows)
    }

    fn pages(&self, area: Rect) -> usize {
        self.words.pages(self.top(area))
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, page: usize) {
        self.words.draw(canvas, self.top(area), page);
    }
}

/// A title on a hairline, with its content right under it.
pub struct Section<'a> {
    pub title: String,
    pub content: LayoutNode<'a>,
}

impl Section<'_> {
    fn inner(&self, area: Rect) -> Rect {
        let width = self.content.width().most.min(area.width);
        let rows = self
            .content
            .height(width)
            .usable(area.height.saturating_sub(1));
        part(area, 0, 1, width, rows)
    }
}

impl Element for Section<'_> {
    fn width(&self) -> Extent {
        self.content.width()
    }

    fn height(&self, width: u16) -> Extent {
        let content = self.content.height(width);
        Extent {
            is_stepped: content.is_stepped,
            ..content + Extent::exactly(1)
        }
    }

    fn pages(&self, area: Rect) -> usize {
        self.content.pages(self.inner(area))
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, page: usize) {
        hairline(canvas, area);
        if !self.title.is_empty() {
            canvas.write(area, 0, 0, format!("{} ", self.title), theme::STRONG);
        }
        self.content.draw(canvas, self.inner(area), page);
    }

    fn takes_its_area(&self) -> bool {
        true
    }
}

/// Draws a field's text with its cursor, scrolled so that the cursor shows.
pub fn draw_field(canvas: &mut Canvas, area: Rect, field: &Field) {
    let scroll = field.scroll(area.width);
    let style = if field.is_suggested() {
        theme::STRONG.underlined()
    } else {
        theme::STRONG
    };
    let text = Paragraph::new(Span::styled(field.text(), style));
    canvas.render(area, text.scroll((0, cells(scroll))));

    let (column, under) = field.cursor();
    let x = cells(column.saturating_sub(scroll));
    canvas.write(area, x, 0, under.to_string(), theme::SELECTED);
}
