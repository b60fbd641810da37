//! `nimsum analyze`: the verdict, the working and every winning move.

mod batch;
pub mod batch_line;
pub mod judge;
mod prose;

use std::fs::File;
use std::io;
use std::io::Write;

use color_eyre::Result;
pub use prose::write_text;
use serde::{Serialize, Serializer};

use super::BadInput;
use super::args::Analyze;
use super::output::{Exact, json_line};
use super::solving::solve;
use crate::ai::{Effort, Solved};
use crate::game::{Convention, Move, Shape, Size};
use crate::text::quote;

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
/// For listing the moves, and again for counting them. Spending it takes about half a second.
const EFFORT: usize = 30_000_000;

pub struct MoveListing {
    pub moves: Vec<Move>,
    /// Whether the list was cut short.
    pub has_more: bool,
    /// `None` if they cannot be counted quickly.
    pub count: Option<u64>,
}

impl MoveListing {
    pub fn of(solved: &Solved) -> Self {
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
