//! Asks who may join, before a class is opened from the home screen.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::class::ClassName;
use crate::ui::canvas::{Canvas, cells, cut_bottom, cut_top, inset, middle};
use crate::ui::keys::{self, Action, Binding};
use crate::ui::screen::{Context, Heading, Screen};
use crate::ui::screens::ask::Ask;
use crate::ui::screens::menu::Menu;
use crate::ui::widgets::{ListCursor, caption, list, list_width};
use crate::ui::{Effect, Reach, theme};

const PAGE_WIDTH: u16 = 60;
const BANNER_ROWS: u16 = 6;
/// With a blank row above them.
const WORDS_ROWS: u16 = 6;

struct Choice {
    reach: Reach,
    name: &'static str,
    about: &'static str,
}

const CHOICES: [Choice; 3] = [
    Choice {
        reach: Reach::ThisComputer,
        name: "Try it on this computer",
        about: "Only this computer can join. Open a second terminal, and be your own student.",
    },
    Choice {
        reach: Reach::Room,
        name: "Let the room in",
        about: "Anyone on your network can join with ssh and the class code, which the \
                console shows. They reach the game, and nothing else.",
    },
    Choice {
        reach: Reach::RoomAndBrowsers,
        name: "Let in browsers too",
        about: "Phones, tablets and Chromebooks can also join, by a QR code on the projector. \
                Unlike ssh, that is not encrypted.",
    },
];

#[derive(Default)]
pub struct Hold {
    cursor: ListCursor,
}

impl Screen for Hold {
    fn heading(&self, _context: &Context) -> Heading {
        Heading::new("Hold a class", "")
    }

    fn bindings(&self) -> Vec<Binding> {
        let open = keys::ENTER.named("choose a class", "Go on to choose the class");
        vec![open.after_feedback(), keys::UP_DOWN]
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        self.cursor.act(action, CHOICES.len());
        if matches!(action, Action::Confirm | Action::Choose(_)) {
            context.open(class_menu(CHOICES[self.cursor.index].reach, context));
        }
    }

    fn hover(&mut self, action: Action, _context: &mut Context) {
        self.cursor.hover(action);
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let rows = Vec::from(CHOICES.map(|choice| Line::from(choice.name)));
        let list_rows = cells(rows.len());
        let height = BANNER_ROWS + list_rows + WORDS_ROWS;
        let page = middle(inset(area, 1, 0), PAGE_WIDTH, height);
        let (top, words) = cut_bottom(page, WORDS_ROWS);
        let (banner, entries) = cut_bottom(top, list_rows);
        canvas.banner(banner, "Who can join?", theme::ACCENT);
        let entries = middle(entries, list_width(&rows), list_rows);
        list(canvas, entries, rows, Some(self.cursor), 0);
        caption(
            canvas,
            cut_top(words, 1).1,
            CHOICES[self.cursor.index].about,
        );
    }

    fn about(&self) -> String {
        "Students join with ssh or a browser, and install nothing. You can demonstrate, hold votes, pair \
         them up and set quizzes. For another port or your own code, use 'nimsum serve'."
            .into()
    }
}

fn class_menu(reach: Reach, context: &Context) -> Menu {
    let mut menu = Menu::new("Which class?");
    for class in [ClassName::default()]
        .into_iter()
        .chain(context.files.classes())
    {
        let (name, about) = if class.is_default() {
            (
                "The default class".into(),
                "If you teach only one class, it needs no name.",
            )
        } else {
            (class.to_string(), "It has its own code, seats and results.")
        };
        menu.add(name, about, move |context| {
            context.send(Effect::HoldClass(class.clone(), reach))
        });
    }
    let about = "Each class keeps its own code, seats and results under its name.";
    menu.add("A new class", about, move |context| {
        context.open(Ask::text(
            "What is the class called?",
            about,
            "",
            move |typed, context| {
                context.send(Effect::HoldClass(typed.parse()?, reach));
                Ok(())
            },
        ));
    });
    menu
}
