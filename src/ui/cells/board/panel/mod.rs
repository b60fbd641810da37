//! The live XOR panel: the position's chart, at a size that suits the window.

mod chart;
mod position_chart;

use std::ops::Range;

use chart::ChartColumns;
pub use chart::{Chart, Scale};
pub use position_chart::RowLabels;
use ratatui::layout::Rect;

use crate::ai::explain::Reason;
use crate::ui::cells::canvas::{Canvas, cells, part};
use crate::ui::page::Scene;

/// Between the board and the panel, unless the panel is squeezed.
const GAP: u16 = 2;
/// The panel's digits move closer together rather than take more of the width than this.
const MAX_PERCENT: u32 = 32;
const LEAST_HEIGHT: u16 = 4;
/// What the board must keep, beside a column for each bit.
const LEAST_BOARD_WIDTH: u16 = 15;

/// A row of the board, which the panel's lines stand level with.
pub struct Band {
    pub piles: Range<usize>,
    /// Which of those piles' lines is its own, if not all of them are.
    pub only_line: Option<usize>,
    pub area: Rect,
}

pub struct Panel {
    chart: Chart,
    columns: ChartColumns,
    naming: RowLabels,
}

impl Panel {
    /// `None` where the reveal stage, the reasoning or the room has no place for a chart.
    pub fn of(scene: &Scene, naming: RowLabels, canvas: &Canvas, area: Rect) -> Option<Self> {
        let mut chart = match (scene.working()?, scene.column_modulus()) {
            (Reason::NimSum(_) | Reason::Flipped { .. } | Reason::Exceptions { .. }, _) => {
                Chart::of(scene, naming)
            }
            (_, Some(modulus)) => Chart::of_columns(scene, modulus),
            (Reason::Ended | Reason::Backward | Reason::Alone(_) | Reason::Searched, None) => {
                return None;
            }
        };
        // The piles matter more than the preview.
        if area.height < chart.least_height() {
            chart.keep_totals(1);
        }
        let share = (u32::from(area.width) * MAX_PERCENT / 100) as u16;
        let scale = Scale::of(canvas, area, chart.lines().into());
        let mut choices = chart.columns(scale);
        let tightest = choices.pop()?;
        let is_modest = |columns: &ChartColumns| columns.width() - columns.label <= share;
        let columns = choices.into_iter().find(is_modest).unwrap_or(tightest);
        let panel = Self {
            chart,
            columns,
            naming,
        };
        let has_room =
            area.width + panel.overhang() >= panel.width() + LEAST_BOARD_WIDTH + panel.columns.bits;
        (has_room && area.height >= LEAST_HEIGHT).then_some(panel)
    }

    fn gap(&self) -> u16 {
        match self.naming {
            RowLabels::Bare => self.columns.pitch.min(GAP + 1) - 1,
            RowLabels::Numbered | RowLabels::Named | RowLabels::Valued => GAP,
        }
    }

    fn without_gap(&self, area: Rect) -> Rect {
        part(area, self.gap(), 0, area.width, area.height)
    }

    pub fn scale(&self) -> Scale {
        self.columns.scale
    }

    pub fn width(&self) -> u16 {
        self.gap() + self.columns.width()
    }

    /// The columns at its left that hold only the labels of its totals. Counts can stand above them.
    pub fn overhang(&self) -> u16 {
        match self.naming {
            RowLabels::Bare => self.columns.label,
            RowLabels::Numbered | RowLabels::Named | RowLabels::Valued => 0,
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
        for Band {
            piles,
            only_line,
            area: band,
        } in bands
        {
            let mut rows = self.chart.rows_of(&piles);
            if let Some(only) = only_line {
                rows = Vec::from_iter(rows.get(only).copied());
            }
            let needed = height * cells(rows.len());
            if needed > band.height {
                return self.draw(canvas, area);
            }
            let top = band.y + (band.height - needed) / 2;
            levels.extend(rows.into_iter().zip((top..).step_by(height.into())));
        }
        self.chart
            .draw_at(&self.columns, &levels, foot, canvas, self.without_gap(area));
    }
}
