//! Branches that grow from the ground. Each has its number on it, to be tapped.

use super::piece::Pieces;
use super::plane::{Point, plane, steer};
use crate::game::figure::{Coords, Drawing, NodeRole, Part};
use crate::ui::document::element::{Element, element};
use crate::ui::document::writer::class_of;
use crate::ui::page::Tone;

/// All in pieces: the room for one branch, and the room around the drawing.
const BRANCH: f64 = 1.3;
const MARGIN: f64 = 0.4;
const UNDER_GROUND: f64 = 0.6;

pub fn write(pieces: &mut Pieces, pile: usize, drawing: &Drawing) -> Element {
    let point = |at: Coords| Point {
        x: MARGIN + at.x * BRANCH,
        y: MARGIN + (drawing.corner.height - at.height) * BRANCH,
    };
    let shows_values = pieces.scene.shows_groups(pile);
    let look = |part: Element, role: NodeRole, piece: usize| {
        part.class(if shows_values {
            class_of(Tone::Piece(piece))
        } else {
            "plant"
        })
        .class_if(role == NodeRole::Chosen, "chosen")
        .class_if(
            matches!(role, NodeRole::Chosen | NodeRole::Leaving),
            "leaving",
        )
    };
    let (ground, right) = (
        point(Coords::default()).y,
        drawing.corner.x * BRANCH + 2.0 * MARGIN,
    );
    let mut lines = vec![element("path", "ground").set("d", format!("M0 {ground:.2}H{right:.2}"))];
    let mut parts = Vec::new();
    for branch in &drawing.branches {
        let [start, first, second, end] = branch.curve.map(point);
        let line = element("path", "branch").set("d", format!("M{start}C{first} {second} {end}"));
        lines.push(look(line, branch.role, branch.piece));
        let piece = pieces.piece("node twig", pile, Part::Label(branch.label), || {
            format!("branch {}", branch.label)
        });
        parts.push(
            point(branch.at(0.5))
                .place(look(piece, branch.role, branch.piece))
                .words(branch.label),
        );
    }
    for joint in &drawing.joints {
        let is_a_root = joint.at.height == 0.0;
        let mark = match joint.value.filter(|_| shows_values) {
            Some(value) if is_a_root => {
                element("b", "joint valued root").words(format!("Nim {value}"))
            }
            Some(value) => element("b", "joint valued").words(value),
            None => element("b", "joint"),
        };
        parts.push(point(joint.at).place(look(mark, joint.role, joint.piece)));
    }
    let middle_of = |label: u64| {
        let branch = drawing.branches.iter().find(|it| it.label == label)?;
        Some(point(branch.at(0.5)))
    };
    steer(pieces, pile, middle_of);
    plane(
        Point {
            x: right,
            y: ground + UNDER_GROUND,
        },
        lines,
        parts,
    )
}
