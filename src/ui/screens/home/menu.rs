//! The entries beside the presets, and the keys that open each entry.

use crate::play::Motion;
use crate::ui::Key;
use crate::ui::input::Action;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SubmenuEntry {
    Gallery,
    OwnRule,
    Explore,
    Progress,
    Map,
    Random,
    Setup,
    Friend,
    Watch,
    Motion,
}

pub struct MenuItem {
    pub choice: SubmenuEntry,
    pub key: char,
    name: &'static str,
    pub about: &'static str,
}

impl MenuItem {
    /// A switch is named for what it will do.
    pub fn name(&self, motion: Motion) -> &'static str {
        match (self.choice, motion) {
            (SubmenuEntry::Motion, Motion::Off) => "Turn motion on",
            _ => self.name,
        }
    }
}

pub const MENU: [MenuItem; 10] = [
    MenuItem {
        choice: SubmenuEntry::Gallery,
        key: 'v',
        name: "All the games",
        about: "Steps, coins, plants and more: watch each one played, and then play it.",
    },
    MenuItem {
        choice: SubmenuEntry::OwnRule,
        key: 'o',
        name: "Your own rule",
        about: "What if you may take up to half? Write a rule, see its pattern, and play it.",
    },
    MenuItem {
        choice: SubmenuEntry::Explore,
        key: 'e',
        name: "Explore",
        about: "Lay out any piles that you like, and see who wins and why.",
    },
    MenuItem {
        choice: SubmenuEntry::Progress,
        key: 'p',
        name: "Progress",
        about: "Your speed and accuracy over time, and what to practise next.",
    },
    MenuItem {
        choice: SubmenuEntry::Map,
        key: 'a',
        name: "XOR map",
        about: "How well you know each XOR below 16. Choose a cell or a row to practise.",
    },
    MenuItem {
        choice: SubmenuEntry::Random,
        key: 'r',
        name: "Random game",
        about: "Fresh piles, dealt so that you can win if you play well.",
    },
    MenuItem {
        choice: SubmenuEntry::Setup,
        key: 's',
        name: "Set up a game",
        about: "Choose the piles, the rule, the opponent and who starts.",
    },
    MenuItem {
        choice: SubmenuEntry::Friend,
        key: 't',
        name: "Two players",
        about: "Play a friend at this keyboard, with the answer hidden.",
    },
    MenuItem {
        choice: SubmenuEntry::Watch,
        key: 'w',
        name: "Watch",
        about: "The computer plays itself. Pause it, and step through the moves.",
    },
    MenuItem {
        choice: SubmenuEntry::Motion,
        key: 'm',
        name: "Turn motion off",
        about: "With motion on, chips slide and pins fall. With it off, each move shows at once.",
    },
];

/// The keys of the first presets, in keyboard order. Later presets have none.
pub const PRESET_KEYS: [char; 10] = ['1', '2', '3', '4', '5', '6', '7', '8', '9', '0'];

pub const fn shortcut(key: char) -> (Key, Action) {
    (Key::Char(key), Action::Shortcut(key))
}

/// The presets' digits, then the menu's letters.
pub const SHORTCUTS: [(Key, Action); PRESET_KEYS.len() + MENU.len()] = {
    let mut shortcuts = [shortcut(' '); _];
    let mut index = 0;
    while index < shortcuts.len() {
        shortcuts[index] = match index.checked_sub(PRESET_KEYS.len()) {
            None => shortcut(PRESET_KEYS[index]),
            Some(item) => shortcut(MENU[item].key),
        };
        index += 1;
    }
    shortcuts
};
