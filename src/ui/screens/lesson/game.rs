//! A whole game against the perfect opponent: to be won, or to be audited afterward.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::audit::AuditForm;
use super::exercise::Exercise;
use crate::ai::{Solved, SolvedGame};
use crate::learn::Conditions;
use crate::learn::lesson::Task;
use crate::play::{Reveal, Rival, Starter};
use crate::ui::canvas::Canvas;
use crate::ui::keys::{self, Action, Binding};
use crate::ui::live_game::{LiveGame, labelled};
use crate::ui::screen::Context;
use crate::ui::widgets::Field;

pub struct Game {
    live: LiveGame,
    task: Task,
    audit: Option<AuditForm>,
}

impl Game {
    pub fn new(solved: Solved, task: Task, reveal: Reveal, context: &mut Context) -> Self {
        let starter = match task {
            Task::Win(starter) => starter,
            _ => Starter::Me,
        };
        let game = SolvedGame::new(solved);
        let conditions = Conditions::new(Rival::Perfect, starter, reveal);
        Self {
            live: LiveGame::new(game, conditions, context),
            task,
            audit: None,
        }
    }

    /// Unlike a retry, this also asks again who starts.
    fn restart(&mut self, context: &mut Context) {
        let start = self.live.game().start();
        *self = Self::new(start, self.task, self.live.conditions.reveal, context);
    }
}

impl Exercise for Game {
    fn is_done(&self) -> bool {
        match &self.audit {
            Some(audit) => audit.has_passed(),
            None => self.task != Task::Audit && self.live.winner() == Some(self.live.you()),
        }
    }

    fn bindings(&self) -> Vec<Binding> {
        match (&self.audit, self.live.winner()) {
            (Some(audit), _) => audit.bindings(),
            (None, Some(_)) if self.task == Task::Audit => {
                vec![
                    keys::ENTER
                        .named("check the game", "Check the game")
                        .after_feedback(),
                ]
            }
            (None, Some(_)) => vec![
                keys::ENTER
                    .named("try again", "Play it again")
                    .after_feedback(),
                keys::UNDO,
                keys::RETRY.hidden(),
            ],
            // The lesson decides how much is revealed.
            (None, None) => {
                let mut bindings = self.live.bindings();
                bindings.retain(|binding| binding.main_action() != Action::Reveal);
                bindings
            }
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match (&mut self.audit, self.live.winner(), action) {
            (Some(audit), ..) if !audit.is_over() => audit.act(action),
            (None, Some(_), Action::Confirm) if self.task == Task::Audit => {
                self.audit = Some(AuditForm::new(self.live.game()))
            }
            (_, Some(_), Action::Confirm) | (.., Action::Retry) => self.restart(context),
            (None, ..) => self.live.act(action, context),
            (Some(_), ..) => {}
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        match &self.audit {
            Some(audit) => audit.draw(canvas, area),
            None => self.live.scene().draw(canvas, area),
        }
    }

    fn status(&self) -> Vec<Line<'static>> {
        if let Some(audit) = &self.audit {
            return audit.status();
        }
        let mut status = self.live.status();
        if self.task != Task::Audit
            && self.live.has_hinted_at_a_loss()
            && let Some(hint) = status.last_mut()
        {
            let advice = "No move wins from here. Press r to start again.";
            *hint = labelled("Hint:", advice.into());
        }
        status
    }

    fn has_board(&self) -> bool {
        self.audit.is_none()
    }

    fn field(&mut self) -> Option<&mut Field> {
        self.audit.as_mut()?.field()
    }

    fn deadline(&self) -> Option<Duration> {
        self.live.deadline()
    }

    fn tick(&mut self, context: &mut Context) -> bool {
        self.live.tick(context)
    }
}
