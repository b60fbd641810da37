//! A method's card: its rule, an example in columns, and two to try with no clock.

use std::time::Duration;

use super::question::QuestionForm;
use crate::learn::drill::{Method, Problem};
use crate::learn::train::Card;
use crate::text::sentence;
use crate::ui::input::{Action, Binding, Field, keys};
use crate::ui::page::{
    Block, Page, Picture, Spread, Text, Toned, caption, first_that_fits, group, picture, remark,
    section, side_by_side, stack,
};
use crate::ui::screen::{Context, Screen};

pub struct CardScreen {
    card: Card,
    /// How many of the tries are behind this one.
    done: usize,
    form: QuestionForm,
    /// About the answer before.
    last: Text,
}

impl CardScreen {
    pub fn new(method: Method) -> Self {
        let card = Card::of(method);
        Self {
            form: untimed(&card.tries[0]),
            card,
            done: 0,
            last: Text::default(),
        }
    }

    fn is_finished(&self) -> bool {
        self.form.feedback.is_some()
    }

    /// A wrong answer gets the method worked through, and the same question again.
    fn answer(&mut self, action: Action, context: &Context) {
        let Some(answer) = self.form.act(action, context) else {
            return;
        };
        if answer.correct && self.done + 1 == self.card.tries.len() {
            return;
        }
        self.last = match self.form.advice.take() {
            Some(advice) => "Not yet. ".bad() + advice,
            None => self.form.verdict(),
        };
        self.done += usize::from(answer.correct);
        self.form = untimed(&self.card.tries[self.done]);
    }

    fn task(&self) -> String {
        let tries = self.card.tries.len();
        format!("Try {} of {tries}: {}", self.done + 1, self.form.problem)
    }

    /// The example and the try, each in binary. The try has the bits of whatever has been typed so far.
    fn columns(&self) -> Block<'_> {
        let (example, problem) = (&self.card.example, &self.form.problem);
        // One bit too many is worth seeing. More would crowd the chart.
        let typed = problem
            .read_number(self.form.typed())
            .filter(|given| given >> problem.bits <= 1);
        let own = match self.is_finished() {
            true => Picture::Binary(problem.columns(None)),
            false => Picture::BinaryTry(problem.columns(None), typed),
        };
        let working = remark(example.tip().map(|tip| sentence(tip.working)));
        let half =
            |title: String, chart, under| section(title, stack([picture(chart).fill(), under]));
        side_by_side([
            half(
                format!("Example: {example}"),
                Picture::Binary(example.columns(None)),
                working,
            ),
            half(self.task(), own, self.blank()),
        ])
    }

    fn blank(&self) -> Block<'_> {
        if self.is_finished() {
            remark("You have it.".good())
        } else {
            self.form.blank()
        }
    }
}

fn untimed(problem: &Problem) -> QuestionForm {
    QuestionForm::new(problem.clone(), Duration::ZERO)
}

impl Screen for CardScreen {
    fn page(&self, _context: &Context) -> Page<'_> {
        let Card { rule, example, .. } = &self.card;
        let words = || self.form.words(self.last.clone());
        let large = stack([caption(rule.strong()), self.columns(), remark(words())]);
        // Words about an answer take the place of the rule, if there is no room for both.
        let rule = caption(format!("{rule} So {}.", example.with_answer()));
        let rule = if words().is_empty() {
            rule
        } else {
            rule.optional()
        };
        let small = stack([
            rule,
            group([
                caption(self.task().accent()),
                self.blank(),
                caption(words()),
            ]),
        ]);
        Page::new(format!("Method · {}", self.card.method.name()))
            .aside("no clock")
            .short_aside("")
            .spread(Spread::Wide)
            .with(first_that_fits([large, small]))
    }

    fn bindings(&self) -> Vec<Binding> {
        let mut bindings = self.form.bindings();
        if !self.is_finished() {
            bindings.push(keys::TAB.named("skip", "Close this card"));
        }
        bindings
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        if action == Action::Next || self.is_finished() {
            context.close();
        } else {
            self.answer(action, context);
        }
    }

    fn about(&self) -> String {
        format!(
            "{} Nothing that you type here is timed or saved.",
            self.card.rule
        )
    }

    fn field(&mut self) -> Option<&mut Field> {
        self.form.field()
    }
}
