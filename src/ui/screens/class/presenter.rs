//! The window of `nimsum show`. It may be projected, so it shows only what the room sees.

use super::ballot::Ballot;
use super::demonstration::{self, Demonstration};
use super::{activity, join_info, positions, projector};
use crate::ai::{Solved, SolvedGame};
use crate::class::{Activity, Board, Order, Snapshot};
use crate::game::Player;
use crate::play::Reveal;
use crate::ui::Key;
use crate::ui::input::{Action, Binding, Lead, Picker, bind, keys};
use crate::ui::page::{Block, Page, Spread, Telling, Toned, board, caption, group};
use crate::ui::screen::{Context, Screen};
use crate::ui::screens::dialogs::Menu;
use crate::ui::screens::live_match::reveal_binding;

const VOTE: Binding =
    bind(Key::Char('v'), Action::Lead(Lead::Vote)).named("vote", "Put the next move to a vote");
const CALL_OFF: Binding = bind(Key::Esc, Action::Lead(Lead::Demonstrate))
    .named("call it off", "End the vote, and make no move");
const OPPONENT: Binding =
    bind(Key::Char('p'), Action::Opponent).named("computer", "Play the computer, or both sides");
const POINT: Binding = keys::ENTER.named("move", "Show the cursor, and then make its move");
const BEGIN: Binding = keys::ENTER.named("begin", "Go to the board");

#[derive(Default)]
pub struct Presenter {
    class: Snapshot,
    demonstration: Demonstration,
    ballot: Ballot,
    /// Whether the board has the window. Until then, most of it says how to join.
    has_begun: bool,
}

impl Presenter {
    /// The demonstration, even while its next move is being voted on.
    fn board(&self) -> Option<&Board> {
        match &self.class.room.activity {
            Activity::Demonstrate(board) => Some(board),
            Activity::Vote(vote) => vote.board.as_deref(),
            _ => None,
        }
    }

    fn next_reveal(&self) -> Reveal {
        let reveal = self.class.room.reveal;
        self.board()
            .map_or(reveal, |board| reveal.next_for(board.game.position()))
    }

    fn invitation(&self) -> Page<'_> {
        let preview = match &self.class.room.activity {
            Activity::Demonstrate(shown) => {
                let scene = self.demonstration.scene(shown, self.class.room.reveal);
                Some(board(scene, Telling::Still).optional())
            }
            _ => None,
        };
        join_info::invitation("Join to watch", &self.class, preview.into())
    }

    fn activity(&self) -> Block<'_> {
        let reveal = self.class.room.reveal;
        match &self.class.room.activity {
            Activity::Demonstrate(shown) => group([
                projector::demonstration(shown, self.demonstration.scene(shown, reveal)).fill(),
                caption(self.demonstration.advice().map(|advice| advice.warning())),
            ]),
            Activity::Vote(vote) => {
                let winner = self.ballot.winner(vote);
                let words = winner.map(|made| vote.game.position().words(&made));
                group([
                    projector::vote(vote, &self.class).fill(),
                    caption(words.map(|words| format!("The room's move: {words}.").strong())),
                ])
            }
            _ => group([]),
        }
    }

    /// The keys for the cursor have the footer only while it is in use.
    fn board_bindings(&self, board: &Board) -> Vec<Binding> {
        let (mut bindings, is_over) = (
            self.demonstration.bindings(),
            board.game.position().is_over(),
        );
        let mut first = Vec::new();
        if is_over {
            first.push(keys::RETRY.named("again", "Start this position again"));
            bindings.retain(|binding| binding.action != Action::Retry);
        } else if !self.demonstration.is_pointing() {
            bindings.retain(|binding| binding.action != Action::Confirm);
            for binding in bindings.iter_mut().filter(|it| it.action != Action::Undo) {
                *binding = binding.hidden();
            }
            first.push(POINT);
        } else {
            first = std::mem::take(&mut bindings);
        }
        first.push(self.reveal_binding());
        first.extend((!is_over).then_some(VOTE));
        first.extend(bindings);
        first.extend([OPPONENT].into_iter().chain(positions::BINDINGS));
        first
    }

    fn reveal_binding(&self) -> Binding {
        let binding = reveal_binding(self.next_reveal());
        binding.named(binding.label, "Change how much the room sees")
    }
}

impl Screen for Presenter {
    fn page(&self, _context: &Context) -> Page<'_> {
        if !self.has_begun {
            return self.invitation();
        }
        activity::titled_page(&self.class.room.activity)
            .aside(format!("{} watching", self.class.turnout.here))
            .spread(Spread::Wall)
            .with(group([
                self.activity().fill(),
                join_info::line(&self.class.join_info),
            ]))
    }

    fn bindings(&self) -> Vec<Binding> {
        let mut bindings = match &self.class.room.activity {
            Activity::Demonstrate(board) => self.board_bindings(board),
            Activity::Vote(vote) => [
                Ballot::bindings(vote),
                vec![CALL_OFF, self.reveal_binding()],
            ]
            .concat(),
            _ => Vec::new(),
        };
        if self.has_begun {
            bindings.push(join_info::HOW_TO_JOIN);
            return bindings;
        }
        bindings.retain(|binding| binding.action != Action::Confirm);
        let hidden = bindings.into_iter().map(Binding::hidden);
        let own = [BEGIN]
            .into_iter()
            .chain(join_info::bindings(&self.class.join_info));
        own.chain(hidden)
            .chain([join_info::HOW_TO_JOIN.hidden()])
            .collect()
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        if join_info::act(action, &self.class.join_info, context) {
            return;
        }
        let had_begun = std::mem::replace(&mut self.has_begun, true);
        let Some(board) = self.board().cloned() else {
            return;
        };
        let is_pointing = self.demonstration.is_pointing();
        match (action, self.class.room.activity.clone()) {
            (Action::Next, _) if !had_begun => {}
            (Action::Next, _) => {
                self.has_begun = false;
                self.demonstration.act(Action::HideCursor, context);
            }
            (Action::Hover(_), _) if !had_begun => self.has_begun = false,
            (Action::Confirm, _) if !had_begun && !is_pointing => {}
            (Action::Reveal, _) => {
                self.demonstration.act(Action::HideCursor, context);
                context.order(Order::SetReveal(self.next_reveal()));
            }
            (Action::Lead(Lead::Demonstrate), _) => demonstration::play(&board, None, context),
            (_, Activity::Vote(vote)) => {
                if let Some(chosen) = self.ballot.act(action, &vote, context) {
                    demonstration::play(&board, Some(chosen), context);
                }
            }
            (Action::Lead(Lead::Vote), _) => context.order(Order::PutToVote),
            (Action::Opponent, _) => context.open(opponents(board)),
            (Action::Confirm, _) if !is_pointing => self.demonstration.point(context),
            _ if positions::BINDINGS.iter().any(|it| it.offers(action)) => {
                if let Some(start) = positions::act(action, &board.game.start(), context) {
                    self.solved(start, context);
                }
            }
            _ => self.demonstration.act(action, context),
        }
    }

    fn picker(&mut self) -> Option<&mut Picker> {
        Some(self.demonstration.picker())
    }

    /// The presenter moves first in the new position. A reveal stage that suited the last one would
    /// give it away.
    fn solved(&mut self, start: Solved, context: &mut Context) {
        context.tell_notes(start.position());
        let computer = self
            .board()
            .and_then(|board| board.computer)
            .map(|_| Player::Second);
        let board = Board {
            computer,
            ..Board::new(SolvedGame::new(start))
        };
        self.demonstration = Demonstration::default();
        context.order(Order::SetReveal(Reveal::None));
        context.order(Order::UpdateBoard(board.into()));
    }

    fn about(&self) -> String {
        let rules = self.board().map(|board| board.game.position().rules_text());
        format!(
            "This window shows only what the room sees, so you can project it. {}",
            rules.unwrap_or_default()
        )
    }

    fn leave_warning(&self, leaving: Action, _context: &Context) -> Option<&'static str> {
        (leaving == Action::Quit && self.class.turnout.here > 0)
            .then_some("End the demonstration? Everyone who is watching is disconnected.")
    }

    fn class_changed(&mut self, class: &Snapshot, _context: &Context) {
        if class.room.round != self.class.room.round {
            self.ballot = Ballot::default();
        }
        self.demonstration.follow(&class.room.activity);
        self.class = class.clone();
    }
}

fn opponents(board: Board) -> Menu {
    let mover = board.game.game().to_move();
    let mut menu = Menu::new("Who plays?");
    for (computer, name, about) in [
        (
            Some(mover.other()),
            "I move next, against the computer",
            "The computer answers each move, and never errs.",
        ),
        (
            Some(mover),
            "The computer moves next",
            "It moves now, and then answers each of your moves.",
        ),
        (None, "I move for both sides", "The computer does not play."),
    ] {
        let board = Board {
            computer,
            ..board.clone()
        };
        menu.add(name, about, move |context| {
            demonstration::play(&board, None, context)
        });
    }
    menu
}
