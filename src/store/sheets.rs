//! The gradebook and the results as rows of typed cells, for a CSV file or a workbook to write.

use jiff::civil::Date;

use crate::class::{Gradebook, GradebookRow, NamedResult};
use crate::learn::lesson::StepMark;

pub const RESULT_TITLES: [&str; 6] = ["time", "student", "activity", "item", "answer", "correct"];

pub enum Cell {
    Blank,
    /// Whatever it looks like, it is to stay text.
    Text(String),
    Number(usize),
    Truth(bool),
    Day(Date),
    /// In seconds since 1970.
    Time(u64),
}

fn or_blank<T>(value: Option<T>, cell: fn(T) -> Cell) -> Cell {
    value.map_or(Cell::Blank, cell)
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
pub fn gradebook_row(book: &Gradebook, row: &GradebookRow) -> Vec<Cell> {
    let mut cells = vec![
        Cell::Text(row.name.clone()),
        Cell::Number(row.days.len()),
        Cell::Number(book.days),
        or_blank(row.days.last().copied(), Cell::Day),
        Cell::Number(row.lessons.len()),
        Cell::Number(row.stars),
        Cell::Number(row.trained.len()),
        or_blank(book.quiz_percent(row), Cell::Number),
        Cell::Text(row.misses.worst()),
    ];
    let scores = book.quizzes.iter().map(|quiz| row.right_in(quiz));
    cells.extend(scores.map(|score| or_blank(score, Cell::Number)));
    cells.extend(StepMark::ALL.map(|mark| Cell::Number(row.steps_marked(mark))));
    cells.push(or_blank(row.student_id.clone(), Cell::Text));
    cells
}

pub fn result_row(named: &NamedResult) -> [Cell; RESULT_TITLES.len()] {
    let result = &named.result;
    [
        Cell::Time(result.at),
        Cell::Text(named.student.to_string()),
        Cell::Text(result.kind.to_string()),
        Cell::Text(result.item_in_words()),
        Cell::Text(result.answer_in_words(named.rival.as_deref())),
        or_blank(result.correct, Cell::Truth),
    ]
}
