//! The changes that the analysis board can make to a position, by the shape of each pile's rule.

use crate::game::{
    BOARD_PILES, LARGEST_BOARD_PILE, Members, Pile, Position, Rule, Shape, Subset, samples,
};
use crate::text::sentence;

/// One of a pile's [dimensions](Shape::dimensions).
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Dimension {
    pub pile: usize,
    pub dimension: usize,
}

#[derive(Clone, Copy)]
pub enum Nudge {
    Smaller,
    Larger,
}

/// The new position, or a sentence that says why there is none.
pub type Edited = Result<Position, String>;

/// Every number that the cursor can be on. Each pile has at least one, so that it can be chosen.
pub fn dimensions(position: &Position) -> Vec<Dimension> {
    let of_pile = |(index, pile): (usize, &Pile)| {
        (0..pile.dimensions().len().max(1)).map(move |dimension| Dimension {
            pile: index,
            dimension,
        })
    };
    position
        .piles()
        .iter()
        .enumerate()
        .flat_map(of_pile)
        .collect()
}

pub fn number_at(position: &Position, at: Dimension) -> u64 {
    let dimensions = position.piles()[at.pile].dimensions();
    dimensions.get(at.dimension).copied().unwrap_or(0)
}

fn with_piles(position: &Position, piles: Vec<Pile>) -> Edited {
    Position::new(piles, position.convention()).map_err(sentence)
}

fn with_pile(position: &Position, index: usize, rule: &Rule, numbers: Vec<u64>) -> Edited {
    let mut piles = position.piles().to_vec();
    piles[index] = Pile::settled(rule.clone(), numbers).map_err(sentence)?;
    with_piles(position, piles)
}

/// Sets a number that was typed. A named vertex has no number to type.
pub fn type_in(position: &Position, at: Dimension, number: u64) -> Edited {
    match position.piles()[at.pile].rule().shape() {
        Shape::Vertex(Members { names: Some(_), .. }) => {
            Err("This graph's vertices have names. Move the token with the arrows.".into())
        }
        _ => set(position, at, number),
    }
}

fn set(position: &Position, at: Dimension, number: u64) -> Edited {
    let pile = &position.piles()[at.pile];
    let numbers = match pile.rule().shape() {
        Shape::Vertex(_) => vec![number],
        Shape::Set(members) => resized_set(members, pile.state().set(), number)?,
        // Changing the pile resets the cap to its default.
        Shape::Capped if at.dimension == 0 && number <= LARGEST_BOARD_PILE => vec![number],
        Shape::Count
        | Shape::Tuple(_)
        | Shape::List
        | Shape::Partition
        | Shape::Capped
        | Shape::Places(_) => {
            if number > LARGEST_BOARD_PILE {
                return Err("A pile on the board holds at most 1,000.".into());
            }
            let mut numbers = pile.numbers();
            numbers.resize(numbers.len().max(1), 0);
            numbers[at.dimension] = number;
            numbers
        }
    };
    with_pile(position, at.pile, pile.rule(), numbers)
}

/// A set shrinks by losing its highest members, and grows by gaining the lowest that it lacks.
fn resized_set(members: Members, set: Subset, size: u64) -> Result<Vec<u64>, String> {
    let all = members.numbers.len();
    if size > all as u64 {
        return Err(format!("This pile holds at most {all}."));
    }
    let missing = (0..all).filter(|&index| !set.contains(index));
    let resized = set.iter().chain(missing).take(size as usize).collect();
    Ok(members.numbers_in(resized).collect())
}

/// Steps to the next number. For a token that is the next vertex, if there is one.
pub fn nudge(position: &Position, at: Dimension, nudge: Nudge) -> Edited {
    let now = number_at(position, at);
    let next = match (position.piles()[at.pile].rule().shape(), nudge) {
        (Shape::Vertex(Members { numbers, .. }), Nudge::Smaller) => {
            numbers.iter().copied().rfind(|&vertex| vertex < now)
        }
        (Shape::Vertex(Members { numbers, .. }), Nudge::Larger) => {
            numbers.iter().copied().find(|&vertex| vertex > now)
        }
        (_, Nudge::Smaller) => now.checked_sub(1),
        (_, Nudge::Larger) => Some(now + 1),
    };
    set(position, at, next.unwrap_or(now))
}

/// Takes a member out of the set at `index`, or puts it back.
pub fn toggle(position: &Position, index: usize, member: u64) -> Edited {
    let pile = &position.piles()[index];
    let mut numbers = pile.numbers();
    match numbers.binary_search(&member) {
        Ok(place) => {
            numbers.remove(place);
        }
        Err(place) => numbers.insert(place, member),
    }
    with_pile(position, index, pile.rule(), numbers)
}

pub fn duplicate(position: &Position, index: usize) -> Edited {
    if position.piles().len() >= BOARD_PILES {
        return Err("The board holds at most 20 piles.".into());
    }
    let mut piles = position.piles().to_vec();
    piles.insert(index, piles[index].clone());
    with_piles(position, piles)
}

pub fn remove(position: &Position, index: usize) -> Edited {
    let mut piles = position.piles().to_vec();
    piles.remove(index);
    with_piles(position, piles)
}

/// Gives a pile the next sample rule, and the nearest size that suits it.
pub fn next_rule(position: &Position, index: usize) -> Edited {
    let old = &position.piles()[index];
    let samples = samples();
    let old_word = old.rule().to_string();
    let current = samples.iter().position(|sample| sample.rule == old_word);
    let sample = samples[current.map_or(0, |current| (current + 1) % samples.len())];
    let rule: Rule = sample.rule.parse().map_err(sentence)?;

    let largest = old
        .dimensions()
        .into_iter()
        .max()
        .unwrap_or(0)
        .min(LARGEST_BOARD_PILE);
    let numbers = match rule.shape() {
        Shape::Count | Shape::Capped => vec![largest],
        Shape::Tuple(2) => vec![largest, largest / 2],
        Shape::Vertex(vertices) => {
            let vertices = vertices.numbers.iter().copied();
            Vec::from_iter(vertices.min_by_key(|vertex| vertex.abs_diff(largest)))
        }
        Shape::Tuple(_) | Shape::Set(_) | Shape::List | Shape::Partition | Shape::Places(_) => {
            let example: Position = sample.text().parse().map_err(sentence)?;
            example.piles()[0].numbers()
        }
    };
    with_pile(position, index, &rule, numbers)
}
