//! Shares the home screen among the logo, the two lists, a preview and a description.

use ratatui::layout::Rect;

use crate::ui::canvas::{cut_bottom, cut_right, cut_top, inset, middle, part};
use crate::ui::widgets::{TITLE_ROWS, list_height};

/// A smaller area shows all the entries in one list.
const TWO_LISTS_WIDTH: u16 = 46;
const TWO_LISTS_HEIGHT: u16 = 14;
const WIDTH_FOR_PREVIEW: u16 = 76;
const WIDEST_DESCRIPTION: u16 = 76;
const LIST_WIDTH: u16 = 20;
/// A blank row, and the words.
const DESCRIPTION_ROWS: u16 = 3;
/// In a narrow window the words need one more.
const NARROW_DESCRIPTION_ROWS: u16 = 4;
const HEIGHT_FOR_LOGO: u16 = 20;

/// The sizes that go together on one page.
struct Scale {
    widest_page: u16,
    logo_rows: u16,
    /// Blank rows under the logo, then under each list's title.
    under_logo: u16,
    under_title: u16,
    /// Blank columns between the lists.
    gutter: u16,
}

const LARGE: Scale = Scale {
    widest_page: 124,
    logo_rows: 11,
    under_logo: 3,
    under_title: 1,
    gutter: 5,
};
const SMALL: Scale = Scale {
    widest_page: 96,
    logo_rows: 6,
    under_logo: 1,
    under_title: 0,
    gutter: 2,
};
const WITHOUT_LOGO: Scale = Scale {
    logo_rows: 0,
    under_logo: 0,
    ..SMALL
};

impl Scale {
    fn rows_above_entries(&self) -> u16 {
        self.logo_rows + self.under_logo + TITLE_ROWS + self.under_title
    }
}

/// A list under its title.
pub struct Column {
    pub title: Rect,
    pub entries: Rect,
}

pub enum Lists {
    One(Rect),
    Two { games: Column, more: Column },
}

/// A part with no room is empty. Nothing here depends on the cursor, so the mouse moves nothing.
pub struct Layout {
    pub logo: Rect,
    pub lists: Lists,
    pub preview: Rect,
    pub description: Rect,
}

impl Layout {
    pub fn new(area: Rect, longest_list: usize) -> Self {
        let area = inset(area, 1, 0);
        if area.width < TWO_LISTS_WIDTH || area.height < TWO_LISTS_HEIGHT {
            return Self::with_one_list(area);
        }
        let has_preview = area.width >= WIDTH_FOR_PREVIEW;
        let description_rows = if has_preview {
            DESCRIPTION_ROWS
        } else {
            NARROW_DESCRIPTION_ROWS
        };
        let spaced_rows = list_height(longest_list, u16::MAX);
        let scale = if area.height >= LARGE.rows_above_entries() + spaced_rows + description_rows {
            LARGE
        } else if area.height >= HEIGHT_FOR_LOGO {
            SMALL
        } else {
            WITHOUT_LOGO
        };
        let other_rows = scale.rows_above_entries() + description_rows;
        let entry_rows = list_height(longest_list, area.height - other_rows);
        // An odd row to spare goes between the description and the keys.
        let page = middle(area, scale.widest_page, other_rows + entry_rows + 1);
        let (page, _) = cut_top(page, other_rows + entry_rows);
        let (logo, rest) = cut_top(page, scale.logo_rows);
        let (_, rest) = cut_top(rest, scale.under_logo);
        let (row, foot) = cut_bottom(rest, description_rows);
        let (_, foot) = cut_top(foot, 1);

        let pitch = LIST_WIDTH + scale.gutter;
        let lists_width = pitch + LIST_WIDTH;
        // A board has margins of its own.
        let (lists, preview) = if has_preview {
            cut_right(row, row.width - lists_width)
        } else {
            (middle(row, lists_width, row.height), Rect::ZERO)
        };
        let column = |x| {
            let whole = part(lists, x, 0, LIST_WIDTH, lists.height);
            let (title, entries) = cut_bottom(whole, entry_rows);
            Column { title, entries }
        };
        Self {
            logo,
            lists: Lists::Two {
                games: column(0),
                more: column(pitch),
            },
            preview,
            description: middle(foot, WIDEST_DESCRIPTION, foot.height),
        }
    }

    fn with_one_list(area: Rect) -> Self {
        let (list, foot) = cut_bottom(area, NARROW_DESCRIPTION_ROWS);
        let (_, description) = cut_top(foot, 1);
        Self {
            logo: Rect::ZERO,
            lists: Lists::One(middle(list, LIST_WIDTH + SMALL.gutter, list.height)),
            preview: Rect::ZERO,
            description,
        }
    }
}
