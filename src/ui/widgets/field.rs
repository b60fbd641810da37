//! A one-line text field.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::text::Span;
use ratatui::widgets::Paragraph;
use tui_input::{Input, InputRequest};

use super::hairline;
use crate::text::{ascii_form, is_unprintable, on_us_keyboard, width};
use crate::ui::canvas::{Canvas, cells, cut_top, middle};
use crate::ui::{Key, keys, theme};

/// In bytes. Longer text is refused.
const LONGEST_TEXT: usize = 500;
/// A written rule has a limit of its own, in characters, which is lower.
const LONGEST_RULE: usize = 1_500;
/// A field holds this much, so that text which is too long can be seen and shortened.
pub const CAPACITY: usize = 4 * LONGEST_TEXT;

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
enum Purpose {
    /// It may name a file, so every character stays as it was typed.
    #[default]
    Text,
    /// Arithmetic.
    Rule,
    /// With the characters that it needs.
    Answer(&'static str),
}

#[derive(Debug, Default, Clone)]
pub struct Field {
    input: Input,
    purpose: Purpose,
    /// Keys that the field leaves to the screen.
    passes: &'static [Key],
    /// Whether the text is still only a suggestion, which typing replaces.
    suggested: bool,
}

impl Field {
    /// What [`Self::draw_on_line`] takes: the text, and the line.
    pub const LINED_ROWS: u16 = 2;
    pub const DIGITS: &str = "1234567890";

    pub fn suggesting(text: &str) -> Self {
        Self {
            input: Input::new(text.replace(is_unprintable, "")),
            suggested: !text.is_empty(),
            ..Self::default()
        }
    }

    /// For a short answer, which never needs the keys for help and quit. `symbols` are offered to
    /// whoever has no keyboard.
    pub fn for_answer(symbols: &'static str) -> Self {
        Self {
            purpose: Purpose::Answer(symbols),
            passes: &[Key::Char('q'), Key::Char('Q'), Key::Char('?')],
            ..Self::default()
        }
    }

    pub fn for_rule(offered: &str) -> Self {
        Self {
            purpose: Purpose::Rule,
            ..Self::suggesting(offered)
        }
    }

    pub fn passing(self, passes: &'static [Key]) -> Self {
        Self { passes, ..self }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    pub fn is_for_an_answer(&self) -> bool {
        matches!(self.purpose, Purpose::Answer(_))
    }

    pub fn symbols(&self) -> &'static str {
        match self.purpose {
            // Most text is a list of piles.
            Purpose::Text => "1234567890 ",
            Purpose::Rule => "nk123-*/;.",
            Purpose::Answer(symbols) => symbols,
        }
    }

    pub fn is_suggested(&self) -> bool {
        self.suggested
    }

    pub fn set(&mut self, text: &str) {
        *self = Self {
            purpose: self.purpose,
            passes: self.passes,
            ..Self::suggesting(text)
        };
    }

    /// The same, for text that typing adds to.
    pub fn set_for_editing(&mut self, text: &str) {
        self.set(text);
        self.suggested = false;
    }

    /// Why the text must not be used as it stands.
    pub fn refusal(&self) -> Option<String> {
        let longest = match self.purpose {
            Purpose::Rule => LONGEST_RULE,
            Purpose::Text | Purpose::Answer(_) => LONGEST_TEXT,
        };
        let is_too_long = self.text().len() > longest && !self.suggested;
        is_too_long.then(|| {
            format!("This is past the limit of {longest} bytes. Shorten it, or Ctrl-U clears it.")
        })
    }

    fn request(&self, key: Key) -> Option<InputRequest> {
        Some(match key {
            _ if self.passes.contains(&key) => return None,
            _ if self.is_for_an_answer() && key == keys::SEAT_NUMBER.main_key() => return None,
            Key::Char(c) if !is_unprintable(c) => InputRequest::InsertChar(c),
            Key::Backspace => InputRequest::DeletePrevChar,
            Key::Delete => InputRequest::DeleteNextChar,
            Key::Left => InputRequest::GoToPrevChar,
            Key::Right => InputRequest::GoToNextChar,
            Key::Home | Key::Ctrl('a') => InputRequest::GoToStart,
            Key::End | Key::Ctrl('e') => InputRequest::GoToEnd,
            Key::Ctrl('u') => InputRequest::DeleteLine,
            Key::Ctrl('w') => InputRequest::DeletePrevWord,
            _ => return None,
        })
    }

    pub fn wants(&self, key: Key) -> bool {
        self.request(key).is_some()
    }

    /// Returns whether the key was the field's to handle.
    pub fn press(&mut self, key: Key) -> bool {
        let Some(request) = self.request(key) else {
            return false;
        };
        if let InputRequest::InsertChar(c) = request {
            self.insert(c);
        } else {
            self.suggested = false;
            self.input.handle(request);
        }
        true
    }

    pub fn paste(&mut self, text: &str) {
        // A paste this long may have been cut short on its way, so it must not be tidied to fit.
        let is_overlong = text.len() > CAPACITY;
        let text = if is_overlong { text } else { text.trim() };
        for c in text.chars().take(CAPACITY) {
            if c.is_whitespace() || (is_overlong && is_unprintable(c)) {
                self.insert(' ');
            } else if !is_unprintable(c) {
                self.insert(c);
            }
        }
    }

    fn insert(&mut self, typed: char) {
        if self.suggested {
            self.set("");
        }
        let c = match self.purpose {
            Purpose::Text | Purpose::Rule => typed,
            Purpose::Answer(_) if on_us_keyboard(typed).is_alphabetic() => on_us_keyboard(typed),
            Purpose::Answer(_) => ascii_form(typed),
        };
        if self.text().len() < CAPACITY {
            self.input.handle(InputRequest::InsertChar(c));
        }
    }

    /// Draws the field as a blank to be filled in: in the middle of `area`, over a line.
    pub fn draw_on_line(&self, canvas: &mut Canvas, area: Rect) {
        let (row, line) = cut_top(area, 1);
        let with_cursor = cells(width(self.text()) + 1);
        self.draw(canvas, middle(row, with_cursor, 1));
        hairline(canvas, line);
    }

    /// The columns of `area` in which [`Self::draw`] puts these characters. There is one at least,
    /// unless they are out of view.
    pub fn columns_of(&self, characters: Range<usize>, area: Rect) -> Range<u16> {
        let column = |end: usize| width(&String::from_iter(self.text().chars().take(end)));
        let start = column(characters.start);
        let end = column(characters.end).max(start + 1);
        let in_view =
            |column: usize| cells(column.saturating_sub(self.scroll(area))).min(area.width);
        in_view(start)..in_view(end)
    }

    fn scroll(&self, area: Rect) -> usize {
        self.input
            .visual_scroll(area.width.saturating_sub(1).into())
    }

    /// Draws the text with its cursor, scrolled so that the cursor shows.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let scroll = self.scroll(area);
        let style = if self.suggested {
            theme::STRONG.underlined()
        } else {
            theme::STRONG
        };
        let text = Paragraph::new(Span::styled(self.text(), style));
        canvas.render(area, text.scroll((0, cells(scroll))));
        let under = self.text().chars().nth(self.input.cursor()).unwrap_or(' ');
        let x = cells(self.input.visual_cursor().saturating_sub(scroll));
        canvas.write(area, x, 0, under.to_string(), theme::SELECTED);
    }
}
