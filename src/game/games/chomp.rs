//! Chomp: eat a square of a chocolate bar, with all those to its right and below, but never the
//! poisoned first square. No formula is known, so every smaller bar is given its value.

use std::cmp::Reverse;

use super::{Entry, Family, Maker, Sample};
use crate::game::error::refuse;
use crate::game::figure::{
    Choice, Grid, GridCell, Grouping, Lane, Numbering, Part, PilePicture, PileView, Square, Stack,
    Tile, Token, TokenKind, Track,
};
use crate::game::ruleset::{
    Figure, Goal, KeyWords, MoveWords, Moves, Options, Profile, Reasoning, Theory, Typed,
    ValueRequest, Values, Verb,
};
use crate::game::{IllegalMove, ParseError, Rule, Shape, Size};
use crate::nimber::{Meter, Refusal};
use crate::text::count;

pub const ENTRY: Entry = Entry {
    name: "chomp",
    maker: Maker::Bare(|| Rule::new(Chomp)),
    title: "Chomp",
    family: Family::Boards,
    spellings: &["chomp"],
    samples: &[Sample::new("chomp", "5 5 5 5")],
};

/// Even a single row is past [`MAX_WORK`] soon after this. The limit also bounds the values, since
/// a bar's value is below its count of squares.
const MAX_SQUARES: u64 = 30_000;
const POISON: Square = Square { x: 0, y: 0 };

/// A pile is the lengths of the bar's rows, from the top.
#[derive(PartialEq)]
struct Chomp;

fn has(rows: &[u64], square: Square) -> bool {
    rows.get(square.y as usize)
        .is_some_and(|&row| square.x < row)
}

/// What is left once `square` is eaten.
fn bitten(rows: &[u64], square: Square) -> Size {
    let (above, below) = rows.split_at(square.y as usize);
    let below = below.iter().map(|&row| row.min(square.x));
    Size::many(above.iter().copied().chain(below).filter(|&row| row > 0))
}

/// The first square of the first row that has grown shorter.
fn bite_between(before: &[u64], after: &[u64]) -> Option<Square> {
    let after = after.iter().copied().chain(std::iter::repeat(0));
    let mut rows = (0..).zip(before.iter().zip(after));
    rows.find_map(|(y, (&was, x))| (x < was).then_some(Square { x, y }))
}

/// The squares of one row that may be eaten.
fn edible(y: u64, length: u64) -> impl DoubleEndedIterator<Item = Square> {
    (u64::from(y == POISON.y)..length).map(move |x| Square { x, y })
}

impl Moves for Chomp {
    fn profile(&self) -> Profile {
        let summary = "Eat one square, with all the squares to its right and below it. Nobody may eat the poisoned square at the top left.";
        ENTRY.profile(summary, Goal::LastMove)
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Partition
    }

    fn options(&self, from: &Size) -> Options<'_> {
        let from = from.clone();
        let rows = (0..).zip(from.clone().numbers());
        let squares = rows.flat_map(|(y, length)| edible(y, length));
        Box::new(squares.map(move |square| bitten(from.list(), square)))
    }

    fn check(&self, from: &Size, to: &Size) -> Result<(), IllegalMove> {
        let reason = match bite_between(from.list(), to.list()) {
            _ if from == to => return Err(IllegalMove::NothingTaken),
            Some(POISON) if to.len() == 0 => "the first square is poisoned, so nobody may eat it",
            Some(square) if bitten(from.list(), square) == *to => return Ok(()),
            _ => "a move eats one square, with all the squares to its right and below it",
        };
        Err(IllegalMove::Forbidden(reason.into()))
    }

    fn shorthand(&self, _from: &Size, _number: u64) -> Result<Size, IllegalMove> {
        let reason = "give the length of each row that is left, as in '1 -> 5 5 2 2'";
        Err(IllegalMove::Forbidden(reason.into()))
    }

    fn describe(&self, _pile: usize, from: &Size, to: &Size) -> MoveWords {
        let Square { x, y } = bite_between(from.list(), to.list()).unwrap_or(POISON);
        MoveWords::alone(Verb::Bite, format!("at row {}, column {}", y + 1, x + 1))
    }

    fn chips(&self, pile: &Size) -> u64 {
        pile.list().iter().sum()
    }

    fn complete(&self, rows: &mut Vec<u64>) -> Result<(), ParseError> {
        rows.retain(|&row| row > 0);
        if let Some([above, below]) = rows.array_windows().find(|[above, below]| above < below) {
            refuse!(
                "a row of {below} cannot come after a row of {above}; give Chomp's rows longest \
                 first, or write a whole bar as in 'chomp 4x7'"
            );
        }
        if rows.iter().copied().fold(0, u64::saturating_add) > MAX_SQUARES {
            refuse!("a bar of Chomp is limited to 30,000 squares");
        }
        Ok(())
    }

    fn settle(&self, rows: &mut Vec<u64>) {
        rows.sort_unstable_by_key(|&row| Reverse(row));
    }

    /// `4x7` is 4 rows of 7.
    fn read_word(&self, word: &str) -> Option<Vec<u64>> {
        let (rows, length) = word.split_once(['x', 'X', '×'])?;
        let rows = rows.parse::<u64>().ok().filter(|&rows| rows > 0)?;
        // One row past the limit is enough for the bar to be refused.
        let rows = rows.min(MAX_SQUARES + 1);
        Some(vec![length.parse().ok()?; rows as usize])
    }
}

impl Theory for Chomp {
    fn values(&self, wanted: ValueRequest, meter: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        // The largest come first, so that their tables cover the others.
        let mut bars = wanted.piles.to_vec();
        bars.sort_by_key(|bar| Reverse(self.chips(bar)));
        let (mut tables, mut work) = (Tables::default(), 0_u64);
        for bar in bars {
            meter.spend(tables.0.len() * bar.len(), 0)?;
            if tables.value(bar).is_some() {
                continue;
            }
            let ranking = Ranking::within(bar.list());
            work = work.saturating_add(ranking.bars.saturating_mul(self.chips(bar)));
            if work > MAX_WORK {
                return Err(Refusal::OutOfReach(TOO_LARGE.into()));
            }
            tables.0.push(Table::build(ranking, meter)?);
        }
        Ok(Box::new(tables))
    }

    fn reasoning(&self) -> Reasoning {
        Reasoning::Search
    }
}

impl Figure for Chomp {
    fn controls(&self) -> KeyWords {
        KeyWords {
            noun: "row",
            choice: &["square"],
            verb: "bite",
            typing: "Type the column",
            typed: Typed::Arrow,
            runs_leftward: true,
            ..KeyWords::ONE_CHOICE
        }
    }

    fn lane(&self, view: &PileView) -> Lane {
        let length = |bar: &Size, row: usize| bar.list().get(row).copied().unwrap_or(0);
        let stack = |row: usize| Stack {
            at_start: length(view.start, row),
            now: length(view.now, row),
            staying: length(view.after(), row),
            grouping: Grouping::Loose,
        };
        Lane::Chips((0..view.start.len().max(1)).map(stack).collect())
    }

    fn picture(&self, view: &PileView) -> Option<PilePicture> {
        let (start, now, after) = (view.start.list(), view.now.clone(), view.after().clone());
        let corner = Square {
            x: start.first()? - 1,
            y: start.len() as u64 - 1,
        };
        let target = bite_between(now.list(), after.list());
        let cell = move |square: Square| {
            let is_in_play = has(now.list(), square) && square != POISON;
            GridCell {
                tile: match (has(now.list(), square), has(after.list(), square)) {
                    (true, true) => Tile::Chocolate,
                    (true, false) => Tile::Bitten,
                    (false, _) => Tile::Gone,
                },
                is_in_play,
                stands_for: is_in_play.then(|| bitten(now.list(), square)),
            }
        };
        Some(PilePicture::Grid(Grid {
            corner,
            numbering: Numbering::RowsAndColumns,
            cell: Box::new(cell),
            token: Token {
                kind: TokenKind::Poison,
                at: POISON,
            },
            target,
        }))
    }

    fn narrate(&self, pile: usize, _now: &Size) -> Option<String> {
        Some(format!(
            "bar {pile}: each number is the length of a row, and row 1 starts with the poison"
        ))
    }

    fn tracks(&self, from: &Size) -> Vec<Track> {
        let rows = from.list();
        let track = |(y, &length): (u64, &u64)| {
            let choice = |square: Square| {
                let chip = |amount: u64| Part::Chip {
                    stack: y as usize,
                    amount,
                };
                let mut parts = vec![Part::Square(square), chip(length - square.x)];
                // A click on the poison's chip goes to the square beside it.
                parts.extend((square == Square { x: 1, ..POISON }).then_some(chip(length)));
                Choice {
                    leaves: bitten(rows, square),
                    number: square.x + 1,
                    parts,
                }
            };
            edible(y, length).rev().map(choice).collect()
        };
        (0..).zip(rows).map(track).collect()
    }

    fn typed_on_track(&self, from: &Size, row: usize, column: u64) -> Result<Size, IllegalMove> {
        let (rows, y) = (from.list(), row as u64);
        match column.checked_sub(1).map(|x| Square { x, y }) {
            Some(square) if has(rows, square) => Ok(bitten(rows, square)),
            _ => Err(IllegalMove::Forbidden(format!(
                "row {} has {}, numbered from 1",
                row + 1,
                count(rows[row], "square")
            ))),
        }
    }
}

/// The most work for one solve, which is each bar's squares times the smaller bars within it.
const MAX_WORK: u64 = 1_000_000_000;
const TOO_LARGE: &str = "this is past Chomp's limit of 1,000,000,000 for the squares of a bar times \
    the smaller bars within it; any bar within 12x12 can be solved";
const STEPS_PER_MOVE: usize = 3;

/// Numbers every bar that fits within one bar, in lexicographic order. So a move always leads to a
/// lower number.
#[derive(Debug)]
struct Ranking {
    /// A bar's number is the sum over its rows of `offsets[row][length]`.
    offsets: Vec<Vec<u64>>,
    /// How many bars there are. It stops at `u64::MAX`.
    bars: u64,
}

impl Ranking {
    fn within(outer: &[u64]) -> Self {
        let mut offsets = Vec::new();
        // At each index is the count of ways to fill the rows below with none longer than that.
        let mut ways = vec![1_u64];
        for &longest in outer.iter().rev() {
            let mut row = vec![0_u64];
            for length in 0..=longest as usize {
                let below = ways[length.min(ways.len() - 1)];
                row.push(row[length].saturating_add(below));
            }
            ways = row[1..].to_vec();
            row.pop();
            offsets.push(row);
        }
        offsets.reverse();
        let bars = ways[ways.len() - 1];
        Self { offsets, bars }
    }

    /// `None` for a bar that does not fit.
    fn number(&self, rows: &[u64]) -> Option<usize> {
        let offset = |(row, &length): (usize, &u64)| self.offsets.get(row)?.get(length as usize);
        let number: Option<u64> = rows.iter().enumerate().map(offset).sum();
        Some(number? as usize)
    }

    /// Changes `rows` into the bar with the next number. It has no empty rows.
    fn advance(&self, rows: &mut Vec<usize>) {
        if rows.len() < self.offsets.len() {
            return rows.push(1);
        }
        while let Some(length) = rows.pop() {
            let fits = length + 1 < self.offsets[rows.len()].len();
            if fits && rows.last().is_none_or(|&above| length < above) {
                return rows.push(length + 1);
            }
        }
    }
}

/// The value of every bar that fits within one bar.
#[derive(Debug)]
struct Table {
    ranking: Ranking,
    values: Vec<u16>,
}

impl Table {
    fn build(ranking: Ranking, meter: &mut Meter) -> Result<Self, Refusal> {
        let bars = ranking.bars as usize;
        let offsets = &ranking.offsets;
        let mut values: Vec<u16> = Vec::with_capacity(bars);
        // For each value, the number of the last bar that had an option with it.
        let mut seen_by = vec![usize::MAX; offsets.iter().map(Vec::len).sum::<usize>() + 1];
        // For each column, the number of the bar that a bite there leaves, in the row in hand.
        let mut left_by = vec![0; offsets.first().map_or(0, Vec::len)];
        let mut rows: Vec<usize> = Vec::new();
        meter.begin(bars);
        for bar in 0..bars {
            left_by[..rows.first().copied().unwrap_or(0)].fill(bar as u64);
            for (y, &length) in rows.iter().enumerate().rev() {
                let (row, first) = (&offsets[y], usize::from(y == 0));
                for (left, offset) in left_by[first..length].iter_mut().zip(&row[first..]) {
                    *left -= row[length] - offset;
                    seen_by[usize::from(values[*left as usize])] = bar;
                }
            }
            let mex = seen_by.iter().take_while(|&&seen| seen == bar).count();
            values.push(mex as u16);
            meter.spend(STEPS_PER_MOVE * rows.iter().sum::<usize>(), bar)?;
            ranking.advance(&mut rows);
        }
        Ok(Self { ranking, values })
    }
}

#[derive(Debug, Default)]
struct Tables(Vec<Table>);

impl Values for Tables {
    fn value(&self, bar: &Size) -> Option<u64> {
        let value = |table: &Table| Some(table.values[table.ranking.number(bar.list())?]);
        self.0.iter().find_map(value).map(u64::from)
    }

    fn bytes(&self) -> usize {
        self.0.iter().map(|it| size_of_val(&it.values[..])).sum()
    }
}
