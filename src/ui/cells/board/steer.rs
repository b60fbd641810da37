//! Aims input at the board: arrows go the way that they point in a picture, and clicks choose its
//! parts.

use std::cmp::Reverse;

use ratatui::layout::{Position, Rect};

use crate::game::figure::{Choice, Part};
use crate::ui::cells::canvas::{Canvas, Steer};
use crate::ui::cells::pixels::PIXELS_PER_ROW;
use crate::ui::input::{Action, Spot};
use crate::ui::page::Scene;

/// A step to the side counts as this many steps ahead.
const SIDEWAYS_COST: i32 = 3;

/// `place_of` says where a part of the figure of the pile at index `pile` is drawn.
/// If there are other piles, up and down choose among them, so left and right visit every part.
pub fn steer(
    scene: &Scene,
    pile: usize,
    place_of: impl Fn(Part) -> Option<Position>,
    canvas: &mut Canvas,
) {
    let Some(made) = scene.focus.as_ref().filter(|_| scene.is_steered(pile)) else {
        return;
    };

    let mut stops = Vec::new();
    let mut start = None;
    for Choice { leaves, parts, .. } in scene.choices(pile) {
        let stop = parts
            .into_iter()
            .find_map(|part| Some((part, place_of(part)?)));
        if leaves == made.to {
            start = stop;
        } else {
            stops.extend(stop);
        }
    }
    let Some((_, start)) = start else { return };

    let mut add = |arrow: Action, stop: Option<&(Part, Position)>| {
        let to = stop.map(|&(part, _)| Spot { pile, part });
        canvas.targets.steers.push(Steer { arrow, to });
    };
    if scene.has_one_pile() {
        for arrow in [Action::Left, Action::Right, Action::Up, Action::Down] {
            // A tie goes to the left and then to the lower part, which keeps to the queen's
            // diagonal.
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
