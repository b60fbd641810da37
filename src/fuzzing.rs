//! The readers of untrusted input, for the targets in `.fuzz/`. It exists only under `cargo fuzz`.
//!
//! Each also uses what it has read, since a value that parses can still break what comes after.

use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs, io, process};

use jiff::civil::Date;
use rand::SeedableRng;
use ratatui::layout::Size;

use crate::ai::{SeededRng, Solved, explain, within};
use crate::class::{Class, ClassName, Code, Credential, Login, Order, Ruling, Viewpoint};
use crate::cli::analyze::batch_line::{LineReader, numbers};
use crate::cli::analyze::judge::Cases;
use crate::game::{Maker, Position, REGISTRY, Reader, Rule, Shape, no_files, read_move};
use crate::learn::lesson::{Lesson, Paper};
use crate::learn::train::{DrillPlan, Sitting, SittingPlan};
use crate::learn::{Standing, Stats};
use crate::play::{Motion, Settings};
use crate::store::sheets::write_results;
use crate::store::{ClassFolder, ClassReader, Depth, Store, lines, read_class_list};
use crate::terminal::{Input, Keyboard, Painter};
use crate::text::join;
use crate::ui::{App, Capabilities, Context, Destination, Event, Key, NoFiles};
use crate::web;

// Bounds that keep each run short.
const MAX_MOVES_CHECKED: usize = 5;
const MAX_SEATS: usize = 10;
const MAX_LESSON_STEPS: usize = 4;
const LESSON_CHIP_LIMIT: u8 = 40;

const USUAL_WINDOW: Size = Size::new(80, 24);
/// A client's window is this size, and less than `WINDOW_SPREAD` larger.
const SMALLEST_WINDOW: Size = Size::new(30, 9);
const WINDOW_SPREAD: Size = Size::new(64, 20);

fn text(bytes: &[u8]) -> String {
    lines(bytes).flatten().collect::<Vec<_>>().join("\n")
}

fn analyse(position: Position) {
    // Proving a period for a huge pile is slow, and is not what is under test.
    let Ok(solved) = Solved::watched(position, within(0)) else {
        return;
    };
    explain::why(&solved);
    for made in solved.winning_moves().take(MAX_MOVES_CHECKED) {
        assert!(
            solved
                .after(made.clone())
                .unwrap()
                .winning_moves()
                .next()
                .is_none()
        );
        explain::move_with_reason(&solved, &made);
        explain::move_with_arithmetic(&solved, &made);
    }
}

fn use_app(start: Destination, events: impl IntoIterator<Item = Event>, size: Size) {
    let context = Context::new(Duration::ZERO, 0, Settings::default(), Box::new(NoFiles));
    let mut app = App::new(start, context);
    let mut painter = Painter::new(Capabilities::detect(|_| None), size);
    for event in events {
        app.handle(event, Duration::ZERO);
        painter.show(painter.draw(&mut app));
    }
}

/// A position on the first line, and a typed move on the second.
pub fn position(bytes: &[u8]) {
    let text = text(bytes);
    let (line, typed) = text.split_once('\n').unwrap_or((&text, ""));
    let load = |path: &str| match path {
        "n" => Ok("a,nim\nnim,B c\na,7\n7,B c".into()),
        _ => Ok("1 0".into()),
    };
    match Position::parse_with(line, load) {
        Ok(position) => {
            assert_eq!(
                Position::parse_with(&position.to_string(), load).as_ref(),
                Ok(&position)
            );
            if let Ok(made) = read_move(typed, &position) {
                assert!(position.after(made).is_ok());
            }
            analyse(position);
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
}

/// A written rule as the editor has it, and each thing that is said to have been meant.
pub fn written_rule(bytes: &[u8]) {
    let source = text(bytes);
    match Rule::written(&source) {
        Ok(rule) => play_written(&rule),
        Err(slip) => {
            assert!(!slip.cause.contains(char::is_control));
            assert!(slip.place.end <= source.chars().count());
            for meant in slip.meant {
                play_written(&Rule::written(&meant).unwrap());
            }
        }
    }
}

fn play_written(rule: &Rule) {
    for convention in ["", "misere"] {
        let numbers = join(
            (0..rule.shape().width().unwrap_or(1)).map(|it| it % 3 + 1),
            " ",
        );
        let position: Position = format!("{convention} {rule} {numbers} 9{}", &numbers[1..])
            .parse()
            .unwrap();
        assert_eq!(position.only_rule(), Some(rule));
        for made in position.moves().take(MAX_MOVES_CHECKED) {
            assert!(position.after(made).unwrap().chips() <= position.chips());
        }
        analyse(position);
    }
}

/// Each line of a batch, as a position and as a judge's numbers.
pub fn batch(bytes: &[u8]) {
    let (mut reader, mut lines) = (Reader::new(&no_files), LineReader::default());
    let mut cases = Cases::default();
    for line in text(bytes).lines() {
        let Some(line) = lines.content(line) else {
            continue;
        };
        lines.take_header(line);
        let position = lines.position(line);
        let position =
            position.and_then(|text| reader.position(&text).map_err(|error| error.to_string()));
        let added = numbers(line).and_then(|numbers| cases.add_line(1, &numbers));
        for error in position.err().into_iter().chain(added.err()) {
            assert!(!error.contains(char::is_control));
        }
    }
    cases.all().into_iter().flatten().for_each(drop);
}

/// An edge list, for each game that reads one.
pub fn edge_list(bytes: &[u8]) {
    for entry in REGISTRY {
        if matches!(entry.maker, Maker::File { .. }) {
            let load = |_: &str| Ok(text(bytes));
            let rule = match Reader::new(&load).rule(&format!("{}:g", entry.name)) {
                Ok((rule, _)) => rule,
                Err(error) => {
                    assert!(!error.to_string().contains(char::is_control));
                    continue;
                }
            };
            let (Shape::Vertex(members) | Shape::Set(members)) = rule.shape() else {
                continue;
            };
            let vertices = members.numbers.iter().take(MAX_MOVES_CHECKED);
            let typed = join(vertices.map(|&vertex| rule.shape().typed(vertex)), " ");
            let line = format!("misere {rule} {typed}");
            let position = match Position::parse_with(&line, load) {
                Ok(position) => position,
                // The first edges of a picture need not reach the ground.
                Err(error) if error.to_string().contains("ground") => continue,
                Err(error) => panic!("{error}"),
            };
            let printed = Position::parse_with(&position.to_string(), load);
            assert_eq!(printed.as_ref(), Ok(&position));
            assert!(!position.notes().concat().contains(char::is_control));
            analyse(position);
        }
    }
}

/// A lesson file, then its worksheet and a walk through its steps.
pub fn lesson(bytes: &[u8]) {
    let small = |text: &str| {
        let position: Position = text.parse()?;
        if position.chips() < LESSON_CHIP_LIMIT.into() {
            Ok(position)
        } else {
            // Any error will do.
            "".parse()
        }
    };
    if let Ok(lesson) = Lesson::parse("fuzz", &text(bytes), small) {
        Paper::of(&lesson, &mut SeededRng::seed_from_u64(0));
        let each_step = [Key::Enter, Key::Char('t'), Key::Down, Key::Enter, Key::Tab];
        let keys = each_step.repeat(lesson.steps.len().min(MAX_LESSON_STEPS));
        use_app(
            Destination::Lesson(lesson),
            keys.into_iter().map(Event::Key),
            USUAL_WINDOW,
        );
    }
}

/// A folder in which each of these old files holds the bytes.
fn folder_with(names: [&str; 3], bytes: &[u8]) -> PathBuf {
    let folder = env::temp_dir().join(format!("nimsum-fuzz-{}", process::id()));
    fs::remove_dir_all(&folder).ok();
    fs::create_dir(&folder).unwrap();
    for name in names {
        fs::write(folder.join(format!("{name}.jsonl")), bytes).unwrap();
    }
    folder
}

/// A person's old files, brought in.
pub fn saved_data(bytes: &[u8]) {
    let folder = folder_with(["progress", "settings", "game"], bytes);
    let mut store = Store::in_folder(Some(folder));
    store.warnings.clear();
    let contents = match store.work(Depth::Whole) {
        Ok(work) => work,
        Err(error) => return assert!(error.to_string().contains("newer"), "{error}"),
    };
    if let Some(saved) = &contents.unfinished
        && let Some(game) = saved.replay_at_once()
    {
        let keys = [Key::Enter, Key::Char('u'), Key::Enter, Key::Enter];
        let start = Destination::resume(game, saved);
        use_app(start, keys.map(Event::Key), USUAL_WINDOW);
    }
    let standing = Standing::of(&contents.records, jiff::tz::TimeZone::UTC);
    serde_json::to_string(&Stats::of(&contents.records, &standing, Date::ZERO)).unwrap();
    let mut rng = SeededRng::seed_from_u64(0);
    for plan in [
        SittingPlan::Drill(DrillPlan::default()),
        SittingPlan::Questions(1),
    ] {
        let mut sitting = Sitting::new(plan, standing.mastery.clone(), Date::ZERO, &mut rng);
        let problem = sitting.next(&mut rng).unwrap().problem;
        assert!(problem.grade(&problem.answer()).unwrap().is_right());
    }
}

/// A class's old files, brought in, and then the screens that show them.
pub fn saved_class(bytes: &[u8]) {
    let data = folder_with(["seats", "class", "room"], bytes);
    let reader = match ClassReader::open(ClassFolder::of(ClassName::default(), &data).database()) {
        Ok(reader) => reader,
        Err(error) => return assert!(error.to_string().contains("newer"), "{error}"),
    };
    reader.gradebook(&jiff::tz::TimeZone::UTC).unwrap();
    let results = reader.results().unwrap().map(Result::unwrap);
    write_results(io::sink(), results).unwrap();
    let saved = reader.recover(0, &no_files).unwrap();
    let setup = Class::empty(MAX_SEATS).setup().clone();
    let mut class = Class::new(setup, saved.class);
    for user in ["ben", "cy"] {
        let login = Login::new(user);
        class
            .admit(&login, Credential::Teacher(Ruling::NewSeat))
            .ok();
    }
    let login = Login::new("ada");
    let seat = class.admit(&login, Credential::Name).ok();
    let student = seat.map(Viewpoint::Seat);
    for _ in 0..3 {
        for viewpoint in [Viewpoint::Teacher, Viewpoint::Projector]
            .into_iter()
            .chain(student)
        {
            let start = match viewpoint {
                Viewpoint::Teacher => Destination::Console,
                _ => Destination::Home,
            };
            let news = Event::Class(class.snapshot(viewpoint).unwrap().into());
            use_app(
                start,
                [news, Event::Key(Key::Enter), Event::Key(Key::Tab)],
                USUAL_WINDOW,
            );
        }
        class.order(Order::Advance);
    }
}

/// A class list, as text or a workbook. Reading it a second time must add nobody.
pub fn class_list(bytes: &[u8]) {
    let path = env::temp_dir().join(format!("nimsum-list-{}", process::id()));
    fs::write(&path, bytes).unwrap();
    let Ok(list) = read_class_list(&path, &ClassName::default()) else {
        return;
    };
    let mut class = Class::empty(MAX_SEATS);
    if class.enrol(&list).is_ok() {
        assert!(class.enrol(&list).unwrap().added.is_empty());
        for seat in Vec::from_iter(class.roster().seats().cloned()) {
            assert_eq!(
                class.admit(&Login::new(&seat.login()), Credential::Name),
                Ok(seat.id)
            );
        }
    }
}

/// A window size, then a client's bytes: as its user name, and as its keys.
pub fn client_input(bytes: &[u8]) {
    let [width, height, keys @ ..] = bytes else {
        return;
    };
    let mut class = Class::empty(1);
    let login = Login::new(&String::from_utf8_lossy(keys));
    let seat = class.admit(&login, Credential::Name).unwrap();
    let mut events = vec![Event::Class(
        class.snapshot(Viewpoint::Seat(seat)).unwrap().into(),
    )];
    let mut keyboard = Keyboard::default();
    // A zero byte ends a packet, and two together are a pause.
    for packet in keys.split(|&byte| byte == 0) {
        let inputs = match packet {
            [] => Vec::from_iter(keyboard.flush()),
            _ => keyboard.feed(packet),
        };
        for input in inputs {
            if let Input::Event(event) = input {
                events.push(event);
            }
        }
    }
    let size = Size {
        width: SMALLEST_WINDOW.width + u16::from(*width) % WINDOW_SPREAD.width,
        height: SMALLEST_WINDOW.height + u16::from(*height) % WINDOW_SPREAD.height,
    };
    use_app(Destination::Home, events, size);
}

/// What a page sends, one message a line: who it is, and then its input.
pub fn page_messages(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let mut class = Class::empty(1);
    let name = match text.lines().next().and_then(web::read) {
        Some(web::PageHello {
            who: web::Who::Student { name, code },
            ..
        }) => {
            Code::chosen("tiger-lemon-427").unwrap().accepts(&code);
            name
        }
        _ => String::new(),
    };
    let login = Login::new(&name);
    let seat = class.admit(&login, Credential::Name).unwrap();
    let context = Context::new(Duration::ZERO, 0, Settings::default(), Box::new(NoFiles));
    let mut app = App::new(Destination::Home, context);
    let capabilities = Capabilities::of_a_page(Motion::On);
    app.set_controls(capabilities.controls());
    let mut painter = Painter::new(capabilities, SMALLEST_WINDOW);
    let news = Event::Class(class.snapshot(Viewpoint::Seat(seat)).unwrap().into());
    let inputs = text
        .lines()
        .filter_map(web::read)
        .map(|it: web::FromPage| it.input(1));
    for input in [Input::Event(news)].into_iter().chain(inputs) {
        if let Input::Event(event) | Input::Numbered(_, event) = input {
            app.handle(event, Duration::ZERO);
        }
        for line in painter.show(painter.draw(&mut app)).lines() {
            serde_json::from_str::<serde_json::Value>(line).unwrap();
        }
    }
}
