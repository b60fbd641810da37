//! The teacher's console. It is private, so it always shows the answers.

use std::sync::Arc;

use ratatui::layout::Rect;

use super::activity::{self, Answers};
use super::quiz_menu::QuizMenu;
use super::tally::Tally;
use super::{join_info, pairs_table, quiz_table, roster};
use crate::ai::{Solved, SolvedGame};
use crate::class::{Activity, Board, Order, Role, Seat, SeatId, Snapshot, Stage, Vote};
use crate::game::Move;
use crate::learn::Conditions;
use crate::play::{Reveal, Rival, Starter};
use crate::text::count;
use crate::ui::canvas::{Canvas, cut_right, cut_top, inset};
use crate::ui::keys::{self, Action, Binding, Lead};
use crate::ui::live_game::{LiveGame, labelled, reveal_binding};
use crate::ui::screen::{Context, Heading, Screen};
use crate::ui::screens::ask::AskPosition;
use crate::ui::widgets::{moved_cursor, status_under};
use crate::ui::{Effect, theme};

/// From this width the roster stays in view beside the activity.
const SIDE_BY_SIDE: u16 = 140;
const ROSTER_WIDTH: u16 = 60;
/// Below this width the tabs' labels are cut short.
const FULL_TABS_MIN_WIDTH: u16 = 50;
const SHORT_LABEL_LENGTH: usize = 4;
/// From this width the tabs' row also says what the class sees.
const REVEAL_LABEL_MIN_WIDTH: u16 = 70;
/// From this height an activity that hides the roster has a line on how to join.
const JOIN_LINE_MIN_HEIGHT: u16 = 17;
const JOIN_LINE_INDENT: u16 = 2;

const DEFAULT_POSITION: &str = "3 4 5";

/// A command key, and the seat that was under the cursor when it was pressed.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Press {
    lead: Lead,
    seat: Option<SeatId>,
}

#[derive(Default)]
pub struct Console {
    class: Snapshot,
    /// The board of the latest demonstration.
    live: Option<LiveGame>,
    /// The activity that waits for its position, and the position last used.
    starting: Option<Lead>,
    position: Option<String>,
    /// Whether the keys go to the roster and not the activity.
    on_roster: bool,
    cursor: usize,
    tie_choice: usize,
    /// The press that a repeat would confirm.
    unconfirmed: Option<Press>,
}

impl Console {
    fn is_on_roster(&self) -> bool {
        self.on_roster || matches!(self.class.activity, Activity::Free)
    }

    fn tie_winner(&self, vote: &Vote) -> Option<Move> {
        if vote.stage != Stage::Marked {
            return None;
        }
        let leaders = vote.leaders();
        leaders.get(self.tie_choice % leaders.len().max(1)).copied()
    }

    fn selected_seat(&self) -> Option<&Seat> {
        self.class.seats.get(self.cursor)
    }

    fn lead(&mut self, lead: Lead, previous: Option<Press>, context: &mut Context) {
        let seat = self.selected_seat().map(|seat| seat.id);
        let press = Press { lead, seat };
        let is_confirmed = previous == Some(press);
        if !is_confirmed {
            self.unconfirmed = Some(press);
        }
        let has_work_to_lose = !matches!(
            self.class.activity,
            Activity::Free | Activity::Demonstrate(_)
        );
        match lead {
            Lead::Free if has_work_to_lose && !is_confirmed => {
                context.notice = Some("Press f again to end this activity.".into());
            }
            Lead::Free => send(context, Order::Free),
            Lead::Lock if self.class.locked => send(context, Order::Unlock),
            Lead::Lock => send(context, Order::Lock),
            Lead::Projector => self.toggle_projector(context),
            Lead::Remove if is_confirmed => {
                if let Some(seat) = seat {
                    send(context, Order::Remove(seat));
                }
            }
            Lead::Remove => context.notice = self.selected_seat().map(removal_warning),
            Lead::Export => context.send(Effect::Export),
            Lead::Quiz => {
                self.on_roster = false;
                context.open(QuizMenu::new());
            }
            Lead::Demonstrate | Lead::Vote | Lead::Pairs => {
                self.starting = Some(lead);
                let offered = self.position.as_deref().unwrap_or(DEFAULT_POSITION);
                context.open(AskPosition::new("Which position?", offered).checking(has_a_move));
            }
        }
    }

    fn toggle_projector(&self, context: &mut Context) {
        let Some(seat) = self.selected_seat() else {
            return;
        };
        let role = match seat.role {
            Role::Student => Role::Projector,
            Role::Projector => Role::Student,
        };
        send(context, Order::SetRole(seat.id, role));
    }

    fn act_on_activity(&mut self, action: Action, context: &mut Context) {
        if action == Action::Reveal {
            send(context, Order::SetReveal(self.next_reveal()));
            return;
        }
        match &self.class.activity {
            Activity::Demonstrate(_) => {
                if let Some(live) = &mut self.live {
                    let before = board(live);
                    live.act(action, context);
                    // The whole class redraws for this, and the mouse acts at every cell.
                    if live.scene().focus != before.focus
                        || live.game().game() != before.game.game()
                    {
                        send(context, Order::UpdateBoard(board(live)));
                    }
                }
            }
            Activity::Vote(vote) if action == Action::Confirm => match self.tie_winner(vote) {
                Some(chosen) => {
                    let reply = vote.reply_to(chosen, &mut context.rng);
                    send(context, Order::PlayVote { chosen, reply });
                }
                None => send(context, Order::RevealMore),
            },
            Activity::Vote(vote) => {
                self.tie_choice = moved_cursor(self.tie_choice, vote.leaders().len(), action);
            }
            _ if action == Action::Confirm => send(context, Order::RevealMore),
            _ => {}
        }
    }

    /// What the class will see after `x`.
    fn next_reveal(&self) -> Reveal {
        let game = match &self.class.activity {
            Activity::Demonstrate(board) => Some(&board.game),
            Activity::Vote(vote) => Some(&vote.game),
            Activity::Pairs(pairs) => pairs.first().map(|pair| &pair.game),
            Activity::Free | Activity::Quiz(_) => None,
        };
        game.map_or(self.class.reveal, |game| {
            self.class.reveal.next_for(game.position())
        })
    }

    fn activity_bindings(&self) -> Vec<Binding> {
        let reveal = Binding {
            help: "What the class sees of the answer",
            ..reveal_binding(self.next_reveal())
        };
        match (&self.class.activity, &self.live) {
            (Activity::Demonstrate(_), Some(live)) => demonstration_bindings(live, reveal),
            (Activity::Vote(vote), _) => vote_bindings(vote, reveal),
            (Activity::Quiz(quiz), _) if quiz.is_shown => vec![next_step("hide from projector")],
            (Activity::Quiz(_), _) => vec![next_step("show on projector")],
            _ => vec![reveal],
        }
    }

    fn draw_tabs(&self, canvas: &mut Canvas, area: Rect) {
        let current = match self.class.activity {
            Activity::Free => Lead::Free,
            Activity::Demonstrate(_) => Lead::Demonstrate,
            Activity::Vote(_) => Lead::Vote,
            Activity::Pairs(_) => Lead::Pairs,
            Activity::Quiz(_) => Lead::Quiz,
        };
        let mut x = 0;
        for tab in keys::ACTIVITIES {
            let action = tab.main_action();
            let text = if area.width < FULL_TABS_MIN_WIDTH {
                format!("{} {:.SHORT_LABEL_LENGTH$} ", tab.cap, tab.label)
            } else {
                format!(" {} {} ", tab.cap, tab.label)
            };
            let style = if action == Action::Lead(current) {
                theme::SELECTED
            } else {
                theme::PLAIN
            };
            let button = canvas.write(area, x, 0, text, style);
            canvas.hit(button, action);
            x += button.width;
        }
        if area.width >= REVEAL_LABEL_MIN_WIDTH && !matches!(current, Lead::Free | Lead::Quiz) {
            let reveal = labelled("class sees:", self.class.reveal.to_string());
            canvas.right(area, 0, reveal);
        }
    }

    fn draw_activity(&self, canvas: &mut Canvas, area: Rect) {
        match (&self.class.activity, &self.live) {
            (Activity::Demonstrate(_), Some(live)) => draw_demonstration(canvas, area, live),
            (Activity::Vote(vote), _) => self.draw_vote(canvas, area, vote),
            (Activity::Pairs(pairs), _) => {
                pairs_table::draw(canvas, area, pairs, &self.class.away, Answers::Shown);
            }
            (Activity::Quiz(quiz), _) => quiz_table::draw(canvas, area, quiz, self.class.turnout),
            _ => {}
        }
    }

    fn draw_vote(&self, canvas: &mut Canvas, area: Rect, vote: &Vote) {
        let mut status = Vec::from_iter(activity::vote_result(vote));
        if !vote.game.position().is_over() {
            let turnout = format!("{} voted.", self.class.turnout);
            let stage = match vote.stage {
                Stage::Open => "The class cannot see the tally.",
                Stage::Shown | Stage::Marked => "Voting is closed.",
            };
            status.push(activity::winning_moves(vote.game.now()));
            status.push(labelled(&turnout, stage.into()));
        }
        let rest = status_under(canvas, area, status);
        let tally = Tally {
            vote,
            answers: Answers::Shown,
            pointed: self.tie_winner(vote),
        };
        tally.draw(canvas, rest, &activity::vote_scene(vote, Reveal::Sum));
    }
}

impl Screen for Console {
    fn heading(&self, _context: &Context) -> Heading {
        let mut aside = count(self.class.students_here, "student");
        if self.class.locked {
            aside.push_str(" · locked");
        }
        Heading::new("Teacher's console (private)", aside)
    }

    fn bindings(&self) -> Vec<Binding> {
        let mut bindings = Vec::new();
        if !matches!(self.class.activity, Activity::Free) {
            let other_pane = if self.on_roster { "activity" } else { "roster" };
            bindings.push(keys::TAB.named(other_pane, "The roster, or the activity"));
        }
        let lock_label = if self.class.locked {
            "open door"
        } else {
            "lock door"
        };
        let lock = keys::LOCK.named(lock_label, keys::LOCK.help);
        if self.is_on_roster() {
            if !self.class.seats.is_empty() {
                bindings.extend([keys::UP_DOWN, keys::PROJECTOR, keys::SEND_OUT]);
            }
            bindings.extend([lock, keys::EXPORT]);
        } else {
            bindings.extend(self.activity_bindings());
            bindings.extend([lock.hidden(), keys::EXPORT.hidden()]);
        }
        bindings.extend(keys::ACTIVITIES.map(Binding::hidden));
        bindings
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        let previous = self.unconfirmed.take();
        match action {
            Action::Lead(lead) => self.lead(lead, previous, context),
            Action::Next => self.on_roster = !self.on_roster,
            Action::Choose(index) => {
                self.cursor = index;
                self.on_roster = true;
            }
            _ if self.is_on_roster() => {
                self.cursor = moved_cursor(self.cursor, self.class.seats.len(), action);
            }
            _ => self.act_on_activity(action, context),
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let (tabs, area) = cut_top(area, 1);
        self.draw_tabs(canvas, inset(tabs, 1, 0));
        let roster_width = match self.class.activity {
            Activity::Free => area.width,
            _ if area.width >= SIDE_BY_SIDE => ROSTER_WIDTH,
            _ if self.on_roster => area.width,
            _ => 0,
        };
        let (main, side) = cut_right(area, roster_width);
        if !main.is_empty() {
            let has_join_line = side.is_empty() && main.height >= JOIN_LINE_MIN_HEIGHT;
            let (top, rest) = cut_top(main, if has_join_line { 1 } else { 0 });
            let join_line = join_info::line(&self.class.join_info);
            canvas.put(top, JOIN_LINE_INDENT, 0, join_line);
            self.draw_activity(canvas, rest);
        }
        if !side.is_empty() {
            let rest = join_info::draw_box(canvas, side, &self.class);
            let cursor = self.is_on_roster().then_some(self.cursor);
            roster::draw(canvas, rest, &self.class, cursor);
        }
    }

    fn about(&self) -> String {
        "This screen shows the answers, so do not project it. For the big screen, \
         join with ssh from that computer, choose its seat in the roster, and press b."
            .into()
    }

    fn solved(&mut self, start: Solved, context: &mut Context) {
        self.position = Some(start.position().to_string());
        self.on_roster = false;
        match self.starting {
            Some(Lead::Vote) => send(context, Order::Vote(start)),
            Some(Lead::Pairs) => send(context, Order::Pairs(start)),
            _ => {
                let game = SolvedGame::new(start);
                let conditions = Conditions::new(Rival::Human, Starter::Me, Reveal::Sum);
                let live = LiveGame::new(game, conditions, context);
                send(context, Order::Demonstrate(board(&live)));
                self.live = Some(live);
            }
        }
    }

    fn leave_warning(&self, _leaving: Action) -> Option<&'static str> {
        (self.class.students_here > 0).then_some("End the class? Everyone will be disconnected.")
    }

    fn class_changed(&mut self, class: &Snapshot) {
        if class.round != self.class.round {
            self.tie_choice = 0;
        }
        // The cursor stays on its student as others come and go.
        let chosen = self.selected_seat().map(|seat| seat.id);
        let last = class.seats.len().saturating_sub(1);
        self.cursor = class
            .seats
            .iter()
            .position(|seat| Some(seat.id) == chosen)
            .unwrap_or(self.cursor.min(last));
        self.class = class.clone();
    }
}

fn send(context: &mut Context, order: Order) {
    context.send(Effect::Order(order));
}

fn has_a_move(solved: &Solved) -> Result<(), String> {
    if solved.position().is_over() {
        return Err("this position has no move".into());
    }
    Ok(())
}

fn removal_warning(seat: &Seat) -> String {
    let name = &seat.name;
    format!("Press X again to remove {name}. Lock the door (o) to keep them out.")
}

/// What the class is shown of a demonstration.
fn board(live: &LiveGame) -> Arc<Board> {
    Arc::new(Board {
        game: live.game().clone(),
        focus: live.scene().focus,
    })
}

fn draw_demonstration(canvas: &mut Canvas, area: Rect, live: &LiveGame) {
    let game = live.game();
    let mut status = live.status();
    if !game.position().is_over() {
        status.push(activity::winning_moves(game.now()));
    }
    live.scene().draw_with_status(canvas, area, status);
}

fn next_step(label: &'static str) -> Binding {
    keys::ENTER.named(label, "Take the next step")
}

/// A game's own keys. The answer is always in view, so there is no hint.
fn demonstration_bindings(live: &LiveGame, reveal: Binding) -> Vec<Binding> {
    let mut bindings = Vec::new();
    for binding in live.bindings() {
        match binding.main_action() {
            Action::Hint => {}
            Action::Reveal => bindings.push(reveal),
            _ => bindings.push(binding),
        }
    }
    bindings
}

fn vote_bindings(vote: &Vote, reveal: Binding) -> Vec<Binding> {
    let mut bindings = match vote.stage {
        _ if !vote.has_votes() => Vec::new(),
        Stage::Open => vec![next_step("show the tally")],
        Stage::Shown => vec![next_step("mark the winning moves")],
        Stage::Marked if vote.leaders().len() > 1 => vec![
            keys::UP_DOWN.named("break the tie", "Choose among the tied moves"),
            next_step("play it"),
        ],
        Stage::Marked => vec![next_step("play the top move")],
    };
    bindings.push(reveal);
    bindings
}
