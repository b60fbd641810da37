//! Gives each picture its sizes, and the code that draws it.

mod charts;
mod emblems;
mod fact_map;
mod outcome_grid;
mod qr;
mod strip;

use ratatui::layout::Size;

use super::board::{self, draw_slate};
use super::canvas::ENDLESS;
use super::layout::{Extent, LayoutNode};
use super::theme;
use crate::ai::SolvedGame;
use crate::ui::Glyphs;
use crate::ui::page::{Chart, Picture, Scene};
use emblems::{LOGO_HEIGHT, LOGO_WIDTH, draw_logo, large_stars, trophy};

pub use charts::bar;

const ANY_WIDTH: Extent = Extent::at_least(26, 28);

pub fn node(picture: Picture, glyphs: Glyphs, room: Size, board_height: Extent) -> LayoutNode {
    match picture {
        Picture::Logo => LayoutNode::drawing(LOGO_WIDTH, LOGO_HEIGHT, draw_logo),
        Picture::Preview(start, reveal) => {
            let game = SolvedGame::new(start);
            LayoutNode::drawing(board::WIDTH, board_height, move |canvas, area| {
                board::draw(&Scene::new(&game, reveal), canvas, area)
            })
        }
        Picture::Stars(won, goals) => large_stars(won, goals),
        Picture::RisingBars => {
            LayoutNode::drawing(ANY_WIDTH, Extent::at_least(3, 6), charts::draw_rising)
        }
        Picture::Trend(trend) => LayoutNode::drawing(
            ANY_WIDTH,
            Extent::at_least(4, 5).up_to(14),
            |canvas, area| charts::draw_trend(canvas, area, trend),
        ),
        Picture::Days(days) => LayoutNode::drawing(
            ANY_WIDTH,
            Extent::at_least(6, 7).up_to(13),
            move |canvas, area| charts::draw_days(canvas, area, &days),
        ),
        Picture::Votes(votes) => charts::votes(votes, glyphs, room.height),
        Picture::Values {
            value,
            period,
            pile,
            is_stale,
        } => LayoutNode::drawing(
            ANY_WIDTH,
            Extent::at_least(4, 6).up_to(18),
            move |canvas, area| {
                charts::draw_values(canvas, area, &value, period, pile);
                if is_stale {
                    canvas.tint(area, theme::BORDER.not_bold());
                }
            },
        ),
        Picture::Outcomes { grid, is_stale } => outcome_grid::node(grid, is_stale),
        Picture::Binary(working) => binary(Chart::of_working(&working)),
        Picture::BinaryTry {
            working,
            typed,
            can_flip,
        } => binary(Chart::of_try(&working, typed, can_flip)),
        Picture::Slate(slate, cursor) => {
            LayoutNode::drawing(ANY_WIDTH, Extent::at_least(3, 10), move |canvas, area| {
                draw_slate(canvas, area, slate, cursor)
            })
        }
        Picture::Labels(table) => LayoutNode::drawing(ANY_WIDTH, strip::HEIGHT, |canvas, area| {
            strip::draw(canvas, area, table)
        }),
        Picture::FactMap(mastery, focus) => fact_map::node(mastery, focus),
        Picture::Trophy => trophy(),
        Picture::Qr(link) => qr::node(&link, glyphs, room),
    }
}

fn binary(chart: Chart) -> LayoutNode<'static> {
    let height = Extent::exactly(chart.min_height())
        .up_to(chart.max_height())
        .stepped();
    LayoutNode::drawing(ANY_WIDTH, height, move |canvas, area| {
        chart.draw(canvas, area)
    })
}
