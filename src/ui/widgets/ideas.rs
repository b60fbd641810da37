//! Every lesson's idea on one page, and the glossary on another.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::learn::lesson::{Lesson, find_word, glossary};
use crate::ui::canvas::{
    Canvas, FOOTER_ROWS, FRAME_COLUMNS, FRAME_ROWS, cut_bottom, part, rows_for, wrapped,
};
use crate::ui::keys::{self, Action, Binding};
use crate::ui::theme;

const IDEAS_TITLE: &str = "The ideas · the last move wins, except in misère";
const WIDEST: u16 = 100;
const BULLET_WIDTH: u16 = 2;

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
enum Page {
    #[default]
    Ideas,
    Glossary,
}

#[derive(Debug, Default)]
pub struct Ideas {
    page: Page,
    scroll: u16,
    /// How many rows the last frame had no room for.
    hidden: u16,
}

impl Ideas {
    pub fn bindings(&self) -> Vec<Binding> {
        let other = match self.page {
            Page::Ideas => "glossary",
            Page::Glossary => "ideas",
        };
        let scroll = match self.hidden {
            0 => "",
            hidden if self.scroll < hidden => "more",
            _ => "scroll",
        };
        vec![
            keys::UP_DOWN.named(scroll, ""),
            keys::TAB.named(other, ""),
            keys::BACK.named("close", ""),
            keys::IDEAS.hidden(),
        ]
    }

    pub fn act(&mut self, action: Action) {
        match (action, self.page) {
            (Action::Up, _) => self.scroll = self.scroll.saturating_sub(1),
            (Action::Down, _) => self.scroll = self.scroll.saturating_add(1),
            (Action::Next, Page::Ideas) => (self.page, self.scroll) = (Page::Glossary, 0),
            (Action::Next, Page::Glossary) => (self.page, self.scroll) = (Page::Ideas, 0),
            _ => {}
        }
    }

    fn entries(&self) -> Vec<Line<'static>> {
        let words = glossary(Lesson::course());
        if self.page == Page::Glossary {
            let entry = |(word, meaning): (&str, &str)| {
                let word = Span::styled(format!("{word}: "), theme::STRONG);
                Line::from(vec![word, meaning.to_owned().into()])
            };
            return words.into_iter().map(entry).collect();
        }
        let idea = |lesson: &Lesson| with_words(&lesson.idea, words.iter().map(|(word, _)| *word));
        Lesson::course().iter().map(idea).collect()
    }

    /// Returns the space inside its frame, whose last row is left for the keys.
    pub fn draw(&mut self, canvas: &mut Canvas) -> Rect {
        let window = canvas.area();
        let width = window.width.min(WIDEST);
        let text_width = width - FRAME_COLUMNS - BULLET_WIDTH;
        let entries = self.entries();
        let height_with = |gap: u16| -> u16 {
            let rows = entries
                .iter()
                .map(|it| rows_for(it.clone(), text_width) + gap);
            rows.sum::<u16>() - gap
        };
        let gap = u16::from(height_with(1) + FOOTER_ROWS + FRAME_ROWS <= window.height);
        let title = match self.page {
            Page::Ideas if IDEAS_TITLE.chars().count() <= text_width.into() => IDEAS_TITLE,
            Page::Ideas => "The ideas",
            Page::Glossary => "Glossary",
        };
        let inner = canvas.popup(width, height_with(gap) + FOOTER_ROWS + FRAME_ROWS, title);
        let (page, _) = cut_bottom(inner, 1);
        self.hidden = height_with(gap).saturating_sub(page.height);
        self.scroll = self.scroll.min(self.hidden);

        let mut top: u16 = 0;
        for entry in entries {
            let rows = rows_for(entry.clone(), text_width);
            let (y, passed) = (
                top.saturating_sub(self.scroll),
                self.scroll.saturating_sub(top),
            );
            if passed == 0 {
                canvas.write(page, 0, y, "•", theme::ACCENT);
            }
            let place = part(
                page,
                BULLET_WIDTH,
                y,
                text_width,
                rows.saturating_sub(passed),
            );
            canvas.render(place, wrapped(entry).scroll((passed, 0)));
            top += rows + gap;
        }
        inner
    }
}

/// The text, with each of `words` picked out where it first stands.
pub fn with_words<'w>(text: &str, words: impl Iterator<Item = &'w str>) -> Line<'static> {
    let mut places: Vec<Range<usize>> = words.filter_map(|word| find_word(text, word)).collect();
    places.sort_by_key(|place| place.start);
    let mut line = Line::default();
    let mut written = 0;
    for place in places {
        if place.start >= written {
            line.push_span(text[written..place.start].to_owned());
            written = place.end;
            line.push_span(Span::styled(text[place].to_owned(), theme::TERM));
        }
    }
    line.push_span(text[written..].to_owned());
    line
}
