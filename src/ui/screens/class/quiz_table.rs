//! A quiz's questions with their answers: the class's, most missed first, or one student's own.

use crate::class::{ClassQuiz, Given, QuestionScore, QuizQuestion, SeatId};
use crate::text::shorten;
use crate::ui::page::{Block, Cell, ColumnKind, Table, Text, Tone, Toned, first_that_fits};

/// What a student typed is cut to this.
const LONGEST_ANSWER: usize = 18;
/// A teacher's own question is cut to this where the whole will not fit.
const BRIEF_QUESTION: usize = 26;

pub fn title(quiz: &ClassQuiz) -> &'static str {
    match quiz.most_missed().first() {
        Some(row) if row.score.missed() > 0 => "Missed most",
        _ => "None missed",
    }
}

/// The row at `pointed` is marked.
pub fn most_missed(quiz: &ClassQuiz, pointed: Option<usize>) -> Block<'static> {
    let table = |is_brief: bool| {
        let columns = [
            ColumnKind::Meter.optional(),
            ColumnKind::Number.into(),
            ColumnKind::Words.into(),
        ];
        let mut table = Table::data(columns).pointing_at(pointed);
        for QuestionScore {
            question, score, ..
        } in quiz.most_missed()
        {
            let count = match score.answered {
                _ if is_brief => score.missed().to_string(),
                0 => "no answers".into(),
                answered => format!("{} of {answered}", score.missed()),
            };
            table.add([
                Cell::Meter(
                    score.missed() as f64 / score.answered.max(1) as f64,
                    Tone::Bad,
                ),
                count
                    .toned(if score.missed() == 0 {
                        Tone::Muted
                    } else {
                        Tone::Bad
                    })
                    .into(),
                with_answer(question, is_brief).into(),
            ]);
        }
        table.into()
    };
    first_that_fits([false, true].map(table))
}

/// How many students gave each answer to one question.
pub fn counts(row: &QuestionScore) -> Block<'static> {
    let columns = [
        ColumnKind::Meter.optional(),
        ColumnKind::Number.into(),
        ColumnKind::Words.into(),
    ];
    let mut table = Table::data(columns);
    for (Given { typed, correct }, count) in row.counts() {
        let (mark, tone) = if correct {
            ("✓ ", Tone::Good)
        } else {
            ("✗ ", Tone::Bad)
        };
        table.add([
            Cell::Meter(count as f64 / row.score.answered.max(1) as f64, tone),
            count.plain().into(),
            (mark.toned(tone) + typed).into(),
        ]);
    }
    table.into()
}

pub fn own_marks(quiz: &ClassQuiz, seat: SeatId) -> Block<'static> {
    let table = |is_brief: bool| {
        let mut table = Table::data([
            ColumnKind::Words.into(),
            ColumnKind::Words.into(),
            if is_brief {
                ColumnKind::Words.optional()
            } else {
                ColumnKind::Words.into()
            },
        ]);
        for (index, question) in quiz.questions.iter().enumerate() {
            let (mark, remark) = match quiz.answers_of(seat).get(index) {
                Some(given) if given.correct => ("✓".good(), String::new()),
                Some(given) => (
                    "✗".bad(),
                    format!("you said {}", shorten(&given.typed, LONGEST_ANSWER)),
                ),
                None => ("·".muted(), "no answer".into()),
            };
            table.add([mark, with_answer(question, is_brief), remark.muted()]);
        }
        table.into()
    };
    first_that_fits([false, true].map(table))
}

fn with_answer(question: &QuizQuestion, is_brief: bool) -> Text {
    let (words, answer) = match question {
        _ if !is_brief => (question.to_string(), question.answer()),
        QuizQuestion::Drill(problem) => (problem.subject(), problem.answer()),
        QuizQuestion::Own(own) => (
            shorten(&own.to_string(), BRIEF_QUESTION),
            shorten(&own.answer(), LONGEST_ANSWER),
        ),
    };
    words.plain() + " → ".muted() + answer.good()
}
