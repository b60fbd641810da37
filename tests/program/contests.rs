//! Matches and puzzles in plain mode, and what a kill leaves of them.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;

use nimsum::ai::Solved;
use tempfile::tempdir;

use crate::{finish, piped, run, stats};

/// Answers this many puzzles rightly, and is killed at the next. Returns that question.
fn killed_after(right: usize, arguments: &str, home: &Path) -> String {
    let mut child = piped(arguments, home).spawn().unwrap();
    let mut keys = child.stdin.take().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut questions = lines
        .map(Result::unwrap)
        .filter(|it| it.starts_with("question: "));
    for question in questions.by_ref().take(right) {
        let (position, _) = question["question: ".len()..].rsplit_once(": ").unwrap();
        let solved = Solved::new(position.parse().unwrap()).unwrap();
        let made = solved.winning_moves().next().unwrap();
        writeln!(keys, "{} -> {}", made.pile + 1, made.to).unwrap();
    }
    let unanswered = questions.next().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    unanswered
}

#[test]
fn a_kill_loses_no_rating_and_dodges_no_puzzle() {
    let home = tempdir().unwrap();
    assert!(stats(home.path())["rating"].is_null());
    let unanswered = killed_after(20, "puzzle --seed 1", home.path());
    let rating = stats(home.path())["rating"].as_u64().unwrap();
    assert!(rating > 1_500, "{rating}");
    let printed = finish(
        piped("puzzle --seed 2 --count 1", home.path()),
        "nonsense\n",
    )
    .out;
    assert!(
        printed.contains(&unanswered) && printed.contains("\nwrong: "),
        "{printed}"
    );
    assert!(printed.ends_with("score: 0 of 1\n"), "{printed}");
    assert!(stats(home.path())["rating"].as_u64() < Some(rating));
    let mistakes = finish(piped("puzzle --mistakes", home.path()), "").out;
    assert!(mistakes.contains(&unanswered), "{mistakes}");
}

#[test]
fn a_kill_loses_no_best_rush() {
    let home = tempdir().unwrap();
    assert!(stats(home.path())["best_rush"].is_null());
    killed_after(7, "puzzle --rush", home.path());
    assert_eq!(stats(home.path())["best_rush"], 7);
    let printed = finish(piped("puzzle --rush", home.path()), "no\n".repeat(9)).out;
    assert!(
        printed.contains("score: 0 of 3\nbest: 7\nshare: nimsum rush "),
        "{printed}"
    );
    assert!(stats(home.path())["rating"].is_null());
}

#[test]
fn a_match_in_plain_mode_goes_on_after_a_quit() {
    let home = tempdir().unwrap();
    let first = finish(
        piped("play 5 --match 2", home.path()),
        "me\nhint\n1 5\nquit\n",
    )
    .out;
    assert!(
        first.contains("note: A match has no hints") && !first.contains("verdict:"),
        "{first}"
    );
    assert!(
        first.contains("winner: you\nscore: you 1, computer 0\ngame: 2\n"),
        "{first}"
    );
    let rest = finish(
        piped("play --resume", home.path()),
        "me\nresign\n".repeat(2),
    )
    .out;
    assert!(
        rest.ends_with("score: you 1, computer 2\nmatch winner: computer\n"),
        "{rest}"
    );
    assert_eq!(stats(home.path())["games"], 3);
}

#[test]
fn two_people_in_plain_mode_take_turns_to_choose() {
    let printed = run(
        "play 5 --match 2 --vs human --first me",
        "other\n1 5\nme\nresign\n",
    )
    .out;
    for line in [
        "player 1, who starts?",
        "winner: player 2",
        "player 2, who starts?",
        "score: player 1 1, player 2 1",
    ] {
        assert!(printed.contains(line), "{line}: {printed}");
    }
}

#[test]
fn bad_terms_are_refused_by_their_cause() {
    for (arguments, cause) in [
        ("play --clock 60", "plain mode has no clock"),
        (
            "host --clock 60 --listen 127.0.0.1:0",
            "plain mode has no clock",
        ),
        ("play --match 0", "1..=100"),
        ("play 0 --match 2", "no move"),
        ("play --vs 101%", "from 0% to 100%"),
        ("play --vs watch", "--watch"),
        ("play --vs 85", "such as 85%"),
        ("puzzle --rush --count 3", "cannot be used with"),
    ] {
        let refused = run(arguments, "");
        assert!(
            refused.status == 2 && refused.err.contains(cause),
            "{arguments}: {}",
            refused.err
        );
    }
    for (typed, name) in [
        ("85%", "85%"),
        ("50%", "casual"),
        ("100%", "perfect"),
        ("CASUAL", "casual"),
    ] {
        assert!(
            run(&format!("play --vs {typed}"), "")
                .out
                .contains(&format!("opponent: {name}\n"))
        );
    }
}
