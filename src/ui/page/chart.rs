//! Numbers in binary, one above another, with their XOR beneath: the live panel, and a drill's working.

use std::fmt::Display;

use super::{Scene, Stake, Text, Tone, Toned};
use crate::ai::Solved;
use crate::ai::explain::Reason;
use crate::game::ruleset::{NimPile, Reasoning};
use crate::game::{Move, Pile, Shape};
use crate::learn::quiz::BinaryWorking;
use crate::text::shorten_list;
use crate::ui::input::keys;

const XOR_LABEL: &str = "XOR";
const AFTER_LABEL: &str = "after";
/// A value can rise during a game, so a chart of values always has the columns up to this one.
const MIN_COLUMN_OF_VALUES: u64 = 4;
/// Long enough for a pair of the largest piles on a board.
const LONGEST_NAME: usize = "(1000,1000)".len();

#[derive(Default)]
pub struct Chart {
    pub rows: Vec<ChartRow>,
    /// The rows under the line.
    pub totals: Vec<ChartRow>,
    /// The row to keep in view.
    pub focus: usize,
    /// Room that is kept, so that the chart does not jump as the cursor moves or the game goes on.
    pub kept: ReservedRoom,
    /// Whether each column takes a click, and has its key written under it.
    pub can_flip: bool,
}

#[derive(Default)]
pub struct ChartRow {
    pub label: Text,
    pub value: u64,
    /// Counts to show in place of the value's digits, from the 1s up. Usually there are none.
    pub counts: Vec<u64>,
    /// The bits to single out.
    pub marked: u64,
    /// The bits that have yet to be filled in.
    pub blank: u64,
    pub tail: Text,
    /// The index of the pile that it belongs to.
    pub pile: usize,
}

impl ChartRow {
    pub fn digit(&self, bit: u32) -> u64 {
        let count = self.counts.get(bit as usize);
        count.copied().unwrap_or(self.value >> bit & 1)
    }
}

#[derive(Default)]
pub struct ReservedRoom {
    pub totals: usize,
    pub label_width: usize,
    /// A value whose columns are shown even if no row needs them.
    pub largest: u64,
}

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
    fn row(&mut self, label: impl Into<Text>, value: u64) {
        self.rows.push(ChartRow {
            label: label.into(),
            value,
            ..ChartRow::default()
        });
    }

    /// Adds a row under the line, with its value written after it as `text`.
    fn total(
        &mut self,
        label: impl Into<Text>,
        value: u64,
        marked: u64,
        text: impl Display,
    ) -> &mut ChartRow {
        self.totals.push_mut(ChartRow {
            label: label.into(),
            value,
            marked,
            tail: format!("= {text} ").strong(),
            ..ChartRow::default()
        })
    }

    /// Every column that has a key is shown, so that the keys never change places.
    fn let_bits_be_flipped(&mut self) {
        self.can_flip = true;
        self.kept.largest = 1 << (keys::FLIP_BIT.keys().count() - 1);
    }

    /// How many columns the chart has.
    pub fn bits(&self) -> u32 {
        let values = self.rows.iter().chain(&self.totals).map(|row| row.value);
        values.fold(self.kept.largest | 1, u64::max).ilog2() + 1
    }

    fn of_rows(working: &BinaryWorking) -> Self {
        let mut chart = Self::default();
        for &row in &working.rows {
            chart.row(working.label(row), row);
        }
        chart
    }

    pub fn of_working(working: &BinaryWorking) -> Self {
        let mut chart = Self::of_rows(working);
        let total = working.total;
        let (label, marked) = match working.given {
            Some(_) => ("right".good(), 0),
            None => ("XOR".muted(), total),
        };
        chart.total(label, total, marked, working.label(total));
        if let Some(given) = working.comparable() {
            let label = "yours".bad();
            chart.total(label, given, given ^ total, working.label(given));
        }
        chart
    }

    pub fn of_try(working: &BinaryWorking, typed: Option<u64>, can_flip: bool) -> Self {
        let mut chart = Self::of_rows(working);
        if can_flip {
            chart.let_bits_be_flipped();
        }
        match typed {
            Some(given) => {
                chart.total("yours", given, 0, working.label(given));
            }
            None if can_flip => _ = chart.total("yours", 0, 0, "?"),
            None => chart.total("yours", 0, 0, "?").blank = u64::MAX,
        }
        chart
    }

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
        let label = XOR_LABEL.strong();
        chart.total(label, sum, marked(sum), sum);
        chart.kept.label_width = chart.kept.label_width.max(AFTER_LABEL.len());
        if scene.may_preview() {
            chart.kept.totals = 2;
        }
        if let Some(made) = &scene.focus
            && let Some(flipped) = bits_flipped(solved, made)
        {
            let (label, after) = (AFTER_LABEL.accent(), sum ^ flipped);
            chart.total(label, after, marked(after), after).tail += stake_mark(scene, made);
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
            label: format!("mod {modulus}").strong(),
            // Room is kept for the mark on the preview.
            tail: " ".into(),
            ..remainders(view.now.list())
        });
        if let Some(made) = &scene.focus {
            chart.totals.push(ChartRow {
                label: AFTER_LABEL.accent(),
                tail: stake_mark(scene, made),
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
        let (marker, tone) = if has_cursor {
            ('▸', Tone::Accent)
        } else {
            (' ', Tone::Muted)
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
            let name_tone = if is_in_pieces {
                Tone::Piece(piece)
            } else {
                Tone::Strong
            };
            let name = shorten_list(&name, LONGEST_NAME).toned(name_tone);
            let valued = format!("value {value}").plain();
            row.label = match row_labels {
                RowLabels::Named => number.toned(tone) + name,
                RowLabels::InWords if pile.disguise().is_some() || is_in_pieces => name,
                RowLabels::InWords => {
                    let noun = pile.rule().noun();
                    let lead = format!("{marker} ").plain().by_touch("")
                        + format!("{noun} {}: ", index + 1);
                    lead.or_toned(tone) + name
                }
                RowLabels::Numbered => number.toned(tone),
                RowLabels::Bare => Text::default(),
                RowLabels::Valued => valued.clone(),
            };
            // Digits straight after a vertex's number would seem to be that number's.
            let is_a_vertex = matches!(pile.rule().shape(), Shape::Vertex(_));
            if row_labels == RowLabels::Named && is_a_vertex {
                row.label += ": ".plain() + valued;
            } else if pile.reasoning() != Reasoning::Binary
                && !matches!(row_labels, RowLabels::Bare | RowLabels::Valued)
            {
                row.tail = format!("= {value}").muted();
            }
            self.rows.push(row);
            // Only a pile's first row has its number.
            number = " ".repeat(number.chars().count());
        }
    }
}

fn stake_mark(scene: &Scene, made: &Move) -> Text {
    match scene.stake_in(made) {
        Stake::Good => "✓".good(),
        Stake::Bad => "✗".bad(),
        Stake::None => Text::default(),
    }
}

/// The bits that a move changes in its pile's value, and so in the XOR.
fn bits_flipped(solved: &Solved, made: &Move) -> Option<u64> {
    let pile = &solved.position().piles()[made.pile];
    Some(solved.value_of(pile)? ^ solved.value_left(pile, &made.to)?)
}
