//! The game in a pseudo-terminal: the cost of a key, a motion, doing nothing and a long history.

mod common;
#[path = "../tests/support/mod.rs"]
mod support;

use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use common::{activity, percentile, report, report_ratio, time};
use support::display::Person;
use support::pty::{NIMSUM, Pty, command};

const PRESSES: usize = 600;
const IDLE_SECONDS: u64 = 5;
const ARROWS: [&str; 6] = ["left", "left", "right", "down", "left", "up"];

/// A position, and the keys that choose a move in it.
const MOVES: [(&str, &str); 11] = [
    ("3 4 5", "2"),
    ("7 11 13 22", "down down down 7"),
    ("64 63", "1"),
    ("1000 999", "1000"),
    ("1000", "1000"),
    ("0 0 5", "5"),
    ("kayles 4 9", "down left left left"),
    ("31 31 31 31 31 31", "31"),
    ("kayles 2", "right"),
    ("wythoff 9 6", "5"),
    ("wythoff 20 0", "20"),
];
/// Longer than a winning move and its confetti.
const LONGEST_MOTION: Duration = Duration::from_secs(2);

/// In bytes a second: about 20 kbit/s.
const SLOW_LINK: u32 = 2_400;
/// A link that has been silent for this long has nothing more on its way.
const SILENCE: Duration = Duration::from_secs(1);
const MOVE_TIME: Duration = Duration::from_millis(450);

/// The median time from a key to the first bytes of its answer. A frame is one write.
fn latency(pty: &mut Pty, key: impl Fn(usize) -> &'static str) -> Duration {
    let press = |index| {
        sleep(Duration::from_millis(3));
        let before = pty.display().with(|seen| seen.bytes.len());
        time(|| {
            pty.press(key(index))
                .display()
                .wait_until("an answer", |seen| seen.bytes.len() > before)
        })
    };
    percentile((0..PRESSES).map(press).collect(), 50)
}

/// The least that a key can cost.
fn echo_latency(home: &Path) -> Duration {
    // The terminal's own echo is off, so that the byte really passes through cat.
    let script = "-c 'stty raw -echo; echo ready; exec cat'";
    let mut cat = Pty::spawn(command("sh", script, home), 80, 24);
    latency(cat.sees("ready"), |_| "x")
}

fn cursor_keys(game: &mut Pty, echo: Duration) {
    let opening = game.sees("? help").bytes().len();
    let taken = latency(game, |index| ARROWS[index % ARROWS.len()]);
    report_ratio("key to frame / echo of cat", taken, echo, 8.0);
    sleep(Duration::from_millis(200));
    let bytes_a_key = (game.bytes().len() - opening) as f64 / PRESSES as f64;
    report("bytes a cursor key", bytes_a_key, 400.0, "at 80x24");
}

/// A game between two people, so that no reply follows the move that the keys have chosen.
fn about_to_move(arguments: &str, keys: &str, home: &Path) -> Pty {
    let mut game = Pty::nimsum(&format!("play {arguments} --vs human --reveal sum"), home);
    game.sees("? help").press(keys);
    sleep(Duration::from_millis(200));
    game
}

fn motion_bytes(home: &Path) {
    let mut worst = (0, "");
    for (position, keys) in MOVES {
        let mut game = about_to_move(position, keys, home);
        let before = game.answer_queries().bytes().len();
        sleep(Duration::from_millis(50));
        game.press("enter");
        sleep(LONGEST_MOTION);
        let bytes = game.bytes().len() - before;
        // The opening query stands in for the last frame, which alone has none.
        let frames = game.display().with(|seen| seen.queries);
        let ending = if game.words().contains("Player 1 wins") {
            ", a win"
        } else {
            ""
        };
        println!("       {position}{ending}: {bytes} bytes in {frames} frames");
        worst = worst.max((bytes, position));
    }
    let (bytes, position) = worst;
    report(
        "bytes of a move's motion",
        bytes as f64,
        20_000.0,
        format!("at 80x24, in {position}"),
    );
}

/// The time from now until the last byte that is on its way has arrived.
fn time_to_last_byte(game: &Pty) -> Duration {
    let began = Instant::now();
    let mut latest = Duration::ZERO;
    let mut received = 0;
    while began.elapsed() < latest + SILENCE {
        let length = game.display().with(|seen| seen.bytes.len());
        if length > received {
            received = length;
            latest = began.elapsed();
        }
        sleep(Duration::from_millis(5));
    }
    latest
}

/// Something to do on a slow link. It returns when the screen would rest on a fast one.
type Deed = fn(&mut Pty);

fn make_a_move(game: &mut Pty) {
    game.press("enter");
    sleep(MOVE_TIME);
}

/// Over the chips, 125 times a second for three seconds.
fn wave_the_mouse(game: &mut Pty) {
    for step in 0..375 {
        game.move_mouse([(26 + step % 18, 4 + step % 11)]);
        sleep(Duration::from_millis(8));
    }
}

fn slow_link(home: &Path) {
    let deeds: [(&str, Deed); 2] = [("a move", make_a_move), ("a waved mouse", wave_the_mouse)];
    for (name, deed) in deeds {
        let start = |flags| about_to_move(&format!("7 11 13 22 {flags}"), "down down down 7", home);
        let lag = |game: &mut Pty| {
            sleep(Duration::from_millis(50));
            game.throttle.set(SLOW_LINK);
            deed(game);
            time_to_last_byte(game).as_secs_f64()
        };
        let paced = lag(start("").answer_queries());
        let unpaced = lag(&mut start(""));
        let still = lag(start("--no-motion").answer_queries());
        let detail = format!(
            "at {SLOW_LINK} bytes a second; {unpaced:.2} s if the terminal never answers, \
             and {still:.2} s with no motion"
        );
        report(&format!("seconds behind after {name}"), paced, 1.0, detail);
    }
}

fn idle(game: &Pty, when: &str) {
    let bytes_before = game.bytes().len();
    let wake_ups_before = activity(game.id()).wake_ups;
    sleep(Duration::from_secs(IDLE_SECONDS));
    let bytes = game.bytes().len() - bytes_before;
    let wake_ups = activity(game.id()).wake_ups - wake_ups_before;
    let detail = format!("in {IDLE_SECONDS} s {when}");
    report("idle bytes", bytes as f64, 0.0, &detail);
    report("idle wake-ups", wake_ups as f64, 0.0, &detail);
}

/// The median time from the start of the program until it shows `text`.
fn time_to_see(arguments: &str, text: &str, home: &Path) -> Duration {
    let start = || {
        let began = Instant::now();
        let mut program = Pty::nimsum(arguments, home);
        program.answer_queries().sees(text);
        let taken = began.elapsed();
        assert_eq!(program.press("q").exit_code(), 0);
        taken
    };
    percentile((0..41).map(|_| start()).collect(), 50)
}

/// So that no start that is timed has to.
fn bring_in(home: &Path) {
    let mut stats = std::process::Command::new(NIMSUM);
    let output = stats
        .arg("stats")
        .env("NIMSUM_HOME", home)
        .output()
        .unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

fn long_history() {
    let folder = tempfile::tempdir().unwrap();
    let home = folder.path();
    let fresh = time_to_see("", "Learn to win", home);
    let answers = include_str!("../tests/program/fixtures/progress-v1.jsonl");
    let climb = include_str!("../tests/program/fixtures/climb-v1.jsonl");
    let [answers, climb] = [answers, climb].map(|file| Vec::from_iter(file.split_inclusive('\n')));
    let records = [answers[3], answers[11], climb[1], climb[2]].concat();
    let progress = format!("{}{}", answers[0], records.repeat(25_000));
    std::fs::write(home.join("progress.jsonl"), progress).unwrap();
    let game = include_str!("../tests/program/fixtures/game-v1.jsonl");
    std::fs::write(home.join("game.jsonl"), game).unwrap();
    bring_in(home);

    report_ratio(
        "first frame with 100,000 records and a game to continue / with none",
        time_to_see("", "Continue", home),
        fresh,
        1.5,
    );
    let stars = time_to_see("", "of 64 done", home);
    println!("       the progress, for which all are read: {stars:.2?}");
}

/// Answers to every fact, a hundred a day, with one in ten wrong.
fn answers(count: u64) -> String {
    let mut lines = String::from("{\"format\":\"nimsum-progress\",\"version\":1}\n");
    for index in 0..count {
        let answer = serde_json::json!({
            "type": "answer",
            "at": 900_000_000 + index * 864,
            "question": {"xor": [1 + index % 15, 1 + index / 15 % 15]},
            "bits": 4,
            "correct": index % 10 != 0,
            "millis": 700 + index * 7_919 % 2_000,
        });
        lines += &format!("{answer}\n");
    }
    lines
}

fn start_of_training() {
    let [long, longer] = [100_000, 1_000_000].map(|count| {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("progress.jsonl"), answers(count)).unwrap();
        bring_in(folder.path());
        time_to_see("train", "Enter begin", folder.path())
    });
    let what = "seconds to start training";
    report(what, long.as_secs_f64(), 0.3, "with 100,000 answers");
    report(what, longer.as_secs_f64(), 3.0, "with 1,000,000 answers");
    println!(
        "       the second is {:.1} times the first",
        longer.div_duration_f64(long)
    );
}

fn main() {
    let home = tempfile::tempdir().unwrap();
    let echo = echo_latency(home.path());
    let mut game = Pty::nimsum("play 3 4 5", home.path());
    cursor_keys(game.answer_queries(), echo);
    idle(&game, "after the keys");
    wave_the_mouse(&mut game);
    game.press("enter");
    // The computer thinks, and makes a move of its own.
    sleep(2 * LONGEST_MOTION);
    idle(&game, "after the mouse, a move and its reply");
    motion_bytes(home.path());
    slow_link(home.path());
    long_history();
    start_of_training();
}
