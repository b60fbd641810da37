//! Graph games: slide one token along an edge of a graph that has no cycle.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Entry, Family, Maker, Sample};
use crate::game::error::{parse_error, refuse};
use crate::game::figure::{
    Choice, Coverage, Direction, Edge, GraphPicture, Handle, Lane, Node, NodeRole, NumberMenu,
    PilePicture, PileView, Track,
};
use crate::game::ruleset::{
    Figure, KeyWords, MoveWords, Moves, Options, Profile, Theory, Typed, ValueRequest, Values, Verb,
};
use crate::game::shared::edge_list::EdgeList;
use crate::game::shared::graph_file::{self, ACYCLIC, Loader, Source};
use crate::game::{IllegalMove, Members, Names, ParseError, Rule, Shape, Size};
use crate::nimber::{Meter, Refusal, mex};
use crate::text::{join, list, shorten};

pub const ENTRY: Entry = Entry {
    name: "graph",
    maker: Maker::File {
        example: "graph:@river",
        make,
    },
    title: "Tokens on a map",
    family: Family::Boards,
    spellings: &["graph:FILE", "graph:@river"],
    samples: &[
        Sample::new("graph:@river", "9 8"),
        Sample::new("graph:@diamond", "5"),
        Sample::new("graph:@divisors", "36 18"),
    ],
};

fn make(path: &str, loader: Loader) -> Result<Rule, ParseError> {
    let build = |source, list| {
        let graph = Dag::new(list)?;
        Ok(Rule::new(TokenGame { source, graph }))
    };
    graph_file::load(
        ENTRY.name,
        &ACYCLIC,
        Direction::Directed,
        (path, loader),
        build,
    )
}

#[derive(PartialEq)]
struct TokenGame {
    source: Source,
    graph: Dag,
}

impl Moves for TokenGame {
    fn profile(&self) -> Profile {
        let summary = "Move one token (●) along one arrow, to the next vertex (a numbered point). Two tokens may be on the same vertex.";
        self.source.profile(ENTRY.title, summary)
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Vertex(self.graph.members())
    }

    fn options(&self, from: &Size) -> Options<'_> {
        let successors = self.graph.successors(from.number());
        Box::new(successors.iter().copied().map(Size::One))
    }

    fn check(&self, from: &Size, to: &Size) -> Result<(), IllegalMove> {
        let from = from.number();
        let to = to.number();
        if self.graph.has_edge(from, to) {
            return Ok(());
        }
        let members = self.graph.members();
        Err(match members.names {
            Some(names) if members.index_of(to).is_some() => IllegalMove::Forbidden(format!(
                "no arrow goes from {} to {}",
                names.get(from),
                names.get(to)
            )),
            _ => IllegalMove::NoEdge(from, to),
        })
    }

    /// A number could be meant as an amount to take, but a name could not.
    fn shorthand(&self, _from: &Size, vertex: u64) -> Result<Size, IllegalMove> {
        match self.graph.members().names {
            Some(_) => Ok(Size::One(vertex)),
            None => Err(IllegalMove::NeedsVertex),
        }
    }

    fn describe(&self, pile: usize, from: &Size, to: &Size) -> MoveWords {
        let from = self.shape().name(from);
        let to = self.shape().name(to);
        MoveWords::in_a_pile(Verb::Move, format!("token {pile} from {from} to {to}"))
    }

    fn chips(&self, _token: &Size) -> u64 {
        0
    }

    fn notes(&self) -> &[String] {
        &self.source.notes
    }

    fn bytes(&self) -> usize {
        self.graph.bytes()
    }
}

const STEPS_PER_EDGE: usize = 100;
/// The first power of two above the most vertices that a graph may have.
const CEILING: u64 = 1 << 17;

#[derive(Debug)]
struct VertexValues(FxHashMap<u64, u64>);

impl Theory for TokenGame {
    fn values(&self, _: ValueRequest, meter: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        let mut values = FxHashMap::default();
        meter.begin(self.graph.ends_first.len());
        for &vertex in &self.graph.ends_first {
            let successors = self.graph.successors(vertex);
            let value = mex(successors.iter().map(|next| values[next]));
            values.insert(vertex, value);
            meter.spend(STEPS_PER_EDGE * (1 + successors.len()), values.len())?;
        }
        Ok(Box::new(VertexValues(values)))
    }
}

impl Values for VertexValues {
    fn value(&self, token: &Size) -> Option<u64> {
        self.0.get(&token.number()).copied()
    }

    fn bytes(&self) -> usize {
        self.0.capacity() * size_of::<(u64, u64)>()
    }

    fn ceiling(&self, _: &Size) -> Option<u64> {
        Some(CEILING)
    }
}

/// Of a larger graph, only what is near the token is offered for drawing.
const MAX_VERTICES_DRAWN: usize = 64;
/// An excerpt has this many successors on each side of the target, and as many replies to each.
const EXCERPT_REACH: usize = 20;
const LONGEST_NARRATION: usize = 200;

fn target(view: &PileView) -> Option<u64> {
    view.preview.as_ref().map(|remains| remains.number())
}

impl TokenGame {
    /// The token's vertex and those within two moves of it, in ascending order.
    fn excerpt(&self, view: &PileView) -> Vec<u64> {
        let token = view.now.number();
        let successors = self.graph.successors(token);
        let chosen = successors.partition_point(|&vertex| Some(vertex) < target(view));
        let first = chosen.saturating_sub(EXCERPT_REACH);
        let mut vertices = BTreeSet::from([token]);
        for &next in successors[first..].iter().take(2 * EXCERPT_REACH) {
            vertices.insert(next);
            vertices.extend(self.graph.successors(next).iter().take(EXCERPT_REACH));
        }
        vertices.into_iter().collect()
    }

    fn node(&self, vertex: u64, view: &PileView) -> Node {
        let token = view.now.number();
        let role = if Some(vertex) == target(view) {
            NodeRole::Chosen
        } else if vertex == token {
            NodeRole::Token
        } else if view.others.iter().any(|other| other.number() == vertex) {
            NodeRole::OtherToken
        } else if self.graph.has_edge(token, vertex) {
            NodeRole::Reachable
        } else {
            NodeRole::Plain
        };
        Node {
            label: vertex,
            role,
            piece: None,
            stands_for: Some(Size::One(vertex)),
        }
    }
}

impl Figure for TokenGame {
    fn controls(&self) -> KeyWords {
        KeyWords {
            noun: "token",
            handle: "token",
            choice: &["arrow"],
            typing: "Type the vertex",
            typed: Typed::Arrow,
            next: "where it goes",
            ..KeyWords::ONE_CHOICE
        }
    }

    fn lane(&self, view: &PileView) -> Lane {
        let token = view.now.number();
        let successors = self.graph.successors(token);
        let label = self.graph.members().label(token);
        let subject = match successors {
            [] => format!("on {label}, stuck"),
            _ => format!("on {label} →"),
        };
        Lane::Menu(NumberMenu {
            subject,
            numbers: successors.into(),
            chosen: Vec::from_iter(target(view)),
        })
    }

    fn picture(&self, view: &PileView) -> Option<PilePicture> {
        let (vertices, extent) = if self.graph.vertices.len() <= MAX_VERTICES_DRAWN {
            (self.graph.vertices.to_vec(), Coverage::Whole)
        } else {
            (self.excerpt(view), Coverage::Excerpt)
        };
        let mut edges = Vec::new();
        for (from, &vertex) in vertices.iter().enumerate() {
            let successors = self.graph.successors(vertex).iter();
            let ends = successors.filter_map(|next| vertices.binary_search(next).ok());
            edges.extend(ends.map(|to| Edge { from, to }));
        }
        let nodes = vertices.iter().map(|&vertex| self.node(vertex, view));
        Some(PilePicture::Graph(GraphPicture {
            nodes: nodes.collect(),
            edges,
            direction: Direction::Directed,
            extent,
            focus: vertices.binary_search(&view.now.number()).ok(),
        }))
    }

    fn narrate(&self, pile: usize, now: &Size) -> Option<String> {
        let members = self.graph.members();
        let successors = self.graph.successors(now.number()).iter();
        let successors = list(successors.map(|&vertex| members.label(vertex)), "or");
        let successors = shorten(&successors, LONGEST_NARRATION);
        Some(format!("token {pile} can go to {successors}"))
    }

    fn handles(&self, _pile: usize, from: &Size) -> Vec<Handle> {
        let words = format!("move the token on {}", self.shape().name(from));
        vec![Handle::of_label(words, from.number())]
    }

    fn tracks(&self, from: &Size) -> Vec<Track> {
        let choice = |&vertex: &u64| Choice::of_label(Size::One(vertex), vertex);
        let successors = self.graph.successors(from.number());
        vec![successors.iter().map(choice).collect()]
    }

    fn typed_on_track(&self, _: &Size, _: usize, vertex: u64) -> Result<Size, IllegalMove> {
        Ok(Size::One(vertex))
    }
}

const MAX_VERTICES: usize = 100_000;
const BYTES_PER_VERTEX: usize = 80;
const LONGEST_CYCLE_SHOWN: usize = 12;

#[derive(Debug, PartialEq, Eq)]
struct Dag {
    /// The vertices are in ascending order.
    vertices: Arc<Vec<u64>>,
    /// Each vertex comes after all of its successors.
    ends_first: Vec<u64>,
    successors: FxHashMap<u64, Vec<u64>>,
    names: Option<Names>,
}

#[derive(Clone, Copy)]
enum Visit {
    OnPath,
    Finished,
}

/// A vertex on the path of a depth-first search, and the edges from it that are yet to be followed.
type Step<'a> = (u64, std::slice::Iter<'a, u64>);

impl Dag {
    fn new(list: EdgeList) -> Result<Self, ParseError> {
        if let Some(line) = list.undirected_line {
            refuse!(
                "line {line} has an undirected edge, which a token could cross for ever; \
                 the rule vertices: plays on such a graph"
            );
        }
        if list.vertices.len() > MAX_VERTICES {
            refuse!("there are more vertices than the limit of 100,000");
        }
        let (mut vertices, names) = list.numbering();
        let mut edges = Vec::from_iter(list.edges.iter().map(|edge| edge.map(|end| vertices[end])));
        edges.sort_unstable();
        edges.dedup();
        let mut successors = FxHashMap::<u64, Vec<u64>>::default();
        for [from, to] in edges {
            successors.entry(from).or_default().push(to);
        }
        vertices.sort_unstable();
        let mut dag = Self {
            vertices: vertices.into(),
            ends_first: Vec::new(),
            successors,
            names,
        };
        dag.ends_first = dag.sort_topologically()?;
        Ok(dag)
    }

    fn members(&self) -> Members<'_> {
        Members {
            noun: "a vertex",
            numbers: &self.vertices,
            names: self.names.as_ref(),
        }
    }

    /// The ends of the edges from `vertex`, in ascending order.
    fn successors(&self, vertex: u64) -> &[u64] {
        self.successors.get(&vertex).map_or(&[], Vec::as_slice)
    }

    fn bytes(&self) -> usize {
        let edges: usize = self.successors.values().map(Vec::capacity).sum();
        let names = self.names.as_ref().map_or(0, Names::bytes);
        BYTES_PER_VERTEX * self.vertices.len() + names + edges * size_of::<u64>()
    }

    fn has_edge(&self, from: u64, to: u64) -> bool {
        self.successors(from).binary_search(&to).is_ok()
    }

    /// The depth-first search has an explicit stack, because a chain can be 100,000 long.
    fn sort_topologically(&self) -> Result<Vec<u64>, ParseError> {
        let mut order = Vec::new();
        let mut visits = FxHashMap::default();
        let mut path = Vec::new();
        let step = |vertex: u64| (vertex, self.successors(vertex).iter());
        for &start in self.vertices.iter() {
            if !visits.contains_key(&start) {
                path.push(step(start));
            }
            while let Some((vertex, untried)) = path.last_mut() {
                let Some(&next) = untried.next() else {
                    visits.insert(*vertex, Visit::Finished);
                    order.push(*vertex);
                    path.pop();
                    continue;
                };
                visits.insert(*vertex, Visit::OnPath);
                match visits.get(&next) {
                    None => path.push(step(next)),
                    Some(Visit::OnPath) => return Err(cycle_error(&path, next, self.members())),
                    Some(Visit::Finished) => {}
                }
            }
        }
        Ok(order)
    }
}

fn cycle_error(path: &[Step], repeated: u64, members: Members) -> ParseError {
    let vertices = path.iter().map(|&(vertex, _)| vertex);
    let cycle: Vec<u64> = vertices.skip_while(|&vertex| vertex != repeated).collect();
    let labels = cycle.iter().map(|&vertex| members.label(vertex));
    let mut shown = join(labels.take(LONGEST_CYCLE_SHOWN), " -> ");
    if cycle.len() > LONGEST_CYCLE_SHOWN {
        shown += " -> ...";
    }
    let repeated = members.label(repeated);
    parse_error!("there is a cycle, {shown} -> {repeated}, so a game might never end")
}
