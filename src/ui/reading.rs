//! What a screen reader needs, beyond the characters in a frame's cells.

use ratatui::layout::Rect;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Reading {
    /// The words that are drawn as large shapes, and where.
    pub lettering: Vec<(Rect, String)>,
    /// A popup, which is then all that is to be read.
    pub popup: Option<Rect>,
}
