//! Colours by role. The terminal's background is never known, so each reads on black and on white.
//! Green and red are kept for what is good and bad for the person looking.

use ratatui::style::{Color, Style};

use crate::ai::Outcome;
use crate::ui::page::Tone;

const BLUE: u8 = 33;
const ORANGE: u8 = 166;
const AMBER: u8 = 172;
const TEAL: u8 = 30;
const PINK: u8 = 169;
const VIOLET: u8 = 99;
const GOLD: u8 = 136;
const GREEN: u8 = 28;
const LEAF: u8 = 71;
const RED: u8 = 196;
const GREY: u8 = 244;
const FAINT_GREY: u8 = 243;
const BLACK: u8 = 16;
const PLUM: u8 = 55;
const WINE: u8 = 52;
const COCOA: u8 = 94;
const LIGHT_WOOD: u8 = 180;
const DARK_WOOD: u8 = 137;
const LIGHT_WATER: u8 = 152;
const DARK_WATER: u8 = 109;
const SKY: u8 = 39;
const STRAW: u8 = 221;
const WHITE: u8 = 231;

const fn foreground(index: u8) -> Style {
    Style::new().fg(Color::Indexed(index))
}

const fn background(index: u8) -> Style {
    Style::new().bg(Color::Indexed(index))
}

pub const PLAIN: Style = Style::new().fg(Color::Reset);
pub const STRONG: Style = PLAIN.bold();
pub const MUTED: Style = foreground(GREY);
pub const BORDER: Style = foreground(FAINT_GREY);
pub const ACCENT: Style = foreground(BLUE).bold();
pub const SELECTED: Style = ACCENT.reversed();
/// A word from the glossary.
pub const TERM: Style = foreground(AMBER).bold();
pub const CHIP: Style = foreground(AMBER);
pub const PLANT: Style = foreground(LEAF);
pub const SOIL: Style = foreground(GOLD);
const STAR: Style = foreground(AMBER).bold();
pub const GOOD: Style = foreground(GREEN).bold();
pub const BAD: Style = foreground(RED).bold();
pub const WARNING: Style = foreground(ORANGE).bold();
/// A pile or a square that loses for whoever must move from it.
pub const TRAP: Style = foreground(VIOLET);
/// What the last move changed in a graph or a bar.
pub const LAST_MOVE: Style = STRONG;

pub const LIGHT_SQUARE: Style = background(LIGHT_WOOD);
pub const DARK_SQUARE: Style = background(DARK_WOOD);
pub const LIGHT_SQUARE_IN_REACH: Style = background(LIGHT_WATER);
pub const DARK_SQUARE_IN_REACH: Style = background(DARK_WATER);
pub const CHOSEN_SQUARE: Style = background(SKY);
pub const LAST_SQUARE: Style = background(STRAW);
pub const ON_SQUARE: Style = foreground(BLACK);
pub const QUEEN: Style = foreground(WINE);
pub const CHOCOLATE: Style = foreground(COCOA);
/// The slope around a large square of chocolate.
pub const CHOCOLATE_EDGE: Style = foreground(WINE);
pub const POISON: Style = foreground(LEAF);
pub const TRAP_ON_SQUARE: Style = foreground(PLUM);

/// A QR code is dark on light, whatever the terminal's own colours.
pub const QR: Style = foreground(BLACK).bg(Color::Indexed(WHITE));

/// The colour that a binary column shares with its groups of chips.
pub fn column(bit: u32) -> Style {
    const COLOURS: [u8; 5] = [AMBER, BLUE, PINK, TEAL, VIOLET];
    foreground(COLOURS[bit as usize % COLOURS.len()])
}

/// The colour of a group of chips, whose size is a power of two.
pub fn group(size: u64) -> Style {
    column(size.ilog2())
}

/// The colour of one of a pile's independent pieces. None of them is the cursor's.
pub fn piece(index: usize) -> Style {
    const COLOURS: [u8; 4] = [TEAL, PINK, GOLD, VIOLET];
    foreground(COLOURS[index % COLOURS.len()])
}

pub fn style(tone: Tone) -> Style {
    match tone {
        Tone::Plain => PLAIN,
        Tone::Strong => STRONG,
        Tone::Muted => MUTED,
        Tone::Faint => BORDER,
        Tone::Accent => ACCENT,
        Tone::Good => GOOD,
        Tone::Bad => BAD,
        Tone::Warning => WARNING,
        Tone::Term => TERM,
        Tone::Star => STAR,
        Tone::Trap => TRAP.bold(),
        Tone::Value => CHIP,
        Tone::Column(bit) => column(bit),
        Tone::Piece(index) => piece(index).bold(),
    }
}

/// The style of the letters W and L.
pub fn outcome(outcome: Outcome) -> Style {
    style(Tone::of_outcome(outcome))
}

/// The code of the nearest basic colour. Grey and yellow vanish on some backgrounds, so they have none.
pub fn basic_code(index: u8) -> Option<u8> {
    match index {
        BLACK | WINE => Some(30),
        RED => Some(31),
        GREEN | LEAF => Some(32),
        BLUE => Some(94),
        PINK | VIOLET | ORANGE | PLUM => Some(35),
        TEAL => Some(36),
        LIGHT_WOOD | LIGHT_WATER => Some(47),
        DARK_WOOD | DARK_WATER => Some(46),
        SKY | STRAW => Some(43),
        WHITE => Some(107),
        _ => None,
    }
}

/// What stands for a background on a terminal with no colour.
pub fn shading(background: Color) -> char {
    match background {
        Color::Indexed(DARK_WOOD | DARK_WATER) => '░',
        _ => ' ',
    }
}

/// The mark beside a row, which says whether the cursor is on it.
pub fn marker(has_cursor: bool) -> (char, Style) {
    if has_cursor {
        ('▸', ACCENT)
    } else {
        (' ', MUTED)
    }
}
