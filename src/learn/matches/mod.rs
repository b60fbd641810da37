//! One game being played, wherever it is shown: its turns, the opponent, undo, hints, the score and saving.

mod clock;

use std::time::Duration;

use rand::prelude::*;

use self::clock::Thinking;
use super::ladder::Aid;
use super::puzzle::Puzzle;
use super::store::{Conditions, GameId};
use super::{ProgressStore, Record, SavedGame, Score, Update};
use crate::ai::{Mark, Opponent, SeededRng, Solved, SolvedGame};
use crate::game::{IllegalMove, Move, Player, Position};
use crate::play::{Contest, Reveal, Rival, Starter, deal_like};

#[derive(Debug, Clone)]
pub struct Match {
    game: SolvedGame,
    conditions: Conditions,
    /// The side that "you" play. `None` while the person is still choosing.
    you: Option<Player>,
    computer: Option<Opponent>,
    /// How many hints have been asked for on this turn.
    hints: usize,
    /// `None` unless it is a person's turn.
    thinking: Option<Thinking>,
    /// The side that lost before the last move, and how.
    forfeit: Option<(Player, Forfeit)>,
    /// A position in which you have just missed a win.
    unsaved_mistake: Option<Position>,
    /// The next game has piles of about these sizes.
    model: Solved,
    /// The number of moves and the turn when it was last saved.
    saved_at: Option<(usize, Awaiting)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Forfeit {
    OutOfTime,
    Resigned,
}

impl Forfeit {
    pub fn words(self, loser: &str) -> String {
        match self {
            Self::OutOfTime => format!("{loser} ran out of time."),
            Self::Resigned => format!("{loser} resigned."),
        }
    }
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
    pub fn new(start: Solved, mut conditions: Conditions, rng: &mut SeededRng) -> Self {
        // Between two people, only a choice that each makes in turn is fair.
        let is_a_duel = conditions.rival == Rival::Human && conditions.contest.is_on();
        if is_a_duel {
            conditions.starter = Starter::Ask;
        }
        let has_a_choice = conditions.rival.has_you() || is_a_duel;
        let chosen = has_a_choice.then(|| conditions.starter.side(rng));
        // Nobody is asked who starts a game that is already over.
        let you = chosen
            .unwrap_or(Some(Player::First))
            .or(start.position().is_over().then_some(Player::First));
        Self::resume(SolvedGame::new(start), conditions, you, rng)
    }

    pub fn resume(
        game: SolvedGame,
        conditions: Conditions,
        you: Option<Player>,
        rng: &mut SeededRng,
    ) -> Self {
        // A beginner who has found the idea should not have to show it fifteen times over, and a
        // contest should not be lost on time to an opponent that takes one chip a move.
        let is_brisk = conditions.level().is_some_and(|level| level.chapter == 0)
            || conditions.contest.is_on();
        let computer = conditions
            .rival
            .strength()
            .map(|it| Opponent::new(it, rng.random()));
        Self {
            computer: computer.map(|it| if is_brisk { it.brisk() } else { it }),
            conditions,
            you,
            ..Self::between_people(game)
        }
    }

    /// A match with no computer, which is never saved as anyone's game to continue.
    pub fn between_people(game: SolvedGame) -> Self {
        Self {
            model: game.start(),
            game,
            conditions: Conditions::new(Rival::Human, Starter::Me, Reveal::None),
            you: Some(Player::First),
            computer: None,
            hints: 0,
            thinking: None,
            forfeit: None,
            unsaved_mistake: None,
            saved_at: None,
        }
    }

    /// Stops the computer from dragging out a game that it has lost.
    pub fn brisk(mut self) -> Self {
        self.computer = self.computer.map(Opponent::brisk);
        self
    }

    /// A game between two people, which begins with one of them choosing who starts. That one is "you".
    pub fn with_a_choice(start: Solved, contest: Contest) -> Self {
        let mut played = Self::between_people(SolvedGame::new(start));
        (played.conditions.starter, played.conditions.contest) = (Starter::Ask, contest);
        Self {
            you: None,
            ..played
        }
    }

    /// A game with fresh piles of about the sizes of `model`.
    pub fn dealt_like(model: Solved, conditions: Conditions, rng: &mut SeededRng) -> Self {
        Self::new(model, conditions, rng).next_game(rng)
    }

    /// The next game on the same terms, with fresh piles.
    pub fn next_game(&self, rng: &mut SeededRng) -> Self {
        let mut deal = || deal_like(&self.model, self.conditions.starter, rng);
        let start = deal();
        let is_a_repeat = start.position() == self.game.game().start();
        let start = if is_a_repeat { deal() } else { start };
        self.followed_by(start, rng)
    }

    /// The next game on the same terms. It is the match's next game, if that is not over.
    pub fn followed_by(&self, start: Solved, rng: &mut SeededRng) -> Self {
        let mut conditions = self.conditions.afresh();
        if !self.is_match_over() {
            conditions.score = self.score();
        }
        let next = if conditions.starter != Starter::Random || !conditions.rival.has_you() {
            Self::new(start, conditions, rng)
        } else {
            // The deal has already tossed the coin.
            let game = SolvedGame::new(start);
            let favourite = game.favourite();
            Self::resume(game, conditions, Some(favourite), rng)
        };
        Self {
            model: self.model.clone(),
            ..next
        }
    }

    pub fn contest(&self) -> Contest {
        self.conditions.contest
    }

    /// The score of the contest, with this game if it is over.
    pub fn score(&self) -> Score {
        let mut score = self.conditions.score;
        if self.contest().is_on() && self.winner().is_some() {
            score.note(self.have_you_won());
        }
        score
    }

    pub fn is_match_over(&self) -> bool {
        let Score { ours, theirs } = self.score();
        self.contest().is_won_by(ours.max(theirs))
    }

    /// Whether a match has more games to come after this one, which is over.
    pub fn is_between_games(&self) -> bool {
        self.contest().wins.is_some() && self.winner().is_some() && !self.is_match_over()
    }

    /// The side of the person who chooses who starts. Two people take turns to choose.
    pub fn chooser(&self) -> Player {
        let Score { ours, theirs } = self.conditions.score;
        if self.rival().has_you() || (ours + theirs).is_multiple_of(2) {
            self.you()
        } else {
            self.you().other()
        }
    }

    /// The name of the person or the computer on this side.
    pub fn name(&self, side: Player) -> &'static str {
        self.rival().names()[usize::from(side != self.you())]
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
        let by_forfeit = self.forfeit.map(|(loser, _)| loser.other());
        by_forfeit.or(self.game.game().winner())
    }

    pub fn forfeit(&self) -> Option<Forfeit> {
        self.forfeit.map(|(_, how)| how)
    }

    /// The side of the person who must act now.
    pub fn on_the_clock(&self) -> Option<Player> {
        match self.turn() {
            Awaiting::Undecided => Some(self.chooser()),
            Awaiting::Person => Some(self.to_move()),
            Awaiting::Computer | Awaiting::Won(_) => None,
        }
    }

    /// Ends the game with a loss for the person whose turn it is, or for you.
    pub fn give_up(&mut self, how: Forfeit) {
        let loser = self.on_the_clock().unwrap_or(self.you());
        self.you = Some(self.you());
        (self.forfeit, self.thinking) = (Some((loser, how)), None);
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

    /// `side` is the one that the [chooser](Self::chooser) takes.
    pub fn choose_side(&mut self, side: Player) {
        let is_yours = self.chooser() == self.you();
        self.you
            .get_or_insert(if is_yours { side } else { side.other() });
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
        if self.forfeit.is_some() {
            return Err(IllegalMove::GameOver);
        }
        let (before, is_yours) = (self.position().clone(), self.to_move() == self.you());
        self.game.play(made)?;
        if is_yours && self.rival().has_you() && self.game.marks().last() == Some(&Mark::GaveItAway)
        {
            self.unsaved_mistake = Some(before);
        }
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
        if rewind == Rewind::Retry {
            (self.conditions.millis, self.thinking) = (Vec::new(), None);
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

    /// Keeps your latest mistake from coming back as a puzzle, which would show its answer.
    pub fn forget_the_mistake(&mut self) {
        self.unsaved_mistake = None;
    }

    /// Call this after every change. A new turn starts the clock afresh, and saves the game or its result.
    pub fn save(&mut self, store: &mut impl ProgressStore, now: Duration) {
        // A mistake comes back as a puzzle, so it must need no file and no long solve.
        let mistake = self.unsaved_mistake.take().filter(|it| !it.names_a_file());
        if let Some(puzzle) = mistake.and_then(Puzzle::of) {
            let (at, position) = (store.timestamp(), puzzle.position.to_string());
            store.save(Record::Mistake { at, position });
        }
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
        // A contest is kept from its first moment, since it has a score or a clock to lose.
        let has_begun = moves > 0 || self.contest().is_on() || self.conditions.id.is_some();
        if !self.rival().has_you() || !has_begun {
            return;
        }
        if self.winner().is_some() {
            let result =
                self.conditions
                    .result(self.game.game(), self.have_you_won(), store.timestamp());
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
            let has_played = moves > you.index()
                || self.conditions.attempt.is_some()
                || self.conditions.score != Score::default();
            if !has_played && store.unfinished().is_some() {
                return;
            }
            store.give_up_unfinished();
            self.conditions.id = Some(GameId::random());
        }
        self.keep(store, Update::Keep);
    }

    fn keep(&self, store: &mut impl ProgressStore, update: fn(Box<SavedGame>) -> Update) {
        let saved = SavedGame::of(&self.game, self.you, self.conditions.clone());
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
