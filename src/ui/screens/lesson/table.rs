//! Filling in a table from pile 0 upward, with W and L or with Grundy values.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::exercise::{CHECK, Exercise, asking, chosen_outcome, grade_number, status_lines};
use crate::ai::Solved;
use crate::game::{Pile, Position, Rule, Size, State};
use crate::learn::lesson::{Graded, Task, grade_label, grade_value_in_table, successors};
use crate::text::list;
use crate::ui::canvas::{Canvas, cut_top, middle};
use crate::ui::keys::{self, Action, Binding};
use crate::ui::live_game::labelled;
use crate::ui::screen::Context;
use crate::ui::theme;
use crate::ui::widgets::{Field, Strip, title};

/// A table goes at least this far, so that its pattern shows.
const SHORTEST: u64 = 8;
/// The rule in words, and a blank row.
const RULE_ROWS: u16 = 2;

pub struct Table {
    solved: Solved,
    task: Task,
    /// The piles below this one are filled in.
    next: u64,
    field: Field,
    graded: Option<Graded>,
}

impl Table {
    pub fn new(solved: Solved, task: Task) -> Self {
        let position = solved.position();
        let pile = &position.piles()[0];
        let longer = Pile::new(pile.rule().clone(), Size::One(pile.chips().max(SHORTEST)))
            .and_then(|pile| Position::new(vec![pile], position.convention()));
        let solved = longer
            .ok()
            .and_then(|position| Solved::new(position).ok())
            .unwrap_or(solved);
        Self {
            solved,
            task,
            next: 0,
            field: Field::for_answer(),
            graded: None,
        }
    }

    fn rule(&self) -> &Rule {
        self.solved.position().piles()[0].rule()
    }

    fn last(&self) -> u64 {
        self.solved.position().piles()[0].chips()
    }

    fn label(&self, size: u64) -> Span<'static> {
        let known = (
            self.solved.outcome_alone(self.rule(), &State::Number(size)),
            self.solved.value(self.rule(), &State::Number(size)),
        );
        match known {
            _ if size == self.next => Span::styled("?", theme::ACCENT),
            (Some(outcome), _) if size < self.next && self.task == Task::Labels => {
                Span::styled(outcome.to_string(), theme::outcome(outcome))
            }
            (_, Some(value)) if size < self.next => {
                Span::styled(value.to_string(), theme::column(value as u32).bold())
            }
            _ => Span::styled(".", theme::MUTED),
        }
    }

    fn successors(&self) -> Vec<usize> {
        if self.is_done() {
            return Vec::new();
        }
        successors(self.rule(), self.next)
            .map(|size| size as usize)
            .collect()
    }
}

impl Exercise for Table {
    fn is_done(&self) -> bool {
        self.next > self.last()
    }

    fn bindings(&self) -> Vec<Binding> {
        if self.task == Task::Labels {
            vec![keys::SAY_W, keys::SAY_L]
        } else {
            vec![CHECK]
        }
    }

    fn act(&mut self, action: Action, _context: &mut Context) {
        let graded = match action {
            Action::Choose(choice) => grade_label(&self.solved, self.next, chosen_outcome(choice)),
            _ => grade_number(&mut self.field, |given| {
                grade_value_in_table(&self.solved, self.next, given)
            }),
        };
        if graded.correct {
            self.next += 1;
        }
        self.graded = Some(graded);
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let room = area.height.saturating_sub(RULE_ROWS);
        let strip_rows = Strip::height(canvas, area.width, room);
        let rule_rows = if strip_rows <= room { RULE_ROWS } else { 0 };
        let page = middle(area, area.width, rule_rows + strip_rows);
        let (top, inner) = cut_top(page, rule_rows);
        let rule = Span::styled(title(self.solved.position()), theme::MUTED);
        canvas.centre(top, 0, rule);
        let strip = Strip {
            heading: if self.task == Task::Labels {
                "label"
            } else {
                "value"
            },
            labels: (0..=self.last()).map(|size| self.label(size)).collect(),
            current: self.next.min(self.last()) as usize,
            successors: self.successors(),
        };
        strip.draw(canvas, inner);
    }

    fn status(&self) -> Vec<Line<'static>> {
        let successors = self.successors();
        let moves = if successors.is_empty() {
            format!("Pile {} has no move.", self.next)
        } else {
            format!("Pile {} can become {}.", self.next, list(successors, "or"))
        };
        let question = (!self.is_done()).then(|| match self.task {
            Task::Labels => labelled(&moves, "W or L?".into()),
            _ => asking(&format!("{moves} Its value:"), &self.field),
        });
        let mut lines = status_lines(self.graded.as_ref(), question);
        // The last line is the one that a small window keeps, and after a slip that should be the
        // reason.
        if self.graded.as_ref().is_some_and(|graded| !graded.correct)
            && self.field.text().is_empty()
        {
            lines.reverse();
        }
        lines
    }

    fn has_board(&self) -> bool {
        false
    }

    fn field(&mut self) -> Option<&mut Field> {
        (self.task == Task::Values).then_some(&mut self.field)
    }
}
