//! The console's page: the activities along the top, then the plan, then the pane in use.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Console, Pane, plan, roster, waiting};
use crate::class::Activity;
use crate::ui::canvas::{Canvas, cut_right, cut_top, inset, rows_for};
use crate::ui::keys::{self, Action, Lead};
use crate::ui::live_game::labelled;
use crate::ui::screens::class::join_info;
use crate::ui::theme;

/// From this width the roster stays in view beside a board.
const SIDE_BY_SIDE: u16 = 140;
const ROSTER_WIDTH: u16 = 60;
/// Below this width the tabs' labels are cut short.
const FULL_TABS_MIN_WIDTH: u16 = 58;
const SHORT_LABEL_LENGTH: usize = 2;
/// From this height an activity that hides the roster has a line on how to join.
const JOIN_LINE_MIN_HEIGHT: u16 = 19;

impl Console {
    pub(super) fn draw_page(&self, canvas: &mut Canvas, area: Rect) {
        let (tabs, mut area) = cut_top(area, 1);
        self.draw_tabs(canvas, inset(tabs, 1, 0));
        if let Some(trouble) = &self.class.trouble {
            area = write_above(canvas, area, Line::styled(&**trouble, theme::BAD));
        }
        area = waiting::draw(canvas, area, &self.class);
        if let Some(plan) = &self.class.room.plan {
            area = plan::draw(canvas, area, plan, self.time);
        }
        let message = &self.class.room.message;
        if !message.is_empty() {
            let label = Span::styled("On every screen: ", theme::MUTED);
            area = write_above(
                canvas,
                area,
                vec![label, Span::styled(&**message, theme::TERM)].into(),
            );
        }
        let roster_width = match (self.pane(), self.activity()) {
            (Pane::Roster, Activity::Free | Activity::Assigned(_)) => area.width,
            (Pane::Activity, Activity::Assigned(_)) => 0,
            _ if area.width >= SIDE_BY_SIDE => ROSTER_WIDTH,
            (Pane::Roster, _) => area.width,
            _ => 0,
        };
        let (main, side) = cut_right(area, roster_width);
        if !main.is_empty() {
            let has_join_line = side.is_empty() && main.height >= JOIN_LINE_MIN_HEIGHT;
            let (top, rest) = cut_top(main, has_join_line.into());
            canvas.put(
                inset(top, 1, 0),
                0,
                0,
                join_info::line(&self.class.join_info, area.width),
            );
            self.draw_pane(canvas, rest);
        }
        if !side.is_empty() {
            let mut rest = join_info::draw_box(canvas, side, &self.class);
            if matches!(self.activity(), Activity::Free) {
                rest = self.draw_allowance(canvas, rest);
            }
            let cursor = (self.pane() == Pane::Roster).then_some(self.cursor);
            roster::draw(canvas, rest, &self.class, cursor, self.time);
        }
    }

    fn draw_tabs(&self, canvas: &mut Canvas, area: Rect) {
        let current = match self.activity() {
            Activity::Free => Lead::Free,
            Activity::Demonstrate(_) => Lead::Demonstrate,
            Activity::Vote(_) => Lead::Vote,
            Activity::Pairs(_) => Lead::Pairs,
            Activity::Quiz(_) => Lead::Quiz,
            Activity::Assigned(_) => Lead::Send,
        };
        let mut x = 0;
        for tab in keys::console::ACTIVITIES {
            let action = tab.main_action();
            let text = if area.width < FULL_TABS_MIN_WIDTH {
                format!("{} {:.SHORT_LABEL_LENGTH$} ", tab.cap, tab.label)
            } else {
                format!(" {} {} ", tab.cap, tab.label)
            };
            let style = if action == Action::Lead(current) {
                theme::SELECTED
            } else {
                theme::PLAIN
            };
            let button = canvas.write(area, x, 0, text, style);
            canvas.hit(button, action);
            x += button.width;
        }
        let seen = labelled(
            "class sees:",
            self.class.room.reveal_in_view().in_words().into(),
        );
        let has_a_board = matches!(current, Lead::Demonstrate | Lead::Vote | Lead::Pairs);
        if has_a_board && usize::from(x) + seen.width() < area.width.into() {
            canvas.right(area, 0, seen);
        }
    }

    /// Returns the rest of the area.
    fn draw_allowance(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let (row, rest) = cut_top(area, 1);
        let allowance = self.class.allowance;
        let mut x = canvas
            .write(row, 0, 0, "Their games may show ", theme::MUTED)
            .width;
        for (key, words, action) in [
            ("x", allowance.stage_in_words(), Action::Reveal),
            ("t", allowance.hints_in_words(), Action::Hint),
        ] {
            let button = canvas.put(row, x + 1, 0, labelled(key, format!("{words} ")));
            canvas.hit(button, action);
            x += button.width + 1;
        }
        rest
    }
}

/// Returns the rest of the area, which keeps at least half.
fn write_above(canvas: &mut Canvas, area: Rect, line: Line) -> Rect {
    let rows = rows_for(line.clone(), inset(area, 1, 0).width);
    let (top, rest) = cut_top(area, rows.min(area.height / 2));
    canvas.prose(inset(top, 1, 0), line);
    rest
}
