//! The values around the chosen pile, as a chart.

use ratatui::layout::Rect;

use crate::ai::{Meter, Solved, Survey, within};
use crate::game::ruleset::Reasoning;
use crate::game::{Pile, Rule, Shape, Size};
use crate::ui::Turns;
use crate::ui::canvas::{Canvas, cut_top};
use crate::ui::job::QUICK_SOLVE;
use crate::ui::widgets::{NO_PERIOD, note_on_period, sequence_chart};

/// Enough values for the chart of any pile on a board, and for most periods that are known.
const CHARTED: u64 = 1_100;
const LOOK_AHEAD: usize = 8_000;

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

    /// Whether the piles have an order to chart them by.
    pub fn is_wanted(&self) -> bool {
        match self.rule.shape() {
            Shape::Count | Shape::Pair => true,
            Shape::Vertex(members) => members.names.is_none(),
            Shape::Set(_) | Shape::List | Shape::Capped | Shape::Places(_) => false,
        }
    }

    /// `pile` has this rule, and is one of the solved position's.
    pub fn draw(&self, solved: &Solved, pile: &Pile, canvas: &mut Canvas, area: Rect) {
        let (top, chart) = cut_top(area, 1);
        let value_of = |state: Size| match &self.survey {
            Some(survey) => survey.value(&state),
            None => solved.value(&self.rule, &state),
        };
        let value_of_number = |number| value_of(Size::One(number));
        let note = match self.rule.shape() {
            Shape::Count => {
                let period = self.survey.as_ref().and_then(Survey::period);
                sequence_chart(
                    canvas,
                    chart,
                    value_of_number,
                    period,
                    pile.state().number(),
                );
                match (&self.survey, pile.reasoning()) {
                    (_, Reasoning::Binary) => "A Nim pile's value is its size.".into(),
                    (Some(survey), _) => note_on_period(survey),
                    (None, _) => NO_PERIOD.into(),
                }
            }
            Shape::Vertex(_) => {
                sequence_chart(canvas, chart, value_of_number, None, pile.state().number());
                "Of each vertex.".into()
            }
            Shape::Pair => {
                let (a, b) = pile.state().pair();
                sequence_chart(canvas, chart, |n| value_of(Size::Two(n, b)), None, a);
                format!("Of the pairs (n,{b}).")
            }
            Shape::Set(_) | Shape::List | Shape::Capped | Shape::Places(_) => return,
        };
        canvas.put(top, 0, 0, note);
    }
}
