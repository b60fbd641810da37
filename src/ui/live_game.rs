//! One game being played: whose turn it is, the computer's pause, hints and the undo chain.

use std::time::Duration;

use rand::prelude::*;

use super::screen::Context;
use crate::ai::explain::{self, Terms};
use crate::ai::{Opponent, Outcome, SolvedGame};
use crate::class::{Allowance, Glimpse};
use crate::game::{Move, Player};
use crate::learn::lesson::View;
use crate::learn::{Conditions, Ending};
use crate::play::{Reveal, Rival, Starter};
use crate::ui::input::{Action, Binding, Picker, keys};
use crate::ui::page::{Scene, Sides, Text, Toned, labelled};

/// From one move to the computer's. The first part goes on acting the move out, and in the rest
/// the computer shows what it will do.
const SHOWN_FOR: Duration = Duration::from_secs(1);
const WITHHELD: &str = "The teacher has turned this help off for now.";

/// The computer's move, shown before it is made.
#[derive(Clone)]
struct PendingMove {
    chosen: Move,
    due: Duration,
}

pub struct LiveGame {
    game: SolvedGame,
    pub conditions: Conditions,
    /// The side that "you" play. `None` while the person is still choosing.
    you: Option<Player>,
    computer: Option<Opponent>,
    picker: Picker,
    pending: Option<PendingMove>,
    paused: bool,
    /// How many have been asked for on this turn.
    hints: usize,
    /// A teacher may hold back the help that the conditions would give.
    pub allowance: Allowance,
}

impl LiveGame {
    pub fn new(game: SolvedGame, conditions: Conditions, context: &mut Context) -> Self {
        let you = if conditions.rival.has_you() {
            conditions.starter.side(&mut context.rng)
        } else {
            Some(Player::First)
        };
        Self::with_side(game, conditions, you, context)
    }

    /// With `None` for `you`, the person is asked who starts.
    pub fn with_side(
        game: SolvedGame,
        conditions: Conditions,
        mut you: Option<Player>,
        context: &mut Context,
    ) -> Self {
        let computer = conditions
            .rival
            .strength()
            .map(|strength| Opponent::new(strength, context.rng.random()));
        if you.is_none() && game.position().is_over() {
            you = Some(Player::First);
        }
        let picker = Picker::new(game.position());
        let mut live = Self {
            game,
            conditions,
            you,
            computer,
            picker,
            pending: None,
            paused: false,
            hints: 0,
            allowance: Allowance::EVERYTHING,
        };
        live.next_turn(context);
        live
    }

    pub fn game(&self) -> &SolvedGame {
        &self.game
    }

    pub fn rival(&self) -> Rival {
        self.conditions.rival
    }

    pub fn you(&self) -> Player {
        self.you.unwrap_or(Player::First)
    }

    pub fn winner(&self) -> Option<Player> {
        self.game.game().winner()
    }

    pub fn sides(&self) -> Sides<'static> {
        Sides::against(self.rival(), self.you())
    }

    /// Whether a person has made a move in a game that is not over.
    pub fn in_progress(&self) -> bool {
        self.rival() != Rival::Watch
            && self.game.marks().len() > self.you().index()
            && self.winner().is_none()
    }

    /// In a word or two, for a teacher's roster.
    pub fn state(&self) -> String {
        match self.winner() {
            Some(winner) if winner == self.you() => "won".into(),
            Some(_) => "lost".into(),
            None => format!("move {}", self.game.marks().len() + 1),
        }
    }

    fn is_computers_turn(&self) -> bool {
        self.you
            .is_some_and(|you| self.rival().computer_moves(self.game.game().to_move(), you))
    }

    /// Whether the game is waiting for a person to choose a side or a move.
    pub fn awaits_a_person(&self) -> bool {
        self.pending.is_none() && self.winner().is_none()
    }

    fn is_picking(&self) -> bool {
        self.you.is_some() && self.awaits_a_person()
    }

    fn next_turn(&mut self, context: &Context) {
        self.hints = 0;
        self.picker = self.picker.near(self.game.position());
        self.pending = None;
        if self.is_computers_turn()
            && let Some(computer) = &mut self.computer
            && let Some(chosen) = computer.choose(self.game.now())
        {
            let due = context.now + SHOWN_FOR;
            self.pending = Some(PendingMove { chosen, due });
        }
    }

    fn play(&mut self, legal: Move, context: &Context) {
        if self.game.play(legal).is_ok() {
            self.next_turn(context);
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        if self.paused {
            return None;
        }
        self.pending.as_ref().map(|pending| pending.due)
    }

    /// Makes the computer's move now. Returns whether one was waiting.
    pub fn tick(&mut self, context: &Context) -> bool {
        let Some(pending) = self.pending.take() else {
            return false;
        };
        self.play(pending.chosen, context);
        true
    }

    pub fn skip_pause(&mut self, context: &Context) -> bool {
        self.rival() != Rival::Watch && self.tick(context)
    }

    fn reveal(&self) -> Reveal {
        self.conditions.reveal.min(self.allowance.reveal)
    }

    fn next_reveal(&self) -> Reveal {
        let next = self.reveal().next_for(self.game.position());
        if next > self.allowance.reveal {
            Reveal::None
        } else {
            next
        }
    }

    /// The footer does not offer help that has been withheld.
    pub fn bindings(&self) -> Vec<Binding> {
        let mut bindings = self.all_bindings();
        for binding in &mut bindings {
            if self.is_withheld(binding.main_action()) {
                *binding = binding.hidden();
            }
        }
        bindings
    }

    fn is_withheld(&self, action: Action) -> bool {
        match action {
            Action::Hint => {
                self.allowance.hints < explain::HINTS && self.hints >= self.allowance.hints
            }
            Action::Reveal => self.next_reveal() == self.reveal(),
            _ => false,
        }
    }

    fn all_bindings(&self) -> Vec<Binding> {
        let mut reveal = reveal_binding(self.next_reveal());
        if self.next_reveal() == Reveal::None && self.reveal() != Reveal::Sum {
            reveal.label = "plain chips";
        }
        if self.you.is_none() {
            return vec![
                keys::GO_FIRST,
                keys::GO_SECOND,
                keys::HINT,
                reveal,
                keys::IDEAS,
            ];
        }
        let is_over = self.winner().is_some();
        let mut bindings = Vec::new();
        if is_over {
            bindings.push(keys::RETRY);
        } else if self.rival() == Rival::Watch {
            let label = if self.paused { "play" } else { "pause" };
            bindings.extend([keys::PAUSE.named(label, keys::PAUSE.help), keys::STEP]);
        } else {
            bindings.extend(self.picker.bindings(self.game.position(), None));
            bindings.push(keys::HINT);
        }
        let redo = if self.game.game().next_undone().is_some() {
            keys::REDO
        } else {
            keys::REDO.hidden()
        };
        // The footer offers only what there is a use for.
        let has_moves = !self.game.marks().is_empty();
        let if_moved = |binding: Binding| if has_moves { binding } else { binding.hidden() };
        if is_over {
            bindings.extend([reveal.hidden(), keys::UNDO, redo]);
        } else {
            bindings.extend([reveal, if_moved(keys::UNDO), redo, if_moved(keys::RETRY)]);
        }
        bindings.push(keys::IDEAS.hidden());
        bindings
    }

    pub fn act(&mut self, action: Action, context: &mut Context) {
        match action {
            _ if self.is_withheld(action) => context.notice = Some(WITHHELD.into()),
            Action::Redo if self.game.game().next_undone().is_none() => {
                let advice = "Nothing to redo. Undo is a small u: is Caps Lock on?";
                context.notice = Some(advice.into());
            }
            Action::Reveal => self.conditions.reveal = self.next_reveal(),
            Action::Hint => self.deepen_hint(),
            Action::Choose(turn) if self.you.is_none() => {
                self.you = Some(Player::after(turn));
                self.next_turn(context);
            }
            Action::Pause => {
                self.paused = !self.paused;
                if let Some(pending) = &mut self.pending {
                    pending.due = context.now + SHOWN_FOR;
                }
            }
            Action::Next => {
                self.paused = true;
                self.tick(context);
            }
            Action::Undo | Action::Redo | Action::Retry => {
                self.move_through_history(action, context)
            }
            _ if self.is_picking() => {
                if let Some(made) = self.picker.act(action, self.game.position()) {
                    self.play(made, context);
                }
            }
            _ => {}
        }
    }

    fn move_through_history(&mut self, action: Action, context: &Context) {
        let (rival, you) = (self.rival(), self.you());
        let is_computers = |game: &SolvedGame| rival.has_you() && game.game().to_move() != you;
        match action {
            Action::Retry => {
                self.game.restart(is_computers);
                self.picker = Picker::default();
            }
            Action::Redo => self.game.forward(is_computers),
            _ => self.game.back(is_computers),
        }
        self.paused = rival == Rival::Watch && action != Action::Retry;
        self.next_turn(context);
    }

    fn deepen_hint(&mut self) {
        self.hints += 1;
        if self.hints >= explain::HINTS
            && let Some(winning) = self.game.now().winning_moves().next()
        {
            self.picker.select(&winning, self.game.position());
        }
    }

    fn hint_text(&self) -> Option<String> {
        if self.hints == 0 || self.hints.min(explain::HINTS) > self.allowance.hints {
            return None;
        }
        let now = self.game.now();
        let hint = || explain::hint(now, self.hints, Terms::Words);
        Some(match (self.you, now.outcome()) {
            (None, Outcome::Win) => "Whoever starts can win.".into(),
            (None, Outcome::Loss) => "Whoever starts will lose to best play.".into(),
            (_, Outcome::Win) if self.hints < self.allowance.hints => {
                format!("{} Press t for more.", hint())
            }
            (Some(you), Outcome::Loss) if self.game.mistakes(you).next().is_some() => {
                format!("{} Press u to go back.", hint())
            }
            _ => hint(),
        })
    }

    pub fn status(&self) -> Text {
        let hint = self.hint_text().map(|hint| "Hint: ".warning() + hint);
        Text::lines([self.turn_line(), hint.into()])
    }

    /// Whose turn it is and what they are about to do, or the result.
    fn turn_line(&self) -> Text {
        if let Some(winner) = self.winner() {
            return self.result(winner);
        }
        if self.you.is_none() {
            return labelled("Who starts?", "Look at the piles, then choose.");
        }
        let mover = self.sides().person(self.game.game().to_move()).opening();
        if let Some(pending) = &self.pending {
            let words = self.game.position().words(&pending.chosen);
            let paused = if self.paused { " (paused)" } else { "" };
            return labelled(&format!("{mover} will"), format!("{words}.{paused}"));
        }
        let lead = if self.rival().has_you() {
            "Your move.".into()
        } else {
            format!("{mover} to move.")
        };
        self.scene().question(&lead, &self.picker)
    }

    fn result(&self, winner: Player) -> Text {
        let you_lost = self.rival().has_you() && winner != self.you();
        let comment = match Ending::of(&self.game, self.you()) {
            Ending::Mistake if you_lost => "There was a win for you on the way.",
            Ending::Unavoidable if you_lost && self.conditions.starter == Starter::Ask => {
                "The other side was the one to choose."
            }
            Ending::Unavoidable if you_lost => "You made no mistake: no move could have won.",
            _ => "",
        };
        self.sides().headline(winner).text() + comment
    }

    pub fn scene(&self) -> Scene<'_> {
        let mut scene = Scene::new(&self.game, self.reveal());
        scene = match self.you {
            Some(_) => scene.between(self.sides()),
            None => scene.between(Sides::UNDECIDED),
        };
        scene.focus = self.pending.as_ref().map(|pending| pending.chosen.clone());
        if self.is_picking() {
            scene.picking(&self.picker)
        } else {
            scene
        }
    }
}

/// A scene as its player has it, with the line that goes beneath.
pub fn glimpse_of(scene: &Scene, words: String) -> Glimpse {
    Glimpse {
        view: Some(View::Board {
            game: Box::new(scene.game.clone()),
            reveal: scene.reveal,
            you: scene.sides.and_then(|sides| sides.viewer),
        }),
        focus: scene.focus.clone(),
        words,
    }
}

/// The key that goes to the stage `next`, with words that say so.
pub fn reveal_binding(next: Reveal) -> Binding {
    let label = match next {
        Reveal::None => "hide answer",
        Reveal::Groups => "show groups",
        Reveal::Binary => "show working",
        Reveal::Sum => "show answer",
    };
    keys::REVEAL.named(label, keys::REVEAL.help)
}
