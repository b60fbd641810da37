//! Shares a menu's page among the logo, its lists, a preview and a description.

use ratatui::layout::Rect;

use crate::ui::canvas::{cells, cut_bottom, cut_right, cut_top, inset, middle};
use crate::ui::widgets::list_height;

const WIDTH_FOR_PREVIEW: u16 = 76;
const WIDEST_PAGE: u16 = 116;
const WIDEST_DESCRIPTION: u16 = 76;
/// A blank row, and the words.
const DESCRIPTION_ROWS: u16 = 3;
/// In a narrow window the words need one more.
const NARROW_DESCRIPTION_ROWS: u16 = 4;

/// The rows of a logo, and the blank ones under it.
#[derive(Clone, Copy)]
struct Logo {
    rows: u16,
    gap: u16,
}

const LARGE_LOGO: Logo = Logo { rows: 11, gap: 3 };
const SMALL_LOGO: Logo = Logo { rows: 6, gap: 1 };
const NO_LOGO: Logo = Logo { rows: 0, gap: 0 };
const HEIGHT_FOR_LARGE_LOGO: u16 = 34;
const WIDTH_FOR_LOGO: u16 = 46;
/// The lists leave the preview at least this many rows, where there are so many.
const PREVIEW_ROWS: u16 = 10;

/// What a page's lists would like.
pub struct Wants {
    /// In the longest list.
    pub entries: usize,
    pub width: u16,
    pub title_rows: u16,
}

/// A part with no room is empty. Nothing here depends on the cursor, so the mouse moves nothing.
pub struct Page {
    pub logo: Rect,
    pub lists: Rect,
    pub preview: Rect,
    pub description: Rect,
}

impl Page {
    pub fn new(area: Rect, wants: &Wants) -> Self {
        Self::under(NO_LOGO, description_rows(area), area, wants)
    }

    /// Every entry comes first, then the description, then the logo.
    pub fn with_logo(area: Rect, wants: &Wants) -> Self {
        let words = description_rows(area);
        let Some(spare) = area.height.checked_sub(cells(wants.entries) + words) else {
            return Self::under(NO_LOGO, 0, area, wants);
        };
        let logo = if area.width < WIDTH_FOR_LOGO || spare < SMALL_LOGO.rows + SMALL_LOGO.gap {
            NO_LOGO
        } else if area.height >= HEIGHT_FOR_LARGE_LOGO {
            LARGE_LOGO
        } else {
            SMALL_LOGO
        };
        Self::under(logo, words, area, wants)
    }

    fn under(logo: Logo, description_rows: u16, area: Rect, wants: &Wants) -> Self {
        let area = inset(area, 1, 0);
        let has_preview = area.width >= WIDTH_FOR_PREVIEW;
        // A page with a large logo has room to spare above its description too.
        let air = logo.gap / 2;
        let other_rows = logo.rows + logo.gap + air + description_rows;
        let room = area.height.saturating_sub(other_rows);
        let entry_rows = list_height(wants.entries, room.saturating_sub(wants.title_rows));
        let list_rows = wants.title_rows + entry_rows;
        let preview_rows = if has_preview {
            PREVIEW_ROWS.min(room)
        } else {
            0
        };
        let rows = other_rows + list_rows.max(preview_rows);
        // An odd row to spare goes between the description and the keys.
        let (page, _) = cut_top(middle(area, WIDEST_PAGE, rows + 1), rows);
        let (logo_area, rest) = cut_top(page, logo.rows);
        let (_, rest) = cut_top(rest, logo.gap);
        let (row, foot) = cut_bottom(rest, air + description_rows);
        let (_, foot) = cut_top(foot, air + 1);
        // A board has margins of its own.
        let (lists, preview) = if has_preview {
            cut_right(row, row.width - wants.width)
        } else {
            (row, Rect::ZERO)
        };
        Self {
            logo: logo_area,
            lists: middle(lists, wants.width, list_rows),
            preview,
            description: middle(foot, WIDEST_DESCRIPTION, foot.height),
        }
    }
}

fn description_rows(area: Rect) -> u16 {
    if inset(area, 1, 0).width >= WIDTH_FOR_PREVIEW {
        DESCRIPTION_ROWS
    } else {
        NARROW_DESCRIPTION_ROWS
    }
}
