//! What the rule editor shows: the rule and a word on it, its strip, its chart, and the examples.

use super::trial::Trial;
use super::{RuleEditor, Trouble};
use crate::game::Size;
use crate::text::{list, sentence};
use crate::ui::page::{
    Block, ColumnKind, Content, LabelledField, Picture, Table, TableKind, Text, Tone, Toned, group,
    note_on_period, picture, section, stack, status,
};

pub const GRAMMAR: &str = "List what a pile of n may become, with ; between the moves and a comma \
    for a split. Add 'for k in 1..n' for a range, and then 'if' for a condition. You may use \
    + - * / % ^, & xor |, comparisons, and, or, not, prime, gcd, isqrt, min and max.";
const REMINDER: &str = "Use ; between moves, a comma to split, 'for k in 1..n' and then 'if'.";
const LEAD: &str = "n may become ";
const TOO_SLOW: &str = "This rule is too slow to chart as you type. Enter still tries it.";

/// More than any window has room for.
const PILES_IN_STRIP: u64 = 60;
const OPTIONS_NAMED: usize = 6;

impl RuleEditor {
    pub fn blocks(&self) -> Block<'_> {
        let fault = match &self.trouble {
            Some(Trouble::Error(error)) => Some(error.place.clone()),
            _ => None,
        };
        let entry = LabelledField {
            field: &self.field,
            label: LEAD.muted(),
            fault,
        };
        // What has been charted is an earlier rule's, if this one is at fault.
        let is_stale = self.trouble.is_some();
        let trial = self.trial.as_ref();
        let chart = trial.map(|trial| {
            let title = format!("Values · {}", note_on_period(Some(&trial.survey)));
            let (value, period) = (Box::new(|pile| trial.value(pile)), trial.survey.period());
            section(
                title.trim_end_matches('.'),
                picture(Picture::Values {
                    value,
                    period,
                    pile: self.pile(),
                    is_stale,
                }),
            )
        });
        stack([
            group([entry.into(), status(self.message())]),
            Block::from(trial.map(|trial| strip(trial, is_stale))).optional(),
            Block::from(chart).decoration().fill(),
            section("Examples", self.examples()).decoration(),
        ])
    }

    fn message(&self) -> Text {
        let warning = |cause: &str| sentence(cause).warning();
        match (&self.trouble, &self.trial) {
            _ if self.field.text().trim().is_empty() => GRAMMAR.muted(),
            (Some(Trouble::Error(error)), _) => {
                let offer = self
                    .suggestion()
                    .map(|meant| "Tab makes it ".muted() + meant.strong());
                Text::lines([warning(&error.cause), offer.into()])
            }
            (Some(Trouble::Refused(reason)), _) => warning(reason),
            (None, Some(trial)) => {
                let aside = trial
                    .later_refusal
                    .as_deref()
                    .map_or(REMINDER.muted(), warning);
                Text::lines([moves_from(self.pile(), trial).into(), aside])
            }
            (None, None) => TOO_SLOW.muted(),
        }
    }

    fn examples(&self) -> Table<'_> {
        let columns = [ColumnKind::Name.into(), ColumnKind::Words.optional()];
        let mut table = Table::new(TableKind::Register, columns).pointing_at(self.example_in_use());
        for example in &self.examples {
            table.add([example.text.plain(), example.about.muted()]);
        }
        table
    }
}

/// "A pile of 9 may become 8, 7, 6 or 5."
fn moves_from(pile: u64, trial: &Trial) -> String {
    // Beyond those that have values, the rule may fail.
    let pile = (0..=pile)
        .rfind(|&pile| trial.value(pile).is_some())
        .unwrap_or(0);
    let state = Size::One(pile);
    let options = Vec::from_iter(trial.rule.ruleset().options(&state));
    let named = options.iter().take(OPTIONS_NAMED);
    let mut names = Vec::from_iter(named.map(|option| trial.rule.shape().name(option)));
    if let Some(last) = options.last().filter(|_| options.len() > OPTIONS_NAMED) {
        names.pop();
        names.extend(["...".into(), trial.rule.shape().name(last)]);
    }
    match &names[..] {
        [] => format!("A pile of {pile} has no move."),
        _ => format!("A pile of {pile} may become {}.", list(names, "or")),
    }
}

/// Each pile from 0, with W or L for the player to move, and its value.
fn strip(trial: &Trial, is_stale: bool) -> Block<'static> {
    let column = |pile: u64| {
        let (outcome, value) = trial.outcome(pile).zip(trial.value(pile))?;
        let tone = |tone: Tone| if is_stale { Tone::Faint } else { tone };
        Some(vec![
            pile.toned(tone(Tone::Muted)),
            outcome.toned(tone(Tone::of_outcome(outcome))),
            value.toned(tone(Tone::Value)),
        ])
    };
    Content::Strip(
        vec!["pile", "mover", "value"],
        (0..PILES_IN_STRIP).map_while(column).collect(),
    )
    .into()
}
