//! What the console, the projector and the students all draw of an activity.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::ai::Solved;
use crate::class::{Activity, Board, Pair, Quiz, Stage, Vote};
use crate::game::{Move, Player};
use crate::learn::Reveal;
use crate::text::{capital, list, shorten};
use crate::ui::bout::labelled;
use crate::ui::canvas::{Canvas, cells, cut_bottom, part};
use crate::ui::theme;
use crate::ui::widgets::{Scene, bar, title};

pub const SIDES: [&str; 2] = ["Player 1", "Player 2"];

pub fn heading(activity: &Activity) -> String {
    match activity {
        Activity::Free => "Free".into(),
        Activity::Demonstrate(board) => format!("Watch · {}", title(board.game.position())),
        Activity::Vote(vote) => format!("Vote · {}", title(vote.game.position())),
        Activity::Pairs(pairs) => {
            pairs.first().map_or("Pairs".into(), |pair| format!("Pairs · {}", title(pair.game.position())))
        }
        Activity::Quiz(_) => "Quiz".into(),
    }
}

pub fn demonstration(canvas: &mut Canvas, area: Rect, board: &Board, reveal: Reveal) {
    let game = board.game.game();
    let mut scene = Scene::new(&board.game, reveal).between(SIDES);
    scene.focus = board.focus;
    scene.banner = game.winner().map(|winner| (format!("{} wins", SIDES[winner.index()]), theme::GOOD));
    let status = match (&scene.banner, board.focus) {
        (Some((words, style)), _) => Line::styled(format!("{words}!"), *style),
        (None, focus) => {
            let words = focus.map_or(String::new(), |made| format!("{}?", game.position().words(made)));
            labelled(&format!("{} to move:", SIDES[game.to_move().index()]), words)
        }
    };
    scene.draw_with_status(canvas, area, vec![status]);
}

pub fn vote_scene(vote: &Vote, reveal: Reveal) -> Scene<'_> {
    let mut scene = Scene::new(&vote.game, reveal).between(["Class", "Computer"]);
    scene.banner = vote.game.game().winner().map(|winner| match winner {
        Player::First => ("The class wins".into(), theme::GOOD),
        Player::Second => ("Computer wins".into(), theme::BAD),
    });
    scene
}

/// The winner once there is one, and before that the last moves.
pub fn vote_story(vote: &Vote) -> Option<Line<'static>> {
    let story = (!vote.story.is_empty() && vote.stage == Stage::Open).then(|| Line::from(vote.story.clone()));
    vote_scene(vote, Reveal::None).banner.map(|(words, style)| Line::styled(format!("{words}!"), style)).or(story)
}

pub fn winning_moves(solved: &Solved) -> String {
    let words = list(solved.winning_moves().take(3).map(|made| solved.position().words(made)), "or");
    let more = solved.winning_moves().nth(3).map_or("", |_| ", and more");
    if words.is_empty() { "No move wins: this is L.".into() } else { format!("To win: {words}{more}.") }
}

/// The board above a bar chart of the votes. `marked` also says which moves win.
pub fn vote_with_tally(
    canvas: &mut Canvas,
    area: Rect,
    scene: &Scene,
    vote: &Vote,
    marked: bool,
    pointed: Option<Move>,
) {
    let tally = vote.tally();
    let pitch = if area.height >= 34 && tally.len() <= 5 { 3 } else { 1 };
    let rows = cells(tally.len()) * pitch + 2 + u16::from(pitch > 1);
    let (board, chart) = cut_bottom(
        area,
        if tally.is_empty() {
            0
        } else if area.height < 13 {
            area.height
        } else {
            rows.min(area.height / 2)
        },
    );
    if !board.is_empty() {
        scene.draw(canvas, board);
    }
    let inner = canvas.frame(chart, "Votes");
    let labels: Vec<String> = tally.iter().map(|&(made, _)| capital(&vote.game.position().words(made))).collect();
    let label_width = labels.iter().map(String::len).max().unwrap_or(0).min(inner.width.saturating_sub(12).into());
    let most = tally.first().map_or(1, |&(_, count)| count);
    let first = tally
        .iter()
        .position(|&(made, _)| Some(made) == pointed)
        .unwrap_or(0)
        .saturating_sub(inner.height.saturating_sub(1).into());
    for (y, (&(made, count), label)) in
        (u16::from(pitch > 1)..).step_by(pitch.into()).zip(tally.iter().zip(&labels).skip(first))
    {
        let (mark, style) = match marked.then(|| vote.game.now().wins(made)) {
            Some(true) => ("✓ wins", theme::GOOD),
            Some(false) => ("      ", theme::MUTED),
            None => ("", theme::ACCENT),
        };
        let pointer = if pointed == Some(made) { "▸" } else { " " };
        let words = format!("{pointer}{:label_width$} {count:>3} ", shorten(label, label_width));
        let x = canvas.put(inner, 0, y, vec![Span::styled(words, theme::STRONG), Span::styled(mark, style)]).width + 1;
        for row in 0..(pitch - 1).max(1) {
            canvas.put(inner, x, y + row, bar(count as f64 / most as f64, inner.width.saturating_sub(x), style));
        }
    }
}

pub fn pair_state(pair: &Pair) -> String {
    let game = pair.game.game();
    match game.winner() {
        Some(winner) => format!("{} won", pair.names()[winner.index()]),
        None => format!("move {}, {} to play", game.moves().len() + 1, pair.names()[game.to_move().index()]),
    }
}

/// One line a game, in as many columns as it takes. With `tell`, also who is winning.
pub fn pairs_table(canvas: &mut Canvas, area: Rect, pairs: &[Arc<Pair>], tell: bool) {
    let finished = pairs.iter().filter(|pair| pair.game.position().is_over()).count();
    let inner = canvas.frame(area, &format!("{finished} of {} games finished", pairs.len()));
    let columns = cells(pairs.len().div_ceil(inner.height.max(1).into())).clamp(1, (inner.width / 36).max(1));
    let versus = |pair: &Pair| pair.names().join(" v ");
    let width = pairs.iter().map(|pair| versus(pair).chars().count()).max().unwrap_or(0);
    for (index, pair) in (0..).zip(pairs) {
        let column = part(
            inner,
            index % columns * (inner.width / columns),
            0,
            (inner.width / columns).saturating_sub(1),
            inner.height,
        );
        let to_move = pair.game.game().to_move();
        let ahead = if pair.game.now().winning_moves().next().is_some() { to_move } else { to_move.other() };
        let is_over = pair.game.position().is_over();
        let verdict =
            if tell && !is_over { format!("; {} can win", pair.names()[ahead.index()]) } else { String::new() };
        let state = Span::styled(pair_state(pair), if is_over { theme::GOOD } else { theme::PLAIN });
        canvas.put(
            column,
            0,
            index / columns,
            vec![
                Span::styled(format!("{:width$}  ", versus(pair)), theme::STRONG),
                state,
                Span::styled(verdict, theme::MUTED),
            ],
        );
    }
}

/// The questions with their answers, most missed first.
pub fn quiz_table(canvas: &mut Canvas, area: Rect, quiz: &Quiz) {
    let inner = canvas.frame(area, &format!("Missed most · {} finished", quiz.finished()));
    let pitch = (inner.height / cells(quiz.questions.len()).max(1)).clamp(1, 3);
    let bar_width = inner.width.saturating_sub(66).min(40);
    for (y, (question, missed, answered)) in (0..).step_by(pitch.into()).zip(quiz.most_missed()) {
        let mut line = bar(missed as f64 / answered.max(1) as f64, bar_width, theme::BAD);
        line.push_span(Span::styled(
            format!("{missed:>3} of {answered:<3}"),
            if missed > 0 { theme::BAD } else { theme::MUTED },
        ));
        line.extend([
            Span::styled(question.to_string(), theme::STRONG),
            Span::styled(format!(" → {}", question.answer()), theme::GOOD),
        ]);
        canvas.put(inner, 0, y, line);
    }
}
