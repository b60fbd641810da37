//! Finding a winning move, finding them all, or trying a few to see what happens.

use std::collections::BTreeSet;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::exercise::{Exercise, graded_line};
use crate::ai::{Solved, SolvedGame};
use crate::game::Move;
use crate::learn::lesson::{Graded, Wanted, grade_move, tried_move};
use crate::play::Reveal;
use crate::ui::canvas::Canvas;
use crate::ui::keys::{Action, Binding};
use crate::ui::picker::Picker;
use crate::ui::screen::Context;
use crate::ui::widgets::Scene;

pub struct Moves {
    game: SolvedGame,
    wanted: Wanted,
    needed: usize,
    found: BTreeSet<Move>,
    reveal: Reveal,
    picker: Picker,
    graded: Option<Graded>,
}

impl Moves {
    pub fn new(solved: Solved, wanted: Wanted, reveal: Reveal) -> Self {
        let needed = match wanted {
            Wanted::OneThatWins => 1,
            Wanted::AllThatWin => solved.winning_moves().count(),
            Wanted::AnyThree => solved.position().moves().take(3).count(),
        };
        let picker = Picker::new(solved.position());
        Self {
            game: SolvedGame::new(solved),
            wanted,
            needed,
            found: BTreeSet::new(),
            reveal,
            picker,
            graded: None,
        }
    }

    fn prompt(&self) -> String {
        if self.needed <= 1 {
            return "Your move.".into();
        }
        let noun = match self.wanted {
            Wanted::AnyThree => "Try",
            _ => "Winning move",
        };
        format!("{noun} {} of {}.", self.found.len() + 1, self.needed)
    }
}

impl Exercise for Moves {
    fn is_done(&self) -> bool {
        self.found.len() >= self.needed
    }

    fn bindings(&self) -> Vec<Binding> {
        let bindings = self.picker.bindings(self.game.position(), None);
        if self.graded.is_none() {
            return bindings;
        }
        bindings.into_iter().map(Binding::after_feedback).collect()
    }

    fn act(&mut self, action: Action, _context: &mut Context) {
        let Some(made) = self.picker.act(action, self.game.position()) else {
            return;
        };
        let now = self.game.now();
        let graded = if self.wanted == Wanted::AnyThree {
            tried_move(now, made, self.reveal)
        } else {
            grade_move(now, made)
        };
        let is_repeat = graded.correct && !self.found.insert(now.position().listed_form(made));
        self.graded = Some(if is_repeat {
            Graded::wrong("You have that one already. Try another.")
        } else {
            graded
        });
        if self.wanted == Wanted::OneThatWins && self.is_done() {
            self.game.play(made).ok();
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let mut scene = Scene::new(&self.game, self.reveal);
        if !self.is_done() {
            scene = scene.picking(&self.picker);
        }
        scene.draw(canvas, area);
    }

    fn status(&self) -> Vec<Line<'static>> {
        let mut lines = Vec::new();
        if !self.is_done() {
            let scene = Scene::new(&self.game, self.reveal);
            lines.push(scene.question(&self.prompt(), &self.picker));
        }
        if let Some(graded) = &self.graded {
            lines.push(match self.wanted {
                Wanted::AnyThree => graded.reason.clone().into(),
                _ => graded_line(graded),
            });
        }
        lines
    }
}
