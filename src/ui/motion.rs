//! Times the animation of moves. The board reports the game that it is about to draw, and learns
//! how far the animation has got, so no screen has to know that anything moves.

use std::time::Duration;

use super::page::{Scene, Stake, Telling};
use crate::ai::SolvedGame;
use crate::game::Game;
use crate::play::Motion;

const MOVE_TIME: Duration = Duration::from_millis(450);
const SLIDE_TIME: Duration = Duration::from_millis(900);
const CELEBRATION_TIME: Duration = Duration::from_millis(1_100);
const FRAME_TIME: Duration = Duration::from_millis(33);
/// A move and its reply can arrive together. Any more is a jump, not play.
const MAX_MOVES: usize = 2;

/// What the board shows in this frame. Each progress runs from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Moment {
    Rest,
    /// The game as it was `moves_ago`, with the next of those moves under way.
    Moving {
        moves_ago: usize,
        progress: f64,
    },
    Celebrating {
        progress: f64,
    },
}

/// A board at one moment, which may be part of the way through an earlier move.
pub struct Shot<'a> {
    scene: Scene<'a>,
    pub moment: Moment,
    /// The game before the move that is under way.
    earlier: Option<SolvedGame>,
}

impl Shot<'_> {
    pub fn scene(&self) -> Scene<'_> {
        match (&self.earlier, self.moment) {
            (Some(earlier), Moment::Moving { progress, .. }) => {
                self.scene.clone().replaying(earlier, progress)
            }
            _ => self.scene.clone(),
        }
    }
}

#[derive(Default)]
pub struct Timeline {
    pub now: Duration,
    motion: Motion,
    /// The game that was last drawn.
    seen: Option<Game>,
    run: Option<Run>,
    /// When chips began to slide into groups, if they still are.
    slide_began: Option<Duration>,
    /// Whether the next change is to be shown at once.
    is_hurried: bool,
}

#[derive(Clone, Copy)]
struct Run {
    began: Duration,
    moves: usize,
    /// Whether a celebration follows the last move.
    celebrates: bool,
}

impl Run {
    fn time_for_moves(self) -> Duration {
        MOVE_TIME * self.moves as u32
    }

    fn end(self) -> Duration {
        self.began + self.time_for_moves() + CELEBRATION_TIME * u32::from(self.celebrates)
    }

    fn moment(self, now: Duration) -> Moment {
        let passed = now.saturating_sub(self.began);
        if let Some(celebrated) = passed.checked_sub(self.time_for_moves()) {
            let progress = celebrated.div_duration_f64(CELEBRATION_TIME);
            return Moment::Celebrating { progress };
        }
        let moves_done = passed.div_duration_f64(MOVE_TIME);
        Moment::Moving {
            moves_ago: self.moves - moves_done as usize,
            progress: moves_done.fract(),
        }
    }
}

impl Timeline {
    pub fn advance_to(&mut self, now: Duration, motion: Motion) {
        self.now = now;
        self.motion = motion;
        self.run
            .take_if(|run| run.end() <= now || motion == Motion::Off);
        self.slide_began
            .take_if(|began| *began + SLIDE_TIME <= now || motion == Motion::Off);
    }

    /// How far chips have slid into their groups, if they are sliding. `begins` starts a slide.
    pub fn slide(&mut self, begins: bool) -> Option<f64> {
        if begins && self.motion == Motion::On {
            self.slide_began = Some(self.now);
        }
        let passed = self.now.saturating_sub(self.slide_began?);
        Some(passed.div_duration_f64(SLIDE_TIME))
    }

    pub fn shoot<'a>(&mut self, mut scene: Scene<'a>, telling: &Telling) -> Shot<'a> {
        scene.is_live = !matches!(telling, Telling::Still);
        let moment = if scene.is_live {
            self.watch(&scene)
        } else {
            Moment::Rest
        };
        let mut earlier = None;
        if let Moment::Moving { moves_ago, .. } = moment {
            let game = earlier.insert(scene.game.clone());
            for _ in 0..moves_ago {
                game.undo();
            }
        }
        Shot {
            scene,
            moment,
            earlier,
        }
    }

    /// Starts a run if moves have been made since the last frame.
    pub fn watch(&mut self, scene: &Scene) -> Moment {
        let game = scene.game.game();
        let is_hurried = std::mem::take(&mut self.is_hurried);
        if self.seen.as_ref() != Some(game) {
            let moves = self.moves_to_act_out(game).filter(|_| !is_hurried);
            self.run = moves.map(|moves| Run {
                began: self.now,
                moves,
                celebrates: scene.headline().is_some_and(|it| it.stake != Stake::Bad),
            });
            self.seen = Some(game.clone());
        }
        self.run.map_or(Moment::Rest, |run| run.moment(self.now))
    }

    /// Whether nothing is moving, or would begin to if `game` were drawn.
    pub fn is_at_rest_with(&self, game: &Game) -> bool {
        self.end().is_none() && self.moves_to_act_out(game).is_none()
    }

    fn moves_to_act_out(&self, game: &Game) -> Option<usize> {
        let moves = self.moves_made_in(game);
        (self.motion == Motion::On && (1..=MAX_MOVES).contains(&moves)).then_some(moves)
    }

    /// The moves made since the last frame, or 0 unless `game` continues the one that was drawn.
    fn moves_made_in(&self, game: &Game) -> usize {
        match &self.seen {
            Some(seen) if seen.start() == game.start() => {
                let later = game.turns().strip_prefix(seen.turns());
                later.map_or(0, <[_]>::len)
            }
            _ => 0,
        }
    }

    #[cfg(test)]
    pub fn seen(&self) -> &Game {
        self.seen.as_ref().expect("a game has been drawn")
    }

    /// Ends the run. Returns whether a move was under way.
    pub fn skip(&mut self) -> bool {
        self.slide_began = None;
        let moment = self.run.take().map(|run| run.moment(self.now));
        matches!(moment, Some(Moment::Moving { .. }))
    }

    /// Shows the moves made so far at once.
    pub fn hurry(&mut self) {
        self.run = None;
        self.is_hurried = true;
    }

    /// When the board comes to rest.
    pub fn end(&self) -> Option<Duration> {
        let slide_end = self.slide_began.map(|began| began + SLIDE_TIME);
        self.run.map(Run::end).max(slide_end)
    }

    pub fn is_on(&self) -> bool {
        self.motion == Motion::On
    }

    /// When the move that is under way ends. A browser needs no frame until then.
    pub fn end_of_move(&self) -> Option<Duration> {
        let run = self.run?;
        let mut ends = (1..=run.moves as u32).map(|moves| run.began + MOVE_TIME * moves);
        ends.find(|&end| end > self.now)
    }

    pub fn next_frame(&self) -> Option<Duration> {
        self.end().map(|_| self.now + FRAME_TIME)
    }
}
