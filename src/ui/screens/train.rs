//! A sitting of training, or of practice at part of the table, and its summary.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::card::CardScreen;
use super::question::QuestionForm;
use crate::class::{Glimpse, Going, Headway};
use crate::learn::drill::{Kind, Method, Problem, Sprint};
use crate::learn::train::{Plan, Purpose, Sitting, seconds};
use crate::learn::{Answer, Keeper, Record};
use crate::ui::canvas::{Canvas, cut_right};
use crate::ui::keys::{self, Action, Binding};
use crate::ui::screen::{Context, Heading, Screen};
use crate::ui::widgets::{Cell, FactMap, Field, Listing, Report, bar_above, streak};
use crate::ui::{Destination, theme};

/// The summary has the map beside it in a window this large.
const WIDTH_FOR_MAP: u16 = 130;
const HEIGHT_FOR_MAP: u16 = 18;
const MAP_WIDTH: u16 = 58;
/// A teacher sees a sitting as so many steps.
const PARTS: usize = 5;
const POSITION_HINT: &str = "Cut one pile down to the XOR of the other two.";

pub struct Train {
    sitting: Sitting,
    phase: Phase,
    /// The card that is open over this screen.
    card: Option<Method>,
}

enum Phase {
    Asking(Box<Asking>),
    Finished(Report),
}

struct Asking {
    form: QuestionForm,
    purpose: Purpose,
    /// About the answer before.
    last: Line<'static>,
}

impl Train {
    pub fn new(plan: Plan, context: &mut Context) -> Self {
        let mastery = context.history.standing().mastery.clone();
        let mut sitting = Sitting::new(plan, mastery, context.today(), &mut context.rng);
        let (phase, card) = next_phase(&mut sitting, Line::default(), context);
        Self {
            sitting,
            phase,
            card,
        }
    }

    fn go_on(&mut self, last: Line<'static>, context: &mut Context) {
        (self.phase, self.card) = next_phase(&mut self.sitting, last, context);
    }
}

/// Opens the card that is to come first, if there is one, and returns its method.
fn next_phase(
    sitting: &mut Sitting,
    last: Line<'static>,
    context: &mut Context,
) -> (Phase, Option<Method>) {
    let Some(turn) = sitting.next(&mut context.rng) else {
        if let Some(record) = sitting.record(context.timestamp) {
            context.save(record);
        }
        let days = context.history.standing().calendar.streak(sitting.today);
        return (Phase::Finished(report(sitting, days)), None);
    };
    let last = match (turn.card, turn.purpose) {
        (Some(method), _) => {
            context.open(CardScreen::new(method));
            Line::default()
        }
        (None, Purpose::Position) => Line::styled(POSITION_HINT, theme::MUTED),
        (None, _) => last,
    };
    let asking = Asking {
        form: QuestionForm::with_board(turn.problem, context.now),
        purpose: turn.purpose,
        last,
    };
    (Phase::Asking(Box::new(asking)), turn.card)
}

impl Asking {
    /// Returns the words to go on with at once. With `None`, there is something to read, and that
    /// must not be done on the next question's clock.
    fn take(&mut self, answer: &Answer, advice: Option<String>) -> Option<Line<'static>> {
        if answer.correct && advice.is_none() && !self.form.has_board() {
            let mut line = self.form.verdict();
            line.push_span(Span::styled(
                format!(" {}", seconds(answer.millis)),
                theme::MUTED,
            ));
            return Some(line);
        }
        self.form.advice = advice;
        self.form.show_working();
        None
    }
}

fn report(sitting: &Sitting, streak_days: usize) -> Report {
    let summary = sitting.summary();
    let mut lead = vec![summary.fluency().into()];
    let mut last_words = Vec::new();
    if sitting.is_training() {
        lead.push(streak(streak_days).into());
        let label = Span::styled("Tomorrow: ", theme::STRONG);
        last_words.push(vec![label, format!("{}.", summary.tomorrow).into()].into());
    }
    let quicker = Listing {
        title: "Quicker",
        items: summary.quicker.iter().map(ToString::to_string).collect(),
    };
    let missed = Listing {
        title: "Missed",
        items: summary.missed.iter().map(Problem::with_answer).collect(),
    };
    let headline = format!("{} of {}", summary.right, summary.answered);
    Report::new(
        headline,
        theme::score(summary.right),
        lead,
        vec![quicker, missed],
    )
    .ending_with(last_words)
}

impl Screen for Train {
    fn heading(&self, _context: &Context) -> Heading {
        let name = if self.sitting.is_training() {
            "Train"
        } else {
            "Practise"
        };
        let Phase::Asking(asking) = &self.phase else {
            return Heading::new(format!("{name} · done"), "");
        };
        let title = match asking.purpose {
            Purpose::Practice => name.into(),
            purpose => format!("{name} · {}", purpose.name()),
        };
        Heading::new(title, format!("{:.0}%", 100.0 * self.sitting.share_done()))
    }

    fn bindings(&self) -> Vec<Binding> {
        let report = match &self.phase {
            Phase::Asking(asking) => return asking.form.bindings(),
            Phase::Finished(report) => report,
        };
        let mut bindings = vec![keys::ENTER.named("done", "Go back").after_feedback()];
        bindings.extend(report.binding());
        if self.sitting.is_training() {
            bindings.extend([
                keys::MAP,
                keys::SPRINT.named("sprint", "Race the clock at XOR"),
            ]);
        }
        bindings
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match (&mut self.phase, action) {
            (Phase::Asking(asking), Action::Confirm) if asking.form.feedback.is_some() => {
                self.go_on(Line::default(), context);
            }
            (Phase::Asking(asking), _) => {
                let Some(answer) = asking.form.act(action, context) else {
                    return;
                };
                let last = asking.take(&answer, self.sitting.note(&answer));
                context.save(Record::Answer(answer));
                if let Some(last) = last {
                    self.go_on(last, context);
                }
            }
            (Phase::Finished(report), Action::Next) => report.turn_page(),
            (Phase::Finished(_), Action::Map) => context.go_to(Destination::Map),
            (Phase::Finished(_), Action::Sprint) => context.go_to(Destination::Sprint(Sprint {
                kind: Kind::Xor,
                ..Sprint::default()
            })),
            (Phase::Finished(_), _) => context.close(),
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        match &self.phase {
            Phase::Asking(asking) => {
                let rest = bar_above(canvas, area, self.sitting.share_done(), theme::ACCENT);
                asking.form.draw(canvas, rest, asking.last.clone());
            }
            Phase::Finished(report)
                if area.width >= WIDTH_FOR_MAP && area.height >= HEIGHT_FOR_MAP =>
            {
                let (left, right) = cut_right(area, MAP_WIDTH);
                report.draw(canvas, left);
                let map = FactMap {
                    mastery: &self.sitting.mastery,
                    cursor: None,
                    anchor: Cell::at(0),
                };
                map.draw(canvas, right);
            }
            Phase::Finished(report) => report.draw(canvas, area),
        }
    }

    fn about(&self) -> String {
        "To XOR numbers, split them into 8s, 4s, 2s and 1s, and keep those with no partner. Answer \
         as quickly as you can: what is wrong or slow comes back until it is easy. Each answer is \
         saved at once, and a day's training keeps your streak."
            .into()
    }

    fn activity(&self, context: &Context) -> String {
        let Heading { title, aside, .. } = self.heading(context);
        format!("{title} {aside}").trim_end().into()
    }

    fn headway(&self, _context: &Context) -> Option<Headway> {
        let going = match self.phase {
            Phase::Asking(_) => Going::Working,
            Phase::Finished(_) => Going::Finished,
        };
        let step = (self.sitting.share_done() * PARTS as f64) as usize;
        Some(Headway {
            step: step.min(PARTS - 1),
            steps: PARTS,
            going,
            marks: Vec::new(),
        })
    }

    fn glimpse(&self) -> Option<Glimpse> {
        match &self.phase {
            Phase::Asking(asking) => Some(asking.form.glimpse()),
            Phase::Finished(_) => None,
        }
    }

    fn field(&mut self) -> Option<&mut Field> {
        match &mut self.phase {
            Phase::Asking(asking) => asking.form.field(),
            Phase::Finished(_) => None,
        }
    }

    fn typed_in_vain(&mut self) {
        if let Phase::Asking(asking) = &mut self.phase {
            asking.form.typed_in_vain();
        }
    }

    fn was_hidden_for(&mut self, time: Duration) {
        if let Phase::Asking(asking) = &mut self.phase {
            asking.form.was_hidden_for(time);
        }
    }

    fn resumed(&mut self, context: &mut Context) {
        if let Some(method) = self.card.take() {
            let at = context.timestamp;
            context.save(Record::Card { at, method });
        }
    }
}
