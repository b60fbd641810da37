//! `nimsum train` and `nimsum drill`.

use std::io;
use std::io::Write;

use color_eyre::Result;
use jiff::tz::TimeZone;

use super::interactive::{answers, full_screen, has_screen, rng};
use super::{BadInput, args};
use crate::learn::Standing;
use crate::learn::drill::Sprint;
use crate::learn::practice::DrillPlan;
use crate::learn::train::{Fact, FactState, SIDE, SittingPlan, seconds, speed_by_day};
use crate::terminal::{PlainQuiz, PlainStore, today};
use crate::text::join;
use crate::ui::{Capabilities, Destination, Glyphs};

/// The printed map gives the speed on this many of the latest days.
const DAYS_PRINTED: usize = 14;

pub fn train(
    args: &args::TrainArgs,
    capabilities: Capabilities,
    out: &mut impl Write,
) -> Result<()> {
    let is_plain = args.plain || !has_screen();
    let plan = match args.count {
        Some(count) => SittingPlan::Questions(count as usize),
        None => SittingPlan::FiveMinutes,
    };
    match (args.map, is_plain) {
        (true, true) => Ok(write_map(out, capabilities.glyphs)?),
        (true, false) => full_screen(Destination::Map, args.seed, capabilities),
        (false, false) => full_screen(Destination::Train(plan), args.seed, capabilities),
        (false, true) => Ok(PlainQuiz::new(answers(), out).train(plan, rng(args.seed))?),
    }
}

fn write_map(out: &mut impl Write, glyphs: Glyphs) -> io::Result<()> {
    let history = PlainStore::open().history();
    let Standing { mastery, zone, .. } = Standing::of(&history, TimeZone::system());
    for a in 0..SIDE {
        for b in 0..SIDE {
            match Fact::new(a, b) {
                Some(fact) => write!(out, "{:>3}", glyphs.adapt(mastery.state(fact).mark()))?,
                None => write!(out, "{:>3}", a ^ b)?,
            }
        }
        writeln!(out)?;
    }
    let legend = FactState::ALL.map(|state| {
        let mark = glyphs.adapt(state.mark());
        format!("{mark} {} {}", mastery.count(state), state.name())
    });
    writeln!(out, "\n{}", join(legend, "   "))?;
    writeln!(out, "Due today: {}", mastery.due(today()))?;
    let speeds = speed_by_day(&history, &zone);
    for (day, millis) in speeds.into_iter().rev().take(DAYS_PRINTED).rev() {
        writeln!(out, "{day}: {} an answer", seconds(millis))?;
    }
    Ok(())
}

pub fn drill(
    args: &args::DrillArgs,
    capabilities: Capabilities,
    out: &mut impl Write,
) -> Result<()> {
    if args.sprint {
        return sprint(args, capabilities);
    }
    let plan = DrillPlan {
        kind: args.kind.unwrap_or_default(),
        count: args.count,
        bits: args.bits,
        base: args.base.unwrap_or_default(),
        fresh: args.seed.is_some(),
    };
    if has_screen() && !args.plain {
        let has_chosen = args.kind.is_some()
            || args.count.is_some()
            || args.seed.is_some()
            || args.bits.is_some()
            || args.base.is_some();
        let screen = Destination::Drills(has_chosen.then_some(plan));
        return full_screen(screen, args.seed, capabilities);
    }
    Ok(PlainQuiz::new(answers(), out).drill(plan, rng(args.seed))?)
}

fn sprint(args: &args::DrillArgs, capabilities: Capabilities) -> Result<()> {
    if !has_screen() {
        let advice = "a sprint needs a terminal for its clock; try --count instead";
        return Err(BadInput(advice.into()).into());
    }
    let usual = Sprint::default();
    let sprint = Sprint {
        kind: args.kind.unwrap_or(usual.kind),
        base: args.base.unwrap_or(usual.base),
        bits: args.bits.unwrap_or(usual.bits),
        seconds: args.seconds.unwrap_or(usual.seconds),
    };
    full_screen(Destination::Sprint(sprint), args.seed, capabilities)
}
