//! Draws a pile as a few words and the numbers that can be chosen.

use ratatui::layout::Rect;

use crate::game::figure::{Menu, Part};
use crate::text::width;
use crate::ui::canvas::Canvas;
use crate::ui::scrolls::Axis;
use crate::ui::theme;
use crate::ui::widgets::scene::Scene;

pub fn draw(scene: &Scene, pile: usize, menu: &Menu, canvas: &mut Canvas, area: Rect) {
    let mut x = canvas.write(area, 0, 0, "● ", theme::CHIP).width;
    x += canvas.write(area, x, 0, &menu.subject, theme::STRONG).width;

    let shape = scene.game.position().piles()[pile].rule().shape();
    let label = |number: u64| shape.label(number).to_string();
    // Each label has a mark on each side, and so has the list if it is cut short.
    let widths = Vec::from_iter(menu.numbers.iter().map(|&number| width(&label(number)) + 2));
    let columns = usize::from(area.width.saturating_sub(x + 2));
    let room = match widths.iter().max() {
        Some(widest) if widths.iter().sum::<usize>() > columns => columns / widest,
        _ => widths.len(),
    };
    let focus = menu
        .numbers
        .iter()
        .position(|number| menu.chosen.contains(number));
    let shown = canvas.memory.scrolls.window(
        Axis::Lane(pile),
        menu.numbers.len(),
        focus.unwrap_or(0),
        room.max(1),
    );

    let before = if shown.start > 0 { "‹" } else { " " };
    x += canvas.write(area, x, 0, before, theme::MUTED).width;
    for &number in &menu.numbers[shown.clone()] {
        let button = if menu.chosen.contains(&number) {
            canvas.write(area, x, 0, format!("[{}]", label(number)), theme::ACCENT)
        } else {
            canvas.write(area, x, 0, format!(" {} ", label(number)), theme::PLAIN)
        };
        scene.make_clickable(canvas, button, pile, Part::Label(number));
        x += button.width;
    }
    if shown.end < menu.numbers.len() {
        canvas.write(area, x, 0, "›", theme::MUTED);
    }
}
