//! The page for a level that has been won: its stars, and what comes next.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::learn::ladder::{Attempt, Level, MOST_STARS, RUN};
use crate::text::{capital, count};
use crate::ui::canvas::{Canvas, cells, cut_bottom, cut_top, inset, middle, part, rows_for};
use crate::ui::theme;
use crate::ui::widgets::{Star, caption};

/// The sizes that go together on one page.
struct Scale {
    least_height: u16,
    headline_rows: u16,
    star_rows: u16,
    /// The columns for one star and its words.
    pitch: u16,
    /// Blank rows between the parts.
    gap: u16,
}

/// Largest first.
const SCALES: [Scale; 3] = [
    Scale {
        least_height: 36,
        headline_rows: 9,
        star_rows: 14,
        pitch: 36,
        gap: 2,
    },
    Scale {
        least_height: 20,
        headline_rows: 4,
        star_rows: 8,
        pitch: 24,
        gap: 1,
    },
    Scale {
        least_height: 0,
        headline_rows: 1,
        star_rows: 5,
        pitch: 20,
        gap: 0,
    },
];

pub struct Prize {
    pub level: &'static Level,
    pub attempt: Attempt,
    pub sequel: Sequel,
}

#[derive(Clone, Copy)]
pub enum Sequel {
    /// So many in a row, at a level that needs more.
    Run {
        wins: usize,
    },
    Level(&'static Level),
    /// The first level of the next chapter.
    Chapter(&'static Level),
    Top,
}

impl Prize {
    fn headline(&self) -> &'static str {
        match self.sequel {
            Sequel::Run { .. } | Sequel::Level(_) => "You win!",
            Sequel::Chapter(_) => "Chapter done!",
            Sequel::Top => "The top!",
        }
    }

    fn what_comes_next(&self) -> Line<'static> {
        let (lead, news) = match self.sequel {
            Sequel::Run { wins } => (
                format!("{} in a row. ", count(wins, "win")),
                format!("{} more to end the chapter.", RUN - wins),
            ),
            Sequel::Level(next) | Sequel::Chapter(next) => {
                ("Next: ".into(), format!("{}. {}", next.number, next.title))
            }
            Sequel::Top => (String::new(), "There is no level above this.".into()),
        };
        Line::from(vec![lead.into(), Span::styled(news, theme::ACCENT)])
    }

    fn goals(&self) -> [String; MOST_STARS] {
        let [win, clean, mut third] = self.level.goals().map(|goal| capital(&goal));
        if self.level.par.is_some() {
            third += &format!(" (you: {:.1})", self.attempt.thought().as_secs_f64());
        }
        [win, clean, third]
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let area = inset(area, 1, 0);
        let mut scales = SCALES
            .iter()
            .filter(|scale| scale.least_height <= area.height);
        let Some(scale) = scales.next() else {
            return;
        };
        let pitch = scale.pitch.min(area.width / cells(MOST_STARS));
        let goals = self.goals();
        let goal_width = pitch.saturating_sub(1);
        let rows_of = |goal: &String| rows_for(goal.as_str(), goal_width);
        let goal_rows = goals.iter().map(rows_of).max().unwrap_or(1);
        let rows = scale.headline_rows + scale.star_rows + goal_rows + 3 * scale.gap + 2;

        let page = middle(area, area.width, rows);
        let (headline, rest) = cut_top(page, scale.headline_rows + scale.gap);
        canvas.banner(headline, self.headline(), theme::GOOD);
        let (rest, foot) = cut_bottom(rest, 1 + scale.gap);
        let mut news = self.what_comes_next();
        let result = format!("You win {}. ", count(self.attempt.stars(), "star"));
        if result.len() + news.width() <= foot.width.into() {
            news.spans.insert(0, result.into());
        }
        canvas.centre(foot, scale.gap, news);
        let row = middle(rest, pitch * cells(MOST_STARS), rest.height);
        let star_rows = scale.star_rows.min(row.height.saturating_sub(goal_rows));
        let stars = Star::row(self.attempt.stars());
        for (index, (star, goal)) in (0..).zip(stars.into_iter().zip(goals)) {
            let column = part(row, index * pitch, 0, goal_width, row.height);
            let (picture, words) = cut_top(column, star_rows);
            star.draw(canvas, picture);
            let style = match star {
                Star::Won => theme::STRONG,
                Star::Unwon => theme::MUTED,
            };
            caption(
                canvas,
                cut_top(words, scale.gap).1,
                Span::styled(goal, style),
            );
        }
    }
}
