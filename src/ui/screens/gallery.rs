//! Every game, by family. The chosen one has its rule in a sentence, and plays itself once.

use std::time::Duration;

use crate::ai::{Opponent, Solved, SolvedGame, Strength};
use crate::game::{Entry, REGISTRY};
use crate::play::{Motion, Reveal, Rival, Starter};
use crate::ui::Destination;
use crate::ui::input::{Action, Binding, keys, moved_cursor};
use crate::ui::page::{
    ColumnKind, Page, Scene, Spread, Table, Telling, Toned, board, first_that_fits, group,
    one_line, remark, side_by_side,
};
use crate::ui::screen::{Context, Screen};

const BETWEEN_MOVES: Duration = Duration::from_millis(1_300);
/// The demo is the same each time.
const SEED: u64 = 1;

pub struct Gallery {
    /// The games by family, and otherwise in the registry's order.
    entries: Vec<&'static Entry>,
    cursor: usize,
    reveal: Reveal,
    demo: Demo,
}

impl Gallery {
    pub fn new(context: &Context) -> Self {
        let mut entries = Vec::from_iter(REGISTRY);
        entries.sort_by_key(|entry| entry.family);
        Self {
            demo: Demo::of(entries[0], context),
            entries,
            cursor: 0,
            reveal: Reveal::None,
        }
    }

    fn menu(&self) -> Table<'_> {
        let mut menu = Table::menu([ColumnKind::Words], self.cursor);
        for family in self.entries.chunk_by(|a, b| a.family == b.family) {
            menu.add_heading(family[0].family.title());
            for entry in family {
                menu.add([entry.title]);
            }
        }
        menu
    }
}

impl Screen for Gallery {
    fn page(&self, _context: &Context) -> Page<'_> {
        let entry = self.entries[self.cursor];
        let game = || {
            let game = &self.demo.game;
            let summary = &game.game().start().piles()[0].rule().profile().summary;
            let typed = one_line(entry.samples[0].text().muted());
            group([
                board(Scene::new(game, self.reveal), Telling::Moves),
                remark(summary),
                typed.optional(),
            ])
        };
        let place = format!("  {} of {}", self.cursor + 1, self.entries.len());
        let name = one_line(entry.title.accent() + place.muted());
        Page::new("All the games")
            .aside(entry.family.title())
            .spread(Spread::Wide)
            .with(first_that_fits([
                side_by_side([self.menu().into(), game()]),
                group([name, game()]),
            ]))
    }

    fn bindings(&self) -> Vec<Binding> {
        vec![
            keys::ENTER.named("play", "Play this game"),
            keys::UP_DOWN,
            keys::REVEAL,
            keys::EXPLORE,
        ]
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        let index = moved_cursor(self.cursor, self.entries.len(), action);
        self.highlight(index, context);
        let start = self.demo.game.start();
        match action {
            Action::Reveal => {
                // The answer is for a game or the analysis board, where a teacher can close it.
                self.reveal = match self.reveal.next_for(start.position()) {
                    Reveal::Sum => Reveal::None,
                    next => next,
                };
            }
            Action::Explore => context.go_to(Destination::Explore(start)),
            Action::Confirm | Action::Choose(_) => {
                let game = Destination::play(start, Rival::Perfect, Starter::Me, &context.settings);
                context.go_to(game);
            }
            _ => {}
        }
    }

    fn highlight(&mut self, index: usize, context: &Context) {
        if index != self.cursor {
            self.cursor = index;
            self.demo = Demo::of(self.entries[index], context);
        }
    }

    fn deadline(&self) -> Option<Duration> {
        self.demo.next_move
    }

    fn tick(&mut self, context: &mut Context) {
        self.demo.advance(context.now);
    }

    fn resumed(&mut self, context: &mut Context) {
        self.demo = Demo::of(self.entries[self.cursor], context);
    }

    fn about(&self) -> String {
        "In each of these games, the last move wins. Under the rule is the game as you would type \
         it, in a sum or with other numbers."
            .into()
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
        let position = entry.samples[0].text().parse().expect("a sample parses");
        let start = Solved::new(position).expect("a sample is in reach");
        Self {
            game: SolvedGame::new(start),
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
