//! Brings in the `.jsonl` files that earlier releases saved. Nothing else knows their formats.
//!
//! It runs inside the transaction that makes the database, so it happens once, and whole or not at
//! all. The files stay as a backup.

mod results;
mod seats;

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rusqlite::{Connection, Error};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::database::{Fault, Owner};
use super::{Export, class_writer, files, work};
use crate::class::SeatId;
use crate::learn::Update;
use crate::text::count;

const VERSION: u32 = 1;
/// Far more than any record needs. A longer line is passed over without being held in memory.
const LONGEST_LINE: u64 = 4 << 20;
/// Some editors add one when they save.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// 16 MB, to hold a page of each table for every student whose rows are being added.
const LARGER_CACHE: &str = "PRAGMA cache_size = -16000";

#[derive(Deserialize)]
struct Header {
    #[serde(rename = "format")]
    _format: String,
    version: u32,
}

/// With the drafts that a kill could leave, and the files that were put aside as damaged.
pub fn old_files(folder: &Path, owner: Owner) -> Vec<PathBuf> {
    let stems = match owner {
        Owner::Person => ["progress", "settings", "game"],
        Owner::Class => ["class", "seats", "room"],
    };
    files::find(folder, |name| {
        name.split_once('.').is_some_and(|(stem, end)| {
            stems.contains(&stem) && (end == "jsonl" || end == "damaged" || end.ends_with(".new"))
        })
    })
}

/// Returns a sentence for each file that has lines which cannot be read.
pub fn bring_in(db: &Connection, folder: &Path, owner: Owner) -> Result<Vec<String>, Fault> {
    db.execute_batch(LARGER_CACHE)?;
    let mut import = Import {
        db,
        folder,
        notes: Vec::new(),
    };
    for path in old_files(folder, owner) {
        files::make_private(&path);
    }
    match owner {
        Owner::Person => import.person()?,
        Owner::Class => import.class()?,
    }
    Ok(import.notes)
}

struct Import<'a> {
    db: &'a Connection,
    folder: &'a Path,
    notes: Vec<String>,
}

impl Import<'_> {
    fn person(&mut self) -> Result<(), Fault> {
        let db = self.db;
        let save = |update| work::write(db, SeatId::NOBODY, &update).map(drop);
        self.read("progress.jsonl", |record| save(Update::Record(record)))?;
        self.read("settings.jsonl", |settings| {
            save(Update::Settings(settings))
        })?;
        self.read("game.jsonl", |game| save(Update::Keep(game)))
    }

    fn class(&mut self) -> Result<(), Fault> {
        let db = self.db;
        for path in Export::all_in(self.folder) {
            files::make_private(&path);
        }
        let mut seats = seats::Seats::default();
        self.read("seats.jsonl", |entry| seats.take(db, entry))?;
        let mut names = results::Names::of(seats.finish(db)?);
        self.read("class.jsonl", |result| names.take(db, result))?;
        self.read("room.jsonl", |room| class_writer::write_room(db, &room))?;
        let last_ran = self
            .modified("seats.jsonl")
            .max(self.modified("room.jsonl"));
        db.execute("UPDATE last_save SET at = ?", [last_ran.unwrap_or(0)])?;
        Ok(())
    }

    /// In seconds since 1970.
    fn modified(&self, name: &str) -> Option<u64> {
        let time = self.folder.join(name).metadata().ok()?.modified().ok()?;
        Some(time.duration_since(SystemTime::UNIX_EPOCH).ok()?.as_secs())
    }

    /// Hands each record of a file to `take`, and counts the lines that are no record.
    fn read<T: DeserializeOwned>(
        &mut self,
        name: &str,
        mut take: impl FnMut(T) -> rusqlite::Result<()>,
    ) -> Result<(), Fault> {
        let path = self.folder.join(name);
        let shown = files::shown(&path);
        let unreadable = |error| Fault::OldFile(shown.clone(), error);
        let mut reader = match File::open(&path) {
            Err(error) if files::is_missing(&error) => return Ok(()),
            opened => BufReader::new(opened.map_err(unreadable)?),
        };
        let (mut line, mut skipped) = (Vec::new(), 0);
        for index in 0_u64.. {
            line.clear();
            let mut limited = (&mut reader).take(LONGEST_LINE);
            let length = limited.read_until(b'\n', &mut line).map_err(unreadable)?;
            if length == 0 {
                break;
            }
            if length as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
                reader.skip_until(b'\n').map_err(unreadable)?;
            }
            let text = line
                .strip_prefix(BYTE_ORDER_MARK)
                .unwrap_or(&line)
                .trim_ascii();
            if text.is_empty() || (index == 0 && is_header(text)?) {
                continue;
            }
            match serde_json::from_slice(text).map(&mut take) {
                Ok(Ok(())) => {}
                // The second is a number too large for a column.
                Err(_) | Ok(Err(Error::ToSqlConversionFailure(_))) => skipped += 1,
                Ok(Err(error)) => return Err(error.into()),
            }
        }
        if skipped > 0 {
            let lines = count(skipped, "unreadable line");
            self.notes.push(format!(
                "Brought in all but {lines} of {shown}. That file stays as a backup."
            ));
        }
        Ok(())
    }
}

fn is_header(line: &[u8]) -> Result<bool, Fault> {
    match serde_json::from_slice::<Header>(line) {
        Ok(header) if header.version > VERSION => Err(Fault::Newer),
        header => Ok(header.is_ok()),
    }
}
