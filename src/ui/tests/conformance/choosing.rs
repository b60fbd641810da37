//! Every legal move, and no other, can be made by keys and by clicks.

use std::collections::{BTreeSet, HashSet};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::{playout, positions, starts};
use crate::ai::{Solved, SolvedGame};
use crate::game::{Move, Position, typed_move};
use crate::play::{Reveal, Rival, Starter};
use crate::ui::cells::{Canvas, Memory, draw_board};
use crate::ui::input::{Action, Picker};
use crate::ui::page::Scene;
use crate::ui::tests::Tester;
use crate::ui::{Destination, Glyphs};

/// The moves that can be made, by trying every action that is offered wherever the cursor gets to.
fn moves_made(
    position: &Position,
    mut offered: impl FnMut(&Picker) -> Vec<Action>,
) -> BTreeSet<Move> {
    let mut made = BTreeSet::new();
    let mut seen = HashSet::new();
    let mut waiting = vec![Picker::new(position)];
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
            let mut picker = Picker::new(&position);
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
        let start = Picker::new(&position);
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
                    let scene = Scene::new(&game, Reveal::Sum).picking(picker);
                    let mut actions = clicks(&scene, area, &mut memory);
                    // The footer's button is the way to stop a move that could go on.
                    if picker.is_partway() {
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
            let mut player = Tester::new(Destination::Play {
                start: Solved::new(start.clone()).unwrap(),
                rival: Rival::Human,
                starter: Starter::Me,
                reveal: Reveal::Sum,
            });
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
