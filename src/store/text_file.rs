//! Text as editors and spreadsheets save it: UTF-8, UTF-16 or Windows-1252, with any line ending.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// For a whole file, or for one line of a stream.
const MOST_BYTES: u64 = 64 << 20;

/// Old DOS programs end a text with this.
const END_OF_FILE: char = '\u{1a}';

/// How the files that people mistake for text begin, and what each is.
const NOT_TEXT: [(&[u8], &str); 8] = [
    (b"PK\x03\x04", "a workbook, a document or a zip archive"),
    (b"\xd0\xcf\x11\xe0", "an old Excel or Word file"),
    (b"{\\rtf", "rich text (RTF)"),
    (b"%PDF-", "a PDF"),
    (b"\x1f\x8b", "compressed with gzip"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xfe\0\0", "in UTF-32"),
    (b"\0\0\xfe\xff", "in UTF-32"),
];

/// Known by its BOM, or by the zero byte in its first character.
fn utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    }
}

fn decode(bytes: Vec<u8>) -> io::Result<String> {
    let refuse = |reason: String| Err(io::Error::new(io::ErrorKind::InvalidData, reason));
    if let Some((_, kind)) = NOT_TEXT.iter().find(|(start, _)| bytes.starts_with(start)) {
        return refuse(format!(
            "it is {kind}; save it as plain text or CSV, in UTF-8"
        ));
    }
    if bytes.len() as u64 > MOST_BYTES {
        return refuse("the text is past the limit of 64 MB".into());
    }
    let from = |encoding: &'static Encoding, bytes: &[u8]| encoding.decode(bytes).0.into_owned();
    let mut text = match utf_16(&bytes) {
        Some(encoding) => from(encoding, &bytes),
        None if bytes.starts_with("\u{feff}".as_bytes()) => from(UTF_8, &bytes),
        None => String::from_utf8(bytes).unwrap_or_else(|bad| from(WINDOWS_1252, bad.as_bytes())),
    };
    text.truncate(text.trim_end_matches(END_OF_FILE).len());
    if text.contains('\r') {
        text = text.replace("\r\n", "\n");
        text = text.replace('\r', "\n");
    }
    Ok(text)
}

/// The file's text, with no BOM and with `\n` line endings.
pub fn read_text(path: &str) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(MOST_BYTES + 1)
        .read_to_end(&mut bytes)?;
    decode(bytes)
}

/// The lines of a stream, each as soon as it arrives.
pub struct Lines<R> {
    input: R,
    /// Whole lines that have been decoded.
    chunk: String,
    /// How much of the chunk has been given out.
    taken: usize,
}

pub fn lines<R: BufRead>(input: R) -> Lines<R> {
    Lines {
        input,
        chunk: String::new(),
        taken: 0,
    }
}

impl<R: BufRead> Lines<R> {
    /// All the whole lines that have arrived, and at least one until the stream ends.
    pub fn next_lines(&mut self) -> io::Result<&str> {
        self.take_up_to(str::len)
    }

    fn take_up_to(&mut self, end: fn(&str) -> usize) -> io::Result<&str> {
        if self.taken == self.chunk.len() {
            self.read_chunk()?;
        }
        let rest = &self.chunk[self.taken..];
        let taken = &rest[..end(rest)];
        self.taken += taken.len();
        Ok(taken)
    }

    /// It is empty at the end of the stream.
    fn read_chunk(&mut self) -> io::Result<()> {
        let mut bytes = std::mem::take(&mut self.chunk).into_bytes();
        bytes.clear();
        self.taken = 0;
        let mut limited = (&mut self.input).take(MOST_BYTES + 1);
        let arrived = limited.fill_buf()?;
        match arrived.iter().rposition(|&byte| byte == b'\n') {
            // Other lines are decoded one by one, since joined files may differ in their encodings.
            Some(end) if arrived[..end].is_ascii() => {
                bytes.extend(&arrived[..=end]);
                limited.consume(end + 1);
            }
            _ => {
                limited.read_until(b'\n', &mut bytes)?;
            }
        }
        // In UTF-16 a newline is two bytes, so it cannot be cut up before it is decoded.
        if utf_16(&bytes).is_some() {
            limited.read_to_end(&mut bytes)?;
        }
        self.chunk = decode(bytes)?;
        Ok(())
    }
}

impl<R: Read> Lines<BufReader<R>> {
    /// Whether asking for the next line could mean waiting for it.
    pub fn may_wait(&self) -> bool {
        self.taken == self.chunk.len() && !self.input.buffer().contains(&b'\n')
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.take_up_to(|rest| rest.find('\n').map_or(rest.len(), |end| end + 1));
        line.map(|line| line.lines().next().map(String::from))
            .transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::lines;

    #[test]
    fn every_common_encoding_gives_the_same_lines() {
        let text = "Misère 3\r\n\r\n4 5";
        let utf_16 = |bom: &str, order: fn(u16) -> [u8; 2]| {
            format!("{bom}{text}")
                .encode_utf16()
                .flat_map(order)
                .collect::<Vec<u8>>()
        };
        for bytes in [
            text.into(),
            format!("\u{feff}{text}\r\n").into(),
            format!("{text}\r\n\u{1a}").into(),
            b"Mis\xe8re 3\r\r4 5".to_vec(),
            utf_16("\u{feff}", u16::to_le_bytes),
            utf_16("\u{feff}", u16::to_be_bytes),
            utf_16("", u16::to_le_bytes),
        ] {
            assert_eq!(
                lines(bytes.as_slice())
                    .map(Result::unwrap)
                    .collect::<Vec<_>>(),
                ["Misère 3", "", "4 5"]
            );
        }
    }

    #[test]
    fn a_file_that_is_not_text_is_named_for_what_it_is() {
        for (bytes, kind) in [
            (&b"PK\x03\x04\x14\0\n3 4"[..], "a workbook"),
            (b"{\\rtf1\\ansi 3 4 5}", "rich text"),
            (b"\xff\xfe\0\x003\0\0\0", "UTF-32"),
        ] {
            let error = lines(bytes).next().unwrap().unwrap_err();
            assert!(error.to_string().contains(kind), "{error}");
        }
    }
}
