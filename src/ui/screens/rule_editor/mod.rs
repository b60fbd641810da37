//! Writing a rule, with its outcomes and values shown as it is typed.

mod page;
mod trial;

use trial::{Failure, Trial};

use super::home;
use crate::ai::{Outcome, Solved};
use crate::game::{Convention, ParseError, Pile, Position, Rule, RuleError, Shape};
use crate::play::examples::{self, WrittenRule};
use crate::play::{Rival, Starter};
use crate::text::sentence;
use crate::ui::input::{Action, Binding, Field, keys, moved_cursor};
use crate::ui::page::Page;
use crate::ui::screen::{Context, Screen};

const USUAL_PILE: u64 = 20;
/// A game starts from the first pile that can be won, up to here.
const LARGEST_START: u64 = 2 * USUAL_PILE;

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

pub struct RuleEditor {
    purpose: Purpose,
    field: Field,
    examples: Vec<WrittenRule>,
    /// What was typed before the examples were gone through.
    own_text: String,
    /// Of the last text that was a working rule. It stays while the next is half typed.
    trial: Option<Trial>,
    trouble: Option<Trouble>,
}

impl RuleEditor {
    pub fn for_a_game(context: &Context) -> Self {
        Self::new(Purpose::Game, None, context)
    }

    pub fn for_pile(position: &Position, index: usize, context: &Context) -> Self {
        let source = position.piles()[index].rule().ruleset().source();
        Self::new(Purpose::Pile(position.clone(), index), source, context)
    }

    fn new(purpose: Purpose, source: Option<&str>, context: &Context) -> Self {
        let examples = examples::written_rules();
        let mut field = Field::for_rule(&examples[0].text);
        if let Some(source) = source {
            field.set_for_editing(source);
        }
        let mut editor = Self {
            purpose,
            field,
            examples,
            own_text: source.unwrap_or_default().into(),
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

    /// The size that the rule will be given.
    fn pile(&self) -> u64 {
        match &self.purpose {
            Purpose::Game => {
                let is_won = |&pile: &u64| {
                    let trial = self.trial.as_ref();
                    trial.is_some_and(|trial| trial.outcome(pile) == Some(Outcome::Win))
                };
                let mut sizes = (USUAL_PILE..=LARGEST_START).chain((0..USUAL_PILE).rev());
                sizes.find(is_won).unwrap_or(USUAL_PILE)
            }
            Purpose::Pile(position, index) => {
                let pile = &position.piles()[*index];
                match pile.rule().shape() {
                    Shape::Count => pile.chips(),
                    _ => USUAL_PILE,
                }
            }
        }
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
            Err(Failure::TooSlow) => self.trial = None,
            Err(Failure::Refused(reason)) => self.trouble = Some(Trouble::Refused(reason)),
        }
    }

    fn example_in_use(&self) -> Option<usize> {
        let mut examples = self.examples.iter();
        examples.position(|example| example.text == self.field.text())
    }

    /// The user's own text, if there is any, comes round after the last example.
    fn change_example(&mut self, action: Action, context: &Context) {
        let own = self.examples.len();
        let current = self.example_in_use().unwrap_or_else(|| {
            self.own_text = self.field.text().into();
            own
        });
        let choices = own + usize::from(!self.own_text.is_empty());
        let next = match action {
            Action::Down if current == choices => 0,
            _ => moved_cursor(current, choices, action),
        };
        let text = self
            .examples
            .get(next)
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
        let pile = Pile::from_numbers(rule, vec![self.pile()])?;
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
}

impl Screen for RuleEditor {
    fn page(&self, _context: &Context) -> Page<'_> {
        let goal = match self.convention() {
            Convention::Normal => "last move wins",
            Convention::Misere => "last move loses",
        };
        Page::new("Write a rule").aside(goal).with(self.blocks())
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
            bindings.insert(0, keys::TAB.named("mend", "Take the suggestion"));
        }
        bindings
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Up | Action::Down | Action::Choose(_) => self.change_example(action, context),
            Action::Next if let Some(meant) = self.suggestion() => {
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
        page::GRAMMAR.into()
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
                let reason = format!("a pile of {} has no move, so there is no game", self.pile());
                self.refused(reason, context);
            }
            Purpose::Game => {
                let game = home::game(solved, Rival::Perfect, Starter::Me, &context.settings);
                context.go_to(game);
            }
            Purpose::Pile(..) => context.deliver(solved),
        }
    }

    fn refused(&mut self, reason: String, _context: &mut Context) {
        self.trouble = Some(Trouble::Refused(reason));
    }
}
