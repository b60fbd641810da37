//! The two screens that others open to ask something: a menu, and a line of text.

use std::path::Path;

use crate::ai::Solved;
use crate::class::Order;
use crate::learn::lesson::{Lesson, Load};
use crate::play::examples;
use crate::text::sentence;
use crate::ui::input::{Action, Binding, Field, keys, moved_cursor};
use crate::ui::page::{
    ColumnKind, Page, Table, Text, Toned, blank, caption, description, group, remark,
};
use crate::ui::screen::{Context, Screen};

/// A short list of things to do, each with a sentence about it. The menu closes before the chosen
/// thing is done.
pub struct Menu {
    title: String,
    items: Vec<Item>,
    cursor: usize,
}

struct Item {
    name: String,
    about: String,
    /// `None` for a row that is only to be read.
    choose: Option<Choose>,
}

type Choose = Box<dyn FnOnce(&mut Context) + Send>;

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
        choose: impl FnOnce(&mut Context) + Send + 'static,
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
}

impl Screen for Menu {
    fn page(&self, _context: &Context) -> Page<'_> {
        let mut menu = Table::menu([ColumnKind::Name], self.cursor);
        for item in &self.items {
            menu.add([&item.name]).about = item.about.plain();
        }
        Page::new(&self.title)
            .with(menu)
            .with(description(self.about()))
    }

    fn bindings(&self) -> Vec<Binding> {
        let choose = keys::ENTER.named("do it", "Do what the highlighted line says");
        vec![choose, keys::UP_DOWN]
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        self.cursor = moved_cursor(self.cursor, self.items.len(), action);
        if matches!(action, Action::Confirm | Action::Choose(_))
            && let Some(item) = self.items.get_mut(self.cursor)
            && let Some(choose) = item.choose.take()
        {
            context.close();
            choose(context);
        }
    }

    fn highlight(&mut self, index: usize, _context: &Context) {
        self.cursor = index;
    }

    fn about(&self) -> String {
        self.items
            .get(self.cursor)
            .map(|item| item.about.clone())
            .unwrap_or_default()
    }
}

/// A menu choice that gives the class an order.
pub fn order(order: Order) -> impl FnOnce(&mut Context) {
    |context| context.order(order)
}

/// A menu choice that opens a further dialog.
pub fn open(screen: impl Screen + 'static) -> impl FnOnce(&mut Context) {
    |context| context.open(screen)
}

/// Acts on what was typed, or says why it will not do.
type Submit = Box<dyn Fn(&str, &mut Context) -> Result<(), String> + Send>;

/// Asks for a line of text. A position is handed, solved, to the screen beneath.
pub struct Ask {
    title: String,
    about: String,
    field: Field,
    error: Option<String>,
    /// If there are no examples, the page shows `about` instead.
    examples: Vec<&'static str>,
    submit: Submit,
    /// Says why a position will not do here.
    check: fn(&Solved) -> Result<(), String>,
}

impl Ask {
    /// `submit` must close the screen itself when it accepts the text.
    pub fn text(
        title: impl Into<String>,
        about: impl Into<String>,
        offered: &str,
        submit: impl Fn(&str, &mut Context) -> Result<(), String> + Send + 'static,
    ) -> Self {
        Self {
            title: title.into(),
            about: about.into(),
            field: Field::suggesting(offered),
            error: None,
            examples: Vec::new(),
            submit: Box::new(submit),
            check: |_| Ok(()),
        }
    }

    /// Gives the class the order that `read` makes of the text, and closes.
    pub fn order(
        title: impl Into<String>,
        about: &str,
        offered: &str,
        read: impl Fn(&str, &Context) -> Result<Order, String> + Send + 'static,
    ) -> Self {
        Self::text(title, about, offered, move |typed, context| {
            context.order(read(typed, context)?);
            context.close();
            Ok(())
        })
    }

    pub fn position(title: &str, offered: &str) -> Self {
        let about = "Type the piles. For a game other than Nim, type its rule first.";
        let ask = Self::text(title, about, offered, |text, context| {
            let position = context
                .read_position(text)
                .map_err(|error| error.to_string())?;
            context.solve(position);
            Ok(())
        });
        ask.with_examples(examples::positions())
    }

    pub fn with_examples(self, examples: Vec<&'static str>) -> Self {
        Self { examples, ..self }
    }

    pub fn checking(self, check: fn(&Solved) -> Result<(), String>) -> Self {
        Self { check, ..self }
    }
}

impl Screen for Ask {
    fn page(&self, _context: &Context) -> Page<'_> {
        let advice = match &self.examples[..] {
            [] => self.about.muted(),
            examples => "For example\n".muted() + Text::lines(examples.iter().copied()),
        };
        let error = self.error.as_ref().map(Toned::warning);
        Page::new(&self.title).with(group([
            blank(&self.field),
            remark(error),
            caption(advice).paged(),
        ]))
    }

    fn bindings(&self) -> Vec<Binding> {
        vec![keys::ENTER.named("use it", "Use what you have typed")]
    }

    fn act(&mut self, _action: Action, context: &mut Context) {
        self.error = (self.submit)(self.field.text(), context)
            .err()
            .map(sentence);
    }

    fn about(&self) -> String {
        self.about.clone()
    }

    fn field(&mut self) -> Option<&mut Field> {
        Some(&mut self.field)
    }

    fn edited(&mut self, _context: &mut Context) {
        self.error = None;
    }

    fn solved(&mut self, solved: Solved, context: &mut Context) {
        match (self.check)(&solved) {
            Ok(()) => context.deliver(solved),
            Err(reason) => self.error = Some(sentence(reason)),
        }
    }

    fn refused(&mut self, reason: String, _context: &mut Context) {
        self.error = Some(reason);
    }
}

pub fn ask_for_a_file(
    read: fn(&str, Load) -> Result<Lesson, String>,
    then: impl Fn(Lesson, &mut Context) + Send + 'static,
) -> Ask {
    ask_for_a_path(move |typed, context| {
        let path = Path::new(&context.files.folder().unwrap_or_default()).join(typed);
        let lesson = read(&path.to_string_lossy(), &|path| context.files.text(path))?;
        context.close();
        then(lesson, context);
        Ok(())
    })
}

pub fn ask_for_a_path(
    submit: impl Fn(&str, &mut Context) -> Result<(), String> + Send + 'static,
) -> Ask {
    let about = "Type the file's path, starting from the folder where you opened this console.";
    // A terminal quotes the path of a file that is dropped on it.
    Ask::text("Which file?", about, "", move |typed, context| {
        submit(typed.trim().trim_matches(['"', '\'']), context)
    })
}
