//! `nimsum ladder`: the levels with their stars, or a try at one.

use std::io::{self, Write};

use color_eyre::Result;

use super::args;
use super::full_screen::{full_screen, has_screen};
use super::interactive::rng;
use crate::ai::SolvedGame;
use crate::learn::ladder::{Climb, Level, MOST_STARS, RUN, all_stars, chapters};
use crate::learn::{Conditions, Standing};
use crate::play::Reveal;
use crate::store::{Store, lines};
use crate::terminal::now;
use crate::terminal::plain_drill::warn;
use crate::terminal::plain_play::PlainGame;
use crate::ui::{Abilities, Destination};

pub fn run(args: &args::Ladder, abilities: Abilities, out: &mut impl Write) -> Result<()> {
    let is_plain = args.plain || !has_screen();
    let Some(level) = args.level else {
        if is_plain {
            return Ok(list(out, &Standing::of(&Store::open().history()).climb)?);
        }
        return full_screen(Destination::Ladder, args.seed, abilities);
    };
    let reveal = if args.hide_help {
        Reveal::None
    } else {
        level.reveal()
    };
    if is_plain {
        Ok(play_plain(level, reveal, args.seed, out)?)
    } else {
        full_screen(Destination::Level(level, reveal), args.seed, abilities)
    }
}

fn play_plain(level: &Level, reveal: Reveal, seed: Option<u64>, out: impl Write) -> io::Result<()> {
    let mut store = Store::open();
    let unfinished = store.unfinished().unwrap_or_default();
    if let Some(given_up) = unfinished
        .as_ref()
        .and_then(|saved| saved.attempt_at(level))
    {
        warn(store.save(given_up.lost(now().as_secs())))?;
        warn(store.keep(None))?;
    }
    let mut rng = rng(seed);
    let (start, starter) = level.deal(None, &mut rng);
    let conditions = Conditions::for_level(level, starter, reveal);
    let input = lines(io::stdin().lock());
    PlainGame::new(SolvedGame::new(start), conditions, store, input, out).play(&mut rng)
}

fn list(out: &mut impl Write, climb: &Climb) -> io::Result<()> {
    for chapter in chapters() {
        writeln!(out, "{}", chapter.title)?;
        for level in &chapter.levels {
            let Level { number, title, .. } = level;
            let stars = climb.stars(level);
            write!(out, "{number:>4}. {title}: {stars} of {MOST_STARS} stars")?;
            if let Some(wins) = climb.run(level) {
                write!(out, ", {wins} of {RUN} wins in a row")?;
            }
            writeln!(out)?;
        }
    }
    writeln!(out, "stars: {} of {}", climb.total(), all_stars())?;
    writeln!(out, "next: nimsum ladder {}", climb.next().number)
}
