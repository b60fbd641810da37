//! The disguises and the variations: against the brute force, known answers and limits.

use std::collections::HashSet;

use nimsum::ai::{Opponent, Outcome, Solved, Strength};
use nimsum::game::{Move, Position};
use rand::prelude::*;

use crate::brute_force::{BruteForce, Part, random_sum_with_relatives};
use crate::solver::check;
use crate::{position, refusal, solve};

fn spaced(numbers: impl IntoIterator<Item = u64>) -> String {
    Vec::from_iter(numbers.into_iter().map(|number| number.to_string())).join(" ")
}

fn winning_lists(solved: &Solved) -> Vec<String> {
    let mut lists = Vec::from_iter(solved.winning_moves().map(|made| made.to.to_string()));
    lists.sort();
    lists
}

/// The first few winning moves are different, legal, and leave the other player lost.
fn assert_wins(text: &str) -> usize {
    let solved = solve(text);
    assert_eq!(solved.outcome(), Outcome::Win, "{text}");
    let moves = Vec::from_iter(solved.winning_moves().take(50));
    assert_eq!(HashSet::<_>::from_iter(&moves).len(), moves.len(), "{text}");
    for made in &moves {
        assert_eq!(
            solved.after(made.clone()).unwrap().outcome(),
            Outcome::Loss,
            "{text}"
        );
    }
    assert_ne!(moves, [], "{text}");
    moves.len()
}

#[test]
fn thousands_of_mixed_sums() {
    let mut rng = StdRng::seed_from_u64(1910);
    for _ in 0..3_000 {
        check(
            &mut BruteForce::default(),
            &random_sum_with_relatives(&mut rng),
        );
    }
}

#[test]
fn every_small_list_of_moores_nim() {
    for most_piles in 1..=4 {
        let mut brute = BruteForce::default();
        for code in 0..5_u64.pow(4) {
            let piles = [1, 5, 25, 125].map(|unit| code / unit % 5);
            check(&mut brute, &[Part::Moore(most_piles, piles.into())]);
        }
        for ones in 0..8 {
            let piles = [vec![1; ones], vec![3]].concat();
            check(&mut brute, &[Part::Moore(most_piles, piles)]);
        }
    }
}

#[test]
fn every_small_pile_of_fibonacci_nim_alone_and_beside_another() {
    let mut brute = BruteForce::default();
    for chips in 0..60 {
        for most in 0..=chips {
            for pile in [0, 2] {
                check(&mut brute, &[Part::Fibonacci(chips, most), Part::Nim(pile)]);
            }
        }
    }
}

#[test]
fn every_row_of_eight_coins() {
    let mut brute = BruteForce::default();
    for code in 0..1 << 8 {
        let places = Vec::from_iter((1..=8).filter(|place| code >> (place - 1) & 1 == 1));
        check(&mut brute, &[Part::Dollar(places.clone())]);
        for word in ["turtles", "mock", "ruler"] {
            check(&mut brute, &[Part::Turning(word, places.clone())]);
        }
    }
}

#[test]
fn hackenbush_on_random_drawings() {
    let mut rng = StdRng::seed_from_u64(1976);
    for last_vertex in (3..12).cycle().take(300) {
        let drawing = Part::random_drawing(&mut rng, 11, last_vertex);
        check(&mut BruteForce::default(), &[drawing]);
    }
}

/// These find their winning moves by arithmetic, so each is held to trying every move.
#[test]
fn formulas_for_winning_moves_miss_none() {
    for rule in [
        "lasker",
        "take:4-9",
        "take:3-3",
        "take:1-30",
        "misere take:2-7",
    ] {
        for pile in 0..70 {
            for other in 0..70 {
                let solved = solve(&format!("{rule} {pile} + nim {other}"));
                let wins =
                    |made: &Move| solved.after(made.clone()).unwrap().outcome() == Outcome::Loss;
                let tried = Vec::from_iter(solved.position().moves().filter(wins));
                assert_eq!(
                    Vec::from_iter(solved.winning_moves()),
                    tried,
                    "{rule} {pile} {other}"
                );
            }
        }
    }
}

#[test]
fn known_values_and_winning_moves() {
    for (text, value, lists) in [
        ("staircase 2 1 3 4", 1, &["2 2 2 4", "3 0 3 4"][..]),
        ("dollar 2 5 7 10", 0, &[]),
        ("dollar 3 6 8", 3, &["2 6 8", "3 5 8"]),
        (
            "turtles 2 5 9 10 12",
            8,
            &["1 2 5 10 12", "2 4 5 9 10", "5 9 12"],
        ),
        ("mock 1 3 6", 14, &["1 2 3 4", "none"]),
        ("ruler 3 4 6", 7, &["2 6", "3 5"]),
        ("moore:2 5 5 5", 0, &[]),
        ("fibonacci 21", 0, &[]),
    ] {
        let solved = solve(text);
        assert_eq!(solved.grundy(), Some(value), "{text}");
        assert_eq!(winning_lists(&solved), lists, "{text}");
    }
    for (text, lists) in [
        ("moore:2 3 5 6", &["3 3 3"][..]),
        ("fibonacci 20", &["18 4"]),
        ("fibonacci 43", &["34 18", "42 2"]),
    ] {
        assert_eq!(winning_lists(&solve(text)), lists, "{text}");
    }
    // A game that equals Nim in normal play need not in misère play.
    assert_eq!(solve("misere nim 2 3").outcome(), Outcome::Win);
    assert_eq!(solve("misere turtles 2 3").outcome(), Outcome::Loss);
}

#[test]
fn known_drawings() {
    let drawn = |edges: &str| {
        let load = |_: &str| Ok(edges.replace(',', "\n"));
        Solved::new(Position::parse_with("hackenbush:g", load).unwrap()).unwrap()
    };
    for (edges, value) in [
        ("0 1,1 2,1 3,3 4", 4),
        ("0 1,1 2,2 0", 1),
        ("0 1,1 2,2 3,3 0", 0),
        ("0 1,1 2,2 3,3 1", 2),
        ("Ground stem,stem leaf,stem bud,bud rose", 4),
        ("0 0,0 1,0 1,7 8", 1),
    ] {
        assert_eq!(drawn(edges).grundy(), Some(value), "{edges}");
    }
    assert_eq!(winning_lists(&drawn("0 1,1 2,1 3,3 4")), ["none"]);
}

#[test]
fn known_sequences() {
    for (rule, first, values) in [
        ("grundy", 0, "0 0 0 1 0 2 1 0 2 1 0 2 1 3 2 1 3 2 4 3 0"),
        ("lasker", 0, "0 1 2 4 3 5 6 8 7 9 10 12 11"),
        ("octal:4.(3)", 0, "0 1 2 4 3 5 6 8 7 9 10 12 11"),
        ("dawson", 2, "1 2 0 3 1 1 0 3 3 2 2 4 0 5"),
        ("mock", 1, "1 2 4 7 8 11 13 14 16 19"),
        (
            "rule:{n-k for k in 1..n/2}",
            0,
            "0 0 1 0 2 1 3 0 4 2 5 1 6 3 7 0 8",
        ),
        (
            "rule:{n-d for d in 1..n-1 if n%d == 0}",
            0,
            "0 0 1 0 2 0 1 0 3 0 1 0 2 0 1 0 4",
        ),
        ("rule:{n-1; n/2}", 0, "0 1 0 2 1 2 0 1 0 2 0 1 2 1 0 2 1"),
    ] {
        let piles = (first..).take(values.split(' ').count());
        let found = piles.map(|pile: u64| solve(&format!("{rule} {pile}")).grundy().unwrap());
        assert_eq!(spaced(found), values, "{rule}");
    }
}

/// The sparse space takes over only after thousands of piles.
#[test]
fn grundys_game_agrees_with_its_definition_far_out() {
    let mut values: Vec<usize> = Vec::new();
    for pile in 0..=12_000_usize {
        let mut seen = [false; 512];
        for left in 1..pile.div_ceil(2) {
            seen[values[left] ^ values[pile - left]] = true;
        }
        values.push(seen.iter().position(|&seen| !seen).unwrap());
    }
    let all = solve(&format!("grundy {}", spaced(0..=12_000)));
    let expected = values.iter().fold(0, |xor, value| xor ^ value);
    assert_eq!(all.grundy(), Some(expected as u64));
    assert_eq!(solve("grundy 12000").grundy(), Some(values[12_000] as u64));
}

#[test]
fn a_list_may_have_long_ranges() {
    let mut values: Vec<usize> = Vec::new();
    for pile in 0..=7_000_usize {
        let mut seen = vec![false; 2_000];
        for amount in (2..=1_500).chain([1_777]).filter(|&amount| amount <= pile) {
            seen[values[pile - amount]] = true;
        }
        values.push(seen.iter().position(|&seen| !seen).unwrap());
    }
    for pile in (0..=7_000).step_by(250) {
        let value = solve(&format!("take:2-1500,1777 {pile}")).grundy();
        assert_eq!(value, Some(values[pile] as u64), "{pile}");
    }
}

#[test]
fn the_largest_piles_are_answered() {
    let large = 10_u64.pow(18);
    let thousands = spaced(981..=1_000);
    for text in [
        format!("take:1-2000 {large}"),
        format!("take:{}-{} {large}", large / 10, large / 2),
        format!("misere take:{}-{large} {large}", large / 10),
        format!("fibonacci {large}"),
        format!("misere fibonacci {large}"),
        "fibonacci 1000 + nim 3".into(),
        format!("lasker {large} + nim {}", large / 7),
        format!("staircase {thousands} 5"),
        format!(
            "dollar {}",
            spaced((1..=64).map(|coin| coin * coin / 5 + coin * 2))
        ),
        format!("mock {}", spaced(2..=64)),
        format!("ruler {}", spaced(1..=64)),
        format!("moore:7 {thousands}"),
        format!("misere moore:3 {thousands}"),
        format!("moore:20 {thousands} + nim 7"),
        "moore:2 50 50 50 + moore:2 54 55 55".into(),
    ] {
        assert_wins(&text);
    }
    // Its two values can share out the bits of the target in a great many ways.
    let target = (1_u64 << 59) - 1;
    assert_eq!(assert_wins(&format!("lasker {target} + nim {target}")), 50);
}

#[test]
fn the_computer_plays_out_a_list_with_countless_moves() {
    let mut solved = solve(&format!("moore:9 {}", spaced(981..=1_000)));
    assert_eq!(solved.grundy(), None);
    let mut computer = Opponent::new(Strength::Perfect, 1);
    for outcome in [Outcome::Loss, Outcome::Win, Outcome::Loss] {
        solved = solved.after(computer.choose(&solved).unwrap()).unwrap();
        assert_eq!(solved.outcome(), outcome);
    }
}

#[test]
fn past_a_limit_the_refusal_names_it() {
    for (text, limit) in [
        ("fibonacci 1001 + nim 1", "1,000 inside a sum"),
        ("moore:2 900 901 902 + nim 1", "500,000,000 moves"),
        (
            "hackenbush:@garden 1 3 4",
            "edge 3 is not joined to the ground",
        ),
        ("moore:0 1 2", "from 1 to 64"),
        ("grundy 1000001", "10^6"),
        ("turtles 65", "from 1 to 64"),
        ("dollar 0 4", "from 1 to 1,000"),
        ("staircase 1e18 1", "10^18 chips"),
        ("moore:2 1 65536", "65,535"),
        ("octal:0.(1) 1000000000000", "10^4"),
        ("octal:0.(7) 1001", "10^3"),
        ("take:1,5-2000000 9", "1,000,000 for an amount"),
        ("fibonacci 5 9", "cannot be more than the first"),
    ] {
        assert!(refusal(text).contains(limit), "{text}: {}", refusal(text));
    }
}

#[test]
fn they_are_read_as_people_write_them() {
    for (typed, printed) in [
        ("turtles THTTH", "turtles 2 5"),
        ("Turtles t h t t h + mock H,T,H", "turtles 2 5 + mock 1 3"),
        ("ruler TTT", "ruler none"),
        ("dollar 8, 3, 6", "dollar 3 6 8"),
        (
            "staircase 1 2 + staircase 3 4",
            "staircase 1 2 + staircase 3 4",
        ),
        ("fibonacci 20", "fibonacci 20 19"),
        ("moore: 2 (3, 0, 6)", "moore:2 3 0 6"),
        ("octal:4.70 5", "octal:4.7 5"),
        ("0.1(3) 9", "octal:0.1(3) 9"),
        ("octal:0.77(00) 9", "octal:0.77 9"),
        // With nothing after them, the brackets can only hold the pile.
        ("octal:0.77(5)", "octal:0.77 5"),
        ("octal:0.77(5) (3)", "octal:0.77 5 3"),
        ("octal:0.1(3), 5", "octal:0.1(3) 5"),
        ("octal:0.1(3) (4, 5)", "octal:0.1(3) 4 5"),
        ("take:1-2000,2001 9", "take:1-2001 9"),
    ] {
        assert_eq!(position(typed).to_string(), printed);
    }
}

/// The small drawings are checked against a brute force. These have too many edges for that, and for
/// a pile to be kept in one word, so each cut is made and the result solved afresh.
#[test]
fn in_a_large_drawing_the_listed_cuts_are_those_that_win() {
    let mut rng = StdRng::seed_from_u64(1982);
    for extra_edges in (0..12).cycle().take(60) {
        let mut file = String::new();
        for vertex in 1..=70_u64 {
            file += &format!(
                "{} {vertex}\n",
                rng.random_range(vertex.saturating_sub(6)..vertex)
            );
        }
        for _ in 0..extra_edges {
            let vertex = rng.random_range(4..=70);
            file += &format!("{} {vertex}\n", vertex - rng.random_range(0..=4));
        }
        let text = format!("hackenbush:f + nim {}", rng.random_range(0..20));
        let position = Position::parse_with(&text, |_| Ok(file.clone())).unwrap();
        let solved = Solved::new(position.clone()).unwrap();
        let wins = |made: &Move| solved.after(made.clone()).unwrap().outcome() == Outcome::Loss;
        let expected = HashSet::<Move>::from_iter(position.moves().filter(wins));
        assert_eq!(
            HashSet::from_iter(solved.winning_moves()),
            expected,
            "{text}\n{file}"
        );
    }
}

#[test]
fn every_bar_of_chomp_within_five_rows_of_six_alone_and_beside_a_pile() {
    let mut brute = BruteForce::default();
    let mut bars = vec![vec![6; 5]];
    bars.extend(crate::plain_moves::chomp(&bars[0]));
    let mut seen = HashSet::new();
    while let Some(bar) = bars.pop() {
        if seen.insert(bar.clone()) {
            bars.extend(crate::plain_moves::chomp(&bar));
            check(&mut brute, &[Part::Chomp(bar.clone())]);
            check(&mut brute, &[Part::Chomp(bar), Part::Nim(2)]);
        }
    }
    assert_eq!(seen.len(), 461);
}

#[test]
fn chomps_known_answers() {
    for (bar, value, winning) in [
        ("3 3", 4, &["3 2"][..]),
        ("4 4 4", 9, &["4 2 2"]),
        ("4x7", 19, &["7 7 3 3"]),
        ("6 4 2", 0, &[]),
        ("1", 0, &[]),
    ] {
        let solved = solve(&format!("chomp {bar}"));
        assert_eq!(solved.grundy(), Some(value), "{bar}");
        assert_eq!(winning_lists(&solved), winning, "{bar}");
    }
    // This is the smallest whole bar with two winning moves, as Gale reports.
    assert_eq!(assert_wins("chomp 8x10"), 2);
    assert_wins("chomp 10x12");
    assert_eq!(winning_lists(&solve("chomp 2x500")), ["500 499"]);
}

#[test]
fn chomp_is_read_as_rows_or_as_a_whole_bar() {
    for text in [
        "chomp 2x3",
        "Chomp 2X3",
        "chomp 2×3",
        "chomp 3 3 0",
        "chomp (3, 3)",
    ] {
        assert_eq!(position(text).to_string(), "chomp 3 3", "{text}");
    }
    assert_eq!(
        position("chomp 2x2 + nim 3").to_string(),
        "chomp 2 2 + nim 3"
    );
    for (text, cause) in [
        ("chomp 4 x 7", "as in '4x7'"),
        ("chomp 3 5", "longest first"),
        ("chomp 4x7 3", "after the end of its list"),
        ("chomp 999999999999x2", "30,000 squares"),
    ] {
        let error = text.parse::<Position>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(refusal("chomp 13x13").contains("Chomp's limit"));
    assert!(refusal("chomp 170x170").contains("Chomp's limit"));
}
