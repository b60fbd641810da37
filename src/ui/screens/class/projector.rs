//! The big screen: how to join, the class's board, and nothing that has not been revealed.

use std::sync::Arc;

use ratatui::layout::Rect;

use super::activity::{self, Answers};
use super::tally::Tally;
use super::{join_info, pairs_table, quiz_table};
use crate::ai::SolvedGame;
use crate::class::{Activity, Pair, Snapshot, Stage, Vote};
use crate::ui::canvas::{Canvas, cut_bottom, cut_top, middle};
use crate::ui::theme;
use crate::ui::widgets::{Scene, status_under};

/// From this height the pairs' starting position is shown above their table, in this share of it.
const PAIRS_BOARD_MIN_HEIGHT: u16 = 20;
const PAIRS_BOARD_PERCENT: u16 = 60;
const QUIZ_PAGE_ROWS: u16 = 20;
/// From this height the turnout is in large letters.
const LARGE_TURNOUT_MIN_HEIGHT: u16 = 31;
const LARGE_TURNOUT_ROWS: u16 = 5;

pub fn draw(canvas: &mut Canvas, area: Rect, class: &Snapshot) {
    if matches!(class.activity, Activity::Free) {
        join_info::draw_page(canvas, area, class);
        return;
    }
    let (area, footer) = cut_bottom(area, 1);
    canvas.centre(footer, 0, join_info::line(&class.join_info));
    match &class.activity {
        Activity::Free => {}
        Activity::Demonstrate(board) => activity::demonstration(canvas, area, board, class.reveal),
        Activity::Pairs(pairs) => draw_pairs(canvas, area, class, pairs),
        Activity::Quiz(quiz) if quiz.is_shown => {
            quiz_table::draw(canvas, area, quiz, class.turnout)
        }
        Activity::Quiz(_) => draw_quiz_progress(canvas, area, class),
        Activity::Vote(vote) => draw_vote(canvas, area, class, vote),
    }
}

fn draw_pairs(canvas: &mut Canvas, area: Rect, class: &Snapshot, pairs: &[Arc<Pair>]) {
    let board_rows = if area.height >= PAIRS_BOARD_MIN_HEIGHT {
        area.height * PAIRS_BOARD_PERCENT / 100
    } else {
        0
    };
    let (board, table) = cut_top(area, board_rows);
    if let Some(pair) = pairs.first() {
        let start = SolvedGame::new(pair.game.start());
        Scene::new(&start, class.reveal).draw(canvas, board);
    }
    pairs_table::draw(canvas, table, pairs, &class.away, Answers::Hidden);
}

fn draw_quiz_progress(canvas: &mut Canvas, area: Rect, class: &Snapshot) {
    let page = middle(area, area.width, QUIZ_PAGE_ROWS);
    let (top, bottom) = cut_top(page, area.height.min(QUIZ_PAGE_ROWS) / 2);
    let progress = format!("{} finished", class.turnout);
    canvas.banner(top, "Quiz", theme::ACCENT);
    canvas.banner(bottom, &progress, theme::PLAIN);
}

fn draw_vote(canvas: &mut Canvas, area: Rect, class: &Snapshot, vote: &Vote) {
    let answers = Answers::at(vote.stage);
    let mut status = Vec::from_iter(activity::vote_result(vote));
    if answers == Answers::Shown {
        status.push(activity::winning_moves(vote.game.now()));
    }
    let rest = status_under(canvas, area, status);
    let scene = activity::vote_scene(vote, class.reveal);
    if vote.stage != Stage::Open {
        let tally = Tally {
            vote,
            answers,
            pointed: None,
        };
        tally.draw(canvas, rest, &scene);
        return;
    }
    let turnout_rows = if vote.game.position().is_over() {
        0
    } else if rest.height >= LARGE_TURNOUT_MIN_HEIGHT {
        LARGE_TURNOUT_ROWS
    } else {
        1
    };
    let (board, bottom) = cut_bottom(rest, turnout_rows);
    scene.draw(canvas, board);
    let turnout = format!("{} voted", class.turnout);
    canvas.banner(bottom, &turnout, theme::ACCENT);
}
