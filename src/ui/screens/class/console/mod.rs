//! The teacher's console. It is private, so it always shows the answers. All that it knows comes
//! from the class, so a console that is opened later finds everything as it was.

mod menus;
mod page;
mod plan;
mod quizzes;
mod students;

use std::time::Duration;

use super::ballot::{Ballot, advance};
use super::demonstration::Demonstration;
use super::positions;
use crate::ai::Solved;
use crate::class::{
    Activity, Assignment, ClassQuiz, Naming, Order, PairsStage, Plan, QuizStage, QuizStatus, Role,
    Seat, Showing, Snapshot, Start, Watch, name_order,
};
use crate::play::Reveal;
use crate::text::{count, join};
use crate::ui::input::{Action, Binding, Lead, bind, keys, moved_cursor};
use crate::ui::page::{Page, Spread};
use crate::ui::screen::{Context, Screen};
use crate::ui::screens::live_match::reveal_binding;
use crate::ui::{Chore, Effect, Key};
use quizzes::NewQuiz;

const DEFAULT_POSITION: &str = "3 4 5";
/// How often the plan's minutes and the list of stuck students are refreshed.
const CLOCK_TICK: Duration = Duration::from_secs(5);

/// The advice on joining stays for this many seconds after a student has come in.
const JOINING_TIME: u64 = 2 * 60;

const END_THE_CLASS: &str = "End the class? Everyone is disconnected, and their work is kept. \
                             To leave it running, close this window instead.";
const QUIZ_LEFT: &str =
    "The quiz was never closed, so it does not count. To reopen it or keep it, press Z.";
const END_AND_LOSE: &str =
    "End the class? Some work and changes are NOT SAVED yet, and would be lost.";

const STUDENT: Binding = keys::ENTER.named("student", "Watch, rename or manage this student");
const CHOOSE_STUDENT: Binding = keys::UP_DOWN.named("", "Choose a student");
const CAP_STAGE: Binding = keys::REVEAL.named("", "Set how much of the answer students can see");
const CAP_HINTS: Binding = keys::HINT.named("", "Set how many hints students can have");
const REOPEN: Binding = keys::RETRY.named("reopen", "Open the quiz again");
const BOARD: Binding = bind(Key::Char('b'), Action::Lead(Lead::Board))
    .named("on the board", "Put this question on the board");
const STEP_ON: Binding =
    bind(Key::Right, Action::Right).named("next step", "Take everyone to the next step");
const STEP_BACK: Binding = bind(Key::Left, Action::Left).named("back", "Take everyone a step back");

#[derive(Default)]
pub struct Console {
    class: Snapshot,
    demonstration: Demonstration,
    /// The activity that is waiting for its position.
    starting: Option<Lead>,
    /// The position last used, which is offered again.
    position: Option<String>,
    has_chosen_roster: bool,
    cursor: usize,
    ballot: Ballot,
    /// The key that a second press would confirm.
    unconfirmed: Option<Lead>,
    /// The wall clock, in seconds since 1970.
    time: u64,
    next_tick: Duration,
}

/// The part of the console that takes the keys.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pane {
    Activity,
    Roster,
    /// One student's board.
    Watch,
}

impl Console {
    fn activity(&self) -> &Activity {
        &self.class.room.activity
    }

    fn plan(&self) -> Option<&Plan> {
        self.class.room.plan.as_ref()
    }

    fn pane(&self) -> Pane {
        match self.activity() {
            _ if self.class.room.watch.is_some() => Pane::Watch,
            Activity::Free => Pane::Roster,
            _ if self.has_chosen_roster => Pane::Roster,
            _ => Pane::Activity,
        }
    }

    fn selected_seat(&self) -> Option<&Seat> {
        self.class.seats.get(self.cursor)
    }

    /// A warning, if `lead` would cut an activity short and so needs a second press.
    fn warning_before(&self, lead: Lead) -> Option<&'static str> {
        let is_a_step =
            matches!(lead, Lead::NextStep | Lead::PreviousStep) && self.plan().is_some();
        match self.activity() {
            Activity::Vote(_) | Activity::Pairs(_) | Activity::Quiz(_) if lead == Lead::Free => {
                Some("Press f again to end this activity.")
            }
            Activity::Quiz(quiz) if is_a_step && quiz.is_under_way() => Some(
                "The quiz is still open. Close it first, or press the same key again to leave it unmarked.",
            ),
            Activity::Pairs(pairs) if is_a_step && pairs.is_under_way() => {
                Some("Some games are not finished. Press the same key again to end them.")
            }
            _ => None,
        }
    }

    fn lead(&mut self, lead: Lead, is_confirmed: bool, context: &mut Context) {
        if let Some(warning) = self.warning_before(lead).filter(|_| !is_confirmed) {
            self.unconfirmed = Some(lead);
            context.notice = Some(warning.into());
            return;
        }
        let room = &self.class.room;
        match lead {
            Lead::Free => begin(context, Start::Free),
            Lead::Demonstrate | Lead::Vote | Lead::Pairs => {
                self.starting = Some(lead);
                let offered = self.position.as_deref().unwrap_or(DEFAULT_POSITION);
                context.open(positions::ask(offered));
            }
            Lead::Quiz => context.open(NewQuiz::default()),
            Lead::Send => context.open(menus::send_menu()),
            Lead::NextStep => plan::go_on(self.plan(), context),
            Lead::PreviousStep => plan::go_back(self.plan(), context),
            Lead::Pause if room.is_paused => context.order(Order::Resume),
            Lead::Pause => context.order(Order::Pause),
            Lead::Message => context.open(menus::ask_message()),
            Lead::Menu => context.open(menus::class_menu(&self.class)),
            Lead::Gradebook => context.send(Effect::Chore(Chore::OpenGradebook)),
            Lead::Quizzes => quizzes::open_list(&self.class.quizzes, context),
            Lead::OldSeat | Lead::NewSeat | Lead::EveryoneBack | Lead::Waiting => {
                students::answer_the_door(lead, &self.class, context)
            }
            Lead::Export => context.send(Effect::Chore(Chore::WriteWorkbook)),
            Lead::Lock if room.is_locked => context.order(Order::Unlock),
            Lead::Lock => context.order(Order::Lock),
            Lead::StopWatching => context.order(Order::StopWatching),
            Lead::Projector | Lead::Naming | Lead::Board | Lead::Delete | Lead::Days => {
                self.act_in_pane(Action::Lead(lead), context)
            }
        }
    }

    fn act_in_pane(&mut self, action: Action, context: &mut Context) {
        let allowance = self.class.allowance;
        match (action, self.pane(), self.class.room.watch.clone()) {
            (Action::Reveal, Pane::Roster, _) => {
                context.order(Order::Allow(allowance.with_next_stage()))
            }
            (Action::Hint, ..) => context.order(Order::Allow(allowance.with_next_hint())),
            (Action::Reveal, ..) => {
                self.demonstration.act(Action::HideCursor, context);
                context.order(Order::SetReveal(self.next_reveal()));
            }
            (_, _, Some(watch)) => self.act_on_watch(action, &watch, context),
            (_, Pane::Roster, _) => self.act_on_roster(action, context),
            _ => self.act_on_activity(action, context),
        }
    }

    fn act_on_roster(&mut self, action: Action, context: &mut Context) {
        self.cursor = moved_cursor(self.cursor, self.class.seats.len(), action);
        let Some(seat) = self.selected_seat() else {
            return;
        };
        match action {
            Action::Confirm => context.open(students::student_menu(seat)),
            Action::Lead(Lead::Delete) => context.open(students::confirm_deletion(seat)),
            Action::Lead(Lead::Projector) => context.order(students::other_role(seat)),
            _ => {}
        }
    }

    fn act_on_watch(&mut self, action: Action, watch: &Watch, context: &mut Context) {
        let showing = match (action, watch.showing) {
            (Action::Lead(Lead::Projector), Showing::Console) => {
                Showing::Projector(Naming::Anonymous)
            }
            (Action::Lead(Lead::Projector), _) => Showing::Console,
            (Action::Lead(Lead::Naming), Showing::Projector(naming)) => {
                Showing::Projector(naming.other())
            }
            (Action::Up | Action::Down, _) => return self.watch_another(action, watch, context),
            _ => return,
        };
        context.order(Order::Watch(watch.seat, showing));
    }

    /// Watches the next student, on the console only, so that no board is projected before the
    /// teacher has seen it.
    fn watch_another(&mut self, arrow: Action, watch: &Watch, context: &mut Context) {
        let seats = &self.class.seats;
        let mut index = seats
            .iter()
            .position(|seat| seat.id == watch.seat)
            .unwrap_or(0);
        for _ in 0..seats.len() {
            index = moved_cursor(index, seats.len(), arrow);
            if seats[index].is_here && seats[index].role == Role::Student {
                self.cursor = index;
                return context.order(Order::Watch(seats[index].id, Showing::Console));
            }
        }
    }

    fn act_on_activity(&mut self, action: Action, context: &mut Context) {
        match (self.activity().clone(), action) {
            (Activity::Demonstrate(_), Action::Lead(Lead::Board)) => {
                context.order(Order::BackToQuiz)
            }
            (Activity::Demonstrate(_), _) => self.demonstration.act(action, context),
            (Activity::Vote(_), Action::Undo) => context.order(Order::UndoVote),
            (Activity::Vote(vote), _) => {
                if let Some(chosen) = self.ballot.act(action, &vote, context) {
                    let reply = vote
                        .reply_to(chosen.clone(), &mut context.rng)
                        .map(Box::new);
                    context.order(Order::PlayVote { chosen, reply });
                }
            }
            (Activity::Quiz(quiz), Action::Lead(Lead::Board)) => {
                if let Some((start, reveal)) = quiz.working_discussed() {
                    context.order(Order::WorkThrough(start.into(), reveal));
                }
            }
            (Activity::Pairs(pairs), Action::Lead(Lead::Naming)) => {
                context.order(Order::NamePairs(pairs.naming().other()))
            }
            (Activity::Quiz(quiz), Action::Retry) => quizzes::reopen(&quiz, context),
            (Activity::Quiz(quiz), Action::Up | Action::Down) if quiz.stage != QuizStage::Open => {
                let place = moved_cursor(quiz.discussed, quiz.questions.len(), action);
                context.order(Order::Discuss(place));
            }
            (Activity::Assigned(assignment), Action::Right | Action::Left) => {
                let distance = if action == Action::Right { 1 } else { -1 };
                if let Some(subject) = assignment.subject.moved_by(distance) {
                    begin(context, Start::Assign(subject));
                }
            }
            (Activity::Assigned(_), _) => self.act_on_roster(action, context),
            (_, Action::Confirm) => context.order(Order::Advance),
            _ => {}
        }
    }

    /// What the class will see after `x`.
    fn next_reveal(&self) -> Reveal {
        let reveal = self.class.room.reveal_in_view();
        let position = match (
            self.watched_game().or(self.activity().game()),
            self.activity(),
        ) {
            (Some(game), _) => game.position(),
            (_, Activity::Pairs(pairs)) => pairs.start.position(),
            _ => return reveal,
        };
        reveal.next_for(position)
    }

    /// Whether nobody is here yet, or students are still coming in to a free class.
    fn are_people_joining(&self) -> bool {
        let is_recent = |at: u64| self.time.saturating_sub(at) < JOINING_TIME;
        let mut arrivals = self.class.seats.iter().filter_map(Seat::joined_at);
        self.class.turnout.here == 0
            || (matches!(self.activity(), Activity::Free) && arrivals.any(is_recent))
    }

    fn has_a_clock(&self) -> bool {
        let has_steps = |seat: &Seat| seat.doing.work_progress.is_some();
        self.plan().and_then(Plan::step).is_some()
            || self.class.seats.iter().any(has_steps)
            || (self.class.turnout.here > 0 && self.are_people_joining())
    }

    fn reveal_binding(&self) -> Binding {
        let binding = reveal_binding(self.next_reveal());
        binding.named(binding.label, "Change how much the class sees")
    }

    fn roster_bindings(&self) -> Vec<Binding> {
        let mut bindings = Vec::new();
        if !self.class.seats.is_empty() {
            bindings.extend([STUDENT, CHOOSE_STUDENT, keys::PROJECTOR, keys::DELETE]);
        }
        if matches!(self.activity(), Activity::Free) {
            bindings.extend([CAP_STAGE, CAP_HINTS]);
        }
        bindings
    }

    fn watch_bindings(&self, watch: &Watch) -> Vec<Binding> {
        let project =
            |label| keys::PROJECTOR.named(label, "Show or hide this board on the projector");
        let mut bindings = vec![keys::STOP_WATCHING];
        match watch.showing {
            Showing::Console => bindings.push(project("project it")),
            Showing::Projector(naming) => {
                let label = if naming == Naming::Named {
                    "hide name"
                } else {
                    "show name"
                };
                bindings.extend([project("take it down"), keys::NAMING.labelled(label)]);
                bindings.extend(self.watched_game().map(|_| self.reveal_binding()));
            }
        }
        bindings.push(keys::UP_DOWN.named("another", "Look at another student"));
        bindings
    }

    fn activity_bindings(&self) -> Vec<Binding> {
        let mut bindings = match self.activity() {
            Activity::Free | Activity::Series(_) => return Vec::new(),
            Activity::Assigned(assignment) => {
                // When the assigned step is the plan's own, the plan's keys move on instead of the
                // arrows.
                let mut bindings = assignment_bindings(assignment);
                let step = self.plan().and_then(Plan::step_followed);
                if step.is_some_and(|step| step.cue.activity.is_none()) {
                    bindings.retain(|it| !matches!(it.action, Action::Left | Action::Right));
                }
                return bindings;
            }
            Activity::Quiz(quiz) => return quiz_bindings(quiz),
            Activity::Demonstrate(board) => {
                let back = board
                    .quiz
                    .map(|_| BOARD.named("back to the quiz", "Go back to the quiz"));
                back.into_iter()
                    .chain(self.demonstration.bindings())
                    .collect()
            }
            Activity::Vote(vote) => {
                let undo = keys::UNDO.named("undo", "Take back the class's move");
                let undo = (!vote.game.marks().is_empty()).then_some(undo);
                Ballot::bindings(vote).into_iter().chain(undo).collect()
            }
            Activity::Pairs(pairs) => {
                let enter = match pairs.stage {
                    PairsStage::Playing => "show the standings",
                    PairsStage::Standings => "next round",
                };
                let names = match pairs.naming() {
                    Naming::Anonymous => "project names",
                    Naming::Named => "hide names",
                };
                vec![
                    advance(enter),
                    keys::NAMING.named(names, "Show or hide names on the projector"),
                ]
            }
        };
        // The reveal key follows Enter, which is the last of the keys that advance the activity.
        let enter = bindings.iter().position(|it| it.action == Action::Confirm);
        bindings.insert(enter.map_or(0, |index| index + 1), self.reveal_binding());
        bindings
    }
}

impl Screen for Console {
    fn page(&self, _context: &Context) -> Page<'_> {
        let room = &self.class.room;
        let mut aside = vec![count(self.class.turnout.here, "student")];
        aside.extend(room.is_locked.then(|| "locked".into()));
        aside.extend(room.is_paused.then(|| "PAUSED".into()));
        let title = match &self.class.join_info.class {
            name if name.is_default() => "Teacher's console (private)".into(),
            name => format!("Class {name} · console (private)"),
        };
        Page::new(title)
            .aside(join(aside, " · "))
            .spread(Spread::Full)
            .with(self.blocks())
    }

    /// The footer offers the next thing to do first.
    fn bindings(&self) -> Vec<Binding> {
        let mut bindings = match (self.pane(), &self.class.room.watch) {
            (_, Some(watch)) => self.watch_bindings(watch),
            (Pane::Roster, _) => self.roster_bindings(),
            _ => self.activity_bindings(),
        };
        if !matches!(self.activity(), Activity::Free) && self.pane() != Pane::Watch {
            let other_pane = if self.has_chosen_roster {
                "activity"
            } else {
                "roster"
            };
            bindings
                .push(keys::TAB.named(other_pane, "Switch between the roster and the activity"));
        }
        if self.class.room.is_paused {
            bindings.insert(0, keys::PAUSE_CLASS.labelled("go on"));
        } else {
            bindings.push(keys::PAUSE_CLASS);
        }
        bindings.extend([keys::CLASS_MENU, keys::MESSAGE, keys::GRADEBOOK]);
        bindings.extend([keys::NEXT_STEP, keys::PREVIOUS_STEP]);
        bindings.extend(keys::ACTIVITIES.map(Binding::hidden));
        bindings.extend([keys::LOCK, keys::EXPORT, keys::QUIZZES]);
        if !self.class.waiting.is_empty() {
            bindings.extend([
                keys::OLD_SEAT,
                keys::NEW_SEAT,
                keys::EVERYONE_BACK,
                keys::WAITING,
            ]);
        }
        bindings
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        let unconfirmed = self.unconfirmed.take();
        match action {
            Action::Lead(lead) => self.lead(lead, unconfirmed == Some(lead), context),
            Action::Next => self.has_chosen_roster = !self.has_chosen_roster,
            Action::Choose(index) if index == self.cursor => {
                self.act_on_roster(Action::Confirm, context)
            }
            Action::Choose(index) => self.cursor = index,
            _ => self.act_in_pane(action, context),
        }
    }

    fn highlight(&mut self, index: usize, _context: &Context) {
        self.cursor = index;
    }

    fn about(&self) -> String {
        let projector = self.class.join_info.class.command("--projector");
        let step = self.plan().and_then(Plan::step);
        // A small window may have had to cut the notes short.
        let notes = step
            .map(|step| format!("\n{}", step.cue.notes))
            .unwrap_or_default();
        format!(
            "This screen shows the answers, so do not project it. For the big screen, run: {projector}{notes}"
        )
    }

    fn solved(&mut self, start: Solved, context: &mut Context) {
        self.position = Some(start.position().to_string());
        let start = match self.starting {
            Some(Lead::Vote) => Start::Vote(start),
            Some(Lead::Pairs) => Start::Pairs(start),
            _ => Start::Demonstrate(start),
        };
        begin(context, start);
    }

    fn deadline(&self) -> Option<Duration> {
        self.has_a_clock().then_some(self.next_tick)
    }

    fn tick(&mut self, context: &mut Context) {
        self.time = context.timestamp;
        self.next_tick = context.now + CLOCK_TICK;
    }

    fn leave_warning(&self, _leaving: Action, _context: &Context) -> Option<&'static str> {
        Some(if self.class.trouble.is_some() {
            END_AND_LOSE
        } else {
            END_THE_CLASS
        })
    }

    fn class_changed(&mut self, class: &Snapshot, context: &Context) {
        if class.room.round != self.class.room.round {
            self.ballot = Ballot::default();
            self.has_chosen_roster = false;
        }
        self.demonstration.follow(&class.room.activity);
        // The cursor stays on its student as others come and go.
        let chosen = self.selected_seat().map(|seat| seat.id);
        self.class = class.clone();
        let seats = &mut self.class.seats;
        seats.sort_by(|a, b| b.is_here.cmp(&a.is_here).then(name_order(&a.name, &b.name)));
        let place = seats.iter().position(|seat| Some(seat.id) == chosen);
        self.cursor = place.unwrap_or(self.cursor.min(seats.len().saturating_sub(1)));
        self.time = context.timestamp;
    }
}

fn begin(context: &mut Context, start: Start) {
    if let Some(class) = &context.class
        && let Activity::Quiz(quiz) = &class.room.activity
        && quiz.is_under_way()
        && quiz.status == QuizStatus::Unfinished
    {
        context.notice = Some(QUIZ_LEFT.into());
    }
    let (start, folder) = (Box::new(start), context.files.folder());
    context.order(Order::Begin { start, folder });
}

fn quiz_bindings(quiz: &ClassQuiz) -> Vec<Binding> {
    let mut bindings = match quiz.stage {
        QuizStage::Open => vec![advance("close the quiz")],
        QuizStage::Closed => vec![
            advance("show the answers").after_feedback(),
            REOPEN,
            keys::UP_DOWN.named("question", "Choose a question, to see the answers given"),
        ],
        QuizStage::Shown => vec![
            keys::UP_DOWN.named("question", "Choose the question on the projector"),
            advance("hide the answers").after_feedback(),
            REOPEN.hidden(),
        ],
    };
    if quiz.stage == QuizStage::Shown && quiz.working_discussed().is_some() {
        bindings.insert(1, BOARD);
    }
    bindings
}

fn assignment_bindings(assignment: &Assignment) -> Vec<Binding> {
    let mut bindings = Vec::new();
    bindings.extend(assignment.subject.moved_by(1).map(|_| STEP_ON));
    bindings.extend(assignment.subject.moved_by(-1).map(|_| STEP_BACK));
    bindings.extend([STUDENT, CHOOSE_STUDENT]);
    bindings
}
