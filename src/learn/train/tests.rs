//! The model of a learner, the schedule, and both together on simulated learners.

use std::collections::HashSet;
use std::time::Duration;

use jiff::ToSpan;
use jiff::civil::{Date, date};
use rand::SeedableRng;

use super::mastery::TrainingStage;
use super::simulation::{Chance, Learner};
use super::sitting::SittingItem;
use super::*;
use crate::learn::Timing;
use crate::learn::drill::{Kind, Method};

const DAY_ONE: Date = date(2027, 1, 1);
const SEEDS: u64 = 100;

/// The time of a right answer, in milliseconds.
type Reply = Option<u64>;
const QUICK: Reply = Some(900);
const SLOW: Reply = Some(4_000);
const WRONG: Reply = None;

fn fact(a: u64, b: u64) -> Fact {
    Fact::new(a, b).unwrap()
}

fn fact_in(problem: &Problem) -> Option<Fact> {
    Fact::behind(&problem.question, problem.base)
}

fn answer(problem: &Problem, reply: Reply) -> Answer {
    let took = Duration::from_millis(reply.unwrap_or(3_000));
    Answer::to(problem, reply.is_some(), took, 0)
}

fn note(mastery: &mut Mastery, pair: [u64; 2], reply: Reply, day: i64) -> Fluency {
    let problem = Problem::new(Question::Xor(pair));
    mastery.note(&answer(&problem, reply), DAY_ONE + day.days())
}

fn expert() -> Mastery {
    let mut mastery = Mastery::default();
    for fact in Fact::all() {
        note(&mut mastery, fact.pair(), QUICK, 0);
    }
    mastery
}

fn sit(
    plan: SittingPlan,
    mastery: Mastery,
    day: i64,
    mut reply: impl FnMut(&SittingItem) -> Reply,
) -> (Sitting, Vec<SittingItem>) {
    let rng = &mut SeededRng::seed_from_u64(1);
    let mut sitting = Sitting::new(plan, mastery, DAY_ONE + day.days(), rng);
    let mut turns = Vec::new();
    while let Some(turn) = sitting.next(rng) {
        sitting.note(&answer(&turn.problem, reply(&turn)));
        turns.push(turn);
    }
    (sitting, turns)
}

/// The mastery of a beginner after one sitting on each of `days` days.
fn sit_daily(plan: SittingPlan, days: i64, reply: impl Fn(&SittingItem) -> Reply) -> Mastery {
    (0..days).fold(Mastery::default(), |mastery, day| {
        sit(plan, mastery, day, &reply).0.mastery
    })
}

/// Answers rightly, and takes `warm_up` milliseconds over a warm-up and `other` over the rest.
fn taking(warm_up: u64, other: u64) -> impl Fn(&SittingItem) -> Reply {
    move |turn| match turn.purpose {
        Purpose::WarmUp => Some(warm_up),
        _ => Some(other),
    }
}

#[test]
fn there_are_105_facts_in_35_triples() {
    assert_eq!(Triple::in_teaching_order().count(), 35);
    let mut indices = Vec::from_iter(Fact::in_teaching_order().map(Fact::index));
    indices.sort_unstable();
    assert_eq!(indices, Vec::from_iter(0..105));
    let first = Triple::in_teaching_order().take(7).map(|it| it.to_string());
    assert_eq!(
        Vec::from_iter(first).join(" "),
        "1-2-3 1-4-5 1-6-7 2-4-6 2-5-7 3-4-7 3-5-6"
    );
}

#[test]
fn a_fact_is_judged_on_its_latest_answers() {
    for (replies, state) in [
        (&[][..], FactState::New),
        (&[QUICK], FactState::Fluent),
        (&[SLOW], FactState::Learning),
        (&[Some(9_000)], FactState::Weak),
        (&[SLOW, QUICK], FactState::Learning),
        (&[SLOW, QUICK, QUICK], FactState::Fluent),
        (&[QUICK, QUICK, QUICK, WRONG], FactState::Weak),
        (&[WRONG, QUICK, QUICK], FactState::Weak),
        (&[WRONG, QUICK, QUICK, QUICK], FactState::Fluent),
    ] {
        let mut mastery = Mastery::default();
        for &reply in replies {
            note(&mut mastery, [11, 6], reply, 0);
        }
        assert_eq!(mastery.state(fact(6, 11)), state, "{replies:?}");
    }
}

#[test]
fn speed_is_judged_against_the_persons_own_typing() {
    for (typing, grade) in [(700, Fluency::Slow), (2_000, Fluency::Quick)] {
        let mut mastery = Mastery::default();
        for number in 2..5 {
            note(&mut mastery, [number, 0], Some(typing), 0);
        }
        assert_eq!(note(&mut mastery, [3, 5], Some(2_800), 0), grade);
    }
}

#[test]
fn steady_thinking_is_not_taken_for_slow_typing() {
    let mastery = sit_daily(SittingPlan::FiveMinutes, 10, taking(700, 2_600));
    assert_eq!(mastery.count(FactState::Fluent), 0);
}

#[test]
fn nor_is_it_in_a_sitting_too_short_for_a_warm_up() {
    for plan in [SittingPlan::Cell(3, 6), SittingPlan::Questions(8)] {
        let mastery = sit_daily(plan, 5, |_| Some(2_600));
        assert_eq!(mastery.count(FactState::Fluent), 0, "{plan:?}");
    }
}

#[test]
fn a_history_of_drills_is_judged_against_its_own_quickest_answers() {
    let mut mastery = Mastery::default();
    for fact in Fact::all().take(20) {
        note(&mut mastery, fact.pair(), Some(2_200), 0);
    }
    assert_eq!(note(&mut mastery, [3, 5], Some(2_600), 0), Fluency::Quick);
    assert_eq!(note(&mut mastery, [3, 5], SLOW, 0), Fluency::Slow);
}

#[test]
fn someone_who_is_slow_only_at_reading_and_typing_becomes_fluent() {
    let mastery = sit_daily(SittingPlan::FiveMinutes, 3, taking(4_500, 4_600));
    assert_eq!(mastery.count(FactState::Fluent), Fact::COUNT);
}

#[test]
fn time_that_may_have_gone_on_reading_is_not_held_against_a_fact() {
    let mut mastery = expert();
    let mut slow = answer(&Problem::new(Question::Xor([3, 5])), SLOW);
    slow.timing = Timing::Shared;
    mastery.note(&slow, DAY_ONE);
    assert_eq!(mastery.state(fact(3, 5)), FactState::Fluent);
}

#[test]
fn slow_drills_long_ago_do_not_deny_anyone_a_placement() {
    let mut mastery = Mastery::default();
    for triple in Triple::in_teaching_order().take(7) {
        note(&mut mastery, triple.facts()[0].pair(), Some(20_000), -900);
    }
    assert!(!mastery.is_placing());
    let (_, turns) = sit(SittingPlan::FiveMinutes, mastery, 0, |_| QUICK);
    let probes = turns
        .iter()
        .filter(|turn| turn.purpose == Purpose::Placement);
    assert_eq!(probes.count(), Fact::COUNT - 7);
}

#[test]
fn reviews_double_their_wait_and_a_mistake_shortens_it() {
    let mut mastery = Mastery::default();
    let next =
        |mastery: &Mastery| (mastery.of(fact(3, 5)).next_review().unwrap() - DAY_ONE).get_days();
    for (day, reply, due) in [
        (0, WRONG, 1),
        (0, QUICK, 1),
        (1, QUICK, 3),
        (2, QUICK, 3),
        (3, QUICK, 7),
        (7, QUICK, 15),
        (15, SLOW, 19),
        (19, WRONG, 20),
    ] {
        note(&mut mastery, [3, 5], reply, day);
        assert_eq!(next(&mastery), due, "day {day}");
    }
}

#[test]
fn a_review_under_a_wrong_clock_does_not_hide_a_fact() {
    let mut mastery = Mastery::default();
    note(&mut mastery, [3, 5], QUICK, 4_000);
    assert_eq!(mastery.due(DAY_ONE), 1);
    note(&mut mastery, [3, 5], QUICK, 0);
    assert_eq!(mastery.due(DAY_ONE), 0);
}

#[test]
fn a_mistake_comes_back_soon_and_brings_up_its_triple() {
    for (mastery, day) in [(Mastery::default(), 0), (expert(), 8)] {
        let mut asked = 0;
        let (_, turns) = sit(SittingPlan::Questions(9), mastery, day, |_| {
            asked += 1;
            if asked == 1 { WRONG } else { QUICK }
        });
        let facts = Vec::from_iter(turns.iter().filter_map(|turn| fact_in(&turn.problem)));
        assert_eq!(facts[4], facts[0]);
        for sibling in facts[0].triple().facts() {
            assert!(facts[1..].contains(&sibling), "{facts:?}");
        }
    }
}

#[test]
fn more_is_brought_in_only_as_facts_become_fluent() {
    let mastery = sit_daily(SittingPlan::FiveMinutes, 5, |_| WRONG);
    assert_eq!(mastery.count(FactState::New), Fact::COUNT - 15);

    let mut max_unfinished = 0;
    let mut learner = Learner::new(Fact::COUNT, 1);
    for _ in 0..3 {
        learner.train();
    }
    let rng = &mut SeededRng::seed_from_u64(1);
    let mut sitting = Sitting::new(
        SittingPlan::Questions(500),
        learner.mastery.clone(),
        learner.today(),
        rng,
    );
    let mut met = HashSet::new();
    while let Some(turn) = sitting.next(rng) {
        let is_new = fact_in(&turn.problem).is_some_and(|fact| met.insert(fact));
        sitting.note(&answer(&turn.problem, if is_new { SLOW } else { QUICK }));
        if turn.purpose == Purpose::New {
            let unfinished = Fact::all().filter(|&it| sitting.mastery.state(it).is_unfinished());
            max_unfinished = max_unfinished.max(unfinished.count());
        }
    }
    assert_eq!(sitting.mastery.count(FactState::New), 0);
    assert!((3..=6).contains(&max_unfinished), "{max_unfinished}");
}

#[test]
fn each_card_comes_once_before_a_question_that_it_fits() {
    let mut met = HashSet::new();
    let (_, turns) = sit(
        SittingPlan::Questions(1_200),
        Mastery::default(),
        0,
        |turn| {
            let is_new = fact_in(&turn.problem).is_some_and(|fact| met.insert(fact));
            if is_new { SLOW } else { QUICK }
        },
    );
    let mut shown = HashSet::new();
    for turn in &turns {
        let Some(method) = turn.card else { continue };
        assert!(shown.insert(method));
        assert_eq!(turn.problem.tip().unwrap().method, method);
        let Card { example, tries, .. } = Card::of(method);
        for problem in tries.iter().chain([&example]) {
            assert_eq!(problem.tip().unwrap().method, method, "{problem}");
        }
    }
    assert_eq!(shown.len(), 9);
    assert!(shown.contains(&Method::DigitByDigit));
}

#[test]
fn after_the_table_come_more_numbers_and_then_bytes() {
    let (_, turns) = sit(SittingPlan::Questions(106), expert(), 1, |_| QUICK);
    let mut purposes = Vec::from_iter(turns.iter().map(|turn| turn.purpose));
    purposes.dedup();
    assert_eq!(purposes.remove(0), Purpose::WarmUp);
    assert_eq!(purposes[..5], TrainingStage::ALL.map(Purpose::Beyond));
    assert_eq!(purposes[5..], [Purpose::Position]);
    assert_eq!(turns[63].problem.base, Base::Hex);
}

#[test]
fn a_sitting_ends_on_positions_that_use_its_facts() {
    let (_, turns) = sit(SittingPlan::FiveMinutes, Mastery::default(), 0, |_| WRONG);
    let (questions, positions) = turns.split_at(turns.len() - 3);
    for position in positions {
        assert_eq!(position.problem.question.kind(), Kind::Move);
        let piles = position.problem.question.numbers();
        let is_used = |fact: Fact| {
            fact.pair().iter().all(|pile| piles.contains(pile))
                && piles
                    .iter()
                    .any(|&pile| pile > fact.result() && !fact.pair().contains(&pile))
        };
        assert!(
            questions
                .iter()
                .filter_map(|it| fact_in(&it.problem))
                .any(is_used)
        );
    }
}

#[test]
fn a_count_is_exact_and_a_row_or_a_cell_keeps_to_its_facts() {
    for count in [1, 9, 10, 31] {
        let (_, turns) = sit(SittingPlan::Questions(count), Mastery::default(), 0, |_| {
            WRONG
        });
        assert_eq!(turns.len(), count);
    }
    let (cell, turns) = sit(SittingPlan::Cell(6, 11), Mastery::default(), 0, |_| WRONG);
    assert_eq!((turns.len(), cell.mastery.count(FactState::Weak)), (14, 3));
    let (row, _) = sit(SittingPlan::Row(6), Mastery::default(), 0, |_| QUICK);
    assert_eq!(row.mastery.count(FactState::Fluent), 14);
    assert_eq!(row.record(0), None);
}

#[test]
fn the_summary_says_what_got_quicker_what_was_missed_and_what_comes_next() {
    let mut mastery = expert();
    for _ in 0..2 {
        note(&mut mastery, [6, 11], SLOW, 0);
    }
    let (sitting, _) = sit(SittingPlan::Cell(6, 11), mastery, 0, |turn| {
        let is_missed = fact_in(&turn.problem) == Some(fact(11, 13));
        if is_missed { WRONG } else { QUICK }
    });
    let summary = sitting.summary();
    let quicker = Vec::from_iter(summary.quicker.iter().map(ToString::to_string));
    assert_eq!(quicker, ["6 xor 11: 4.0 s to 0.9 s"]);
    let missed = Vec::from_iter(summary.missed.iter().map(fact_in));
    assert_eq!(missed, [Some(fact(11, 13))]);
    assert_eq!(summary.tomorrow, "1 fact to review, then three numbers");
}

#[test]
fn a_simulated_learner_meets_ten_weak_facts_in_three_sittings_and_then_works_on_them() {
    let mut shares = Vec::new();
    for seed in 0..SEEDS {
        let mut learner = Learner::new(10, seed);
        let weak = Vec::from_iter(Fact::all().filter(|&fact| !learner.has_learnt(fact)));
        assert_eq!(weak.len(), 10);
        let mut unmet = weak.clone();
        let (mut asked, mut on_weak) = (0, 0);
        for sitting in 1.. {
            let facts = Vec::from_iter(learner.train().iter().filter_map(Fact::answered));
            if unmet.is_empty() {
                asked += facts.len();
                on_weak += facts.iter().filter(|fact| weak.contains(fact)).count();
            }
            unmet.retain(|fact| !facts.contains(fact));
            assert!(unmet.is_empty() || sitting < 3, "seed {seed}");
            if weak.iter().all(|&fact| learner.has_learnt(fact)) {
                break;
            }
            assert!(sitting < 10, "seed {seed}");
        }
        if asked > 0 {
            shares.push(on_weak as f64 / asked as f64);
        }
    }
    shares.sort_by(f64::total_cmp);
    assert!(shares.len() > 90 && shares[0] > 0.5, "{shares:.2?}");
}

#[test]
fn a_simulated_learner_who_knows_everything_is_through_the_table_in_two_sittings() {
    for seed in 0..SEEDS {
        let mut learner = Learner::new(0, seed);
        learner.train();
        learner.train();
        assert_eq!(learner.mastery.count(FactState::New), 0, "seed {seed}");
        let third = learner.train();
        assert!(
            third
                .iter()
                .any(|it| matches!(it.question, Question::Sum(_)))
        );
    }
}

#[test]
fn a_simulated_learner_with_gaps_needs_under_half_the_questions_of_a_shuffle() {
    let (mut trained, mut shuffled) = (0, 0);
    for seed in 0..10 {
        let learner = Learner::new(20, seed);
        let effort = learner.clone().effort_by_training().unwrap();
        let by_chance = learner.effort_by_chance(Chance::Shuffle, effort.questions / effort.days);
        trained += effort.questions;
        shuffled += by_chance.unwrap().questions;
    }
    assert!(2 * trained <= shuffled, "{trained} against {shuffled}");
}
