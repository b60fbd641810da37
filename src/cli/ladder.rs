//! `nimsum ladder`: the levels with their stars, or a try at one.

use std::io::{self, Write};

use color_eyre::Result;

use super::args;
use super::full_screen::{full_screen, has_screen};
use super::interactive::{resume_plain, rng};
use crate::learn::ladder::{Climb, Level, MAX_STARS, RUN, all_stars, chapters};
use crate::learn::{Conditions, Match, ProgressStore};
use crate::play::Reveal;
use crate::store::lines;
use crate::terminal::PlainStore;
use crate::terminal::plain_play::PlainGame;
use crate::ui::{Capabilities, Destination};

pub fn run(
    args: &args::LadderArgs,
    capabilities: Capabilities,
    out: &mut impl Write,
) -> Result<()> {
    if has_screen() && !args.plain {
        let start = match args.level {
            None => Destination::Ladder,
            Some(level) if args.wants_a_fresh_try() => Destination::Try(level, args.reveal(level)),
            Some(level) => Destination::Level(level),
        };
        return full_screen(start, args.seed, capabilities);
    }
    let mut store = PlainStore::open();
    let Some(level) = args.level else {
        return Ok(list(out, &store.standing().climb)?);
    };
    if let Some(saved) = store.try_at(level) {
        if !args.wants_a_fresh_try() {
            writeln!(out, "note: Going on with your try at this level.")?;
            return resume_plain(saved.clone(), None, out);
        }
        store.give_up_unfinished();
    }
    let mut rng = rng(args.seed);
    let (start, starter) = level.deal(None, &mut rng);
    let conditions = Conditions::for_level(level, starter, args.reveal(level));
    let input = lines(io::stdin().lock());
    let played = Match::new(start, conditions, &mut rng);
    Ok(PlainGame::new(played, store, input, out).play()?)
}

impl args::LadderArgs {
    fn wants_a_fresh_try(&self) -> bool {
        self.seed.is_some() || self.hide_help
    }

    fn reveal(&self, level: &Level) -> Reveal {
        if self.hide_help {
            Reveal::None
        } else {
            level.reveal()
        }
    }
}

fn list(out: &mut impl Write, climb: &Climb) -> io::Result<()> {
    for chapter in chapters() {
        writeln!(out, "{}", chapter.title)?;
        for level in &chapter.levels {
            let Level { number, title, .. } = level;
            let stars = climb.stars(level);
            write!(out, "{number:>4}. {title}: {stars} of {MAX_STARS} stars")?;
            if let Some(wins) = climb.run(level) {
                write!(out, ", {wins} of {RUN} wins in a row")?;
            }
            writeln!(out)?;
        }
    }
    writeln!(out, "stars: {} of {}", climb.total(), all_stars())?;
    writeln!(out, "next: nimsum ladder {}", climb.next().number)
}
