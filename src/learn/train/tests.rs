//! The model of a learner, the schedule, and both together on simulated learners.

use std::collections::HashSet;
use std::time::Duration;

use jiff::ToSpan;
use jiff::civil::{Date, date};

use super::schedule::Scheduled;
use super::simulation::{Chance, Learner};
use super::*;
use crate::learn::Timing;
use crate::learn::drill::{Kind, xor};
use crate::learn::quiz::Help;

const DAY_ONE: Date = date(2027, 1, 1);
const SEEDS: u64 = 30;

/// The time of a right answer, in milliseconds.
type Reply = Option<u64>;
const QUICK: Reply = Some(900);
const SLOW: Reply = Some(5_000);
const WRONG: Reply = None;

fn fact(a: u64, b: u64) -> Fact {
    Fact::new(a, b).unwrap()
}

fn fact_in(item: &Scheduled) -> Option<Fact> {
    Fact::behind(&item.problem.question, item.problem.base)
}

fn answer(problem: &Problem, reply: Reply) -> Answer {
    let took = Duration::from_millis(reply.unwrap_or(5_000));
    Answer::to(problem, reply.is_some(), took, 0)
}

fn note(mastery: &mut Mastery, pair: [u64; 2], reply: Reply, day: i64) -> Fluency {
    let problem = Problem::new(Question::Xor(pair));
    mastery.note(&answer(&problem, reply), DAY_ONE + day.days())
}

fn expert() -> Mastery {
    let mut mastery = Mastery::default();
    mastery.note_card();
    for fact in Fact::all() {
        note(&mut mastery, fact.pair(), QUICK, 0);
    }
    mastery
}

fn sit_seeded(
    plan: SittingPlan,
    mastery: Mastery,
    (day, seed): (i64, u64),
    mut reply: impl FnMut(&Scheduled) -> Reply,
) -> (Sitting, Vec<Scheduled>) {
    let rng = &mut SeededRng::seed_from_u64(100 * seed + day as u64);
    let mut sitting = Sitting::new(plan, mastery, DAY_ONE + day.days(), rng);
    let mut items = Vec::new();
    while let Some(item) = sitting.next(rng) {
        sitting.note(&answer(&item.problem, reply(&item)));
        items.push(item);
    }
    (sitting, items)
}

fn sit(
    plan: SittingPlan,
    mastery: Mastery,
    day: i64,
    reply: impl FnMut(&Scheduled) -> Reply,
) -> (Sitting, Vec<Scheduled>) {
    sit_seeded(plan, mastery, (day, 1), reply)
}

/// One sitting on each of `days` days, for a beginner.
fn sit_daily(
    plan: SittingPlan,
    (days, seed): (i64, u64),
    mut reply: impl FnMut(&Scheduled) -> Reply,
) -> Vec<(Sitting, Vec<Scheduled>)> {
    let mut sittings: Vec<(Sitting, _)> = Vec::new();
    for day in 0..days {
        let mastery = sittings.last().map(|it| it.0.mastery().clone());
        let mastery = mastery.unwrap_or_default();
        sittings.push(sit_seeded(plan, mastery, (day, seed), &mut reply));
    }
    sittings
}

fn mastery_after(plan: SittingPlan, days: i64, reply: impl Fn(&Scheduled) -> Reply) -> Mastery {
    let (last, _) = sit_daily(plan, (days, 1), reply).pop().unwrap();
    last.mastery().clone()
}

/// Answers rightly, and takes `warm_up` milliseconds over a warm-up and `other` over the rest.
fn taking(warm_up: u64, other: u64) -> impl Fn(&Scheduled) -> Reply {
    move |item| match item.purpose {
        Purpose::WarmUp => Some(warm_up),
        _ => Some(other),
    }
}

/// A fortnight of someone who is 85% right, and takes from 5 to 6.2 seconds for each XOR.
fn slow_fortnight(seed: u64) -> Vec<(Sitting, Vec<Scheduled>)> {
    let mut rng = SeededRng::seed_from_u64(seed);
    sit_daily(SittingPlan::FiveMinutes, (14, seed), |item| {
        let xors = item.problem.question.numbers().len() as u64 - 1;
        let millis = xors * rng.random_range(5_000..6_200);
        rng.random_bool(0.85).then_some(millis)
    })
}

fn drill(kind: Kind, count: u32, bits: Option<u32>) -> SittingPlan {
    SittingPlan::Drill(DrillPlan {
        kind,
        count: Some(count),
        bits,
        ..DrillPlan::default()
    })
}

#[test]
fn the_units_share_out_the_105_facts_by_method() {
    let new_facts = Unit::all().filter(|unit| !unit.is_a_checkpoint());
    let sizes = new_facts.map(|unit| unit.facts().count());
    let sizes = Vec::from_iter(sizes.filter(|&size| size > 0));
    assert_eq!(sizes, [14, 9, 9, 13, 12, 12, 9, 9, 8, 10]);
    let indices: HashSet<usize> = Fact::all().map(Fact::index).collect();
    assert_eq!(indices, HashSet::from_iter(0..105));

    use crate::learn::drill::Method::{Complement, Triples};
    for fact in Fact::all() {
        let own = from_table(Question::Xor(fact.pair())).tip().unwrap().method;
        let units = Unit::of_fact(fact).method();
        assert!(
            own == units || (own, units) == (Complement, Triples),
            "{fact}"
        );
    }
}

#[test]
fn a_card_has_its_own_units_questions_and_works_its_example_out() {
    for unit in Unit::all().chain([Unit::INTRODUCTION]) {
        let card = Card::of(unit);
        for problem in card.tries.iter().chain([&card.example]) {
            let is_own = match Fact::behind(&problem.question, problem.base) {
                _ if unit == Unit::INTRODUCTION => true,
                Some(fact) => unit.has(fact),
                None => Unit::of(&problem.question, problem.base) == Some(unit),
            };
            assert!(is_own, "{problem}");
            assert!(problem.grade(&problem.answer()).unwrap().is_right());
        }
        let result = card.example.write(xor(&card.example.question.numbers()));
        let is_a_move = unit == Unit::of_the_move();
        assert!(is_a_move || card.working().ends_with(&format!("{result}.")));
    }
}

#[test]
fn the_method_for_a_move_gives_a_winning_one() {
    let rng = &mut SeededRng::seed_from_u64(1);
    for _ in 0..300 {
        let problem = Unit::of_the_move().deal(rng);
        let working = problem.tip_for_any().unwrap().working;
        let after = |words| working.split(words).nth(1).unwrap().split(' ').next();
        let typed = [after("and pile "), after("by taking ")].map(Option::unwrap);
        assert!(
            problem.grade(&typed.join(" ")).unwrap().is_right(),
            "{working}"
        );
    }
}

#[test]
fn a_fact_rises_by_being_right_then_by_its_own_time_and_last_by_the_clock() {
    use FactState as State;
    use FactStep::{Fluent, New, Quicker, Tried, Unaided};
    for (replies, step, state) in [
        (&[][..], New, State::New),
        (&[WRONG], Tried, State::Weak),
        (&[Some(60_000)], Unaided, State::Learning),
        (&[SLOW, Some(4_500)], Unaided, State::Learning),
        (&[SLOW, Some(3_900)], Quicker, State::Learning),
        (&[SLOW, QUICK], Quicker, State::Learning),
        (&[SLOW, QUICK, QUICK], Fluent, State::Fluent),
        (&[QUICK], Fluent, State::Fluent),
        (&[QUICK, WRONG], Fluent, State::Fluent),
        (&[QUICK, SLOW], Fluent, State::Fluent),
        (&[SLOW, WRONG, SLOW, WRONG], Unaided, State::Learning),
        (&[QUICK, SLOW, SLOW], Quicker, State::Learning),
        (&[QUICK, WRONG, WRONG], Quicker, State::Weak),
    ] {
        let mut mastery = Mastery::default();
        for &reply in replies {
            note(&mut mastery, [11, 6], reply, 0);
        }
        let memory = mastery.of(fact(6, 11));
        assert_eq!((memory.step, memory.state()), (step, state), "{replies:?}");
    }
}

#[test]
fn help_fades_from_columns_to_groups_to_none_and_a_miss_brings_it_back() {
    use Help::{Columns, Groups, None};
    let is_watched = |item: &Scheduled| fact_in(item) == Some(fact(1, 6));
    let mut askings = 0;
    let days = sit_daily(SittingPlan::FiveMinutes, (14, 1), |item| {
        askings += usize::from(is_watched(item));
        if is_watched(item) && askings == 4 {
            WRONG
        } else {
            SLOW
        }
    });
    let items = days.iter().flat_map(|(_, items)| items);
    let helps = Vec::from_iter(items.filter(|it| is_watched(it)).map(|it| it.help));
    assert_eq!(helps[..6], [Columns, Groups, None, None, Columns, None]);
}

#[test]
fn an_answer_with_help_is_saved_as_such_and_is_never_fluent() {
    let mut mastery = Mastery::default();
    mastery.note_card();
    let (sitting, items) = sit(SittingPlan::Questions(3), mastery, 0, |_| QUICK);
    assert!(items.iter().all(|item| item.help == Help::Columns));
    assert!(
        sitting
            .summary()
            .answers
            .iter()
            .all(|it| it.timing == Timing::Helped)
    );
    assert_eq!(sitting.mastery().count(FactStep::WithHelp), 3);
}

#[test]
fn speed_is_judged_against_the_persons_own_typing_up_to_a_point() {
    for (typing, took, grade) in [
        (700, 2_800, Fluency::Slow),
        (2_000, 2_800, Fluency::Quick),
        (5_000, 5_000, Fluency::Slow),
    ] {
        let mut mastery = Mastery::default();
        for number in 2..5 {
            note(&mut mastery, [number, 0], Some(typing), 0);
        }
        assert_eq!(note(&mut mastery, [3, 5], Some(took), 0), grade);
    }
}

#[test]
fn steady_thinking_is_not_taken_for_slow_typing() {
    for plan in [SittingPlan::FiveMinutes, SittingPlan::Questions(5)] {
        let mastery = mastery_after(plan, 10, taking(700, 2_600));
        assert_eq!(mastery.count(FactStep::Fluent), 0, "{plan:?}");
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
fn time_that_may_have_gone_on_reading_is_not_held_against_a_fact() {
    let mut mastery = expert();
    let mut slow = answer(&Problem::new(Question::Xor([3, 5])), SLOW);
    slow.timing = Timing::Shared;
    for _ in 0..3 {
        mastery.note(&slow, DAY_ONE);
    }
    assert_eq!(mastery.step(fact(3, 5)), FactStep::Fluent);
}

#[test]
fn only_the_first_sitting_has_a_warm_up() {
    let (_, short) = sit(SittingPlan::Questions(1), Mastery::default(), 0, |_| QUICK);
    assert_eq!(short[0].card, Some(Unit::INTRODUCTION));
    let days = sit_daily(SittingPlan::FiveMinutes, (3, 1), |_| WRONG);
    let warm_ups = days.iter().map(|(_, items)| {
        let warm_ups = items.iter().filter(|it| it.purpose == Purpose::WarmUp);
        warm_ups.count()
    });
    assert_eq!(Vec::from_iter(warm_ups), [3, 0, 0]);
}

#[test]
fn reviews_double_their_wait_and_a_slip_shortens_it() {
    let mut mastery = Mastery::default();
    let next =
        |mastery: &Mastery| (mastery.of(fact(3, 5)).next_review().unwrap() - DAY_ONE).get_days();
    for (day, reply, due) in [
        (0, WRONG, 1),
        (0, QUICK, 1),
        (1, QUICK, 2),
        (2, QUICK, 4),
        (3, QUICK, 4),
        (4, QUICK, 8),
        (8, QUICK, 16),
        (16, WRONG, 20),
    ] {
        note(&mut mastery, [3, 5], reply, day);
        assert_eq!(next(&mastery), due, "day {day}");
    }
}

#[test]
fn a_review_under_a_wrong_clock_does_not_hide_a_fact() {
    let mut mastery = Mastery::default();
    note(&mut mastery, [3, 5], QUICK, 4_000);
    assert!(mastery.of(fact(3, 5)).is_due(DAY_ONE));
    note(&mut mastery, [3, 5], QUICK, 0);
    assert!(!mastery.of(fact(3, 5)).is_due(DAY_ONE));
}

#[test]
fn a_miss_comes_back_once_after_other_questions_in_training_and_in_a_drill() {
    for plan in [SittingPlan::Questions(9), drill(Kind::Duel, 30, Some(10))] {
        for second_try in [SLOW, WRONG] {
            let mut asked = 0;
            let (_, items) = sit(plan, expert(), 9, |item| {
                asked += 1;
                match item.purpose {
                    Purpose::Again => second_try,
                    _ if asked == 1 => WRONG,
                    _ => SLOW,
                }
            });
            let again = |(_, item): &(usize, &Scheduled)| item.purpose == Purpose::Again;
            let [(place, item)] = Vec::from_iter(items.iter().enumerate().filter(again))[..] else {
                panic!("{plan:?}");
            };
            assert!((4..=6).contains(&place));
            assert_eq!(item.problem, items[0].problem);
        }
    }
}

#[test]
fn a_miss_at_the_end_of_a_drill_opens_the_next_unless_that_has_a_seed() {
    let plan = drill(Kind::Sum, 1, Some(10));
    let (first, missed) = sit(plan, Mastery::default(), 0, |_| WRONG);
    let (_, next) = sit(plan, first.mastery().clone(), 1, |_| QUICK);
    assert_eq!(next[0].problem, missed[0].problem);

    let SittingPlan::Drill(plan) = plan else {
        unreachable!()
    };
    let fresh = SittingPlan::Drill(DrillPlan {
        fresh: true,
        ..plan
    });
    let (_, next) = sit(fresh, first.mastery().clone(), 1, |_| QUICK);
    assert_ne!(next[0].problem, missed[0].problem);
}

#[test]
fn a_drills_numbers_grow_with_success_and_shrink_with_misses() {
    let (rising, items) = sit(drill(Kind::Xor, 40, None), Mastery::default(), 0, |_| SLOW);
    assert_eq!([items[3].problem.bits, items[4].problem.bits], [2, 3]);
    assert!(
        items
            .iter()
            .all(|it| it.help == Help::None && it.card.is_none())
    );
    let mastery = rising.mastery();
    assert_eq!(mastery.bits(Kind::Xor, Base::Dec), 10);
    assert_eq!(mastery.bits(Kind::Sum, Base::Dec), 2);
    assert_eq!(mastery.bits(Kind::Xor, Base::Hex), 4);
    let (falling, _) = sit(drill(Kind::Xor, 60, None), mastery.clone(), 0, |_| WRONG);
    assert_eq!(falling.mastery().bits(Kind::Xor, Base::Dec), 2);
}

#[test]
fn someone_who_is_never_right_stays_in_the_first_unit() {
    let mastery = mastery_after(SittingPlan::FiveMinutes, 5, |_| WRONG);
    assert_eq!(mastery.count(FactStep::New), Fact::COUNT - 14);
}

#[test]
fn someone_slow_but_right_is_taught_every_unit_in_order_however_long_their_sittings() {
    for plan in [SittingPlan::FiveMinutes, SittingPlan::Questions(20)] {
        let days = sit_daily(plan, (45, 1), |_| Some(8_000));
        assert_eq!(days[44].0.mastery().goal(), None, "{plan:?}");
        let items = days.iter().flat_map(|(_, items)| items);
        let mut cards = Vec::from_iter(items.filter_map(|item| item.card));
        cards.dedup();
        cards.retain(|unit| !unit.is_a_checkpoint());
        let units = [Unit::INTRODUCTION].into_iter().chain(Unit::all());
        let units = units.filter(|unit| !unit.is_a_checkpoint());
        assert_eq!(cards, Vec::from_iter(units), "{plan:?}");
    }
}

#[test]
fn a_slow_learner_gains_something_on_each_of_14_days_and_meets_every_fact() {
    for seed in 0..SEEDS {
        let days = slow_fortnight(seed);
        let mut promises = Vec::new();
        for (day, (sitting, _)) in days.iter().enumerate() {
            let summary = sitting.summary();
            assert!(!summary.gains().is_empty(), "seed {seed}, day {day}");
            promises.push(summary.tomorrow());
        }
        assert!(promises.windows(2).all(|it| it[0] != it[1]), "{promises:?}");
        assert_eq!(days[13].0.mastery().count(FactStep::New), 0, "seed {seed}");
        assert_eq!(days[13].0.mastery().count(FactStep::Fluent), 0);
    }
}

#[test]
fn no_four_questions_come_in_the_same_order_in_one_sitting_or_on_two_days_running() {
    for seed in 0..SEEDS {
        for days in slow_fortnight(seed).windows(2) {
            let mut seen = HashSet::new();
            for (_, items) in days {
                let facts = Vec::from_iter(items.iter().filter_map(fact_in));
                for run in facts.windows(4) {
                    assert!(seen.insert(run.to_vec()), "seed {seed}: {run:?}");
                }
            }
        }
    }
}

#[test]
fn a_later_sitting_mixes_its_goal_with_what_came_before() {
    let (_, items) = &slow_fortnight(1)[1];
    let facts = Vec::from_iter(items.iter().filter_map(fact_in));
    let old = facts.iter().filter(|fact| fact.pair()[0] == 1).count();
    assert!((25..=75).contains(&(100 * old / facts.len())));
}

#[test]
fn after_the_table_come_running_totals_the_move_and_bytes() {
    let (sitting, items) = sit(SittingPlan::Questions(60), expert(), 1, |_| QUICK);
    let skills = Vec::from_iter(Unit::all().filter(|unit| unit.is_a_skill()));
    assert_eq!(
        Vec::from_iter(items.iter().filter_map(|it| it.card)),
        skills
    );
    let helps = Vec::from_iter(items[..8].iter().map(|item| item.help));
    assert_eq!(helps, [[Help::Columns; 4], [Help::None; 4]].concat());
    assert_eq!(sitting.mastery().goal(), None);
    assert_eq!(items[59].problem.question.numbers().len(), 4);
}

#[test]
fn a_graduates_misses_come_back_and_a_perfect_day_speaks_of_none() {
    let (graduate, _) = sit(SittingPlan::Questions(60), expert(), 1, |_| QUICK);
    let graduate = graduate.mastery();
    let (_, items) = sit(SittingPlan::Questions(99), graduate.clone(), 1, |_| WRONG);
    let again = items.iter().filter(|it| it.purpose == Purpose::Again);
    let bytes = Vec::from_iter(again.filter(|it| it.problem.bits == 8));
    assert!(!bytes.is_empty() && bytes.iter().all(|it| it.help == Help::Groups));
    let (perfect, _) = sit(SittingPlan::Questions(9), graduate.clone(), 1, |_| QUICK);
    assert_eq!(perfect.summary().progress(), ["You got 9 of 9 right."]);
}

#[test]
fn a_drill_does_not_finish_a_unit_that_has_yet_to_be_taught() {
    let (sitting, _) = sit(drill(Kind::Move, 60, Some(4)), expert(), 0, |_| QUICK);
    assert!(!sitting.mastery().has_finished(Unit::of_the_move()));
}

#[test]
fn a_miss_in_the_goal_waits_for_the_goals_card() {
    let mut mastery = Mastery::default();
    mastery.note_card();
    note(&mut mastery, [6, 1], WRONG, 0);
    let (_, items) = sit(SittingPlan::Questions(2), mastery, 1, |_| SLOW);
    assert_eq!(items[0].card, Unit::all().next());
}

#[test]
fn an_answer_with_help_is_not_slow_if_its_time_was_shared() {
    let (mut mastery, rng) = (Mastery::default(), &mut SeededRng::seed_from_u64(1));
    mastery.note_card();
    let mut sitting = Sitting::new(SittingPlan::FiveMinutes, mastery, DAY_ONE, rng);
    let mut slow = answer(&sitting.next(rng).unwrap().problem, SLOW);
    slow.timing = Timing::Shared;
    let (saved, was_slow) = sitting.note(&slow);
    assert_eq!((saved.timing, was_slow), (Timing::HelpedShared, false));
}

#[test]
fn a_very_long_sitting_still_rests_each_fact() {
    let (_, items) = sit(SittingPlan::Questions(600), Mastery::default(), 0, |_| {
        WRONG
    });
    let facts = Vec::from_iter(items.iter().filter_map(fact_in));
    assert!(facts.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn the_time_to_the_move_is_kept_by_the_week_and_only_without_help() {
    let (mut mastery, rng) = (expert(), &mut SeededRng::seed_from_u64(1));
    // The first day is a Friday.
    for (day, reply, timing) in [
        (0, Some(2_000), Timing::Helped),
        (0, WRONG, Timing::Clean),
        (2, Some(14_000), Timing::Clean),
        (3, Some(8_000), Timing::Clean),
        (4, Some(9_000), Timing::Clean),
        (9, Some(30_000), Timing::Clean),
        (900, Some(1_000), Timing::Clean),
    ] {
        let mut answer = answer(&Unit::of_the_move().deal(rng), reply);
        answer.timing = timing;
        mastery.note(&answer, DAY_ONE + day.days());
    }
    assert_eq!(
        mastery.move_speed_in_words(DAY_ONE + 9.days()).unwrap(),
        "From four piles to the move: 9.0 s this week and 14.0 s last week."
    );
}

#[test]
fn a_sitting_ends_on_positions_that_use_its_facts() {
    let (_, items) = sit(SittingPlan::FiveMinutes, Mastery::default(), 0, |_| WRONG);
    let (questions, positions) = items.split_at(items.len() - 3);
    for position in positions {
        assert_eq!(position.problem.question.kind(), Kind::Move);
        let piles = position.problem.question.numbers();
        let is_used = |fact: Fact| {
            fact.pair().iter().all(|pile| piles.contains(pile))
                && piles
                    .iter()
                    .any(|&pile| pile > fact.result() && !fact.pair().contains(&pile))
        };
        assert!(questions.iter().filter_map(fact_in).any(is_used));
    }
}

#[test]
fn a_count_is_exact_and_a_row_or_a_cell_keeps_to_its_facts() {
    for count in [1, 9, 10, 31, 400] {
        for reply in [WRONG, SLOW, QUICK] {
            let plan = SittingPlan::Questions(count);
            assert_eq!(sit(plan, Mastery::default(), 0, |_| reply).1.len(), count);
        }
    }
    let (cell, _) = sit(SittingPlan::Cell(6, 11), Mastery::default(), 0, |_| WRONG);
    assert_eq!(cell.mastery().count(FactStep::New), Fact::COUNT - 3);
    let (row, _) = sit(SittingPlan::Row(6), Mastery::default(), 0, |_| QUICK);
    assert_eq!(row.mastery().count(FactStep::Fluent), 14);
}

#[test]
fn the_summary_says_what_moved_what_got_quicker_what_was_missed_and_what_comes_next() {
    let mut mastery = expert();
    for _ in 0..2 {
        note(&mut mastery, [6, 11], SLOW, 0);
    }
    let (sitting, _) = sit(SittingPlan::Cell(6, 11), mastery, 0, |item| {
        let is_missed = fact_in(item) == Some(fact(11, 13));
        if is_missed { WRONG } else { QUICK }
    });
    let summary = sitting.summary();
    assert_eq!(summary.progress(), ["1 fact moved up."]);
    let quicker = Vec::from_iter(summary.quicker().iter().map(ToString::to_string));
    assert_eq!(quicker, ["6 xor 11: 5.0 s to 0.9 s"]);
    let [missed] = &summary.missed()[..] else {
        panic!("one fact was missed");
    };
    assert_eq!(missed.answer(), "6");
    assert_eq!(summary.tomorrow(), "Three numbers (8 answers to go)");
}

#[test]
fn a_simulated_learner_who_knows_everything_meets_the_whole_table_in_two_sittings() {
    for seed in 0..SEEDS {
        let mut learner = Learner::new(0, seed);
        learner.train();
        learner.train();
        assert_eq!(learner.mastery.count(FactStep::New), 0, "seed {seed}");
    }
}

#[test]
fn simulated_learners_need_fewer_questions_than_a_shuffle() {
    for (gaps, percent) in [(10, 50), (20, 50), (Fact::COUNT, 85)] {
        let (mut trained, mut days, mut shuffled) = (0, 0, 0);
        for seed in 0..SEEDS {
            let learner = Learner::new(gaps, seed);
            let effort = learner.clone().effort_by_training().unwrap();
            let per_day = effort.questions / effort.days;
            let by_chance = learner.effort_by_chance(Chance::Shuffle, per_day);
            trained += effort.questions;
            days += effort.days as u64;
            shuffled += by_chance.unwrap().questions;
        }
        assert!(
            100 * trained <= percent * shuffled,
            "{trained} against {shuffled}"
        );
        assert!(days <= 17 * SEEDS, "{days} days");
    }
}
