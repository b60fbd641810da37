//! The class against the computer, one vote for each move.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use itertools::Itertools;
use rand::prelude::*;
use serde::{Deserialize, Serialize};

use super::result::BALLOTS;
use super::{Board, ClassResult, ResultKind, Roster, Seat, SeatId};
use crate::ai::{Opponent, Outcome, SeededRng, Solved, SolvedGame, Strength};
use crate::game::{Move, Player};
use crate::learn::drill::Kind;

/// A game by vote, in which the class moves first, or else a vote on one move of a demonstration.
#[derive(Debug, Clone)]
pub struct Vote {
    pub game: SolvedGame,
    /// The demonstration that goes on after this vote.
    pub board: Option<Arc<Board>>,
    pub stage: VoteStage,
    pub(super) votes: BTreeMap<SeatId, Move>,
    /// The votes before the class voted again on this move.
    pub(super) earlier: BTreeMap<SeatId, Move>,
    /// Names this round in the saved results.
    pub(super) ballot: u64,
    /// Seats with this id or a higher one were made during the vote. They count only while they are
    /// connected, or anyone could vote again under another name.
    pub(super) first_new_seat: Option<SeatId>,
    /// The seats made during the vote that are not connected.
    pub(super) uncounted: BTreeSet<SeatId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum VoteStage {
    /// Votes can be cast and changed, and the tally is hidden.
    Open,
    Shown,
    /// The winning moves are marked too.
    Marked,
}

/// A move that someone has voted for.
#[derive(Debug, Clone)]
pub struct Candidate {
    pub made: Move,
    pub votes: usize,
    /// The move's votes in the previous ballot, if the class has voted again.
    pub before: Option<usize>,
}

impl Vote {
    pub(super) fn new(game: SolvedGame, roster: &Roster, rng: &mut SeededRng) -> Self {
        Self {
            game,
            board: None,
            stage: VoteStage::Open,
            votes: BTreeMap::new(),
            earlier: BTreeMap::new(),
            ballot: rng.random_range(BALLOTS),
            first_new_seat: Some(roster.unused_id()),
            uncounted: BTreeSet::new(),
        }
    }

    pub fn vote_of(&self, seat: SeatId) -> Option<Move> {
        let made = self.votes.get(&seat).cloned();
        made.filter(|_| !self.uncounted.contains(&seat))
    }

    fn counted(&self, votes: &BTreeMap<SeatId, Move>) -> Vec<Move> {
        let counted = votes
            .iter()
            .filter(|(seat, _)| !self.uncounted.contains(seat));
        counted.map(|(_, made)| made.clone()).collect()
    }

    pub fn has_votes(&self) -> bool {
        !self.counted(&self.votes).is_empty()
    }

    pub fn is_repeated(&self) -> bool {
        !self.earlier.is_empty()
    }

    /// The candidates, most popular first. A move that has lost all of its votes is still listed.
    pub fn tally(&self) -> Vec<Candidate> {
        let (votes, earlier) = (self.counted(&self.votes), self.counted(&self.earlier));
        let mut tally = Vec::new();
        for made in BTreeSet::from_iter(votes.iter().chain(&earlier)) {
            let count = |votes: &[Move]| votes.iter().filter(|&it| it == made).count();
            tally.push(Candidate {
                made: made.clone(),
                votes: count(&votes),
                before: self.is_repeated().then(|| count(&earlier)),
            });
        }
        tally.sort_by_key(|candidate| Reverse(candidate.votes));
        tally
    }

    /// The moves with the most votes: several in a tie.
    pub fn leaders(&self) -> Vec<Move> {
        let leaders = self.tally().into_iter().max_set_by_key(|it| it.votes);
        leaders.into_iter().map(|leader| leader.made).collect()
    }

    /// The computer's answer to a move, or `None` if that move ends the game.
    pub fn reply_to(&self, chosen: Move, rng: &mut SeededRng) -> Option<Move> {
        perfect_move(&self.game.now().after(chosen).ok()?, rng)
    }

    /// Returns the result to save, if the vote counts and is a change.
    pub(super) fn cast(&mut self, seat: &Seat, proposed: Move) -> Option<ClassResult> {
        let now = self.game.now();
        let position = now.position();
        if self.stage != VoteStage::Open {
            return None;
        }
        let made = position.listed_form(&position.resolve(&proposed).ok()?);
        if self.votes.insert(seat.id, made.clone()).as_ref() == Some(&made) {
            return None;
        }
        Some(ClassResult {
            answer: Some(position.words(&made)),
            // From a lost position, no vote is right or wrong.
            correct: (now.outcome() == Outcome::Win).then(|| now.wins(&made)),
            ballot: Some(self.ballot),
            idea: Some(Kind::Move.idea().into()),
            ..ClassResult::new(seat.id, ResultKind::Vote, position)
        })
    }

    pub(super) fn withdraw(&mut self, seat: SeatId) {
        self.votes.remove(&seat);
        self.earlier.remove(&seat);
    }

    /// If both seats have voted, the vote of `into` stands.
    pub(super) fn merge(&mut self, from: SeatId, into: SeatId) {
        for votes in [&mut self.votes, &mut self.earlier] {
            if let Some(made) = votes.remove(&from) {
                votes.entry(into).or_insert(made);
            }
        }
    }

    /// Takes out of the tally anyone who is no longer a student, and the new seats that have left.
    pub(super) fn sync(&mut self, roster: &Roster) {
        let is_new = |seat: &&Seat| self.first_new_seat.is_some_and(|first| seat.id >= first);
        let gone = roster
            .students()
            .filter(is_new)
            .filter(|seat| !seat.is_here);
        self.uncounted = gone.map(|seat| seat.id).collect();
        for votes in [&mut self.votes, &mut self.earlier] {
            votes.retain(|&seat, _| roster.student(seat).is_some());
        }
        if self.votes.is_empty() {
            self.stage = VoteStage::Open;
        }
    }

    /// Shows the tally, and after that the winning moves. Once it is shown, nobody can vote.
    pub(super) fn reveal_more(&mut self) {
        self.stage = match self.stage {
            VoteStage::Open if !self.has_votes() => VoteStage::Open,
            VoteStage::Open => VoteStage::Shown,
            VoteStage::Shown | VoteStage::Marked => VoteStage::Marked,
        };
    }

    /// Plays one of the leaders and the computer's reply. Returns whether it did.
    pub(super) fn play(&mut self, chosen: Move, reply: Option<Move>) -> bool {
        if self.stage == VoteStage::Open || !self.leaders().contains(&chosen) {
            return false;
        }
        self.game.play(chosen).ok();
        if let Some(reply) = reply {
            self.game.play(reply).ok();
        }
        self.reopen(BTreeMap::new());
        true
    }

    /// Opens a closed vote afresh, and keeps its tally to compare. Returns whether it did.
    pub(super) fn again(&mut self) -> bool {
        let is_closed = self.stage != VoteStage::Open;
        if is_closed {
            self.reopen(self.votes.clone());
        }
        is_closed
    }

    /// Takes back the class's last move, with any reply. Returns whether there was one.
    pub(super) fn undo(&mut self) -> bool {
        let has_moved = !self.game.marks().is_empty();
        if has_moved {
            self.game
                .back(|game| game.game().to_move() != Player::First);
            self.reopen(BTreeMap::new());
        }
        has_moved
    }

    fn reopen(&mut self, earlier: BTreeMap<SeatId, Move>) {
        self.earlier = earlier;
        self.votes.clear();
        self.ballot = self.ballot.wrapping_add(1);
        self.stage = VoteStage::Open;
    }
}

/// `None` if the game is over.
pub fn perfect_move(solved: &Solved, rng: &mut SeededRng) -> Option<Move> {
    Opponent::new(Strength::Perfect, rng.random()).choose(solved)
}
