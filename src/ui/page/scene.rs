//! A game as it is to be shown. The board, the panel and the commentary all draw from this.

use super::sides::{Headline, Sides, Stake};
use crate::ai::explain::{self, Reason};
use crate::ai::{Outcome, Solved, SolvedGame};
use crate::game::figure::{Choice, Direction, PilePicture, PileView};
use crate::game::{Convention, Move, Player, Position};
use crate::play::Reveal;
use crate::ui::input::Picker;

#[derive(Clone)]
pub struct Scene<'a> {
    pub game: &'a SolvedGame,
    pub reveal: Reveal,
    /// A legal move to preview.
    pub focus: Option<Move>,
    /// How far that move has been acted out, from 0 to 1, once it has been made.
    pub progress: Option<f64>,
    /// The pile under the cursor. With one, the board takes clicks.
    pub cursor: Option<usize>,
    /// Which of that pile's stacks the cursor is on, where it is on one.
    pub stack: Option<usize>,
    /// Whether the person who is looking may choose a move now.
    pub is_picking: bool,
    /// Whether the cursor is at the first choice of a move, where a picture can steer it.
    pub is_steerable: bool,
    /// With them, words name people. Without, it is a position to study, and is W or L.
    pub sides: Option<Sides<'a>>,
    layer: Layer,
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
            is_picking: false,
            is_steerable: false,
            sides: None,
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
        Self {
            focus: picker.choice(self.game.position()).ok(),
            cursor: Some(picker.pile()),
            is_picking: true,
            is_steerable: !picker.is_partway(),
            ..self
        }
    }

    /// `earlier` is this game, wound back to just before the move that is being acted out.
    pub fn replaying(self, earlier: &'a SolvedGame, progress: f64) -> Self {
        Self {
            game: earlier,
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
        self.reveal >= Reveal::Groups && position.has_telling_groups(&position.piles()[index])
    }

    /// Whether the rows that are being drawn are plain piles of Nim.
    pub fn is_nim(&self) -> bool {
        self.layer == Layer::NimPiles || self.game.position().sizes_are_values()
    }

    /// What the columns of a lone list are counted modulo, if that is the working.
    pub fn column_modulus(&self) -> Option<u64> {
        let position = self.game.position();
        let [pile] = position.piles() else {
            return None;
        };
        let theory = pile.rule().ruleset().lone_theory(position.convention())?;
        let is_at_work = self.working() == Some(Reason::Alone(0));
        theory.column_modulus().filter(|_| is_at_work)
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

    pub fn is_steered(&self, pile: usize) -> bool {
        self.is_steerable && self.cursor == Some(pile)
    }

    /// Who has won, once somebody has.
    pub fn headline(&self) -> Option<Headline> {
        Some(self.sides?.headline(self.game.game().winner()?))
    }

    /// The reasoning that decides the position, if the reveal stage shows any.
    pub fn working(&self) -> Option<Reason> {
        (self.reveal >= Reveal::Binary).then(|| explain::reason(self.solved()))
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

    /// What a legal move means for the person looking, if it is theirs. In a lost position no move
    /// is a mistake.
    pub fn stake_in(&self, made: &Move) -> Stake {
        let mover = self.game.game().to_move();
        let viewer = self.sides.and_then(|sides| sides.viewer);
        let is_theirs = self.cursor.is_some() || viewer == Some(mover);
        if is_theirs && self.solved().outcome() == Outcome::Win {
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

    /// Not while the next is acted out, or shown by someone other than the viewer.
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

    /// The same for a picture, which the piles with one rule may share.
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
