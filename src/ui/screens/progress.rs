//! What has been done so far, and what to practise next. A part with nothing to say is left out.

use std::cell::Cell;

use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Row, Table};

use crate::learn::drill::DrillPlan;
use crate::learn::lesson::Lesson;
use crate::learn::{Stats, ladder};
use crate::ui::canvas::{Canvas, cells, cut_bottom, cut_right, cut_top, inset, middle, part};
use crate::ui::keys::{self, Action, Binding};
use crate::ui::screen::{Context, Heading, Screen};
use crate::ui::widgets::{Trend, bar, closing};
use crate::ui::{Destination, theme};

const WIDEST_PAGE: u16 = 110;
/// A narrower page has room for one chart at a time.
const WIDTH_FOR_TWO_CHARTS: u16 = 58;
const LEAST_CHART_ROWS: u16 = 5;
/// Charts leave a row free above the page and below it.
const BLANK_ROWS: u16 = 2;
const MOST_CHART_ROWS: u16 = 14;
/// Blank columns between two things side by side.
const GUTTER: u16 = 4;
/// The widths of the table's columns before the bar, and of the space after each.
const COLUMN_WIDTHS: [u16; 5] = [7, 6, 5, 7, 6];
const COLUMN_GAP: u16 = 1;
/// A narrower bar could not be read.
const NARROWEST_BAR: u16 = 8;
/// A total's words over its bar.
const TOTAL_ROWS: u16 = 2;
const LEAST_TOTAL_PITCH: u16 = 20;
const NO_ANSWERS: &str = "No drill answers yet. Press Enter to begin.";

/// What a small window shows at one time.
#[derive(Clone, Copy)]
enum Page<'a> {
    Kinds,
    Chart(&'a Trend),
    Totals,
}

/// So many out of so many.
struct Total {
    done: usize,
    of: usize,
    what: &'static str,
}

pub struct Progress {
    stats: Stats,
    trends: Option<[Trend; 2]>,
    /// Counts the pages turned in a small window.
    turned: usize,
    is_paged: Cell<bool>,
}

impl Progress {
    pub fn new(context: &mut Context) -> Self {
        let today = context.today();
        let stats = context.history.stats(today);
        Self {
            trends: Trend::both(&stats),
            stats,
            turned: 0,
            is_paged: Cell::new(false),
        }
    }

    fn totals(&self) -> Vec<Total> {
        let lessons = Total {
            done: self.stats.built_in_lessons_finished,
            of: Lesson::BUILT_IN_COUNT,
            what: "lessons",
        };
        let games = Total {
            done: self.stats.games_won,
            of: self.stats.games,
            what: "won",
        };
        let stars = Total {
            done: self.stats.stars,
            of: ladder::all_stars(),
            what: "stars",
        };
        let facts = Total {
            done: self.stats.fluent_facts(),
            of: self.stats.facts.len(),
            what: "facts",
        };
        let mut totals = vec![stars, lessons, facts];
        totals.retain(|total| total.done > 0);
        if games.of > 0 {
            totals.push(games);
        }
        totals
    }

    fn pages(&self) -> Vec<Page<'_>> {
        let mut pages = Vec::new();
        if self.stats.answered > 0 {
            pages.push(Page::Kinds);
        }
        pages.extend(self.trends.iter().flatten().map(Page::Chart));
        if !self.totals().is_empty() {
            pages.push(Page::Totals);
        }
        pages
    }

    /// The table's rows, with its heading.
    fn table_rows(&self) -> u16 {
        let tried = self.stats.kinds.iter().filter(|kind| kind.answered > 0);
        match tried.count() {
            0 => 0,
            kinds => 1 + cells(kinds),
        }
    }

    fn advice(&self) -> Line<'static> {
        match self.stats.weakest {
            Some(kind) => Line::from(vec![
                "Practise next: ".into(),
                Span::styled(kind.to_string(), theme::ACCENT),
            ]),
            None if self.stats.answered == 0 => "No drill answers yet.".into(),
            None => Line::styled("No weakest drill yet.", theme::MUTED),
        }
    }

    /// They stand side by side if they can.
    fn rows_for_totals(&self, width: u16) -> u16 {
        let totals = cells(self.totals().len());
        if totals * LEAST_TOTAL_PITCH <= width + GUTTER {
            totals.min(1) * TOTAL_ROWS
        } else {
            totals * TOTAL_ROWS
        }
    }

    fn draw_totals(&self, canvas: &mut Canvas, area: Rect) {
        let totals = self.totals();
        let pitch = (area.width + GUTTER) / cells(totals.len()).max(1);
        let is_stacked = self.rows_for_totals(area.width) > TOTAL_ROWS;
        for (index, Total { done, of, what }) in (0..).zip(totals) {
            let place = if is_stacked {
                part(area, 0, index * TOTAL_ROWS, area.width, TOTAL_ROWS)
            } else {
                part(
                    area,
                    index * pitch,
                    0,
                    pitch.saturating_sub(GUTTER),
                    TOTAL_ROWS,
                )
            };
            let count = Span::styled(format!("{done} of {of} "), theme::STRONG);
            canvas.put(place, 0, 0, vec![count, what.into()]);
            let share = done as f64 / of as f64;
            canvas.put(place, 0, 1, bar(share, place.width, theme::ACCENT));
        }
    }

    fn draw_kinds(&self, canvas: &mut Canvas, area: Rect) {
        let text_width: u16 = COLUMN_WIDTHS.iter().map(|width| width + COLUMN_GAP).sum();
        let spare = area.width.saturating_sub(text_width);
        let bar_width = if spare >= NARROWEST_BAR { spare } else { 0 };
        let mut rows = Vec::new();
        for stats in self.stats.kinds.iter().filter(|stats| stats.answered > 0) {
            let style = if Some(stats.kind) == self.stats.weakest {
                theme::ACCENT
            } else {
                theme::PLAIN
            };
            rows.push(Row::new([
                Line::styled(stats.kind.to_string(), style),
                right(stats.answered),
                right(stats.bits),
                right(format!("{:.1} s", stats.recent.median_seconds)),
                right(format!("{:.0}%", 100.0 * stats.recent.accuracy)),
                bar(stats.recent.accuracy, bar_width, theme::GOOD),
            ]));
        }
        let header = Row::new([
            Line::from("drill"),
            right("asked"),
            right("bits"),
            right("time"),
            right("right"),
        ]);
        let widths = Constraint::from_lengths(COLUMN_WIDTHS.into_iter().chain([bar_width]));
        let table = Table::new(rows, widths).column_spacing(COLUMN_GAP);
        canvas.render(area, table.header(header.style(theme::MUTED)));
    }

    fn draw_page(&self, canvas: &mut Canvas, area: Rect, page: Page) {
        let (rest, foot) = cut_bottom(area, 1);
        canvas.centre(foot, 0, self.advice());
        match page {
            Page::Kinds => self.draw_kinds(canvas, middle(rest, rest.width, self.table_rows())),
            Page::Chart(trend) => trend.draw(canvas, rest),
            Page::Totals => {
                let rows = self.rows_for_totals(rest.width);
                self.draw_totals(canvas, middle(rest, rest.width, rows));
            }
        }
    }

    /// Draws every part at once if they fit, and returns whether they did.
    fn draw_together(&self, canvas: &mut Canvas, area: Rect) -> bool {
        let with_gap = |rows: u16| if rows > 0 { rows + 1 } else { 0 };
        let total_rows = with_gap(self.rows_for_totals(area.width));
        let table_rows = with_gap(self.table_rows());
        let advice_rows = 1;
        let other_rows = total_rows + table_rows + advice_rows;
        let Some(spare) = area.height.checked_sub(other_rows) else {
            return false;
        };
        let chart_rows = match self.trends {
            None => 0,
            Some(_) if spare < LEAST_CHART_ROWS + BLANK_ROWS => return false,
            Some(_) if area.width < WIDTH_FOR_TWO_CHARTS => return false,
            Some(_) => (spare - BLANK_ROWS).min(MOST_CHART_ROWS),
        };

        let page = middle(area, area.width, other_rows + chart_rows);
        let (totals, rest) = cut_top(page, total_rows);
        self.draw_totals(canvas, totals);
        let (table, rest) = cut_top(rest, table_rows);
        self.draw_kinds(canvas, table);
        let (charts, advice) = cut_top(rest, chart_rows);
        if let Some([accuracy, speed]) = &self.trends {
            let (charts, _) = cut_bottom(charts, 1);
            let width = (charts.width - GUTTER) / 2;
            accuracy.draw(canvas, part(charts, 0, 0, width, charts.height));
            speed.draw(canvas, cut_right(charts, width).1);
        }
        canvas.centre(advice, 0, self.advice());
        true
    }
}

fn right(figure: impl ToString) -> Line<'static> {
    Line::from(figure.to_string()).right_aligned()
}

impl Screen for Progress {
    fn heading(&self, _context: &Context) -> Heading {
        let aside = match self.stats.answered {
            0 => String::new(),
            answered => format!("{} of {answered} right", self.stats.correct),
        };
        Heading::new("Progress", aside)
    }

    fn bindings(&self) -> Vec<Binding> {
        let mut bindings = vec![
            keys::ENTER.named("practise", "Drill your weakest kind, or the mix"),
            keys::MAP,
        ];
        if self.is_paged.get() {
            bindings.push(keys::TAB.named("page", "Turn to the next page"));
        }
        bindings
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Next => {
                self.turned += 1;
                return;
            }
            Action::Map => return context.go_to(Destination::Map),
            _ => {}
        }
        let plan = DrillPlan {
            kind: self.stats.weakest.unwrap_or_default(),
            ..DrillPlan::default()
        };
        context.go_to(Destination::Drills(Some(plan)));
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let pages = self.pages();
        if pages.is_empty() {
            return closing(canvas, area, "Day one", theme::ACCENT, NO_ANSWERS);
        }
        let area = middle(inset(area, 1, 0), WIDEST_PAGE, area.height);
        let fits = self.draw_together(canvas, area);
        self.is_paged.set(!fits && pages.len() > 1);
        if !fits {
            self.draw_page(canvas, area, pages[self.turned % pages.len()]);
        }
    }

    fn about(&self) -> String {
        "Time and right are of your last 50 answers of each kind. The one to practise is the \
         least accurate; of equals, the slowest. Each bar of a chart is a run of answers, oldest \
         on the left."
            .into()
    }

    fn resumed(&mut self, context: &mut Context) {
        *self = Self {
            turned: self.turned,
            ..Self::new(context)
        };
    }
}
