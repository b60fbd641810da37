//! The projector's QR code, read back by a decoder that shares no code with it.

use ratatui::style::Modifier;

use super::*;
use crate::class::{Code, JoinInfo, Snapshot, Viewpoint};

/// A decoder needs a few pixels to a module.
const ZOOM: usize = 4;

pub fn wall(page: &str, code: Option<&str>) -> Tester {
    let join_info = JoinInfo {
        commands: vec!["ssh -p 2222 NAME@127.0.0.1".into()],
        pages: vec![page.into()],
        is_for_browsers_only: true,
        code: code.map(|code| Code::chosen(code).unwrap()),
        ..JoinInfo::default()
    };
    let class = Snapshot {
        viewpoint: Viewpoint::Projector,
        join_info: join_info.into(),
        ..Snapshot::default()
    };
    let mut wall = Tester::new(Destination::Home);
    wall.send(Event::Class(class.into()));
    wall
}

/// As on a dark terminal, where only what has its own light ground is light.
fn scan(frame: &Buffer) -> Option<String> {
    let is_dark = |x: usize, y: usize| {
        let cell = &frame[((x / ZOOM) as u16, (y / ZOOM / 2) as u16)];
        let is_glyph = cell.symbol() == "▄" && y / ZOOM % 2 == 1;
        let is_ink = is_glyph != cell.modifier.contains(Modifier::REVERSED);
        cell.bg != Color::Indexed(231) || is_ink
    };
    let Rect { width, height, .. } = frame.area;
    let (width, height) = (usize::from(width) * ZOOM, usize::from(height) * 2 * ZOOM);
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
