//! The daily puzzle: one try at each position, then the result.

mod result;

use jiff::civil::Date;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::question::QuestionForm;
use crate::learn::Keeper;
use crate::learn::daily::{Calendar, Occasion, POSITIONS, Puzzle};
use crate::learn::drill::{Problem, Question};
use crate::ui::canvas::{Canvas, cut_top, rows_for};
use crate::ui::keys::{self, Action, Binding};
use crate::ui::screen::{Context, Heading, Screen};
use crate::ui::widgets::{caption, marks, stage};
use crate::ui::{Effect, theme};
use result::Share;

const TASK: &str = "Nim: the last chip wins. You have one try at each position.";
const SHORT_TASK: &str = "Last chip wins. One try each.";
const ANSWERED_ELSEWHERE: &str =
    "Another window has answered this puzzle too. The first answer to each position counts.";
const HEIGHT_FOR_TASK: u16 = 16;

pub struct Daily {
    puzzle: Puzzle,
    calendar: Calendar,
    phase: Phase,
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

    /// Draws how far the puzzle has got, and returns the rest of `area`.
    fn draw_top(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let position = self.puzzle.position(self.index());
        // Nobody can be expected to know a guest's rules, so they show in any window.
        let rules = (!position.sizes_are_values()).then(|| position.rules_text());
        let air = u16::from(area.height >= HEIGHT_FOR_TASK);
        let with_rules = |canvas: &mut Canvas, area: Rect, rules: String| {
            let (top, rest) = cut_top(area, rows_for(rules.as_str(), area.width) + air);
            caption(canvas, top, Span::styled(rules, theme::MUTED));
            rest
        };
        if area.height < HEIGHT_FOR_TASK {
            return rules.map_or(area, |rules| with_rules(canvas, area, rules));
        }
        let mut line = marks(&self.puzzle.marks);
        line.push_span(Span::styled(
            format!("  {}", self.puzzle.name(self.index())),
            theme::STRONG,
        ));
        canvas.centre(area, 1, line);
        if let Some(rules) = rules {
            return with_rules(canvas, cut_top(area, 2).1, rules);
        }
        let fits = TASK.len() <= area.width.into();
        let task = if fits { TASK } else { SHORT_TASK };
        canvas.centre(area, 2, Span::styled(task, theme::MUTED));
        cut_top(area, 4).1
    }
}

impl Screen for Daily {
    fn heading(&self, _context: &Context) -> Heading {
        let title = match self.puzzle.occasion {
            Occasion::Today => "Today's puzzle",
            Occasion::Practice => "Practice puzzle",
        };
        let date = self.puzzle.day.strftime("%A %-d %B %Y").to_string();
        let short = marks(&self.puzzle.marks).to_string().replace(' ', "");
        Heading::new(title, date).or_short(short)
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

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        match &self.phase {
            Phase::Asking(form) => {
                let rest = self.draw_top(canvas, stage(area));
                form.draw(canvas, rest, Line::default());
            }
            Phase::Finished(share) => {
                result::draw(canvas, area, &self.puzzle, &self.calendar, *share)
            }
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
