//! `nimsum learn`: takes a lesson, lists them, or checks an author's file.

use std::fmt::Display;
use std::io;
use std::io::Write;
use std::path::Path;

use color_eyre::Result;

use super::interactive::{answers, full_screen, has_screen, rng};
use super::output::{note, tell};
use super::solving::solve;
use super::{BadInput, args};
use crate::game::Position;
use crate::learn::lesson::{Lesson, Study};
use crate::learn::{LessonProgress, Standing, narration};
use crate::store::read_text;
use crate::terminal::PlainStore;
use crate::terminal::plain_lesson::PlainLesson;
use crate::text::{closest, count, join, list, quote};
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
        let study = Study::open(lesson, &standing, rng(args.seed));
        return Ok(PlainLesson::new(study, store, out).take(answers())?);
    }
    if has_screen() && !args.check {
        return full_screen(Destination::Lessons(chosen), args.seed, capabilities);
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

/// In the order that they are taught.
fn write_course(out: &mut impl Write, standing: &Standing) -> io::Result<()> {
    for lesson in Lesson::course() {
        let steps = count(lesson.steps.len(), "step");
        let progress = match standing.progress_in(lesson) {
            LessonProgress::Finished => "Finished".into(),
            LessonProgress::Begun(done) => format!("{done} of {steps} done"),
            LessonProgress::NotBegun => steps,
        };
        let path = if lesson.is_on_the_shortest_path() {
            " On the shortest path to a win."
        } else {
            ""
        };
        let (id, title, number) = (&lesson.id, &lesson.title, lesson.number().unwrap_or(0));
        writeln!(out, "lesson {number}, {id}: {title}. {progress}.{path}")?;
    }
    if let Some(next) = standing.next_lesson() {
        writeln!(out, "next: nimsum learn {} --plain", next.id)?;
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LessonUse {
    Using,
    /// A key with no effect is then an error, and the author also hears of steps that give their
    /// answers away.
    Checking,
}

/// `name` is a built-in lesson's number or name, or else a path.
pub fn find_lesson(name: &str, purpose: LessonUse) -> Result<Lesson, BadInput> {
    match Lesson::shipped(name) {
        Some(lesson) => Ok(lesson.clone()),
        None => {
            let text = read_text(name).map_err(|error| not_found(name, error))?;
            parse_file(name, &text, purpose)
        }
    }
}

/// Any lesson will do as a plan.
pub fn find_plan(name: &str) -> Result<Lesson, BadInput> {
    let is_a_word = !name.contains(['.', '/', '\\']) && !Path::new(name).exists();
    find_lesson(name, LessonUse::Using).map_err(|error| {
        let plans = list(Lesson::plans().iter().map(|plan| &plan.id), "or");
        let unknown = format!(
            "{} is not a plan; give a file, a lesson, or {plans}",
            quote(name)
        );
        if is_a_word { BadInput(unknown) } else { error }
    })
}

fn not_found(name: &str, error: impl Display) -> BadInput {
    let names = Lesson::names();
    let quoted = quote(name);
    let looks_like_a_path = name.contains(['.', '/', '\\']);
    let message = if looks_like_a_path {
        format!("cannot read the lesson {quoted}: {error}")
    } else if let Some(meant) = closest(name, names) {
        format!("{quoted} is not a lesson; did you mean '{meant}'?")
    } else {
        let last = names.len();
        let choices = list(names, "or");
        format!("{quoted} is not a lesson; give a file, a number from 1 to {last}, or {choices}")
    };
    BadInput(message)
}

fn parse_file(name: &str, text: &str, purpose: LessonUse) -> Result<Lesson, BadInput> {
    // A class may open it again from another folder.
    let path = std::path::absolute(name).unwrap_or_else(|_| name.into());
    let place = format!("in {}", quote(name));
    let refusal = |errors: Vec<String>| {
        let lines = errors.iter().map(|error| format!("{place}, {error}"));
        BadInput(join(lines, "\nnimsum: "))
    };
    let checked = Lesson::from_file(&path.to_string_lossy(), text, &read_text).map_err(refusal)?;
    if purpose == LessonUse::Checking && !checked.idle_keys.is_empty() {
        return Err(refusal(checked.idle_keys));
    }
    for text in checked.notes.iter().chain(&checked.idle_keys) {
        note(&format!("{place}, {text}"));
    }
    if purpose == LessonUse::Checking {
        for text in checked.warnings {
            tell(&format!("warning: {place}, {text}"));
        }
    }
    Ok(checked.lesson)
}
