//! The console's page: the activities along the top, then the plan, then the pane in use and the roster.

use super::{Console, Pane, plan, students};
use crate::ai::SolvedGame;
use crate::class::{
    Activity, Assignment, ClassQuiz, Naming, Pairs, PairsStage, QuizStage, Role, Seat, Showing,
    Snapshot, StepMarks, Subject, Vote, VoteStage, Watch, WorkProgress, WorkStatus, short_name,
};
use crate::learn::lesson::{Pace, StepMark};
use crate::learn::quiz::{Marks, View};
use crate::play::Reveal;
use crate::ui::input::{Action, Lead, keys};
use crate::ui::page::{
    Block, Button, ColumnKind, Table, TableKind, Text, Tone, Toned, announcement, buttons,
    first_that_fits, group, headline, labelled, nothing, one_line, paragraph, section,
    side_by_side, stack, status,
};
use crate::ui::screens::class::activity::{self, Answers, VoteTally};
use crate::ui::screens::class::join_info;

/// The most letters of a tab, in a wide window and in a narrow one.
const LONGEST_TAB: usize = 20;
const SHORT_TAB: usize = 2;

impl Console {
    pub fn blocks(&self) -> Block<'_> {
        let (class, message) = (&self.class, &self.class.room.message);
        let main = match (self.pane(), self.activity()) {
            (Pane::Roster, Activity::Free | Activity::Assigned(_)) => self.roster(),
            (Pane::Roster, _) => side_by_side([self.pane_in_use().decoration(), self.roster()]),
            (Pane::Activity, Activity::Assigned(_)) => self.with_join_line(),
            _ => first_that_fits([
                side_by_side([self.pane_in_use(), self.roster()]),
                self.with_join_line(),
            ]),
        };
        group([
            self.tabs(),
            paragraph(class.trouble.as_ref().map(Toned::bad)),
            students::waiting_block(class).into(),
            self.plan().map(|plan| plan::block(plan, self.time)).into(),
            paragraph(
                (!message.is_empty())
                    .then(|| "On every screen: ".muted() + message.toned(Tone::Term)),
            ),
            main.fill(),
        ])
    }

    fn tabs(&self) -> Block<'_> {
        let current = match self.activity() {
            Activity::Free | Activity::Series(_) => Lead::Free,
            Activity::Demonstrate(_) => Lead::Demonstrate,
            Activity::Vote(_) => Lead::Vote,
            Activity::Pairs(_) => Lead::Pairs,
            Activity::Quiz(_) => Lead::Quiz,
            Activity::Assigned(_) => Lead::Send,
        };
        let tabs = |letters: usize| {
            buttons(
                "",
                keys::ACTIVITIES.map(|tab| Button {
                    is_current: tab.action == Action::Lead(current),
                    ..Button::for_key(&tab, format!("{:.letters$}", tab.label))
                }),
            )
        };
        let has_a_board = matches!(current, Lead::Demonstrate | Lead::Vote | Lead::Pairs);
        let seen = has_a_board
            .then(|| labelled("class sees:", self.class.room.reveal_in_view().in_words()));
        side_by_side([
            first_that_fits([LONGEST_TAB, SHORT_TAB].map(tabs)),
            one_line(seen).optional(),
        ])
    }

    /// The roster, under the joining instructions if there is room for them.
    fn roster(&self) -> Block<'_> {
        let allowance = self.class.allowance;
        let allowance = matches!(self.activity(), Activity::Free).then(|| {
            buttons(
                "Their games may show ".muted(),
                [
                    Button::for_key(&keys::REVEAL, allowance.stage_in_words()),
                    Button::for_key(&keys::HINT, allowance.hints_in_words()),
                ],
            )
        });
        let cursor = (self.pane() == Pane::Roster).then_some(self.cursor);
        let seats = group([
            allowance.into(),
            roster_block(&self.class, cursor, self.time).fill(),
        ]);
        let how_to_join = if self.are_people_joining() {
            join_info::for_the_console(&self.class)
        } else {
            self.join_line()
        };
        stack([how_to_join.optional(), seats])
    }

    fn with_join_line(&self) -> Block<'_> {
        group([self.join_line().optional(), self.pane_in_use()])
    }

    fn join_line(&self) -> Block<'_> {
        first_that_fits(join_info::wordings(&self.class.join_info).map(paragraph))
    }

    fn pane_in_use(&self) -> Block<'_> {
        let pane = match (&self.class.room.watch, self.activity()) {
            (Some(watch), _) => watched_block(watch),
            (_, Activity::Free | Activity::Series(_)) => nothing(),
            (_, Activity::Demonstrate(_)) => self.demonstration.with_the_answer().into(),
            (_, Activity::Vote(vote)) => self.vote(vote),
            (_, Activity::Pairs(pairs)) => pairs_block(pairs),
            (_, Activity::Quiz(quiz)) => self.quiz(quiz),
            (_, Activity::Assigned(assignment)) => self.assignment(assignment),
        };
        pane.broad()
    }

    fn vote<'a>(&self, vote: &'a Vote) -> Block<'a> {
        let stage = match vote.stage {
            VoteStage::Open => "The class cannot see the tally.",
            VoteStage::Shown => "Voting is closed. The class cannot see which moves win.",
            VoteStage::Marked => "Voting is closed. The class sees which moves win.",
        };
        let words = match vote.game.position().is_over() {
            true => activity::vote_result(vote),
            false => Text::lines([
                activity::winning_moves(vote.game.now()),
                labelled(&format!("{} voted.", self.class.turnout), stage),
            ]),
        };
        let tally = VoteTally {
            vote,
            answers: Answers::Shown,
            scene: activity::vote_scene(vote, Reveal::Sum),
        };
        group([tally.small(self.ballot.winner(vote)), status(words)])
    }

    fn quiz(&self, quiz: &ClassQuiz) -> Block<'_> {
        let stage = match quiz.stage {
            QuizStage::Open => "open",
            QuizStage::Closed => "closed, answers hidden",
            QuizStage::Shown => "answers shown",
        };
        let (missed, turnout) = (activity::missed_title(quiz), self.class.turnout);
        let title = format!("{missed} · {turnout} finished · {stage} · {}", quiz.title());
        let pointed = (quiz.stage != QuizStage::Open).then_some(quiz.discussed);
        let counts =
            pointed.and_then(|place| Some(activity::answer_counts(quiz.most_missed().get(place)?)));
        let questions = section(title, activity::most_missed(quiz, pointed));
        match counts {
            Some(counts) => stack([questions, section("Answers given", counts).fill()]),
            None => questions,
        }
    }

    fn assignment(&self, assignment: &Assignment) -> Block<'_> {
        let subject = &assignment.subject;
        let is_at_own_pace = subject.pace() == Pace::Own;
        let point = match subject {
            Subject::Step(lesson, index) => lesson.steps[*index].point().good(),
            _ => Text::default(),
        };
        let seats = self.class.seats.iter();
        let stuck =
            seats.filter(|seat| seat.is_stuck(self.time) && !assignment.is_finished_by(seat.id));
        let counts = format!("{} finished, {} stuck.", self.class.turnout, stuck.count());
        let pace = match subject {
            Subject::Lesson(_) | Subject::Chapter(_) => "At their own pace, and then as homework:",
            Subject::Training => "At their own pace:",
            Subject::Step(..) | Subject::Level(_) => "At your pace:",
        };
        let has_marks = is_at_own_pace && !matches!(subject, Subject::Training);
        section(
            subject.title(),
            group([
                paragraph((!is_at_own_pace).then(|| subject.words().muted())).optional(),
                paragraph(point).optional(),
                paragraph(labelled(pace, counts)),
                Block::from(progress_grid(
                    &self.class,
                    assignment,
                    self.cursor,
                    self.time,
                ))
                .fill(),
                paragraph(has_marks.then(marks_legend)).optional(),
            ]),
        )
    }

    pub(super) fn watched_game(&self) -> Option<&SolvedGame> {
        match &self.class.room.watch.as_ref()?.student_view.as_ref()?.view {
            Some(View::Board { game, .. }) => Some(game),
            _ => None,
        }
    }
}

fn pairs_block(pairs: &Pairs) -> Block<'static> {
    let (what, table) = match pairs.stage {
        PairsStage::Playing => ("Round", activity::games_table(&pairs.games, Answers::Shown)),
        PairsStage::Standings => ("Standings after round", activity::standings_table(pairs)),
    };
    section(
        format!(
            "{what} {} · {} games finished",
            pairs.round,
            activity::games_finished(pairs)
        ),
        table,
    )
}

fn watched_block(watch: &Watch) -> Block<'_> {
    let place = match watch.showing {
        Showing::Console => "only you can see it",
        Showing::Projector(Naming::Anonymous) => "on the projector, name hidden",
        Showing::Projector(Naming::Named) => "on the projector, name shown",
    };
    let work = match &watch.student_view {
        Some(student_view) if student_view.view.is_some() => group([
            paragraph(&student_view.words).optional(),
            activity::student_view(student_view, &watch.name, Reveal::Sum),
        ]),
        Some(student_view) => paragraph(&student_view.words),
        None => headline("Away", Tone::Muted).fill(),
    };
    section(format!("{}'s board · {place}", watch.name), work)
}

/// What a student is doing, and how it is going.
fn roster_status(class: &Snapshot, seat: &Seat, now: u64) -> Text {
    if seat.tries_left(now) == 0 {
        return "blocked: too many wrong seat numbers".warning();
    }
    if !seat.is_here {
        return "away".muted();
    }
    if seat.role == Role::Projector {
        return "projector".muted();
    }
    match &class.room.activity {
        Activity::Assigned(assignment) if let Some(marks) = assignment.final_marks(seat.id) => {
            finished_status(marks)
        }
        Activity::Free | Activity::Assigned(_) if seat.is_stuck(now) => {
            format!("stuck: {}", seat.doing.words).warning()
        }
        Activity::Free | Activity::Assigned(_) => seat.doing.words.clone().into(),
        Activity::Demonstrate(_) | Activity::Series(_) => "watching".into(),
        Activity::Vote(vote) => vote_cast(vote, seat),
        Activity::Pairs(pairs) => pairs
            .pair_of(seat.id)
            .map(activity::pair_state)
            .unwrap_or_default()
            .into(),
        Activity::Quiz(quiz) => {
            let Marks { right, answered } = quiz.score(seat.id);
            format!("{right} right of {answered} answered").into()
        }
    }
}

/// The status of a student who has finished, which names the worst of their marks.
fn finished_status(marks: &StepMarks) -> Text {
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

/// The width of the column for what a student is doing, which is fixed so that the roster stays
/// still.
const DOING_WIDTH: u16 = 64;

fn roster_block(class: &Snapshot, cursor: Option<usize>, now: u64) -> Block<'static> {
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
            roster_status(class, seat, now),
        ]);
    }
    section("Roster, with seat numbers", table)
}

/// The width of a student's state, which has room for "4/4 skipped".
const STATE_WIDTH: u16 = 11;

fn progress_grid(
    class: &Snapshot,
    assignment: &Assignment,
    cursor: usize,
    now: u64,
) -> Table<'static> {
    let columns = [
        ColumnKind::Name.into(),
        ColumnKind::Words.optional(),
        ColumnKind::Changing(STATE_WIDTH).into(),
    ];
    let mut table = Table::new(TableKind::Register, columns).pointing_at(Some(cursor));
    let is_at_own_pace = assignment.subject.pace() == Pace::Own;
    for seat in &class.seats {
        let final_marks = assignment.final_marks(seat.id);
        let work_progress = seat.doing.work_progress.as_ref();
        let has_missed = work_progress.is_some_and(|it| it.status == WorkStatus::Missed);
        let work_progress = work_progress.filter(|_| is_at_own_pace);
        let step = work_progress
            .map(|it| format!("{}/{} ", it.step + 1, it.steps))
            .unwrap_or_default();
        let has_skipped =
            work_progress.is_some_and(|it| it.marks.contains(&Some(StepMark::Skipped)));
        let state = match (seat.role, final_marks) {
            (Role::Projector, _) => "projector".muted(),
            (_, Some(marks)) => finished_status(marks),
            _ if !seat.is_here => "away".muted(),
            _ if seat.is_stuck(now) => format!("{step}stuck").warning(),
            _ if has_skipped => format!("{step}skipped").warning(),
            _ if has_missed => format!("{step}✗").into(),
            _ if step.is_empty() => "working".into(),
            _ => step.into(),
        };
        let chips = match (final_marks, work_progress) {
            (Some(marks), _) if is_at_own_pace => marked_chips(marks),
            (None, Some(work_progress)) => progress_chips(work_progress),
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

fn marks_legend() -> Text {
    Text::from_iter(
        StepMark::ALL.map(|mark| chip(Some(mark)) + format!(" {}  ", mark.word()).muted()),
    )
}

const MAX_CHIPS: usize = 12;

/// One chip for each step. In long work, a chip has the worst mark of several steps.
fn marked_chips(marks: &[Option<StepMark>]) -> Text {
    let groups = marks.chunks(marks.len().div_ceil(MAX_CHIPS).max(1));
    groups
        .map(|group| chip(group.iter().copied().max().flatten()))
        .collect()
}

/// Work that has no marks is solid up to the step that the student is on.
fn progress_chips(work_progress: &WorkProgress) -> Text {
    if !work_progress.marks.is_empty() {
        return marked_chips(&work_progress.marks);
    }
    let reached = |step| (step <= work_progress.step).then_some(StepMark::Unaided);
    marked_chips(&Vec::from_iter((0..work_progress.steps).map(reached)))
}
