//! The solver against the brute force, and at its limits.

use std::ops::ControlFlow;

use nimsum::ai::{Opponent, Outcome, Refusal, Solved, Strength};
use nimsum::game::{Convention, Move, Position, Size};
use rand::prelude::*;

use crate::brute_force::{BruteForce, Part, Play, random_sum, successors, to_position};
use crate::{position, solve};

fn to_play(made: Move) -> Play {
    Play {
        pile: made.pile,
        to: made.to.numbers().collect(),
    }
}

fn sorted(moves: impl Iterator<Item = Move>) -> Vec<Play> {
    let mut plays: Vec<Play> = moves.map(to_play).collect();
    plays.sort();
    plays
}

fn assert_agrees(brute: &mut BruteForce, parts: &[Part], convention: Convention, solved: &Solved) {
    let facts = brute.facts(parts);
    let position = solved.position();
    let legal: Vec<Play> = successors(parts)
        .into_iter()
        .map(|next| next.play)
        .collect();
    assert_eq!(sorted(position.moves()), legal, "{position}");
    assert_eq!(
        solved.outcome() == Outcome::Win,
        facts.wins(convention),
        "{position}"
    );
    assert_eq!(solved.grundy(), Some(facts.value), "{position}");
    assert_eq!(
        sorted(solved.winning_moves()),
        brute.winning_moves(parts, convention),
        "{position}"
    );
}

pub fn check(brute: &mut BruteForce, parts: &[Part]) {
    for convention in [Convention::Normal, Convention::Misere] {
        let solved = Solved::new(to_position(parts, convention)).unwrap();
        assert_agrees(brute, parts, convention, &solved);
    }
}

#[test]
fn every_small_nim_position() {
    let mut brute = BruteForce::default();
    for code in 0..8_u64.pow(4) {
        check(
            &mut brute,
            &[0, 3, 6, 9].map(|shift| Part::Nim(code >> shift & 7)),
        );
    }
}

#[test]
fn every_small_subtraction_position() {
    for members in 1..32_u64 {
        let set: Vec<u64> = (1..=5)
            .filter(|amount| members >> (amount - 1) & 1 == 1)
            .collect();
        let mut brute = BruteForce::default();
        for a in 0..12 {
            for b in 0..=a {
                for c in 0..=b {
                    check(
                        &mut brute,
                        &[a, b, c].map(|pile| Part::Take(set.clone(), pile)),
                    );
                }
            }
        }
    }
}

#[test]
fn every_small_wythoff_pair_alone_and_beside_a_pile() {
    let mut brute = BruteForce::default();
    for a in 0..20 {
        for b in 0..20 {
            for pile in 0..3 {
                check(&mut brute, &[Part::Wythoff(a, b), Part::Nim(pile)]);
            }
        }
    }
}

#[test]
fn vertex_deletion_on_every_graph_of_five_vertices() {
    let pairs: Vec<(u64, u64)> = (1..=5).flat_map(|a| (1..a).map(move |b| (a, b))).collect();
    for members in 0..1 << pairs.len() {
        let mut edges: Vec<(u64, u64)> = (1..=5).map(|vertex| (vertex, vertex)).collect();
        for (index, &pair) in pairs.iter().enumerate() {
            if members >> index & 1 == 1 {
                edges.push(pair);
            }
        }
        let graph = Part::Vertices(edges, (1..=5).collect());
        let mut brute = BruteForce::default();
        for pile in 0..3 {
            check(&mut brute, &[graph.clone(), Part::Nim(pile)]);
        }
    }
}

#[test]
fn vertex_deletion_on_larger_random_graphs() {
    let mut rng = StdRng::seed_from_u64(1978);
    for edge_count in 8..48 {
        let mut edges: Vec<(u64, u64)> = (0..14).map(|vertex| (vertex, vertex)).collect();
        edges.extend((0..edge_count).map(|_| (rng.random_range(0..14), rng.random_range(0..14))));
        let graph = Part::Vertices(edges, (0..14).collect());
        check(&mut BruteForce::default(), &[graph]);
    }
}

/// Each line of the Sibert–Conway table is met, the ones with a row of 25 included.
#[test]
fn kayles_exceptions_and_their_neighbours() {
    let mut brute = BruteForce::default();
    let rows = [0, 1, 2, 4, 5, 9, 12, 17, 20, 25];
    for a in rows {
        for b in rows {
            for c in rows {
                let is_in_reach = a + b + c <= 30 || (a, b, c) == (25, 9, 1);
                if a >= b && b >= c && is_in_reach {
                    check(&mut brute, &[a, b, c].map(Part::Kayles));
                }
            }
        }
    }
}

#[test]
fn thousands_of_random_mixed_sums() {
    let mut rng = StdRng::seed_from_u64(1935);
    for _ in 0..3_000 {
        check(&mut BruteForce::default(), &random_sum(&mut rng));
    }
}

/// One solve must serve the whole game, however badly one side plays.
#[test]
fn whole_games_stay_exact_and_a_win_is_never_given_away() {
    let mut rng = StdRng::seed_from_u64(1939);
    for seed in 0..600 {
        let mut parts = random_sum(&mut rng);
        let convention = match seed % 3 {
            0 => Convention::Normal,
            _ => Convention::Misere,
        };
        let mut brute = BruteForce::default();
        let mut solved = Solved::new(to_position(&parts, convention)).unwrap();
        let mut players =
            [Strength::Perfect, Strength::Random].map(|strength| Opponent::new(strength, seed));
        for turn in seed as usize.. {
            assert_agrees(&mut brute, &parts, convention, &solved);
            let Some(made) = players[turn % 2].choose(&solved) else {
                break;
            };
            let play = to_play(made.clone());
            if turn % 2 == 0 && solved.outcome() == Outcome::Win {
                assert!(
                    brute.winning_moves(&parts, convention).contains(&play),
                    "{}",
                    solved.position()
                );
            }
            parts = successors(&parts)
                .into_iter()
                .find(|next| next.play == play)
                .unwrap()
                .parts;
            solved = solved.after(made).unwrap();
        }
        assert!(solved.position().is_over());
    }
}

/// Long rows use the period to skip splits. Trying every move must find the same ones.
#[test]
fn skipping_by_the_period_misses_no_winning_move() {
    for rule in ["kayles", "misere kayles", "octal:0.137", "octal:0.4"] {
        for (long, short) in (400..412).flat_map(|long| (0..30).map(move |short| (long, short))) {
            let solved = solve(&format!("{rule} {long} {short}"));
            let by_trial = solved
                .position()
                .moves()
                .filter(|made| solved.after(made.clone()).unwrap().outcome() == Outcome::Loss);
            assert_eq!(
                sorted(solved.winning_moves()),
                sorted(by_trial),
                "{}",
                solved.position()
            );
        }
    }
}

#[test]
fn long_octal_tables_match_the_ogs_crate() {
    use ogs::Solver;
    for code in [
        "0.6",
        "0.161",
        "0.007",
        "0.106",
        "0.777",
        "0.04",
        "0.4747476",
    ] {
        let theirs: Vec<u16> = ogs::NaiveSolver::<()>::new(code.parse().unwrap())
            .take(6_001)
            .collect();
        for pile in (5_990..=6_000).step_by(2) {
            assert_eq!(
                solve(&format!("octal:{code} {pile}")).grundy(),
                Some(theirs[pile].into()),
                "{code} {pile}"
            );
        }
    }
}

#[test]
fn huge_piles_are_answered_with_moves_that_win() {
    for rule in [
        "nim",
        "misere nim",
        "kayles",
        "misere kayles",
        "take:2,5,7 4",
        "octal:0.156 1",
        "wythoff 987654321987654321",
    ] {
        let solved = solve(&format!("{rule} 1000000000000000000"));
        let moves: Vec<Move> = solved.winning_moves().take(50).collect();
        assert!(!moves.is_empty(), "{rule}");
        assert!(
            moves
                .iter()
                .all(|made| solved.after(made.clone()).unwrap().outcome() == Outcome::Loss),
            "{rule}"
        );
    }
}

/// (F(2k), F(2k+1)) is a losing pair. Here floating point would be wrong by hundreds.
#[test]
fn a_huge_wythoff_pair_is_exact() {
    let (low, high) = (0..42).fold((1_u64, 2_u64), |(a, b), _| (a + b, a + 2 * b));
    assert_eq!(
        solve(&format!("wythoff {low} {high}")).outcome(),
        Outcome::Loss
    );
    let beside = solve(&format!("wythoff {low} {}", high + 1));
    assert_eq!(beside.grundy(), None);
    assert!(
        beside
            .winning_moves()
            .any(|made| made.to == Size::Two(low, high))
    );
}

#[test]
fn a_chain_of_100_000_vertices_does_not_overflow_the_stack() {
    let chain: String = (1..100_000)
        .map(|vertex| format!("{vertex} {}\n", vertex - 1))
        .collect();
    for (text, outcome) in [
        ("graph:chain 99999", Outcome::Win),
        ("misere graph:chain 99999", Outcome::Loss),
    ] {
        let position = Position::parse_with(text, |_| Ok(chain.clone())).unwrap();
        assert_eq!(Solved::new(position).unwrap().outcome(), outcome);
    }
}

/// The periods are those of Gangolli and Plambeck (1989).
#[test]
fn a_period_that_starts_late_answers_for_any_size() {
    for (code, period) in [("0.127", 4), ("0.16", 149_459), ("0.56", 144)] {
        let pile: u64 = 1_000_001 + period * 1_000_000_000;
        let far = Solved::new(position(&format!("octal:{code} {pile}"))).unwrap();
        let near = Solved::new(position(&format!("octal:{code} {}", 1_000_001 - period)));
        assert_eq!(far.grundy(), near.unwrap().grundy(), "{code}");
    }
}

#[test]
fn a_searched_sum_of_many_piles_lists_its_winning_move() {
    let text = format!("misere kayles 2 + nim {}100", "63 ".repeat(10_000));
    let solved = Solved::new(position(&text)).unwrap();
    let moves = solved.winning_moves().map(|made| (made.pile, made.to));
    assert_eq!(Vec::from_iter(moves), [(10_001, Size::One(2))]);
}

#[test]
fn many_rules_share_one_budget() {
    let terms = |first: u64| {
        let terms =
            (first..first + 300).map(|amount| format!("take:{amount},{} 10000000 ", amount + 2));
        position(&terms.collect::<String>())
    };
    assert!(Solved::new(terms(1)).is_ok());
    let refusal = Solved::new(terms(999_000)).unwrap_err().to_string();
    assert!(
        refusal.contains("limit of 2,000,000,000 steps"),
        "{refusal}"
    );
}

#[test]
fn what_is_out_of_reach_is_refused_with_its_limit() {
    for (text, limit) in [
        ("squares 1000001", "10^6"),
        ("octal:0.6 1000001", "10^6"),
        (
            "octal:0.47474747474747474747474747474746 1000001",
            "no period could be proved from its first",
        ),
        ("wythoff 1001 5 + nim 1", "1,000"),
        ("misere octal:0.137 1000", "12,000,000"),
        ("misere nim 1000000000000000000 + kayles 5", "12,000,000"),
    ] {
        let refusal = Solved::new(position(text)).unwrap_err();
        assert!(
            matches!(&refusal, Refusal::OutOfReach(message) if message.contains(limit)),
            "{text}: {refusal}"
        );
    }
}

#[test]
fn a_watcher_sees_progress_and_can_cancel() {
    let mut fractions = Vec::new();
    let result = Solved::watched(position("octal:0.6 1000000"), |progress| {
        fractions.push(progress.fraction);
        if fractions.len() < 3 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    assert_eq!(result.unwrap_err(), Refusal::Cancelled);
    assert!(fractions[0] > 0.0 && fractions.is_sorted() && fractions[2] < 1.0);
}
