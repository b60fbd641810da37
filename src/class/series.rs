//! Games between a host and a friend. To make each fair, one sets the piles and the other chooses
//! who starts, and they change these parts every game.

use super::student_name::same_name;
use super::{Roster, Seat, SeatId, short_name};
use crate::ai::{Solved, SolvedGame};
use crate::game::{Move, Player};
use crate::learn::Match;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Party {
    Host,
    Friend,
}

impl Party {
    pub fn other(self) -> Self {
        match self {
            Self::Host => Self::Friend,
            Self::Friend => Self::Host,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Contestant {
    /// `None` while the place is open to whoever comes next.
    seat: Option<SeatId>,
    /// Empty until somebody has had the place.
    pub name: String,
    pub is_here: bool,
    pub wins: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// The setter may still change the piles.
    Setting,
    /// The other party is to say who starts.
    Choosing,
    Playing,
    /// The game is over, and this party has asked for another.
    Over(Option<Party>),
}

/// What a party can do.
#[derive(Debug)]
pub enum Deed {
    /// Puts other piles on the board, without setting them yet.
    Offer(Box<Solved>),
    SetPiles,
    ChooseStarter(Party),
    Move(Move),
    /// Asks for another game, or agrees to one. These are the piles that it will offer.
    Rematch(Box<Solved>),
    /// Gives the friend's place to someone else, with a fresh score.
    OpenPlace,
}

#[derive(Debug, Clone)]
pub struct Series {
    contestants: [Contestant; 2],
    pub phase: Phase,
    /// Before play begins, this holds the piles.
    pub played: Match,
    pub setter: Party,
    starter: Party,
    /// The seat that last had the friend's place, which cannot take it straight back.
    replaced: Option<SeatId>,
    pub spectators: usize,
}

impl Series {
    /// `phase` says whether the host has set the piles already.
    pub(super) fn new(host: &Seat, start: Solved, phase: Phase) -> Self {
        let contestant = |seat: Option<&Seat>| Contestant {
            seat: seat.map(|seat| seat.id),
            name: seat.map(|seat| short_name(&seat.name)).unwrap_or_default(),
            is_here: false,
            wins: 0,
        };
        Self {
            contestants: [Some(host), None].map(contestant),
            phase,
            played: Match::between_people(SolvedGame::new(start)),
            setter: Party::Host,
            starter: Party::Host,
            replaced: None,
            spectators: 0,
        }
    }

    pub fn contestant(&self, party: Party) -> &Contestant {
        &self.contestants[party as usize]
    }

    pub fn seat_of(&self, party: Party) -> Option<SeatId> {
        self.contestant(party).seat
    }

    /// `None` for a spectator.
    pub fn party_of(&self, seat: SeatId) -> Option<Party> {
        let mut parties = [Party::Host, Party::Friend].into_iter();
        parties.find(|&party| self.seat_of(party) == Some(seat))
    }

    pub fn side_of(&self, party: Party) -> Player {
        if party == self.starter {
            Player::First
        } else {
            Player::Second
        }
    }

    pub fn party_on(&self, side: Player) -> Party {
        match side {
            Player::First => self.starter,
            Player::Second => self.starter.other(),
        }
    }

    /// Who must act for the series to go on. `None` while either could ask for a rematch.
    pub fn awaited(&self) -> Option<Party> {
        match self.phase {
            Phase::Setting => Some(self.setter),
            Phase::Choosing => Some(self.setter.other()),
            Phase::Playing => Some(self.party_on(self.played.to_move())),
            Phase::Over(asker) => asker.map(Party::other),
        }
    }

    /// A deed that is out of turn changes nothing.
    pub(super) fn act(&mut self, party: Party, deed: Deed) {
        match (deed, self.phase) {
            (Deed::OpenPlace, _) if party == Party::Host => {
                let friend = &mut self.contestants[Party::Friend as usize];
                self.replaced = friend.seat.take().or(self.replaced);
            }
            _ if self.awaited() == Some(party.other()) => {}
            (Deed::Offer(start), Phase::Setting) => self.offer(*start),
            (Deed::SetPiles, Phase::Setting) => self.phase = Phase::Choosing,
            (Deed::ChooseStarter(starter), Phase::Choosing) => {
                (self.starter, self.phase) = (starter, Phase::Playing);
            }
            (Deed::Move(made), Phase::Playing) => self.play(made),
            (Deed::Rematch(_), Phase::Over(None)) => self.phase = Phase::Over(Some(party)),
            (Deed::Rematch(start), Phase::Over(Some(_))) => {
                (self.setter, self.phase) = (self.setter.other(), Phase::Setting);
                self.offer(*start);
            }
            _ => {}
        }
    }

    fn offer(&mut self, start: Solved) {
        self.played = Match::between_people(SolvedGame::new(start));
    }

    fn play(&mut self, made: Move) {
        if self.played.play(made).is_ok()
            && let Some(winner) = self.played.winner()
        {
            self.contestants[self.party_on(winner) as usize].wins += 1;
            self.phase = Phase::Over(None);
        }
    }

    /// Notes who is here. An open place goes to the guest who has been here longest.
    pub(super) fn sync(&mut self, roster: &Roster) {
        let guests = roster
            .students_here()
            .filter(|seat| self.party_of(seat.id).is_none());
        let guests = Vec::from_iter(guests);
        self.spectators = guests.len();
        let [host, friend] = &mut self.contestants;
        if friend.seat.is_none()
            && let Some(guest) = guests.iter().find(|guest| Some(guest.id) != self.replaced)
        {
            self.spectators -= 1;
            (host.wins, friend.wins) = (0, 0);
            (friend.seat, friend.name) = (Some(guest.id), short_name(&guest.name));
            if same_name(&friend.name, &host.name) {
                friend.name += "-2";
            }
            // The newcomer had no part in a game that is over.
            if let Phase::Over(_) = self.phase {
                (self.setter, self.phase) = (Party::Host, Phase::Setting);
                self.offer(self.played.game().start());
            }
        }
        for contestant in &mut self.contestants {
            let seat = contestant.seat.and_then(|id| roster.get(id));
            contestant.is_here = seat.is_some_and(|seat| seat.is_here);
        }
    }
}
