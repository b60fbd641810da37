//! The daily puzzle: one try at each position, then the result.

use jiff::ToSpan;
use jiff::civil::Date;

use super::question::QuestionForm;
use crate::learn::daily::{Calendar, Occasion, POSITIONS, Puzzle};
use crate::learn::drill::{Problem, Question};
use crate::learn::{Keeper, daily};
use crate::ui::Effect;
use crate::ui::input::{Action, Binding, keys};
use crate::ui::page::{
    Block, Day, Page, Picture, Spread, Text, Tone, Toned, caption, first_that_fits, group,
    headline, nothing, one_line, picture, stack,
};
use crate::ui::screen::{Context, Screen};

const TASK: &str = "Nim: the last chip wins. You have one try at each position.";
const DAYS_CHARTED: i64 = 14;
const SHORT_TASK: &str = "Last chip wins. One try each.";
const ANSWERED_ELSEWHERE: &str =
    "Another window has answered this puzzle too. The first answer to each position counts.";

pub struct Daily {
    puzzle: Puzzle,
    calendar: Calendar,
    phase: Phase,
}

/// What has become of the line to share.
#[derive(Clone, Copy)]
enum Share {
    Offered,
    Copied,
}

enum Phase {
    Asking(Box<QuestionForm>),
    Finished(Share),
}

impl Phase {
    fn next_in(puzzle: &Puzzle, context: &Context) -> Self {
        let Some(start) = puzzle.current() else {
            return Self::Finished(Share::Offered);
        };
        let problem = Problem::new(Question::Move(start.position().clone()));
        Self::Asking(Box::new(QuestionForm::with_board(problem, context.now)))
    }
}

impl Daily {
    pub fn new(day: Date, context: &mut Context) -> Self {
        let calendar = context.history.standing().calendar.clone();
        let puzzle = Puzzle::of(day, context.today(), &calendar);
        Self {
            phase: Phase::next_in(&puzzle, context),
            puzzle,
            calendar,
        }
    }

    /// The index of the position on show.
    fn index(&self) -> usize {
        let is_marked = matches!(&self.phase, Phase::Asking(form) if form.feedback.is_some());
        self.puzzle.marks.len() - usize::from(is_marked)
    }

    fn mark(&mut self, correct: bool, context: &mut Context) {
        if let Some(record) = self.puzzle.answer(correct, context.timestamp) {
            context.save(record);
            self.calendar = context.history.standing().calendar.clone();
        }
    }

    /// How far the puzzle has got, and what is to be done.
    fn task(&self) -> Block<'_> {
        let place =
            marks(&self.puzzle.marks) + format!("  {}", self.puzzle.name(self.index())).strong();
        let position = self.puzzle.position(self.index());
        if !position.sizes_are_values() {
            // Nobody can be expected to know another game's rules, so they show in any window.
            return group([
                caption(place).optional(),
                caption(position.rules_text().muted()),
            ]);
        }
        let task = first_that_fits([TASK, SHORT_TASK].map(|task| one_line(task.muted())));
        group([caption(place), task]).optional()
    }

    fn result(&self, share: Share) -> Block<'_> {
        let (puzzle, calendar) = (&self.puzzle, &self.calendar);
        let (news, days) = match puzzle.occasion {
            Occasion::Practice => ("Practice leaves your streak as it is.".into(), nothing()),
            Occasion::Today => {
                let days = (0..DAYS_CHARTED)
                    .rev()
                    .map(|ago| self.day(puzzle.day.saturating_sub(ago.days())));
                (
                    streak(calendar.streak(puzzle.day)) + " Five more tomorrow.",
                    picture(Picture::Days(days.collect())),
                )
            }
        };
        let label = match share {
            Share::Offered => "To share, with no spoiler:".muted(),
            // The terminal does not say whether it has obeyed.
            Share::Copied => "Copied. If not, Shift-drag over it:".accent(),
        };
        stack([
            headline(
                format!("{} of {POSITIONS}", puzzle.score()),
                Tone::of_score(puzzle.score()),
            ),
            caption(news),
            days.decoration(),
            caption(Text::lines([label, puzzle.share(calendar).strong()])),
        ])
    }

    /// A bar for the day's score, or a word if training kept the streak.
    fn day(&self, day: Date) -> Day {
        let score = self
            .calendar
            .is_finished(day)
            .then(|| daily::score(self.calendar.marks(day)));
        let tone = if day == self.puzzle.day {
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
        let title = match self.puzzle.occasion {
            Occasion::Today => "Today's puzzle",
            Occasion::Practice => "Practice puzzle",
        };
        let page = Page::new(title)
            .aside(self.puzzle.day.strftime("%A %-d %B %Y").to_string())
            .short_aside(marks(&self.puzzle.marks).to_string().replace(' ', ""));
        match &self.phase {
            Phase::Asking(form) => page
                .spread(Spread::Wide)
                .with(self.task())
                .with(form.block(Text::default())),
            Phase::Finished(share) => page.with(self.result(*share)),
        }
    }

    fn bindings(&self) -> Vec<Binding> {
        match &self.phase {
            Phase::Asking(form) => form.bindings(),
            Phase::Finished(_) => vec![
                keys::COPY,
                keys::ENTER.named("done", "Go back").after_feedback(),
            ],
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match (&mut self.phase, action) {
            (Phase::Asking(form), Action::Confirm) if form.feedback.is_some() => {
                self.phase = Phase::next_in(&self.puzzle, context);
            }
            (Phase::Asking(form), _) => {
                if let Some(answer) = form.act(action, context) {
                    self.mark(answer.correct, context);
                }
            }
            (Phase::Finished(_), Action::Confirm) => context.close(),
            (Phase::Finished(share), Action::Copy) => {
                context.send(Effect::Copy(self.puzzle.share(&self.calendar)));
                *share = Share::Copied;
            }
            _ => {}
        }
    }

    fn history_came(&mut self, context: &mut Context) {
        self.calendar = context.history.standing().calendar.clone();
        if self.puzzle.follow(&self.calendar) {
            self.phase = Phase::next_in(&self.puzzle, context);
            context.notice = Some(ANSWERED_ELSEWHERE.into());
        }
    }

    fn typed_in_vain(&mut self) {
        if let Phase::Asking(form) = &mut self.phase {
            form.typed_in_vain();
        }
    }

    fn about(&self) -> String {
        "Five positions, from easy to hard, and the same for everyone. In each, find a \
         move after which the other player cannot win. You have one try at each. Finishing all \
         five keeps your streak, whatever the score."
            .into()
    }

    fn activity(&self, _context: &Context) -> String {
        let answered = self.puzzle.marks.len();
        format!(
            "Daily: {answered} of {POSITIONS}, {} right",
            self.puzzle.score()
        )
    }
}

/// A tick or a cross for each answer, and a ring for each still to come.
pub fn marks(marks: &[bool]) -> Text {
    let mark = |index: usize| match marks.get(index) {
        Some(&correct) => format!("{} ", daily::mark(correct)).toned(Tone::of_answer(correct)),
        None => "○ ".toned(Tone::Faint),
    };
    (0..POSITIONS).map(mark).collect()
}

/// For someone who has just kept it going.
pub fn streak(days: usize) -> Text {
    match days {
        ..=1 => "Day 1 of a streak.".starred(),
        _ => format!("{days} days in a row!").starred(),
    }
}
