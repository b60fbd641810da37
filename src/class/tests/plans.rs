use super::*;
use crate::ai::explain;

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
        ("sums-of-games", 7, &[5, 1, 3], &["take 3 from pile 1"]),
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
