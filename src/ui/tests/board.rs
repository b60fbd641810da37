//! The binary board, read from the screen as a player reads it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use ratatui::buffer::Cell;

use super::*;
use crate::text::join;
use crate::ui::cells::theme;

fn at_groups(position: &str) -> Tester {
    Tester::new(new_game(position, Rival::Human, Reveal::Groups))
}

/// The smallest rectangle around every chip that can be clicked.
fn extent(tester: &mut Tester) -> Rect {
    tester.screen();
    let hits = tester.app.hits().filter(|hit| hit.action.is_a_piece());
    hits.map(|hit| hit.area).reduce(Rect::union).unwrap()
}

/// For each pile that has it, the columns of the screen that a size of group covers.
fn spans(tester: &mut Tester, piles: &[u64], group: u64) -> Vec<RangeInclusive<u16>> {
    let frame = tester.frame();
    let mut columns: BTreeMap<usize, Vec<u16>> = BTreeMap::new();
    for hit in tester.app.hits() {
        let Action::Point(Spot {
            pile,
            part: Part::Chip { amount, .. },
        }) = hit.action
        else {
            continue;
        };
        let smaller = piles[pile] % group;
        if piles[pile] & group != 0 && (smaller + 1..=smaller + group).contains(&amount) {
            let is_in_colour = |at: Position| Some(frame[at].fg) == theme::group(group).fg;
            assert!(
                hit.area.positions().any(is_in_colour),
                "{group} of {piles:?}"
            );
            columns.entry(pile).or_default().push(hit.area.x);
        }
    }
    let span = |xs: &Vec<u16>| *xs.iter().min().unwrap()..=*xs.iter().max().unwrap();
    columns.values().map(span).collect()
}

#[test]
fn equal_groups_stand_one_above_another_in_a_column_of_their_own() {
    for piles in [
        &[3, 4, 5][..],
        &[7, 11, 13, 22],
        &[1000, 999, 511, 64],
        &[31; 5],
    ] {
        for (width, height) in [(40, 12), (80, 24), (160, 48)] {
            let mut tester = at_groups(&join(piles, " ")).sized(width, height);
            let mut left_of = u16::MAX;
            for group in (0..10).map(|bit| 1 << bit) {
                let spans = spans(&mut tester, piles, group);
                let owners = piles.iter().filter(|&&pile| pile & group != 0).count();
                assert_eq!(spans.len(), owners, "{}", tester.screen());
                if let Some(first) = spans.first() {
                    assert!(
                        spans.iter().all(|span| span == first),
                        "{}",
                        tester.screen()
                    );
                    assert!(*first.end() < left_of, "{}", tester.screen());
                    left_of = *first.start();
                }
            }
        }
    }
}

#[test]
fn the_chips_use_their_window() {
    for position in [
        "3",
        "3 4 5",
        "7 11 13 22",
        "take:1-3 21",
        &"999 ".repeat(20),
    ] {
        for (width, height) in [(80, 24), (160, 48)] {
            let mut tester = at_groups(position).sized(width, height);
            let chips = extent(&mut tester);
            let is_wide = chips.width * 2 >= width;
            let is_tall = chips.height * 3 >= height;
            assert!(is_wide && is_tall, "{}", tester.screen());
        }
    }
}

#[test]
fn nothing_on_the_board_shifts_during_a_game() {
    let mut game = Tester::against(Rival::Human, Starter::Me, "8 5 3");
    let single = Part::Chip {
        stack: 0,
        amount: 1,
    };
    let before = game.place_of_part(2, single);
    game.press("7 enter t t t");
    assert_eq!(game.place_of_part(2, single), before);
}

#[test]
fn each_piles_digits_are_level_with_its_chips() {
    let mut game = Tester::play("3 4 5");
    for (pile, digits) in ["0  1  1", "1  0  0", "1  0  1"].into_iter().enumerate() {
        let chip = game.place_of_part(
            pile,
            Part::Chip {
                stack: 0,
                amount: 1,
            },
        );
        let screen = game.screen();
        let line = screen.lines().nth(chip.y.into()).unwrap();
        assert!(line.ends_with(digits), "{screen}");
    }
}

#[test]
fn the_computers_move_stays_marked() {
    for position in [
        "3 3",
        "take:1-3 8",
        "kayles 4 4",
        "wythoff 9 6",
        "vertices:@ring",
    ] {
        let mut game = Tester::against(Rival::Perfect, Starter::Computer, position);
        game.press("x");
        let marks = |game: &mut Tester| {
            let frame = game.frame();
            let is_mark = |cell: &&Cell| {
                let is_cross = cell.symbol() == "×" && Some(cell.fg) != theme::WARNING.fg;
                let is_block =
                    ("▀".."▟").contains(&cell.symbol()) && Some(cell.fg) == theme::MUTED.fg;
                is_cross || is_block
            };
            frame.content.iter().filter(is_mark).count()
        };
        game.wait(60)
            .press("left right")
            .shows("The computer chose to");
        assert!(marks(&mut game) > 0, "{}", game.screen());
        let mut fresh = Tester::play(position);
        assert_eq!(marks(fresh.press("x")), 0, "{}", fresh.screen());
    }
}

#[test]
fn a_chessboards_numbers_are_never_cut_short() {
    Tester::play("wythoff 100 50")
        .shows("96 98")
        .hides("98 10 ");
}

#[test]
fn in_a_sum_no_star_or_column_pretends_to_decide() {
    Tester::play("wythoff 5 4 + nim 3").hides("★");
    Tester::play("nim 3 + kayles 7").hides("╭").hides("extra");
}

#[test]
fn bars_share_one_scale() {
    let mut game = Tester::play("take:1-3 1000 500 30").sized(40, 12);
    let screen = game.press("x").screen();
    let lengths = screen.lines().map(|line| line.matches(['▄', '░']).count());
    let [full, half, sliver] = Vec::from_iter(lengths.filter(|&length| length > 0))[..] else {
        panic!("{screen}")
    };
    assert!(full.abs_diff(2 * half) <= 1 && sliver == 1, "{screen}");
}

#[test]
fn stars_mark_exactly_the_traps() {
    let mut game = Tester::play("take:1-3 21").sized(160, 48);
    for count in 1..=21 {
        assert_eq!(game.has(&format!("★ {count}█")), count % 4 == 0, "{count}");
    }
}

#[test]
fn a_count_never_runs_into_the_panels_digits() {
    let mut game = Tester::play("17 30 14 21").sized(40, 12);
    game.shows("17→16 10001");
}
