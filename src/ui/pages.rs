//! Turns the pages of a table that is too long for a screen which nobody is at.

use std::time::Duration;

const SECONDS_A_PAGE: u64 = 6;

#[derive(Default)]
pub struct Pages {
    pub now: Duration,
    /// Whether the latest frame has such a table.
    are_turning: bool,
}

impl Pages {
    pub fn begin_frame(&mut self) {
        self.are_turning = false;
    }

    /// The index of the page to show now.
    pub fn current(&mut self, pages: usize) -> usize {
        self.are_turning = true;
        (self.now.as_secs() / SECONDS_A_PAGE) as usize % pages
    }

    pub fn next_turn(&self) -> Option<Duration> {
        let turns = self.now.as_secs() / SECONDS_A_PAGE + 1;
        self.are_turning
            .then(|| Duration::from_secs(turns * SECONDS_A_PAGE))
    }
}
