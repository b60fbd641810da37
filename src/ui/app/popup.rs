//! The boxes that cover a screen and take its keys: help, the ideas, questions, and a long solve.

use std::sync::Arc;

use super::{Controls, Key};
use crate::learn::lesson::{Lesson, glossary};
use crate::text::capital;
use crate::ui::document::secondary_buttons;
use crate::ui::input::{Action, Binding, bind, keys};
use crate::ui::page::{
    Block, Button, ColumnKind, Page, Spread, Table, TableKind, Text, Tone, Toned, buttons, group,
    meter, paragraph, with_terms,
};
use crate::ui::screen::Screen;

pub const QUIT_AGAIN: &str = "Press q again to quit.";

const HELP_FOR_LINES: &str = "Type a choice, a move or an answer, and press Enter. For a move, \
                              follow the example on the page. Type repeat to hear the page again. \
                              You can also type these words:";

pub const CLOSE: Binding = keys::BACK.named("close", "");

pub const CANCEL: Binding = keys::BACK.named("cancel", "");
const LEAVE: Binding = bind(Key::Char('y'), Action::Confirm).named("yes", "");
const STAY: Binding = bind(Key::Esc, Action::Back)
    .or(&[(Key::Char('n'), Action::Back), (Key::Enter, Action::Back)])
    .named("stay", "");

pub enum Popup {
    Help,
    /// Every button of the screen, in a browser.
    More,
    Ideas,
    Glossary,
    /// An action that would lose something, and the question to ask first.
    Leave(Action, &'static str),
    /// Dropping `_wanted` cancels the solve.
    Solving {
        fraction: f64,
        _wanted: Arc<()>,
        /// Keys to press once the solve is done.
        typed_ahead: Vec<Key>,
    },
}

impl Popup {
    pub fn bindings(&self) -> Vec<Binding> {
        match self {
            Self::Help | Self::More => vec![CLOSE],
            Self::Ideas => vec![keys::TAB.named("glossary", ""), CLOSE, keys::IDEAS.hidden()],
            Self::Glossary => vec![keys::TAB.named("ideas", ""), CLOSE, keys::IDEAS.hidden()],
            Self::Leave(..) => vec![LEAVE, STAY, keys::QUIT.hidden()],
            Self::Solving { .. } => vec![CANCEL, keys::QUIT],
        }
    }

    /// `bindings` are those of `screen`, which lies beneath.
    pub fn page(
        &self,
        screen: &dyn Screen,
        bindings: &[Binding],
        controls: Controls,
        is_by_touch: bool,
    ) -> Page<'static> {
        let has_keyboard = controls.is_a_terminal();
        match self {
            Self::Help if controls == Controls::Lines => {
                let named = bindings.iter().filter(|it| {
                    !it.label.is_empty() && !it.moves_the_cursor() && it.key != Key::Enter
                });
                let words = Text::lines(named.map(|it| format!("{}: {}.", it.label, it.help)));
                Page::new("Help")
                    .with(paragraph(HELP_FOR_LINES))
                    .with(paragraph(words))
            }
            Self::Help if is_by_touch => Page::new("Help").with(paragraph(screen.about())),
            Self::More => {
                let button = |it: Binding| Button::for_key(&it, capital(it.name));
                Page::new("More").with(buttons("", secondary_buttons(bindings).map(button)))
            }
            Self::Help => Page::new("Help")
                .spread(Spread::Wide)
                .with(paragraph(screen.about()).paged())
                .with(Block::from(key_table(bindings, has_keyboard)).paged()),
            Self::Ideas => {
                let words = glossary(Lesson::course());
                let idea = |it: &Lesson| with_terms(&it.idea, words.iter().map(|(word, _)| *word));
                bullets("The ideas", Lesson::course().iter().map(idea))
                    .subtitle("the last move wins, except in misère")
            }
            Self::Glossary => {
                let entry = |(word, meaning): (&str, &str)| format!("{word}: ").strong() + meaning;
                bullets(
                    "Glossary",
                    glossary(Lesson::course()).into_iter().map(entry),
                )
            }
            Self::Leave(action, question) => {
                let again = (*action == Action::Quit && has_keyboard).then_some(QUIT_AGAIN);
                Page::new("Are you sure?").with(paragraph(Text::lines([Some(*question), again])))
            }
            Self::Solving { fraction, .. } => Page::new("Solving").with(group([
                paragraph("Working out every position..."),
                meter(*fraction, Tone::Accent),
            ])),
        }
    }
}

/// Each key's row is also its button.
fn key_table(bindings: &[Binding], has_keyboard: bool) -> Table<'static> {
    let mut table = Table::data([ColumnKind::Words, ColumnKind::Words]);
    for binding in bindings {
        let ctrl = binding
            .ctrl
            .filter(|_| has_keyboard)
            .map(|letter| format!(" (or Ctrl-{letter})"));
        let row = table.add([binding.cap().accent(), binding.help.plain() + ctrl]);
        row.action = binding.is_one_character().then_some(binding.action);
    }
    table
}

fn bullets(title: &str, entries: impl Iterator<Item = Text>) -> Page<'static> {
    let mut list = Table::new(TableKind::List, [ColumnKind::Key, ColumnKind::Words]);
    for entry in entries {
        list.add(["•".accent(), entry]);
    }
    Page::new(title).spread(Spread::Full).with(list)
}
