//! The analysis board: change a position, and see at once who wins and why.

mod edit;
mod panels;

use edit::{Dimension, Nudge};
use panels::Series;

use super::ask::Ask;
use super::rule_editor::RuleEditor;
use crate::ai::{Solved, SolvedGame};
use crate::game::figure::Part;
use crate::game::{Move, Pile};
use crate::play::{Reveal, Rival, Starter};
use crate::ui::input::{Action, Binding, Edit, Spot, keys, moved_cursor};
use crate::ui::page::{
    Page, Scene, Spread, Telling, Toned, board, group, remark, side_by_side, verdict_line,
};
use crate::ui::screen::{Context, Screen};
use crate::ui::{Destination, Turns};

const MOVES_LISTED: usize = 1_000;

pub struct Explore {
    game: SolvedGame,
    slot: Dimension,
    typed: Option<u64>,
    winning: Vec<Move>,
    /// The winning move that is previewed on the board.
    shown: Option<usize>,
    /// For the rule of the pile under the cursor.
    series: Series,
    turns: Turns,
}

impl Explore {
    pub fn new(solved: Solved, turns: Turns) -> Self {
        let game = SolvedGame::new(solved.clone());
        let mut explore = Self {
            game,
            slot: Dimension::default(),
            typed: None,
            winning: Vec::new(),
            shown: None,
            series: Series::new(solved.position().piles()[0].rule(), &turns),
            turns,
        };
        explore.show(solved);
        explore
    }

    fn show(&mut self, solved: Solved) {
        self.winning = solved.winning_moves().take(MOVES_LISTED).collect();
        self.shown = None;
        self.game = SolvedGame::new(solved);
        self.select(self.slot);
    }

    fn pile(&self) -> &Pile {
        &self.game.position().piles()[self.slot.pile]
    }

    fn select(&mut self, slot: Dimension) {
        let slots = edit::slots(self.game.position());
        let nearest = slots.into_iter().rfind(|&other| other <= slot);
        self.slot = nearest.unwrap_or_default();
        if self.series.rule != *self.pile().rule() {
            self.series = Series::new(self.pile().rule(), &self.turns);
        }
    }

    /// A click on a member of the chosen set takes it out or puts it back.
    fn toggled_by(&self, spot: Spot) -> Option<u64> {
        let is_chosen = spot.pile == self.slot.pile;
        match spot.part {
            Part::Label(member) if is_chosen && self.pile().rule().shape().is_a_selection() => {
                Some(member)
            }
            _ => None,
        }
    }

    /// The actions that leave the position as it is.
    fn navigate(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Up | Action::Down => {
                let slots = edit::slots(self.game.position());
                let index = slots
                    .iter()
                    .position(|&slot| slot == self.slot)
                    .unwrap_or(0);
                self.shown = None;
                self.select(slots[moved_cursor(index, slots.len(), action)]);
            }
            Action::Point(Spot { pile, part }) => {
                let dimension = match part {
                    Part::Chip { stack: index, .. } | Part::Step { step: index, .. } => index,
                    _ => 0,
                };
                self.select(Dimension { pile, dimension });
            }
            Action::Hint if !self.winning.is_empty() => {
                let next = self.shown.map_or(0, |index| index + 1);
                self.shown = Some(next % self.winning.len());
            }
            Action::Choose(index) => self.shown = Some(index),
            Action::Change(Edit::Write) => {
                let editor = RuleEditor::for_pile(self.game.position(), self.slot.pile, context);
                context.open(editor);
            }
            Action::Change(_) => context.open(Ask::position(
                "Type a position",
                &self.game.position().to_string(),
            )),
            Action::Confirm => context.go_to(Destination::Play {
                start: self.game.now().clone(),
                rival: Rival::Perfect,
                starter: Starter::Me,
                reveal: Reveal::Sum,
            }),
            _ => {}
        }
    }
}

impl Screen for Explore {
    fn page(&self, _context: &Context) -> Page<'_> {
        let mut scene = Scene::new(&self.game, Reveal::Sum);
        scene.cursor = Some(self.slot.pile);
        scene.stack = Some(self.slot.dimension);
        scene.focus = self.shown.map(|index| self.winning[index].clone());
        let verdict = verdict_line(self.game.now()) + format!("  {}", self.steps()).muted();
        let position = group([board(scene, Telling::Still), remark(verdict)]);
        let panels = [
            Some(self.moves()),
            Some(self.mex()),
            self.series.chart(self.game.now(), self.pile()),
        ];
        let panels = panels
            .into_iter()
            .flatten()
            .map(|panel| panel.steady().paged());
        Page::new(format!("Explore · {}", self.game.position()))
            .spread(Spread::Full)
            .with(position.paged())
            .with(side_by_side(panels).paged())
    }

    fn gives_answers(&self) -> bool {
        true
    }

    fn bindings(&self) -> Vec<Binding> {
        vec![
            keys::UP_DOWN.named("", "Choose a pile (or k, j)"),
            keys::SIDEWAYS.named("size", "Resize it (or h, l)"),
            keys::ADD,
            keys::REMOVE,
            keys::WRITE,
            keys::FLIP,
            keys::TYPE,
            keys::PLAY,
            keys::RULE,
            keys::WINNER,
            keys::DIGITS.named("", "Type its size"),
            keys::IDEAS.hidden(),
        ]
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        let position = self.game.position().clone();
        let typed = self.typed.take().unwrap_or(0);
        let edited = match action {
            Action::Left => edit::nudge(&position, self.slot, Nudge::Smaller),
            Action::Right => edit::nudge(&position, self.slot, Nudge::Larger),
            Action::Point(spot) if let Some(member) = self.toggled_by(spot) => {
                edit::toggle(&position, spot.pile, member)
            }
            Action::Digit(digit) => {
                let number = typed.saturating_mul(10).saturating_add(digit.into());
                self.typed = Some(number);
                edit::type_in(&position, self.slot, number)
            }
            Action::Erase => {
                let number = edit::number_at(&position, self.slot) / 10;
                self.typed = Some(number);
                edit::type_in(&position, self.slot, number)
            }
            Action::Change(Edit::Add) => edit::duplicate(&position, self.slot.pile),
            Action::Change(Edit::Remove) => edit::remove(&position, self.slot.pile),
            Action::Change(Edit::Rule) => edit::next_rule(&position, self.slot.pile),
            Action::Change(Edit::Flip) => {
                let flipped = position.convention().flipped();
                Ok(position.with_convention(flipped))
            }
            _ => return self.navigate(action, context),
        };
        match edited {
            Ok(position) => context.solve(position),
            Err(reason) => context.notice = Some(reason),
        }
    }

    fn highlight(&mut self, index: usize, _context: &Context) {
        self.shown = Some(index);
    }

    fn about(&self) -> String {
        "A pile's Grundy value is the mex of the values that it can move to: the least \
         number missing. \
         In normal play, a position is L when the values XOR to 0."
            .into()
    }

    fn solved(&mut self, solved: Solved, context: &mut Context) {
        context.tell_notes(solved.position());
        let has_added = solved.position().piles().len() == self.game.position().piles().len() + 1;
        if has_added {
            self.slot.pile += 1;
        }
        self.show(solved);
    }
}
