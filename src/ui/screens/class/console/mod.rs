//! The teacher's console. It is private, so it always shows the answers. All that it knows comes
//! from the class, so a console that is opened later finds everything as it was.

mod class_menu;
mod demonstration;
mod keys;
mod page;
mod plan;
mod quizzes;
mod roster;
mod send_menu;
mod student_menu;
mod waiting;

use std::time::Duration;

use demonstration::Demonstration;
use quizzes::NewQuiz;

use crate::ai::Solved;
use crate::class::{
    Activity, Naming, Order, Plan, QuizStage, QuizStatus, Role, Seat, Showing, Snapshot, Start,
    Vote, VoteStage, Watch, name_order,
};
use crate::game::Move;
use crate::play::Reveal;
use crate::text::{count, join};
use crate::ui::input::{Action, Binding, Lead, moved_cursor};
use crate::ui::page::{Page, Spread};
use crate::ui::screen::{Context, Screen};
use crate::ui::screens::ask::Ask;
use crate::ui::{Chore, Effect};

const DEFAULT_POSITION: &str = "3 4 5";
/// How often the plan's minutes, and who is stuck, are looked at again.
const CLOCK_TICK: Duration = Duration::from_secs(5);

const END_THE_CLASS: &str = "End the class? Everyone is disconnected, and their work is kept. \
                             To leave it running, close this window instead.";
const QUIZ_LEFT: &str =
    "The quiz was never closed, so it does not count. To reopen it or keep it, press Z.";
const END_AND_LOSE: &str =
    "End the class? Some work and changes are NOT SAVED yet, and would be lost.";

/// Where the keys go.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pane {
    Activity,
    Roster,
    /// One student's board.
    Watch,
}

#[derive(Default)]
pub struct Console {
    class: Snapshot,
    demonstration: Demonstration,
    /// The activity that waits for its position, and the position last used.
    starting: Option<Lead>,
    position: Option<String>,
    has_chosen_roster: bool,
    cursor: usize,
    tie_choice: usize,
    /// The key that a second press would confirm.
    unconfirmed: Option<Lead>,
    /// The wall clock, in seconds since 1970.
    time: u64,
    next_tick: Duration,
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

impl Console {
    fn activity(&self) -> &Activity {
        &self.class.room.activity
    }

    fn pane(&self) -> Pane {
        match self.activity() {
            _ if self.class.room.watch.is_some() => Pane::Watch,
            Activity::Free => Pane::Roster,
            _ if self.has_chosen_roster => Pane::Roster,
            _ => Pane::Activity,
        }
    }

    fn tie_winner(&self, vote: &Vote) -> Option<Move> {
        let leaders = vote.leaders();
        let chosen = leaders.get(self.tie_choice % leaders.len().max(1));
        chosen.cloned().filter(|_| vote.stage == VoteStage::Marked)
    }

    fn selected_seat(&self) -> Option<&Seat> {
        self.class.seats.get(self.cursor)
    }

    /// What a stray key would cut short.
    fn warning_before(&self, lead: Lead) -> Option<&'static str> {
        let is_a_step =
            matches!(lead, Lead::NextStep | Lead::PreviousStep) && self.class.room.plan.is_some();
        match self.activity() {
            Activity::Vote(_) | Activity::Pairs(_) | Activity::Quiz(_) if lead == Lead::Free => {
                Some("Press f again to end this activity.")
            }
            Activity::Quiz(quiz) if is_a_step && quiz.is_under_way() => {
                Some("The quiz is still open. Close it first, or press that key again to leave it.")
            }
            Activity::Pairs(pairs) if is_a_step && pairs.is_under_way() => {
                Some("Some games are not finished. Press that again to leave them.")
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
                context.open(Ask::position("Which position?", offered).checking(has_a_move));
            }
            Lead::Quiz => context.open(NewQuiz::new()),
            Lead::Send => context.open(send_menu::subjects()),
            Lead::NextStep => plan::go_on(room.plan.as_ref(), context),
            Lead::PreviousStep => plan::go_back(room.plan.as_ref(), context),
            Lead::Pause if room.is_paused => context.order(Order::Resume),
            Lead::Pause => context.order(Order::Pause),
            Lead::Message => context.open(class_menu::ask_message()),
            Lead::Menu => context.open(class_menu::menu(&self.class)),
            Lead::Gradebook => context.send(Effect::Chore(Chore::OpenGradebook)),
            Lead::Quizzes => quizzes::open(&self.class.quizzes, context),
            Lead::OldSeat | Lead::NewSeat | Lead::EveryoneBack | Lead::Waiting => {
                waiting::act(lead, &self.class, context)
            }
            Lead::Export => context.send(Effect::Chore(Chore::WriteWorkbook)),
            Lead::Lock if room.is_locked => context.order(Order::Unlock),
            Lead::Lock => context.order(Order::Lock),
            Lead::StopWatching => context.order(Order::StopWatching),
            Lead::Projector | Lead::Naming | Lead::Delete | Lead::Days => {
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
                self.demonstration.put_the_cursor_away(context);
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
            Action::Confirm => context.open(student_menu::menu(seat)),
            Action::Lead(Lead::Delete) => context.open(student_menu::confirm_deletion(seat)),
            Action::Lead(Lead::Projector) => context.order(student_menu::other_role(seat)),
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

    /// It is never projected before the teacher has seen it.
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
            (Activity::Demonstrate(_), _) => self.demonstration.act(action, context),
            (Activity::Vote(_), Action::Retry) => context.order(Order::VoteAgain),
            (Activity::Vote(_), Action::Undo) => context.order(Order::UndoVote),
            (Activity::Vote(vote), Action::Confirm) => match self.tie_winner(&vote) {
                Some(chosen) => {
                    let reply = vote
                        .reply_to(chosen.clone(), &mut context.rng)
                        .map(Box::new);
                    context.order(Order::PlayVote { chosen, reply });
                }
                None => context.order(Order::Advance),
            },
            (Activity::Vote(vote), _) => {
                self.tie_choice = moved_cursor(self.tie_choice, vote.leaders().len(), action);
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
        let position = match (self.watched_game(), self.activity()) {
            (Some(game), _) => game.position(),
            (_, Activity::Demonstrate(board)) => board.game.position(),
            (_, Activity::Vote(vote)) => vote.game.position(),
            (_, Activity::Pairs(pairs)) => pairs.start.position(),
            _ => return reveal,
        };
        reveal.next_for(position)
    }

    fn has_a_clock(&self) -> bool {
        let is_on_a_step = self
            .class
            .room
            .plan
            .as_ref()
            .is_some_and(|plan| plan.step().is_some());
        is_on_a_step
            || self
                .class
                .seats
                .iter()
                .any(|seat| seat.doing.work_progress.is_some())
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

    fn bindings(&self) -> Vec<Binding> {
        self.all_bindings()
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
        let step = self.class.room.plan.as_ref().and_then(Plan::step);
        // A small window may have had to cut the notes short.
        let notes = step
            .map(|step| format!("\n{}", step.cue.notes))
            .unwrap_or_default();
        format!("This screen has the answers. For the big screen, run: {projector}{notes}")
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
            self.tie_choice = 0;
            self.has_chosen_roster = false;
        }
        self.demonstration.follow(&class.room.activity);
        // The cursor stays on its student as others come and go.
        let chosen = self.selected_seat().map(|seat| seat.id);
        self.class = class.clone();
        let seats = &mut self.class.seats;
        seats.sort_by(|a, b| name_order(&a.name, &b.name));
        let place = seats.iter().position(|seat| Some(seat.id) == chosen);
        self.cursor = place.unwrap_or(self.cursor.min(seats.len().saturating_sub(1)));
        self.time = context.timestamp;
    }
}

fn has_a_move(solved: &Solved) -> Result<(), String> {
    if solved.position().is_over() {
        return Err("this position has no move".into());
    }
    Ok(())
}
