//! Two students playing each other, or one playing the computer.

use serde::{Deserialize, Serialize};

use super::result::Away;
use super::{ClassResult, ResultKind, Roster, Seat, SeatId, short_name};
use crate::ai::{Solved, SolvedGame};
use crate::game::{Move, Player};
use crate::learn::Match;

/// Results name it as a rival, so no student may have its name.
pub const COMPUTER: &str = "Computer";
pub(super) const SIDES: [Player; 2] = [Player::First, Player::Second];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Whereabouts {
    Here,
    Dropped,
    /// Cut off with everyone else when the server stopped, and so likely to be on their way.
    #[default]
    NotBackYet,
}

/// Who makes a move that a student sends in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mover {
    Student,
    Computer,
}

/// This is part of the saved format.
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

    /// `None` if they are no longer a student.
    pub(super) fn as_in(&self, roster: &Roster) -> Option<Self> {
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
    pub(super) fn new(start: &Solved, first: &Seat, second: Option<&Seat>) -> Self {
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

    /// `None` for the computer.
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

    /// Once it has stood in for someone, it goes on until they are back.
    pub(super) fn awaits_the_computer(&self) -> bool {
        self.computer_may_move() && self.is_computers(self.to_move())
    }

    /// Makes the move that `seat` has sent, if it is the mover's turn. Returns whether it did.
    pub(super) fn play(&mut self, seat: SeatId, mover: Mover, proposed: Move) -> bool {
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
    pub(super) fn decide(&mut self, winner: Player) {
        self.is_decided = true;
        if let Some(student) = &mut self.players[winner.index()] {
            student.won_first_game = true;
        }
    }

    /// Once the game is over, starts it again with the sides changed.
    pub(super) fn rematch(&mut self) {
        if self.played.position().is_over() {
            self.players.reverse();
            self.computers_moves.clear();
            self.played = Match::between_people(SolvedGame::new(self.played.game().start()));
            for student in self.players.iter_mut().flatten() {
                student.had_stand_in &= student.whereabouts != Whereabouts::Here;
            }
        }
    }

    /// One for each student in the finished game.
    pub(super) fn results(&self, winner: Player) -> Vec<ClassResult> {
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
