//! The projector leaves no row out at any size, and a decoder that shares no code with it reads its QR code.

use ratatui::style::Modifier;

use super::class::TestClass;
use super::*;
use crate::class::{Code, Credential, JoinInfo, Login, Request, Snapshot, Viewpoint};

const SIZES: [(u16, u16); 4] = [(32, 10), (80, 24), (100, 30), (200, 50)];

fn room_of(students: usize) -> (TestClass, Vec<String>) {
    // The accent keeps a name out of large letters, which a test cannot read.
    let names = Vec::from_iter((0..students).map(|index| format!("é{index:02}")));
    let everyone = ["wall"].into_iter().chain(names.iter().map(String::as_str));
    let mut room = TestClass::new(&Vec::from_iter(everyone));
    room.press(0, "b");
    (room, names)
}

/// What the projector shows at a size: at once, or in two minutes if it is narrow enough for pages.
fn seen_at(wall: &mut Tester, width: u16, height: u16) -> String {
    wall.size = Size::new(width, height);
    if width < 80 {
        (0..20).map(|_| wall.wait(6).screen()).collect()
    } else {
        wall.screen()
    }
}

#[test]
fn with_the_teachers_leave_every_pair_is_shown() {
    let (mut room, names) = room_of(30);
    room.press(0, "p enter a");
    for (width, height) in SIZES {
        let seen = seen_at(room.press(1, ""), width, height);
        assert!(names.iter().all(|name| seen.contains(name)), "{seen}");
    }
}

#[test]
fn no_name_is_projected_without_leave_and_the_standings_name_only_the_leaders() {
    let (mut room, names) = room_of(8);
    let named = |room: &mut TestClass| {
        let seen = seen_at(room.press(1, ""), 100, 30);
        assert!(
            !seen.contains("rudé") && !seen.contains("0 point"),
            "{seen}"
        );
        names.iter().filter(|name| seen.contains(*name)).count()
    };
    room.press(0, "p 1 enter");
    assert_eq!(named(&mut room), 0);
    for student in 2..10 {
        room.press(student, "enter");
    }
    room.press(0, "enter");
    assert_eq!(named(&mut room), 0);
    room.press(0, "a");
    let rude = room
        .class
        .admit(&Login::new("rudé"), Credential::Name)
        .unwrap();
    room.people.push((Some(rude), home()));
    room.settle();
    room.press(10, "enter").shows("You have 1 point");
    assert_eq!(named(&mut room), 4);
    room.press(0, "enter");
    assert!(named(&mut room) >= 7);
    room.press(0, "a");
    assert_eq!(named(&mut room), 0);
}

#[test]
fn every_move_with_a_vote_is_shown_in_large_letters_or_small() {
    const LARGE_ROWS: usize = 4;
    let (mut room, _) = room_of(30);
    room.press(0, "v 9 space 10 space 11 enter");
    let start = solve("9 10 11");
    let round = room.class.room().round;
    for (who, made) in (2..).zip(start.position().moves()) {
        room.class
            .request(room.seat(who), Request::Move { round, made });
    }
    room.settle();
    room.press(0, "enter enter");
    for (width, height) in SIZES {
        let wall = room.press(1, "");
        let seen = seen_at(wall, width, height);
        let labels = start
            .position()
            .moves()
            .map(|made| crate::text::capital(&start.position().words(&made)));
        let small = labels
            .filter(|label| seen.contains(&format!("{label} ")))
            .count();
        // A large row has a beam, two lines high, that ends its line.
        let lines = Vec::from_iter(
            wall.screen()
                .lines()
                .skip_while(|line| !line.contains("Votes"))
                .map(String::from),
        );
        let rows = lines[1..].chunks(LARGE_ROWS);
        let large = rows
            .filter(|row| row[0].ends_with("██████") && row[1].ends_with("██████"))
            .count();
        assert_eq!(small + large, 30, "{seen}");
        assert!(seen.contains("To win: take 8 from pile"), "{seen}");
    }
}

#[test]
fn only_a_table_that_does_not_fit_keeps_the_projector_awake() {
    let (mut room, _) = room_of(30);
    room.press(0, "p enter a");
    let wall = room.press(1, "");
    wall.screen();
    assert_eq!(wall.app.deadline(), None);
    wall.size = Size::new(32, 10);
    wall.shows("page 1 of");
    assert_eq!(wall.app.deadline(), Some(Duration::from_secs(6)));
}

/// A decoder needs a few pixels to a module.
const PIXELS_PER_MODULE: usize = 4;

pub fn wall(page: &str, code: Option<&str>) -> Tester {
    let join_info = JoinInfo {
        ssh: "127.0.0.1:2222".parse().ok(),
        web: "127.0.0.1:8080".parse().ok(),
        named_pages: vec![page.into()],
        code: code.map(|code| Code::chosen(code).unwrap()),
        ..JoinInfo::default()
    };
    let class = Snapshot {
        viewpoint: Viewpoint::Projector,
        join_info: join_info.into(),
        ..Snapshot::default()
    };
    let mut wall = home();
    wall.send(Event::Class(class.into()));
    wall
}

/// Decodes the QR code as it looks on a dark terminal, where only a light background is light.
fn scan(frame: &Buffer) -> Option<String> {
    let is_dark = |x: usize, y: usize| {
        let cell = &frame[(
            (x / PIXELS_PER_MODULE) as u16,
            (y / PIXELS_PER_MODULE / 2) as u16,
        )];
        let is_glyph = cell.symbol() == "▄" && y / PIXELS_PER_MODULE % 2 == 1;
        let is_ink = is_glyph != cell.modifier.contains(Modifier::REVERSED);
        cell.bg != Color::Indexed(231) || is_ink
    };
    let Rect { width, height, .. } = frame.area;
    let (width, height) = (
        usize::from(width) * PIXELS_PER_MODULE,
        usize::from(height) * 2 * PIXELS_PER_MODULE,
    );
    let mut picture = rqrr::PreparedImage::prepare_from_bitmap(width, height, is_dark);
    let (_, text) = picture.detect_grids().first()?.decode().ok()?;
    Some(text)
}

#[test]
fn the_longest_usual_link_can_be_scanned_from_80_by_24_upward() {
    let mut wall = wall("http://192.168.100.200:8080", Some("dragon-garden-427"));
    for (width, height) in [(80, 24), (45, 37), (106, 30), (160, 48), (240, 67)] {
        wall = wall.sized(width, height);
        wall.shows("http://192.168.100.200:8080").hides("ssh");
        let link = "http://192.168.100.200:8080/#code=dragon-garden-427";
        assert_eq!(
            scan(&wall.frame()).as_deref(),
            Some(link),
            "{width}x{height}"
        );
    }
}

#[test]
fn any_code_survives_the_link_and_an_open_class_has_none() {
    for (code, link) in [
        (Some("7&B #é"), "https://a.example/#code=7%26B+%23%C3%A9"),
        (None, "https://a.example"),
    ] {
        assert_eq!(
            scan(&wall("https://a.example", code).frame()).unwrap(),
            link
        );
    }
}

#[test]
fn a_code_that_does_not_fit_is_left_out_whole() {
    let mut wall = wall("http://10.0.0.5:8080", Some("tiger")).sized(60, 16);
    wall.shows("Open this in a browser").shows("code tiger");
    assert!(
        wall.frame()
            .content
            .iter()
            .all(|cell| cell.bg == Color::Reset)
    );
}
