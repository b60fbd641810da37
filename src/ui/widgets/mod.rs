//! Pieces that draw from borrowed state.

mod bars;
mod board;
mod closing;
mod commentary;
mod defeat;
mod digits;
mod field;
mod list;
mod marks;
mod mex_working;
mod panel;
mod preview;
mod scene;
mod scene_layout;
mod section;
mod sequence_chart;
mod sides;
mod stars;
mod strip;

pub use bars::{bar, beam, column};
pub use closing::closing;
pub use commentary::{rules_and_legend, verdict_line};
pub use defeat::draw_defeat;
pub use field::{CAPACITY as FIELD_CAPACITY, Field};
pub use list::{ListCursor, list, list_height, list_width, moved_cursor};
pub use marks::marks;
pub use mex_working::mex_working;
pub use panel::Chart;
pub use preview::preview;
pub use scene::{Scene, title};
pub use scene_layout::{stage, status_under, words_area};
pub use section::{TITLE_ROWS, caption, hairline, section};
pub use sequence_chart::sequence_chart;
pub use sides::{Person, Sides, Stake};
pub use stars::Star;
pub use strip::Strip;
