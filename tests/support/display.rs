//! A terminal emulator that a test can wait on: for text, never for time.

use std::sync::{Arc, Condvar, Mutex};
use std::thread;
use std::time::Duration;

const TIMEOUT: Duration = Duration::from_secs(30);

pub const QUERY: &[u8] = b"\x1b[c";
pub const REPLY: &[u8] = b"\x1b[?62c";

pub fn count_of(wanted: &[u8], bytes: &[u8]) -> usize {
    bytes
        .windows(wanted.len())
        .filter(|&part| part == wanted)
        .count()
}

pub struct Seen {
    pub parser: vt100::Parser,
    pub bytes: Vec<u8>,
    /// How many queries are among the bytes.
    pub queries: usize,
    pub is_closed: bool,
    /// An SSH client's exit status.
    pub status: Option<u32>,
}

impl Seen {
    /// The screen's words, with line breaks as spaces.
    pub fn words(&self) -> String {
        let screen = self.parser.screen();
        let (_, width) = screen.size();
        let rows: Vec<String> = screen.rows(0, width.get()).collect();
        let words: Vec<&str> = rows.iter().flat_map(|row| row.split_whitespace()).collect();
        words.join(" ")
    }

    pub fn is_restored(&self) -> bool {
        let screen = self.parser.screen();
        !screen.alternate_screen()
            && !screen.hide_cursor()
            && !screen.bracketed_paste()
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
    }
}

#[derive(Clone)]
pub struct Display {
    seen: Arc<Mutex<Seen>>,
    changed: Arc<Condvar>,
}

impl Display {
    pub fn new(width: u16, height: u16) -> Self {
        let seen = Seen {
            parser: vt100::Parser::new(height.try_into().unwrap(), width.try_into().unwrap(), 0),
            bytes: Vec::new(),
            queries: 0,
            is_closed: false,
            status: None,
        };
        Self {
            seen: Arc::new(Mutex::new(seen)),
            changed: Arc::default(),
        }
    }

    pub fn with<T>(&self, change: impl FnOnce(&mut Seen) -> T) -> T {
        let result = change(&mut self.seen.lock().unwrap());
        self.changed.notify_all();
        result
    }

    pub fn feed(&self, bytes: &[u8]) {
        self.with(|seen| {
            seen.parser.process(bytes);
            // A query may have begun in the bytes before.
            let unsearched = seen.bytes.len().saturating_sub(QUERY.len() - 1);
            seen.bytes.extend(bytes);
            seen.queries += count_of(QUERY, &seen.bytes[unsearched..]);
        });
    }

    /// Calls `reply` for each query, past or to come, until the display closes.
    pub fn on_each_query(&self, mut reply: impl FnMut() + Send + 'static) {
        let display = self.clone();
        thread::spawn(move || {
            for answered in 0.. {
                let seen = display.seen.lock().unwrap();
                let is_quiet = |seen: &mut Seen| seen.queries == answered && !seen.is_closed;
                if display
                    .changed
                    .wait_while(seen, is_quiet)
                    .unwrap()
                    .is_closed
                {
                    return;
                }
                reply();
            }
        });
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, holds: impl Fn(&Seen) -> bool) {
        let seen = self.seen.lock().unwrap();
        let (seen, wait) = self
            .changed
            .wait_timeout_while(seen, TIMEOUT, |seen| !holds(seen))
            .unwrap();
        if wait.timed_out() {
            let screen = seen.parser.screen().contents();
            // A panic with the lock held would poison it for the reading thread.
            drop(seen);
            panic!("waited in vain for {what:?} in\n{screen}");
        }
    }
}

fn key_sequence(word: &str) -> &str {
    match word {
        "up" => "\x1b[A",
        "down" => "\x1b[B",
        "right" => "\x1b[C",
        "left" => "\x1b[D",
        "enter" => "\r",
        "tab" => "\t",
        "space" => " ",
        _ => word,
    }
}

/// Anything with a keyboard and a screen.
pub trait Person {
    fn display(&self) -> &Display;

    fn write(&mut self, bytes: &[u8]);

    /// From now on the terminal answers queries, as a real one does.
    fn answer_queries(&mut self) -> &mut Self;

    /// Moves the mouse to each cell in turn, counting from 0.
    fn move_mouse(&mut self, cells: impl IntoIterator<Item = (u16, u16)>) -> &mut Self {
        let mut reports = String::new();
        for (column, row) in cells {
            reports += &format!("\x1b[<35;{};{}M", column + 1, row + 1);
        }
        self.write(reports.as_bytes());
        self
    }

    /// Named keys, and any other word typed as it stands.
    fn press(&mut self, words: &str) -> &mut Self {
        let keys: String = words.split_whitespace().map(key_sequence).collect();
        self.write(keys.as_bytes());
        self
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        self.display()
            .wait_until(text, |seen| seen.words().contains(text));
        self
    }

    #[track_caller]
    fn stops_seeing(&mut self, text: &str) -> &mut Self {
        let what = format!("the end of {text}");
        self.display()
            .wait_until(&what, |seen| !seen.words().contains(text));
        self
    }

    fn words(&self) -> String {
        self.display().with(|seen| seen.words())
    }

    /// The word after `label` on the screen.
    fn word_after(&mut self, label: &str) -> String {
        let words = self.sees(label).words();
        let after = words.split(label).nth(1).unwrap();
        after.split(' ').next().unwrap().into()
    }

    /// From the welcome that a new seat gets.
    fn seat_number(&mut self) -> String {
        self.sees("need it next time")
            .word_after("Your seat number is ")
            .replace('.', "")
    }

    fn asks_for_seat_number(&mut self) -> String {
        let answer = self.press("#").sees("hides this");
        answer.word_after("Your seat number is ").replace(',', "")
    }

    fn bytes(&self) -> Vec<u8> {
        self.display().with(|seen| seen.bytes.clone())
    }
}
