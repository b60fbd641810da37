//! The gradebook: one row for each student, built in one pass over the results.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::{
    ClassQuiz, ClassResult, NamedResult, QuizId, QuizStatus, ResultKind, SeatId, name_order,
};
use crate::learn::lesson::StepMark;
use crate::learn::local_day;
use crate::text::{join, printable};

#[derive(Debug, Clone)]
pub struct Gradebook {
    /// How many days had a lesson.
    pub days: usize,
    /// The quizzes that count, oldest first.
    pub quizzes: Vec<QuizColumn>,
    /// How many quizzes were never closed, and have been neither kept nor discarded.
    pub unfinished_quizzes: usize,
    /// The rows are sorted by name.
    pub rows: Vec<GradebookRow>,
    pub misses: Misses,
}

impl Gradebook {
    /// `rows` must already hold everything that does not come from the results.
    pub fn of(
        mut rows: HashMap<SeatId, GradebookRow>,
        quizzes: &[ClassQuiz],
        results: impl Iterator<Item = NamedResult>,
        zone: &TimeZone,
    ) -> Self {
        let with_status = |status| quizzes.iter().filter(move |quiz| quiz.status == status);
        let counted = BTreeSet::from_iter(with_status(QuizStatus::Counted).map(|quiz| quiz.id));
        let counts = |result: &ClassResult| {
            result.kind != ResultKind::Quiz || result.quiz.is_some_and(|id| counted.contains(&id))
        };
        let mut misses = Misses::default();
        for result in results.map(|named| named.result).filter(counts) {
            if let Some(row) = rows.get_mut(&result.seat) {
                row.note(&result);
                misses.note(&result);
            }
        }
        let mut rows = Vec::from_iter(rows.into_values());
        rows.sort_by(|a, b| name_order(&a.name, &b.name));
        let column = |quiz: &ClassQuiz| QuizColumn {
            id: quiz.id,
            name: quiz.name.clone(),
            day: local_day(quiz.at, zone),
            questions: quiz.length,
        };
        Self {
            days: BTreeSet::from_iter(rows.iter().flat_map(|row| &row.days)).len(),
            quizzes: with_status(QuizStatus::Counted).map(column).collect(),
            unfinished_quizzes: with_status(QuizStatus::Unfinished).count(),
            rows,
            misses,
        }
    }

    /// The percentage right of all the questions in the quizzes that the student sat. An unanswered
    /// question counts as wrong.
    pub fn quiz_percent(&self, row: &GradebookRow) -> Option<usize> {
        let (mut right, mut asked) = (0.0, 0.0);
        for quiz in &self.quizzes {
            if let Some(score) = row.right_in(quiz) {
                right += score as f64;
                asked += quiz.questions as f64;
            }
        }
        (asked > 0.0).then(|| (100.0 * right / asked).round() as usize)
    }
}

#[derive(Debug, Clone)]
pub struct QuizColumn {
    pub id: QuizId,
    pub name: Option<String>,
    pub day: Date,
    pub questions: usize,
}

impl QuizColumn {
    /// `number` is the quiz's place in the gradebook, from 1.
    pub fn title(&self, number: usize) -> String {
        let name = self
            .name
            .as_ref()
            .map(|name| format!(" ({})", printable(name)));
        let Self { day, questions, .. } = self;
        format!(
            "quiz {number}{} on {day}, out of {questions}",
            name.unwrap_or_default()
        )
    }
}

#[derive(Debug, Clone, Default)]
pub struct GradebookRow {
    pub name: String,
    pub student_id: Option<String>,
    /// The days on which the student was at a lesson.
    pub days: BTreeSet<Date>,
    /// The ids of the finished lessons.
    pub lessons: BTreeSet<String>,
    pub stars: usize,
    /// The days on which the student finished their training.
    pub trained: BTreeSet<String>,
    /// How many answers were right in each quiz that the student sat.
    pub scores: HashMap<QuizId, usize>,
    /// Each step's mark, by the lesson's id and the step's number.
    pub steps: HashMap<(String, usize), StepMark>,
    pub misses: Misses,
}

impl GradebookRow {
    /// `None` if the student was absent. One who was present and answered nothing has 0.
    pub fn right_in(&self, quiz: &QuizColumn) -> Option<usize> {
        self.scores.get(&quiz.id).copied()
    }

    pub fn steps_marked(&self, mark: StepMark) -> usize {
        self.steps.values().filter(|&&it| it == mark).count()
    }

    fn note(&mut self, result: &ClassResult) {
        self.misses.note(result);
        match result.kind {
            ResultKind::Lesson => self.lessons.extend([result.item.clone()]),
            ResultKind::Training => self.trained.extend([result.item.clone()]),
            ResultKind::Quiz if let Some(quiz) = result.quiz => {
                *self.scores.entry(quiz).or_default() += usize::from(result.correct == Some(true));
            }
            // Only the first time that a step is done counts, since its answer is then known.
            ResultKind::Step if let (Some(number), Some(mark)) = (result.number, result.mark) => {
                let earlier = self
                    .steps
                    .entry((result.item.clone(), number))
                    .or_insert(mark);
                if *earlier == StepMark::Skipped {
                    *earlier = mark;
                }
            }
            _ => {}
        }
    }
}

/// How many wrong answers each idea has had.
#[derive(Debug, Clone, Default)]
pub struct Misses(BTreeMap<String, usize>);

const MAX_IDEAS: usize = 3;

impl Misses {
    fn note(&mut self, result: &ClassResult) {
        if let (Some(idea), Some(false)) = (&result.idea, result.correct) {
            *self.0.entry(printable(idea)).or_default() += 1;
        }
    }

    /// The most missed ideas, such as "binary (4); mex (1)". The text is empty if nothing was
    /// missed.
    pub fn worst(&self) -> String {
        let mut ideas = Vec::from_iter(&self.0);
        ideas.sort_by_key(|&(_, &count)| Reverse(count));
        let worst = ideas.iter().take(MAX_IDEAS);
        join(worst.map(|(idea, count)| format!("{idea} ({count})")), "; ")
    }
}
