//! The escape sequences that take over a terminal's screen, and give it back.

use crossterm::Command;
use crossterm::clipboard::CopyToClipboard;

use crate::ui::{Capabilities, Medium};

const ALTERNATE_SCREEN: &str = "\x1b[?1049h";
const MAIN_SCREEN: &str = "\x1b[?1049l";
const HIDE_CURSOR: &str = "\x1b[?25l";
const SHOW_CURSOR: &str = "\x1b[?25h";
const WRAP_OFF: &str = "\x1b[?7l";
const WRAP_ON: &str = "\x1b[?7h";
const BRACKETED_PASTE_ON: &str = "\x1b[?2004h";
const BRACKETED_PASTE_OFF: &str = "\x1b[?2004l";
/// Reports clicks, and motion where that is supported, in the SGR form, which has no limit on
/// columns.
const MOUSE_ON: &str = "\x1b[?1000h\x1b[?1003h\x1b[?1006h";
const MOUSE_OFF: &str = "\x1b[?1003l\x1b[?1000l\x1b[?1006l";
const CURSOR_HOME: &str = "\x1b[H";
/// Asks for the device attributes, which nearly every terminal gives.
pub const QUERY: &str = "\x1b[c";
/// Resets the style, and clears the screen.
pub const CLEAR: &str = "\x1b[0m\x1b[2J";

pub fn take_mouse(capabilities: Capabilities) -> &'static str {
    if capabilities.mouse { MOUSE_ON } else { "" }
}

pub fn release_mouse(capabilities: Capabilities) -> &'static str {
    if capabilities.mouse { MOUSE_OFF } else { "" }
}

pub fn enter_screen(capabilities: Capabilities) -> String {
    if matches!(capabilities.medium, Medium::Lines { .. }) {
        return String::new();
    }
    [
        ALTERNATE_SCREEN,
        HIDE_CURSOR,
        WRAP_OFF,
        BRACKETED_PASTE_ON,
        take_mouse(capabilities),
    ]
    .concat()
}

/// Restores the terminal. The screen is cleared too, for terminals that have no alternate one.
pub fn leave_screen(capabilities: Capabilities) -> String {
    if matches!(capabilities.medium, Medium::Lines { .. }) {
        return "\r\n".into();
    }
    [
        release_mouse(capabilities),
        BRACKETED_PASTE_OFF,
        WRAP_ON,
        CLEAR,
        CURSOR_HOME,
        SHOW_CURSOR,
        MAIN_SCREEN,
    ]
    .concat()
}

/// The bytes that ask for `text` to be copied. A terminal is free to ignore them, and a browser has
/// copied already.
pub fn copy_to_clipboard(text: &str, capabilities: Capabilities) -> String {
    let mut bytes = String::new();
    if capabilities.medium == Medium::Terminal {
        let copy = CopyToClipboard::to_clipboard_from(text);
        copy.write_ansi(&mut bytes).ok();
    }
    bytes
}
