//! The number beside a pile's chips, and what the previewed move makes it.

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::panel::Scale;
use super::row::ChipRow;
use crate::ui::cells::canvas::{Canvas, cells, part};
use crate::ui::cells::{letters, theme};

/// The most columns that it takes in this game.
pub fn width(row: &ChipRow, scale: Scale) -> u16 {
    let small = cells(row.most().max(row.stack.staying).to_string().len());
    match scale {
        Scale::Small => 2 * small + 1,
        Scale::Large => letters::width(row.most()) + 1 + small,
    }
}

/// It is lined up with `most`, the largest count on the board.
pub fn draw(row: &ChipRow, most: u64, scale: Scale, canvas: &mut Canvas, area: Rect) {
    let stack = &row.stack;
    let level = area.height.saturating_sub(1) / 2;
    let end = if scale == Scale::Large && area.height >= letters::HEIGHT {
        let end = letters::width(most);
        let at = part(
            area,
            end - letters::width(stack.now),
            level - 1,
            end,
            letters::HEIGHT,
        );
        letters::draw(canvas, at, stack.now, theme::PLAIN);
        end
    } else {
        let width = most.to_string().len();
        let count = format!("{:>width$}", stack.now);
        canvas.write(area, 0, level, count, theme::STRONG).width
    };
    if stack.staying != stack.now {
        let preview = Span::styled(format!("→{}", stack.staying), theme::ACCENT);
        canvas.put(area, end, level, preview);
    }
}
