//! Rounds of games in pairs, and the standings. The computer plays anyone who has no partner.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rand::prelude::*;
use serde::{Deserialize, Serialize};

use super::result::Away;
use super::{COMPUTER, ClassResult, ResultKind, Roster, Seat, SeatId, short_name};
use crate::ai::{SeededRng, Solved, SolvedGame};
use crate::game::{Move, Player};
use crate::learn::Match;

#[derive(Debug, Clone)]
pub struct Pairs {
    pub start: Solved,
    /// Rounds count from 1.
    pub round: u32,
    pub stage: PairsStage,
    pub games: Vec<Arc<Pair>>,
    pub(super) entrants: BTreeMap<SeatId, Entrant>,
}

/// What the projector shows. Games go on, and count, at either stage.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PairsStage {
    Playing,
    Standings,
}

/// One student's rounds so far. This is part of the saved format.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Entrant {
    #[serde(skip)]
    pub name: String,
    /// Whether the teacher has let the projector show that name.
    #[serde(skip)]
    pub may_be_named: bool,
    pub points: u32,
    /// How often the student has had the first move.
    starts: u32,
    /// Each round's partner. `None` is the computer.
    met: Vec<Option<SeatId>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    Named,
    Anonymous,
}

impl Naming {
    pub fn other(self) -> Self {
        match self {
            Self::Named => Self::Anonymous,
            Self::Anonymous => Self::Named,
        }
    }
}

impl Pairs {
    pub(super) fn new(start: Solved, roster: &Roster, rng: &mut SeededRng) -> Self {
        let mut pairs = Self {
            start,
            round: 0,
            stage: PairsStage::Playing,
            games: Vec::new(),
            entrants: BTreeMap::new(),
        };
        pairs.begin_round(roster, rng);
        pairs
    }

    pub fn pair_of(&self, seat: SeatId) -> Option<&Pair> {
        Some(&self.games[self.index_of(seat)?])
    }

    fn index_of(&self, seat: SeatId) -> Option<usize> {
        let mut games = self.games.iter();
        games.position(|pair| pair.side_of(seat).is_some())
    }

    /// Whether a game that counts is half played, and the teacher has not yet shown the standings.
    pub fn is_under_way(&self) -> bool {
        let is_half_played = |pair: &Arc<Pair>| !pair.is_decided && pair.played.moves_made() > 0;
        self.stage == PairsStage::Playing && self.games.iter().any(is_half_played)
    }

    pub fn points_of(&self, seat: SeatId) -> u32 {
        self.entrants.get(&seat).map_or(0, |entrant| entrant.points)
    }

    /// The entrants with their places, most points first. Equal points share a place.
    pub fn standings(&self) -> Vec<(usize, &Entrant)> {
        let mut entrants = Vec::from_iter(self.entrants.values());
        entrants.sort_by_key(|entrant| Reverse(entrant.points));
        let ahead_of = |one: &Entrant| entrants.partition_point(|other| other.points > one.points);
        entrants
            .iter()
            .map(|&one| (ahead_of(one) + 1, one))
            .collect()
    }

    pub fn naming(&self) -> Naming {
        if self.entrants.values().any(|entrant| entrant.may_be_named) {
            Naming::Named
        } else {
            Naming::Anonymous
        }
    }

    /// The teacher has seen only the present entrants' names, so a latecomer's name stays hidden.
    pub(super) fn set_naming(&mut self, naming: Naming) {
        for entrant in self.entrants.values_mut() {
            entrant.may_be_named = naming == Naming::Named;
        }
    }

    /// The games whose players the projector may name.
    pub fn named_games(&self) -> Vec<Arc<Pair>> {
        let may_be_named = |seat| self.entrants.get(&seat).is_some_and(|it| it.may_be_named);
        let games = self.games.iter().cloned();
        games
            .filter(|pair| pair.seats().all(may_be_named))
            .collect()
    }

    /// `into` takes over the game of `from` if it has none, and gains its points, up to one a
    /// round.
    pub(super) fn merge(&mut self, from: SeatId, into: SeatId) {
        if let (None, Some(index)) = (self.index_of(into), self.index_of(from)) {
            let players = Arc::make_mut(&mut self.games[index]).players.iter_mut();
            for student in players.flatten().filter(|student| student.seat == from) {
                student.seat = into;
            }
        }
        if let Some(other) = self.entrants.remove(&from) {
            let entrant = self.entrants.entry(into).or_default();
            entrant.points = entrant.points.saturating_add(other.points).min(self.round);
            entrant.met.extend(other.met);
        }
    }

    fn times_met(&self, seat: SeatId, partner: Option<SeatId>) -> usize {
        let met = self.entrants.get(&seat).map(|entrant| &entrant.met);
        met.into_iter()
            .flatten()
            .filter(|&&it| it == partner)
            .count()
    }

    /// Pairs students with similar points who have not met. An odd one out plays the computer.
    pub(super) fn begin_round(&mut self, roster: &Roster, rng: &mut SeededRng) {
        self.round = self.round.saturating_add(1);
        self.stage = PairsStage::Playing;
        self.games.clear();
        let mut waiting = Vec::from_iter(roster.students_here());
        waiting.shuffle(rng);
        waiting.sort_by_key(|seat| Reverse(self.points_of(seat.id)));
        if waiting.len() % 2 == 1 {
            let from_the_bottom = (0..waiting.len()).rev();
            let odd_one = from_the_bottom.min_by_key(|&it| self.times_met(waiting[it].id, None));
            self.add_game(waiting.remove(odd_one.unwrap_or(0)), None);
        }
        while let [one, others @ ..] = &waiting[..] {
            let one = *one;
            let meetings = |&index: &usize| self.times_met(one.id, Some(others[index].id));
            let nearest = (0..others.len()).min_by_key(meetings).unwrap_or(0);
            let other = waiting.remove(nearest + 1);
            waiting.remove(0);
            let starts = |seat: &Seat| self.entrants.get(&seat.id).map_or(0, |it| it.starts);
            if starts(other) < starts(one) {
                self.add_game(other, Some(one));
            } else {
                self.add_game(one, Some(other));
            }
        }
    }

    fn add_game(&mut self, first: &Seat, second: Option<&Seat>) {
        let entrant = self.entrant(first);
        entrant.starts = entrant.starts.saturating_add(1);
        entrant.met.push(second.map(|seat| seat.id));
        if let Some(second) = second {
            self.entrant(second).met.push(Some(first.id));
        }
        self.games
            .push(Arc::new(Pair::new(&self.start, first, second)));
    }

    fn entrant(&mut self, seat: &Seat) -> &mut Entrant {
        let entrant = self.entrants.entry(seat.id).or_default();
        entrant.name = short_name(&seat.name);
        entrant
    }

    /// Updates names and presence from the roster. A student with no game plays the computer.
    pub(super) fn sync(&mut self, roster: &Roster) {
        for pair in &mut self.games {
            // The computer takes the side of anyone who is no longer a student.
            let players = SIDES.map(|side| pair.player(side)?.as_in(roster));
            if players != pair.players {
                Arc::make_mut(pair).players = players;
            }
        }
        self.games.retain(|pair| pair.seats().next().is_some());
        self.entrants.retain(|&id, entrant| {
            let seat = roster.student(id);
            seat.inspect(|seat| entrant.name = short_name(&seat.name))
                .is_some()
        });
        let playing = BTreeSet::from_iter(self.games.iter().flat_map(|pair| pair.seats()));
        for seat in roster.students_here() {
            if !playing.contains(&seat.id) {
                self.add_game(seat, None);
            }
        }
    }

    /// Returns the results if the move ends a game.
    pub(super) fn play(&mut self, seat: SeatId, mover: Mover, proposed: Move) -> Vec<ClassResult> {
        let Some(index) = self.index_of(seat) else {
            return Vec::new();
        };
        let pair = Arc::make_mut(&mut self.games[index]);
        let was_played = pair.play(seat, mover, proposed);
        let Some(winner) = pair.played.winner().filter(|_| was_played) else {
            return Vec::new();
        };
        let results = pair.results(winner);
        if pair.is_decided {
            return results;
        }
        pair.decide(winner);
        for side in SIDES {
            // Nobody chose to face a rival who never errs, so finishing against it is enough.
            let has_a_point = side == winner || pair.is_computers(side.other());
            if let Some(student) = pair.player(side).filter(|_| !pair.is_computers(side))
                && let Some(entrant) = self.entrants.get_mut(&student.seat)
            {
                entrant.points = entrant.points.saturating_add(has_a_point.into());
            }
        }
        results
    }

    pub(super) fn rematch(&mut self, seat: SeatId) {
        if let Some(index) = self.index_of(seat) {
            Arc::make_mut(&mut self.games[index]).rematch();
        }
    }
}

const SIDES: [Player; 2] = [Player::First, Player::Second];

#[derive(Debug, Clone)]
pub struct Pair {
    pub played: Match,
    /// The first player, then the second. `None` is the computer.
    pub(super) players: [Option<Student>; 2],
    /// Whether the game that counts is over. Any later one is a rematch.
    pub is_decided: bool,
    /// The indices of the moves in this game that the computer made.
    pub computers_moves: Vec<usize>,
}

impl Pair {
    fn new(start: &Solved, first: &Seat, second: Option<&Seat>) -> Self {
        Self {
            played: Match::between_people(SolvedGame::new(start.clone())),
            players: [Some(Student::at(first)), second.map(Student::at)],
            is_decided: false,
            computers_moves: Vec::new(),
        }
    }

    pub(super) fn player(&self, side: Player) -> Option<&Student> {
        self.players[side.index()].as_ref()
    }

    /// `None` if the computer has this side.
    pub fn student_name(&self, side: Player) -> Option<&str> {
        Some(&self.player(side)?.name)
    }

    pub fn name(&self, side: Player) -> &str {
        self.student_name(side).unwrap_or(COMPUTER)
    }

    pub fn whereabouts(&self, side: Player) -> Whereabouts {
        self.player(side)
            .map_or(Whereabouts::Here, |student| student.whereabouts)
    }

    /// Whether the computer has this side, or has moved for it in this game.
    pub fn is_computers(&self, side: Player) -> bool {
        self.player(side).is_none_or(|student| student.had_stand_in)
    }

    pub fn to_move(&self) -> Player {
        self.played.to_move()
    }

    pub fn seats(&self) -> impl Iterator<Item = SeatId> {
        self.players.iter().flatten().map(|student| student.seat)
    }

    pub fn side_of(&self, seat: SeatId) -> Option<Player> {
        let is_theirs = |side: &Player| self.player(*side).is_some_and(|it| it.seat == seat);
        SIDES.into_iter().find(is_theirs)
    }

    /// Who won the game that counts.
    pub fn first_winner(&self) -> Option<&str> {
        let winner = self.players.iter().flatten().find(|it| it.won_first_game);
        self.is_decided
            .then(|| winner.map_or(COMPUTER, |student| &student.name))
    }

    /// Whether the computer has moved for either student in this game.
    pub fn had_stand_in(&self) -> bool {
        self.players
            .iter()
            .flatten()
            .any(|student| student.had_stand_in)
    }

    /// Whether the side to move is the computer's own, or that of a student who is away.
    pub fn computer_may_move(&self) -> bool {
        let mover = self.player(self.to_move());
        !self.played.position().is_over()
            && mover.is_none_or(|it| it.whereabouts != Whereabouts::Here)
    }

    /// Once the computer has stood in for a student, it keeps moving until they are back.
    pub(super) fn awaits_the_computer(&self) -> bool {
        self.computer_may_move() && self.is_computers(self.to_move())
    }

    /// Makes the move that `seat` has sent, if it is the mover's turn. Returns whether it did.
    fn play(&mut self, seat: SeatId, mover: Mover, proposed: Move) -> bool {
        let side = self.to_move();
        let is_their_turn = match mover {
            Mover::Student => self.side_of(seat) == Some(side),
            Mover::Computer => self.computer_may_move(),
        };
        if !is_their_turn || self.played.play(proposed).is_err() {
            return false;
        }
        if mover == Mover::Computer {
            self.computers_moves.push(self.played.moves_made() - 1);
            if let Some(student) = &mut self.players[side.index()] {
                student.had_stand_in = true;
            }
        }
        true
    }

    /// Makes the game that has just ended the one that counts.
    fn decide(&mut self, winner: Player) {
        self.is_decided = true;
        if let Some(student) = &mut self.players[winner.index()] {
            student.won_first_game = true;
        }
    }

    /// Once the game is over, starts it again with the sides changed.
    fn rematch(&mut self) {
        if self.played.position().is_over() {
            self.players.reverse();
            self.computers_moves.clear();
            self.played = Match::between_people(SolvedGame::new(self.played.game().start()));
            for student in self.players.iter_mut().flatten() {
                student.had_stand_in &= student.whereabouts != Whereabouts::Here;
            }
        }
    }

    /// One result for each student in the finished game.
    fn results(&self, winner: Player) -> Vec<ClassResult> {
        let was_away = |side: Player| self.player(side).is_some_and(|it| it.had_stand_in);
        let result = |side: Player| {
            let seat = self.player(side)?.seat;
            Some(ClassResult {
                won: Some(side == winner),
                rival: self.player(side.other()).map(|rival| rival.seat),
                rematch: self.is_decided,
                away: match (was_away(side), was_away(side.other())) {
                    (false, false) => None,
                    (true, false) => Some(Away::Student),
                    (false, true) => Some(Away::Rival),
                    (true, true) => Some(Away::Both),
                },
                ..ClassResult::new(seat, ResultKind::Pairs, self.played.game().game().start())
            })
        };
        SIDES.into_iter().filter_map(result).collect()
    }
}

/// Who makes a move that a student sends in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mover {
    Student,
    Computer,
}

/// A student in a pair. This is part of the saved format.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Student {
    pub seat: SeatId,
    #[serde(skip)]
    name: String,
    #[serde(skip)]
    whereabouts: Whereabouts,
    /// Whether the computer has moved for them in this game.
    had_stand_in: bool,
    won_first_game: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Whereabouts {
    Here,
    Dropped,
    /// The student was cut off with everyone else when the server stopped, so will probably return.
    #[default]
    NotBackYet,
}

impl Student {
    fn at(seat: &Seat) -> Self {
        Self {
            seat: seat.id,
            name: short_name(&seat.name),
            whereabouts: Whereabouts::Here,
            had_stand_in: false,
            won_first_game: false,
        }
    }

    /// This student as the roster now has them, or `None` if they are no longer a student.
    fn as_in(&self, roster: &Roster) -> Option<Self> {
        let seat = roster.student(self.seat)?;
        let whereabouts = match self.whereabouts {
            _ if seat.is_here => Whereabouts::Here,
            Whereabouts::Here => Whereabouts::Dropped,
            away => away,
        };
        Some(Self {
            name: short_name(&seat.name),
            whereabouts,
            ..*self
        })
    }
}
