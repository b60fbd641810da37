//! A demonstration and a match, with every guest on OpenSSH.

use super::openssh;
use crate::rooms::Room;
use crate::support::display::Person;
use crate::support::pty::Pty;

const VIEWERS: usize = 30;
const SIZES: [(u16, u16); 3] = [(80, 24), (120, 36), (60, 20)];
/// Words with which the program gives away who can win, and how.
const ANSWERS: [&str; 6] = ["XOR", "can win", "To win", "mistake", "winning", "losing"];

fn join(room: &Room, name: &str, size: (u16, u16)) -> Pty {
    let mut guest = openssh(room.port, name, &room.code, room.home.path(), size);
    guest.answer_queries().sees("? help");
    guest
}

fn all_see<'a>(people: impl IntoIterator<Item = &'a mut Pty>, text: &str) {
    for person in people {
        person.sees(text);
    }
}

/// Each pile's row begins with its number and ends with its size, or with a move such as 5→4.
fn piles(viewer: &Pty) -> Vec<u32> {
    let screen = viewer
        .display()
        .with(|seen| seen.parser.screen().contents());
    let size = |row: &str| {
        let mut words = row.split_whitespace().filter(|&word| word != "▸");
        words.next()?.parse::<u32>().ok()?;
        words.next_back()?.split('→').next()?.parse().ok()
    };
    screen.lines().filter_map(size).collect()
}

#[test]
#[ignore = "needs ssh"]
fn thirty_watch_and_vote_though_one_is_late_and_one_is_frozen() {
    let mut room = Room::open("show 3 5 7");
    // Names and sizes repeat at different rates, so namesakes have both like and unlike windows.
    let mut viewers = Vec::from_iter(
        (0..VIEWERS - 1).map(|it| join(&room, &format!("guest{}", it % 7), SIZES[it % 3])),
    );
    all_see(&mut viewers, "Player 1 to move");
    room.owner.sees("29 watching").press("enter 1 enter");
    all_see(&mut viewers, "Player 1 took 1 from pile 1");

    let mut late = join(&room, "guest0", SIZES[0]);
    late.sees("Player 2 to move");
    assert_eq!(piles(&late), [2, 5, 7]);
    viewers.push(late);
    room.owner.sees("30 watching").sees("u undo");

    // Others have a window of this one's size, and so share its frames.
    let mut frozen = viewers.remove(0);
    frozen.signal("STOP");
    room.owner.press("1 enter");
    all_see(&mut viewers, "Player 2 took 1 from pile 1");

    room.owner.sees("v vote").press("v");
    let ballots = [
        ("down down left left enter", "3 from pile 3", 15),
        ("down left enter", "2 from pile 2", 9),
        ("enter", "1 from pile 1", 5),
    ];
    let mut voters = viewers.iter_mut();
    for (keys, choice, count) in ballots {
        for voter in voters.by_ref().take(count) {
            voter.sees("Your vote").press(keys);
            voter.sees(&format!("You voted to take {choice}"));
        }
    }
    room.owner.sees("show the tally").press("enter");
    for (_, choice, count) in ballots {
        all_see(&mut viewers, &format!("Take {choice} {count} "));
    }
    // Another key comes first, since Enters in quick succession are taken for one that is held.
    room.owner.sees("show winning moves").press("~ enter");
    room.owner
        .sees("The room's move: take 3 from pile 3")
        .press("~ enter");
    all_see(&mut viewers, "Player 1 took 3 from pile 3");
    assert!(frozen.words().contains("Player 1 took 1 from pile 1"));

    room.close();
    for viewer in &mut viewers {
        viewer.ends_tidily("The demonstration has ended. Thank you for watching.");
    }
    // Its status depends on whether the server gave up on it before the end.
    frozen.signal("CONT").exit_code();
}

/// Everything that was ever sent counts, since an answer could be shown for only one frame.
#[track_caller]
fn was_never_told_the_answer(person: &Pty) {
    let sent = String::from_utf8_lossy(&person.bytes()).into_owned() + &person.words();
    for answer in ANSWERS {
        assert!(!sent.contains(answer), "{answer:?} in {sent}");
    }
}

#[test]
#[ignore = "needs ssh"]
fn a_match_outlasts_a_dropped_friend_and_leads_to_a_review_and_a_rematch() {
    let mut room = Room::open("host");
    let mut bo = join(&room, "bo", SIZES[0]);
    bo.sees("ada is setting the piles");
    let mut cy = join(&room, "cy", SIZES[1]);
    cy.sees("watching · ada 0, bo 0");
    room.owner.sees("1 watching").press("enter");
    bo.sees("ada set the piles, so you choose").press("1");
    // In a game against the computer, x would show the answer.
    bo.sees("Your move").press("x 3 enter");
    all_see([&mut room.owner, &mut cy], "bo took 3 from pile 1");

    bo.sees("Waiting for ada").signal("KILL").exit_code();
    was_never_told_the_answer(&bo);
    all_see([&mut room.owner, &mut cy], "bo has left");
    room.owner.sees("Your move").press("x 4 enter");
    cy.sees("Waiting for bo to move").press("x");
    let mut bo = join(&room, "bo", SIZES[0]);
    bo.sees("ada took 4 from pile 2").sees("Your move");
    assert_eq!(piles(&bo), [0, 0, 5]);
    for person in [&mut room.owner, &mut cy] {
        person.stops_seeing("bo has left").sees("Waiting for bo");
    }
    for person in [&room.owner, &bo, &cy] {
        was_never_told_the_answer(person);
    }

    bo.press("5 enter").sees("You win! The score: You 1, ada 0");
    room.owner.sees("bo wins! The score: You 0, bo 1");
    cy.sees("bo wins! The score: ada 0, bo 1");
    for (player, mover) in [(&mut room.owner, "bo"), (&mut bo, "You")] {
        player.press("v").sees("move 1 of 3").sees("XOR");
        player
            .sees(&format!("{mover} took 3 from pile 1, after "))
            .sees("A mistake. To win, take 2 from pile 1.");
        player.press("\x1b").sees("r rematch");
    }

    room.owner.press("r").sees("Waiting for bo to agree");
    bo.sees("ada wants a rematch").press("r");
    all_see([&mut room.owner, &mut cy], "bo is setting the piles");
    bo.sees("Set the piles. Then ada chooses").press("enter");
    room.owner
        .sees("bo set the piles, so you choose")
        .press("1");
    room.owner.sees("Your move").sees("You 0, bo 1");
    all_see([&mut bo, &mut cy], "Waiting for ada to move");
    was_never_told_the_answer(&cy);

    room.close();
    for guest in [&mut bo, &mut cy] {
        guest.ends_tidily("The host has ended the game. Goodbye.");
    }
}
