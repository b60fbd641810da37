//! A whole game against the perfect opponent.

use rand::prelude::*;

use super::TRY_AGAIN;
use super::answer::verdict_hints;
use super::moves::Refutation;
use crate::ai::{Outcome, SeededRng, Solved, SolvedGame};
use crate::game::{Move, Player};
use crate::learn::lesson::reasons::{move_hints, order, why_lost};
use crate::learn::quiz::{Exercise, Feedback, Form, Prompt, Reply, View};
use crate::learn::{Awaiting, Conditions, Match, Rewind};
use crate::play::{Reveal, Rival, Starter};

const SIDES: [&str; 2] = ["I start", "The computer starts"];

/// What becomes of a move that gives the win away.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mistakes {
    /// It is played out, and then taken back.
    AreRefuted,
    Stand,
}

pub struct GameExercise {
    played: Match,
    mistakes: Mistakes,
    refutation: Option<Refutation>,
}

impl GameExercise {
    pub fn to_win(solved: Solved, starter: Starter, reveal: Reveal, seed: u64) -> Self {
        let conditions = Conditions::new(Rival::Perfect, starter, reveal);
        Self {
            played: Match::new(solved, conditions, &mut SeededRng::seed_from_u64(seed)).brisk(),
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
        self.played.game()
    }

    pub fn restart(&mut self) {
        self.played.rewind(Rewind::Retry);
    }

    fn reveal(&self) -> Reveal {
        self.played.conditions().reveal
    }

    fn choose_side(&mut self, side: Player) -> Feedback {
        if side == self.played().favourite() {
            self.played.choose_side(side);
            return Feedback::right("That side can win.");
        }
        if side == Player::First {
            let why = why_lost(self.played().now(), "you").words;
            return Feedback::wrong(format!("Whoever starts here loses. {why}"));
        }
        self.refutation = Some(Refutation::by_the_computer(
            self.played().clone(),
            self.reveal(),
        ));
        Feedback::wrong("Whoever starts here can win.")
    }

    fn play(&mut self, made: Move) -> Option<Feedback> {
        let made = self.played().position().resolve(&made).ok()?;
        if self.mistakes == Mistakes::AreRefuted && !self.played().now().wins(&made) {
            let (refutation, graded) = Refutation::of_mistake(self.played(), made, self.reveal());
            self.refutation = Some(refutation);
            return Some(graded);
        }
        self.played.play(made).ok()?;
        Some(self.reply())
    }

    /// Makes the computer's move if it has one, and tells the news.
    fn reply(&mut self) -> Feedback {
        let mut news = String::new();
        if let Some(reply) = self.played.computers_move() {
            news = format!(
                "The computer chose to {}. ",
                self.played().position().words(&reply)
            );
            self.played.play(reply).ok();
        }
        match self.played.winner() {
            None => Feedback::neither(news.trim_end()),
            _ if self.played.have_you_won() => Feedback::right(news + "You win!"),
            Some(_) => Feedback::neither(news + "The computer wins."),
        }
    }

    fn move_prompt(&self) -> Option<Prompt> {
        let now = self.played().now();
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

impl Exercise for GameExercise {
    fn prompt(&self) -> Option<Prompt> {
        let now = self.played().now();
        if let Some(refutation) = &self.refutation {
            return Some(refutation.prompt(TRY_AGAIN));
        }
        match self.played.turn() {
            Awaiting::Won(_) => None,
            Awaiting::Undecided => {
                let sides = SIDES.map(String::from).into();
                let index = usize::from(now.outcome() == Outcome::Loss);
                Some(Prompt::choice(
                    "Who starts?",
                    sides,
                    verdict_hints(now),
                    index,
                ))
            }
            Awaiting::Person => self.move_prompt(),
            Awaiting::Computer => Some(Prompt::go_on("let the computer start")),
        }
    }

    fn answer(&mut self, reply: Reply) -> Option<Feedback> {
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
        let you = (self.played.turn() != Awaiting::Undecided).then(|| self.played.you());
        Some(match &self.refutation {
            Some(refutation) => refutation.view(you),
            None => View::board(self.played(), self.reveal(), you),
        })
    }
}
