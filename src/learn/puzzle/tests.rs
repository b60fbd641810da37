use std::collections::BTreeMap;
use std::time::Duration;

use itertools::Itertools;
use rand::prelude::*;

use super::simulation::Solver;
use super::*;
use crate::ai::{SeededRng, Solved};
use crate::game::{Position, written_move};
use crate::learn::quiz::{Manner, Quiz, Reply};
use crate::learn::{Notebook, ProgressStore, Record};
use crate::text::join;

fn puzzle(text: &str) -> Puzzle {
    Puzzle::of(text.parse().unwrap()).unwrap()
}

fn open(source: Source, seed: u64, store: &mut Notebook) -> Quiz<Session> {
    let plan = PuzzlePlan {
        source,
        count: None,
    };
    let session = Session::new(
        plan,
        store.standing().puzzles,
        SeededRng::seed_from_u64(seed),
    );
    Quiz::new(session, Manner::Strict, store, Duration::ZERO)
}

fn asked(quiz: &Quiz<Session>) -> Position {
    quiz.deck.current.as_ref().unwrap().0.position.clone()
}

/// Answers the puzzle, and goes on to the next.
fn answer(quiz: &mut Quiz<Session>, correct: bool, store: &mut Notebook) {
    let solved = Solved::new(asked(quiz)).unwrap();
    let winning = written_move(solved.position(), &solved.winning_moves().next().unwrap());
    let typed = if correct { winning } else { "no idea".into() };
    assert!(quiz.answer(Reply::Typed(typed), store, Duration::ZERO));
    assert_eq!(quiz.latest().unwrap().correct, correct);
    quiz.go_on(store, Duration::ZERO);
}

#[test]
fn the_difficulty_is_the_stated_formula() {
    // 8 digits, 1 win in 12 moves, and three temptations: it is won by taking the XOR.
    assert_eq!(puzzle("3 4 5").difficulty, 100 + 8 * 35 + 358 + 3 * 50);
    // 4 digits, 1 win in 6 moves, two temptations, and misère play.
    assert_eq!(
        puzzle("misere 1 5").difficulty,
        100 + 4 * 35 + 258 + 2 * 50 + 100
    );
    for no_puzzle in ["1 2 3", "moore:4 60 61 62 63 59 58"] {
        assert!(Puzzle::of(no_puzzle.parse().unwrap()).is_none());
    }
}

#[test]
fn ten_thousand_puzzles_can_each_be_won_and_are_near_what_was_wanted() {
    let rng = &mut SeededRng::seed_from_u64(1);
    let (mut seen, mut far) = (BTreeMap::<&str, usize>::new(), 0);
    for _ in 0..10_000 {
        let difficulty = rng.random_range(600..2_300);
        let wanted = Wanted {
            difficulty,
            allows: &|_| true,
            previous: None,
        };
        let dealt = Puzzle::deal(&wanted, rng);
        let saved: Position = dealt.position.to_string().parse().unwrap();
        let solved = Solved::new(saved.fit_for_play().unwrap()).unwrap();
        let after = solved
            .after(solved.winning_moves().next().unwrap())
            .unwrap();
        assert_eq!(after.winning_moves().next(), None, "{}", dealt.position);
        far += usize::from(dealt.difficulty.abs_diff(difficulty) > 150);
        for topic in Topic::of(&dealt.position) {
            *seen.entry(&topic.id).or_default() += 1;
        }
    }
    println!("{far} far, {seen:?}");
    assert!(far < 300, "{far}");
    assert_eq!(
        seen.values().filter(|&&times| times >= 50).count(),
        Topic::all().len()
    );
}

#[test]
fn each_deal_has_the_mean_difficulty_that_is_written_beside_it() {
    let rng = &mut SeededRng::seed_from_u64(1);
    let mut mean = |deal: &topic::Deal| {
        deal.puzzles(rng)
            .take(300)
            .map(|it| it.difficulty)
            .sum::<u32>()
            / 300
    };
    let means = Vec::from_iter(
        topic::deals()
            .iter()
            .map(|deal| (deal.mean_difficulty, mean(deal))),
    );
    assert!(
        means
            .iter()
            .all(|(written, found)| written.abs_diff(*found) <= 50),
        "{means:?}"
    );
}

#[test]
fn each_topic_has_an_example_of_its_own_that_can_be_won() {
    for topic in Topic::all() {
        let example = topic.example();
        assert!(
            Topic::of(example.position()).contains(&topic),
            "{}",
            topic.id
        );
        assert!(example.winning_moves().next().is_some(), "{}", topic.id);
    }
}

#[test]
fn a_method_is_not_offered_where_it_does_not_hold() {
    for text in ["misere kayles 4 5", "wythoff 3 4 5 6", "take:2,3 9"] {
        assert_eq!(
            Topic::of(&text.parse().unwrap()),
            [] as [&Topic; 0],
            "{text}"
        );
    }
}

#[test]
fn a_method_that_lists_values_has_the_solvers() {
    for id in ["kayles", "grundy", "mock"] {
        let topic = Topic::all().iter().find(|topic| topic.id == id).unwrap();
        let (_, values) = topic
            .method
            .trim_end_matches('.')
            .split_once("worth ")
            .unwrap();
        for (size, value) in values.split(' ').map(|it| it.split_once('→').unwrap()) {
            let solved = Solved::new(format!("{id} {size}").parse().unwrap()).unwrap();
            assert_eq!(solved.grundy(), value.parse().ok(), "{id} {size}");
        }
    }
}

#[test]
fn chomps_method_names_every_trap_that_its_puzzles_can_reach() {
    let method = &Topic::of(&"chomp 2".parse().unwrap())[0].method;
    for rows in (1..=6).rev().combinations_with_replacement(3) {
        let solved = Solved::new(format!("chomp {}", join(&rows, " ")).parse().unwrap()).unwrap();
        let is_named = rows == [3, 1, 1] || method.contains(&join(&rows, "-"));
        assert_eq!(
            solved.winning_moves().next().is_none(),
            is_named,
            "{rows:?}"
        );
    }
}

#[test]
fn solvers_of_three_strengths_settle_in_that_order_and_then_solve_most_of_their_puzzles() {
    for seed in 0..3 {
        let ratings = [0.09, 0.045, 0.02].map(|slip| {
            let tries = Solver { slip }.solve(400, seed, |deal| deal());
            let settled = &tries[100..];
            let solved = settled.iter().filter(|it| it.correct).count() * 100 / settled.len();
            assert!((60..=85).contains(&solved), "{slip}: {solved}%");
            settled.iter().map(|it| it.rating).sum::<u32>() / settled.len() as u32
        });
        assert!(
            ratings
                .array_windows()
                .all(|[weak, strong]| weak + 150 < *strong),
            "{ratings:?}"
        );
    }
}

#[test]
fn leaving_brings_the_same_puzzle_back_whatever_the_seed() {
    let store = &mut Notebook::default();
    let first = asked(&open(Source::Rated, 1, store));
    for seed in 2..6 {
        assert_eq!(asked(&open(Source::Rated, seed, store)), first);
    }
    assert_eq!(store.standing().puzzles.rating(), None);
}

#[test]
fn of_two_windows_with_one_puzzle_the_first_answer_counts() {
    let store = &mut Notebook::default();
    let [mut one, mut other] = [1, 2].map(|seed| open(Source::Rated, seed, store));
    answer(&mut one, false, store);
    let after_the_miss = store.standing().puzzles.rating();
    answer(&mut other, true, store);
    let history = store.standing().puzzles;
    assert!(after_the_miss < Some(1_000));
    assert_eq!(
        (history.rating(), history.mistake_count()),
        (after_the_miss, 1)
    );
}

#[test]
fn a_miss_comes_back_unrated_until_it_is_solved() {
    let store = &mut Notebook::default();
    let mut quiz = open(Source::Rated, 1, store);
    let missed = asked(&quiz);
    answer(&mut quiz, false, store);
    for is_solved in [false, true] {
        for _ in 0..5 {
            assert_ne!(asked(&quiz), missed);
            answer(&mut quiz, true, store);
        }
        let rating = store.standing().puzzles.rating();
        assert_eq!(asked(&quiz), missed);
        answer(&mut quiz, is_solved, store);
        let history = store.standing().puzzles;
        assert_eq!(
            (history.rating(), history.mistake_count()),
            (rating, usize::from(!is_solved))
        );
    }
}

#[test]
fn each_mistake_is_asked_once_in_a_session_and_a_damaged_one_is_passed_over() {
    let store = &mut Notebook::default();
    for position in ["nim 3 4", "nonsense", "nim 2 2", "nim 5000", "kayles 3"] {
        store.save(Record::Mistake {
            at: 0,
            position: position.into(),
        });
    }
    let mut quiz = open(Source::Mistakes, 1, store);
    for position in ["nim 3 4", "kayles 3"] {
        assert_eq!(asked(&quiz).to_string(), position);
        answer(&mut quiz, false, store);
    }
    assert_eq!(quiz.problem(), None);
}

#[test]
fn a_strong_solver_meets_every_game_one_at_a_time() {
    for seed in 0..5 {
        let store = &mut Notebook::default();
        let mut quiz = open(Source::Rated, seed, store);
        let mut introduced = Vec::new();
        for number in 0..70 {
            let unmet = quiz.deck.history.unmet_in(&asked(&quiz));
            assert!(unmet.len() <= 1, "{unmet:?}");
            introduced.extend(unmet.first().map(|_| number));
            answer(&mut quiz, true, store);
        }
        assert_eq!(introduced.len(), Topic::all().len());
        assert!(introduced[0] >= 3 && introduced.array_windows().all(|[a, b]| b - a > 3));
    }
}
