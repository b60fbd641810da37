//! A table as what it is: a list of buttons, a form, a list, or a table of figures.

use super::element::{Element, element};
use super::writer::Writer;
use super::{field, pictures};
use crate::ui::input::Action;
use crate::ui::page::{Cell, Column, ColumnKind, Row, Setting, Table, TableKind, Text};

/// On a wall, a table with more rows than this is set in columns.
const LONGEST_COLUMN: usize = 10;

/// `None` for a table with no rows.
pub fn write(writer: &mut Writer, table: Table) -> Option<Element> {
    Some(match table.kind {
        _ if table.rows.is_empty() => return None,
        _ if table.is_form => form(writer, &table),
        TableKind::Menu | TableKind::Answers | TableKind::Register => menu(writer, &table),
        TableKind::List => {
            let item = |row| element("li", "").with_all(cells(writer, "span", &table.columns, row));
            element("ul", "").with_all(table.rows.iter().map(item))
        }
        TableKind::Data => data(writer, &table),
    })
}

/// A row's cells, less any that only gives its key or its bullet.
fn cells(writer: &Writer, tag: &'static str, columns: &[Column], row: &Row) -> Vec<Element> {
    let is_kept = |(column, _): &(&Column, &Cell)| column.kind != ColumnKind::Key;
    let pairs = columns.iter().zip(&row.cells).filter(is_kept);
    pairs
        .map(|(column, it)| cell(writer, tag, column, it))
        .collect()
}

fn cell(writer: &Writer, tag: &'static str, column: &Column, cell: &Cell) -> Element {
    let outer = element(tag, "").class_if(column.kind == ColumnKind::Number, "number");
    match cell {
        Cell::Text(text) | Cell::Button(text, _) => outer.with_all(writer.text(text)),
        Cell::Field(field) => outer.words(field.text()),
        Cell::Meter(share, tone) => outer.class("wide").with(pictures::meter(*share, *tone)),
    }
}

fn menu(writer: &mut Writer, table: &Table) -> Element {
    let opens = table.kind != TableKind::Register && !table.only_selects;
    writer.found.rows = true;
    writer.found.choices |= opens;
    writer.found.descriptions |= table.rows.iter().any(|row| !row.about.is_empty());
    let mut menu = element("div", "menu").class_if(table.kind == TableKind::Answers, "answers");
    let pointed = table.pointed_row();
    for (index, row) in table.rows.iter().enumerate() {
        let action = match row.action {
            Some(Action::Choose(entry)) if table.only_selects => Action::Highlight(entry),
            Some(action) => action,
            None => {
                menu = menu.with(element("h2", "").words(row.heading));
                continue;
            }
        };
        let is_pointed = pointed == Some(index);
        let button = element("button", "entry")
            .class_if(opens, "opens")
            .class_if(is_pointed, "pointed")
            .set_some("aria-pressed", (!opens).then_some(is_pointed))
            .with_all(cells(writer, "span", &table.columns, row))
            .with_all(writer.filled("small", "", &row.about));
        menu = menu.with(writer.button(button, action));
    }
    menu
}

fn form(writer: &mut Writer, table: &Table) -> Element {
    writer.found.form = true;
    let mut form = element("div", "form");
    for (index, row) in table.rows.iter().enumerate() {
        let Some(Setting {
            name,
            field,
            options,
            chosen,
        }) = &row.setting
        else {
            continue;
        };
        let (id, is_pointed) = (format!("setting-{index}"), table.cursor == Some(index));
        let input = field.map(|field| {
            field::input(field, &id)
                .set_some("data-active", is_pointed.then_some(""))
                .set("data-focus", writer.control(Action::GoToRow(index), name))
        });
        let select = (!options.is_empty()).then(|| {
            let option = |(option, words): (usize, &&str)| {
                let id = writer.control(Action::SetRow(index, option), words);
                element("option", "").set("value", id).words(words)
            };
            let options = Vec::from_iter(options.iter().enumerate().map(option));
            let value = chosen
                .and_then(|it| options[it].get("value"))
                .unwrap_or_default()
                .to_owned();
            let select = match field {
                Some(_) => element("select", "icon").set("aria-label", format!("{name}: examples")),
                None => element("select", "").set("id", &id),
            };
            select.set("value", value).with_all(options)
        });
        let label = element("label", "")
            .class_if(is_pointed, "pointed")
            .set("for", &id);
        form = form
            .with(label.words(name))
            .with(element("div", "blank").with_all(input).with_all(select));
    }
    form
}

fn data(writer: &Writer, table: &Table) -> Element {
    let columns = &table.columns;
    let heading = |column: &Column| match column.heading.as_str() {
        "" => element("td", ""),
        words => element("th", "")
            .class_if(column.kind == ColumnKind::Number, "number")
            .words(words),
    };
    let has_headings = columns.iter().any(|it| !it.heading.is_empty());
    let head = has_headings.then(|| {
        element("thead", "").with(element("tr", "").with_all(columns.iter().map(heading)))
    });
    let row = |(index, row): (usize, &Row)| {
        let cells = columns
            .iter()
            .zip(&row.cells)
            .map(|(column, it)| cell(writer, "td", column, it));
        element("tr", "")
            .class_if(table.pointed_row() == Some(index), "marked")
            .with_all(cells)
    };
    let body = element("tbody", "").with_all(table.rows.iter().enumerate().map(row));
    element("table", "data")
        .class_if(table.cursor.is_some(), "pointing")
        .class_if(table.rows.len() > LONGEST_COLUMN, "long")
        .with_all(head)
        .with(body)
}

/// A table whose rows have `names`. It scrolls sideways.
pub fn on_its_side(writer: &Writer, names: &[&str], columns: &[Vec<Text>]) -> Element {
    let row = |(index, name): (usize, &&str)| {
        let cell = |column: &Vec<Text>| element("td", "").with_all(writer.text(&column[index]));
        element("tr", "")
            .with(element("th", "").set("scope", "row").words(name))
            .with_all(columns.iter().map(cell))
    };
    let table =
        element("table", "").with(element("tbody", "").with_all(names.iter().enumerate().map(row)));
    element("div", "sideways").set("tabindex", 0).with(table)
}
