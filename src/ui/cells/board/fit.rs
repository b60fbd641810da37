//! Chooses the largest chips and pins with which every row fits.
//!
//! It goes by the piles as they began, so that nothing changes its size or place during a game.

use ratatui::layout::Size;

use super::chip::Chip;
use super::chips::{ChipColumns, GroupShape, USUAL_PADDING, padding_for};
use super::pins::Pin;
use super::row::{BoardRow, ChipRow, RowContent};
use crate::game::figure::{Cuts, Grouping};
use crate::ui::Glyphs;
use crate::ui::cells::canvas::cells;

const CAPTION_WIDTH: u16 = 24;
const WIDEST_MENU: u16 = 64;
/// On two lines, a pile this small would look like two piles.
const LONGEST_UNWRAPPED: u64 = 10;
/// How many chips high a group may be. Of two blocks that fit, the squarer looks more like one thing.
const BLOCK_HEIGHTS: [u64; 6] = [32, 16, 8, 4, 2, 1];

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
    /// Its chip is also that of the piles that are not in groups.
    pub columns: ChipColumns,
    pub spacing: Density,
    /// The most columns that a row's pieces may take.
    pub room: u16,
    /// In any one row.
    pub most_chips: u64,
    cuts: Cuts,
}

/// Chips or pins that fill lines from left to right.
#[derive(Debug, Clone, Copy)]
pub struct Wrap {
    pub across: u64,
    pub down: u64,
}

impl Wrap {
    /// Lines of nearly equal length, if one piece fits at all.
    fn of(count: u64, most_across: u64) -> Option<Self> {
        let count = count.max(1);
        let down = (most_across > 0).then(|| count.div_ceil(most_across))?;
        let across = count.div_ceil(down);
        Some(Self { across, down })
    }
}

impl Fit {
    pub fn best(rows: &[BoardRow], room: Size, glyphs: Glyphs) -> Self {
        let largest = largest_group(rows);
        let most_chips = rows
            .iter()
            .filter_map(BoardRow::chips)
            .map(ChipRow::places)
            .fold(1, u64::max);
        let cuts = |row: &BoardRow| match &row.content {
            RowContent::Pins(pins) => pins.cuts,
            _ => Cuts::Never,
        };
        let cuts = rows.iter().map(cuts).fold(Cuts::Never, Cuts::max);
        let fit = |chip: Chip, form: GroupShape, padding: u16, spacing: Density| Self {
            columns: ChipColumns {
                chip,
                form,
                largest,
                padding,
            },
            spacing,
            room: room.width,
            most_chips,
            cuts,
        };
        // No row of chips is shorter than one chip, which rules most sizes out at once.
        let rows_of_chips = cells(rows.iter().filter_map(BoardRow::chips).count());
        let is_low_enough = |chip: &Chip| chip.block(1, 1).height * rows_of_chips <= room.height;
        let discs = || Chip::discs(glyphs).filter(is_low_enough);
        let in_a_line = |spacing: Density| {
            let sizes = [
                (Chip::SMALL, USUAL_PADDING),
                (Chip::TIGHT, USUAL_PADDING),
                (Chip::TIGHT, 1),
            ];
            sizes.map(|(chip, padding)| {
                fit(chip, GroupShape::Block { tallest: 1 }, padding, spacing)
            })
        };

        // From the most handsome to the most compact.
        let mut fits = Vec::new();
        for chip in discs().chain([Chip::SMALL, Chip::TIGHT]) {
            for tallest in BLOCK_HEIGHTS {
                let form = GroupShape::Block { tallest };
                fits.push(fit(chip, form, padding_for(chip), Density::Roomy));
            }
        }
        fits.extend(in_a_line(Density::Packed));
        for chip in discs() {
            fits.push(fit(
                chip,
                GroupShape::Token,
                padding_for(chip),
                Density::Roomy,
            ));
        }
        for chip in discs().chain([Chip::SMALL]) {
            fits.push(fit(chip, GroupShape::Token, 1, Density::Roomy));
        }
        fits.push(fit(Chip::TIGHT, GroupShape::Token, 1, Density::Packed));
        fits.extend(in_a_line(Density::Squeezed));

        let last_resort = fit(Chip::TIGHT, GroupShape::Token, 0, Density::Squeezed);
        let found = fits.into_iter().find(|fit| fit.holds(rows, room.height));
        let mut best = found.unwrap_or(last_resort);
        if rows.iter().all(|row| row.in_groups().is_some()) {
            best.columns = best.columns.spread_over(room.width);
        }
        best
    }

    fn holds(self, rows: &[BoardRow], height: u16) -> bool {
        let mut needed = 0;
        for row in rows {
            let Some(size) = self.size_in_full(row) else {
                return false;
            };
            needed += usize::from(size.height + self.caption_rows(row) + self.gap());
        }
        self.spacing == Density::Squeezed || needed <= usize::from(height + self.gap())
    }

    pub fn chip(self) -> Chip {
        self.columns.chip
    }

    pub fn pin(self) -> Pin {
        Pin::beside(self.chip(), self.cuts)
    }

    /// The fewest lines between two rows.
    pub fn gap(self) -> u16 {
        u16::from(self.spacing == Density::Roomy)
    }

    pub fn caption_rows(self, row: &BoardRow) -> u16 {
        u16::from(row.caption.is_some()) * self.gap()
    }

    /// `None` if the chips cannot all be drawn.
    pub fn chip_wrap(self, count: u64) -> Option<Wrap> {
        let wrap = Wrap::of(count, self.chip().fitting(self.room))?;
        let is_drawn = match self.spacing {
            // If one pile must be a bar, all are, so that their lengths can be compared.
            Density::Squeezed => self.most_chips <= self.chip().fitting(self.room),
            _ => wrap.down == 1 || !self.chip().is_disc() || count > LONGEST_UNWRAPPED,
        };
        is_drawn.then_some(wrap)
    }

    /// A wrapped row of pins hides which ones are neighbours, so only the tightest wraps.
    pub fn pin_wrap(self, count: u64) -> Option<Wrap> {
        let wrap = Wrap::of(count, self.pin().fitting(self.room))?;
        let may_wrap = self.chip() == Chip::TIGHT && self.spacing != Density::Squeezed;
        (wrap.down == 1 || may_wrap).then_some(wrap)
    }

    /// Of a row's pieces, without its caption.
    pub fn size(self, row: &BoardRow) -> Size {
        let mut size = self.size_in_full(row).unwrap_or(Size::new(self.room, 1));
        if self.caption_rows(row) > 0 {
            size.width = size.width.max(CAPTION_WIDTH.min(self.room));
        }
        size
    }

    /// `None` if the row cannot be drawn piece by piece.
    fn size_in_full(self, row: &BoardRow) -> Option<Size> {
        let size = match &row.content {
            RowContent::Chips(chips) if chips.stack.grouping == Grouping::PowersOfTwo => {
                self.columns.size()
            }
            RowContent::Chips(chips) => {
                let Wrap { across, down } = self.chip_wrap(chips.places())?;
                self.chip().block(across, down)
            }
            RowContent::Pins(pins) => {
                let Wrap { across, down } = self.pin_wrap(pins.at_start)?;
                let line = self.pin().height() + self.gap();
                Size::new(cells(across) * self.pin().pitch(), cells(down) * line)
            }
            RowContent::Menu { .. } => Size::new(self.room.min(WIDEST_MENU), 1),
            RowContent::Stairs(stairs) => stairs.size(self)?,
            RowContent::Strip(strip) => strip.size(self)?,
        };
        let is_too_wide = size.width > self.room && !matches!(row.content, RowContent::Pins(_));
        (!is_too_wide).then_some(size)
    }
}

/// The largest group that any pile will have.
fn largest_group(rows: &[BoardRow]) -> u64 {
    let most = rows
        .iter()
        .filter_map(BoardRow::in_groups)
        .map(|chips| chips.most());
    1 << most.fold(1, u64::max).ilog2()
}
