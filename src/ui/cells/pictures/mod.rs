//! Gives each picture its sizes, and the code that draws it.

mod charts;
mod emblems;
mod fact_map;
mod qr;
mod strip;

use ratatui::layout::Size;
use ratatui::text::Line;

use super::board::{self, Chart, draw_slate};
use super::canvas::ENDLESS;
use super::layout::{Extent, LayoutNode};
use super::theme;
use crate::ai::SolvedGame;
use crate::learn::quiz::BinaryWorking;
use crate::ui::Glyphs;
use crate::ui::page::{Picture, Scene};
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

impl Chart {
    fn of_rows(working: &BinaryWorking) -> Self {
        let mut chart = Self::default();
        for &row in &working.rows {
            chart.row(working.label(row), row);
        }
        chart
    }

    fn of_working(working: &BinaryWorking) -> Self {
        let mut chart = Self::of_rows(working);
        let total = working.total;
        let (label, marked) = match working.given {
            Some(_) => (Line::styled("right", theme::GOOD), 0),
            None => (Line::styled("XOR", theme::MUTED), total),
        };
        chart.total(label, total, marked, working.label(total));
        if let Some(given) = working.comparable() {
            let label = Line::styled("yours", theme::BAD);
            chart.total(label, given, given ^ total, working.label(given));
        }
        chart
    }

    fn of_try(working: &BinaryWorking, typed: Option<u64>, can_flip: bool) -> Self {
        let mut chart = Self::of_rows(working);
        if can_flip {
            chart.let_bits_be_flipped();
        }
        match typed {
            Some(given) => {
                chart.total("yours", given, 0, working.label(given));
            }
            None if can_flip => _ = chart.total("yours", 0, 0, "?"),
            None => chart.total("yours", 0, 0, "?").blank = u64::MAX,
        }
        chart
    }
}
