//! Every game, by family. The chosen one has its rule in a sentence, and plays itself once.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::home;
use crate::ai::{Opponent, Solved, SolvedGame, Strength};
use crate::game::{Entry, REGISTRY};
use crate::play::{Motion, Reveal, Rival, Starter};
use crate::ui::canvas::{
    Canvas, cells, cut_bottom, cut_right, cut_top, inset, middle, part, window,
};
use crate::ui::keys::{self, Action, Binding};
use crate::ui::screen::{Context, Heading, Screen};
use crate::ui::widgets::{Scene, caption, hairline, moved_cursor};
use crate::ui::{Destination, theme};

const LIST_WIDTH: u16 = 22;
const WIDEST_PAGE: u16 = 140;
const TALLEST_PAGE: u16 = 42;
/// A narrower window shows one entry's name, in place of the list.
const WIDTH_FOR_LIST: u16 = 60;
/// The rule in words, and how the game is typed.
const WORDS_ROWS: u16 = 3;
const BETWEEN_MOVES: Duration = Duration::from_millis(1_300);
/// The showing is the same each time.
const SEED: u64 = 1;

pub struct Gallery {
    /// By family, and otherwise in the registry's order.
    entries: Vec<&'static Entry>,
    cursor: usize,
    /// The entry that a long list is centred on. Only keys change it, so that none slides under
    /// the mouse.
    anchor: usize,
    reveal: Reveal,
    showing: Showing,
}

/// A game that the computer plays against itself, and then sets up again.
struct Showing {
    game: SolvedGame,
    player: Opponent,
    next_move: Option<Duration>,
}

impl Showing {
    fn of(entry: &Entry, context: &Context) -> Self {
        let position = entry.samples[0].text().parse().expect("a sample parses");
        let start = Solved::new(position).expect("a sample is in reach");
        let motions = [context.settings.motion, context.allowed_motion];
        Self {
            game: SolvedGame::new(start),
            player: Opponent::new(Strength::Perfect, SEED),
            next_move: (motions == [Motion::On; 2]).then_some(context.now + BETWEEN_MOVES),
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

impl Gallery {
    pub fn new(context: &Context) -> Self {
        let mut entries = Vec::from_iter(REGISTRY);
        entries.sort_by_key(|entry| entry.family);
        Self {
            showing: Showing::of(entries[0], context),
            entries,
            cursor: 0,
            anchor: 0,
            reveal: Reveal::None,
        }
    }

    fn go_to(&mut self, index: usize, context: &Context) {
        if index != self.cursor {
            self.cursor = index;
            self.showing = Showing::of(self.entries[index], context);
        }
    }

    fn lines(&self) -> Vec<ListLine> {
        let mut lines = Vec::new();
        let mut family = None;
        for (index, entry) in self.entries.iter().enumerate() {
            if family.replace(entry.family) != Some(entry.family) {
                lines.push(ListLine::Heading(entry.family.title()));
            }
            lines.push(ListLine::Entry(index));
        }
        lines
    }

    fn draw_list(&self, canvas: &mut Canvas, area: Rect) {
        let mut lines = self.lines();
        let headings = lines.len() - self.entries.len();
        if cells(lines.len() + headings) <= area.height {
            let spaced = |line: ListLine| match line {
                ListLine::Heading(_) => vec![ListLine::Blank, line],
                _ => vec![line],
            };
            lines = lines.into_iter().flat_map(spaced).skip(1).collect();
        }
        let anchor = lines
            .iter()
            .position(|&it| it == ListLine::Entry(self.anchor));
        let shown = window(lines.len(), anchor.unwrap_or(0), area.height.into());
        let area = middle(area, area.width, cells(shown.len()));
        for (y, &line) in (0..).zip(&lines[shown.clone()]) {
            let row = part(area, 0, y, area.width, 1);
            match line {
                ListLine::Blank => {}
                ListLine::Heading(title) => {
                    hairline(canvas, row);
                    canvas.write(row, 0, 0, format!("{title} "), theme::STRONG);
                }
                ListLine::Entry(index) => {
                    let (pointer, style) = if index == self.cursor {
                        ("▸", theme::ACCENT)
                    } else {
                        (" ", theme::PLAIN)
                    };
                    let text = format!("{pointer} {}", self.entries[index].title);
                    canvas.write(row, 0, 0, text, style);
                    canvas.hit(row, Action::Choose(index));
                }
            }
        }
        if shown.start > 0 {
            let arrow = canvas.right(area, 0, Span::styled(" ↑", theme::MUTED));
            canvas.hit(arrow, Action::Up);
        }
        if shown.end < lines.len() {
            let last_row = area.height.saturating_sub(1);
            let arrow = canvas.right(area, last_row, Span::styled(" ↓", theme::MUTED));
            canvas.hit(arrow, Action::Down);
        }
    }

    /// The list as one line, for a narrow window.
    fn draw_name(&self, canvas: &mut Canvas, row: Rect) {
        let name = Span::styled(self.entries[self.cursor].title, theme::ACCENT);
        let number = format!("  {} of {}", self.cursor + 1, self.entries.len());
        canvas.centre(row, 0, vec![name, Span::styled(number, theme::MUTED)]);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum ListLine {
    Blank,
    Heading(&'static str),
    Entry(usize),
}

impl Screen for Gallery {
    fn heading(&self, _context: &Context) -> Heading {
        Heading::new("All the games", self.entries[self.cursor].family.title())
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
        self.go_to(
            moved_cursor(self.cursor, self.entries.len(), action),
            context,
        );
        let start = self.showing.game.start();
        match action {
            Action::Up | Action::Down => self.anchor = self.cursor,
            Action::Reveal => {
                // The answer is for a game or the analysis board, where a teacher can close it.
                self.reveal = match self.reveal.next_for(start.position()) {
                    Reveal::Sum => Reveal::None,
                    next => next,
                };
            }
            Action::Explore => context.go_to(Destination::Explore(start)),
            Action::Confirm | Action::Choose(_) => {
                let game = home::game(start, Rival::Perfect, Starter::Me, &context.settings);
                context.go_to(game);
            }
            _ => {}
        }
    }

    fn hover(&mut self, action: Action, context: &mut Context) {
        if let Action::Choose(index) = action {
            self.go_to(index, context);
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let page = middle(inset(area, 1, 0), WIDEST_PAGE, TALLEST_PAGE);
        let rest = if area.width >= WIDTH_FOR_LIST {
            let (list, rest) = cut_right(page, page.width - LIST_WIDTH);
            self.draw_list(canvas, list);
            inset(rest, 1, 0)
        } else {
            let (name, rest) = cut_top(page, 1);
            self.draw_name(canvas, name);
            rest
        };
        let (picture, words) = cut_bottom(rest, WORDS_ROWS);
        let game = &self.showing.game;
        Scene::new(game, self.reveal).draw_without_words(canvas, picture);
        let start = game.game().start();
        let (rule, typed) = cut_bottom(words, u16::from(area.width >= WIDTH_FOR_LIST));
        caption(
            canvas,
            rule,
            start.piles()[0].rule().profile().summary.as_str(),
        );
        let text = self.entries[self.cursor].samples[0].text();
        canvas.centre(typed, 0, Line::styled(text, theme::MUTED));
    }

    fn deadline(&self) -> Option<Duration> {
        self.showing.next_move
    }

    fn tick(&mut self, context: &mut Context) {
        self.showing.advance(context.now);
    }

    fn resumed(&mut self, context: &mut Context) {
        self.showing = Showing::of(self.entries[self.cursor], context);
    }

    fn about(&self) -> String {
        "In each of these games, the last move wins. Under the rule is the game as you would type \
         it, in a sum or with other numbers."
            .into()
    }
}
