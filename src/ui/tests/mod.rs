//! The app driven by keys, with no terminal.

mod board;
mod browser;
mod class;
mod conformance;
mod contests;
mod games;
mod keys;
mod layout;
mod leading;
mod learning;
mod lines;
mod looks;
mod menus;
mod monkey;
mod newcomer;
mod own_quiz;
mod path;
mod playing;
mod pointing;
mod projector;
mod puzzles;
mod quizzes;
mod reveal;
mod rooms;

use std::time::Duration;

use jiff::tz::TimeZone;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Color;

use super::input::{Action, Spot};
use super::{App, Context, Destination, Effect, Event, Glyphs, History, Key, NoFiles};
use crate::ai::{Outcome, Solved};
use crate::game::figure::Part;
use crate::game::{Pile, REGISTRY};
use crate::learn::ladder::Level;
use crate::learn::lesson::Lesson;
use crate::learn::{Answer, Record, SavedGame, Update};
use crate::play::{Reveal, Rival, Settings, Starter, presets};
use crate::text::join;

/// Long enough between two Enters for the second to count as deliberate.
const BETWEEN_ENTERS: Duration = Duration::from_millis(101);

fn solve(text: &str) -> Solved {
    Solved::new(text.parse().unwrap()).unwrap()
}

fn context() -> Context {
    Context::new(Duration::ZERO, 1, Settings::default(), Box::new(NoFiles))
}

/// A game in which you start.
fn new_game(position: &str, rival: Rival, reveal: Reveal) -> Destination {
    Destination::Play {
        start: solve(position),
        rival,
        starter: Starter::Me,
        reveal: Some(reveal),
    }
}

/// The gallery's games, as they would be typed, and who starts each.
fn gallery_games() -> Vec<(String, Starter)> {
    let samples = REGISTRY
        .iter()
        .map(|game| (game.samples[0].text(), Starter::Me));
    let presets = presets().into_iter().map(|it| (it.position, it.first));
    samples.chain(presets).collect()
}

/// A lesson of one step, which has these keys of a lesson file.
fn one_step(keys: &str) -> Destination {
    let text = format!("title = 'T'\n[[step]]\nsay = 'Go.'\n{keys}");
    Destination::Lesson(Lesson::parse("test", &text, str::parse).unwrap())
}

fn home() -> Tester {
    Tester::new(Destination::Home)
}

fn level(number: usize) -> Tester {
    Tester::new(Destination::Level(Level::numbered(number).unwrap()))
}

fn two_players(position: &str, reveal: Reveal) -> Tester {
    Tester::new(new_game(position, Rival::Human, reveal))
}

/// The chip to point at in order to take `amount`.
fn chip(amount: u64) -> Part {
    Part::Chip { stack: 0, amount }
}

fn named_key(word: &str) -> Option<Key> {
    Some(match word {
        "up" => Key::Up,
        "down" => Key::Down,
        "left" => Key::Left,
        "right" => Key::Right,
        "enter" => Key::Enter,
        "esc" => Key::Esc,
        "tab" => Key::Tab,
        "space" => Key::Char(' '),
        _ => return None,
    })
}

struct Tester {
    app: App,
    size: Size,
    now: Duration,
    last_key: Option<Key>,
    effects: Vec<Effect>,
}

impl Tester {
    /// A tester whose board shows each move at once.
    fn new(start: Destination) -> Self {
        let mut tester = Self::with_motion(start);
        tester.app.forbid_motion();
        tester
    }

    fn with_motion(start: Destination) -> Self {
        Self::in_context(start, context())
    }

    fn in_context(start: Destination, context: Context) -> Self {
        Self {
            app: App::new(start, context),
            size: Size::new(80, 24),
            now: Duration::ZERO,
            last_key: None,
            effects: Vec::new(),
        }
    }

    fn against(rival: Rival, starter: Starter, position: &str) -> Self {
        Self::new(Destination::Play {
            start: solve(position),
            rival,
            starter,
            reveal: Some(Reveal::Sum),
        })
    }

    fn play(position: &str) -> Self {
        Self::against(Rival::PERFECT, Starter::Me, position)
    }

    fn sized(self, width: u16, height: u16) -> Self {
        Self {
            size: Size::new(width, height),
            ..self
        }
    }

    /// Draws first, as the event loop does.
    fn send(&mut self, event: Event) -> &mut Self {
        self.screen();
        self.effects.extend(self.app.handle(event, self.now));
        self
    }

    fn wait(&mut self, seconds: u64) -> &mut Self {
        self.now += Duration::from_secs(seconds);
        self.send(Event::Tick)
    }

    fn wait_millis(&mut self, millis: u64) -> &mut Self {
        self.screen();
        self.now += Duration::from_millis(millis);
        self.send(Event::Tick)
    }

    /// Named keys, and any other word typed as it stands.
    fn press(&mut self, words: &str) -> &mut Self {
        for word in words.split_whitespace() {
            let keys = match named_key(word) {
                Some(key) => vec![key],
                None => word.chars().map(Key::Char).collect(),
            };
            for key in keys {
                if key == Key::Enter && self.last_key == Some(Key::Enter) {
                    self.now += BETWEEN_ENTERS;
                }
                self.last_key = Some(key);
                self.send(Event::Key(key));
            }
        }
        self
    }

    /// The last place where `text` shows.
    #[track_caller]
    fn place_of(&mut self, text: &str) -> Position {
        let screen = self.screen();
        let mut last = None;
        for (row, line) in (0..).zip(screen.lines()) {
            if let Some(offset) = line.rfind(text) {
                last = Some(Position::new(line[..offset].chars().count() as u16, row));
            }
        }
        last.unwrap_or_else(|| panic!("no {text:?} in\n{screen}"))
    }

    /// Where a part of a pile's figure is.
    #[track_caller]
    fn place_of_part(&mut self, pile: usize, part: Part) -> Position {
        let screen = self.screen();
        let action = Action::Point(Spot { pile, part });
        let hit = self.app.hits().filter(|hit| hit.action == action).last();
        let area = hit
            .unwrap_or_else(|| panic!("no {part:?} in\n{screen}"))
            .area;
        Position::new(area.x + area.width / 2, area.y + (area.height - 1) / 2)
    }

    #[track_caller]
    fn click(&mut self, text: &str) -> &mut Self {
        let at = self.place_of(text);
        self.click_at(at)
    }

    fn click_at(&mut self, Position { x: column, y: row }: Position) -> &mut Self {
        self.send(Event::Click { column, row })
    }

    fn hover_at(&mut self, Position { x: column, y: row }: Position) -> &mut Self {
        self.send(Event::Hover { column, row })
    }

    fn frame(&mut self) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, self.size.width, self.size.height));
        self.app.draw(&mut buffer, Glyphs::Unicode);
        buffer
    }

    /// The colour of the last place where `text` shows.
    #[track_caller]
    fn colour_of(&mut self, text: &str) -> Option<Color> {
        let at = self.place_of(text);
        Some(self.frame()[at].fg)
    }

    fn screen(&mut self) -> String {
        let buffer = self.frame();
        let rows = buffer
            .content
            .chunks(self.size.width.into())
            .map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>());
        rows.map(|row| row.trim_end().to_owned() + "\n").collect()
    }

    /// Line breaks count as spaces, and words in large letters count too.
    fn has(&mut self, text: &str) -> bool {
        let mut buffer = Buffer::empty(self.size.into());
        let large = join(self.app.draw(&mut buffer, Glyphs::Unicode), " ");
        join(self.screen().split_whitespace(), " ").contains(text) || large.contains(text)
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.has(text), "no {text:?} in\n{}", self.screen());
        self
    }

    #[track_caller]
    fn hides(&mut self, text: &str) -> &mut Self {
        assert!(!self.has(text), "{text:?} in\n{}", self.screen());
        self
    }

    fn has_quit(&self) -> bool {
        self.effects
            .iter()
            .any(|effect| matches!(effect, Effect::Quit))
    }

    fn updates(&self) -> impl Iterator<Item = &Update> {
        self.effects.iter().filter_map(|effect| match effect {
            Effect::Save(update) => Some(update),
            _ => None,
        })
    }

    fn saved(&self) -> Vec<&Record> {
        self.updates().filter_map(Update::record).collect()
    }

    fn answers(&self) -> impl Iterator<Item = &Answer> {
        self.saved().into_iter().filter_map(Record::answer)
    }

    /// The game to continue, as it was last saved.
    fn kept(&self) -> Option<SavedGame> {
        let mut kept = None;
        self.updates().for_each(|update| update.apply_to(&mut kept));
        kept
    }

    /// The next run, which has all that this one saved.
    fn next_run(&self) -> Self {
        let records = self.saved().into_iter().cloned().collect();
        let mut context = context();
        context.history = History::lazy(move || records, TimeZone::UTC);
        context.unfinished = self.kept();
        let mut next = Self::in_context(Destination::Home, context);
        next.app.forbid_motion();
        next.send(Event::Tick);
        next
    }

    /// Asserts how many chips or pins have left the board.
    #[track_caller]
    fn has_taken(&mut self, chips: u128) -> &mut Self {
        let screen = self.screen();
        assert_eq!(self.app.game_drawn().tray(), chips, "{screen}");
        self
    }

    /// The piles of Nim on the board.
    fn piles(&mut self) -> Vec<u64> {
        self.screen();
        let piles = self.app.game_drawn().position().piles().iter();
        piles.map(Pile::chips).collect()
    }

    /// Chooses a side and moves by keys until the game is won, with no hint and no time spent.
    fn play_perfectly(&mut self) -> &mut Self {
        let solved = |tester: &mut Self| {
            tester.screen();
            Solved::new(tester.app.game_drawn().position().clone()).unwrap()
        };
        if self.has("Who goes first?") {
            let is_won = solved(self).outcome() == Outcome::Win;
            self.press(if is_won { "1" } else { "2" });
        }
        loop {
            let now = solved(self.press("space"));
            let Some(winning) = now.winning_moves().next() else {
                return self;
            };
            let left: u64 = winning.to.numbers().sum();
            let amount = now.position().piles()[winning.pile].chips() - left;
            let is_there =
                |tester: &mut Self| tester.has(&format!("from pile {}?", winning.pile + 1));
            let has_come = (0..20).any(|_| is_there(self.press("down")));
            assert!(has_come, "{}", self.screen());
            self.press(&format!("{amount} enter"));
        }
    }

    /// Plays the hinted move until the game ends.
    fn follow_hints(&mut self) -> &mut Self {
        for _ in 0..60 {
            if self.wait(1).has("win!") || self.has("wins!") {
                return self;
            }
            self.press("t t t enter");
        }
        panic!("the game did not end:\n{}", self.screen())
    }
}
