//! How a graph's nodes and edges look, by the part that they play.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::game::PileLabel;
use crate::game::figure::{Direction, Edge, GraphPicture, Node, NodeRole, Part, PilePicture};
use crate::text::{align_right, width};
use crate::ui::cells::canvas::{Canvas, cells};
use crate::ui::cells::theme;
use crate::ui::input::{Action, Spot};
use crate::ui::page::Scene;

/// A longer name is cut short in the picture. The pile's own row has it whole.
const NAME_WIDTHS: RangeInclusive<usize> = 6..=20;
/// What two labels side by side take beside their names: marks, values and the wire between them.
const AROUND_TWO_NAMES: usize = 18;
const CUT: &str = "..";

/// The text of each node, padded to one width.
pub struct Labels<'a> {
    scene: &'a Scene<'a>,
    pile: usize,
    graph: &'a GraphPicture,
    /// For each node, its number or its name.
    names: Vec<String>,
    name_width: usize,
    /// Numbers keep their digits in columns, and words look best in the middle.
    is_centred: bool,
    /// For each node, `=2` or nothing.
    values: Vec<String>,
    value_width: usize,
    /// The part that each label played in the last move.
    last_roles: HashMap<u64, NodeRole>,
}

/// From the least to the most worth noticing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    Faint,
    Plain,
    Heavy,
}

#[derive(Clone, Copy)]
pub struct Stroke {
    pub weight: Weight,
    /// Whether a move goes along the edge from its second node to its first.
    pub is_backward: bool,
    pub style: Style,
}

impl<'a> Labels<'a> {
    pub fn new(scene: &'a Scene<'a>, pile: usize, graph: &'a GraphPicture, columns: u16) -> Self {
        let rule = scene.game.position().piles()[pile].rule();
        let mut values = Vec::new();
        for node in &graph.nodes {
            let value = scene.value_of_node(pile, node);
            values.push(value.map_or(String::new(), |value| format!("={value}")));
        }
        let room = usize::from(columns).saturating_sub(AROUND_TWO_NAMES) / 2;
        let room = room.clamp(*NAME_WIDTHS.start(), *NAME_WIDTHS.end());
        let name = |node: &Node| match rule.shape().label(node.label) {
            PileLabel::Number(number) => number.to_string(),
            PileLabel::Name(name) => without_middle(name, room),
        };
        let names = Vec::from_iter(graph.nodes.iter().map(name));
        let mut last_roles = HashMap::new();
        if let Some(PilePicture::Graph(earlier)) = scene.picture_of_last_move(pile) {
            last_roles.extend(earlier.nodes.iter().map(|node| (node.label, node.role)));
        }
        Self {
            last_roles,
            scene,
            pile,
            graph,
            name_width: names.iter().map(|name| width(name)).max().unwrap_or(0),
            names,
            is_centred: rule.shape().names().is_some(),
            value_width: values.iter().map(String::len).max().unwrap_or(0),
            values,
        }
    }

    pub fn width(&self) -> u16 {
        cells(self.name_width + "()".len() + self.value_width)
    }

    /// The column of a label's last digit, or of the middle of its name.
    pub fn anchor(&self) -> u16 {
        cells(if self.is_centred {
            self.name_width.div_ceil(2)
        } else {
            self.name_width
        })
    }

    pub fn name(&self, node: usize) -> &str {
        &self.names[node]
    }

    /// How far the move that is being acted out has got.
    pub fn progress(&self) -> Option<f64> {
        self.scene.progress
    }

    fn last_role(&self, node: usize) -> Option<NodeRole> {
        self.last_roles.get(&self.graph.nodes[node].label).copied()
    }

    fn was_just_deleted(&self, node: usize) -> bool {
        matches!(
            self.last_role(node),
            Some(NodeRole::Chosen | NodeRole::Leaving)
        )
    }

    /// A token that is on its way has left its node.
    fn role(&self, node: usize) -> NodeRole {
        match self.graph.nodes[node].role {
            NodeRole::Token | NodeRole::Reachable if self.scene.progress.is_some() => {
                NodeRole::Plain
            }
            role => role,
        }
    }

    pub fn style(&self, node: usize) -> Style {
        match self.role(node) {
            NodeRole::Plain => self.graph.nodes[node]
                .piece
                .map_or(theme::STRONG, |piece| theme::piece(piece).bold()),
            NodeRole::Token => theme::CHIP.bold().reversed(),
            NodeRole::OtherToken => theme::CHIP.bold(),
            NodeRole::Reachable => theme::ACCENT,
            NodeRole::Chosen => theme::SELECTED,
            NodeRole::Leaving => theme::WARNING.reversed(),
            NodeRole::Gone if self.was_just_deleted(node) => theme::LAST_MOVE,
            NodeRole::Gone => theme::BORDER,
        }
    }

    /// The node's name between marks that tell its role without colour, and then its value.
    /// `plain` is the pair of marks for a node with no special role.
    pub fn line(&self, node: usize, plain: [char; 2]) -> Line<'static> {
        let mut name = self.name(node);
        let [open, close] = match self.role(node) {
            NodeRole::Plain | NodeRole::Reachable => plain,
            NodeRole::Token | NodeRole::OtherToken => ['●', '●'],
            NodeRole::Chosen => ['[', ']'],
            NodeRole::Leaving => ['×', '×'],
            NodeRole::Gone => {
                name = if self.was_just_deleted(node) {
                    "×"
                } else {
                    "·"
                };
                [' ', ' ']
            }
        };
        let spare = self.name_width - width(name).min(self.name_width);
        let after = if self.is_centred { spare / 2 } else { 0 };
        let name = format!(
            "{open}{}{:after$}{close}",
            align_right(name, self.name_width - after),
            ""
        );
        let value = format!("{:1$}", self.values[node], self.value_width);
        Line::from(vec![
            Span::styled(name, self.style(node)),
            Span::styled(value, theme::column(0)),
        ])
    }

    pub fn make_clickable(&self, node: usize, canvas: &mut Canvas, at: Rect) {
        let part = Part::Label(self.graph.nodes[node].label);
        self.scene.make_clickable(canvas, at, self.pile, part);
    }

    /// Where a move is being chosen, a click brings the cursor here, and the mouse previews nothing.
    pub fn make_selectable(&self, node: usize, canvas: &mut Canvas, at: Rect) {
        if self.scene.picking.is_none() {
            return self.make_clickable(node, canvas, at);
        }
        let (pile, part) = (self.pile, Part::Label(self.graph.nodes[node].label));
        canvas.hit(at, Action::Steer(Spot { pile, part }));
    }

    /// `None` for an edge that is gone.
    pub fn stroke(&self, edge: Edge) -> Option<Stroke> {
        use Direction::{Directed, Undirected};

        let from = &self.graph.nodes[edge.from];
        let to = &self.graph.nodes[edge.to];
        let touches = |role: NodeRole| from.role == role || to.role == role;
        let last_roles = [edge.from, edge.to].map(|node| self.last_role(node));
        let was_just_taken = last_roles == [Some(NodeRole::Token), Some(NodeRole::Chosen)];
        let (weight, style) = match (self.graph.direction, from.role, to.role) {
            _ if touches(NodeRole::Gone) => return None,
            (Directed, NodeRole::Token, NodeRole::Chosen) => (Weight::Heavy, theme::ACCENT),
            (Directed, ..) if was_just_taken => (Weight::Heavy, theme::LAST_MOVE),
            (Directed, NodeRole::Token, _) => (Weight::Plain, theme::CHIP),
            (Directed, ..) => (Weight::Faint, theme::MUTED),
            (Undirected, ..) if touches(NodeRole::Chosen) => (Weight::Heavy, theme::ACCENT),
            (Undirected, ..) if touches(NodeRole::Leaving) => (Weight::Faint, theme::MUTED),
            (Undirected, ..) => (Weight::Plain, from.piece.map_or(theme::PLAIN, theme::piece)),
        };
        let is_backward = self.graph.direction == Undirected && to.role == NodeRole::Chosen;
        Some(Stroke {
            weight,
            is_backward,
            style,
        })
    }
}

/// The name within `columns`. Names often differ only at their ends, so both are kept.
fn without_middle(name: &str, columns: usize) -> String {
    if width(name) <= columns {
        return name.into();
    }
    let mut letters = Vec::from_iter(name.chars());
    while width(&String::from_iter(&letters)) + CUT.len() > columns {
        letters.remove(letters.len() / 2);
    }
    let (start, end) = letters.split_at(letters.len().div_ceil(2));
    format!(
        "{}{CUT}{}",
        String::from_iter(start),
        String::from_iter(end)
    )
}

#[cfg(test)]
mod tests {
    use super::without_middle;

    #[test]
    fn a_long_name_keeps_both_ends() {
        assert_eq!(without_middle("position_alpha_1", 10), "posi..ha_1");
        assert_eq!(without_middle("東京都千代田区", 8), "東京..区");
        assert_eq!(without_middle("New York", 8), "New York");
    }
}
