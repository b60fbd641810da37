//! Rules that all printed output follows.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use crate::game::PileLabel;
use crate::ui::Glyphs;

/// The largest number that JavaScript and jq are sure not to round.
const LARGEST_EXACT: u64 = 1 << 53;

/// A writer that, for an ASCII terminal, writes other characters as `\uXXXX`, which JSON reads
/// back.
pub struct Output<W> {
    inner: W,
    glyphs: Glyphs,
    reader: Readership,
    /// The start of a character whose other bytes are still to come.
    unfinished: Vec<u8>,
}

/// Whom the output is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Readership {
    /// The reader may be a script, so no character may be lost.
    Anyone,
    /// Someone who would rather have "misere" than an escape.
    Person,
}

impl<W> Output<W> {
    pub fn read_by(self, reader: Readership) -> Self {
        Self { reader, ..self }
    }

    pub fn new(inner: W, glyphs: Glyphs) -> Self {
        Self {
            inner,
            glyphs,
            reader: Readership::Anyone,
            unfinished: Vec::new(),
        }
    }
}

impl<W: Write> Write for Output<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.glyphs != Glyphs::Ascii || bytes.is_ascii() {
            return self.inner.write(bytes);
        }
        let mut text = std::mem::take(&mut self.unfinished);
        text.extend(bytes);
        if let Err(error) = str::from_utf8(&text)
            && error.error_len().is_none()
        {
            self.unfinished = text.split_off(error.valid_up_to());
        }
        let mut escaped = Vec::new();
        let stand_in = |c: char| match Glyphs::Ascii.adapt(c) {
            stand_in if stand_in != '?' && self.reader == Readership::Person => stand_in,
            _ => c,
        };
        let text = String::from_iter(String::from_utf8_lossy(&text).chars().map(stand_in));
        for unit in text.encode_utf16() {
            match u8::try_from(unit) {
                Ok(byte) if byte.is_ascii() => escaped.push(byte),
                _ => write!(escaped, "\\u{unit:04x}")?,
            }
        }
        self.inner.write_all(&escaped)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}

/// A number in JSON. Above [`LARGEST_EXACT`] it is a string of digits.
#[derive(Debug, Clone, Copy)]
pub struct Exact(pub u64);

impl Serialize for Exact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(number) = *self;
        if number > LARGEST_EXACT {
            serializer.collect_str(&number)
        } else {
            serializer.serialize_u64(number)
        }
    }
}

/// A name is a string, even one of digits.
impl Serialize for PileLabel<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Number(number) => Exact(number).serialize(serializer),
            Self::Name(name) => serializer.serialize_str(name),
        }
    }
}

/// Says on standard error what a reader skipped or guessed.
pub fn note(text: &str) {
    tell(&format!("note: {text}"));
}

/// Writes a line on standard error. A failure is ignored, since the answers still matter.
pub fn tell(message: &str) {
    io::stderr()
        .write_all(format!("nimsum: {message}\n").as_bytes())
        .ok();
}

pub fn json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_character_is_escaped_whole_wherever_a_buffer_cuts_it() {
        let bytes = "a東b".as_bytes();
        for cut in 0..bytes.len() {
            let mut output = Output::new(Vec::new(), Glyphs::Ascii);
            output.write_all(&bytes[..cut]).unwrap();
            output.write_all(&bytes[cut..]).unwrap();
            assert_eq!(output.inner, br"a\u6771b");
        }
    }
}
