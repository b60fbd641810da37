//! Draws a frame, and remembers what the mouse and the arrows mean in it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::popup::QUIT_AGAIN;
use super::{App, Popup};
use crate::ui::Glyphs;
use crate::ui::capabilities::Controls;
use crate::ui::cells::{self, Drawn, Targets};
use crate::ui::document::{self, Element};
use crate::ui::input::{Action, Binding};
use crate::ui::page::{Text, Tone, Toned, Window};

const NOT_SAVING: &str = "Your work is not being saved just now. Tell the teacher.";

pub(super) struct LastFrame {
    area: Rect,
    glyphs: Glyphs,
    pub targets: Targets,
    /// The preface, if it had the window to itself.
    pub preface: Option<Text>,
    /// Whether an event has come since the frame was drawn, which may have moved the targets.
    pub is_stale: bool,
    has_text_to_copy: bool,
}

impl Default for LastFrame {
    fn default() -> Self {
        Self {
            area: Rect::ZERO,
            glyphs: Glyphs::Unicode,
            targets: Targets::default(),
            preface: None,
            is_stale: true,
            has_text_to_copy: false,
        }
    }
}

impl App {
    /// A seat's app outlives its connection, so it may go on in another kind of window.
    pub fn set_controls(&mut self, controls: Controls) {
        self.context.controls = controls;
        self.context.is_by_touch &= controls == Controls::Buttons;
        self.too_small &= controls.is_a_terminal();
    }

    /// Keys that arrive before the next frame must already be judged by the new size.
    pub fn resized(&mut self, width: u16, height: u16) {
        self.last_frame.area = Rect::new(0, 0, width, height);
        self.last_frame.is_stale = true;
        self.too_small =
            self.context.controls.is_a_terminal() && cells::is_too_small(self.last_frame.area);
    }

    pub fn has_text_to_copy(&self) -> bool {
        self.last_frame.has_text_to_copy
    }

    /// Call this when the app is no longer drawn, so that it will not act out the moves that it missed.
    pub fn forget_what_was_drawn(&mut self) {
        (self.memory, self.last_frame) = Default::default();
    }

    /// The click targets. If input has outrun the frames, an unseen frame is drawn to find them.
    pub(super) fn targets(&mut self) -> &Targets {
        let LastFrame { area, glyphs, .. } = self.last_frame;
        if self.last_frame.is_stale && self.is_in_a_browser() {
            self.document();
        } else if self.last_frame.is_stale && !area.is_empty() {
            self.draw(&mut Buffer::empty(area), glyphs);
        }
        &self.last_frame.targets
    }

    /// What the last frame offers to be clicked.
    #[cfg(test)]
    pub(in crate::ui) fn hits(&self) -> impl Iterator<Item = &crate::ui::cells::Hit> {
        let hits = self.last_frame.targets.hits.iter();
        hits.filter(|hit| !hit.area.is_empty())
    }

    /// What the last document's controls do.
    #[cfg(test)]
    pub(in crate::ui) fn offered(&self) -> impl Iterator<Item = Action> {
        self.last_frame
            .targets
            .controls
            .iter()
            .map(|&(_, action)| action)
    }

    #[cfg(test)]
    pub(in crate::ui) fn keys(&mut self) -> Vec<Binding> {
        self.bindings()
    }

    #[cfg(test)]
    pub(in crate::ui) fn put_cursor_on(&mut self, made: &crate::game::Move) {
        let position = self.game_drawn().position().clone();
        let picker = self.screen_mut().picker().expect("a move is being chosen");
        picker.select(made, &position);
    }

    #[cfg(test)]
    pub(in crate::ui) fn game_drawn(&self) -> &crate::game::Game {
        self.memory.timeline.seen()
    }

    /// The screen as a browser is sent it.
    pub fn document(&mut self) -> Element {
        (self.memory.pages, self.memory.dialog_pages) = Default::default();
        let on_top = self.bindings_on_top();
        let mut bound_keys = Vec::from_iter(on_top.iter().flat_map(Binding::keys).map(|it| it.0));
        if self.popup.is_none()
            && let Some(field) = self.screen_mut().field()
        {
            bound_keys.retain(|&key| !field.wants(key));
        }
        let (keys, mut memory) = (self.screen_bindings(), std::mem::take(&mut self.memory));
        let document = document::write(
            self.window(keys, ""),
            &bound_keys,
            document::Memory {
                timeline: &mut memory.timeline,
                scrolls: &mut memory.scrolls,
                graph_layouts: &mut memory.graph_layouts,
            },
        );
        self.memory = memory;
        self.last_frame = LastFrame {
            targets: Targets {
                hits: Vec::new(),
                controls: document.controls,
                steers: document.steers,
                has_picture: document.has_picture,
            },
            is_stale: false,
            ..LastFrame::default()
        };
        let is_led = !self.set_aside.is_empty();
        document.root.set_some("data-led", is_led.then_some(""))
    }

    /// Returns the words that are drawn as large shapes, in a test.
    pub fn draw(&mut self, buffer: &mut Buffer, glyphs: Glyphs) -> Vec<String> {
        let area = buffer.area;
        self.too_small = cells::is_too_small(area);
        let (mut drawn, mut has_text_to_copy) = (Drawn::default(), false);
        if self.too_small {
            let is_quitting = matches!(self.popup, Some(Popup::Leave(Action::Quit, _)));
            cells::draw_too_small(buffer, is_quitting.then_some(QUIT_AGAIN));
            self.memory.pages.next_turn = None;
        } else {
            let symbols = self.answer_field().map_or("", |field| field.symbols());
            let (keys, mut memory) = (self.screen_bindings(), std::mem::take(&mut self.memory));
            let window = self.window(keys, symbols);
            has_text_to_copy = window.page.has_text_to_copy && window.dialog.is_none();
            drawn = cells::draw(window, buffer, glyphs, self.context.controls, &mut memory);
            self.memory = memory;
        }
        self.last_frame = LastFrame {
            area,
            glyphs,
            targets: drawn.targets,
            preface: drawn.preface,
            is_stale: false,
            has_text_to_copy,
        };
        drawn.lettering
    }

    /// All that is to be shown now, for any renderer.
    pub(super) fn window(&self, keys: Vec<Binding>, symbols: &'static str) -> Window<'_> {
        let mut page = self.screen().page(&self.context);
        // A popup stops the screen's clock, so what is on the clock must not show around it.
        if self.popup.is_some() && !self.is_in_sight() && self.screen().deadline().is_some() {
            page.blocks.clear();
        }
        let class = self.context.class.as_ref();
        let news = class.filter(|class| class.is_for_a_student()).map(|class| {
            let trouble = class.trouble.as_ref().map(|_| NOT_SAVING.bad());
            let message = &class.room.message;
            let source =
                (!message.is_empty()).then(|| "The teacher says: ".plain().only_for_lines());
            Text::lines([
                trouble.into(),
                Text::from(source) + message.toned(Tone::Term),
            ])
        });
        let dialog = |popup: &Popup| {
            // A field may swallow the key for help, but not its button.
            let swallowed = self
                .common_bindings()
                .filter(|it| matches!(popup, Popup::More) && !keys.contains(it));
            let keys = Vec::from_iter(keys.iter().copied().chain(swallowed));
            (
                popup.page(
                    self.screen(),
                    &keys,
                    self.context.controls,
                    self.context.is_by_touch,
                ),
                popup.bindings(),
            )
        };
        Window {
            has_read_preface: page.preface == self.preface_read,
            dialog: self.popup.as_ref().map(dialog),
            page,
            keys,
            symbols,
            news: news.into(),
            notice: self.context.notice.as_deref(),
        }
    }
}
