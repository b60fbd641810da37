//! The app in plain mode: it narrates its page as lines of text, and takes a whole line at a time.

use super::popup::{CANCEL, CLOSE};
use super::{App, Controls, Popup, sentence};
use crate::game::read_move;
use crate::text::{join, normalised, quote};
use crate::ui::input::{Action, Keystroke, look_up};
use crate::ui::lines::{self, Narration};
use crate::ui::{Key, REPEAT};

impl App {
    pub fn narrate(&mut self) -> Narration {
        // A seat's app may have been drawn in cells on its last connection.
        (self.context.controls, self.too_small) = (Controls::Lines, false);
        self.forget_the_layout();
        self.memory.dialog_pages = Default::default();

        let has_field = self.popup.is_none() && self.screen_mut().field().is_some();
        let mut keys = self.screen_bindings();
        keys.retain(|key| !key.moves_the_cursor());
        lines::narrate(self.window(keys, ""), has_field)
    }

    pub fn cancels_a_solve(line: &str) -> bool {
        line.trim().eq_ignore_ascii_case(CANCEL.label)
    }

    /// A line is one of the page's choices, a key by its word or its letter, text for a field, or a move.
    pub(super) fn take_line(&mut self, line: &str) {
        self.context.notice = None;
        let line = normalised(line);
        let (typed, words) = (
            line.trim(),
            join(line.to_lowercase().split_whitespace(), " "),
        );
        // The help has been read by now, so any line closes it.
        let was_in_help = self.popup.take_if(|it| matches!(it, Popup::Help)).is_some();
        if was_in_help && (words.is_empty() || words == CLOSE.label) {
            return;
        }

        let Narration {
            choices,
            how_to_choose,
            picking,
            has_a_board,
            has_a_form,
            ..
        } = self.narrate();
        let has_entries = !choices.is_empty() || picking.is_some();
        let chosen = choices
            .iter()
            .find(|(name, _)| *name == words)
            .map(|&(_, action)| action);
        if let Some(action) =
            chosen.or_else(|| self.action_named(&words, has_entries && !has_a_form))
        {
            return self.respond(Some(action));
        }
        if self.popup.is_none()
            && let Some(field) = self.screen_mut().field()
        {
            if !typed.is_empty() {
                field.set("");
                field.paste(typed);
                self.field_changed();
            }
            return self.press_at(Keystroke::Deliberate, Key::Enter);
        }
        let could_be_a_move = typed.contains(|c: char| c.is_ascii_digit());
        let complaint = match picking.map(|position| (read_move(typed, &position), position)) {
            Some((Ok(made), position)) => {
                if let Some(picker) = self.screen_mut().picker() {
                    picker.select(&made, &position);
                }
                return self.respond(Some(Action::Confirm));
            }
            Some((Err(reason), _)) if !typed.is_empty() => sentence(reason),
            Some((_, position)) => lines::example_move(&position),
            None if has_entries => {
                format!("{how_to_choose} To hear the page again, type {REPEAT}.")
            }
            None if typed.is_empty() => return,
            None if could_be_a_move && let Some(reason) = self.why_no_move() => reason.into(),
            None if could_be_a_move && has_a_board => {
                "You cannot move on this page. Type help to hear what you can type.".into()
            }
            None => format!(
                "{} does nothing here. Type help to hear what you can type.",
                quote(typed)
            ),
        };
        self.context.notice = Some(complaint);
    }

    /// An empty line is Enter, unless that would choose whatever the unseen cursor is on.
    fn action_named(&mut self, words: &str, has_entries: bool) -> Option<Action> {
        let keys = self.bindings_on_top();
        let labelled = keys.iter().find(|key| {
            !key.label.is_empty()
                && key.label.eq_ignore_ascii_case(words)
                && !key.moves_the_cursor()
        });
        let key = match words {
            _ if let Some(key) = labelled => key.key,
            "" => Key::Enter,
            "left" => Key::Left,
            "right" => Key::Right,
            "up" => Key::Up,
            "down" => Key::Down,
            _ => Key::Char(words.parse().ok()?),
        };
        let (binding, action) = look_up(&keys, key)?;
        let is_blind = match key {
            Key::Enter => has_entries,
            Key::Char(typed) => {
                binding.moves_the_cursor() || (has_entries && typed.is_ascii_digit())
            }
            _ => false,
        };
        (!is_blind).then_some(action)
    }
}
