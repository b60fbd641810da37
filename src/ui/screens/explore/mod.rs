//! The analysis board: change a position, and see at once who wins and why.

mod edit;

use std::collections::BTreeSet;

use super::dialogs::Ask;
use super::rule_editor::RuleEditor;
use crate::ai::explain;
use crate::ai::{Meter, Solved, SolvedGame, Survey};
use crate::game::figure::Part;
use crate::game::ruleset::Reasoning;
use crate::game::{MOVES_CONSIDERED, Move, Pile, Rule, Shape, Size};
use crate::nimber::mex;
use crate::play::{Reveal, Rival, Starter};
use crate::text::{count, join, shorten};
use crate::ui::input::{Action, Binding, Edit, Spot, keys, moved_entry};
use crate::ui::page::{
    Block, ColumnKind, Content, Page, Picture, Scene, Spread, Table, TableKind, Telling, Tone,
    Toned, board, group, note_on_period, paragraph, picture, remark, section, side_by_side,
    verdict_line,
};
use crate::ui::screen::{Context, Screen};
use crate::ui::{Destination, Turns};
use edit::{Dimension, Nudge};

const MOVES_LISTED: usize = 1_000;

const STEPS_SHOWN: usize = 4;
const LONGEST_SET: usize = 40;
/// Only so many winning moves are put into words at a time.
const MOVES_WORDED: usize = 20;

pub struct Explore {
    game: SolvedGame,
    cursor: Dimension,
    typed: Option<u64>,
    winning: Vec<Move>,
    /// The winning move that is previewed on the board.
    shown: Option<usize>,
    /// The chart for the rule of the pile under the cursor.
    values: ValueChart,
    turns: Turns,
}

impl Explore {
    pub fn new(solved: Solved, turns: Turns) -> Self {
        let game = SolvedGame::new(solved.clone());
        let mut explore = Self {
            game,
            cursor: Dimension::default(),
            typed: None,
            winning: Vec::new(),
            shown: None,
            values: ValueChart::new(solved.position().piles()[0].rule(), &turns),
            turns,
        };
        explore.show(solved);
        explore
    }

    fn show(&mut self, solved: Solved) {
        self.winning = solved.winning_moves().take(MOVES_LISTED).collect();
        self.shown = None;
        self.game = SolvedGame::new(solved);
        self.select(self.cursor);
    }

    fn pile(&self) -> &Pile {
        &self.game.position().piles()[self.cursor.pile]
    }

    fn select(&mut self, cursor: Dimension) {
        let dimensions = edit::dimensions(self.game.position());
        let nearest = dimensions.into_iter().rfind(|&other| other <= cursor);
        self.cursor = nearest.unwrap_or_default();
        if self.values.rule != *self.pile().rule() {
            self.values = ValueChart::new(self.pile().rule(), &self.turns);
        }
    }

    /// A click on a member of the chosen set takes it out or puts it back.
    fn toggled_by(&self, spot: Spot) -> Option<u64> {
        let is_chosen = spot.pile == self.cursor.pile;
        match spot.part {
            Part::Label(member) if is_chosen && self.pile().rule().shape().is_a_selection() => {
                Some(member)
            }
            _ => None,
        }
    }

    fn act_without_editing(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Up | Action::Down => {
                let dimensions = edit::dimensions(self.game.position());
                self.shown = None;
                self.select(moved_entry(self.cursor, &dimensions, action));
            }
            Action::Point(Spot { pile, part }) => {
                let dimension = match part {
                    Part::Chip { stack: index, .. } | Part::Step { step: index, .. } => index,
                    _ => 0,
                };
                self.select(Dimension { pile, dimension });
            }
            Action::WinningMove if !self.winning.is_empty() => {
                let next = self.shown.map_or(0, |index| index + 1);
                self.shown = Some(next % self.winning.len());
            }
            Action::Choose(index) => self.shown = Some(index),
            Action::Change(Edit::Write) => {
                let editor = RuleEditor::for_pile(self.game.position(), self.cursor.pile, context);
                context.open(editor);
            }
            Action::Change(_) => context.open(Ask::position(
                "Type a position",
                &self.game.position().to_string(),
            )),
            Action::Confirm => context.go_to(Destination::Play {
                start: self.game.now().clone(),
                rival: Rival::PERFECT,
                starter: Starter::Me,
                reveal: Some(Reveal::Sum),
            }),
            _ => {}
        }
    }

    /// The XOR, a step at a time. With many piles, only the steps up to the chosen pile are shown.
    fn steps(&self) -> String {
        let solved = self.game.now();
        let steps = explain::xor_steps(solved);
        let so_far = &solved.position().piles()[..=self.cursor.pile];
        let terms: usize = so_far.iter().map(|pile| solved.nim_piles(pile).len()).sum();
        let end = terms.saturating_sub(1).max(STEPS_SHOWN).min(steps.len());
        let start = end.saturating_sub(STEPS_SHOWN);
        let mut shown: Vec<&str> = steps[start..end].iter().map(String::as_str).collect();
        if start > 0 {
            shown.insert(0, "...");
        }
        if end < steps.len() {
            shown.push("...");
        }
        join(shown, ", ")
    }

    fn moves(&self) -> Block<'_> {
        let at_least = if self.winning.len() == MOVES_LISTED {
            "At least "
        } else {
            ""
        };
        let title = format!("{at_least}{}", count(self.winning.len(), "winning move"));
        if self.winning.is_empty() {
            let is_over = self.game.position().is_over();
            let words = if is_over {
                "No move is left."
            } else {
                "Every move leaves a W position."
            };
            return section(title, paragraph(words));
        }
        let first = self.shown.unwrap_or(0) / MOVES_WORDED * MOVES_WORDED;
        let mut table = Table::new(TableKind::Register, [ColumnKind::Words])
            .pointing_at(self.shown)
            .counting_from(first);
        for made in self.winning.iter().skip(first).take(MOVES_WORDED) {
            table.add([explain::move_with_arithmetic(self.game.now(), made)]);
        }
        section(title, table)
    }

    /// Where the chosen pile's value comes from.
    fn mex(&self) -> Block<'_> {
        let pile = self.pile();
        let title = format!(
            "mex of pile {} · {}",
            self.cursor.pile + 1,
            pile.rule().title()
        );
        let shape = pile.rule().shape();
        let (mut columns, mut values) = (Vec::new(), BTreeSet::new());
        for option in pile.options() {
            let value = self.game.now().value_left(pile, &option);
            let Some(value) = value.filter(|_| columns.len() < MOVES_CONSIDERED) else {
                return section(
                    title,
                    paragraph("This pile has too many moves to show.".muted()),
                );
            };
            // What a move changes in a selection is far shorter than what it leaves.
            let name = if shape.is_a_selection() {
                shape.name_change(pile.state(), &option)
            } else {
                shape.name(&option)
            };
            columns.push(vec![name.into(), value.toned(Tone::Value)]);
            values.insert(value);
        }
        let options = match shape.is_a_selection() {
            _ if columns.is_empty() => paragraph("No move is left.".muted()),
            true => Content::Strip(vec!["move", "value"], columns).into(),
            false => Content::Strip(vec!["leaves", "value"], columns).into(),
        };
        let values = Vec::from_iter(values);
        let runs = values.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
            [low, _, _, .., high] => format!("{low}-{high}"),
            short => join(short, ","),
        });
        let set = shorten(&join(runs, ","), LONGEST_SET);
        let least =
            format!("Smallest number missing from {{{set}}}: ").plain() + mex(values).accent();
        section(title, group([options, paragraph(least)]))
    }
}

impl Screen for Explore {
    fn page(&self, _context: &Context) -> Page<'_> {
        let mut scene = Scene::new(&self.game, Reveal::Sum);
        scene.cursor = Some(self.cursor.pile);
        scene.stack = Some(self.cursor.dimension);
        scene.focus = self.shown.map(|index| self.winning[index].clone());
        let verdict = verdict_line(self.game.now()) + format!("  {}", self.steps()).muted();
        let position = group([board(scene, Telling::Still), remark(verdict)]);
        let panels = [
            Some(self.moves()),
            Some(self.mex()),
            self.values.block(self.game.now(), self.pile()),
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
            keys::TYPE,
            keys::FLIP,
            keys::WRITE,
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
            Action::Left => edit::nudge(&position, self.cursor, Nudge::Smaller),
            Action::Right => edit::nudge(&position, self.cursor, Nudge::Larger),
            Action::Point(spot) if let Some(member) = self.toggled_by(spot) => {
                edit::toggle(&position, spot.pile, member)
            }
            Action::Digit(digit) => {
                let number = typed.saturating_mul(10).saturating_add(digit.into());
                self.typed = Some(number);
                edit::type_in(&position, self.cursor, number)
            }
            Action::Erase => {
                let number = edit::number_at(&position, self.cursor) / 10;
                self.typed = Some(number);
                edit::type_in(&position, self.cursor, number)
            }
            Action::Change(Edit::Add) => edit::duplicate(&position, self.cursor.pile),
            Action::Change(Edit::Remove) => edit::remove(&position, self.cursor.pile),
            Action::Change(Edit::Rule) => edit::next_rule(&position, self.cursor.pile),
            Action::Change(Edit::Flip) => {
                let flipped = position.convention().flipped();
                Ok(position.with_convention(flipped))
            }
            _ => return self.act_without_editing(action, context),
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
        "A pile's Grundy value is the mex of the values that it can move to: the smallest \
         number that is missing from them. When the last move wins, a position is losing (L) if \
         the XOR of its values is 0."
            .into()
    }

    fn solved(&mut self, solved: Solved, context: &mut Context) {
        context.tell_notes(solved.position());
        let has_added = solved.position().piles().len() == self.game.position().piles().len() + 1;
        if has_added {
            self.cursor.pile += 1;
        }
        self.show(solved);
    }
}

/// Enough values for the chart of any pile on a board, and for most periods that are known.
const VALUES_CHARTED: u64 = 1_100;
const LOOK_AHEAD: usize = 8_000;

struct ValueChart {
    rule: Rule,
    /// The values beyond the pile's own, if the rule is for counts and they are quick to find.
    survey: Option<Survey>,
}

impl ValueChart {
    fn new(rule: &Rule, turns: &Turns) -> Self {
        let mut watcher = turns.quick_watcher();
        let mut survey_to = |look_ahead: usize| {
            let largest = [Size::One(VALUES_CHARTED)];
            Survey::of_values(rule, &largest, look_ahead, &mut Meter::new(&mut watcher)).ok()
        };
        let survey = match rule.shape() {
            Shape::Count => survey_to(LOOK_AHEAD).or_else(|| survey_to(0)),
            _ => None,
        };
        Self {
            rule: rule.clone(),
            survey,
        }
    }

    /// `None` unless the piles have an order to chart them by. `pile` has this rule, and is one of
    /// the solved position's.
    fn block<'a>(&'a self, solved: &'a Solved, pile: &Pile) -> Option<Block<'a>> {
        let mut period = None;
        let (note, number, second) = match self.rule.shape() {
            Shape::Count => {
                period = self.survey.as_ref().and_then(Survey::period);
                let note = match pile.reasoning() {
                    Reasoning::Binary => "A Nim pile's value is its size.".into(),
                    _ => note_on_period(self.survey.as_ref()) + ".",
                };
                (note, pile.state().number(), None)
            }
            Shape::Vertex(members) if members.names.is_none() => (
                "The value of each vertex.".into(),
                pile.state().number(),
                None,
            ),
            Shape::Tuple(2) => {
                let (a, b) = pile.state().pair();
                (format!("The value of each square (n,{b})."), a, Some(b))
            }
            _ => return None,
        };
        let value = move |number: u64| {
            let state = second.map_or(Size::One(number), |second| Size::Two(number, second));
            match &self.survey {
                Some(survey) => survey.value(&state),
                None => solved.value(&self.rule, &state),
            }
        };
        let chart = Picture::Values {
            value: Box::new(value),
            period,
            pile: number,
            is_stale: false,
        };
        Some(section(
            "Grundy values",
            group([paragraph(note), picture(chart)]),
        ))
    }
}
