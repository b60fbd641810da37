//! `train`, and drills in other bases, as a script meets them.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;

use serde_json::{Value, json};

use crate::{finish, piped, run, stats};

fn facts_in_state(stats: &Value, state: &str) -> Vec<[u64; 2]> {
    let facts = stats["facts"].as_array().unwrap().iter();
    let facts = facts.filter(|fact| fact["state"] == state);
    facts
        .map(|fact| ["a", "b"].map(|name| fact[name].as_u64().unwrap()))
        .collect()
}

/// Works out any XOR in any base, and takes one chip in any position.
fn solve(question: &str) -> String {
    if question.starts_with("nim") {
        return "1 1".into();
    }
    let xor = |digits: usize, radix| {
        let terms = question.split(" xor ");
        terms.fold(0, |xor, term| {
            xor ^ u64::from_str_radix(&term[digits..], radix).unwrap()
        })
    };
    match &question[..2] {
        "0x" => format!("{:x}", xor(2, 16)),
        "0b" => format!("{:b}", xor(2, 2)),
        _ => xor(0, 10).to_string(),
    }
}

/// Answers each question as it comes, and is killed after `most` verdicts. Returns the lines.
fn converse(arguments: &str, home: &Path, most: usize) -> Vec<String> {
    let mut child = piped(arguments, home).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut lines = Vec::new();
    let mut verdicts = 0;
    for line in BufReader::new(child.stdout.take().unwrap()).lines() {
        let line = line.unwrap();
        if let Some(question) = line.strip_prefix("question: ") {
            writeln!(input, "{}", solve(question)).unwrap();
        }
        verdicts += usize::from(line.starts_with("correct") || line.starts_with("wrong"));
        lines.push(line);
        if verdicts == most {
            child.kill().unwrap();
            break;
        }
    }
    child.wait().unwrap();
    lines
}

#[test]
fn a_sitting_ends_by_itself_and_counts_toward_the_streak() {
    let home = tempfile::tempdir().unwrap();
    let lines = converse("train --seed 3", home.path(), usize::MAX);
    let positions = lines
        .iter()
        .filter(|line| line.starts_with("question: nim"));
    assert_eq!(positions.count(), 3);
    assert_eq!(lines[0], "goal: XOR 1. Get each of its 14 facts right.");
    let label = |line: &String| line.split(':').next().unwrap().to_owned();
    let summary = lines.iter().map(label).skip_while(|it| it != "progress");
    let summary = Vec::from_iter(summary.filter(|it| it != "quicker" && it != "missed"));
    assert_eq!(summary, ["progress", "tomorrow", "streak", "score"]);
    assert!(lines.last().unwrap().starts_with("score: "));
    assert_eq!(stats(home.path())["streak"], 1);
}

#[test]
fn a_kill_loses_no_answer_and_keeps_no_streak() {
    let home = tempfile::tempdir().unwrap();
    converse("train --count 50", home.path(), 7);
    let stats = stats(home.path());
    assert_eq!(stats["answered"], 7);
    assert_eq!(stats["streak"], 0);
}

#[test]
fn plain_training_grades_every_line_and_a_seed_repeats_it() {
    let sitting = || run("train --count 3 --seed 9", "what\n\n99\n").out;
    let lines = sitting();
    assert_eq!(lines.matches("\nwrong: ").count(), 3);
    assert_eq!(lines.matches("\nmethod: ").count(), 3);
    assert_eq!(lines, sitting());
}

#[test]
fn a_released_history_fills_the_map() {
    let home = tempfile::tempdir().unwrap();
    let saved = include_str!("fixtures/progress-v1.jsonl");
    fs::write(home.path().join("progress.jsonl"), saved).unwrap();
    let stats = stats(home.path());
    assert_eq!(facts_in_state(&stats, "weak"), [[3, 5]]);
    assert_eq!(facts_in_state(&stats, "fluent"), [[1, 5]]);
    assert_eq!(
        stats["facts"][0],
        json!({"a": 1, "b": 2, "state": "new", "due": false})
    );
    let map = finish(piped("train --map --ascii", home.path()), "").out;
    assert!(map.contains("\n  5  @  .  o  .  0  ."), "{map}");
}

#[test]
fn the_records_of_training_are_read_back() {
    let home = tempfile::tempdir().unwrap();
    let saved = include_str!("fixtures/training-v1.jsonl");
    fs::write(home.path().join("progress.jsonl"), saved).unwrap();
    let report = finish(piped("stats --json", home.path()), "");
    assert_eq!(report.err, "");
    let best = json!([{"kind": "xor", "base": "hex", "bits": 8, "seconds": 30, "best": 21}]);
    assert_eq!(report.json()["sprints"], best);
    assert_eq!(facts_in_state(&report.json(), "new").len(), 105);
    assert!(
        finish(piped("train", home.path()), "")
            .out
            .contains("\nquestion: ")
    );
}

#[test]
fn drills_come_in_binary_and_hexadecimal_up_to_16_bits() {
    for base in ["dec", "bin", "hex"] {
        let home = tempfile::tempdir().unwrap();
        let drill = format!("drill sum --base {base} --bits 16 --count 20");
        let lines = converse(&drill, home.path(), usize::MAX);
        assert_eq!(lines.last().unwrap(), "score: 20 of 20");
    }
    for (refused, cause) in [
        ("drill xor --bits 17", "2..=16"),
        ("drill xor --sprint --seconds 45", "30, 60 or 120"),
        ("drill xor --seconds 30", "--sprint"),
        (
            "drill xor --sprint --bits 8 --seconds 30",
            "needs a terminal",
        ),
    ] {
        let result = run(refused, "");
        assert_eq!(result.status, 2);
        assert!(result.err.contains(cause), "{}", result.err);
    }
}

#[test]
fn the_weakest_kind_is_named_only_beside_a_stronger_one() {
    let home = tempfile::tempdir().unwrap();
    finish(piped("drill mex", home.path()), "99\n".repeat(5));
    assert_eq!(stats(home.path())["weakest"], Value::Null);
    converse("drill xor --count 5", home.path(), usize::MAX);
    assert_eq!(stats(home.path())["weakest"], "mex");
}
