//! Wythoff's game: take any amount from one number of a pair, or the same from both. The pair
//! is the square of a queen, which moves toward the corner.

use super::{Entry, Family, Maker, Sample};
use crate::game::figure::{
    Choice, Grid, GridCell, Grouping, Lane, Numbering, Part, PilePicture, PileView, Square, Stack,
    Tile, Token, TokenKind, Track,
};
use crate::game::ruleset::{
    Explanation, Figure, Goal, KeyWords, LoneTheory, LostPiles, Misere, MoveWords, Moves, Options,
    Profile, Theory, Typed, ValueRequest, ValueUse, Values, Verb,
};
use crate::game::shared::heap;
use crate::game::{Convention, IllegalMove, Rule, Shape, Size};
use crate::nimber::{Meter, Outcome, Refusal};
use crate::text::{count, join};

pub const ENTRY: Entry = Entry {
    name: "wythoff",
    maker: Maker::Bare(|| Rule::new(Wythoff)),
    title: "Wythoff's queen",
    family: Family::Boards,
    spellings: &["wythoff"],
    samples: &[Sample::new("wythoff", "9 6")],
};

#[derive(PartialEq)]
struct Wythoff;

/// What a move takes from.
#[derive(Clone, Copy)]
enum TakenFrom {
    First,
    Second,
    Both,
}

impl TakenFrom {
    const ALL: [Self; 3] = [Self::First, Self::Second, Self::Both];

    fn take(self, from: &Size, amount: u64) -> Result<Size, IllegalMove> {
        let (a, b) = from.pair();
        let less = |side: u64| side.checked_sub(amount).ok_or(IllegalMove::TooMany(side));
        Ok(match self {
            Self::First => Size::Two(less(a)?, b),
            Self::Second => Size::Two(a, less(b)?),
            Self::Both => Size::Two(less(a)?, less(b)?),
        })
    }

    /// What taking 1, 2, 3, … leaves.
    fn options(self, from: Size) -> impl Iterator<Item = Size> {
        (1..).map_while(move |amount| self.take(&from, amount).ok())
    }
}

impl Moves for Wythoff {
    fn profile(&self) -> Profile {
        Profile {
            word: "wythoff".into(),
            title: ENTRY.title.into(),
            summary: "Move the queen any distance left, down, or diagonally down and left. The game ends in the bottom left corner.".into(),
            goal: Goal::LastMove,
        }
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Tuple(2)
    }

    fn options(&self, from: &Size) -> Options<'_> {
        let from = from.clone();
        let options = move |sides: TakenFrom| sides.options(from.clone());
        Box::new(TakenFrom::ALL.into_iter().flat_map(options))
    }

    fn check(&self, from: &Size, to: &Size) -> Result<(), IllegalMove> {
        let (a, b) = from.pair();
        let (x, y) = to.pair();
        let first = a.checked_sub(x).ok_or(IllegalMove::TooMany(a))?;
        let second = b.checked_sub(y).ok_or(IllegalMove::TooMany(b))?;
        match (first, second) {
            (0, 0) => Err(IllegalMove::NothingTaken),
            (0, _) | (_, 0) => Ok(()),
            _ if first == second => Ok(()),
            _ => Err(IllegalMove::UnequalAmounts),
        }
    }

    fn shorthand(&self, _from: &Size, _amount: u64) -> Result<Size, IllegalMove> {
        Err(IllegalMove::NeedsPair)
    }

    fn describe(&self, _pile: usize, from: &Size, to: &Size) -> MoveWords {
        let (a, b) = from.pair();
        let (x, y) = to.pair();
        let (direction, distance) = match (a - x, b - y) {
            (distance, 0) => ("left", distance),
            (0, distance) => ("down", distance),
            (distance, _) => ("diagonally", distance),
        };
        let distance = count(distance, "square");
        MoveWords::alone(Verb::Move, format!("the queen {direction} {distance}"))
    }

    fn chips(&self, pile: &Size) -> u64 {
        let (a, b) = pile.pair();
        a + b
    }
}

/// How many lost pairs the panel lists, and how many of those are below the pair's own diagonal.
const PAIRS_LISTED: u64 = 6;
const PAIRS_BELOW: u64 = 4;

impl Theory for Wythoff {
    fn values(&self, wanted: ValueRequest, meter: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        let mut last_a = 0;
        let mut last_b = 0;
        for (a, b) in wanted.piles.iter().map(|pile| pile.pair()) {
            last_a = last_a.max(a);
            last_b = last_b.max(b);
        }
        // Only a lone pair gets here with so long a side, and it can do without its value.
        if last_a.max(last_b) > LARGEST_SIDE {
            last_a = LARGEST_FICKLE_SIDE;
            last_b = LARGEST_FICKLE_SIDE;
        } else if let Some(known) = wanted.known_as::<ValueGrid>() {
            // Doubling keeps the rebuilds few, in whatever order the pairs come.
            let side = (2 * known.longest_side()).clamp(last_a.max(last_b), LARGEST_SIDE);
            (last_a, last_b) = (side, side);
        }
        Ok(Box::new(ValueGrid::build(last_a, last_b, meter)?))
    }

    /// Gurvich and Ho proved the game tame.
    fn misere(&self) -> Misere {
        Misere::TameIf {
            is_small,
            proviso: "every queen is within 2 squares of the corner",
        }
    }

    fn check_limit(&self, pile: &Size, purpose: ValueUse) -> Result<(), Refusal> {
        let (a, b) = pile.pair();
        let side = a.max(b);
        let reason = match purpose {
            _ if side <= LARGEST_SIDE => return Ok(()),
            ValueUse::Alone => return Ok(()),
            ValueUse::Sum => {
                format!("a Wythoff side of {side} is past the limit of 1,000 inside a sum")
            }
            ValueUse::Table { .. } => "a Wythoff table is limited to 1,000 a side".into(),
        };
        Err(Refusal::OutOfReach(reason))
    }

    fn lone_theory(&self, _convention: Convention) -> Option<&dyn LoneTheory> {
        Some(self)
    }
}

impl LoneTheory for Wythoff {
    fn outcome(&self, pile: &Size, convention: Convention) -> Outcome {
        Outcome::loss_if(is_lost(pile, convention))
    }

    fn candidates(&self, pile: &Size, _convention: Convention) -> Options<'_> {
        Box::new(lost_in_line(pile).into_iter())
    }

    fn explain(&self, pile: &Size, convention: Convention) -> Explanation {
        let why = match self.outcome(pile, convention) {
            Outcome::Win => "The queen can reach a trap.",
            Outcome::Loss => "The queen is on a trap, and she cannot reach another one.",
        };
        let (a, b) = pile.pair();
        let first_gap = a.abs_diff(b).saturating_sub(PAIRS_BELOW);
        let gaps = first_gap..first_gap + PAIRS_LISTED;
        let lost_pairs = gaps.map(|gap| Shape::Tuple(2).name(&lost_pair(gap, convention)));
        Explanation {
            prompt: "Each ◆ is a trap: whoever must move the queen from it will lose.".into(),
            why: why.into(),
            hint: "Look along the queen's row, column and diagonal for a trap, a square that loses for whoever must move from it.",
            lost_piles: Some(LostPiles {
                names: join(lost_pairs, " "),
                pattern: "A trap's two numbers differ by 0, 1, 2 and so on. Swap them, and you get another trap.",
            }),
        }
    }

    fn justify(&self, left: &Size, _convention: Convention) -> String {
        let square = Shape::Tuple(2).name(left);
        if is_cold(left) {
            format!("{square} is a trap")
        } else {
            format!("{square} is a trap when the last move loses")
        }
    }
}

impl Figure for Wythoff {
    fn controls(&self) -> KeyWords {
        KeyWords {
            noun: "game",
            choice: &["square"],
            verb: "move",
            typing: "Type the distance",
            typed: Typed::Arrow,
            ..heap::TAKING_CHIPS
        }
    }

    fn lane(&self, view: &PileView) -> Lane {
        let staying = view.after();
        let stack = |side: fn(Square) -> u64| Stack {
            at_start: side(Square::of(view.start)),
            now: side(Square::of(view.now)),
            staying: side(Square::of(staying)),
            grouping: Grouping::Loose,
        };
        Lane::Chips(vec![stack(|square| square.x), stack(|square| square.y)])
    }

    fn picture(&self, view: &PileView) -> Option<PilePicture> {
        let queen = Square::of(view.now);
        let cell = move |square: Square| GridCell {
            tile: Tile::Board,
            is_in_play: square.x <= queen.x && square.y <= queen.y,
            // A mark under the queen would be the verdict.
            stands_for: (square != queen).then(|| square.state()),
        };
        Some(PilePicture::Grid(Grid {
            corner: Square::of(view.start),
            numbering: Numbering::Coordinates,
            cell: Box::new(cell),
            token: Token {
                kind: TokenKind::Queen,
                at: queen,
            },
            target: view.preview.as_ref().map(Square::of),
        }))
    }

    fn tracks(&self, from: &Size) -> Vec<Track> {
        let track = |sides: TakenFrom| {
            let options = (1..).zip(sides.options(from.clone()));
            options
                .map(|(amount, leaves)| choice(sides, amount, leaves))
                .collect()
        };
        TakenFrom::ALL.map(track).into()
    }

    fn typed_on_track(&self, from: &Size, track: usize, amount: u64) -> Result<Size, IllegalMove> {
        TakenFrom::ALL[track].take(from, amount)
    }
}

fn choice(sides: TakenFrom, amount: u64, leaves: Size) -> Choice {
    let mut parts = vec![Part::Square(Square::of(&leaves))];
    match sides {
        TakenFrom::First => parts.push(Part::Chip { stack: 0, amount }),
        TakenFrom::Second => parts.push(Part::Chip { stack: 1, amount }),
        TakenFrom::Both => {}
    }
    Choice {
        leaves,
        number: amount,
        parts,
    }
}

/// In misère play these pairs lose in place of (0,0), (1,2) and (2,1). No other outcome changes.
const MISERE_LOST: [Size; 3] = [Size::Two(0, 1), Size::Two(1, 0), Size::Two(2, 2)];
/// The largest side of any pair whose outcome changes in misère play.
const LARGEST_FICKLE_SIDE: u64 = 2;

/// The smaller side of the cold pair whose sides differ by `gap`. Floats fail on large gaps.
fn smaller_side(gap: u64) -> u64 {
    let gap = u128::from(gap);
    ((gap + (5 * gap * gap).isqrt()) / 2) as u64
}

fn is_cold(pair: &Size) -> bool {
    let (a, b) = pair.pair();
    a.min(b) == smaller_side(a.abs_diff(b))
}

fn is_small(pair: &Size) -> bool {
    let (a, b) = pair.pair();
    a.max(b) <= LARGEST_FICKLE_SIDE
}

fn is_lost(pair: &Size, convention: Convention) -> bool {
    match convention {
        Convention::Misere if is_small(pair) => MISERE_LOST.contains(pair),
        Convention::Misere | Convention::Normal => is_cold(pair),
    }
}

/// The lost pair whose sides differ by `gap`, smaller side first.
fn lost_pair(gap: u64, convention: Convention) -> Size {
    match (convention, gap) {
        (Convention::Misere, 0) => Size::Two(2, 2),
        (Convention::Misere, 1) => Size::Two(0, 1),
        _ => Size::Two(smaller_side(gap), smaller_side(gap) + gap),
    }
}

/// The lost pairs, of either convention, that could be in line with this one, in ascending order.
fn lost_in_line(pair: &Size) -> Vec<Size> {
    let (a, b) = pair.pair();
    let low = smaller_side(a.abs_diff(b));
    let mut pairs = vec![
        Size::Two(partner(b), b),
        Size::Two(a, partner(a)),
        Size::Two(low + a.saturating_sub(b), low + b.saturating_sub(a)),
    ];
    pairs.extend(MISERE_LOST);
    pairs.sort_unstable_by_key(Size::pair);
    pairs.dedup();
    pairs
}

/// The other side of the cold pair that has this side. Every number is in exactly one cold pair.
fn partner(side: u64) -> u64 {
    let gap = least_gap(side, |gap| smaller_side(gap) >= side);
    if smaller_side(gap) == side {
        side + gap
    } else {
        side - least_gap(side, |gap| smaller_side(gap) + gap >= side)
    }
}

/// The least gap up to `most` that is large enough, by bisection.
fn least_gap(most: u64, is_enough: impl Fn(u64) -> bool) -> u64 {
    let mut low = 0;
    let mut high = most;
    while low < high {
        let middle = low.midpoint(high);
        if is_enough(middle) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    low
}

const LARGEST_SIDE: u64 = 1_000;
/// A pair has at most 3,000 options, which this many words of 64 bits can hold.
const WORDS: usize = 48;
const CEILING: u64 = 1 << 12;
const STEPS_PER_PAIR: usize = 20;

/// The values met so far along one row, column or diagonal, a bit for each.
type Seen = [u64; WORDS];

#[derive(Debug)]
struct ValueGrid {
    width: usize,
    height: usize,
    values: Vec<u16>,
}

impl ValueGrid {
    /// Covers the pairs up to (`last_a`, `last_b`), neither of them above [`LARGEST_SIDE`].
    fn build(last_a: u64, last_b: u64, meter: &mut Meter) -> Result<Self, Refusal> {
        let height = last_a as usize + 1;
        let width = last_b as usize + 1;
        let mut columns: Vec<Seen> = vec![[0; WORDS]; width];
        let mut diagonals: Vec<Seen> = vec![[0; WORDS]; width + height];
        let mut values = Vec::with_capacity(width * height);
        meter.begin(height);
        for a in 0..height {
            let mut row: Seen = [0; WORDS];
            for (column, diagonal) in columns.iter_mut().zip(&mut diagonals[height - a..]) {
                let seen = |word: usize| row[word] | column[word] | diagonal[word];
                let word = (0..WORDS)
                    .take_while(|&word| seen(word) == u64::MAX)
                    .count();
                let bit = seen(word).trailing_ones();
                for line in [&mut row, column, diagonal] {
                    line[word] |= 1 << bit;
                }
                let mex = word as u32 * u64::BITS + bit;
                values.push(mex as u16);
            }
            meter.spend(STEPS_PER_PAIR * width, a)?;
        }
        Ok(Self {
            width,
            height,
            values,
        })
    }

    fn longest_side(&self) -> u64 {
        self.width.max(self.height) as u64 - 1
    }

    fn holds(&self, pair: &Size) -> bool {
        let (a, b) = pair.pair();
        a < self.height as u64 && b < self.width as u64
    }
}

impl Values for ValueGrid {
    /// Beyond the grid, only a value of 0 is known.
    fn value(&self, pair: &Size) -> Option<u64> {
        let (a, b) = pair.pair();
        if self.holds(pair) {
            Some(self.values[a as usize * self.width + b as usize].into())
        } else {
            is_cold(pair).then_some(0)
        }
    }

    fn covers(&self, pair: &Size) -> Result<bool, Refusal> {
        Ok(self.holds(pair))
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.values[..])
    }

    fn ceiling(&self, _: &Size) -> Option<u64> {
        Some(CEILING)
    }
}
