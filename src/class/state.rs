//! The class itself: it takes orders and requests, and says who must be told.

use std::sync::Arc;

use rand::prelude::*;

use super::roster::Roster;
use super::{
    Activity, Admitted, Audience, ClassResult, JoinError, JoinInfo, Login, Order, Pair, Quiz,
    Request, Role, Seat, SeatChoice, SeatId, Snapshot, Vote,
};
use crate::ai::{SeededRng, Solved};
use crate::game::Move;
use crate::play::Reveal;

#[derive(Debug)]
pub struct Class {
    join_info: Arc<JoinInfo>,
    roster: Roster,
    activity: Activity,
    round: u64,
    reveal: Reveal,
    /// What pairs play from, for those who come late.
    pairs_start: Option<Solved>,
    rng: SeededRng,
    results: Vec<ClassResult>,
}

impl Class {
    pub fn new(join_info: JoinInfo, seats: usize, seed: u64) -> Self {
        Self {
            join_info: Arc::new(join_info),
            roster: Roster::new(seats),
            activity: Activity::Free,
            round: 0,
            reveal: Reveal::None,
            pairs_start: None,
            rng: SeededRng::seed_from_u64(seed),
            results: Vec::new(),
        }
    }

    pub fn seat(&self, id: SeatId) -> Option<&Seat> {
        self.roster.get(id)
    }

    pub fn projectors(&self) -> impl Iterator<Item = SeatId> {
        self.roster
            .seats()
            .iter()
            .filter(|seat| seat.role == Role::Projector)
            .map(|seat| seat.id)
    }

    /// The occupied seats that could be this student's own, on a connection that died unnoticed.
    pub fn namesakes_here(&self, login: &Login) -> Vec<SeatId> {
        self.roster
            .namesakes(login)
            .filter(|seat| seat.is_here)
            .map(|seat| seat.id)
            .collect()
    }

    /// For one seat, or with `None` for the teacher.
    pub fn snapshot(&self, seat: Option<SeatId>) -> Option<Snapshot> {
        let me = match seat {
            Some(id) => Some(self.roster.get(id)?.clone()),
            None => None,
        };
        let seats = match seat {
            Some(_) => Vec::new(),
            None => self.roster.seats().to_vec(),
        };
        Some(Snapshot {
            join_info: self.join_info.clone(),
            locked: self.roster.locked,
            activity: self.activity.clone(),
            round: self.round,
            reveal: self.reveal,
            students_here: self.roster.students_here().count(),
            turnout: self.activity.turnout(&self.roster),
            away: self.roster.empty_seats().map(|seat| seat.id).collect(),
            me,
            seats,
        })
    }

    /// The results since the last call, stamped with the time.
    pub fn take_results(&mut self, at: u64) -> Vec<ClassResult> {
        self.results
            .drain(..)
            .map(|result| ClassResult { at, ..result })
            .collect()
    }

    pub fn admit(&mut self, login: &Login, choice: SeatChoice) -> Result<Admitted, JoinError> {
        let admitted = self.roster.admit(login, choice, &mut self.rng)?;
        self.follow_roster();
        Ok(admitted)
    }

    pub fn leave(&mut self, seat: SeatId) {
        self.roster.leave(seat);
    }

    /// A seat, and its partner if it is in a pair.
    pub fn seat_and_partner(&self, seat: SeatId) -> Audience {
        match self.activity.pair_of(seat) {
            Some(pair) => Audience::Seats(pair.seats().collect()),
            None => Audience::Seats(vec![seat]),
        }
    }

    /// An order that does not fit the activity changes nothing.
    pub fn order(&mut self, order: Order) {
        match order {
            Order::Free => self.begin(Activity::Free),
            Order::Demonstrate(board) => self.begin(Activity::Demonstrate(board)),
            Order::Vote(start) => {
                let vote = Vote::new(start, &mut self.rng);
                self.begin(Activity::Vote(Arc::new(vote)));
            }
            Order::Quiz(questions) => self.begin(Activity::Quiz(Arc::new(Quiz::new(questions)))),
            Order::Pairs(start) => self.begin_pairs(start),
            Order::UpdateBoard(board) => {
                if let Activity::Demonstrate(shown) = &mut self.activity {
                    *shown = board;
                }
            }
            Order::RevealMore => self.reveal_more(),
            Order::PlayVote { chosen, reply } => self.play_vote(chosen, reply),
            Order::SetReveal(reveal) => self.reveal = reveal,
            Order::Lock => self.roster.locked = true,
            Order::Unlock => self.roster.locked = false,
            Order::SetRole(id, role) => {
                if let Some(seat) = self.roster.get_mut(id) {
                    seat.role = role;
                }
                self.follow_roster();
            }
            Order::Remove(id) => {
                self.roster.remove(id);
                self.follow_roster();
            }
        }
    }

    /// A request that is out of turn or out of date changes nothing.
    pub fn request(&mut self, id: SeatId, request: Request) -> Audience {
        let seat = match self.roster.get_mut(id) {
            Some(seat) if seat.role == Role::Student => seat,
            _ => return Audience::Teacher,
        };
        match request {
            Request::Doing(doing) => {
                seat.doing = doing;
                return Audience::Teacher;
            }
            Request::Did(record) => {
                let result = ClassResult::from_record(&seat.name, &record);
                self.results.extend(result);
                return Audience::Teacher;
            }
            Request::Move { round, .. }
            | Request::ComputerMove { round, .. }
            | Request::Answer { round, .. }
                if round != self.round => {}
            Request::Move { made, .. } => match &mut self.activity {
                Activity::Vote(vote) => self.results.extend(Arc::make_mut(vote).cast(seat, made)),
                _ => self.play_in_pair(id, Some(id), made),
            },
            Request::ComputerMove { made, .. } => self.play_in_pair(id, None, made),
            Request::Answer { typed, .. } => {
                if let Activity::Quiz(quiz) = &mut self.activity {
                    let result = Arc::make_mut(quiz).answer(seat, &typed);
                    self.results.extend(result);
                }
            }
            Request::Rematch => {
                if let Some(pair) = self.activity.pair_of_mut(id) {
                    pair.rematch();
                }
            }
        }
        self.seat_and_partner(id)
    }

    fn begin(&mut self, activity: Activity) {
        // A stage that was right for the last position would give the next one away.
        self.reveal = Reveal::None;
        self.activity = activity;
        self.round += 1;
    }

    /// Pairs the students at random. One left over plays the computer.
    fn begin_pairs(&mut self, start: Solved) {
        let mut students: Vec<&Seat> = self.roster.students_here().collect();
        students.shuffle(&mut self.rng);
        let pairs = students
            .chunks(2)
            .map(|two| Arc::new(Pair::new(&start, two[0], two.get(1).copied())))
            .collect();
        self.pairs_start = Some(start);
        self.begin(Activity::Pairs(pairs));
    }

    fn reveal_more(&mut self) {
        match &mut self.activity {
            Activity::Vote(vote) => Arc::make_mut(vote).reveal_more(),
            Activity::Quiz(quiz) => {
                let quiz = Arc::make_mut(quiz);
                quiz.is_shown = !quiz.is_shown;
            }
            Activity::Free | Activity::Demonstrate(_) | Activity::Pairs(_) => {}
        }
    }

    fn play_vote(&mut self, chosen: Move, reply: Option<Move>) {
        let Activity::Vote(vote) = &mut self.activity else {
            return;
        };
        let was_played = Arc::make_mut(vote).play(chosen, reply);
        if was_played {
            self.round += 1;
        }
    }

    /// A move in this seat's pair, by `mover`. `None` is the computer.
    fn play_in_pair(&mut self, seat: SeatId, mover: Option<SeatId>, made: Move) {
        if let Some(pair) = self.activity.pair_of_mut(seat) {
            self.results.extend(pair.play(mover, made));
        }
    }

    /// Brings the activity into line with who is now a student.
    fn follow_roster(&mut self) {
        if let Activity::Vote(vote) = &mut self.activity {
            Arc::make_mut(vote).keep_students(&self.roster);
        }
        self.update_pairs();
    }

    /// Gives the computer to any student with no game, or whose partner is no longer a student.
    fn update_pairs(&mut self) {
        let (Activity::Pairs(pairs), Some(start)) = (&mut self.activity, &self.pairs_start) else {
            return;
        };
        for pair in pairs.iter_mut() {
            let gone: Vec<SeatId> = pair
                .seats()
                .filter(|&id| !self.roster.is_student(id))
                .collect();
            for seat in gone {
                Arc::make_mut(pair).replace(seat);
            }
        }
        pairs.retain(|pair| pair.seats().next().is_some());
        for seat in self.roster.students_here() {
            if !pairs.iter().any(|pair| pair.includes(seat.id)) {
                pairs.push(Arc::new(Pair::new(start, seat, None)));
            }
        }
    }
}
