//! A short list of things to do, each with a sentence that says what it does.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::ui::canvas::{Canvas, cut_bottom, cut_top, inset, middle};
use crate::ui::keys::{self, Action, Binding};
use crate::ui::screen::{Context, Heading, Screen};
use crate::ui::widgets::{ListCursor, caption, list, list_height, list_width};

const PAGE_WIDTH: u16 = 72;
/// With a blank row above them.
const WORDS_ROWS: u16 = 4;

type Choose = Box<dyn Fn(&mut Context) + Send>;

struct Item {
    name: String,
    about: String,
    /// `None` for a row that is only to be read.
    choose: Option<Choose>,
}

/// It closes before the chosen thing is done.
pub struct Menu {
    title: String,
    items: Vec<Item>,
    cursor: ListCursor,
}

impl Menu {
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            items: Vec::new(),
            cursor: ListCursor::default(),
        }
    }

    pub fn add(
        &mut self,
        name: impl Into<String>,
        about: impl Into<String>,
        choose: impl Fn(&mut Context) + Send + 'static,
    ) {
        self.items.push(Item {
            name: name.into(),
            about: about.into(),
            choose: Some(Box::new(choose)),
        });
    }

    pub fn add_to_read(&mut self, name: impl Into<String>, about: impl Into<String>) {
        self.items.push(Item {
            name: name.into(),
            about: about.into(),
            choose: None,
        });
    }

    fn chosen(&self) -> Option<&Item> {
        self.items.get(self.cursor.index)
    }
}

impl Screen for Menu {
    fn heading(&self, _context: &Context) -> Heading {
        Heading::new(&self.title, "")
    }

    fn bindings(&self) -> Vec<Binding> {
        let choose = keys::ENTER.named("do it", "Do the chosen thing");
        vec![choose, keys::UP_DOWN]
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        self.cursor.act(action, self.items.len());
        let choose = self.chosen().and_then(|item| item.choose.as_ref());
        if let (Action::Confirm | Action::Choose(_), Some(choose)) = (action, choose) {
            context.close();
            choose(context);
        }
    }

    fn hover(&mut self, action: Action, _context: &mut Context) {
        self.cursor.hover(action);
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let rows = Vec::from_iter(self.items.iter().map(|item| Line::from(item.name.as_str())));
        let area = inset(area, 1, u16::from(area.height > 2 * WORDS_ROWS));
        let list_rows = list_height(rows.len(), area.height.saturating_sub(WORDS_ROWS));
        let page = middle(area, PAGE_WIDTH, list_rows + WORDS_ROWS);
        let (entries, words) = cut_bottom(page, WORDS_ROWS);
        // Two more columns are for the arrows of a list that scrolls.
        let entries = middle(entries, list_width(&rows) + 2, list_rows);
        list(canvas, entries, rows, Some(self.cursor), 0);
        caption(canvas, cut_top(words, 1).1, self.about());
    }

    fn about(&self) -> String {
        self.chosen()
            .map(|item| item.about.clone())
            .unwrap_or_default()
    }
}
