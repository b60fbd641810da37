use std::collections::HashSet;

use rand::prelude::*;

use super::*;
use crate::ai::{Opponent, Outcome, SolvedGame, Strength};
use crate::game::{Game, Player};
use crate::learn::{Conditions, Record};

const SEEDS: u64 = 300;

fn deals(level: &Level) -> impl Iterator<Item = (Solved, Starter)> {
    (0..SEEDS).map(|seed| level.deal(None, &mut SeededRng::seed_from_u64(seed)))
}

fn play(start: Solved, you: Player, strength: Strength, seed: u64) -> Game {
    let mut player = Opponent::new(strength, seed);
    let mut computer = Opponent::new(Strength::Perfect, !seed);
    let mut game = SolvedGame::new(start);
    loop {
        let is_yours = game.game().to_move() == you;
        let mover = if is_yours { &mut player } else { &mut computer };
        match mover.choose(game.now()) {
            Some(made) => game.play(made).unwrap(),
            None => return game.game().clone(),
        }
    }
}

#[test]
fn a_perfect_player_earns_three_stars_at_every_try() {
    for level in levels() {
        for (seed, (start, starter)) in (0..).zip(deals(level)) {
            let goes_second = starter == Starter::Ask && start.outcome() == Outcome::Loss;
            let you = Player::after(goes_second.into());
            let game = play(start, you, Strength::Perfect, seed);
            let result = Conditions::for_level(level, starter, Reveal::None).result(&game, you, 0);
            assert!(
                matches!(result, Record::Level { stars: 3, .. }),
                "{result:?}"
            );
        }
    }
}

#[test]
fn past_the_first_chapter_a_random_player_wins_under_one_try_in_ten() {
    let mut rng = SeededRng::seed_from_u64(1);
    for level in levels().skip(chapters()[0].levels.len()) {
        let mut won = 0;
        for (start, starter) in deals(level) {
            let you = starter.side(&mut rng);
            let you = you.unwrap_or_else(|| Player::after(rng.random_range(0..2)));
            let game = play(start, you, Strength::Random, rng.random());
            won += u64::from(game.winner() == Some(you));
        }
        println!("{} {}: {won} of {SEEDS}", level.number, level.id);
        assert!(won * 10 < SEEDS, "{}: {won} of {SEEDS}", level.id);
    }
}

#[test]
fn past_the_first_chapter_no_nim_move_that_comes_first_to_mind_wins() {
    for level in levels().skip(chapters()[0].levels.len()) {
        for (start, _) in deals(level).filter(|(start, _)| start.position().sizes_are_values()) {
            let piles = Vec::from_iter(start.position().piles().iter().map(|pile| pile.chips()));
            for winning in start.winning_moves() {
                let left = winning.to.numbers().sum();
                let is_obvious = left == 0 || left + 1 == piles[winning.pile];
                let is_a_mirror = piles.len() <= 4 && piles.contains(&left);
                assert!(!is_obvious && !is_a_mirror, "{piles:?}");
            }
        }
    }
}

#[test]
fn half_of_the_positions_are_lost_for_the_starter_where_the_level_asks() {
    let asking = levels().filter(|level| deals(level).next().unwrap().1 == Starter::Ask);
    assert!(asking.clone().count() >= 10);
    for level in asking {
        let lost = deals(level).filter(|(start, _)| start.outcome() == Outcome::Loss);
        let share = lost.count() as f64 / SEEDS as f64;
        assert!((0.4..0.6).contains(&share), "{}: {share}", level.id);
    }
}

#[test]
fn each_try_is_fresh() {
    let mut rng = SeededRng::seed_from_u64(1);
    for level in levels() {
        let mut seen: Vec<Position> = Vec::new();
        for _ in 0..100 {
            let (start, _) = level.deal(seen.last(), &mut rng);
            assert_ne!(Some(start.position()), seen.last(), "{}", level.id);
            seen.push(start.position().clone());
        }
        let different = HashSet::<_>::from_iter(seen).len();
        println!("{} {}: {different} different", level.number, level.id);
        assert!(different >= 6 || level.number == 1, "{}", level.id);
    }
}

#[test]
fn every_level_has_its_own_id_and_a_way_to_its_third_star() {
    for level in levels() {
        assert_eq!(Level::named(&level.id).unwrap().number, level.number);
        let has_no_help = level.reveal() == Reveal::None;
        assert_eq!(level.par.is_some(), has_no_help, "{}", level.id);
    }
}

#[test]
fn each_star_needs_those_before_it() {
    let helped = Level::named("columns").unwrap();
    let timed = Level::named("plain-chips").unwrap();
    let par = timed.par.unwrap();
    let late = par + Duration::from_millis(1);
    for (level, reveal, aid, thought, stars) in [
        (helped, Reveal::Binary, Aid::None, par, 2),
        (helped, Reveal::None, Aid::None, 100 * par, 3),
        (helped, Reveal::None, Aid::Panel, par, 2),
        (helped, Reveal::None, Aid::Hint, par, 1),
        (timed, Reveal::None, Aid::None, par, 3),
        (timed, Reveal::None, Aid::None, late, 2),
        (timed, Reveal::None, Aid::Hint, par, 1),
    ] {
        let mut attempt = Attempt::new(level, reveal);
        attempt.note_aid(aid);
        attempt.note_thought(thought);
        assert_eq!(attempt.stars(), stars, "{attempt:?}");
    }
}

#[test]
fn a_chapter_ends_only_with_three_wins_in_a_row() {
    let finale = Level::numbered(5).unwrap();
    let mut climb = Climb::default();
    assert_eq!(climb.next().number, 1);
    for stars in [2, 3, 0, 1, 1] {
        climb.note(&finale.id, stars);
        assert_eq!(climb.next().number, 5);
    }
    assert_eq!((climb.run(finale), climb.total()), (Some(2), 3));
    climb.note(&finale.id, 1);
    climb.note(&finale.id, 0);
    assert_eq!((climb.run(finale), climb.next().number), (None, 6));
}

#[test]
fn from_the_top_the_next_level_is_one_that_was_skipped_and_then_one_short_of_stars() {
    let mut climb = Climb::default();
    for level in levels().filter(|level| level.number != 7) {
        for _ in 0..RUN {
            climb.note(&level.id, if level.number == 3 { 2 } else { 99 });
        }
    }
    assert_eq!(climb.next().number, 7);
    climb.note(&climb.next().id, 3);
    climb.note("a level of another release", 3);
    assert_eq!((climb.next().number, climb.total()), (3, all_stars() - 1));
}
