use itertools::Itertools;
use rand::prelude::*;

use super::*;
use crate::ai::SeededRng;
use crate::game::Position;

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
