//! Where a key, a click or a paste goes: to a popup, a text field or the screen.

use super::popup::Popup;
use super::{App, Controls};
use crate::ui::input::{Action, Binding, ControlId, Field, Keystroke, TextEdit, keys, look_up};
use crate::ui::{Effect, Key};

/// More keys than this during one solve are a key held down, not typing.
const MAX_TYPED_AHEAD: usize = 100;
const LEAVE_THE_CLASS: &str = "Leave the class? You will need your seat number to come back. To see it first, stay and press #.";
const LEAVE_THE_CLASS_BY_TOUCH: &str = "Leave the class? You will need your seat number to come back. To see it first, stay, and choose Seat number from the menu at the top.";
const PASTE_IGNORED: &str = "Your paste was ignored, because the computer is still working.";

impl App {
    pub(super) fn paste(&mut self, text: &str) {
        if self.is_solving() {
            self.context.notice = Some(PASTE_IGNORED.into());
        }
        if self.popup.is_some() || self.shows_preface() {
            return;
        }
        if let Some(field) = self.screen_mut().field() {
            field.paste(text);
            self.field_changed();
        }
    }

    pub(super) fn hover(&mut self, target: Option<Action>) {
        let target = target.filter(|_| !self.is_covered());
        let (screen, context) = self.top();
        match target {
            Some(Action::Point(spot)) => screen.act(Action::Hover(spot), context),
            Some(Action::Touch(spot)) => screen.act(Action::Slide(spot), context),
            Some(Action::Choose(index)) => screen.highlight(index, context),
            _ => {}
        }
    }

    /// A tap on a control that has gone does nothing at all.
    pub(super) fn tap(&mut self, control: ControlId) {
        self.context.is_by_touch = true;
        match self.targets().named(control) {
            None => {}
            Some(Action::Dismiss) => self.context.notice = None,
            Some(Action::More) => self.show(Popup::More),
            Some(Action::Answer(letter)) => self.answer_with(letter),
            action => self.click(action),
        }
    }

    fn answer_with(&mut self, letter: char) {
        if let Some(field) = self.answer_field() {
            field.set(&letter.to_string());
            self.field_changed();
        }
        // A sprint has taken the answer already.
        if self.answer_field().is_some_and(|it| !it.text().is_empty()) {
            self.respond(Some(Action::Confirm));
        }
    }

    pub(super) fn edit(&mut self, edit: &TextEdit) {
        if self.popup.is_none()
            && let Some(field) = self.screen_mut().field()
        {
            field.edit(edit);
            self.field_changed();
        }
    }

    pub(super) fn click(&mut self, target: Option<Action>) {
        match target {
            Some(Action::Press(key)) => self.press(key),
            action => self.respond(action),
        }
    }

    pub(super) fn press(&mut self, key: Key) {
        self.context.is_by_touch = false;
        if self.enters.was_meant(key, self.context.now) {
            self.press_at(Keystroke::Deliberate, Key::Enter);
            self.navigate();
        }
        let keystroke = self.enters.note(key, self.context.now);
        // Enter again while waiting is impatience, and would make a move unseen.
        if !(self.is_solving() && self.enters.has_several()) {
            self.press_at(keystroke, key);
        }
    }

    pub(super) fn press_at(&mut self, keystroke: Keystroke, key: Key) {
        if keystroke == Keystroke::Held || self.is_kept_by_popup(key) || self.type_into_field(key) {
            return;
        }
        let (binding, action) = look_up(&self.bindings_on_top(), key).unzip();
        let dismisses_feedback = self.context.notice.is_some()
            || binding.is_some_and(|binding| binding.dismisses_feedback);
        if keystroke == Keystroke::Hasty && dismisses_feedback {
            return self.enters.hold_back();
        }
        // What cannot be seen must not be changed.
        if self.too_small && action != Some(Action::Quit) {
            return;
        }
        match self.popup {
            Some(Popup::Leave(Action::Quit, _)) if self.too_small => {
                return self.context.send(Effect::Quit);
            }
            Some(_) if self.too_small => return self.interrupt(),
            _ => {}
        }
        let is_a_letter = matches!(key, Key::Char(c) if c.is_alphabetic());
        if is_a_letter && action.is_none() && self.popup.is_none() {
            self.screen_mut().stray_letter_typed();
        }
        self.respond(action);
        if action.is_none() {
            self.context.notice = key.layout_advice(self.context.controls);
        }
    }

    /// Keeps a key that was typed during a solve for later. Returns whether the key was consumed.
    fn is_kept_by_popup(&mut self, key: Key) -> bool {
        let Some(popup) = &mut self.popup else {
            return false;
        };
        if look_up(&popup.bindings(), key).is_some() {
            return false;
        }
        let Popup::Solving { typed_ahead, .. } = popup else {
            return false;
        };
        if typed_ahead.len() < MAX_TYPED_AHEAD {
            typed_ahead.push(key);
        }
        true
    }

    /// Returns the keys that were typed during the solve.
    pub(super) fn close_solving(&mut self) -> Vec<Key> {
        match self.popup.take() {
            Some(Popup::Solving { typed_ahead, .. }) => typed_ahead,
            _ => Vec::new(),
        }
    }

    /// Replays keys that were typed during a solve. If one starts another long solve, the rest wait
    /// for that.
    pub(super) fn press_again(&mut self, typed_ahead: Vec<Key>) {
        for key in typed_ahead {
            self.navigate();
            self.press_at(Keystroke::Deliberate, key);
        }
    }

    /// Returns whether a text field took the key.
    fn type_into_field(&mut self, key: Key) -> bool {
        if self.is_covered() {
            return false;
        }
        let field = self.screen_mut().field();
        if !field.is_some_and(|field| field.press(key)) {
            return false;
        }
        self.field_changed();
        if self.answer_field().is_some() {
            self.context.notice = self.context.notice.take().or(key.shift_advice());
        }
        true
    }

    pub(super) fn answer_field(&mut self) -> Option<&mut Field> {
        self.screen_mut().field().filter(|it| it.is_for_an_answer())
    }

    pub(super) fn field_changed(&mut self) {
        // Without this, the Enter that follows would only skip an earlier screen's animation.
        self.memory.timeline.skip();
        self.context.notice = self.field_refusal();
        let (screen, context) = self.top();
        screen.edited(context);
    }

    fn field_refusal(&mut self) -> Option<String> {
        let refusal = self.screen_mut().field()?.refusal()?;
        Some(match self.context.controls.is_a_terminal() {
            true => format!("{refusal} Ctrl-U clears it."),
            false => refusal,
        })
    }

    pub(super) fn common_bindings(&self) -> impl Iterator<Item = Binding> + use<> {
        let is_home = self.screens.len() == 1 && self.set_aside.is_empty();
        let seat_number = self
            .has_a_seat_number()
            .then_some(keys::SEAT_NUMBER.hidden_if(!is_home));
        seat_number.into_iter().chain([keys::QUIT, keys::HELP])
    }

    /// The screen's keys and the common ones, less any that its text field would swallow.
    pub(super) fn screen_bindings(&mut self) -> Vec<Binding> {
        let mut bindings = self.screen().bindings();
        if self.can_go_back() {
            bindings.push(keys::BACK.hidden_if(bindings.contains(&keys::TAKE_BACK)));
        }
        bindings.extend(self.common_bindings());
        // A typed line can name quit or help by its whole word, which no field swallows.
        let is_in_lines = self.context.controls == Controls::Lines;
        let is_named =
            |key: Key| is_in_lines && [keys::QUIT, keys::HELP].iter().any(|it| it.key == key);
        if let Some(field) = self.screen_mut().field() {
            bindings.retain(|it| is_named(it.key) || !field.wants(it.key));
        }
        bindings
    }

    /// The screen's keys, adjusted for a preface or several pages in the last frame.
    pub(super) fn bindings(&mut self) -> Vec<Binding> {
        let mut bindings = self.screen_bindings();
        if self.shows_preface() {
            bindings = keys::for_a_preface(&bindings);
        }
        if self.memory.pages.count > 1 && self.memory.pages.next_turn.is_none() {
            bindings.insert(0, keys::for_pages(&bindings));
        }
        bindings
    }

    pub(super) fn bindings_on_top(&mut self) -> Vec<Binding> {
        let Some(popup) = &self.popup else {
            return self.bindings();
        };
        let more = (self.memory.dialog_pages.count > 1).then_some(keys::MORE_BY_ARROWS);
        more.into_iter().chain(popup.bindings()).collect()
    }

    /// Answers a key or a click, whether or not it means anything.
    pub(super) fn respond(&mut self, action: Option<Action>) {
        self.context.notice = None;
        match self.popup.take() {
            Some(popup) => self.respond_in_popup(popup, action),
            None => self.respond_on_screen(action),
        }
    }

    fn respond_on_screen(&mut self, action: Option<Action>) {
        match action {
            Some(Action::Confirm) if self.shows_preface() => {
                self.preface_read = self.last_frame.preface.take().unwrap_or_default();
                return;
            }
            Some(turn @ (Action::NextPage | Action::PreviousPage)) => {
                return self.memory.pages.turn(turn);
            }
            _ => {}
        }
        let was_moving = self.memory.timeline.skip() && !self.screen().is_a_demo();
        let (screen, context) = self.top();
        let was_paused = screen.skip_pause(context);
        if was_paused {
            self.memory.timeline.hurry();
        }
        let skipped = was_moving || was_paused;
        self.last_frame.is_stale |= skipped;
        let Some(action) = action else {
            return;
        };
        if skipped && !self.outlasts_a_move(action) {
            return;
        }
        match self.question_before(action) {
            Some(question) => self.popup = Some(Popup::Leave(action, question)),
            None => self.perform(action),
        }
    }

    /// The popup stays closed unless this puts it back.
    fn respond_in_popup(&mut self, popup: Popup, action: Option<Action>) {
        match (popup, action) {
            (Popup::Leave(leaving, _), Some(Action::Confirm)) => self.perform(leaving),
            (Popup::Leave(Action::Quit, _), Some(Action::Quit)) => self.perform(Action::Quit),
            (Popup::Solving { .. }, Some(Action::Quit)) => self.interrupt(),
            (Popup::Leave(..) | Popup::Solving { .. }, Some(Action::Back)) => {}
            (popup, Some(turn @ (Action::NextPage | Action::PreviousPage))) => {
                self.memory.dialog_pages.scroll(turn);
                self.popup = Some(popup);
            }
            (Popup::Help, Some(Action::Help))
            | (Popup::Help | Popup::More, None | Some(Action::Back)) => {}
            (Popup::Help | Popup::More, clicked) => self.respond_on_screen(clicked),
            (Popup::Ideas | Popup::Glossary, Some(Action::Back | Action::Ideas)) => {}
            (Popup::Ideas, Some(Action::Next)) => self.show(Popup::Glossary),
            (Popup::Glossary, Some(Action::Next)) => self.show(Popup::Ideas),
            (popup, _) => self.popup = Some(popup),
        }
    }

    fn show(&mut self, popup: Popup) {
        self.memory.dialog_pages = Default::default();
        self.popup = Some(popup);
    }

    /// What to ask first, if `action` would lose something.
    pub(super) fn question_before(&self, action: Action) -> Option<&'static str> {
        match action {
            Action::Quit if self.has_a_seat_number() && self.is_in_a_browser() => {
                Some(LEAVE_THE_CLASS_BY_TOUCH)
            }
            Action::Quit if self.has_a_seat_number() => Some(LEAVE_THE_CLASS),
            Action::Quit => self
                .screens
                .iter()
                .find_map(|screen| screen.leave_warning(action, &self.context)),
            Action::Back | Action::New => self.screen().leave_warning(action, &self.context),
            _ => None,
        }
    }

    /// A key that skips a move must not also make one, or act on a game that has just
    /// ended.
    fn outlasts_a_move(&self, action: Action) -> bool {
        let mut bindings = self.screen().bindings();
        bindings.extend([keys::BACK, keys::SEAT_NUMBER, keys::QUIT, keys::HELP]);
        action != Action::Confirm && bindings.iter().any(|binding| binding.offers(action))
    }

    /// Turns an arrow into a step within the picture, if there is one. `None` at the picture's
    /// edge.
    fn steered(&mut self, action: Action) -> Option<Action> {
        let is_arrow = matches!(
            action,
            Action::Up | Action::Down | Action::Left | Action::Right
        );
        if !is_arrow || !self.last_frame.targets.has_picture {
            return Some(action);
        }
        let mut steers = self.targets().steers.iter();
        match steers.find(|steer| steer.arrow == action) {
            Some(steer) => steer.to.map(Action::Steer),
            None => Some(action),
        }
    }

    fn perform(&mut self, action: Action) {
        let Some(action) = self.steered(action) else {
            return;
        };
        let refusal = self.field_refusal();
        let (screen, context) = self.top();
        match action {
            Action::Quit => context.send(Effect::Quit),
            Action::Back => context.close(),
            Action::SeatNumber => self.show_seat_number(),
            Action::Help => self.show(Popup::Help),
            Action::Ideas => self.show(Popup::Ideas),
            Action::Highlight(index) => screen.highlight(index, context),
            Action::GoToRow(_) => screen.act(action, context),
            _ if refusal.is_some() => context.notice = refusal,
            _ => screen.act(action, context),
        }
    }
}
