//! A chart of numbers in binary, as a table.

use crate::ui::document::element::{Element, element};
use crate::ui::document::writer::{Writer, class_of};
use crate::ui::input::Action;
use crate::ui::page::{Chart, ChartRow, Tone};

pub fn write(writer: &mut Writer, chart: &Chart) -> Element {
    let bits = (0..chart.bits()).rev();
    let size = |bit: u32| {
        element("th", class_of(Tone::Column(bit)))
            .set("scope", "col")
            .words(1_u64 << bit)
    };
    let head = element("tr", "")
        .with(element("td", ""))
        .with_all(bits.map(size))
        .with(element("td", ""));
    let rows = Vec::from_iter(
        chart
            .rows
            .iter()
            .map(|it| row(writer, it, chart.bits(), false)),
    );
    let mut totals = Vec::from_iter(
        chart
            .totals
            .iter()
            .map(|it| row(writer, it, chart.bits(), chart.can_flip)),
    );
    // The preview's row is kept, so that the board does not move as it comes and goes.
    totals.resize(
        totals.len().max(chart.kept.totals),
        element("tr", "").with(element("td", "").words("\u{a0}")),
    );
    element("table", "chart")
        .class_if(chart.bits() > 8, "long")
        .with(element("thead", "").with(head))
        .with(element("tbody", "").with_all(rows))
        .with_all((!totals.is_empty()).then(|| element("tfoot", "").with_all(totals)))
}

fn row(writer: &mut Writer, row: &ChartRow, bits: u32, can_flip: bool) -> Element {
    let mut line = element("tr", "").with(
        element("th", "")
            .set("scope", "row")
            .with_all(writer.text(&row.label)),
    );
    for bit in (0..bits).rev() {
        let digit = row.digit(bit);
        let cell = element(
            "td",
            if digit == 0 {
                "muted"
            } else {
                class_of(Tone::Column(bit))
            },
        );
        let cell = cell.class_if(row.marked >> bit & 1 == 1, "odd");
        line = line.with(if row.blank >> bit & 1 == 1 {
            cell.words("·")
        } else if can_flip {
            let button = element("button", "bit")
                .set("aria-label", format!("Flip the {}", 1 << bit))
                .set("aria-pressed", digit == 1);
            cell.with(writer.button(button.words(digit), Action::FlipBit(bit as u16)))
        } else {
            cell.words(digit)
        });
    }
    line.with(element("td", "tail").with_all(writer.text(&row.tail)))
}
