//! The board: every pile's figure, and the XOR panel. Its lengths are counted in pieces, and the
//! page's script chooses how large a piece is.
//!
//! While a move is acted out, each piece that travels is already where it will land. The script
//! knows it by its `data-piece`, and slides it there.

mod chart;
mod chips;
mod drawing;
mod graph;
mod grid;
mod lanes;
mod piece;
mod plane;
mod slate;

use super::element::{Element, element};
use super::writer::{Writer, class_of, fingerprint, isolated};
use crate::game::Pile;
use crate::game::figure::{Coverage, Direction, PilePicture};
use crate::learn::narration;
use crate::play::Reveal;
use crate::text::join;
use crate::ui::page::row::{self, BoardRow, RowContent};
use crate::ui::page::{Chart, RowLabels, Scene, Tone};
use chips::ChipLayout;
use piece::{Pieces, stage_of};

pub use chart::write as chart;
pub use slate::write as slate;

/// In a sum with more pictures than this, only the game under the cursor has its picture.
const MAX_PICTURES: usize = 3;
const MAX_IN_TRAY: u128 = 30;

pub fn stage(writer: &mut Writer, scene: &Scene) -> Element {
    let game = scene.game.game();
    writer.memory.scrolls.note_moves(game.turns().len());
    writer.found.picking |= scene.picking.is_some();
    let position = game.position();
    let mut description = narration::of_position(scene.solved(), Reveal::None);
    description.extend(narration::maps(position));
    let largest = game.start().piles().iter().map(Pile::longest_row).max();
    let mut figure = element("div", "figure")
        .set("--digits", largest.unwrap_or(0).to_string().len())
        .set("role", "group")
        .set("aria-label", join(description, ". "));
    let mut working = element("div", "working");
    if scene.is_unmasked() {
        let [disguise, nim] = scene.layers();
        figure = figure.with_all(piles(writer, &disguise));
        let hidden = rows(writer, &nim, &row::of_nim_piles(&nim));
        working = working.with(element("div", "unmasked").with_all(hidden));
    } else {
        figure = figure.with_all(piles(writer, scene));
    }
    let panel = Chart::of_scene(scene, RowLabels::InWords).map(|it| chart(writer, &it));
    let working =
        Some(working.with_all(panel)).filter(|it| !it.children.is_empty() && !position.is_over());
    writer.found.working.clone_from(&working);
    let banner = scene.headline().map(|it| {
        element("p", "large")
            .class(class_of(it.tone()))
            .with_all(isolated(&it.words))
    });
    let is_empty = position.chips() == 0 && game.start().chips() > 0;
    let layout = fingerprint((
        game.start().to_string(),
        scene.reveal.to_string(),
        banner.is_some(),
    ));
    let board = element("div", "board").class_if(scene.progress.is_some(), "acting");
    stage_of(
        layout,
        match banner {
            Some(banner) if is_empty => board.with(banner),
            banner => board
                .with(
                    element("div", "")
                        .with_all(banner)
                        .with(figure)
                        .with_all(tray(scene)),
                )
                .with_all(working),
        },
    )
}

/// Each pile's picture if it has one, and otherwise its rows.
fn piles(writer: &mut Writer, scene: &Scene) -> Vec<Element> {
    let mut all = row::all(scene);
    if scene.is_unmasked() {
        all[0].caption = None;
    }
    let mut elements = Vec::new();
    let layout = ChipLayout::of(&all);
    let (pictures, is_covered) = pictures_shown(scene);
    for row in &all {
        let pile = row.piles.start;
        let is_its_first_row = row.chips().is_none_or(|chips| chips.index == 0);
        let caption = row
            .caption
            .as_ref()
            .and_then(|it| writer.filled("p", "about", it));
        if let Some((_, picture)) = pictures.iter().find(|it| it.0 == pile && is_its_first_row) {
            let caption = caption.filter(|_| scene.game.position().only_rule().is_none());
            elements.extend(caption);
            writer.found.picture = true;
            let pieces = &mut Pieces { writer, scene };
            elements.push(match picture {
                PilePicture::Grid(figure) => grid::write(pieces, pile, figure),
                PilePicture::Graph(figure) => graph::write(pieces, pile, figure),
                PilePicture::Drawing(figure) => drawing::write(pieces, pile, figure),
            });
        } else if !is_covered[pile] {
            elements.extend(caption);
            elements.push(self::row(writer, scene, row, all.len(), layout));
        }
    }
    if all.iter().all(|row| row.in_groups().is_some()) {
        return chips::with_columns(scene, layout, elements);
    }
    elements
}

/// The pictures to draw, with the indices of their piles, and whether each pile is in one of them.
fn pictures_shown(scene: &Scene) -> (Vec<(usize, PilePicture)>, Vec<bool>) {
    let piles = scene.game.position().piles();
    let (mut pictures, mut is_covered) = (Vec::new(), vec![false; piles.len()]);
    for index in scene.attention().into_iter().chain(0..piles.len()) {
        let rule = piles[index].rule();
        let picture = (!is_covered[index]).then(|| rule.ruleset().picture(&scene.view(index)));
        // Of a graph that is too large to be given whole, the pile's own row says more.
        let is_whole = |it: &PilePicture| !matches!(it, PilePicture::Graph(graph) if graph.extent == Coverage::Excerpt);
        let Some(picture) = picture.flatten().filter(is_whole) else {
            continue;
        };
        let is_shared =
            matches!(&picture, PilePicture::Graph(it) if it.direction == Direction::Directed);
        for (other, pile) in piles.iter().enumerate() {
            is_covered[other] |= other == index || (is_shared && pile.rule() == rule);
        }
        pictures.push((index, picture));
    }
    if pictures.len() > MAX_PICTURES {
        pictures.truncate(1);
        is_covered = Vec::from_iter((0..piles.len()).map(|index| index == pictures[0].0));
    }
    (pictures, is_covered)
}

/// Rows that are all piles of Nim in their groups.
fn rows(writer: &mut Writer, scene: &Scene, all: &[BoardRow]) -> Vec<Element> {
    let layout = ChipLayout::of(all);
    let rows = all
        .iter()
        .map(|it| row(writer, scene, it, all.len(), layout));
    chips::with_columns(scene, layout, rows.collect())
}

/// `total` is the number of rows on the board.
fn row(
    writer: &mut Writer,
    scene: &Scene,
    row: &BoardRow,
    total: usize,
    layout: ChipLayout,
) -> Element {
    let mut pieces = Pieces { writer, scene };
    let (lane, count) = match &row.content {
        RowContent::Chips(it) => (chips::lane(&mut pieces, it, layout), Some(chips::count(it))),
        RowContent::Pins(it) => (lanes::pins(&mut pieces, it), Some(lanes::pin_count(it))),
        RowContent::Menu { pile, menu } => (lanes::menu(&mut pieces, *pile, menu), None),
        RowContent::Stairs(it) => (lanes::stairs(&mut pieces, it), None),
        RowContent::Strip(it) => (lanes::strip(&mut pieces, it), None),
    };
    let rule = scene.game.position().piles()[row.piles.start].rule();
    let has_names = !rule.ruleset().number_names().is_empty();
    // A written rule may have moves that no pieces tell apart.
    if rule.ruleset().source().is_some() {
        row.piles.clone().for_each(|pile| pieces.needs_arrows(pile));
    }
    let noun = rule.noun();
    let name = match row.colour {
        Some(index) => Some(element("small", class_of(Tone::Piece(index))).words(&row.label)),
        None if total == 1 || row.label.is_empty() => None,
        None if has_names => Some(element("small", "name").words(&row.label)),
        None => Some(element("small", "name").words(format!("{noun} {}", row.label))),
    };
    let has_a_head = name.is_some() || count.is_some();
    let head = has_a_head.then(|| pieces.head(row).with_all(name).with_all(count));
    element("div", "row")
        .class_if(row.has_cursor, "current")
        .with_all(head)
        .with(lane)
}

/// The chips that have been taken. Its room is kept from the start.
fn tray(scene: &Scene) -> Option<Element> {
    let is_of_chips = |it: &BoardRow| !matches!(it.content, RowContent::Pins(_));
    let has_a_tray =
        scene.has_tray() && scene.picture().is_none() && row::all(scene).iter().all(is_of_chips);
    let taken = scene.game.game().tray();
    let chips = (1..=MAX_IN_TRAY)
        .contains(&taken)
        .then(|| element("i", "").set("--n", taken));
    let words = (taken > 0).then(|| element("span", "").words(format!("{taken} taken")));
    has_a_tray.then(|| element("p", "tray").with_all(words).with_all(chips))
}
