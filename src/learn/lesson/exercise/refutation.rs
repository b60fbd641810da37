//! A losing move played out: first what it leaves, and then the computer's winning reply.

use crate::ai::{Solved, SolvedGame};
use crate::game::{Move, Pile, Player};
use crate::learn::lesson::false_rule::FalseRule;
use crate::learn::lesson::reasons::{nim_piles, one_of_each, piles_to_pair, why_lost};
use crate::learn::quiz::{Feedback, Prompt, Reply, View};
use crate::play::Reveal;

pub struct Refutation {
    /// A copy, so that the real game waits where it was.
    game: SolvedGame,
    reveal: Reveal,
    /// The computer's, until it has been made.
    reply: Option<Move>,
}

impl Refutation {
    /// Of a legal move that gave a win away. The grade names the false rule that the move fits.
    pub fn of_mistake(game: &SolvedGame, made: Move, reveal: Reveal) -> (Self, Feedback) {
        let (refutation, mut words) = Self::of_move(game, made.clone(), reveal);
        if let Some(rule) = FalseRule::behind(&made, game.now()) {
            words = format!("{words} {}", rule.warning());
        }
        (refutation, Feedback::wrong(words))
    }

    /// Of any legal move that does not win, with what the move has done.
    pub fn of_move(game: &SolvedGame, made: Move, reveal: Reveal) -> (Self, String) {
        let chosen = format!("You chose to {}.", game.position().words(&made));
        let mut game = game.clone();
        game.play(made).ok();
        let refutation = Self::by_the_computer(game, reveal);
        let words = match flaw(refutation.game.now(), refutation.reveal) {
            Some(flaw) => format!("{chosen} {flaw}"),
            None => chosen,
        };
        (refutation, words)
    }

    /// The computer is to move, and can win or has won. The board shows as much as its reason needs.
    pub fn by_the_computer(game: SolvedGame, reveal: Reveal) -> Self {
        let reply = game.now().winning_moves().next();
        let left = reply.clone().and_then(|reply| game.now().after(reply).ok());
        let needed = left.map_or(reveal, |left| why_lost(&left, "you").reveal);
        Self {
            game,
            reveal: reveal.max(needed),
            reply,
        }
    }

    pub fn is_played_out(&self) -> bool {
        self.reply.is_none()
    }

    /// `afterward` is what follows once it is played out.
    pub fn prompt(&self, afterward: &str) -> Prompt {
        if !self.is_played_out() {
            return Prompt::go_on("see the computer's reply");
        }
        Prompt {
            solution: Reply::TakeBack,
            ..Prompt::go_on(afterward)
        }
    }

    pub fn make_the_reply(&mut self) -> Option<Feedback> {
        let reply = self.reply.take()?;
        let words = self.game.position().words(&reply);
        self.game.play(reply).ok()?;
        let why = why_lost(self.game.now(), "you").words;
        Some(Feedback::neither(format!(
            "The computer chose to {words}. {why}"
        )))
    }

    pub fn view(&self, you: Option<Player>) -> View {
        View::board(&self.game, self.reveal, you)
    }
}

/// What is wrong with leaving a position that is W, where that can be seen on the board.
fn flaw(left: &Solved, reveal: Reveal) -> Option<String> {
    if left.position().is_over() {
        return Some("That is the last move, and here it loses.".into());
    }
    nim_piles(left)?;
    if piles_to_pair(left).is_some() && reveal >= Reveal::Groups {
        let odd = one_of_each(left.grundy()?);
        return Some(format!("That leaves {odd} with no partner."));
    }
    match Vec::from_iter(left.position().live_piles().map(Pile::chips))[..] {
        [one, other] => Some(format!(
            "That leaves {one} and {other}, which do not match."
        )),
        _ => None,
    }
}
