//! Random keys, clicks and window sizes never panic.

use jiff::civil::Date;
use proptest::prelude::*;

use super::class::TestClass;
use super::contests::contest;
use super::rooms::{hosting, showing};
use super::*;
use crate::learn::drill::Sprint;
use crate::learn::puzzle::PuzzlePlan;
use crate::learn::train::SittingPlan;
use crate::play::Contest;

#[derive(Debug, Clone)]
enum Input {
    Key(Key),
    /// In hundredths of the window.
    Click(u16, u16),
    Hover(u16, u16),
    Resize(u16, u16),
    Paste(String),
    /// The app is told as lines, and is given this one.
    Line(String),
    /// The app is sent to a browser, which taps or slides to the control at this index.
    Tap(usize),
    Over(usize),
    Edit(usize, String),
    /// In milliseconds.
    Wait(u64),
}

fn input() -> impl Strategy<Value = Input> {
    use Key::*;
    let named = [
        Enter, Enter, Enter, Up, Down, Down, Left, Right, Right, Tab, BackTab, Backspace, Home,
        End, Esc,
    ];
    let characters: Vec<char> = "0123456789 abcdefghmnoprstuUvwlxXyzq?/山".chars().collect();
    let size = prop_oneof![
        6 => (30..100_u16, 9..30_u16),
        1 => (1..40_u16, 1..12_u16),
        1 => (100..=220_u16, 9..=60_u16),
    ];
    prop_oneof![
        10 => prop::sample::select(named.to_vec()).prop_map(Input::Key),
        8 => prop::sample::select(characters).prop_map(|c| Input::Key(Char(c))),
        4 => (0..100_u16, 0..100_u16).prop_map(|(x, y)| Input::Click(x, y)),
        2 => size.prop_map(|(width, height)| Input::Resize(width, height)),
        1 => prop::sample::select(POSITIONS.to_vec()).prop_map(|text| Input::Paste(text.into())),
        2 => (0..100_u16, 0..100_u16).prop_map(|(x, y)| Input::Hover(x, y)),
        4 => prop_oneof!["[0-9a-z?#]?", "[1-4] [0-9]", "back|hint|undo|help|skip|left|yes"].prop_map(Input::Line),
        5 => (0..1000_usize).prop_map(Input::Tap),
        1 => (0..1000_usize).prop_map(Input::Over),
        1 => (0..3_usize, "[0-9 n;^é-]{0,3}").prop_map(|(erased, typed)| Input::Edit(erased, typed)),
        1 => Just(Input::Wait(30_000)),
        4 => (0..700_u64).prop_map(Input::Wait),
    ]
}

const POSITIONS: [&str; 11] = [
    "0",
    "1000 999 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17",
    "misere take:2,3 9",
    "squares 1000",
    "kayles 300 2 + octal:0.4 9",
    "misere wythoff 3 2 + graph:@diamond 5 + kayles 4",
    "wythoff 100 0",
    "graph:@divisors 36 1 + wythoff 40 30",
    "misere octal:0.07 1 6",
    "vertices:@grid",
    "misere vertices:@petersen 0 1 2 7 9 + vertices:@ring none + nim 2",
];

fn apply(tester: &mut Tester, input: Input) {
    let Size { width, height } = tester.size;
    let place = |x: u16, y: u16| Position::new(x * width / 100, y * height / 100);
    match input {
        Input::Key(key) => tester.send(Event::Key(key)),
        Input::Click(x, y) => tester.click_at(place(x, y)),
        Input::Hover(x, y) => tester.hover_at(place(x, y)),
        Input::Paste(text) => tester.send(Event::Paste(text)),
        Input::Line(line) => tester.enter(&line),
        Input::Tap(index) => tester.on_any_control(index, Event::Tap),
        Input::Over(index) => tester.on_any_control(index, Event::Over),
        Input::Edit(erased, typed) => tester.edit(erased, &typed),
        Input::Wait(millis) => tester.wait_millis(millis),
        Input::Resize(width, height) => {
            tester.size = Size::new(width, height);
            tester
        }
    };
}

#[test]
fn every_screen_draws_at_the_extreme_sizes() {
    for keys in [
        "",
        "1 ?",
        "3",
        "7",
        "8",
        "s",
        "e",
        "b",
        "b enter",
        "b down enter",
        "b up enter",
        "d",
        "d enter",
        "d b left left s",
        "x",
        "x tab 99 enter",
        "a",
        "a tab",
        "p",
        "1 enter q",
        "down",
        "down down",
        "g",
        "h",
        "l",
        "l enter",
        "z",
        "z enter",
        &format!("z {}", "enter ".repeat(10)),
        &format!("1 {}", "enter space ".repeat(6)),
    ] {
        let mut tester = home();
        tester.press(keys);
        for size in [
            (1, 1),
            (500, 1),
            (1, 200),
            (32, 10),
            (32, 200),
            (500, 10),
            (500, 200),
        ] {
            tester.size = size.into();
            assert!(!tester.screen().trim().is_empty(), "{keys} at {size:?}");
        }
    }
}

/// A game on one of the positions, or past those a lesson, the analysis board, the ladder, a
/// puzzle, a contest, a level, a kind of practice or home.
fn opening(start: usize) -> Tester {
    let course = Lesson::course();
    if let Some(lesson) = start
        .checked_sub(POSITIONS.len())
        .and_then(|it| course.get(it))
    {
        return Tester::with_motion(Destination::Lesson(lesson.clone()));
    }
    match start.checked_sub(POSITIONS.len() + course.len()) {
        None => Tester::with_motion(new_game(POSITIONS[start], Rival::PERFECT, Reveal::Sum)),
        Some(0) => Tester::new(Destination::Explore(solve("3 4 5"))),
        Some(1) => Tester::with_motion(Destination::Path),
        Some(2) => Tester::with_motion(Destination::Daily(Date::ZERO)),
        Some(number @ 3..10) => {
            let level = Level::numbered(1 + (number - 3) * 6).unwrap();
            Tester::with_motion(Destination::Level(level))
        }
        Some(10) => Tester::new(Destination::Map),
        Some(11) => Tester::new(Destination::Train(SittingPlan::FiveMinutes)),
        Some(12) => Tester::new(Destination::Train(SittingPlan::Questions(10))),
        Some(13) => Tester::new(Destination::Drills),
        Some(14) => Tester::new(Destination::Sprint(Sprint::default())),
        Some(15) => Tester::with_motion(Destination::Puzzles(PuzzlePlan::default())),
        Some(16) => Tester::with_motion(Destination::Rush),
        Some(17) => contest("3 + kayles 5 + chomp 2x3", Rival::PERFECT, Contest::USUAL),
        Some(18) => contest("3 4 5", Rival::Human, Contest::USUAL),
        Some(_) => Tester::with_motion(Destination::Home),
    }
}

/// Each input comes with the index of the person who gives it.
fn everyone_keeps_a_screen(
    mut room: TestClass,
    inputs: Vec<(usize, Input)>,
) -> Result<(), TestCaseError> {
    for (who, input) in inputs {
        apply(&mut room.people[who].1, input);
        room.settle();
    }
    for (_, person) in &mut room.people {
        prop_assert!(!person.screen().trim().is_empty());
        prop_assert!(!person.told().trim().is_empty());
    }
    Ok(())
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn alone(start in 0..POSITIONS.len() + Lesson::BUILT_IN_COUNT + 23, inputs in prop::collection::vec(input(), 100)) {
        let mut tester = opening(start);
        for input in inputs {
            apply(&mut tester, input);
        }
        prop_assert!(!tester.screen().trim().is_empty());
        prop_assert!(!tester.told().trim().is_empty());
    }

    #[test]
    fn in_a_room_of_guests(
        is_a_game: bool,
        position in prop::sample::select(&POSITIONS[1..]),
        inputs in prop::collection::vec((0..3_usize, input()), 60),
    ) {
        let open = if is_a_game { hosting } else { showing };
        let room = open(position, &["山田", "山田"]);
        everyone_keeps_a_screen(room, inputs)?;
    }

    #[test]
    fn in_a_class(
        opening in "(b )?([dvpz]|s (down )?enter (down ){0,3}enter (down )?enter|n (down ){0,2}enter (n ){1,9}|enter enter|c)",
        position in prop::sample::select(POSITIONS.to_vec()),
        inputs in prop::collection::vec((0..4_usize, input()), 80),
    ) {
        let mut room = TestClass::of(&["ada", "山田", "ada-2"], Tester::with_motion);
        room.press(0, &opening).send(Event::Paste(position.into()));
        room.press(0, "enter");
        everyone_keeps_a_screen(room, inputs)?;
    }
}
