//! The app's two clocks: a steady one for durations, and the wall clock for what is saved.

use std::time::Duration;

use super::App;
use crate::play::Motion;
use crate::ui::app::popup::Popup;

impl App {
    /// When the app next needs [`Event::Tick`](crate::ui::Event::Tick) and a frame.
    pub fn deadline(&self) -> Option<Duration> {
        let deadlines = [
            self.screen_deadline(),
            self.motion_end(),
            self.memory.pages.next_turn,
        ];
        deadlines.into_iter().flatten().min()
    }

    /// When a moving board would like another tick and frame. Any number of these may be left out.
    pub fn next_frame(&self) -> Option<Duration> {
        self.memory.timeline.next_frame()
    }

    /// When a moving board comes to rest.
    pub fn motion_end(&self) -> Option<Duration> {
        self.memory.timeline.end()
    }

    pub(super) fn screen_deadline(&self) -> Option<Duration> {
        if self.is_covered() {
            return None;
        }
        self.screen().deadline()
    }

    /// Overrules the saved setting, without changing it.
    pub fn forbid_motion(&mut self) {
        self.context.allowed_motion = Motion::Off;
    }

    fn motion(&self) -> Motion {
        match self.context.allowed_motion {
            Motion::On => self.context.settings.motion,
            Motion::Off => Motion::Off,
        }
    }

    /// Gives the time since 1970, for the records that the next event saves.
    pub fn set_wall_clock(&mut self, since_1970: Duration) {
        self.context.timestamp = since_1970.as_secs();
    }

    /// Says that nobody could see the app from its last event until `back_at`.
    pub fn was_away_until(&mut self, back_at: Duration) {
        self.advance(back_at, self.screens.len());
    }

    pub(super) fn advance_to(&mut self, now: Duration) {
        // The question before leaving is too small to hide a board.
        let is_asking =
            matches!(self.popup, Some(Popup::Leave(..))) && !self.too_small && !self.is_reading();
        let showing = usize::from(!self.is_covered() || is_asking);
        self.advance(now, self.screens.len() - showing);
    }

    /// The lowest `hidden` screens were out of sight in the meantime.
    fn advance(&mut self, now: Duration, hidden: usize) {
        let passed = now.saturating_sub(self.context.now);
        self.context.now += passed;
        let motion = self.motion();
        self.memory.timeline.advance_to(self.context.now, motion);
        for screen in self.screens[..hidden].iter_mut().chain(&mut self.set_aside) {
            screen.was_hidden_for(passed);
        }
    }
}
