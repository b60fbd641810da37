//! The home screen: one key starts a game.

mod layout;
mod logo;
mod menu;

use std::cell::{Cell, OnceCell};
use std::ops::Range;

use rand::prelude::*;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::ai::{Solved, SolvedGame};
use crate::play::{Motion, Preset, Reveal, Rival, Settings, Starter, deal_like};
use crate::ui::canvas::{Canvas, cells, middle, part};
use crate::ui::keys::{self, Action, Binding, bind};
use crate::ui::screen::{Context, Heading, Screen};
use crate::ui::widgets::{ListCursor, Scene, caption, column, list, section};
use crate::ui::{Destination, theme};
use layout::{Layout, Lists};
use menu::{Choice, MENU, MenuItem, PRESET_KEYS, SHORTCUTS, shortcut};

/// A random game has piles of about the sizes of one of these.
const MODELS: [&str; 3] = ["3 5 6", "5 6 7", "2 4 5 6"];

const MOTION_RULED_OUT: &str = "Saved for next time. This run goes on without motion.";

const LEARN: Binding = bind("b", &[shortcut('b')], "learn", "Begin the lessons");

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

pub struct Home {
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

fn deal(context: &mut Context) -> Solved {
    let model = solve(MODELS[context.rng.random_range(0..MODELS.len())]);
    deal_like(&model, Starter::Me, &mut context.rng)
}

impl Home {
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

    fn classic(&self) -> &SolvedGame {
        self.games[0].start()
    }

    fn open(&mut self, context: &mut Context) {
        let chosen_reveal = context.settings.chosen_reveal();
        let play = |start, rival: Rival, starter| Destination::Play {
            start,
            rival,
            starter,
            reveal: match chosen_reveal {
                Some(reveal) if rival != Rival::Human => reveal,
                _ => rival.usual_reveal(),
            },
        };
        let classic = self.classic().now().clone();
        let start = match self.chosen() {
            Entry::Game(game) => play(
                game.start().now().clone(),
                Rival::Perfect,
                game.preset.first,
            ),
            Entry::Item(item) => match item.choice {
                Choice::Learn => Destination::Lessons(None),
                Choice::Drill => Destination::Drills(None),
                Choice::Explore => Destination::Explore(classic),
                Choice::Progress => Destination::Progress,
                Choice::Random => play(deal(context), Rival::Perfect, Starter::Me),
                Choice::Setup => Destination::Setup,
                Choice::Friend => play(classic, Rival::Human, Starter::Me),
                Choice::Watch => play(deal(context), Rival::Watch, Starter::Me),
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
                (Choice::Progress, _) => return draw_rising_bars(canvas, area),
                (Choice::Drill, _) => return canvas.banner(area, "101", theme::ACCENT),
                (Choice::Random, _) => return canvas.banner(area, "?", theme::ACCENT),
                (Choice::Motion, Motion::On) => return canvas.banner(area, "on", theme::ACCENT),
                (Choice::Motion, Motion::Off) => return canvas.banner(area, "off", theme::MUTED),
                _ => self.classic(),
            },
        };
        // Plain piles, as the description has them. Binary columns would need explaining.
        Scene::new(game, Reveal::None).draw_board(canvas, area);
    }
}

/// The emblem of progress, in the logo's colours.
fn draw_rising_bars(canvas: &mut Canvas, area: Rect) {
    const HEIGHTS: [f64; 6] = [0.2, 0.35, 0.3, 0.55, 0.75, 1.0];
    let bars = cells(HEIGHTS.len());
    let pitch = area.width * 2 / 3 / bars;
    let chart = middle(area, bars * pitch, area.height * 2 / 3);
    for (index, height) in (0..).zip(HEIGHTS) {
        let place = part(chart, index * pitch, 0, pitch * 3 / 4, chart.height);
        column(canvas, place, height, theme::column(index.into()));
    }
}

impl Screen for Home {
    fn heading(&self, context: &Context) -> Heading {
        let seat = context.class.as_ref().and_then(|class| class.me.as_ref());
        let aside = match seat {
            Some(seat) => format!("{} · seat {}", seat.name, seat.number),
            None => String::new(),
        };
        Heading::new("", aside)
    }

    fn bindings(&self) -> Vec<Binding> {
        let enter = match self.chosen() {
            Entry::Game(_) => "play",
            Entry::Item(item) if item.choice == Choice::Motion => "switch",
            Entry::Item(_) => "open",
        };
        let uses_zero = self.games.len() >= PRESET_KEYS.len();
        let digits = if uses_zero { "0-9" } else { "1-9" };
        let mut bindings = vec![
            keys::ENTER.named(enter, "Open this entry"),
            LEARN,
            keys::UP_DOWN,
        ];
        if self.has_two_lists.get() {
            bindings.push(keys::SIDEWAYS.named("", "Go to the other list (or h, l)"));
        }
        bindings.push(bind(digits, &SHORTCUTS, "", "Or a letter: open its entry"));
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
        let layout = Layout::new(area, self.games.len().max(MENU.len()));
        self.has_two_lists
            .set(matches!(layout.lists, Lists::Two { .. }));
        match layout.lists {
            Lists::One(all) => self.draw_list(canvas, all, 0..self.entry_count()),
            Lists::Two { games, more } => {
                section(canvas, games.title, "Play");
                self.draw_list(canvas, games.entries, 0..self.games.len());
                section(canvas, more.title, "More");
                self.draw_list(canvas, more.entries, self.games.len()..self.entry_count());
            }
        }
        logo::draw(canvas, layout.logo);
        if !layout.preview.is_empty() {
            self.draw_preview(canvas, layout.preview);
        }
        caption(canvas, layout.description, self.description());
    }

    fn resumed(&mut self, context: &mut Context) {
        self.motion = context.settings.motion;
    }

    fn activity(&self, _context: &Context) -> String {
        "Home".into()
    }

    fn about(&self) -> String {
        "In Nim, two players take turns to take chips from one pile, and the last chip wins. \
         Press Enter to play, or b to learn how to win."
            .into()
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

    fn home(count: usize) -> Home {
        let preset = |number| Preset {
            name: format!("Game {number}"),
            position: format!("nim {number}"),
            first: Starter::Me,
            about: String::new(),
        };
        Home::new((1..=count).map(preset).collect(), &context())
    }

    fn act(home: &mut Home, action: Action) {
        home.act(action, &mut context());
    }

    /// What shows between the header and the footer of a window 80 columns wide.
    fn body(home: &Home, window_height: u16) -> String {
        let area = Rect::new(0, 0, 80, window_height - 2);
        let mut buffer = Buffer::empty(area);
        let mut layouts = Default::default();
        home.draw(
            &mut Canvas::new(&mut buffer, Glyphs::Unicode, &mut layouts),
            area,
        );
        buffer.content.iter().map(|cell| cell.symbol()).collect()
    }

    #[test]
    fn ten_presets_fit_with_the_logo_and_the_tenth_has_zero() {
        let mut home = home(10);
        for height in 24..50 {
            let body = body(&home, height);
            for text in ["never slips", "1  Game 1 ", "0  Game 10"] {
                assert!(body.contains(text), "no {text:?} in {height} rows");
            }
        }
        act(&mut home, Action::Shortcut('0'));
        assert_eq!(home.cursor.index, 9);
    }

    #[test]
    fn a_long_list_scrolls_or_grows() {
        let mut home = home(30);
        assert!(!body(&home, 24).contains("Game 30"));
        assert!(body(&home, 50).contains("Game 30"));
        for _ in 1..30 {
            act(&mut home, Action::Down);
        }
        assert!(body(&home, 24).contains("▸    Game 30"));
    }

    #[test]
    fn sideways_from_a_longer_list_lands_on_the_last_entry() {
        let mut home = home(2);
        act(&mut home, Action::Up);
        act(&mut home, Action::Left);
        assert_eq!(home.cursor.index, 1);
    }
}
