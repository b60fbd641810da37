//! The gradebook and the results as rows of typed cells, for a CSV file or a workbook to write.

use jiff::civil::Date;

use crate::class::{Gradebook, GradebookRow, NamedResult};
use crate::learn::lesson::StepMark;

pub const RESULT_TITLES: [&str; 6] = ["time", "student", "activity", "item", "answer", "correct"];

pub enum SheetCell {
    Blank,
    /// Whatever it looks like, it is to stay text.
    Text(String),
    Number(usize),
    Truth(bool),
    Day(Date),
    /// In seconds since 1970.
    Time(u64),
}

fn or_blank<T>(value: Option<T>, cell: fn(T) -> SheetCell) -> SheetCell {
    value.map_or(SheetCell::Blank, cell)
}

pub fn gradebook_titles(book: &Gradebook) -> Vec<String> {
    let first = [
        "student",
        "days present",
        "days held",
        "last present",
        "lessons",
        "stars",
        "training days",
        "quiz percent",
        "most missed",
    ];
    let mut titles = Vec::from(first.map(String::from));
    titles.extend(
        (1..)
            .zip(&book.quizzes)
            .map(|(number, quiz)| quiz.title(number)),
    );
    titles.extend(StepMark::ALL.map(|mark| format!("steps {}", mark.word())));
    titles.push("id".into());
    titles
}

/// A score is a bare number, because `7/10` would be taken for a date.
pub fn gradebook_row(book: &Gradebook, row: &GradebookRow) -> Vec<SheetCell> {
    let mut cells = vec![
        SheetCell::Text(row.name.clone()),
        SheetCell::Number(row.days.len()),
        SheetCell::Number(book.days),
        or_blank(row.days.last().copied(), SheetCell::Day),
        SheetCell::Number(row.lessons.len()),
        SheetCell::Number(row.stars),
        SheetCell::Number(row.trained.len()),
        or_blank(book.quiz_percent(row), SheetCell::Number),
        SheetCell::Text(row.misses.worst()),
    ];
    let scores = book.quizzes.iter().map(|quiz| row.right_in(quiz));
    cells.extend(scores.map(|score| or_blank(score, SheetCell::Number)));
    cells.extend(StepMark::ALL.map(|mark| SheetCell::Number(row.steps_marked(mark))));
    cells.push(or_blank(row.student_id.clone(), SheetCell::Text));
    cells
}

pub fn result_row(named: &NamedResult) -> [SheetCell; RESULT_TITLES.len()] {
    let result = &named.result;
    [
        SheetCell::Time(result.at),
        SheetCell::Text(named.student.to_string()),
        SheetCell::Text(result.kind.to_string()),
        SheetCell::Text(result.item_in_words()),
        SheetCell::Text(result.answer_in_words(named.rival.as_deref())),
        or_blank(result.correct, SheetCell::Truth),
    ]
}
