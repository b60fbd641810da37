//! The commands that talk to a person: full screen on a terminal, and plain elsewhere.

use std::io;
use std::io::{IsTerminal, Write};

use color_eyre::Result;
use rand::SeedableRng;

use super::solving::solve;
use super::{BadInput, analyze, args, serve};
use crate::ai::{SeededRng, SolvedGame};
use crate::learn::ladder::{Climb, Level, MAX_STARS, RUN, all_stars, chapters};
use crate::learn::quiz::Manner;
use crate::learn::{Conditions, Match, ProgressStore, SavedGame};
use crate::play::{Reveal, Rival};
use crate::relay::{RelayConnection, WindowKind};
use crate::store::{ClassFolder, Depth, Store, lines, read_text};
use crate::terminal;
use crate::terminal::plain_play::play_game;
use crate::terminal::{
    Host, Input, LocalFiles, LocalHost, PlainQuiz, PlainStore, Suspend, local, today,
};
use crate::text::sentence;
use crate::ui::{App, Capabilities, Destination, Effect, Event, Files};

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
    let played = Match::new(start, conditions, &mut rng(args.seed));
    Ok(play_game(played, PlainStore::open(), out)?)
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
    let played = Match::resume(game, saved.conditions, you, &mut rng(seed));
    Ok(play_game(played, PlainStore::open(), out)?)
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
    Ok(PlainQuiz::new(answers(), out).daily(day, manner, capabilities.glyphs)?)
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

pub fn has_screen() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

pub fn seed_or_random(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(rand::random)
}

pub fn full_screen(
    start: Destination,
    seed: Option<u64>,
    capabilities: Capabilities,
) -> Result<()> {
    let (outbox, inbox) = terminal::mailbox();
    let local = LocalHost::new(outbox.clone());
    let mut app = App::new(start, local.context(seed_or_random(seed)));
    let mut host = HomeHost { local, class: None };
    let parting = local::hold(capabilities, (outbox, inbox), |terminal| {
        terminal.run(&mut app, &mut host)?;
        let Some((folder, line)) = host.class.take() else {
            return Ok(None);
        };
        terminal.reset()?;
        Ok(Some((line.show(WindowKind::Console, terminal)?, folder)))
    })?;
    match parting {
        Some((parting, folder)) => serve::part(parting, &folder, &mut io::stdout()),
        None => Ok(()),
    }
}

/// This terminal's host, until it opens a class and gives way to the console.
struct HomeHost {
    local: LocalHost,
    class: Option<(ClassFolder, RelayConnection)>,
}

impl Host for HomeHost {
    fn write(&mut self, bytes: &str) -> io::Result<()> {
        self.local.write(bytes)
    }

    fn perform(&mut self, effect: Effect) -> Option<Event> {
        let Effect::HoldClass(name, reach) = effect else {
            return self.local.perform(effect);
        };
        let open = |folder| Ok((serve::start_or_connect(&folder, reach)?, folder));
        match serve::class_folder(name).and_then(open) {
            Ok((line, folder)) => self.class = Some((folder, line)),
            Err(error) => return Some(Event::Notice(sentence(format!("{error:#}")))),
        }
        None
    }

    fn news(&mut self, app: &App) -> Option<Input> {
        match self.class {
            Some(_) => Some(Input::Stop),
            None => self.local.news(app),
        }
    }

    fn suspension(&self) -> Option<Suspend> {
        self.local.suspension()
    }
}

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
    let played = Match::new(start, conditions, &mut rng);
    Ok(play_game(played, store, out)?)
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
