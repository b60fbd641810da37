//! Notation reads back, and `check` accepts exactly the options.

use std::collections::{BTreeSet, HashSet};

use rand::prelude::*;

use super::{positions, read};
use crate::ai::SeededRng;
use crate::game::{
    Convention, Game, Move, Numbers, Pile, Position, REGISTRY, Shape, Size, read_move,
    written_moves,
};

#[test]
fn each_sample_is_of_its_own_rule_word_and_fits_a_board() {
    for entry in REGISTRY {
        for sample in entry.samples {
            let position = read(&sample.text()).fit_for_play().unwrap();
            let rule = position.only_rule().unwrap();
            assert_eq!(
                (rule.name(), rule.to_string().as_str()),
                (entry.name, sample.rule)
            );
            assert!(!position.is_over(), "{position}");
        }
    }
}

#[test]
fn positions_and_sizes_read_back() {
    for position in positions() {
        let twice = Position::new([position.piles(); 2].concat(), Convention::Misere).unwrap();
        for position in [&position, &twice] {
            assert_eq!(read(&position.to_string()), *position);
        }
        for pile in position.piles() {
            assert_eq!(
                Pile::new(pile.rule().clone(), pile.size()).as_ref(),
                Ok(pile)
            );
        }
    }
}

#[test]
fn every_move_can_be_typed_described_and_undone() {
    for position in positions() {
        let mut descriptions = HashSet::new();
        for made in position.moves() {
            let shape = position.piles()[made.pile].rule().shape();
            let typed = format!("{} -> {}", made.pile + 1, shape.written(&made.to));
            assert_eq!(
                read_move(&typed, &position),
                Ok(made.clone()),
                "{position}: {typed}"
            );

            let words = position.describe(made.clone()).unwrap();
            assert!(
                descriptions.insert(words),
                "{position}: two moves are '{}'",
                position.words(&made)
            );

            let mut game = Game::new(position.clone());
            game.play(made).unwrap();
            assert_eq!(game.position().chips() + game.tray(), position.chips());
            game.undo();
            assert_eq!(game.position(), &position);
        }
    }
}

/// Sizes of every form: small ones, the options, what is two moves away, and near misses of those.
fn candidates(pile: &Pile) -> BTreeSet<Size> {
    let mut lists = vec![Vec::new(), pile.numbers()];
    for option in pile.options() {
        lists.push(option.iter().collect());
        for next in pile.rule().piles_left(&option) {
            let replies = pile.rule().ruleset().options(&next);
            lists.extend(replies.map(|reply| reply.iter().collect()));
        }
    }
    for list in lists.clone() {
        for index in 0..list.len() {
            let mut changed = list.clone();
            changed[index] += 1;
            lists.push(changed.clone());
            changed.remove(index);
            lists.push(changed);
        }
        lists.push(list.iter().rev().copied().collect());
    }

    let mut sizes = BTreeSet::from([Size::One(u64::MAX), Size::Two(u64::MAX, u64::MAX)]);
    for a in 0..12 {
        sizes.insert(Size::One(a));
        sizes.extend((0..12).map(|b| Size::Two(a, b)));
    }
    for list in lists {
        sizes.extend(Numbers::new(list).map(Size::Many));
    }
    sizes
}

#[test]
fn check_accepts_exactly_the_options() {
    for position in positions()
        .iter()
        .filter(|position| position.piles().len() <= 2)
    {
        let pile = &position.piles()[0];
        let listed: Vec<Size> = pile.options().collect();
        let options =
            HashSet::<Size>::from_iter(listed.iter().map(|it| pile.rule().listed_form(it)));
        assert_eq!(
            options.len(),
            listed.len(),
            "{position} lists an option twice"
        );
        assert!(
            listed.iter().all(|option| options.contains(option)),
            "{position}"
        );
        let splits = listed.iter().any(|option| matches!(option, Size::Two(..)));

        for size in candidates(pile) {
            let is_accepted = position.check(Move::new(0, size.clone())).is_ok();
            let numbers: Vec<u64> = size.iter().collect();
            match pile.rule().shape().read_option(&numbers) {
                // A game with no split here may refuse one that only says which end was taken.
                Ok(Size::Two(left, right))
                    if matches!(pile.rule().shape(), Shape::Count)
                        && left.min(right) == 0
                        && !splits
                        && !is_accepted => {}
                Ok(remains) => {
                    let is_option = options.contains(&pile.rule().listed_form(&remains));
                    assert_eq!(is_accepted, is_option, "{position} to {size}");
                }
                Err(_) => assert!(!is_accepted, "{position} to {size}"),
            }
        }
    }
}

#[test]
fn a_games_moves_read_back_as_they_are_saved() {
    for start in super::starts() {
        let mut rng = SeededRng::seed_from_u64(1);
        let mut game = Game::new(start.clone());
        while let Some(made) = game.position().moves().choose(&mut rng) {
            game.play(made).unwrap();
        }
        let mut replayed = Game::new(start);
        for typed in written_moves(&game) {
            let made = read_move(&typed, replayed.position()).unwrap();
            replayed.play(made).unwrap();
        }
        assert_eq!(replayed, game);
    }
}
