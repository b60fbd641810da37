//! The mouse previews what it is over, and the arrows go the way that they point.

use std::collections::BTreeSet;

use super::*;
use crate::game::figure::Square;
use crate::text::capital;
use crate::ui::cells::theme;

fn two_players(position: &str) -> Tester {
    Tester::against(Rival::Human, Starter::Me, position)
}

fn chip(amount: u64) -> Part {
    Part::Chip { stack: 0, amount }
}

impl Tester {
    fn hover_over(&mut self, pile: usize, part: Part) -> &mut Self {
        let at = self.place_of_part(pile, part);
        self.hover_at(at)
    }

    fn click_on(&mut self, pile: usize, part: Part) -> &mut Self {
        let at = self.place_of_part(pile, part);
        self.click_at(at)
    }

    /// The first cell in the colours of what is chosen.
    fn cursor(&mut self) -> Position {
        let frame = self.frame();
        let is_chosen = |&at: &Position| {
            let cell = &frame[at];
            let is_selected = Some(cell.fg) == theme::SELECTED.fg
                && cell.modifier == theme::SELECTED.add_modifier;
            is_selected || Some(cell.bg) == theme::CHOSEN_SQUARE.bg || cell.symbol() == "▒"
        };
        frame
            .area
            .positions()
            .find(is_chosen)
            .unwrap_or_else(|| panic!("{}", self.screen()))
    }

    fn question(&mut self) -> String {
        let screen = self
            .screen()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        let (_, after) = screen.split_once("to move. ").unwrap();
        after.split_once('?').unwrap().0.into()
    }
}

#[test]
fn the_mouse_previews_a_move_and_one_click_makes_it() {
    let mut game = two_players("3 4 5");
    game.hover_over(2, chip(3))
        .shows("Take 3 from pile 3?")
        .hides("tray");
    game.hover_over(1, chip(4)).shows("Take 4 from pile 2?");
    game.click_on(1, chip(4)).shows("tray 4 = 12");

    let square = Part::Square(Square { x: 7, y: 4 });
    let mut game = two_players("wythoff 9 6");
    game.hover_over(0, square)
        .shows("Take 2 from both")
        .click_on(0, square)
        .shows("tray 4 = 15");

    let mut game = two_players("graph:@river 9");
    game.hover_over(0, Part::Label(8))
        .click_on(0, Part::Label(8))
        .shows("chose to move token 1 from 9 to 8");
}

#[test]
fn a_board_that_scrolls_stays_still_under_the_mouse() {
    for position in ["wythoff 100 50", &"3 ".repeat(20), "kayles 300"] {
        let mut game = two_players(position);
        game.screen();
        let places = game.app.hits().filter(|hit| hit.action.is_a_piece());
        let edge = places.last().unwrap().area.as_position();
        let previewed = game.hover_at(edge).question();
        assert_eq!(game.hover_at(edge).question(), previewed);
        game.click_at(edge);
        if position.starts_with("kayles") {
            game.click_at(edge);
        }
        game.shows(&format!("chose to {}", previewed.to_lowercase()));
    }
}

#[test]
fn where_the_terminal_reports_only_clicks_the_first_is_the_preview() {
    let mut game = two_players("3 4 5");
    game.click_on(2, chip(3))
        .shows("Take 3 from pile 3?")
        .hides("tray");
    game.click_on(2, chip(3)).shows("tray 3 = 12");
}

#[test]
fn a_pin_waits_for_its_neighbour() {
    for (second, tray) in [(2, "tray 1 = 7"), (3, "tray 2 = 7")] {
        let mut game = two_players("kayles 7");
        game.hover_over(0, Part::Pin(2))
            .click_on(0, Part::Pin(2))
            .hides("tray");
        game.hover_over(0, Part::Pin(second))
            .click_on(0, Part::Pin(second))
            .shows(tray);
    }
}

#[test]
fn only_a_click_complains_of_a_chip_that_cannot_be_taken() {
    let mut game = two_players("take:1-3 21");
    game.hover_over(0, chip(2))
        .hover_over(0, chip(9))
        .shows("Take 2 from pile 1?");
    game.click_on(0, chip(9))
        .shows("Not 9")
        .click_on(0, chip(9))
        .hides("tray");
}

#[test]
fn the_mouse_changes_nothing_under_a_popup() {
    let mut game = two_players("3 4 5");
    let at = game.place_of_part(2, chip(3));
    game.press("?")
        .hover_at(at)
        .press("esc")
        .shows("Take 1 from pile 1?");
}

#[test]
fn no_arrow_moves_the_cursor_against_its_own_direction() {
    let walk =
        "left left right down left down down right up up left right right up right down right";
    for position in [
        "kayles 9",
        "wythoff 9 6",
        "vertices:@grid",
        "vertices:@petersen",
        "graph:@divisors 36",
    ] {
        let mut game = two_players(position).sized(120, 40);
        let mut steps = 0;
        for arrow in walk.split(' ') {
            // In a row of pins, up and down choose the row.
            if position.starts_with("kayles") && ["up", "down"].contains(&arrow) {
                continue;
            }
            let before = game.cursor();
            let after = game.press(arrow).cursor();
            let is_forward = match arrow {
                "left" => after.x < before.x,
                "right" => after.x > before.x,
                "up" => after.y < before.y,
                _ => after.y > before.y,
            };
            assert!(
                is_forward || after == before,
                "{arrow} in\n{}",
                game.screen()
            );
            steps += usize::from(is_forward);
        }
        assert!(steps >= 2, "{position}");
    }
}

#[test]
fn left_takes_more_chips_since_they_go_from_the_right() {
    let mut game = two_players("take:1-3 21").sized(32, 10);
    game.press("left left")
        .shows("Take 3")
        .press("right")
        .shows("Take 2");
    let (first, third) = (
        game.place_of_part(0, chip(1)),
        game.place_of_part(0, chip(3)),
    );
    assert!(third.x < first.x);
}

#[test]
fn in_a_picture_the_arrows_reach_every_move() {
    for position in [
        "wythoff 5 3",
        "wythoff 2 4",
        "vertices:@grid",
        "vertices:@petersen",
        "vertices:@ring",
        "graph:@divisors 36",
    ] {
        let start = solve(position);
        let moves = start.position().moves();
        let all: BTreeSet<String> = moves
            .map(|made| capital(&start.position().words(&made)))
            .collect();

        let mut game = two_players(position).sized(120, 40);
        let mut reached = BTreeSet::new();
        let mut routes = vec![String::new()];
        while let Some(route) = routes.pop() {
            if reached.insert(game.press("r").press(&route).question()) {
                routes.extend(
                    ["left", "right", "up", "down"].map(|arrow| format!("{route} {arrow}")),
                );
            }
        }
        assert_eq!(reached, all, "{position}");
    }
}
