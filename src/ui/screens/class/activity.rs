//! What the console, the projector and the students all draw of an activity.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::ai::Solved;
use crate::class::{Activity, Board, Glimpse, Stage, Vote};
use crate::game::Player;
use crate::learn::lesson::View;
use crate::play::Reveal;
use crate::text::{capital, list};
use crate::ui::canvas::Canvas;
use crate::ui::live_game::labelled;
use crate::ui::screens::lesson::draw_view;
use crate::ui::theme;
use crate::ui::widgets::{Person, Scene, Sides, title};

const MOST_MOVES_LISTED: usize = 3;

/// Whether a screen gives away which moves, or which players, can win.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Answers {
    Hidden,
    Shown,
}

impl Answers {
    /// What students and projectors see at this stage of a vote.
    pub fn at(stage: Stage) -> Self {
        match stage {
            Stage::Open | Stage::Shown => Self::Hidden,
            Stage::Marked => Self::Shown,
        }
    }
}

pub fn heading(activity: &Activity) -> String {
    match activity {
        Activity::Free => "Free".into(),
        Activity::Demonstrate(board) => format!("Watch · {}", title(board.game.position())),
        Activity::Vote(vote) => format!("Vote · {}", title(vote.game.position())),
        Activity::Pairs(pairs) => {
            format!("Round {} · {}", pairs.round, title(pairs.start.position()))
        }
        Activity::Assigned(assignment) => assignment.subject.title(),
        Activity::Quiz(quiz) => quiz.title(),
    }
}

pub fn demonstration(canvas: &mut Canvas, area: Rect, board: &Board, reveal: Reveal) {
    let game = board.game.game();
    let mut scene = Scene::new(&board.game, reveal).between(Sides::TWO_PLAYERS);
    scene.focus = board.focus.clone();
    let status = if let Some(headline) = scene.headline() {
        headline.line()
    } else {
        let mover = Sides::TWO_PLAYERS.person(game.to_move());
        let label = format!("{} to move.", mover.opening());
        let question = match &board.focus {
            Some(made) => format!("{}?", capital(&game.position().words(made))),
            None => String::new(),
        };
        labelled(&label, question)
    };
    scene.draw_with_status(canvas, area, vec![status]);
}

/// A student's board, for someone else to look at. `reveal` is for a game, and `student` is who
/// plays it.
pub fn glimpse(canvas: &mut Canvas, area: Rect, glimpse: &Glimpse, student: &str, reveal: Reveal) {
    match &glimpse.view {
        Some(View::Board { game, you, .. }) => {
            let mut scene = Scene::new(game, reveal);
            scene.focus = glimpse.focus.clone();
            if let Some(you) = you {
                let rival = Person::Named("Their rival");
                scene = scene.between(Sides::seen_by(Person::Named(student), *you, rival));
            }
            scene.draw(canvas, area);
        }
        Some(view) => draw_view(canvas, area, view),
        None => {}
    }
}

pub fn vote_scene(vote: &Vote, reveal: Reveal) -> Scene<'_> {
    let sides = Sides::seen_by(Person::Class, Player::First, Person::Computer);
    Scene::new(&vote.game, reveal).between(sides)
}

/// The winner, once there is one.
pub fn vote_result(vote: &Vote) -> Option<Line<'static>> {
    Some(vote_scene(vote, Reveal::None).headline()?.line())
}

pub fn winning_moves(solved: &Solved) -> Line<'static> {
    let listed = solved.winning_moves().take(MOST_MOVES_LISTED);
    let words = list(listed.map(|made| solved.position().words(&made)), "or");
    let has_more = solved.winning_moves().nth(MOST_MOVES_LISTED).is_some();
    if words.is_empty() {
        return Line::styled("No move wins against best play.", theme::STRONG);
    }
    let more = if has_more { ", and more" } else { "" };
    Line::styled(format!("To win: {words}{more}."), theme::GOOD)
}
