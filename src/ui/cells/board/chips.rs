//! Draws a pile's chips: in binary columns, loose, or as a bar where there are too many.

use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::Span;

use super::chip::{Chip, Fill};
use super::fit::{Fit, Wrap};
use super::regroup::{ChipPlace, Fate, broken_group, fates};
use super::row::ChipRow;
use super::tray::{Flight, Landing};
use crate::ai::Outcome;
use crate::ai::explain::{Reason, powers_of_two};
use crate::game::figure::{Grouping, Part};
use crate::ui::cells::canvas::{Canvas, cells, part};
use crate::ui::cells::pixels::Point;
use crate::ui::cells::theme;
use crate::ui::page::Scene;

/// A chip as it stands before the previewed move.
struct Placed {
    at: Point,
    style: Style,
    /// What choosing it takes.
    amount: u64,
    /// Where the move sends it. A token that is broken up goes several ways.
    goals: Vec<Landing>,
    /// What may be printed on it, best first.
    words: Vec<String>,
}

/// Returns the chips that are in motion, to be drawn over everything else.
pub fn draw(
    scene: &Scene,
    row: &ChipRow,
    fit: Fit,
    canvas: &mut Canvas,
    lane: Rect,
) -> Vec<Flight> {
    let place_all = |before: u64, after: u64| match (&row.stack.grouping, fit.columns.form) {
        (Grouping::PowersOfTwo, _) if fit.columns.size().width > lane.width => None,
        (Grouping::PowersOfTwo, GroupShape::Block { .. }) => {
            Some(in_blocks(before, after, fit.columns, lane))
        }
        (Grouping::PowersOfTwo, GroupShape::Token) => {
            Some(as_tokens(before, after, fit.columns, lane))
        }
        (Grouping::Loose, _) => {
            let wrap = fit.chip_wrap(row.most())?;
            Some(loose(before, after, &[], fit.chip(), wrap, lane))
        }
        (Grouping::Runs { sizes, .. }, _) => {
            let wrap = fit.chip_wrap(row.places())?;
            Some(loose(before, after, sizes, fit.chip(), wrap, lane))
        }
    };
    let Some(mut chips) = place_all(row.stack.now, row.stack.staying.min(row.stack.now)) else {
        draw_as_bar(scene, row, fit.most_chips, canvas, lane);
        return Vec::new();
    };
    if row.before_last_move > row.stack.now {
        for chip in place_all(row.before_last_move, row.stack.now).unwrap_or_default() {
            if chip.is_taken() {
                fit.chip().draw_taken(canvas, chip.at);
            }
        }
    }
    if scene.progress.is_none() {
        for group in powers_of_two(row.unpaired) {
            fit.columns.mark(canvas, lane, group);
        }
    }
    mark_traps(scene, row, fit.chip(), &mut chips);

    let mut flights = Vec::new();
    for chip in chips {
        if scene.progress.is_some() && !chip.goals.is_empty() {
            flights.extend(chip.goals.iter().map(|&goal| Flight {
                from: chip.at,
                style: chip.style,
                goal,
            }));
            continue;
        }
        let fill = match chip.goals[..] {
            [Landing::Tray] => Fill::Hollow,
            [Landing::Tray, ..] => Fill::Half,
            _ => Fill::Solid,
        };
        fit.chip().draw(canvas, chip.at, fill, chip.style);
        fit.chip()
            .print(canvas, chip.at, fill, chip.style, &chip.words);
        let target = fit.chip().target(chip.at);
        scene.make_clickable(canvas, target, row.pile, part_taking(row, chip.amount));
    }
    flights
}

impl Placed {
    fn is_taken(&self) -> bool {
        self.goals.contains(&Landing::Tray)
    }
}

fn seat_goal(seat: ChipPlace, columns: ChipColumns, lane: Rect) -> Landing {
    Landing::Seat(columns.place(lane, seat), theme::group(seat.group))
}

fn in_blocks(before: u64, after: u64, columns: ChipColumns, lane: Rect) -> Vec<Placed> {
    let mut chips = Vec::new();
    for (amount, (seat, fate)) in (1..=before).rev().zip(fates(before, after)) {
        chips.push(Placed {
            at: columns.place(lane, seat),
            style: theme::group(seat.group),
            amount,
            goals: match fate {
                Fate::Stays => Vec::new(),
                Fate::Slides(to) => vec![seat_goal(to, columns, lane)],
                Fate::Leaves => vec![Landing::Tray],
            },
            words: Vec::new(),
        });
    }
    chips
}

fn as_tokens(before: u64, after: u64, columns: ChipColumns, lane: Rect) -> Vec<Placed> {
    let seat = |group: u64| ChipPlace { group, index: 0 };
    let mut tokens = Vec::new();
    for group in powers_of_two(before) {
        let mut goals = Vec::from_iter((after & group == 0).then_some(Landing::Tray));
        if Some(group) == broken_group(before, after) {
            let formed = powers_of_two(after & !before);
            goals.extend(formed.map(|new| seat_goal(seat(new), columns, lane)));
        }
        tokens.push(Placed {
            at: columns.place(lane, seat(group)),
            style: theme::group(group),
            amount: before % (2 * group),
            goals,
            words: Vec::from_iter(columns.chip.has_face().then(|| group.to_string())),
        });
    }
    tokens
}

/// With `runs`, each has a colour, a space after it, and its size on its last chip.
fn loose(before: u64, after: u64, runs: &[u64], chip: Chip, wrap: Wrap, lane: Rect) -> Vec<Placed> {
    let ends = Vec::from_iter(runs.iter().scan(0, |end, size| {
        *end += size;
        Some(*end)
    }));
    let place = |index: u64| {
        let run = ends.partition_point(|&end| end <= index);
        let place = index + run.min(runs.len().saturating_sub(1)) as u64;
        let is_labelled = chip.has_face() && ends.get(run) == Some(&(index + 1));
        Placed {
            at: chip.place(lane, place % wrap.across, place / wrap.across),
            style: theme::column(run as u32),
            amount: before - index,
            goals: Vec::from_iter((index >= after).then_some(Landing::Tray)),
            words: Vec::from_iter(is_labelled.then(|| runs[run].to_string())),
        }
    };
    (0..before).map(place).collect()
}

/// Where the reasoning works backward, numbers the chips and stars each one that ends a lost pile.
/// The last chip's star would be the verdict.
fn mark_traps(scene: &Scene, row: &ChipRow, size: Chip, chips: &mut [Placed]) {
    if scene.working() != Some(Reason::Backward) {
        return;
    }
    let rule = scene.game.position().piles()[row.pile].rule();
    for (count, chip) in (1..).zip(chips) {
        let outcome = scene
            .solved()
            .outcome_alone(rule, &crate::game::Size::One(count));
        if count == row.stack.now && !scene.shows_answer() {
            chip.words = vec![format!("{count}?"), "?".into()];
        } else if outcome == Some(Outcome::Loss) {
            chip.style = theme::TRAP;
            chip.words = vec![format!("★ {count}"), format!("★{count}"), "★".into()];
        } else if size.has_face() {
            chip.words = vec![count.to_string()];
        }
    }
}

/// Where there are more chips than cells. A full bar is `most` of them.
fn draw_as_bar(scene: &Scene, row: &ChipRow, most: u64, canvas: &mut Canvas, lane: Rect) {
    let stack = &row.stack;
    let first_chip_at = |x: u16| u64::from(x) * most / u64::from(lane.width);
    for x in 0..lane.width {
        let chip = first_chip_at(x);
        if chip < stack.now {
            let is_leaving = stack.staying < first_chip_at(x + 1).min(stack.now);
            let glyph = if is_leaving { "░" } else { "▄" };
            let cell = canvas.write(lane, x, 0, glyph, theme::CHIP);
            scene.make_clickable(canvas, cell, row.pile, part_taking(row, stack.now - chip));
        } else if chip < row.before_last_move {
            canvas.write(lane, x, 0, "×", theme::LAST_MOVE);
        }
    }
}

fn part_taking(row: &ChipRow, amount: u64) -> Part {
    Part::Chip {
        stack: row.index,
        amount,
    }
}

/// A line between two columns, and room for a bracket on each side of a group.
pub const USUAL_PADDING: u16 = 3;
const WIDEST_PADDING: u16 = 9;
/// What is written under an odd column and an even one. The first that fits every column is used.
const PARITY_WORDS: [[&str; 2]; 3] = [["extra", "paired"], ["odd", "even"], ["✗", "✓"]];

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
    pub form: GroupShape,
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
        match self.form {
            GroupShape::Block { tallest } => tallest.min(1 << group.ilog2().div_ceil(2)),
            GroupShape::Token => 1,
        }
    }

    fn block_size(self, group: u64) -> Size {
        let down = self.chips_down(group);
        match self.form {
            GroupShape::Block { .. } => self.chip.block(group / down, down),
            GroupShape::Token => self.chip.block(1, 1),
        }
    }

    fn column_width(self, group: u64) -> u16 {
        self.block_size(group).width + self.padding
    }

    /// Of one pile.
    pub fn size(self) -> Size {
        let widths = self.groups().map(|group| self.column_width(group));
        let width = widths.fold(0, u16::saturating_add);
        Size::new(width, self.block_size(self.largest).height)
    }

    /// With as much more padding as `width` allows.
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
        part(area, x, 0, width, area.height)
    }

    /// Where a group stands in a pile's `lane`.
    fn block(self, lane: Rect, group: u64) -> Rect {
        let column = self.column(lane, group);
        let Size { width, height } = self.block_size(group);
        let x = column.width.saturating_sub(width) / 2;
        let y = column.height.saturating_sub(height) / 2;
        part(column, x, y, width, height)
    }

    pub fn place(self, lane: Rect, seat: ChipPlace) -> Point {
        let down = self.chips_down(seat.group);
        let block = self.block(lane, seat.group);
        self.chip.place(block, seat.index / down, seat.index % down)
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
