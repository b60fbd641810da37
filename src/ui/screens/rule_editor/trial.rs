//! A rule tried out on its first piles, and what the editor shows of that.

use itertools::Itertools;

use crate::ai::{Meter, Outcome, Refusal, Survey};
use crate::game::figure::Square;
use crate::game::{Convention, Rule, Shape, Size, longest_side, tuples};
use crate::learn::quiz::OutcomeGrid;
use crate::text::{join, list};
use crate::ui::Turns;
use crate::ui::page::{
    Block, Content, Picture, Tone, Toned, group, note_on_period, paragraph, picture, section, stack,
};

const USUAL_PILE: u64 = 20;
const USUAL_PAIR: Square = Square { x: 7, y: 5 };
/// A row of coins starts with a head here, and two more to its left.
const USUAL_ROW: u64 = 8;
const USUAL_OTHER_HEADS: (u64, u64) = (3, 5);
const LOOK_AHEAD: usize = 2_000;
const OPTIONS_NAMED: usize = 6;
const TRAPS_NAMED: usize = 40;
/// The strip has more piles than any window has room for.
const PILES_IN_STRIP: u64 = 60;

/// How much to work out. The first that is quick enough is used.
const EFFORTS: [Effort; 2] = [
    Effort {
        counts: 300,
        outcomes: PILES_IN_STRIP,
        tuples: 1_000,
        places: 24,
    },
    Effort {
        counts: 40,
        outcomes: 20,
        tuples: 256,
        places: USUAL_ROW,
    },
];

#[derive(Clone, Copy)]
struct Effort {
    /// In a rule of one number: the last pile with a value, and the last with an outcome.
    counts: u64,
    outcomes: u64,
    /// The most piles of several numbers.
    tuples: u64,
    places: u64,
}

impl Effort {
    /// The piles that are given outcomes, the smallest first.
    fn piles(self, shape: Shape) -> Vec<Size> {
        match shape {
            Shape::Tuple(width) => tuples(width, 0..=longest_side(width, self.tuples)).collect(),
            Shape::Places(_) => Vec::from_iter((1..=self.places).map(|head| Size::many([head]))),
            _ => (0..=self.outcomes).map(Size::One).collect(),
        }
    }
}

/// The piles that a game might start from, the most suitable first. There is at least one.
pub fn starts(shape: Shape) -> Vec<Size> {
    match shape {
        Shape::Tuple(width) => {
            let usual = match width {
                2 => vec![USUAL_PAIR.x, USUAL_PAIR.y],
                _ => Vec::from_iter((2..).take(width)),
            };
            let distance = |pile: &Size| {
                pile.iter()
                    .zip(&usual)
                    .map(|(a, &b)| a.abs_diff(b))
                    .sum::<u64>()
            };
            let piles = EFFORTS[0].piles(shape).into_iter();
            piles.sorted_by_key(distance).collect()
        }
        Shape::Places(_) => {
            let others = (2..USUAL_ROW)
                .rev()
                .tuple_combinations()
                .sorted_by_key(|&(b, a)| {
                    a.abs_diff(USUAL_OTHER_HEADS.0) + b.abs_diff(USUAL_OTHER_HEADS.1)
                });
            Vec::from_iter(others.map(|(b, a)| Size::many([a, b, USUAL_ROW])))
        }
        _ => {
            let sizes = (USUAL_PILE..=2 * USUAL_PILE).chain((0..USUAL_PILE).rev());
            sizes.map(Size::One).collect()
        }
    }
}

pub struct Trial {
    pub rule: Rule,
    survey: Survey,
    piles: Vec<Size>,
    /// The most suitable pile that the first player can win, if there is one.
    pub start: Option<Size>,
    /// Why the rule is refused for some pile beyond those surveyed.
    pub later_refusal: Option<String>,
}

impl Trial {
    /// A rule that is too slow to survey gives [`Refusal::Cancelled`].
    pub fn of(rule: Rule, convention: Convention, turns: &Turns) -> Result<Self, Refusal> {
        let mut watcher = turns.quick_watcher();
        let mut refusal = Refusal::Cancelled;
        for effort in EFFORTS {
            let piles = effort.piles(rule.shape());
            let largest = match rule.shape() {
                Shape::Count => vec![Size::One(effort.counts)],
                _ => piles.clone(),
            };
            let meter = &mut Meter::new(&mut watcher);
            refusal = match Survey::new(
                &rule,
                convention,
                &largest,
                piles.clone(),
                LOOK_AHEAD,
                meter,
            ) {
                Ok(survey) => {
                    let later_refusal =
                        (refusal != Refusal::Cancelled).then(|| refusal.to_string());
                    let is_won = |pile: &Size| survey.outcome(pile) == Some(Outcome::Win);
                    return Ok(Self {
                        start: starts(rule.shape()).into_iter().find(is_won),
                        rule,
                        survey,
                        piles,
                        later_refusal,
                    });
                }
                Err(refusal) => refusal,
            };
        }
        Err(refusal)
    }

    /// The pile whose moves are given as an example: `pile` or its last head, unless the rule may
    /// fail there.
    fn example(&self, pile: &Size) -> Size {
        let wanted = match self.rule.shape() {
            Shape::Places(_) => Size::many(pile.iter().last()),
            _ => pile.clone(),
        };
        let is_covered = wanted.len() > 0 && self.survey.value(&wanted).is_some();
        match self.piles.last() {
            Some(last) if !is_covered => last.clone(),
            _ => wanted,
        }
    }

    /// The rule by example: "A pile of 9 may become 8, 7, 6 or 5."
    pub fn moves_from(&self, pile: &Size) -> String {
        let (from, shape) = (self.example(pile), self.rule.shape());
        let name = |to: &Size| match to.len() {
            0 => "nothing".into(),
            _ => shape.name(to),
        };
        let options = Vec::from_iter(self.rule.ruleset().options(&from));
        let mut names = Vec::from_iter(options.iter().take(OPTIONS_NAMED).map(name));
        if let Some(last) = options.last().filter(|_| options.len() > OPTIONS_NAMED) {
            names.pop();
            names.extend(["...".into(), name(last)]);
        }
        let (subject, verb) = match shape {
            Shape::Places(_) => (format!("A head at {from}"), "may be turned along with"),
            Shape::Count => (format!("A pile of {from}"), "may become"),
            _ => (shape.name(&from), "may become"),
        };
        match &names[..] {
            [] => format!("{subject} has no move."),
            _ => format!("{subject} {verb} {}.", list(names, "or")),
        }
    }

    /// The outcomes and values, around `pile`. They are stale if they belong to an earlier rule.
    pub fn findings(&self, pile: &Size, is_stale: bool) -> Block<'_> {
        let example = self.example(pile);
        let chart = |note: String, pile_of: fn(u64) -> Option<Size>| {
            let values = Picture::Values {
                value: Box::new(move |number| self.survey.value(&pile_of(number)?)),
                period: self.survey.period(),
                pile: example.iter().last().unwrap_or(0),
                is_stale,
            };
            section("Values", group([paragraph(note.muted()), picture(values)]))
                .decoration()
                .fill()
        };
        match self.rule.shape() {
            Shape::Tuple(2) => {
                let corner = Square::of(&self.piles[self.piles.len() - 1]);
                let outcome = |square: Square| self.survey.outcome(&square.state());
                let grid =
                    OutcomeGrid::new(&self.rule, corner, Some(Square::of(&example)), outcome);
                picture(Picture::Outcomes { grid, is_stale }).fill()
            }
            Shape::Tuple(_) => self.traps(is_stale).fill(),
            Shape::Places(_) => stack([
                self.strip("head", is_stale),
                chart("The value of one head at each place.".into(), |head| {
                    (head > 0).then(|| Size::many([head]))
                }),
            ])
            .fill(),
            _ => stack([
                self.strip("pile", is_stale),
                chart(note_on_period(Some(&self.survey)) + ".", |pile| {
                    Some(Size::One(pile))
                }),
            ])
            .fill(),
        }
    }

    /// Each pile in turn, with W or L for the player to move, and its value.
    fn strip(&self, noun: &'static str, is_stale: bool) -> Block<'static> {
        let column = |pile: &Size| {
            let (outcome, value) = self.survey.outcome(pile).zip(self.survey.value(pile))?;
            let tone = |tone: Tone| if is_stale { Tone::Faint } else { tone };
            Some(vec![
                pile.toned(tone(Tone::Muted)),
                outcome.toned(tone(Tone::of_outcome(outcome))),
                value.toned(tone(Tone::Value)),
            ])
        };
        let columns = self.piles.iter().map_while(column).collect();
        Content::Strip(vec![noun, "mover", "value"], columns).into()
    }

    fn traps(&self, is_stale: bool) -> Block<'static> {
        let is_a_trap = |pile: &&Size| self.survey.outcome(pile) == Some(Outcome::Loss);
        let traps = self.piles.iter().filter(is_a_trap);
        // Beyond this total, some piles were not surveyed, so the list would have gaps.
        let most = self
            .piles
            .last()
            .and_then(|last| last.iter().max())
            .unwrap_or(0);
        let total = |pile: &&Size| pile.iter().sum::<u64>();
        let smallest = traps
            .filter(|pile| total(pile) <= most)
            .sorted_by_key(total);
        let names = smallest
            .take(TRAPS_NAMED)
            .map(|pile| self.rule.shape().name(pile));
        let tone = if is_stale { Tone::Faint } else { Tone::Trap };
        section(
            "The smallest traps",
            paragraph(join(names, "  ").toned(tone)),
        )
    }
}
