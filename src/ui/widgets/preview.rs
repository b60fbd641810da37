//! A step's board, beside the list that it is chosen from.

use ratatui::layout::Rect;

use super::Scene;
use crate::ai::SolvedGame;
use crate::learn::lesson::Step;
use crate::play::Reveal;
use crate::ui::canvas::Canvas;

/// It reveals no more than the step will.
pub fn preview(canvas: &mut Canvas, area: Rect, step: &Step) {
    if let Some((_, solved)) = &step.task {
        let game = SolvedGame::new(solved.clone());
        Scene::new(&game, step.reveal.min(Reveal::Groups)).draw_board(canvas, area);
    }
}
