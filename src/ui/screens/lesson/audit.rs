//! The learner checks a finished game: the tray after each move, then what kind of result it was.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::exercise::{CHECK, asking, grade_number, status_lines};
use crate::ai::SolvedGame;
use crate::learn::lesson::{Audit, Ending, Graded};
use crate::ui::canvas::{Canvas, cells, cut_bottom, middle, window};
use crate::ui::keys::{self, Action, Binding};
use crate::ui::live_game::labelled;
use crate::ui::theme;
use crate::ui::widgets::{Field, ListCursor, TITLE_ROWS, list, moved_cursor, section};

const SUMS_WIDTH: u16 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// The entry whose tray is asked for.
    Tray(usize),
    /// The ending under the cursor.
    Ending(usize),
    Over,
}

pub struct AuditForm {
    audit: Audit,
    stage: Stage,
    field: Field,
    graded: Option<Graded>,
}

impl AuditForm {
    pub fn new(game: &SolvedGame) -> Self {
        Self {
            audit: Audit::of(game),
            stage: Stage::Tray(0),
            field: Field::for_answer(),
            graded: None,
        }
    }

    pub fn is_over(&self) -> bool {
        self.stage == Stage::Over
    }

    /// A mistake, once it has been owned, earns another game.
    pub fn has_passed(&self) -> bool {
        self.is_over() && self.audit.ending != Ending::Mistake
    }

    pub fn field(&mut self) -> Option<&mut Field> {
        matches!(self.stage, Stage::Tray(_)).then_some(&mut self.field)
    }

    pub fn bindings(&self) -> Vec<Binding> {
        match self.stage {
            Stage::Tray(_) => vec![CHECK],
            Stage::Ending(_) => vec![
                keys::UP_DOWN,
                keys::ENTER
                    .named("answer", "Give this answer")
                    .after_feedback(),
            ],
            Stage::Over => vec![
                keys::ENTER
                    .named("play it again", "Play it again")
                    .after_feedback(),
            ],
        }
    }

    pub fn act(&mut self, action: Action) {
        let (graded, next) = match self.stage {
            Stage::Tray(index) => {
                let next = if index + 1 < self.audit.entries.len() {
                    Stage::Tray(index + 1)
                } else {
                    Stage::Ending(0)
                };
                let grade = |given| self.audit.grade_tray(index, given);
                (grade_number(&mut self.field, grade), next)
            }
            Stage::Ending(cursor) => {
                let cursor = moved_cursor(cursor, Ending::ALL.len(), action);
                self.stage = Stage::Ending(cursor);
                if !matches!(action, Action::Confirm | Action::Choose(_)) {
                    return;
                }
                (self.audit.grade_ending(Ending::ALL[cursor]), Stage::Over)
            }
            Stage::Over => return,
        };
        if graded.correct {
            self.stage = next;
        }
        self.graded = Some(graded);
    }

    pub fn status(&self) -> Vec<Line<'static>> {
        let question = match self.stage {
            Stage::Tray(index) if index + 1 == self.audit.entries.len() => Some(asking(
                "A retry starts the game again. What is in the tray then?",
                &self.field,
            )),
            Stage::Tray(_) => Some(asking("How many chips are in the tray?", &self.field)),
            Stage::Ending(_) => Some(labelled("How did the game go for you?", String::new())),
            Stage::Over => None,
        };
        status_lines(self.graded.as_ref(), question)
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let choice_rows = cells(Ending::ALL.len());
        let ending_rows = match self.stage {
            Stage::Ending(_) => 1 + choice_rows,
            _ => 0,
        };
        let height = TITLE_ROWS + cells(self.audit.entries.len()) + ending_rows;
        let (top, bottom) = cut_bottom(middle(area, SUMS_WIDTH, height), ending_rows);
        let sums = section(canvas, top, &format!("pile + tray = {}", self.audit.start));
        self.draw_sums(canvas, sums);
        if let Stage::Ending(cursor) = self.stage {
            let (_, endings) = cut_bottom(bottom, choice_rows);
            let rows = Ending::ALL.map(|ending| Line::from(ending.words()));
            list(
                canvas,
                endings,
                rows.into(),
                Some(ListCursor::at(cursor)),
                0,
            );
        }
    }

    /// The sums that have been checked, and the one that is asked for.
    fn draw_sums(&self, canvas: &mut Canvas, area: Rect) {
        let Audit { start, entries, .. } = &self.audit;
        let checked = match self.stage {
            Stage::Tray(index) => index,
            _ => entries.len(),
        };
        let shown = window(entries.len(), checked, area.height.into());
        for (y, index) in (0..).zip(shown.take_while(|&index| index <= checked)) {
            let entry = &entries[index];
            let mut line = Line::from(format!("{:17}{:>2} + ", entry.event, entry.pile));
            if index < checked {
                line.push_span(Span::styled(format!("{:>2}", entry.tray), theme::STRONG));
                line.push_span(format!(" = {start}"));
                line.push_span(Span::styled(" ✓", theme::GOOD));
            } else {
                line.push_span(Span::styled(" ?", theme::ACCENT));
                line.push_span(format!(" = {start}"));
            }
            canvas.put(area, 0, y, line);
        }
    }
}
