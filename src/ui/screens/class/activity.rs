//! What the console, the projector and the students all draw of an activity.

use crate::ai::Solved;
use crate::class::{Activity, Board, StudentView, Vote, VoteStage};
use crate::game::Player;
use crate::learn::quiz::View;
use crate::play::Reveal;
use crate::text::{capital, list};
use crate::ui::page::{Block, Page, Person, Scene, Sides, Telling, Text, Toned, board, labelled};
use crate::ui::screens::question::figure;

const MAX_MOVES_LISTED: usize = 3;

/// Whether a screen gives away which moves, or which players, can win.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Answers {
    Hidden,
    Shown,
}

impl Answers {
    /// What students and projectors see at this stage of a vote.
    pub fn at(stage: VoteStage) -> Self {
        match stage {
            VoteStage::Open | VoteStage::Shown => Self::Hidden,
            VoteStage::Marked => Self::Shown,
        }
    }
}

/// A page with the activity's title.
pub fn page<'a>(activity: &Activity) -> Page<'a> {
    match activity {
        Activity::Free => Page::new("Free"),
        Activity::Demonstrate(board) => Page::of_a_game("Watch · ", board.game.position()),
        Activity::Vote(vote) => Page::of_a_game("Vote · ", vote.game.position()),
        Activity::Pairs(pairs) => {
            Page::of_a_game(&format!("Round {} · ", pairs.round), pairs.start.position())
        }
        Activity::Assigned(assignment) => Page::new(assignment.subject.title()),
        Activity::Quiz(quiz) => Page::new(quiz.title()),
    }
}

pub fn demonstration(shown: &Board, reveal: Reveal) -> Block<'_> {
    let game = shown.game.game();
    let mut scene = Scene::new(&shown.game, reveal).between(Sides::TWO_PLAYERS);
    scene.focus = shown.focus.clone();
    let status = scene
        .headline()
        .map(|headline| headline.text())
        .unwrap_or_else(|| {
            let mover = Sides::TWO_PLAYERS.person(game.to_move()).opening();
            let question = shown
                .focus
                .as_ref()
                .map(|made| format!("{}?", capital(&game.position().words(made))));
            labelled(&format!("{mover} to move."), question)
        });
    board(scene, Telling::Commentary(status))
}

/// A student's board, for someone else to look at. `reveal` is for a game, and `student` is who plays it.
pub fn student_view<'a>(
    student_view: &'a StudentView,
    student: &'a str,
    reveal: Reveal,
) -> Block<'a> {
    let Some(View::Board { game, you, .. }) = &student_view.view else {
        return student_view.view.as_ref().map(figure).into();
    };
    let mut scene = Scene::new(game, reveal);
    scene.focus = student_view.focus.clone();
    if let Some(you) = you {
        scene = scene.between(Sides::seen_by(
            Person::Named(student),
            *you,
            Person::Named("Their rival"),
        ));
    }
    board(scene, Telling::News)
}

pub fn vote_scene(vote: &Vote, reveal: Reveal) -> Scene<'_> {
    let sides = Sides::seen_by(Person::Class, Player::First, Person::Computer);
    Scene::new(&vote.game, reveal).between(sides)
}

/// The winner, once there is one.
pub fn vote_result(vote: &Vote) -> Text {
    vote_scene(vote, Reveal::None)
        .headline()
        .map(|headline| headline.text())
        .into()
}

pub fn winning_moves(solved: &Solved) -> Text {
    let listed = solved.winning_moves().take(MAX_MOVES_LISTED);
    let words = list(listed.map(|made| solved.position().words(&made)), "or");
    let has_more = solved.winning_moves().nth(MAX_MOVES_LISTED).is_some();
    if words.is_empty() {
        return "No move wins against best play.".strong();
    }
    let more = if has_more { ", and more" } else { "" };
    format!("To win: {words}{more}.").good()
}
