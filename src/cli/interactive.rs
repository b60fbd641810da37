//! The commands that talk to a person: full screen on a terminal, and plain elsewhere.

use std::io::{self, IsTerminal, Write};

use color_eyre::Result;
use rand::SeedableRng;

use super::full_screen::{full_screen, has_screen, seed_or_random};
use super::solving::solve;
use super::{BadInput, analyze, args};
use crate::ai::{SeededRng, SolvedGame};
use crate::learn::quiz::Manner;
use crate::learn::{Conditions, Match, SavedGame};
use crate::play::Rival;
use crate::store::{Depth, Store, lines, read_text};
use crate::terminal::plain_play::PlainGame;
use crate::terminal::{LocalFiles, PlainQuiz, PlainStore, today};
use crate::ui::{Capabilities, Destination, Files};

pub fn rng(seed: Option<u64>) -> SeededRng {
    SeededRng::seed_from_u64(seed_or_random(seed))
}

/// A terminal turns a doubled Enter, or CR LF, into a blank line that nobody meant as an answer.
pub fn answers() -> impl Iterator<Item = io::Result<String>> {
    let is_typed = io::stdin().is_terminal();
    lines(io::stdin().lock())
        .filter(move |line| !(is_typed && line.as_ref().is_ok_and(String::is_empty)))
}

pub fn home(capabilities: Capabilities, out: &mut impl Write) -> Result<()> {
    if has_screen() {
        full_screen(Destination::Home, None, capabilities)
    } else {
        play(&args::PlayArgs::default(), capabilities, out)
    }
}

pub fn play(args: &args::PlayArgs, capabilities: Capabilities, out: &mut impl Write) -> Result<()> {
    if args.resume {
        return resume(args, capabilities, out);
    }
    let start = solve(args.position.read()?.fit_for_play()?)?;
    let rival = if args.watch { Rival::Watch } else { args.vs };
    if has_screen() && !args.plain {
        let screen = Destination::Play {
            start,
            rival,
            starter: args.first,
            reveal: args.reveal.unwrap_or(rival.usual_reveal()),
        };
        return full_screen(screen, args.seed, capabilities);
    }
    let conditions = Conditions {
        folder: LocalFiles.folder(),
        ..Conditions::new(rival, args.first, args.reveal.unwrap_or_default())
    };
    let input = lines(io::stdin().lock());
    let played = Match::new(start, conditions, &mut rng(args.seed));
    Ok(PlainGame::new(played, PlainStore::open(), input, out).play()?)
}

fn resume(args: &args::PlayArgs, capabilities: Capabilities, out: &mut impl Write) -> Result<()> {
    let Some(saved) = Store::open().work(Depth::State)?.unfinished else {
        let advice = "there is no unfinished game to resume; 'nimsum play' starts a new one";
        return Err(BadInput(advice.into()).into());
    };
    if has_screen() && !args.plain {
        let game = Destination::resume(replay(&saved)?, &saved);
        return full_screen(game, args.seed, capabilities);
    }
    resume_plain(saved, args.seed, out)
}

fn replay(saved: &SavedGame) -> Result<SolvedGame> {
    let start = solve(saved.start(read_text).map_err(BadInput)?)?;
    Ok(saved.replay(start).map_err(BadInput)?)
}

pub fn resume_plain(saved: SavedGame, seed: Option<u64>, out: impl Write) -> Result<()> {
    let (game, you) = (replay(&saved)?, saved.you());
    let input = lines(io::stdin().lock());
    let played = Match::resume(game, saved.conditions, you, &mut rng(seed));
    Ok(PlainGame::new(played, PlainStore::open(), input, out).play()?)
}

pub fn daily(
    args: &args::DailyArgs,
    capabilities: Capabilities,
    out: &mut impl Write,
) -> Result<()> {
    let day = args.date.unwrap_or_else(today);
    if has_screen() && !args.plain {
        return full_screen(Destination::Daily(day), None, capabilities);
    }
    let manner = if io::stdin().is_terminal() {
        Manner::Typed
    } else {
        Manner::Strict
    };
    PlainQuiz::new(answers(), out).daily(day, manner, capabilities.glyphs)?;
    Ok(())
}

pub fn explore(
    args: &args::PositionArgs,
    capabilities: Capabilities,
    out: &mut impl Write,
) -> Result<()> {
    let solved = solve(args.read()?.fit_for_play()?)?;
    if has_screen() {
        full_screen(Destination::Explore(solved), None, capabilities)
    } else {
        Ok(analyze::write_text(out, &solved)?)
    }
}
