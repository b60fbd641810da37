//! Finding one winning move or all of them, trying a few moves, and playing out a move that loses.

use std::collections::BTreeSet;

use super::TRY_AGAIN;
use crate::ai::{Outcome, Solved, SolvedGame};
use crate::game::{Move, Pile, Player};
use crate::learn::lesson::deal::FalseRule;
use crate::learn::lesson::reasons::{
    Players, move_as_sentence, move_hints, nim_piles, one_of_each, piles_to_pair, why_lost,
};
use crate::learn::lesson::{TRIES, Wanted};
use crate::learn::quiz::{Exercise, Feedback, Form, Prompt, Reply, View};
use crate::play::Reveal;
use crate::text::join;

pub struct MoveExercise {
    game: SolvedGame,
    wanted: Wanted,
    needed: usize,
    found: BTreeSet<Move>,
    reveal: Reveal,
    refutation: Option<Refutation>,
}

impl MoveExercise {
    pub fn new(solved: Solved, wanted: Wanted, reveal: Reveal) -> Self {
        let needed = match wanted {
            Wanted::OneThatWins => 1,
            Wanted::AllThatWin => solved.winning_moves().count(),
            Wanted::AnyThree => solved.position().moves().take(TRIES).count(),
        };
        Self {
            game: SolvedGame::new(solved),
            wanted,
            needed,
            found: BTreeSet::new(),
            reveal,
            refutation: None,
        }
    }

    fn words(&self) -> String {
        let task = match (self.wanted, self.found.len()) {
            _ if self.needed == 1 => return "Your move.".into(),
            (Wanted::AnyThree, 0) => "Try a move",
            (Wanted::AnyThree, _) => "Choose a different move",
            (_, 0) => "Find a winning move",
            _ => "Find a different winning move",
        };
        format!("{task} ({} of {}).", self.found.len() + 1, self.needed)
    }

    fn grade(&mut self, made: Move) -> Option<Feedback> {
        let now = self.game.now();
        let made = now.position().resolve(&made).ok()?;
        let next = now.after(made.clone()).ok()?;
        let is_a_win = next.outcome() == Outcome::Loss;
        let counts = is_a_win || self.wanted == Wanted::AnyThree;
        if counts && !self.found.insert(now.position().listed_form(&made)) {
            return Some(Feedback::neither(
                "You have already made that move. Choose a different one.",
            ));
        }
        if is_a_win {
            return Some(self.win_with(made, &next));
        }
        let (refutation, feedback) = if counts {
            let (refutation, words) = Refutation::of_move(&self.game, made, self.reveal);
            (refutation, Feedback::neither(words))
        } else {
            Refutation::of_mistake(&self.game, made, self.reveal)
        };
        self.refutation = Some(refutation);
        Some(feedback)
    }

    /// Where more moves are wanted, the board stays as it is.
    fn win_with(&mut self, made: Move, next: &Solved) -> Feedback {
        let position = self.game.position();
        let words = position.move_words(&made).past();
        match self.wanted {
            Wanted::OneThatWins => {
                self.game.play(made).ok();
                let why = why_lost(next, Players::THE_COMPUTER_LOSES).words;
                Feedback::right(format!("You {words}. {why}"))
            }
            Wanted::AllThatWin => {
                let found = self.found.iter().map(|made| position.words(made));
                Feedback::right(format!("Winning moves so far: {}.", join(found, "; ")))
            }
            Wanted::AnyThree => Feedback::right(format!("You {words}. That move wins.")),
        }
    }
}

impl Exercise for MoveExercise {
    fn prompt(&self) -> Option<Prompt> {
        let is_replying = self
            .refutation
            .as_ref()
            .is_some_and(|it| !it.is_played_out());
        if self.found.len() >= self.needed && !is_replying {
            return None;
        }
        let now = self.game.now();
        let is_new = |made: &Move| !self.found.contains(made);
        let (next, hints) = match (self.wanted, &self.refutation) {
            (Wanted::AnyThree, Some(tried)) => return Some(tried.prompt("try another move")),
            (_, Some(refutation)) => return Some(refutation.prompt(TRY_AGAIN)),
            (Wanted::AnyThree, None) => {
                let next = now.position().moves().find(is_new)?;
                let any = "Any move that you have not tried will do.".into();
                (next.clone(), vec![any, move_as_sentence(now, &next)])
            }
            (_, None) => {
                let next = now.winning_moves().find(is_new)?;
                (next.clone(), move_hints(now, &next))
            }
        };
        Some(Prompt::for_move(self.words(), hints, next))
    }

    fn answer(&mut self, reply: Reply) -> Option<Feedback> {
        match reply {
            Reply::Move(made) => self.grade(made),
            Reply::GoOn => self.refutation.as_mut()?.make_the_reply(),
            Reply::TakeBack => {
                self.refutation = None;
                None
            }
            _ => None,
        }
    }

    fn view(&self) -> Option<View> {
        Some(match &self.refutation {
            Some(refutation) => refutation.view(None),
            None => View::board(&self.game, self.reveal, None),
        })
    }
}

/// A losing move and the computer's reply to it, which are played out and then taken back.
pub struct Refutation {
    /// A copy, so that the real game waits where it was.
    game: SolvedGame,
    reveal: Reveal,
    /// The computer's reply, until it has been made.
    reply: Option<Move>,
}

impl Refutation {
    /// Refutes a legal move that gave a win away. The feedback names the false rule that it fits.
    pub fn of_mistake(game: &SolvedGame, made: Move, reveal: Reveal) -> (Self, Feedback) {
        let (refutation, mut words) = Self::of_move(game, made.clone(), reveal);
        if let Some(rule) = FalseRule::behind(&made, game.now()) {
            words = format!("{words} {}", rule.warning());
        }
        (refutation, Feedback::wrong(words))
    }

    /// Refutes any legal move that does not win, and says what the move has done.
    fn of_move(game: &SolvedGame, made: Move, reveal: Reveal) -> (Self, String) {
        let chosen = format!("You {}.", game.position().move_words(&made).past());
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
        let needed = left.map_or(reveal, |left| why_lost(&left, Players::YOU_LOSE).reveal);
        Self {
            game,
            reveal: match reveal {
                // The reason may need groups or traps, which the panel alone does not show.
                Reveal::Panel if needed.shows_groups() => needed,
                _ => reveal.max(needed),
            },
            reply,
        }
    }

    fn is_played_out(&self) -> bool {
        self.reply.is_none()
    }

    /// `afterward` says what follows once the refutation is played out.
    pub fn prompt(&self, afterward: &str) -> Prompt {
        if self.is_played_out() {
            Prompt::new(afterward, Form::GoOn, Vec::new(), Reply::TakeBack)
        } else {
            Prompt::go_on("see the computer's reply")
        }
    }

    pub fn make_the_reply(&mut self) -> Option<Feedback> {
        let reply = self.reply.take()?;
        let words = self.game.position().move_words(&reply).past();
        self.game.play(reply).ok()?;
        let why = why_lost(self.game.now(), Players::YOU_LOSE).words;
        Some(Feedback::neither(format!("The computer {words}. {why}")))
    }

    pub fn view(&self, you: Option<Player>) -> View {
        View::board(&self.game, self.reveal, you)
    }
}

/// What is wrong with leaving a winning position, where that can be seen on the board.
fn flaw(left: &Solved, reveal: Reveal) -> Option<String> {
    if left.position().is_over() {
        return Some("That was the last move, and in this game the last move loses.".into());
    }
    nim_piles(left)?;
    if piles_to_pair(left).is_some() && reveal.shows_groups() {
        let odd = one_of_each(left.grundy()?);
        return Some(format!("That leaves {odd} with no partner."));
    }
    match Vec::from_iter(left.position().live_piles().map(Pile::chips))[..] {
        [one, other] => Some(format!(
            "That leaves piles of {one} and {other}, which are not equal."
        )),
        _ => None,
    }
}
