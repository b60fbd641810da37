//! Every game, by family, and the other ways to play. The chosen game has its rule in view, and
//! plays itself once.

use std::time::Duration;

use super::dialogs::Ask;
use crate::ai::{Opponent, Solved, SolvedGame, Strength};
use crate::game::{Position, REGISTRY};
use crate::learn::lesson::Lesson;
use crate::play::{Motion, Reveal, Rival, Starter, examples, presets};
use crate::ui::Destination;
use crate::ui::input::{Action, Binding, keys, moved_cursor};
use crate::ui::page::{
    ColumnKind, Page, Scene, Spread, Table, Telling, Toned, board, description, first_that_fits,
    group, one_line, side_by_side,
};
use crate::ui::screen::{Context, Screen};

const BETWEEN_MOVES: Duration = Duration::from_millis(1_300);
/// The demo is the same each time.
const SEED: u64 = 1;

pub struct Gallery {
    entries: Vec<Entry>,
    cursor: usize,
    reveal: Reveal,
    demo: Demo,
}

struct Entry {
    heading: &'static str,
    name: String,
    /// The position that the entry shows, as it would be typed.
    position: String,
    /// `None` where the position's rule says it all.
    about: Option<String>,
    /// One sentence, for a list that describes every entry at once.
    summary: String,
    purpose: Purpose,
}

#[derive(Clone, Copy)]
enum Purpose {
    Play(Starter),
    Tool(Tool),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tool {
    Friend,
    Watch,
    Setup,
    OwnRule,
    Workshop,
    Explore,
}

impl Tool {
    const ALL: [Self; 6] = [
        Self::Friend,
        Self::Watch,
        Self::Setup,
        Self::OwnRule,
        Self::Workshop,
        Self::Explore,
    ];

    fn entry(self) -> Entry {
        let (name, about) = match self {
            Self::Friend => (
                "Two players",
                "Play Nim against a friend who is beside you. For another game, choose the friend as your opponent in Set up.",
            ),
            Self::Watch => (
                "Watch",
                "The computer plays itself. You can pause it, and step through the moves.",
            ),
            Self::Setup => (
                "Set up a game",
                "Choose the piles, the rule, the opponent and who goes first.",
            ),
            Self::OwnRule => (
                "Write a rule",
                "Invent a rule of your own, see its pattern, and play it.",
            ),
            Self::Workshop => (
                "Find the traps",
                "Choose a rule for one pile, and work backward to find its traps.",
            ),
            Self::Explore => (
                "Analysis board",
                "Lay out any piles that you like, and see who wins and why.",
            ),
        };
        Entry {
            heading: "More ways to play",
            name: name.into(),
            position: examples::first_game().position().to_string(),
            about: Some(about.into()),
            summary: about.into(),
            purpose: Purpose::Tool(self),
        }
    }

    /// `start` is the game under the cursor.
    fn open(self, start: Solved, context: &mut Context) {
        context.go_to(match self {
            Self::Friend => Destination::play(start, Rival::Human, Starter::Me),
            Self::Watch => Destination::play(start, Rival::Watch, Starter::Me),
            Self::Setup => Destination::Setup,
            Self::OwnRule => Destination::OwnRule(None),
            Self::Workshop => return context.open(ask_for_workshop()),
            Self::Explore => Destination::Explore(start),
        });
    }
}

/// The tools that have a key, with its words for the footer and for the help.
const SHORTCUTS: [(char, Tool, &str, &str); 5] = [
    (
        'f',
        Tool::Friend,
        "two players",
        "Play this game against a friend",
    ),
    ('s', Tool::Setup, "set up", "Set up a game of your own"),
    ('w', Tool::Watch, "", "Watch the computer play this game"),
    (
        'e',
        Tool::Explore,
        "",
        "Open this game on the analysis board",
    ),
    ('r', Tool::OwnRule, "", "Write a rule of your own"),
];

fn entries() -> Vec<Entry> {
    let mut games = Vec::from_iter(REGISTRY);
    games.sort_by_key(|game| game.family);
    let games = games.into_iter().map(|game| Entry {
        heading: game.family.title(),
        name: game.title.into(),
        position: game.samples[0].text(),
        about: None,
        summary: summary_of(&game.samples[0].text()),
        purpose: Purpose::Play(Starter::Me),
    });
    let presets = presets().into_iter().map(|preset| Entry {
        heading: "Twists",
        name: preset.name,
        position: preset.position,
        summary: preset.about.clone(),
        about: Some(preset.about),
        purpose: Purpose::Play(preset.first),
    });
    Vec::from_iter(games.chain(presets).chain(Tool::ALL.map(Tool::entry)))
}

fn summary_of(sample: &str) -> String {
    let position: Position = sample.parse().expect("a sample is a position");
    position.piles()[0].rule().profile().summary.clone()
}

fn ask_for_workshop() -> Ask {
    let mut examples = examples::workshops();
    let default = examples.remove(0);
    Ask::position("Type a rule and one pile", default)
        .with_examples(examples)
        .checking(|solved| Lesson::workshop(solved.clone()).map(drop))
}

impl Gallery {
    pub fn new(context: &Context) -> Self {
        let entries = entries();
        Self {
            demo: Demo::of(&entries[0], context),
            entries,
            cursor: 0,
            reveal: Reveal::None,
        }
    }

    fn menu(&self) -> Table<'_> {
        let mut menu = Table::menu([ColumnKind::Words], self.cursor);
        for section in self.entries.chunk_by(|a, b| a.heading == b.heading) {
            menu.add_heading(section[0].heading);
            for entry in section {
                menu.add([&entry.name]).about = entry.summary.plain();
            }
        }
        menu
    }
}

impl Screen for Gallery {
    fn page(&self, _context: &Context) -> Page<'_> {
        let entry = &self.entries[self.cursor];
        let game = || {
            let game = &self.demo.game;
            let rules = || game.game().start().rules_text();
            group([
                board(Scene::new(game, self.reveal), Telling::Moves),
                description(entry.about.clone().unwrap_or_else(rules)),
            ])
        };
        let place = format!("  {} of {}", self.cursor + 1, self.entries.len());
        let name = one_line(entry.name.accent() + place.muted());
        Page::new("All games")
            .aside(entry.heading.plain().by_touch(""))
            .spread(Spread::Wide)
            .with(first_that_fits([
                side_by_side([self.menu().into(), game()]),
                group([name, game()]),
            ]))
    }

    fn bindings(&self) -> Vec<Binding> {
        let enter = match self.entries[self.cursor].purpose {
            Purpose::Play(_) => keys::ENTER.named("play", "Play this game"),
            Purpose::Tool(_) => keys::ENTER.named("open", "Open this entry"),
        };
        let shortcuts =
            SHORTCUTS.map(|(key, _, label, help)| keys::shortcut(key, help).labelled(label));
        [
            &[enter, keys::UP_DOWN],
            &shortcuts[..],
            &[keys::REVEAL.hidden()],
        ]
        .concat()
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        let index = moved_cursor(self.cursor, self.entries.len(), action);
        self.highlight(index, context);
        let start = self.demo.game.start();
        match (action, self.entries[index].purpose) {
            (Action::Reveal, _) => {
                // The answer is for a game or the analysis board, where a teacher can close it.
                self.reveal = match self.reveal.next_for(start.position()) {
                    Reveal::Sum => Reveal::None,
                    next => next,
                };
            }
            (Action::Shortcut(key), _) => {
                if let Some((_, tool, ..)) = SHORTCUTS.into_iter().find(|it| it.0 == key) {
                    tool.open(start, context);
                }
            }
            (Action::Confirm | Action::Choose(_), Purpose::Play(starter)) => {
                context.go_to(Destination::play(start, Rival::PERFECT, starter));
            }
            (Action::Confirm | Action::Choose(_), Purpose::Tool(tool)) => tool.open(start, context),
            _ => {}
        }
    }

    fn highlight(&mut self, index: usize, context: &Context) {
        if index != self.cursor {
            self.cursor = index;
            self.demo = Demo::of(&self.entries[index], context);
        }
    }

    fn is_a_demo(&self) -> bool {
        true
    }

    fn deadline(&self) -> Option<Duration> {
        self.demo.next_move
    }

    fn tick(&mut self, context: &mut Context) {
        self.demo.advance(context.now);
    }

    fn solved(&mut self, solved: Solved, context: &mut Context) {
        if let Ok(lesson) = Lesson::workshop(solved) {
            context.go_to(Destination::Lesson(lesson));
        }
    }

    fn resumed(&mut self, context: &mut Context) {
        self.demo = Demo::of(&self.entries[self.cursor], context);
    }

    fn about(&self) -> String {
        let typed = &self.entries[self.cursor].position;
        format!(
            "Choose a game to play it. To set one up with other numbers, or in a sum, type it like \
             this: {typed}"
        )
    }
}

/// A game that the computer plays against itself, and then sets up again.
struct Demo {
    game: SolvedGame,
    player: Opponent,
    next_move: Option<Duration>,
}

impl Demo {
    fn of(entry: &Entry, context: &Context) -> Self {
        Self {
            game: SolvedGame::new(examples::solve(&entry.position)),
            player: Opponent::new(Strength::Perfect, SEED),
            next_move: (context.motion() == Motion::On).then_some(context.now + BETWEEN_MOVES),
        }
    }

    fn advance(&mut self, now: Duration) {
        let chosen = self.player.choose(self.game.now());
        let has_moved = chosen.is_some_and(|made| self.game.play(made).is_ok());
        if !has_moved {
            self.game = SolvedGame::new(self.game.start());
        }
        self.next_move = has_moved.then_some(now + BETWEEN_MOVES);
    }
}
