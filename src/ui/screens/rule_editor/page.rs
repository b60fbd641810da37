//! What the rule editor shows: the rule and a word on it, its strip, its chart, and the examples.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::trial::Trial;
use super::{RuleEditor, Trouble};
use crate::game::Size;
use crate::text::{list, sentence};
use crate::ui::canvas::{Canvas, cells, cut_bottom, cut_top, inset, middle, part, rows_for};
use crate::ui::theme;
use crate::ui::widgets::{
    Field, ListCursor, TITLE_ROWS, hairline, list as draw_list, note_on_period, section,
    sequence_chart,
};

pub const GRAMMAR: &str = "List what a pile of n may become, with ; between the moves and a comma \
    for a split. Add 'for k in 1..n' for a range, and then 'if' for a condition. You may use \
    + - * / % ^, & xor |, comparisons, and, or, not, prime, gcd, isqrt, min and max.";
const REMINDER: &str = "Use ; between moves, a comma to split, 'for k in 1..n' and then 'if'.";
const LEAD: &str = "n may become ";
const TOO_SLOW: &str = "This rule is too slow to chart as you type. Enter still tries it.";

const WIDEST_PAGE: u16 = 130;
const TALLEST_PAGE: u16 = 34;
const MESSAGE_ROWS: u16 = 2;
/// The sizes, the outcomes and the values.
const STRIP_ROWS: u16 = 3;
/// For the words at the strip's left.
const STRIP_MARGIN: u16 = 6;
/// With its title and its axis.
const LEAST_CHART_ROWS: u16 = 5;
const GOOD_CHART_ROWS: u16 = 7;
const LEAST_EXAMPLE_ROWS: u16 = 3;
const HEIGHT_FOR_AIR: u16 = 20;
const OPTIONS_NAMED: usize = 6;

impl RuleEditor {
    pub(super) fn draw_page(&self, canvas: &mut Canvas, area: Rect) {
        let page = middle(inset(area, 1, 0), WIDEST_PAGE, TALLEST_PAGE);
        let air = u16::from(page.height >= HEIGHT_FOR_AIR);
        let (_, rest) = cut_top(page, air);
        let (entry, rest) = cut_top(rest, Field::LINED_ROWS);
        self.draw_entry(canvas, entry);

        let message = self.message();
        let rows = rows_for(message.clone(), rest.width).max(MESSAGE_ROWS + air);
        let (words, rest) = cut_top(rest, rows);
        canvas.prose(words, message);

        let (strip, rest) = cut_top(rest, STRIP_ROWS + air);
        let spare = rest.height.saturating_sub(GOOD_CHART_ROWS);
        let example_rows = match spare.min(TITLE_ROWS + cells(self.examples.len())) {
            ..LEAST_EXAMPLE_ROWS => 0,
            rows => rows,
        };
        let (chart, examples) = cut_bottom(rest, example_rows);
        if let Some(trial) = &self.trial {
            draw_strip(trial, canvas, strip);
            if chart.height >= LEAST_CHART_ROWS {
                let title = format!("Values · {}", note_on_period(&trial.survey));
                let plot = section(canvas, chart, title.trim_end_matches('.'));
                let period = trial.survey.period();
                sequence_chart(canvas, plot, |pile| trial.value(pile), period, self.pile());
            }
            // These are an earlier rule's.
            if self.trouble.is_some() {
                canvas.tint(strip.union(chart), theme::BORDER.not_bold());
            }
        }
        self.draw_examples(canvas, examples);
    }

    /// The field, on a line that points at any slip.
    fn draw_entry(&self, canvas: &mut Canvas, area: Rect) {
        let lead = canvas.write(area, 0, 0, LEAD, theme::MUTED).width;
        let (text, line) = cut_top(part(area, lead, 0, area.width, area.height), 1);
        self.field.draw(canvas, text);
        hairline(canvas, line);
        if let Some(Trouble::Slip(slip)) = &self.trouble {
            let columns = self.field.columns_of(slip.place.clone(), text);
            canvas.write(
                line,
                columns.start,
                0,
                "▴".repeat(columns.len()),
                theme::WARNING,
            );
        }
    }

    fn message(&self) -> Vec<Line<'static>> {
        let warning = |cause: &str| Line::styled(sentence(cause), theme::WARNING);
        match (&self.trouble, &self.trial) {
            _ if self.field.text().trim().is_empty() => vec![Line::styled(GRAMMAR, theme::MUTED)],
            (Some(Trouble::Slip(slip)), _) => {
                let offer = self.suggestion().map(|meant| {
                    let lead = Span::styled("Tab makes it ", theme::MUTED);
                    Line::from(vec![lead, Span::styled(meant.to_owned(), theme::STRONG)])
                });
                [warning(&slip.cause)].into_iter().chain(offer).collect()
            }
            (Some(Trouble::Refused(reason)), _) => vec![warning(reason)],
            (None, Some(trial)) => {
                let later_refusal = trial.later_refusal.as_deref().map(warning);
                let aside = later_refusal.unwrap_or(Line::styled(REMINDER, theme::MUTED));
                vec![moves_from(self.pile(), trial).into(), aside]
            }
            (None, None) => vec![Line::styled(TOO_SLOW, theme::MUTED)],
        }
    }

    fn draw_examples(&self, canvas: &mut Canvas, area: Rect) {
        let area = section(canvas, area, "Examples");
        let widths = self.examples.iter().map(|example| example.text.len());
        let width = widths.max().unwrap_or(0);
        let mut rows = Vec::new();
        for example in &self.examples {
            rows.push(Line::from(vec![
                format!("{:width$}  ", example.text).into(),
                Span::styled(example.about.as_str(), theme::MUTED),
            ]));
        }
        draw_list(
            canvas,
            area,
            rows,
            self.example_in_use().map(ListCursor::at),
            0,
        );
    }
}

/// "A pile of 9 may become 8, 7, 6 or 5."
fn moves_from(pile: u64, trial: &Trial) -> String {
    // Beyond those that have values, the rule may fail.
    let pile = (0..=pile)
        .rfind(|&pile| trial.value(pile).is_some())
        .unwrap_or(0);
    let state = Size::One(pile);
    let options = Vec::from_iter(trial.rule.ruleset().options(&state));
    let named = options.iter().take(OPTIONS_NAMED);
    let mut names = Vec::from_iter(named.map(|option| trial.rule.shape().name(option)));
    if let Some(last) = options.last().filter(|_| options.len() > OPTIONS_NAMED) {
        names.pop();
        names.extend(["...".into(), trial.rule.shape().name(last)]);
    }
    match &names[..] {
        [] => format!("A pile of {pile} has no move."),
        _ => format!("A pile of {pile} may become {}.", list(names, "or")),
    }
}

/// Each pile from 0, with W or L for the player to move, and its value.
fn draw_strip(trial: &Trial, canvas: &mut Canvas, area: Rect) {
    for (y, heading) in (0..).zip(["pile", "mover", "value"]) {
        canvas.write(area, 0, y, heading, theme::MUTED);
    }
    let mut x = STRIP_MARGIN;
    for pile in 0.. {
        let Some((outcome, value)) = trial.outcome(pile).zip(trial.value(pile)) else {
            return;
        };
        let width = pile.max(value).to_string().len().max(2);
        if x + cells(width) > area.width {
            return;
        }
        canvas.write(area, x, 0, format!("{pile:>width$}"), theme::MUTED);
        canvas.write(
            area,
            x,
            1,
            format!("{outcome:>width$}"),
            theme::outcome(outcome),
        );
        canvas.write(area, x, 2, format!("{value:>width$}"), theme::CHIP);
        x += cells(width) + 1;
    }
}
