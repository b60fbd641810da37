//! Aims input at the board: arrows go the way that they point in a picture, and clicks choose its
//! parts.

use std::cmp::Reverse;

use ratatui::layout::{Position, Rect};

use crate::game::figure::{Choice, Part};
use crate::ui::cells::canvas::{Canvas, Steer};
use crate::ui::cells::pixels::PIXELS_PER_ROW;
use crate::ui::input::{Action, PickStage, Spot};
use crate::ui::page::Scene;

/// A step to the side counts as this many steps ahead.
const SIDEWAYS_COST: i32 = 3;

/// A part that the cursor can go to, and where it is drawn.
type Stop = (Spot, Position);

/// `place_of` says where a part of the figure of the pile at index `pile` is drawn.
/// Where up and down choose among piles, left and right visit every part.
pub fn steer(
    scene: &Scene,
    pile: usize,
    place_of: impl Fn(Part) -> Option<Position>,
    canvas: &mut Canvas,
) {
    let Some(picking) = scene.picking.filter(|_| scene.cursor == Some(pile)) else {
        return;
    };
    let (start, mut stops) = match picking.stage {
        PickStage::Handle if picking.is_in_a_picture => handle_stops(scene, pile, place_of),
        PickStage::Move | PickStage::Target => choice_stops(scene, pile, place_of),
        PickStage::Handle | PickStage::Addition => return,
    };
    let Some((_, start)) = start else { return };

    let mut add = |arrow: Action, stop: Option<&Stop>| {
        // An arrow with no handle that way goes round them, so that none is out of reach.
        if stop.is_some() || picking.stage != PickStage::Handle {
            let to = stop.map(|&(spot, _)| spot);
            canvas.targets.steers.push(Steer { arrow, to });
        }
    };
    if picking.is_in_a_picture {
        for arrow in [Action::Left, Action::Right, Action::Up, Action::Down] {
            // A tie goes to the left, and then to the lower part.
            let rank = |at: Position| Some((cost(start, arrow, at)?, at.x, Reverse(at.y)));
            let ahead = stops.iter().filter(|(_, at)| rank(*at).is_some());
            add(arrow, ahead.min_by_key(|(_, at)| rank(*at)));
        }
    } else {
        let order = |at: Position| (at.x, at.y);
        stops.sort_by_key(|&(_, at)| order(at));
        let before = stops.iter().rfind(|(_, at)| order(*at) < order(start));
        let after = stops.iter().find(|(_, at)| order(*at) > order(start));
        add(Action::Left, before);
        add(Action::Right, after);
    }
}

/// The previewed move's stop, and those of the pile's other moves.
fn choice_stops(
    scene: &Scene,
    pile: usize,
    place_of: impl Fn(Part) -> Option<Position>,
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
    place_of: impl Fn(Part) -> Option<Position>,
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
fn cost(from: Position, arrow: Action, to: Position) -> Option<i32> {
    let right = i32::from(to.x) - i32::from(from.x);
    let down = (i32::from(to.y) - i32::from(from.y)) * i32::from(PIXELS_PER_ROW);
    let (ahead, aside) = match arrow {
        Action::Left => (-right, down),
        Action::Right => (right, down),
        Action::Up => (-down, right),
        _ => (down, right),
    };
    (ahead > 0).then_some(ahead + SIDEWAYS_COST * aside.abs())
}

impl Scene<'_> {
    /// Makes a click on `area` mean this part of the pile at index `pile`, if there is a cursor.
    pub fn make_clickable(&self, canvas: &mut Canvas, area: Rect, pile: usize, part: Part) {
        if self.takes_clicks() {
            canvas.hit(area, Action::Point(Spot { pile, part }));
        }
    }
}
