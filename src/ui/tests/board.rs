//! The binary board as a player reads it, at rest and while a move is acted out.

use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;

use ratatui::buffer::Cell;

use super::class::TestClass;
use super::*;
use crate::ui::cells::theme;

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
            let mut tester = two_players(&join(piles, " "), Reveal::Groups).sized(width, height);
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
            let mut tester = two_players(position, Reveal::Groups).sized(width, height);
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
    let before = game.place_of_part(2, chip(1));
    game.press("7 enter t t t");
    assert_eq!(game.place_of_part(2, chip(1)), before);
}

#[test]
fn each_piles_digits_are_level_with_its_chips() {
    let mut game = Tester::play("3 4 5");
    for (pile, group, digits) in [(0, 1, "0  1  1"), (1, 4, "1  0  0"), (2, 1, "1  0  1")] {
        let chip = game.place_of_part(pile, chip(group));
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
        let mut game = Tester::against(Rival::PERFECT, Starter::Computer, position);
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
        game.wait(60).press("left right").shows("The computer ");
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
fn in_a_sum_no_trap_or_column_pretends_to_decide() {
    Tester::play("wythoff 5 4 + nim 3").hides("◆");
    Tester::play("nim 3 + kayles 7").hides("╭").hides("odd");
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
fn diamonds_mark_exactly_the_traps() {
    let mut game = Tester::play("take:1-3 21").sized(160, 48);
    for count in 1..=21 {
        assert_eq!(game.has(&format!("◆ {count}█")), count % 4 == 0, "{count}");
    }
}

#[test]
fn a_count_never_runs_into_the_panels_digits() {
    let mut game = Tester::play("17 30 14 21").sized(40, 12);
    game.shows("17→16 10001");
}

fn moving_game(rival: Rival, position: &str) -> Tester {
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
        let mut moving = moving_game(Rival::Human, position);
        let frames = moving.press("enter").film();
        let different: HashSet<&Buffer> = frames.iter().collect();
        assert!(different.len() >= 5, "{position}: {}", different.len());
        assert!(moving.now < Duration::from_millis(500), "{position}");
        assert_eq!(moving.app.deadline(), None);

        let mut still = moving_game(Rival::Human, position);
        still.app.forbid_motion();
        assert_eq!(still.press("enter").film(), [moving.frame()], "{position}");
    }
}

#[test]
fn a_broken_groups_chips_slide_to_their_new_columns() {
    let mut game = moving_game(Rival::Human, "8");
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
        let chips = frame.area.positions().filter(is_chip);
        leading_edges.push(chips.map(|at| at.x).max().unwrap());
    }
    let column_of_ones = game.place_of_part(0, chip(1)).x;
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
        let mut game = moving_game(Rival::Human, "8 3");
        assert!(game.press("enter").wait_millis(200).is_moving());
        assert!(!game.press(key).is_moving());
        game.shows(&format!("Player 2 to move. {then} from pile 1?"));
    }
    let mut game = moving_game(Rival::PERFECT, "8 3");
    assert!(!game.press("enter space").shows("Your move").is_moving());
}

#[test]
fn the_mouse_passing_over_does_not_skip_it() {
    let mut game = moving_game(Rival::Human, "8 3");
    assert!(
        game.press("enter")
            .hover_at(Position::new(20, 5))
            .is_moving()
    );
}

#[test]
fn the_computer_shows_its_move_before_it_acts_it_out() {
    let mut game = moving_game(Rival::PERFECT, "3 3");
    game.press("enter")
        .shows("You took 1 from pile 1")
        .hides("will");
    game.film();
    game.shows("The computer will take 1 from pile 2");
    assert!(
        game.wait(1)
            .shows("The computer took")
            .hides("Your move")
            .is_moving()
    );
    game.film();
    game.shows("The computer took").shows("Your move");
}

#[test]
fn only_a_win_is_celebrated() {
    let has_confetti = |frames: Vec<Buffer>| {
        let mut cells = frames.iter().flat_map(|frame| &frame.content);
        cells.any(|cell| cell.symbol() == "★")
    };
    let mut won = moving_game(Rival::PERFECT, "1");
    assert!(has_confetti(won.press("enter").film()));
    assert!(won.now < Duration::from_secs(2));
    won.shows("You win!").hides("★");
    assert!(!has_confetti(
        moving_game(Rival::PERFECT, "misere 1")
            .press("enter")
            .film()
    ));
}

#[test]
fn undoing_is_instant() {
    let mut game = moving_game(Rival::Human, "8 3");
    assert!(!game.press("enter u").is_moving());
}

#[test]
fn the_setting_on_the_home_screen_stills_the_board() {
    assert!(
        Tester::with_motion(Destination::Home)
            .press("g f enter")
            .is_moving()
    );
    assert!(
        !Tester::with_motion(Destination::Home)
            .press("m g f enter")
            .has_taken(1)
            .is_moving()
    );
}

#[test]
fn a_lesson_moves_too() {
    let mut learner = Tester::with_motion(one_step("task='move'\nposition='3 4 5'"));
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
    assert!(wall.shows("→2").hides("→3").is_moving());
    assert!(wall.wait_millis(500).hides("→2").is_moving());
}
