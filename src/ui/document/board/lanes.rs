//! The rows that are not piles of chips: pins, a strip of coins, a flight of steps and a menu of numbers.

use std::ops::Range;

use super::chips::{count_and_preview, gap};
use super::piece::Pieces;
use crate::game::figure::{Coins, Cuts, NumberMenu, Part, Strip};
use crate::text::join;
use crate::ui::document::element::{Element, element};
use crate::ui::document::writer::{class_of, isolated};
use crate::ui::page::Tone;
use crate::ui::page::row::{PinRow, Stairs, StandingPins, StripRow, differences};
use crate::ui::scrolls::Axis;

/// A longer row shows only this many places, around the cursor.
const MAX_PLACES: usize = 80;
/// A step that may come to hold more chips than this shows only its count.
const MAX_ON_A_STEP: u64 = 40;
const TALLEST_STACK: u64 = 8;

/// A lane with the places of a row that are in view, and a mark at each end that has more.
fn lane(
    pieces: &mut Pieces,
    pile: usize,
    total: u64,
    focus: u64,
    mut place: impl FnMut(&mut Pieces, u64) -> Vec<Element>,
) -> Element {
    let scrolls = &mut pieces.writer.memory.scrolls;
    let Range { start, end } =
        scrolls.window(Axis::Lane(pile), total as usize, focus as usize, MAX_PLACES);
    if end - start < total as usize {
        pieces.needs_arrows(pile);
    }
    let more = |has_more: bool| has_more.then(|| element("b", "gap muted").words("…"));
    element("div", "lane")
        .with_all(more(start > 0))
        .with_all((start..end).flat_map(|index| place(pieces, index as u64)))
        .with_all(more(end < total as usize))
}

/// "3+4", for a row that has been split.
pub fn pin_count(row: &PinRow) -> Element {
    let lengths = row.standing.iter().map(|it| it.pins.end - it.pins.start);
    element("b", "count").words(join(lengths, "\u{200b}+"))
}

pub fn pins(pieces: &mut Pieces, row: &PinRow) -> Element {
    let first = row.standing[0].pile;
    let place = |pieces: &mut Pieces, index: u64| {
        let standing = row.standing.iter().find(|it| it.pins.contains(&index));
        let pin = match standing {
            None => element("i", "pin fallen").class_if(row.last.falling.contains(&index), "taken"),
            Some(StandingPins { pile, pins }) => {
                let number = index - pins.start;
                // Piles that may touch alternate between two colours.
                let is_other = row.cuts == Cuts::Possible && (pile - first) % 2 == 1;
                pieces
                    .piece("pin", *pile, Part::Pin(number), || {
                        format!("pin {}", number + 1)
                    })
                    .class(if is_other { "c3" } else { "c0" })
                    .class_if(row.next.falling.contains(&index), "leaving")
                    .with(element("small", "").words(number + 1))
            }
        };
        let has_a_cut = row.cuts == Cuts::Possible && index + 1 < row.at_start;
        Vec::from_iter(
            [pin]
                .into_iter()
                .chain(has_a_cut.then(|| cut(pieces, row, standing, index + 1))),
        )
    };
    lane(pieces, first, row.at_start, row.next.focus(), place)
}

/// The space before the pin at `next`: it has a line if a cut is there, or is previewed there.
fn cut(pieces: &mut Pieces, row: &PinRow, left: Option<&StandingPins>, next: u64) -> Element {
    match left.filter(|it| next < it.pins.end) {
        Some(StandingPins { pile, pins }) => {
            // A cut is narrower than a finger.
            pieces.needs_arrows(*pile);
            let number = next - pins.start;
            let cut = pieces.piece("cut", *pile, Part::Cut(number), || {
                format!("split after pin {number}")
            });
            cut.class_if(row.next.splits.contains(&next), "chosen")
        }
        None => {
            let is_made = left.is_some() && row.standing.iter().any(|it| it.pins.contains(&next));
            element("i", "cut").class_if(is_made, "made")
        }
    }
}

pub fn strip(pieces: &mut Pieces, row: &StripRow) -> Element {
    let Strip {
        coins,
        length,
        now,
        after,
        nim_piles,
    } = &row.strip;
    let chosen = row.chosen(pieces.scene);
    let last_changed = differences(&row.before_last_move, now);
    let nim_piles = if pieces.scene.shows_groups(row.pile) {
        &nim_piles[..]
    } else {
        &[]
    };
    let place = |pieces: &mut Pieces, index: u64| {
        let place = index + 1;
        let nim_pile = nim_piles.iter().position(|it| it.places.contains(&place));
        let colour = nim_pile.map_or("c0", |index| class_of(Tone::Piece(index)));
        let shown = if pieces.is_acting() { after } else { now };
        let coin = shown.iter().position(|&other| other == place);
        let (class, state, face) = match (coins, coin) {
            (Coins::Turning, Some(_)) => ("place", "coin, heads", element("i", "chip").words("H")),
            (Coins::Turning, None) => (
                "place",
                "coin, tails",
                element("i", "chip tails").words("T"),
            ),
            (Coins::Sliding, Some(order)) => {
                let name = format!("coin.{}.{order}", row.pile);
                (
                    "place square",
                    "coin",
                    element("i", "chip c0").set("data-piece", name),
                )
            }
            (Coins::Sliding, None) if after.contains(&place) => {
                ("place square", "empty", element("i", "chip arriving"))
            }
            (Coins::Sliding, None) => (
                "place square",
                "empty",
                gap(row.before_last_move.contains(&place)),
            ),
        };
        let value = nim_pile
            .map(|index| &nim_piles[index])
            .filter(|it| *it.places.end() == place);
        let value = element("b", "worth")
            .class_if(nim_pile.is_some(), "hides")
            .with_all(value.map(|it| element("span", "").words(it.value)));
        let piece = pieces
            .piece(class, row.pile, Part::Label(place), || {
                format!("place {place}: {state}")
            })
            .class(colour)
            .class_if(chosen.contains(&place), "chosen")
            .class_if(last_changed.contains(&place), "changed")
            .with(face)
            .with(element("small", "").words(place));
        vec![piece.with_all((!nim_piles.is_empty()).then_some(value))]
    };
    let focus = chosen.first().map_or(0, |place| place - 1);
    lane(pieces, row.pile, *length, focus, place)
}

pub fn stairs(pieces: &mut Pieces, stairs: &Stairs) -> Element {
    let Stairs { pile, steps } = stairs;
    let most = steps.first().map_or(0, |step| step.most);
    let has_chips = most <= MAX_ON_A_STEP;
    if !has_chips {
        pieces.needs_arrows(*pile);
    }
    // The chips at `places` on the step at `index`.
    let chips = |pieces: &mut Pieces, index: usize, places: Range<u64>| {
        let step = &steps[index];
        let chip = |place: u64| {
            let amount = step.now - place;
            let name = || format!("move {amount} from step {}", index + 1);
            pieces
                .piece(
                    "chip",
                    *pile,
                    Part::Step {
                        step: index,
                        amount,
                    },
                    name,
                )
                .class_if(
                    place >= step.after && (index == 0 || !pieces.is_acting()),
                    "leaving",
                )
                .set("data-piece", format!("step.{pile}.{index}.{place}"))
        };
        Vec::from_iter(places.filter(|_| has_chips).map(chip))
    };
    let mut flight = element("div", "stairs").set(
        "--across",
        most.div_ceil(TALLEST_STACK).clamp(1, 4) + u64::from(has_chips && steps.len() <= 3),
    );
    for (index, step) in steps.iter().enumerate() {
        let has_left = pieces.is_acting() && index > 0;
        let mut stack = chips(
            pieces,
            index,
            0..if has_left {
                step.after.min(step.now)
            } else {
                step.now
            },
        );
        if let Some(above) = steps.get(index + 1).filter(|_| pieces.is_acting()) {
            stack.extend(chips(pieces, index + 1, above.after..above.now));
        }
        let colour = match step.nim_pile {
            _ if !pieces.scene.shows_groups(*pile) => "c0",
            Some(index) => class_of(Tone::Piece(index)),
            None => "muted",
        };
        let part = Part::Step {
            step: index,
            amount: step.now,
        };
        let tread = pieces
            .piece("tread", *pile, part, || {
                format!("step {}, with {}", index + 1, step.now)
            })
            .class_if(stairs.is_chosen(pieces.scene, index), "chosen")
            .set("--n", index)
            .with(count_and_preview(step.now, step.after))
            .with(element("small", "").words(format!("step {}", index + 1)));
        flight = flight.with(
            element("div", colour)
                .with(element("div", "stack").with_all(stack))
                .with(tread),
        );
    }
    flight
}

pub fn menu(pieces: &mut Pieces, pile: usize, menu: &NumberMenu) -> Element {
    let shape = pieces.scene.game.position().piles()[pile].rule().shape();
    let place = |pieces: &mut Pieces, index: u64| {
        let number = menu.numbers[index as usize];
        let label = shape.label(number).to_string();
        let piece = pieces.piece("node", pile, Part::Label(number), || label.clone());
        vec![
            piece
                .class_if(menu.chosen.contains(&number), "chosen")
                .with_all(isolated(&label)),
        ]
    };
    let focus = menu.numbers.iter().position(|it| menu.chosen.contains(it));
    let numbers = lane(
        pieces,
        pile,
        menu.numbers.len() as u64,
        focus.unwrap_or(0) as u64,
        place,
    );
    element("div", "")
        .with(element("p", "about").with_all(isolated(&menu.subject)))
        .with(numbers)
}
