//! A whole game against the perfect opponent.

use super::answer::verdict_hints;
use super::refutation::Refutation;
use super::{Exercise, Form, Graded, Prompt, Reply, View};
use crate::ai::{Opponent, Outcome, Solved, SolvedGame, Strength};
use crate::game::{Move, Player};
use crate::learn::lesson::reasons::{move_hints, order, why_lost};
use crate::play::{Reveal, Starter};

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
    computer: Opponent,
    reveal: Reveal,
    mistakes: Mistakes,
    refutation: Option<Refutation>,
}

impl Game {
    pub fn to_win(solved: Solved, starter: Starter, reveal: Reveal, seed: u64) -> Self {
        let you = match starter {
            Starter::Me => Some(Player::First),
            Starter::Computer => Some(Player::Second),
            Starter::Ask | Starter::Random => None,
        };
        Self {
            game: SolvedGame::new(solved),
            you,
            computer: Opponent::new(Strength::Perfect, seed),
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
        let refutation = Refutation::by_the_computer(self.game.clone(), self.reveal);
        let graded = Graded::wrong(format!("Whoever starts here wins. {}", refutation.words));
        self.refutation = Some(refutation);
        graded
    }

    fn play(&mut self, made: Move) -> Option<Graded> {
        self.game.position().check(made).ok()?;
        if self.mistakes == Mistakes::AreRefuted && !self.game.now().wins(made) {
            let refutation = Refutation::of_mistake(&self.game, made, self.reveal);
            let graded = Graded::wrong(&refutation.words);
            self.refutation = Some(refutation);
            return Some(graded);
        }
        self.game.play(made).ok()?;
        Some(self.reply())
    }

    /// Makes the computer's move if it has one, and tells the news.
    fn reply(&mut self) -> Graded {
        let mut news = String::new();
        if let Some(reply) = self.computer.choose(self.game.now()) {
            news = format!(
                "The computer chose to {}. ",
                self.game.position().words(reply)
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
            Some(winning) => (winning, move_hints(now, winning)),
            None => {
                let any = now.position().moves().next()?;
                let hopeless = "No move wins against best play, so any will do.".into();
                (any, vec![hopeless, order(now, any)])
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
        match self.you {
            _ if self.refutation.is_some() => Some(Prompt::go_on("try again")),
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
        if self.refutation.take().is_some() {
            return None;
        }
        match reply {
            Reply::Choice(turn) => Some(self.choose_side(Player::after(turn))),
            Reply::Move(made) => self.play(made),
            Reply::GoOn => Some(self.reply()),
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
