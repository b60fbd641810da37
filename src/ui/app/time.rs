//! The app's two clocks: a steady one for durations, and the wall clock for what is saved.

use std::time::Duration;

use super::App;

impl App {
    /// Gives the time since 1970, for the records that the next event saves.
    pub fn set_wall_clock(&mut self, since_1970: Duration) {
        self.context.timestamp = since_1970.as_secs();
    }

    /// Says that nobody could see the app from its last event until `back_at`.
    pub fn was_away_until(&mut self, back_at: Duration) {
        self.advance(back_at, self.screens.len());
    }

    pub(super) fn advance_to(&mut self, now: Duration) {
        let showing = usize::from(!self.is_covered());
        self.advance(now, self.screens.len() - showing);
    }

    /// The lowest `hidden` screens were out of sight in the meantime.
    fn advance(&mut self, now: Duration, hidden: usize) {
        let passed = now.saturating_sub(self.context.now);
        self.context.now += passed;
        for screen in &mut self.screens[..hidden] {
            screen.was_hidden_for(passed);
        }
    }
}
