//! A game that is saved as it goes, and whose result counts. Ordinary games and levels share it.

use std::time::Duration;

use super::Destination;
use super::live_game::LiveGame;
use super::screen::Context;
use crate::class::Allowance;
use crate::learn::ladder::Aid;
use crate::learn::{Defeat, Keeper, Slip};
use crate::play::Reveal;
use crate::ui::input::{Action, Binding, keys};
use crate::ui::page::{
    Block, Scene, Telling, Toned, board, ending, group, headline, paragraph, section, stack, status,
};

pub struct KeptGame {
    live: LiveGame,
    /// During the person's turn: from when their time is still to be noted.
    thinking_since: Option<Duration>,
    defeat: Option<Defeat>,
}

impl KeptGame {
    pub fn new(live: LiveGame, context: &mut Context) -> Self {
        let mut game = Self {
            thinking_since: live.awaits_a_person().then_some(context.now),
            live,
            defeat: None,
        };
        game.write(context);
        game
    }

    pub fn live(&self) -> &LiveGame {
        &self.live
    }

    pub fn allow(&mut self, allowance: Allowance) {
        self.live.allowance = allowance;
    }

    pub fn defeat(&self) -> Option<&Defeat> {
        self.defeat.as_ref()
    }

    /// The time that the person has spent since it was last noted, if it is their turn.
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

    /// Makes the computer's move, or on the person's turn, saves their time so far.
    pub fn tick(&mut self, context: &mut Context) {
        if !self.change(context, |live, context| live.tick(context)) {
            self.note_thought(context);
            self.write_conditions(context);
        }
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
        let (turn_before, conditions_before) = (turn(&self.live), self.live.conditions.clone());
        let answer = change(&mut self.live, context);
        if turn(&self.live) != turn_before {
            self.begin_turn(context);
            self.write(context);
        } else if self.live.conditions != conditions_before {
            self.write_conditions(context);
        }
        answer
    }

    fn begin_turn(&mut self, context: &mut Context) {
        self.note_thought(context);
        let live = &mut self.live;
        self.defeat = Defeat::of(live.game(), live.you(), &live.conditions);
        if let Some(winner) = live.winner()
            && !live.rival().has_you()
            && !std::mem::replace(&mut live.conditions.counted, true)
        {
            let score = context.unsaved_scores.entry(live.rival()).or_default();
            score.note(winner == live.you());
        }
    }

    fn note_thought(&mut self, context: &Context) {
        let thought = self.thinking(context.now).unwrap_or_default();
        self.live.conditions.note_thought(thought);
        self.thinking_since = self.live.awaits_a_person().then_some(context.now);
    }

    fn write(&mut self, context: &mut Context) {
        let mut conditions = self.live.conditions.clone();
        let (game, you) = (self.live.game(), self.live.you());
        context.save_game(game, you, &mut conditions);
        self.live.conditions = conditions;
    }

    fn write_conditions(&self, context: &mut Context) {
        context.save_conditions(self.live.game(), self.live.you(), &self.live.conditions);
    }

    /// For when a game on a screen above may have taken its place, and perhaps ended.
    pub fn keep_again(&mut self, context: &mut Context) {
        if context.unfinished.is_none() {
            self.write(context);
        }
    }

    pub fn give_up(&self, context: &mut Context) {
        context.give_up(&self.live.conditions);
    }

    /// `game`, or once it has been lost by a mistake, that mistake.
    pub fn or_defeat<'a>(&'a self, game: Block<'a>) -> Block<'a> {
        let Some(defeat) = &self.defeat else {
            return game;
        };
        let sides = self.live.sides();
        let result = sides.headline(self.live.you().other());
        let mut scene = Scene::new(&defeat.game, Reveal::Sum).between(sides);
        if let Slip::Move(made) = &defeat.slip {
            scene.focus = Some(made.clone());
        }
        let words = format!("{} ", defeat.what_you_did()).plain() + defeat.what_would_win().good();
        let lesson =
            "Press b for the lesson that teaches this: ".plain() + defeat.lesson.title.accent();
        let mistake = group([
            board(scene, Telling::Still),
            status(group([paragraph(words), paragraph(lesson).optional()])),
        ]);
        let epilogue = stack([
            headline(&result.words, result.tone()).decoration(),
            section(format!("{}! {}", result.words, defeat.title()), mistake),
        ]);
        ending(self.live.scene(), game, epilogue)
    }

    pub fn leave_warning(&self, leaving: Action, context: &Context) -> Option<&'static str> {
        let is_kept = context.is_keeping(&self.live.conditions);
        let is_at_stake = self.live.conditions.is_at_stake();
        let question = match leaving {
            Action::New if is_at_stake => "Give up this game? That counts as a loss.",
            Action::New => "Give up this game for a new one?",
            _ if is_kept && !context.is_saving => "Leave this game? It may not be saved.",
            _ if is_kept && is_at_stake => {
                "Leave this game? It is kept, but if you play another first, it is lost."
            }
            _ if is_kept => "Leave this game? It is kept until you play another.",
            _ => "Leave this game? It is not finished.",
        };
        (is_at_stake || self.live.in_progress()).then_some(question)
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
        (Action::Retry, None) if live.conditions.counted => {
            live.conditions.id = None;
            live.conditions.counted = false;
        }
        (Action::Redo, Some(_)) => live.conditions.counted = true,
        _ => {}
    }
}
