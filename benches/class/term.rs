//! A class that has a long term behind it.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use tempfile::{TempDir, tempdir};

use crate::common::{percentile, report, report_ratio, status, time};
use crate::support::client::{RUNTIME, Student, Window};
use crate::support::display::Person;
use crate::support::old_class;
use crate::support::pty::{NIMSUM, Pty};
use crate::{Seat, Server, Typist};

const STUDENTS: u64 = 400;
const RESULTS: u64 = 2_000_000;
const MAX_MEGABYTES: f64 = 100.0;
const VOTERS: u64 = 10;
const VOTE_EVERY: Duration = Duration::from_millis(50);
const DELETIONS: u64 = 3;

/// Runs `serve` with a flag that prints. Returns its peak memory in MB, and its time.
fn print(flag: &str, home: &Path) -> (f64, Duration) {
    let began = Instant::now();
    let mut command = Command::new(NIMSUM);
    command.args(["serve", flag]).env("NIMSUM_HOME", home);
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    let mut peak = 0.0;
    while child.try_wait().unwrap().is_none() {
        // A process that has just ended has no figure.
        let text = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        if let Some((_, rest)) = text.split_once("VmHWM:") {
            peak = rest.split_whitespace().next().unwrap().parse().unwrap();
        }
        sleep(Duration::from_millis(2));
    }
    assert!(child.wait().unwrap().success());
    (peak / 1024.0, began.elapsed())
}

fn imported(students: u64, results: u64) -> TempDir {
    let home = tempdir().unwrap();
    old_class::write(home.path(), students, results);
    let (peak, took) = print("--list", home.path());
    let size = home.path().join("class.sqlite").metadata().unwrap().len() / 1_000_000;
    println!(
        "       {students} students, {results} results: brought in in {took:.1?} and {peak:.0} MB; {size} MB on disk"
    );
    home
}

/// The median time from starting the server until a student with saved work has their home screen.
fn time_to_open(mut home: TempDir) -> (Duration, TempDir) {
    let mut times = Vec::new();
    for _ in 0..7 {
        let began = Instant::now();
        let mut server = Server::start_in(home);
        Student::join(server.port, &old_class::login(1), "").sees("Learn to win");
        times.push(began.elapsed());
        server.process.signal("TERM").exit_code();
        home = server.home;
    }
    (percentile(times, 50), home)
}

/// The longest that any vote waits for its frame while the teacher does something.
fn longest_wait(voters: &mut [Seat], teacher_acts: impl FnOnce()) -> Duration {
    let is_done = &AtomicBool::new(false);
    let vote = |seat: &mut Seat| {
        let mut longest = Duration::ZERO;
        for keys in ["h\r", "l\r"].into_iter().cycle() {
            if is_done.load(Ordering::SeqCst) {
                break;
            }
            longest = longest.max(RUNTIME.block_on(seat.press(keys)).unwrap());
            // A frame that the teacher causes must not pass for the answer to the next vote.
            let rest = async { while seat.frame().await.is_some() {} };
            RUNTIME.block_on(async { tokio::time::timeout(VOTE_EVERY, rest).await.ok() });
        }
        longest
    };
    thread::scope(|scope| {
        let voting = Vec::from_iter(
            voters
                .iter_mut()
                .map(|seat| scope.spawn(move || vote(seat))),
        );
        sleep(10 * VOTE_EVERY);
        teacher_acts();
        sleep(10 * VOTE_EVERY);
        is_done.store(true, Ordering::SeqCst);
        voting
            .into_iter()
            .map(|it| it.join().unwrap())
            .max()
            .unwrap()
    })
}

fn at_the_console(server: &Server) {
    let join = |seat| Seat::at_home(server.port, old_class::login(seat), Window::USUAL);
    let last_seats = STUDENTS + 1 - VOTERS..=STUDENTS;
    let mut voters = Vec::from_iter(last_seats.map(|seat| RUNTIME.block_on(join(seat))));
    let mut teacher = Pty::nimsum("serve --attach", server.home.path());
    teacher.answer_queries().sees("? help");
    teacher
        .press("v 20 enter")
        .sees("voted")
        .press("tab")
        .sees("Roster");
    let mut report_wait = |what: &str, act: &mut dyn FnMut()| {
        let mut took = Duration::ZERO;
        let wait = longest_wait(&mut voters, || took = time(act)).as_secs_f64();
        let what = format!("seconds that a vote waits during {what}");
        report(&what, wait, 0.5, format!("that took {took:.2?}"));
    };

    report_wait("the gradebook", &mut || {
        teacher.press("g").sees("400 students").write(b"\x1b");
        teacher.sees("Roster");
    });
    report_wait("an export", &mut || {
        // A workbook of this size can take longer than `sees` waits.
        teacher.press("e");
        while !["Wrote", "Could not"]
            .iter()
            .any(|end| teacher.words().contains(end))
        {
            sleep(VOTE_EVERY);
        }
        teacher.sees("Wrote");
    });
    let peak = status(&server.process.id().to_string(), "VmHWM") / 1024.0;
    report("the server's peak MB, after both", peak, MAX_MEGABYTES, "");

    report_wait("a rename", &mut || {
        teacher.press("enter down enter Ada enter").sees("Ada 1001");
    });
    // The first also deletes the old files and the export.
    for seat in 1..=DELETIONS {
        report_wait("a deletion", &mut || {
            let next = format!("▸ {}", old_class::name(seat + 1));
            teacher.press("X down enter").sees(&next);
        });
    }
}

pub fn a_long_term() {
    let (tenth, _) = time_to_open(imported(STUDENTS / 10, RESULTS / 10));
    let (whole, home) = time_to_open(imported(STUDENTS, RESULTS));
    report_ratio(
        "opening the class / one of a tenth its size",
        whole,
        tenth,
        3.0,
    );
    for flag in ["--gradebook", "--export"] {
        let (peak, took) = print(flag, home.path());
        report(
            &format!("peak MB of {flag}"),
            peak,
            MAX_MEGABYTES,
            format!("in {took:.2?}"),
        );
    }
    at_the_console(&Server::start_in(home));
}
