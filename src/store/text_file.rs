//! Text files and streams. Text is UTF-8 unless a byte order mark says otherwise, and its lines may
//! end in any of the three usual ways.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufRead, Read};
use std::mem::take;

use encoding_rs::{Decoder, UTF_8};

/// The limit on a whole file, or on one line of a stream.
const MAX_BYTES: usize = 64 << 20;

fn too_long() -> io::Error {
    io::Error::other("the text is past the limit of 64 MB")
}

/// Refuses text that was decoded from bytes in another encoding, or from no text at all.
pub fn check_decoded(text: &str) -> io::Result<()> {
    if text.contains(char::REPLACEMENT_CHARACTER) || text.contains('\0') {
        return Err(io::Error::other(
            "it is not UTF-8 text; save it again as UTF-8 (in a spreadsheet, choose 'CSV UTF-8')",
        ));
    }
    Ok(())
}

/// The text, with no byte order mark and with `\n` line endings.
pub fn decode(bytes: &[u8]) -> io::Result<String> {
    let (text, _, _) = UTF_8.decode(bytes);
    check_decoded(&text)?;
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

pub fn read_text(path: &str) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(MAX_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES {
        return Err(too_long());
    }
    decode(&bytes)
}

/// The lines of a stream, each as soon as it arrives. A stray byte does not end a game: it comes
/// out as U+FFFD, and [`check_decoded`] finds it.
pub struct Lines<R> {
    input: R,
    /// `None` once the stream has ended.
    decoder: Option<Decoder>,
    whole_lines: VecDeque<String>,
    last_line: String,
    is_after_return: bool,
}

pub fn lines<R: BufRead>(input: R) -> Lines<R> {
    Lines {
        input,
        decoder: Some(UTF_8.new_decoder()),
        whole_lines: VecDeque::new(),
        last_line: String::new(),
        is_after_return: false,
    }
}

impl<R: BufRead> Lines<R> {
    /// Whether asking for the next line could mean waiting for it.
    pub fn may_wait(&self) -> bool {
        self.whole_lines.is_empty()
    }

    /// Reads until a line is whole, or the stream has ended.
    fn fill(&mut self) -> io::Result<()> {
        while self.may_wait()
            && let Some(decoder) = &mut self.decoder
        {
            if self.last_line.len() > MAX_BYTES {
                return Err(too_long());
            }
            let bytes = self.input.fill_buf()?;
            let room = decoder.max_utf8_buffer_length(bytes.len());
            let mut arrived = String::with_capacity(room.ok_or_else(too_long)?);
            let (_, read, _) = decoder.decode_to_string(bytes, &mut arrived, bytes.is_empty());
            self.decoder.take_if(|_| bytes.is_empty());
            self.input.consume(read);
            for c in arrived.chars() {
                match c {
                    '\n' if self.is_after_return => {}
                    '\n' | '\r' => self.whole_lines.push_back(take(&mut self.last_line)),
                    _ => self.last_line.push(c),
                }
                self.is_after_return = c == '\r';
            }
        }
        Ok(())
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        let unended = |line: String| (!line.is_empty()).then_some(line);
        let line = self.fill().map(|()| self.whole_lines.pop_front());
        line.map(|line| line.or_else(|| unended(take(&mut self.last_line))))
            .transpose()
    }
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use super::*;

    fn utf_16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(order).collect()
    }

    #[test]
    fn a_byte_order_mark_and_any_line_ending_give_the_same_lines() {
        let marked = "\u{feff}Misère 3\r\n\r\n4 5\r\n";
        for bytes in [
            "Misère 3\n\n4 5".into(),
            "Misère 3\r\r4 5\r".into(),
            marked.into(),
            utf_16(marked, u16::to_le_bytes),
            utf_16(marked, u16::to_be_bytes),
        ] {
            let expected = ["Misère 3", "", "4 5"];
            assert_eq!(Vec::from_iter(decode(&bytes).unwrap().lines()), expected);
            for bytes_at_once in [1, 3, 100] {
                let stream = lines(BufReader::with_capacity(bytes_at_once, &bytes[..]));
                assert_eq!(Vec::from_iter(stream.map(Result::unwrap)), expected);
            }
        }
    }

    #[test]
    fn other_bytes_are_refused_with_how_to_save_them() {
        for bytes in [
            b"K\xb3os b".to_vec(),
            b"\xef\xbb\xbfMis\xe8re 3".to_vec(),
            b"PK\x03\x04\x14\0".to_vec(),
            utf_16("3 4", u16::to_le_bytes),
        ] {
            assert!(decode(&bytes).unwrap_err().to_string().contains("as UTF-8"));
            assert!(check_decoded(&lines(&bytes[..]).next().unwrap().unwrap()).is_err());
        }
    }
}
