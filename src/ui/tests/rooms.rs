//! A board shown to a room, and games with a friend.

use super::class::TestClass;
use super::*;
use crate::class::{Credential, Login, Order, Phase, RoomKind, Ruling, Start};
use crate::play::Contest;

/// Too narrow for large letters, so that a test can read every word.
const NARROW: Size = Size::new(46, 24);

const PRESENTER: usize = 0;
const HOST: usize = 0;
const FRIEND: usize = 1;
const SPECTATOR: usize = 2;

pub fn showing(position: &str, viewers: &[&str]) -> TestClass {
    let mut room = TestClass::empty(RoomKind::Show);
    let mut presenter = Tester::new(Destination::Presenter);
    presenter.size = NARROW;
    room.people.push((None, presenter));
    room.begin(Start::Demonstrate(solve(position)));
    for name in viewers {
        room.admit(name, home());
    }
    room
}

pub fn hosting(position: &str, guests: &[&str]) -> TestClass {
    hosting_on_terms(position, Contest::default(), guests)
}

pub fn hosting_on_terms(position: &str, contest: Contest, guests: &[&str]) -> TestClass {
    let mut room = TestClass::empty(RoomKind::Game);
    room.begin(Start::Series {
        host: "ada".into(),
        start: solve(position),
        phase: if contest.is_on() {
            Phase::Over(None)
        } else {
            Phase::Setting
        },
        contest,
    });
    let host = Credential::Teacher(Ruling::Seat(room.class.hosts_seat().unwrap()));
    let seat = room.class.admit(&Login::new(""), host).unwrap();
    room.people.push((Some(seat), home()));
    room.settle();
    for name in guests {
        room.admit(name, home());
    }
    room
}

fn drop_out(room: &mut TestClass, who: usize) {
    room.class.leave(room.seat(who));
    room.people.remove(who);
    room.settle();
}

#[test]
fn the_presenter_sees_only_what_the_room_does() {
    let mut room = showing("3 4 5", &["bo"]);
    room.press(PRESENTER, "").shows("ssh -p 2222 10.0.0.5");
    room.press(PRESENTER, "enter enter left");
    for who in [PRESENTER, 1] {
        room.press(who, "").hides("XOR").hides("can win");
    }
    room.press(PRESENTER, "x x x");
    for who in [PRESENTER, 1] {
        room.press(who, "").shows("XOR").shows("Player 1 can win");
    }
    room.press(PRESENTER, "/ 6 space 7 enter");
    for who in [PRESENTER, 1] {
        room.press(who, "").hides("XOR").hides("can win");
    }
}

#[test]
fn viewers_may_share_a_name_and_all_see_the_same() {
    let mut room = showing("3 4 5", &["bo", "bo", ""]);
    room.press(PRESENTER, "enter enter enter")
        .shows("3 watching");
    let first = room.press(1, "").shows("Player 2 to move").screen();
    for viewer in [2, 3] {
        assert_eq!(room.press(viewer, "").screen(), first);
        assert!(room.people[viewer].1.app.only_watches());
    }
    room.press(PRESENTER, "u");
    room.press(1, "").shows("Player 1 to move");
}

#[test]
fn the_computer_answers_the_presenter_and_the_rooms_vote() {
    let mut room = showing("3 4 5", &["bo", "cy", "di"]);
    room.press(PRESENTER, "enter p enter v");
    room.press(1, "left enter");
    room.press(2, "left enter");
    room.press(3, "enter");
    room.press(PRESENTER, "")
        .shows("3 of 3 voted")
        .hides("Take 2");
    room.press(PRESENTER, "enter").shows("Take 2 from pile 1");
    room.press(PRESENTER, "enter enter");
    room.press(1, "").shows("The computer took");
}

#[test]
fn one_sets_the_piles_and_the_other_chooses_who_starts_in_turns() {
    let mut room = hosting("1 1", &[]);
    room.press(HOST, "").shows("ssh -p 2222 10.0.0.5");
    room.admit("bo", home());
    room.press(FRIEND, "1 enter").shows("ada is setting");
    room.press(HOST, "enter 1").shows("bo is choosing");
    room.press(FRIEND, "2").shows("Waiting for ada");
    room.press(HOST, "enter");
    room.press(FRIEND, "enter").shows("You 1, ada 0");
    room.press(HOST, "r").shows("You 0, bo 1");
    room.press(FRIEND, "")
        .shows("ada wants a rematch")
        .press("r");
    room.settle();
    room.press(FRIEND, "").shows("Set the piles");
    room.press(FRIEND, "enter");
    room.press(HOST, "").shows("Who goes first?");
}

#[test]
fn nobody_sees_the_answer_until_the_review() {
    let mut room = hosting("1 2", &["bo", "cy"]);
    for (player, keys) in [(HOST, "enter"), (FRIEND, "1"), (FRIEND, "enter")] {
        for who in [HOST, FRIEND, SPECTATOR] {
            room.press(who, "x t v").hides("XOR").hides("can win");
        }
        room.press(player, keys);
    }
    room.press(SPECTATOR, "enter").shows("Waiting for ada");
    room.press(HOST, "left enter");
    for player in [HOST, FRIEND] {
        room.press(player, "v").shows("Review").shows("XOR");
    }
}

#[test]
fn a_friends_place_is_kept_for_them_until_the_host_gives_it_to_another() {
    let mut room = hosting("3 4 5", &["bo"]);
    room.press(HOST, "enter");
    room.press(FRIEND, "2");
    drop_out(&mut room, FRIEND);
    room.press(HOST, "enter").shows("bo has left");
    room.admit("cy", home());
    room.press(1, "").shows("watching").hides("Your move");
    room.admit("bo", home());
    room.press(2, "").shows("Your move");

    room.press(HOST, "o").shows("Replace bo?");
    room.press(HOST, "down enter");
    room.press(1, "").shows("Your move");
    room.press(2, "").shows("Waiting for cy");
}

#[test]
fn a_new_friend_inherits_no_win() {
    let mut room = hosting("1", &["bo", "cy"]);
    room.press(HOST, "enter");
    room.press(FRIEND, "1 enter").shows("You 1, ada 0");
    room.press(HOST, "o down enter").shows("Set the piles");
    room.press(SPECTATOR, "")
        .shows("You 0, ada 0")
        .hides("You win");
}

#[test]
fn a_friend_with_the_hosts_name_comes_back_under_either_of_theirs() {
    for name in ["ada", "ada-2"] {
        let mut room = hosting("3 4 5", &["ada"]);
        room.press(HOST, "enter").shows("ada-2 is choosing");
        drop_out(&mut room, FRIEND);
        room.admit(name, home());
        room.press(FRIEND, "").shows("Who goes first?");
    }
}

#[test]
fn a_vote_for_a_mirror_image_is_told_as_it_was_chosen() {
    let mut room = showing("kayles 4", &["bo"]);
    room.press(PRESENTER, "enter v");
    room.press(1, "enter")
        .shows("You voted to knock down pin 1")
        .shows("mirror image: knock down pin 4");
}

#[test]
fn a_viewer_who_leaves_takes_their_vote_only_before_the_tally() {
    let mut room = showing("3 4 5", &["bo", "cy"]);
    room.press(PRESENTER, "enter v");
    room.press(1, "left enter");
    room.press(2, "enter");
    drop_out(&mut room, 2);
    room.press(PRESENTER, "enter");
    drop_out(&mut room, 1);
    room.press(PRESENTER, "")
        .shows("Take 2 from pile 1")
        .hides("Take 1 from pile 1");
}

#[test]
fn the_presenter_can_give_another_address() {
    let mut room = showing("3 4 5", &[]);
    let network = vec![[10, 0, 0, 5].into(), [192, 168, 1, 9].into()];
    room.order(Order::SetNetwork(network));
    room.press(PRESENTER, "a down enter")
        .shows("ssh -p 2222 192.168.1.9");
    room.order(Order::SetNetwork(vec![[172, 16, 0, 2].into()]));
    room.press(PRESENTER, "").shows("ssh -p 2222 172.16.0.2");
    room.order(Order::SetNetwork(Vec::new()));
    room.press(PRESENTER, "").shows("not on a network");
}
