//! What the analysis board shows: the position with its verdict, and panels of working beneath.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Explore, MOVES_LISTED};
use crate::ai::explain::{self, Terms};
use crate::play::Reveal;
use crate::text::{count, join};
use crate::ui::canvas::{Canvas, cells, cut_bottom, cut_top, inset, part, rows_for};
use crate::ui::keys::Action;
use crate::ui::theme;
use crate::ui::widgets::{Scene, mex_working, section, verdict_line};

const STEPS_SHOWN: usize = 4;
/// A shorter area shows the board or a panel, and not both.
const FULL_HEIGHT: u16 = 20;
const PANEL_WIDTH: u16 = 38;
const LEAST_PANEL_HEIGHT: u16 = 6;
const VERDICT_ROWS: u16 = 2;
/// About how many rows a winning move takes with its reason.
const ROWS_A_MOVE: u16 = 2;

type Page = fn(&Explore, &mut Canvas, Rect);

impl Explore {
    pub(super) fn draw_pages(&self, canvas: &mut Canvas, area: Rect) {
        let mut pages: Vec<Page> = vec![Self::draw_moves, Self::draw_mex];
        if self.series.is_wanted() {
            pages.push(Self::draw_sequence);
        }
        let mut panels = area;
        let mut across = usize::from(area.width / PANEL_WIDTH).clamp(1, pages.len());
        if area.height < FULL_HEIGHT {
            pages.insert(0, Self::draw_position);
            across = 1;
        } else {
            let (top, bottom) = cut_bottom(area, LEAST_PANEL_HEIGHT.max(area.height / 5));
            self.draw_position(canvas, top);
            panels = bottom;
        }
        self.paged.set(across < pages.len());

        // Only the last place turns.
        let turning = &mut pages[across - 1..];
        turning.rotate_left(self.page % turning.len());
        let width = panels.width / cells(across);
        for (index, page) in (0..).zip(&pages[..across]) {
            page(
                self,
                canvas,
                part(panels, index * width, 0, width, panels.height),
            );
        }
    }

    fn draw_position(&self, canvas: &mut Canvas, area: Rect) {
        let mut scene = Scene::new(&self.game, Reveal::Sum);
        scene.cursor = Some(self.slot.pile);
        scene.stack = Some(self.slot.dimension);
        scene.focus = self.shown.map(|index| self.winning[index].clone());

        let mut verdict = verdict_line(self.game.now());
        let width = inset(area, 1, 0).width;
        if rows_for(verdict.clone(), width) < VERDICT_ROWS {
            verdict.push_span(Span::styled(format!("  {}", self.steps()), theme::MUTED));
        }
        let rows = rows_for(verdict.clone(), width).max(VERDICT_ROWS);
        let (board, words) = cut_bottom(area, rows);
        scene.draw_board(canvas, board);
        canvas.prose(inset(words, 1, 0), verdict);
    }

    /// The XOR a step at a time. With many piles, the steps up to the chosen one.
    fn steps(&self) -> String {
        let solved = self.game.now();
        let steps = explain::xor_steps(solved);
        let so_far = &solved.position().piles()[..=self.slot.pile];
        let terms: usize = so_far.iter().map(|pile| solved.nim_piles(pile).len()).sum();
        let end = terms.saturating_sub(1).max(STEPS_SHOWN).min(steps.len());
        let start = end.saturating_sub(STEPS_SHOWN);
        let mut shown: Vec<&str> = steps[start..end].iter().map(String::as_str).collect();
        if start > 0 {
            shown.insert(0, "...");
        }
        if end < steps.len() {
            shown.push("...");
        }
        join(shown, ", ")
    }

    fn draw_moves(&self, canvas: &mut Canvas, area: Rect) {
        let more = if self.winning.len() == MOVES_LISTED {
            "At least "
        } else {
            ""
        };
        let title = format!("{more}{}", count(self.winning.len(), "winning move"));
        let mut rest = section(canvas, inset(area, 1, 0), &title);
        if self.game.position().is_over() && self.winning.is_empty() {
            canvas.prose(rest, "No move is left.");
        } else if self.winning.is_empty() {
            canvas.prose(rest, "Every move leaves a W position.");
        }
        // The list turns a page at a time, so that it stays still under the mouse.
        let per_page = usize::from(rest.height / ROWS_A_MOVE).max(1);
        let first = self.shown.unwrap_or(0) / per_page * per_page;
        let mut unlisted = self.winning.len() - first;
        for (index, made) in self.winning.iter().enumerate().skip(first).take(per_page) {
            let style = if self.shown == Some(index) {
                theme::ACCENT
            } else {
                theme::PLAIN
            };
            let words = explain::move_with_reason(self.game.now(), made, Terms::Letters);
            let text = Span::styled(words, style);
            let (row, below) = cut_top(rest, rows_for(text.clone(), rest.width));
            rest = below;
            canvas.prose(row, text);
            canvas.hit(row, Action::Choose(index));
            unlisted -= 1;
        }
        if unlisted > 0 {
            let more = Line::styled(format!(" w: {unlisted} more"), theme::MUTED);
            canvas.right(inset(area, 1, 0), 0, more);
        }
    }

    fn draw_mex(&self, canvas: &mut Canvas, area: Rect) {
        let rule = self.pile().rule().title();
        let title = format!("mex of pile {} · {rule}", self.slot.pile + 1);
        let inner = section(canvas, inset(area, 1, 0), &title);
        mex_working(canvas, inner, self.game.now(), self.pile());
    }

    fn draw_sequence(&self, canvas: &mut Canvas, area: Rect) {
        let inner = section(canvas, inset(area, 1, 0), "Grundy values");
        self.series
            .draw(self.game.now(), self.pile(), canvas, inner);
    }
}
