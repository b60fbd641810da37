//! One game being played, wherever it is shown: its turns, the opponent, undo, hints, the clock and saving.

use std::time::Duration;

use rand::prelude::*;

use super::ladder::{Aid, Attempt};
use super::store::{Conditions, GameId};
use super::{ProgressStore, SavedGame, Update};
use crate::ai::{Opponent, SeededRng, Solved, SolvedGame};
use crate::game::{IllegalMove, Move, Player, Position};
use crate::play::{Reveal, Rival, Starter};

#[derive(Debug, Clone)]
pub struct Match {
    game: SolvedGame,
    conditions: Conditions,
    /// The side that "you" play. `None` while the person is still choosing.
    you: Option<Player>,
    computer: Option<Opponent>,
    /// How many hints have been asked for on this turn.
    hints: usize,
    /// During a person's turn: from when their time has yet to be counted.
    thinking_since: Option<Duration>,
    /// The number of moves and the turn when it was last saved.
    saved_at: Option<(usize, Awaiting)>,
}

/// What a match is waiting for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Awaiting {
    /// The person's choice of who starts.
    Undecided,
    Person,
    Computer,
    Won(Player),
}

/// A way to go through the moves that have been made. Each passes over the computer's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rewind {
    Undo,
    Redo,
    /// Back to the start.
    Retry,
}

impl Match {
    pub fn new(start: Solved, conditions: Conditions, rng: &mut SeededRng) -> Self {
        let chosen = conditions
            .rival
            .has_you()
            .then(|| conditions.starter.side(rng));
        // Nobody is asked who starts a game that is already over.
        let you = chosen
            .unwrap_or(Some(Player::First))
            .or(start.position().is_over().then_some(Player::First));
        Self {
            you,
            ..Self::resume(SolvedGame::new(start), conditions, Player::First, rng)
        }
    }

    pub fn resume(
        game: SolvedGame,
        conditions: Conditions,
        you: Player,
        rng: &mut SeededRng,
    ) -> Self {
        // A beginner who has found the idea should not have to show it fifteen times over.
        let is_brisk = conditions.level().is_some_and(|level| level.chapter == 0);
        let computer = conditions
            .rival
            .strength()
            .map(|it| Opponent::new(it, rng.random()));
        Self {
            computer: computer.map(|it| if is_brisk { it.brisk() } else { it }),
            conditions,
            you: Some(you),
            ..Self::between_people(game)
        }
    }

    /// A match with no computer, which is never saved as anyone's game to continue.
    pub fn between_people(game: SolvedGame) -> Self {
        Self {
            game,
            conditions: Conditions::new(Rival::Human, Starter::Me, Reveal::None),
            you: Some(Player::First),
            computer: None,
            hints: 0,
            thinking_since: None,
            saved_at: None,
        }
    }

    /// Stops the computer from dragging out a game that it has lost.
    pub fn brisk(mut self) -> Self {
        self.computer = self.computer.map(Opponent::brisk);
        self
    }

    /// The next game on the same terms.
    pub fn followed_by(&self, start: Solved, rng: &mut SeededRng) -> Self {
        let conditions = self.conditions.afresh();
        if conditions.starter != Starter::Random || !conditions.rival.has_you() {
            return Self::new(start, conditions, rng);
        }
        // The deal has already tossed the coin.
        let game = SolvedGame::new(start);
        let favourite = game.favourite();
        Self::resume(game, conditions, favourite, rng)
    }

    pub fn game(&self) -> &SolvedGame {
        &self.game
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    pub fn conditions(&self) -> &Conditions {
        &self.conditions
    }

    pub fn rival(&self) -> Rival {
        self.conditions.rival
    }

    /// The first player, until a side has been chosen.
    pub fn you(&self) -> Player {
        self.you.unwrap_or(Player::First)
    }

    pub fn to_move(&self) -> Player {
        self.game.game().to_move()
    }

    pub fn moves_made(&self) -> usize {
        self.game.marks().len()
    }

    pub fn winner(&self) -> Option<Player> {
        self.game.game().winner()
    }

    pub fn have_you_won(&self) -> bool {
        self.winner() == Some(self.you())
    }

    pub fn turn(&self) -> Awaiting {
        match (self.winner(), self.you) {
            (Some(winner), _) => Awaiting::Won(winner),
            (None, None) => Awaiting::Undecided,
            (None, Some(you)) if self.rival().computer_moves(self.to_move(), you) => {
                Awaiting::Computer
            }
            (None, Some(_)) => Awaiting::Person,
        }
    }

    /// Whether a person has made a move in a game that is not over.
    pub fn is_in_progress(&self) -> bool {
        self.rival() != Rival::Watch
            && self.moves_made() > self.you().index()
            && self.winner().is_none()
    }

    pub fn choose_side(&mut self, side: Player) {
        self.you.get_or_insert(side);
        self.hints = 0;
    }

    /// The move that the computer would make, if it is its turn.
    pub fn computers_move(&mut self) -> Option<Move> {
        if self.turn() != Awaiting::Computer {
            return None;
        }
        self.computer.as_mut()?.choose(self.game.now())
    }

    pub fn play(&mut self, made: Move) -> Result<(), IllegalMove> {
        self.game.play(made)?;
        self.hints = 0;
        Ok(())
    }

    /// Taking a move back costs a level's stars, as a hint does.
    pub fn rewind(&mut self, rewind: Rewind) {
        let (has_you, you, moves_before) = (self.rival().has_you(), self.you(), self.moves_made());
        let is_computers = |game: &SolvedGame| has_you && game.game().to_move() != you;
        match rewind {
            Rewind::Undo => self.game.back(is_computers),
            Rewind::Redo => self.game.forward(is_computers),
            Rewind::Retry => self.game.restart(is_computers),
        }
        self.hints = 0;
        if self.moves_made() < moves_before {
            self.conditions.note_aid(Aid::Hint);
        }
        match (rewind, self.winner()) {
            // A game that has had its result is a new one when it is played from the start.
            (Rewind::Retry, None) if self.conditions.counted => {
                (self.conditions.id, self.conditions.counted) = (None, false);
            }
            (Rewind::Redo, Some(_)) => self.conditions.counted = true,
            _ => {}
        }
    }

    /// How many hints have been asked for on this turn.
    pub fn hints(&self) -> usize {
        self.hints
    }

    pub fn ask_for_hint(&mut self) {
        self.hints += 1;
        self.conditions.note_aid(Aid::Hint);
    }

    /// A level's first hint of each turn is its method, so long as the game can still be won.
    pub fn method(&self) -> Option<&'static str> {
        let can_win = self.you.is_none() || self.game.favourite() == self.you();
        let level = self
            .conditions
            .level()
            .filter(|_| self.hints == 1 && can_win)?;
        level.method()
    }

    pub fn set_reveal(&mut self, reveal: Reveal) {
        self.conditions.reveal = reveal;
        self.conditions.note_aid(Aid::of(reveal));
    }

    /// Whether you, or player 1, won a game whose result is not saved. Each result is given once.
    pub fn take_unsaved_result(&mut self) -> Option<bool> {
        let is_due = self.winner().is_some() && !self.rival().has_you() && !self.conditions.counted;
        self.conditions.counted |= is_due;
        is_due.then(|| self.have_you_won())
    }

    /// The time that a person has spent since it was last counted, if it is their turn.
    pub fn thinking(&self, now: Duration) -> Option<Duration> {
        self.thinking_since.map(|since| now.saturating_sub(since))
    }

    /// Takes time in which nobody could see the game off the clock.
    pub fn was_hidden_for(&mut self, time: Duration) {
        if let Some(since) = &mut self.thinking_since {
            *since += time;
        }
    }

    /// Counts the time so far toward a level's par. The next save keeps it.
    pub fn count_time(&mut self, now: Duration) {
        self.conditions.attempt = self.attempt(now);
        self.thinking_since =
            matches!(self.turn(), Awaiting::Undecided | Awaiting::Person).then_some(now);
    }

    /// The try at a level, as it would stand if this turn ended now.
    pub fn attempt(&self, now: Duration) -> Option<Attempt> {
        let mut attempt = self.conditions.attempt.clone()?;
        attempt.note_thought(self.thinking(now).unwrap_or_default());
        Some(attempt)
    }

    /// Call this after every change. A new turn starts the clock afresh, and saves the game or its result.
    pub fn save(&mut self, store: &mut impl ProgressStore, now: Duration) {
        let point = Some((self.moves_made(), self.turn()));
        if std::mem::replace(&mut self.saved_at, point) != point {
            self.count_time(now);
            self.save_moves(store);
        } else if store.is_keeping(&self.conditions) {
            self.keep(store, Update::Amend);
        }
    }

    /// Keeps the game to continue, or saves its result. Only games against the computer are saved.
    pub fn save_moves(&mut self, store: &mut impl ProgressStore) {
        let (moves, you) = (self.moves_made(), self.you());
        if !self.rival().has_you() || (moves == 0 && self.conditions.id.is_none()) {
            return;
        }
        if self.winner().is_some() {
            let result = self
                .conditions
                .result(self.game.game(), you, store.timestamp());
            let was_counted = std::mem::replace(&mut self.conditions.counted, true);
            return match (self.conditions.id, was_counted) {
                (Some(id), false) => store.update(Update::Result(id, result)),
                (Some(id), true) => store.update(Update::Forget(id)),
                (None, false) => store.save(result),
                (None, true) => {}
            };
        }
        if self.conditions.id.is_none() {
            // On the ladder, letting the computer start is itself a choice.
            let has_played = moves > you.index() || self.conditions.attempt.is_some();
            if !has_played && store.unfinished().is_some() {
                return;
            }
            store.give_up_unfinished();
            self.conditions.id = Some(GameId::random());
        }
        self.keep(store, Update::Keep);
    }

    fn keep(&self, store: &mut impl ProgressStore, update: fn(Box<SavedGame>) -> Update) {
        let saved = SavedGame::of(&self.game, self.you(), self.conditions.clone());
        if store.unfinished() != Some(&saved) {
            store.update(update(saved.into()));
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Win,
    Mistake,
    Unavoidable,
}

impl Ending {
    pub const ALL: [Self; 3] = [Self::Win, Self::Mistake, Self::Unavoidable];

    pub fn words(self) -> &'static str {
        match self {
            Self::Win => "A win",
            Self::Mistake => "A mistake: I could have won",
            Self::Unavoidable => "A loss: no move could have won",
        }
    }

    pub fn of(game: &SolvedGame, player: Player) -> Self {
        if game.game().winner() == Some(player) {
            Self::Win
        } else if game.mistakes(player).next().is_some() {
            Self::Mistake
        } else {
            Self::Unavoidable
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn whoever_starts_a_game_that_is_over_has_lost_it() {
        for (starter, have_you_won) in [
            (Starter::Computer, true),
            (Starter::Me, false),
            (Starter::Ask, false),
        ] {
            let start = Solved::new("0".parse().unwrap()).unwrap();
            let conditions = Conditions::new(Rival::PERFECT, starter, Reveal::None);
            let played = Match::new(start, conditions, &mut SeededRng::seed_from_u64(1));
            assert_eq!(played.have_you_won(), have_you_won);
        }
    }
}
