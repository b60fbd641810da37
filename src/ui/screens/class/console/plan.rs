//! The plan at the console: where the class is in it, the time, the notes, and what comes next.

use std::sync::Arc;

use crate::class::{Order, Plan};
use crate::learn::lesson::{Lesson, Step};
use crate::text::count;
use crate::text::shorten;
use crate::ui::input::keys;
use crate::ui::page::{
    Block, Button, Text, Tone, Toned, buttons, first_that_fits, group, paragraph,
};
use crate::ui::screen::Context;
use crate::ui::screens::dialogs::{Menu, ask_for_a_file, open, order};

pub fn go_on(plan: Option<&Plan>, context: &mut Context) {
    match plan {
        Some(plan) if !plan.is_over() => context.order(Order::GoToStep(plan.next)),
        _ => context.open(plans()),
    }
}

pub fn go_back(plan: Option<&Plan>, context: &mut Context) {
    match plan.and_then(|plan| plan.next.checked_sub(2)) {
        Some(index) => context.order(Order::GoToStep(index)),
        None => {
            context.notice =
                Some("There is no earlier step. For the next step, press n without Shift.".into())
        }
    }
}

pub fn plans() -> Menu {
    let mut menu = Menu::new("Which plan?");
    let load =
        |plan: Lesson, context: &mut Context| context.order(Order::SetPlan(Some(Arc::new(plan))));
    for plan in Lesson::plans() {
        menu.add(&plan.title, length_in_words(plan), move |context| {
            load(plan.clone(), context)
        });
    }
    let ask = ask_for_a_file(Lesson::open, load);
    let about = "A lesson file that you have written. Its steps can include class activities.";
    menu.add("A file of your own", about, open(ask));
    menu
}

pub fn steps(plan: &Plan) -> Menu {
    let mut menu = Menu::new("Go to which step?");
    for (index, step) in plan.lesson.steps.iter().enumerate() {
        let name = format!("{:>2}. {step}", index + 1);
        menu.add(name, &step.say, order(Order::GoToStep(index)));
    }
    menu
}

fn length_in_words(plan: &Lesson) -> String {
    let steps = count(plan.steps.len(), "step");
    match plan.minutes() {
        0 => steps,
        minutes => format!("{steps}, {}", count(minutes, "minute")),
    }
}

/// A step's name leaves room for its number and the time on a line of 80 columns.
const STEP_WIDTH: usize = 34;

/// The plan's current step and the next. A short window has the notes only in its help.
pub fn block(plan: &Plan, now: u64) -> Block<'_> {
    let lesson = &plan.lesson;
    let (here, time) = match plan.step() {
        Some(step) if !plan.is_followed => (
            format!("The plan is on hold after step {}", plan.next),
            minutes_spent(plan, step, now),
        ),
        Some(step) => (
            format!(
                "Step {} of {}: {}",
                plan.next,
                lesson.steps.len(),
                shorten(&step.to_string(), STEP_WIDTH)
            ),
            minutes_spent(plan, step, now),
        ),
        None if plan.is_over() => ("The plan is finished.".into(), Text::default()),
        None => (
            format!("Plan: {}", lesson.title),
            length_in_words(lesson).muted(),
        ),
    };
    let next = match lesson.steps.get(plan.next) {
        Some(step) if plan.next == 0 => format!("begin: {step}"),
        Some(step) => format!("next: {step}"),
        None if plan.is_over() => "choose another plan".into(),
        None => "finish the plan".into(),
    };
    group([
        first_that_fits([here.strong() + "  " + time, here.strong()].map(paragraph)),
        paragraph(plan.step_followed().map(|step| &step.cue.notes)).optional(),
        buttons("", [Button::for_key(&keys::NEXT_STEP, next.muted())]),
    ])
}

/// The step's minutes so far and those planned, then the whole plan's.
fn minutes_spent(plan: &Plan, step: &Step, now: u64) -> Text {
    let minutes = |since: u64, planned: Option<u64>, after: &str| {
        let spent = now.saturating_sub(since) / 60;
        let is_over = planned.is_some_and(|planned| spent >= planned);
        let of = planned
            .map(|planned| format!(" of {planned}"))
            .unwrap_or_default();
        format!("{spent}{of} {after}").toned(if is_over { Tone::Warning } else { Tone::Muted })
    };
    let whole = Some(plan.lesson.minutes()).filter(|&minutes| minutes > 0);
    minutes(plan.step_began_at, step.cue.minutes, "min")
        + " · ".muted()
        + minutes(plan.began_at, whole, "in all")
}
