//! A short list of things to do, each with a sentence that says what it does.

use crate::ui::input::{Action, Binding, keys, moved_cursor};
use crate::ui::page::{ColumnKind, Page, Table, description};
use crate::ui::screen::{Context, Screen};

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
    cursor: usize,
}

impl Menu {
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            items: Vec::new(),
            cursor: 0,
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
        self.items.get(self.cursor)
    }
}

impl Screen for Menu {
    fn page(&self, _context: &Context) -> Page<'_> {
        let mut menu = Table::menu([ColumnKind::Name], self.cursor);
        for item in &self.items {
            menu.add([&item.name]);
        }
        Page::new(&self.title)
            .with(menu)
            .with(description(self.about()))
    }

    fn bindings(&self) -> Vec<Binding> {
        let choose = keys::ENTER.named("do it", "Do the chosen thing");
        vec![choose, keys::UP_DOWN]
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        self.cursor = moved_cursor(self.cursor, self.items.len(), action);
        let choose = self.chosen().and_then(|item| item.choose.as_ref());
        if let (Action::Confirm | Action::Choose(_), Some(choose)) = (action, choose) {
            context.close();
            choose(context);
        }
    }

    fn highlight(&mut self, index: usize, _context: &Context) {
        self.cursor = index;
    }

    fn about(&self) -> String {
        self.chosen()
            .map(|item| item.about.clone())
            .unwrap_or_default()
    }
}
