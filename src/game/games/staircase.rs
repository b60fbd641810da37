//! Staircase Nim: move chips from one step to the next one down. The odd steps are Nim piles.

use super::{Entry, Family, Maker, Sample};
use crate::game::error::refuse;
use crate::game::figure::{Choice, Handle, Lane, Part, PileView, Stair, Track};
use crate::game::limits::LARGEST_NUMBER;
use crate::game::ruleset::{
    Figure, Goal, KeyWords, MoveWords, Moves, NimPile, Options, Profile, Target, Theory, Typed,
    ValueRequest, Values, Verb,
};
use crate::game::shared::values::Disguise;
use crate::game::{IllegalMove, ParseError, Rule, Shape, Size};
use crate::nimber::{Meter, Refusal};
use crate::text::count;

pub const ENTRY: Entry = Entry {
    name: "staircase",
    maker: Maker::Bare(|| Rule::new(Staircase)),
    title: "Staircase Nim",
    family: Family::Disguises,
    spellings: &["staircase"],
    samples: &[Sample::new("staircase", "2 1 3 4")],
};

/// A step is known by its index, so step 1 is at 0.
#[derive(Debug, PartialEq)]
struct Staircase;

/// The step must have at least `amount` chips.
fn moving_down(steps: &[u64], step: usize, amount: u64) -> Size {
    let mut after = steps.to_vec();
    after[step] -= amount;
    if step > 0 {
        after[step - 1] += amount;
    }
    Size::many(after)
}

/// The highest step that has lost chips, and how many.
fn step_and_amount(before: &[u64], after: &[u64]) -> Option<(usize, u64)> {
    let mut steps = before.iter().zip(after);
    let step = steps.rposition(|(before, after)| after < before)?;
    Some((step, before[step] - after[step]))
}

fn is_a_nim_pile(step: usize) -> bool {
    step.is_multiple_of(2)
}

impl Moves for Staircase {
    fn profile(&self) -> Profile {
        let summary = "Pick a step, and move any number of its chips down to the next step. Chips that you move off step 1 leave the game.";
        ENTRY.profile(summary, Goal::LastChip)
    }

    fn shape(&self) -> Shape<'_> {
        Shape::List
    }

    fn options(&self, from: &Size) -> Options<'_> {
        let from = from.clone();
        Box::new((0..from.list().len()).flat_map(move |step| {
            let from = from.clone();
            (1..=from.list()[step]).map(move |amount| moving_down(from.list(), step, amount))
        }))
    }

    fn check(&self, from: &Size, to: &Size) -> Result<(), IllegalMove> {
        let (before, after) = (from.list(), to.list());
        let reason = match step_and_amount(before, after) {
            _ if after.len() != before.len() => {
                format!("say what each of the {} steps becomes", before.len())
            }
            Some((step, amount)) if moving_down(before, step, amount) == *to => return Ok(()),
            _ => "chips must go from one step to the next one down".into(),
        };
        Err(IllegalMove::Forbidden(reason))
    }

    fn shorthand(&self, _from: &Size, _number: u64) -> Result<Size, IllegalMove> {
        let reason = "say what every step becomes, the lowest first, as in '1 -> 3 0 3 4'";
        Err(IllegalMove::Forbidden(reason.into()))
    }

    fn describe(&self, _pile: usize, from: &Size, to: &Size) -> MoveWords {
        match step_and_amount(from.list(), to.list()).unwrap_or_default() {
            (0, amount) => {
                MoveWords::alone(Verb::Take, format!("{} off step 1", count(amount, "chip")))
            }
            (step, amount) => {
                let chips = count(amount, "chip");
                MoveWords::alone(Verb::Move, format!("{chips} down from step {}", step + 1))
            }
        }
    }

    fn chips(&self, pile: &Size) -> u64 {
        pile.list().iter().sum()
    }

    fn complete(&self, numbers: &mut Vec<u64>) -> Result<(), ParseError> {
        // All the chips may come to one step.
        if numbers.iter().copied().fold(0, u64::saturating_add) > LARGEST_NUMBER {
            refuse!("a staircase is limited to 10^18 chips in all");
        }
        Ok(())
    }
}

impl Theory for Staircase {
    fn values(&self, _: ValueRequest, _: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        Ok(Box::new(Self))
    }

    fn disguise(&self) -> Option<&'static str> {
        Some("The odd steps (1, 3, 5 and so on) are Nim piles. The even steps do not count.")
    }

    fn nim_piles(&self, pile: &Size) -> Option<Vec<NimPile>> {
        Some(self.named_piles(pile))
    }

    /// A move changes one Nim pile, so from each step only one amount can win.
    fn winning_options<'a>(&'a self, from: &Size, target: Target<'a>) -> Option<Options<'a>> {
        let steps = from.list();
        let flipped = self.nim_sum(from) ^ target.value;
        let mut winning = Vec::new();
        for (step, &chips) in steps.iter().enumerate() {
            let amount = if is_a_nim_pile(step) {
                chips.saturating_sub(chips ^ flipped)
            } else {
                (steps[step - 1] ^ flipped).saturating_sub(steps[step - 1])
            };
            if (1..=chips).contains(&amount) {
                winning.push((step, amount));
            }
        }
        let from = from.clone();
        let option = move |(step, amount)| moving_down(from.list(), step, amount);
        Some(Box::new(winning.into_iter().map(option)))
    }
}

impl Disguise for Staircase {
    const NOUN: &str = "step";

    fn hidden_piles(&self, pile: &Size) -> impl Iterator<Item = (u64, u64)> {
        (1..).zip(pile.list().iter().copied()).step_by(2)
    }
}

impl Figure for Staircase {
    fn controls(&self) -> KeyWords {
        KeyWords {
            handle: "step",
            choice: &["more", "fewer"],
            typing: "Type the step, or the amount",
            typed: Typed::Arrow,
            next: "how many",
            runs_leftward: true,
            ..KeyWords::ONE_CHOICE
        }
    }

    fn lane(&self, view: &PileView) -> Lane {
        let step = |step: usize| Stair {
            most: view.start.list()[step..].iter().sum(),
            now: view.now.list()[step],
            after: view.after().list()[step],
            nim_pile: is_a_nim_pile(step).then_some(step / 2),
        };
        Lane::Steps((0..view.now.list().len()).map(step).collect())
    }

    fn handles(&self, _pile: usize, from: &Size) -> Vec<Handle> {
        let handle = |step: u64| {
            let words = match step {
                1 => "take chips off step 1".into(),
                _ => format!("move chips down from step {step}"),
            };
            Handle::of_label(words, step)
        };
        (1..=from.len() as u64).map(handle).collect()
    }

    fn tracks(&self, from: &Size) -> Vec<Track> {
        let steps = from.list();
        let track = |step: usize| {
            let choice = |amount: u64| Choice {
                leaves: moving_down(steps, step, amount),
                number: amount,
                parts: vec![Part::Step { step, amount }],
            };
            (1..=steps[step]).map(choice).collect()
        };
        (0..steps.len()).map(track).collect()
    }

    fn typed_on_track(&self, from: &Size, step: usize, amount: u64) -> Result<Size, IllegalMove> {
        let steps = from.list();
        match steps[step] {
            _ if amount == 0 => Err(IllegalMove::NothingTaken),
            chips if chips < amount => Err(IllegalMove::Forbidden(format!(
                "that step has only {chips}"
            ))),
            _ => Ok(moving_down(steps, step, amount)),
        }
    }
}
