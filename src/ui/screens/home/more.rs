//! One level down from home: the presets, the other ways to play, and the tools.

use std::cell::OnceCell;
use std::ops::Range;

use rand::prelude::*;

use crate::ai::{SeededRng, Solved, SolvedGame};
use crate::game::ruleset::Reasoning;
use crate::game::{Pile, REGISTRY};
use crate::play::{Motion, Preset, Reveal, Rival, Settings, Starter, deal_like, presets};
use crate::ui::input::{Action, Binding, bind_group, keys, moved_cursor};
use crate::ui::page::{
    Block, ColumnKind, Page, Picture, Scene, Table, Telling, Tone, Toned, board, description,
    first_that_fits, headline, picture, section, side_by_side,
};
use crate::ui::screen::{Context, Screen};
use crate::ui::{Destination, Key};

const MOTION_RULED_OUT: &str = "That is for next time. This run goes on without motion.";

pub struct More {
    /// The presets, of which there is at least one. The first is the classic game, which the menu's
    /// items start from.
    games: Vec<Game>,
    /// An index into the games, which continues into the menu.
    cursor: usize,
    /// The saved setting, for its entry's name.
    motion: Motion,
}

struct Game {
    preset: Preset,
    /// The start is solved only when first shown, since every seat of a class keeps a home screen.
    start: OnceCell<SolvedGame>,
}

impl Game {
    fn new(preset: Preset) -> Self {
        let start = OnceCell::new();
        Self { preset, start }
    }

    fn start(&self) -> &SolvedGame {
        self.start
            .get_or_init(|| SolvedGame::new(solve(&self.preset.position)))
    }
}

enum Entry<'a> {
    Game(&'a Game),
    Item(&'static MenuItem),
}

impl More {
    pub fn new(context: &Context) -> Self {
        Self {
            games: presets().into_iter().map(Game::new).collect(),
            cursor: 0,
            motion: context.settings.motion,
        }
    }

    fn entry_count(&self) -> usize {
        self.games.len() + MENU.len()
    }

    fn entry(&self, index: usize) -> Entry<'_> {
        match self.games.get(index) {
            Some(game) => Entry::Game(game),
            None => Entry::Item(&MENU[index - self.games.len()]),
        }
    }

    fn chosen(&self) -> Entry<'_> {
        self.entry(self.cursor)
    }

    fn key(&self, index: usize) -> Option<char> {
        match self.entry(index) {
            Entry::Game(_) => PRESET_KEYS.get(index).copied(),
            Entry::Item(item) => Some(item.key),
        }
    }

    pub fn classic(&self) -> &SolvedGame {
        self.games[0].start()
    }

    /// The first game that is not played with plain chips.
    pub fn showpiece(&self) -> &SolvedGame {
        let has_no_chips = |pile: &Pile| pile.reasoning() == Reasoning::Values;
        let mut games = self.games.iter().map(Game::start);
        let found = games.find(|game| game.position().piles().iter().all(has_no_chips));
        found.unwrap_or(self.classic())
    }

    fn open(&mut self, context: &mut Context) {
        let play =
            |start, rival, starter| Destination::play(start, rival, starter, &context.settings);
        let classic = self.classic().now().clone();
        let destination = match self.chosen() {
            Entry::Game(game) => play(
                game.start().now().clone(),
                Rival::Perfect,
                game.preset.first,
            ),
            Entry::Item(item) => match item.choice {
                Tool::Gallery => Destination::Gallery,
                Tool::OwnRule => Destination::OwnRule,
                Tool::Explore => Destination::Explore(classic),
                Tool::Progress => Destination::Progress,
                Tool::Map => Destination::Map,
                Tool::Random => play(deal(&mut context.rng), Rival::Perfect, Starter::Me),
                Tool::Setup => Destination::Setup,
                Tool::Friend => play(classic, Rival::Human, Starter::Me),
                Tool::Watch => play(deal(&mut context.rng), Rival::Watch, Starter::Me),
                Tool::Motion => return self.switch_motion(context),
            },
        };
        context.go_to(destination);
    }

    fn switch_motion(&mut self, context: &mut Context) {
        self.motion = match context.settings.motion {
            Motion::On => Motion::Off,
            Motion::Off => Motion::On,
        };
        context.remember(Settings {
            motion: self.motion,
            ..context.settings.clone()
        });
        if self.motion == Motion::On && context.is_motion_forbidden {
            context.notice = Some(MOTION_RULED_OUT.into());
        }
    }

    /// Goes to the list that `arrow` points at: level with the cursor, or to its last entry.
    fn go_sideways(&mut self, arrow: Action) {
        let games = self.games.len();
        self.cursor = match (arrow, self.cursor.checked_sub(games)) {
            (Action::Right, None) => games + self.cursor.min(MENU.len() - 1),
            (Action::Left, Some(item)) => item.min(games - 1),
            _ => return,
        };
    }

    fn menu(&self, entries: Range<usize>) -> Table<'_> {
        let mut menu = Table::menu([ColumnKind::Key, ColumnKind::Words], self.cursor)
            .counting_from(entries.start);
        for index in entries {
            let name = match self.entry(index) {
                Entry::Game(game) => &game.preset.name,
                Entry::Item(item) => item.name(self.motion),
            };
            menu.add([self.key(index).map(|key| key.muted()).into(), name.plain()]);
        }
        menu
    }

    fn description(&self) -> &str {
        match self.chosen() {
            Entry::Game(game) => &game.preset.about,
            Entry::Item(item) => item.about,
        }
    }

    fn illustration(&self) -> Block<'_> {
        let item = match self.chosen() {
            Entry::Game(game) => return piles(game.start()),
            Entry::Item(item) => item,
        };
        match (item.choice, self.motion) {
            (Tool::Progress, _) => picture(Picture::RisingBars),
            (Tool::OwnRule, _) => headline("n/2", Tone::Accent),
            (Tool::Gallery, _) => headline(REGISTRY.len().to_string(), Tone::Accent),
            (Tool::Map, _) => headline("16x16", Tone::Accent),
            (Tool::Random, _) => headline("?", Tone::Accent),
            (Tool::Motion, Motion::On) => headline("on", Tone::Accent),
            (Tool::Motion, Motion::Off) => headline("off", Tone::Muted),
            _ => piles(self.classic()),
        }
    }
}

impl Screen for More {
    fn page(&self, _context: &Context) -> Page<'_> {
        let (games, all) = (self.games.len(), self.entry_count());
        let two_lists = [
            section("Games", self.menu(0..games)),
            section("Modes and tools", self.menu(games..all)),
        ];
        let lists = first_that_fits([side_by_side(two_lists), self.menu(0..all).into()]);
        Page::new("More games and tools")
            .with(side_by_side([lists, self.illustration().preview()]))
            .with(description(self.description()))
    }

    fn bindings(&self) -> Vec<Binding> {
        let enter = match self.chosen() {
            Entry::Game(_) => "play",
            Entry::Item(item) if item.choice == Tool::Motion => "switch",
            Entry::Item(_) => "open",
        };
        vec![
            keys::ENTER.named(enter, "Open this entry"),
            keys::UP_DOWN,
            keys::SIDEWAYS.named("", "Go to the other list (or h, l)"),
            shortcuts("Or a letter: open its entry"),
        ]
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Left | Action::Right => self.go_sideways(action),
            Action::Shortcut(key) => {
                let found = (0..self.entry_count()).find(|&index| self.key(index) == Some(key));
                if let Some(index) = found {
                    self.cursor = index;
                    self.open(context);
                }
            }
            Action::Up | Action::Down => {
                self.cursor = moved_cursor(self.cursor, self.entry_count(), action)
            }
            Action::Choose(index) => {
                self.cursor = index;
                self.open(context);
            }
            Action::Confirm => self.open(context),
            _ => {}
        }
    }

    fn highlight(&mut self, index: usize, _context: &Context) {
        self.cursor = index;
    }

    fn resumed(&mut self, context: &mut Context) {
        self.motion = context.settings.motion;
    }

    fn about(&self) -> String {
        "Each entry's digit or letter also works on the home screen.".into()
    }
}

fn solve(built_in: &str) -> Solved {
    let position = built_in.parse().expect("a built-in position parses");
    Solved::new(position).expect("a built-in position is in reach")
}

/// A random game has piles of about the sizes of one of these.
const RANDOM_GAME_MODELS: [&str; 3] = ["3 5 6", "5 6 7", "2 4 5 6"];

pub fn deal(rng: &mut SeededRng) -> Solved {
    let model = solve(RANDOM_GAME_MODELS[rng.random_range(0..RANDOM_GAME_MODELS.len())]);
    deal_like(&model, Starter::Me, rng)
}

/// Plain piles, as the description has them. Binary columns would need explaining.
pub fn piles(game: &SolvedGame) -> Block<'_> {
    board(Scene::new(game, Reveal::None), Telling::Still)
}

/// The digits and letters of this screen, which also work from home.
pub fn shortcuts(help: &'static str) -> Binding {
    bind_group("0-9", &SHORTCUTS).named("", help)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tool {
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

struct MenuItem {
    choice: Tool,
    key: char,
    name: &'static str,
    about: &'static str,
}

impl MenuItem {
    /// A switch is named for what it will do.
    fn name(&self, motion: Motion) -> &'static str {
        match (self.choice, motion) {
            (Tool::Motion, Motion::Off) => "Turn motion on",
            _ => self.name,
        }
    }
}

const MENU: [MenuItem; 10] = [
    MenuItem {
        choice: Tool::Gallery,
        key: 'v',
        name: "All the games",
        about: "Steps, coins, plants and more: watch each one played, and then play it.",
    },
    MenuItem {
        choice: Tool::OwnRule,
        key: 'o',
        name: "Your own rule",
        about: "What if you may take up to half? Write a rule, see its pattern, and play it.",
    },
    MenuItem {
        choice: Tool::Explore,
        key: 'e',
        name: "Explore",
        about: "Lay out any piles that you like, and see who wins and why.",
    },
    MenuItem {
        choice: Tool::Progress,
        key: 'p',
        name: "Progress",
        about: "Your speed and accuracy over time, and what to practise next.",
    },
    MenuItem {
        choice: Tool::Map,
        key: 'a',
        name: "XOR map",
        about: "How well you know each XOR below 16. Choose a cell or a row to practise.",
    },
    MenuItem {
        choice: Tool::Random,
        key: 'r',
        name: "Random game",
        about: "Fresh piles, dealt so that you can win if you play well.",
    },
    MenuItem {
        choice: Tool::Setup,
        key: 's',
        name: "Set up a game",
        about: "Choose the piles, the rule, the opponent and who starts.",
    },
    MenuItem {
        choice: Tool::Friend,
        key: 't',
        name: "Two players",
        about: "Play a friend at this keyboard, with the answer hidden.",
    },
    MenuItem {
        choice: Tool::Watch,
        key: 'w',
        name: "Watch",
        about: "The computer plays itself. Pause it, and step through the moves.",
    },
    MenuItem {
        choice: Tool::Motion,
        key: 'm',
        name: "Turn motion off",
        about: "With motion on, chips slide and pins fall. With it off, each move shows at once.",
    },
];

/// The keys of the first presets, in keyboard order. Later presets have none.
const PRESET_KEYS: [char; 10] = ['1', '2', '3', '4', '5', '6', '7', '8', '9', '0'];

pub const fn shortcut(key: char) -> (Key, Action) {
    (Key::Char(key), Action::Shortcut(key))
}

/// The presets' digits, then the menu's letters.
const SHORTCUTS: [(Key, Action); PRESET_KEYS.len() + MENU.len()] = {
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
