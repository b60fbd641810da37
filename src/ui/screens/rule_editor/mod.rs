//! Writing a rule, with its outcomes and values shown as it is typed.

mod trial;

use crate::ai::{Refusal, Solved};
use crate::game::{
    Convention, ParseError, Pile, Position, Rule, RuleError, Shape, Size, rule_examples,
    rule_families,
};
use crate::play::{Rival, Starter};
use crate::text::sentence;
use crate::ui::Destination;
use crate::ui::input::{Action, Binding, Field, keys, moved_cursor};
use crate::ui::page::{
    Block, ColumnKind, LabelledField, Page, Spread, Table, TableKind, Text, Tone, Toned,
    first_that_fits, group, key_or_button, side_by_side, stack, status,
};
use crate::ui::screen::{Context, Screen};
use trial::Trial;

const FIRST_WORDS: &str = "Type a rule in words, such as 'take 1 or 3'. Or type what a pile of n \
    may become, such as n-1; n/2.";
const GRAMMAR: &str = "Put ; between moves. After a move, add 'for k in 1..n' for a range, or 'if' \
    for a condition. Commas split the pile, and '3 of 2' is three parts of 2. For several numbers, \
    begin with (a,b): and write each move in brackets. For coins, begin with coins: and list the \
    places that turn with the head at n, or none. You may use + - * / % ^, & xor |, comparisons, \
    and, or, not, prime, gcd, isqrt, min and max.";
const FIELD_LABEL: &str = "Rule ";
const TOO_SLOW: &str =
    "This rule is too slow to chart as you type, or its games never end. You can still try it.";

fn reminder(shape: Shape) -> &'static str {
    match shape {
        Shape::Tuple(_) => "Put ; between moves. Each says what all the numbers become.",
        Shape::Places(_) => "Put ; between moves. Each lists the other coins to turn, or none.",
        _ => "Put ; between moves. A comma splits the pile. 'for k in 1..n' gives a range.",
    }
}

pub struct RuleEditor {
    purpose: Purpose,
    field: Field,
    /// What was typed before the examples were gone through.
    own_text: String,
    /// The trial of the last text that was a working rule. It stays while the next is half typed.
    trial: Option<Trial>,
    trouble: Option<Trouble>,
}

/// What the rule is for.
enum Purpose {
    Game,
    /// The pile at this index, on the analysis board beneath.
    Pile(Position, usize),
}

/// Why what is typed will not do.
enum Trouble {
    Error(RuleError),
    Refused(String),
}

impl RuleEditor {
    /// Typing replaces the rule that the editor opens with, which is `suggested` or the first example.
    pub fn for_a_game(suggested: Option<String>, context: &Context) -> Self {
        let text = suggested.unwrap_or_else(|| rule_families()[0].rules[0].text.clone());
        Self::new(Purpose::Game, Field::for_rule(&text), context)
    }

    pub fn for_pile(position: &Position, index: usize, context: &Context) -> Self {
        let mut field = Field::for_rule(&rule_families()[0].rules[0].text);
        if let Some(source) = position.piles()[index].rule().ruleset().source() {
            field.set_for_editing(&source);
        }
        Self::new(Purpose::Pile(position.clone(), index), field, context)
    }

    fn new(purpose: Purpose, field: Field, context: &Context) -> Self {
        let mut editor = Self {
            purpose,
            field,
            own_text: String::new(),
            trial: None,
            trouble: None,
        };
        editor.try_out(context);
        editor
    }

    fn convention(&self) -> Convention {
        match &self.purpose {
            Purpose::Game => Convention::Normal,
            Purpose::Pile(position, _) => position.convention(),
        }
    }

    /// The size that the rule will be given: the board's own if it suits, or else one that can be
    /// won.
    fn pile(&self, rule: &Rule) -> Size {
        let kept = match &self.purpose {
            Purpose::Game => None,
            Purpose::Pile(position, index) => {
                let pile = &position.piles()[*index];
                let suits = match (pile.rule().shape(), rule.shape()) {
                    (Shape::Count, Shape::Count) | (Shape::Places(_), Shape::Places(_)) => true,
                    (Shape::Tuple(before), Shape::Tuple(after)) => before == after,
                    _ => false,
                };
                Pile::new(rule.clone(), pile.size()).ok().filter(|_| suits)
            }
        };
        let trial = self.trial.as_ref().filter(|trial| trial.rule == *rule);
        let size = kept
            .map(|pile| pile.size())
            .or_else(|| trial?.start.clone());
        size.unwrap_or_else(|| trial::starts(rule.shape()).swap_remove(0))
    }

    fn try_out(&mut self, context: &Context) {
        let rule = match Rule::written(self.field.text()) {
            Ok(rule) => rule,
            Err(error) => {
                self.trouble = Some(Trouble::Error(error));
                return;
            }
        };
        self.trouble = None;
        match Trial::of(rule, self.convention(), &context.turns) {
            Ok(trial) => self.trial = Some(trial),
            Err(Refusal::Cancelled) => self.trial = None,
            Err(refusal) => self.trouble = Some(Trouble::Refused(refusal.to_string())),
        }
    }

    fn example_in_use(&self) -> Option<usize> {
        rule_examples().position(|example| example.text == self.field.text())
    }

    /// The user's own text, if there is any, comes round after the last example.
    fn change_example(&mut self, action: Action, context: &Context) {
        let own = rule_examples().count();
        let current = self.example_in_use().unwrap_or_else(|| {
            self.own_text = self.field.text().into();
            own
        });
        let choices = own + usize::from(!self.own_text.is_empty());
        let next = match action {
            Action::Down if current == choices => 0,
            _ => moved_cursor(current, choices, action),
        };
        let text = rule_examples()
            .nth(next)
            .map_or(&self.own_text, |it| &it.text);
        self.field.set_for_editing(text);
        self.try_out(context);
    }

    /// Where an error could mean two things, its cause gives both, and neither is suggested.
    fn suggestion(&self) -> Option<&str> {
        match &self.trouble {
            Some(Trouble::Error(error)) if let [only] = &error.meant[..] => Some(only),
            _ => None,
        }
    }

    fn position_with(&self, rule: Rule) -> Result<Position, ParseError> {
        let pile = Pile::new(rule.clone(), self.pile(&rule))?;
        let piles = match &self.purpose {
            Purpose::Game => vec![pile],
            Purpose::Pile(position, index) => {
                let mut piles = position.piles().to_vec();
                piles[*index] = pile;
                piles
            }
        };
        Position::new(piles, self.convention())
    }

    fn blocks(&self) -> Block<'_> {
        let fault = match &self.trouble {
            Some(Trouble::Error(error)) => Some(error.place.clone()),
            _ => None,
        };
        let entry = LabelledField {
            field: &self.field,
            label: FIELD_LABEL.muted(),
            fault,
        };
        // What has been charted is an earlier rule's, if this one is at fault.
        let is_stale = self.trouble.is_some();
        let findings = || {
            let trial = self.trial.as_ref();
            Block::from(trial.map(|trial| trial.findings(&self.pile(&trial.rule), is_stale)))
        };
        stack([
            group([entry.into(), status(self.message())]),
            first_that_fits([
                side_by_side([findings(), self.examples().into()]),
                findings(),
            ])
            .optional()
            .fill(),
        ])
    }

    fn message(&self) -> Text {
        let warning = |cause: &str| sentence(cause).warning();
        match (&self.trouble, &self.trial) {
            _ if self.field.text().trim().is_empty() => FIRST_WORDS.muted(),
            (Some(Trouble::Error(error)), _) => {
                let offer = self.suggestion().map(|meant| {
                    (key_or_button(keys::TAB.key) + " changes it to ").or_toned(Tone::Muted)
                        + meant.strong()
                });
                Text::lines([warning(&error.cause), offer.into()])
            }
            (Some(Trouble::Refused(reason)), _) => warning(reason),
            (None, Some(trial)) => {
                let moves = trial.moves_from(&self.pile(&trial.rule));
                Text::lines([
                    moves.plain(),
                    trial
                        .later_refusal
                        .as_deref()
                        .map_or_else(|| self.aside(trial), warning),
                ])
            }
            (None, None) => TOO_SLOW.muted(),
        }
    }

    /// An example's own words and its question, or else a reminder of the language.
    fn aside(&self, trial: &Trial) -> Text {
        match self
            .example_in_use()
            .and_then(|index| rule_examples().nth(index))
        {
            Some(example) => format!("{} ", example.moves).plain() + example.question.accent(),
            None => reminder(trial.rule.shape()).muted(),
        }
    }

    fn examples(&self) -> Table<'_> {
        let mut table =
            Table::new(TableKind::Register, [ColumnKind::Words]).pointing_at(self.example_in_use());
        for family in rule_families() {
            table.add_heading(&family.title);
            for example in &family.rules {
                table.add([&example.name]).about = example.question.plain();
            }
        }
        table
    }
}

impl Screen for RuleEditor {
    fn page(&self, _context: &Context) -> Page<'_> {
        let goal = match self.convention() {
            Convention::Normal => "last move wins",
            Convention::Misere => "last move loses",
        };
        Page::new("Write a rule")
            .aside(goal)
            .spread(Spread::Wide)
            .with(self.blocks())
    }

    fn gives_answers(&self) -> bool {
        true
    }

    fn bindings(&self) -> Vec<Binding> {
        let enter = match self.purpose {
            Purpose::Game => keys::ENTER.named("play it", "Play this rule"),
            Purpose::Pile(..) => keys::ENTER.named("use it", "Give the pile this rule"),
        };
        let mut bindings = vec![
            enter,
            keys::UP_DOWN.named("examples", "Start from an example"),
        ];
        if self.suggestion().is_some() {
            bindings.insert(0, keys::TAB.named("fix", "Use the suggested correction"));
        }
        bindings
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Up | Action::Down | Action::Choose(_) => self.change_example(action, context),
            Action::Next | Action::Confirm if let Some(meant) = self.suggestion() => {
                let meant = meant.to_owned();
                self.field.set_for_editing(&meant);
                self.try_out(context);
            }
            Action::Confirm if let Ok(rule) = Rule::written(self.field.text()) => {
                match self.position_with(rule) {
                    Ok(position) => context.solve(position),
                    Err(error) => self.refused(sentence(error), context),
                }
            }
            _ => {}
        }
    }

    fn about(&self) -> String {
        format!("{FIRST_WORDS} {GRAMMAR}")
    }

    fn field(&mut self) -> Option<&mut Field> {
        Some(&mut self.field)
    }

    fn edited(&mut self, context: &mut Context) {
        self.try_out(context);
    }

    fn solved(&mut self, solved: Solved, context: &mut Context) {
        match self.purpose {
            Purpose::Game if solved.position().is_over() => {
                let reason = format!(
                    "{} has no move, so there is no game",
                    solved.position().piles()[0].name()
                );
                self.refused(reason, context);
            }
            Purpose::Game => {
                let game = Destination::play(solved, Rival::PERFECT, Starter::Me);
                context.go_to(game);
            }
            Purpose::Pile(..) => context.deliver(solved),
        }
    }

    fn refused(&mut self, reason: String, _context: &mut Context) {
        self.trouble = Some(Trouble::Refused(reason));
    }
}
