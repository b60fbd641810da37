//! The commands that talk to a person: full screen on a terminal, and plain elsewhere.

use std::io::{self, IsTerminal, Write};

use color_eyre::Result;
use rand::SeedableRng;

use super::find_lesson::find_lesson;
use super::solving::solve;
use super::{BadInput, analyze, args};
use crate::ai::{SeededRng, SolvedGame};
use crate::game::Position;
use crate::learn::drill::DrillPlan;
use crate::learn::lesson::Lesson;
use crate::play::Rival;
use crate::store::{Store, lines};
use crate::terminal::plain_play::PlainGame;
use crate::terminal::{self, LocalFiles, LocalHost, plain_drill};
use crate::text::count;
use crate::ui::{Abilities, App, Context, Destination};

pub fn has_screen() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

fn seed_or_random(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(rand::random)
}

fn rng(seed: Option<u64>) -> SeededRng {
    SeededRng::seed_from_u64(seed_or_random(seed))
}

/// An app for the person at this terminal, with their files and their saved progress.
pub fn local_app(start: Destination, seed: Option<u64>, store: &Store) -> App {
    let files = Box::new(LocalFiles(store.clone()));
    let context = Context::new(
        terminal::now(),
        seed_or_random(seed),
        store.settings(),
        files,
    );
    App::new(start, context)
}

fn full_screen(start: Destination, seed: Option<u64>, abilities: Abilities) -> Result<()> {
    let store = Store::open();
    let (outbox, inbox) = terminal::mailbox();
    let mut app = local_app(start, seed, &store);
    let mut host = LocalHost {
        store,
        outbox: outbox.clone(),
    };
    terminal::run(&mut app, &mut host, abilities, (outbox, inbox))?;
    Ok(())
}

pub fn home(abilities: Abilities, out: &mut impl Write) -> Result<()> {
    if has_screen() {
        full_screen(Destination::Home, None, abilities)
    } else {
        play(&args::Play::default(), abilities, out)
    }
}

pub fn play(args: &args::Play, abilities: Abilities, out: &mut impl Write) -> Result<()> {
    let start = solve(args.position.read()?.fit_for_play()?)?;
    let rival = if args.watch { Rival::Watch } else { args.vs };
    if has_screen() && !args.plain {
        let screen = Destination::Play {
            start,
            rival,
            starter: args.first,
            reveal: args.reveal.unwrap_or(rival.usual_reveal()),
        };
        return full_screen(screen, args.seed, abilities);
    }
    let game = PlainGame {
        game: SolvedGame::new(start),
        rival,
        reveal: args.reveal.unwrap_or_default(),
        lines: lines(io::stdin().lock()),
        out,
    };
    game.play(args.first, &mut rng(args.seed), &mut Store::open())?;
    Ok(())
}

pub fn explore(
    args: &args::PositionArgs,
    abilities: Abilities,
    out: &mut impl Write,
) -> Result<()> {
    let solved = solve(args.read()?.fit_for_play()?)?;
    if has_screen() {
        full_screen(Destination::Explore(solved), None, abilities)
    } else {
        Ok(analyze::write_text(out, &solved)?)
    }
}

pub fn drill(args: &args::Drill, abilities: Abilities, out: &mut impl Write) -> Result<()> {
    let &args::Drill {
        kind,
        count,
        seed,
        bits,
        sprint,
        plain,
    } = args;
    let plan = DrillPlan {
        kind: kind.unwrap_or_default(),
        count,
        bits,
        sprint,
        fresh: seed.is_some(),
    };
    if has_screen() && !plain {
        let has_chosen =
            kind.is_some() || count.is_some() || seed.is_some() || bits.is_some() || sprint;
        return full_screen(
            Destination::Drills(has_chosen.then_some(plan)),
            seed,
            abilities,
        );
    }
    if sprint {
        let advice = "a sprint needs a terminal for its clock; try --count instead";
        return Err(BadInput(advice.into()).into());
    }
    let mut store = Store::open();
    // A terminal turns a doubled Enter, or CR LF, into a blank line that nobody meant as an answer.
    let is_typed = io::stdin().is_terminal();
    let input = lines(io::stdin().lock())
        .filter(|line| !(is_typed && line.as_ref().is_ok_and(String::is_empty)));
    plain_drill::drill(plan, &mut rng(seed), &mut store, input, out)?;
    Ok(())
}

pub fn learn(args: &args::Learn, abilities: Abilities, out: &mut impl Write) -> Result<()> {
    let chosen = chosen_lesson(args)?;
    if has_screen() && !args.check {
        return full_screen(Destination::Lessons(chosen), None, abilities);
    }
    let lessons = match chosen {
        Some(lesson) => vec![lesson],
        None => Lesson::built_in(),
    };
    for Lesson { id, title, steps } in lessons {
        writeln!(out, "{id}: {title} ({})", count(steps.len(), "step"))?;
    }
    if !args.check {
        writeln!(
            out,
            "Lessons are taken in a terminal. Without one, try 'nimsum drill' or 'nimsum play'."
        )?;
    }
    Ok(())
}

fn chosen_lesson(args: &args::Learn) -> Result<Option<Lesson>> {
    let name = args.lesson.as_deref();
    let Some(position) = &args.position else {
        return Ok(name.map(find_lesson).transpose()?);
    };
    if !matches!(name, None | Some("workshop" | "2")) {
        return Err(BadInput("--position goes only with the lesson 'workshop'".into()).into());
    }
    let solved = solve(position.parse::<Position>()?.fit_for_play()?)?;
    let workshop = Lesson::workshop(solved).map_err(BadInput)?;
    Ok(Some(workshop))
}
