//! Decodes a terminal's raw bytes into input, whether the terminal is this one or a student's.

use std::mem;
use std::time::Duration;

use termina::event::{KeyCode, KeyEvent, KeyEventKind, Modifiers, MouseButton, MouseEventKind};
use termina::{Event as Raw, Parser};

use super::Input;
use crate::ui::{Event, HeldKeys, Key};

const ESCAPE: u8 = 0x1b;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
const LONGEST_SEQUENCE: usize = 128;
/// A text field can tell that a paste this long is too long, so the rest need not be kept.
const LONGEST_PASTE: usize = 2 * crate::ui::FIELD_CAPACITY;

const ESC_KEY: Input = Input::Event(Event::Key(Key::Esc));
const BROKEN_PASTE: &str = "Only part of the paste arrived, so it was ignored. Paste it again.";

#[derive(Default)]
enum State {
    #[default]
    Idle,
    /// A line feed now is part of the same Enter.
    AfterReturn,
    /// The Esc key, or the start of a sequence.
    Escape,
    /// An escape, after which the terminal has been queried. The rest of a sequence would come
    /// before the reply, so a prompt terminal settles the matter without the full wait.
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
            // Nobody types two characters into one packet so soon after Esc, so this is a late
            // sequence.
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
            // This is long enough for a lost packet to be sent again.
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
            State::Unfinished(bytes) if can_continue(&bytes, byte) => bytes,
            _ => Vec::new(),
        };
        bytes.truncate(LONGEST_SEQUENCE);
        bytes.push(byte);
        if bytes == [ESCAPE] {
            self.state = State::Escape;
        } else if bytes == PASTE_START {
            self.state = State::Pasting(Vec::new());
        } else if !is_whole(&bytes) {
            self.state = State::Unfinished(bytes);
        } else {
            if byte == b'\r' {
                self.state = State::AfterReturn;
            }
            return meaning(&bytes);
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

/// The last bytes of the sequences that are keys or clicks. The rest are a terminal's reports.
const KEY_ENDINGS: &[u8] = b"ABCDFHZ~uMm";

/// Whether `byte` can go on from an unfinished sequence. If not, it begins a new one.
fn can_continue(unfinished: &[u8], byte: u8) -> bool {
    match unfinished {
        [ESCAPE, b'[', b'M', ..] => byte != ESCAPE,
        [ESCAPE, b'[' | b'O', ..] => byte.is_ascii_graphic() || byte == b' ',
        _ => matches!(byte, 0x80..=0xbf),
    }
}

/// Whether the bytes are complete. An unknown sequence is read to its end too, so that none of it
/// is mistaken for letters.
fn is_whole(bytes: &[u8]) -> bool {
    match bytes {
        [] | [ESCAPE] | [ESCAPE, b'[' | b'O'] => false,
        // The oldest form of click, and the Linux console's function keys.
        [ESCAPE, b'[', b'M', click @ ..] => click.len() == 3,
        [ESCAPE, b'[', b'[', function @ ..] => function.len() == 1,
        // rxvt ends its shifted keys with a dollar.
        [ESCAPE, b'[' | b'O', .., last] => matches!(last, b'@'..=b'~' | b'$'),
        [ESCAPE, character @ ..] | character => match str::from_utf8(character) {
            Ok(_) => true,
            Err(error) => error.error_len().is_some(),
        },
    }
}

fn meaning(whole: &[u8]) -> Option<Input> {
    match whole {
        [ESCAPE, b'[', b'?', .., b'c'] => Some(Input::Reply),
        _ => event(whole).map(Input::Event),
    }
}

fn event(whole: &[u8]) -> Option<Event> {
    match whole {
        // The keypad in application mode sends each character 64 places on.
        [ESCAPE, b'O', .., last @ (b'M' | b'X' | b'j'..=b'y')] => Some(Event::Key(match last {
            b'M' => Key::Enter,
            b'X' => Key::Char('='),
            _ => Key::Char(char::from(last - 64)),
        })),
        [ESCAPE, b'[', b'M', ..] => parse(whole),
        [ESCAPE, b'[', b'?' | b'>', ..] => None,
        [ESCAPE, b'[', .., last] if !KEY_ENDINGS.contains(last) => None,
        _ => parse(whole),
    }
}

fn parse(whole: &[u8]) -> Option<Event> {
    let mut parser = Parser::default();
    parser.parse(whole, false);
    let event = translate(parser.pop()?)?;
    // The parser gives up part of the way through an unknown sequence, and reads on as text.
    let is_remnant = whole.starts_with(&[ESCAPE]) && matches!(event, Event::Key(Key::Char(_)));
    (!is_remnant).then_some(event)
}

fn translate(raw: Raw) -> Option<Event> {
    match raw {
        Raw::Key(event) => key(event).map(Event::Key),
        Raw::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => Some(Event::Click {
                column: mouse.column,
                row: mouse.row,
            }),
            MouseEventKind::Moved | MouseEventKind::Drag(_) => Some(Event::Hover {
                column: mouse.column,
                row: mouse.row,
            }),
            MouseEventKind::ScrollUp => Some(Event::Key(Key::Up)),
            MouseEventKind::ScrollDown => Some(Event::Key(Key::Down)),
            _ => None,
        },
        _ => None,
    }
}

fn key(event: KeyEvent) -> Option<Key> {
    if event.kind == KeyEventKind::Release {
        return None;
    }
    let held = HeldKeys {
        ctrl: event.modifiers.contains(Modifiers::CONTROL),
        alt: event.modifiers.contains(Modifiers::ALT),
    };
    Some(match event.code {
        KeyCode::Char(c) => Key::typed(c, held)?,
        KeyCode::Enter => Key::Enter,
        KeyCode::Escape => Key::Esc,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn keys(inputs: impl IntoIterator<Item = Input>) -> Vec<Key> {
        let mut keys = Vec::new();
        for input in inputs {
            if let Input::Event(Event::Key(key)) = input {
                keys.push(key);
            }
        }
        keys
    }

    /// An empty packet stands for a wait that times out.
    fn read(packets: &[&[u8]]) -> Vec<Key> {
        let mut keyboard = Keyboard::default();
        let mut inputs = Vec::new();
        for &packet in packets {
            match packet {
                [] => inputs.extend(keyboard.flush()),
                _ => inputs.extend(keyboard.feed(packet)),
            }
        }
        keys(inputs)
    }

    #[test]
    fn a_key_is_one_key_wherever_its_bytes_are_split() {
        for (bytes, key) in [
            ("\r\n", Key::Enter),
            ("\x1b[A", Key::Up),
            ("\x1bOD", Key::Left),
            ("\x1b[1;5C", Key::Right),
            ("\x1b[3~", Key::Delete),
            ("\x1b[Z", Key::BackTab),
            ("\x1bOM", Key::Enter),
            ("\x1bO2M", Key::Enter),
            ("\x1bOp", Key::Char('0')),
            ("\x1bOy", Key::Char('9')),
            ("\x1bOk", Key::Char('+')),
            ("\x1b[<64;10;5M", Key::Up),
            ("\x1b[M`!!", Key::Up),
            ("\x08", Key::Backspace),
            ("７", Key::Char('７')),
        ] {
            for cut in 0..bytes.len() {
                let (first, second) = bytes.as_bytes().split_at(cut);
                assert_eq!(
                    read(&[first, second, b"x"]),
                    [key, Key::Char('x')],
                    "{bytes:?}"
                );
            }
        }
    }

    #[test]
    fn the_mouse_is_followed_in_both_forms_with_or_without_a_button() {
        for report in ["\x1b[<35;10;5M", "\x1b[<32;10;5M", "\x1b[MC*%", "\x1b[M@*%"] {
            let inputs = Keyboard::default().feed(report.as_bytes());
            assert!(
                matches!(
                    inputs[..],
                    [Input::Event(Event::Hover { column: 9, row: 4 })]
                ),
                "{report:?}: {inputs:?}"
            );
        }
    }

    #[test]
    fn a_mouse_beyond_the_reach_of_its_form_types_nothing() {
        for report in [
            &b"\x1b[MC\0\0"[..],
            b"\x1b[MC\xff ",
            b"\x1b[<35;0;0M",
            b"\x1b[<35;-3;99999M",
        ] {
            assert_eq!(read(&[report, b"x"]), [Key::Char('x')], "{report:?}");
        }
    }

    #[test]
    fn other_line_endings_are_each_an_enter() {
        assert_eq!(read(&[b"\r\n\r\n\n\r\r"]), [Key::Enter; 5]);
        assert_eq!(read(&[b"\r", b"", b"\n"]), [Key::Enter; 2]);
    }

    #[test]
    fn a_lone_escape_is_esc_once_nothing_can_follow_it() {
        let mut keyboard = Keyboard::default();
        assert!(keyboard.feed(b"\x1b").is_empty());
        assert!(matches!(keyboard.flush(), Some(Input::Query)));
        let inputs = keyboard.feed(b"\x1b[?62;4c");
        assert!(matches!(
            inputs[..],
            [Input::Event(Event::Key(Key::Esc)), Input::Reply]
        ));
        assert_eq!(keyboard.timeout(), None);

        assert_eq!(read(&[b"\x1b", b"", b""]), [Key::Esc]);
        assert_eq!(read(&[b"\x1b", b"q"]), [Key::Esc, Key::Char('q')]);
        assert_eq!(read(&[b"\x1b\x1b[A"]), [Key::Esc, Key::Up]);
    }

    #[test]
    fn the_rest_of_a_sequence_is_never_letters_even_when_it_is_late() {
        assert_eq!(read(&[b"\x1b", b"", b"[D\x1b[?6c"]), [Key::Left]);
        assert_eq!(read(&[b"\x1b", b"", b"", b"[D"]), [Key::Esc, Key::Left]);
        assert_eq!(read(&[b"\x1b", b"", b"", b"["]), [Key::Esc, Key::Char('[')]);
    }

    #[test]
    fn unknown_and_broken_sequences_leave_nothing_behind() {
        for noise in [
            &b"\x1b[E"[..],
            b"\x1b[[A",
            b"\x1b[2$",
            b"\x1b[=1;2u",
            b"\x1bO2P",
            b"\x1b[0;0R",
            b"\x1b]",
            b"\x1bq",
            b"\xe9",
            b"\xff",
        ] {
            assert_eq!(read(&[noise, b"x"]), [Key::Char('x')], "{noise:?}");
        }
        assert_eq!(read(&[b"\x1b[1\x03"]), [Key::Ctrl('c')]);
    }

    #[test]
    fn a_huge_paste_stays_too_long_for_a_field_and_never_becomes_keys() {
        let bytes = [PASTE_START, &b"q\r".repeat(50_000), PASTE_END, b"x"].concat();
        let inputs = Keyboard::default().feed(&bytes);
        let [Input::Event(Event::Paste(text)), _] = &inputs[..] else {
            panic!("{inputs:?}");
        };
        assert_eq!(*text, "q\r".repeat(LONGEST_PASTE / 2));
        assert_eq!(keys(inputs), [Key::Char('x')]);
    }

    #[test]
    fn a_paste_with_no_end_is_ignored_with_a_notice() {
        let mut keyboard = Keyboard::default();
        assert!(keyboard.feed(b"\x1b[200~3 4").is_empty());
        assert!(matches!(
            keyboard.flush(),
            Some(Input::Event(Event::Notice(_)))
        ));
    }

    proptest! {
        #[test]
        fn the_keyboard_works_again_after_any_bytes(
            noise in r"(\x1b|\x1b\[|\x1bO|[0-9;:<?]|[ -~]|\PC){0,30}",
        ) {
            let keys = read(&[noise.as_bytes(), b"", b"", b"x"]);
            prop_assert_eq!(keys.last(), Some(&Key::Char('x')));
        }
    }
}
