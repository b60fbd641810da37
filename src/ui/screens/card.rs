//! A method's card: its rule, an example in columns, and two to try with no clock.

use super::question::{Asking, news};
use crate::learn::drill::Method;
use crate::learn::quiz::Manner;
use crate::learn::train::Card;
use crate::text::sentence;
use crate::ui::input::{Action, Binding, Field, keys};
use crate::ui::page::{
    Block, Page, Picture, Spread, Toned, blank, caption, first_that_fits, group, picture, remark,
    section, side_by_side, stack,
};
use crate::ui::screen::{Context, Screen};

pub struct CardScreen {
    asking: Asking<Card>,
}

impl CardScreen {
    pub fn new(method: Method, context: &mut Context) -> Self {
        Self {
            asking: Asking::new(Card::of(method), Manner::Typed, context),
        }
    }

    fn card(&self) -> &Card {
        &self.asking.quiz.deck
    }

    /// The index of the try that is showing.
    fn index(&self) -> usize {
        self.card().done.min(self.card().tries.len() - 1)
    }

    fn is_finished(&self) -> bool {
        self.asking.quiz.prompt().is_none()
    }

    fn task(&self) -> String {
        let tries = self.card().tries.len();
        format!(
            "Try {} of {tries}: {}",
            self.index() + 1,
            self.card().tries[self.index()]
        )
    }

    /// The example and the try, each in binary. The try has the bits of whatever has been typed so far.
    fn columns(&self) -> Block<'_> {
        let (example, problem) = (&self.card().example, &self.card().tries[self.index()]);
        // One bit too many is worth seeing. More would crowd the chart.
        let typed = problem
            .read_number(self.asking.form.field.text())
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
            blank(&self.asking.form.field)
        }
    }
}

impl Screen for CardScreen {
    fn page(&self, _context: &Context) -> Page<'_> {
        let Card { rule, example, .. } = self.card();
        let words = || news(&self.asking.quiz);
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
        Page::new(format!("Method · {}", self.card().method.name()))
            .aside("no clock")
            .short_aside("")
            .spread(Spread::Wide)
            .with(first_that_fits([large, small]))
    }

    fn bindings(&self) -> Vec<Binding> {
        let mut bindings = self.asking.bindings();
        if !self.is_finished() {
            bindings.push(keys::TAB.named("skip", "Close this card"));
        }
        bindings
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        if action == Action::Next || self.is_finished() {
            context.close();
        } else {
            self.asking.act(action, context);
        }
    }

    fn about(&self) -> String {
        format!(
            "{} Nothing that you type here is timed or saved.",
            self.card().rule
        )
    }

    fn field(&mut self) -> Option<&mut Field> {
        self.asking.field()
    }
}
