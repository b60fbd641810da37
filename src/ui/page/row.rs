//! What each row of the board holds, worked out from the piles' lanes and the reveal stage.

use std::ops::Range;

use super::{Scene, Text, Tone, Toned};
use crate::ai::explain::powers_of_two;
use crate::game::figure::{Cuts, Grouping, Lane, NumberMenu, Pins, Stack, Stair, Strip};
use crate::game::ruleset::{Exchange, NimPile, Reasoning};
use crate::game::{Convention, Pile, Size};
use crate::text::{capital, list, shorten};

pub struct BoardRow {
    pub label: String,
    /// The index of the piece whose colour its label has.
    pub colour: Option<usize>,
    pub has_cursor: bool,
    pub caption: Option<Text>,
    pub content: RowContent,
    /// The indices of the piles in the row.
    pub piles: Range<usize>,
}

pub enum RowContent {
    Chips(ChipRow),
    Pins(PinRow),
    Menu { pile: usize, menu: NumberMenu },
    Stairs(Stairs),
    Strip(StripRow),
}

pub struct Stairs {
    pub pile: usize,
    pub steps: Vec<Stair>,
}

impl Stairs {
    pub fn is_chosen(&self, scene: &Scene, index: usize) -> bool {
        let step = &self.steps[index];
        match scene.focus {
            Some(_) => step.after < step.now,
            None => scene.cursor == Some(self.pile) && scene.stack == Some(index),
        }
    }
}

pub struct StripRow {
    pub pile: usize,
    pub strip: Strip,
    /// What `now` was before the last move.
    pub before_last_move: Vec<u64>,
}

impl StripRow {
    /// The places that the previewed move changes, or with no preview, the one under the cursor.
    pub fn chosen(&self, scene: &Scene) -> Vec<u64> {
        let Strip { now, after, .. } = &self.strip;
        match (&scene.focus, scene.stack) {
            (None, Some(index)) if scene.cursor == Some(self.pile) => {
                Vec::from_iter(now.get(index).copied())
            }
            _ => differences(now, after),
        }
    }
}

/// The places that only one of two sorted lists has, in ascending order.
pub fn differences(these: &[u64], those: &[u64]) -> Vec<u64> {
    let is_in_one =
        |place: &&u64| these.binary_search(place).is_ok() != those.binary_search(place).is_ok();
    let mut places = Vec::from_iter(these.iter().chain(those).filter(is_in_one).copied());
    places.sort_unstable();
    places
}

pub struct ChipRow {
    pub pile: usize,
    /// Which of the pile's stacks this is.
    pub index: usize,
    /// Grouped only if the reveal stage allows it.
    pub stack: Stack,
    /// The sizes of its groups that are marked as having no partner, added up.
    pub unpaired: u64,
    /// The count before the last move, which is larger only if that move took from this stack.
    pub before_last_move: u64,
}

impl ChipRow {
    /// The most chips that the stack has in this game.
    pub fn most(&self) -> u64 {
        self.stack
            .at_start
            .max(self.stack.now)
            .max(self.before_last_move)
    }

    /// The places that its chips need in a line, with one between each two runs.
    pub fn places(&self) -> u64 {
        match self.stack.grouping {
            Grouping::Runs { most, .. } => self.most() + most.saturating_sub(1),
            Grouping::Loose | Grouping::PowersOfTwo => self.most(),
        }
    }
}

/// A starting row, with all the piles that it has been split into.
pub struct PinRow {
    pub at_start: u64,
    pub standing: Vec<StandingPins>,
    /// What the previewed move does, and what the last move did.
    pub next: PinChange,
    pub last: PinChange,
    pub cuts: Cuts,
}

/// What a move does to a starting row, whose pins are counted from its left end.
#[derive(Default)]
pub struct PinChange {
    pub falling: Range<u64>,
    /// Each split is named by the pin to its right.
    pub splits: Vec<u64>,
}

impl PinChange {
    /// The change that `pins` previews, if they stand `offset` pins from the left end.
    fn of(pins: &Pins, offset: u64) -> Self {
        Self {
            falling: offset + pins.falling.start..offset + pins.falling.end,
            splits: pins.splits.iter().map(|split| offset + split).collect(),
        }
    }

    /// The pin to keep in view.
    pub fn focus(&self) -> u64 {
        self.splits.first().copied().unwrap_or(self.falling.start)
    }
}

pub struct StandingPins {
    pub pile: usize,
    pub pins: Range<u64>,
}

pub fn all(scene: &Scene) -> Vec<BoardRow> {
    let game = scene.game.game();
    let mut rows: Vec<BoardRow> = Vec::new();
    for (index, pile) in game.position().piles().iter().enumerate() {
        let mut add = |content| rows.push(BoardRow::new(scene, index..index + 1, content));
        match pile.rule().ruleset().lane(&scene.view(index)) {
            Lane::Chips(stacks) => add_stacks(scene, index, stacks, &mut rows),
            Lane::Pins(pins) => add_pins(scene, index, &pins, &mut rows),
            Lane::Menu(menu) => add(RowContent::Menu { pile: index, menu }),
            Lane::Steps(steps) => add(RowContent::Stairs(Stairs { pile: index, steps })),
            Lane::Strip(strip) => {
                let before_last_move = match lane_of_last_move(scene, index) {
                    Some(Lane::Strip(earlier)) => earlier.now,
                    _ => strip.now.clone(),
                };
                add(RowContent::Strip(StripRow {
                    pile: index,
                    strip,
                    before_last_move,
                }));
            }
        }
    }
    rows
}

/// The Nim piles that a disguise hides.
pub fn of_nim_piles(scene: &Scene) -> Vec<BoardRow> {
    let view = scene.view(0);
    let ruleset = scene.game.position().piles()[0].rule().ruleset();
    let nim_piles = |state: &Size| ruleset.nim_piles(state).unwrap_or_default();
    let (now, after) = (nim_piles(view.now), nim_piles(view.after()));
    let exchange = Exchange::between(&now, &after);
    let all = nim_piles(view.start).into_iter().chain(now.clone());
    let largest = all.map(|pile| pile.value).fold(1, u64::max);

    // In an odd column, the group left over is the last one.
    let mut odd = scene.extra_groups().unwrap_or(0);
    let mut rows = Vec::new();
    for (index, NimPile { name, value }) in now.into_iter().enumerate().rev() {
        // New piles have no row yet, so they count toward the one that they come from.
        let staying = match &exchange {
            Some(Exchange {
                moved_in, brought, ..
            }) if moved_in.name == name => brought.iter().fold(0, |xor, value| xor ^ value),
            _ if after.iter().any(|pile| pile.name == name) => value,
            _ => 0,
        };
        let chips = ChipRow {
            pile: 0,
            index,
            stack: Stack {
                at_start: largest,
                now: value,
                staying,
                grouping: Grouping::PowersOfTwo,
            },
            unpaired: odd & value,
            before_last_move: value,
        };
        odd &= !value;
        rows.push(BoardRow {
            label: name,
            colour: Some(index),
            has_cursor: staying != value,
            caption: None,
            content: RowContent::Chips(chips),
            piles: 0..1,
        });
    }
    rows.reverse();
    rows
}

impl BoardRow {
    fn new(scene: &Scene, piles: Range<usize>, content: RowContent) -> Self {
        let label = match piles.len() {
            1 => piles.end.to_string(),
            _ => format!("{}-{}", piles.start + 1, piles.end),
        };
        Self {
            label,
            colour: None,
            has_cursor: scene
                .attention()
                .is_some_and(|index| piles.contains(&index)),
            caption: caption(scene, &scene.game.position().piles()[piles.clone()]),
            content,
            piles,
        }
    }

    pub fn chips(&self) -> Option<&ChipRow> {
        match &self.content {
            RowContent::Chips(chips) => Some(chips),
            _ => None,
        }
    }

    /// The row's chips, if they stand in binary columns.
    pub fn in_groups(&self) -> Option<&ChipRow> {
        self.chips()
            .filter(|chips| chips.stack.grouping == Grouping::PowersOfTwo)
    }
}

/// The most characters of a number's name that its row shows.
const LONGEST_NAME: usize = 8;

fn add_stacks(scene: &Scene, pile: usize, stacks: Vec<Stack>, rows: &mut Vec<BoardRow>) {
    let earlier = match lane_of_last_move(scene, pile) {
        Some(Lane::Chips(stacks)) => stacks,
        _ => Vec::new(),
    };
    let is_one_of_several = stacks.len() > 1;
    let names = scene.game.position().piles()[pile]
        .rule()
        .ruleset()
        .number_names();
    let shows_groups = scene.shows_groups(pile);
    for (index, mut stack) in stacks.into_iter().enumerate() {
        if !shows_groups {
            stack.grouping = Grouping::Loose;
        }
        let unpaired = unpaired(scene, pile) & stack.now;
        let before_last_move = earlier.get(index).map_or(stack.now, |stack| stack.now);
        let is_chosen = match scene.focus {
            Some(_) => stack.staying != stack.now,
            None => scene.stack.is_none_or(|chosen| chosen == index),
        };
        let chips = ChipRow {
            pile,
            index,
            stack,
            unpaired,
            before_last_move,
        };
        let mut row = BoardRow::new(scene, pile..pile + 1, RowContent::Chips(chips));
        if is_one_of_several {
            // Alone, each stack is a pile. In a sum, the number belongs to the whole game.
            let name = names.get(index).map(|name| shorten(name, LONGEST_NAME));
            row.label = match (name, scene.has_one_pile()) {
                (Some(name), true) => name,
                (Some(name), false) => format!("{} {name}", row.label),
                (None, true) => (index + 1).to_string(),
                (None, false) if index > 0 => String::new(),
                (None, false) => row.label,
            };
            row.has_cursor &= is_chosen;
        }
        if index > 0 {
            row.caption = None;
        }
        rows.push(row);
    }
}

/// A pile that was split from the one before it joins that one's row.
fn add_pins(scene: &Scene, pile: usize, pins: &Pins, rows: &mut Vec<BoardRow>) {
    let places = scene.game.game().places();
    let shares_a_row = |row: &mut BoardRow| places[row.piles.start].origin == places[pile].origin;
    let (first, mut row) = match rows.pop_if(shares_a_row) {
        Some(BoardRow {
            piles,
            content: RowContent::Pins(row),
            ..
        }) => (piles.start, row),
        _ => (
            pile,
            PinRow {
                at_start: pins.at_start,
                standing: Vec::new(),
                next: PinChange::default(),
                last: last_change(scene, pile),
                cuts: pins.cuts,
            },
        ),
    };
    let offset = places[pile].offset;
    row.standing.push(StandingPins {
        pile,
        pins: offset..offset + pins.standing,
    });
    if pins.falling.end > 0 {
        row.next = PinChange::of(pins, offset);
    }
    rows.push(BoardRow::new(scene, first..pile + 1, RowContent::Pins(row)));
}

/// How the last move looked as a preview, if it was made in this pile's row.
fn lane_of_last_move(scene: &Scene, pile: usize) -> Option<Lane> {
    let rule = scene.game.position().piles()[pile].rule();
    Some(rule.ruleset().lane(&scene.view_of_last_move(pile)?))
}

fn last_change(scene: &Scene, pile: usize) -> PinChange {
    match (
        lane_of_last_move(scene, pile),
        scene.game.game().turns().last(),
    ) {
        (Some(Lane::Pins(pins)), Some(turn)) => PinChange::of(&pins, turn.place.offset),
        _ => PinChange::default(),
    }
}

/// In an odd column, the group left over is the last one.
fn unpaired(scene: &Scene, pile: usize) -> u64 {
    let sum = scene.extra_groups().unwrap_or(0);
    let later = &scene.game.position().piles()[pile + 1..];
    let values = later
        .iter()
        .filter_map(|pile| scene.solved().value_of(pile));
    values.fold(sum, |odd, value| odd & !value)
}

/// The largest Nim pile that is also drawn as chips.
const MAX_CHIPS: u64 = 15;

/// The caption of the piles that share a row, unless it would say nothing new.
fn caption(scene: &Scene, piles: &[Pile]) -> Option<Text> {
    let start = scene.game.game().start();
    let is_mixed = start.only_rule().is_none();
    let shows_values = scene.shows_values() && piles[0].reasoning() != Reasoning::Binary;
    let title = piles[0].rule().title().muted();
    // In a game on one pile, the question under the board has the remark.
    let is_said_below = scene.has_one_pile() && scene.sides.is_some();
    let remark = piles[0]
        .rule()
        .ruleset()
        .remark(piles[0].state())
        .filter(|_| !is_said_below);
    let stressed = |remark| format!("{}.", capital(remark)).strong();
    let mut line = match remark.as_deref().map(stressed) {
        // The player needs the remark more than the title, so the remark comes first.
        Some(remark) if is_mixed => remark + " " + title,
        Some(remark) => remark,
        None => title,
    };
    if shows_values {
        let nim_piles = piles.iter().flat_map(|pile| scene.solved().nim_piles(pile));
        let mut values: Vec<u64> = nim_piles.map(|nim_pile| nim_pile.value).collect();
        if values.is_empty() {
            values.push(0);
        }
        line += equals(&values, start.convention()) + as_chips(&values, start.convention());
    }
    (is_mixed || shows_values || remark.is_some()).then_some(line)
}

/// `Nim 3`. A part equals a Nim pile only in normal play.
pub fn worth(values: &[u64], convention: Convention) -> String {
    let numbers = list(values, "and");
    match convention {
        Convention::Normal => format!("Nim {numbers}"),
        Convention::Misere => format!("value {numbers}"),
    }
}

/// ` = Nim 3`
pub fn equals(values: &[u64], convention: Convention) -> Text {
    let link = match convention {
        Convention::Normal => " = ",
        Convention::Misere => ": ",
    };
    format!("{link}{}", worth(values, convention)).into()
}

/// ` ●● ●`, for one small Nim pile.
pub fn as_chips(values: &[u64], convention: Convention) -> Text {
    let (&[value @ ..=MAX_CHIPS], Convention::Normal) = (values, convention) else {
        return Text::default();
    };
    let group = |size: u64| {
        let chips = "●".repeat(size as usize);
        format!(" {chips}").toned(Tone::Column(size.ilog2()))
    };
    powers_of_two(value).map(group).collect()
}
