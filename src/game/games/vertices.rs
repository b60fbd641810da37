//! Vertex deletion, or Node Kayles: delete a vertex of a graph together with its neighbours.

use std::sync::Arc;

use super::{Entry, Family, Maker, Sample};
use crate::game::error::refuse;
use crate::game::figure::{
    Choice, Coverage, Direction, Edge, GraphPicture, Lane, Node, NodeRole, NumberMenu, Part,
    PilePicture, PileView, Track,
};
use crate::game::ruleset::{
    Figure, KeyWords, MoveWords, Moves, Options, Profile, Theory, ValueRequest, Values, Verb,
};
use crate::game::shared::edge_list::EdgeList;
use crate::game::shared::graph_file::{self, ACYCLIC, BuiltIn, Loader, Source};
use crate::game::shared::values::Memo;
use crate::game::{IllegalMove, Members, Names, ParseError, PileLabel, Rule, Shape, Size, Subset};
use crate::nimber::{Budget, Limit, Meter, Refusal};
use crate::text::{join, list, quote};

pub const ENTRY: Entry = Entry {
    name: "vertices",
    maker: Maker::File {
        example: "vertices:@petersen",
        make,
    },
    title: "Vertex deletion",
    family: Family::Boards,
    spellings: &["vertices:FILE", "vertices:@petersen"],
    samples: &[
        Sample::new("vertices:@ring", ""),
        Sample::new("vertices:@grid", ""),
        Sample::new("vertices:@petersen", ""),
    ],
};

const OWN_GRAPHS: [BuiltIn; 3] = [
    BuiltIn {
        name: "@ring",
        text: include_str!("../../../assets/graphs/ring.txt"),
    },
    BuiltIn {
        name: "@grid",
        text: include_str!("../../../assets/graphs/grid.txt"),
    },
    BuiltIn {
        name: "@petersen",
        text: include_str!("../../../assets/graphs/petersen.txt"),
    },
];

fn make(path: &str, loader: Loader) -> Result<Rule, ParseError> {
    let built_ins = [OWN_GRAPHS, ACYCLIC].concat();
    let build = |source, list| {
        let graph = VertexGraph::new(list)?;
        Ok(Rule::new(VertexDeletion { source, graph }))
    };
    graph_file::load(
        ENTRY.name,
        &built_ins,
        Direction::Undirected,
        (path, loader),
        build,
    )
}

/// A move's words list no more vertices than this, one by one.
const MAX_NAMED: usize = 4;

#[derive(PartialEq)]
struct VertexDeletion {
    source: Source,
    graph: VertexGraph,
}

/// What a legal move does.
#[derive(Default)]
struct Deletion {
    /// The vertex that is chosen, with any twins: choosing one of those is the same move.
    chosen: Subset,
    neighbours: Subset,
}

impl VertexDeletion {
    fn deletion(&self, from: &Size, to: &Size) -> Deletion {
        let going = from.set() - to.set();
        let chosen = self.graph.deleting(going, from.set()).collect();
        Deletion {
            chosen,
            neighbours: going - chosen,
        }
    }

    /// "vertex 3", "vertex 3 or 4", or "any of vertices 3 to 9".
    fn name_choice(&self, twins: Subset) -> String {
        let members = self.graph.members();
        if twins.len() <= MAX_NAMED {
            format!("vertex {}", list(members.labels_in(twins), "or"))
        } else {
            format!(
                "any of vertices {}",
                list(members.items(twins, " to "), "and")
            )
        }
    }

    /// What goes with the chosen vertex, as the items of a list.
    fn name_companions(&self, deletion: &Deletion) -> Vec<String> {
        let mut names = match deletion.chosen.len() {
            1 => Vec::new(),
            2 => vec!["the other".into()],
            _ => vec!["the others".into()],
        };
        let count = deletion.neighbours.len();
        if count <= MAX_NAMED {
            let labels = self.graph.members().labels_in(deletion.neighbours);
            names.extend(labels.map(|label| label.to_string()));
        } else {
            names.push(format!("{count} neighbours"));
        }
        names
    }

    fn previewed(&self, view: &PileView) -> Deletion {
        match &view.preview {
            Some(leaves) => self.deletion(view.now, leaves),
            None => Deletion::default(),
        }
    }

    fn numbers(&self, vertices: Subset) -> Vec<u64> {
        self.graph.members().numbers_in(vertices).collect()
    }

    /// The neighbours of `vertex` among `left` that are above it, so that each edge is met once.
    fn higher_neighbours(&self, vertex: usize, left: Subset) -> Subset {
        let neighbours = self.graph.neighbourhood(vertex, left).iter();
        neighbours.filter(|&other| other > vertex).collect()
    }
}

fn already_gone(vertex: PileLabel) -> IllegalMove {
    IllegalMove::Forbidden(format!("vertex {vertex} has already gone"))
}

impl Moves for VertexDeletion {
    fn profile(&self) -> Profile {
        let summary = "Pick one vertex (a numbered point). It is deleted, and so is every vertex that a line joins to it.";
        self.source.profile(ENTRY.title, summary)
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Set(self.graph.members())
    }

    fn options(&self, from: &Size) -> Options<'_> {
        let left = from.set();
        Box::new(left.iter().filter_map(move |vertex| {
            let going = self.graph.neighbourhood(vertex, left);
            let is_lowest_twin = self.graph.deleting(going, left).next() == Some(vertex);
            is_lowest_twin.then(|| self.graph.pile(left - going))
        }))
    }

    fn check(&self, from: &Size, to: &Size) -> Result<(), IllegalMove> {
        if let Some(returning) = (to.set() - from.set()).lowest() {
            return Err(already_gone(self.graph.label(returning)));
        }
        if self.deletion(from, to).chosen.is_empty() {
            let reason = "no vertex leaves just those when it is deleted with its neighbours";
            return Err(IllegalMove::Forbidden(reason.into()));
        }
        Ok(())
    }

    fn shorthand(&self, from: &Size, number: u64) -> Result<Size, IllegalMove> {
        let left = from.set();
        match self.graph.members().index_of(number) {
            Some(vertex) if left.contains(vertex) => {
                let going = self.graph.neighbourhood(vertex, left);
                Ok(self.graph.pile(left - going))
            }
            Some(vertex) => Err(already_gone(self.graph.label(vertex))),
            None => Err(IllegalMove::Forbidden(format!(
                "there is no vertex {number}"
            ))),
        }
    }

    fn describe(&self, _pile: usize, from: &Size, to: &Size) -> MoveWords {
        let deletion = self.deletion(from, to);
        let chosen = self.name_choice(deletion.chosen);
        let rest = match &self.name_companions(&deletion)[..] {
            [] => chosen,
            companions => format!("{chosen}, along with {}", list(companions, "and")),
        };
        MoveWords::alone(Verb::Delete, rest)
    }

    fn chips(&self, _pile: &Size) -> u64 {
        0
    }

    fn notes(&self) -> &[String] {
        &self.source.notes
    }

    fn default_pile(&self) -> Option<Size> {
        Some(self.graph.pile(self.graph.all()))
    }
}

/// A search of this many moves takes a second or two.
const MAX_MOVES: usize = 5_000_000;
const STEPS_PER_MOVE: usize = 200;
/// Finding the pieces that a move leaves takes about this many times as long as a subtraction.
const MOVE_COST: usize = 3;

impl Theory for VertexDeletion {
    fn values(&self, wanted: ValueRequest, meter: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        let refusal = format!(
            "{} is past the search limit of 5,000,000 moves for vertex deletion; \
             try fewer vertices",
            quote(&self.source.word())
        );
        let limit = Limit {
            moves: MAX_MOVES,
            steps_per_move: STEPS_PER_MOVE,
            refusal,
        };
        let values = Memo::build(self, wanted.piles, &mut Budget::new(limit, meter))?;
        Ok(Box::new(values))
    }

    fn for_each_piece(&self, pile: &Size, visit: &mut dyn FnMut(&Size)) {
        for piece in self.graph.pieces(pile.set()) {
            visit(&self.graph.pile(piece));
        }
    }

    fn move_cost(&self, _from: &Size) -> usize {
        MOVE_COST
    }
}

impl Figure for VertexDeletion {
    fn controls(&self) -> KeyWords {
        KeyWords {
            choice: &["vertex"],
            verb: "delete",
            typing: "Type the vertex",
            ..KeyWords::ONE_CHOICE
        }
    }

    fn lane(&self, view: &PileView) -> Lane {
        let left = view.now.set();
        let subject = match left.len() {
            0 => "none left".into(),
            count => format!("{count} left:"),
        };
        Lane::Menu(NumberMenu {
            subject,
            numbers: self.numbers(left),
            chosen: self.numbers(self.previewed(view).chosen),
        })
    }

    fn picture(&self, view: &PileView) -> Option<PilePicture> {
        let left = view.now.set();
        let all = self.graph.all();
        let pieces: Vec<Subset> = self.graph.pieces(left).collect();
        let deletion = self.previewed(view);
        let mut nodes = Vec::new();
        let mut edges = Vec::new();
        for vertex in all.iter() {
            let role = if deletion.chosen.contains(vertex) {
                NodeRole::Chosen
            } else if deletion.neighbours.contains(vertex) {
                NodeRole::Leaving
            } else if left.contains(vertex) {
                NodeRole::Plain
            } else {
                NodeRole::Gone
            };
            nodes.push(Node {
                label: self.graph.number(vertex),
                role,
                piece: pieces.iter().position(|piece| piece.contains(vertex)),
                stands_for: None,
            });
            for to in self.higher_neighbours(vertex, all).iter() {
                edges.push(Edge { from: vertex, to });
            }
        }
        Some(PilePicture::Graph(GraphPicture {
            nodes,
            edges,
            direction: Direction::Undirected,
            extent: Coverage::Whole,
            focus: deletion.chosen.lowest().or(left.lowest()),
        }))
    }

    /// "pile 1: 1 joins 2 and 5; 2 joins 3; 8 is alone"
    fn narrate(&self, pile: usize, now: &Size) -> Option<String> {
        let left = now.set();
        let mut clauses = Vec::new();
        for vertex in left.iter() {
            let label = self.graph.label(vertex);
            let higher = self.higher_neighbours(vertex, left);
            if !higher.is_empty() {
                let neighbours = list(self.graph.members().labels_in(higher), "and");
                clauses.push(format!("{label} joins {neighbours}"));
            } else if self.graph.neighbourhood(vertex, left).len() == 1 {
                clauses.push(format!("{label} is alone"));
            }
        }
        Some(format!("pile {pile}: {}", join(clauses, "; ")))
    }

    fn tracks(&self, from: &Size) -> Vec<Track> {
        let choice = |leaves: Size| {
            let twins = self.numbers(self.deletion(from, &leaves).chosen);
            Choice {
                leaves,
                number: twins[0],
                parts: twins.into_iter().map(Part::Label).collect(),
            }
        };
        vec![self.options(from).map(choice).collect()]
    }
}

#[derive(PartialEq)]
struct VertexGraph {
    /// The vertices as the file numbers them, in ascending order.
    numbers: Arc<Vec<u64>>,
    /// For each vertex: itself and its neighbours.
    neighbourhoods: Vec<Subset>,
    names: Option<Names>,
}

impl VertexGraph {
    /// Repeated edges and loops change nothing in this game, so they are allowed.
    fn new(list: EdgeList) -> Result<Self, ParseError> {
        if list.vertices.len() > Subset::CAPACITY {
            let (count, limit) = (list.vertices.len(), Subset::CAPACITY);
            refuse!("{count} vertices are past the limit of {limit} for vertex deletion");
        }

        let (in_the_file, names) = list.numbering();
        let mut numbers = in_the_file.clone();
        numbers.sort_unstable();
        let index_of = |end: usize| numbers.partition_point(|&other| other < in_the_file[end]);
        let mut neighbourhoods = Vec::from_iter((0..numbers.len()).map(Subset::only));
        for edge in list.edges {
            let ends = edge.map(index_of);
            for end in ends {
                neighbourhoods[end] = neighbourhoods[end] | Subset::from_iter(ends);
            }
        }
        Ok(Self {
            numbers: numbers.into(),
            neighbourhoods,
            names,
        })
    }

    fn members(&self) -> Members<'_> {
        Members {
            noun: "a vertex",
            numbers: &self.numbers,
            names: self.names.as_ref(),
        }
    }

    /// The pile in which these vertices are left.
    fn pile(&self, left: Subset) -> Size {
        Size::chosen(left, &self.numbers)
    }

    fn all(&self) -> Subset {
        (0..self.numbers.len()).collect()
    }

    fn number(&self, vertex: usize) -> u64 {
        self.numbers[vertex]
    }

    fn label(&self, vertex: usize) -> PileLabel<'_> {
        self.members().label(self.number(vertex))
    }

    /// A vertex and its neighbours among `left`, which is all that goes when it is deleted.
    fn neighbourhood(&self, vertex: usize, left: Subset) -> Subset {
        self.neighbourhoods[vertex] & left
    }

    /// The vertices whose deletion takes exactly `going`. Twins have the same neighbourhood.
    fn deleting(&self, going: Subset, left: Subset) -> impl Iterator<Item = usize> {
        going
            .iter()
            .filter(move |&vertex| self.neighbourhood(vertex, left) == going)
    }

    /// The connected pieces of what is `left`, in the order of their lowest vertices.
    fn pieces(&self, mut left: Subset) -> impl Iterator<Item = Subset> {
        std::iter::from_fn(move || {
            let piece = self.piece_of(left.lowest()?, left);
            left = left - piece;
            Some(piece)
        })
    }

    fn piece_of(&self, start: usize, left: Subset) -> Subset {
        let mut piece = Subset::only(start);
        let mut frontier = piece;
        while !frontier.is_empty() && piece != left {
            let mut reached = Subset::default();
            for vertex in frontier.iter() {
                reached = reached | self.neighbourhood(vertex, left);
            }
            frontier = reached - piece;
            piece = piece | frontier;
        }
        piece
    }
}
