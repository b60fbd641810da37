//! Draws a frame, and remembers what the mouse and the arrows mean in it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::App;
use crate::ui::abilities::Controls;
use crate::ui::canvas::{Canvas, Targets, cut_bottom, cut_top, inset};
use crate::ui::chrome::{self, BackButton};
use crate::ui::keys::Action;
use crate::ui::popup::{Popup, QUIT_AGAIN};
use crate::ui::{Glyphs, Reading};

pub(super) struct LastFrame {
    area: Rect,
    glyphs: Glyphs,
    pub targets: Targets,
    /// Whether anything has happened since, which may have moved the targets.
    pub is_stale: bool,
}

impl Default for LastFrame {
    fn default() -> Self {
        Self {
            area: Rect::ZERO,
            glyphs: Glyphs::Unicode,
            targets: Targets::default(),
            is_stale: false,
        }
    }
}

impl App {
    /// A kept app may go on in another kind of window.
    pub fn set_controls(&mut self, controls: Controls) {
        self.controls = controls;
    }

    /// Keys that arrive before the next frame must already be judged by the new size.
    pub fn resized(&mut self, width: u16, height: u16) {
        self.last_frame.area = Rect::new(0, 0, width, height);
        self.last_frame.is_stale = true;
        self.too_small = chrome::is_too_small(self.last_frame.area);
    }

    /// Input can outrun the frames, and then a frame is drawn that nobody sees.
    pub(super) fn targets(&mut self) -> &Targets {
        let LastFrame { area, glyphs, .. } = self.last_frame;
        if self.last_frame.is_stale && !area.is_empty() {
            self.draw(&mut Buffer::empty(area), glyphs);
        }
        &self.last_frame.targets
    }

    /// What the last frame offers to be clicked.
    #[cfg(test)]
    pub(in crate::ui) fn hits(&self) -> impl Iterator<Item = &crate::ui::canvas::Hit> {
        let hits = self.last_frame.targets.hits.iter();
        hits.filter(|hit| !hit.area.is_empty())
    }

    #[cfg(test)]
    pub(in crate::ui) fn keys(&mut self) -> Vec<crate::ui::keys::Binding> {
        self.bindings()
    }

    #[cfg(test)]
    pub(in crate::ui) fn game_drawn(&self) -> &crate::game::Game {
        self.memory.timeline.seen()
    }

    pub fn draw(&mut self, buffer: &mut Buffer, glyphs: Glyphs) -> Reading {
        let area = buffer.area;
        let mut memory = std::mem::take(&mut self.memory);
        memory.pages.begin_frame();
        let mut canvas = Canvas::new(buffer, glyphs, &mut memory);
        self.draw_on(&mut canvas);
        let reading = canvas.reading;
        self.last_frame = LastFrame {
            area,
            glyphs,
            targets: canvas.targets,
            is_stale: false,
        };
        self.memory = memory;
        reading
    }

    fn draw_on(&mut self, canvas: &mut Canvas) {
        self.too_small = chrome::is_too_small(canvas.area());
        if self.too_small {
            match self.popup {
                Some(Popup::Leave(Action::Quit, _)) => canvas.prose(canvas.area(), QUIT_AGAIN),
                _ => chrome::too_small(canvas),
            }
            return;
        }
        let (header, rest) = cut_top(canvas.area(), 1);
        let (body, footer) = cut_bottom(rest, u16::from(self.controls != Controls::Pad));
        // The body comes first, because a screen's keys can depend on the room that it finds.
        let beneath = match &self.context.class {
            Some(class) if class.me.is_some() => chrome::class_news(canvas, body, class),
            _ => body,
        };
        self.screen().draw(canvas, beneath);
        let bindings = self.bindings();
        let heading = self.screen().heading(&self.context);
        let back = if self.can_go_back() {
            BackButton::Shown
        } else {
            BackButton::Hidden
        };
        chrome::header(canvas, inset(header, 1, 0), &heading, back);
        let spare = chrome::footer(canvas, inset(footer, 1, 0), &bindings);
        if self.controls == Controls::FooterWithDigits
            && let Some(field) = self.screen_mut().field()
            && field.is_for_an_answer()
        {
            chrome::symbols(canvas, spare, field.symbols());
        }
        if let Some(notice) = &self.context.notice {
            chrome::notice(canvas, body, notice);
        }
        if let Some(mut popup) = self.popup.take() {
            popup.draw(canvas, &self.screen().about(), &bindings, self.controls);
            self.popup = Some(popup);
        }
    }
}
