//! A console and some students around one class, with no network between them.

use super::*;
use crate::class::{
    Allowance, Change, Class, ClassConfig, ClassResult, Credential, JoinInfo, Login, Order,
    Request, Role, RoomKind, SavedClass, SeatId, Start, Subject, Viewpoint,
};
use crate::learn::Work;

pub struct TestClass {
    pub class: Class,
    /// The teacher first.
    pub people: Vec<(Option<SeatId>, Tester)>,
}

impl TestClass {
    pub fn new(names: &[&str]) -> Self {
        Self::of(names, Tester::new)
    }

    pub fn of(names: &[&str], tester: fn(Destination) -> Tester) -> Self {
        let mut room = Self::empty(RoomKind::Class);
        room.people.push((None, tester(Destination::Console)));
        room.settle();
        for name in names {
            room.admit(name, tester(Destination::Home));
        }
        room
    }

    pub fn empty(kind: RoomKind) -> Self {
        let join_info = JoinInfo {
            kind,
            ssh: "0.0.0.0:2222".parse().ok(),
            network: vec![[10, 0, 0, 5].into()],
            fingerprint: "SHA256:abc".into(),
            ..JoinInfo::default()
        };
        let setup = ClassConfig {
            join_info: join_info.into(),
            seats: 200,
            allowance: Allowance::NO_ANSWERS,
            seed: 1,
        };
        Self {
            class: Class::new(setup, SavedClass::default()),
            people: Vec::new(),
        }
    }

    pub fn admit(&mut self, name: &str, person: Tester) {
        let seat = self.class.admit(&Login::new(name), Credential::Name);
        self.people.push((Some(seat.unwrap()), person));
        self.settle();
    }

    pub fn begin(&mut self, start: Start) {
        let (start, folder) = (start.into(), None);
        self.order(Order::Begin { start, folder });
    }

    /// Carries everyone's effects to the class, and the class back to everyone.
    pub fn settle(&mut self) {
        self.exchange();
        while self
            .people
            .iter()
            .any(|(_, person)| !person.effects.is_empty())
        {
            self.exchange();
        }
    }

    fn exchange(&mut self) {
        for (seat, person) in &mut self.people {
            for effect in person.effects.drain(..) {
                match (effect, *seat) {
                    (Effect::Order(order), None) => self.class.order(order),
                    (Effect::Request(request), Some(seat)) => {
                        self.class.request(seat, request);
                    }
                    (Effect::Save(update), Some(seat)) => {
                        self.class.request(seat, Request::Save(update));
                    }
                    _ => {}
                }
            }
        }
        self.spread_the_news();
        for (seat, person) in &self.people {
            let doing = person
                .app
                .doing()
                .map(|(round, doing)| Request::Doing { round, doing });
            for request in doing.into_iter().chain(person.app.student_view()) {
                if let Some(seat) = *seat {
                    self.class.request(seat, request);
                }
            }
        }
        self.spread_the_news();
    }

    fn spread_the_news(&mut self) {
        for (seat, person) in &mut self.people {
            if let Some(class) = self
                .class
                .snapshot(seat.map_or(Viewpoint::Teacher, Viewpoint::Seat))
            {
                let effects = person.app.handle(Event::Class(class.into()), person.now);
                person.effects.extend(effects);
            }
        }
    }

    pub fn seat(&self, who: usize) -> SeatId {
        self.people[who].0.unwrap()
    }

    /// The results that were saved since the last call.
    pub fn results(&mut self) -> Vec<ClassResult> {
        let mut results = Vec::new();
        for change in self.class.take_changes() {
            if let Change::Result(result) = change {
                results.push(*result);
            }
        }
        results
    }

    /// The two students of a pair: the one who waits, and then the one who is to move.
    pub fn waiting_and_moving(&mut self) -> (usize, usize) {
        if self.press(1, "").has("Waiting") {
            (1, 2)
        } else {
            (2, 1)
        }
    }

    pub fn order(&mut self, order: Order) {
        self.class.order(order);
        self.settle();
    }

    fn assign_level(&mut self, number: usize) {
        let level = Subject::Level(Level::numbered(number).unwrap());
        self.begin(Start::Assign(level));
    }

    pub fn press(&mut self, who: usize, keys: &str) -> &mut Tester {
        for key in keys.split_whitespace() {
            self.people[who].1.press(key);
            self.settle();
        }
        &mut self.people[who].1
    }
}

#[test]
fn the_projector_shows_nothing_that_has_not_been_revealed() {
    let mut room = TestClass::new(&["wall", "ada"]);
    // Too narrow for large letters.
    room.people[1].1.size = Size::new(46, 24);
    room.press(0, "b d enter").shows("To win");
    room.press(1, "")
        .shows("Player 1 to move")
        .hides("XOR")
        .hides("To win");
    room.press(0, "x x x");
    room.press(1, "").shows("Player 1 can win");
    room.press(0, "d 7 enter");
    room.press(1, "").hides("XOR");
    room.press(0, "x x x v 3 space 4 space 5 enter");
    room.press(2, "left enter");
    room.press(1, "enter")
        .shows("1 of 1 voted")
        .hides("XOR")
        .hides("Take 2");
    room.press(0, "enter");
    room.press(1, "")
        .shows("Take 2 from pile 1")
        .hides("✓")
        .hides("To win");
    room.press(0, "z enter").shows("No answers");
    room.press(1, "").hides("No answers");
}

#[test]
fn a_students_own_game_waits_while_the_teacher_leads() {
    let mut room = TestClass::new(&["ada"]);
    let before = room.press(1, "enter enter space").screen();
    room.press(0, "d enter");
    room.press(1, "esc enter").shows("Watch");
    room.press(0, "f");
    assert_eq!(room.press(1, "").screen(), before);
}

#[test]
fn the_computer_takes_over_from_a_partner_who_is_removed() {
    let mut room = TestClass::new(&["ada", "ben"]);
    room.press(0, "p enter tab X").shows("Delete ada?");
    room.press(0, "enter").shows("ada");
    room.press(0, "X down enter").hides("ada");
    room.press(2, "")
        .shows("The computer took")
        .shows("Your move");
}

#[test]
fn those_who_drop_out_are_named_and_still_counted() {
    let mut room = TestClass::new(&["ada", "ben"]);
    room.press(0, "v enter");
    room.press(1, "enter");
    room.press(2, "enter");
    room.class.leave(room.seat(1));
    room.press(0, "f").shows("Press f again");
    room.press(0, "x").shows("2 of 2 voted");

    let mut room = TestClass::new(&["ada", "ben"]);
    room.press(0, "p enter");
    let (waiting, moving) = room.waiting_and_moving();
    room.class.leave(room.seat(moving));
    room.press(waiting, "x").shows("(away)");
}

#[test]
fn a_count_is_of_one_set_of_students_whoever_leaves() {
    let mut room = TestClass::new(&["wall", "ada", "ben", "cy", "dee"]);
    let seats = Vec::from_iter(room.people.iter().filter_map(|(seat, _)| *seat));
    let [_, ada, ben, cy, _] = seats[..] else {
        panic!("five joined")
    };
    // Too narrow for large letters.
    room.people[1].1.size = Size::new(50, 24);
    room.press(0, "b z up up up enter");
    for student in 2..=4 {
        room.press(student, &"9 enter ".repeat(10));
    }
    room.press(1, "").shows("3 of 4 finished");
    room.class.leave(ada);
    room.press(1, "x").shows("3 of 4 finished");
    room.class.order(Order::Delete(ben));
    room.press(1, "x").shows("2 of 3 finished");
    room.class.order(Order::SetRole(cy, Role::Projector));
    room.press(1, "x").shows("1 of 2 finished");
    room.press(0, "").shows("1 of 2 finished");
}

#[test]
fn a_game_left_by_both_players_is_not_counted() {
    let mut room = TestClass::new(&["ada", "ben"]);
    room.press(0, "p enter").shows("0 of 1 games finished");
    room.press(0, "tab X down enter tab")
        .shows("0 of 1 games finished");
    room.press(0, "tab X down enter tab")
        .shows("0 of 0 games finished");
}

#[test]
fn every_vote_is_saved_as_it_is_cast_under_the_ballot_of_its_round() {
    let mut room = TestClass::new(&["ada", "ben"]);
    room.press(0, "v enter");
    room.press(1, "3 enter 2 enter enter");
    room.press(0, "enter enter enter");
    room.press(1, "enter");
    room.press(0, "v 9 enter");
    room.press(1, "4 enter");
    room.press(2, "9 enter");
    let saved = room.results();
    assert_eq!(saved.len(), 5);
    assert_eq!(saved[0].ballot, saved[1].ballot);
    let standing = &saved[1..];
    let ballots = Vec::from_iter(standing.iter().map(|vote| vote.ballot.unwrap()));
    assert!(ballots[0] != ballots[1] && ballots[1] != ballots[2] && ballots[2] == ballots[3]);
    let students = Vec::from_iter(standing.iter().map(|vote| vote.seat));
    assert_eq!(students, [1, 1, 1, 2].map(|who| room.seat(who)));
    assert_eq!(standing[0].answer_in_words(None), "take 2 from pile 1");
    assert_eq!(standing[2].correct, Some(false));
    assert_eq!(standing[3].correct, Some(true));
}

#[test]
fn the_class_leaves_the_computers_move_to_the_student_who_waits_for_it() {
    let mut room = TestClass::new(&["ada"]);
    let ada = room.seat(1);
    room.press(0, "p 2 enter");
    let Some(Effect::Request(request)) = room.people[1].1.press("enter").effects.pop() else {
        panic!("no move was sent")
    };
    let Request::Move { round, ref made } = request else {
        panic!("{request:?} is not a move")
    };
    let made = made.clone();
    room.class.request(
        ada,
        Request::ComputerMove {
            round,
            made: made.clone(),
        },
    );
    room.class.request(ada, request);
    room.class.request(ada, Request::Move { round, made });
    let class = room.class.snapshot(Viewpoint::Seat(ada)).unwrap();
    let pair = class.my_pair().unwrap();
    assert_eq!(pair.played.position().to_string(), "nim 1");
    room.settle();
    room.press(1, "").shows("Computer wins");
}

#[test]
fn wide_names_line_up() {
    let mut room = TestClass::new(&["山田太郎", "O'Brien", "Zoe\u{308}", "김민준", "ed"]);
    for (keys, word) in [("p enter", "move 1"), ("tab", "move 1")] {
        let screen = room.press(0, keys).screen().replace('\u{308}', "");
        // The screen has one character for each cell.
        let starts = screen.lines().filter_map(|line| line.split_once(word));
        let columns = Vec::from_iter(starts.map(|(before, _)| before.chars().count()));
        assert!(columns.len() >= 3, "{screen}");
        assert!(
            columns.iter().all(|&column| column == columns[0]),
            "{screen}"
        );
    }
}

#[test]
fn work_that_the_teacher_sets_neither_ends_nor_replaces_a_students_own_try() {
    for set in [24, 25] {
        let mut room = TestClass::of(&["ada"], |start| match start {
            Destination::Home => level(25),
            console => Tester::new(console),
        });
        let mut work = Work::default();
        let mut saved = |room: &mut TestClass| {
            for change in room.class.take_changes() {
                if let Change::Work(_, update) = change {
                    work.apply(&update);
                }
            }
            let id = work.unfinished.as_ref().map(|game| game.conditions.id);
            let results = work
                .records
                .iter()
                .filter(|it| matches!(it, Record::Level { .. }));
            (id, results.count())
        };
        room.press(1, "1 enter space");
        let (own, _) = saved(&mut room);
        room.assign_level(set);
        room.press(1, "1 enter space");
        assert_ne!(saved(&mut room).0, own);
        room.press(0, "f");
        assert_eq!(saved(&mut room), (own, 0));
        room.press(1, "n y");
        assert_eq!(saved(&mut room).1, 1);
    }
}

#[test]
fn a_latecomer_goes_on_with_a_try_only_if_it_is_at_the_set_level() {
    for (set, goes_on) in [(24, false), (25, true)] {
        let mut earlier = level(25);
        let own = earlier.press("1 enter space").kept().unwrap().conditions.id;
        let mut room = TestClass::new(&["ada"]);
        room.assign_level(set);
        room.people[1].1 = earlier.next_run();
        room.settle();
        let ada = room.people[1].1.press("1 enter space");
        assert_eq!(ada.kept().unwrap().conditions.id == own, goes_on);
        assert!(
            ada.saved()
                .iter()
                .all(|it| matches!(it, Record::Mistake { .. }))
        );
    }
}
