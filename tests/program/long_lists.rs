//! Staircases and Hackenbush drawings at a judge's sizes, and the count of winning moves.

use serde_json::{Value, json};

use crate::{run, with_file};

fn hackenbush(edges: impl Iterator<Item = (u64, u64)>) -> Value {
    let file = String::from_iter(edges.map(|(from, to)| format!("{from} {to}\n")));
    with_file(&file, "analyze --json hackenbush:f.txt", "").json()
}

#[test]
fn a_staircase_of_a_million_steps_lists_one_move_and_counts_them_all() {
    // Only the odd steps have chips, and there is an odd number of those. Emptying any one wins.
    let steps = format!(
        "staircase {}1000000000000",
        "1000000000000 0 ".repeat(499_998)
    );
    let report = run("analyze --batch - --json", steps).json();
    assert_eq!(report["grundy"], 1_000_000_000_000_u64);
    assert_eq!(
        (&report["winning_move_count"], &report["more"]),
        (&json!(499_999), &json!(true))
    );
    assert_eq!(
        report["winning_moves"][0]["text"],
        "take 1000000000000 chips off step 1"
    );
    assert!(report["winning_moves"].as_array().unwrap().len() <= 2);
}

#[test]
fn a_tree_may_be_as_deep_or_as_wide_as_it_likes() {
    let stalk = hackenbush((0..200_000).map(|vertex| (vertex, vertex + 1)));
    assert_eq!(
        (&stalk["grundy"], &stalk["winning_move_count"]),
        (&json!(200_000), &json!(1))
    );
    assert_eq!(stalk["winning_moves"][0]["to"], json!([]));

    let lawn = hackenbush((1..=200_001).map(|vertex| (0, vertex)));
    assert_eq!(
        (&lawn["grundy"], &lawn["winning_move_count"]),
        (&json!(1), &json!(200_001))
    );
}

#[test]
fn a_huge_cycle_has_its_verdict_but_its_moves_are_not_counted() {
    let ring =
        |edges: u64| hackenbush((0..edges).map(move |vertex| (vertex, (vertex + 1) % edges)));
    let small = ring(1_001);
    assert_eq!(
        (
            &small["winning_move_count"],
            &small["winning_moves"][0]["text"]
        ),
        (&json!(1), &json!("cut branch 501"))
    );
    let huge = ring(100_001);
    assert_eq!(
        (&huge["grundy"], &huge["more"], &huge["winning_move_count"]),
        (&json!(1), &json!(true), &json!(null))
    );
}

#[test]
fn many_piles_of_one_large_drawing_meet_a_limit() {
    let stalk = String::from_iter((0..50_000).map(|vertex| format!("{vertex} {}\n", vertex + 1)));
    let refused = with_file(
        &stalk,
        "analyze --batch -",
        &"hackenbush:f.txt ".repeat(2_000),
    );
    assert!(refused.err.contains("limit of 64 MB"), "{}", refused.err);
}

#[test]
fn boards_keep_their_limits() {
    let stalk = String::from_iter((0..65).map(|vertex| format!("{vertex} {}\n", vertex + 1)));
    let coins = String::from_iter((2..=66).map(|square| format!(" {square}")));
    for (arguments, limit) in [
        (
            "play hackenbush:f.txt 1 2".to_owned(),
            "64 edges on a board",
        ),
        ("table hackenbush:f.txt".into(), "64 edges"),
        (format!("play dollar{coins}"), "64 coins on a board"),
        ("play staircase 1001".into(), "1,000 a pile"),
    ] {
        let refused = with_file(&stalk, &arguments, "");
        assert!(
            refused.status == 2 && refused.err.contains(limit),
            "{}",
            refused.err
        );
    }
}

#[test]
fn every_winning_move_is_counted_or_the_count_is_null() {
    for (position, count) in [
        ("3 3".to_owned(), json!(0)),
        ("7 ".repeat(5_001), json!(5_001)),
        // Taking any of the amounts leaves too few for another move.
        (
            "take:100000000000000000-900000000000000000 900000000000000000".into(),
            json!("100000000000000000"),
        ),
        ("kayles 999999999999999".into(), json!(null)),
    ] {
        let report = run("analyze --batch - --json", &position).json();
        assert_eq!(report["winning_move_count"], count, "{position}");
    }
}
