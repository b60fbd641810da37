//! The Windows console, which reports whole events where other terminals send bytes.

use crossterm::event::{
    Event as Raw, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Size;

use super::mailbox::Closed;
use super::{Input, Outbox};
use crate::ui::{Event, HeldKeys, Key};

/// Returns once the console can no longer be read, or the app has ended.
pub fn forward_input(outbox: &Outbox) -> Result<(), Closed> {
    while let Ok(raw) = crossterm::event::read() {
        if let Some(input) = translate(raw) {
            outbox.send(input)?;
        }
    }
    Ok(())
}

fn translate(raw: Raw) -> Option<Input> {
    Some(Input::Event(match raw {
        Raw::Resize(width, height) => return Some(Input::Resize(Size::new(width, height))),
        Raw::Key(event) => Event::Key(key(event)?),
        Raw::Paste(text) => Event::Paste(text),
        Raw::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => Event::Click {
                column: mouse.column,
                row: mouse.row,
            },
            MouseEventKind::Moved | MouseEventKind::Drag(_) => Event::Hover {
                column: mouse.column,
                row: mouse.row,
            },
            MouseEventKind::ScrollUp => Event::Key(Key::Up),
            MouseEventKind::ScrollDown => Event::Key(Key::Down),
            _ => return None,
        },
        Raw::FocusGained | Raw::FocusLost => return None,
    }))
}

fn key(event: KeyEvent) -> Option<Key> {
    // Windows reports each release as well.
    if event.kind == KeyEventKind::Release {
        return None;
    }
    let held = HeldKeys {
        ctrl: event.modifiers.contains(KeyModifiers::CONTROL),
        alt: event.modifiers.contains(KeyModifiers::ALT),
    };
    Some(match event.code {
        KeyCode::Char(c) => Key::typed(c, held)?,
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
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
    use super::*;

    #[test]
    fn a_moved_or_dragged_mouse_hovers() {
        for kind in [
            MouseEventKind::Moved,
            MouseEventKind::Drag(MouseButton::Left),
        ] {
            let mouse = crossterm::event::MouseEvent {
                kind,
                column: 9,
                row: 4,
                modifiers: KeyModifiers::NONE,
            };
            assert!(matches!(
                translate(Raw::Mouse(mouse)),
                Some(Input::Event(Event::Hover { column: 9, row: 4 }))
            ));
        }
    }

    #[test]
    fn a_release_is_no_key_and_altgr_types_its_character() {
        let release =
            KeyEvent::new_with_kind(KeyCode::Enter, KeyModifiers::NONE, KeyEventKind::Release);
        assert_eq!(key(release), None);
        let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
        let at_sign = KeyEvent::new(KeyCode::Char('@'), alt_gr);
        assert_eq!(key(at_sign), Some(Key::Char('@')));
        let ctrl_h = KeyEvent::new(KeyCode::Char('h'), KeyModifiers::CONTROL);
        assert_eq!(key(ctrl_h), Some(Key::Backspace));
    }
}
