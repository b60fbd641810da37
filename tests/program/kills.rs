//! 200 kills, at seeded moments. Whatever was acknowledged is saved, and nothing is half done.
//!
//! A commit takes about a millisecond, so most kills wait for the journal to fill, and then for a
//! seeded part of that time. `.ci/run` runs these, and prints how many fell inside a transaction.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use rusqlite::Connection;
use rustix::process::{Pid, Signal, kill_process};
use tempfile::{TempDir, tempdir};

use crate::classroom::console;
use crate::support::client::Student;
use crate::support::display::Person;
use crate::support::old_class;
use crate::support::pty::Pty;
use crate::{files_with, finish, piped, stats};

const KILLS: usize = 40;
const STUDENTS: u64 = 50;
const RESULTS_EACH: u64 = 40;
/// The commit may have come and gone unseen.
const LONGEST_WATCH: Duration = Duration::from_millis(300);

struct Killer {
    rng: ChaCha8Rng,
    journal: std::path::PathBuf,
    in_a_transaction: usize,
}

impl Killer {
    fn of(database: &Path, seed: u64) -> Self {
        Self {
            rng: ChaCha8Rng::seed_from_u64(seed),
            journal: database.with_extension("sqlite-journal"),
            in_a_transaction: 0,
        }
    }

    fn is_writing(&self) -> bool {
        self.journal.metadata().is_ok_and(|file| file.len() > 0)
    }

    /// Waits for a write to begin, and then for up to `span`, more often early than late.
    /// It spins, since a sleep is too coarse.
    fn wait(&mut self, span: Duration) {
        let began = Instant::now();
        while !self.is_writing() && began.elapsed() < LONGEST_WATCH {}
        let end = Instant::now() + span.mul_f64(self.rng.random::<f64>().powi(2));
        while Instant::now() < end {}
    }

    fn kill(&mut self, process: u32, reap: impl FnOnce()) {
        kill_process(Pid::from_raw(process as i32).unwrap(), Signal::KILL).unwrap();
        reap();
        self.in_a_transaction += usize::from(self.is_writing());
    }

    fn report(&self, what: &str) {
        println!(
            "{what}: {} of {KILLS} kills fell inside a transaction",
            self.in_a_transaction
        );
        assert!(self.in_a_transaction > 0);
    }
}

#[test]
#[ignore = "slow"]
fn during_answers() {
    let home = tempdir().unwrap();
    let mut killer = Killer::of(&home.path().join("progress.sqlite"), 1);
    let mut saved = 0;
    for _ in 0..KILLS {
        let mut child = piped("drill xor", home.path()).spawn().unwrap();
        let mut keys = child.stdin.take().unwrap();
        keys.write_all("999\n".repeat(100).as_bytes()).unwrap();
        let mut out = child.stdout.take().unwrap();
        // The first question comes after any journal of the last kill has been dealt with.
        out.read_exact(&mut [0]).unwrap();
        killer.wait(Duration::from_millis(20));
        killer.kill(child.id(), || drop(child.wait()));
        let mut printed = String::new();
        out.read_to_string(&mut printed).unwrap();
        let acknowledged = saved + printed.matches("\nwrong").count() as u64;
        saved = stats(home.path())["answered"].as_u64().unwrap();
        assert!((acknowledged..=acknowledged + 1).contains(&saved));
    }
    assert!(saved > 0);
    killer.report("answers");
}

#[test]
#[ignore = "slow"]
fn during_the_import() {
    let home = tempdir().unwrap();
    old_class::write(home.path(), STUDENTS, STUDENTS * RESULTS_EACH);
    let old_files =
        || ["seats.jsonl", "class.jsonl"].map(|name| fs::read(home.path().join(name)).unwrap());
    let printed = || {
        ["serve --export", "serve --gradebook"].map(|job| {
            let run = finish(piped(job, home.path()), "");
            assert_eq!((run.status, run.err.as_str()), (0, ""));
            run.out
        })
    };
    let (before, began) = (old_files(), Instant::now());
    finish(piped("serve --list", home.path()), "");
    let (span, whole) = (began.elapsed(), printed());
    assert_eq!(whole[0].lines().count() as u64, 1 + STUDENTS * RESULTS_EACH);
    let database = home.path().join("class.sqlite");
    let mut killer = Killer::of(&database, 2);
    for _ in 0..KILLS {
        fs::remove_file(&database).unwrap();
        let mut child = piped("serve --list", home.path()).spawn().unwrap();
        killer.wait(span);
        killer.kill(child.id(), || drop(child.wait()));
        assert!(printed() == whole && old_files() == before);
        assert_eq!(count(&database, "progress"), STUDENTS * RESULTS_EACH);
    }
    killer.report("the import");
}

/// Counts rows, once it has checked the whole file.
fn count(database: &Path, rows: &str) -> u64 {
    let database = Connection::open(database).unwrap();
    let check = database.pragma_query_value(None, "integrity_check", |row| row.get::<_, String>(0));
    assert_eq!(check.unwrap(), "ok");
    let sql = format!("SELECT count(*) FROM {rows}");
    database.query_row(&sql, [], |row| row.get(0)).unwrap()
}

/// A class that is opened again after each kill.
struct Term {
    home: TempDir,
    killer: Killer,
}

struct Sitting {
    server: Pty,
    teacher: Pty,
    port: u16,
}

impl Term {
    fn new(seed: u64) -> Self {
        let home = tempdir().unwrap();
        old_class::write(home.path(), STUDENTS, STUDENTS * RESULTS_EACH);
        let killer = Killer::of(&home.path().join("class.sqlite"), seed);
        Self { home, killer }
    }

    fn open(&self) -> Sitting {
        let mut server = console("--headless --open --listen 127.0.0.1:0", self.home.path());
        let port = server
            .sees("students in")
            .word_after("on 127.0.0.1:")
            .parse()
            .unwrap();
        let mut teacher = console("--attach", self.home.path());
        teacher.sees("? help");
        Sitting {
            server,
            teacher,
            port,
        }
    }

    /// Presses Enter at the console, and kills the server. In every fourth round it first waits for
    /// the acknowledgement, and then returns true.
    fn confirm_and_kill(
        &mut self,
        mut sitting: Sitting,
        round: usize,
        acknowledgement: &str,
    ) -> bool {
        sitting.teacher.press("enter");
        let waits = round.is_multiple_of(4);
        if waits {
            sitting.teacher.sees(acknowledgement);
        } else {
            self.killer.wait(Duration::from_millis(3));
        }
        self.kill(sitting);
        waits
    }

    fn kill(&mut self, mut sitting: Sitting) {
        let process = sitting.server.id();
        self.killer
            .kill(process, || drop(sitting.server.child.wait()));
    }

    /// It reads by way of the program first, so that it is nimsum which recovers the file.
    fn count(&self, rows: &str) -> u64 {
        assert_eq!(finish(piped("serve --list", self.home.path()), "").err, "");
        count(&self.home.path().join("class.sqlite"), rows)
    }

    fn rows_of(&self, name: &str) -> u64 {
        let export = finish(piped("serve --export", self.home.path()), "").out;
        export.matches(&format!("\"{name}\"")).count() as u64
    }
}

#[test]
#[ignore = "slow"]
fn during_votes() {
    let mut term = Term::new(3);
    let mut acknowledged = 0;
    for pile in (100..).take(KILLS) {
        let mut sitting = term.open();
        sitting.teacher.press("f f v").sees("Enter");
        sitting
            .teacher
            .press(&format!("{pile} enter"))
            .sees("0 of 0 voted");
        let mut voters =
            [1, 2, 3].map(|seat| Student::join(sitting.port, &old_class::login(seat), ""));
        for voter in &mut voters {
            voter.sees("Your vote");
        }
        for voter in &mut voters {
            voter.press("enter");
        }
        if pile % 4 == 0 {
            voters[0].sees("You voted");
        } else {
            term.killer.wait(Duration::from_millis(8));
        }
        term.kill(sitting);

        let votes = format!("result WHERE item = 'nim {pile}'");
        for (seat, voter) in (1..).zip(voters) {
            voter.display().wait_until("the end", |seen| seen.is_closed);
            if voter.words().contains("You voted") {
                acknowledged += 1;
                assert_eq!(term.count(&format!("{votes} AND seat = {seat}")), 1);
            }
        }
        let tally = "class, json_each(room, '$.activity.vote.votes')";
        assert_eq!(term.count(tally), term.count(&votes));
    }
    assert!(acknowledged >= KILLS / 4);
    term.killer.report("votes");
}

#[test]
#[ignore = "slow"]
fn during_renames() {
    let mut term = Term::new(4);
    let mut name = old_class::name(1);
    for round in 0..KILLS {
        let (mut sitting, new_name) = (term.open(), format!("name{round}x"));
        sitting
            .teacher
            .press(&format!("enter down enter {new_name}"))
            .sees(&new_name);
        let is_acknowledged = term.confirm_and_kill(sitting, round, &format!("{new_name} 1001"));
        match [&name, &new_name].map(|name| term.rows_of(name)) {
            [RESULTS_EACH, 0] => assert!(!is_acknowledged),
            [0, RESULTS_EACH] => name = new_name,
            split => panic!("{split:?} results are under the two names"),
        }
        assert_eq!(
            term.count(&format!("seat WHERE id = 1 AND name = '{name}'")),
            1
        );
        assert_eq!(term.count("seat"), STUDENTS);
    }
    term.killer.report("renames");
}

#[test]
#[ignore = "slow"]
fn during_deletions() {
    let mut term = Term::new(5);
    let mut seat = 1;
    for round in 0..KILLS {
        let (mut sitting, name) = (term.open(), old_class::name(seat));
        sitting.teacher.press("e").sees("Wrote");
        sitting.teacher.press("X down").sees("▸ Yes, delete");
        let is_acknowledged =
            term.confirm_and_kill(sitting, round, &format!("▸ {}", old_class::name(seat + 1)));
        let traces = files_with(&name, term.home.path());
        let rows = [
            "seat WHERE id",
            "progress WHERE person",
            "result WHERE seat",
        ];
        match rows.map(|rows| term.count(&format!("{rows} = {seat}"))) {
            [1, RESULTS_EACH, RESULTS_EACH] => assert!(!is_acknowledged),
            [0, 0, 0] => {
                assert_eq!(traces, [""; 0]);
                seat += 1;
            }
            part => panic!("{part:?} rows are left of {name}"),
        }
        assert_eq!(term.count("result"), (STUDENTS + 1 - seat) * RESULTS_EACH);
    }
    term.killer.report("deletions");
}
