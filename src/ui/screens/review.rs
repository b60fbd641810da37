//! A finished game, move by move, with the time that each move took, and what it did to its player's chances.

use std::time::Duration;

use itertools::Itertools;

use crate::ai::explain::ways_to_win;
use crate::ai::{Mark, SolvedGame};
use crate::game::Player;
use crate::learn::{Conditions, Match};
use crate::play::{Contest, Reveal};
use crate::text::list;
use crate::ui::Destination;
use crate::ui::input::{Action, Binding, keys};
use crate::ui::page::{
    Button, Page, Person, Scene, Sides, Spread, Stake, Telling, Text, Tone, Toned, board, buttons,
    group, labelled, paragraph,
};
use crate::ui::screen::{Context, Screen};

pub struct Review {
    played: Match,
    /// The game, wound back to just before the move under review.
    game: SolvedGame,
    /// For a game against a friend on another computer: their name, and the viewer's side.
    friend: Option<(String, Player)>,
}

impl Review {
    /// Opens on the first mistake, if there was one. The game has at least one move.
    pub fn new(played: Match) -> Self {
        let mut review = Self {
            game: played.game().clone(),
            played,
            friend: None,
        };
        let first_mistake = review.mistakes().next();
        review.go_to(first_mistake.unwrap_or(0));
        review
    }

    pub fn against(friend: &str, played: Match, you: Player) -> Self {
        Self {
            friend: Some((friend.into(), you)),
            ..Self::new(played)
        }
    }

    fn marks(&self) -> &[Mark] {
        self.played.game().marks()
    }

    fn mistakes(&self) -> impl Iterator<Item = usize> {
        self.marks()
            .iter()
            .positions(|&mark| mark == Mark::GaveItAway)
    }

    fn sides(&self) -> Sides<'_> {
        match &self.friend {
            None => Sides::against(self.played.rival(), self.played.you()),
            Some((name, you)) => Sides::seen_by(Person::You, *you, Person::Named(name)),
        }
    }

    /// Playing on would take the place of a match that has games to come.
    fn can_play_on(&self) -> bool {
        self.friend.is_none() && !self.played.is_between_games()
    }

    /// How the choice of who starts went, where the win changed hands, and any forfeit.
    fn summary(&self) -> Text {
        let choice = self.played.time_to_choose().map(|time| {
            let side = self.played.chooser();
            let name = self.sides().person(side).opening();
            let turn = if side == Player::First {
                "first"
            } else {
                "second"
            };
            let was_right = (self.marks()[0] != Mark::NothingToBeDone) == (side == Player::First);
            let verdict = if was_right {
                "That was the winning side."
            } else {
                "That gave the win away."
            };
            format!(
                "{name} chose to go {turn}, after {}. {verdict} ",
                seconds(time)
            )
        });
        let turns = Vec::from_iter(self.mistakes().map(|index| index + 1));
        let changes = match turns[..] {
            [] => "No move was a mistake.".into(),
            [turn] => format!("The win changed hands at move {turn}."),
            _ => format!("The win changed hands at moves {}.", list(turns, "and")),
        };
        let forfeit = self
            .played
            .forfeit()
            .zip(self.played.winner())
            .map(|(how, winner)| {
                let words = how.words(self.sides().person(winner.other()).opening());
                let time = self.played.time_on(self.marks().len()).map(seconds);
                format!(" {words}").plain() + time.map(|time| format!(" That turn took {time}."))
            });
        Text::from(choice) + changes + forfeit
    }

    fn index(&self) -> usize {
        self.game.marks().len()
    }

    fn go_to(&mut self, index: usize) {
        let index = index.min(self.marks().len() - 1);
        while self.index() > index && self.game.undo().is_some() {}
        while self.index() < index && self.game.redo().is_some() {}
    }

    fn status(&self) -> Text {
        let now = self.game.now();
        let mark = self.marks()[self.index()];
        let mover = self.game.game().to_move();
        let name = self.sides().person(mover).opening();
        let other = self.sides().person(mover.other()).name();
        let made = self.game.game().next_undone();
        let made = made
            .map(|made| now.position().move_words(made).past())
            .unwrap_or_default();
        let detail = match mark {
            Mark::KeptTheWin => format!("It left {other} in a trap."),
            Mark::NothingToBeDone => format!("{name} had no winning move."),
            Mark::GaveItAway => ways_to_win(now, "  Explore shows more winning moves."),
        };
        let time = self
            .played
            .time_on(self.index())
            .map(|it| format!(", after {}", seconds(it)));
        let (_, words, tone) = mark_style(mark, mover, self.sides().viewer);
        Text::lines([
            labelled(name, format!("{made}{}.", time.unwrap_or_default())),
            words.toned(tone) + " " + detail,
        ])
    }
}

impl Screen for Review {
    fn page(&self, _context: &Context) -> Page<'_> {
        let viewer = self.sides().viewer;
        let timeline = self.marks().iter().enumerate().map(|(index, &mark)| {
            let (symbol, _, tone) = mark_style(mark, Player::after(index), viewer);
            let time = self
                .played
                .time_on(index)
                .map(|it| format!(" {:.0}s", it.as_secs_f64()).muted());
            Button {
                key: String::new(),
                label: format!("{}{symbol}", index + 1).toned(tone) + time,
                action: Action::Choose(index),
                is_current: index == self.index(),
            }
        });
        let mut scene = Scene::new(&self.game, Reveal::Sum).between(self.sides());
        scene.focus = self.game.game().next_undone().cloned();
        Page::new("Review")
            .aside(format!(
                "move {} of {}",
                self.index() + 1,
                self.marks().len()
            ))
            .spread(Spread::Full)
            .with(group([
                buttons("", timeline),
                paragraph(self.summary()).optional(),
                board(scene, Telling::Commentary(self.status())),
            ]))
    }

    fn gives_answers(&self) -> bool {
        true
    }

    fn bindings(&self) -> Vec<Binding> {
        let step = keys::SIDEWAYS.named("step", "The move before or after");
        let retry = keys::RETRY.named("retry from here", "Play on from before this move");
        let retry = self.can_play_on().then_some(retry);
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
            Action::Retry => {
                // This replaces the review and the finished game beneath it.
                context.close();
                context.close();
                context.go_to(Destination::Resume {
                    game: self.game.clone(),
                    you: Some(self.played.you()),
                    // The answer has been seen, so the game goes on as practice.
                    conditions: Conditions {
                        contest: Contest::default(),
                        ..self.played.conditions().afresh()
                    },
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

fn seconds(time: Duration) -> String {
    format!("{:.1} s", time.as_secs_f64())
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
