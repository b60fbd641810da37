//! A terminal's raw bytes as input, whether the terminal is this one or a student's.

mod sequence;
#[cfg(test)]
mod tests;

use std::mem;
use std::time::Duration;

use super::Input;
use crate::ui::{Event, Key};
use sequence::ESCAPE;

const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
const LONGEST_SEQUENCE: usize = 128;
/// A text field can tell that a paste this long is too long, so the rest need not be kept.
const LONGEST_PASTE: usize = 2 * crate::ui::FIELD_CAPACITY;

const ESC_KEY: Input = Input::Event(Event::Key(Key::Esc));
const BROKEN_PASTE: &str = "The end of the paste never arrived, so all of it was ignored.";

#[derive(Default)]
enum State {
    #[default]
    Idle,
    /// A line feed now is part of the same Enter.
    AfterReturn,
    /// The Esc key, or the start of a sequence.
    Escape,
    /// The same, once the terminal has been asked for a reply. The rest of a sequence would come
    /// before that reply, so a prompt terminal settles the matter without the full wait.
    EscapeQueried,
    /// An escape has been taken for the Esc key, but its sequence may yet arrive.
    AfterEsc,
    Unfinished(Vec<u8>),
    Pasting(Vec<u8>),
}

#[derive(Default)]
pub struct Keyboard {
    state: State,
}

impl Keyboard {
    /// Takes the bytes that arrived together.
    pub fn feed(&mut self, packet: &[u8]) -> Vec<Input> {
        let mut inputs = Vec::new();
        match (&self.state, packet) {
            (State::Escape | State::EscapeQueried, [] | [b'[' | b'O', ..]) => {}
            // Alt with a key would have come in one packet.
            (State::Escape | State::EscapeQueried, _) => {
                inputs.push(ESC_KEY);
                self.state = State::Idle;
            }
            // Nobody types two characters into one packet so soon.
            (State::AfterEsc, [b'[' | b'O', _, ..]) => self.state = State::Escape,
            _ => {}
        }
        for &byte in packet {
            inputs.extend(self.push(byte));
        }
        inputs
    }

    /// How long to wait for more bytes before calling [`Self::flush`].
    pub fn timeout(&self) -> Option<Duration> {
        let millis = match self.state {
            State::Idle => return None,
            State::Escape => 100,
            // Long enough for a lost packet to be sent again.
            State::AfterReturn | State::EscapeQueried => 250,
            State::AfterEsc | State::Unfinished(_) => 1_000,
            State::Pasting(_) => 5_000,
        };
        Some(Duration::from_millis(millis))
    }

    /// Says that nothing came within the [timeout](Self::timeout).
    pub fn flush(&mut self) -> Option<Input> {
        match mem::take(&mut self.state) {
            State::Escape => {
                self.state = State::EscapeQueried;
                Some(Input::Query)
            }
            State::EscapeQueried => {
                self.state = State::AfterEsc;
                Some(ESC_KEY)
            }
            State::Pasting(_) => Some(Input::Event(Event::Notice(BROKEN_PASTE.into()))),
            _ => None,
        }
    }

    fn push(&mut self, byte: u8) -> Option<Input> {
        let mut bytes = match mem::take(&mut self.state) {
            State::Pasting(pasted) => return self.push_pasted(pasted, byte).map(Input::Event),
            State::AfterReturn if byte == b'\n' => return None,
            State::Escape | State::EscapeQueried if byte == ESCAPE => {
                self.state = State::Escape;
                return Some(ESC_KEY);
            }
            State::Escape | State::EscapeQueried => vec![ESCAPE],
            State::Unfinished(bytes) if sequence::can_continue(&bytes, byte) => bytes,
            _ => Vec::new(),
        };
        bytes.truncate(LONGEST_SEQUENCE);
        bytes.push(byte);
        if bytes == [ESCAPE] {
            self.state = State::Escape;
        } else if bytes == PASTE_START {
            self.state = State::Pasting(Vec::new());
        } else if !sequence::is_whole(&bytes) {
            self.state = State::Unfinished(bytes);
        } else {
            if byte == b'\r' {
                self.state = State::AfterReturn;
            }
            return sequence::meaning(&bytes);
        }
        None
    }

    fn push_pasted(&mut self, mut pasted: Vec<u8>, byte: u8) -> Option<Event> {
        // The latest bytes are always kept, since they may be the end mark.
        if pasted.len() == LONGEST_PASTE + PASTE_END.len() {
            pasted.remove(LONGEST_PASTE);
        }
        pasted.push(byte);
        if let Some(text) = pasted.strip_suffix(PASTE_END) {
            return Some(Event::Paste(String::from_utf8_lossy(text).into_owned()));
        }
        self.state = State::Pasting(pasted);
        None
    }
}
