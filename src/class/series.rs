//! Games between a host and a friend. To make each fair, one sets the piles and the other chooses
//! who starts, and they change these parts every game. In a contest, the piles are dealt.

use std::time::Duration;

use super::student_name::same_name;
use super::{Roster, Seat, SeatId, short_name};
use crate::ai::Solved;
use crate::game::{Move, Player};
use crate::learn::{Forfeit, Match};
use crate::play::Contest;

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
    pub wins: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// The setter may still change the piles.
    Setting,
    /// The other party is to say who starts.
    Choosing,
    Playing,
    /// The game is over, or a contest has yet to begin. This party has asked for the next game.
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
    Resign,
    /// Asks for another game, or agrees to one. These are the piles that it will offer.
    Rematch(Box<Solved>),
    /// Gives the friend's place to someone else, with a fresh score.
    OpenPlace,
    /// Turns the series into a contest, with piles like these.
    Propose(Contest, Box<Solved>),
    /// Asks for the clock to be looked at.
    CallTime,
    /// Takes the clock away, for a party who cannot see one.
    DropTheClock,
}

#[derive(Debug, Clone)]
pub struct Series {
    contestants: [Contestant; 2],
    pub phase: Phase,
    /// Before play begins, this holds the piles.
    pub played: Match,
    pub setter: Party,
    pub contest: Contest,
    /// Whether the contest had a clock, until a party came in plain mode.
    pub has_lost_its_clock: bool,
    /// A contest's games have piles of about these sizes.
    pub model: Solved,
    /// The seat that last had the friend's place, which cannot take it straight back.
    replaced: Option<SeatId>,
    pub spectators: usize,
}

impl Series {
    /// `phase` says whether the host has set the piles already.
    pub(super) fn new(host: &Seat, start: Solved, phase: Phase, contest: Contest) -> Self {
        let contestant = |seat: Option<&Seat>| Contestant {
            seat: seat.map(|seat| seat.id),
            name: seat.map(|seat| short_name(&seat.name)).unwrap_or_default(),
            is_here: false,
            wins: 0,
        };
        Self {
            contestants: [Some(host), None].map(contestant),
            phase,
            played: Match::with_a_choice(start.clone(), contest),
            setter: Party::Host,
            contest,
            has_lost_its_clock: false,
            model: start,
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
        let chooser = self.played.chooser();
        if party == self.setter {
            chooser.other()
        } else {
            chooser
        }
    }

    pub fn party_on(&self, side: Player) -> Party {
        if side == self.played.chooser() {
            self.setter.other()
        } else {
            self.setter
        }
    }

    pub fn is_match_over(&self) -> bool {
        self.contestants
            .iter()
            .any(|it| self.contest.is_won_by(it.wins))
    }

    /// Whether the first game of a contest is waiting for both to be ready.
    pub fn is_about_to_begin(&self) -> bool {
        matches!(self.phase, Phase::Over(_)) && self.played.winner().is_none()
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

    /// A deed that is out of turn, or too late, changes nothing. `now` is the time on a steady clock.
    pub(super) fn act(&mut self, party: Party, deed: Deed, now: Duration) {
        if self.is_in_a_game() && self.played.check_the_clock(now) {
            return self.note_any_result();
        }
        match (deed, self.phase) {
            (Deed::OpenPlace, _) if party == Party::Host => {
                let friend = &mut self.contestants[Party::Friend as usize];
                self.replaced = friend.seat.take().or(self.replaced);
            }
            (Deed::DropTheClock, _) if self.contest.clock.is_some() => {
                (self.contest, self.has_lost_its_clock) = (self.contest.without_a_clock(), true);
                self.played.drop_the_clock();
            }
            _ if self.awaited() == Some(party.other()) => {}
            (Deed::Offer(start), Phase::Setting) => self.offer(*start),
            (Deed::SetPiles, Phase::Setting) => self.phase = Phase::Choosing,
            (Deed::Propose(contest, start), Phase::Setting) => {
                (self.contest, self.model) = (contest, *start.clone());
                self.offer(*start);
                self.clear_the_score();
                self.phase = Phase::Over(None);
            }
            (Deed::ChooseStarter(starter), Phase::Choosing) => {
                self.played
                    .choose_side(Player::after(usize::from(starter != party)));
                self.phase = Phase::Playing;
            }
            (Deed::Move(made), Phase::Playing) => {
                self.played.play(made).ok();
                self.note_any_result();
            }
            (Deed::Resign, Phase::Choosing | Phase::Playing) => {
                self.played.give_up(Forfeit::Resigned);
                self.note_any_result();
            }
            (Deed::Rematch(_), Phase::Over(None)) => self.phase = Phase::Over(Some(party)),
            (Deed::Rematch(start), Phase::Over(Some(_))) => self.begin_the_next_game(*start),
            _ => {}
        }
        if self.is_in_a_game() {
            self.played.count_time(now);
        }
    }

    pub fn is_in_a_game(&self) -> bool {
        matches!(self.phase, Phase::Choosing | Phase::Playing)
    }

    fn offer(&mut self, start: Solved) {
        self.played = Match::with_a_choice(start, self.contest);
    }

    fn begin_the_next_game(&mut self, start: Solved) {
        if !self.is_about_to_begin() {
            self.setter = self.setter.other();
        }
        if self.is_match_over() {
            self.clear_the_score();
        }
        self.offer(start);
        self.phase = if self.contest.is_on() {
            Phase::Choosing
        } else {
            Phase::Setting
        };
    }

    fn clear_the_score(&mut self) {
        self.contestants.iter_mut().for_each(|it| it.wins = 0);
    }

    fn note_any_result(&mut self) {
        if let Some(winner) = self.played.winner() {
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
            // The newcomer had no part in a game that is over, and is not ready for a clock.
            if matches!(self.phase, Phase::Over(_)) || self.contest.is_on() {
                let phase = if self.contest.is_on() {
                    Phase::Over(None)
                } else {
                    Phase::Setting
                };
                (self.setter, self.phase) = (Party::Host, phase);
                self.offer(self.played.game().start());
            }
        }
        for contestant in &mut self.contestants {
            let seat = contestant.seat.and_then(|id| roster.get(id));
            contestant.is_here = seat.is_some_and(|seat| seat.is_here);
        }
    }
}
