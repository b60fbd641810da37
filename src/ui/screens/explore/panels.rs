//! The working that the analysis board shows: the winning moves, a mex, and the values around a pile.

use std::collections::BTreeSet;

use super::{Explore, MOVES_LISTED};
use crate::ai::explain::Terms;
use crate::ai::{Meter, Solved, Survey, explain, within};
use crate::game::ruleset::Reasoning;
use crate::game::{MOVES_CONSIDERED, Pile, Rule, Shape, Size};
use crate::nimber::mex;
use crate::text::{count, join, shorten};
use crate::ui::Turns;
use crate::ui::job::QUICK_SOLVE;
use crate::ui::page::{
    Block, ColumnKind, Content, Picture, Table, TableKind, Tone, Toned, group, note_on_period,
    paragraph, picture, section,
};

/// Enough values for the chart of any pile on a board, and for most periods that are known.
const CHARTED: u64 = 1_100;
const LOOK_AHEAD: usize = 8_000;

const STEPS_SHOWN: usize = 4;
const LONGEST_SET: usize = 40;
/// Only so many winning moves are put into words at a time.
const MOVES_WORDED: usize = 20;

impl Explore {
    /// The XOR a step at a time. With many piles, the steps up to the chosen one.
    pub fn steps(&self) -> String {
        let solved = self.game.now();
        let steps = explain::xor_steps(solved);
        let so_far = &solved.position().piles()[..=self.slot.pile];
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

    pub fn moves(&self) -> Block<'_> {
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
            table.add([explain::move_with_reason(
                self.game.now(),
                made,
                Terms::Letters,
            )]);
        }
        section(title, table)
    }

    /// Where the chosen pile's value comes from.
    pub fn mex(&self) -> Block<'_> {
        let pile = self.pile();
        let title = format!(
            "mex of pile {} · {}",
            self.slot.pile + 1,
            pile.rule().title()
        );
        let shape = pile.rule().shape();
        let (mut columns, mut values) = (Vec::new(), BTreeSet::new());
        for option in pile.options() {
            let value = self.game.now().value_left(pile, &option);
            let Some(value) = value.filter(|_| columns.len() < MOVES_CONSIDERED) else {
                return section(title, paragraph("Too much to work out here.".muted()));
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
        let least = format!("Least missing from {{{set}}}: ").plain() + mex(values).accent();
        section(title, group([options, paragraph(least)]))
    }
}

pub struct Series {
    pub rule: Rule,
    /// For a rule of counts: values beyond the pile's own, if they come quickly.
    survey: Option<Survey>,
}

impl Series {
    pub fn new(rule: &Rule, turns: &Turns) -> Self {
        let mut worker = turns.worker();
        let mut watcher = |progress| {
            worker.take_next_turn();
            within(QUICK_SOLVE)(progress)
        };
        let mut survey_to = |look_ahead: usize| {
            let largest = [Size::One(CHARTED)];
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
    pub fn chart<'a>(&'a self, solved: &'a Solved, pile: &Pile) -> Option<Block<'a>> {
        let mut period = None;
        let (note, number, second) = match self.rule.shape() {
            Shape::Count => {
                period = self.survey.as_ref().and_then(Survey::period);
                let note = match pile.reasoning() {
                    Reasoning::Binary => "A Nim pile's value is its size.".into(),
                    _ => note_on_period(self.survey.as_ref()),
                };
                (note, pile.state().number(), None)
            }
            Shape::Vertex(members) if members.names.is_none() => {
                ("Of each vertex.".into(), pile.state().number(), None)
            }
            Shape::Pair => {
                let (a, b) = pile.state().pair();
                (format!("Of the pairs (n,{b})."), a, Some(b))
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
