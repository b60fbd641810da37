//! Words, with the part that each plays. A renderer decides how a tone looks.

use std::fmt::{self, Display};
use std::ops::{Add, AddAssign};

use crate::ai::Outcome;
use crate::learn::lesson::find_word;
use crate::ui::input::Key;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Strong,
    Muted,
    /// Something that is out of date, or not yet reached.
    Faint,
    /// What to attend to now.
    Accent,
    /// Good for the person looking.
    Good,
    /// Bad for the person looking.
    Bad,
    Warning,
    /// A word from the glossary, or a message from the teacher.
    Term,
    /// Something earned.
    Star,
    /// A position that loses for whoever must move from it.
    Trap,
    /// A pile's Grundy value.
    Value,
    /// The binary column of this bit, and its groups of chips.
    Column(u32),
    /// The independent piece of a pile at this index.
    Piece(usize),
}

impl Tone {
    /// The tone of the letters W and L, which take nobody's side.
    pub fn of_outcome(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win => Self::Strong,
            Outcome::Loss => Self::Trap,
        }
    }

    /// A score of nothing is not shown as bad.
    pub fn of_score(right: usize) -> Self {
        if right > 0 { Self::Good } else { Self::Plain }
    }

    pub fn of_answer(correct: bool) -> Self {
        if correct { Self::Good } else { Self::Bad }
    }
}

/// Runs of words, each in its own tone. A text may have line breaks, and `+` joins two texts.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Text(Vec<Run>);

#[derive(Debug, Clone, PartialEq, Eq)]
struct Run {
    words: String,
    tone: Tone,
    /// The renderers that leave these words out.
    hidden_from: Vec<Renderer>,
    /// The key that the words name, which a browser has as a button.
    key: Option<Key>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Renderer {
    Cells,
    Lines,
    Document,
}

impl Text {
    /// Joins the texts with line breaks, and leaves out any that is empty.
    pub fn lines(lines: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        let lines = lines.into_iter().map(Into::into);
        let lines = lines.filter(|line: &Self| !line.is_empty());
        lines
            .reduce(|text, line| text + "\n" + line)
            .unwrap_or_default()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The words that are drawn in cells.
    pub fn runs(&self) -> impl Iterator<Item = (&str, Tone)> {
        self.runs_for(Renderer::Cells)
            .map(|run| (run.words.as_str(), run.tone))
    }

    pub fn runs_for_a_document(&self) -> impl Iterator<Item = (&str, Tone, Option<Key>)> {
        self.runs_for(Renderer::Document)
            .map(|run| (run.words.as_str(), run.tone, run.key))
    }

    fn runs_for(&self, renderer: Renderer) -> impl Iterator<Item = &Run> {
        self.0
            .iter()
            .filter(move |run| !run.hidden_from.contains(&renderer))
    }

    /// Gives `tone` to the words that have none.
    pub fn or_toned(mut self, tone: Tone) -> Self {
        for run in self.0.iter_mut().filter(|run| run.tone == Tone::Plain) {
            run.tone = tone;
        }
        self
    }

    /// Marks words that mean nothing to someone who types whole lines, such as where a cursor is.
    pub fn only_on_screen(self) -> Self {
        self.hidden_from(&[Renderer::Lines])
    }

    /// Marks words that say what a screen shows by colour or place.
    pub fn only_for_lines(self) -> Self {
        self.hidden_from(&[Renderer::Cells, Renderer::Document])
    }

    /// Gives the words that a reader of lines gets in place of these, which may be only a mark.
    pub fn told_as(self, words: impl Into<Self>) -> Self {
        self.only_on_screen() + words.into().only_for_lines()
    }

    /// Gives the words that a browser gets in place of these, which name keys that it may not have.
    pub fn by_touch(self, words: impl Into<Self>) -> Self {
        self.hidden_from(&[Renderer::Document])
            + words
                .into()
                .hidden_from(&[Renderer::Cells, Renderer::Lines])
    }

    fn hidden_from(mut self, renderers: &[Renderer]) -> Self {
        for run in &mut self.0 {
            run.hidden_from.extend(renderers);
        }
        self
    }

    pub fn for_lines(&self) -> String {
        self.runs_for(Renderer::Lines)
            .map(|run| run.words.as_str())
            .collect()
    }
}

/// Makes [`Text`] of anything that can be displayed.
pub trait Toned: Display {
    fn toned(&self, tone: Tone) -> Text {
        let words = self.to_string();
        Text(Vec::from_iter((!words.is_empty()).then_some(Run {
            words,
            tone,
            hidden_from: Vec::new(),
            key: None,
        })))
    }

    fn plain(&self) -> Text {
        self.toned(Tone::Plain)
    }

    fn strong(&self) -> Text {
        self.toned(Tone::Strong)
    }

    fn muted(&self) -> Text {
        self.toned(Tone::Muted)
    }

    fn accent(&self) -> Text {
        self.toned(Tone::Accent)
    }

    fn good(&self) -> Text {
        self.toned(Tone::Good)
    }

    fn bad(&self) -> Text {
        self.toned(Tone::Bad)
    }

    fn warning(&self) -> Text {
        self.toned(Tone::Warning)
    }

    fn starred(&self) -> Text {
        self.toned(Tone::Star)
    }
}

impl<T: Display + ?Sized> Toned for T {}

impl From<&str> for Text {
    fn from(words: &str) -> Self {
        words.plain()
    }
}

impl From<&String> for Text {
    fn from(words: &String) -> Self {
        words.plain()
    }
}

impl From<String> for Text {
    fn from(words: String) -> Self {
        words.plain()
    }
}

impl<T: Into<Self>> From<Option<T>> for Text {
    fn from(words: Option<T>) -> Self {
        words.map(Into::into).unwrap_or_default()
    }
}

impl<T: Into<Self>> AddAssign<T> for Text {
    fn add_assign(&mut self, more: T) {
        self.0.extend(more.into().0);
    }
}

impl<T: Into<Self>> Add<T> for Text {
    type Output = Self;

    fn add(mut self, more: T) -> Self {
        self += more;
        self
    }
}

impl FromIterator<Self> for Text {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        parts.into_iter().fold(Self::default(), Add::add)
    }
}

impl Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.runs().try_for_each(|(words, _)| f.write_str(words))
    }
}

/// The text, with each of `terms` picked out where it first stands.
pub fn with_terms<'w>(text: &str, terms: impl Iterator<Item = &'w str>) -> Text {
    let mut places = Vec::from_iter(terms.filter_map(|term| find_word(text, term)));
    places.sort_by_key(|place| place.start);
    let (mut marked, mut written) = (Text::default(), 0);
    for place in places {
        if place.start >= written {
            marked += text[written..place.start].plain() + text[place.clone()].toned(Tone::Term);
            written = place.end;
        }
    }
    marked + &text[written..]
}

/// Words after a label that catches the eye.
pub fn labelled(label: &str, words: impl Into<Text>) -> Text {
    format!("{label} ").accent() + words
}

/// "Press r". It is "Type r" for someone who types whole lines, and "Press Retry" in a browser.
pub fn press(key: Key) -> Text {
    let verb = if key == Key::Enter { "Press " } else { "Type " };
    "Press ".plain().told_as(verb) + key_or_button(key)
}

pub fn key_or_button(key: Key) -> Text {
    let mut name = key.plain();
    name.0[0].key = Some(key);
    name
}
