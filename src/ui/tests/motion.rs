//! Moves are acted out, briefly, and only when they may be.

use std::collections::HashSet;

use super::class::TestClass;
use super::*;
use crate::learn::lesson::Lesson;
use crate::ui::cells::theme;

fn game(rival: Rival, position: &str) -> Tester {
    Tester::with_motion(new_game(position, rival, Reveal::Groups))
}

impl Tester {
    /// Every frame from now until the board is at rest.
    pub(super) fn film(&mut self) -> Vec<Buffer> {
        let mut frames = vec![self.frame()];
        while let Some(due) = self.app.next_frame() {
            assert!(frames.len() < 100, "the board never rests");
            self.now = due;
            frames.push(self.send(Event::Tick).frame());
        }
        frames
    }

    fn is_moving(&mut self) -> bool {
        self.screen();
        self.app.next_frame().is_some()
    }
}

#[test]
fn every_kind_of_figure_moves_and_then_does_no_work() {
    for position in [
        "8 3",
        "999 3",
        "take:1-3 21",
        "kayles 7",
        "wythoff 9 6",
        "graph:@river 9",
        "vertices:@grid",
    ] {
        let mut moving = game(Rival::Human, position);
        let frames = moving.press("enter").film();
        let different: HashSet<&Buffer> = frames.iter().collect();
        assert!(different.len() >= 5, "{position}: {}", different.len());
        assert!(moving.now < Duration::from_millis(500), "{position}");
        assert_eq!(moving.app.deadline(), None);

        let mut still = game(Rival::Human, position);
        still.app.forbid_motion();
        assert_eq!(still.press("enter").film(), [moving.frame()], "{position}");
    }
}

#[test]
fn a_broken_groups_chips_slide_to_their_new_columns() {
    let mut game = game(Rival::Human, "8");
    let frames = game.press("enter").film();
    // The chip that ends as the group of 1 leads the way.
    let mut leading_edges = Vec::new();
    for frame in &frames {
        let is_chip = |at: &Position| {
            let is_coloured = [1, 8]
                .map(|size| theme::group(size).fg)
                .contains(&Some(frame[*at].fg));
            is_coloured && frame[*at].symbol() == "█"
        };
        leading_edges.push(
            frame
                .area
                .positions()
                .filter(is_chip)
                .map(|at| at.x)
                .max()
                .unwrap(),
        );
    }
    let column_of_ones = game
        .place_of_part(
            0,
            Part::Chip {
                stack: 0,
                amount: 1,
            },
        )
        .x;
    assert!(leading_edges[0] + 10 < column_of_ones, "{leading_edges:?}");
    let steps = Vec::from_iter(
        leading_edges
            .windows(2)
            .map(|pair| pair[0].abs_diff(pair[1])),
    );
    assert!(steps.iter().all(|&step| step <= 6), "{leading_edges:?}");
    assert!(
        leading_edges[frames.len() - 1] >= column_of_ones,
        "{leading_edges:?}"
    );
}

#[test]
fn any_key_skips_the_motion_and_only_enter_does_nothing_more() {
    for (key, then) in [("space", "Take 1"), ("left", "Take 2"), ("enter", "Take 1")] {
        let mut game = game(Rival::Human, "8 3");
        assert!(game.press("enter").wait_millis(200).is_moving());
        assert!(!game.press(key).is_moving());
        game.shows(&format!("Player 2 to move. {then} from pile 1?"));
    }
    let mut game = game(Rival::Perfect, "8 3");
    assert!(!game.press("enter space").shows("Your move").is_moving());
}

#[test]
fn the_mouse_passing_over_does_not_skip_it() {
    let mut game = game(Rival::Human, "8 3");
    assert!(
        game.press("enter")
            .hover_at(Position::new(20, 5))
            .is_moving()
    );
}

#[test]
fn the_computer_shows_its_move_before_it_acts_it_out() {
    let mut game = game(Rival::Perfect, "3 3");
    game.press("enter")
        .shows("You chose to take 1 from pile 1")
        .hides("will");
    game.film();
    game.shows("The computer will take 1 from pile 2");
    assert!(
        game.wait(1)
            .shows("The computer chose")
            .hides("Your move")
            .is_moving()
    );
    game.film();
    game.shows("The computer chose").shows("Your move");
}

#[test]
fn only_a_win_is_celebrated() {
    let has_confetti = |frames: Vec<Buffer>| {
        let mut cells = frames.iter().flat_map(|frame| &frame.content);
        cells.any(|cell| cell.symbol() == "★")
    };
    let mut won = game(Rival::Perfect, "1");
    assert!(has_confetti(won.press("enter").film()));
    assert!(won.now < Duration::from_secs(2));
    won.shows("You win!").hides("★");
    assert!(!has_confetti(
        game(Rival::Perfect, "misere 1").press("enter").film()
    ));
}

#[test]
fn undoing_is_instant() {
    let mut game = game(Rival::Human, "8 3");
    assert!(!game.press("enter u").is_moving());
}

#[test]
fn the_setting_on_the_home_screen_stills_the_board() {
    assert!(
        Tester::with_motion(Destination::Home)
            .press("t enter")
            .is_moving()
    );
    assert!(
        !Tester::with_motion(Destination::Home)
            .press("m t enter")
            .shows("tray")
            .is_moving()
    );
}

#[test]
fn a_lesson_moves_too() {
    let text = "title='T'\n[[step]]\nsay='Go.'\ntask='move'\nposition='3 4 5'";
    let lesson = Lesson::parse("test", text, str::parse).unwrap();
    let mut learner = Tester::with_motion(Destination::Lessons(Some(lesson)));
    assert!(learner.press("2 enter").is_moving());
}

#[test]
fn the_projector_acts_out_the_classs_move_and_then_the_reply() {
    let mut room = TestClass::of(&["wall", "ada"], Tester::with_motion);
    room.press(0, "b v enter");
    room.press(2, "enter");
    room.press(1, "").screen();
    room.press(0, "enter enter enter");
    let wall = room.press(1, "");
    wall.shows("The class chose to take 1 from pile 1");
    assert!(
        wall.wait_millis(500)
            .shows("The computer chose")
            .is_moving()
    );
}
