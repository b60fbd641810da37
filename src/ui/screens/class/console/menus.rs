//! What a teacher can do with the class as a whole, and where they can send it.

use std::sync::Arc;

use super::students::seats;
use super::{begin, plan, quizzes};
use crate::class::{ClassList, ClassName, Code, Order, Seat, Snapshot, Start, Subject};
use crate::learn::ladder::chapters;
use crate::learn::lesson::{Lesson, Pace};
use crate::text::{count, join};
use crate::ui::screen::Context;
use crate::ui::screens::class::join_info;
use crate::ui::screens::dialogs::{Ask, Menu, ask_for_a_file, ask_for_a_path, open, order};
use crate::ui::{Chore, Effect};

/// A menu choice that gives the server a chore.
fn chore(chore: Chore) -> impl FnOnce(&mut Context) {
    |context| context.send(Effect::Chore(chore))
}

pub fn class_menu(class: &Snapshot) -> Menu {
    let name = &class.join_info.class;
    let mut menu = Menu::new("The class");
    let about = "A plan is a lesson in steps, with notes and timings. Press n for each step.";
    menu.add("Load a plan", about, |context| context.open(plan::plans()));
    if let Some(plan) = &class.room.plan {
        let about = "Skip ahead, or go back.";
        menu.add("Go to a step of the plan", about, open(plan::steps(plan)));
        let about = "Stop following the plan. The current activity goes on.";
        menu.add("Put the plan away", about, order(Order::SetPlan(None)));
    }
    let about = "Each student's attendance, lessons, stars, quizzes and weak spots. (g)";
    menu.add("Gradebook", about, chore(Chore::OpenGradebook));
    let about = "Writes the gradebook and every answer, vote and game to a spreadsheet. (e)";
    menu.add("Export a workbook", about, chore(Chore::WriteWorkbook));
    if class.room.is_locked {
        let about = "Let new students in again. (o)";
        menu.add("Open the door", about, order(Order::Unlock));
    } else {
        let about = "Let nobody new in. Students can still come back to their seats. (o)";
        menu.add("Lock the door", about, order(Order::Lock));
    }
    menu.add(
        "Change the code",
        "Students who are already here stay connected.",
        |context| {
            let offered = Code::random(&mut context.rng).to_string();
            context.open(ask_code(&offered));
        },
    );
    if class.join_info.follows_the_network() {
        let about = "For a computer that is on several networks.";
        menu.add(
            "Choose the address",
            about,
            open(join_info::addresses(&class.join_info)),
        );
    }
    if let Some(link) = class.projector_link.clone() {
        let about = "Copies a link that opens the projector's view. It is not for students.";
        menu.add("The projector in a browser", about, move |context| {
            context.send(Effect::Copy(link.clone()));
            context.notice = Some(format!(
                "Link copied. If it will not paste, hold Shift and drag over it:\n{link}"
            ));
        });
    }
    let given = class.quizzes.clone();
    let about = "Rename, reopen, keep or discard a quiz that you have given. (Z)";
    menu.add("Quizzes", about, move |context| {
        quizzes::open_list(&given, context)
    });
    if !class.room.homework.is_empty() {
        let about =
            "What you sent at the students' own pace stays on their home screens until it is done.";
        menu.add("Withdraw homework", about, open(homework_menu(class)));
    }
    let about = "Reads a CSV or .xlsx file. Anyone who is not on the list must then wait for you \
                 to let them in.";
    menu.add(
        "Read a class list",
        about,
        open(ask_for_a_list(name.clone())),
    );
    let about = "Writes a page to print and cut out, with each student's login.";
    menu.add("Login slips", about, chore(Chore::WriteSlips));
    let about = format!(
        "The class keeps running. To come back, run: {}",
        name.command("--attach")
    );
    menu.add("Close the console", about, chore(Chore::Detach));
    let about =
        "Ends the class, and erases its seats, work and results. You will be asked to confirm.";
    menu.add("Delete the class", about, open(ask_to_delete(name.clone())));
    menu
}

fn homework_menu(class: &Snapshot) -> Menu {
    let mut menu = Menu::new("Withdraw which homework?");
    for piece in &class.room.homework {
        let about = "It leaves every student's home screen. The work that they have done is kept.";
        menu.add(
            piece.subject.title(),
            about,
            order(Order::WithdrawHomework(piece.source())),
        );
    }
    menu
}

fn ask_for_a_list(class: ClassName) -> Ask {
    ask_for_a_path(move |path, context| {
        let list = context.files.class_list(path, &class)?;
        let menu = confirm_list(&list, &seats(context))?;
        context.close();
        context.open(menu);
        Ok(())
    })
}

/// Shows what was understood, before anyone is added.
fn confirm_list(list: &ClassList, seats: &[Seat]) -> Result<Menu, String> {
    let found = list.seats_in(seats.iter())?;
    let new = found.iter().filter(|seat| seat.is_none()).count();
    let mut menu = Menu::new(format!(
        "The list has {}",
        count(list.students.len(), "student")
    ));
    let add = format!("Use this list: add {}", count(new, "student"));
    menu.add(add, &list.reading, chore(Chore::Enrol(list.clone())));
    for (student, seat) in list.students.iter().zip(found) {
        let about = match seat {
            Some(_) => "This student has a seat already.",
            None => "This student is new.",
        };
        menu.add_to_read(format!("  {}", student.described(seat)), about);
    }
    Ok(menu)
}

/// The longest message, in characters, since it is to be read at a glance.
const LONGEST_MESSAGE: usize = 160;

pub fn ask_message() -> Ask {
    let about =
        "It stays on every screen until the next activity. To remove it, send an empty message.";
    Ask::order("A message for the class", about, "", |typed, _| {
        if typed.chars().count() > LONGEST_MESSAGE {
            return Err(format!(
                "a message can have at most {LONGEST_MESSAGE} characters"
            ));
        }
        Ok(Order::Say(typed.trim().into()))
    })
}

fn ask_code(offered: &str) -> Ask {
    let about = "Press Enter to use this code, or type your own.";
    Ask::order("The new class code", about, offered, |typed, _| {
        Ok(Order::SetCode(Code::chosen(typed.trim())?))
    })
}

fn ask_to_delete(name: ClassName) -> Ask {
    let title = format!("Delete {}?", name.in_words());
    let about = format!("This cannot be undone. To go ahead, type the class's name: {name}");
    Ask::text(title, about, "", move |typed, context| {
        if typed.parse().as_ref() != Ok(&name) {
            return Err("that is not the class's name; press Esc to keep the class".into());
        }
        context.send(Effect::Chore(Chore::DeleteClass));
        Ok(())
    })
}

/// The choice of what to send everyone to, and at whose pace.
pub fn send_menu() -> Menu {
    let mut menu = Menu::new("Send everyone to");
    menu.add(
        "A lesson",
        "Choose a lesson for everyone to take.",
        |context| context.open(lesson_menu()),
    );
    let about = "A few games to win, for stars.";
    menu.add("A chapter of levels", about, |context| {
        context.open(chapter_menu())
    });
    let about = "Five minutes of XOR, with questions that suit each student.";
    menu.add("Training", about, |context| {
        begin(context, Start::Assign(Subject::Training))
    });
    let ask = ask_for_a_file(Lesson::open, |lesson, context| {
        context.open(lesson_pace_menu(lesson))
    });
    let about = "A lesson that you have written.";
    menu.add("A file of your own", about, open(ask));
    menu
}

fn lesson_menu() -> Menu {
    let mut menu = Menu::new("Which lesson?");
    for lesson in Lesson::course() {
        let about = format!("{} ({})", lesson.idea, count(lesson.steps.len(), "step"));
        menu.add(&lesson.title, about, |context| {
            context.open(lesson_pace_menu(lesson.clone()))
        });
    }
    menu
}

fn chapter_menu() -> Menu {
    let mut menu = Menu::new("Which chapter?");
    for (index, chapter) in chapters().iter().enumerate() {
        let levels = join(chapter.levels.iter().map(|level| &level.title), " · ");
        menu.add(&chapter.title, levels, move |context| {
            context.open(pace_menu(move |pace| Subject::chapter(index, pace)));
        });
    }
    menu
}

fn lesson_pace_menu(lesson: Lesson) -> Menu {
    let lesson = Arc::new(lesson);
    pace_menu(move |pace| Subject::lesson(lesson.clone(), pace))
}

fn pace_menu(subject: impl Fn(Pace) -> Subject) -> Menu {
    let mut menu = Menu::new("At whose pace?");
    for (pace, name, about) in [
        (
            Pace::Own,
            "Their own pace",
            "Each student goes on from where they last were. It stays on their home screen as homework until it is done.",
        ),
        (
            Pace::Teacher,
            "Your pace",
            "Everyone is on the same step, until you go on.",
        ),
    ] {
        let subject = subject(pace);
        menu.add(name, about, move |context| {
            begin(context, Start::Assign(subject))
        });
    }
    menu
}
