//! A QR code, as large as fits.

use qrcode::{Color, EcLevel, QrCode};
use ratatui::layout::{Rect, Size};

use super::{ENDLESS, Extent, LayoutNode};
use crate::ui::Glyphs;
use crate::ui::cells::canvas::{Canvas, cells, middle};
use crate::ui::cells::layout::Element;
use crate::ui::cells::theme;

/// The light border that a scanner needs, in modules.
const QUIET_ZONE: u16 = 4;
const ROWS_FOR_WORDS: u16 = 2;

/// The node asks for an endless width if the link is too long for any code.
pub fn node(link: &str, glyphs: Glyphs, room: Size) -> LayoutNode<'static> {
    // A screen has no smudges to correct, and fewer modules can be larger.
    let Ok(code) = QrCode::with_error_correction_level(link, EcLevel::L) else {
        return LayoutNode::drawing(Extent::exactly(ENDLESS), Extent::default(), |_, _| {});
    };
    // Without half blocks, a module must fill whole rows.
    let min_scale = if glyphs == Glyphs::Unicode { 1 } else { 2 };
    LayoutNode::new(Qr {
        code,
        min_scale,
        room,
    })
}

/// Sizes are in pixels of one column by half a row.
struct Qr {
    code: QrCode,
    min_scale: u16,
    /// The room for the whole page.
    room: Size,
}

impl Qr {
    fn modules(&self) -> u16 {
        cells(self.code.width()) + 2 * QUIET_ZONE
    }

    /// The largest side of a module for a code within `side`.
    fn scale(&self, side: u16) -> u16 {
        side / self.modules() / self.min_scale * self.min_scale
    }

    fn is_dark(&self, x: u16, y: u16, scale: u16) -> bool {
        let module = |pixel: u16| {
            let index = usize::from((pixel / scale).checked_sub(QUIET_ZONE)?);
            (index < self.code.width()).then_some(index)
        };
        let place = module(x).zip(module(y));
        place.is_some_and(|place| self.code[place] == Color::Dark)
    }
}

impl Element for Qr {
    fn width(&self) -> Extent {
        let side = self.modules() * self.min_scale;
        let longest =
            (self.room.width * 2 / 3).min(2 * self.room.height.saturating_sub(ROWS_FOR_WORDS));
        Extent::exactly(side)
            .up_to(side.max(self.modules() * self.scale(longest)))
            .stepped()
    }

    fn height(&self, width: u16) -> Extent {
        let rows = |scale: u16| (self.modules() * scale).div_ceil(2);
        let least = rows(self.min_scale);
        Extent::exactly(least).up_to(rows(self.scale(width)).max(least))
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _page: usize) {
        let scale = self.scale(area.width.min(2 * area.height));
        let side = self.modules() * scale;
        let area = middle(area, side, side.div_ceil(2));
        for at in area.positions() {
            let (x, y) = (at.x - area.x, 2 * (at.y - area.y));
            // The upper half is always the background, since a font's upper block may leave a seam.
            let (upper, lower) = (self.is_dark(x, y, scale), self.is_dark(x, y + 1, scale));
            let glyph = if upper == lower { ' ' } else { '▄' };
            canvas.set(
                at,
                glyph,
                if upper {
                    theme::QR.reversed()
                } else {
                    theme::QR
                },
            );
        }
    }
}
