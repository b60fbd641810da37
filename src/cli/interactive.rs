//! The commands that play or practise: full screen on a terminal, and plain elsewhere.

use std::io::{self, IsTerminal, Write};

use color_eyre::Result;
use jiff::tz::TimeZone;

use super::input::{answers, has_screen, rng, seed_or_random, solve};
use super::room::{Room, Wanted};
use super::{BadInput, analyze, args, serve};
use crate::ai::SolvedGame;
use crate::class::{ClassName, RoomKind};
use crate::learn::drill::Sprint;
use crate::learn::ladder::{Level, MAX_STARS, RUN, all_stars, chapters};
use crate::learn::puzzle::{PuzzlePlan, Source};
use crate::learn::quiz::Manner;
use crate::learn::train::{DrillPlan, Fact, FactStep, SIDE, SittingPlan, seconds, speed_by_day};
use crate::learn::{Conditions, Match, ProgressStore, SavedGame, Standing};
use crate::play::{Contest, Reveal, Rival, Starter, examples};
use crate::relay::{RelayConnection, WindowKind};
use crate::store::{ClassFolder, Depth, Store, read_text};
use crate::terminal::{
    Host, Input, LocalFiles, LocalHost, PlainQuiz, PlainStore, Suspend, local, mailbox, play_game,
    today,
};
use crate::text::{join, sentence};
use crate::ui::{Access, App, Capabilities, Destination, Effect, Event, Files, Glyphs};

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
    let (contest, is_plain) = (Contest::from(args.contest), args.plain || !has_screen());
    if !contest.is_on() && !is_plain {
        let screen = Destination::Play {
            start,
            rival,
            starter: args.first.unwrap_or_default(),
            reveal: args.reveal,
        };
        return full_screen(screen, args.seed, capabilities);
    }
    check_for_a_clock(contest, is_plain)?;
    let (starter, reveal) = match contest.is_on() {
        true => (Starter::Ask, Reveal::None),
        false => Default::default(),
    };
    let conditions = Conditions {
        folder: LocalFiles.folder(),
        contest,
        ..Conditions::new(
            rival,
            args.first.unwrap_or(starter),
            args.reveal.unwrap_or(reveal),
        )
    };
    let rng = &mut rng(args.seed);
    let played = match contest.is_on() {
        true if start.position().is_over() => {
            return Err(BadInput("this position has no move".into()).into());
        }
        true if args.position.position.is_empty() => {
            let convention = start.position().convention();
            Match::dealt_like(examples::contest_model(convention), conditions, rng)
        }
        _ => Match::new(start, conditions, rng),
    };
    if is_plain {
        return Ok(play_game(played, rng, PlainStore::open(), out)?);
    }
    full_screen(Destination::Contest(played), args.seed, capabilities)
}

fn check_for_a_clock(contest: Contest, is_plain: bool) -> Result<(), BadInput> {
    if contest.clock.is_some() && is_plain {
        let advice =
            "plain mode has no clock, so --clock needs a terminal; --match works without one";
        return Err(BadInput(advice.into()));
    }
    Ok(())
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

fn resume_plain(saved: SavedGame, seed: Option<u64>, out: impl Write) -> Result<()> {
    let (game, you) = (replay(&saved)?, saved.you());
    let rng = &mut rng(seed);
    let played = Match::resume(game, saved.conditions, you, rng);
    Ok(play_game(played, rng, PlainStore::open(), out)?)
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

pub fn puzzle(
    args: &args::PuzzleArgs,
    capabilities: Capabilities,
    out: &mut impl Write,
) -> Result<()> {
    let plan = PuzzlePlan {
        source: if args.mistakes {
            Source::Mistakes
        } else {
            Source::Rated
        },
        count: args.count,
    };
    match (args.rush, args.plain || !has_screen()) {
        (true, false) => full_screen(Destination::Rush, args.seed, capabilities),
        (false, false) => full_screen(Destination::Puzzles(plan), args.seed, capabilities),
        (true, true) => Ok(PlainQuiz::new(answers(), out).rush(rng(args.seed))?),
        (false, true) => Ok(PlainQuiz::new(answers(), out).puzzles(plan, rng(args.seed))?),
    }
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

pub fn ladder(
    args: &args::LadderArgs,
    capabilities: Capabilities,
    out: &mut impl Write,
) -> Result<()> {
    if has_screen() && !args.plain {
        let start = match args.level {
            None => Destination::Path,
            Some(level) if args.wants_a_fresh_try() => Destination::Try(level, args.reveal(level)),
            Some(level) => Destination::Level(level),
        };
        return full_screen(start, args.seed, capabilities);
    }
    let mut store = PlainStore::open();
    let Some(level) = args.level else {
        return Ok(write_ladder(out, &store.standing())?);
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
    Ok(play_game(played, &mut rng, store, out)?)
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

fn write_ladder(out: &mut impl Write, standing: &Standing) -> io::Result<()> {
    let climb = &standing.climb;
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
    writeln!(out, "next: nimsum ladder {}", standing.next_level().number)
}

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
                Some(fact) => write!(out, "{:>3}", glyphs.adapt(mastery.step(fact).mark()))?,
                None => write!(out, "{:>3}", a ^ b)?,
            }
        }
        writeln!(out)?;
    }
    let legend = FactStep::ALL.map(|step| {
        let mark = glyphs.adapt(step.mark());
        format!("{mark} {} {}", mastery.count(step), step.name())
    });
    writeln!(out, "\n{}", join(legend, "   "))?;
    writeln!(out, "Next goal: {}", mastery.goal_name())?;
    let speeds = speed_by_day(&history, &zone);
    for (day, millis) in speeds.into_iter().rev().take(DAYS_PRINTED).rev() {
        writeln!(out, "{day}: {} an answer", seconds(millis))?;
    }
    for (monday, millis) in mastery.move_speed_by_week() {
        let time = seconds(millis);
        writeln!(
            out,
            "The week of {monday}: {time} from four piles to the move"
        )?;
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
        let screen = if has_chosen {
            Destination::Train(SittingPlan::Drill(plan))
        } else {
            Destination::Drills
        };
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

/// With no address, the terminal first asks who may join.
pub fn room(
    kind: RoomKind,
    args: &args::Room,
    contest: Contest,
    capabilities: Capabilities,
) -> Result<()> {
    check_for_a_clock(contest, !has_screen())?;
    let wanted = Wanted::of(args, contest)?;
    if !wanted.has_an_address() {
        return run_app(Destination::WhoCanJoin(kind), None, wanted, capabilities);
    }
    let room = wanted.open(kind, Access::ThisComputer)?;
    let attended = if has_screen() {
        local::hold(capabilities, mailbox(), |terminal| room.attend_on(terminal))
    } else {
        room.attend_in_lines(capabilities)
    };
    room.close(&mut io::stdout())?;
    Ok(attended?)
}

pub fn full_screen(
    start: Destination,
    seed: Option<u64>,
    capabilities: Capabilities,
) -> Result<()> {
    run_app(start, seed, Wanted::default(), capabilities)
}

/// `wanted` is for any room that the app opens.
fn run_app(
    start: Destination,
    seed: Option<u64>,
    wanted: Wanted,
    capabilities: Capabilities,
) -> Result<()> {
    let (outbox, inbox) = mailbox();
    let local = LocalHost::new(outbox.clone());
    let mut app = App::new(start, local.context(seed_or_random(seed)));
    let mut host = HomeHost {
        local,
        wanted,
        class: None,
        room: None,
    };
    let disconnection = local::hold(capabilities, (outbox, inbox), |terminal| {
        terminal.run(&mut app, &mut host)?;
        if let Some(room) = &host.room {
            terminal.reset()?;
            room.attend_on(terminal)?;
        }
        let Some((folder, relay)) = host.class.take() else {
            return Ok(None);
        };
        terminal.reset()?;
        Ok(Some((relay.show(WindowKind::Console, terminal)?, folder)))
    });
    if let Some(room) = host.room {
        room.close(&mut io::stdout())?;
    }
    match disconnection? {
        Some((disconnection, folder)) => {
            serve::report_end(disconnection, &folder, &mut io::stdout())
        }
        None => Ok(()),
    }
}

/// This terminal's host, until it opens a class or a room and gives way to that.
struct HomeHost {
    local: LocalHost,
    wanted: Wanted,
    class: Option<(ClassFolder, RelayConnection)>,
    room: Option<Room>,
}

impl HomeHost {
    fn hold_class(&mut self, name: ClassName, access: Access) -> Result<()> {
        let folder = serve::class_folder(name)?;
        let relay = serve::start_or_connect(&folder, access)?;
        self.class = Some((folder, relay));
        Ok(())
    }

    fn has_given_way(&self) -> bool {
        self.class.is_some() || self.room.is_some()
    }
}

impl Host for HomeHost {
    fn write(&mut self, bytes: &str) -> io::Result<()> {
        self.local.write(bytes)
    }

    fn perform(&mut self, effect: Effect) -> Option<Event> {
        let opened = match effect {
            Effect::HoldClass(..) | Effect::OpenRoom(..) if self.has_given_way() => Ok(()),
            Effect::HoldClass(name, access) => self.hold_class(name, access),
            Effect::OpenRoom(kind, access) => self
                .wanted
                .open(kind, access)
                .map(|room| self.room = Some(room)),
            effect => return self.local.perform(effect),
        };
        Some(Event::Notice(sentence(format!("{:#}", opened.err()?))))
    }

    fn news(&mut self, app: &App) -> Option<Input> {
        if self.has_given_way() {
            return Some(Input::Stop);
        }
        self.local.news(app)
    }

    fn suspension(&self) -> Option<Suspend> {
        self.local.suspension()
    }
}
