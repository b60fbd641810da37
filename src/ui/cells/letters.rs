//! Words and numbers in large type, drawn from blocks.

use std::cmp::Reverse;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_normalization::UnicodeNormalization;

use super::canvas::{Canvas, cells, middle, part, rows_of};
use super::font;
use super::layout::{Element, Extent};
use super::pixels::{PIXELS_PER_ROW, Point, Sprite, stamp};
use super::text::{rows_for, wrapped};
use crate::text::width;
use crate::ui::Glyphs;

/// The columns and the rows that the smallest of the large letters take.
pub const SMALLEST_LETTER: u16 = 4;
/// Words take no more rows than this before their neighbours are served.
const MAX_GOOD_ROWS: u16 = 2 * SMALLEST_LETTER;
const MAX_ROWS: u16 = 24;
/// Longer words wrap rather than claim more columns.
const MAX_CLAIMED_WIDTH: u16 = 24;

/// A size of letter, with its width and height in cells.
#[derive(Clone, Copy)]
struct Font {
    width: u16,
    height: u16,
}

/// Largest first. Only the first does without half blocks.
const FONTS: [Font; 3] = [
    Font {
        width: 8,
        height: 8,
    },
    Font {
        width: 8,
        height: 4,
    },
    Font {
        width: SMALLEST_LETTER,
        height: SMALLEST_LETTER,
    },
];

/// Whether every letter of `text` can be drawn large.
pub fn can_be_large(text: &str) -> bool {
    text.chars().all(|c| c == '\n' || font::glyph(c).is_some())
}

/// Draws one line, which fills `area`.
fn draw_line(canvas: &mut Canvas, area: Rect, line: &str, size: Font, style: Style) {
    let glyphs = Vec::from_iter(line.chars().filter_map(font::glyph));
    let corner = Point::top_left(area);
    let across = font::SIZE as f64 / f64::from(size.width);
    let down = font::SIZE as f64 / f64::from(size.height * PIXELS_PER_ROW);
    stamp(canvas, area, style, |point| {
        let (x, y) = (
            ((point.x - corner.x) * across) as usize,
            ((point.y - corner.y) * down) as usize,
        );
        glyphs[x / font::SIZE][y] >> (x % font::SIZE) & 1 == 1
    });
    canvas.spell(area, line);
}

pub struct Letters {
    /// The best wording comes first, and there is at least one.
    pub wordings: Vec<String>,
    pub may_break: bool,
    pub style: Style,
    pub glyphs: Glyphs,
}

/// One way to set the words in large letters.
struct Typesetting {
    font: Font,
    text: String,
    rows: u16,
}

impl Letters {
    /// The typesettings that are no wider than `width`, largest first.
    fn settings(&self, width: u16) -> Vec<Typesetting> {
        let fonts = if self.glyphs == Glyphs::Unicode {
            &FONTS
        } else {
            &FONTS[..1]
        };
        let mut settings = Vec::new();
        for &font in fonts {
            let letters = usize::from(width / font.width);
            for wording in &self.wordings {
                let mut text = String::from_iter(wording.nfc());
                if self.may_break {
                    text =
                        textwrap::fill(&text, textwrap::Options::new(letters).break_words(false));
                }
                if text.lines().all(|line| line.chars().count() <= letters) && can_be_large(&text) {
                    let rows = cells(text.lines().count()) * font.height;
                    settings.push(Typesetting { font, text, rows });
                }
            }
        }
        // Wider letters are not worth more lines.
        settings.sort_by_key(|it| (Reverse(it.font.height), it.rows));
        settings
    }

    fn small(&self) -> Vec<Line<'_>> {
        let lines = self.wordings[0].lines();
        lines
            .map(|line| Line::styled(line, self.style.bold()))
            .collect()
    }
}

impl Element for Letters {
    fn width(&self) -> Extent {
        let longest = self.wordings[0].lines().map(width).max();
        let whole = cells(longest.unwrap_or(0)).min(MAX_CLAIMED_WIDTH);
        Extent::at_least(whole, whole)
    }

    fn height(&self, width: u16) -> Extent {
        let small = rows_for(&self.small(), width);
        let settings = self.settings(width);
        let modest = settings
            .iter()
            .filter(|it| it.font.height == SMALLEST_LETTER);
        let good = modest
            .map(|it| it.rows)
            .filter(|&rows| rows <= MAX_GOOD_ROWS)
            .min();
        // A larger font is not worth more lines, unless the room is there anyway.
        let enough = settings
            .iter()
            .map(|it| it.rows)
            .min()
            .map(|rows| rows.clamp(MAX_GOOD_ROWS, MAX_ROWS));
        let most = settings
            .iter()
            .map(|it| it.rows)
            .find(|&rows| Some(rows) <= enough);
        let good = good.unwrap_or(small).max(small);
        Extent::new(small, small, good, most.unwrap_or(good).max(good)).stepped()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _page: usize) {
        let mut settings = self.settings(area.width).into_iter();
        let Some(Typesetting { font, text, rows }) = settings.find(|it| it.rows <= area.height)
        else {
            let area = middle(area, area.width, rows_for(&self.small(), area.width));
            return canvas.render(area, wrapped(self.small()).centered());
        };
        let area = middle(area, area.width, rows);
        for (index, line) in (0..).zip(text.lines()) {
            let row = rows_of(area, index * font.height, font.height);
            let place = middle(row, cells(line.chars().count()) * font.width, font.height);
            draw_line(canvas, place, line, font, self.style);
        }
    }

    fn takes_its_area(&self) -> bool {
        true
    }
}

impl Canvas<'_> {
    /// Writes a line's first spans in large letters, for as long as they fit. Returns the room and
    /// the spans that are left.
    pub fn begin_large(&mut self, mut area: Rect, line: &Line<'static>) -> (Rect, Line<'static>) {
        let [.., font] = FONTS;
        let mut spans = line.spans.iter().peekable();
        let width_of = |span: &Span| cells(span.content.chars().count()).saturating_mul(font.width);
        while let Some(span) = spans.next_if(|span| {
            area.height >= font.height
                && width_of(span) <= area.width
                && can_be_large(&span.content)
        }) {
            let place = part(area, 0, 0, width_of(span), font.height);
            draw_line(self, place, &span.content, font, span.style);
            area = part(area, place.width, 0, area.width, area.height);
        }
        (area, spans.cloned().collect())
    }

    /// Writes in the largest letters that fit, in the middle of `area`, on as many lines as that takes.
    pub fn poster(&mut self, area: Rect, text: &str, style: Style) {
        let letters = Letters {
            wordings: vec![text.into()],
            may_break: true,
            style,
            glyphs: self.glyphs,
        };
        letters.draw(self, area, 0);
    }
}

/// Large digits are smaller than the smallest large letter, so they have sprites of their own.
pub const DIGIT_WIDTH: u16 = 3;
pub const DIGIT_HEIGHT: u16 = 3;
const DIGIT_PITCH: u16 = DIGIT_WIDTH + 1;

#[rustfmt::skip]
const DIGITS: [Sprite; 10] = [
    Sprite(&["█▀█", "█ █", "▀▀▀"]),
    Sprite(&["▄█ ", " █ ", "▀▀▀"]),
    Sprite(&["▀▀█", "█▀▀", "▀▀▀"]),
    Sprite(&["▀▀█", " ▀█", "▀▀▀"]),
    Sprite(&["█ █", "▀▀█", "  ▀"]),
    Sprite(&["█▀▀", "▀▀█", "▀▀▀"]),
    Sprite(&["█▀▀", "█▀█", "▀▀▀"]),
    Sprite(&["▀▀█", "  █", "  ▀"]),
    Sprite(&["█▀█", "█▀█", "▀▀▀"]),
    Sprite(&["█▀█", "▀▀█", "▀▀▀"]),
];

/// The columns that a number takes, with the space after it.
pub fn number_width(number: u64) -> u16 {
    cells(number.to_string().len()) * DIGIT_PITCH
}

/// Draws a number in large digits, from the top left corner of `area`.
pub fn draw_number(canvas: &mut Canvas, area: Rect, number: u64, style: Style) {
    let text = number.to_string();
    canvas.spell(part(area, 0, 0, number_width(number), DIGIT_HEIGHT), &text);
    for (index, digit) in (0..).zip(text.bytes()) {
        let at = part(area, index * DIGIT_PITCH, 0, DIGIT_WIDTH, DIGIT_HEIGHT);
        DIGITS[usize::from(digit - b'0')].draw(canvas, at, style);
    }
}
