//! Where one pile's value comes from: its mex, and its place in the Grundy sequence.

use std::collections::BTreeSet;

use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::ai::{Period, Solved, explain, mex};
use crate::game::Pile;
use crate::text::{join, shorten};
use crate::ui::canvas::{Canvas, cells, cut_bottom, window};
use crate::ui::theme;

pub fn mex_working(canvas: &mut Canvas, area: Rect, solved: &Solved, pile: &Pile) {
    let options: Vec<(String, u64)> =
        pile.options().filter_map(|to| Some((explain::name(pile, to), solved.value(pile.rule(), to)?))).collect();
    let values: BTreeSet<u64> = options.iter().map(|&(_, value)| value).collect();
    canvas.write(area, 0, 0, if options.is_empty() { "No move is left." } else { "leaves" }, theme::MUTED);
    canvas.write(area, 0, 1, if options.is_empty() { "" } else { "value" }, theme::MUTED);
    let mut x = 7;
    for (index, (name, value)) in options.iter().enumerate() {
        let width = name.len().max(value.to_string().len());
        let reserved = if index + 1 < options.len() { 5 } else { 0 };
        if x + cells(width) + reserved > area.width {
            canvas.write(area, x, 0, format!("+{}", options.len() - index), theme::MUTED);
            break;
        }
        canvas.put(area, x, 0, format!("{name:>width$}"));
        canvas.write(area, x, 1, format!("{value:>width$}"), theme::column(0));
        x += cells(width) + 2;
    }
    let set = shorten(&join(&values, ","), usize::from(area.width.saturating_sub(26)).max(5));
    let least = Span::styled(mex(values).to_string(), theme::ACCENT);
    canvas.put(area, 0, 2, vec![format!("Least missing from {{{set}}}: ").into(), least]);
}

/// Bars for the values near `pile`, with the repeats of the period underlined in turn.
pub fn sequence_chart(
    canvas: &mut Canvas,
    area: Rect,
    value: impl Fn(u64) -> Option<u64>,
    period: Option<Period>,
    pile: u64,
) {
    let (bars, axis) = cut_bottom(area, 2);
    let pitch = if area.width > 80 { 2 } else { 1 };
    let sizes = window(usize::MAX / 2, pile as usize, (area.width / pitch).into());
    let values: Vec<(usize, u64)> = sizes.filter_map(|size| Some((size, value(size as u64)?))).collect();
    let top = values.iter().map(|&(_, value)| value).max().unwrap_or(0).max(1);
    for (x, (size, value)) in (0..).step_by(pitch.into()).zip(values) {
        let repeat = period.and_then(|period| Some((size.checked_sub(period.start)?, period.length)));
        let style = match repeat {
            _ if size as u64 == pile => theme::STRONG,
            Some((offset, length)) => theme::column(1 + (offset / length % 2) as u32),
            None => theme::CHIP,
        };
        let eighths = (value * u64::from(bars.height) * 8).div_ceil(top);
        for row in 0..bars.height {
            let block = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"]
                [eighths.saturating_sub(u64::from(row) * 8).min(8) as usize];
            canvas.write(bars, x, bars.height - 1 - row, block, style);
        }
        let mark = match repeat {
            _ if size as u64 == pile => "↑─",
            Some((offset, length)) if offset % length == 0 => "├─",
            Some(_) => "──",
            None => "· ",
        };
        canvas.write(axis, x, 0, mark, style);
        if size % 10 == 0 && x + cells(size.to_string().len()) <= axis.width {
            canvas.write(axis, x, 1, size.to_string(), theme::MUTED);
        }
    }
}
