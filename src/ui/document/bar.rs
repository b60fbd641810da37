//! The buttons under a page: one for each key whose job no other control does.

use itertools::Itertools;

use super::element::{Element, element};
use super::writer::Writer;
use crate::text::capital;
use crate::ui::input::{Action, Binding, Key, keys};

/// If Enter does nothing, this many of the first keys become the main buttons.
const MAX_MAIN_BUTTONS: usize = 2;
/// A longer label would not fit under its arrow.
const LONGEST_ARROW_LABEL: usize = 6;
/// In the order that they stand in.
const ARROWS: [(Action, &str, &str); 4] = [
    (Action::Left, "←", "Left"),
    (Action::Up, "↑", "Up"),
    (Action::Down, "↓", "Down"),
    (Action::Right, "→", "Right"),
];

pub fn write(writer: &mut Writer) -> Element {
    let keys = writer.keys.clone();
    let mut offered =
        Vec::from_iter(others(&keys).filter(|it| !it.label.is_empty() && !is_on_every_screen(it)));
    let main = match keys.iter().find(|it| it.action == Action::Confirm) {
        Some(_) if writer.found.choices || writer.found.answer_buttons => Vec::new(),
        Some(&enter) => vec![enter],
        None => Vec::from_iter(offered.drain(..offered.len().min(MAX_MAIN_BUTTONS))),
    };
    let main = Vec::from_iter(main.iter().map(|it| button(writer, it).class("primary")));
    let offered = Vec::from_iter(offered.iter().map(|it| button(writer, it)));
    let stepper = stepper(writer, &keys);
    element("nav", "bar")
        .class_if(writer.found.game, "for-a-game")
        .class_if(main.len() > 1, "full")
        .class_if(
            writer.found.game || stepper.is_some() || main.len() + offered.len() > 0,
            "busy",
        )
        .class(stepper.as_ref().map_or("", |it| {
            if it.has_class("spare") {
                "has-arrows"
            } else {
                "full"
            }
        }))
        .set("aria-label", "Actions")
        .with(element("div", "others").with_all(offered))
        .with(element("div", "principal").with_all(stepper).with_all(main))
}

/// The keys that get a button of their own, other than Enter's.
pub fn others(keys: &[Binding]) -> impl Iterator<Item = Binding> {
    let enter = keys.iter().find(|it| it.action == Action::Confirm);
    let is_wanted = move |it: &Binding| {
        !it.name.is_empty()
            && !it.moves_the_cursor()
            && !matches!(it.action, Action::Back | Action::Shortcut(_))
            && enter.is_none_or(|enter| enter.name != it.name)
    };
    keys.iter().flat_map(Binding::halves).filter(is_wanted)
}

fn is_on_every_screen(binding: &Binding) -> bool {
    [keys::SEAT_NUMBER, keys::QUIT, keys::HELP].contains(binding)
}

/// The button that goes back is the main one, since it loses nothing.
pub fn for_a_dialog(writer: &mut Writer) -> Element {
    let keys = writer.keys.clone();
    let offered = keys.iter().filter(|it| !it.label.is_empty());
    let button =
        |it: &Binding| button(writer, it).class_if(it.action == Action::Back, "primary back");
    element("div", "principal").with_all(offered.map(button))
}

fn button(writer: &mut Writer, binding: &Binding) -> Element {
    let button = element("button", "")
        .set("data-key", binding.key.name())
        .words(capital(binding.name));
    writer.button(button, binding.action)
}

/// The arrows that reach what a tap cannot. On a board, the page shows them only if they are needed.
fn stepper(writer: &mut Writer, keys: &[Binding]) -> Option<Element> {
    let found = &writer.found;
    let is_wanted = |binding: &&Binding| match binding.key {
        _ if binding.label.is_empty() || found.choices || found.form => false,
        Key::Up => !found.rows,
        key => key == Key::Left,
    };
    let wanted = keys.iter().filter(is_wanted).collect_vec();
    let is_spare = found.picking && !found.unreachable_moves;
    let mut buttons = Vec::new();
    for (action, arrow, way) in ARROWS {
        let Some(binding) = wanted.iter().find(|it| it.offers(action)) else {
            continue;
        };
        let second = binding.second_label.filter(|_| action != binding.action);
        let label = second.unwrap_or(binding.label);
        let button = element("button", "")
            .set("aria-label", format!("{way}: {label}"))
            .words(arrow)
            .with_all(
                (label.len() <= LONGEST_ARROW_LABEL).then(|| element("small", "").words(label)),
            );
        buttons.push(writer.button(button, action));
    }
    (!buttons.is_empty()).then(|| {
        element("div", "stepper")
            .class_if(is_spare, "spare")
            .with_all(buttons)
    })
}
