//! The command line: arguments in, and printed output and an exit status out.

pub mod analyze;
mod args;
mod input;
mod interactive;
mod learn;
mod output;
mod room;
mod serve;
mod stats;
mod table;
mod transports;
mod worksheet;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use args::{Cli, Command};
use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser};
use clap_mangen::Man;
use color_eyre::{Report, Result};
use output::{Output, Readership};
use thiserror::Error;

use crate::ai::Refusal;
use crate::class::RoomKind;
use crate::game::{ParseError, Position};
use crate::play::Contest;
use crate::play::Motion;
use crate::text::{is_unprintable, join, printable};
use crate::ui::{Capabilities, Glyphs};

const BAD_INPUT_STATUS: u8 = 2;
const WRITTEN_AT_ONCE: usize = 1 << 16;

/// Something that the user can put right.
#[derive(Debug, Error)]
#[error("{0}")]
pub struct BadInput(pub String);

/// Runs the command line. The status is 0 when done, 2 for bad input, and 1 for any other failure.
pub fn run() -> ExitCode {
    color_eyre::install().ok();
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return refuse_arguments(error),
    };
    let capabilities = capabilities(&cli);
    // The locale says what a terminal can show. A file or a pipe gets UTF-8, which reads back.
    let glyphs_for = |is_a_terminal: bool| {
        if is_a_terminal || cli.ascii {
            capabilities.glyphs
        } else {
            Glyphs::Unicode
        }
    };
    let output =
        Output::new(io::stdout(), glyphs_for(io::stdout().is_terminal())).read_by(reader(&cli));
    let mut out = io::BufWriter::with_capacity(WRITTEN_AT_ONCE, output);
    let result = dispatch(cli.command, capabilities, &mut out);
    let flushed = out.flush().map_err(Report::from);
    match flushed.and(result) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if io_error_kind(&error) == Some(io::ErrorKind::BrokenPipe) => ExitCode::SUCCESS,
        Err(error) => {
            let mut stderr = Output::new(io::stderr(), glyphs_for(io::stderr().is_terminal()));
            writeln!(stderr, "nimsum: {error:#}").ok();
            failure_status(&error)
        }
    }
}

/// What the terminal offers, less what the flags turn off.
fn capabilities(cli: &Cli) -> Capabilities {
    let mut capabilities = Capabilities::detect(|name| std::env::var(name).ok());
    if cli.no_mouse {
        capabilities.mouse = false;
    }
    if cli.no_motion {
        capabilities.motion = Motion::Off;
    }
    if cli.ascii {
        capabilities.glyphs = Glyphs::Ascii;
    }
    capabilities
}

fn reader(cli: &Cli) -> Readership {
    match &cli.command {
        Some(Command::Learn(args)) if args.plain || args.ideas => Readership::Person,
        Some(Command::Worksheet(_)) => Readership::Person,
        _ => Readership::Anyone,
    }
}

fn failure_status(error: &Report) -> ExitCode {
    if error.is::<BadInput>() || error.is::<ParseError>() || error.is::<Refusal>() {
        ExitCode::from(BAD_INPUT_STATUS)
    } else {
        ExitCode::FAILURE
    }
}

/// Also prints help and the version, which clap gives as errors.
fn refuse_arguments(mut error: clap::Error) -> ExitCode {
    let words: Vec<String> = std::env::args_os()
        .skip(1)
        .map(|word| word.to_string_lossy().into())
        .collect();
    // People type a position with no command before it.
    if let Ok(position) = words.join(" ").parse::<Position>() {
        let tip = format!("try 'nimsum play {position}' or 'nimsum analyze {position}'");
        error.insert(
            ContextKind::Suggested,
            ContextValue::StyledStrs(vec![tip.into()]),
        );
    }
    if !error.use_stderr() || !words.concat().contains(is_unprintable) {
        error.exit();
    }
    // The message repeats the argument as it was typed.
    let message = join(error.to_string().lines().map(printable), "\n");
    writeln!(io::stderr(), "{message}").ok();
    ExitCode::from(BAD_INPUT_STATUS)
}

/// The JSON and CSV writers wrap an I/O error in one of their own.
fn io_error_kind(error: &Report) -> Option<io::ErrorKind> {
    if let Some(error) = error.downcast_ref::<io::Error>() {
        return Some(error.kind());
    }
    if let Some(error) = error.downcast_ref::<serde_json::Error>() {
        return error.io_error_kind();
    }
    match error.downcast_ref::<csv::Error>()?.kind() {
        csv::ErrorKind::Io(error) => Some(error.kind()),
        _ => None,
    }
}

fn dispatch(
    command: Option<Command>,
    capabilities: Capabilities,
    out: &mut impl Write,
) -> Result<()> {
    match command {
        None => interactive::home(capabilities, out),
        Some(Command::Play(args)) => interactive::play(&args, capabilities, out),
        Some(Command::Ladder(args)) => interactive::ladder(&args, capabilities, out),
        Some(Command::Daily(args)) => interactive::daily(&args, capabilities, out),
        Some(Command::Explore(args)) => interactive::explore(&args, capabilities, out),
        Some(Command::Learn(args)) => learn::run(&args, capabilities, out),
        Some(Command::Train(args)) => interactive::train(&args, capabilities, out),
        Some(Command::Drill(args)) => interactive::drill(&args, capabilities, out),
        Some(Command::Puzzle(args)) => interactive::puzzle(&args, capabilities, out),
        Some(Command::Show(args)) => {
            interactive::room(RoomKind::Show, &args, Contest::default(), capabilities)
        }
        Some(Command::Host(args)) => interactive::room(
            RoomKind::Game,
            &args.room,
            args.contest.into(),
            capabilities,
        ),
        Some(Command::Serve(args)) => serve::run(&args, capabilities, out),
        Some(Command::Analyze(args)) => analyze::run(&args, out),
        Some(Command::Table(args)) => table::run(&args, out),
        Some(Command::Stats(format)) => stats::run(format.chosen(), out),
        Some(Command::Worksheet(args)) => worksheet::run(&args, out),
        Some(Command::Completions { shell }) => Ok(write_completions(out, shell)?),
        Some(Command::Man) => Ok(write_man_page(out)?),
    }
}

fn write_completions(out: &mut impl Write, shell: clap_complete::Shell) -> io::Result<()> {
    // The generator panics if its writer fails, so it is given one that cannot.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "nimsum", &mut script);
    out.write_all(&script)
}

/// Writes one man page, with a section for each command's options.
fn write_man_page(out: &mut impl Write) -> io::Result<()> {
    let mut cli = Cli::command().disable_help_subcommand(true);
    cli.build();
    let page = Man::new(cli.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;
    for command in cli.get_subcommands() {
        write_man_section(out, command)?;
    }
    let closing_help = cli
        .get_after_help()
        .map(ToString::to_string)
        .unwrap_or_default();
    // The section's title stands in for the help's first line, which is its heading.
    let (_heading, examples) = closing_help.split_once('\n').unwrap_or_default();
    writeln!(out, ".SH EXAMPLES\n.nf\n{examples}\n.fi")
}

/// The sections of the command's own page become the paragraphs of one section.
fn write_man_section(out: &mut impl Write, command: &clap::Command) -> io::Result<()> {
    let page = Man::new(command.clone());
    let mut sections = Vec::new();
    page.render_description_section(&mut sections)?;
    page.render_synopsis_section(&mut sections)?;
    page.render_options_section(&mut sections)?;

    writeln!(out, ".SH \"NIMSUM {}\"", command.get_name().to_uppercase())?;
    for line in String::from_utf8_lossy(&sections).lines() {
        let line = if line.starts_with(".SH") { ".PP" } else { line };
        writeln!(out, "{line}")?;
    }
    Ok(())
}
