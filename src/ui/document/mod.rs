//! The renderer for a browser. It gives a page as a tree of HTML elements: words as text, menus as
//! buttons, fields as fields. It knows no sizes, since `assets/page/page.css` and the browser do the
//! layout.

mod bar;
mod blocks;
mod board;
mod element;
mod field;
mod pictures;
mod table;
mod writer;

use itertools::Itertools;

use super::input::{Action, ControlId, Key, Steer};
use super::page::{Page, Spread, Text, Toned, Window};
use element::element;
use writer::{Found, Writer, fingerprint, isolated};

pub use bar::others as secondary_buttons;
pub use element::Element;
#[cfg(test)]
pub use element::Node;
pub use writer::Memory;

pub struct Document {
    pub root: Element,
    /// What each control that can be tapped does.
    pub controls: Vec<(ControlId, Action)>,
    pub steers: Vec<Steer>,
    /// Whether a later document of this screen may have steers.
    pub has_picture: bool,
}

/// `bound_keys` are those that the page is to take from the browser.
pub fn write(window: Window, bound_keys: &[Key], memory: Memory) -> Document {
    let Window {
        mut page,
        keys,
        news,
        notice,
        dialog,
        ..
    } = window;
    let mut writer = Writer {
        memory,
        keys,
        question: page.question,
        controls: Vec::new(),
        steers: Vec::new(),
        found: Found::default(),
    };
    let screen = fingerprint((&page.title, page.preface.to_string()));
    let is_a_wall = page.spread == Spread::Wall;
    let main = main(&mut writer, &mut page);
    let notice = notice.map(|words| {
        let close = element("button", "quiet").words("OK");
        [
            element("p", "").with_all(isolated(words)),
            writer.button(close, Action::Dismiss),
        ]
    });
    let mut root = element("div", "screen")
        .class_if(is_a_wall, "wall")
        .class_if(page.spread == Spread::Compact, "compact")
        .set("data-screen", screen)
        .set(
            "data-keys",
            bound_keys.iter().map(|key| key.name()).join(" "),
        )
        .set_some("data-motion", writer.memory.timeline.is_on().then_some(""))
        .with(header(&mut writer, &page))
        .with(
            element("aside", "news")
                .set("role", "status")
                .with_all(writer.filled("p", "", &news)),
        )
        .with(main)
        .with(
            element("aside", "notice")
                .set("role", "alert")
                .with_all(notice.into_iter().flatten()),
        )
        .with_all((!is_a_wall).then(|| bar::write(&mut writer)));
    if let Some((page, keys)) = dialog {
        // Nothing beneath a dialog can be tapped.
        writer.controls.clear();
        writer.keys = keys;
        root = root.with(self::dialog(&mut writer, page));
    }
    root.complete_names();
    Document {
        root,
        controls: writer.controls,
        steers: writer.steers,
        has_picture: writer.found.picture,
    }
}

fn header(writer: &mut Writer, page: &Page) -> Element {
    let can_go_back = writer.keys.iter().any(|it| it.action == Action::Back);
    let mut icon = |class: &str, label: &str, action: Action| {
        let button = element("button", "icon")
            .class(class)
            .set("aria-label", label);
        writer.button(button, action)
    };
    let back = can_go_back.then(|| icon("back", "Back", Action::Back));
    let more = icon("more", "More", Action::More);
    let title = Some(page.title.as_str()).filter(|it| !it.is_empty());
    let short = page
        .short_aside
        .as_ref()
        .map_or(page.aside.clone(), Text::from);
    let details = [
        ("", page.subtitle.plain()),
        ("in-short", short),
        ("in-full", page.aside.clone()),
    ];
    element("header", "")
        .with(back.unwrap_or(element("span", "emblem")))
        .with(
            element("div", "titles")
                .with(element("h1", "").with_all(isolated(title.unwrap_or("nimsum"))))
                .with_all(
                    details
                        .iter()
                        .filter_map(|(class, it)| writer.filled("p", class, it)),
                ),
        )
        .with(more)
}

/// A page's first board is its stage, which takes the room that the words around it leave.
fn main(writer: &mut Writer, page: &mut Page) -> Element {
    let mut before = Vec::from_iter(writer.filled("p", "preface", &page.preface));
    before.extend(blocks::write_all(writer, std::mem::take(&mut page.blocks)));
    let main = element("main", "")
        .class_if(writer.found.rows, "listing")
        .set("tabindex", 0);
    let Some(stage) = before.iter().position(|it| it.has_class("stage")) else {
        return main.with(element("div", "before").with_all(before));
    };
    let mut after = before.split_off(stage);
    // Where the working would crowd the game, the page shows this copy of it, under the status.
    if let Some(working) = writer.found.working.take() {
        let status = after.iter().position(|it| it.has_class("status"));
        after.insert(status.unwrap_or(0) + 1, working.class("optional"));
    }
    main.class("staged")
        .with(element("div", "before").with_all(before))
        .with(after.remove(0))
        .with(element("div", "after").with_all(after))
}

fn dialog(writer: &mut Writer, page: Page) -> Element {
    let subtitle = writer.filled("p", "muted", &Text::from(page.subtitle));
    let body = element("div", "body")
        .set("tabindex", 0)
        .set("autofocus", "");
    element("dialog", "")
        .set("id", format!("dialog-{}", fingerprint(&page.title)))
        .set("aria-label", &page.title)
        .with(element("h2", "").words(&page.title))
        .with(
            body.with_all(subtitle)
                .with_all(blocks::write_all(writer, page.blocks)),
        )
        .with(bar::for_a_dialog(writer))
}
