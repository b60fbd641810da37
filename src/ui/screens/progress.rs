//! What has been done so far, and what to practise next. A part with nothing to say is left out.

use jiff::tz::TimeZone;

use crate::learn::lesson::Lesson;
use crate::learn::train::{DrillPlan, SittingPlan};
use crate::learn::{Stats, ladder};
use crate::ui::Destination;
use crate::ui::input::{Action, Binding, keys};
use crate::ui::page::{
    Block, Cell, ColumnKind, Page, Picture, Table, Tone, Toned, Trend, announcement, caption,
    group, meter, paragraph, picture, section, side_by_side,
};
use crate::ui::screen::{Context, Screen};

const NO_ANSWERS: &str = "No drill answers yet. Practise to see your progress here.";

pub struct ProgressScreen {
    stats: Stats,
    /// The time from four piles to the move, in words and week by week.
    move_speed: Option<(String, Option<Trend>)>,
    trends: Vec<(&'static str, Trend)>,
}

impl ProgressScreen {
    pub fn new(context: &mut Context) -> Self {
        let today = context.today();
        let stats = context.history.stats(today);
        let mastery = &context.history.standing().mastery;
        let by_week = Trend::of_millis(&mastery.move_speed_by_week());
        Self {
            move_speed: mastery.move_speed_in_words(today).map(|it| (it, by_week)),
            trends: trends(&stats, context.history.zone()),
            stats,
        }
    }

    fn totals(&self) -> Vec<Block<'_>> {
        let stats = &self.stats;
        let mut totals = vec![
            (stats.stars, ladder::all_stars(), "stars"),
            (
                stats.built_in_lessons_finished,
                Lesson::BUILT_IN_COUNT,
                "lessons",
            ),
            (stats.facts_met(), stats.facts.len(), "facts met"),
            (stats.fluent_facts(), stats.facts.len(), "facts fluent"),
        ];
        totals.retain(|&(done, ..)| done > 0);
        totals.extend((stats.games > 0).then_some((stats.games_won, stats.games, "games won")));
        let total = |(done, of, what): (usize, usize, &str)| {
            let words = paragraph(format!("{done} of {of} ").strong() + what);
            group([words, meter(done as f64 / of as f64, Tone::Accent)])
        };
        let figures = [
            (stats.rating, " puzzle rating"),
            (stats.best_rush, " best rush"),
        ];
        let figures = figures
            .into_iter()
            .filter_map(|(figure, what)| Some(paragraph(figure?.strong() + what)));
        let figures = Vec::from_iter(figures);
        let puzzles = (!figures.is_empty()).then(|| group(figures));
        totals.into_iter().map(total).chain(puzzles).collect()
    }

    fn kinds(&self) -> Table<'_> {
        let figures =
            ["asked", "level", "time", "right"].map(|heading| ColumnKind::Number.headed(heading));
        let columns = [ColumnKind::Words.headed("drill")]
            .into_iter()
            .chain(figures);
        let mut table = Table::data(columns.chain([ColumnKind::Meter.optional()]));
        for stats in self.stats.kinds.iter().filter(|stats| stats.answered > 0) {
            let is_weakest = Some(stats.kind) == self.stats.weakest;
            table.add([
                stats
                    .kind
                    .toned(if is_weakest {
                        Tone::Accent
                    } else {
                        Tone::Plain
                    })
                    .into(),
                stats.answered.plain().into(),
                stats.bits.plain().into(),
                format!("{:.1} s", stats.recent.median_seconds).into(),
                format!("{:.0}%", 100.0 * stats.recent.accuracy).into(),
                Cell::Meter(stats.recent.accuracy, Tone::Good),
            ]);
        }
        table
    }
}

impl Screen for ProgressScreen {
    fn page(&self, _context: &Context) -> Page<'_> {
        let mut page = Page::new("Progress");
        let totals = self.totals();
        if self.stats.answered > 0 {
            page = page.aside(format!(
                "{} of {} right",
                self.stats.correct, self.stats.answered
            ));
        } else if totals.is_empty() {
            return page.with(announcement("Day one", Tone::Accent, NO_ANSWERS));
        }
        let trends = self
            .trends
            .iter()
            .map(|(title, trend)| section(*title, picture(Picture::Trend(trend))).paged());
        let move_speed = self.move_speed.as_ref().map(|(words, by_week)| {
            let chart = by_week.as_ref().map(|trend| picture(Picture::Trend(trend)));
            section(
                "Seconds to the move, by week",
                group([paragraph(words), chart.into()]),
            )
        });
        page.with(side_by_side(totals).paged())
            .with(Block::from(move_speed).paged())
            .with(Block::from(self.kinds()).paged())
            .with(side_by_side(trends).paged())
            .with(caption(match self.stats.weakest {
                Some(kind) => "Practise next: ".plain() + kind.accent(),
                None if self.stats.answered == 0 => "No drill answers yet.".into(),
                None => "Do more drills to find your weakest.".muted(),
            }))
    }

    fn bindings(&self) -> Vec<Binding> {
        vec![
            keys::ENTER.named("practise", "Practise your weakest drill, or a mix"),
            keys::MAP,
        ]
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        if action == Action::Map {
            return context.go_to(Destination::Map);
        }
        let plan = DrillPlan {
            kind: self.stats.weakest.unwrap_or_default(),
            ..DrillPlan::default()
        };
        context.go_to(Destination::Train(SittingPlan::Drill(plan)));
    }

    fn about(&self) -> String {
        "A level is the size of a drill's numbers, in bits. \
         The time and right columns cover your last 50 answers in each drill. Practise next names \
         the drill that you get right least often or, if there is a tie, the slower one. Each bar \
         of a chart stands for several answers, with the oldest on the left."
            .into()
    }

    fn resumed(&mut self, context: &mut Context) {
        *self = Self::new(context);
    }
}

/// Accuracy, then speed. A single run of answers is no trend.
fn trends(stats: &Stats, zone: &TimeZone) -> Vec<(&'static str, Trend)> {
    let [first, .., last] = &stats.trend[..] else {
        return Vec::new();
    };
    let days = [first, last].map(|run| zone.to_datetime(run.began).date());
    let runs = stats.trend.iter().map(|run| run.performance);
    let seconds = Trend::new(runs.clone().map(|run| run.median_seconds).collect(), days);
    let accuracy = Trend {
        top: 100.0,
        tone: Tone::Good,
        ..Trend::new(runs.map(|run| 100.0 * run.accuracy).collect(), days)
    };
    vec![
        ("Right answers, %", accuracy),
        ("Seconds per answer", seconds),
    ]
}
