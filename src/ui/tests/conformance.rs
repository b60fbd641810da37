//! What every game must do. Each test runs on every sample in the registry, so a game that is
//! registered is tested.

use std::collections::{BTreeSet, HashMap, HashSet};

use rand::prelude::*;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size as WindowSize};

use super::Tester;
use crate::ai::explain;
use crate::ai::{Outcome, SeededRng, Solved, SolvedGame};
use crate::game::{
    Convention, Game, Move, Numbers, Pile, Position, REGISTRY, Shape, Size, read_move, typed_move,
    written_moves,
};
use crate::play::{Reveal, Rival, Starter};
use crate::ui::cells::{Canvas, Memory, draw_board};
use crate::ui::input::{Action, Picker};
use crate::ui::page::Scene;
use crate::ui::{Destination, Glyphs};

/// How many games are played from each sample, to find other positions to test.
const PLAYOUTS: u64 = 3;

fn read(text: &str) -> Position {
    let position = text.parse();
    position.unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn play(position: &Position) -> Tester {
    Tester::new(Destination::Play {
        start: Solved::new(position.clone()).unwrap(),
        rival: Rival::Human,
        starter: Starter::Me,
        reveal: Some(Reveal::Sum),
    })
}

/// Each sample, by itself and beside a pile of Nim.
fn starts() -> Vec<Position> {
    let mut starts = Vec::new();
    for entry in REGISTRY {
        assert!(!entry.samples.is_empty(), "{} has no sample", entry.name);
        for sample in entry.samples {
            starts.push(read(&sample.text()));
            starts.push(read(&format!("{} + nim 2", sample.text())));
        }
    }
    starts
}

/// Every position of a random game, the last included.
fn playout(start: &Position, seed: u64) -> Vec<Position> {
    let mut rng = SeededRng::seed_from_u64(seed);
    let mut positions = vec![start.clone()];
    while let Some(last) = positions.last()
        && let Some(made) = last.moves().choose(&mut rng)
    {
        positions.push(last.after(made).unwrap());
    }
    positions
}

/// The starts, and the positions of a few games from each.
fn positions() -> Vec<Position> {
    let mut positions = Vec::new();
    for start in starts() {
        for position in (0..PLAYOUTS).flat_map(|seed| playout(&start, seed)) {
            if !positions.contains(&position) {
                positions.push(position);
            }
        }
    }
    positions
}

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
    for start in starts() {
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

#[derive(Clone, Copy)]
struct Facts {
    value: u64,
    outcome: Outcome,
}

/// A search for one convention, which uses no XOR, no pieces and no misère theory.
#[derive(Default)]
struct BruteForce(HashMap<Vec<Pile>, Facts>);

impl BruteForce {
    fn facts(&mut self, position: &Position) -> Facts {
        let mut piles: Vec<Pile> = position
            .piles()
            .iter()
            .filter(|pile| pile.has_move())
            .cloned()
            .collect();
        piles.sort_by_key(Pile::numbers);
        if let Some(&facts) = self.0.get(&piles) {
            return facts;
        }
        let options: Vec<Facts> = position
            .moves()
            .map(|made| self.after(position, made))
            .collect();
        let is_missing = |value: &u64| options.iter().all(|option| option.value != *value);
        let has_won_already = options.is_empty() && position.convention() == Convention::Misere;
        let can_win = options.iter().any(|option| option.outcome == Outcome::Loss);
        let facts = Facts {
            value: (0..=options.len() as u64).find(is_missing).unwrap(),
            outcome: Outcome::loss_if(!can_win && !has_won_already),
        };
        self.0.insert(piles, facts);
        facts
    }

    fn after(&mut self, position: &Position, made: Move) -> Facts {
        self.facts(&position.after(made).unwrap())
    }
}

fn assert_agrees(solved: &Solved, brute: &mut BruteForce) {
    let position = solved.position();
    let facts = brute.facts(position);
    assert_eq!(solved.outcome(), facts.outcome, "{position}");
    assert_eq!(solved.grundy(), Some(facts.value), "{position}");
    let nim_sum = explain::values(solved)
        .into_iter()
        .fold(0, |sum, value| sum ^ value);
    assert_eq!(nim_sum, facts.value, "the Nim piles of {position}");

    let mut winning = BTreeSet::new();
    for made in position.moves() {
        let outcome = brute.after(position, made.clone()).outcome;
        assert_eq!(solved.outcome_after(&made), outcome, "{position}: {made:?}");
        if outcome == Outcome::Loss {
            winning.insert(made);
        }
    }
    let mut found: Vec<Move> = solved.winning_moves().collect();
    found.sort();
    assert_eq!(found, Vec::from_iter(winning), "{position}");
    for number in 1..=explain::HINTS {
        assert!(explain::hint(solved, number).ends_with('.'), "{position}");
    }
}

/// Each position is solved afresh, and also reached from the start, whose one solve must serve.
#[test]
fn the_solver_agrees_with_brute_force_in_both_conventions() {
    for start in starts() {
        for convention in [Convention::Normal, Convention::Misere] {
            let start = start.clone().with_convention(convention);
            let mut brute = BruteForce::default();
            for seed in 0..PLAYOUTS {
                let mut reached = Solved::new(start.clone()).unwrap();
                for position in playout(&start, seed) {
                    let leads_there = |made: &Move| {
                        reached.position().after(made.clone()).as_ref() == Ok(&position)
                    };
                    let made = reached.position().moves().find(leads_there);
                    if let Some(made) = made {
                        reached = reached.after(made).unwrap();
                    }
                    assert_eq!(reached.position(), &position);
                    assert_agrees(&reached, &mut brute);
                    assert_agrees(&Solved::new(position).unwrap(), &mut brute);
                }
            }
        }
    }
}

/// The moves that can be made, by trying every action that is offered wherever the cursor gets to.
fn moves_made(
    position: &Position,
    mut offered: impl FnMut(&Picker) -> Vec<Action>,
) -> BTreeSet<Move> {
    let mut made = BTreeSet::new();
    let mut seen = HashSet::new();
    let mut waiting = vec![Picker::new(&Game::new(position.clone()))];
    while let Some(picker) = waiting.pop() {
        if !seen.insert(format!("{picker:?}")) {
            continue;
        }
        for action in offered(&picker) {
            let mut next = picker.clone();
            match next.act(action, position) {
                Some(chosen) => {
                    assert_eq!(
                        position.resolve(&chosen).as_ref(),
                        Ok(&chosen),
                        "{position}"
                    );
                    made.insert(position.listed_form(&chosen));
                }
                None => waiting.push(next),
            }
        }
    }
    made
}

#[test]
fn the_arrows_make_every_move() {
    for position in positions() {
        let made = moves_made(&position, |_| {
            vec![Action::Down, Action::Left, Action::Right, Action::Confirm]
        });
        assert_eq!(made, position.moves().collect(), "{position}");
    }
}

#[test]
fn a_hint_can_put_the_cursor_on_every_move() {
    for position in positions() {
        for legal in position.moves() {
            let mut picker = Picker::new(&Game::new(position.clone()));
            picker.select(&legal, &position);
            let made = picker.act(Action::Confirm, &position);
            assert_eq!(
                made.map(|made| position.listed_form(&made)),
                Some(legal),
                "{position}"
            );
        }
    }
}

#[test]
fn typing_a_choices_number_selects_it() {
    for position in positions() {
        let mut start = Picker::new(&Game::new(position.clone()));
        if start.handle(&position).is_some() {
            start.act(Action::Confirm, &position);
        }
        let pile = &position.piles()[start.pile()];
        let tracks = pile.rule().ruleset().tracks(pile.state());
        let first_track = tracks
            .into_iter()
            .find(|track| !track.is_empty())
            .unwrap_or_default();
        for choice in &first_track {
            let mut picker = start.clone();
            for digit in choice.number.to_string().bytes() {
                picker.act(Action::Digit(digit - b'0'), &position);
            }
            let leaves = picker.choice(&position).unwrap().to;
            let mut with_that_number = first_track
                .iter()
                .filter(|other| other.number == choice.number);
            assert!(
                with_that_number.any(|other| other.leaves == leaves),
                "{position}: {}",
                choice.number
            );
        }
    }
}

/// What a click on each cell of the scene means.
fn clicks(scene: &Scene, area: Rect, memory: &mut Memory) -> Vec<Action> {
    let mut buffer = Buffer::empty(area);
    let mut canvas = Canvas::new(&mut buffer, Glyphs::Unicode, memory);
    draw_board(scene, &mut canvas, area);
    let mut covered = HashSet::new();
    let mut actions = Vec::new();
    for hit in canvas.targets.hits.iter().rev() {
        let uncovered = hit
            .area
            .positions()
            .filter(|&cell| covered.insert(cell))
            .count();
        if uncovered > 0 {
            actions.push(hit.action);
        }
    }
    actions
}

#[test]
fn clicks_on_the_board_make_every_move() {
    let mut memory = Memory::default();
    for start in starts() {
        let game = playout(&start, 0);
        for position in [&start, &game[game.len() / 2]] {
            let game = SolvedGame::new(Solved::new(position.clone()).unwrap());
            for area in [Rect::new(0, 0, 80, 19), Rect::new(0, 0, 140, 40)] {
                let made = moves_made(position, |picker| {
                    // Grouped chips are taken a group at a time, so this board has loose ones.
                    let scene = Scene::new(&game, Reveal::None).picking(picker);
                    let mut actions = clicks(&scene, area, &mut memory);
                    // The footer's button is the way to stop a move that could go on.
                    if picker.is_partway(position) {
                        actions.push(Action::Confirm);
                    }
                    actions
                });
                assert_eq!(made, position.moves().collect(), "{position} in {area}");
            }
        }
    }
}

#[test]
fn every_move_can_be_typed_in_a_plain_seat() {
    for start in starts() {
        let position = &start;
        for made in position.moves() {
            let mut player = play(position);
            player
                .hears(&position.rules_text())
                .enter(&typed_move(position, &made))
                .screen();
            assert_eq!(
                *player.app.game_drawn().position(),
                position.after(made.clone()).unwrap(),
                "{position}"
            );
        }
    }
}

/// The limits, the usual sizes, and a spread of odd ones between.
fn sizes() -> Vec<WindowSize> {
    let mut sizes = [
        (32, 10),
        (40, 12),
        (80, 24),
        (160, 48),
        (32, 200),
        (500, 10),
        (500, 200),
    ]
    .map(WindowSize::from)
    .to_vec();
    sizes.extend((0..20).map(|step| WindowSize::new(33 + step * 37 % 100, 11 + step * 7 % 30)));
    sizes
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
