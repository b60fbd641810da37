//! Asks who may join, before a class is opened from the home screen.

use std::iter::once;

use crate::class::ClassName;
use crate::ui::input::{Action, Binding, keys, moved_cursor};
use crate::ui::page::{ColumnKind, Page, Table, Tone, description, headline};
use crate::ui::screen::{Context, Screen};
use crate::ui::screens::dialogs::{Ask, Menu, open};
use crate::ui::{Access, Effect};

struct Choice {
    access: Access,
    name: &'static str,
    about: &'static str,
}

const CHOICES: [Choice; 3] = [
    Choice {
        access: Access::ThisComputer,
        name: "Try it on this computer",
        about: "Only this computer can join. Open a second terminal to join as a student.",
    },
    Choice {
        access: Access::Room,
        name: "Let students in",
        about: "Anyone on your network can join with ssh and the class code, which the \
                console shows. They can use nothing on your computer but the game.",
    },
    Choice {
        access: Access::RoomAndBrowsers,
        name: "Let in browsers too",
        about: "Phones, tablets and Chromebooks can also join, by a QR code on the projector. \
                Unlike ssh, a browser's connection is not encrypted.",
    },
];

#[derive(Default)]
pub struct Hold {
    cursor: usize,
}

impl Screen for Hold {
    fn page(&self, _context: &Context) -> Page<'_> {
        let mut menu = Table::menu([ColumnKind::Name], self.cursor);
        for choice in &CHOICES {
            menu.add([choice.name]);
        }
        Page::new("Hold a class")
            .with(headline("Who can join?", Tone::Accent))
            .with(menu)
            .with(description(CHOICES[self.cursor].about))
    }

    fn bindings(&self) -> Vec<Binding> {
        let choose = keys::ENTER.named("choose a class", "Go on to choose the class");
        vec![choose.after_feedback(), keys::UP_DOWN]
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        self.cursor = moved_cursor(self.cursor, CHOICES.len(), action);
        if matches!(action, Action::Confirm | Action::Choose(_)) {
            context.open(class_menu(CHOICES[self.cursor].access, context));
        }
    }

    fn highlight(&mut self, index: usize, _context: &Context) {
        self.cursor = index;
    }

    fn about(&self) -> String {
        "Students join with ssh or a browser, and install nothing. You can demonstrate, hold votes, pair \
         them up and set quizzes. For another port or your own code, use 'nimsum serve'."
            .into()
    }
}

fn class_menu(access: Access, context: &Context) -> Menu {
    let mut menu = Menu::new("Which class?");
    for class in once(ClassName::default()).chain(context.files.classes()) {
        let (name, about) = if class.is_default() {
            (
                "The default class".into(),
                "If you teach only one class, it needs no name.",
            )
        } else {
            (class.to_string(), "It has its own code, seats and results.")
        };
        menu.add(name, about, move |context| {
            context.send(Effect::HoldClass(class, access))
        });
    }
    let about = "Each class keeps its own code, seats and results under its name.";
    let title = "What is the class called?";
    let ask = Ask::text(title, about, "", move |typed, context| {
        context.send(Effect::HoldClass(typed.parse()?, access));
        Ok(())
    });
    menu.add("A new class", about, open(ask));
    menu
}
