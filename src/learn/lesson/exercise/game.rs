//! A whole game against the perfect opponent, and the audit that may follow it.

use rand::prelude::*;

use super::TRY_AGAIN;
use super::moves::Refutation;
use super::question::verdict_hints;
use crate::ai::{Outcome, SeededRng, Solved, SolvedGame};
use crate::game::{Game, Move, Player};
use crate::learn::lesson::Checks;
use crate::learn::lesson::reasons::{Players, move_as_sentence, move_hints, why_lost};
use crate::learn::quiz::{Exercise, Feedback, Prompt, Reply, SumEntry, Sums, View};
use crate::learn::{Awaiting, Conditions, Ending, Match, Rewind};
use crate::play::{Reveal, Rival, Starter};

pub struct GameExercise {
    played: Match,
    /// Whether a move that gives the win away is played out and then taken back.
    refutes_mistakes: bool,
    refutation: Option<Refutation>,
}

impl GameExercise {
    pub fn to_win(solved: Solved, starter: Starter, reveal: Reveal, seed: u64) -> Self {
        let conditions = Conditions::new(Rival::PERFECT, starter, reveal);
        Self {
            played: Match::new(solved, conditions, &mut SeededRng::seed_from_u64(seed)).brisk(),
            refutes_mistakes: true,
            refutation: None,
        }
    }

    fn played(&self) -> &SolvedGame {
        self.played.game()
    }

    fn reveal(&self) -> Reveal {
        self.played.conditions().reveal
    }

    fn choose_side(&mut self, side: Player) -> Feedback {
        if side == self.played().favourite() {
            self.played.choose_side(side);
            return Feedback::right("You can win that way.");
        }
        if side == Player::First {
            let why = why_lost(self.played().now(), Players::YOU_LOSE).words;
            return Feedback::wrong(format!("Whoever starts here loses. {why}"));
        }
        self.refutation = Some(Refutation::by_the_computer(
            self.played().clone(),
            self.reveal(),
        ));
        Feedback::wrong("Whoever starts here can win, so you should start.")
    }

    fn play(&mut self, made: Move) -> Option<Feedback> {
        let made = self.played().position().resolve(&made).ok()?;
        if self.refutes_mistakes && !self.played().now().wins(&made) {
            let (refutation, feedback) = Refutation::of_mistake(self.played(), made, self.reveal());
            self.refutation = Some(refutation);
            return Some(feedback);
        }
        self.played.play(made).ok()?;
        Some(self.reply())
    }

    /// Makes the computer's move if it has one, and tells the news.
    fn reply(&mut self) -> Feedback {
        let mut news = String::new();
        if let Some(reply) = self.played.computers_move() {
            news = format!(
                "The computer {}. ",
                self.played().position().move_words(&reply).past()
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
                let hopeless = "You are in a trap, so no move wins. Make any move.".into();
                (any.clone(), vec![hopeless, move_as_sentence(now, &any)])
            }
        };
        Some(Prompt::for_move("Your move.", hints, best))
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
                let sides = vec!["I start".into(), "The computer starts".into()];
                let index = usize::from(now.outcome() == Outcome::Loss);
                let hints = verdict_hints(now);
                Some(Prompt::choice("Who starts?", sides, hints, index))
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
                // The learner may have to answer the computer's move, so it is told again.
                let words = self.played().game().last_move_words()?.past();
                Some(Feedback::neither(format!("The computer {words}.")))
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

/// A game that is checked afterward: no chip was lost, and the result had a cause.
pub struct Audit {
    game: GameExercise,
    checks: Checks,
    stage: AuditStage,
}

enum AuditStage {
    Playing,
    Trays(Sums),
    Ending,
    /// The learner has admitted a mistake, which earns another game.
    Owned,
    Done,
}

impl Audit {
    pub fn new(solved: Solved, checks: Checks, reveal: Reveal, seed: u64) -> Self {
        let mut game = GameExercise::to_win(solved, Starter::Me, reveal, seed);
        game.refutes_mistakes = false;
        Self {
            game,
            checks,
            stage: AuditStage::Playing,
        }
    }

    fn ending(&self) -> Ending {
        Ending::of(self.game.played(), Player::First)
    }

    fn play(&mut self, reply: Reply) -> Option<Feedback> {
        if self.game.played().position().is_over() {
            self.stage = AuditStage::Trays(Sums::of(self.game.played()));
            return None;
        }
        let feedback = self.game.answer(reply);
        if self.game.played().position().is_over() && self.checks == Checks::Losses {
            self.ask_why_it_was_lost();
        }
        feedback
    }

    fn ask_why_it_was_lost(&mut self) {
        self.stage = match self.ending() {
            Ending::Win => AuditStage::Done,
            Ending::Mistake | Ending::Unavoidable => AuditStage::Ending,
        };
    }

    fn grade_ending(&mut self, given: Ending) -> Feedback {
        let ending = self.ending();
        match ending {
            _ if given != ending => {}
            Ending::Mistake => self.stage = AuditStage::Owned,
            Ending::Win | Ending::Unavoidable => self.stage = AuditStage::Done,
        }
        Feedback::right_if(given == ending, explain_ending(self.game.played()))
    }
}

impl Exercise for Audit {
    fn prompt(&self) -> Option<Prompt> {
        Some(match &self.stage {
            AuditStage::Playing => self
                .game
                .prompt()
                .unwrap_or(Prompt::go_on("check the game")),
            AuditStage::Trays(sums) => sums.prompt(),
            AuditStage::Ending => {
                let endings = Ending::ALL.map(|ending| ending.words().into()).into();
                let index = Ending::ALL.iter().position(|&it| it == self.ending())?;
                let hints = vec![explain_ending(self.game.played())];
                Prompt::choice("How did the game go for you?", endings, hints, index)
            }
            AuditStage::Owned => Prompt::go_on("play it again"),
            AuditStage::Done => return None,
        })
    }

    fn answer(&mut self, reply: Reply) -> Option<Feedback> {
        match (&mut self.stage, reply) {
            (AuditStage::Playing, reply) => self.play(reply),
            (AuditStage::Trays(sums), Reply::Number(given)) => {
                let feedback = sums.grade(given);
                sums.checked += usize::from(feedback.is_right());
                if sums.checked == sums.entries.len() {
                    self.ask_why_it_was_lost();
                }
                Some(feedback)
            }
            (AuditStage::Ending, Reply::Choice(index)) => {
                Some(self.grade_ending(*Ending::ALL.get(index)?))
            }
            (AuditStage::Owned, _) => {
                self.game.played.rewind(Rewind::Retry);
                self.checks = Checks::Losses;
                self.stage = AuditStage::Playing;
                None
            }
            _ => None,
        }
    }

    fn view(&self) -> Option<View> {
        match &self.stage {
            AuditStage::Trays(sums) => Some(View::Sums(sums.clone())),
            _ => self.game.view(),
        }
    }
}

const TRAY_HINT: &str = "The tray holds every chip taken so far.";

impl Sums {
    /// Reads each pile and tray from a game that the learner started.
    fn of(played: &SolvedGame) -> Self {
        let mut replay = played.game().clone();
        let entry = |event: String, game: &Game| SumEntry {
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
        let words = format!("{event}. The pile has {pile}. How many chips are in the tray?");
        let hints = vec![
            TRAY_HINT.into(),
            format!("What is {} - {pile}?", self.start),
        ];
        Prompt::number(words, hints, *tray)
    }

    fn grade(&self, given: u64) -> Feedback {
        let SumEntry { pile, tray, .. } = self.entries[self.checked];
        let start = self.start;
        if given == tray {
            Feedback::right(format!("{pile} + {tray} = {start}."))
        } else {
            Feedback::wrong(format!("{pile} + {given} is not {start}. {TRAY_HINT}"))
        }
    }
}

/// Says why the learner lost a game that they started.
fn explain_ending(game: &SolvedGame) -> String {
    if let Some(first_mistake) = game.mistakes(Player::First).next() {
        let turn = &game.game().turns()[first_mistake];
        return format!(
            "You could have won from {}. But you left {}, which is not a trap.",
            turn.from.number(),
            turn.made.to
        );
    }
    let start = game.game().start().chips();
    format!(
        "You had to start from {start}, which is a trap. No move could win, so you made \
     no mistake."
    )
}
