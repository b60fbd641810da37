//! What the arrow keys mean in a picture, where they go the way that they point.

use std::cmp::Reverse;

use super::Scene;
use crate::game::figure::{Choice, Grid, Numbering, Part, Square};
use crate::ui::input::{Action, PickStage, Spot, Steer};

/// A step to the side counts as this many steps ahead.
const SIDEWAYS_COST: i32 = 3;

/// How far a point is to the right and down, in any one unit.
#[derive(Clone, Copy)]
pub struct Place {
    pub x: i32,
    pub y: i32,
}

/// A part that the cursor can go to, and where it is drawn.
type Stop = (Spot, Place);

/// Each arrow moves the cursor one square, or to the nearest square in play of the next row.
pub fn in_a_grid(scene: &Scene, pile: usize, grid: &Grid) -> Vec<Steer> {
    let is_steered = scene.picking.is_some_and(|it| it.is_in_a_picture);
    let Some(cursor) = scene.square_under_cursor(grid).filter(|_| is_steered) else {
        return Vec::new();
    };
    let is_in_play = |square: &Square| {
        square.x <= grid.corner.x && square.y <= grid.corner.y && (grid.cell)(*square).is_in_play
    };
    let beside = |x: Option<u64>| Some(Square { x: x?, ..cursor }).filter(is_in_play);
    let in_row = |y: Option<u64>| {
        let row = (0..=grid.corner.x).filter_map(|x| Some(Square { x, y: y? }));
        row.filter(is_in_play)
            .min_by_key(|it| it.x.abs_diff(cursor.x))
    };
    let (back, on) = match grid.numbering {
        Numbering::Coordinates => (Action::Down, Action::Up),
        Numbering::RowsAndColumns => (Action::Up, Action::Down),
    };
    let steer = |(arrow, square): (Action, Option<Square>)| {
        let part = Part::Square(square.unwrap_or(cursor));
        Steer {
            arrow,
            to: Some(Spot { pile, part }),
        }
    };
    Vec::from(
        [
            (Action::Left, beside(cursor.x.checked_sub(1))),
            (Action::Right, beside(Some(cursor.x + 1))),
            (back, in_row(cursor.y.checked_sub(1))),
            (on, in_row(Some(cursor.y + 1))),
        ]
        .map(steer),
    )
}

/// `place_of` says where a part of the figure of the pile at index `pile` is drawn.
/// Where up and down choose among piles, left and right visit every part.
pub fn by_places(
    scene: &Scene,
    pile: usize,
    place_of: impl Fn(Part) -> Option<Place>,
) -> Vec<Steer> {
    let Some(picking) = scene.picking.filter(|_| scene.cursor == Some(pile)) else {
        return Vec::new();
    };
    let (start, mut stops) = match picking.stage {
        PickStage::Handle if picking.is_in_a_picture => handle_stops(scene, pile, place_of),
        PickStage::Move | PickStage::Target => choice_stops(scene, pile, place_of),
        PickStage::Handle | PickStage::Addition => return Vec::new(),
    };
    let Some((_, start)) = start else {
        return Vec::new();
    };

    let mut steers = Vec::new();
    let mut add = |arrow: Action, stop: Option<&Stop>| {
        // An arrow with no handle that way goes round them, so that none is out of reach.
        if stop.is_some() || picking.stage != PickStage::Handle {
            let to = stop.map(|&(spot, _)| spot);
            steers.push(Steer { arrow, to });
        }
    };
    if picking.is_in_a_picture {
        for arrow in [Action::Left, Action::Right, Action::Up, Action::Down] {
            // A tie goes to the left, and then to the lower part.
            let rank = |at: Place| Some((cost(start, arrow, at)?, at.x, Reverse(at.y)));
            let ahead = stops.iter().filter(|(_, at)| rank(*at).is_some());
            add(arrow, ahead.min_by_key(|(_, at)| rank(*at)));
        }
    } else {
        let order = |at: Place| (at.x, at.y);
        stops.sort_by_key(|&(_, at)| order(at));
        let before = stops.iter().rfind(|(_, at)| order(*at) < order(start));
        let after = stops.iter().find(|(_, at)| order(*at) > order(start));
        add(Action::Left, before);
        add(Action::Right, after);
    }
    steers
}

/// The previewed move's stop, and those of the pile's other moves.
fn choice_stops(
    scene: &Scene,
    pile: usize,
    place_of: impl Fn(Part) -> Option<Place>,
) -> (Option<Stop>, Vec<Stop>) {
    let (mut start, mut stops) = (None, Vec::new());
    for Choice { leaves, parts, .. } in scene.choices(pile) {
        let mut parts = parts.into_iter();
        let stop = parts.find_map(|part| Some((Spot { pile, part }, place_of(part)?)));
        if scene.focus.as_ref().is_some_and(|made| made.to == leaves) {
            start = stop;
        } else {
            stops.extend(stop);
        }
    }
    (start, stops)
}

/// The stop of the handle under the cursor, and those of all the piles that have a move.
fn handle_stops(
    scene: &Scene,
    cursor: usize,
    place_of: impl Fn(Part) -> Option<Place>,
) -> (Option<Stop>, Vec<Stop>) {
    let piles = scene.game.position().piles();
    let stop = |pile: usize| {
        let ruleset = piles[pile].rule().ruleset();
        let part = ruleset
            .handles(pile + 1, piles[pile].state())
            .first()?
            .part?;
        Some((Spot { pile, part }, place_of(part)?))
    };
    let live = (0..piles.len()).filter(|&pile| piles[pile].has_move());
    (stop(cursor), live.filter_map(stop).collect())
}

/// How far `to` is by way of an arrow. `None` unless it lies that way.
fn cost(from: Place, arrow: Action, to: Place) -> Option<i32> {
    let (right, down) = (to.x - from.x, to.y - from.y);
    let (ahead, aside) = match arrow {
        Action::Left => (-right, down),
        Action::Right => (right, down),
        Action::Up => (-down, right),
        _ => (down, right),
    };
    (ahead > 0).then_some(ahead + SIDEWAYS_COST * aside.abs())
}
