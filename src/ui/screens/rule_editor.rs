//! Writing a rule, with its outcomes and values shown as it is typed.

use crate::ai::{Meter, Outcome, Refusal, Solved, Survey};
use crate::game::{Convention, ParseError, Pile, Position, Rule, RuleError, Shape, Size};
use crate::play::examples::{self, WrittenRule};
use crate::play::{Rival, Starter};
use crate::text::{list, sentence};
use crate::ui::input::{Action, Binding, Field, keys, moved_cursor};
use crate::ui::page::{
    Block, ColumnKind, Content, LabelledField, Page, Picture, Table, TableKind, Text, Tone, Toned,
    group, key_or_button, note_on_period, picture, section, stack, status,
};
use crate::ui::screen::{Context, Screen};
use crate::ui::{Destination, Turns};

const USUAL_PILE: u64 = 20;
/// A game starts from the first pile that can be won, up to here.
const LARGEST_START: u64 = 2 * USUAL_PILE;

const GRAMMAR: &str = "Type what a pile of n may become. Put ; between moves, and use a comma to \
    split the pile. After a move, add 'for k in 1..n' for a range, or 'if' for a condition. You may use \
    + - * / % ^, & xor |, comparisons, and, or, not, prime, gcd, isqrt, min and max.";
const REMINDER: &str =
    "Put ; between moves. A comma splits the pile. 'for k in 1..n' gives a range.";
const FIELD_LABEL: &str = "n may become ";
const TOO_SLOW: &str = "This rule is too slow to chart as you type. You can still try it.";

pub struct RuleEditor {
    purpose: Purpose,
    field: Field,
    examples: Vec<WrittenRule>,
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
            Err(Refusal::Cancelled) => self.trial = None,
            Err(refusal) => self.trouble = Some(Trouble::Refused(refusal.to_string())),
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
        let trial = self.trial.as_ref();
        let chart = trial.map(|trial| {
            let title = format!("Values · {}", note_on_period(Some(&trial.survey)));
            let (value, period) = (Box::new(|pile| trial.value(pile)), trial.survey.period());
            section(
                title,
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
                let offer = self.suggestion().map(|meant| {
                    (key_or_button(keys::TAB.key) + " changes it to ").or_toned(Tone::Muted)
                        + meant.strong()
                });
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
            bindings.insert(0, keys::TAB.named("fix", "Use the suggested correction"));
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
        GRAMMAR.into()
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

const OPTIONS_NAMED: usize = 6;

/// "A pile of 9 may become 8, 7, 6 or 5."
fn moves_from(pile: u64, trial: &Trial) -> String {
    // The rule may fail beyond the piles that have values.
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

/// The strip has more piles than any window has room for.
const PILES_IN_STRIP: u64 = 60;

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

/// How many values and outcomes to work out. The first pair that is quick enough is used.
const SURVEY_SIZES: [(u64, u64); 2] = [(300, 60), (40, 20)];
const LOOK_AHEAD: usize = 2_000;

struct Trial {
    rule: Rule,
    survey: Survey,
    /// Why the rule is refused for some pile beyond those surveyed.
    later_refusal: Option<String>,
}

impl Trial {
    /// A rule that is too slow to survey gives [`Refusal::Cancelled`].
    fn of(rule: Rule, convention: Convention, turns: &Turns) -> Result<Self, Refusal> {
        let mut watcher = turns.quick_watcher();
        let mut refusal = Refusal::Cancelled;
        for (values, outcomes) in SURVEY_SIZES {
            let largest = [Size::One(values)];
            let piles = (0..=outcomes).map(Size::One);
            let meter = &mut Meter::new(&mut watcher);
            refusal = match Survey::new(&rule, convention, &largest, piles, LOOK_AHEAD, meter) {
                Ok(survey) => {
                    let later_refusal = match refusal {
                        Refusal::Cancelled => None,
                        refusal => Some(refusal.to_string()),
                    };
                    return Ok(Self {
                        rule,
                        survey,
                        later_refusal,
                    });
                }
                Err(refusal) => refusal,
            };
        }
        Err(refusal)
    }

    fn value(&self, pile: u64) -> Option<u64> {
        self.survey.value(&Size::One(pile))
    }

    fn outcome(&self, pile: u64) -> Option<Outcome> {
        self.survey.outcome(&Size::One(pile))
    }
}
