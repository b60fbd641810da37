//! A game as it is to be shown, and the people who play it. The board, the panel and the commentary
//! all draw from a scene.

use std::collections::HashSet;

use super::text::Toned;
use super::{Text, Tone};
use crate::ai::explain::{self, Reason};
use crate::ai::{Outcome, Solved, SolvedGame};
use crate::game::figure::{
    Choice, Direction, GraphPicture, Grid, Node, Part, PilePicture, PileView, Square,
};
use crate::game::{Convention, Move, Player, Position, Size};
use crate::play::{Reveal, Rival};
use crate::ui::input::{PickStage, Picker};

#[derive(Clone)]
pub struct Scene<'a> {
    pub game: &'a SolvedGame,
    pub reveal: Reveal,
    /// A legal move to preview.
    pub focus: Option<Move>,
    /// How far that move has been acted out, from 0 to 1, once it has been made.
    pub progress: Option<f64>,
    /// The pile under the cursor. The board takes clicks only if there is a cursor.
    pub cursor: Option<usize>,
    /// Which of that pile's stacks the cursor is on, where it is on one.
    pub stack: Option<usize>,
    /// `None` unless the person who is looking may choose a move now.
    pub picking: Option<Picking>,
    /// Whether the board is in play, so that its chips slide into groups when those arrive.
    pub is_live: bool,
    /// Who is playing. `None` for a position to study, which names nobody.
    pub sides: Option<Sides<'a>>,
    /// The side that has won, which it may have done on time.
    pub winner: Option<Player>,
    layer: Layer,
}

#[derive(Clone, Copy)]
pub struct Picking {
    pub stage: PickStage,
    /// Whether all four arrows move within one picture.
    pub is_in_a_picture: bool,
    /// The square that the cursor is on, if no move goes there.
    pub stray_square: Option<Square>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ChipMark {
    Safe,
    Trap,
    /// The last chip's mark would be the verdict.
    Withheld,
}

/// Which half of a board is being drawn, where a disguise has been taken off.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Layer {
    Whole,
    Disguise,
    NimPiles,
}

impl<'a> Scene<'a> {
    pub fn new(game: &'a SolvedGame, reveal: Reveal) -> Self {
        Self {
            game,
            reveal,
            focus: None,
            progress: None,
            cursor: None,
            stack: None,
            picking: None,
            is_live: false,
            sides: None,
            winner: game.game().winner(),
            layer: Layer::Whole,
        }
    }

    pub fn between(self, sides: Sides<'a>) -> Self {
        Self {
            sides: Some(sides),
            ..self
        }
    }

    pub fn picking(self, picker: &Picker) -> Self {
        let position = self.game.position();
        let stage = picker.stage(position);
        Self {
            focus: picker.choice(position).ok(),
            cursor: Some(picker.pile()),
            stack: (stage != PickStage::Move).then_some(picker.track_index()),
            picking: Some(Picking {
                stage,
                stray_square: picker.stray_square(),
                is_in_a_picture: picker.is_in_a_picture(position),
            }),
            ..self
        }
    }

    /// `earlier` is this game, wound back to just before the move that is being acted out.
    pub fn replaying(self, earlier: &'a SolvedGame, progress: f64) -> Self {
        Self {
            game: earlier,
            winner: None,
            focus: earlier.game().next_undone().cloned(),
            progress: Some(progress),
            cursor: None,
            ..self
        }
    }

    /// The game as it looks, and the Nim piles that it hides, which stay still and take no clicks.
    pub fn layers(&self) -> [Self; 2] {
        let disguise = Self {
            layer: Layer::Disguise,
            ..self.clone()
        };
        let nim_piles = Self {
            layer: Layer::NimPiles,
            progress: None,
            ..self.clone()
        };
        [disguise, nim_piles]
    }

    /// Whether the groups of the pile at `index`, or the Nim piles in it, are marked.
    pub fn shows_groups(&self, index: usize) -> bool {
        let position = self.game.position();
        self.reveal.shows_groups() && position.has_telling_groups(&position.piles()[index])
    }

    /// Whether the rows that are being drawn are plain piles of Nim.
    pub fn is_nim(&self) -> bool {
        self.layer == Layer::NimPiles || self.game.position().sizes_are_values()
    }

    /// What the columns of a lone list are counted modulo, if that is the working.
    pub fn column_modulus(&self) -> Option<u64> {
        let is_at_work = self.working() == Some(Reason::Alone(0));
        self.lone_modulus().filter(|_| is_at_work)
    }

    fn lone_modulus(&self) -> Option<u64> {
        let position = self.game.position();
        let [pile] = position.piles() else {
            return None;
        };
        let theory = pile.rule().ruleset().lone_theory(position.convention())?;
        theory.column_modulus()
    }

    pub fn solved(&self) -> &Solved {
        self.game.now()
    }

    pub fn has_one_pile(&self) -> bool {
        self.game.position().piles().len() == 1
    }

    pub fn has_tray(&self) -> bool {
        self.sides.is_some()
            && self.game.game().start().chips() > 0
            && self.layer != Layer::Disguise
    }

    /// Whether a click on a pile may choose a move in it.
    pub fn takes_clicks(&self) -> bool {
        self.cursor.is_some() && self.layer != Layer::NimPiles
    }

    pub fn may_preview(&self) -> bool {
        self.sides.is_some() || self.attention().is_some()
    }

    /// Who has won, once somebody has.
    pub fn headline(&self) -> Option<Headline> {
        Some(self.sides?.headline(self.winner?))
    }

    /// The reasoning that decides the position, if the reveal stage shows any.
    pub fn working(&self) -> Option<Reason> {
        let reason = (self.reveal >= Reveal::Binary).then(|| explain::reason(self.solved()))?;
        // The panel marks no traps, so it shows nothing where they are the only working.
        let has_digits = match reason {
            Reason::NimSum(_) | Reason::Flipped { .. } | Reason::Exceptions { .. } => true,
            Reason::Alone(_) => self.lone_modulus().is_some(),
            Reason::Ended | Reason::Backward | Reason::Searched => false,
        };
        (has_digits || self.reveal != Reveal::Panel).then_some(reason)
    }

    /// Whether the panel has the XOR, and what the previewed move would make it.
    pub fn shows_totals(&self) -> bool {
        self.reveal.gives_the_answer()
    }

    pub fn shows_answer(&self) -> bool {
        self.reveal == Reveal::Sum
    }

    /// The sizes of the groups with no partner, added up, if they may be shown and pairing them
    /// wins. In misère play it stops winning once a single pile is above 1.
    pub fn extra_groups(&self) -> Option<u64> {
        let position = self.game.position();
        let large_piles = position.piles().iter().filter(|pile| pile.chips() > 1);
        let is_endgame = position.convention() == Convention::Misere && large_piles.count() == 1;
        match self.working() {
            Some(Reason::NimSum(sum)) if self.shows_answer() && self.is_nim() && !is_endgame => {
                Some(sum)
            }
            _ => None,
        }
    }

    /// The side that can force a win after a legal move.
    pub fn favourite_after(&self, made: &Move) -> Player {
        let mover = self.game.game().to_move();
        if self.solved().wins(made) {
            mover
        } else {
            mover.other()
        }
    }

    /// What a legal move means for the person looking, if it is theirs and that may be told. In a
    /// lost position no move is a mistake.
    pub fn stake_in(&self, made: &Move) -> Stake {
        let mover = self.game.game().to_move();
        let viewer = self.sides.and_then(|sides| sides.viewer);
        let is_theirs = self.cursor.is_some() || viewer == Some(mover);
        if is_theirs && self.shows_answer() && self.solved().outcome() == Outcome::Win {
            Stake::of(Some(mover), self.favourite_after(made))
        } else {
            Stake::None
        }
    }

    /// The pile to keep in view.
    pub fn attention(&self) -> Option<usize> {
        self.focus.as_ref().map(|made| made.pile).or(self.cursor)
    }

    /// Whether the piles' values may be shown, and have a bearing on the verdict.
    pub fn shows_values(&self) -> bool {
        matches!(
            self.working(),
            Some(Reason::NimSum(_) | Reason::Flipped { .. })
        )
    }

    /// Whether the Nim piles that a disguise hides may be shown beside it.
    pub fn is_unmasked(&self) -> bool {
        self.game.position().disguise().is_some() && self.shows_values()
    }

    /// Whether a lone grid that only a search decides has its traps marked. With no known pattern,
    /// the marks are only the answer.
    pub fn marks_searched_traps(&self) -> bool {
        self.has_one_pile() && self.shows_answer()
    }

    /// Whether a square that would leave `left` of the pile at `index` is marked as a trap.
    pub fn marks_as_a_trap(&self, index: usize, left: &Size) -> bool {
        let rule = self.game.position().piles()[index].rule();
        let is_shown = match self.working() {
            Some(Reason::Alone(alone)) => alone == index,
            Some(Reason::Searched) => self.marks_searched_traps(),
            _ => false,
        };
        is_shown && self.solved().outcome_alone(rule, left) == Some(Outcome::Loss)
    }

    /// Where the reasoning works backward, what the chip that makes `count` says of that many.
    pub fn chip_mark(&self, index: usize, count: u64) -> Option<ChipMark> {
        if self.working() != Some(Reason::Backward) {
            return None;
        }
        let pile = &self.game.position().piles()[index];
        Some(
            match self.solved().outcome_alone(pile.rule(), &Size::One(count)) {
                _ if count == pile.chips() && !self.shows_answer() => ChipMark::Withheld,
                Some(Outcome::Loss) => ChipMark::Trap,
                _ => ChipMark::Safe,
            },
        )
    }

    /// The value to write beside a node of the graph of the pile at `index`, if it may be shown.
    pub fn value_of_node(&self, index: usize, node: &Node) -> Option<u64> {
        let state = node
            .stands_for
            .as_ref()
            .filter(|_| self.working().is_some())?;
        self.solved()
            .value(self.game.position().piles()[index].rule(), state)
    }

    pub fn square_under_cursor(&self, grid: &Grid) -> Option<Square> {
        self.picking.and_then(|it| it.stray_square).or(grid.target)
    }

    /// The picture of the pile under the cursor if it has one, else of the first pile that does.
    /// Returns that pile's index too.
    pub fn picture(&self) -> Option<(usize, PilePicture)> {
        let piles = self.game.position().piles();
        let picture = |pile: usize| piles[pile].rule().ruleset().picture(&self.view(pile));
        let mut candidates = self.attention().into_iter().chain(0..piles.len());
        candidates.find_map(|pile| Some((pile, picture(pile)?)))
    }

    /// Whether the graph of the pile at `index` says all that the board's rows would.
    pub fn is_all_on_graph(&self, index: usize, graph: &GraphPicture) -> bool {
        let piles = self.game.position().piles();
        let is_shared = piles.iter().all(|it| it.rule() == piles[index].rule());
        self.has_one_pile() || (graph.direction == Direction::Directed && is_shared)
    }

    /// What the game of the pile at `index` is told when it is asked for a figure.
    pub fn view(&self, index: usize) -> PileView<'a> {
        let game = self.game.game();
        let position = game.position();
        let pile = &position.piles()[index];
        let mut others = Vec::new();
        for (other_index, other) in position.piles().iter().enumerate() {
            if other_index != index && other.rule() == pile.rule() {
                others.push(other.state());
            }
        }
        let preview = self.focus.as_ref().filter(|made| made.pile == index);
        PileView {
            start: game.start().piles()[game.places()[index].origin].state(),
            now: pile.state(),
            preview: preview.map(|made| made.to.clone()),
            others,
        }
    }

    /// Every first choice of a move in the pile at `index`.
    pub fn choices(&self, index: usize) -> impl Iterator<Item = Choice> {
        let pile = &self.game.position().piles()[index];
        let tracks = pile.rule().ruleset().tracks(pile.state());
        tracks.into_iter().flatten()
    }

    /// The parts of the pile at `index` that some move begins with.
    pub fn reachable_parts(&self, index: usize) -> HashSet<Part> {
        self.choices(index).flat_map(|it| it.parts).collect()
    }

    /// The last move is not marked while the next one is acted out, or previewed by someone other
    /// than the viewer.
    pub fn marks_last_move(&self) -> bool {
        self.focus.is_none() || self.cursor.is_some()
    }

    /// The last move as its preview was, if it was made in the same starting pile as the one at
    /// `index`.
    pub fn view_of_last_move(&self, index: usize) -> Option<PileView<'a>> {
        let game = self.game.game();
        let turn = game.turns().last().filter(|_| self.marks_last_move())?;
        let origin = turn.place.origin;
        (game.places()[index].origin == origin).then(|| PileView {
            start: game.start().piles()[origin].state(),
            now: &turn.from,
            preview: Some(turn.made.to.clone()),
            others: Vec::new(),
        })
    }

    /// The picture of the last move's preview, if the pile at `index` is in it. Piles with one rule
    /// may share a picture.
    pub fn picture_of_last_move(&self, index: usize) -> Option<PilePicture> {
        let piles = self.game.position().piles();
        let moved = self.game.game().turns().last()?.made.pile;
        let rule = piles[moved].rule();
        let picture = rule.ruleset().picture(&self.view_of_last_move(moved)?)?;
        let is_shared = match &picture {
            PilePicture::Graph(graph) => graph.direction == Direction::Directed,
            PilePicture::Grid(_) | PilePicture::Drawing(_) => false,
        };
        (moved == index || is_shared && piles[index].rule() == rule).then_some(picture)
    }
}

/// "Nim · last chip wins".
pub fn title(position: &Position) -> String {
    format!("{} · {}", position.title(), position.goal())
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Person<'a> {
    You,
    Computer,
    Class,
    Presenter,
    Named(&'a str),
}

impl<'a> Person<'a> {
    /// The name at the start of a sentence.
    pub fn opening(self) -> &'a str {
        match self {
            Self::You => "You",
            Self::Computer => "The computer",
            Self::Class => "The class",
            Self::Presenter => "The presenter",
            Self::Named(name) => name,
        }
    }

    /// The name within a sentence.
    pub fn name(self) -> &'a str {
        match self {
            Self::You => "you",
            Self::Computer => "the computer",
            Self::Class => "the class",
            Self::Presenter => "the presenter",
            Self::Named(name) => name,
        }
    }

    /// The name where room is short.
    pub fn label(self) -> &'a str {
        match self {
            Self::Computer => "Computer",
            Self::Presenter => "Presenter",
            _ => self.opening(),
        }
    }
}

/// What something means for the person looking.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stake {
    Good,
    Bad,
    None,
}

impl Stake {
    /// What a win by `winner` means to someone on the side of `viewer`.
    pub fn of(viewer: Option<Player>, winner: Player) -> Self {
        match viewer {
            Some(viewer) if viewer == winner => Self::Good,
            Some(_) => Self::Bad,
            None => Self::None,
        }
    }

    pub fn tone(self) -> Tone {
        match self {
            Self::Good => Tone::Good,
            Self::Bad => Tone::Bad,
            Self::None => Tone::Strong,
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Sides<'a> {
    /// The first player, then the second.
    pub people: [Person<'a>; 2],
    /// `None` for a spectator, and for two people who share a screen.
    pub viewer: Option<Player>,
    /// The indices of any moves that the computer made for someone who was away.
    pub stand_in_moves: &'a [usize],
}

impl<'a> Sides<'a> {
    pub const TWO_PLAYERS: Self = Self {
        people: [Person::Named("Player 1"), Person::Named("Player 2")],
        viewer: None,
        stand_in_moves: &[],
    };

    /// The sides before you have chosen who starts.
    pub const UNDECIDED: Self = Self {
        people: [
            Person::Named("Whoever goes first"),
            Person::Named("Whoever goes second"),
        ],
        viewer: None,
        stand_in_moves: &[],
    };

    /// `viewer` is on the side `side`, against `other`.
    pub fn seen_by(viewer: Person<'a>, side: Player, other: Person<'a>) -> Self {
        let people = match side {
            Player::First => [viewer, other],
            Player::Second => [other, viewer],
        };
        Self {
            people,
            viewer: Some(side),
            stand_in_moves: &[],
        }
    }

    pub fn against(rival: Rival, you: Player) -> Self {
        if rival.has_you() {
            Self::seen_by(Person::You, you, Person::Computer)
        } else {
            let [one, two] = Self::TWO_PLAYERS.people;
            Self {
                viewer: None,
                ..Self::seen_by(one, you, two)
            }
        }
    }

    pub fn person(&self, side: Player) -> Person<'a> {
        self.people[side.index()]
    }

    /// Who made the move at this index in the game.
    pub fn mover(&self, index: usize) -> Person<'a> {
        if self.stand_in_moves.contains(&index) {
            Person::Computer
        } else {
            self.person(Player::after(index))
        }
    }

    pub fn headline(&self, winner: Player) -> Headline {
        let words = match self.person(winner) {
            Person::You => "You win".into(),
            other => format!("{} wins", other.label()),
        };
        let stake = Stake::of(self.viewer, winner);
        Headline { words, stake }
    }
}

/// The news of who won.
pub struct Headline {
    pub words: String,
    pub stake: Stake,
}

impl Headline {
    pub fn tone(&self) -> Tone {
        match self.stake {
            Stake::None => Tone::Accent,
            Stake::Good | Stake::Bad => self.stake.tone(),
        }
    }

    pub fn text(&self) -> Text {
        format!("{}! ", self.words).toned(self.tone())
    }
}
