//! A position in which one move is to be chosen.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::ai::SolvedGame;
use crate::game::{Move, written_move};
use crate::learn::drill::{Kind, Problem};
use crate::play::{Reveal, Rival};
use crate::ui::canvas::Canvas;
use crate::ui::keys::{Action, Binding};
use crate::ui::picker::Picker;
use crate::ui::widgets::{Scene, Sides, stage, status_under};

pub struct Board {
    game: SolvedGame,
    picker: Picker,
    is_touched: bool,
    chosen: Option<Move>,
}

impl Board {
    pub fn of(problem: &Problem) -> Option<Self> {
        if problem.question.kind() != Kind::Move {
            return None;
        }
        let start = problem.solved()?;
        Some(Self {
            picker: Picker::new(start.position()),
            game: SolvedGame::new(start),
            is_touched: false,
            chosen: None,
        })
    }

    pub fn bindings(&self, enter: Binding) -> Vec<Binding> {
        self.picker.bindings(self.game.position(), Some(enter))
    }

    /// Whether the player has put the cursor where it is.
    pub fn is_touched(&self) -> bool {
        self.is_touched
    }

    /// Returns a move once it is chosen, as it would be typed.
    pub fn act(&mut self, action: Action) -> Option<String> {
        let position = self.game.position();
        self.is_touched = true;
        self.chosen = self.picker.act(action, position);
        Some(written_move(position, self.chosen.as_ref()?))
    }

    /// The working shows only once the move has been given.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, mut words: Vec<Line<'static>>) {
        let scene = match self.chosen {
            None => {
                let scene = Scene::new(&self.game, Reveal::None).picking(&self.picker);
                words.insert(0, scene.question("Find a winning move.", &self.picker));
                scene
            }
            Some(_) => {
                let sides = Sides::against(Rival::Perfect, self.game.game().to_move());
                let mut scene = Scene::new(&self.game, Reveal::Sum).between(sides);
                scene.focus = self.chosen.clone();
                scene
            }
        };
        words.retain(|line| line.width() > 0);
        let board = status_under(canvas, stage(area), words);
        scene.draw_board(canvas, board);
    }
}
