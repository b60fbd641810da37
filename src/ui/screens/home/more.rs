//! One level down from home: the presets, the other ways to play, and the tools.

use std::cell::{Cell, OnceCell};
use std::ops::Range;

use rand::prelude::*;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::emblem;
use super::layout::{Page, Wants};
use super::menu::{Choice, MENU, MenuItem, PRESET_KEYS, SHORTCUTS};
use crate::ai::{SeededRng, Solved, SolvedGame};
use crate::game::ruleset::Reasoning;
use crate::game::{Pile, REGISTRY};
use crate::play::{Motion, Preset, Rival, Settings, Starter, deal_like};
use crate::ui::canvas::{Canvas, cut_right};
use crate::ui::keys::{self, Action, Binding, bind};
use crate::ui::screen::{Context, Heading, Screen};
use crate::ui::widgets::{ListCursor, TITLE_ROWS, caption, list, section};
use crate::ui::{Destination, theme};

/// A random game has piles of about the sizes of one of these.
const MODELS: [&str; 3] = ["3 5 6", "5 6 7", "2 4 5 6"];
const LIST_WIDTH: u16 = 20;
/// Blank columns between the lists.
const GUTTER: u16 = 3;
const TWO_LISTS_WIDTH: u16 = 2 * LIST_WIDTH + GUTTER;
/// A smaller area shows all the entries in one list.
const TWO_LISTS_HEIGHT: u16 = 14;

const MOTION_RULED_OUT: &str = "That is for next time. This run goes on without motion.";

struct Game {
    preset: Preset,
    /// Solved when first shown, since every seat of a class keeps a home screen.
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

pub struct More {
    /// Never empty. The first is the classic game, which the menu's items start from.
    games: Vec<Game>,
    /// Counts through the games, and on through the menu.
    cursor: ListCursor,
    /// The saved setting, for its entry's name.
    motion: Motion,
    /// Whether the last frame had a second list to go sideways to.
    has_two_lists: Cell<bool>,
}

fn solve(built_in: &str) -> Solved {
    let position = built_in.parse().expect("a built-in position parses");
    Solved::new(position).expect("a built-in position is in reach")
}

pub fn deal(rng: &mut SeededRng) -> Solved {
    let model = solve(MODELS[rng.random_range(0..MODELS.len())]);
    deal_like(&model, Starter::Me, rng)
}

/// A game at the reveal stage that was chosen in the form, if one was.
pub fn game(start: Solved, rival: Rival, starter: Starter, settings: &Settings) -> Destination {
    Destination::Play {
        start,
        rival,
        starter,
        reveal: match settings.chosen_reveal() {
            Some(reveal) if rival != Rival::Human => reveal,
            _ => rival.usual_reveal(),
        },
    }
}

impl More {
    pub fn new(presets: Vec<Preset>, context: &Context) -> Self {
        Self {
            games: presets.into_iter().map(Game::new).collect(),
            cursor: ListCursor::default(),
            motion: context.settings.motion,
            has_two_lists: Cell::new(true),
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
        self.entry(self.cursor.index)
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
        let play = |start, rival, starter| game(start, rival, starter, &context.settings);
        let classic = self.classic().now().clone();
        let start = match self.chosen() {
            Entry::Game(game) => play(
                game.start().now().clone(),
                Rival::Perfect,
                game.preset.first,
            ),
            Entry::Item(item) => match item.choice {
                Choice::Gallery => Destination::Gallery,
                Choice::OwnRule => Destination::OwnRule,
                Choice::Explore => Destination::Explore(classic),
                Choice::Progress => Destination::Progress,
                Choice::Map => Destination::Map,
                Choice::Random => play(deal(&mut context.rng), Rival::Perfect, Starter::Me),
                Choice::Setup => Destination::Setup,
                Choice::Friend => play(classic, Rival::Human, Starter::Me),
                Choice::Watch => play(deal(&mut context.rng), Rival::Watch, Starter::Me),
                Choice::Motion => return self.switch_motion(context),
            },
        };
        context.go_to(start);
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
        if self.motion == Motion::On && context.allowed_motion == Motion::Off {
            context.notice = Some(MOTION_RULED_OUT.into());
        }
    }

    /// Goes to the list that `arrow` points at: level with the cursor, or to its last entry.
    fn go_sideways(&mut self, arrow: Action) {
        let games = self.games.len();
        let index = match (arrow, self.cursor.index.checked_sub(games)) {
            (Action::Right, None) => games + self.cursor.index.min(MENU.len() - 1),
            (Action::Left, Some(item)) => item.min(games - 1),
            _ => return,
        };
        self.cursor = ListCursor::at(index);
    }

    fn row(&self, index: usize) -> Line<'_> {
        let key = self.key(index).unwrap_or(' ');
        let name = match self.entry(index) {
            Entry::Game(game) => &game.preset.name,
            Entry::Item(item) => item.name(self.motion),
        };
        Line::from(vec![
            Span::styled(format!("{key}  "), theme::MUTED),
            name.into(),
        ])
    }

    fn description(&self) -> &str {
        match self.chosen() {
            Entry::Game(game) => &game.preset.about,
            Entry::Item(item) => item.about,
        }
    }

    fn draw_list(&self, canvas: &mut Canvas, area: Rect, entries: Range<usize>) {
        let first = entries.start;
        let rows = entries.map(|index| self.row(index)).collect();
        list(canvas, area, rows, Some(self.cursor), first);
    }

    fn draw_preview(&self, canvas: &mut Canvas, area: Rect) {
        let game = match self.chosen() {
            Entry::Game(game) => game.start(),
            Entry::Item(item) => match (item.choice, self.motion) {
                (Choice::Progress, _) => return emblem::rising_bars(canvas, area),
                (Choice::OwnRule, _) => return canvas.banner(area, "n/2", theme::ACCENT),
                (Choice::Gallery, _) => {
                    return canvas.banner(area, &REGISTRY.len().to_string(), theme::ACCENT);
                }
                (Choice::Map, _) => return canvas.banner(area, "16x16", theme::ACCENT),
                (Choice::Random, _) => return canvas.banner(area, "?", theme::ACCENT),
                (Choice::Motion, Motion::On) => return canvas.banner(area, "on", theme::ACCENT),
                (Choice::Motion, Motion::Off) => return canvas.banner(area, "off", theme::MUTED),
                _ => self.classic(),
            },
        };
        emblem::piles(canvas, area, game);
    }

    fn draw_two_lists(&self, canvas: &mut Canvas, area: Rect) {
        let (left, right) = cut_right(area, LIST_WIDTH);
        let (left, _) = cut_right(left, GUTTER);
        let games = section(canvas, left, "Games");
        self.draw_list(canvas, games, 0..self.games.len());
        let tools = section(canvas, right, "Modes and tools");
        self.draw_list(canvas, tools, self.games.len()..self.entry_count());
    }
}

/// The digits and letters of this screen, which also work from home.
pub fn shortcuts(help: &'static str) -> Binding {
    bind("0-9", &SHORTCUTS, "", help)
}

impl Screen for More {
    fn heading(&self, _context: &Context) -> Heading {
        Heading::new("More games and tools", "")
    }

    fn bindings(&self) -> Vec<Binding> {
        let enter = match self.chosen() {
            Entry::Game(_) => "play",
            Entry::Item(item) if item.choice == Choice::Motion => "switch",
            Entry::Item(_) => "open",
        };
        let mut bindings = vec![keys::ENTER.named(enter, "Open this entry"), keys::UP_DOWN];
        if self.has_two_lists.get() {
            bindings.push(keys::SIDEWAYS.named("", "Go to the other list (or h, l)"));
        }
        bindings.push(shortcuts("Or a letter: open its entry"));
        bindings
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        self.cursor.act(action, self.entry_count());
        match action {
            Action::Left | Action::Right => self.go_sideways(action),
            Action::Shortcut(key) => {
                let found = (0..self.entry_count()).find(|&index| self.key(index) == Some(key));
                if let Some(index) = found {
                    self.cursor = ListCursor::at(index);
                    self.open(context);
                }
            }
            Action::Choose(_) | Action::Confirm => self.open(context),
            _ => {}
        }
    }

    fn hover(&mut self, action: Action, _context: &mut Context) {
        self.cursor.hover(action);
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let has_two_lists = area.width > TWO_LISTS_WIDTH + 2 && area.height >= TWO_LISTS_HEIGHT;
        self.has_two_lists.set(has_two_lists);
        let wants = if has_two_lists {
            Wants {
                entries: self.games.len().max(MENU.len()),
                width: TWO_LISTS_WIDTH,
                title_rows: TITLE_ROWS,
            }
        } else {
            Wants {
                entries: self.entry_count(),
                width: LIST_WIDTH + GUTTER,
                title_rows: 0,
            }
        };
        let page = Page::new(area, &wants);
        if has_two_lists {
            self.draw_two_lists(canvas, page.lists);
        } else {
            self.draw_list(canvas, page.lists, 0..self.entry_count());
        }
        if !page.preview.is_empty() {
            self.draw_preview(canvas, page.preview);
        }
        caption(canvas, page.description, self.description());
    }

    fn resumed(&mut self, context: &mut Context) {
        self.motion = context.settings.motion;
    }

    fn about(&self) -> String {
        "Each entry's digit or letter also works on the home screen.".into()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use ratatui::buffer::Buffer;

    use super::*;
    use crate::ui::{Glyphs, NoFiles};

    fn context() -> Context {
        Context::new(Duration::ZERO, 1, Settings::default(), Box::new(NoFiles))
    }

    fn more(count: usize) -> More {
        let preset = |number| Preset {
            name: format!("Game {number}"),
            position: format!("nim {number}"),
            first: Starter::Me,
            about: String::new(),
        };
        More::new((1..=count).map(preset).collect(), &context())
    }

    fn act(more: &mut More, action: Action) {
        more.act(action, &mut context());
    }

    /// What shows between the header and the footer of a window 80 columns wide.
    fn body(more: &More, window_height: u16) -> String {
        let area = Rect::new(0, 0, 80, window_height - 2);
        let mut buffer = Buffer::empty(area);
        let mut layouts = Default::default();
        more.draw(
            &mut Canvas::new(&mut buffer, Glyphs::Unicode, &mut layouts),
            area,
        );
        buffer.content.iter().map(|cell| cell.symbol()).collect()
    }

    #[test]
    fn ten_presets_fit_and_the_tenth_has_zero() {
        let mut more = more(10);
        for height in 24..50 {
            let body = body(&more, height);
            for text in ["1  Game 1 ", "0  Game 10"] {
                assert!(body.contains(text), "no {text:?} in {height} rows");
            }
        }
        act(&mut more, Action::Shortcut('0'));
        assert_eq!(more.cursor.index, 9);
    }

    #[test]
    fn a_long_list_scrolls_or_grows() {
        let mut more = more(30);
        assert!(!body(&more, 24).contains("Game 30"));
        assert!(body(&more, 50).contains("Game 30"));
        for _ in 1..30 {
            act(&mut more, Action::Down);
        }
        assert!(body(&more, 24).contains("▸    Game 30"));
    }

    #[test]
    fn sideways_from_a_longer_list_lands_on_the_last_entry() {
        let mut more = more(2);
        act(&mut more, Action::Up);
        act(&mut more, Action::Left);
        assert_eq!(more.cursor.index, 1);
    }
}
