//! The list of lessons. None is locked.

use super::dialogs::Ask;
use crate::ai::Solved;
use crate::learn::lesson::{Lesson, Step};
use crate::learn::{LessonProgress, Standing};
use crate::play::examples;
use crate::ui::Destination;
use crate::ui::input::{Action, Binding, keys, moved_cursor};
use crate::ui::page::{
    Block, ColumnKind, Page, Spread, Table, Text, Tone, Toned, caption, headline, side_by_side,
    stack, step_board,
};
use crate::ui::screen::{Context, Screen};

const SHORTEST_PATH: &str = "★ The shortest path to beating the computer at Nim with no help.";
const ABOUT: &str = "Short lessons, in any order. The stars mark the shortest path to beating the \
                     computer at Nim with no help. You can leave a lesson, and your place is kept.";
const OWN_RULE: &str = "Workshop on your own rule";

pub struct Lessons {
    /// The progress in each lesson of the course.
    progress: Vec<LessonProgress>,
    /// One past the last lesson is the workshop on a rule of the learner's own.
    cursor: usize,
}

impl Lessons {
    pub fn new(context: &mut Context) -> Self {
        let standing = context.history.standing();
        let next = standing.next_lesson().map(|lesson| &lesson.id);
        let index = Lesson::course().iter().position(|it| Some(&it.id) == next);
        Self {
            progress: progress_in(standing),
            cursor: index.unwrap_or(0),
        }
    }

    fn menu(&self) -> Table<'_> {
        use ColumnKind::{Key, Name, Words};
        // The numbers are on the right, since on the left they would seem to be an order.
        let mut menu = Table::menu(
            [Key.into(), Name.into(), Words.into(), Words.optional()],
            self.cursor,
        );
        for (lesson, progress) in Lesson::course().iter().zip(&self.progress) {
            let star = lesson
                .is_on_the_shortest_path()
                .then(|| "★".starred().only_for_cells());
            let mark = match progress {
                LessonProgress::NotBegun => Text::default(),
                LessonProgress::Begun(done) => format!("{done}/{}", lesson.steps.len()).warning(),
                LessonProgress::Finished => "✓".good().told_as("finished"),
            };
            let number = format!("no. {}", lesson.number().unwrap_or_default());
            menu.add([
                star.into(),
                lesson.title.plain(),
                mark,
                number.muted().only_for_cells(),
            ]);
        }
        menu.add(["", OWN_RULE, "", ""]);
        menu
    }

    /// The chosen lesson's first board, over its question.
    fn illustration(&self) -> Block<'_> {
        let Some(lesson) = Lesson::course().get(self.cursor) else {
            return headline("?", Tone::Accent);
        };
        let has_a_board = |step: &&Step| step.task.iter().any(|(_, it)| !it.position().is_over());
        stack([
            lesson.steps.iter().find(has_a_board).map(step_board).into(),
            caption(&lesson.question),
        ])
    }
}

impl Screen for Lessons {
    fn page(&self, _context: &Context) -> Page<'_> {
        let finished = self
            .progress
            .iter()
            .filter(|&&it| it == LessonProgress::Finished)
            .count();
        Page::new("Learn to win")
            .spread(Spread::Wide)
            .aside(format!("{finished} of {} finished", self.progress.len()))
            .with(side_by_side([
                self.menu().into(),
                self.illustration().preview(),
            ]))
            .with(caption(SHORTEST_PATH.toned(Tone::Value).only_for_cells()).optional())
    }

    fn bindings(&self) -> Vec<Binding> {
        let enter = match self.progress.get(self.cursor) {
            Some(LessonProgress::Begun(_)) => {
                keys::ENTER.named("go on", "Go on where you left off")
            }
            _ => keys::ENTER.named("start", "Start this lesson"),
        };
        vec![enter, keys::UP_DOWN, keys::IDEAS]
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        self.cursor = moved_cursor(self.cursor, self.progress.len() + 1, action);
        if matches!(action, Action::Confirm | Action::Choose(_)) {
            match Lesson::course().get(self.cursor) {
                Some(lesson) => context.go_to(Destination::Lessons(Some(lesson.clone()))),
                None => context.open(ask_for_workshop()),
            }
        }
    }

    fn highlight(&mut self, index: usize, _context: &Context) {
        self.cursor = index;
    }

    fn about(&self) -> String {
        ABOUT.into()
    }

    fn solved(&mut self, solved: Solved, context: &mut Context) {
        if let Ok(lesson) = Lesson::workshop(solved) {
            context.go_to(Destination::Lessons(Some(lesson)));
        }
    }

    /// Goes to the lesson that has just been left, or if that is finished, to the next that is not.
    fn resumed(&mut self, context: &mut Context) {
        let before = std::mem::replace(&mut self.progress, progress_in(context.history.standing()));
        let mut indices = 0..before.len();
        let left = indices.find(|&index| before[index] != self.progress[index]);
        let mut later = left.unwrap_or(self.cursor)..before.len();
        if let Some(next) = later.find(|&index| self.progress[index] != LessonProgress::Finished) {
            self.cursor = next;
        }
    }
}

fn progress_in(standing: &Standing) -> Vec<LessonProgress> {
    let progress = |lesson: &Lesson| standing.progress_in(lesson);
    Lesson::course().iter().map(progress).collect()
}

fn ask_for_workshop() -> Ask {
    let mut examples = examples::workshops();
    let default = examples.remove(0);
    let title = "A rule and a pile for the workshop";
    Ask::position(title, default)
        .with_examples(examples)
        .checking(|solved| Lesson::workshop(solved.clone()).map(drop))
}
