//! How a teacher or a presenter takes a vote through its stages.

use crate::class::{Order, Vote, VoteStage};
use crate::game::Move;
use crate::ui::input::{Action, Binding, keys, moved_cursor};
use crate::ui::screen::Context;

#[derive(Default)]
pub struct Ballot {
    /// Which of the moves that are tied for the lead is to be played.
    tie_choice: usize,
}

pub fn advance(label: &'static str) -> Binding {
    keys::ENTER.named(label, "Go on with the activity")
}

impl Ballot {
    /// The move that Enter will play, once that is what it does.
    pub fn winner(&self, vote: &Vote) -> Option<Move> {
        let leaders = vote.leaders();
        let chosen = leaders.get(self.tie_choice % leaders.len().max(1));
        chosen.cloned().filter(|_| vote.stage == VoteStage::Marked)
    }

    pub fn bindings(vote: &Vote) -> Vec<Binding> {
        let mut bindings = match vote.stage {
            _ if !vote.has_votes() => Vec::new(),
            VoteStage::Open => vec![advance("show the tally")],
            VoteStage::Shown => vec![advance("show winning moves")],
            VoteStage::Marked if vote.leaders().len() > 1 => vec![
                advance("play it"),
                keys::UP_DOWN.named("break the tie", "Choose among the tied moves"),
            ],
            VoteStage::Marked => vec![advance("play the top move")],
        };
        if vote.stage != VoteStage::Open {
            bindings.push(keys::RETRY.named("vote again", "Vote again, and compare"));
        }
        bindings
    }

    /// Returns the move to play, once the vote has been through its stages.
    pub fn act(&mut self, action: Action, vote: &Vote, context: &mut Context) -> Option<Move> {
        match (action, self.winner(vote)) {
            (Action::Confirm, Some(chosen)) => return Some(chosen),
            (Action::Confirm, None) => context.order(Order::Advance),
            (Action::Retry, _) => context.order(Order::VoteAgain),
            _ => self.tie_choice = moved_cursor(self.tie_choice, vote.leaders().len(), action),
        }
        None
    }
}
