//! The live XOR panel: the position's chart, at a size that suits the window.

use std::ops::Range;

use ratatui::layout::Rect;

use super::chart::{ChartColumns, Scale};
use crate::ui::cells::canvas::{Canvas, cells, columns_of};
use crate::ui::page::{Chart, RowLabels, Scene};

/// The columns between the board and the panel, unless the panel is squeezed.
const BOARD_GAP: u16 = 2;
/// The panel's digits move closer together rather than take more of the width than this.
const PREFERRED_WIDTH_PERCENT: u32 = 32;
const WALL_WIDTH_PERCENT: u32 = 42;
const MIN_HEIGHT: u16 = 4;
/// What the board must keep, beside a column for each bit.
const MIN_BOARD_WIDTH: u16 = 15;

/// A row of the board, which the panel's lines stand level with.
pub struct Band {
    pub piles: Range<usize>,
    /// Which of those piles' lines belongs to this row, if not all of them do.
    pub only_line: Option<usize>,
    pub area: Rect,
}

pub struct Panel {
    chart: Chart,
    columns: ChartColumns,
    row_labels: RowLabels,
}

impl Panel {
    /// `None` where the reveal stage, the reasoning or the room has no place for a chart.
    pub fn of(scene: &Scene, row_labels: RowLabels, canvas: &Canvas, area: Rect) -> Option<Self> {
        let mut chart = Chart::of_scene(scene, row_labels)?;
        // The piles matter more than the preview.
        let scale_for = |lines: u16| Scale::of(canvas, area, lines.into());
        let costs_large_digits = scale_for(chart.lines()) == Scale::Small
            && scale_for(chart.lines().saturating_sub(1)) == Scale::Wall;
        if area.height < chart.min_height() || costs_large_digits {
            chart.keep_totals(1);
        }
        let percent = if canvas.is_a_wall {
            WALL_WIDTH_PERCENT
        } else {
            PREFERRED_WIDTH_PERCENT
        };
        let share = (u32::from(area.width) * percent / 100) as u16;
        let scale = scale_for(chart.lines());
        let mut choices = chart.columns(scale);
        let tightest = choices.pop()?;
        let is_modest = |columns: &ChartColumns| columns.width() - columns.label <= share;
        let columns = choices.into_iter().find(is_modest).unwrap_or(tightest);
        let panel = Self {
            chart,
            columns,
            row_labels,
        };
        let has_room =
            area.width + panel.overhang() >= panel.width() + MIN_BOARD_WIDTH + panel.columns.bits;
        (has_room && area.height >= MIN_HEIGHT).then_some(panel)
    }

    fn gap(&self) -> u16 {
        match self.row_labels {
            RowLabels::Bare => self.columns.pitch.min(BOARD_GAP + 1) - 1,
            _ => BOARD_GAP,
        }
    }

    fn without_gap(&self, area: Rect) -> Rect {
        columns_of(area, self.gap(), area.width)
    }

    pub fn scale(&self) -> Scale {
        self.columns.scale
    }

    pub fn width(&self) -> u16 {
        self.gap() + self.columns.width()
    }

    /// The columns at its left that hold only the labels of its totals. Counts can stand above them.
    pub fn overhang(&self) -> u16 {
        match self.row_labels {
            RowLabels::Bare => self.columns.label,
            _ => 0,
        }
    }

    /// Whether its digits would run into a count that stands right beside them.
    pub fn touches_counts(&self) -> bool {
        self.overhang() > 0 && self.columns.pitch == 1
    }

    /// The line under its rows, and its totals.
    pub fn foot_rows(&self) -> u16 {
        self.chart.foot_rows(self.scale())
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        self.chart
            .draw_as(&self.columns, canvas, self.without_gap(area));
    }

    /// Draws each pile's line beside its row of the board, if each band has room for that.
    /// `foot` is the line of the screen beneath the last band.
    pub fn draw_level_with(
        &self,
        bands: impl Iterator<Item = Band>,
        foot: u16,
        canvas: &mut Canvas,
        area: Rect,
    ) {
        let height = self.scale().digit_height();
        let mut levels = Vec::new();
        for band in bands {
            let mut rows = self.chart.rows_of(&band.piles);
            if let Some(only) = band.only_line {
                rows = Vec::from_iter(rows.get(only).copied());
            }
            let needed = height * cells(rows.len());
            if needed > band.area.height {
                return self.draw(canvas, area);
            }
            let top = band.area.y + (band.area.height - needed) / 2;
            levels.extend(rows.into_iter().zip((top..).step_by(height.into())));
        }
        self.chart
            .draw_at(&self.columns, &levels, foot, canvas, self.without_gap(area));
    }
}
