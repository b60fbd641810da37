//! What a terminal can show, judged from its environment.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::play::Motion;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Capabilities {
    pub medium: Medium,
    pub colours: Colours,
    pub glyphs: Glyphs,
    pub mouse: bool,
    pub motion: Motion,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Colours {
    None,
    Basic,
    Indexed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Glyphs {
    Ascii,
    /// The Linux console: lines, whole blocks and arrows, but little else.
    Console,
    Unicode,
}

/// What frames are written for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Medium {
    Terminal,
    /// Sentences, for a screen reader or a dumb terminal. A client with no terminal shows its
    /// own typing, and any other needs it echoed.
    Lines {
        echoes: bool,
    },
    /// The class's page, in a browser.
    Page,
}

/// How the keys that work are offered.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Controls {
    Footer,
    /// The footer also has an answer's digits, to be clicked.
    FooterWithDigits,
    /// In a browser, each key's job has a button, and the device may have no keys at all.
    Buttons,
    /// The keys' words are listed, to be typed.
    Lines,
}

impl Controls {
    pub fn is_a_terminal(self) -> bool {
        matches!(self, Self::Footer | Self::FooterWithDigits)
    }
}

/// Parts of the names of terminals that have 256 colours.
const RICH_TERMINALS: [&str; 7] = [
    "256",
    "direct",
    "kitty",
    "alacritty",
    "wezterm",
    "ghostty",
    "foot",
];

/// `locale` is in lower case. A locale that names no character set is nearly always UTF-8.
fn is_utf8(locale: &str) -> bool {
    match locale.split_once('.') {
        Some((_, character_set)) => character_set.starts_with("utf"),
        None => !matches!(locale, "c" | "posix"),
    }
}

impl Capabilities {
    pub fn of_a_page(motion: Motion) -> Self {
        Self {
            medium: Medium::Page,
            colours: Colours::Indexed,
            glyphs: Glyphs::Unicode,
            mouse: false,
            motion,
        }
    }

    pub fn controls(self) -> Controls {
        match self.medium {
            Medium::Page => Controls::Buttons,
            Medium::Lines { .. } => Controls::Lines,
            _ if self.mouse => Controls::FooterWithDigits,
            _ => Controls::Footer,
        }
    }

    pub fn detect(variable: impl Fn(&str) -> Option<String>) -> Self {
        let set = |name: &str| {
            variable(name)
                .filter(|value| !value.is_empty())
                .map(|value| value.to_lowercase())
        };
        // Windows terminals set no TERM.
        let term = set("TERM").unwrap_or_else(|| "xterm-256color".into());
        let is_dumb = term == "dumb";
        let is_vt = term
            .strip_prefix("vt")
            .is_some_and(|model| model.starts_with(char::is_numeric));
        let is_antique = is_dumb || is_vt;

        let is_rich =
            set("COLORTERM").is_some() || RICH_TERMINALS.iter().any(|name| term.contains(name));
        let colours = if is_antique || set("NO_COLOR").is_some() {
            Colours::None
        } else if term != "linux" && is_rich {
            Colours::Indexed
        } else {
            Colours::Basic
        };
        // Many SSH clients send no locale, and nearly all of those speak UTF-8.
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set);
        let lacks_utf8 = locale.is_some_and(|locale| !is_utf8(&locale));
        let glyphs = if is_vt || lacks_utf8 {
            Glyphs::Ascii
        } else if term == "linux" {
            Glyphs::Console
        } else {
            Glyphs::Unicode
        };
        let (medium, motion) = if is_dumb {
            (Medium::Lines { echoes: true }, Motion::Off)
        } else {
            (Medium::Terminal, Motion::On)
        };
        Self {
            medium,
            colours,
            glyphs,
            mouse: !is_antique,
            motion,
        }
    }
}

/// Characters that share a stand-in, and that stand-in.
type StandIns = [(&'static str, char)];

/// What the Linux console's fonts have beyond ASCII and Latin letters. Most have no half blocks.
const CONSOLE_HAS: &str = "─│═┼├┤┬┴█░▒←↑→↓";
const CONSOLE_STAND_INS: &StandIns = &[
    ("╭", '┌'),
    ("╮", '┐'),
    ("╰", '└'),
    ("╯", '┘'),
    ("━", '═'),
    ("┃", '║'),
    ("┏", '╔'),
    ("┓", '╗'),
    ("┣", '╠'),
    ("┫", '╣'),
    ("┗", '╚'),
    ("┛", '╝'),
    ("┿╂╋", '┼'),
    ("●", '■'),
    ("◆", '♦'),
    ("▁▂", '_'),
    ("┊", '│'),
    ("▃▄▅▀▐▌▟▙▜▛▞▚", '▒'),
    ("▘▝▖▗", ' '),
    ("▆▇", '█'),
];
const ASCII_STAND_INS: &StandIns = &[
    ("─–—◔", '-'),
    ("═━", '='),
    ("│┃▮", '|'),
    ("▟▛", '/'),
    ("▙▜", '\\'),
    ("╭╮┏┓▄▖▗·…▁▂▃☆♡", '.'),
    ("╰╯┗┛▀▘▝’", '\''),
    ("░┊", ':'),
    ("✓◑", '+'),
    ("●", '@'),
    ("○◐•", 'o'),
    ("▸→›", '>'),
    ("◂←‹", '<'),
    ("▴↑", '^'),
    ("▾↓", 'v'),
    ("✗×", 'x'),
    ("★◆◕♥", '*'),
    ("♛", 'Q'),
    ("☠", '!'),
    ("è", 'e'),
];
const LATIN: RangeInclusive<char> = '\u{a0}'..='\u{17f}';
const BOX_DRAWING: RangeInclusive<char> = '\u{2500}'..='\u{257f}';
const BLOCKS: RangeInclusive<char> = '\u{2580}'..='\u{259f}';

fn stand_in(c: char, stand_ins: &StandIns) -> Option<char> {
    let (_, stand_in) = stand_ins.iter().find(|(chars, _)| chars.contains(c))?;
    Some(*stand_in)
}

impl Glyphs {
    /// The character itself if it can be shown, else its stand-in.
    pub fn adapt(self, c: char) -> char {
        match self {
            Self::Unicode => c,
            _ if matches!(c, ' '..='~') => c,
            Self::Console if CONSOLE_HAS.contains(c) || LATIN.contains(&c) => c,
            Self::Console => stand_in(c, CONSOLE_STAND_INS).unwrap_or(Self::Ascii.adapt(c)),
            Self::Ascii => match stand_in(c, ASCII_STAND_INS) {
                Some(stand_in) => stand_in,
                None if BOX_DRAWING.contains(&c) => '+',
                None if BLOCKS.contains(&c) => '#',
                None => '?',
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_environment_decides() {
        for (environment, colours, glyphs) in [
            (
                "TERM=xterm-256color LANG=en_GB.UTF-8",
                Colours::Indexed,
                Glyphs::Unicode,
            ),
            ("TERM=xterm", Colours::Basic, Glyphs::Unicode),
            (
                "TERM=xterm COLORTERM=truecolor NO_COLOR=",
                Colours::Indexed,
                Glyphs::Unicode,
            ),
            (
                "TERM=xterm-256color NO_COLOR=1 LC_ALL=C LANG=C.UTF-8",
                Colours::None,
                Glyphs::Ascii,
            ),
            ("TERM=xterm LANG=en_IN", Colours::Basic, Glyphs::Unicode),
            (
                "TERM=xterm LANG=sr_RS@latin",
                Colours::Basic,
                Glyphs::Unicode,
            ),
            ("TERM=xterm LC_CTYPE=UTF-8", Colours::Basic, Glyphs::Unicode),
            ("TERM=xterm LANG=POSIX", Colours::Basic, Glyphs::Ascii),
            (
                "TERM=xterm LANG=hy_AM.ARMSCII-8",
                Colours::Basic,
                Glyphs::Ascii,
            ),
            ("TERM=linux LANG=C.utf8", Colours::Basic, Glyphs::Console),
            ("TERM=vt100 LANG=C.UTF-8", Colours::None, Glyphs::Ascii),
        ] {
            let found = Capabilities::detect(|name| {
                environment
                    .split(' ')
                    .find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
                    .map(String::from)
            });
            assert_eq!(
                (found.colours, found.glyphs),
                (colours, glyphs),
                "{environment}"
            );
        }
    }
}
