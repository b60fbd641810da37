//! What covers a student's screen while the teacher wants their attention.

use crate::ui::input::{Action, Binding};
use crate::ui::page::{Page, Tone, announcement};
use crate::ui::screen::{Context, Screen};

pub struct Paused;

impl Screen for Paused {
    fn page(&self, _context: &Context) -> Page<'_> {
        Page::new("Paused").with(announcement("Look up", Tone::Accent, self.about()))
    }

    fn bindings(&self) -> Vec<Binding> {
        Vec::new()
    }

    fn act(&mut self, _action: Action, _context: &mut Context) {}

    fn about(&self) -> String {
        "The teacher has paused the class. Your work is waiting.".into()
    }
}
