//! A finished game, move by move, with what each move did to its player's chances.

use crate::ai::explain::ways_to_win;
use crate::ai::{Mark, SolvedGame};
use crate::game::Player;
use crate::learn::Conditions;
use crate::play::Reveal;
use crate::ui::Destination;
use crate::ui::input::{Action, Binding, keys};
use crate::ui::page::{
    Button, Page, Person, Scene, Sides, Spread, Stake, Telling, Text, Tone, Toned, board, buttons,
    group, labelled,
};
use crate::ui::screen::{Context, Screen};

pub struct Review {
    /// The game, wound back to just before the move under review.
    game: SolvedGame,
    /// The marks of the whole game, of which there is at least one.
    marks: Vec<Mark>,
    you: Player,
    rival: Rival,
}

enum Rival {
    /// The game was played here on these conditions, and can be played on from any of its moves.
    Here(Conditions),
    /// A friend on another computer, by name.
    Friend(String),
}

impl Review {
    pub fn new(game: SolvedGame, you: Player, conditions: Conditions) -> Self {
        Self::of(game, you, Rival::Here(conditions))
    }

    pub fn against(friend: &str, game: SolvedGame, you: Player) -> Self {
        Self::of(game, you, Rival::Friend(friend.into()))
    }

    /// Opens on the first mistake, if there was one.
    fn of(game: SolvedGame, you: Player, rival: Rival) -> Self {
        let marks = game.marks().to_vec();
        let first_mistake = marks.iter().position(|&mark| mark == Mark::GaveItAway);
        let mut review = Self {
            game,
            marks,
            you,
            rival,
        };
        review.go_to(first_mistake.unwrap_or(0));
        review
    }

    fn sides(&self) -> Sides<'_> {
        match &self.rival {
            Rival::Here(conditions) => Sides::against(conditions.rival, self.you),
            Rival::Friend(name) => Sides::seen_by(Person::You, self.you, Person::Named(name)),
        }
    }

    fn index(&self) -> usize {
        self.game.marks().len()
    }

    fn go_to(&mut self, index: usize) {
        let index = index.min(self.marks.len() - 1);
        while self.index() > index && self.game.undo().is_some() {}
        while self.index() < index && self.game.redo().is_some() {}
    }

    fn status(&self) -> Text {
        let now = self.game.now();
        let mark = self.marks[self.index()];
        let mover = self.game.game().to_move();
        let name = self.sides().person(mover).opening();
        let other = self.sides().person(mover.other()).name();
        let made = self.game.game().next_undone();
        let made = made
            .map(|made| now.position().move_words(made).past())
            .unwrap_or_default();
        let detail = match mark {
            Mark::KeptTheWin => format!("It left {other} in a trap."),
            Mark::NothingToBeDone => "No move could have won.".into(),
            Mark::GaveItAway => ways_to_win(now, "  Press e to see more winning moves."),
        };
        let (_, words, tone) = mark_style(mark, mover, self.sides().viewer);
        Text::lines([
            labelled(name, format!("{made}.")),
            words.toned(tone) + " " + detail,
        ])
    }
}

impl Screen for Review {
    fn page(&self, _context: &Context) -> Page<'_> {
        let viewer = self.sides().viewer;
        let timeline = self.marks.iter().enumerate().map(|(index, &mark)| {
            let (symbol, _, tone) = mark_style(mark, Player::after(index), viewer);
            Button {
                key: String::new(),
                label: format!("{}{symbol}", index + 1).toned(tone),
                action: Action::Choose(index),
                is_current: index == self.index(),
            }
        });
        let mut scene = Scene::new(&self.game, Reveal::Sum).between(self.sides());
        scene.focus = self.game.game().next_undone().cloned();
        Page::new("Review")
            .aside(format!("move {} of {}", self.index() + 1, self.marks.len()))
            .spread(Spread::Full)
            .with(group([
                buttons("", timeline),
                board(scene, Telling::Commentary(self.status())),
            ]))
    }

    fn gives_answers(&self) -> bool {
        true
    }

    fn bindings(&self) -> Vec<Binding> {
        let step = keys::SIDEWAYS.named("step", "The move before or after");
        let retry = keys::RETRY.named("retry from here", "Play on from before this move");
        let retry = matches!(self.rival, Rival::Here(_)).then_some(retry);
        [step]
            .into_iter()
            .chain(retry)
            .chain([keys::EXPLORE, keys::ENDS])
            .collect()
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Left => self.go_to(self.index().saturating_sub(1)),
            Action::Right => self.go_to(self.index() + 1),
            Action::FarLeft => self.go_to(0),
            Action::FarRight => self.go_to(usize::MAX),
            Action::Choose(index) => self.go_to(index),
            Action::Explore => context.go_to(Destination::Explore(self.game.now().clone())),
            Action::Retry if let Rival::Here(conditions) = &self.rival => {
                // This replaces the review and the finished game beneath it.
                context.close();
                context.close();
                context.go_to(Destination::Resume {
                    game: self.game.clone(),
                    you: self.you,
                    conditions: conditions.clone(),
                });
            }
            _ => {}
        }
    }

    fn about(&self) -> String {
        "Each move has a mark. ✓ is a winning move. ✗ is a mistake: the player could have won. \
         · means that the player was in a trap, so no move could win."
            .into()
    }
}

/// A mark's symbol, words and tone. A move is good or bad only for a viewer who has a side.
fn mark_style(
    mark: Mark,
    mover: Player,
    viewer: Option<Player>,
) -> (&'static str, &'static str, Tone) {
    match mark {
        Mark::KeptTheWin if viewer == Some(mover) => ("✓", "A winning move.", Tone::Good),
        Mark::KeptTheWin => ("✓", "A winning move.", Tone::Strong),
        Mark::GaveItAway => ("✗", "A mistake.", Stake::of(viewer, mover.other()).tone()),
        Mark::NothingToBeDone => ("·", "This was a trap.", Tone::Muted),
    }
}
