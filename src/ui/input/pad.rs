//! The keys that work now, as plain data for a page to make buttons of.

use serde::Serialize;

use super::{Action, Binding, Field, Key, keys};

/// If Enter does nothing, this many of the first keys become the main buttons.
const MAX_MAIN_BUTTONS: usize = 2;
const ARROWS: [Key; 4] = [Key::Left, Key::Up, Key::Down, Key::Right];

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Pad {
    /// The characters to offer for typing. There may be none.
    pub symbols: &'static str,
    pub typing: Typing,
    /// One button for each arrow key, from left to right.
    pub arrows: Vec<PadButton>,
    /// What the screen is waiting for.
    pub main: Vec<PadButton>,
    /// The remaining buttons. The one that goes back is first.
    pub others: Vec<PadButton>,
}

impl Pad {
    pub(in crate::ui) fn of(bindings: &[Binding], field: Option<&Field>) -> Self {
        let mut pad = Self::default();
        if let Some(field) = field {
            pad.symbols = field.symbols();
            pad.typing = if field.is_for_an_answer() {
                Typing::Answer
            } else {
                Typing::Text
            };
        } else if bindings.iter().any(|it| it.offers(Action::Digit(0))) {
            pad.symbols = Field::DIGITS;
        }
        let is_enter = |binding: &Binding| binding.key == keys::ENTER.key;
        let has_enter = bindings.iter().any(is_enter);
        for binding in bindings
            .iter()
            .filter(|binding| !is_for_a_keyboard(binding))
        {
            let button = PadButton::of(binding);
            let stands_for_enter = !has_enter
                && pad.main.len() < MAX_MAIN_BUTTONS
                && !binding.label.is_empty()
                && !is_on_every_screen(binding);
            if button.is_for_arrows() {
                pad.arrows.extend(button.each_arrow(binding.second_label));
            } else if is_enter(binding) || stands_for_enter {
                pad.main.push(button);
            } else {
                pad.others.push(button);
            }
        }
        let place_of = |button: &PadButton| ARROWS.iter().position(|&key| button.keys == [key]);
        pad.arrows.sort_by_key(place_of);
        pad.others.sort_by_key(|button| button.keys != [Key::Esc]);
        pad
    }
}

/// Where typed characters go.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Typing {
    /// To the screen's own keys.
    #[default]
    Keys,
    /// To a field for which the symbols are enough.
    Answer,
    /// To a field that may need a whole keyboard.
    Text,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct PadButton {
    /// One key for each action of the binding. The label describes the first.
    pub keys: Vec<Key>,
    pub label: &'static str,
    pub help: &'static str,
}

impl PadButton {
    fn of(binding: &Binding) -> Self {
        let mut actions = Vec::new();
        let mut keys = Vec::new();
        for (key, action) in binding.keys() {
            if !actions.contains(&action) {
                actions.push(action);
                keys.push(key);
            }
        }
        Self {
            keys,
            label: binding.label,
            help: binding.help,
        }
    }

    fn is_for_arrows(&self) -> bool {
        self.keys.len() > 1 && self.keys.iter().all(|key| ARROWS.contains(key))
    }

    fn each_arrow(&self, second_label: Option<&'static str>) -> Vec<Self> {
        let words = [self.label, second_label.unwrap_or(self.label)]
            .into_iter()
            .cycle();
        let arrows = self.keys.iter().zip(words).map(|(&key, label)| Self {
            keys: vec![key],
            label,
            help: self.help,
        });
        arrows.collect()
    }
}

/// Whether the binding is only a shortcut for what the arrows or a tap on the page can do.
fn is_for_a_keyboard(binding: &Binding) -> bool {
    let is_an_entry = matches!(
        binding.action,
        Action::Digit(_) | Action::Shortcut(_) | Action::FlipBit(_)
    );
    let is_a_stride = matches!(binding.action, Action::Later | Action::FarLeft);
    is_a_stride || (is_an_entry && binding.keys().count() > 1)
}

/// Whether the app adds the binding to every screen. A dialog's own key for going back does not
/// count.
fn is_on_every_screen(binding: &Binding) -> bool {
    [keys::BACK, keys::SEAT_NUMBER, keys::QUIT, keys::HELP].contains(binding)
}
