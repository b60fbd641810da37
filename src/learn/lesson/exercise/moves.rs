//! Finding a winning move, finding them all, or trying a few to see what happens.

use std::collections::BTreeSet;

use super::refutation::Refutation;
use super::{Exercise, Form, Graded, Prompt, Reply, View};
use crate::ai::{Solved, SolvedGame};
use crate::game::Move;
use crate::learn::lesson::reasons::{move_hints, order, why_lost};
use crate::learn::lesson::{TRIES, Wanted};
use crate::play::Reveal;

pub struct Moves {
    game: SolvedGame,
    wanted: Wanted,
    needed: usize,
    found: BTreeSet<Move>,
    reveal: Reveal,
    refutation: Option<Refutation>,
}

impl Moves {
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
        let noun = match self.wanted {
            _ if self.needed == 1 => return "Your move.".into(),
            Wanted::AnyThree => "Try",
            Wanted::OneThatWins | Wanted::AllThatWin => "Winning move",
        };
        format!("{noun} {} of {}.", self.found.len() + 1, self.needed)
    }

    fn grade(&mut self, made: Move) -> Option<Graded> {
        let now = self.game.now();
        let next = now.after(made).ok()?;
        let is_a_win = now.wins(made);
        let counts = is_a_win || self.wanted == Wanted::AnyThree;
        if counts && !self.found.insert(now.position().listed_form(made)) {
            return Some(Graded::neither("You have that one already. Try another."));
        }
        let chosen = format!("You chose to {}.", now.position().words(made));
        if is_a_win {
            if self.wanted == Wanted::OneThatWins {
                self.game.play(made).ok();
            }
            let why = why_lost(&next, "the computer").words;
            return Some(Graded::right(format!("{chosen} {why}")));
        }
        let (refutation, graded);
        if counts {
            refutation = Refutation::of_move(&self.game, made, self.reveal);
            graded = Graded::neither(format!("{chosen} {}", refutation.words));
        } else {
            refutation = Refutation::of_mistake(&self.game, made, self.reveal);
            graded = Graded::wrong(&refutation.words);
        }
        self.refutation = Some(refutation);
        Some(graded)
    }
}

impl Exercise for Moves {
    fn prompt(&self) -> Option<Prompt> {
        if self.found.len() >= self.needed {
            return None;
        }
        let now = self.game.now();
        let is_new = |made: &Move| !self.found.contains(made);
        let (next, hints) = match (self.wanted, &self.refutation) {
            (Wanted::AnyThree, Some(_)) => return Some(Prompt::go_on("try another move")),
            (_, Some(_)) => return Some(Prompt::go_on("try again")),
            (Wanted::AnyThree, None) => {
                let next = now.position().moves().find(is_new)?;
                let any = "Any move that you have not tried will do.".into();
                (next, vec![any, order(now, next)])
            }
            (_, None) => {
                let next = now.winning_moves().find(is_new)?;
                (next, move_hints(now, next))
            }
        };
        Some(Prompt {
            words: self.words(),
            form: Form::Move,
            hints,
            solution: Reply::Move(next),
        })
    }

    fn answer(&mut self, reply: Reply) -> Option<Graded> {
        self.refutation = None;
        match reply {
            Reply::Move(made) => self.grade(made),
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
