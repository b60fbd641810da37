//! A game that is checked afterward: no chip was lost, and the result had a cause.

use super::game::GameExercise;
use crate::ai::{Solved, SolvedGame};
use crate::game::Player;
use crate::learn::Ending;
use crate::learn::lesson::Checks;
use crate::learn::quiz::{Exercise, Feedback, Grade, Prompt, Reply, SumEntry, Sums, View};
use crate::play::Reveal;

const TRAY: &str = "The tray holds every chip taken so far.";

enum Stage {
    Playing,
    Trays(Sums),
    Ending,
    /// A mistake, once it has been owned, earns another game.
    Owned,
    Done,
}

pub struct Audit {
    game: GameExercise,
    checks: Checks,
    stage: Stage,
}

impl Audit {
    pub fn new(solved: Solved, checks: Checks, reveal: Reveal, seed: u64) -> Self {
        Self {
            game: GameExercise::to_the_end(solved, reveal, seed),
            checks,
            stage: Stage::Playing,
        }
    }

    fn ending(&self) -> Ending {
        Ending::of(self.game.played(), Player::First)
    }

    fn play(&mut self, reply: Reply) -> Option<Feedback> {
        if self.game.played().position().is_over() {
            self.stage = Stage::Trays(Sums::of(self.game.played()));
            return None;
        }
        let graded = self.game.answer(reply);
        if self.game.played().position().is_over() && self.checks == Checks::Losses {
            self.ask_why_it_was_lost();
        }
        graded
    }

    fn ask_why_it_was_lost(&mut self) {
        self.stage = match self.ending() {
            Ending::Win => Stage::Done,
            Ending::Mistake | Ending::Unavoidable => Stage::Ending,
        };
    }

    fn grade_ending(&mut self, given: Ending) -> Feedback {
        let ending = self.ending();
        match ending {
            _ if given != ending => {}
            Ending::Mistake => self.stage = Stage::Owned,
            Ending::Win | Ending::Unavoidable => self.stage = Stage::Done,
        }
        Feedback::right_if(given == ending, explain_ending(self.game.played()))
    }
}

impl Exercise for Audit {
    fn prompt(&self) -> Option<Prompt> {
        Some(match &self.stage {
            Stage::Playing => self
                .game
                .prompt()
                .unwrap_or(Prompt::go_on("check the game")),
            Stage::Trays(sums) => sums.prompt(),
            Stage::Ending => {
                let endings = Ending::ALL.map(|ending| ending.words().into()).into();
                let index = Ending::ALL.iter().position(|&it| it == self.ending())?;
                let hints = vec![explain_ending(self.game.played())];
                Prompt::choice("How did the game go for you?", endings, hints, index)
            }
            Stage::Owned => Prompt::go_on("play it again"),
            Stage::Done => return None,
        })
    }

    fn answer(&mut self, reply: Reply) -> Option<Feedback> {
        match (&mut self.stage, reply) {
            (Stage::Playing, reply) => self.play(reply),
            (Stage::Trays(sums), Reply::Number(given)) => {
                let graded = sums.grade(given);
                sums.checked += usize::from(graded.grade == Grade::Right);
                if sums.checked == sums.entries.len() {
                    self.ask_why_it_was_lost();
                }
                Some(graded)
            }
            (Stage::Ending, Reply::Choice(index)) => {
                Some(self.grade_ending(*Ending::ALL.get(index)?))
            }
            (Stage::Owned, _) => {
                self.game.restart();
                self.checks = Checks::Losses;
                self.stage = Stage::Playing;
                None
            }
            _ => None,
        }
    }

    fn view(&self) -> Option<View> {
        match &self.stage {
            Stage::Trays(sums) => Some(View::Sums(sums.clone())),
            _ => self.game.view(),
        }
    }
}

impl Sums {
    /// Of a game that the learner started. Each figure is read from the game itself.
    fn of(played: &SolvedGame) -> Self {
        let mut replay = played.game().clone();
        let entry = |event: String, game: &crate::game::Game| SumEntry {
            event,
            pile: game.position().chips() as u64,
            tray: game.tray() as u64,
        };
        replay.retry();
        let retried = entry("You start again".into(), &replay);

        let mut entries = Vec::new();
        let takers = ["You take", "Computer takes"].iter().cycle();
        for (turn, taker) in played.game().turns().iter().zip(takers) {
            replay.redo();
            entries.push(entry(format!("{taker} {}", turn.taken), &replay));
        }
        let start = retried.pile;
        entries.push(retried);
        Self {
            start,
            entries,
            checked: 0,
        }
    }

    fn prompt(&self) -> Prompt {
        let SumEntry { event, pile, tray } = &self.entries[self.checked];
        let words = format!("{event}, and the pile has {pile}. How many are in the tray?");
        let hints = vec![TRAY.into(), format!("Take {pile} from {}.", self.start)];
        Prompt::number(words, hints, *tray)
    }

    fn grade(&self, given: u64) -> Feedback {
        let SumEntry { pile, tray, .. } = self.entries[self.checked];
        let start = self.start;
        if given == tray {
            Feedback::right(format!("{pile} + {tray} = {start}."))
        } else {
            Feedback::wrong(format!("{pile} + {given} is not {start}. {TRAY}"))
        }
    }
}

/// For a game that the learner started, and lost.
fn explain_ending(game: &SolvedGame) -> String {
    if let Some(first_mistake) = game.mistakes(Player::First).next() {
        let turn = &game.game().turns()[first_mistake];
        return format!(
            "{} is W, but you left {}, which is W too.",
            turn.from.number(),
            turn.made.to
        );
    }
    let start = game.game().start().chips();
    format!("{start} is L, and you had to start. No move could win, so it was nobody's mistake.")
}
