//! Rules of several numbers, such as `(a,b): (a-1,b); (a,b-1)`. Two numbers are also a square of a
//! grid.

use std::sync::Arc;

use super::clause::{Runner, Script};
use super::listing::{Listing, MoveCache};
use super::parser::Results;
use super::search::{self, Packing};
use super::{FOR_A_PILE, LONGEST_LIST, LONGEST_SUMMARY, examples, word};
use crate::game::figure::{
    Choice, Grid, GridCell, Grouping, Lane, Numbering, Part, PilePicture, PileView, Square, Stack,
    Tile, Token, TokenKind, Track,
};
use crate::game::ruleset::{
    Figure, KeyWords, MoveWords, Moves, Options, Profile, Reasoning, Theory, Typed, ValueRequest,
    Values, Verb,
};
use crate::game::shared::heap;
use crate::game::{IllegalMove, LARGEST_BOARD_PILE, Shape, Size};
use crate::nimber::{Meter, Refusal};
use crate::text::shorten;

#[derive(PartialEq)]
pub struct TupleRule {
    script: Script,
    cache: MoveCache<Size, Listing>,
}

impl TupleRule {
    pub fn new(script: Script) -> Self {
        let cache = MoveCache::new();
        Self { script, cache }
    }

    fn width(&self) -> usize {
        self.script.names.len()
    }

    /// The moves are in the order of their tracks. The error says why the rule is refused.
    fn listing(&self, pile: &Size) -> Result<Arc<Listing>, String> {
        self.cache.get_or(pile, || {
            let (mut options, packing) = (Vec::new(), Packing::of(self.width()));
            let note = |option: &[i64]| {
                options.push(Size::tuple(option.iter().map(|&number| number as u64)));
                packing.check(option)
            };
            let numbers = Vec::from_iter(pile.iter());
            let steps = self
                .script
                .run(&numbers, &mut Runner::new(FOR_A_PILE), note)?;
            let order = |to: &Size| (leading_change(pile, to), changes(pile, to).count());
            Ok(Listing::sorted_by(options, steps, order))
        })
    }
}

/// The index of each number that a move changes, with the number before and after.
fn changes(from: &Size, to: &Size) -> impl Iterator<Item = (usize, (u64, u64))> {
    let numbers = from.iter().zip(to.iter()).enumerate();
    numbers.filter(|(_, (before, after))| before != after)
}

/// A move is found by the first number that it lowers, or else raises. Returns that number's
/// index, and how much it changes.
fn leading_change(from: &Size, to: &Size) -> (usize, u64) {
    let first = changes(from, to).min_by_key(|&(_, (before, after))| after > before);
    first.map_or((0, 0), |(index, (before, after))| {
        (index, before.abs_diff(after))
    })
}

impl Moves for TupleRule {
    fn profile(&self) -> Profile {
        let source = &self.script.source;
        let moves = source.split_once(':').map_or("", |(_, moves)| moves.trim());
        let names = shorten(&self.script.names.join(","), LONGEST_LIST);
        let summary = format!(
            "A move turns ({names}) into {}.",
            shorten(moves, LONGEST_SUMMARY)
        );
        examples::profile(word(Results::Piles, source), source, summary)
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Tuple(self.width())
    }

    fn options(&self, from: &Size) -> Options<'_> {
        Listing::options(self.listing(from))
    }

    fn check(&self, from: &Size, to: &Size) -> Result<(), IllegalMove> {
        let listing = self.listing(from).map_err(IllegalMove::Forbidden)?;
        listing.check(from, to, |size| self.shape().name(size))
    }

    fn shorthand(&self, _from: &Size, _number: u64) -> Result<Size, IllegalMove> {
        Err(IllegalMove::needs_numbers(self.width()))
    }

    fn describe(&self, _pile: usize, from: &Size, to: &Size) -> MoveWords {
        let [from, to] = [from, to].map(|size| self.shape().name(size));
        MoveWords::alone(Verb::Move, format!("from {from} to {to}"))
    }

    /// A number may rise, or be no count at all, so nothing goes to the tray.
    fn chips(&self, _pile: &Size) -> u64 {
        0
    }

    fn bytes(&self) -> usize {
        self.script.bytes()
    }

    fn source(&self) -> Option<String> {
        Some(self.script.source.clone())
    }

    fn number_names(&self) -> &[String] {
        &self.script.names
    }
}

impl Theory for TupleRule {
    fn values(&self, wanted: ValueRequest, meter: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        Ok(Box::new(search::values(&self.script, wanted, meter)?))
    }

    /// Each move is worked out, sorted and kept.
    fn move_cost(&self, _from: &Size) -> usize {
        3
    }

    fn listing_cost(&self, from: &Size) -> usize {
        self.listing(from).map_or(0, |it| it.cost())
    }

    fn has_doubtful_moves(&self) -> bool {
        true
    }

    fn reasoning(&self) -> Reasoning {
        Reasoning::Search
    }
}

impl Figure for TupleRule {
    fn controls(&self) -> KeyWords {
        KeyWords {
            noun: if self.width() == 2 { "game" } else { "pile" },
            choice: if self.width() == 2 {
                &["square"]
            } else {
                &["next", "back"]
            },
            verb: "move",
            typing: "Type how much the number changes",
            typed: Typed::Arrow,
            ..heap::TAKING_CHIPS
        }
    }

    fn lane(&self, view: &PileView) -> Lane {
        let numbers = view.start.iter().zip(view.now.iter());
        let stack = |((at_start, now), staying)| Stack {
            at_start,
            now,
            staying,
            grouping: Grouping::Loose,
        };
        Lane::Chips(numbers.zip(view.after().iter()).map(stack).collect())
    }

    /// The grid reaches as far as any move does. A pair that outgrows a board has only its chips.
    fn picture(&self, view: &PileView) -> Option<PilePicture> {
        let token = (self.width() == 2).then(|| Square::of(view.now))?;
        let mut corner = Square::of(view.start);
        for square in self
            .options(view.now)
            .map(|to| Square::of(&to))
            .chain([token])
        {
            (corner.x, corner.y) = (corner.x.max(square.x), corner.y.max(square.y));
        }
        let cell = move |square: Square| GridCell {
            tile: Tile::Board,
            is_in_play: true,
            // A mark under the token would be the verdict.
            stands_for: (square != token).then(|| square.state()),
        };
        let grid = Grid {
            corner,
            numbering: Numbering::Coordinates,
            cell: Box::new(cell),
            token: Token {
                kind: TokenKind::Counter,
                at: token,
            },
            target: view.preview.as_ref().map(Square::of),
        };
        (corner.x.max(corner.y) <= LARGEST_BOARD_PILE).then_some(PilePicture::Grid(grid))
    }

    fn remark(&self, _now: &Size) -> Option<String> {
        let [across, up] = self.script.names.as_array()?;
        let [across, up] = [across, up].map(|name| shorten(name, LONGEST_LIST));
        Some(format!("the number {across} runs across, and {up} runs up"))
    }

    fn tracks(&self, from: &Size) -> Vec<Track> {
        let mut tracks = vec![Track::new(); self.width()];
        for leaves in self.options(from) {
            let (track, number) = leading_change(from, &leaves);
            let square = (self.width() == 2).then(|| Part::Square(Square::of(&leaves)));
            let chips = changes(from, &leaves).filter_map(|(stack, (before, after))| {
                let amount = before.checked_sub(after)?;
                Some(Part::Chip { stack, amount })
            });
            let parts = square.into_iter().chain(chips).collect();
            tracks[track].push(Choice {
                leaves,
                number,
                parts,
            });
        }
        tracks
    }

    fn typed_on_track(&self, from: &Size, track: usize, amount: u64) -> Result<Size, IllegalMove> {
        let mut numbers = Vec::from_iter(from.iter());
        let left = numbers[track].checked_sub(amount);
        numbers[track] = left.ok_or(IllegalMove::TooMany(numbers[track]))?;
        Ok(Size::tuple(numbers))
    }
}
