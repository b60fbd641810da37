//! A pile's chips: loose, in binary groups, or as a bar where they are too many to draw.

use std::fmt::Display;

use super::piece::Pieces;
use crate::ai::explain::{self, powers_of_two};
use crate::game::figure::{Grouping, Part, Stack};
use crate::ui::document::element::{Element, element};
use crate::ui::document::writer::class_of;
use crate::ui::page::groups::{ChipPlace, Fate, fates};
use crate::ui::page::row::{BoardRow, ChipRow};
use crate::ui::page::{ChipMark, Scene, Tone};

/// The most chips that are drawn one by one: in a pile, and on a whole board.
const MAX_IN_A_PILE: u64 = 100;
const MAX_ON_A_BOARD: u64 = 300;
const SLICES_OF_A_BAR: u64 = 40;
/// Larger groups than these, or taller boards, have one numbered chip for each group.
const LARGEST_BLOCK: u64 = 32;
const MAX_LINES_OF_BLOCKS: u64 = 16;

/// How all the chips of a board are drawn. It goes by the piles as they began, so that nothing
/// changes its size or place during a game.
#[derive(Clone, Copy)]
pub struct ChipLayout {
    /// The size of the largest group.
    largest: u64,
    /// How many chips high a group may be. `None` if one chip stands for the group.
    tallest: Option<u64>,
    /// The chips in a full bar, if loose piles are drawn as bars.
    bar: Option<u64>,
}

impl ChipLayout {
    pub fn of(rows: &[BoardRow]) -> Self {
        let (grouped, loose): (Vec<_>, Vec<_>) =
            rows.iter().partition(|row| row.in_groups().is_some());
        let sizes = |rows: &[&BoardRow]| {
            Vec::from_iter(rows.iter().filter_map(|row| Some(row.chips()?.most())))
        };
        let most = |rows: &[&BoardRow]| sizes(rows).into_iter().fold(1, u64::max);
        let is_crowded =
            most(&loose) > MAX_IN_A_PILE || sizes(&loose).iter().sum::<u64>() > MAX_ON_A_BOARD;
        Self {
            bar: is_crowded.then(|| most(&loose)),
            ..Self::for_groups(1 << most(&grouped).ilog2(), grouped.len())
        }
    }

    pub fn for_groups(largest: u64, rows: usize) -> Self {
        let tallest = (largest / 4).clamp(1, 4);
        let has_blocks = largest <= LARGEST_BLOCK
            && (tallest == 1 || tallest * rows as u64 <= MAX_LINES_OF_BLOCKS);
        Self {
            largest,
            tallest: has_blocks.then_some(tallest),
            bar: None,
        }
    }

    /// Columns that are each one digit wide.
    pub fn for_digits(largest: u64) -> Self {
        Self {
            largest,
            tallest: None,
            bar: None,
        }
    }

    /// The sizes of the groups, from the left.
    pub fn columns(self) -> impl Iterator<Item = u64> {
        powers_of_two(2 * self.largest - 1)
    }

    /// How many chips are drawn for a group.
    pub fn chips_in(self, group: u64) -> u64 {
        self.tallest.map_or(1, |_| group)
    }

    /// Gives an element the width and the colour of a group's column.
    pub fn column(self, cell: Element, group: u64) -> Element {
        let across = self.tallest.map_or(1, |tallest| group.div_ceil(tallest));
        cell.class("group")
            .class(class_of(Tone::Column(group.ilog2())))
            .set("--across", across)
    }

    /// `name` tells the chip from every other on the board, so that it can be followed as it slides.
    pub fn chip(self, group: u64, name: impl Display) -> Element {
        let chip = element("i", "chip").set("data-piece", name);
        match self.tallest {
            Some(_) => chip,
            None => chip.words(group),
        }
    }

    /// A line with a few words in each column.
    pub fn line(self, class: &str, words: impl Fn(u64) -> String) -> Element {
        let cell = |group| {
            self.column(element("span", ""), group)
                .with(element("b", "").words(words(group)))
        };
        element("div", "row")
            .class(class)
            .with(element("span", "head"))
            .with(element("div", "groups").with_all(self.columns().map(cell)))
    }
}

/// Puts the sizes of the groups over `rows`, and under them which columns are odd, if that may be told.
pub fn with_columns(scene: &Scene, layout: ChipLayout, mut rows: Vec<Element>) -> Vec<Element> {
    rows.insert(0, layout.line("sizes", |group| group.to_string()));
    rows.extend(scene.extra_groups().map(|odd| {
        let used = explain::values(scene.solved())
            .into_iter()
            .fold(0, |used, value| used | value);
        layout.line("parity", |group| match (odd & group, used & group) {
            (1.., _) => "odd".into(),
            (0, 1..) => "even".into(),
            (0, 0) => String::new(),
        })
    }));
    rows
}

/// The number of chips, and what the previewed move makes it.
pub fn count(row: &ChipRow) -> Element {
    count_and_preview(row.stack.now, row.stack.staying)
}

pub fn count_and_preview(now: u64, after: u64) -> Element {
    let preview = (after != now).then(|| element("span", "accent").words(format!("→{after}")));
    element("b", "count").words(now).with_all(preview)
}

pub fn lane(pieces: &mut Pieces, row: &ChipRow, layout: ChipLayout) -> Element {
    match (&row.stack.grouping, layout.bar) {
        (Grouping::PowersOfTwo, _) => in_groups(pieces, row, layout),
        (_, Some(most)) => bar(pieces, row, most),
        (Grouping::Loose, None) => loose(pieces, row, &[]),
        (Grouping::Runs { sizes, .. }, None) => loose(pieces, row, sizes),
    }
}

fn taking(pieces: &mut Pieces, class: &str, row: &ChipRow, amount: u64) -> Element {
    let part = Part::Chip {
        stack: row.index,
        amount,
    };
    let has_stacks = pieces.scene.game.position().piles()[row.pile]
        .dimensions()
        .len()
        > 1;
    let name = || match has_stacks {
        true => format!("take {amount} from pile {}", row.index + 1),
        false => format!("take {amount}"),
    };
    pieces.piece(class, row.pile, part, name)
}

/// A chip keeps its name until its pile changes, whether or not it is in a group.
fn name_of_chip(pieces: &Pieces, row: &ChipRow, index: u64) -> String {
    let layer = u8::from(pieces.scene.is_nim());
    format!(
        "{layer}.{}.{}.{}.{index}",
        row.pile, row.index, row.stack.now
    )
}

/// Each of `runs` has a colour, and its size on its last chip.
fn loose(pieces: &mut Pieces, row: &ChipRow, runs: &[u64]) -> Element {
    let Stack { now, staying, .. } = row.stack;
    let ends = Vec::from_iter(runs.iter().scan(0, |end, size| {
        *end += size;
        Some(*end)
    }));
    let mut lane = element("div", "lane");
    for index in 0..now {
        let (run, count) = (ends.partition_point(|&end| end <= index), index + 1);
        let colour = class_of(Tone::Column(run as u32));
        let (class, words) = match pieces.scene.chip_mark(row.pile, count) {
            Some(ChipMark::Trap) => ("c4", format!("◆{count}")),
            Some(ChipMark::Withheld) => (colour, format!("{count}?")),
            Some(ChipMark::Safe) => (colour, count.to_string()),
            None if ends.get(run) == Some(&count) => (colour, runs[run].to_string()),
            None => (colour, String::new()),
        };
        let chip = taking(pieces, "chip", row, now - index)
            .class(class)
            .class_if(index >= staying, "leaving")
            .set("data-piece", name_of_chip(pieces, row, index));
        lane = lane.with(if words.is_empty() {
            chip
        } else {
            chip.words(words)
        });
    }
    lane.with_all((now..row.most()).map(|index| gap(index < row.before_last_move)))
}

/// The place where a chip once was.
pub fn gap(was_just_taken: bool) -> Element {
    element("i", "gap").class_if(was_just_taken, "taken")
}

/// A tap takes a whole group, and the arrows reach any other amount.
fn in_groups(pieces: &mut Pieces, row: &ChipRow, layout: ChipLayout) -> Element {
    let (now, after) = (row.stack.now, row.stack.staying.min(row.stack.now));
    if pieces.scene.takes_clicks() {
        pieces.writer.found.unreachable_moves = true;
    }
    let mut lane = element("div", "groups");
    for group in layout.columns() {
        let cell = match now & group {
            0 => element("span", ""),
            _ => taking(pieces, "", row, group)
                .class_if(row.unpaired & group != 0 && !pieces.is_acting(), "unpaired"),
        };
        let was_taken = row.before_last_move > now && row.before_last_move & !now & group != 0;
        let mut places = vec![gap(was_taken); layout.chips_in(group) as usize];
        if layout.tallest.is_none() {
            if now & group != 0 {
                places[0] = layout
                    .chip(group, name_of_chip(pieces, row, group))
                    .class_if(after & group == 0, "leaving");
            }
        } else {
            for (index, (from, fate)) in (0..).zip(fates(now, after)) {
                let ChipPlace {
                    group: column,
                    index: place,
                } = match fate {
                    Fate::Slides(to) if pieces.is_acting() => to,
                    _ => from,
                };
                if column == group {
                    let chip = layout.chip(group, name_of_chip(pieces, row, index));
                    places[place as usize] = chip.class_if(fate == Fate::Leaves, "leaving");
                }
            }
        }
        lane = lane.with(layout.column(cell, group).with_all(places));
    }
    lane
}

/// A full bar is `most` chips.
fn bar(pieces: &mut Pieces, row: &ChipRow, most: u64) -> Element {
    pieces.needs_arrows(row.pile);
    let slices = SLICES_OF_A_BAR.min(most);
    let first_chip_of =
        |slice: u64| (u128::from(slice) * u128::from(most) / u128::from(slices)) as u64;
    let Stack { now, staying, .. } = row.stack;
    let mut bar = element("div", "heap c0");
    for slice in (0..slices).take_while(|&slice| first_chip_of(slice) < now) {
        let is_leaving = staying < first_chip_of(slice + 1).min(now);
        bar = bar.with(
            taking(pieces, "", row, now - first_chip_of(slice)).class_if(is_leaving, "leaving"),
        );
    }
    bar.set("--slices", slices)
}
