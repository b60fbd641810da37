//! Draws a table so that no row is ever out of reach. A long table takes more columns, then fewer
//! words, and then it scrolls with its cursor or, if nothing can be chosen, turns pages. A row that
//! is taller than the table turns pages too.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, ENDLESS, cells, columns_of, cut_top, middle, part};
use super::layout::{Element, Extent, share};
use super::pictures::bar;
use super::text::{draw_field, hairline, line, lines, rows_for, wrapped};
use super::theme;
use crate::text::{shorten, width};
use crate::ui::input::Action;
use crate::ui::page::{Cell, ColumnKind, Priority, Row, Table, TableKind, Text, Tone, Toned};

/// The room for the cursor to the left of a row, and for the arrows to the right of a menu.
const MARGIN: u16 = 2;
/// Between two runs of rows that stand beside each other.
const GUTTER: u16 = 2;
/// A shorter menu is never double spaced, and a longer one may scroll in this many rows.
const FEW_ROWS: u16 = 4;
/// A wider list would rather wrap than push its neighbour out.
const MODEST_WIDTH: u16 = 44;

pub struct TableView<'a> {
    table: Table<'a>,
    /// The index of each column that has anything in it, and what it asks for.
    columns: Vec<(usize, Extent, Priority)>,
    /// Whether the table has so many rows for its page that a menu keeps room for arrows.
    may_scroll: bool,
}

impl<'a> TableView<'a> {
    pub fn new(table: Table<'a>, page_height: u16) -> Self {
        let mut columns = Vec::new();
        for (index, column) in table.columns.iter().enumerate() {
            let widths = table.rows.iter().map(|row| match row.cells.get(index) {
                Some(Cell::Text(text) | Cell::Button(text, _)) => {
                    text.runs().map(|run| width(run.0)).sum()
                }
                Some(Cell::Meter(..) | Cell::Field(_)) => 1,
                None => 0,
            });
            let full = cells(widths.fold(width(&column.heading), usize::max));
            let extent = match column.kind {
                _ if full == 0 => continue,
                ColumnKind::Key | ColumnKind::Number => Extent::exactly(full),
                ColumnKind::Words => Extent::new(full.min(10), full, full, full),
                ColumnKind::Name => Extent::new(full.min(4), full.min(10), full, full),
                ColumnKind::Changing(most) if column.is_optional => Extent::exactly(most),
                ColumnKind::Changing(most) => Extent::new(most.min(4), most.min(7), most, most),
                ColumnKind::Meter => Extent::new(8, 8, 12, 32),
            };
            let priority = if column.is_optional {
                Priority::Optional
            } else {
                Priority::Essential
            };
            columns.push((index, extent, priority));
        }
        Self {
            may_scroll: cells(table.rows.len()) > page_height / 2,
            table,
            columns,
        }
    }

    fn indent(&self) -> u16 {
        MARGIN * u16::from(self.table.is_for_choosing() || self.table.cursor.is_some())
    }

    fn heading_rows(&self) -> u16 {
        self.table
            .columns
            .iter()
            .any(|it| !it.heading.is_empty())
            .into()
    }

    /// Whether the table may be set in several runs.
    fn flows(&self) -> bool {
        matches!(self.table.kind, TableKind::Register | TableKind::Data)
            && self.heading_rows() == 0
            && !self.has_sections()
    }

    fn has_sections(&self) -> bool {
        self.table.rows.iter().any(|row| row.cells.is_empty())
    }

    /// The width of a row: with only what it must have, up to with all that it can use.
    fn row_width(&self) -> Extent {
        let gap = Extent::exactly(1).up_to(2);
        let widths = self
            .columns
            .iter()
            .map(|&(_, extent, priority)| match priority {
                Priority::Essential => extent + gap,
                _ => Extent::new(0, 0, extent.good + 1, extent.most + 2),
            });
        let all = widths.fold(Extent::exactly(self.indent()), std::ops::Add::add);
        let [least, whole, good] = [all.least, all.whole, all.good].map(|it| it.saturating_sub(1));
        Extent::new(least, whole, good, all.most.saturating_sub(2))
    }

    /// How many runs of `row_width` fit.
    fn runs(&self, width: u16, row_width: u16) -> u16 {
        if !self.flows() {
            return 1;
        }
        ((width + GUTTER) / (row_width + GUTTER)).max(1)
    }

    /// Lays the table out with no blank lines, and no limit to its depth.
    fn layout_in(&self, runs: u16, width: u16) -> TableLayout {
        let run_width = ((width + GUTTER) / runs).saturating_sub(GUTTER);
        // The first columns matter most, and `share` favours the last.
        let claims = Vec::from_iter(self.columns.iter().rev().map(|it| (it.1, it.2)));
        let (widths, gap) = share(&claims, run_width.saturating_sub(self.indent()), 1..=2);
        let (mut columns, mut x) = (Vec::new(), self.indent());
        for (&(index, ..), width) in self.columns.iter().zip(widths.into_iter().rev()) {
            if width > 0 {
                columns.push((index, x, width));
                x += width + gap;
            }
        }
        let wrapping = self.columns.iter().filter_map(|&(index, extent, _)| {
            let &(.., width) = columns.iter().find(|it| it.0 == index)?;
            let wraps = self.table.columns[index].kind == ColumnKind::Words && width < extent.most;
            wraps.then_some((index, width))
        });
        let wrapping = Vec::from_iter(wrapping);
        let height = |row: &Row| {
            let heights = wrapping
                .iter()
                .map(|&(index, width)| match row.cells.get(index) {
                    Some(Cell::Text(text)) => rows_for(&lines(text), width),
                    _ => 1,
                });
            (0, heights.fold(1, u16::max))
        };
        TableLayout {
            runs,
            run_width: x.saturating_sub(gap),
            heights: self.table.rows.iter().map(height).collect(),
            columns,
            depth: ENDLESS,
        }
    }

    /// Whether each row would like a blank line above it.
    fn airy_rows(&self) -> impl Iterator<Item = bool> {
        let rows = &self.table.rows;
        let has_headings = self.has_sections();
        let is_airy = match self.table.kind {
            TableKind::Menu => cells(rows.len()) >= FEW_ROWS,
            TableKind::Answers | TableKind::List => true,
            TableKind::Register | TableKind::Data => false,
        };
        let wants = move |row: &Row| is_airy && (row.cells.is_empty() || !has_headings);
        rows.iter()
            .enumerate()
            .map(move |(index, row)| index > 0 && wants(row))
    }

    fn blank_lines(&self) -> u16 {
        cells(self.airy_rows().filter(|&it| it).count())
    }

    fn layout(&self, area: Rect) -> TableLayout {
        let room = area.height.saturating_sub(self.heading_rows()).max(1);
        let needed = cells(self.table.rows.len()).div_ceil(room).max(1);
        let runs = needed.min(self.runs(area.width, self.row_width().whole));
        let mut layout = self.layout_in(runs, area.width);
        let has_a_margin = self.table.kind == TableKind::Answers
            || (self.table.kind == TableKind::Menu && area.width >= self.row_width().good + MARGIN);
        if has_a_margin && layout.lines() > room {
            // The arrows that show where it scrolls must cover no words.
            layout = self.layout_in(runs, area.width.saturating_sub(MARGIN));
        }

        if layout.lines() + self.blank_lines() <= room {
            for (height, is_airy) in layout.heights.iter_mut().zip(self.airy_rows()) {
                height.0 = is_airy.into();
            }
        }
        layout.depth = layout.lines().min(room);
        layout
    }

    /// The index of the first row to show, so that the cursor is in view. It changes only when it
    /// must, so that no row slides from under the mouse.
    fn scroll(&self, layout: &TableLayout, canvas: &mut Canvas) -> usize {
        let Some(cursor) = self.table.pointed_row() else {
            return 0;
        };
        let end = |first: usize| first + layout.places(first).len();
        let is_at_top = self.table.rows[..cursor]
            .iter()
            .all(|row| row.cells.is_empty());
        let mut first = canvas
            .memory
            .first_row
            .min(if is_at_top { 0 } else { cursor });
        while end(first) <= cursor {
            first += 1;
        }
        while first > 0 && end(first - 1) == self.table.rows.len() {
            first -= 1;
        }
        canvas.memory.first_row = first;
        first
    }

    /// Words that wrap leave out their first `skipped` lines.
    fn draw_row(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        layout: &TableLayout,
        index: usize,
        skipped: u16,
    ) {
        let row = &self.table.rows[index];
        if row.cells.is_empty() {
            hairline(canvas, area);
            canvas.write(area, 0, 0, format!("{} ", row.heading), theme::STRONG);
            return;
        }
        let is_pointed = self.table.pointed_row() == Some(index);
        if is_pointed {
            canvas.write(area, 0, 0, "▸", theme::ACCENT);
        }
        let tone = if is_pointed && self.table.is_for_choosing() {
            Tone::Accent
        } else {
            Tone::Plain
        };
        for &(column, x, width) in &layout.columns {
            let place = columns_of(area, x, width);
            let kind = self.table.columns[column].kind;
            match &row.cells[column] {
                Cell::Text(text) if kind == ColumnKind::Words && area.height + skipped > 1 => {
                    let words = wrapped(line(&text.clone().or_toned(tone)));
                    canvas.render(place, words.scroll((skipped, 0)));
                }
                Cell::Text(text) => draw_text(canvas, place, &text.clone().or_toned(tone), kind),
                Cell::Meter(share, tone) => {
                    canvas.put(place, 0, 0, bar(*share, width, theme::style(*tone)));
                }
                Cell::Field(field) => draw_field(canvas, place, field),
                Cell::Button(text, action) => {
                    draw_text(canvas, place, text, kind);
                    canvas.hit(place, *action);
                }
            }
        }
    }
}

impl Element for TableView<'_> {
    fn width(&self) -> Extent {
        let row = self.row_width();
        // Words can wrap in a table of one run.
        let whole = if self.flows() || self.heading_rows() > 0 {
            row.whole
        } else {
            row.whole.min(MODEST_WIDTH)
        };
        let arrows = if self.may_scroll { MARGIN } else { 0 };
        if self.table.kind == TableKind::Menu || self.has_sections() {
            Extent::new(row.least, whole, row.good + arrows, row.most + arrows)
        } else {
            Extent::new(
                row.least,
                whole,
                row.good.min(MODEST_WIDTH).max(whole),
                ENDLESS,
            )
        }
    }

    fn height(&self, width: u16) -> Extent {
        if self.table.rows.is_empty() {
            return Extent::default();
        }
        let lines = |row_width: u16| self.layout_in(self.runs(width, row_width), width).lines();
        let row = self.row_width();
        let (mut whole, good) = (lines(row.whole), lines(row.good));
        if self.table.is_for_choosing() {
            whole = whole.min(FEW_ROWS);
        }
        let most = lines(ENDLESS) + self.blank_lines();
        let extent = Extent::new(1, whole, good.max(whole), most.max(good).max(whole));
        Extent {
            is_stepped: !self.flows(),
            ..extent + Extent::exactly(self.heading_rows())
        }
    }

    fn takes_its_area(&self) -> bool {
        self.table.kind == TableKind::Register
    }

    fn pages(&self, area: Rect) -> usize {
        match (self.table.kind, self.table.pointed_row()) {
            // An answer may be taller than the whole table.
            (TableKind::Answers, Some(row)) => {
                let TableLayout { heights, depth, .. } = self.layout(area);
                heights[row].1.div_ceil(depth).into()
            }
            _ if self.table.is_for_choosing() => 1,
            _ => self.layout(area).page_starts().count(),
        }
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, mut page: usize) {
        let pointed = self.table.pointed_row();
        if matches!(self.table.kind, TableKind::Answers | TableKind::Data)
            && let Some(row) = pointed.and_then(|index| self.table.rows.get(index))
            && canvas.memory.pages.restart_for(words_of(row))
        {
            page = 0;
        }
        let layout = self.layout(area);
        let (first, skipped) = if self.table.is_for_choosing() {
            (self.scroll(&layout, canvas), cells(page) * layout.depth)
        } else {
            // The page with the pointed row comes first.
            let starts = Vec::from_iter(layout.page_starts());
            let first = starts
                .iter()
                .rposition(|&it| it <= (pointed.unwrap_or(0), 0));
            starts[(first.unwrap_or(0) + page) % starts.len()]
        };
        let pitch = match self.table.kind {
            TableKind::Menu | TableKind::Answers | TableKind::List => area.width + GUTTER,
            TableKind::Register | TableKind::Data => layout.run_width + GUTTER,
        };
        // A table with a cursor stays where it is as its words change.
        if self.table.kind == TableKind::Data {
            area = middle(
                area,
                (layout.runs * pitch).saturating_sub(GUTTER),
                area.height,
            );
        }
        let (top, body) = cut_top(area, self.heading_rows());
        for &(index, x, width) in &layout.columns {
            let column = &self.table.columns[index];
            draw_text(
                canvas,
                part(top, x, 0, width, 1),
                &column.heading.muted(),
                column.kind,
            );
        }

        let places = layout.places(first);
        let end = first + places.len();
        for (index, (run, y)) in (first..).zip(places) {
            let (blank, own) = layout.heights[index];
            if let Some(action) = self.table.rows[index].action {
                canvas.hit(part(body, run * pitch, y, pitch, own + blank), action);
            }
            let place = part(body, run * pitch, y, pitch - GUTTER, own);
            let skipped = if index == first { skipped } else { 0 };
            self.draw_row(canvas, place, &layout, index, skipped);
        }
        if self.table.is_for_choosing() {
            let before = self.table.rows[..first]
                .iter()
                .rev()
                .find_map(|row| row.action);
            let after = self.table.rows[end..].iter().find_map(|row| row.action);
            for (hidden, y, arrow) in [
                (before, 0, " ↑"),
                (after, body.height.saturating_sub(1), " ↓"),
            ] {
                if let Some(Action::Choose(index)) = hidden {
                    let covered = canvas.right(body, y, Span::styled(arrow, theme::MUTED));
                    canvas.hit(covered, Action::Highlight(index));
                }
            }
        }
    }
}

fn words_of(row: &Row) -> String {
    let words = row.cells.iter().filter_map(|cell| match cell {
        Cell::Text(text) => Some(text.to_string()),
        _ => None,
    });
    words.collect()
}

fn draw_text(canvas: &mut Canvas, area: Rect, text: &Text, kind: ColumnKind) {
    let line = line(text);
    if kind == ColumnKind::Number {
        canvas.right(area, 0, line);
    } else if line.width() <= area.width.into() {
        canvas.put(area, 0, 0, line);
    } else if kind == ColumnKind::Words {
        canvas.render(area, wrapped(line));
    } else {
        let style = line.spans[0].style;
        canvas.write(
            area,
            0,
            0,
            shorten(&text.to_string(), area.width.into()),
            style,
        );
    }
}

/// How a table is set in an area.
struct TableLayout {
    /// How many runs of rows stand beside each other, and the width of each.
    runs: u16,
    run_width: u16,
    /// The index of each column that is shown, with its offset and width.
    columns: Vec<(usize, u16, u16)>,
    /// For each row: the blank lines above it, and its own.
    heights: Vec<(u16, u16)>,
    /// The lines in a run.
    depth: u16,
}

impl TableLayout {
    /// The lines that the longest run takes.
    fn lines(&self) -> u16 {
        let lines = self
            .heights
            .iter()
            .map(|&(blank, own)| usize::from(blank + own));
        cells(lines.sum::<usize>().div_ceil(self.runs.into()))
    }

    /// The run and the line of each row that fits, from the row at `first` on. That row always
    /// fits.
    fn places(&self, first: usize) -> Vec<(u16, u16)> {
        let (mut places, mut run, mut y) = (Vec::new(), 0, 0);
        for &(blank, own) in &self.heights[first..] {
            if y > 0 && y + blank + own > self.depth {
                (run, y) = (run + 1, 0);
            }
            if run == self.runs {
                break;
            }
            places.push((run, y + blank));
            y += blank + own;
        }
        places
    }

    /// The index of each page's first row, and how many of that row's lines were on earlier pages.
    fn page_starts(&self) -> impl Iterator<Item = (usize, u16)> {
        let next = |&(first, skipped): &(usize, u16)| {
            if self.heights.get(first)?.1 > skipped + self.depth {
                return Some((first, skipped + self.depth));
            }
            let next = first + self.places(first).len();
            (next < self.heights.len()).then_some((next, 0))
        };
        std::iter::successors(Some((0, 0)), next)
    }
}

/// A table on its side: as many columns as fit, and dots for the rest.
pub fn draw_strip(canvas: &mut Canvas, area: Rect, names: &[&str], columns: &[Vec<Text>]) {
    let mut x = 0;
    for (y, name) in (0..).zip(names) {
        x = x.max(canvas.write(area, 0, y, name, theme::MUTED).width + 1);
    }
    for (index, column) in columns.iter().enumerate() {
        let lines = Vec::from_iter(column.iter().map(line));
        let width = cells(lines.iter().map(Line::width).fold(2, usize::max));
        if x + width + 2 * u16::from(index + 1 < columns.len()) > area.width {
            canvas.write(area, x, 0, "…", theme::MUTED);
            return;
        }
        for (y, line) in (0..).zip(lines) {
            canvas.right(columns_of(area, x, width), y, line);
        }
        x += width + 1;
    }
}
