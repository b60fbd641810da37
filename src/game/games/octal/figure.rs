//! A row of pins, in which a move opens a gap.

use super::moves::Octal;
use crate::game::figure::{Cuts, Lane, Track, View};
use crate::game::ruleset::{Controls, Figure, Moves};
use crate::game::shared::pins;
use crate::game::{IllegalMove, Remains, State};

impl Figure for Octal {
    fn controls(&self) -> Controls {
        if self.allows_a_cut() {
            pins::CONTROLS_WITH_CUTS
        } else {
            pins::CONTROLS
        }
    }

    fn lane(&self, view: &View) -> Lane {
        let cuts = if self.allows_a_cut() {
            Cuts::Possible
        } else {
            Cuts::Never
        };
        pins::lane(view, cuts)
    }

    fn tracks(&self, from: &State) -> Vec<Track> {
        pins::tracks(from, self.options(from))
    }

    fn typed_on_track(
        &self,
        from: &State,
        track: usize,
        number: u64,
    ) -> Result<Remains, IllegalMove> {
        pins::typed_on_track(from, track, number)
    }
}
