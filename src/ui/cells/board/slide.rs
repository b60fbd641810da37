//! Slides chips into their groups when the groups arrive: on a board, or on a lesson's slate.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::pieces::Chip;
use crate::ui::cells::pixels::{Point, eased};
use crate::ui::cells::theme;

/// The largest pile whose chips slide. Nobody could follow more.
pub const MAX_SLIDING: u64 = 64;
/// A sliding chip takes its group's colour this far along.
pub const RECOLOURED_AT: f64 = 0.5;

#[derive(Clone, Copy)]
pub struct Pose {
    pub at: Point,
    pub chip: Chip,
    pub style: Style,
}

pub struct RestingPile {
    /// One for each chip, the largest group first.
    pub poses: Vec<Pose>,
    /// How many of the chips are in groups.
    pub grouped: usize,
    pub lane: Rect,
}

impl RestingPile {
    /// Where the chips would stand as a plain row.
    fn as_a_row(&self) -> Vec<Pose> {
        let pose = |(index, &Pose { chip, .. }): (u64, &Pose)| Pose {
            at: chip.place(
                self.lane,
                index.min(chip.fitting(self.lane.width).max(1) - 1),
                0,
            ),
            chip,
            style: theme::CHIP,
        };
        (0..).zip(&self.poses).map(pose).collect()
    }
}

/// Where the chips of the last frame rest, and where those of the latest slide came from.
#[derive(Default)]
pub struct Slides {
    last: Vec<RestingPile>,
    from: Vec<Vec<Pose>>,
}

impl Slides {
    /// Notes this frame's piles. Returns whether groups have just arrived: more of the same piles
    /// are in groups, or new piles are in groups where the last were plain.
    pub fn watch(&mut self, piles: Vec<RestingPile>) -> bool {
        let counts = |piles: &[RestingPile]| Vec::from_iter(piles.iter().map(|it| it.poses.len()));
        let grouped = |piles: &[RestingPile]| piles.iter().map(|it| it.grouped).sum::<usize>();
        let last = std::mem::replace(&mut self.last, piles);
        let is_same = counts(&last) == counts(&self.last);
        let has_more = !last.is_empty() && grouped(&self.last) > grouped(&last);
        if !has_more || !(is_same || grouped(&last) == 0) {
            if !is_same {
                self.from.clear();
            }
            return false;
        }
        self.from = match is_same {
            true => last.into_iter().map(|pile| pile.poses).collect(),
            false => self.last.iter().map(RestingPile::as_a_row).collect(),
        };
        true
    }

    /// Every chip, `progress` of the way through the latest slide.
    pub fn poses_at(&self, progress: f64) -> Vec<Pose> {
        let share = eased(progress);
        let between = |(from, to): (&Pose, &Pose)| Pose {
            at: from.at.toward(to.at, share),
            chip: from.chip.toward(to.chip, share),
            style: if share < RECOLOURED_AT { from } else { to }.style,
        };
        let resting = self.last.iter().flat_map(|pile| &pile.poses);
        self.from
            .iter()
            .flatten()
            .zip(resting)
            .map(between)
            .collect()
    }
}
