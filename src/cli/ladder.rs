//! `nimsum ladder`: the levels with their stars, or a try at one.

use std::io::{self, Write};

use color_eyre::Result;

use super::args;
use super::full_screen::{full_screen, has_screen};
use super::interactive::{resume_plain, rng};
use crate::learn::ladder::{Climb, Level, MOST_STARS, RUN, all_stars, chapters};
use crate::learn::{Conditions, Keeper, Match};
use crate::play::Reveal;
use crate::store::lines;
use crate::terminal::PlainKeeper;
use crate::terminal::plain_play::PlainGame;
use crate::ui::{Abilities, Destination};

pub fn run(args: &args::Ladder, abilities: Abilities, out: &mut impl Write) -> Result<()> {
    if has_screen() && !args.plain {
        let start = match args.level {
            None => Destination::Ladder,
            Some(level) if args.wants_a_fresh_try() => Destination::Try(level, args.reveal(level)),
            Some(level) => Destination::Level(level),
        };
        return full_screen(start, args.seed, abilities);
    }
    let mut keeper = PlainKeeper::open();
    let Some(level) = args.level else {
        return Ok(list(out, &keeper.standing().climb)?);
    };
    if let Some(saved) = keeper.try_at(level) {
        if !args.wants_a_fresh_try() {
            writeln!(out, "note: Going on with your try at this level.")?;
            return resume_plain(saved.clone(), None, out);
        }
        keeper.give_up_unfinished();
    }
    let mut rng = rng(args.seed);
    let (start, starter) = level.deal(None, &mut rng);
    let conditions = Conditions::for_level(level, starter, args.reveal(level));
    let input = lines(io::stdin().lock());
    let played = Match::new(start, conditions, &mut rng);
    Ok(PlainGame::new(played, keeper, input, out).play()?)
}

impl args::Ladder {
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
