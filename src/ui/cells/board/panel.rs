//! The live XOR panel: the position's chart, at a size that suits the window.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::chart::{Chart, ChartColumns, ChartRow, Scale};
use crate::ai::Solved;
use crate::ai::explain::Reason;
use crate::game::ruleset::{NimPile, Reasoning};
use crate::game::{Move, Pile, Shape};
use crate::text::shorten_list;
use crate::ui::cells::canvas::{Canvas, cells, columns_of};
use crate::ui::cells::theme;
use crate::ui::page::{Scene, Stake};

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

const XOR_LABEL: &str = "XOR";
const AFTER_LABEL: &str = "after";
/// A value can rise during a game, so a chart of values always has the columns up to this one.
const MIN_COLUMN_OF_VALUES: u64 = 4;
/// Long enough for a pair of the largest piles on a board.
const LONGEST_NAME: usize = "(1000,1000)".len();

/// Whether a chart's rows say which piles they are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RowLabels {
    /// By number and by what they hold, beside a picture.
    Named,
    Numbered,
    /// In words, under the board: "pile 1: 3".
    InWords,
    /// No label, since each row stands beside its pile's count.
    Bare,
    /// Each row stands beside a count that is not its value, so the label gives the value.
    Valued,
}

impl Chart {
    /// `None` where the reveal stage or the reasoning has no chart.
    pub fn of_scene(scene: &Scene, row_labels: RowLabels) -> Option<Self> {
        match (scene.working()?, scene.column_modulus()) {
            (Reason::NimSum(_) | Reason::Flipped { .. } | Reason::Exceptions { .. }, _) => {
                Some(Self::of_position(scene, row_labels))
            }
            (_, Some(modulus)) => Some(Self::of_columns(scene, modulus, row_labels)),
            (Reason::Ended | Reason::Backward | Reason::Alone(_) | Reason::Searched, None) => None,
        }
    }

    /// A position's values. From the stage `panel` also their XOR, and what the previewed move makes it.
    fn of_position(scene: &Scene, row_labels: RowLabels) -> Self {
        let solved = scene.solved();
        let mut chart = Self::default();
        let start = scene.game.game().start();
        chart.kept.largest = if start.sizes_are_values() {
            start.piles().iter().map(Pile::chips).fold(0, u64::max)
        } else {
            MIN_COLUMN_OF_VALUES
        };
        for index in 0..solved.position().piles().len() {
            chart.add_pile(scene, index, row_labels);
        }
        if !scene.shows_totals() {
            return chart;
        }
        let sum = solved.grundy().unwrap_or(0);
        let marked = |odd: u64| if scene.shows_answer() { odd } else { 0 };
        let label = Line::styled(XOR_LABEL, theme::STRONG);
        chart.total(label, sum, marked(sum), sum);
        chart.kept.label_width = chart.kept.label_width.max(AFTER_LABEL.len());
        if scene.may_preview() {
            chart.kept.totals = 2;
        }
        if let Some(made) = &scene.focus
            && let Some(flipped) = bits_flipped(solved, made)
        {
            let (label, after) = (Line::styled(AFTER_LABEL, theme::ACCENT), sum ^ flipped);
            let tail = &mut chart.total(label, after, marked(after), after).tail;
            tail.extend(stake_mark(scene, made));
        }
        chart
    }

    /// The numbers of a lone list. From the stage `panel` also each column's count of 1s, modulo `modulus`.
    fn of_columns(scene: &Scene, modulus: u64, row_labels: RowLabels) -> Self {
        let view = scene.view(0);
        let mut chart = Self::default();
        chart.kept.largest = view.start.list().iter().copied().fold(1, u64::max);
        for (pile, &number) in (1..).zip(view.now.list()) {
            let label =
                (row_labels == RowLabels::InWords).then(|| format!("pile {pile}: {number}"));
            chart.row(label.unwrap_or_default(), number);
        }
        if !scene.shows_totals() {
            return chart;
        }
        let remainders = |list: &[u64]| {
            let ones = |bit: u32| list.iter().map(|number| number >> bit & 1).sum::<u64>();
            let bits = 0..=chart.kept.largest.ilog2();
            let counts = Vec::from_iter(bits.map(|bit| ones(bit) % modulus));
            let odd_bits = counts
                .iter()
                .enumerate()
                .filter(|&(_, &count)| count > 0 && scene.shows_answer());
            ChartRow {
                marked: odd_bits.map(|(bit, _)| 1 << bit).sum(),
                counts,
                ..ChartRow::default()
            }
        };
        chart.totals.push(ChartRow {
            label: Line::styled(format!("mod {modulus}"), theme::STRONG),
            // Room is kept for the mark on the preview.
            tail: " ".into(),
            ..remainders(view.now.list())
        });
        if let Some(made) = &scene.focus {
            chart.totals.push(ChartRow {
                label: Line::styled(AFTER_LABEL, theme::ACCENT),
                tail: Line::from_iter(stake_mark(scene, made)),
                ..remainders(view.after().list())
            });
        }
        if scene.may_preview() {
            chart.kept.totals = 2;
        }
        chart
    }

    fn add_pile(&mut self, scene: &Scene, index: usize, row_labels: RowLabels) {
        let piles = scene.game.position().piles();
        let pile = &piles[index];
        let has_cursor = scene.attention() == Some(index);
        if has_cursor {
            self.focus = self.rows.len();
        }
        let (marker, style) = theme::marker(has_cursor);
        let digits = piles.len().to_string().len();
        let mut number = format!("{marker}#{:<digits$} ", index + 1);
        let mut nim_piles = scene.solved().nim_piles(pile);
        if nim_piles.is_empty() {
            nim_piles.push(NimPile {
                name: pile.name(),
                value: 0,
            });
        }
        if let (RowLabels::Named, Shape::Set(_)) = (row_labels, pile.rule().shape()) {
            // The names of a set's pieces grow and shrink, and the picture beside them must not.
            self.kept.label_width = number.chars().count() + LONGEST_NAME;
        }
        let is_in_pieces = nim_piles.len() > 1;
        for (piece, NimPile { name, value }) in nim_piles.into_iter().enumerate() {
            let mut row = ChartRow {
                value,
                pile: index,
                ..ChartRow::default()
            };
            let name_style = if is_in_pieces {
                theme::piece(piece).bold()
            } else {
                theme::STRONG
            };
            let name = Span::styled(shorten_list(&name, LONGEST_NAME), name_style);
            let number_span = Span::styled(number.clone(), style);
            let valued = Span::styled(format!("value {value}"), theme::PLAIN);
            row.label = match row_labels {
                RowLabels::Named => vec![number_span, name].into(),
                RowLabels::InWords if pile.disguise().is_some() || is_in_pieces => name.into(),
                RowLabels::InWords => {
                    let noun = pile.rule().ruleset().controls().noun;
                    let lead = format!("{marker} {noun} {}: ", index + 1);
                    vec![Span::styled(lead, style), name].into()
                }
                RowLabels::Numbered => number_span.into(),
                RowLabels::Bare => Line::default(),
                RowLabels::Valued => valued.clone().into(),
            };
            // Digits straight after a vertex's number would seem to be that number's.
            let is_a_vertex = matches!(pile.rule().shape(), Shape::Vertex(_));
            if row_labels == RowLabels::Named && is_a_vertex {
                row.label.extend([": ".into(), valued]);
            } else if pile.reasoning() != Reasoning::Binary
                && !matches!(row_labels, RowLabels::Bare | RowLabels::Valued)
            {
                row.tail = Line::styled(format!("= {value}"), theme::MUTED);
            }
            self.rows.push(row);
            // Only a pile's first row has its number.
            number = " ".repeat(number.chars().count());
        }
    }
}

fn stake_mark(scene: &Scene, made: &Move) -> Option<Span<'static>> {
    match scene.stake_in(made) {
        Stake::Good => Some(Span::styled("✓", theme::GOOD)),
        Stake::Bad => Some(Span::styled("✗", theme::BAD)),
        Stake::None => None,
    }
}

/// The bits that a move changes in its pile's value, and so in the XOR.
fn bits_flipped(solved: &Solved, made: &Move) -> Option<u64> {
    let pile = &solved.position().piles()[made.pile];
    Some(solved.value_of(pile)? ^ solved.value_left(pile, &made.to)?)
}
