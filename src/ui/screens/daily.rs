//! The daily puzzle: one try at each position, then the result.

use jiff::ToSpan;
use jiff::civil::Date;

use super::puzzle_board::PuzzleBoard;
use crate::learn::daily::{self, Calendar, DailyPuzzle, Mark, Occasion, POSITIONS};
use crate::ui::Effect;
use crate::ui::input::{Action, Binding, Picker, keys};
use crate::ui::page::{
    Block, Content, Day, Page, Picture, Text, Tone, Toned, caption, group, headline, nothing,
    picture, stack,
};
use crate::ui::screen::{Context, Screen};

const DAYS_CHARTED: i64 = 14;

const ANSWERED_ELSEWHERE: &str =
    "Another window has answered this puzzle too. The first answer to each position counts.";

pub struct Daily {
    board: PuzzleBoard<DailyPuzzle>,
    calendar: Calendar,
    is_copied: bool,
}

impl Daily {
    pub fn new(day: Date, context: &mut Context) -> Self {
        let calendar = context.history.standing().calendar.clone();
        let history = context.history.standing().puzzles.clone();
        let puzzle = DailyPuzzle::of(day, context.today(), &calendar, history);
        Self {
            board: PuzzleBoard::new(puzzle, context),
            is_copied: false,
            calendar,
        }
    }

    fn puzzle(&self) -> &DailyPuzzle {
        &self.board.asking.quiz.deck
    }

    /// The index of the position on show.
    fn index(&self) -> usize {
        self.puzzle().marks.len() - usize::from(self.board.asking.quiz.question().is_none())
    }

    /// How far the puzzle has got.
    fn place(&self) -> Text {
        let (number, name) = (self.index() + 1, self.puzzle().name(self.index()));
        let name = format!(" {name} · ")
            .muted()
            .told_as(format!("Position {number} of {POSITIONS}: {name}. "));
        marks(&self.puzzle().marks, " ") + name
    }

    fn result(&self) -> Block<'_> {
        let (puzzle, calendar) = (self.puzzle(), &self.calendar);
        let (news, days) = match puzzle.occasion {
            Occasion::Practice => ("Practice does not change your streak.".into(), nothing()),
            Occasion::Today => {
                let days = (0..DAYS_CHARTED)
                    .rev()
                    .map(|ago| self.day(puzzle.day.saturating_sub(ago.days())));
                (
                    streak(calendar.streak(puzzle.day)) + " Come back tomorrow.",
                    picture(Picture::Days(days.collect())),
                )
            }
        };
        stack([
            headline(
                format!("{} of {POSITIONS} right", puzzle.score()),
                Tone::of_score(puzzle.score()),
            ),
            caption(news),
            days.decoration(),
            to_share(puzzle.share(calendar), self.is_copied),
        ])
    }

    /// A bar for the day's score, or a word if training kept the streak.
    fn day(&self, day: Date) -> Day {
        let score = self
            .calendar
            .is_finished(day)
            .then(|| daily::score(self.calendar.marks(day)));
        let tone = if day == self.puzzle().day {
            Tone::Accent
        } else {
            Tone::Muted
        };
        Day {
            name: day.strftime("%a").toned(tone),
            mark: match score {
                Some(score) => score.plain(),
                None if self.calendar.has_trained(day) => "xor".toned(Tone::Value),
                None => "·".toned(Tone::Faint),
            },
            share: score.unwrap_or(0) as f64 / POSITIONS as f64,
        }
    }
}

impl Screen for Daily {
    fn page(&self, _context: &Context) -> Page<'_> {
        let title = match self.puzzle().occasion {
            Occasion::Today => "Today's puzzle",
            Occasion::Practice => "Practice puzzle",
        };
        let page = Page::new(title)
            .aside(self.puzzle().day.strftime("%A %-d %B %Y").to_string())
            .short_aside(marks(&self.puzzle().marks, "").to_string());
        if self.board.asking.is_over() {
            return page.with(self.result());
        }
        self.board.on(page, self.place())
    }

    fn bindings(&self) -> Vec<Binding> {
        if !self.board.asking.is_over() {
            return self.board.bindings();
        }
        vec![
            keys::COPY,
            keys::ENTER.named("done", "Go back").after_feedback(),
        ]
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Copy => {
                context.send(Effect::Copy(self.puzzle().share(&self.calendar)));
                self.is_copied = true;
            }
            _ if self.board.asking.is_over() => context.close(),
            _ if self.board.act(action, context) => {
                self.calendar = context.history.standing().calendar.clone()
            }
            _ => {}
        }
    }

    fn history_changed(&mut self, context: &mut Context) {
        self.calendar = context.history.standing().calendar.clone();
        if self.board.asking.quiz.deck.follow(&self.calendar) {
            self.board.go_on(context);
            context.notice = Some(ANSWERED_ELSEWHERE.into());
        }
    }

    fn stray_letter_typed(&mut self) {
        self.board.asking.stray_letter_typed();
    }

    fn picker(&mut self) -> Option<&mut Picker> {
        Some(self.board.asking.form.picker())
    }

    fn about(&self) -> String {
        format!(
            "Each day, everyone gets the same five positions, from easy to hard. You have one try to \
         find a winning move in each. Your streak is how many days in a row you have played. \
         Finish all five to keep it going, whatever your score. {}",
            self.board.about()
        )
    }

    fn activity(&self, _context: &Context) -> String {
        let answered = self.puzzle().marks.len();
        format!(
            "Daily: {answered} of {POSITIONS}, {} right",
            self.puzzle().score()
        )
    }
}

/// A tick or a cross for each answer, and a ring for each still to come.
pub fn marks(marks: &[Mark], gap: &str) -> Text {
    let mark = |index: usize| match marks.get(index) {
        Some(&Mark { correct, .. }) => format!("{}{gap}", daily::mark(correct))
            .toned(Tone::of_answer(correct))
            .told_as(format!(
                "Answer {} was {}. ",
                index + 1,
                if correct { "right" } else { "wrong" }
            )),
        None => format!("○{gap}").toned(Tone::Faint).only_on_screen(),
    };
    (0..POSITIONS).map(mark).collect()
}

/// A line for a friend, and how to copy it.
pub fn to_share(line: String, is_copied: bool) -> Block<'static> {
    let label = if is_copied {
        // The terminal does not say whether the copy worked.
        "Copied. Or hold Shift and drag over it:"
            .accent()
            .by_touch("Copied.".accent())
    } else {
        "Share this. It gives no answers away:".muted()
    };
    group([caption(label), Content::LineToCopy(line).into()])
}

/// The words for a streak that has just been extended to `days`.
pub fn streak(days: usize) -> Text {
    match days {
        ..=1 => "Day 1 of a streak.".starred(),
        _ => format!("{days} days in a row!").starred(),
    }
}
