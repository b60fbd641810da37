//! What covers a student's screen while the teacher wants their attention.

use ratatui::layout::Rect;

use crate::ui::canvas::Canvas;
use crate::ui::keys::{Action, Binding};
use crate::ui::screen::{Context, Heading, Screen};
use crate::ui::theme;
use crate::ui::widgets::closing;

pub struct Paused;

impl Screen for Paused {
    fn heading(&self, _context: &Context) -> Heading {
        Heading::new("Paused", "")
    }

    fn bindings(&self) -> Vec<Binding> {
        Vec::new()
    }

    fn act(&mut self, _action: Action, _context: &mut Context) {}

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        closing(canvas, area, "Look up", theme::ACCENT, &self.about());
    }

    fn about(&self) -> String {
        "The teacher has paused the class. Your work is waiting.".into()
    }
}
