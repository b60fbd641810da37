//! A vote's board with a bar chart of its votes. Every move that got a vote has its row.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::activity::Answers;
use crate::class::{Candidate, Vote};
use crate::game::Move;
use crate::text::{align_left, capital, width};
use crate::ui::canvas::{
    Canvas, LARGE_LETTER_WIDTH, cells, cut_bottom, cut_right, cut_top, inset, middle, part,
};
use crate::ui::theme;
use crate::ui::widgets::{Columns, Scene, TITLE_ROWS, bar, beam, section};

/// The rows that a line of large letters takes.
const LARGE_ROWS: u16 = 4;
/// Beside a large row's letters.
const BEAM_WIDTH: u16 = 24;
/// For "was 12" in large letters.
const BEFORE_WIDTH: u16 = 7 * LARGE_LETTER_WIDTH;
const LEAST_BOARD_WIDTH: u16 = 44;
pub const LEAST_BOARD_HEIGHT: u16 = 7;
const BAR_WIDTH: u16 = 24;
const WIDEST_SMALL_CHART: u16 = 110;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lettering {
    Small,
    /// As many rows as there is room for, the most popular first.
    Large,
}

pub struct Tally<'a> {
    pub vote: &'a Vote,
    pub answers: Answers,
    pub pointed: Option<Move>,
    pub lettering: Lettering,
}

impl Tally<'_> {
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, scene: &Scene) {
        let candidates = self.vote.tally();
        let letters = candidates.iter().map(|it| self.large_text(it).len()).max();
        let Some(letters) = letters else {
            return scene.draw(canvas, area);
        };
        let area = inset(area, 1, 0);
        let letters_width = cells(letters) * LARGE_LETTER_WIDTH;
        let sample = part(area, 0, 0, letters_width, LARGE_ROWS);
        let is_large = self.lettering == Lettering::Large
            && candidates
                .iter()
                .all(|it| canvas.fits_large(sample, &self.large_text(it)));
        if is_large {
            self.draw_large(canvas, area, scene, &candidates, letters_width);
        } else {
            self.draw_small(canvas, area, scene, &candidates);
        }
    }

    fn title(&self) -> &'static str {
        if self.vote.is_repeated() {
            "Votes, the second time"
        } else {
            "Votes"
        }
    }

    fn draw_small(&self, canvas: &mut Canvas, area: Rect, scene: &Scene, candidates: &[Candidate]) {
        let columns = self.small_rows(candidates, 0);
        let width = area.width.min(WIDEST_SMALL_CHART);
        let rows = cells(candidates.len())
            .min(area.height / 2)
            .max(columns.least_height(width));
        let (board, mut chart) = cut_bottom(area, TITLE_ROWS + rows + 1);
        if board.height >= LEAST_BOARD_HEIGHT {
            scene.draw(canvas, board);
        } else {
            chart = area;
        }
        let inner = section(canvas, middle(chart, width, chart.height), self.title());
        columns.draw(canvas, inner);
    }

    fn draw_large(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        scene: &Scene,
        candidates: &[Candidate],
        letters_width: u16,
    ) {
        let height = |large: usize, width: u16| {
            cells(large) * LARGE_ROWS + self.small_rows(candidates, large).least_height(width)
        };
        // Moves with as many votes have letters of one size.
        let splits_a_tie = |large: usize| {
            let next = candidates.get(large).filter(|_| large > 0);
            next.is_some_and(|next| next.votes == candidates[large - 1].votes)
        };
        let large_rows = |width: u16, room: u16| {
            let fits = |&large: &usize| height(large, width) <= room && !splits_a_tie(large);
            (0..=candidates.len()).rfind(fits).unwrap_or(0)
        };
        let wanted = height(candidates.len(), area.width) + TITLE_ROWS;
        let least = height(0, area.width) + TITLE_ROWS;
        let before_width = if self.vote.is_repeated() {
            BEFORE_WIDTH
        } else {
            0
        };
        let chart_width = letters_width + before_width + BEAM_WIDTH;
        let (board, chart) = if area.width >= chart_width + LEAST_BOARD_WIDTH {
            let (board, chart) = cut_right(area, chart_width);
            (board, middle(chart, chart.width, wanted))
        } else if area.height >= least + LARGE_ROWS + LEAST_BOARD_HEIGHT {
            let large = large_rows(area.width, area.height - LEAST_BOARD_HEIGHT - TITLE_ROWS);
            cut_bottom(area, height(large, area.width) + TITLE_ROWS)
        } else {
            (Rect::ZERO, middle(area, area.width, wanted))
        };
        if !board.is_empty() {
            scene.draw(canvas, board);
        }
        let mut rest = section(canvas, chart, self.title());
        let large = large_rows(rest.width, rest.height);
        for candidate in &candidates[..large] {
            let row;
            (row, rest) = cut_top(rest, LARGE_ROWS);
            self.draw_large_row(
                canvas,
                row,
                candidate,
                share(candidate, candidates),
                letters_width,
            );
        }
        self.small_rows(candidates, large).draw(canvas, rest);
    }

    fn draw_large_row(
        &self,
        canvas: &mut Canvas,
        row: Rect,
        candidate: &Candidate,
        share: f64,
        letters_width: u16,
    ) {
        let style = self.style(candidate);
        let mut write = |x: u16, text: &str, style: Style| {
            let place = part(
                row,
                x,
                0,
                cells(text.len()) * LARGE_LETTER_WIDTH,
                LARGE_ROWS,
            );
            canvas.banner(place, text, style);
        };
        let label_style = if self.is_marked(candidate) {
            style
        } else {
            theme::PLAIN
        };
        write(0, &self.short_label(candidate), label_style);
        let votes = candidate.votes.to_string();
        write(
            letters_width - cells(votes.len()) * LARGE_LETTER_WIDTH,
            &votes,
            style,
        );
        let mut beside = part(row, letters_width + 1, 0, row.width, LARGE_ROWS);
        if let Some(before) = candidate.before {
            let words = format!("was {before}");
            if beside.width >= BEFORE_WIDTH + BEAM_WIDTH / 3 {
                canvas.banner(
                    part(beside, 0, 0, BEFORE_WIDTH, LARGE_ROWS),
                    &words,
                    theme::MUTED,
                );
                beside = part(beside, BEFORE_WIDTH, 0, beside.width, LARGE_ROWS);
            } else {
                canvas.write(beside, 0, LARGE_ROWS / 2, words, theme::STRONG);
            }
        }
        beam(canvas, cut_top(beside, LARGE_ROWS / 2).0, share, style);
    }

    fn is_marked(&self, candidate: &Candidate) -> bool {
        self.answers == Answers::Shown && self.vote.game.now().wins(&candidate.made)
    }

    fn style(&self, candidate: &Candidate) -> Style {
        match self.answers {
            _ if self.is_marked(candidate) => theme::GOOD,
            Answers::Shown => theme::MUTED,
            Answers::Hidden => theme::ACCENT,
        }
    }

    fn label(&self, candidate: &Candidate) -> String {
        capital(&self.vote.game.position().words(&candidate.made))
    }

    /// The move in as few letters as say it. The colon keeps "Take 2" apart from its 19 votes.
    fn short_label(&self, candidate: &Candidate) -> String {
        let label = self.label(candidate) + ":";
        match self.vote.game.position().piles() {
            [_] => label.replace(" from pile 1", ""),
            _ => label.replace(" from pile ", ", pile "),
        }
    }

    /// All that a large row has in large letters.
    fn large_text(&self, candidate: &Candidate) -> String {
        format!("{} {:>2}", self.short_label(candidate), candidate.votes)
    }

    /// All but the first `large` of the tally.
    fn small_rows(&self, tally: &[Candidate], large: usize) -> Columns<'static> {
        let candidates = &tally[large..];
        let labels = Vec::from_iter(candidates.iter().map(|it| self.label(it)));
        let longest = labels.iter().map(|label| width(label)).max().unwrap_or(0);
        let (mut full, mut short) = (Vec::new(), Vec::new());
        for (candidate, label) in candidates.iter().zip(labels) {
            let style = self.style(candidate);
            let pointer = if self.pointed.as_ref() == Some(&candidate.made) {
                "▸ "
            } else {
                "  "
            };
            let before = candidate.before.map(|before| format!(" {before:>2} →"));
            let mut line = Line::from(vec![
                Span::styled(pointer, theme::ACCENT),
                align_left(&label, longest).into(),
                Span::styled(before.unwrap_or_default(), theme::MUTED),
                Span::styled(format!(" {:>2} ", candidate.votes), style.bold()),
            ]);
            let mut with_bar = line.clone();
            let (tick, mark) = if self.is_marked(candidate) {
                ("✓", "✓ best ")
            } else {
                ("", "")
            };
            line.push_span(Span::styled(tick, style));
            if self.answers == Answers::Shown {
                with_bar.push_span(Span::styled(format!("{mark:7}"), style));
            }
            with_bar.extend(bar(share(candidate, tally), BAR_WIDTH, style).spans);
            full.push(with_bar);
            short.push(line);
        }
        Columns::of(vec![full, short])
    }
}

/// Of the votes of the leader, who is first in the tally.
fn share(candidate: &Candidate, tally: &[Candidate]) -> f64 {
    let most = tally.first().map_or(0, |leader| leader.votes);
    candidate.votes as f64 / most.max(1) as f64
}
