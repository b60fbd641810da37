//! Draws a pile on one line: as a few words and the numbers that can be chosen.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::game::figure::{NumberMenu, Part};
use crate::text::width;
use crate::ui::cells::canvas::{Canvas, part};
use crate::ui::cells::theme;
use crate::ui::page::Scene;
use crate::ui::scrolls::Axis;

pub struct MenuButton {
    pub label: String,
    pub style: Style,
    pub part: Part,
    pub is_chosen: bool,
}

pub fn draw(scene: &Scene, pile: usize, menu: &NumberMenu, canvas: &mut Canvas, area: Rect) {
    let mut x = canvas.write(area, 0, 0, "● ", theme::CHIP).width;
    x += canvas.write(area, x, 0, &menu.subject, theme::STRONG).width;

    let shape = scene.game.position().piles()[pile].rule().shape();
    let button = |&number: &u64| MenuButton {
        label: shape.label(number).to_string(),
        style: theme::PLAIN,
        part: Part::Label(number),
        is_chosen: menu.chosen.contains(&number),
    };
    let buttons = Vec::from_iter(menu.numbers.iter().map(button));
    draw_buttons(
        scene,
        pile,
        &buttons,
        canvas,
        part(area, x, 0, area.width, 1),
    );
}

/// Draws as many buttons as fit around the first that is chosen.
pub fn draw_buttons(
    scene: &Scene,
    pile: usize,
    buttons: &[MenuButton],
    canvas: &mut Canvas,
    area: Rect,
) {
    // Each label has a mark on each side, and so has the list if it is cut short.
    let widths = Vec::from_iter(buttons.iter().map(|button| width(&button.label) + 2));
    let columns = usize::from(area.width.saturating_sub(2));
    let room = match widths.iter().max() {
        Some(widest) if widths.iter().sum::<usize>() > columns => columns / widest,
        _ => widths.len(),
    };
    let focus = buttons.iter().position(|button| button.is_chosen);
    let shown = canvas.memory.scrolls.window(
        Axis::Lane(pile),
        buttons.len(),
        focus.unwrap_or(0),
        room.max(1),
    );

    let before = if shown.start > 0 { "‹" } else { " " };
    let mut x = canvas.write(area, 0, 0, before, theme::MUTED).width;
    for button in &buttons[shown.clone()] {
        let covered = if button.is_chosen {
            canvas.write(area, x, 0, format!("[{}]", button.label), theme::ACCENT)
        } else {
            canvas.write(area, x, 0, format!(" {} ", button.label), button.style)
        };
        scene.make_clickable(canvas, covered, pile, button.part);
        x += covered.width;
    }
    if shown.end < buttons.len() {
        canvas.write(area, x, 0, "›", theme::MUTED);
    }
}
