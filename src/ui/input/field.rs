//! A one-line text field.

use serde::Deserialize;
use tui_input::{Input, InputRequest};

use super::keys;
use crate::text::{ascii_form, is_unprintable, on_us_keyboard};
use crate::ui::Key;

/// The longest text that is accepted, in bytes.
const LONGEST_TEXT: usize = 500;
/// The longest rule that is accepted, in bytes. The rule parser has a lower limit of its own, in
/// characters.
const LONGEST_RULE: usize = 1_500;
/// A field holds this much, so that text which is too long can be seen and shortened.
pub const CAPACITY: usize = 4 * LONGEST_TEXT;

/// A change that a browser has made to the end of a field's text.
#[derive(Debug, Deserialize)]
pub struct TextEdit {
    /// In characters.
    pub erased: usize,
    pub typed: String,
}

#[derive(Debug, Default, Clone)]
pub struct Field {
    input: Input,
    purpose: Purpose,
    /// What a browser calls the field, if "Your answer" or "Type here" would not do.
    name: Option<&'static str>,
    /// Keys that the field leaves to the screen.
    passes: &'static [Key],
    /// Whether the text is still only a suggestion, which typing replaces.
    suggested: bool,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
enum Purpose {
    /// Free text. It may name a file, so every character stays as it was typed.
    #[default]
    Text,
    /// A written rule.
    Rule,
    /// A short answer, with the characters that it needs.
    Answer(&'static str),
}

impl Field {
    pub const DIGITS: &str = "1234567890";

    pub fn suggesting(text: &str) -> Self {
        Self {
            input: Input::new(text.replace(is_unprintable, "")),
            suggested: !text.is_empty(),
            ..Self::default()
        }
    }

    /// A field for a short answer, which never needs the keys for help and quit. `symbols` are
    /// offered to whoever has no keyboard.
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

    pub fn named(self, name: &'static str) -> Self {
        let name = Some(name);
        Self { name, ..self }
    }

    pub fn name(&self) -> &'static str {
        self.name.unwrap_or(match self.purpose {
            Purpose::Answer(_) => "Your answer",
            Purpose::Text | Purpose::Rule => "Type here",
        })
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    pub fn is_for_an_answer(&self) -> bool {
        matches!(self.purpose, Purpose::Answer(_))
    }

    /// The characters that an answer needs. Any other field has none.
    pub fn symbols(&self) -> &'static str {
        match self.purpose {
            Purpose::Text | Purpose::Rule => "",
            Purpose::Answer(symbols) => symbols,
        }
    }

    pub fn is_suggested(&self) -> bool {
        self.suggested
    }

    pub fn set(&mut self, text: &str) {
        *self = Self {
            purpose: self.purpose,
            name: self.name,
            passes: self.passes,
            ..Self::suggesting(text)
        };
    }

    /// Sets text that typing adds to, unlike a suggestion, which typing replaces.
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
        is_too_long.then(|| format!("This is past the limit of {longest} bytes. Shorten it."))
    }

    fn request(&self, key: Key) -> Option<InputRequest> {
        let is_passed = key
            .interpretations()
            .iter()
            .any(|it| self.passes.contains(it));
        // Once text is typed, the side arrows move the cursor. Passed on, they might replace the text.
        let has_typing = !self.suggested && !self.text().is_empty();
        let moves_the_cursor = has_typing && matches!(key, Key::Left | Key::Right);
        Some(match key {
            _ if is_passed && !moves_the_cursor => return None,
            _ if self.is_for_an_answer() && key == keys::SEAT_NUMBER.key => return None,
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

    pub fn edit(&mut self, edit: &TextEdit) {
        let kept = self.text().chars().count().saturating_sub(edit.erased);
        self.set_for_editing(&String::from_iter(self.text().chars().take(kept)));
        for typed in edit.typed.chars().take(CAPACITY) {
            if typed.is_whitespace() {
                self.insert(' ');
            } else if !is_unprintable(typed) {
                self.insert(typed);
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

    /// How many columns of the text are out of view to the left, so that the cursor shows in `width`.
    pub fn scroll(&self, width: u16) -> usize {
        self.input.visual_scroll(width.saturating_sub(1).into())
    }

    pub fn after_the_cursor(&self) -> impl Iterator<Item = char> {
        self.text().chars().skip(self.input.cursor())
    }

    /// The cursor's column in the whole text, and the character under it.
    pub fn cursor(&self) -> (usize, char) {
        let under = self.after_the_cursor().next();
        (self.input.visual_cursor(), under.unwrap_or(' '))
    }
}
