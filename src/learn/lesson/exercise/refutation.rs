//! A losing move played out, with the computer's winning reply.

use super::View;
use crate::ai::SolvedGame;
use crate::game::{Move, Player};
use crate::learn::lesson::false_rule::FalseRule;
use crate::learn::lesson::reasons::{one_of_each, piles_to_pair, why_lost};
use crate::play::Reveal;
use crate::text::join;

pub struct Refutation {
    /// A copy, so that the real game waits where it was.
    game: SolvedGame,
    reveal: Reveal,
    pub words: String,
}

impl Refutation {
    /// Of a legal move that gave a win away. It names the false rule that the move fits.
    pub fn of_mistake(game: &SolvedGame, made: Move, reveal: Reveal) -> Self {
        let mut refutation = Self::of_move(game, made, reveal);
        if let Some(rule) = FalseRule::behind(made, game.now()) {
            refutation.words = format!("{} {}", rule.warning(), refutation.words);
        }
        refutation
    }

    /// Of any legal move that does not win.
    pub fn of_move(game: &SolvedGame, made: Move, reveal: Reveal) -> Self {
        let mut game = game.clone();
        game.play(made).ok();
        Self::by_the_computer(game, reveal)
    }

    /// The computer is to move, and can win or has won.
    pub fn by_the_computer(mut game: SolvedGame, mut reveal: Reveal) -> Self {
        let Some(reply) = game.now().winning_moves().next() else {
            let words = "That is the last move, and here it loses.".into();
            return Self {
                game,
                reveal,
                words,
            };
        };
        let before = game.now().clone();
        game.play(reply).ok();
        let why = why_lost(game.now(), "you");
        let mut sentences = Vec::new();
        if piles_to_pair(&before).is_some() && why.reveal.max(reveal) >= Reveal::Binary {
            let odd = one_of_each(before.grundy().unwrap_or(0));
            sentences.push(format!("That left {odd} with no partner."));
        }
        let words = before.position().words(reply);
        sentences.push(format!("The computer chose to {words}."));
        sentences.push(why.words);
        reveal = reveal.max(why.reveal);
        Self {
            game,
            reveal,
            words: join(sentences, " "),
        }
    }

    pub fn view(&self, you: Option<Player>) -> View {
        View::board(&self.game, self.reveal, you)
    }
}
