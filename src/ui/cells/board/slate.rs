//! Draws a slate: the board's columns, with chips or digits for the learner to work on.

use std::ops::Range;

use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::Span;

use super::fit::{ChipColumns, GroupShape, USUAL_PADDING, padding_for};
use super::pieces::{Chip, Fill};
use super::slide::{Pose, RestingPile};
use crate::ai::explain::powers_of_two;
use crate::learn::quiz::{Group, RowCount, Shows, Slate};
use crate::ui::Glyphs;
use crate::ui::cells::canvas::{Canvas, cells, columns_of, cut_top, middle, rows_of};
use crate::ui::cells::text::hairline;
use crate::ui::cells::{letters, theme};
use crate::ui::input::Action;
use crate::ui::page::SlateCursor;
use crate::ui::page::groups::ChipPlace;
use crate::ui::scrolls::window;

const LABEL_WIDTH: u16 = 5;
/// For "was 63", and the space before it.
const COUNT_WIDTH: u16 = 7;
/// The widest chip. A slate is for counting, and larger ones are no easier to count.
const WIDEST_CHIP: u16 = 9;
/// A line, and the marks under it.
const MARK_ROWS: u16 = 2;

pub fn draw(canvas: &mut Canvas, area: Rect, slate: &Slate, cursor: SlateCursor) {
    let layout = SlateLayout::best(slate, area, canvas.glyphs);
    let shown = layout.shown(slate, cursor, area.height);
    let (columns, size) = (layout.columns, layout.size(slate, shown.len()));
    let whole = middle(area, size.width, size.height);
    let grid = |lines: Rect| columns_of(lines, label_width(slate), columns.size().width);

    let (heap, rest) = cut_top(whole, layout.heap_rows);
    let (heading, rest) = cut_top(rest, layout.heading_rows());
    let (body, foot) = cut_top(rest, rest.height.saturating_sub(layout.mark_rows));
    if slate.rows.len() > 1 {
        canvas.write(heading, 0, 0, "pile", theme::MUTED);
    }
    if shown.len() < slate.rows.len() {
        let more = format!("+{}", slate.rows.len() - shown.len());
        canvas.right(heading, 0, Span::styled(more, theme::MUTED));
    }
    columns.draw_heading(canvas, grid(heading));
    columns.draw_dividers(canvas, grid(body));
    draw_marks(canvas, grid(foot), slate, columns);

    let sizes = slate.columns();
    let pitch = layout.row_height() + layout.gap;
    let band = |index: usize| {
        rows_of(
            body,
            cells(index - shown.start) * pitch,
            layout.row_height(),
        )
    };
    let cell = |index: usize, size: u64| columns.column(grid(band(index)), size);
    let pile_of = |index: usize| {
        let lane = rows_of(grid(band(index)), 0, layout.chip_rows);
        at_rest(slate, index, columns, lane, grid(heap))
    };
    let piles = Vec::from_iter(shown.clone().map(pile_of));
    let resting = Vec::from_iter(piles.iter().flat_map(|pile| pile.poses.clone()));
    let sliding = canvas.memory.slide(piles);
    for pose in if sliding.is_empty() {
        &resting
    } else {
        &sliding
    } {
        pose.chip.draw(canvas, pose.at, Fill::Solid, pose.style);
    }
    for index in shown.clone() {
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
    if let Some(Group { row, size }) = slate.held.filter(|held| shown.contains(&held.row)) {
        canvas.brackets(cell(row, size), theme::WARNING);
    }
    if let SlateCursor::Column(column) = cursor {
        let over = columns.column(grid(heading), sizes[column]);
        canvas.tint(rows_of(over, 0, 1), theme::SELECTED);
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

#[derive(Clone, Copy)]
struct SlateLayout {
    columns: ChipColumns,
    /// The loose chips, and a blank row.
    heap_rows: u16,
    chip_rows: u16,
    digit_rows: u16,
    gap: u16,
    mark_rows: u16,
}

impl SlateLayout {
    /// The roomiest layout that fits, or else the most compact, whose rows may have to scroll.
    fn best(slate: &Slate, area: Rect, glyphs: Glyphs) -> Self {
        let room = area.width.saturating_sub(label_width(slate) + COUNT_WIDTH);
        let columns = |chip: Chip, shape: GroupShape| {
            let columns = ChipColumns {
                chip,
                shape,
                largest: slate.largest,
                padding: padding_for(chip),
            };
            columns.spread_over(room)
        };
        let mut layouts = Vec::new();
        if slate.shows != Shows::Digits {
            // In a column of several piles, tall blocks would run into one another.
            let heights: &[u64] = if slate.rows.len() > 1 {
                &[1]
            } else {
                &[2, 1, 4]
            };
            let discs = Chip::discs(glyphs).filter(|chip| chip.width() <= WIDEST_CHIP);
            for chip in discs.chain([Chip::SMALL, Chip::TIGHT]) {
                for &tallest in heights {
                    layouts.extend(Self::with(
                        slate,
                        columns(chip, GroupShape::Block { tallest }),
                        glyphs,
                    ));
                }
            }
        }
        let tokens = Self::with(slate, columns(Chip::SMALL, GroupShape::Token), glyphs);
        let last_resort = Self {
            heap_rows: 0,
            ..tokens[tokens.len() - 1]
        };
        let fits = |layout: &Self| {
            let Size { width, height } = layout.size(slate, slate.rows.len());
            width <= area.width && height <= area.height
        };
        let mut all = layouts.into_iter().chain(tokens);
        all.find(fits).unwrap_or(last_resort)
    }

    /// The ways to use these columns, from the most roomy. There is at least one.
    fn with(slate: &Slate, columns: ChipColumns, glyphs: Glyphs) -> Vec<Self> {
        let narrowest = columns.chip.width() + columns.padding - USUAL_PADDING;
        let may_be_large = glyphs == Glyphs::Unicode && narrowest >= letters::DIGIT_WIDTH;
        let digit_heights: &[u16] = match slate.shows {
            Shows::Chips => &[0],
            // Beside discs, a plain digit would be overlooked.
            _ if may_be_large && columns.chip.is_disc() => &[letters::DIGIT_HEIGHT],
            _ if may_be_large => &[letters::DIGIT_HEIGHT, 1],
            _ => &[1],
        };
        let (chip_rows, gaps_and_marks): (u16, &[(u16, u16)]) = match slate.shows {
            Shows::Digits => (0, &[(1, MARK_ROWS), (0, MARK_ROWS), (0, 1)]),
            _ if columns.chip.is_disc() => (columns.size().height, &[(1, 0)]),
            _ => (columns.size().height, &[(1, 0), (0, 0)]),
        };
        let heap_rows = match slate.shows {
            Shows::Heap => heap_size(slate, columns).height + 1,
            Shows::Chips | Shows::Digits | Shows::Both => 0,
        };
        let mut layouts = Vec::new();
        for &digit_rows in digit_heights {
            for &(gap, mark_rows) in gaps_and_marks {
                layouts.push(Self {
                    columns,
                    heap_rows,
                    chip_rows,
                    digit_rows,
                    gap,
                    mark_rows,
                });
            }
        }
        layouts
    }

    /// Large digits would touch the heading.
    fn heading_rows(self) -> u16 {
        1 + if self.chip_rows == 0 { self.gap } else { 0 }
    }

    fn row_height(self) -> u16 {
        self.chip_rows + self.digit_rows
    }

    /// The size with this many of the slate's rows.
    fn size(self, slate: &Slate, rows: usize) -> Size {
        let body = cells(rows) * (self.row_height() + self.gap) - self.gap;
        Size::new(
            label_width(slate) + self.columns.size().width + COUNT_WIDTH,
            self.heap_rows + self.heading_rows() + body + self.mark_rows,
        )
    }

    /// The indices of the rows that fit, around the one that matters.
    fn shown(self, slate: &Slate, cursor: SlateCursor, height: u16) -> Range<usize> {
        let focus = match cursor {
            SlateCursor::Row(row) | SlateCursor::Cell(row, _) => row,
            SlateCursor::None | SlateCursor::Column(_) => slate.chosen.unwrap_or(0),
        };
        let mut counts = (1..=slate.rows.len()).rev();
        let fitting = counts.find(|&rows| self.size(slate, rows).height <= height);
        window(slate.rows.len(), focus, fitting.unwrap_or(1))
    }
}

fn label_width(slate: &Slate) -> u16 {
    if slate.rows.len() > 1 { LABEL_WIDTH } else { 0 }
}

fn heap_across(columns: ChipColumns) -> u64 {
    columns.chip.fitting(columns.size().width).max(1)
}

/// The size of the heap before any chip was grouped.
fn heap_size(slate: &Slate, columns: ChipColumns) -> Size {
    let (chips, across) = (slate.rows[0].digits.max(1), heap_across(columns));
    columns
        .chip
        .block(chips.min(across), chips.div_ceil(across))
}

/// Where a row's chips are: its groups in `lane`, and any that are still loose in `heap`.
fn at_rest(
    slate: &Slate,
    index: usize,
    columns: ChipColumns,
    lane: Rect,
    heap: Rect,
) -> RestingPile {
    let (row, chip) = (&slate.rows[index], columns.chip);
    let mut poses = Vec::new();
    for group in powers_of_two(row.groups).filter(|_| !lane.is_empty()) {
        let style = match row.paired & group {
            _ if slate.held
                == Some(Group {
                    row: index,
                    size: group,
                }) =>
            {
                theme::WARNING
            }
            0 => theme::group(group),
            _ => theme::BORDER,
        };
        for index in 0..columns.chips_drawn(group) {
            let at = columns.place(lane, ChipPlace { group, index });
            poses.push(Pose { at, chip, style });
        }
    }
    let grouped = poses.len();
    let (size, across) = (heap_size(slate, columns), heap_across(columns));
    let block = middle(rows_of(heap, 0, size.height), size.width, size.height);
    // The next group takes its chips from the end of the heap.
    for index in (0..row.loose).rev().filter(|_| !heap.is_empty()) {
        let (at, style) = (
            chip.place(block, index % across, index / across),
            theme::MUTED,
        );
        poses.push(Pose { at, chip, style });
    }
    RestingPile {
        poses,
        grouped,
        lane,
    }
}

fn draw_marks(canvas: &mut Canvas, area: Rect, slate: &Slate, columns: ChipColumns) {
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

fn draw_row(canvas: &mut Canvas, band: Rect, slate: &Slate, index: usize, layout: SlateLayout) {
    let (row, columns) = (&slate.rows[index], layout.columns);
    let grid = columns_of(band, label_width(slate), columns.size().width);
    let (chip_lane, digit_lane) = cut_top(grid, layout.chip_rows);
    let level = match layout.digit_rows {
        0 => layout.chip_rows.saturating_sub(1) / 2,
        rows => layout.chip_rows + (rows - 1) / 2,
    };
    if slate.rows.len() > 1 {
        let (marker, style) = theme::marker(slate.chosen == Some(index));
        canvas.write(band, 0, level, format!("{marker} {}", index + 1), style);
    }
    let style = match row.count {
        RowCount::Is(_) => theme::STRONG,
        RowCount::Unknown | RowCount::Was(_) => theme::ACCENT,
    };
    let x = grid.right().saturating_sub(band.x) + 1;
    canvas.write(band, x, level, row.count.to_string(), style);

    for size in slate.columns() {
        if layout.chip_rows > 0 && row.paired & size != 0 {
            tick_group(canvas, chip_lane, size, columns);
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

fn tick_group(canvas: &mut Canvas, lane: Rect, group: u64, columns: ChipColumns) {
    for index in 0..columns.chips_drawn(group) {
        let at = columns.place(lane, ChipPlace { group, index });
        columns
            .chip
            .print(canvas, at, Fill::Solid, theme::BORDER, &["✓".into()]);
    }
}

fn draw_digit(canvas: &mut Canvas, cell: Rect, digit: Option<u64>, style: Style) {
    match digit {
        Some(digit) if cell.height == letters::DIGIT_HEIGHT => {
            let place = middle(cell, letters::DIGIT_WIDTH, cell.height);
            letters::draw_number(canvas, place, digit, style);
        }
        _ => {
            let text = digit.map_or("·".into(), |digit| digit.to_string());
            canvas.centre(cell, cell.height / 2, Span::styled(text, style));
        }
    }
}
