//! The figure draws at every size, at every reveal stage, and through a whole game.

use ratatui::layout::Size;

use super::starts;
use crate::ai::Solved;
use crate::game::{Convention, Position};
use crate::play::{Reveal, Rival, Starter};
use crate::ui::tests::Tester;
use crate::ui::{Destination, Glyphs};

/// The limits, the usual sizes, and a spread of odd ones between.
fn sizes() -> Vec<Size> {
    let mut sizes = [
        (32, 10),
        (40, 12),
        (80, 24),
        (160, 48),
        (32, 200),
        (500, 10),
        (500, 200),
    ]
    .map(Size::from)
    .to_vec();
    sizes.extend((0..20).map(|step| Size::new(33 + step * 37 % 100, 11 + step * 7 % 30)));
    sizes
}

fn play(position: &Position) -> Tester {
    Tester::new(Destination::Play {
        start: Solved::new(position.clone()).unwrap(),
        rival: Rival::Human,
        starter: Starter::Me,
        reveal: Reveal::Sum,
    })
}

/// The board has something to click, and every character has a stand-in in ASCII.
#[track_caller]
fn assert_draws_a_board(tester: &mut Tester, position: &Position) {
    let screen = tester.screen();
    assert!(
        tester.app.hits().any(|hit| hit.action.is_a_piece()),
        "{position}:\n{screen}"
    );
    for c in screen.chars().filter(|c| !c.is_ascii()) {
        assert_ne!(Glyphs::Ascii.adapt(c), '?', "{c} in {position}");
    }
}

#[test]
fn the_figure_draws_at_every_size() {
    for position in starts() {
        let mut game = play(&position);
        let mut board = Tester::new(Destination::Explore(Solved::new(position.clone()).unwrap()));
        for size in sizes() {
            game.size = size;
            assert_draws_a_board(&mut game, &position);
            game.press("x");
            board.size = size;
            assert_draws_a_board(&mut board, &position);
        }
    }
}

#[test]
fn the_end_of_a_game_draws_at_every_size() {
    for position in starts() {
        let mut game = play(&position);
        game.follow_hints();
        for size in sizes() {
            game.size = size;
            game.shows("wins!");
        }
    }
}

#[test]
fn a_whole_game_can_be_played_reviewed_and_explored() {
    for start in starts() {
        for convention in [Convention::Normal, Convention::Misere] {
            let position = start.clone().with_convention(convention);
            let mut game = play(&position);
            game.follow_hints()
                .press("e")
                .shows("No move is left")
                .press("esc v")
                .shows("Review");
            game.press("esc n").shows("Player 1 to move");
            game.press("e left right right down 1 a d").shows("Explore");
        }
    }
}
