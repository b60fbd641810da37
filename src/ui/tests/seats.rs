//! A seat's number stays its student's, and the teacher answers those who wait.

use super::class::TestClass;
use super::*;
use crate::class::{Login, Order, Ruling};
use crate::ui::capabilities::Controls;

#[test]
fn the_seat_number_shows_only_when_it_is_asked_for() {
    let mut room = TestClass::new(&["ada"]);
    let number = room
        .class
        .roster()
        .get(room.seat(1))
        .unwrap()
        .number
        .to_string();
    for activity in [
        "",
        "d enter",
        "v enter",
        "p enter",
        "z enter",
        "s down down enter",
    ] {
        room.press(0, activity);
        room.press(1, "").hides(&number);
    }
    room.press(0, "z enter");
    room.press(1, "#").shows(&number);
    room.press(1, "1").hides(&number);
}

#[test]
fn quitting_a_seat_asks_first_and_a_double_tap_cannot_answer() {
    let mut room = TestClass::new(&["ada"]);
    room.people[1].1.app.set_controls(Controls::Pad);
    let ada = room.people[1].1.press("q").shows("Leave the class?");
    let pad = ada.app.pad();
    let mut buttons = pad.main.iter().chain(&pad.others);
    assert!(!buttons.any(|button| button.keys.contains(&Key::Char('q'))));
    assert!(!ada.has_quit() && ada.press("y").has_quit());
}

#[test]
fn one_key_gives_whoever_waits_their_old_seat_or_a_new_one() {
    for (keys, is_old) in [
        ("y", true),
        ("Y", true),
        ("+", false),
        ("w enter down enter", false),
    ] {
        let mut room = TestClass::new(&["José"]);
        let seat = room.seat(1);
        room.class.leave(seat);
        let login = Login::new("jose");
        room.class.wait(&login);
        room.settle();
        let console = room.press(0, "v enter");
        console
            .shows("jose is waiting")
            .shows("y José's seat")
            .press(keys);
        let ruling = if is_old {
            Ruling::Seat(seat)
        } else {
            Ruling::NewSeat
        };
        assert!(
            matches!(&console.effects[..], [Effect::Order(Order::Rule(given))] if *given == [(login.id, ruling)]),
            "{keys}"
        );
        room.settle();
        room.press(0, "").hides("jose is waiting");
    }
}
