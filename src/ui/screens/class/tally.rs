//! A vote's board above a bar chart of its votes.

use ratatui::layout::Rect;

use super::activity::Answers;
use crate::class::{Candidate, Vote};
use crate::game::Move;
use crate::text::{capital, shorten};
use crate::ui::canvas::{Canvas, cells, cut_bottom, inset, middle, part, window};
use crate::ui::widgets::{Scene, TITLE_ROWS, bar, beam, section};
use crate::ui::{Glyphs, theme};

/// Large letters need this height, and this width beside the labels.
const LARGE_MIN_HEIGHT: u16 = 38;
const LARGE_MIN_SPARE_WIDTH: u16 = 70;
/// The columns that a large letter takes, and the rows that a line of them takes.
const LARGE_LETTER_WIDTH: u16 = 4;
const LARGE_ROW_HEIGHT: u16 = 5;

/// Below this height the chart takes the board's place.
const BOARD_MIN_HEIGHT: u16 = 13;
/// The title, and a blank row under the chart.
const SURROUND_ROWS: u16 = TITLE_ROWS + 1;
const WIDEST_SMALL_CHART: u16 = 110;
const POINTER_WIDTH: u16 = 2;
const COUNT_LETTERS: u16 = 4;
/// Small labels are cut short to leave this much of the row.
const BESIDE_LABEL_WIDTH: u16 = 12;

/// Of one width, so that the bars line up.
const WINNING_MARK: &str = "✓ best";
const NO_MARK: &str = "      ";

pub struct Tally<'a> {
    pub vote: &'a Vote,
    pub answers: Answers,
    /// The move that is pointed at, and kept in view.
    pub pointed: Option<Move>,
}

/// What the rows of one chart have in common.
struct RowLayout {
    label_width: u16,
    /// Labels are padded to one length, so that they line up when each is centred.
    label_letters: u16,
    count_width: u16,
    /// The votes that fill a bar.
    most_votes: usize,
}

impl Tally<'_> {
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, scene: &Scene) {
        let candidates = self.vote.tally();
        let lengths = candidates
            .iter()
            .map(|candidate| self.label(candidate.made).len());
        let longest = cells(lengths.max().unwrap_or(0));
        let is_large = canvas.glyphs == Glyphs::Unicode
            && area.height >= LARGE_MIN_HEIGHT
            && area.width >= LARGE_LETTER_WIDTH * longest + LARGE_MIN_SPARE_WIDTH;
        let row_height = if is_large { LARGE_ROW_HEIGHT } else { 1 };

        let (board, chart) = cut_bottom(area, chart_height(area, candidates.len(), row_height));
        if !board.is_empty() {
            scene.draw(canvas, board);
        }
        let (chart, _) = cut_bottom(inset(chart, 1, 0), SURROUND_ROWS - TITLE_ROWS);
        let width = if is_large {
            chart.width
        } else {
            WIDEST_SMALL_CHART
        };
        let inner = section(canvas, middle(chart, width, chart.height), "Votes");

        let label_width = if is_large {
            LARGE_LETTER_WIDTH * longest
        } else {
            longest.min(inner.width.saturating_sub(BESIDE_LABEL_WIDTH))
        };
        let letter_width = if is_large { LARGE_LETTER_WIDTH } else { 1 };
        let layout = RowLayout {
            label_width,
            label_letters: longest.min(label_width),
            count_width: COUNT_LETTERS * letter_width,
            most_votes: candidates.first().map_or(1, |leader| leader.votes),
        };
        let focus = candidates
            .iter()
            .position(|candidate| Some(candidate.made) == self.pointed)
            .unwrap_or(0);
        let visible = window(candidates.len(), focus, (inner.height / row_height).into());
        for (index, &candidate) in (0..).zip(&candidates[visible]) {
            let row = part(inner, 0, index * row_height, inner.width, row_height);
            self.draw_row(canvas, row, candidate, &layout);
        }
    }

    fn label(&self, made: Move) -> String {
        capital(&self.vote.game.position().words(made))
    }

    fn draw_row(&self, canvas: &mut Canvas, row: Rect, candidate: Candidate, layout: &RowLayout) {
        let Candidate { made, votes } = candidate;
        let is_large = row.height == LARGE_ROW_HEIGHT;
        let (mark, style) = match self.answers {
            Answers::Shown if self.vote.game.now().wins(made) => (WINNING_MARK, theme::GOOD),
            // A large bar in plain ink would outshine the winner, and a thin grey one would vanish.
            Answers::Shown if is_large => (NO_MARK, theme::MUTED),
            Answers::Shown => (NO_MARK, theme::PLAIN),
            Answers::Hidden => ("", theme::ACCENT),
        };
        let y = row.height / 2;
        if self.pointed == Some(made) {
            canvas.write(row, 0, y, "▸", theme::ACCENT);
        }
        let mut x = POINTER_WIDTH;

        let label = shorten(&self.label(made), layout.label_width.into());
        let letters = usize::from(layout.label_letters);
        let label_area = part(row, x, 0, layout.label_width, row.height);
        canvas.banner(label_area, &format!("{label:letters$}"), theme::PLAIN);
        x += layout.label_width;

        let count_area = part(row, x, 0, layout.count_width, row.height);
        canvas.banner(count_area, &format!("{votes:>3}"), style);
        x += layout.count_width;

        let mark_area = canvas.write(row, x, y, mark, style);
        x += mark_area.width + 1;

        let share = votes as f64 / layout.most_votes as f64;
        let rest = part(row, x, 0, row.width, row.height);
        if is_large {
            beam(canvas, inset(rest, 0, 1), share, style);
        } else {
            canvas.put(rest, 0, y, bar(share, rest.width, style));
        }
    }
}

/// The rows take at most half of an area that also has room for the board.
fn chart_height(area: Rect, candidates: usize, row_height: u16) -> u16 {
    if candidates == 0 {
        return 0;
    }
    if area.height < BOARD_MIN_HEIGHT {
        return area.height;
    }
    let rows = cells(candidates).min(area.height / 2 / row_height);
    rows * row_height + SURROUND_ROWS
}
