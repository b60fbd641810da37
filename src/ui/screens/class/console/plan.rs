//! The plan at the console: where the class is in it, the time, the notes, and what comes next.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::send_menu::ask_for_a_file;
use crate::class::{Order, Plan};
use crate::learn::lesson::{Lesson, Step};
use crate::text::count;
use crate::ui::canvas::{Canvas, cut_top, inset, rows_for};
use crate::ui::keys::{Action, Lead};
use crate::ui::screen::Context;
use crate::ui::screens::menu::Menu;
use crate::ui::theme;

/// Where the class is, and what comes next.
const PLAN_ROWS: u16 = 2;
/// A shorter window has them only in its help.
const HEIGHT_FOR_NOTES: u16 = 15;

pub fn go_on(plan: Option<&Plan>, context: &mut Context) {
    match plan {
        Some(plan) if !plan.is_over() => context.order(Order::GoToStep(plan.next)),
        _ => context.open(plans()),
    }
}

pub fn go_back(plan: Option<&Plan>, context: &mut Context) {
    match plan.and_then(|plan| plan.next.checked_sub(2)) {
        Some(index) => context.order(Order::GoToStep(index)),
        None => context.notice = Some("There is no step before. A small n goes on.".into()),
    }
}

pub fn plans() -> Menu {
    let mut menu = Menu::new("Which plan?");
    let load =
        |plan: Lesson, context: &mut Context| context.order(Order::SetPlan(Some(Arc::new(plan))));
    for plan in Lesson::plans() {
        menu.add(&plan.title, size_of(plan), move |context| {
            load(plan.clone(), context)
        });
    }
    let about = "A lesson file, whose steps may also be class activities.";
    menu.add("A file of your own", about, move |context| {
        context.open(ask_for_a_file(load))
    });
    menu
}

pub fn steps(plan: &Plan) -> Menu {
    let mut menu = Menu::new("Go to which step?");
    for (index, step) in plan.lesson.steps.iter().enumerate() {
        let name = format!("{:>2}. {step}", index + 1);
        menu.add(name, &step.say, move |context| {
            context.order(Order::GoToStep(index))
        });
    }
    menu
}

fn size_of(plan: &Lesson) -> String {
    let steps = count(plan.steps.len(), "step");
    match plan.minutes() {
        0 => steps,
        minutes => format!("{steps}, {}", count(minutes, "minute")),
    }
}

/// Returns the rest of the area.
pub fn draw(canvas: &mut Canvas, area: Rect, plan: &Plan, now: u64) -> Rect {
    let inner = inset(area, 1, 0);
    let lesson = &plan.lesson;
    let notes = plan.step_followed().map_or("", |step| &step.cue.notes);
    let note_rows = if notes.is_empty() || area.height < HEIGHT_FOR_NOTES {
        0
    } else {
        rows_for(notes, inner.width).min(area.height / 3)
    };
    let (here, time) = match plan.step() {
        Some(step) if !plan.is_followed => (
            format!("The plan waits after step {}", plan.next),
            time(plan, step, now),
        ),
        Some(step) => (
            format!("Step {} of {}: {step}", plan.next, lesson.steps.len()),
            time(plan, step, now),
        ),
        None if plan.is_over() => ("The plan is finished.".into(), Line::default()),
        None => (
            format!("Plan: {}", lesson.title),
            Line::styled(size_of(lesson), theme::MUTED),
        ),
    };
    let written = canvas.write(inner, 0, 0, here, theme::STRONG);
    let has_room_beside =
        |taken: Rect| usize::from(taken.width) + time.width() < inner.width.into();
    let (_, beneath) = cut_top(inner, 1);
    let (words, beneath) = cut_top(beneath, note_rows);
    canvas.prose(words, notes);

    let next = match lesson.steps.get(plan.next) {
        Some(step) if plan.next == 0 => format!(" begin: {step}"),
        Some(step) => format!(" next: {step}"),
        None if plan.is_over() => " choose another".into(),
        None => " finish the plan".into(),
    };
    let button = canvas.put(
        beneath,
        0,
        0,
        vec![
            Span::styled("n", theme::ACCENT),
            Span::styled(next, theme::MUTED),
        ],
    );
    canvas.hit(button, Action::Lead(Lead::NextStep));
    if has_room_beside(written) {
        canvas.right(inner, 0, time);
    } else if has_room_beside(button) {
        canvas.right(beneath, 0, time);
    }
    cut_top(area, PLAN_ROWS + note_rows).1
}

/// The step's minutes so far and those planned, then the whole plan's.
fn time(plan: &Plan, step: &Step, now: u64) -> Line<'static> {
    let span = |since: u64, planned: Option<u64>, after: &str| {
        let spent = now.saturating_sub(since) / 60;
        let is_over = planned.is_some_and(|planned| spent >= planned);
        let of = planned.map(|planned| format!(" of {planned}"));
        let style = if is_over {
            theme::WARNING
        } else {
            theme::MUTED
        };
        Span::styled(format!("{spent}{} {after}", of.unwrap_or_default()), style)
    };
    let whole = Some(plan.lesson.minutes()).filter(|&minutes| minutes > 0);
    Line::from(vec![
        span(plan.step_began_at, step.cue.minutes, "min"),
        Span::styled(" · ", theme::MUTED),
        span(plan.began_at, whole, "in all"),
    ])
}
