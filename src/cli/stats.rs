//! `nimsum stats`: saved progress, printed or exported.

use std::io::{self, Write};

use color_eyre::Result;
use jiff::tz::TimeZone;

use super::args::Format;
use super::output::json_line;
use crate::learn::lesson::Lesson;
use crate::learn::{KindStats, Record, Standing, Stats, ladder, timestamp};
use crate::store::{Depth, Store};
use crate::terminal::today;
use crate::text::count;

pub fn run(format: Format, out: &mut impl Write) -> Result<()> {
    let records = Store::open().work(Depth::Whole)?.records;
    let stats = || {
        let standing = Standing::of(&records, TimeZone::system());
        Stats::of(&records, &standing, today())
    };
    match format {
        Format::Json => json_line(out, &stats())?,
        Format::Csv => write_csv(out, &records)?,
        Format::Text => write_text(out, &stats())?,
    }
    Ok(())
}

fn write_csv(out: &mut impl Write, records: &[Record]) -> Result<()> {
    let mut rows = csv::WriterBuilder::new()
        .has_headers(false)
        .from_writer(out);
    rows.write_record([
        "time",
        "kind",
        "bits",
        "question",
        "correct",
        "milliseconds",
    ])?;
    for answer in records.iter().filter_map(Record::answer) {
        let question = &answer.question;
        rows.serialize((
            timestamp(answer.at).to_string(),
            question.kind(),
            answer.bits,
            answer.problem().to_string(),
            answer.correct,
            answer.millis,
        ))?;
    }
    Ok(rows.flush()?)
}

fn write_text(out: &mut impl Write, stats: &Stats) -> io::Result<()> {
    let finished = stats.built_in_lessons_finished;
    let lessons = Lesson::BUILT_IN_COUNT;
    writeln!(out, "Lessons finished: {finished} of {lessons}")?;
    writeln!(out, "Games won: {} of {}", stats.games_won, stats.games)?;
    writeln!(
        out,
        "Drill answers right: {} of {}",
        stats.correct, stats.answered
    )?;
    writeln!(out, "Stars: {} of {}", stats.stars, ladder::all_stars())?;
    writeln!(out, "Daily streak: {}", count(stats.streak, "day"))?;
    if let Some(rating) = stats.rating {
        writeln!(out, "Puzzle rating: {rating}")?;
    }
    if let Some(best) = stats.best_rush {
        writeln!(out, "Best rush: {best}")?;
    }
    let (met, fluent) = (stats.facts_met(), stats.fluent_facts());
    writeln!(
        out,
        "XOR facts: {met} of {} met, and {fluent} fluent",
        stats.facts.len()
    )?;
    if stats.answered > 0 {
        writeln!(
            out,
            "\nkind     answered  level  recent  seconds  best sprint"
        )?;
    }
    for kind in stats.kinds.iter().filter(|kind| kind.answered > 0) {
        write_row(out, kind)?;
    }
    if let Some(best) = stats.best_mixed_sprint {
        writeln!(out, "\nBest sprint with mixed questions: {best}")?;
    }
    if !stats.sprints.is_empty() {
        writeln!(
            out,
            "\nBest sprints (4 bits and 60 seconds, unless the line says otherwise):"
        )?;
    }
    for sprint in &stats.sprints {
        writeln!(out, "  {}: {}", sprint.terms, sprint.best)?;
    }
    if let Some(kind) = stats.weakest {
        writeln!(
            out,
            "\nYour weakest drill is {kind}. Try 'nimsum drill {kind}'."
        )?;
    }
    Ok(())
}

fn write_row(out: &mut impl Write, stats: &KindStats) -> io::Result<()> {
    let KindStats {
        kind,
        answered,
        bits,
        ..
    } = stats;
    let percent = 100.0 * stats.recent.accuracy;
    let seconds = stats.recent.median_seconds;
    let best = stats
        .best_sprint
        .map_or("-".into(), |best| best.to_string());
    writeln!(
        out,
        "{kind:8} {answered:>8}  {bits:>5}  {percent:>5.0}%  {seconds:>7.1}  {best:>11}"
    )
}
