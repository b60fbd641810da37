//! What the renderer keeps from one frame to the next.

use std::time::Duration;

use super::board::{Pose, RestingPile, Slides};
use crate::ui::graph_layout::Layouts;
use crate::ui::input::Action;
use crate::ui::motion::Timeline;
use crate::ui::scrolls::Scrolls;

const SECONDS_PER_PAGE: u64 = 6;

#[derive(Default)]
pub struct Memory {
    pub graph_layouts: Layouts,
    pub timeline: Timeline,
    slides: Slides,
    pub scrolls: Scrolls,
    /// How far the table with the cursor has scrolled.
    pub first_row: usize,
    pub pages: Pager,
    pub dialog_pages: Pager,
}

impl Memory {
    /// Notes where a frame's chips rest. Returns all of them if they are sliding into groups, and
    /// otherwise none.
    pub(super) fn slide(&mut self, piles: Vec<RestingPile>) -> Vec<Pose> {
        let begins = self.slides.watch(piles);
        let progress = self.timeline.slide(begins);
        progress.map_or_else(Vec::new, |progress| self.slides.poses_at(progress))
    }

    /// Resets scrolling and paging, for when another screen comes into view.
    pub fn forget_places(&mut self) {
        (self.scrolls, self.first_row, self.pages) = Default::default();
    }
}

/// Which page is showing, of something that does not fit on one.
#[derive(Default)]
pub struct Pager {
    /// How many pages there were in the last frame.
    pub count: usize,
    index: usize,
    /// The words of the row that the cursor was on in the last frame.
    pointed_row: String,
    /// When the next page is due, if pages turn by themselves.
    pub next_turn: Option<Duration>,
}

impl Pager {
    /// The index of the page to show. A different count means different content, so paging starts
    /// again.
    pub fn current(&mut self, count: usize) -> usize {
        if std::mem::replace(&mut self.count, count) != count {
            self.index = 0;
        }
        self.next_turn = None;
        self.index
    }

    /// The index of the page to show on an unattended screen, where the time decides.
    pub fn current_at(&mut self, count: usize, now: Duration) -> usize {
        let turns = now.as_secs() / SECONDS_PER_PAGE;
        self.next_turn = (count > 1).then(|| Duration::from_secs((turns + 1) * SECONDS_PER_PAGE));
        turns as usize % count
    }

    /// Goes back to the first page if the cursor is on a new row, and returns whether it is.
    pub fn restart_for(&mut self, pointed_row: String) -> bool {
        let is_new = pointed_row != self.pointed_row;
        if is_new {
            (self.index, self.pointed_row) = (0, pointed_row);
        }
        is_new
    }

    /// Moves one page, and stops at either end.
    pub fn scroll(&mut self, action: Action) {
        self.index = match action {
            Action::PreviousPage => self.index.saturating_sub(1),
            _ => (self.index + 1).min(self.count.saturating_sub(1)),
        };
    }

    /// Moves one page, and wraps around at either end.
    pub fn turn(&mut self, action: Action) {
        let count = self.count.max(1);
        let distance = if action == Action::PreviousPage {
            count - 1
        } else {
            1
        };
        self.index = (self.index + distance) % count;
    }
}
