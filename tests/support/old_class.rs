//! A class of any size, as the `.jsonl` files of an earlier release, for nimsum to bring in.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

const FIRST_DAY: u64 = 1_780_000_000;
const SECONDS_IN_A_TERM: u64 = 90 * 24 * 60 * 60;

/// No name is a part of another.
pub fn name(seat: u64) -> String {
    format!("pupil{seat:03}")
}

pub fn login(seat: u64) -> String {
    format!("{}.{}", name(seat), 1_000 + seat)
}

/// The students take turns to answer a drill, so that no two results of one student lie together.
/// Each answer is in that student's own work as well.
pub fn write(folder: &Path, students: u64, results: u64) {
    let create = |name: &str| {
        let mut file = BufWriter::new(File::create(folder.join(format!("{name}.jsonl"))).unwrap());
        writeln!(file, r#"{{"format":"nimsum-{name}","version":1}}"#).unwrap();
        file
    };
    let (mut seats, mut class) = (create("seats"), create("class"));
    for seat in 1..=students {
        let (name, number) = (name(seat), 1_000 + seat);
        let seat =
            format!(r#""seat":{seat},"name":"{name}","joined_as":"{name}","number":{number}"#);
        writeln!(seats, r#"{{"seat":{{{seat},"role":"student"}}}}"#).unwrap();
    }
    for index in 0..results {
        let (seat, at) = (
            1 + index % students,
            FIRST_DAY + index * SECONDS_IN_A_TERM / results,
        );
        let (a, b, correct) = (1 + index % 13, 1 + index % 11, index % 7 > 0);
        let answer = format!(
            r#""at":{at},"question":{{"xor":[{a},{b}]}},"bits":4,"correct":{correct},"millis":2100"#
        );
        let record = format!(r#"{{"type":"answer",{answer}}}"#);
        writeln!(seats, r#"{{"did":{{"seat":{seat},"record":{record}}}}}"#).unwrap();
        let result = format!(
            r#""activity":"drill","item":"{a} xor {b}","answer":"","correct":{correct},"idea":"XOR""#
        );
        writeln!(
            class,
            r#"{{"at":{at},"student":"{}",{result}}}"#,
            name(seat)
        )
        .unwrap();
    }
}
