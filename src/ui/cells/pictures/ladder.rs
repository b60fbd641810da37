//! Draws the ladder itself: a rung for each chapter, the first at the bottom.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Extent, LayoutNode};
use crate::learn::ladder::{Chapter, Climb, Level, chapters};
use crate::ui::cells::canvas::{Canvas, cells, cut_right, inset, middle, part, rows_of};
use crate::ui::cells::memory::Axis;
use crate::ui::cells::text::line;
use crate::ui::cells::theme;
use crate::ui::input::Action;
use crate::ui::page::stars;

const TITLE_WIDTH: u16 = 19;
const LADDER_WIDTH: u16 = 57;
const WIDTH_FOR_TITLES: u16 = 66;
/// The most rows from one rung to the next.
const WIDEST_PITCH: u16 = 4;
/// With this much of a rung, a level's label has spaces around it, and with more, inside it too.
const WIDTH_FOR_MARGINS: u16 = 7;
const WIDTH_FOR_SPACE: u16 = 9;

pub fn node<'a>(climb: &'a Climb, chosen: &'a Level) -> LayoutNode<'a> {
    let full = TITLE_WIDTH + LADDER_WIDTH;
    let rungs = cells(chapters().len());
    let height = Extent::new(1, 3, rungs, (rungs - 1) * WIDEST_PITCH + 3);
    LayoutNode::drawing(
        Extent::new(30, 30, full, full),
        height,
        move |canvas, area| Rungs { climb, chosen }.draw(canvas, area),
    )
}

struct Rungs<'a> {
    climb: &'a Climb,
    chosen: &'a Level,
}

impl Rungs<'_> {
    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let all = chapters().len();
        let shown = canvas.memory.scrolls.window(
            Axis::Chapters,
            all,
            self.chosen.chapter,
            area.height.into(),
        );
        let gaps = cells(shown.len()).saturating_sub(1);
        let pitch = (area.height.saturating_sub(1) / gaps.max(1)).clamp(1, WIDEST_PITCH);
        // The rails reach past the last rungs, where there is room.
        let overhang = u16::from(area.height > gaps * pitch + 2);
        let rows = gaps * pitch + 1 + 2 * overhang;
        let has_titles = area.width >= WIDTH_FOR_TITLES;
        let title_width = if has_titles { TITLE_WIDTH } else { 0 };
        let whole = middle(area, title_width + LADDER_WIDTH, rows);
        let (titles, ladder) = cut_right(whole, whole.width - title_width);
        for (rung, index) in (0..).zip(shown.rev()) {
            let chapter = &chapters()[index];
            let y = overhang + rung * pitch;
            let is_passed = chapter
                .levels
                .iter()
                .all(|level| self.climb.is_passed(level));
            let rail = if is_passed {
                chapter_style(index)
            } else {
                theme::BORDER
            };
            // Each rung's colour reaches down to the rung below.
            let top = if rung == 0 { 0 } else { y };
            for y in top..y + pitch {
                canvas.write(ladder, 0, y, "┃", rail);
                canvas.right(ladder, y, Span::styled("┃", rail));
            }
            canvas.write(ladder, 0, y, "┣", rail);
            canvas.right(ladder, y, Span::styled("┫", rail));
            let tick = if is_passed { "✓ " } else { "" };
            let title = vec![
                Span::styled(tick, theme::GOOD),
                Span::styled(format!("{}  ", chapter.title), chapter_style(index)),
            ];
            canvas.right(titles, y, title);
            let row = rows_of(ladder, y, 1);
            self.draw_rung(canvas, inset(row, 1, 0), chapter);
        }
    }

    fn draw_rung(&self, canvas: &mut Canvas, row: Rect, chapter: &Chapter) {
        let count = cells(chapter.levels.len());
        for (index, level) in (0..).zip(&chapter.levels) {
            let [left, right] = [index, index + 1].map(|edge| edge * row.width / count);
            let place = part(row, left, 0, right - left, 1);
            let is_passed = self.climb.is_passed(level);
            let style = if is_passed {
                chapter_style(level.chapter)
            } else {
                theme::BORDER
            };
            canvas.write(place, 0, 0, "━".repeat(place.width.into()), style);
            canvas.centre(place, 0, self.label(level, row.width / count));
            canvas.hit(place, Action::Choose(level.number));
        }
    }

    fn label(&self, level: &Level, width: u16) -> Line<'static> {
        let margin = if width >= WIDTH_FOR_MARGINS { " " } else { "" };
        let space = if width >= WIDTH_FOR_SPACE { " " } else { "" };
        let number = format!("{margin}{:>2}{space}", level.number);
        let mut label = Line::from(Span::styled(number, theme::PLAIN));
        label.extend(stars(self.climb.stars(level)).iter().flat_map(line));
        label.push_span(margin);
        if level.number == self.chosen.number {
            for span in &mut label.spans {
                span.style = theme::SELECTED;
            }
        }
        label
    }
}

fn chapter_style(chapter: usize) -> Style {
    theme::column(cells(chapter).into())
}
