//! `nimsum analyze`: the verdict, the working and every winning move, as text or JSON.

mod batch;
pub mod batch_line;
pub mod judge;

use std::fs::File;
use std::io::{self, Write};

use color_eyre::Result;
use serde::{Serialize, Serializer};

use super::BadInput;
use super::args::Analyze;
use super::input::solve;
use super::output::{Exact, json_line};
use crate::ai::explain::Reason;
use crate::ai::{Effort, Outcome, Solved, explain};
use crate::game::ruleset::NimPile;
use crate::game::{Convention, Move, Pile, Shape, Size};
use crate::text::{count, join, quote, shorten, shorten_list, width};

pub fn run(args: &Analyze, out: &mut impl Write) -> Result<()> {
    match args.batch.as_deref() {
        None => single(args, out),
        Some("-") => batch::run(args, io::stdin(), out),
        Some(path) => {
            let file = File::open(path)
                .map_err(|error| BadInput(format!("cannot read {}: {error}", quote(path))))?;
            batch::run(args, file, out)
        }
    }
}

fn single(args: &Analyze, out: &mut impl Write) -> Result<()> {
    if args.position.position.is_empty() {
        return Err(BadInput("give a position, as in 'nimsum analyze 3 4 5'".into()).into());
    }
    let solved = solve(args.position.read()?)?;
    if args.json {
        write_json(out, &solved)?;
    } else {
        write_text(out, &solved)?;
    }
    Ok(())
}

const MOVES_LISTED: usize = 1_000;
/// A move on a list gives the whole list again, so the listing stops once it has this many numbers.
const NUMBERS_LISTED: usize = 1_000_000;
/// The effort for listing the moves, and again for counting them. Spending it takes about half a
/// second.
const EFFORT: usize = 30_000_000;

struct MoveListing {
    moves: Vec<Move>,
    /// Whether the list was cut short.
    has_more: bool,
    /// The number of winning moves, or `None` if they cannot be counted quickly.
    count: Option<u64>,
}

impl MoveListing {
    fn of(solved: &Solved) -> Self {
        let effort = Effort::up_to(EFFORT);
        let (mut moves, mut numbers) = (Vec::new(), 0);
        for winning in solved.winning_moves_within(effort.clone()) {
            if moves.len() == MOVES_LISTED || numbers >= NUMBERS_LISTED {
                let count = solved.count_winning_moves(&Effort::up_to(EFFORT));
                return Self {
                    moves,
                    has_more: true,
                    count,
                };
            }
            numbers += solved.position().piles()[winning.pile].state().len();
            moves.push(winning);
        }
        Self {
            has_more: effort.gave_up(),
            count: (!effort.gave_up()).then_some(moves.len() as u64),
            moves,
        }
    }
}

#[derive(Serialize)]
struct Report<'a> {
    position: String,
    misere: bool,
    outcome: &'static str,
    grundy: Option<Exact>,
    winning_move_count: Option<Exact>,
    more: bool,
    winning_moves: Vec<MoveReport<'a>>,
}

/// The numbers or names of what a pile holds, or of what a move leaves.
struct Labels<'a>(Shape<'a>, &'a Size);

#[derive(Serialize)]
struct MoveReport<'a> {
    pile: usize,
    from: Labels<'a>,
    to: Labels<'a>,
    text: String,
}

fn write_json(out: &mut impl Write, solved: &Solved) -> io::Result<()> {
    let position = solved.position();
    let listing = MoveListing::of(solved);
    let moves = listing.moves.iter().map(|made| {
        let pile = &position.piles()[made.pile];
        let shape = pile.rule().shape();
        MoveReport {
            pile: made.pile + 1,
            from: Labels(shape, pile.state()),
            to: Labels(shape, &made.to),
            text: position.words(made),
        }
    });
    let report = Report {
        position: position.to_string(),
        misere: position.convention() == Convention::Misere,
        outcome: solved.outcome().letter(),
        grundy: solved.grundy().map(Exact),
        winning_move_count: listing.count.map(Exact),
        more: listing.has_more,
        winning_moves: moves.collect(),
    };
    json_line(out, &report)
}

impl Serialize for Labels<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self(shape, size) = self;
        serializer.collect_seq(size.iter().map(|number| shape.label(number)))
    }
}

const PILES_SHOWN: usize = 40;
/// The Nim piles shown for one list, which is as many as a list on a board can have.
const NIM_PILES_SHOWN: usize = 64;
const LONGEST_POSITION: usize = 400;
const LONGEST_RULE: usize = 30;
const LONGEST_PILE: usize = 40;
/// The most smaller piles that a strip shows, and the columns that it may fill.
const STRIP_LENGTH: u64 = 16;
const STRIP_WIDTH: u64 = 70;

/// One line: the verdict, the value and the first winning move.
fn write_summary(out: &mut impl Write, solved: &Solved) -> io::Result<()> {
    let position = solved.position();
    write!(out, "{position}: {}", solved.outcome())?;
    if let Some(value) = solved.grundy() {
        write!(out, ", value {value}")?;
    }
    match solved.winning_moves_within(Effort::up_to(EFFORT)).next() {
        Some(winning) => write!(out, "; {}", position.words(&winning))?,
        None if solved.outcome() == Outcome::Win && !position.is_over() => {
            write!(out, "; no winning move could be found quickly")?
        }
        None => {}
    }
    writeln!(out)
}

pub fn write_text(out: &mut impl Write, solved: &Solved) -> io::Result<()> {
    let position = solved.position();
    let heading = shorten(&position.to_string(), LONGEST_POSITION);
    writeln!(out, "{heading} ({})\n", position.goal())?;
    match explain::reason(solved) {
        Reason::Ended | Reason::Alone(_) => {}
        Reason::Backward => write_strip(out, solved)?,
        _ => write_columns(out, solved)?,
    }
    let outcome = solved.outcome();
    writeln!(out, "{outcome}: {}.", explain::verdict(outcome))?;
    writeln!(out, "{}\n", explain::why_naming_the_sum(solved, "nim-sum"))?;
    write_winning_moves(out, solved)
}

fn write_winning_moves(out: &mut impl Write, solved: &Solved) -> io::Result<()> {
    let listing = MoveListing::of(solved);
    let listed = count(listing.moves.len(), "winning move");
    let heading = match (listing.count, solved.outcome()) {
        (Some(0), Outcome::Win) => "No move is needed.".into(),
        (Some(0), Outcome::Loss) => "No move wins.".into(),
        (Some(total), _) if listing.has_more => format!("{listed}, of {total} in all:"),
        (Some(_), _) => format!("{listed}:"),
        (None, _) if listing.moves.is_empty() => "No winning move could be found quickly.".into(),
        (None, _) => {
            format!("{listed}; there may be more, but finding them all would take too long:")
        }
    };
    writeln!(out, "{heading}")?;
    for made in listing.moves {
        let words = solved.position().words(&made);
        let arithmetic = explain::arithmetic(solved, &made);
        writeln!(out, "  {words}: {arithmetic}")?;
    }
    Ok(())
}

/// W or L for the lone pile, and for the sizes just below it.
fn write_strip(out: &mut impl Write, solved: &Solved) -> io::Result<()> {
    let pile = &solved.position().piles()[0];
    let chips = pile.chips();
    let width = chips.to_string().len();
    let cells_that_fit = STRIP_WIDTH / (width as u64 + 1);
    let smallest = chips.saturating_sub(STRIP_LENGTH.min(cells_that_fit - 1));

    let sizes = (smallest..=chips).map(|size| format!("{size:>width$}"));
    let outcomes = (smallest..=chips)
        .filter_map(|size| solved.outcome_alone(pile.rule(), &Size::One(size)))
        .map(|outcome| format!("{outcome:>width$}"));
    writeln!(out, "  pile   {}", join(sizes, " "))?;
    writeln!(out, "  mover  {}\n", join(outcomes, " "))
}

struct Row {
    label: String,
    value: u64,
}

/// One row, or for a pile that is a whole list, one for each Nim pile that it equals.
fn rows_of(pile: &Pile, solved: &Solved) -> Vec<Row> {
    let mut nim_piles = solved.nim_piles(pile);
    let is_a_list = pile.rule().shape().width().is_none();
    if is_a_list && !nim_piles.is_empty() {
        if nim_piles.len() > NIM_PILES_SHOWN {
            let rest = nim_piles.split_off(NIM_PILES_SHOWN);
            nim_piles.push(NimPile {
                name: format!("{} more", rest.len()),
                value: rest.iter().fold(0, |sum, nim_pile| sum ^ nim_pile.value),
            });
        }
        let row = |NimPile { name, value }| Row { label: name, value };
        return nim_piles.into_iter().map(row).collect();
    }
    let label = pile.written();
    let value = solved.value_of(pile).unwrap_or(0);
    vec![Row { label, value }]
}

/// Rows for each of the first piles, and one for all the rest, so that they XOR to `nim_sum`.
fn pile_rows(solved: &Solved, nim_sum: u64) -> Vec<Row> {
    let piles = solved.position().piles();
    let is_mixed = solved.position().only_rule().is_none();
    let mut rows = Vec::new();
    for (number, pile) in (1..).zip(piles.iter().take(PILES_SHOWN)) {
        let mut lead = format!("pile {number}: ");
        if is_mixed {
            lead += &format!("{} ", shorten(&pile.rule().to_string(), LONGEST_RULE));
        }
        for Row { label, value } in rows_of(pile, solved) {
            let label = format!("{lead}{}", shorten_list(&label, LONGEST_PILE));
            rows.push(Row { label, value });
        }
    }
    if piles.len() > PILES_SHOWN {
        let label = format!("{} more", piles.len() - PILES_SHOWN);
        let value = rows.iter().fold(nim_sum, |rest, row| rest ^ row.value);
        rows.push(Row { label, value });
    }
    rows
}

/// The piles' values in binary, over their nim-sum.
fn write_columns(out: &mut impl Write, solved: &Solved) -> io::Result<()> {
    let nim_sum = solved.grundy().unwrap_or(0);
    let rows = pile_rows(solved, nim_sum);

    let bits_in_use = rows.iter().fold(1, |all, row| all | row.value);
    let bits = bits_in_use.ilog2() as usize + 1;
    let largest_value = (1_u64 << bits) - 1;
    let value_width = largest_value.to_string().len().max("value".len());
    let label_widths = rows.iter().map(|row| width(&row.label));
    let label_width = label_widths.max().unwrap_or(0);

    let line = |label: &str, value: &str, binary: &str| {
        let padding = " ".repeat(label_width - width(label).min(label_width));
        format!("  {label}{padding}  {value:>value_width$}  {binary}")
    };
    let value_line =
        |label: &str, value: u64| line(label, &value.to_string(), &format!("{value:0bits$b}"));
    writeln!(out, "{}", line("", "value", "binary"))?;
    for row in &rows {
        writeln!(out, "{}", value_line(&row.label, row.value))?;
    }
    writeln!(out, "{}", line("", "", &"-".repeat(bits)))?;
    writeln!(out, "{}\n", value_line("nim-sum", nim_sum))
}
