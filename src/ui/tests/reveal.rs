//! No screen gives away more than its reveal stage, in text, colour or motion.
//!
//! Each test films twins: two games that differ only in what the stage must keep back. The films
//! must match cell for cell, line for line, and in all that a browser is sent.
//! At the last stage they must not, which shows that the test can fail.

use itertools::Itertools;
use ratatui::buffer::Cell;

use super::class::TestClass;
use super::*;
use crate::class::Order;
use crate::ui::capabilities::Controls;
use crate::ui::cells::theme;
use crate::ui::document::{Element, Node};

const SIZES: [Size; 3] = [Size::new(80, 24), Size::new(40, 12), Size::new(160, 48)];
/// Moves the cursor, and then makes a move.
const KEYS: [&str; 5] = ["", "left", "right", "down", "enter"];

/// What each renderer gave, less what names the convention.
#[derive(Default, PartialEq)]
struct Film {
    frames: Vec<Vec<Cell>>,
    lines: Vec<String>,
    documents: Vec<String>,
}

type Viewer = fn(&str, Reveal, Size) -> Film;

const VIEWERS: [(&str, Viewer); 7] = [
    ("two players", two_players),
    ("a player", against_the_computer),
    ("a lesson's question", |position, reveal, size| {
        lesson("verdict", position, reveal, size)
    }),
    ("a lesson's move", |position, reveal, size| {
        lesson("try-moves", position, reveal, size)
    }),
    ("a demonstration", |position, reveal, size| {
        class("d", 0, position, reveal, size)
    }),
    ("a vote", |position, reveal, size| {
        class("v", 2, position, reveal, size)
    }),
    ("a pair", |position, reveal, size| {
        class("p", 2, position, reveal, size)
    }),
];

fn shoot(tester: &mut Tester, film: &mut Film) {
    let width = usize::from(tester.size.width);
    // The first document is of any move that is under way, and the second is of the board at rest.
    film.documents.extend(sent_to_a_browser(tester));
    let frames = tester.film().into_iter();
    film.frames
        .extend(frames.map(|frame| without_the_goal(&frame.content[width..], width)));
    film.documents.extend(sent_to_a_browser(tester));
    let told = tester.told();
    let lines = told
        .lines()
        .skip(1)
        .filter(|line| !tells_the_position(line));
    film.lines.extend(lines.map(String::from));
}

#[test]
fn a_film_has_the_frames_of_a_move() {
    assert!(two_players("3 4 5", Reveal::None, SIZES[0]).frames.len() > 2 * KEYS.len());
}

/// The rows of a frame, less the one that ends the rule by saying how the game is won.
fn without_the_goal(cells: &[Cell], width: usize) -> Vec<Cell> {
    let is_the_goal = |row: &&[Cell]| {
        let text = String::from_iter(row.iter().map(Cell::symbol));
        [" wins.", " loses."]
            .iter()
            .any(|end| text.trim_end().ends_with(end))
    };
    Vec::from_iter(cells.chunks(width).filter(|row| !is_the_goal(row))).concat()
}

/// Whether the line says how the game is won, or lists its piles.
fn tells_the_position(line: &str) -> bool {
    [
        "Whoever makes the last move",
        "Whoever takes the last chip",
        "position: ",
        "columns: ",
        "value ",
        "pile of ",
        "groups: ",
    ]
    .iter()
    .any(|words| line.contains(words))
}

/// A board with this many rows is one whose last two are scrolled out of a terminal's view.
const LONG_BOARD: usize = 18;

/// Every element, attribute and word of the document, less what names the position or its goal.
fn sent_to_a_browser(tester: &mut Tester) -> Vec<String> {
    fn list(element: &Element, parts: &mut Vec<String>) {
        parts.push(element.tag.into());
        for (name, value) in &element.attributes {
            let sentences = value.split(". ").filter(|it| !tells_the_position(it));
            let is_a_fingerprint_of_the_position = ["data-screen", "data-layout"].contains(name)
                || (*name == "data-tap" && ["Win", "Lose"].contains(&element.text().as_str()));
            if !is_a_fingerprint_of_the_position {
                parts.push(format!("{name}={}", join(sentences, ". ")));
            }
        }
        let is_a_row = |node: &Node| matches!(node, Node::Element(it) if it.tag == "tr" || it.has_class("row"));
        let rows = Vec::from_iter(element.children.iter().positions(is_a_row));
        let last_kept = if rows.len() >= LONG_BOARD {
            rows[rows.len() - 3]
        } else {
            usize::MAX
        };
        for (_, child) in element
            .children
            .iter()
            .enumerate()
            .filter(|&(index, _)| index <= last_kept)
        {
            match child {
                Node::Element(it) if it.tag == "h1" => {}
                Node::Element(it) => list(it, parts),
                Node::Words(words) => parts.push(
                    words
                        .replace("chip loses", "chip wins")
                        .replace("move loses", "move wins"),
                ),
            }
        }
    }
    let mut parts = Vec::new();
    list(&tester.document(), &mut parts);
    tester.app.set_controls(Controls::Footer);
    parts
}

#[test]
fn a_browser_is_sent_the_answer_only_at_the_last_stage() {
    for (position, words) in [
        ("1 1 1", "can win"),
        ("take:1-3 20", "◆20"),
        ("kayles 4 3", "XOR"),
    ] {
        for reveal in [Reveal::None, Reveal::Groups, Reveal::Binary, Reveal::Sum] {
            let document = game(position, Rival::PERFECT, reveal).document();
            let sent = serde_json::to_string(&document).unwrap();
            assert_eq!(
                sent.contains(&format!("{words}\"")) || sent.contains(&format!("{words} from")),
                reveal == Reveal::Sum,
                "{position} at {reveal}"
            );
        }
    }
}

fn shoot_keys(mut tester: Tester, keys: &[&str], size: Size) -> Film {
    tester.size = size;
    let mut film = Film::default();
    for key in keys {
        shoot(tester.press(key), &mut film);
    }
    film
}

fn game(position: &str, rival: Rival, reveal: Reveal) -> Tester {
    Tester::with_motion(new_game(position, rival, reveal))
}

fn two_players(position: &str, reveal: Reveal, size: Size) -> Film {
    shoot_keys(game(position, Rival::Human, reveal), &KEYS, size)
}

/// The film stops before the move, since the computer's reply rightly depends on the answer.
fn against_the_computer(position: &str, reveal: Reveal, size: Size) -> Film {
    shoot_keys(game(position, Rival::PERFECT, reveal), &KEYS[..4], size)
}

/// The film stops before the answer, which is graded.
fn lesson(task: &str, position: &str, reveal: Reveal, size: Size) -> Film {
    let keys = format!("task='{task}'\nposition='{position}'\nreveal='{reveal}'");
    shoot_keys(Tester::with_motion(one_step(&keys)), &KEYS[..4], size)
}

/// The projector and a student, while the person at index `actor` presses the keys.
fn class(activity: &str, actor: usize, position: &str, reveal: Reveal, size: Size) -> Film {
    let mut room = TestClass::of(&["wall", "ada", "ben"], Tester::with_motion);
    room.press(0, &format!("b {activity}"))
        .send(Event::Paste(position.into()));
    room.press(0, "enter");
    room.order(Order::SetReveal(reveal));
    let mut film = Film::default();
    for key in KEYS {
        room.press(actor, key);
        for (_, viewer) in &mut room.people[1..] {
            viewer.size = size;
            shoot(viewer, &mut film);
        }
    }
    film
}

#[track_caller]
fn assert_hidden_until_the_last_stage(twins: [&str; 2], stages: &[Reveal], sizes: &[Size]) {
    assert_ne!(
        solve(twins[0]).outcome(),
        solve(twins[1]).outcome(),
        "{twins:?}"
    );
    for (name, viewer) in VIEWERS {
        let is_alike = |reveal: Reveal, size: Size| {
            viewer(twins[0], reveal, size) == viewer(twins[1], reveal, size)
        };
        for &size in sizes {
            for &reveal in stages {
                assert!(
                    is_alike(reveal, size),
                    "{name} of {twins:?} at {reveal}, {size}"
                );
            }
        }
        let [one, other] = twins.map(|twin| viewer(twin, Reveal::Sum, SIZES[0]));
        assert!(
            one.frames != other.frames && one.documents != other.documents,
            "{name} of {twins:?}"
        );
    }
}

#[test]
fn before_the_working_a_screen_does_not_depend_on_who_wins() {
    for position in [
        "1 1 1 1 1",
        "take:1-3 20",
        "kayles 4 4",
        "wythoff 2 2 + nim 1 1",
        "vertices:@grid 1 3 5 11 15",
    ] {
        let twins = [position, &format!("misere {position}")];
        assert_hidden_until_the_last_stage(twins, &[Reveal::None, Reveal::Groups], &SIZES);
    }
}

/// The twins differ in their last two piles, which are scrolled out of view.
#[test]
fn the_working_shows_no_result() {
    for rule in ["nim", "take:1-3", "kayles"] {
        let twins = ["6 6", "7 5"].map(|last| format!("{rule} 7 7 {}{last}", "6 ".repeat(16)));
        assert_hidden_until_the_last_stage([&twins[0], &twins[1]], &[Reveal::Binary], &SIZES[..2]);
    }
}

/// Each part has value 0, and stands beside twins that differ only out of view.
#[test]
fn a_disguise_or_a_variation_shows_no_result() {
    for part in [
        "staircase 2 1 2",
        "dollar 2 5 7 10",
        "turtles 1 2 3",
        "hackenbush:@garden 1 4",
        "fibonacci 13",
        "moore:2 1 1 1",
    ] {
        let twins = ["6 6", "7 5"].map(|last| format!("{part} + nim {}{last}", "6 ".repeat(16)));
        let stages = [Reveal::Groups, Reveal::Binary];
        assert_hidden_until_the_last_stage([&twins[0], &twins[1]], &stages, &SIZES[1..2]);
    }
}

fn count_in(film: &Film, is_counted: impl Fn(&Cell) -> bool) -> usize {
    let count = |frame: &Vec<Cell>| frame.iter().filter(|cell| is_counted(cell)).count();
    film.frames.iter().map(count).max().unwrap_or(0)
}

#[test]
fn a_trap_is_never_marked_on_the_pile_itself_before_the_last_stage() {
    let stars = |position: &str, reveal: Reveal| {
        let film = against_the_computer(position, reveal, SIZES[0]);
        count_in(&film, |cell| cell.symbol() == "◆")
    };
    assert_eq!(
        stars("take:1-3 20", Reveal::Binary),
        stars("take:1-3 19", Reveal::Binary)
    );
    assert_eq!(
        stars("take:1-3 20", Reveal::Sum),
        stars("take:1-3 19", Reveal::Sum) + 1
    );
    assert_eq!(
        stars("wythoff 5 3", Reveal::Binary),
        stars("wythoff 4 3", Reveal::Binary)
    );
    assert!(stars("wythoff 6 3", Reveal::Binary) > stars("wythoff 5 3", Reveal::Binary));
}

#[test]
fn plain_chips_show_no_groups_and_groups_show_no_digits() {
    let is_in_colour = |cell: &Cell| Some(cell.fg) == theme::group(4).fg;
    let is_a_zero = |cell: &Cell| cell.symbol() == "0" && Some(cell.fg) == theme::BORDER.fg;
    let is_a_judgement = |cell: &Cell| [theme::GOOD.fg, theme::BAD.fg].contains(&Some(cell.fg));
    for (name, viewer) in VIEWERS {
        let large = viewer("8 5 3", Reveal::Binary, SIZES[2]);
        assert_eq!(count_in(&large, is_a_judgement), 0, "{name}");
        assert_eq!(count_in(&large, |cell| cell.symbol() == "╭"), 0, "{name}");
        for reveal in [Reveal::None, Reveal::Groups, Reveal::Binary] {
            let film = viewer("8 5 3", reveal, SIZES[0]);
            assert_eq!(
                count_in(&film, is_in_colour) > 0,
                reveal >= Reveal::Groups,
                "{name}"
            );
            assert_eq!(
                count_in(&film, is_a_zero) > 0,
                reveal >= Reveal::Binary,
                "{name}"
            );
            assert_eq!(count_in(&film, is_a_judgement), 0, "{name} at {reveal}");
        }
    }
}
