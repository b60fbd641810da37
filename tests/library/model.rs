//! Legal and illegal moves, the tray, and the undo chain.

use nimsum::game::{Convention, Game, IllegalMove, Move, Player, Size};
use proptest::prelude::*;
use rand::prelude::{SeedableRng, StdRng};

use crate::brute_force::{Part, random_sum, to_position};
use crate::{position, seeded};

#[test]
fn an_illegal_move_gives_its_reason_and_changes_nothing() {
    use IllegalMove::*;
    for (text, pile, to, reason) in [
        ("3 4", 2, Size::One(0), NoSuchPile(2)),
        ("3 4", 0, Size::One(3), NothingTaken),
        ("3 4", 0, Size::One(9), TooMany(3)),
        ("3 4", 1, Size::Two(1, 1), CannotSplit),
        ("0 0", 0, Size::One(0), GameOver),
        ("take:1,3 5", 0, Size::One(3), WrongAmount("1 or 3".into())),
        ("kayles 5", 0, Size::Two(1, 1), WrongAmount("1 or 2".into())),
        ("kayles 5", 0, Size::Two(u64::MAX, 2), TooMany(5)),
        (
            "octal:0.137 5",
            0,
            Size::One(4),
            WrongPlace("as a whole row".into()),
        ),
        ("wythoff 3 5", 0, Size::One(3), NeedsPair),
        ("wythoff 3 5", 0, Size::Two(2, 3), UnequalAmounts),
        ("graph:@diamond 5", 0, Size::One(0), NoEdge(5, 0)),
    ] {
        let mut game = Game::new(position(text));
        assert_eq!(game.play(Move::new(pile, to)), Err(reason), "{text}");
        assert_eq!(game, Game::new(position(text)));
    }
}

#[test]
fn the_convention_names_the_winner() {
    for (text, winner) in [("1", Player::First), ("misere 1", Player::Second)] {
        let mut game = Game::new(position(text));
        assert_eq!(game.winner(), None);
        game.play(Move::new(0, Size::One(0))).unwrap();
        assert_eq!(game.winner(), Some(winner));
    }
}

/// Retries, undoes, redoes or plays, as a random number decides. Half of the numbers play.
fn take_step(game: &mut Game, step: usize) {
    match step % 10 {
        0 => game.retry(),
        1 | 2 => {
            game.undo();
        }
        3 | 4 => {
            game.redo();
        }
        _ => {
            let legal: Vec<Move> = game.position().moves().collect();
            if !legal.is_empty() {
                game.play(legal[step % legal.len()].clone()).unwrap();
            }
        }
    }
}

/// The rows that a move leaves, in a form that its mirror image shares.
fn rows(to: &Size) -> Vec<u64> {
    let mut rows: Vec<u64> = to.clone().numbers().filter(|&row| row > 0).collect();
    rows.sort();
    rows
}

fn members(size: &Size) -> Vec<u64> {
    let mut members: Vec<u64> = size.clone().numbers().collect();
    members.sort_unstable();
    members
}

fn small_sizes() -> Vec<Size> {
    let mut sizes = Vec::new();
    for a in 0..12 {
        sizes.extend((0..12).map(|b| Size::Two(a, b)));
        sizes.push(Size::One(a));
    }
    sizes
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn chips_are_conserved_through_play_undo_redo_and_retry(
        seed: u64,
        steps in prop::collection::vec(0..200_usize, 0..40),
    ) {
        let start = to_position(&random_sum(&mut StdRng::seed_from_u64(seed)), Convention::Normal);
        let mut game = Game::new(start.clone());
        for step in steps {
            take_step(&mut game, step);
            prop_assert_eq!(game.position().chips() + game.tray(), start.chips());
            let mut replayed = start.clone();
            for made in game.moves() {
                replayed = replayed.after(made).unwrap();
            }
            prop_assert_eq!(game.position(), &replayed);
        }
    }

    /// `check` and `moves` are written separately for each rule, so they must be held together.
    #[test]
    fn exactly_the_listed_moves_and_their_mirrors_are_legal(seed: u64) {
        let parts = random_sum(&mut StdRng::seed_from_u64(seed));
        let position = to_position(&parts[..1], Convention::Normal);
        let splits = ["kayles", "octal"].iter().any(|word| position.to_string().starts_with(word));
        let is_set = matches!(parts[0], Part::Vertices(..));
        for to in small_sizes() {
            let is_mirror = |made: &Move| splits && rows(&made.to) == rows(&to);
            let is_same_set = |made: &Move| is_set && members(&made.to) == members(&to);
            let is_listed = position
                .moves()
                .any(|made| made.to == to || is_mirror(&made) || is_same_set(&made));
            let is_legal = position.check(Move::new(0, to.clone())).is_ok();
            prop_assert_eq!(is_legal, is_listed, "{} to {}", position, to);
        }
    }
}
