//! The ladder's stars, in a line of text or as large as an area.

use std::f64::consts::{PI, TAU};

use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::learn::ladder::MOST_STARS;
use crate::ui::canvas::Canvas;
use crate::ui::pixels::{PIXELS_A_ROW, Point, stamp};
use crate::ui::theme;

const POINTS: f64 = 5.0;
/// From the centre to a corner between two points, where it is 1 to a point.
const WAIST: f64 = 0.45;
/// A star that is not yet won is this much smaller.
const UNWON_SCALE: f64 = 0.6;
/// A smaller radius, in pixels, makes only a blot.
const LEAST_RADIUS: f64 = 4.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Star {
    Won,
    Unwon,
}

impl Star {
    /// A level's stars, of which the first `won` are won.
    pub fn row(won: usize) -> [Self; MOST_STARS] {
        std::array::from_fn(|index| if index < won { Self::Won } else { Self::Unwon })
    }

    pub fn span(self) -> Span<'static> {
        match self {
            Self::Won => Span::styled("★", theme::STAR),
            Self::Unwon => Span::styled("☆", theme::BORDER),
        }
    }

    pub fn draw(self, canvas: &mut Canvas, area: Rect) {
        let (width, height) = (f64::from(area.width), f64::from(area.height * PIXELS_A_ROW));
        // A point stands straight up, so the star reaches less far down.
        let reach_down = (PI / POINTS).cos();
        let full_radius = (width / 2.0).min(height / (1.0 + reach_down));
        let centre = Point::top_left(area).shifted(width / 2.0, height - full_radius * reach_down);
        let radius = match self {
            Self::Won => full_radius,
            Self::Unwon => full_radius * UNWON_SCALE,
        };
        if radius < LEAST_RADIUS {
            canvas.centre(area, area.height / 2, self.span());
            return;
        }
        stamp(canvas, area, self.span().style, |point| {
            covers((point.x - centre.x) / radius, (centre.y - point.y) / radius)
        });
    }
}

/// For a star of radius 1 about the origin, with `y` upward.
fn covers(x: f64, y: f64) -> bool {
    let sector = TAU / POINTS;
    // Folded into the right half of the top point.
    let angle = ((x.atan2(y) + sector / 2.0).rem_euclid(sector) - sector / 2.0).abs();
    let (across, up) = (x.hypot(y) * angle.sin(), x.hypot(y) * angle.cos());
    let (corner_across, corner_up) = (WAIST * (sector / 2.0).sin(), WAIST * (sector / 2.0).cos());
    up <= 1.0 - across * (1.0 - corner_up) / corner_across
}
