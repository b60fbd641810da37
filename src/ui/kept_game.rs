//! A game that is saved as it goes, and whose result counts. Ordinary games and levels share it.

use std::time::Duration;

use ratatui::layout::Rect;

use super::Destination;
use super::canvas::Canvas;
use super::keys::{self, Action, Binding};
use super::live_game::LiveGame;
use super::screen::Context;
use super::widgets::draw_defeat;
use crate::learn::ladder::Aid;
use crate::learn::{Defeat, SavedGame};

pub struct KeptGame {
    live: LiveGame,
    /// Whether it has been saved as the game to continue, and not finished since.
    is_kept: bool,
    /// When the person's turn began, if it is under way, less any time out of sight.
    thinking_since: Option<Duration>,
    defeat: Option<Defeat>,
}

impl KeptGame {
    pub fn new(mut live: LiveGame, context: &mut Context) -> Self {
        live.conditions.counted |= live.winner().is_some();
        let mut game = Self {
            thinking_since: live.awaits_a_person().then_some(context.now),
            live,
            is_kept: false,
            defeat: None,
        };
        game.keep(context);
        game
    }

    pub fn live(&self) -> &LiveGame {
        &self.live
    }

    pub fn defeat(&self) -> Option<&Defeat> {
        self.defeat.as_ref()
    }

    /// The time that the person has spent on this turn.
    pub fn thinking(&self, now: Duration) -> Option<Duration> {
        self.thinking_since.map(|since| now.saturating_sub(since))
    }

    pub fn was_hidden_for(&mut self, time: Duration) {
        if let Some(since) = &mut self.thinking_since {
            *since += time;
        }
    }

    /// The keys that look back at a finished game.
    pub fn afterward(&self) -> Vec<Binding> {
        let mut bindings = Vec::new();
        if self.defeat.is_some() {
            bindings.push(keys::LESSON);
        }
        if self.live.winner().is_some() && !self.live.game().marks().is_empty() {
            bindings.push(keys::REVIEW);
        }
        bindings
    }

    pub fn act(&mut self, action: Action, context: &mut Context) {
        match (action, &self.defeat) {
            (Action::Lesson, Some(defeat)) => {
                context.go_to(Destination::Lessons(Some(defeat.lesson.clone())));
            }
            (Action::Review, _) => context.go_to(Destination::Review {
                game: self.live.game().clone(),
                you: self.live.you(),
                conditions: self.live.conditions.afresh(),
            }),
            _ => self.change(context, |live, context| act_and_note(live, action, context)),
        }
    }

    pub fn tick(&mut self, context: &mut Context) {
        self.change(context, |live, context| live.tick(context));
    }

    pub fn skip_pause(&mut self, context: &mut Context) -> bool {
        self.change(context, |live, context| live.skip_pause(context))
    }

    /// Every change goes through here, so that none is left unsaved.
    pub fn change<T>(
        &mut self,
        context: &mut Context,
        change: impl FnOnce(&mut LiveGame, &mut Context) -> T,
    ) -> T {
        let turn = |live: &LiveGame| (live.game().marks().len(), live.awaits_a_person());
        let turn_before = turn(&self.live);
        let answer = change(&mut self.live, context);
        if turn(&self.live) != turn_before {
            self.begin_turn(context);
        }
        self.keep(context);
        answer
    }

    fn begin_turn(&mut self, context: &mut Context) {
        let thought = self.thinking(context.now).unwrap_or_default();
        let live = &mut self.live;
        live.conditions.note_thought(thought);
        self.thinking_since = live.awaits_a_person().then_some(context.now);
        if live.rival().has_you() {
            self.defeat = Defeat::of(live.game(), live.you(), live.conditions.starter);
        }
        if let Some(winner) = live.winner()
            && !live.conditions.counted
        {
            live.conditions.counted = true;
            if live.rival().has_you() {
                let game = live.game().game();
                context.save(live.conditions.result(game, live.you(), context.timestamp));
            } else {
                let score = context.unsaved_scores.entry(live.rival()).or_default();
                score.note(winner == live.you());
            }
        }
    }

    /// A game with no move in it does not take the place of one that has some.
    pub fn keep(&mut self, context: &mut Context) {
        let live = &self.live;
        if live.winner().is_some() {
            return self.forget(context);
        }
        self.is_kept |= live.rival().has_you() && !live.game().marks().is_empty();
        if self.is_kept {
            let saved = SavedGame::of(live.game(), live.you(), live.conditions.clone());
            context.keep(Some(saved));
        }
    }

    pub fn forget(&mut self, context: &mut Context) {
        if std::mem::take(&mut self.is_kept) {
            context.keep(None);
        }
    }

    /// Draws what lost the game, once its last move has been acted out. Returns whether it did.
    pub fn draw_defeat(&self, canvas: &mut Canvas, area: Rect) -> bool {
        self.defeat.as_ref().is_some_and(|defeat| {
            let draw = |canvas: &mut Canvas| draw_defeat(canvas, area, defeat, self.live.sides());
            self.live.scene().draw_epilogue(canvas, area, draw)
        })
    }

    pub fn leave_warning(&self, leaving: Action) -> Option<&'static str> {
        let question = match leaving {
            Action::New => "Give up this game for a new one?",
            _ if self.is_kept => "Leave this game? You can continue it from the home screen.",
            _ => "Leave this game? It is not finished.",
        };
        self.live.in_progress().then_some(question)
    }
}

/// Notes what the action means for the game's stars, and for whether its result counts.
fn act_and_note(live: &mut LiveGame, action: Action, context: &mut Context) {
    let moves_before = live.game().marks().len();
    live.act(action, context);
    if action == Action::Hint || live.game().marks().len() < moves_before {
        live.conditions.note_aid(Aid::Hint);
    }
    match (action, live.winner()) {
        (Action::Retry, None) => live.conditions.counted = false,
        (Action::Redo, Some(_)) => live.conditions.counted = true,
        _ => {}
    }
}
