//! A lost game, wound back to the move that lost it.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Scene, Sides, section, stage, words_area};
use crate::game::Player;
use crate::learn::{Defeat, Slip};
use crate::play::Reveal;
use crate::ui::canvas::{Canvas, cut_bottom, cut_top, rows_for};
use crate::ui::theme;

/// With fewer rows, only the title gives the result.
const HEIGHT_FOR_BANNER: u16 = 20;
const BANNER_ROWS: u16 = 6;
/// With fewer, only the keys offer the lesson.
const HEIGHT_FOR_LESSON: u16 = 14;

pub fn draw_defeat(canvas: &mut Canvas, area: Rect, defeat: &Defeat, sides: Sides) {
    let headline = sides.headline(sides.viewer.map_or(Player::First, Player::other));
    let mut title = defeat.title();
    let mut slip = Line::default();
    let mut rest = stage(area);
    if area.height >= HEIGHT_FOR_BANNER {
        let banner;
        (banner, rest) = cut_top(rest, BANNER_ROWS);
        canvas.banner(banner, &headline.words, headline.style());
        slip = headline.line();
    } else {
        title = format!("{}! {title}", headline.words);
    }
    let below_title = section(canvas, words_area(rest), &title);
    let (_, rest) = cut_bottom(rest, below_title.height);

    slip.push_span(format!("{} ", defeat.what_you_did()));
    let remedy = Span::styled(defeat.what_would_win(), theme::GOOD);
    let mut words = vec![slip];
    if words[0].width() + remedy.width() <= below_title.width.into() {
        words[0].push_span(remedy);
    } else {
        words.push(remedy.into());
    }
    if area.height >= HEIGHT_FOR_LESSON {
        words.push(Line::from(vec![
            "Press b for the lesson that teaches this: ".into(),
            Span::styled(&defeat.lesson.title, theme::ACCENT),
        ]));
        words.insert(0, Line::default());
    }
    let (board, foot) = cut_bottom(rest, rows_for(words.clone(), below_title.width));
    canvas.prose(words_area(foot), words);

    let mut scene = Scene::new(&defeat.game, Reveal::Sum).between(sides);
    if let Slip::Move(made) = &defeat.slip {
        scene.focus = Some(made.clone());
    }
    scene.draw_board(canvas, board);
}
