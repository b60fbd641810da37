//! Draws a pile's chips, in binary columns, loose or as a bar, with their count and what a move does to them.

use std::iter::repeat_n;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::chart::Scale;
use super::fit::{ChipColumns, Fit, GroupShape, Wrap};
use super::pieces::{Chip, Fill};
use super::slide::{MAX_SLIDING, Pose, RestingPile};
use super::tray::{Flight, Landing};
use crate::ai::explain::powers_of_two;
use crate::game::figure::{Grouping, Part};
use crate::ui::cells::canvas::{Canvas, cells, part};
use crate::ui::cells::pixels::Point;
use crate::ui::cells::{letters, theme};
use crate::ui::page::groups::{ChipPlace, Fate, broken_group, fates};
use crate::ui::page::row::ChipRow;
use crate::ui::page::{ChipMark, Scene};

/// A chip as it stands before the previewed move.
struct Placed {
    at: Point,
    style: Style,
    /// How many chips a click on this one takes: its group, or else it and all that follow it.
    amount: u64,
    /// How many chips it stands for.
    worth: u64,
    /// Where the move sends the chip. A token that is broken up goes several ways.
    landings: Vec<Landing>,
    /// What may be printed on the chip, best first.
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
    let place_all = |before: u64, after: u64| place_all(row, before, after, fit, lane);
    let Some(mut chips) = place_all(row.stack.now, row.stack.staying.min(row.stack.now)) else {
        draw_as_bar(scene, row, fit.max_chips, canvas, lane);
        return Vec::new();
    };
    if row.before_last_move > row.stack.now {
        for chip in place_all(row.before_last_move, row.stack.now).unwrap_or_default() {
            if chip.landings.contains(&Landing::Tray) {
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
        if scene.progress.is_some() && !chip.landings.is_empty() {
            flights.extend(chip.landings.iter().map(|&landing| Flight {
                from: chip.at,
                style: chip.style,
                landing,
            }));
            continue;
        }
        let fill = match chip.landings[..] {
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

/// `None` if there are too many chips to draw one by one.
fn place_all(row: &ChipRow, before: u64, after: u64, fit: Fit, lane: Rect) -> Option<Vec<Placed>> {
    match (&row.stack.grouping, fit.columns.shape) {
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
    }
}

/// Where each chip rests. All the chips that a token stands for are where it is.
pub fn at_rest(row: &ChipRow, fit: Fit, lane: Rect) -> Option<RestingPile> {
    let count = Some(row.stack.now).filter(|&count| count <= MAX_SLIDING)?;
    let mut poses = Vec::new();
    for placed in place_all(row, count, count, fit, lane)? {
        let (at, chip, style) = (placed.at, fit.chip(), placed.style);
        poses.extend(repeat_n(Pose { at, chip, style }, placed.worth as usize));
    }
    let is_loose = row.stack.grouping == Grouping::Loose;
    Some(RestingPile {
        grouped: if is_loose { 0 } else { poses.len() },
        poses,
        lane,
    })
}

fn landing_at(place: ChipPlace, columns: ChipColumns, lane: Rect) -> Landing {
    Landing::Board(columns.place(lane, place), theme::group(place.group))
}

fn in_blocks(before: u64, after: u64, columns: ChipColumns, lane: Rect) -> Vec<Placed> {
    let mut chips = Vec::new();
    for (place, fate) in fates(before, after) {
        chips.push(Placed {
            at: columns.place(lane, place),
            style: theme::group(place.group),
            amount: place.group,
            worth: 1,
            landings: match fate {
                Fate::Stays => Vec::new(),
                Fate::Slides(to) => vec![landing_at(to, columns, lane)],
                Fate::Leaves => vec![Landing::Tray],
            },
            words: Vec::new(),
        });
    }
    chips
}

fn as_tokens(before: u64, after: u64, columns: ChipColumns, lane: Rect) -> Vec<Placed> {
    let place = |group: u64| ChipPlace { group, index: 0 };
    let mut tokens = Vec::new();
    for group in powers_of_two(before) {
        let mut landings = Vec::from_iter((after & group == 0).then_some(Landing::Tray));
        if Some(group) == broken_group(before, after) {
            let formed = powers_of_two(after & !before);
            landings.extend(formed.map(|new| landing_at(place(new), columns, lane)));
        }
        tokens.push(Placed {
            at: columns.place(lane, place(group)),
            style: theme::group(group),
            amount: group,
            worth: group,
            landings,
            words: Vec::from_iter(columns.chip.has_face().then(|| group.to_string())),
        });
    }
    tokens
}

/// Places chips in lines. Each of `runs` has a colour, a space after it, and its size on its last
/// chip.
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
            worth: 1,
            landings: Vec::from_iter((index >= after).then_some(Landing::Tray)),
            words: Vec::from_iter(is_labelled.then(|| runs[run].to_string())),
        }
    };
    (0..before).map(place).collect()
}

/// Where the reasoning works backward, numbers the chips and marks each one that ends a trap.
fn mark_traps(scene: &Scene, row: &ChipRow, size: Chip, chips: &mut [Placed]) {
    for (count, chip) in (1..).zip(chips) {
        match scene.chip_mark(row.pile, count) {
            None => return,
            Some(ChipMark::Withheld) => chip.words = vec![format!("{count}?"), "?".into()],
            Some(ChipMark::Trap) => {
                chip.style = theme::TRAP;
                chip.words = vec![format!("◆ {count}"), format!("◆{count}"), "◆".into()];
            }
            Some(ChipMark::Safe) if size.has_face() => chip.words = vec![count.to_string()],
            Some(ChipMark::Safe) => {}
        }
    }
}

/// Draws a pile that has more chips than there are cells. A full bar is `most` chips.
fn draw_as_bar(scene: &Scene, row: &ChipRow, most: u64, canvas: &mut Canvas, lane: Rect) {
    let stack = &row.stack;
    let first_chip_at = |x: u16| (u128::from(x) * u128::from(most) / u128::from(lane.width)) as u64;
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

/// The most columns that the number beside a pile takes in this game.
pub fn count_width(row: &ChipRow, scale: Scale) -> u16 {
    let small = cells(row.most().max(row.stack.staying).to_string().len());
    match scale {
        Scale::Small => 2 * small + 1,
        Scale::Large | Scale::Wall => letters::number_width(row.most()) + 1 + small,
    }
}

/// The number of a pile's chips, and what the previewed move makes it. It is lined up with
/// `most`, the largest count on the board.
pub fn draw_count(row: &ChipRow, most: u64, scale: Scale, canvas: &mut Canvas, area: Rect) {
    let stack = &row.stack;
    let level = area.height.saturating_sub(1) / 2;
    let end = if scale != Scale::Small && area.height >= letters::DIGIT_HEIGHT {
        let end = letters::number_width(most);
        let at = part(
            area,
            end - letters::number_width(stack.now),
            level - 1,
            end,
            letters::DIGIT_HEIGHT,
        );
        letters::draw_number(canvas, at, stack.now, theme::PLAIN);
        end
    } else {
        let width = most.to_string().len();
        let count = format!("{:>width$}", stack.now);
        canvas.write(area, 0, level, count, theme::STRONG).width
    };
    if stack.staying != stack.now {
        let preview = Span::styled(format!("→{}", stack.staying), theme::ACCENT);
        canvas.put(area, end, level, preview);
    }
}
