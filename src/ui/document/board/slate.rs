//! A slate: the board's columns, with chips or digits for the learner to work on.

use super::chips::{ChipLayout, gap};
use super::piece::stage_of;
use crate::learn::narration;
use crate::learn::quiz::{Group, RowCount, Shows, Slate};
use crate::text::join;
use crate::ui::document::element::{Element, element};
use crate::ui::document::writer::{Writer, fingerprint};
use crate::ui::input::Action;
use crate::ui::page::SlateCursor;

pub fn write(writer: &mut Writer, slate: &Slate, cursor: SlateCursor) -> Element {
    writer.found.choices |= cursor != SlateCursor::None;
    let layout = match slate.shows {
        Shows::Digits => ChipLayout::for_digits(slate.largest),
        Shows::Chips | Shows::Both | Shows::Heap => {
            ChipLayout::for_groups(slate.largest, slate.rows.len())
        }
    };
    let mut figure = element("div", "figure slate")
        .set("role", "group")
        .set("aria-label", join(narration::of_slate(slate), ". "));
    if slate.shows == Shows::Heap {
        // The next group takes its chips from the end of the heap.
        let row = &slate.rows[0];
        let loose = (row.groups..row.groups + row.loose).rev();
        let chips =
            loose.map(|index| element("i", "chip muted").set("data-piece", name_of_chip(0, index)));
        let gaps = (0..row.groups).map(|_| gap(false));
        figure = figure.with(element("div", "lane loose").with_all(chips).with_all(gaps));
    }
    figure = figure.with(layout.line("sizes", |group| group.to_string()));
    for index in 0..slate.rows.len() {
        figure = figure.with(row(writer, slate, index, cursor, layout));
    }
    let flipped = slate.rows.iter().fold(0, |all, row| all | row.flipped);
    let marks = layout.line("parity", |group| {
        match (slate.odd & group, flipped & group) {
            (0, _) => String::new(),
            (_, 0) => "odd".into(),
            _ => "✓".into(),
        }
    });
    let board = element("div", "board").with(figure.with(marks));
    stage_of(
        fingerprint((slate.largest, slate.rows.len(), slate.shows as u8)),
        board,
    )
}

fn name_of_chip(row: usize, index: u64) -> String {
    format!("slate.{row}.{index}")
}

fn row(
    writer: &mut Writer,
    slate: &Slate,
    index: usize,
    cursor: SlateCursor,
    layout: ChipLayout,
) -> Element {
    let (row, sizes) = (&slate.rows[index], slate.columns());
    let mut groups = element("div", "groups");
    for (column, &size) in sizes.iter().enumerate() {
        let (is_pointed, name) = match cursor {
            SlateCursor::None => (false, None),
            SlateCursor::Row(pointed) => (pointed == index, Some(format!("pile {}", index + 1))),
            SlateCursor::Column(pointed) => {
                (pointed == column, Some(format!("the column of {size}")))
            }
            SlateCursor::Cell(at_row, at_column) => (
                (at_row, at_column) == (index, column),
                Some(format!("pile {}: the group of {size}", index + 1)),
            ),
        };
        let cell = match name {
            None => element("span", ""),
            Some(name) => {
                let button = element("button", "piece")
                    .set("tabindex", -1)
                    .set("aria-label", name);
                writer.button(button, Action::Choose(index * sizes.len() + column))
            }
        };
        let larger = row.groups & !(2 * size - 1);
        let is_paired = row.paired & size != 0;
        let chip = |place: u64| match row.groups & size {
            0 => gap(false),
            _ if is_paired => element("i", "chip muted").words("✓"),
            _ => layout.chip(size, name_of_chip(index, larger + place)),
        };
        let chips = (0..layout.chips_in(size))
            .filter(|_| slate.shows != Shows::Digits)
            .map(chip);
        let digit = (slate.shows != Shows::Chips).then(|| {
            let words = row
                .digit(size)
                .map_or("·".into(), |digit| digit.to_string());
            element("b", "digit")
                .class_if(row.digit(size) != Some(1), "muted")
                .words(words)
        });
        groups = groups.with(
            layout
                .column(cell, size)
                .class_if(is_pointed, "pointed")
                .class_if(slate.held == Some(Group { row: index, size }), "chosen")
                .with_all(chips)
                .with_all(digit),
        );
    }
    let name =
        (slate.rows.len() > 1).then(|| element("small", "").words(format!("pile {}", index + 1)));
    let count = element("b", "count")
        .class_if(!matches!(row.count, RowCount::Is(_)), "accent")
        .words(row.count);
    element("div", "row")
        .class_if(slate.chosen == Some(index), "current")
        .with(element("span", "head").with_all(name).with(count))
        .with(groups)
}
