//! Choosing a move by a part of its figure: with the mouse, or with arrows in a picture.

use super::{Input, Picker, open_tracks};
use crate::game::figure::{Choice, Part};
use crate::game::{Move, Position, Shape};
use crate::ui::input::Spot;

impl Picker {
    pub(super) fn steer(&mut self, spot: Spot, position: &Position) {
        self.held.clear();
        self.hover(spot, position);
        self.input = Input::Arrows;
    }

    /// Passing over what is no move changes nothing, and nor does straying from a move half made.
    pub(super) fn hover(&mut self, spot: Spot, position: &Position) {
        let Some(next) = self.pointed_at(spot, position) else {
            return;
        };
        let is_astray = self.is_partway() && next.pile != self.pile;
        if next.input == Input::Pointed(None) && !is_astray {
            *self = next;
        }
    }

    /// Makes a move that the mouse was already previewing. One that could grow, as a pin can be
    /// joined by its neighbour, waits for a second click.
    pub(super) fn click(&mut self, spot: Spot, position: &Position) -> Option<Move> {
        let clicked = self.pointed_at(spot, position)?;
        let was_previewed = matches!(self.input, Input::Pointed(_))
            && self
                .choice(position)
                .is_ok_and(|shown| clicked.choice(position) == Ok(shown));
        *self = clicked;
        let track = self.track(position);
        let parts = &track[self.choice].parts;
        let is_larger = |other: &Choice| other.parts.len() > parts.len() && has_all(other, parts);
        if was_previewed && (self.held == *parts || !track.iter().any(is_larger)) {
            return self.confirm(position);
        }
        self.held.clone_from(parts);
        None
    }

    fn pointed_at(&self, spot: Spot, position: &Position) -> Option<Self> {
        let mut piles = sharing_the_board(spot.pile, position).into_iter();
        piles.find_map(|pile| self.on_part(pile, spot.part, position))
    }

    /// Where the cursor goes for a part of this pile, if that means anything.
    fn on_part(&self, pile: usize, part: Part, position: &Position) -> Option<Self> {
        let mut next = if pile == self.pile {
            self.clone()
        } else {
            Self::on(pile)
        };
        let tracks = next.tracks(position);
        let mut candidates = Vec::new();
        for (track, choices) in tracks.iter().enumerate() {
            for (index, choice) in choices.iter().enumerate() {
                if let Some(rank) = Rank::of(choice, part, &next.held) {
                    candidates.push((rank, track, index));
                }
            }
        }
        match (candidates.into_iter().min(), part) {
            (Some((rank, track, choice)), _) => {
                next.track = track;
                next.choice = choice;
                next.input = Input::Pointed(None);
                if rank.drops_a_part {
                    next.held.clear();
                }
            }
            // The rule forbids that amount, and the player is told so as if it had been typed.
            (None, Part::Chip { stack, amount }) if open_tracks(&tracks).contains(&stack) => {
                next.track = stack;
                next.choice = 0;
                next.input = Input::Pointed(Some(amount));
            }
            (None, _) => return None,
        }
        Some(next)
    }
}

/// The pile, then any other tokens on its graph: the first that can get there is the one to move.
fn sharing_the_board(pointed: usize, position: &Position) -> Vec<usize> {
    let piles = position.piles();
    let rule = piles[pointed].rule();
    let mut sharing = vec![pointed];
    if let Shape::Vertex(_) = rule.shape() {
        sharing.extend((0..piles.len()).filter(|&other| piles[other].rule() == rule));
    }
    sharing
}

fn has_all(choice: &Choice, parts: &[Part]) -> bool {
    parts.iter().all(|part| choice.parts.contains(part))
}

/// How well a choice suits one of its parts. The least is the best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// Whether it leaves out a part that an earlier click chose.
    drops_a_part: bool,
    parts: usize,
    distance_from_middle: usize,
}

impl Rank {
    fn of(choice: &Choice, pointed: Part, held: &[Part]) -> Option<Self> {
        let place = choice.parts.iter().position(|&part| part == pointed)?;
        Some(Self {
            drops_a_part: !has_all(choice, held),
            parts: choice.parts.len(),
            distance_from_middle: (2 * place + 1).abs_diff(choice.parts.len()),
        })
    }
}
