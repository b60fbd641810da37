//! The drawing, with a colour for each plant and a mark on what the previewed cut brings down.

use super::graph::{Crossing, GROUND, plants};
use super::layout::GardenLayout;
use super::moves::Hackenbush;
use super::working::Working;
use crate::game::figure::{
    Branch, Choice, Coords, Drawing, Joint, Lane, NodeRole, NumberMenu, Part, PilePicture,
    PileView, Track,
};
use crate::game::ruleset::{Figure, KeyWords, Moves, Typed};
use crate::game::{Size, Subset};
use crate::text::join;

impl Hackenbush {
    fn previewed_cut(&self, view: &PileView) -> Option<usize> {
        self.edge_cut(view.now, view.preview.as_ref()?)
    }

    fn draw_plant(
        &self,
        walk: &[Crossing],
        working: &Working,
        view: &PileView,
        layout: &GardenLayout,
        drawing: &mut Drawing,
    ) {
        let piece = drawing.branches.last().map_or(0, |last| last.piece + 1);
        let plant = Subset::from_iter(walk.iter().map(|crossing| crossing.edge));
        let cut = self.previewed_cut(view);
        let role_of = |edges: Subset| {
            if (edges & view.after().set()).is_empty() {
                NodeRole::Leaving
            } else {
                NodeRole::Plain
            }
        };
        for edge in plant.iter() {
            let is_cut = cut == Some(edge);
            drawing.branches.push(Branch {
                label: edge as u64 + 1,
                curve: layout.curves[edge],
                label_side: layout.label_side(edge),
                role: if is_cut {
                    NodeRole::Chosen
                } else {
                    role_of(Subset::only(edge))
                },
                piece,
            });
        }

        let roots = layout.edges_at[GROUND] & plant;
        let feet = roots.iter().map(|root| layout.curves[root][0].x);
        let x = feet.sum::<f64>() / roots.len() as f64;
        drawing.joints.push(Joint {
            at: Coords { x, height: 0.0 },
            role: NodeRole::Plain,
            piece,
            value: Some(working.worth(&walk[0])),
        });
        for (vertex, &edges) in layout.edges_at.iter().enumerate() {
            if vertex != GROUND && !(edges & plant).is_empty() {
                let valued = walk.iter().find(|crossing| crossing.to == vertex);
                drawing.joints.push(Joint {
                    at: layout.vertices[vertex],
                    role: role_of(edges),
                    piece,
                    value: valued.and_then(|crossing| working.on_stem(crossing)),
                });
            }
        }
    }
}

impl Figure for Hackenbush {
    fn controls(&self) -> KeyWords {
        KeyWords {
            track: "pile",
            choice: "edge",
            verb: "cut",
            typing: "Type the edge",
            typed: Typed::Shorthand,
        }
    }

    fn lane(&self, view: &PileView) -> Lane {
        let numbers = Vec::from_iter(view.now.iter());
        let subject = if numbers.is_empty() {
            "none left"
        } else {
            "edges:"
        };
        Lane::Menu(NumberMenu {
            subject: subject.into(),
            numbers,
            chosen: Vec::from_iter(self.previewed_cut(view).map(|edge| edge as u64 + 1)),
        })
    }

    fn picture(&self, view: &PileView) -> Option<PilePicture> {
        let layout = GardenLayout::of(&self.graph, view.start.set());
        let mut drawing = Drawing {
            corner: layout.corner,
            branches: Vec::new(),
            joints: Vec::new(),
        };
        let working = Working::of(&self.graph, view.now.set().iter());
        for plant in plants(working.walk()) {
            self.draw_plant(plant, &working, view, &layout, &mut drawing);
        }
        Some(PilePicture::Drawing(drawing))
    }

    /// "pile 1: edge 1 joins the ground and 4; edge 2 is a loop at 4"
    fn narrate(&self, pile: usize, now: &Size) -> Option<String> {
        let clause = |edge: usize| {
            let [one, other] = self.graph.ends(edge).map(|end| &self.vertex_names[end]);
            if one == other {
                format!("edge {} is a loop at {one}", edge + 1)
            } else {
                format!("edge {} joins {one} and {other}", edge + 1)
            }
        };
        let clauses = now.set().iter().map(clause);
        Some(format!("pile {pile}: {}", join(clauses, "; ")))
    }

    fn tracks(&self, from: &Size) -> Vec<Track> {
        let choice = |(number, leaves): (u64, Size)| Choice {
            leaves,
            number,
            parts: vec![Part::Label(number)],
        };
        vec![from.iter().zip(self.options(from)).map(choice).collect()]
    }
}
