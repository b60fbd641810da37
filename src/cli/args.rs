//! The command line. Help, completions and the man page all come from here.

use std::net::SocketAddr;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, value_parser};
use jiff::civil::Date;

use crate::class::ClassName;
use crate::game::{read_number, spellings};
use crate::learn::drill::{BITS, Base, Kind, Sprint};
use crate::learn::ladder::{self, Level};
use crate::play::{Contest, Reveal, Rival, Starter};
use crate::text::{join, list};
use crate::web::WebHost;

/// The text of a file in `assets/examples/`.
macro_rules! examples {
    ($file:literal) => {
        include_str!(concat!("../../assets/examples/", $file)).trim_end()
    };
}

/// The list of rules is broken into lines no longer than this.
const HELP_WIDTH: usize = 76;

/// The first with four digits.
const FIRST_LONG_YEAR: i16 = 1_000;

const QUESTION_BITS: RangeInclusive<i64> = *BITS.start() as i64..=*BITS.end() as i64;
const CLOCK_SECONDS: RangeInclusive<i64> = 1..=3_600;
const MATCH_WINS: RangeInclusive<i64> = 1..=100;
const WORKSHEET_LENGTHS: RangeInclusive<i64> = 1..=200;

fn closing_help() -> String {
    let mut help = format!(
        "{}\n\nPositions:\n  \
         Write a rule, and then its piles. With no rule, the game is nim.\n  \
         Start with the word misere to make the last move lose.\n",
        examples!("nimsum.txt")
    );
    let mut line = String::from("  Rules:");
    for word in join(spellings(), ", ").split(' ') {
        if line.len() + word.len() >= HELP_WIDTH {
            help += &format!("{line}\n");
            line = " ".into();
        }
        line += &format!(" {word}");
    }
    help + &line + "."
}

/// Nim and its relatives against an opponent that never errs, with a live XOR panel that shows why
#[derive(Debug, Parser)]
#[command(name = "nimsum", version, after_help = closing_help())]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Draw with ASCII characters only
    #[arg(long, global = true, help_heading = "Terminal")]
    pub ascii: bool,
    /// Leave the mouse to the terminal, so that text can be copied
    #[arg(long, global = true, help_heading = "Terminal")]
    pub no_mouse: bool,
    /// Show each move at once, with no animation
    #[arg(long, global = true, help_heading = "Terminal")]
    pub no_motion: bool,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Play a game
    #[command(after_help = examples!("play.txt"))]
    Play(PlayArgs),
    /// Play the levels of the path, for stars
    #[command(after_help = examples!("ladder.txt"))]
    Ladder(LadderArgs),
    /// Solve today's puzzle
    #[command(after_help = examples!("daily.txt"))]
    Daily(DailyArgs),
    /// Solve rated puzzles, or race through them
    #[command(alias = "puzzles", after_help = examples!("puzzle.txt"))]
    Puzzle(PuzzleArgs),
    /// Print who wins, why, and every winning move
    #[command(alias = "analyse", after_help = examples!("analyze.txt"))]
    Analyze(Analyze),
    /// Open the analysis board
    Explore(PositionArgs),
    /// Print a table of who wins, and the Grundy value, for each pile size
    #[command(after_help = examples!("table.txt"))]
    Table(TableArgs),
    /// Take the lessons
    #[command(after_help = examples!("learn.txt"))]
    Learn(Learn),
    /// Learn the XOR table, in five minutes a day
    #[command(after_help = examples!("train.txt"))]
    Train(TrainArgs),
    /// Practise binary and XOR in your head
    #[command(after_help = examples!("drill.txt"))]
    Drill(DrillArgs),
    /// Print your saved progress
    Stats(FormatFlags),
    /// Print exercises and their answer key
    #[command(after_help = examples!("worksheet.txt"))]
    Worksheet(Worksheet),
    /// Show your board to everyone who joins with ssh or a browser
    #[command(after_help = examples!("show.txt"))]
    Show(Room),
    /// Play a friend who joins with ssh or a browser
    #[command(after_help = examples!("host.txt"))]
    Host(HostArgs),
    /// Hold a class that students join with ssh or a browser
    #[command(after_help = examples!("serve.txt"))]
    Serve(Serve),
    /// Print a completion script for a shell
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

#[derive(Debug, Default, Args)]
pub struct PositionArgs {
    /// The position, such as 3 4 5 or misere nim 1 3 5; 'nimsum --help' has more examples
    #[arg(allow_negative_numbers = true)]
    pub position: Vec<String>,
    /// Whoever makes the last move loses
    #[arg(long)]
    pub misere: bool,
}

#[derive(Debug, Default, Args)]
pub struct PlayArgs {
    #[command(flatten)]
    pub position: PositionArgs,
    /// Who makes the first move [default: me, or ask with --clock or --match]
    #[arg(long, value_enum, ignore_case = true)]
    pub first: Option<Starter>,
    /// The opponent: perfect; 85%, which plays its best with that chance; casual, which is 50%;
    /// random; or human, for two people at one keyboard
    #[arg(long, default_value_t, value_parser = opponent)]
    pub vs: Rival,
    /// Watch the computer play both sides perfectly
    #[arg(long, conflicts_with_all = ["vs", "clock", "wins"])]
    pub watch: bool,
    #[command(flatten)]
    pub contest: ContestArgs,
    /// How much of the answer to show [default: on screen, your last choice for that game; in plain
    /// mode, sum; with --clock or --match, none]
    #[arg(long, value_enum, ignore_case = true)]
    pub reveal: Option<Reveal>,
    /// Go on with the last unfinished game against the computer
    #[arg(long, conflicts_with_all = ["position", "misere", "first", "vs", "watch", "reveal", "clock", "wins"])]
    pub resume: bool,
    /// Use the same N to get the same random choices from the computer
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Use plain lines of text, for a screen reader or a script
    #[arg(long)]
    pub plain: bool,
}

fn opponent(text: &str) -> Result<Rival, &'static str> {
    match Rival::try_from(text.to_owned())? {
        Rival::Watch => Err("to watch the computer play itself, give --watch"),
        rival => Ok(rival),
    }
}

#[derive(Debug, Default, Clone, Copy, Args)]
pub struct ContestArgs {
    /// Give each person this long for a whole game, up to 3600
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(CLOCK_SECONDS))]
    clock: Option<u32>,
    /// Play until one side has N wins, up to 100, with fresh piles for each game
    #[arg(long = "match", value_name = "N", value_parser = value_parser!(u32).range(MATCH_WINS))]
    wins: Option<u32>,
}

impl From<ContestArgs> for Contest {
    fn from(ContestArgs { clock, wins }: ContestArgs) -> Self {
        Self { clock, wins }
    }
}

#[derive(Debug, Args)]
pub struct LadderArgs {
    /// A level's number
    #[arg(value_parser = level, allow_negative_numbers = true)]
    pub level: Option<&'static Level>,
    /// Play the level with its help hidden, for the third star
    #[arg(long, requires = "level")]
    pub hide_help: bool,
    /// Use the same N to get the same piles, and the same choices from the computer
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Use plain lines of text, for a screen reader or a script
    #[arg(long)]
    pub plain: bool,
}

fn level(text: &str) -> Result<&'static Level, String> {
    let level = read_number(text)
        .ok()
        .and_then(|number| Level::numbered(number.try_into().ok()?));
    level.ok_or_else(|| format!("the levels are 1 to {}", ladder::levels().count()))
}

#[derive(Debug, Args)]
pub struct DailyArgs {
    /// Play another day's puzzle, as practice
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = date)]
    pub date: Option<Date>,
    /// Use plain lines of text, for a screen reader or a script
    #[arg(long)]
    pub plain: bool,
}

#[derive(Debug, Args)]
pub struct PuzzleArgs {
    /// Stop after this many puzzles
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub count: Option<u32>,
    /// Solve as many as you can in three minutes, with three lives
    #[arg(long, conflicts_with_all = ["count", "mistakes"])]
    pub rush: bool,
    /// Try the positions that you got wrong again
    #[arg(long)]
    pub mistakes: bool,
    /// Use the same N to get the same random choices; the puzzles still depend on your rating
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Use plain lines of text, for a screen reader or a script
    #[arg(long)]
    pub plain: bool,
}

fn date(text: &str) -> Result<Date, &'static str> {
    let date = Date::strptime("%Y-%m-%d", text.trim()).ok();
    // In 29-12-26, the year could be at either end.
    date.filter(|date| date.year() >= FIRST_LONG_YEAR)
        .ok_or("write a real date as year, month and day, such as 2027-01-31")
}

#[derive(Debug, Args)]
pub struct Analyze {
    #[command(flatten)]
    pub position: PositionArgs,
    /// Print one line of JSON for each position
    #[arg(long)]
    pub json: bool,
    /// Read one position a line from FILE; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    pub batch: Option<String>,
    /// Read FILE as a programming judge's input: the number of cases, then each case's number of
    /// piles and their sizes. The game is nim unless you give a RULE
    #[arg(long, value_name = "RULE", num_args = 0..=1, default_missing_value = "nim", requires = "batch", conflicts_with = "position")]
    pub judge: Option<String>,
}

#[derive(Debug, Clone, Copy, Args)]
#[group(multiple = false)]
pub struct FormatFlags {
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Print CSV
    #[arg(long)]
    csv: bool,
}

pub enum Format {
    Text,
    Json,
    Csv,
}

impl FormatFlags {
    pub fn chosen(self) -> Format {
        if self.json {
            Format::Json
        } else if self.csv {
            Format::Csv
        } else {
            Format::Text
        }
    }
}

#[derive(Debug, Args)]
pub struct TableArgs {
    /// The game's rule, such as nim; see the examples for others
    #[arg(required = true)]
    pub rule: Vec<String>,
    /// The first pile size
    #[arg(
        long,
        value_name = "M",
        default_value = "0",
        allow_negative_numbers = true
    )]
    #[arg(value_parser = read_number)]
    pub from: u64,
    /// The last pile size [default: 20 more than the first, or the rule's last, if it has one]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = read_number)]
    pub to: Option<u64>,
    /// Whoever makes the last move loses
    #[arg(long)]
    pub misere: bool,
    #[command(flatten)]
    pub format: FormatFlags,
}

#[derive(Debug, Args)]
pub struct Learn {
    /// A lesson's number or name, or a TOML file of your own
    #[arg(value_name = "LESSON|FILE")]
    pub lesson: Option<String>,
    /// In the lesson 'workshop', work backward on this pile; see the examples
    #[arg(long, value_name = "POSITION")]
    pub position: Option<String>,
    /// Check the lesson and describe it, without starting it
    #[arg(long)]
    pub check: bool,
    /// Print each lesson's idea, and the glossary
    #[arg(long, conflicts_with_all = ["lesson", "position", "check"])]
    pub ideas: bool,
    /// Use the same N to get the same random positions
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Use plain lines of text, for a screen reader or a script
    #[arg(long, conflicts_with = "check")]
    pub plain: bool,
}

#[derive(Debug, Args)]
pub struct TrainArgs {
    /// Ask this many questions, instead of up to five minutes' worth
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub count: Option<u32>,
    /// Use the same N to get the same random choices; the questions still depend on your progress
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Show how well you know each XOR fact, instead of training
    #[arg(long, conflicts_with = "count")]
    pub map: bool,
    /// Use plain lines of text, for a screen reader or a script
    #[arg(long)]
    pub plain: bool,
}

#[derive(Debug, Args)]
pub struct DrillArgs {
    /// What to practise
    #[arg(value_enum, ignore_case = true)]
    pub kind: Option<Kind>,
    /// Stop after this many questions
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub count: Option<u32>,
    /// Use the same N to get the same questions, whatever your saved progress
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Keep the numbers at this many bits, from 2 to 16 [default: your level, or 4 in a sprint]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(QUESTION_BITS))]
    pub bits: Option<u32>,
    /// The base of the questions and their answers [default: dec]
    #[arg(long, value_enum, ignore_case = true)]
    pub base: Option<Base>,
    /// Answer as many as you can against the clock
    #[arg(long, conflicts_with_all = ["plain", "count"])]
    pub sprint: bool,
    /// The length of a sprint in seconds: 30, 60 or 120 [default: 60]
    #[arg(long, value_name = "N", requires = "sprint", value_parser = sprint_seconds)]
    #[arg(conflicts_with_all = ["plain", "count"])]
    pub seconds: Option<u32>,
    /// Use plain lines of text, for a screen reader or a script
    #[arg(long)]
    pub plain: bool,
}

fn sprint_seconds(text: &str) -> Result<u32, String> {
    let seconds = text.trim().parse().ok();
    seconds
        .filter(|it| Sprint::LENGTHS.contains(it))
        .ok_or_else(|| {
            let lengths = list(Sprint::LENGTHS, "or");
            format!("a sprint lasts {lengths} seconds, so that scores can be compared")
        })
}

#[derive(Debug, Args)]
pub struct Worksheet {
    /// Print a lesson instead of drills: its number or name, or a TOML file of your own
    #[arg(long, value_name = "LESSON|FILE", conflicts_with_all = ["kinds", "count", "bits"])]
    pub lesson: Option<String>,
    /// The kinds of exercise, taken in turn
    #[arg(
        long,
        alias = "kind",
        value_enum,
        value_delimiter = ',',
        ignore_case = true,
        default_value = "binary,xor,sum,verdict,move"
    )]
    pub kinds: Vec<Kind>,
    /// How many exercises, up to 200
    #[arg(long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = value_parser!(u16).range(WORKSHEET_LENGTHS))]
    pub count: u16,
    /// The size of the numbers in bits, from 2 to 16
    #[arg(long, value_name = "N", default_value_t = 4)]
    #[arg(value_parser = value_parser!(u32).range(QUESTION_BITS))]
    pub bits: u32,
    /// Use the same N to get the same sheet
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Print one HTML page, ready for a printer
    #[arg(long)]
    pub html: bool,
}

#[derive(Debug, Args)]
pub struct Room {
    #[command(flatten)]
    pub position: PositionArgs,
    #[command(flatten)]
    pub door: Door,
}

#[derive(Debug, Args)]
pub struct HostArgs {
    #[command(flatten)]
    pub room: Room,
    #[command(flatten)]
    pub contest: ContestArgs,
}

/// Who may join, and how.
#[derive(Debug, Default, Clone, Args)]
pub struct Door {
    /// Where to listen for ssh; 0.0.0.0:2222 lets other computers join [default: 127.0.0.1:2222]
    #[arg(long, value_name = "ADDR:PORT", value_parser = listen_address)]
    pub listen: Option<SocketAddr>,
    /// Where to listen for browsers; 0.0.0.0:8080 lets other devices join [default: no browsers]
    #[arg(long, value_name = "ADDR:PORT", value_parser = listen_address)]
    #[arg(group = "has_a_page")]
    pub web: Option<SocketAddr>,
    /// Another host name that browsers may use, such as a proxy's; may be repeated
    #[arg(long, value_name = "NAME", requires = "has_a_page")]
    pub web_host: Vec<WebHost>,
    /// The code to join with, which a class then keeps [default: one that is easy to say]
    #[arg(long)]
    pub code: Option<String>,
    /// Let people in with no code, this time
    #[arg(long, conflicts_with = "code")]
    pub open: bool,
}

#[derive(Debug, Args)]
pub struct Serve {
    /// Which class, with its own code, seats and results [default: the default class]
    #[arg(long, value_name = "NAME")]
    pub class: Option<ClassName>,
    #[command(flatten)]
    pub door: Door,
    /// A plan to lead: a file, first-class, binary-and-proof or sums-of-games
    #[arg(long, value_name = "FILE|NAME")]
    pub plan: Option<String>,
    /// Stay in the foreground with no console, and log who joins and leaves
    #[arg(long)]
    pub headless: bool,
    /// With --slips, print the logins as CSV
    #[arg(long, requires = "slips", conflicts_with = "web_host")]
    pub csv: bool,
    /// Be the server behind a console
    #[arg(long, hide = true)]
    pub background: bool,
    #[command(flatten)]
    pub job: ServeJob,
}

/// What to do in place of starting a class.
#[derive(Debug, Args)]
#[group(multiple = false, conflicts_with_all = ["listen", "web", "code", "open", "plan", "headless"])]
pub struct ServeJob {
    /// Open the console of the class that is running
    #[arg(long)]
    pub attach: bool,
    /// Open the projector's view of the class that is running
    #[arg(long)]
    pub projector: bool,
    /// End the class that is running
    #[arg(long)]
    pub stop: bool,
    /// Give a seat to each student on a class list, which is CSV or .xlsx
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
    /// Print a page of login slips to cut out, as HTML; --web-host is the address in their QR codes
    #[arg(long, group = "has_a_page")]
    pub slips: bool,
    /// Print the class's results as CSV
    #[arg(long)]
    pub export: bool,
    /// Print the class's gradebook as CSV, with a row for each student
    #[arg(long)]
    pub gradebook: bool,
    /// Erase the class and all of its data, after asking
    #[arg(long)]
    pub delete: bool,
    /// List the classes
    #[arg(long, conflicts_with = "class")]
    pub list: bool,
}

fn listen_address(text: &str) -> Result<SocketAddr, &'static str> {
    text.replace("localhost", "127.0.0.1")
        .parse()
        .map_err(|_| "write an address and a port, such as 0.0.0.0:2222 or 0.0.0.0:8080")
}
