//! Asks who may join, before a class or another room is opened.

use std::iter::once;

use crate::class::{ClassName, RoomKind};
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

const FOR_A_CLASS: [Choice; 3] = [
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

const FOR_GUESTS: [Choice; 2] = [
    Choice {
        access: Access::ThisComputer,
        name: "Only this computer",
        about: "Join from a second terminal, to try it out, or through a tunnel of your own.",
    },
    Choice {
        access: Access::RoomAndBrowsers,
        name: "Anyone on this network",
        about: "They join with ssh or a browser, and need the code that comes next. They can use \
                nothing on your computer but the game.",
    },
];

pub struct WhoCanJoin {
    kind: RoomKind,
    choices: &'static [Choice],
    cursor: usize,
}

impl WhoCanJoin {
    pub fn new(kind: RoomKind) -> Self {
        Self {
            kind,
            choices: match kind {
                RoomKind::Class => &FOR_A_CLASS,
                RoomKind::Show | RoomKind::Game => &FOR_GUESTS,
            },
            cursor: 0,
        }
    }
}

impl Screen for WhoCanJoin {
    fn page(&self, _context: &Context) -> Page<'_> {
        let mut menu = Table::menu([ColumnKind::Name], self.cursor);
        for choice in self.choices {
            menu.add([choice.name]);
        }
        let title = match self.kind {
            RoomKind::Class => "Hold a class",
            RoomKind::Show => "Show a board",
            RoomKind::Game => "Play a friend",
        };
        Page::new(title)
            .with(headline("Who can join?", Tone::Accent))
            .with(menu)
            .with(description(self.choices[self.cursor].about))
    }

    fn bindings(&self) -> Vec<Binding> {
        let choose = match self.kind {
            RoomKind::Class => keys::ENTER.named("choose a class", "Go on to choose the class"),
            RoomKind::Show | RoomKind::Game => {
                keys::ENTER.named("start", "Start, and show how to join")
            }
        };
        vec![choose.after_feedback(), keys::UP_DOWN]
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        self.cursor = moved_cursor(self.cursor, self.choices.len(), action);
        if matches!(action, Action::Confirm | Action::Choose(_)) {
            let access = self.choices[self.cursor].access;
            match self.kind {
                RoomKind::Class => context.open(class_menu(access, context)),
                kind => context.send(Effect::OpenRoom(kind, access)),
            }
        }
    }

    fn highlight(&mut self, index: usize, _context: &Context) {
        self.cursor = index;
    }

    fn about(&self) -> String {
        let (what, command) = match self.kind {
            RoomKind::Class => (
                "You can demonstrate, hold votes, pair students up and set quizzes.",
                "serve",
            ),
            RoomKind::Show => (
                "They watch your board, and can vote on a move. Nothing is saved.",
                "show",
            ),
            RoomKind::Game => (
                "The first to join plays you, and any others watch. Nothing is saved.",
                "host",
            ),
        };
        format!(
            "People join with ssh or a browser, and install nothing. {what} For another port or your \
             own code, see 'nimsum {command} --help'."
        )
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
