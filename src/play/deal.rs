//! Deals fresh positions at random, from a recipe that says which may come up.

use std::ops::RangeInclusive;

use itertools::Itertools;
use rand::prelude::*;

use super::Starter;
use crate::ai::{SeededRng, Solved, within};
use crate::game::{
    Convention, LARGEST_BOARD_PILE, MOVES_CONSIDERED, ParseError, Pile, Position, Rule, Shape,
};
use crate::text::quote;

const ATTEMPTS: usize = 200;
/// Each new position is given very little solver work. After this many have needed more, the
/// rest are reached from the model.
const MAX_TOO_HARD: usize = 12;

/// A fresh position with the rules of `model` and piles of about its sizes, which the person can
/// win. Where there is none to be found, the answer is `model` itself.
pub fn deal_like(model: &Solved, starter: Starter, rng: &mut SeededRng) -> Solved {
    let recipe = Recipe::like(model.position());
    let mut too_hard = 0;
    let must_be_lost = match starter {
        Starter::Me => false,
        Starter::Computer => true,
        Starter::Random | Starter::Ask => rng.random(),
    };
    for attempt in 0..ATTEMPTS {
        let candidate = if too_hard < MAX_TOO_HARD {
            let Some(position) = recipe.draw(rng).filter(|drawn| drawn != model.position()) else {
                continue;
            };
            Solved::watched(position, within(0)).ok()
        } else {
            reached_from(model, rng)
        };
        let Some(candidate) = candidate else {
            too_hard += 1;
            continue;
        };
        // Someone who chooses who starts should not know a trap at sight, if that can be helped.
        let is_choosy = starter == Starter::Ask && attempt < ATTEMPTS / 2;
        if let Some(dealt) = in_persons_favour(candidate, must_be_lost)
            && dealt.position() != model.position()
            && !dealt.position().is_over()
            && !(is_choosy && has_idle_piles(dealt.position()))
        {
            return dealt;
        }
    }
    model.clone()
}

/// Whether some pile has no move, or is cancelled by an equal one.
fn has_idle_piles(position: &Position) -> bool {
    let piles = position.piles();
    !(piles.iter().all(Pile::has_move) && piles.iter().all_unique())
}

/// A position one random move on. It shares the tables of `model`, so it needs no solving.
fn reached_from(model: &Solved, rng: &mut SeededRng) -> Option<Solved> {
    let made = model
        .position()
        .moves()
        .take(MOVES_CONSIDERED)
        .choose(rng)?;
    model.after(made).ok()
}

/// `solved` itself, or the position after its winning move. Returns `None` if `solved` is lost.
fn in_persons_favour(solved: Solved, must_be_lost: bool) -> Option<Solved> {
    let winning = solved.winning_moves().next()?;
    if must_be_lost {
        solved.after(winning).ok()
    } else {
        Some(solved)
    }
}

const RANGE: &str = "..";
/// A pile that is dealt like another has from half of that pile's size to this many more.
const MAX_GROWTH: u64 = 3;
/// The chance that a dealt set has each of the members that it could have.
const MEMBER_KEPT: f64 = 0.85;

/// The positions that a deal chooses among.
#[derive(Debug, Clone)]
pub struct Recipe {
    piles: Vec<(Rule, Spread)>,
    convention: Convention,
}

/// What one pile's numbers may be.
#[derive(Debug, Clone)]
enum Spread {
    Ranges(Vec<RangeInclusive<u64>>),
    /// There is at least one number to choose from.
    OneOf(Vec<u64>),
    MostOf(Vec<u64>),
    /// `count` different places, from 1 to `last`.
    Scattered {
        count: usize,
        last: u64,
    },
}

impl Recipe {
    /// The rules of `model`, with piles of about its sizes.
    pub fn like(model: &Position) -> Self {
        let near = |size: u64| (size / 2).max(1)..=(size + MAX_GROWTH).min(LARGEST_BOARD_PILE);
        let mut piles = Vec::new();
        for pile in model.piles() {
            let spread = match pile.rule().shape() {
                Shape::Vertex(members) => Spread::OneOf(members.numbers.to_vec()),
                Shape::Set(members) => Spread::MostOf(members.numbers.to_vec()),
                Shape::Places(places) => Spread::Scattered {
                    count: pile.numbers().len(),
                    last: (pile.numbers().pop().unwrap_or(0) + 1).min(places.last),
                },
                Shape::Capped => Spread::Ranges(vec![near(pile.chips())]),
                Shape::Count | Shape::Tuple(_) | Shape::List | Shape::Partition => {
                    Spread::Ranges(pile.numbers().into_iter().map(near).collect())
                }
            };
            piles.push((pile.rule().clone(), spread));
        }
        let convention = model.convention();
        Self { piles, convention }
    }

    /// A position in which any number may be a range, such as `2..7`. A pile that is a set keeps
    /// most of its members.
    pub fn parse(
        text: &str,
        mut read: impl FnMut(&str) -> Result<Position, ParseError>,
    ) -> Result<Self, String> {
        let mut read = |end: End| read(&at_end(text, end)).map_err(|error| error.to_string());
        let (least, most) = (read(End::Low)?, read(End::High)?);
        let mut piles = Vec::new();
        for (low, high) in least.piles().iter().zip(most.piles()) {
            if low.rule() != high.rule() || least.piles().len() != most.piles().len() {
                return Err("only a pile's number may be a range, not a rule's".into());
            }
            piles.push((low.rule().clone(), Spread::between(low, high)?));
        }
        let convention = least.convention();
        Ok(Self { piles, convention })
    }

    /// `None` if the numbers that came up make no position.
    pub fn draw(&self, rng: &mut SeededRng) -> Option<Position> {
        let mut piles = Vec::new();
        for (rule, spread) in &self.piles {
            piles.push(Pile::settled(rule.clone(), spread.draw(rng)).ok()?);
        }
        Position::new(piles, self.convention).ok()
    }
}

#[derive(Clone, Copy)]
enum End {
    Low,
    High,
}

/// The text with each range replaced by one of its ends. A range in braces belongs to a rule, and
/// stays.
fn at_end(text: &str, end: End) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut pieces = text.split(RANGE);
    let mut line = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_in_a_rule = line.rfind(":{") > line.rfind('}');
        let is_a_range = line.ends_with(is_digit) && piece.starts_with(is_digit) && !is_in_a_rule;
        match end {
            _ if !is_a_range => line += &format!("{RANGE}{piece}"),
            End::Low => line += piece.trim_start_matches(is_digit),
            End::High => line = line.trim_end_matches(is_digit).to_owned() + piece,
        }
    }
    line
}

fn is_written_alone(pile: &Pile) -> bool {
    Pile::from_numbers(pile.rule().clone(), vec![pile.chips()]).as_ref() == Ok(pile)
}

impl Spread {
    fn between(least: &Pile, most: &Pile) -> Result<Self, String> {
        let shape = least.rule().shape();
        if let Shape::Set(_) = shape {
            if least != most {
                return Err(
                    "this game's numbers cannot be ranges; list the most it may have".into(),
                );
            }
            return Ok(Self::MostOf(most.numbers()));
        }
        let mut ranges = Vec::new();
        for (low, high) in least.numbers().into_iter().zip(most.numbers()) {
            if low > high {
                let range = quote(&format!("{low}{RANGE}{high}"));
                return Err(format!(
                    "{range} runs backward; put the smaller number first"
                ));
            }
            ranges.push(low..=high);
        }
        Ok(match shape {
            Shape::Vertex(members) => {
                let all = members.numbers.iter().copied();
                Self::OneOf(all.filter(|vertex| ranges[0].contains(vertex)).collect())
            }
            // A cap that was left out follows from the pile that is drawn.
            Shape::Capped if is_written_alone(least) && is_written_alone(most) => {
                Self::Ranges(ranges[..1].into())
            }
            _ => Self::Ranges(ranges),
        })
    }

    fn draw(&self, rng: &mut SeededRng) -> Vec<u64> {
        match self {
            Self::Ranges(ranges) => {
                let each = ranges.iter().cloned();
                each.map(|range| rng.random_range(range)).collect()
            }
            Self::OneOf(numbers) => vec![numbers[rng.random_range(0..numbers.len())]],
            Self::MostOf(numbers) => {
                let all = numbers.iter().copied();
                all.filter(|_| rng.random_bool(MEMBER_KEPT)).collect()
            }
            Self::Scattered { count, last } => (1..=*last).sample(rng, *count),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::ai::Outcome;
    use crate::play::presets;

    #[test]
    fn every_position_in_the_ranges_comes_up_and_no_other() {
        let recipe = Recipe::parse("misere (1..2, 7)+take:1,3 4..5", str::parse).unwrap();
        let mut rng = SeededRng::seed_from_u64(1);
        let drawn = (0..100).map(|_| recipe.draw(&mut rng).unwrap().to_string());
        assert_eq!(
            Vec::from_iter(BTreeSet::from_iter(drawn)),
            [
                "misere nim 1 7 + take:1,3 4",
                "misere nim 1 7 + take:1,3 5",
                "misere nim 2 7 + take:1,3 4",
                "misere nim 2 7 + take:1,3 5",
            ]
        );
    }

    #[test]
    fn the_person_can_win_every_preset() {
        for preset in presets() {
            let model = Solved::new(preset.position.parse().unwrap()).unwrap();
            assert!(
                preset.first == Starter::Ask || model.outcome() == Outcome::Win,
                "{}",
                preset.name
            );
        }
    }

    #[test]
    fn every_deal_is_fresh_and_can_be_won_however_small_or_large_the_model() {
        let mut rng = SeededRng::seed_from_u64(1);
        let awkward = [
            "wythoff 1 2",
            "wythoff 3 5",
            "misere wythoff 2 2",
            "wythoff 618 1000",
            "wythoff 1000 1000 + nim 5",
            "misere octal:0.137 50",
        ];
        let presets = presets().into_iter().map(|preset| preset.position);
        for text in presets.chain(awkward.map(String::from)) {
            let model = Solved::new(text.parse().unwrap()).unwrap();
            for (starter, wanted) in [
                (Starter::Me, Outcome::Win),
                (Starter::Computer, Outcome::Loss),
            ] {
                for _ in 0..10 {
                    let dealt = deal_like(&model, starter, &mut rng);
                    assert_ne!(dealt.position(), model.position());
                    assert_eq!(dealt.outcome(), wanted, "{text}");
                }
            }
        }
    }
}
