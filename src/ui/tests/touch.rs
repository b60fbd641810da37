//! With no keyboard: a page's pad, a finger's taps, and a terminal's mouse.

use rand::SeedableRng;

use super::*;
use crate::ai::SeededRng;
use crate::learn::drill::{Base, Kind, Problem};
use crate::ui::capabilities::Controls;

fn with_controls(mut tester: Tester, controls: Controls) -> Tester {
    tester.app.set_controls(controls);
    tester
}

fn phone(start: Destination) -> Tester {
    with_controls(Tester::new(start).sized(45, 37), Controls::Pad)
}

fn tap(tester: &mut Tester, Position { x: column, y: row }: Position) -> &mut Tester {
    tester.send(Event::Tap { column, row })
}

#[test]
fn every_labelled_key_of_every_screen_is_on_the_pad_once() {
    for way in [
        "",
        "1",
        "1 ?",
        "1 e",
        "1 e /",
        "1 i",
        "4",
        "5",
        "l",
        "l enter",
        "z",
        "z enter",
        "b",
        "b enter",
        "b enter enter",
        "x",
        "d",
        "d enter",
        "d s",
        "g",
        "s",
        "w",
        "a",
        "p",
    ] {
        let mut phone = phone(Destination::Home);
        phone.press(way).screen();
        let pad = phone.app.pad();
        let buttons = || pad.arrows.iter().chain(&pad.main).chain(&pad.others);
        let keys = Vec::from_iter(buttons().flat_map(|button| &button.keys));
        assert!(buttons().all(|button| !button.help.contains("Ctrl")));
        if phone
            .app
            .draw(&mut Buffer::empty(phone.size.into()), Glyphs::Unicode)
            .popup
            .is_some()
        {
            assert!(keys.contains(&&Key::Esc), "{way}");
            continue;
        }
        for binding in phone.app.keys().iter().filter(|it| !it.label.is_empty()) {
            let places = keys.iter().filter(|&&&key| key == binding.main_key());
            assert_eq!(places.count(), 1, "{} after {way}", binding.cap);
        }
        phone.hides("? help");
    }
}

#[test]
fn each_arrow_says_what_it_does() {
    let mut phone = phone(new_game("3 4 5", Rival::Perfect, Reveal::None));
    let labels = Vec::from_iter(phone.app.pad().arrows.iter().map(|arrow| arrow.label));
    assert_eq!(labels, ["more", "pile", "pile", "fewer"]);
    phone.press("left").shows("Take 2 from pile 1?");
}

#[test]
fn the_pads_symbols_can_type_the_answer_to_any_question() {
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
fn a_finger_that_just_misses_is_taken_for_the_nearest_target_and_a_mouse_is_not() {
    let mut phone = phone(Destination::Home);
    phone.press("l").shows("One small pile");
    let under_back = Position::new(2, 1);
    phone.click_at(under_back).shows("One small pile");
    tap(&mut phone, under_back).shows("Today's puzzle");
    tap(&mut phone, Position::new(22, 1)).shows("Today's puzzle");
}

#[test]
fn the_first_tap_on_a_chip_previews_and_the_second_moves() {
    let mut phone = phone(new_game("3 4 5", Rival::Perfect, Reveal::None));
    let chip = phone.place_of_part(
        1,
        Part::Chip {
            stack: 0,
            amount: 3,
        },
    );
    tap(&mut phone, chip).shows("Take 3 from pile 2?");
    assert_eq!(phone.piles(), [3, 4, 5]);
    assert_eq!(tap(&mut phone, chip).piles(), [3, 1, 5]);
}

fn slide(tester: &mut Tester, to: Position, from_row: u16) -> &mut Tester {
    let Position { x: column, y: row } = to;
    tester.send(Event::Slide {
        column,
        row,
        from_row,
    })
}

#[test]
fn a_finger_that_slides_over_a_board_previews_and_never_moves() {
    let mut phone = phone(new_game("3 4 5", Rival::Perfect, Reveal::None));
    for amount in [1, 4, 2, 2] {
        let chip = phone.place_of_part(2, Part::Chip { stack: 0, amount });
        slide(&mut phone, chip, chip.y + 1).shows(&format!("Take {amount} from pile 3?"));
    }
    slide(&mut phone, Position::new(20, 2), 3).shows("Take 2 from pile 3?");
    assert_eq!(phone.piles(), [3, 4, 5]);
}

#[test]
fn a_finger_scrolls_a_list_or_help_and_answers_no_question() {
    let spot = Position::new(20, 9);
    for (way, height) in [("l up", 37), ("b", 37), ("1 ?", 14)] {
        let [mut finger, mut keys] = [(); 2].map(|()| phone(Destination::Home).sized(45, height));
        let before = finger.press(way).screen();
        keys.press(way).screen();
        let after = slide(&mut finger, spot, spot.y + 1).screen();
        assert_ne!(after, before, "{way}");
        assert_eq!(after, keys.press("down").screen(), "{way}");
        slide(&mut finger, spot, spot.y);
        assert_eq!(slide(&mut finger, spot, spot.y - 1).screen(), before);
    }
}

#[test]
fn help_wraps_in_a_narrow_window() {
    let phone = phone(new_game("3 4 5", Rival::Perfect, Reveal::None));
    phone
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
    let mut tester = with_controls(Tester::new(start), Controls::FooterWithDigits);
    let row = tester.place_of("1  2  3  4  5  6  7  8  9  0  ←");
    for place in [3, 7, 8, 10, 1, 0] {
        tester.click_at(Position::new(row.x + 3 * place, row.y));
    }
    tester.click("Enter open");
    assert!(matches!(tester.effects[..], [Effect::GiveSeatNumber(4821)]));
}

#[test]
fn large_letters_are_spelt_out_and_a_popup_is_all_that_is_read() {
    let read = |tester: &mut Tester| {
        tester
            .app
            .draw(&mut Buffer::empty(tester.size.into()), Glyphs::Unicode)
    };
    let mut laptop = Tester::new(new_game("3 14 5", Rival::Perfect, Reveal::None)).sized(160, 48);
    let words = Vec::from_iter(
        read(&mut laptop)
            .lettering
            .into_iter()
            .map(|(_, words)| words),
    );
    assert_eq!(words, ["3", "14", "5"]);
    let covered = read(laptop.press("?"));
    assert!(covered.lettering.is_empty() && covered.popup.is_some());
}
