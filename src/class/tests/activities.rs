//! Votes, pairs and plans, and restarts in the middle of them.

use std::collections::BTreeSet;

use itertools::Itertools;
use rand::prelude::*;

use super::*;
use crate::ai::{SeededRng, explain};
use crate::game::{Player, Position};

fn tally(term: &Term) -> (Vec<usize>, String) {
    let turnout = term.snapshot(Viewpoint::Teacher).turnout;
    let votes = term.current_vote().tally().into_iter().map(|it| it.votes);
    (votes.collect(), turnout.to_string())
}

#[test]
fn a_seat_made_during_a_vote_counts_only_while_it_is_connected() {
    let (mut term, seats) = Term::of(3);
    term.begin(Start::Vote(solve("3")));
    for &seat in &seats {
        term.vote(seat, 0);
    }
    term.class.leave(seats[0]);
    let extras = ["a", "b", "c", "d"].map(|name| {
        let seat = term.seat(name);
        term.vote(seat, 1);
        term.class.leave(seat);
        seat
    });
    assert_eq!(tally(&term), (vec![3], "3 of 3".into()));
    term.restart();
    assert_eq!(tally(&term), (vec![3], "3 of 3".into()));
    term.come_back(extras[0]);
    assert_eq!(tally(&term), (vec![3, 1], "4 of 4".into()));
}

#[test]
fn sending_a_student_out_withdraws_their_vote() {
    let (mut term, seats) = Term::of(2);
    term.begin(Start::Vote(solve("3")));
    term.vote(seats[0], 0);
    term.vote(seats[1], 1);
    term.order(Order::Advance);
    term.order(Order::SendOut(seats[1]));
    term.restart();
    assert_eq!(tally(&term), (vec![1], "1 of 1".into()));
    assert!(matches!(&term.results()[..], [only] if only.starts_with("s0")));
}

impl Term {
    /// Each side makes the first move that there is, and the computer stands in for the absent.
    fn play_out(&mut self, seat: SeatId) {
        loop {
            let pairs = self.pairs();
            let pair = pairs.pair_of(seat).unwrap();
            let Some(made) = pair.played.position().moves().next() else {
                return;
            };
            let mover = pair.player(pair.to_move());
            match mover.filter(|_| !pair.computer_may_move()) {
                Some(student) => self.play(student.seat, made),
                None => self.play_for_computer(seat, made),
            }
        }
    }
}

#[test]
fn rounds_bring_new_partners_and_a_new_odd_one_out() {
    let (mut term, seats) = Term::of(31);
    term.begin(Start::Pairs(solve("1")));
    let mut met = BTreeSet::new();
    for round in 1..=3 {
        for pair in &term.pairs().games {
            assert!(
                met.insert(BTreeSet::from_iter(pair.seats())),
                "round {round}"
            );
        }
        for &seat in &seats {
            term.play_out(seat);
        }
        let points: u32 = seats.iter().map(|&seat| term.pairs().points_of(seat)).sum();
        assert_eq!(points, 16 * round);
        term.order(Order::Advance);
        term.order(Order::Advance);
    }
    let pairs = term.pairs();
    let standings = pairs.standings();
    for (place, entrant) in &standings {
        let ahead = standings
            .iter()
            .filter(|(_, other)| other.points > entrant.points);
        assert_eq!(*place, ahead.count() + 1);
    }
}

#[test]
fn a_rematch_keeps_the_first_result() {
    let (mut term, seats) = Term::of(2);
    term.begin(Start::Pairs(solve("1")));
    let starter = term.pairs().games[0].player(Player::First).unwrap().seat;
    term.play_out(seats[0]);
    term.class.request(seats[0], Request::Rematch);
    term.play_out(seats[0]);
    term.restart();
    let pairs = term.pairs();
    assert_eq!(
        pairs.games[0].first_winner(),
        Some(term.get(starter).name.as_str())
    );
    for seat in seats {
        assert_eq!(pairs.points_of(seat), u32::from(seat == starter));
    }
    let results = term.results();
    let rematches = results.iter().map(|it| it.ends_with("in a rematch"));
    assert_eq!(Vec::from_iter(rematches), [false, false, true, true]);
}

#[test]
fn the_computer_stands_in_only_for_the_absent_and_the_point_goes_to_whoever_stayed() {
    let (mut term, _) = Term::of(2);
    term.begin(Start::Pairs(solve("1")));
    let pair = term.pairs().games[0].clone();
    let [leaver, stayer] = Vec::from_iter(pair.seats())[..] else {
        panic!("two are paired")
    };
    term.play_for_computer(stayer, pair.played.position().moves().next().unwrap());
    assert!(!term.pairs().games[0].is_decided);
    term.class.leave(leaver);
    term.play_out(stayer);
    assert_eq!(
        [leaver, stayer].map(|seat| term.pairs().points_of(seat)),
        [0, 1]
    );
    let name = term.get(stayer).name;
    let away = term.get(leaver).name;
    assert_eq!(
        term.results(),
        [
            format!("{away}: won against {name}, with the computer moving for this student"),
            format!("{name}: lost against {away}, with the computer moving for {away}"),
        ]
    );
}

#[test]
fn each_plan_takes_45_minutes_and_has_notes_for_every_step() {
    for plan in Lesson::plans() {
        assert_eq!(plan.minutes(), 45, "{}", plan.id);
        assert!(plan.steps.iter().all(|step| !step.cue.notes.is_empty()));
    }
}

/// A plan, a step's number, and the values and the winning moves that its notes speak of.
#[test]
fn the_notes_are_right() {
    let claims: [(&str, usize, &[u64], &[&str]); 9] = [
        ("first-class", 3, &[2], &["take 2 from pile 1"]),
        ("first-class", 5, &[3, 5, 6], &[]),
        ("first-class", 6, &[3, 4, 5], &["take 2 from pile 1"]),
        ("binary-and-proof", 1, &[1, 4, 6], &["take 1 from pile 3"]),
        ("binary-and-proof", 4, &[7, 9, 12], &["take 2 from pile 1"]),
        ("binary-and-proof", 5, &[3, 5, 6], &[]),
        (
            "sums-of-games",
            1,
            &[2, 1],
            &["take 1 from pile 1", "take 2 from pile 2"],
        ),
        (
            "sums-of-games",
            6,
            &[3, 2, 2],
            &[
                "take 3 from pile 1",
                "take 1 from pile 2",
                "take 1 from pile 3",
            ],
        ),
        ("sums-of-games", 7, &[1, 3, 5], &["take 3 from pile 3"]),
    ];
    for (plan, number, values, wins) in claims {
        let step = &Lesson::plan_named(plan).unwrap().steps[number - 1];
        let (_, solved) = step.task.as_ref().unwrap();
        let winning = solved
            .winning_moves()
            .map(|made| solved.position().words(&made));
        assert_eq!(Vec::from_iter(winning), wins, "{plan}, step {number}");
        assert_eq!(explain::values(solved), values, "{plan}, step {number}");
    }
}

#[test]
fn a_plans_step_sets_the_message_the_stage_and_the_cap() {
    let (mut term, seats) = Term::of(1);
    let plan = term.set_plan("first-class");
    term.order(Order::GoToStep(0));
    let class = term.snapshot(Viewpoint::Seat(seats[0]));
    assert_eq!(
        (class.allowance.reveal, class.allowance.hints),
        (plan.steps[0].reveal, 0)
    );
    term.order(Order::GoToStep(4));
    let room = term.class.room();
    assert_eq!(
        (&*room.message, room.reveal),
        (&*plan.steps[4].say, plan.steps[4].reveal)
    );
}

#[test]
fn a_step_that_deals_has_fresh_piles_for_each_round_of_its_own_pairs() {
    let (mut term, _) = Term::of(2);
    term.set_plan("binary-and-proof");
    let changes_between_rounds = |term: &mut Term| {
        let before = term.pairs().start.position().clone();
        term.order(Order::Advance);
        term.order(Order::Advance);
        *term.pairs().start.position() != before
    };
    term.order(Order::GoToStep(7));
    assert!(changes_between_rounds(&mut term));
    term.begin(Start::Pairs(solve("2 3")));
    assert!(!changes_between_rounds(&mut term));
}

fn board_for(class: &Class, seat: SeatId) -> Option<Position> {
    match &class.room().activity {
        Activity::Vote(vote) => Some(vote.game.position().clone()),
        activity => Some(activity.pair_of(seat)?.played.position().clone()),
    }
}

fn act_at_random(term: &mut Term, seat: SeatId, rng: &mut SeededRng) {
    let made = board_for(&term.class, seat).and_then(|position| position.moves().choose(rng));
    match (rng.random_range(0..24), made) {
        (0, _) => term.order(Order::Advance),
        (1, Some(chosen)) => term.order(Order::PlayVote {
            chosen,
            reply: None,
        }),
        (2, _) => term.order(
            [Order::VoteAgain, Order::UndoVote]
                .into_iter()
                .choose(rng)
                .unwrap(),
        ),
        (3, _) => term.class.leave(seat),
        (4..=6, _) => drop(term.join(&term.get(seat).login())),
        (7, _) => drop(term.class.request(seat, Request::Rematch)),
        (8..=9, Some(made)) => term.play_for_computer(seat, made),
        (_, Some(made)) => term.play(seat, made),
        (_, None) => term.answer(seat, ["w", "1", "1 1"].choose(rng).unwrap()),
    }
}

#[test]
fn a_restart_at_any_moment_of_any_plan_finds_the_room_as_it_was() {
    let written = |term: &Term| {
        let room = serde_json::to_string(&SavedRoom::of(term.class.room())).unwrap();
        format!(
            "{room} {:?}",
            term.class.quizzes().iter().sorted_by_key(|quiz| quiz.id)
        )
    };
    let mut rng = SeededRng::seed_from_u64(1);
    for plan in Lesson::plans() {
        let (mut term, seats) = Term::of(5);
        term.order(Order::SetPlan(Some(Arc::new(plan.clone()))));
        for step in 0..=plan.steps.len() {
            term.order(Order::GoToStep(step));
            for turn in 0..450 {
                act_at_random(&mut term, *seats.choose(&mut rng).unwrap(), &mut rng);
                if turn % 30 == 0 {
                    let before = written(&term);
                    term.restart();
                    assert_eq!(written(&term), before, "{}, step {step}", plan.id);
                }
            }
        }
        assert!(term.results().len() > 20, "{}", plan.id);
    }
}

#[test]
fn votes_on_every_kind_of_move_come_back() {
    for position in [
        "kayles 5",
        "wythoff 3 4",
        "graph:@river 9",
        "vertices:@petersen",
        "misere 2 2",
    ] {
        let start = solve(position);
        let moves = Vec::from_iter(start.position().moves());
        let (mut term, seats) = Term::of(moves.len());
        term.begin(Start::Vote(start));
        for (&seat, made) in seats.iter().zip(&moves) {
            term.play(seat, made.clone());
        }
        term.restart();
        let vote = term.current_vote();
        assert_eq!(
            Vec::from_iter(seats.iter().filter_map(|&seat| vote.vote_of(seat))),
            moves
        );
    }
}

#[test]
fn homework_is_still_set_when_the_lesson_is_long_over() {
    let mut term = Term::new(1);
    let start = Start::Assign(Subject::Chapter(1)).into();
    term.class.order(Order::Begin {
        start,
        folder: None,
    });
    let much_later = u64::from(u32::MAX);
    let room = term
        .saved()
        .recover(much_later, &no_files)
        .unwrap()
        .class
        .room;
    assert!(matches!(room.activity, Activity::Free));
    assert!(matches!(&room.homework[..], [only] if matches!(only.subject, Subject::Chapter(1))));
}
