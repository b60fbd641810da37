//! The chart of a position: a row for each Nim pile that it equals.

use ratatui::text::{Line, Span};

use super::chart::{Chart, ChartRow};
use crate::ai::Solved;
use crate::game::ruleset::{NimPile, Reasoning};
use crate::game::{Move, Shape};
use crate::text::shorten_list;
use crate::ui::cells::theme;
use crate::ui::page::{Scene, Stake};

const NOW: &str = "XOR";
const AFTER: &str = "after";
/// A value can rise during a game, so a chart of values always has the columns up to this one.
const LEAST_COLUMN_OF_VALUES: u64 = 4;
/// Long enough for a pair of the largest piles on a board.
const LONGEST_NAME: usize = "(1000,1000)".len();

/// Whether a chart's rows say which piles they are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RowLabels {
    /// By number and by what they hold, beside a picture.
    Named,
    Numbered,
    /// Each stands beside its pile's count.
    Bare,
    /// The same, but the digits are not those of the count, so the row says whose they are.
    Valued,
}

impl Chart {
    /// A position's values. At the last stage also their XOR, and what the previewed move makes it.
    pub(super) fn of(scene: &Scene, naming: RowLabels) -> Self {
        let solved = scene.solved();
        let mut chart = Self::default();
        let start = scene.game.game().start();
        chart.kept.largest = if start.sizes_are_values() {
            start
                .piles()
                .iter()
                .map(|pile| pile.chips())
                .fold(0, u64::max)
        } else {
            LEAST_COLUMN_OF_VALUES
        };
        for index in 0..solved.position().piles().len() {
            chart.add_pile(scene, index, naming);
        }
        if !scene.shows_answer() {
            return chart;
        }
        let sum = solved.grundy().unwrap_or(0);
        let outcome = solved.outcome();
        let letter = Span::styled(outcome.to_string(), theme::outcome(outcome));
        let label = Line::styled(NOW, theme::STRONG);
        chart.total(label, sum, sum, scene.sides.is_none().then_some(letter));
        chart.kept.label_width = chart.kept.label_width.max(AFTER.len());
        if scene.may_preview() {
            chart.kept.totals = 2;
        }
        if let Some(made) = &scene.focus {
            chart.add_preview(scene, made, sum);
        }
        chart
    }

    /// The numbers of a lone list. At the last stage also each column's count of 1s, modulo `modulus`.
    pub(super) fn of_columns(scene: &Scene, modulus: u64) -> Self {
        let view = scene.view(0);
        let mut chart = Self::default();
        chart.kept.largest = view.start.list().iter().copied().fold(1, u64::max);
        for &number in view.now.list() {
            chart.row("", number);
        }
        if !scene.shows_answer() {
            return chart;
        }
        let remainders = |list: &[u64]| {
            let ones = |bit: u32| list.iter().map(|number| number >> bit & 1).sum::<u64>();
            let bits = 0..=chart.kept.largest.ilog2();
            let counts = Vec::from_iter(bits.map(|bit| ones(bit) % modulus));
            let odd_bits = counts.iter().enumerate().filter(|&(_, &count)| count > 0);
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
        chart
            .totals
            .extend(scene.focus.as_ref().map(|made| ChartRow {
                label: Line::styled(AFTER, theme::ACCENT),
                tail: Line::from_iter(mark(scene, made)),
                ..remainders(view.after().list())
            }));
        if scene.may_preview() {
            chart.kept.totals = 2;
        }
        chart
    }

    fn add_pile(&mut self, scene: &Scene, index: usize, naming: RowLabels) {
        let piles = scene.game.position().piles();
        let pile = &piles[index];
        let (marker, style) = if scene.attention() == Some(index) {
            self.focus = self.rows.len();
            ("▸", theme::ACCENT)
        } else {
            (" ", theme::MUTED)
        };
        let digits = piles.len().to_string().len();
        let mut number = format!("{marker}#{:<digits$} ", index + 1);
        let mut nim_piles = scene.solved().nim_piles(pile);
        if nim_piles.is_empty() {
            nim_piles.push(NimPile {
                name: pile.name(),
                value: 0,
            });
        }
        if let (RowLabels::Named, Shape::Set(_)) = (naming, pile.rule().shape()) {
            // Its pieces' names grow and shrink, and the picture beside them must not.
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
            row.label = match naming {
                RowLabels::Named => vec![number_span, name].into(),
                RowLabels::Numbered => number_span.into(),
                RowLabels::Bare => Line::default(),
                RowLabels::Valued => valued.clone().into(),
            };
            // Digits straight after a vertex's number would seem to be that number's.
            let is_a_vertex = matches!(pile.rule().shape(), Shape::Vertex(_));
            if naming == RowLabels::Named && is_a_vertex {
                row.label.extend([": ".into(), valued]);
            } else if pile.reasoning() != Reasoning::Binary
                && matches!(naming, RowLabels::Named | RowLabels::Numbered)
            {
                row.tail = Line::styled(format!("= {value}"), theme::MUTED);
            }
            self.rows.push(row);
            // Only a pile's first row has its number.
            number = " ".repeat(number.chars().count());
        }
    }

    fn add_preview(&mut self, scene: &Scene, made: &Move, sum: u64) {
        let Some(flipped) = bits_flipped(scene.solved(), made) else {
            return;
        };
        let label = Line::styled(AFTER, theme::ACCENT);
        self.total(label, sum ^ flipped, sum ^ flipped, mark(scene, made));
    }
}

fn mark(scene: &Scene, made: &Move) -> Option<Span<'static>> {
    match scene.stake_in(made) {
        Stake::Good => Some(Span::styled("✓", theme::GOOD)),
        Stake::Bad => Some(Span::styled("✗", theme::BAD)),
        Stake::None => None,
    }
}

/// The bits that a move changes in its pile's value, and so in the XOR.
fn bits_flipped(solved: &Solved, made: &Move) -> Option<u64> {
    let &Move { pile, ref to } = made;
    let pile = &solved.position().piles()[pile];
    Some(solved.value_of(pile)? ^ solved.value_left(pile, to)?)
}
