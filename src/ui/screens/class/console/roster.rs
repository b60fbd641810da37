//! The teacher's list of seats, and the grid of who is on which step.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::class::{
    Activity, Assignment, Going, Headway, Role, Score, Seat, Snapshot, StepMarks, Vote, short_name,
};
use crate::learn::lesson::{Pace, StepMark};
use crate::text::{align_left, shorten, width};
use crate::ui::canvas::Canvas;
use crate::ui::screens::class::pairs_table;
use crate::ui::theme;
use crate::ui::widgets::{Columns, closing, section};

/// What a student is doing is cut or padded to one of these, so that the columns stay still.
const DOING_WIDTHS: [usize; 6] = [64, 44, 32, 24, 20, 7];
const MOST_CHIPS: usize = 12;
/// For "4/4 skipped".
const STATE_WIDTH: usize = 11;

/// What a student is doing, and how it is going.
fn progress(class: &Snapshot, seat: &Seat, now: u64) -> Span<'static> {
    if seat.tries_left(now) == 0 {
        return Span::styled("shut by wrong numbers", theme::WARNING);
    }
    if !seat.is_here {
        return Span::styled("away", theme::MUTED);
    }
    if seat.role == Role::Projector {
        return Span::styled("projector", theme::MUTED);
    }
    match &class.room.activity {
        Activity::Assigned(assignment) if let Some(marks) = assignment.final_marks(seat.id) => {
            let (words, style) = finish(marks);
            Span::styled(words, style)
        }
        Activity::Free | Activity::Assigned(_) if seat.is_stuck(now) => {
            Span::styled(format!("stuck: {}", seat.doing.words), theme::WARNING)
        }
        Activity::Free | Activity::Assigned(_) => seat.doing.words.clone().into(),
        Activity::Demonstrate(_) => "watching".into(),
        Activity::Vote(vote) => vote_cast(vote, seat),
        Activity::Pairs(pairs) => pairs
            .pair_of(seat.id)
            .map(pairs_table::state)
            .unwrap_or_default()
            .into(),
        Activity::Quiz(quiz) => {
            let Score { right, answered } = quiz.score(seat.id);
            format!("{right} right of {answered} answered").into()
        }
    }
}

/// By the worst of their marks.
fn finish(marks: &StepMarks) -> (String, Style) {
    match marks.iter().flatten().max() {
        None | Some(StepMark::Unaided) => ("✓ done".into(), theme::GOOD),
        Some(mark) => (format!("✓ {}", mark.word()), theme::PLAIN),
    }
}

fn vote_cast(vote: &Vote, seat: &Seat) -> Span<'static> {
    let Some(made) = vote.vote_of(seat.id) else {
        return Span::styled("no vote yet", theme::MUTED);
    };
    let words = vote.game.position().words(&made);
    if vote.game.now().wins(&made) {
        Span::styled(format!("✓ {words}"), theme::GOOD)
    } else {
        words.into()
    }
}

fn names_width(class: &Snapshot) -> usize {
    let widths = class
        .seats
        .iter()
        .map(|seat| width(&short_name(&seat.name)));
    widths.max().unwrap_or(0)
}

pub fn draw(canvas: &mut Canvas, area: Rect, class: &Snapshot, cursor: Option<usize>, now: u64) {
    if class.seats.is_empty() {
        return closing(
            canvas,
            area,
            "Ready",
            theme::ACCENT,
            "Nobody has joined yet.",
        );
    }
    let names_width = names_width(class);
    let mut forms = vec![Vec::new(); DOING_WIDTHS.len()];
    for seat in &class.seats {
        let progress = progress(class, seat, now);
        for (form, room) in forms.iter_mut().zip(DOING_WIDTHS) {
            let words = align_left(&shorten(&progress.content, room), room);
            form.push(Line::from(vec![
                align_left(&short_name(&seat.name), names_width).into(),
                Span::styled(format!(" {:4} ", seat.number), theme::MUTED),
                Span::styled(words, progress.style),
            ]));
        }
    }
    let inner = section(canvas, area, "Roster, with seat numbers");
    Columns { forms, cursor }.draw(canvas, inner);
}

pub fn grid(
    class: &Snapshot,
    assignment: &Assignment,
    cursor: usize,
    now: u64,
) -> Columns<'static> {
    let names_width = names_width(class);
    let (mut full, mut short) = (Vec::new(), Vec::new());
    for seat in &class.seats {
        let final_marks = assignment.final_marks(seat.id);
        let is_at_own_pace = assignment.subject.pace() == Pace::Own;
        let has_missed = seat
            .doing
            .headway
            .as_ref()
            .is_some_and(|it| it.going == Going::Missed);
        let headway = seat.doing.headway.as_ref().filter(|_| is_at_own_pace);
        let step = headway
            .map(|it| format!("{}/{} ", it.step + 1, it.steps))
            .unwrap_or_default();
        let has_skipped = headway.is_some_and(|it| it.marks.contains(&Some(StepMark::Skipped)));
        let (state, style) = match (seat.role, final_marks) {
            (Role::Projector, _) => ("screen".into(), theme::MUTED),
            (_, Some(marks)) => finish(marks),
            _ if !seat.is_here => ("away".into(), theme::MUTED),
            _ if seat.is_stuck(now) => (format!("{step}stuck"), theme::WARNING),
            _ if has_skipped => (format!("{step}skipped"), theme::WARNING),
            _ if has_missed => (format!("{step}✗"), theme::PLAIN),
            _ if step.is_empty() => ("working".into(), theme::PLAIN),
            _ => (step, theme::PLAIN),
        };
        let name = Span::from(align_left(&short_name(&seat.name), names_width + 1));
        let mut with_chips = Line::from(name.clone());
        with_chips.extend(match (final_marks, headway) {
            (Some(marks), _) if is_at_own_pace => marked_chips(marks),
            (None, Some(headway)) => chips(headway),
            _ => Vec::new(),
        });
        let state = Span::styled(align_left(&state, STATE_WIDTH), style);
        with_chips.push_span(state.clone());
        full.push(with_chips);
        short.push(Line::from(vec![name, state]));
    }
    Columns {
        forms: vec![full, short],
        cursor: Some(cursor),
    }
}

fn chip(mark: Option<StepMark>) -> Span<'static> {
    match mark {
        None => Span::styled("○", theme::MUTED),
        Some(StepMark::Unaided) => Span::styled("●", theme::ACCENT),
        Some(StepMark::Retried) => Span::styled("r", theme::PLAIN),
        Some(StepMark::Helped) => Span::styled("h", theme::TERM),
        Some(StepMark::Skipped) => Span::styled("s", theme::WARNING),
    }
}

pub fn legend() -> Line<'static> {
    let mut line = Line::default();
    for mark in StepMark::ALL {
        line.extend([
            chip(Some(mark)),
            Span::styled(format!(" {}  ", mark.word()), theme::MUTED),
        ]);
    }
    line
}

/// One for each step. In long work, a chip has the worst mark of several steps.
fn marked_chips(marks: &[Option<StepMark>]) -> Vec<Span<'static>> {
    let groups = marks.chunks(marks.len().div_ceil(MOST_CHIPS).max(1));
    let chips = groups.map(|group| chip(group.iter().copied().max().flatten()));
    chips
        .chain((!marks.is_empty()).then(|| " ".into()))
        .collect()
}

/// Work that has no marks is solid up to the step that the student is on.
fn chips(headway: &Headway) -> Vec<Span<'static>> {
    if !headway.marks.is_empty() {
        return marked_chips(&headway.marks);
    }
    let reached = |step| (step <= headway.step).then_some(StepMark::Unaided);
    marked_chips(&Vec::from_iter((0..headway.steps).map(reached)))
}
