//! The teacher's choice of what to send everyone to, and at whose pace.

use std::path::Path;
use std::sync::Arc;

use super::begin;
use crate::class::{Start, Subject};
use crate::learn::ladder::chapters;
use crate::learn::lesson::{Lesson, Load, Pace};
use crate::text::{count, join};
use crate::ui::screen::Context;
use crate::ui::screens::ask::Ask;
use crate::ui::screens::menu::Menu;

pub fn subjects() -> Menu {
    let mut menu = Menu::new("Send everyone to");
    menu.add("A lesson", "One of the course.", |context| {
        context.open(lessons())
    });
    let about = "A few games to win, for stars.";
    menu.add("A chapter of the ladder", about, |context| {
        context.open(ladder())
    });
    let about = "Five minutes of XOR, with questions that suit each student.";
    menu.add("Training", about, |context| {
        begin(context, Start::Assign(Subject::Training))
    });
    menu.add(
        "A file of your own",
        "A lesson that you have written.",
        |context| {
            context.open(ask_for_a_file(Lesson::open, |lesson, context| {
                context.open(lesson_paces(lesson))
            }));
        },
    );
    menu
}

fn lessons() -> Menu {
    let mut menu = Menu::new("Which lesson?");
    for lesson in Lesson::course() {
        let about = format!("{} ({})", lesson.idea, count(lesson.steps.len(), "step"));
        menu.add(&lesson.title, about, |context| {
            context.open(lesson_paces(lesson.clone()))
        });
    }
    menu
}

fn ladder() -> Menu {
    let mut menu = Menu::new("Which chapter?");
    for (index, chapter) in chapters().iter().enumerate() {
        let levels = join(chapter.levels.iter().map(|level| &level.title), " · ");
        menu.add(&chapter.title, levels, move |context| {
            context.open(paces(move |pace| Subject::chapter(index, pace)));
        });
    }
    menu
}

fn lesson_paces(lesson: Lesson) -> Menu {
    let lesson = Arc::new(lesson);
    paces(move |pace| Subject::lesson(lesson.clone(), pace))
}

fn paces(subject: impl Fn(Pace) -> Subject) -> Menu {
    let mut menu = Menu::new("At whose pace?");
    for (pace, name, about) in [
        (
            Pace::Own,
            "Their own",
            "Each student goes on from where they last were.",
        ),
        (
            Pace::Teacher,
            "Yours",
            "Everyone is on the same step, until you go on.",
        ),
    ] {
        let subject = subject(pace);
        menu.add(name, about, move |context| {
            begin(context, Start::Assign(subject.clone()))
        });
    }
    menu
}

pub fn ask_for_a_file(
    open: fn(&str, Load) -> Result<Lesson, String>,
    then: impl Fn(Lesson, &mut Context) + Send + 'static,
) -> Ask {
    ask_for_a_path(move |typed, context| {
        let path = Path::new(&context.files.folder().unwrap_or_default()).join(typed);
        let lesson = open(&path.to_string_lossy(), &|path| context.files.text(path))?;
        context.close();
        then(lesson, context);
        Ok(())
    })
}

pub fn ask_for_a_path(
    submit: impl Fn(&str, &mut Context) -> Result<(), String> + Send + 'static,
) -> Ask {
    let about = "Its path, from the folder where you opened this console.";
    // A terminal quotes the path of a file that is dropped on it.
    Ask::text("Which file?", about, "", move |typed, context| {
        submit(typed.trim().trim_matches(['"', '\'']), context)
    })
}
