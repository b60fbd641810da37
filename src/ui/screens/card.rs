//! A unit's card: its rule, an example in columns, and two to try with no clock.

use super::answer_form::flippable;
use super::question::{Asking, news};
use crate::learn::quiz::Manner;
use crate::learn::train::{Card, Unit};
use crate::ui::input::{Action, Binding, Field, Picker, keys};
use crate::ui::page::{
    Block, Page, Picture, Spread, Text, Tone, Toned, blank, caption, first_that_fits, group,
    picture, remark, section, side_by_side, stack,
};
use crate::ui::screen::{Context, Screen};

pub struct CardScreen {
    asking: Asking<Card>,
}

impl CardScreen {
    pub fn new(unit: Unit, context: &mut Context) -> Self {
        Self {
            asking: Asking::new(Card::of(unit), Manner::OnABoard, context),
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
        self.card().done == self.card().tries.len()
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
        let own = if self.is_finished() {
            picture(Picture::Binary(problem.columns(None)))
        } else {
            self.asking.form.columns(problem, &self.asking.quiz)
        };
        let working = remark(self.card().working());
        let half = |title: String, chart, under| section(title, stack([chart, under]));
        side_by_side([
            half(
                format!("Example: {example}"),
                picture(Picture::Binary(example.columns(None))),
                working,
            ),
            half(self.task(), own, self.blank()),
        ])
    }

    fn how_to_answer(&self) -> Text {
        let meaning = (self.card().unit == Unit::INTRODUCTION)
            .then_some("A 1 in a column means that the number has that group.");
        let keys = flippable(&self.asking.quiz)
            .map(|_| "Flip your own 1s with a, s, d and f, or type the number. Then press Enter.");
        let by_touch = keys.map(|_| "Tap your own digits to flip them, or type the number.");
        Text::lines([meaning.into(), Text::from(keys).by_touch(by_touch)]).only_on_screen()
    }

    fn blank(&self) -> Block<'_> {
        if self.is_finished() {
            remark("You've got it!".good())
        } else {
            blank(&self.asking.form.field)
        }
    }
}

impl Screen for CardScreen {
    fn page(&self, _context: &Context) -> Page<'_> {
        let (rule, example) = (self.card().unit.rule(), &self.card().example);
        let title = match self.card().unit {
            Unit::INTRODUCTION => Unit::INTRODUCTION.name().into(),
            unit => format!("Unit {} · {}", unit.number(), unit.name()),
        };
        let page = Page::new(title)
            .aside("no clock")
            .short_aside("")
            .spread(Spread::Wide);
        // A move is tried on a board, as it will be asked.
        if self.card().unit == Unit::of_the_move() {
            let example = format!(
                "For example, take piles of {}. {}",
                example.subject(),
                self.card().working()
            );
            let page = page.preface(Text::lines([rule.strong(), example.into()]));
            let task = self.asking.quiz.question().map(|_| {
                format!(
                    "Try {} of {} is on this board.",
                    self.index() + 1,
                    self.card().tries.len()
                )
            });
            return self.asking.on(page, task.into());
        }
        let words = || news(&self.asking.quiz);
        let advice = if words().is_empty() {
            self.how_to_answer().or_toned(Tone::Muted)
        } else {
            words()
        };
        let large = stack([caption(rule.strong()), self.columns(), remark(advice)]);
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
        page.with(first_that_fits([large, small]))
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

    fn picker(&mut self) -> Option<&mut Picker> {
        Some(self.asking.form.picker())
    }

    fn about(&self) -> String {
        format!(
            "{} Nothing that you answer here is timed or saved.",
            self.card().unit.rule()
        )
    }

    fn field(&mut self) -> Option<&mut Field> {
        self.asking.field()
    }
}
