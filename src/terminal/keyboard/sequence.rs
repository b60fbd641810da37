//! Where the bytes of one key or click end, and what they mean.

use termina::event::{KeyCode, KeyEvent, KeyEventKind, Modifiers, MouseButton, MouseEventKind};
use termina::{Event as Raw, Parser};

use crate::terminal::Input;
use crate::ui::{Event, HeldKeys, Key};

pub const ESCAPE: u8 = 0x1b;

/// The last bytes of the sequences that are keys or clicks. The rest are a terminal's reports.
const KEY_ENDINGS: &[u8] = b"ABCDFHZ~uMm";

/// Whether `byte` can go on from an unfinished sequence. If not, it begins a new one.
pub fn can_continue(unfinished: &[u8], byte: u8) -> bool {
    match unfinished {
        [ESCAPE, b'[', b'M', ..] => byte != ESCAPE,
        [ESCAPE, b'[' | b'O', ..] => byte.is_ascii_graphic() || byte == b' ',
        _ => matches!(byte, 0x80..=0xbf),
    }
}

/// An unknown sequence is taken to its end as well, so that none of it is mistaken for letters.
pub fn is_whole(bytes: &[u8]) -> bool {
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

pub fn meaning(whole: &[u8]) -> Option<Input> {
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
