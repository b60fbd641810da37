//! One row a student, from the results as they go by.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::{ClassResult, NamedResult, ResultKind, Score, SeatId};
use crate::learn::{Record, Standing, local_day};
use crate::text::{join, printable};

const MOST_IDEAS: usize = 3;

#[derive(Debug, Clone)]
pub struct Gradebook {
    /// The days on which any student came.
    pub days: usize,
    /// Oldest first.
    pub quizzes: Vec<QuizColumn>,
    /// In the order of the names.
    pub rows: Vec<GradebookRow>,
    pub misses: Misses,
}

#[derive(Debug, Clone)]
pub struct QuizColumn {
    /// `None` for a day's answers that were saved with no word of their quiz.
    id: Option<u64>,
    pub day: Date,
    pub questions: usize,
}

#[derive(Debug, Clone, Default)]
pub struct GradebookRow {
    pub name: String,
    pub days: BTreeSet<Date>,
    /// The ids of those finished.
    pub lessons: BTreeSet<String>,
    pub stars: usize,
    /// The days of training done to the end.
    pub trained: BTreeSet<String>,
    /// By the quiz's index.
    marks: BTreeMap<usize, Score>,
    pub misses: Misses,
}

/// How many wrong answers each idea has had.
#[derive(Debug, Clone, Default)]
pub struct Misses(BTreeMap<String, usize>);

impl Misses {
    fn note(&mut self, result: &ClassResult) {
        if let (Some(idea), Some(false)) = (&result.idea, result.correct) {
            *self.0.entry(printable(idea)).or_default() += 1;
        }
    }

    /// Such as "binary (4); mex (1)". It is empty if nothing was missed.
    pub fn worst(&self) -> String {
        let mut ideas = Vec::from_iter(&self.0);
        ideas.sort_by_key(|&(_, &count)| Reverse(count));
        let worst = ideas.iter().take(MOST_IDEAS);
        join(worst.map(|(idea, count)| format!("{idea} ({count})")), "; ")
    }
}

impl GradebookRow {
    /// With no results yet. `visits` are in seconds since 1970.
    pub fn new(
        name: &str,
        visits: impl IntoIterator<Item = u64>,
        levels: &[Record],
        zone: &TimeZone,
    ) -> Self {
        Self {
            name: printable(name),
            days: visits.into_iter().map(|at| local_day(at, zone)).collect(),
            stars: Standing::of(levels, zone.clone()).climb.total(),
            ..Self::default()
        }
    }

    /// `None` if they answered none of it.
    pub fn right_in(&self, quiz: usize) -> Option<usize> {
        Some(self.marks.get(&quiz)?.right)
    }
}

impl Gradebook {
    /// `rows` has one for each student with a seat. Anyone else in the results gets one too.
    pub fn of(
        mut rows: HashMap<SeatId, GradebookRow>,
        results: impl Iterator<Item = NamedResult>,
        zone: &TimeZone,
    ) -> Self {
        let mut book = Self {
            days: 0,
            quizzes: Vec::new(),
            rows: Vec::new(),
            misses: Misses::default(),
        };
        for named in results {
            let row = rows.entry(named.result.seat);
            let row = row.or_insert_with(|| GradebookRow::new(&named.student, [], &[], zone));
            book.note(row, &named.result, local_day(named.result.at, zone));
        }
        book.rows.extend(rows.into_values());
        book.rows
            .sort_by_cached_key(|row| (row.name.to_lowercase(), row.name.clone()));
        book.days = BTreeSet::from_iter(book.rows.iter().flat_map(|row| &row.days)).len();
        book
    }

    fn note(&mut self, row: &mut GradebookRow, result: &ClassResult, day: Date) {
        row.days.insert(day);
        row.misses.note(result);
        self.misses.note(result);
        match result.kind {
            ResultKind::Lesson => row.lessons.extend([result.item.clone()]),
            ResultKind::Training => row.trained.extend([result.item.clone()]),
            ResultKind::Quiz => {
                let index = self.column_for(result, day);
                let marks = row.marks.entry(index).or_default();
                marks.answered += 1;
                marks.right += usize::from(result.correct == Some(true));
                let column = &mut self.quizzes[index];
                column.questions = column.questions.max(marks.answered);
            }
            _ => {}
        }
    }

    fn column_for(&mut self, result: &ClassResult, day: Date) -> usize {
        let id = result.quiz;
        let is_it = |column: &QuizColumn| column.id == id && (id.is_some() || column.day == day);
        self.quizzes.iter().rposition(is_it).unwrap_or_else(|| {
            let questions = result.questions.unwrap_or(0);
            self.quizzes.push(QuizColumn { id, day, questions });
            self.quizzes.len() - 1
        })
    }

    /// Of all the questions in the quizzes that the student sat. One left unanswered is not right.
    pub fn quiz_percent(&self, row: &GradebookRow) -> Option<u32> {
        let (mut right, mut asked) = (0.0, 0.0);
        for &index in row.marks.keys() {
            right += row.right_in(index)? as f64;
            asked += self.quizzes[index].questions as f64;
        }
        (asked > 0.0).then(|| (100.0 * right / asked).round() as u32)
    }
}
