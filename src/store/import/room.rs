//! `room.jsonl`: the activity and the plan. It was the only place for a quiz's questions.

use std::collections::BTreeMap;

use color_eyre::Result;
use rusqlite::Connection;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use crate::class::{ClassQuiz, QuizId, QuizStage, QuizStatus, SavedRoom, SeatId};
use crate::learn::drill::Problem;
use crate::store::rows::{put, select};

#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub struct OldRoom {
    room: SavedRoom,
    quiz: Option<OldQuiz>,
}

#[derive(Deserialize)]
struct OldQuiz {
    id: QuizId,
    questions: Vec<Problem>,
    stage: QuizStage,
    answers: BTreeMap<SeatId, IgnoredAny>,
}

impl TryFrom<Value> for OldRoom {
    type Error = serde_json::Error;

    fn try_from(line: Value) -> Result<Self, Self::Error> {
        Ok(Self {
            room: SavedRoom::deserialize(&line)?,
            quiz: Option::deserialize(&line["activity"]["quiz"])?,
        })
    }
}

/// The results have made a row for the quiz already, unless nobody has answered it.
pub fn take(db: &Connection, old: OldRoom, last_ran: u64) -> Result<()> {
    if let Some(OldQuiz {
        id,
        questions,
        stage,
        answers,
    }) = old.quiz
    {
        let answered: Option<ClassQuiz> =
            select(db, "SELECT * FROM quiz WHERE id = ?", [id.cast_signed()])?.pop();
        let (at, status) =
            answered.map_or((last_ran, QuizStatus::Unfinished), |it| (it.at, it.status));
        let shown_to = Vec::from_iter(answers.keys().filter(|_| stage == QuizStage::Shown));
        let row = json!({
            "id": id, "at": at, "length": questions.len(), "questions": questions,
            "stage": stage, "status": status, "shown_to": shown_to,
        });
        put(db, "quiz", row)?;
    }
    put(db, "class", json!({"id": 1, "room": old.room}))
}
