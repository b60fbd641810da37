//! A QR code, as large as fits.

use qrcode::{Color, EcLevel, QrCode};
use ratatui::layout::{Position, Size};

use crate::ui::canvas::{Canvas, cells};
use crate::ui::{Glyphs, theme};

/// The light border that a scanner needs, in modules.
const QUIET_ZONE: u16 = 4;

pub struct Qr {
    code: QrCode,
    /// The side of a module, in pixels of one column by half a row.
    scale: u16,
}

impl Qr {
    pub fn fitting(text: &str, room: Size, glyphs: Glyphs) -> Option<Self> {
        // A screen has no smudges to correct, and fewer modules can be larger.
        let code = QrCode::with_error_correction_level(text, EcLevel::L).ok()?;
        let modules = cells(code.width()) + 2 * QUIET_ZONE;
        let mut scale = room.width.min(2 * room.height) / modules;
        if glyphs != Glyphs::Unicode {
            // There are no half blocks.
            scale -= scale % 2;
        }
        (scale > 0).then_some(Self { code, scale })
    }

    pub fn size(&self) -> Size {
        let side = (cells(self.code.width()) + 2 * QUIET_ZONE) * self.scale;
        Size::new(side, side.div_ceil(2))
    }

    fn is_dark(&self, x: u16, y: u16) -> bool {
        let module = |pixel: u16| {
            let index = usize::from((pixel / self.scale).checked_sub(QUIET_ZONE)?);
            (index < self.code.width()).then_some(index)
        };
        let place = module(x).zip(module(y));
        place.is_some_and(|place| self.code[place] == Color::Dark)
    }

    pub fn draw(&self, canvas: &mut Canvas, corner: Position) {
        let Size { width, height } = self.size();
        for y in 0..height {
            for x in 0..width {
                // The upper half is always the ground, since a font's upper block may leave a seam.
                let (upper, lower) = (self.is_dark(x, 2 * y), self.is_dark(x, 2 * y + 1));
                let glyph = if upper == lower { ' ' } else { '▄' };
                let style = if upper {
                    theme::QR.reversed()
                } else {
                    theme::QR
                };
                canvas.set(Position::new(corner.x + x, corner.y + y), glyph, style);
            }
        }
    }
}
