//! `nimsum learn`: takes a lesson, lists them, or checks an author's file.

use std::io::{self, Write};

use color_eyre::Result;

use super::input::{LessonUse, answers, find_lesson, has_screen, rng, solve};
use super::interactive::full_screen;
use super::{BadInput, args};
use crate::game::Position;
use crate::learn::lesson::{Lesson, Study};
use crate::learn::{LessonProgress, Standing, narration};
use crate::terminal::{PlainLesson, PlainStore};
use crate::text::count;
use crate::ui::{Capabilities, Destination};

pub fn run(args: &args::Learn, capabilities: Capabilities, out: &mut impl Write) -> Result<()> {
    if args.ideas {
        return Ok(writeln!(out, "{}", narration::ideas())?);
    }
    let chosen = chosen_lesson(args)?;
    if args.plain {
        let store = &mut PlainStore::open();
        let standing = store.standing();
        let Some(lesson) = chosen else {
            return Ok(write_course(out, &standing)?);
        };
        let place = standing.place_in(&lesson);
        let study = Study::open(lesson, place, rng(args.seed));
        return Ok(PlainLesson::new(study, store, out).take(answers())?);
    }
    if has_screen() && !args.check {
        return full_screen(
            chosen.map_or(Destination::Path, Destination::Lesson),
            args.seed,
            capabilities,
        );
    }
    let mut lessons = chosen.map_or_else(|| Lesson::course().into(), |lesson| vec![lesson]);
    lessons.sort_by_key(Lesson::number);
    for Lesson {
        id, title, steps, ..
    } in lessons
    {
        writeln!(out, "{id}: {title} ({})", count(steps.len(), "step"))?;
    }
    if !args.check {
        writeln!(out, "Without a terminal, add --plain to take a lesson.")?;
    }
    Ok(())
}

fn chosen_lesson(args: &args::Learn) -> Result<Option<Lesson>> {
    let name = args.lesson.as_deref();
    let Some(position) = &args.position else {
        let purpose = if args.check {
            LessonUse::Checking
        } else {
            LessonUse::Using
        };
        return Ok(name.map(|name| find_lesson(name, purpose)).transpose()?);
    };
    if !matches!(name, None | Some("workshop" | "2")) {
        return Err(BadInput("--position goes only with the lesson 'workshop'".into()).into());
    }
    let solved = solve(position.parse::<Position>()?.fit_for_play()?)?;
    let workshop = Lesson::workshop(solved).map_err(BadInput)?;
    Ok(Some(workshop))
}

/// Lists the lessons in the order that they are taught.
fn write_course(out: &mut impl Write, standing: &Standing) -> io::Result<()> {
    for lesson in Lesson::course() {
        let steps = count(lesson.steps.len(), "step");
        let progress = match standing.progress_in(lesson) {
            LessonProgress::Finished => "Finished".into(),
            LessonProgress::Begun(done) => format!("{done} of {steps} done"),
            LessonProgress::NotBegun => steps,
        };
        let (id, title, number) = (&lesson.id, &lesson.title, lesson.number().unwrap_or(0));
        writeln!(out, "lesson {number}, {id}: {title}. {progress}.")?;
    }
    if let Some(next) = standing.next_lesson() {
        writeln!(out, "next: nimsum learn {} --plain", next.id)?;
    }
    Ok(())
}
