//! A disguise taken off: the game as it looks, and beneath it the Nim piles that it hides, as a
//! board of Nim beside the XOR panel.

use ratatui::layout::Rect;

use super::panel::{Panel, RowLabels};
use super::row::{BoardRow, ChipRow, RowContent};
use super::{drawing, row, table};
use crate::game::Size;
use crate::game::figure::{Grouping, PilePicture, Stack};
use crate::game::ruleset::{Exchange, NimPile};
use crate::ui::cells::canvas::{Canvas, cells, cut_bottom, cut_top, middle};
use crate::ui::page::Scene;

const LEAST_HEIGHT: u16 = 13;
const HEIGHT_FOR_AIR: u16 = 24;
/// The most that the Nim piles take, so that their chips do not dwarf the game's own.
const ROWS_A_PILE: u16 = 5;
const ROWS_AROUND_PILES: u16 = 4;
/// The disguise's share of the height. It is fixed, so that nothing moves as Nim piles come and go.
const PERCENT_FOR_A_DRAWING: u16 = 62;
const PERCENT_FOR_STEPS: u16 = 50;
const PERCENT_FOR_A_STRIP: u16 = 40;

pub fn is_called_for(scene: &Scene, area: Rect) -> bool {
    let is_disguise = scene.game.position().disguise().is_some();
    is_disguise && scene.shows_values() && area.height >= LEAST_HEIGHT
}

pub fn draw(scene: &Scene, canvas: &mut Canvas, area: Rect) {
    let [disguise, nim] = scene.layers();
    let share = |percent: u16| cut_top(area, area.height * percent / 100);
    let ruleset = scene.game.position().piles()[0].rule().ruleset();
    let below = if let Some(PilePicture::Drawing(picture)) = ruleset.picture(&scene.view(0)) {
        let (above, below) = share(PERCENT_FOR_A_DRAWING);
        let (above, _gap) = cut_bottom(above, u16::from(area.height >= HEIGHT_FOR_AIR));
        drawing::draw(&disguise, 0, &picture, canvas, above);
        below
    } else {
        let mut rows = row::all(&disguise);
        rows[0].caption = None;
        let (above, below) = share(match &rows[0].content {
            RowContent::Stairs(stairs)
                if share(PERCENT_FOR_STEPS).0.height <= stairs.least_height_with_chips() =>
            {
                PERCENT_FOR_A_DRAWING
            }
            RowContent::Stairs(_) => PERCENT_FOR_STEPS,
            _ => PERCENT_FOR_A_STRIP,
        });
        let (above, _gap) = cut_bottom(above, 1);
        table::draw(&disguise, &rows, None, canvas, above);
        below
    };
    let rows = nim_rows(&nim);
    let tallest = ROWS_AROUND_PILES + ROWS_A_PILE * cells(rows.len());
    let below = middle(below, below.width, tallest);
    let panel = Panel::of(&nim, RowLabels::Bare, canvas, below);
    table::draw(&nim, &rows, panel.as_ref(), canvas, below);
}

fn nim_rows(scene: &Scene) -> Vec<BoardRow> {
    let view = scene.view(0);
    let ruleset = scene.game.position().piles()[0].rule().ruleset();
    let nim_piles = |state: &Size| ruleset.nim_piles(state).unwrap_or_default();
    let (now, after) = (nim_piles(view.now), nim_piles(view.after()));
    let exchange = Exchange::between(&now, &after);
    let all = nim_piles(view.start).into_iter().chain(now.clone());
    let largest = all.map(|pile| pile.value).fold(1, u64::max);

    // In an odd column, the group left over is the last one.
    let mut odd = scene.extra_groups().unwrap_or(0);
    let mut rows = Vec::new();
    for (index, NimPile { name, value }) in now.into_iter().enumerate().rev() {
        // New piles have no row yet, so they count toward the one that they come from.
        let staying = match &exchange {
            Some(Exchange {
                moved_in, brought, ..
            }) if moved_in.name == name => brought.iter().fold(0, |xor, value| xor ^ value),
            _ if after.iter().any(|pile| pile.name == name) => value,
            _ => 0,
        };
        let chips = ChipRow {
            pile: 0,
            index,
            stack: Stack {
                at_start: largest,
                now: value,
                staying,
                grouping: Grouping::PowersOfTwo,
            },
            unpaired: odd & value,
            before_last_move: value,
        };
        odd &= !value;
        rows.push(BoardRow {
            label: name,
            colour: Some(index),
            has_cursor: staying != value,
            caption: None,
            content: RowContent::Chips(chips),
            piles: 0..1,
        });
    }
    rows.reverse();
    rows
}
