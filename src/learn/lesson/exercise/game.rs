//! A whole game against the perfect opponent.

use rand::prelude::*;

use super::answer::verdict_hints;
use super::refutation::Refutation;
use super::{Exercise, Form, Graded, Prompt, Reply, TRY_AGAIN, View};
use crate::ai::{Outcome, SeededRng, Solved, SolvedGame};
use crate::game::{Move, Player};
use crate::learn::lesson::reasons::{move_hints, order, why_lost};
use crate::play::{Reveal, Starter};

const MOVES_CONSIDERED: usize = 4_000;
const SIDES: [&str; 2] = ["I start", "The computer starts"];

/// What becomes of a move that gives the win away.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mistakes {
    /// It is played out, and then taken back.
    AreRefuted,
    Stand,
}

pub struct Game {
    game: SolvedGame,
    /// `None` while the learner is still choosing.
    you: Option<Player>,
    rng: SeededRng,
    reveal: Reveal,
    mistakes: Mistakes,
    refutation: Option<Refutation>,
}

impl Game {
    pub fn to_win(solved: Solved, starter: Starter, reveal: Reveal, seed: u64) -> Self {
        let mut rng = SeededRng::seed_from_u64(seed);
        Self {
            game: SolvedGame::new(solved),
            you: starter.side(&mut rng),
            rng,
            reveal,
            mistakes: Mistakes::AreRefuted,
            refutation: None,
        }
    }

    /// The learner starts, and may lose.
    pub fn to_the_end(solved: Solved, reveal: Reveal, seed: u64) -> Self {
        Self {
            mistakes: Mistakes::Stand,
            ..Self::to_win(solved, Starter::Me, reveal, seed)
        }
    }

    pub fn played(&self) -> &SolvedGame {
        &self.game
    }

    pub fn restart(&mut self) {
        self.game = SolvedGame::new(self.game.start());
    }

    fn choose_side(&mut self, side: Player) -> Graded {
        if side == self.game.favourite() {
            self.you = Some(side);
            return Graded::right("That side can win.");
        }
        if side == Player::First {
            let why = why_lost(self.game.now(), "you").words;
            return Graded::wrong(format!("Whoever starts here loses. {why}"));
        }
        self.refutation = Some(Refutation::by_the_computer(self.game.clone(), self.reveal));
        Graded::wrong("Whoever starts here can win.")
    }

    fn play(&mut self, made: Move) -> Option<Graded> {
        let made = self.game.position().resolve(&made).ok()?;
        if self.mistakes == Mistakes::AreRefuted && !self.game.now().wins(&made) {
            let (refutation, graded) = Refutation::of_mistake(&self.game, made, self.reveal);
            self.refutation = Some(refutation);
            return Some(graded);
        }
        self.game.play(made).ok()?;
        Some(self.reply())
    }

    /// Where it cannot win, the usual opponent takes one chip at a time, which makes a long game
    /// and a dull one. This one takes any amount, but ends no pile while it has the choice.
    fn computers_move(&mut self) -> Option<Move> {
        let (now, position) = (self.game.now(), self.game.position());
        let keeps_the_pile = |made: &Move| !position.piles()[made.pile].is_ended_by(&made.to);
        let moves = || position.moves().take(MOVES_CONSIDERED);
        let winning = now.winning_moves().next();
        winning
            .or_else(|| moves().filter(keeps_the_pile).choose(&mut self.rng))
            .or_else(|| moves().choose(&mut self.rng))
    }

    /// Makes the computer's move if it has one, and tells the news.
    fn reply(&mut self) -> Graded {
        let mut news = String::new();
        if let Some(reply) = self.computers_move() {
            news = format!(
                "The computer chose to {}. ",
                self.game.position().words(&reply)
            );
            self.game.play(reply).ok();
        }
        match self.game.game().winner() {
            None => Graded::neither(news.trim_end()),
            winner if winner == self.you => Graded::right(news + "You win!"),
            Some(_) => Graded::neither(news + "The computer wins."),
        }
    }

    fn move_prompt(&self) -> Option<Prompt> {
        let now = self.game.now();
        let (best, hints) = match now.winning_moves().next() {
            Some(winning) => (winning.clone(), move_hints(now, &winning)),
            None => {
                let any = now.position().moves().next()?;
                let hopeless = "No move wins against best play, so any will do.".into();
                (any.clone(), vec![hopeless, order(now, &any)])
            }
        };
        Some(Prompt {
            words: "Your move.".into(),
            form: Form::Move,
            hints,
            solution: Reply::Move(best),
        })
    }
}

impl Exercise for Game {
    fn prompt(&self) -> Option<Prompt> {
        let now = self.game.now();
        if let Some(refutation) = &self.refutation {
            return Some(refutation.prompt(TRY_AGAIN));
        }
        match self.you {
            _ if now.position().is_over() => None,
            None => {
                let sides = SIDES.map(String::from).into();
                let index = usize::from(now.outcome() == Outcome::Loss);
                Some(Prompt::choice(
                    "Who starts?",
                    sides,
                    verdict_hints(now),
                    index,
                ))
            }
            Some(you) if you == self.game.game().to_move() => self.move_prompt(),
            Some(_) => Some(Prompt::go_on("let the computer start")),
        }
    }

    fn answer(&mut self, reply: Reply) -> Option<Graded> {
        match (reply, &mut self.refutation) {
            (Reply::Choice(turn), _) => Some(self.choose_side(Player::after(turn))),
            (Reply::Move(made), _) => self.play(made),
            (Reply::GoOn, Some(refutation)) => refutation.make_the_reply(),
            (Reply::GoOn, None) => Some(self.reply()),
            (Reply::TakeBack, _) => {
                self.refutation = None;
                None
            }
            _ => None,
        }
    }

    fn view(&self) -> Option<View> {
        Some(match &self.refutation {
            Some(refutation) => refutation.view(self.you),
            None => View::board(&self.game, self.reveal, self.you),
        })
    }
}
