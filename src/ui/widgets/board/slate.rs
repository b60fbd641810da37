//! Draws a slate: the board's columns, with chips or digits for the learner to work on.

use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::Span;

use super::chip::{Chip, Fill};
use super::columns::{Columns, Form, USUAL_PADDING, padding_for};
use super::regroup::Seat;
use crate::learn::lesson::{Count, Group, Shows, Slate, SlateRow};
use crate::ui::canvas::{Canvas, cells, cut_top, inset, middle, part};
use crate::ui::keys::Action;
use crate::ui::widgets::{digits, hairline};
use crate::ui::{Glyphs, theme};

const LABEL_WIDTH: u16 = 5;
/// For "was 63", and the space before it.
const COUNT_WIDTH: u16 = 7;
/// The widest chip. A slate is for counting, and larger ones are no easier to count.
const WIDEST_CHIP: u16 = 9;
/// The heights of a digit: a banner's, a chart's large one, and a plain one.
const BANNER_ROWS: u16 = 8;
const DIGIT_ROWS: [u16; 3] = [BANNER_ROWS, digits::HEIGHT, 1];
/// The column that a digit of each height needs beside its brackets, less the smallest chip.
const BANNER_PADDING: u16 = 13;
const DIGIT_PADDING: u16 = 9;
/// A line, and the marks under it.
const MARK_ROWS: u16 = 2;

/// Rows and columns are given by their indices.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SlateCursor {
    None,
    Column(usize),
    Row(usize),
    Cell(usize, usize),
}

#[derive(Clone, Copy)]
struct Layout {
    columns: Columns,
    /// The loose chips, and a blank row.
    heap_rows: u16,
    chip_rows: u16,
    digit_rows: u16,
    gap: u16,
    mark_rows: u16,
}

impl Layout {
    /// Large digits would touch the heading.
    fn heading_rows(self) -> u16 {
        1 + if self.chip_rows == 0 { self.gap } else { 0 }
    }

    fn row_height(self) -> u16 {
        self.chip_rows + self.digit_rows
    }

    fn size(self, slate: &Slate) -> Size {
        let rows = cells(slate.rows.len());
        let body = rows * self.row_height() + (rows - 1) * self.gap;
        Size::new(
            label_width(slate) + self.columns.size().width + COUNT_WIDTH,
            self.heap_rows + self.heading_rows() + body + self.mark_rows,
        )
    }

    /// The most handsome that fits, or else the most compact.
    fn best(slate: &Slate, area: Rect, glyphs: Glyphs) -> Self {
        let room = area.width.saturating_sub(label_width(slate) + COUNT_WIDTH);
        let layouts = Self::all(slate, room, glyphs);
        let fits = |layout: &&Self| {
            let Size { width, height } = layout.size(slate);
            width <= area.width && height <= area.height
        };
        *layouts
            .iter()
            .find(fits)
            .unwrap_or(&layouts[layouts.len() - 1])
    }

    fn all(slate: &Slate, room: u16, glyphs: Glyphs) -> Vec<Self> {
        let mut layouts = Vec::new();
        for columns in all_columns(slate, glyphs) {
            let columns = if columns.padding > DIGIT_PADDING {
                columns
            } else {
                columns.spread_over(room)
            };
            let heap_rows = match slate.shows {
                Shows::Heap => heap_size(slate, columns).height + 1,
                Shows::Chips | Shows::Digits | Shows::Both => 0,
            };
            for digit_rows in digit_heights(slate, columns, glyphs) {
                for (gap, mark_rows) in [(1, MARK_ROWS), (0, MARK_ROWS), (0, 1)] {
                    let has_chips = slate.shows != Shows::Digits;
                    layouts.push(Self {
                        columns,
                        heap_rows,
                        chip_rows: if has_chips { columns.size().height } else { 0 },
                        digit_rows,
                        gap,
                        mark_rows: if has_chips { 0 } else { mark_rows },
                    });
                    // Discs that touch would run together.
                    if has_chips && columns.chip.is_disc() {
                        break;
                    }
                }
            }
        }
        layouts
    }
}

/// From the most handsome to the most compact.
fn all_columns(slate: &Slate, glyphs: Glyphs) -> Vec<Columns> {
    let columns = |chip: Chip, form: Form, padding: u16| Columns {
        chip,
        form,
        largest: slate.largest,
        padding,
    };
    let mut all = Vec::new();
    if slate.shows == Shows::Digits {
        all.push(columns(Chip::SMALL, Form::Token, BANNER_PADDING));
    } else {
        let discs = Chip::discs(glyphs).filter(|chip| chip.width() <= WIDEST_CHIP);
        for chip in discs.chain([Chip::SMALL, Chip::TIGHT]) {
            for tallest in [2, 1, 4] {
                all.push(columns(chip, Form::Block { tallest }, padding_for(chip)));
            }
        }
    }
    all.push(columns(Chip::SMALL, Form::Token, USUAL_PADDING));
    all
}

/// Those that suit the columns, largest first.
fn digit_heights(slate: &Slate, columns: Columns, glyphs: Glyphs) -> Vec<u16> {
    let inside = columns.chip.width() + columns.padding - USUAL_PADDING;
    let may_be_large = glyphs == Glyphs::Unicode && inside >= digits::WIDTH;
    match slate.shows {
        Shows::Chips => vec![0],
        _ if columns.padding == BANNER_PADDING => DIGIT_ROWS[..1].into(),
        // Beside discs, a plain digit would be overlooked.
        _ if may_be_large && columns.chip.is_disc() => DIGIT_ROWS[1..2].into(),
        _ if may_be_large => DIGIT_ROWS[1..].into(),
        _ => DIGIT_ROWS[2..].into(),
    }
}

fn label_width(slate: &Slate) -> u16 {
    if slate.rows.len() > 1 { LABEL_WIDTH } else { 0 }
}

fn heap_across(columns: Columns) -> u64 {
    columns.chip.fitting(columns.size().width).max(1)
}

/// Of the heap as it began.
fn heap_size(slate: &Slate, columns: Columns) -> Size {
    let (chips, across) = (slate.rows[0].digits.max(1), heap_across(columns));
    columns
        .chip
        .block(chips.min(across), chips.div_ceil(across))
}

pub fn draw(canvas: &mut Canvas, area: Rect, slate: &Slate, cursor: SlateCursor) {
    let area = inset(area, 1, 0);
    let layout = Layout::best(slate, area, canvas.glyphs);
    let (columns, size) = (layout.columns, layout.size(slate));
    let page = middle(area, size.width, size.height);
    let grid = |lines: Rect| {
        part(
            lines,
            label_width(slate),
            0,
            columns.size().width,
            lines.height,
        )
    };

    let (heap, rest) = cut_top(page, layout.heap_rows);
    let (heading, rest) = cut_top(rest, layout.heading_rows());
    let (body, foot) = cut_top(rest, rest.height.saturating_sub(layout.mark_rows));
    if slate.shows == Shows::Heap {
        draw_heap(canvas, grid(heap), slate, columns);
    }
    if slate.rows.len() > 1 {
        canvas.write(heading, 0, 0, "pile", theme::MUTED);
    }
    columns.draw_heading(canvas, grid(heading));
    columns.draw_dividers(canvas, grid(body));
    draw_marks(canvas, grid(foot), slate, columns);

    let sizes = slate.columns();
    let pitch = layout.row_height() + layout.gap;
    let band = |index: usize| {
        part(
            body,
            0,
            cells(index) * pitch,
            body.width,
            layout.row_height(),
        )
    };
    let cell = |index: usize, size: u64| columns.column(grid(band(index)), size);
    for index in 0..slate.rows.len() {
        draw_row(canvas, band(index), slate, index, layout);
        for (column, &size) in sizes.iter().enumerate() {
            let place = cell(index, size);
            let target = Rect {
                height: (place.height + layout.gap).min(body.bottom().saturating_sub(place.y)),
                ..place
            };
            if cursor != SlateCursor::None {
                canvas.hit(target, Action::Choose(index * sizes.len() + column));
            }
        }
    }
    if let Some(Group { row, size }) = slate.held {
        canvas.brackets(cell(row, size), theme::WARNING);
    }
    if let SlateCursor::Column(column) = cursor {
        let over = columns.column(grid(heading), sizes[column]);
        canvas.tint(part(over, 0, 0, over.width, 1), theme::SELECTED);
    }
    let chosen = match cursor {
        SlateCursor::None => return,
        SlateCursor::Row(row) => grid(band(row)),
        SlateCursor::Cell(row, column) => cell(row, sizes[column]),
        SlateCursor::Column(column) => match slate.chosen {
            Some(row) => cell(row, sizes[column]),
            None => columns.column(grid(body), sizes[column]),
        },
    };
    canvas.brackets(chosen, theme::ACCENT);
}

fn draw_heap(canvas: &mut Canvas, area: Rect, slate: &Slate, columns: Columns) {
    let (size, across) = (heap_size(slate, columns), heap_across(columns));
    let block = middle(
        part(area, 0, 0, area.width, size.height),
        size.width,
        size.height,
    );
    for index in 0..slate.rows[0].loose {
        let at = columns.chip.place(block, index % across, index / across);
        columns.chip.draw(canvas, at, Fill::Solid, theme::MUTED);
    }
}

fn draw_marks(canvas: &mut Canvas, area: Rect, slate: &Slate, columns: Columns) {
    if area.height >= MARK_ROWS {
        hairline(canvas, area);
    }
    let flipped = slate.rows.iter().fold(0, |all, row| all | row.flipped);
    for size in slate.columns() {
        let mark = match (slate.odd & size, flipped & size) {
            (0, _) => continue,
            (_, 0) => Span::styled("odd", theme::group(size).bold()),
            _ => Span::styled("✓", theme::GOOD),
        };
        let last_line = area.height.saturating_sub(1);
        canvas.centre(columns.column(area, size), last_line, mark);
    }
}

fn draw_row(canvas: &mut Canvas, band: Rect, slate: &Slate, index: usize, layout: Layout) {
    let (row, columns) = (&slate.rows[index], layout.columns);
    let grid = part(
        band,
        label_width(slate),
        0,
        columns.size().width,
        band.height,
    );
    let (chip_lane, digit_lane) = cut_top(grid, layout.chip_rows);
    let level = match layout.digit_rows {
        0 => layout.chip_rows.saturating_sub(1) / 2,
        rows => layout.chip_rows + (rows - 1) / 2,
    };
    if slate.rows.len() > 1 {
        let (marker, style) = match slate.chosen {
            Some(chosen) if chosen == index => ("▸", theme::ACCENT),
            _ => (" ", theme::MUTED),
        };
        canvas.write(band, 0, level, format!("{marker} {}", index + 1), style);
    }
    let style = match row.count {
        Count::Is(_) => theme::STRONG,
        Count::Unknown | Count::Was(_) => theme::ACCENT,
    };
    let x = grid.right().saturating_sub(band.x) + 1;
    canvas.write(band, x, level, row.count.to_string(), style);

    for size in slate.columns() {
        if layout.chip_rows > 0 && row.groups & size != 0 {
            draw_group(canvas, chip_lane, row, size, columns);
        }
        let style = match row.digit(size) {
            Some(1) => theme::group(size).bold(),
            _ => theme::BORDER,
        };
        draw_digit(
            canvas,
            columns.column(digit_lane, size),
            row.digit(size),
            style,
        );
    }
}

fn draw_group(canvas: &mut Canvas, lane: Rect, row: &SlateRow, size: u64, columns: Columns) {
    let (fill, style) = match row.paired & size {
        0 => (Fill::Solid, theme::group(size)),
        _ => (Fill::Hollow, theme::BORDER),
    };
    let chips = if columns.form == Form::Token { 1 } else { size };
    for index in 0..chips {
        let at = columns.place(lane, Seat { group: size, index });
        columns.chip.draw(canvas, at, fill, style);
    }
}

fn draw_digit(canvas: &mut Canvas, cell: Rect, digit: Option<u64>, style: Style) {
    match (digit, cell.height) {
        (None, _) => canvas.banner(cell, "·", style),
        (Some(digit), digits::HEIGHT) if canvas.glyphs == Glyphs::Unicode => {
            digits::draw(
                canvas,
                middle(cell, digits::WIDTH, cell.height),
                digit,
                style,
            );
        }
        (Some(digit), _) => canvas.banner(cell, &digit.to_string(), style),
    }
}
