//! The gradebook on screen. It shows as many quizzes at a time as fit; the file has them all.

use itertools::Itertools;
use jiff::civil::Date;

use crate::class::{Gradebook, GradebookRow, Order, QuizColumn, short_name};
use crate::learn::lesson::StepMark;
use crate::text::{capital, count, join};
use crate::ui::input::{Action, Binding, Lead, keys, moved_cursor};
use crate::ui::page::{
    Column, ColumnKind, Page, Spread, Table, TableKind, Text, Tone, Toned, announcement,
    first_that_fits, labelled, paragraph, section,
};
use crate::ui::screen::{Context, Screen};
use crate::ui::screens::dialogs::{Menu, open};
use crate::ui::{Chore, Effect};

const FIGURES: [&str; 4] = ["days", "lessons", "stars", "quizzes"];

/// A window shows the first of these numbers of quizzes that it has room for.
const QUIZZES_OFFERED: [usize; 7] = [20, 12, 8, 5, 3, 2, 1];
const UNFINISHED: &str =
    "A quiz was never closed, so it is left out. To keep it, press Z at the console.";

pub struct GradebookScreen {
    book: Gradebook,
    cursor: usize,
    /// How many of the latest quizzes have been scrolled out of view.
    later: usize,
}

impl GradebookScreen {
    pub fn new(book: Gradebook) -> Self {
        Self {
            book,
            cursor: 0,
            later: 0,
        }
    }

    fn figures(&self, row: &GradebookRow) -> [String; FIGURES.len()] {
        let percent = self.book.quiz_percent(row);
        [
            row.days.len().to_string(),
            row.lessons.len().to_string(),
            row.stars.to_string(),
            percent.map_or("-".into(), |percent| format!("{percent}%")),
        ]
    }

    /// The table, with the last `shown` quizzes before those that have been scrolled away.
    fn table(&self, shown: usize) -> Table<'_> {
        let end = self.book.quizzes.len() - self.later;
        let quizzes = end - shown..end;
        let mut columns = vec![Column::from(ColumnKind::Name)];
        columns.extend(FIGURES.map(|heading| ColumnKind::Number.headed(heading)));
        columns.extend(quizzes.clone().map(|index| {
            let before = if index == quizzes.start && index > 0 {
                "‹"
            } else {
                ""
            };
            let after = if index + 1 == end && self.later > 0 {
                "›"
            } else {
                ""
            };
            ColumnKind::Number.headed(format!("{before}Q{}{after}", index + 1))
        }));
        columns.push(ColumnKind::Name.headed("missed most"));

        let mut table = Table::new(TableKind::Register, columns).pointing_at(Some(self.cursor));
        for row in &self.book.rows {
            let scores = self.book.quizzes[quizzes.clone()]
                .iter()
                .map(|quiz| score(row, quiz));
            let cells = [short_name(&row.name)]
                .into_iter()
                .chain(self.figures(row))
                .chain(scores);
            table.add(cells.map(Text::from).chain([row.misses.worst().muted()]));
        }
        table
    }

    fn details(&self, row: &GradebookRow) -> Vec<Text> {
        let or_none = |text: String| {
            if text.is_empty() {
                "nothing".into()
            } else {
                text
            }
        };
        let last_day = row
            .days
            .last()
            .map(|day| format!(", most recently on {day}"));
        let attendance = format!(
            "was present on {} of {}{}.",
            row.days.len(),
            count(self.book.days, "day"),
            last_day.unwrap_or_default(),
        );
        let steps = StepMark::ALL.map(|mark| format!("{} {}", row.steps_marked(mark), mark.word()));
        let training = count(row.trained.len(), "day");
        vec![
            labelled(&row.name, attendance),
            labelled(
                "Steps:",
                format!("{}. Training: {training}.", join(steps, ", ")),
            ),
            labelled("Missed most:", or_none(row.misses.worst())),
            labelled("The class missed most:", or_none(self.book.misses.worst())),
            self.quiz_words(),
        ]
    }

    /// The title of the last quiz in view, or a warning if an unfinished quiz has been left out.
    fn quiz_words(&self) -> Text {
        let quizzes = &self.book.quizzes;
        match quizzes.len().checked_sub(self.later + 1) {
            _ if self.book.unfinished_quizzes > 0 && self.later == 0 => UNFINISHED.warning(),
            Some(index) => capital(&quizzes[index].title(index + 1)).muted(),
            None => Text::default(),
        }
    }
}

impl Screen for GradebookScreen {
    fn page(&self, _context: &Context) -> Page<'_> {
        let page = Page::new("Gradebook")
            .aside(format!(
                "{} · {}",
                count(self.book.rows.len(), "student"),
                count(self.book.days, "day")
            ))
            .spread(Spread::Full);
        let Some(chosen) = self.book.rows.get(self.cursor) else {
            return page.with(announcement(
                "Empty",
                Tone::Accent,
                "Nobody has joined yet.",
            ));
        };
        let earlier = self.book.quizzes.len() - self.later;
        let counts = QUIZZES_OFFERED.map(|offered| offered.min(earlier));
        let tables = counts
            .into_iter()
            .dedup()
            .map(|shown| self.table(shown).into());
        let details = section("", paragraph(Text::lines(self.details(chosen))));
        page.with(first_that_fits(tables).fill())
            .with(details.optional())
    }

    fn bindings(&self) -> Vec<Binding> {
        let export = keys::EXPORT.labelled("export");
        let mut bindings = vec![keys::UP_DOWN, export];
        bindings.extend((self.book.days > 0).then_some(keys::DAYS));
        if self.book.quizzes.len() > 1 {
            bindings.push(keys::SIDEWAYS.named("quizzes", "Show earlier or later quizzes"));
        }
        bindings
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Lead(Lead::Export) => context.send(Effect::Chore(Chore::WriteWorkbook)),
            Action::Lead(Lead::Days) => context.open(days_menu(&self.book)),
            Action::Left if self.later + 1 < self.book.quizzes.len() => self.later += 1,
            Action::Right => self.later = self.later.saturating_sub(1),
            Action::Left => {}
            _ => self.cursor = moved_cursor(self.cursor, self.book.rows.len(), action),
        }
    }

    fn highlight(&mut self, index: usize, _context: &Context) {
        self.cursor = index;
    }

    fn about(&self) -> String {
        "'Days' counts the days when a student was at a lesson. 'Quizzes' is their percentage of \
         right answers, over all the quizzes that they sat. A quiz shows a dash if they were \
         absent, and 0 if they were there but answered nothing. A step is 'retried' if they gave \
         a wrong answer first, and 'helped' if they used a hint."
            .into()
    }
}

/// The days that had a lesson, latest first.
fn days_menu(book: &Gradebook) -> Menu {
    let mut menu = Menu::new("The days that had a lesson");
    let visits = book.rows.iter().flat_map(|row| row.days.iter().copied());
    for (present, day) in visits.sorted().rev().dedup_with_count() {
        let name = format!("{}  {present} present", day.strftime("%a %F"));
        let about = "If there was no lesson on this day, choose it to take it out of everyone's \
                     attendance.";
        menu.add(name, about, open(confirm_no_lesson(day)));
    }
    menu
}

fn confirm_no_lesson(day: Date) -> Menu {
    let mut menu = Menu::new(format!("Take {day} out of the attendance?"));
    menu.add("No, keep it", "Nothing changes.", |_| {});
    let about = "Nobody will count as present or absent on that day. Its results are kept. This \
                 cannot be undone.";
    menu.add("Yes, there was no lesson", about, move |context| {
        let start_of = |day: Date| {
            let midnight = context.history.zone().to_timestamp(day.into());
            midnight.map_or(0, |it| it.as_second().cast_unsigned())
        };
        let times = start_of(day)..start_of(day.tomorrow().unwrap_or(day));
        context.order(Order::CancelLesson(times));
        // The gradebook beneath is out of date.
        context.close();
        context.send(Effect::Chore(Chore::OpenGradebook));
    });
    menu
}

fn score(row: &GradebookRow, quiz: &QuizColumn) -> String {
    let right = row.right_in(quiz);
    right.map_or("-".into(), |right| format!("{right}/{}", quiz.questions))
}
