//! With no keyboard: a mouse. The arrows go the way that they point.

use std::collections::BTreeSet;

use rand::SeedableRng;

use super::*;
use crate::ai::SeededRng;
use crate::game::figure::Square;
use crate::learn::drill::{Base, Kind, Problem};
use crate::text::capital;
use crate::ui::capabilities::Controls;
use crate::ui::cells::theme;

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
        let screen = join(self.screen().split_whitespace(), " ");
        let (_, after) = screen.split_once("to move. ").unwrap();
        after.split_once('?').unwrap().0.into()
    }
}

#[test]
fn the_mouse_previews_a_move_and_one_click_makes_it() {
    let mut game = two_players("3 4 5", Reveal::Sum);
    game.hover_over(0, chip(2))
        .shows("Take 2 from pile 1?")
        .has_taken(0);
    game.hover_over(1, chip(4)).shows("Take 4 from pile 2?");
    game.click_on(1, chip(4)).has_taken(4);

    let square = Part::Square(Square { x: 7, y: 4 });
    let mut game = two_players("wythoff 9 6", Reveal::Sum);
    game.hover_over(0, square)
        .shows("Move the queen diagonally 2 squares")
        .click_on(0, square)
        .has_taken(4);

    let mut game = two_players("graph:@river 9", Reveal::Sum);
    game.hover_over(0, Part::Label(8))
        .click_on(0, Part::Label(8))
        .shows("moved token 1 from 9 to 8");
}

#[test]
fn a_board_that_scrolls_stays_still_under_the_mouse() {
    for position in ["wythoff 100 50", &"3 ".repeat(20), "kayles 300"] {
        let mut game = two_players(position, Reveal::Sum);
        game.screen();
        let places = game.app.hits().filter(|hit| hit.action.is_a_piece());
        let edge = places.last().unwrap().area.as_position();
        let previewed = game.hover_at(edge).question();
        assert_eq!(game.hover_at(edge).question(), previewed);
        game.click_at(edge);
        if position.starts_with("kayles") {
            game.click_at(edge);
        }
        let (_, rest) = previewed.split_once(' ').unwrap();
        game.shows("Player 2 to move").shows(&format!("{rest}."));
    }
}

#[test]
fn where_the_terminal_reports_only_clicks_the_first_is_the_preview() {
    let mut game = two_players("3 4 5", Reveal::None);
    game.click_on(2, chip(3))
        .shows("Take 3 from pile 3?")
        .has_taken(0);
    game.click_on(2, chip(3)).has_taken(3);
}

#[test]
fn every_chip_of_a_group_takes_that_group() {
    let mut game = two_players("3 4 5", Reveal::Sum);
    game.screen();
    let amounts = game.app.hits().filter_map(|hit| match hit.action {
        Action::Point(spot) => Some((spot.pile, spot.part)),
        _ => None,
    });
    let of_five = Vec::from_iter(amounts.filter(|&(pile, _)| pile == 2).map(|(_, part)| part));
    let count = |amount| of_five.iter().filter(|&&part| part == chip(amount)).count();
    assert_eq!([1, 2, 3, 4].map(count), [1, 0, 0, 4]);
}

#[test]
fn a_pin_waits_for_its_neighbour() {
    for (second, tray) in [(2, 1), (3, 2)] {
        let mut game = two_players("kayles 7", Reveal::Sum);
        game.hover_over(0, Part::Pin(2))
            .click_on(0, Part::Pin(2))
            .has_taken(0);
        game.hover_over(0, Part::Pin(second))
            .click_on(0, Part::Pin(second))
            .has_taken(tray);
    }
}

#[test]
fn only_a_click_complains_of_a_chip_that_cannot_be_taken() {
    let mut game = two_players("take:1-3 21", Reveal::Sum);
    game.hover_over(0, chip(2))
        .hover_over(0, chip(9))
        .shows("Take 2 from pile 1?");
    game.click_on(0, chip(9))
        .shows("can't choose 9")
        .click_on(0, chip(9))
        .has_taken(0);
}

#[test]
fn the_mouse_changes_nothing_under_a_popup() {
    let mut game = two_players("3 4 5", Reveal::Sum);
    let at = game.place_of_part(2, chip(4));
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
        let mut game = two_players(position, Reveal::Sum).sized(120, 40);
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
    let mut game = two_players("take:1-3 21", Reveal::Sum).sized(32, 10);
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

        let mut game = two_players(position, Reveal::Sum).sized(120, 40);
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

#[test]
fn the_offered_symbols_can_type_the_answer_to_any_question() {
    let mut rng = SeededRng::seed_from_u64(1);
    for kind in Kind::SINGLE {
        for base in [Base::Dec, Base::Bin, Base::Hex] {
            for _ in 0..20 {
                let problem = Problem::random(kind, 6, base, &mut rng);
                let answer = problem.answer().replace("0x", "").replace("0b", "");
                let typed = match kind {
                    Kind::Verdict | Kind::Duel => answer[..1].to_uppercase(),
                    Kind::Move => {
                        let (amount, pile) = answer.split_once(" from pile ").unwrap();
                        format!("{pile} {}", amount.replace("take ", "").to_lowercase())
                    }
                    _ => answer.to_lowercase().replace(' ', ""),
                };
                assert!(
                    typed.chars().all(|c| problem.symbols().contains(c)),
                    "{problem}: {typed}"
                );
                assert!(
                    problem.grade(&typed).unwrap().is_right(),
                    "{problem}: {typed}"
                );
            }
        }
    }
}

#[test]
fn help_wraps_in_a_narrow_window() {
    Tester::play("3 4 5")
        .sized(36, 40)
        .press("?")
        .shows("Make the move (or click")
        .shows("it)");
}

#[test]
fn a_mouse_types_an_answer_from_the_footer() {
    let challenge = crate::class::Challenge {
        name: "ada".into(),
        has_missed: false,
        tries_left: Some(5),
        class_has_a_list: false,
    };
    let start = Destination::Door {
        challenge,
        has_console: true,
    };
    let mut tester = Tester::new(start);
    tester.app.set_controls(Controls::FooterWithDigits);
    let row = tester.place_of("1  2  3  4  5  6  7  8  9  0  ←");
    for place in [3, 7, 8, 10, 1, 0] {
        tester.click_at(Position::new(row.x + 3 * place, row.y));
    }
    tester.click("Enter open");
    assert!(matches!(tester.effects[..], [Effect::GiveSeatNumber(4821)]));
}
