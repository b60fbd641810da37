//! The teacher's list of seats, and the grid of who is on which step.

use crate::class::{
    Activity, Assignment, Role, Seat, Snapshot, StepMarks, Vote, WorkProgress, WorkStatus,
    short_name,
};
use crate::learn::lesson::{Pace, StepMark};
use crate::learn::quiz::Marks;
use crate::ui::page::{
    Block, ColumnKind, Table, TableKind, Text, Tone, Toned, announcement, section,
};
use crate::ui::screens::class::pairs_table;

/// For what a student is doing. The columns stay still as it changes.
const DOING_WIDTH: u16 = 64;
const MAX_CHIPS: usize = 12;
/// For "4/4 skipped".
const STATE_WIDTH: u16 = 11;

/// What a student is doing, and how it is going.
fn progress(class: &Snapshot, seat: &Seat, now: u64) -> Text {
    if seat.tries_left(now) == 0 {
        return "shut by wrong numbers".warning();
    }
    if !seat.is_here {
        return "away".muted();
    }
    if seat.role == Role::Projector {
        return "projector".muted();
    }
    match &class.room.activity {
        Activity::Assigned(assignment) if let Some(marks) = assignment.final_marks(seat.id) => {
            finish(marks)
        }
        Activity::Free | Activity::Assigned(_) if seat.is_stuck(now) => {
            format!("stuck: {}", seat.doing.words).warning()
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
            let Marks { right, answered } = quiz.score(seat.id);
            format!("{right} right of {answered} answered").into()
        }
    }
}

/// By the worst of their marks.
fn finish(marks: &StepMarks) -> Text {
    match marks.iter().flatten().max() {
        None | Some(StepMark::Unaided) => "✓ done".good(),
        Some(mark) => format!("✓ {}", mark.word()).into(),
    }
}

fn vote_cast(vote: &Vote, seat: &Seat) -> Text {
    let Some(made) = vote.vote_of(seat.id) else {
        return "no vote yet".muted();
    };
    let words = vote.game.position().words(&made);
    if vote.game.now().wins(&made) {
        format!("✓ {words}").good()
    } else {
        words.into()
    }
}

pub fn block(class: &Snapshot, cursor: Option<usize>, now: u64) -> Block<'static> {
    if class.seats.is_empty() {
        return announcement("Ready", Tone::Accent, "Nobody has joined yet.");
    }
    let columns = [
        ColumnKind::Name,
        ColumnKind::Number,
        ColumnKind::Changing(DOING_WIDTH),
    ];
    let mut table = Table::new(TableKind::Register, columns).pointing_at(cursor);
    for seat in &class.seats {
        table.add([
            short_name(&seat.name).into(),
            seat.number.muted(),
            progress(class, seat, now),
        ]);
    }
    section("Roster, with seat numbers", table)
}

pub fn grid(class: &Snapshot, assignment: &Assignment, cursor: usize, now: u64) -> Table<'static> {
    let columns = [
        ColumnKind::Name.into(),
        ColumnKind::Words.optional(),
        ColumnKind::Changing(STATE_WIDTH).into(),
    ];
    let mut table = Table::new(TableKind::Register, columns).pointing_at(Some(cursor));
    let is_at_own_pace = assignment.subject.pace() == Pace::Own;
    for seat in &class.seats {
        let final_marks = assignment.final_marks(seat.id);
        let has_missed = seat
            .doing
            .work_progress
            .as_ref()
            .is_some_and(|it| it.going == WorkStatus::Missed);
        let work_progress = seat.doing.work_progress.as_ref().filter(|_| is_at_own_pace);
        let step = work_progress
            .map(|it| format!("{}/{} ", it.step + 1, it.steps))
            .unwrap_or_default();
        let has_skipped =
            work_progress.is_some_and(|it| it.marks.contains(&Some(StepMark::Skipped)));
        let state = match (seat.role, final_marks) {
            (Role::Projector, _) => "screen".muted(),
            (_, Some(marks)) => finish(marks),
            _ if !seat.is_here => "away".muted(),
            _ if seat.is_stuck(now) => format!("{step}stuck").warning(),
            _ if has_skipped => format!("{step}skipped").warning(),
            _ if has_missed => format!("{step}✗").into(),
            _ if step.is_empty() => "working".into(),
            _ => step.into(),
        };
        let chips = match (final_marks, work_progress) {
            (Some(marks), _) if is_at_own_pace => marked_chips(marks),
            (None, Some(work_progress)) => chips(work_progress),
            _ => Text::default(),
        };
        table.add([short_name(&seat.name).into(), chips, state]);
    }
    table
}

fn chip(mark: Option<StepMark>) -> Text {
    match mark {
        None => "○".muted(),
        Some(StepMark::Unaided) => "●".accent(),
        Some(StepMark::Retried) => "r".plain(),
        Some(StepMark::Helped) => "h".toned(Tone::Term),
        Some(StepMark::Skipped) => "s".warning(),
    }
}

pub fn legend() -> Text {
    Text::from_iter(
        StepMark::ALL.map(|mark| chip(Some(mark)) + format!(" {}  ", mark.word()).muted()),
    )
}

/// One for each step. In long work, a chip has the worst mark of several steps.
fn marked_chips(marks: &[Option<StepMark>]) -> Text {
    let groups = marks.chunks(marks.len().div_ceil(MAX_CHIPS).max(1));
    groups
        .map(|group| chip(group.iter().copied().max().flatten()))
        .collect()
}

/// Work that has no marks is solid up to the step that the student is on.
fn chips(work_progress: &WorkProgress) -> Text {
    if !work_progress.marks.is_empty() {
        return marked_chips(&work_progress.marks);
    }
    let reached = |step| (step <= work_progress.step).then_some(StepMark::Unaided);
    marked_chips(&Vec::from_iter((0..work_progress.steps).map(reached)))
}
