//! A seat in plain mode: it gathers keys into lines, and prints only what has changed.

use crate::text::{is_unprintable, width};
use crate::ui::{App, Event, FIELD_CAPACITY, Glyphs, Key, Narration, Passage, PassageKind, REPEAT};

pub struct Transcript {
    glyphs: Glyphs,
    /// Whether the terminal is raw, so that typing must be echoed and lines need a carriage return.
    echoes: bool,
    typing: String,
    /// The echo that has yet to be written.
    echo: String,
    /// Whether a line has been entered since anything was last printed.
    pub awaits_a_response: bool,
    told: Option<Narration>,
}

impl Transcript {
    pub fn new(glyphs: Glyphs, echoes: bool) -> Self {
        Self {
            glyphs,
            echoes,
            typing: String::new(),
            echo: String::new(),
            awaits_a_response: false,
            told: None,
        }
    }

    /// Makes the next page print in full.
    pub fn invalidate(&mut self) {
        self.told = None;
    }

    /// Returns what the app is to be given, if anything.
    pub fn take(&mut self, event: Event) -> Option<Event> {
        match event {
            Event::Key(Key::Enter) => {
                self.echo += "\n";
                self.awaits_a_response = true;
                let line = std::mem::take(&mut self.typing);
                if !line.trim().eq_ignore_ascii_case(REPEAT) {
                    return Some(Event::Line(line));
                }
                self.invalidate();
            }
            Event::Key(Key::Char(typed))
                if !is_unprintable(typed) && self.typing.len() < FIELD_CAPACITY =>
            {
                self.typing.push(typed);
                self.echo.push(typed);
            }
            Event::Key(Key::Backspace) => {
                let columns = self
                    .typing
                    .pop()
                    .map_or(0, |erased| width(&erased.to_string()));
                self.echo += &"\x08 \x08".repeat(columns);
            }
            Event::Key(Key::Ctrl('c' | 'd')) => return Some(Event::Key(Key::Ctrl('c'))),
            Event::Key(_) | Event::Paste(_) | Event::Click { .. } => {}
            other => return Some(other),
        }
        None
    }

    /// The bytes that bring the reader up to date: none if nothing has changed.
    pub fn print(&mut self, app: &mut App) -> String {
        let mut now = app.narrate();
        let is_an_instruction = |it: &&Passage| it.role == PassageKind::Instruction;
        if let Some(told) = self.told.as_ref().filter(|told| told.title == now.title)
            && !now.passages.iter().any(|it| is_an_instruction(&it))
        {
            now.passages
                .extend(told.passages.iter().find(is_an_instruction).cloned());
        }
        let mut news = String::new();
        for line in self.news(&now).into_iter().flat_map(|it| it.split('\n')) {
            news.extend(line.chars().map(|c| self.glyphs.adapt(c)));
            news.push('\n');
        }
        match &mut self.told {
            // An aside that has changed waits for the next news.
            Some(told) if news.is_empty() => told
                .passages
                .retain(|it| it.role == PassageKind::Aside || now.passages.contains(it)),
            told => *told = Some(now),
        }
        self.awaits_a_response = false;
        let mut bytes = std::mem::take(&mut self.echo);
        if !self.echoes {
            return news;
        }
        // A line that is half typed goes on under the news.
        if !news.is_empty() && !self.typing.is_empty() {
            bytes += &format!("\n{news}{}", self.typing);
        } else {
            bytes += &news;
        }
        bytes.replace('\n', "\r\n")
    }

    fn news<'n>(&self, now: &'n Narration) -> Vec<&'n str> {
        let told = self.told.as_ref();
        let is_new = |passage: &&Passage| told.is_none_or(|told| !told.passages.contains(passage));
        let has_a_new_title = told.is_none_or(|told| told.title != now.title);
        let has_news = now
            .passages
            .iter()
            .filter(is_new)
            .any(|it| it.role != PassageKind::Aside);
        if !(has_news || has_a_new_title || self.awaits_a_response) {
            return Vec::new();
        }
        let (questions, others): (Vec<_>, Vec<_>) = now
            .passages
            .iter()
            .partition(|it| it.role == PassageKind::Question);
        let is_due = |it: &&Passage| {
            is_new(it) || (self.awaits_a_response && it.role == PassageKind::Response)
        };
        let title = Some(&now.title).filter(|title| has_a_new_title && !title.is_empty());
        let passages = others
            .into_iter()
            .filter(is_due)
            .chain(questions)
            .map(|it| &it.words);
        title
            .into_iter()
            .chain(passages)
            .map(String::as_str)
            .collect()
    }
}
