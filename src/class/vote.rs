//! The class against the computer, one vote for each move.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use rand::prelude::*;

use super::computer;
use super::roster::Roster;
use super::{ClassResult, Seat, SeatId};
use crate::ai::{Outcome, SeededRng, Solved, SolvedGame};
use crate::game::Move;

/// Small enough for any reader of JSON to keep exact.
const BALLOTS: Range<u64> = 0..1 << 52;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Votes can be cast and changed, and the tally is hidden.
    Open,
    Shown,
    /// The winning moves are marked too.
    Marked,
}

/// A move that someone has voted for.
#[derive(Debug, Clone, Copy)]
pub struct Candidate {
    pub made: Move,
    pub votes: usize,
}

/// The class moves first.
#[derive(Debug, Clone)]
pub struct Vote {
    pub game: SolvedGame,
    pub stage: Stage,
    votes: BTreeMap<SeatId, Move>,
    /// Names this round in the saved results.
    ballot: u64,
}

impl Vote {
    pub(super) fn new(start: Solved, rng: &mut SeededRng) -> Self {
        Self {
            game: SolvedGame::new(start),
            stage: Stage::Open,
            votes: BTreeMap::new(),
            ballot: rng.random_range(BALLOTS),
        }
    }

    pub fn vote_of(&self, seat: SeatId) -> Option<Move> {
        self.votes.get(&seat).copied()
    }

    pub fn has_votes(&self) -> bool {
        !self.votes.is_empty()
    }

    /// Most popular first.
    pub fn tally(&self) -> Vec<Candidate> {
        let mut counts = BTreeMap::<Move, usize>::new();
        for &made in self.votes.values() {
            *counts.entry(made).or_default() += 1;
        }
        let mut tally: Vec<Candidate> = counts
            .into_iter()
            .map(|(made, votes)| Candidate { made, votes })
            .collect();
        tally.sort_by_key(|candidate| Reverse(candidate.votes));
        tally
    }

    /// The moves with the most votes: several in a tie.
    pub fn leaders(&self) -> Vec<Move> {
        let tally = self.tally();
        let most = tally.first().map_or(0, |leader| leader.votes);
        tally
            .iter()
            .filter(|candidate| candidate.votes == most)
            .map(|candidate| candidate.made)
            .collect()
    }

    /// The computer's answer to a move, or `None` if that move ends the game.
    pub fn reply_to(&self, chosen: Move, rng: &mut SeededRng) -> Option<Move> {
        computer::choose(&self.game.now().after(chosen).ok()?, rng)
    }

    /// Returns the result to save, if the vote counts and is a change.
    pub(super) fn cast(&mut self, seat: &Seat, proposed: Move) -> Option<ClassResult> {
        let now = self.game.now();
        let position = now.position();
        if self.stage != Stage::Open || position.check(proposed).is_err() {
            return None;
        }
        let made = position.listed_form(proposed);
        if self.votes.insert(seat.id, made) == Some(made) {
            return None;
        }
        // From a lost position, no vote is right or wrong.
        let correct = (now.outcome() == Outcome::Win).then(|| now.wins(made));
        Some(ClassResult {
            ballot: Some(self.ballot),
            ..ClassResult::new(&seat.name, "vote", position, position.words(made), correct)
        })
    }

    /// Takes out of the tally anyone who is no longer a student.
    pub(super) fn keep_students(&mut self, roster: &Roster) {
        self.votes.retain(|&seat, _| roster.is_student(seat));
        if self.votes.is_empty() {
            self.stage = Stage::Open;
        }
    }

    /// Shows the tally, and after that the winning moves. Showing it makes the votes final.
    pub(super) fn reveal_more(&mut self) {
        self.stage = match self.stage {
            Stage::Open if self.votes.is_empty() => Stage::Open,
            Stage::Open => Stage::Shown,
            Stage::Shown | Stage::Marked => Stage::Marked,
        };
    }

    /// Plays one of the leaders and the computer's reply. Returns whether it did.
    pub(super) fn play(&mut self, chosen: Move, reply: Option<Move>) -> bool {
        if self.stage == Stage::Open || !self.leaders().contains(&chosen) {
            return false;
        }
        self.game.play(chosen).ok();
        if let Some(reply) = reply {
            self.game.play(reply).ok();
        }
        self.votes.clear();
        self.ballot += 1;
        self.stage = Stage::Open;
        true
    }
}
