//! The ladder, the daily puzzle and the game to continue, from one run of the program to the next.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;

use nimsum::ai::{Outcome, Solved};
use tempfile::tempdir;

use crate::{Run, finish, piped, run, stats};

fn positions(run: &Run) -> Vec<&str> {
    let lines = run.out.lines();
    lines.filter(|line| line.starts_with("position:")).collect()
}

/// Answers each prompt with the best reply, and returns all that was printed.
pub fn play_perfectly(arguments: &str, home: &Path) -> String {
    let mut child = piped(arguments, home).spawn().unwrap();
    let mut keys = child.stdin.take().unwrap();
    let mut printed = String::new();
    let mut now = Solved::new("0".parse().unwrap()).unwrap();
    for line in BufReader::new(child.stdout.take().unwrap()).lines() {
        let line = line.unwrap();
        printed += &format!("{line}\n");
        let position = line.strip_prefix("position: ").or_else(|| {
            let question = line.strip_prefix("question: ")?;
            Some(question.split_once(": ")?.0)
        });
        if let Some(position) = position {
            now = Solved::new(position.parse().unwrap()).unwrap();
        }
        if line.starts_with("who starts?") {
            let is_won = now.outcome() == Outcome::Win;
            writeln!(keys, "{}", if is_won { "me" } else { "computer" }).unwrap();
        } else if line == "your move?" || line.starts_with("question:") {
            let best = now.winning_moves().next().unwrap();
            writeln!(keys, "{} -> {}", best.pile + 1, best.to).unwrap();
        }
    }
    assert!(child.wait().unwrap().success());
    printed
}

#[test]
fn a_perfect_player_earns_every_star_of_the_ladder() {
    let home = tempdir().unwrap();
    for level in 1..=50 {
        let printed = play_perfectly(&format!("ladder {level} --hide-help --seed 1"), home.path());
        assert!(printed.ends_with("winner: you\n"), "{printed}");
        assert_eq!(stats(home.path())["stars"], 3 * level);
    }
    let list = finish(piped("ladder", home.path()), "").out;
    assert!(list.contains("40. The summit: 3 of 3 stars, 1 of 3 wins in a row"));
}

#[test]
fn a_seed_repeats_a_try_and_help_costs_stars() {
    let start = |seed: u64| run(&format!("ladder 19 --seed {seed}"), "").out;
    assert_eq!(start(1), start(1));
    assert_ne!(start(1), start(2));

    let home = tempdir().unwrap();
    assert!(play_perfectly("ladder 8", home.path()).contains("stars: 2 of 3"));
    finish(piped("ladder 16", home.path()), "1 1\nundo\n");
    assert!(play_perfectly("play --resume", home.path()).contains("stars: 1 of 3"));
}

#[test]
fn what_is_no_level_and_no_date_is_refused() {
    for (arguments, advice) in [
        ("ladder 0", "1 to 55"),
        ("ladder 56", "1 to 55"),
        ("ladder -1", "1 to 55"),
        ("daily --date 2027-02-29", "a real date"),
        ("daily --date 27-02-01", "a real date"),
        ("play --resume", "no unfinished game"),
        ("play 3 4 --resume", "cannot be used with"),
    ] {
        let refusal = run(arguments, "");
        assert_eq!(refusal.status, 2, "{arguments}");
        assert!(refusal.err.contains(advice), "{}", refusal.err);
    }
}

#[test]
fn a_kill_loses_no_move_and_a_finished_game_is_forgotten() {
    let home = tempdir().unwrap();
    let mut child = piped("play 3 4 5 --reveal groups", home.path())
        .spawn()
        .unwrap();
    child.stdin.as_mut().unwrap().write_all(b"1 2\n").unwrap();
    let lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
    let mut shown = lines
        .map(Result::unwrap)
        .filter(|line| line.starts_with("position:"));
    let last = shown.nth(2).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();

    let resumed = finish(piped("play --resume", home.path()), "undo\n");
    assert_eq!(positions(&resumed), [&last, "position: nim 3 4 5"]);
    assert!(resumed.out.contains("groups: "));
    play_perfectly("play --resume", home.path());
    assert_eq!(finish(piped("play --resume", home.path()), "").status, 2);
    assert_eq!(stats(home.path())["games_won"], 1);
}

#[test]
fn a_graph_is_found_from_any_folder_and_its_loss_spoils_nothing_else() {
    let (home, elsewhere) = (tempdir().unwrap(), tempdir().unwrap());
    let graph = home.path().join("my map.csv");
    let edges = "from,to\nthe top,none\nnone,nim\nnim,b\nb,end\n";
    fs::write(&graph, edges).unwrap();
    play_perfectly("ladder 1", home.path());
    let play = r#"play 'graph:"my map.csv" "the top"' --first computer"#;
    let begun = finish(piped(play, home.path()), "");
    let resume = || {
        let mut command = piped("play --resume", home.path());
        command.current_dir(elsewhere.path());
        finish(command, "")
    };
    assert_eq!(positions(&resume()), positions(&begun)[1..]);

    fs::write(&graph, "from,to\nthe top,end\n").unwrap();
    assert!(resume().err.contains("has a file of it changed?"));
    fs::remove_file(&graph).unwrap();
    let refusal = resume();
    assert_eq!(refusal.status, 2);
    assert!(
        refusal
            .err
            .contains("cannot be continued: cannot read the graph 'my map.csv'")
    );
    assert_eq!(stats(home.path())["stars"], 2);
    fs::write(&graph, edges).unwrap();
    assert_eq!(resume().status, 0);
}

#[cfg(unix)]
#[test]
fn a_graph_game_keeps_its_folder_through_the_analysis_board() {
    use crate::support::display::Person;
    use crate::support::pty::{NIMSUM, Pty, command};

    let (home, elsewhere) = (tempdir().unwrap(), tempdir().unwrap());
    fs::write(
        home.path().join("g.txt"),
        "9 8\n8 7\n7 6\n6 5\n5 4\n4 3\n3 2\n2 1",
    )
    .unwrap();
    fs::write(elsewhere.path().join("g.txt"), "20 10").unwrap();
    finish(
        piped("play graph:g.txt 9 --first computer", home.path()),
        "",
    );
    let mut resume = command(NIMSUM, "play --resume", home.path());
    resume.cwd(elsewhere.path());
    let mut screen = Pty::spawn(resume, 80, 24);
    screen
        .sees("Your move")
        .press("e /")
        .sees("Type a position");
    screen.write(b"graph:g.txt 7\r");
    screen
        .sees("Explore · graph:g.txt 7")
        .press("p enter space")
        .sees("The computer moved");

    let mut resume = piped("play --resume", home.path());
    resume.current_dir(elsewhere.path());
    assert_eq!(positions(&finish(resume, "")), ["position: graph:g.txt 5"]);
}

#[test]
fn version_1_of_the_game_and_of_the_ladders_records_is_read_whole() {
    let home = tempdir().unwrap();
    let game = include_str!("fixtures/game-v1.jsonl");
    fs::write(home.path().join("game.jsonl"), game).unwrap();
    let climb = include_str!("fixtures/climb-v1.jsonl");
    fs::write(home.path().join("progress.jsonl"), climb).unwrap();
    assert_eq!(finish(piped("stats", home.path()), "").err, "");
    // Its 50 seconds are past the level's par.
    assert!(play_perfectly("play --resume", home.path()).contains("stars: 2 of 3"));
    assert_eq!(stats(home.path())["stars"], 7);
}

#[test]
fn the_daily_puzzle_has_one_try_and_a_streak_that_outlasts_a_journey() {
    let home = tempdir().unwrap();
    let in_zone = |zone: &str, arguments: &str, input: &str| {
        let mut command = piped(arguments, home.path());
        command.env("TZ", zone);
        finish(command, input)
    };
    // Their clocks are a whole day apart.
    let (west, east) = ("WEST12", "EAST-12");
    let questions = |run: Run| run.out.matches("question: ").count();
    assert_eq!(questions(in_zone(east, "daily", "1 1\n1 1\n")), 3);
    assert_eq!(in_zone(east, "stats --json", "").json()["streak"], 0);
    assert_eq!(questions(in_zone(east, "daily", &"1 1\n".repeat(5))), 3);
    assert_eq!(questions(in_zone(east, "daily", "")), 0);
    assert_eq!(in_zone(west, "stats --json", "").json()["streak"], 1);
    let second = in_zone(west, "daily", &"1 1\n".repeat(5));
    assert!(
        second.out.contains("/5, 2-day streak, time 0:0"),
        "{}",
        second.out
    );
    assert_eq!(in_zone(east, "stats --json", "").json()["streak"], 2);
}

#[test]
fn another_days_puzzle_is_practice() {
    let home = tempdir().unwrap();
    let printed = play_perfectly("daily --date 2020-02-29", home.path());
    assert!(printed.contains("share: nimsum 2020-02-29 ✓✓✓✓✓ 5/5 (practice), time 0:"));
    assert!(!home.path().join("progress.sqlite").exists());
}
