//! Totals and trends from the saved records.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use jiff::civil::Date;
use serde::Serialize;

use super::drill::{Base, Kind, Sprint};
use super::train::{Fact, FactState, Mastery, median};
use super::{Answer, Record, Standing, timestamp};

/// A kind is judged on this many of its latest answers.
const RECENT_ANSWERS: usize = 50;
/// Fewer answers than this say too little about a kind, or for a point of the trend.
const FEWEST_ANSWERS: usize = 5;
const MAX_TREND_POINTS: usize = 60;

#[derive(Debug, Serialize)]
pub struct Stats {
    pub answered: usize,
    pub correct: usize,
    pub weakest: Option<Kind>,
    pub kinds: Vec<KindStats>,
    pub best_mixed_sprint: Option<u32>,
    pub lessons: BTreeSet<String>,
    pub games: usize,
    pub games_won: usize,
    pub stars: usize,
    /// In days.
    pub streak: usize,
    pub rating: Option<u32>,
    pub best_rush: Option<u32>,
    pub facts: Vec<FactStats>,
    pub sprints: Vec<BestSprint>,
    #[serde(skip)]
    pub built_in_lessons_finished: usize,
    /// Equal runs of answers, oldest first.
    #[serde(skip)]
    pub trend: Vec<Run>,
}

impl Stats {
    /// `standing` is that of the same history.
    pub fn of(history: &[Record], standing: &Standing, today: Date) -> Self {
        let answers: Vec<&Answer> = history.iter().filter_map(Record::answer).collect();
        let kinds = Kind::SINGLE.map(|kind| KindStats::of(kind, history, &standing.mastery));
        let sprints = standing.best_sprints.iter();
        let score = standing.whole_score();
        Self {
            answered: answers.len(),
            correct: correct(&answers),
            weakest: weakest(&kinds),
            kinds: kinds.into(),
            best_mixed_sprint: best_usual_sprint(history, Kind::Mix),
            games: score.ours + score.theirs,
            games_won: score.ours,
            stars: standing.climb.total(),
            streak: standing.calendar.streak(today),
            built_in_lessons_finished: standing.built_in_lessons_finished(),
            rating: standing.puzzles.rating(),
            best_rush: standing.puzzles.best_rush,
            facts: facts(standing, today),
            sprints: sprints
                .map(|(&terms, &best)| BestSprint { terms, best })
                .collect(),
            lessons: standing.lessons.keys().cloned().collect(),
            trend: trend(&answers),
        }
    }

    pub fn fluent_facts(&self) -> usize {
        let facts = self.facts.iter();
        facts.filter(|fact| fact.state == FactState::Fluent).count()
    }

    pub fn facts_met(&self) -> usize {
        let facts = self.facts.iter();
        facts.filter(|fact| fact.state != FactState::New).count()
    }
}

#[derive(Debug, Serialize)]
pub struct KindStats {
    pub kind: Kind,
    pub answered: usize,
    pub correct: usize,
    pub bits: u32,
    pub best_sprint: Option<u32>,
    pub recent: Performance,
}

impl KindStats {
    fn of(kind: Kind, history: &[Record], mastery: &Mastery) -> Self {
        let answers: Vec<&Answer> = history
            .iter()
            .filter_map(Record::answer)
            .filter(|answer| answer.question.kind() == kind)
            .collect();
        let first_recent = answers.len().saturating_sub(RECENT_ANSWERS);
        Self {
            kind,
            answered: answers.len(),
            correct: correct(&answers),
            bits: mastery.bits(kind, Base::Dec),
            best_sprint: best_usual_sprint(history, kind),
            recent: Performance::of(&answers[first_recent..]),
        }
    }
}

#[derive(Debug, Serialize)]
pub struct FactStats {
    pub a: u64,
    pub b: u64,
    pub state: FactState,
    pub due: bool,
}

#[derive(Debug, Serialize)]
pub struct BestSprint {
    #[serde(flatten)]
    pub terms: Sprint,
    pub best: u32,
}

/// Some answers in a row, which make one point of a trend.
#[derive(Debug)]
pub struct Run {
    pub began: jiff::Timestamp,
    pub performance: Performance,
}

/// How a run of answers went.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Performance {
    /// From 0 to 1.
    pub accuracy: f64,
    pub median_seconds: f64,
}

impl Performance {
    fn of(answers: &[&Answer]) -> Self {
        let median_millis = median(answers.iter().map(|answer| answer.millis).collect());
        Self {
            accuracy: correct(answers) as f64 / answers.len().max(1) as f64,
            median_seconds: median_millis as f64 / 1000.0,
        }
    }
}

fn correct(answers: &[&Answer]) -> usize {
    answers.iter().filter(|answer| answer.correct).count()
}

/// The best sprint on the usual terms, or with no fixed size.
fn best_usual_sprint(history: &[Record], kind: Kind) -> Option<u32> {
    let usual = Sprint {
        kind,
        ..Sprint::default()
    };
    let scores = history.iter().filter_map(|record| match record {
        Record::Sprint(it) if it.kind == kind && it.terms().is_none_or(|terms| terms == usual) => {
            Some(it.score)
        }
        _ => None,
    });
    scores.max()
}

/// The least accurate kind, and of equals the slowest, if it is behind another.
fn weakest(kinds: &[KindStats]) -> Option<Kind> {
    let weaker_first = |a: &&KindStats, b: &&KindStats| {
        let least_accurate = a.recent.accuracy.total_cmp(&b.recent.accuracy);
        let slowest = b.recent.median_seconds.total_cmp(&a.recent.median_seconds);
        least_accurate.then(slowest)
    };
    let judged = kinds
        .iter()
        .filter(|stats| stats.answered >= FEWEST_ANSWERS);
    let weakest = judged.clone().min_by(weaker_first)?;
    let strongest = judged.max_by(weaker_first)?;
    (weaker_first(&weakest, &strongest) == Ordering::Less).then_some(weakest.kind)
}

fn facts(standing: &Standing, today: Date) -> Vec<FactStats> {
    let stats = |fact: Fact| {
        let (memory, [a, b]) = (standing.mastery.of(fact), fact.pair());
        FactStats {
            a,
            b,
            state: memory.state(),
            due: memory.is_due(today),
        }
    };
    Fact::all().map(stats).collect()
}

fn trend(answers: &[&Answer]) -> Vec<Run> {
    let run_length = answers.len().div_ceil(MAX_TREND_POINTS).max(FEWEST_ANSWERS);
    // Cut from the end, so that only the oldest run can be short.
    let runs = answers.rchunks(run_length).rev();
    runs.map(|run| Run {
        began: timestamp(run[0].at),
        performance: Performance::of(run),
    })
    .collect()
}
