//! A puzzle's one try. A miss is played out, and then the winning move is shown.

use crate::ai::{Solved, SolvedGame, explain};
use crate::game::{Move, Player, read_move};
use crate::learn::drill::Problem;
use crate::learn::lesson::{Players, why_lost};
use crate::learn::quiz::{Exercise, Feedback, Grade, Help, Manner, Prompt, Reply, View};
use crate::play::Reveal;

struct PlayedOut {
    asking: Box<dyn Exercise>,
    solved: Solved,
    has_a_board: bool,
    /// What a miss has put in the place of the question.
    shown: Option<View>,
    is_playing_out: bool,
}

/// The problem must ask for a move.
pub fn played_out(problem: &Problem, manner: Manner) -> Box<dyn Exercise> {
    Box::new(PlayedOut {
        asking: problem.exercise(manner, Help::None),
        solved: problem.solved().expect("a puzzle has been solved before"),
        has_a_board: manner == Manner::OnABoard,
        shown: None,
        is_playing_out: false,
    })
}

impl PlayedOut {
    /// Makes a losing move and the computer's reply, and says where they lead.
    fn play_out(&self, made: Move) -> Option<(View, String)> {
        let mut game = SolvedGame::new(self.solved.clone());
        game.play(made).ok()?;
        let yours = game.game().last_move_words()?.past();
        let Some(reply) = game.now().winning_moves().next() else {
            let words = format!("You {yours}. That was the last move, which loses.");
            return Some((View::board(&game, Reveal::None, Some(Player::First)), words));
        };
        game.play(reply).ok()?;
        let theirs = game.game().last_move_words()?.past();
        let why = why_lost(game.now(), Players::YOU_LOSE);
        let words = format!("You {yours}, and the computer {theirs}. {}", why.words);
        Some((View::board(&game, why.reveal, Some(Player::First)), words))
    }

    fn show_the_winning_move(&mut self) -> Option<Feedback> {
        let winning = self.solved.winning_moves().next()?;
        let words = explain::move_with_reason(&self.solved, &winning);
        let mut game = SolvedGame::new(self.solved.clone());
        // The board previews a move that has been taken back.
        game.play(winning).ok()?;
        game.undo();
        self.shown = Some(View::board(&game, Reveal::Sum, Some(Player::First)));
        Some(Feedback::neither(format!(
            "Here is the way to win. {words}"
        )))
    }
}

impl Exercise for PlayedOut {
    fn prompt(&self) -> Option<Prompt> {
        let go_on = || {
            self.is_playing_out
                .then(|| Prompt::go_on("see the winning move"))
        };
        self.asking.prompt().or_else(go_on)
    }

    fn answer(&mut self, reply: Reply) -> Option<Feedback> {
        if std::mem::take(&mut self.is_playing_out) {
            return self.show_the_winning_move();
        }
        let made = match &reply {
            Reply::Move(made) => Some(made.clone()),
            other => read_move(&other.typed(None), self.solved.position()).ok(),
        };
        let mut feedback = self.asking.answer(reply)?;
        let miss = made.filter(|_| feedback.grade == Grade::Wrong);
        match miss.and_then(|made| self.play_out(made)) {
            Some((view, words)) if self.has_a_board => {
                (self.shown, self.is_playing_out) = (Some(view), true);
                feedback = Feedback::wrong(words);
            }
            Some((_, words)) => {
                feedback.reason = format!("{} Here is how it went. {words}", feedback.reason)
            }
            None => {}
        }
        Some(feedback)
    }

    fn view(&self) -> Option<View> {
        self.shown.clone().or_else(|| self.asking.view())
    }
}
