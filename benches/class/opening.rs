//! Opening a class that has a long term behind it.

use std::fmt::Write;
use std::fs;
use std::time::{Duration, Instant};

use crate::Server;
use crate::common::{report, report_ratio};
use crate::support::client::Student;
use crate::support::display::Person;
use crate::support::pty::Pty;

const STUDENTS: u64 = 40;
const RECORDS: u64 = 200_000;
const FIRST_DAY: u64 = 1_780_000_000;
const SECONDS_BETWEEN_RECORDS: u64 = 40;

/// The seats' file, and the results' file.
fn files() -> (String, String) {
    let mut seats = "{\"format\":\"nimsum-seats\",\"version\":1}\n".to_owned();
    let mut results = "{\"format\":\"nimsum-class\",\"version\":1}\n".to_owned();
    for seat in 1..=STUDENTS {
        let (name, number) = (format!("pupil{seat}"), 1_000 + seat);
        let seat =
            format!(r#""seat":{seat},"name":"{name}","joined_as":"{name}","number":{number}"#);
        writeln!(seats, r#"{{"seat":{{{seat},"role":"student"}}}}"#).unwrap();
    }
    for index in 0..RECORDS {
        let (seat, at) = (
            1 + index % STUDENTS,
            FIRST_DAY + index * SECONDS_BETWEEN_RECORDS,
        );
        let (a, b, correct) = (1 + index % 13, 1 + index % 11, index % 7 > 0);
        let answer = format!(
            r#""at":{at},"question":{{"xor":[{a},{b}]}},"bits":4,"correct":{correct},"millis":2100"#
        );
        writeln!(
            seats,
            r#"{{"did":{{"seat":{seat},"record":{{"type":"answer",{answer}}}}}}}"#
        )
        .unwrap();
        let result = format!(
            r#""activity":"drill","item":"{a} xor {b}","answer":"","correct":{correct},"idea":"XOR""#
        );
        writeln!(results, r#"{{"at":{at},"student":"pupil{seat}",{result}}}"#).unwrap();
    }
    (seats, results)
}

/// From starting the server until a student with saved work has their home screen.
fn time_to_open(home: tempfile::TempDir) -> (Duration, Server) {
    let began = Instant::now();
    let server = Server::start_in(home);
    Student::join(server.port, "pupil1.1001", "").sees("The ladder");
    (began.elapsed(), server)
}

pub fn a_terms_records() {
    let (empty, _) = time_to_open(tempfile::tempdir().unwrap());
    let home = tempfile::tempdir().unwrap();
    let (seats, results) = files();
    fs::write(home.path().join("seats.jsonl"), &seats).unwrap();
    fs::write(home.path().join("class.jsonl"), results).unwrap();
    let began = Instant::now();
    for line in seats.lines() {
        std::hint::black_box(serde_json::from_str::<serde_json::Value>(line).unwrap());
    }
    let parsing = began.elapsed();

    let (opening, server) = time_to_open(home);
    let detail = format!("{STUDENTS} students and {RECORDS} records; {empty:.2?} with none");
    report(
        "seconds to open a class",
        opening.as_secs_f64(),
        1.0,
        detail,
    );
    report_ratio("the same / parsing its seats' JSON", opening, parsing, 3.0);

    let mut teacher = Pty::nimsum("serve --attach", server.home.path());
    teacher.sees("pupil40");
    let began = Instant::now();
    teacher.press("g").sees("40 students").sees("XOR (");
    report(
        "seconds to open its gradebook",
        began.elapsed().as_secs_f64(),
        1.0,
        "",
    );
}
