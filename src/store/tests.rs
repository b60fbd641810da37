//! The database by itself. `tests/program` has what needs the whole program.

use std::fs;

use rand::prelude::*;
use rusqlite::Connection;
use tempfile::{TempDir, tempdir};

use super::*;
use crate::ai::{SeededRng, Solved, SolvedGame};
use crate::class::{Change, ClassName, ClassResult, ResultKind, Seat, SeatId};
use crate::game::Player;
use crate::learn::{Conditions, Record, SavedGame, Update, Work};
use crate::play::{Reveal, Rival, Starter};

fn new_class() -> (TempDir, ClassFolder) {
    let home = tempdir().unwrap();
    let folder = ClassFolder::of(ClassName::default(), home.path());
    folder.database().create().unwrap();
    (home, folder)
}

fn saved_work(class: &ClassFolder, seat: SeatId) -> Work {
    let saver = Saver::new(class.database());
    saver.work(seat, Depth::Whole).unwrap()
}

fn lesson(id: &str) -> Update {
    Update::Record(Record::Lesson {
        at: 0,
        id: id.into(),
    })
}

fn every_type_of_record() -> Vec<Record> {
    let files = [
        include_str!("../../tests/program/fixtures/person/progress.jsonl"),
        include_str!("../../tests/program/fixtures/progress-v1.jsonl"),
        include_str!("../../tests/program/fixtures/training-v1.jsonl"),
    ];
    let lines = files.into_iter().flat_map(|file| file.lines().skip(1));
    lines
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn every_record_reads_back_for_a_person_and_for_a_student() {
    let records = every_type_of_record();
    let (home, class) = new_class();
    let mut own = Store::in_folder(Some(home.path().into()));
    let mut saver = Saver::new(class.database());
    for record in &records {
        own.save(Update::Record(record.clone()));
        saver.take(Change::Work(SeatId(2), Update::Record(record.clone())));
        saver.take(Change::Work(SeatId(1), lesson("another's")));
    }
    assert_eq!(
        saver.work(SeatId(2), Depth::Whole).unwrap().records,
        records,
        "while they wait"
    );
    saver.flush().unwrap();
    assert_eq!(saved_work(&class, SeatId(2)).records, records);
    let next_run = Store::in_folder(Some(home.path().into()));
    assert_eq!(next_run.work(Depth::Whole).unwrap().records, records);
}

#[test]
fn a_long_game_takes_the_room_of_one_game() {
    let (_home, class) = new_class();
    let size = || class.path.join("class.sqlite").metadata().unwrap().len();
    let empty = size();
    let position = format!("take:1{}", " 1000".repeat(20));
    let mut game = SolvedGame::new(Solved::new(position.parse().unwrap()).unwrap());
    let conditions = Conditions::new(Rival::PERFECT, Starter::Me, Reveal::Sum);
    let mut saver = Saver::new(class.database());
    for turn in 1..=2_400 {
        let made = game.position().moves().next().unwrap();
        game.play(made).unwrap();
        if turn % 12 == 0 {
            let saved = SavedGame::of(&game, Some(Player::First), conditions.clone());
            saver.take(Change::Work(SeatId(1), Update::Keep(saved.into())));
            saver.flush().unwrap();
        }
    }
    let kept = saved_work(&class, SeatId(1)).unfinished.unwrap();
    assert_eq!(kept.moves_made(), 2_400);
    let one_game = serde_json::to_string(&kept).unwrap().len() as u64;
    assert!(size() - empty < 3 * one_game, "{} bytes", size() - empty);
}

/// SQLite moves rows about as its pages fill and empty, and must leave no copy of one behind.
#[test]
fn a_deleted_student_is_in_no_byte_of_any_file() {
    const STUDENTS: u32 = 120;
    let (home, class) = new_class();
    let (mut saver, mut rng) = (Saver::new(class.database()), SeededRng::seed_from_u64(1));
    let mark = |seat: SeatId| format!("<{}>", seat.0);
    let mut seats = Vec::from_iter((1..=STUDENTS).map(SeatId));
    while seats.len() > STUDENTS as usize / 2 {
        for _ in 0..40 {
            let seat = *seats.choose(&mut rng).unwrap();
            for _ in 0..rng.random_range(1..8) {
                let text = mark(seat).repeat(rng.random_range(1..20));
                let result = ClassResult {
                    answer: Some(text.clone()),
                    ballot: Some(rng.random_range(0..30)),
                    ..ClassResult::new(seat, ResultKind::Vote, mark(seat))
                };
                saver.take(Change::Work(seat, lesson(&text)));
                saver.take(Change::Result(result.into()));
                saver.take(Change::Seat(Seat::new(seat, text, 1_000).into()));
            }
        }
        saver.flush().unwrap();
        let seat = seats.swap_remove(rng.random_range(0..seats.len()));
        saver.take(Change::Erase(seat));
        saver.flush().unwrap();
        let files = files::find(home.path(), |_| true);
        let bytes = Vec::from_iter(files.iter().flat_map(|path| fs::read(path).unwrap()));
        let text = String::from_utf8_lossy(&bytes);
        assert!(!text.contains(&mark(seat)), "{seat:?} is left");
        assert!(seats.iter().any(|&kept| text.contains(&mark(kept))));
    }
}

#[test]
fn an_export_holds_up_no_save_and_meets_each_result_once_under_one_name() {
    let (_home, class) = new_class();
    let mut saver = Saver::new(class.database());
    let ada = |name: &str| Change::Seat(Seat::new(SeatId(1), name.into(), 1_000).into());
    let vote = |ballot| {
        let result = ClassResult::new(SeatId(1), ResultKind::Vote, ballot);
        let ballot = Some(ballot);
        Change::Result(ClassResult { ballot, ..result }.into())
    };
    saver.take(ada("ada"));
    (0..2_500).for_each(|ballot| saver.take(vote(ballot)));
    saver.flush().unwrap();

    let reader = ClassReader::open(class.database()).unwrap();
    let mut results = reader.results().unwrap().map(Result::unwrap);
    let first = results.next();
    for change in [vote(0), vote(2_000), ada("Ada")] {
        saver.take(change);
    }
    saver.flush().unwrap();
    let read = first.into_iter().chain(results);
    let read = read.map(|named| (named.result.ballot.unwrap(), named.student));
    assert!(read.eq((0..2_500).map(|ballot| (ballot, "ada".into()))));
}

#[test]
fn the_settings_are_those_that_outlast_a_power_cut_and_suit_a_network_folder() {
    let (_home, class) = new_class();
    let database = class.database();
    let sql = "SELECT printf('%s %d', journal_mode, synchronous)
        FROM pragma_journal_mode, pragma_synchronous";
    let read = |db: &Connection| {
        let is_full: bool = db.pragma_query_value(None, "fullfsync", |row| row.get(0))?;
        Ok((db.query_row(sql, [], |row| row.get(0))?, is_full))
    };
    assert_eq!(
        database.write(read).unwrap(),
        ("truncate 2".to_owned(), true)
    );
}
