//! Two students playing each other, or one playing the computer.

use super::{ClassResult, Seat, SeatId};
use crate::ai::{Solved, SolvedGame};
use crate::game::{Move, Player};

#[derive(Debug, Clone)]
struct Student {
    seat: SeatId,
    name: String,
}

impl Student {
    fn at(seat: &Seat) -> Self {
        Self {
            seat: seat.id,
            name: seat.name.clone(),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Pair {
    pub game: SolvedGame,
    /// The first player, then the second. `None` is the computer.
    players: [Option<Student>; 2],
}

impl Pair {
    pub(super) fn new(start: &Solved, first: &Seat, second: Option<&Seat>) -> Self {
        Self {
            game: SolvedGame::new(start.clone()),
            players: [Some(Student::at(first)), second.map(Student::at)],
        }
    }

    /// `None` for the computer.
    pub fn student_name(&self, side: Player) -> Option<&str> {
        Some(&self.players[side.index()].as_ref()?.name)
    }

    pub fn name(&self, side: Player) -> &str {
        self.student_name(side).unwrap_or("Computer")
    }

    pub fn names(&self) -> [&str; 2] {
        [self.name(Player::First), self.name(Player::Second)]
    }

    pub fn to_move(&self) -> Player {
        self.game.game().to_move()
    }

    pub fn seats(&self) -> impl Iterator<Item = SeatId> {
        self.players.iter().flatten().map(|student| student.seat)
    }

    /// The name of the player to move, and whether they have dropped out.
    pub fn mover(&self, away: &[SeatId]) -> String {
        let side = self.to_move();
        let name = self.name(side);
        let is_away = away.iter().any(|&seat| self.side_of(seat) == Some(side));
        if is_away {
            format!("{name} (away)")
        } else {
            name.into()
        }
    }

    pub fn includes(&self, seat: SeatId) -> bool {
        self.side_of(seat).is_some()
    }

    pub fn side_of(&self, seat: SeatId) -> Option<Player> {
        self.players
            .iter()
            .position(|player| player.as_ref().is_some_and(|student| student.seat == seat))
            .map(Player::after)
    }

    /// The seat of the player to move. `None` is the computer.
    pub(super) fn seat_to_move(&self) -> Option<SeatId> {
        let student = self.players[self.to_move().index()].as_ref()?;
        Some(student.seat)
    }

    /// Makes the move if it is `mover`'s turn, and returns the results if that ends the game.
    pub(super) fn play(&mut self, mover: Option<SeatId>, proposed: Move) -> Vec<ClassResult> {
        if mover != self.seat_to_move() || self.game.position().check(proposed).is_err() {
            return Vec::new();
        }
        self.game.play(proposed).ok();
        self.results()
    }

    /// Once the game is over, starts it again with the sides changed.
    pub(super) fn rematch(&mut self) {
        if self.game.position().is_over() {
            self.players.reverse();
            self.game = SolvedGame::new(self.game.start());
        }
    }

    /// The computer takes over from a student who has left the class for good.
    pub(super) fn replace(&mut self, seat: SeatId) {
        if let Some(side) = self.side_of(seat) {
            self.players[side.index()] = None;
        }
    }

    /// One for each student, once the game is over.
    fn results(&self) -> Vec<ClassResult> {
        let game = self.game.game();
        let Some(winner) = game.winner() else {
            return Vec::new();
        };
        let mut results = Vec::new();
        for side in [Player::First, Player::Second] {
            let Some(student) = &self.players[side.index()] else {
                continue;
            };
            let outcome = if side == winner { "won" } else { "lost" };
            let answer = format!("{outcome} against {}", self.name(side.other()));
            let result = ClassResult::new(&student.name, "pairs", game.start(), answer, None);
            results.push(result);
        }
        results
    }
}
