//! Inventing a game of two piles, and finding its pattern.

use rand::prelude::*;

use super::game::GameExercise;
use super::grid::GridExercise;
use crate::ai::{Outcome, SeededRng, Solved};
use crate::game::figure::Square;
use crate::game::{Pile, Position, Rule};
use crate::learn::lesson::solved_grid::SolvedGrid;
use crate::learn::quiz::{Exercise, Feedback, Form, Prompt, Reply, View, each_square_to};
use crate::play::{Reveal, Starter};
use crate::text::{ORDINALS, join};

/// The most that an invented move may take from one pile.
const MAX_TAKEN: u64 = 3;
/// The learner looks for the pattern in a grid this large.
const PATTERN_CORNER: Square = Square { x: 9, y: 9 };

/// What a move takes from each of the two piles.
type Amounts = [u64; 2];

/// The learner chooses the moves of a game, marks its first squares, guesses some further ones from
/// the pattern, and then plays it.
pub struct Invention {
    /// A game to be like: it has as many moves, and the squares are marked up to its pair.
    model: Position,
    moves: Vec<Amounts>,
    stage: Stage,
    rng: SeededRng,
}

enum Stage {
    /// Holds what the next move takes from the first pile, once that has been chosen.
    Choosing(Option<u64>),
    Marking(GridExercise),
    Guessing(GridExercise),
    Playing(Box<GameExercise>),
}

impl Invention {
    pub fn new(model: &Solved, rng: &mut SeededRng) -> Self {
        Self {
            model: model.position().clone(),
            moves: Vec::new(),
            stage: Stage::Choosing(None),
            rng: SeededRng::seed_from_u64(rng.random()),
        }
    }

    fn corner(&self) -> Square {
        Square::of(self.model.piles()[0].state())
    }

    fn moves_wanted(&self) -> usize {
        self.model.moves().count()
    }

    /// A move that the game does not have yet. `first` is what it must take from the first pile.
    fn suggestion(&self, first: Option<u64>) -> Option<Amounts> {
        let all = (0..=MAX_TAKEN).flat_map(|b| (0..=MAX_TAKEN).map(move |a| [a, b]));
        let mut new = all.skip(1).filter(|amounts| !self.moves.contains(amounts));
        new.find(|&[a, _]| first.is_none_or(|first| first == a))
    }

    /// The rule as the editor has it. There is at least one move.
    fn source(&self) -> String {
        let less = |name: &str, amount: u64| match amount {
            0 => name.to_owned(),
            _ => format!("{name}-{amount}"),
        };
        let results = self.moves.iter();
        let results = results.map(|&[a, b]| format!("({},{})", less("a", a), less("b", b)));
        format!("(a,b): {}", join(results, "; "))
    }

    fn solved_up_to(&self, corner: Square) -> Option<SolvedGrid> {
        let rule = Rule::written(&self.source()).ok()?;
        SolvedGrid::new(&rule, self.model.convention(), corner)
    }

    fn choose(&mut self, first: Option<u64>, amount: u64) -> Option<Feedback> {
        let amounts = match first {
            _ if amount > MAX_TAKEN => {
                return Some(Feedback::unread(format!(
                    "Choose a number from 0 to {MAX_TAKEN}."
                )));
            }
            None if self.suggestion(Some(amount)).is_none() => {
                return Some(Feedback::unread(
                    "Your game has every such move. Choose another number.",
                ));
            }
            None => {
                self.stage = Stage::Choosing(Some(amount));
                return Some(Feedback::neither(format!(
                    "The move takes {amount} from pile a."
                )));
            }
            Some(first) => [first, amount],
        };
        if amounts == [0, 0] {
            return Some(Feedback::unread("A move must take at least one chip."));
        } else if self.moves.contains(&amounts) {
            return Some(Feedback::unread(
                "Your game has that move. Choose another number.",
            ));
        }
        self.moves.push(amounts);
        self.stage = match self.moves.len() < self.moves_wanted() {
            true => Stage::Choosing(None),
            false => Stage::Marking(GridExercise::new(self.solved_up_to(self.corner())?)),
        };
        Some(Feedback::neither(format!(
            "Your rule is now {}.",
            self.source()
        )))
    }

    /// A game from the furthest square that the learner can win.
    fn game(&mut self) -> Option<GameExercise> {
        let solved = self.solved_up_to(PATTERN_CORNER)?;
        let wins = each_square_to(PATTERN_CORNER).filter(|&it| solved.outcome(it) == Outcome::Win);
        let start = wins.max_by_key(|square| square.x + square.y)?;
        let pile = Pile::new(solved.rule, start.state()).ok()?;
        let game = Solved::new(Position::new(vec![pile], solved.convention).ok()?).ok()?;
        Some(GameExercise::to_win(
            game,
            Starter::Me,
            Reveal::Sum,
            self.rng.random(),
        ))
    }
}

impl Exercise for Invention {
    fn prompt(&self) -> Option<Prompt> {
        let first = match &self.stage {
            Stage::Choosing(first) => *first,
            Stage::Marking(grid) => {
                return grid
                    .prompt()
                    .or(Some(Prompt::go_on("see more of the grid")));
            }
            Stage::Guessing(grid) => {
                return grid.prompt().or(Some(Prompt::go_on("play your game")));
            }
            Stage::Playing(game) => return game.prompt(),
        };
        let [a, b] = self.suggestion(first)?;
        let nth = ORDINALS[self.moves.len()];
        let (words, suggested) = match first {
            None => (
                format!("Invent your {nth} move. How many chips does it take from pile a"),
                a,
            ),
            Some(_) => (
                format!("How many chips does your {nth} move take from pile b"),
                b,
            ),
        };
        let words = format!("{words}? Choose from 0 to {MAX_TAKEN}.");
        let hints = vec![
            "No answer is wrong, so long as the move is new and takes at least one chip.".into(),
            format!("You could choose {suggested}."),
        ];
        Some(Prompt::new(
            words,
            Form::Number,
            hints,
            Reply::Number(suggested),
        ))
    }

    fn answer(&mut self, reply: Reply) -> Option<Feedback> {
        self.stage = match (&mut self.stage, reply) {
            (&mut Stage::Choosing(first), Reply::Number(amount)) => {
                return self.choose(first, amount);
            }
            (Stage::Choosing(_), _) => return None,
            (Stage::Marking(_), Reply::GoOn) => {
                let solved = self.solved_up_to(PATTERN_CORNER)?;
                Stage::Guessing(GridExercise::guessing(solved, &mut self.rng))
            }
            (Stage::Guessing(_), Reply::GoOn) => Stage::Playing(self.game()?.into()),
            (Stage::Marking(grid) | Stage::Guessing(grid), reply) => return grid.answer(reply),
            (Stage::Playing(game), reply) => return game.answer(reply),
        };
        None
    }

    fn view(&self) -> Option<View> {
        match &self.stage {
            Stage::Choosing(_) => None,
            Stage::Marking(grid) | Stage::Guessing(grid) => grid.view(),
            Stage::Playing(game) => game.view(),
        }
    }
}
