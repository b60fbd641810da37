//! The shapes of large letters, eight pixels square. A Latin letter that the font lacks is made from
//! its base letter and its accents.

use font8x8::{BASIC_FONTS, GREEK_FONTS, LATIN_FONTS, UnicodeFonts};
use unicode_normalization::char::decompose_canonical;

pub const SIZE: usize = 8;

/// The rows from the top, each with its leftmost pixel in bit 0.
pub type Glyph = [u8; SIZE];

const TICK: Glyph = [0x00, 0x40, 0x60, 0x30, 0x1b, 0x0e, 0x04, 0x00];
/// A small letter leaves this many rows free above it.
const ACCENT_ROWS: usize = 2;

/// `None` for a character that cannot be drawn large.
pub fn glyph(c: char) -> Option<Glyph> {
    let struck = |base: char, rows: [(usize, u8); 2]| {
        let mut glyph = BASIC_FONTS.get(base)?;
        rows.into_iter()
            .for_each(|(row, pixels)| glyph[row] |= pixels);
        Some(glyph)
    };
    match c {
        '✓' => Some(TICK),
        '‘' | '’' => glyph('\''),
        '“' | '”' => glyph('"'),
        '·' | '–' | '—' => glyph('-'),
        'ı' => Some(under_an_accent('i', glyph('i')?)),
        'ł' | 'Ł' => struck(if c == 'ł' { 'l' } else { 'L' }, [(2, 0x18), (4, 0x03)]),
        'đ' => struck('d', [(1, 0x7c), (1, 0x7c)]),
        'Đ' => glyph('Ð'),
        _ => (BASIC_FONTS.get(c).or_else(|| LATIN_FONTS.get(c)))
            .or_else(|| GREEK_FONTS.get(c))
            .or_else(|| accented(c)),
    }
}

fn accented(c: char) -> Option<Glyph> {
    let mut parts = Vec::new();
    decompose_canonical(c, |part| parts.push(part));
    let (&base, accents) = parts.split_first().filter(|_| parts.len() > 1)?;
    let mut glyph = BASIC_FONTS.get(base)?;
    let mut above = [0; ACCENT_ROWS];
    for accent in accents {
        let [top, second, foot] = accent_rows(*accent)?;
        above = [above[0] | top, above[1] | second];
        glyph[SIZE - 1] |= foot;
    }
    if above != [0; ACCENT_ROWS] {
        glyph = under_an_accent(base, glyph);
        glyph[..ACCENT_ROWS].copy_from_slice(&above);
    }
    Some(glyph)
}

/// Frees the top rows: a dot goes, and a tall letter is made shorter.
fn under_an_accent(letter: char, [top, _, a, b, c, d, e, foot]: Glyph) -> Glyph {
    if top == 0 || matches!(letter, 'i' | 'j') {
        [0, 0, a, b, c, d, e, foot]
    } else {
        [0, 0, top, a, b, c, e, foot]
    }
}

/// The two rows above a letter, and the row below it.
fn accent_rows(combining: char) -> Option<[u8; 3]> {
    Some(match combining {
        '\u{300}' => [0x06, 0x00, 0],                      // grave
        '\u{301}' | '\u{309}' => [0x30, 0x08, 0],          // acute, hook
        '\u{302}' => [0x0c, 0x21, 0],                      // circumflex
        '\u{303}' => [0x26, 0x19, 0],                      // tilde
        '\u{304}' => [0x3f, 0x00, 0],                      // macron
        '\u{306}' | '\u{30c}' => [0x33, 0x0c, 0],          // breve, caron
        '\u{307}' | '\u{30a}' => [0x0c, 0x00, 0],          // dot, ring
        '\u{308}' | '\u{30b}' => [0x33, 0x00, 0],          // diaeresis, double acute
        '\u{31b}' => [0x40, 0x60, 0],                      // horn
        '\u{323}' | '\u{326}' | '\u{327}' => [0, 0, 0x0c], // dot, comma or cedilla below
        '\u{328}' => [0, 0, 0x30],                         // ogonek
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_accent_shows_and_an_unknown_alphabet_is_refused() {
        for (accented, plain) in "éŁłřŠőğıạễĐđ".chars().zip("eLlrSogiaeDd".chars()) {
            assert!(
                glyph(accented).is_some() && glyph(accented) != glyph(plain),
                "{accented}"
            );
        }
        assert_eq!((glyph('ж'), glyph('李')), (None, None));
    }
}
