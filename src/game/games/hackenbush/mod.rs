//! Green Hackenbush: cut an edge, and all that is no longer joined to the ground falls.

mod graph;
mod layout;

use std::sync::Arc;

use graph::{BranchGraph, Crossing, GROUND, Valuation, plants};
use itertools::Itertools;
use layout::GardenLayout;
use rustc_hash::FxHashMap;

use super::{Entry, Family, Maker, Sample};
use crate::game::error::refuse;
use crate::game::figure::{
    Branch, Choice, Coords, Direction, Drawing, Joint, Lane, NodeRole, NumberMenu, PilePicture,
    PileView, Track,
};
use crate::game::ruleset::{
    Figure, KeyWords, MoveWords, Moves, NimPile, Options, Profile, Target, Theory, ValueRequest,
    Values, Verb,
};
use crate::game::shared::edge_list::{EdgeList, Vertex};
use crate::game::shared::graph_file::{self, BuiltIn, Loader, Source};
use crate::game::shared::values::Disguise;
use crate::game::{IllegalMove, Members, ParseError, Rule, Shape, Size, Subset};
use crate::nimber::{Meter, Refusal};
use crate::text::{join, list, ranges, shorten_list};

pub const ENTRY: Entry = Entry {
    name: "hackenbush",
    maker: Maker::File {
        example: "hackenbush:@garden",
        make,
    },
    title: "Green Hackenbush",
    family: Family::Disguises,
    spellings: &["hackenbush:FILE", "hackenbush:@garden"],
    samples: &[
        Sample::new("hackenbush:@garden", ""),
        Sample::new("hackenbush:@tree", ""),
        Sample::new("hackenbush:@house", ""),
    ],
};

const DRAWINGS: [BuiltIn; 4] = [
    BuiltIn {
        name: "@garden",
        text: include_str!("../../../../assets/graphs/garden.txt"),
    },
    BuiltIn {
        name: "@tree",
        text: include_str!("../../../../assets/graphs/tree.txt"),
    },
    BuiltIn {
        name: "@house",
        text: include_str!("../../../../assets/graphs/house.txt"),
    },
    BuiltIn {
        name: "@orchard",
        text: include_str!("../../../../assets/graphs/orchard.txt"),
    },
];

fn make(path: &str, loader: Loader) -> Result<Rule, ParseError> {
    let build = |source, list| Hackenbush::new(source, list).map(Rule::new);
    graph_file::load(
        ENTRY.name,
        &DRAWINGS,
        Direction::Undirected,
        (path, loader),
        build,
    )
}

const LONGEST_NOTE: usize = 60;

#[derive(PartialEq)]
struct Hackenbush {
    source: Source,
    graph: Arc<BranchGraph>,
    /// What each vertex is called in the file. Only a board shows them, so a large graph has none.
    vertex_names: Vec<String>,
    /// 1, 2, 3, …: what each edge is called.
    numbers: Arc<Vec<u64>>,
    /// The pile of all the edges that are joined to the ground.
    whole: Size,
    plant_numbers: FxHashMap<u64, u64>,
}

/// The index of each edge in a pile, in ascending order.
fn edges(pile: &Size) -> impl Iterator<Item = usize> {
    pile.iter().map(|number| number as usize - 1)
}

fn is_the_ground(vertex: &Vertex) -> bool {
    match vertex {
        Vertex::Number(number) => *number == 0,
        Vertex::Name(name) => name.eq_ignore_ascii_case("ground"),
    }
}

impl Hackenbush {
    fn new(source: Source, file: EdgeList) -> Result<Self, ParseError> {
        // Here the ground comes first, and a vertex with no edge has no place.
        let if_ground = |vertex| is_the_ground(vertex).then_some(GROUND as u32);
        let mut indices = Vec::from_iter(file.vertices.iter().map(if_ground));
        let mut above_ground = Vec::new();
        let mut index_of = |end: usize| {
            *indices[end].get_or_insert_with(|| {
                above_ground.push(&file.vertices[end]);
                above_ground.len() as u32
            })
        };
        let ends = file.edges.iter().map(|edge| edge.map(&mut index_of));
        let graph = BranchGraph::new(ends.collect());
        if graph.edges_at(GROUND).next().is_none() {
            refuse!("no edge touches the ground, which is vertex 0, or among names, 'ground'");
        }
        let (graph, order) = graph.in_walking_order();
        let whole = graph.walk(0..graph.edges());
        let mut game = Self {
            source,
            plant_numbers: number_the_plants(&graph, &whole),
            vertex_names: vec!["the ground".into()],
            numbers: Arc::new((1..=graph.edges() as u64).collect()),
            graph: graph.into(),
            whole: Size::many([]),
        };
        game.whole = game.pile(&whole);
        if game.members().are_few() {
            let name = |&vertex: &usize| above_ground[vertex - 1].to_string();
            game.vertex_names.extend(order[1..].iter().map(name));
        }
        if indices.contains(&None) {
            game.source
                .note("a vertex with no edge was skipped, and its line has no edge's number");
        }
        if game.whole.len() < game.numbers.len() {
            let floating = game.floating(&game.numbers);
            let edges = shorten_list(&list(ranges(floating, " to "), "and"), LONGEST_NOTE);
            game.source.note(&format!(
                "what is not joined to the ground has already fallen: edge {edges}"
            ));
        }
        Ok(game)
    }

    fn members(&self) -> Members<'_> {
        Members {
            noun: "an edge",
            numbers: &self.numbers,
            names: None,
        }
    }

    /// For each edge of the graph: whether the walk crossed it.
    fn crossed(&self, walk: &[Crossing]) -> Vec<bool> {
        let mut is_crossed = vec![false; self.graph.edges()];
        for crossing in walk {
            is_crossed[crossing.edge] = true;
        }
        is_crossed
    }

    /// The pile of the edges that a walk crossed.
    fn pile(&self, walk: &[Crossing]) -> Size {
        let edges = self.crossed(walk).into_iter().positions(|is_left| is_left);
        self.members().pile_of(edges)
    }

    fn cutting(&self, cut: usize, from: &Size) -> Size {
        self.pile(&self.graph.walk(edges(from).filter(|&edge| edge != cut)))
    }

    /// The edges among `numbers` that the others do not join to the ground.
    fn floating(&self, numbers: &[u64]) -> Vec<u64> {
        let members = self.members();
        let indices = || numbers.iter().filter_map(|&edge| members.index_of(edge));
        let stands = self.crossed(&self.graph.walk(indices()));
        let floating = indices().filter(|&edge| !stands[edge]);
        floating.map(|edge| self.numbers[edge]).collect()
    }

    /// The edge whose cut could leave `to`, which is the removed edge that touches what still
    /// stands.
    fn edge_cut(&self, from: &Size, to: &Size) -> Option<usize> {
        let mut is_left = vec![false; self.graph.edges()];
        let mut stands = vec![false; self.graph.vertices()];
        stands[GROUND] = true;
        for edge in edges(to) {
            is_left[edge] = true;
            for end in self.graph.ends(edge) {
                stands[end] = true;
            }
        }
        edges(from)
            .find(|&edge| !is_left[edge] && self.graph.ends(edge).iter().any(|&end| stands[end]))
    }

    fn previewed_cut(&self, view: &PileView) -> Option<usize> {
        self.edge_cut(view.now, view.preview.as_ref()?)
    }

    fn draw_plant(
        &self,
        walk: &[Crossing],
        valuation: &Valuation,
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
            value: Some(valuation.worth(&walk[0])),
        });
        for (vertex, &edges) in layout.edges_at.iter().enumerate() {
            if vertex != GROUND && !(edges & plant).is_empty() {
                let valued = walk.iter().find(|crossing| crossing.to == vertex);
                drawing.joints.push(Joint {
                    at: layout.vertices[vertex],
                    role: role_of(edges),
                    piece,
                    value: valued.and_then(|crossing| valuation.on_stem(crossing)),
                });
            }
        }
    }
}

impl Moves for Hackenbush {
    fn profile(&self) -> Profile {
        let summary = "Cut one branch. Whatever is no longer joined to the ground falls too.";
        self.source.profile("Hackenbush", summary)
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Set(self.members())
    }

    fn options(&self, from: &Size) -> Options<'_> {
        let from = from.clone();
        let cuts = Vec::from_iter(edges(&from)).into_iter();
        Box::new(cuts.map(move |edge| self.cutting(edge, &from)))
    }

    fn check(&self, from: &Size, to: &Size) -> Result<(), IllegalMove> {
        match self.edge_cut(from, to) {
            Some(edge) if self.cutting(edge, from) == *to => Ok(()),
            _ => Err(IllegalMove::Forbidden(
                "no single cut leaves just those branches; to cut branch 3, type '1 3'".into(),
            )),
        }
    }

    fn shorthand(&self, from: &Size, number: u64) -> Result<Size, IllegalMove> {
        let reason = match self.members().index_of(number) {
            Some(edge) if from.iter().contains(&number) => return Ok(self.cutting(edge, from)),
            Some(_) => format!("branch {number} has already gone"),
            None => format!("there is no branch {number}"),
        };
        Err(IllegalMove::Forbidden(reason))
    }

    fn describe(&self, _pile: usize, from: &Size, to: &Size) -> MoveWords {
        let edge = self.edge_cut(from, to).unwrap_or_default() + 1;
        let rest = match from.len() - to.len() - 1 {
            0 => format!("branch {edge}"),
            falling => format!("branch {edge}, bringing down {falling} more"),
        };
        MoveWords::alone(Verb::Cut, rest)
    }

    fn chips(&self, _pile: &Size) -> u64 {
        0
    }

    fn notes(&self) -> &[String] {
        &self.source.notes
    }

    fn bytes(&self) -> usize {
        BranchGraph::bytes(&self.graph)
            + 2 * size_of_val(&self.numbers[..])
            + self.plant_numbers.capacity() * size_of::<(u64, u64)>()
    }

    fn default_pile(&self) -> Option<Size> {
        Some(self.whole.clone())
    }

    fn complete(&self, numbers: &mut Vec<u64>) -> Result<(), ParseError> {
        match self.floating(numbers).into_iter().min() {
            Some(edge) => refuse!("edge {edge} is not joined to the ground by those listed"),
            None => Ok(()),
        }
    }

    fn settle(&self, numbers: &mut Vec<u64>) {
        let floating = self.floating(numbers);
        numbers.retain(|edge| !floating.contains(edge));
    }
}

impl Disguise for Arc<BranchGraph> {
    const NOUN: &str = "plant";

    /// Here a plant has the number of its first edge on the ground.
    fn hidden_piles(&self, pile: &Size) -> impl Iterator<Item = (u64, u64)> {
        let valuation = Valuation::of(self, edges(pile));
        let roots = plants(valuation.walk()).map(|plant| &plant[0]);
        Vec::from_iter(roots.map(|root| (root.edge as u64 + 1, valuation.worth(root)))).into_iter()
    }
}

/// For the number of each edge on the ground: the number of a plant that grows from it. The whole
/// drawing's plants come first, and then those that a cut can part from them.
fn number_the_plants(graph: &BranchGraph, whole: &[Crossing]) -> FxHashMap<u64, u64> {
    let roots = plants(whole).map(|plant| plant[0].edge);
    let other_feet = graph.edges_at(GROUND).map(|(edge, _)| edge);
    let feet = roots.chain(other_feet).unique();
    feet.map(|edge| edge as u64 + 1).zip(1..).collect()
}

impl Theory for Hackenbush {
    fn values(&self, _: ValueRequest, _: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        Ok(Box::new(self.graph.clone()))
    }

    fn disguise(&self) -> Option<&'static str> {
        Some(
            "A stalk is worth its length. At a fork, XOR the branches, then add 1 for each branch \
             below. A ring is one fork, and each of its sides is a branch worth 1.",
        )
    }

    /// Each piece costs a pass over the whole graph, so a large drawing stays in one.
    fn for_each_piece(&self, pile: &Size, visit: &mut dyn FnMut(&Size)) {
        if !self.members().are_few() {
            return visit(pile);
        }
        for plant in plants(&self.graph.walk(edges(pile))) {
            visit(&self.pile(plant));
        }
    }

    fn nim_piles(&self, pile: &Size) -> Option<Vec<NimPile>> {
        let named = |(foot, value)| Arc::<BranchGraph>::named(self.plant_numbers[&foot], value);
        Some(self.graph.hidden_piles(pile).map(named).collect())
    }

    fn winning_options<'a>(&'a self, from: &Size, target: Target<'a>) -> Option<Options<'a>> {
        let (stems, components) =
            Valuation::of(&self.graph, edges(from)).cuts_leaving(target.value);
        let in_components = components
            .into_iter()
            .flat_map(move |component| component.winning_cuts(target.effort.clone()));
        let from = from.clone();
        let cuts = stems.into_iter().chain(in_components);
        Some(Box::new(cuts.map(move |edge| self.cutting(edge, &from))))
    }

    /// Finding what falls goes through every edge of the graph.
    fn move_cost(&self, _from: &Size) -> usize {
        2 + self.graph.edges() / 4
    }
}

impl Figure for Hackenbush {
    fn controls(&self) -> KeyWords {
        KeyWords {
            choice: &["branch"],
            verb: "cut",
            typing: "Type the branch's number",
            ..KeyWords::ONE_CHOICE
        }
    }

    fn lane(&self, view: &PileView) -> Lane {
        let numbers = Vec::from_iter(view.now.iter());
        let subject = if numbers.is_empty() {
            "none left"
        } else {
            "branches:"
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
        let valuation = Valuation::of(&self.graph, view.now.set().iter());
        for plant in plants(valuation.walk()) {
            self.draw_plant(plant, &valuation, view, &layout, &mut drawing);
        }
        Some(PilePicture::Drawing(drawing))
    }

    /// "pile 1: branch 1 joins the ground and 4; branch 2 is a loop at 4"
    fn narrate(&self, pile: usize, now: &Size) -> Option<String> {
        let clause = |edge: usize| {
            let [one, other] = self.graph.ends(edge).map(|end| &self.vertex_names[end]);
            if one == other {
                format!("branch {} is a loop at {one}", edge + 1)
            } else {
                format!("branch {} joins {one} and {other}", edge + 1)
            }
        };
        let clauses = now.set().iter().map(clause);
        Some(format!("pile {pile}: {}", join(clauses, "; ")))
    }

    fn tracks(&self, from: &Size) -> Vec<Track> {
        let choice = |(number, leaves)| Choice::of_label(leaves, number);
        vec![from.iter().zip(self.options(from)).map(choice).collect()]
    }
}
