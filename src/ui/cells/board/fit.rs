//! How large the pieces of a board are, and where they stand: in binary columns, or in wrapped lines.

use ratatui::layout::{Rect, Size};
use ratatui::text::Span;

use super::pieces::{Chip, Pin};
use crate::ai::explain::powers_of_two;
use crate::game::figure::Cuts;
use crate::ui::cells::canvas::{Canvas, cells, columns_of, part};
use crate::ui::cells::pixels::Point;
use crate::ui::cells::theme;
use crate::ui::page::groups::ChipPlace;

/// On two lines, a pile this small would look like two piles.
const LONGEST_UNWRAPPED: u64 = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Density {
    /// With a line between rows, and lines for captions and brackets.
    Roomy,
    Packed,
    /// One line a row, whatever it holds. The rows may have to scroll.
    Squeezed,
}

#[derive(Debug, Clone, Copy)]
pub struct Fit {
    /// The chip of these columns is also used for the piles that are not in groups.
    pub columns: ChipColumns,
    pub density: Density,
    /// The most columns that a row's pieces may take.
    pub room: u16,
    /// The most chips in any one row.
    pub max_chips: u64,
    pub cuts: Cuts,
    /// More than one line if captions are in large letters.
    pub caption_height: u16,
    /// Whether the board has only one row. Beside others, a wrapped pile would look shorter.
    pub is_alone: bool,
}

impl Fit {
    pub fn chip(self) -> Chip {
        self.columns.chip
    }

    pub fn pin(self) -> Pin {
        Pin::beside(self.chip(), self.cuts)
    }

    /// The fewest lines between two rows.
    pub fn gap(self) -> u16 {
        u16::from(self.density == Density::Roomy)
    }

    /// `None` if the chips cannot all be drawn.
    pub fn chip_wrap(self, count: u64) -> Option<Wrap> {
        let wrap = Wrap::of(count, self.chip().fitting(self.room))?;
        let is_drawn = match self.density {
            // If one pile must be a bar, all are, so that their lengths can be compared.
            Density::Squeezed => self.max_chips <= self.chip().fitting(self.room),
            _ => {
                wrap.down == 1
                    || !self.chip().is_disc()
                    || self.is_alone && count > LONGEST_UNWRAPPED
            }
        };
        is_drawn.then_some(wrap)
    }

    /// A wrapped row of pins hides which ones are neighbours, so only the tightest wraps.
    pub fn pin_wrap(self, count: u64) -> Option<Wrap> {
        let wrap = Wrap::of(count, self.pin().fitting(self.room))?;
        let may_wrap = self.chip() == Chip::TIGHT && self.density != Density::Squeezed;
        (wrap.down == 1 || may_wrap).then_some(wrap)
    }
}

/// Chips or pins that fill lines from left to right.
#[derive(Debug, Clone, Copy)]
pub struct Wrap {
    pub across: u64,
    pub down: u64,
}

impl Wrap {
    /// Lines of nearly equal length, if one piece fits at all.
    fn of(count: u64, max_across: u64) -> Option<Self> {
        let count = count.max(1);
        let down = (max_across > 0).then(|| count.div_ceil(max_across))?;
        let across = count.div_ceil(down);
        Some(Self { across, down })
    }
}

/// A line between two columns, and room for a bracket on each side of a group.
pub const USUAL_PADDING: u16 = 3;
const WIDEST_PADDING: u16 = 9;
/// What is written under an odd column and an even one. The first that fits every column is used.
const PARITY_WORDS: [[&str; 2]; 2] = [["odd", "even"], ["✗", "✓"]];

/// Large chips need more air.
pub fn padding_for(chip: Chip) -> u16 {
    (chip.width() / 2).clamp(USUAL_PADDING, WIDEST_PADDING) | 1
}

/// How a group is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GroupShape {
    /// Every chip, in a block that is at most this many high.
    Block { tallest: u64 },
    /// As one chip, where there is no room for them all.
    Token,
}

#[derive(Debug, Clone, Copy)]
pub struct ChipColumns {
    pub chip: Chip,
    pub shape: GroupShape,
    /// The size of the groups in the first column.
    pub largest: u64,
    /// What a column has beside its group.
    pub padding: u16,
}

impl ChipColumns {
    /// The size of each column's groups, from left to right.
    fn groups(self) -> impl Iterator<Item = u64> {
        powers_of_two(2 * self.largest - 1)
    }

    /// How many chips high a group is. It is as near to a square as it may be.
    fn chips_down(self, group: u64) -> u64 {
        match self.shape {
            GroupShape::Block { tallest } => tallest.min(1 << group.ilog2().div_ceil(2)),
            GroupShape::Token => 1,
        }
    }

    /// How many chips stand for a group.
    pub fn chips_drawn(self, group: u64) -> u64 {
        match self.shape {
            GroupShape::Block { .. } => group,
            GroupShape::Token => 1,
        }
    }

    fn block_size(self, group: u64) -> Size {
        let down = self.chips_down(group);
        self.chip.block(self.chips_drawn(group) / down, down)
    }

    fn column_width(self, group: u64) -> u16 {
        self.block_size(group).width + self.padding
    }

    /// The size of one pile's columns.
    pub fn size(self) -> Size {
        let widths = self.groups().map(|group| self.column_width(group));
        let width = widths.fold(0, u16::saturating_add);
        Size::new(width, self.block_size(self.largest).height)
    }

    /// Adds as much padding as `width` allows.
    pub fn spread_over(self, width: u16) -> Self {
        let spare = width.saturating_sub(self.size().width) / cells(self.groups().count());
        let padding = (self.padding + spare).min(WIDEST_PADDING);
        // An odd padding leaves the same on each side, after the line between columns.
        let is_lopsided = padding > USUAL_PADDING && padding.is_multiple_of(2);
        Self {
            padding: padding - u16::from(is_lopsided),
            ..self
        }
    }

    /// The part of `area` that belongs to a size of group, less the line at its right.
    pub fn column(self, area: Rect, group: u64) -> Rect {
        let before = self.groups().take_while(|&other| other > group);
        let x = before.map(|other| self.column_width(other)).sum();
        let width = self.column_width(group) - self.padding.min(1);
        columns_of(area, x, width)
    }

    /// Where a group stands in a pile's `lane`.
    fn block(self, lane: Rect, group: u64) -> Rect {
        let column = self.column(lane, group);
        let Size { width, height } = self.block_size(group);
        let x = column.width.saturating_sub(width) / 2;
        let y = column.height.saturating_sub(height) / 2;
        part(column, x, y, width, height)
    }

    pub fn place(self, lane: Rect, place: ChipPlace) -> Point {
        let down = self.chips_down(place.group);
        let block = self.block(lane, place.group);
        self.chip
            .place(block, place.index / down, place.index % down)
    }

    /// Singles out a group that has no partner.
    pub fn mark(self, canvas: &mut Canvas, lane: Rect, group: u64) {
        if self.padding < USUAL_PADDING {
            return;
        }
        let margin = if self.padding > USUAL_PADDING { 2 } else { 1 };
        let block = self.block(lane, group);
        let around = Rect {
            x: block.x.saturating_sub(margin),
            width: block.width + 2 * margin,
            ..block
        };
        canvas.brackets(around, theme::STRONG);
    }

    /// Writes the size of each column's groups, if every one fits.
    pub fn draw_heading(self, canvas: &mut Canvas, row: Rect) {
        let fits = |group: u64| cells(group.to_string().len()) <= self.column(row, group).width;
        if !self.groups().all(fits) || self.padding == 0 {
            return;
        }
        for group in self.groups() {
            let column = self.column(row, group);
            let x = (column.width + 1 - cells(group.to_string().len())) / 2;
            canvas.write(column, x, 0, group.to_string(), theme::group(group).bold());
        }
    }

    pub fn draw_dividers(self, canvas: &mut Canvas, area: Rect) {
        if self.padding < USUAL_PADDING {
            return;
        }
        for group in self.groups().filter(|&group| group > 1) {
            let x = self.column(area, group).right() - area.x;
            for y in 0..area.height {
                canvas.write(area, x, y, "┊", theme::BORDER);
            }
        }
    }

    /// Says whether each column pairs off. The bits of `used` are those that hold a group.
    pub fn draw_parity(self, canvas: &mut Canvas, row: Rect, used: u64, odd: u64) {
        let narrowest = usize::from(self.column(row, 1).width);
        let fits = |words: &[&str; 2]| words.iter().all(|word| word.chars().count() <= narrowest);
        let Some([odd_word, even_word]) = PARITY_WORDS.into_iter().find(fits) else {
            return;
        };
        for group in self.groups().filter(|group| (used | odd) & group != 0) {
            let (word, style) = match odd & group {
                0 => (even_word, theme::MUTED),
                _ => (odd_word, theme::group(group).bold()),
            };
            let word = Span::styled(word, style);
            canvas.centre(self.column(row, group), 0, word);
        }
    }
}
