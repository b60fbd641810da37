//! Home, the set-up form and the lists, by keys and by mouse.

use super::*;
use crate::play::Motion;
use crate::ui::Access;

impl Tester {
    /// Moves the mouse to the first place where `text` shows.
    fn point_at(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        for (row, line) in (0..).zip(screen.lines()) {
            if let Some((before, _)) = line.split_once(text) {
                let column = before.chars().count() as u16;
                return self.send(Event::Hover { column, row });
            }
        }
        panic!("no {text:?} in\n{screen}")
    }

    #[track_caller]
    fn remembered(&self) -> &Settings {
        for effect in self.effects.iter().rev() {
            if let Effect::Save(Update::Settings(settings)) = effect {
                return settings;
            }
        }
        panic!("nothing was remembered")
    }
}

/// What a game of 3-4-5 looks like at its start.
fn opening(rival: Rival, reveal: Reveal) -> String {
    let mut game = Tester::new(new_game("3 4 5", rival, reveal));
    game.screen()
}

#[test]
fn m_switches_motion_and_the_form_keeps_it() {
    let mut user = home();
    user.press("g").shows("Turn motion off").press("m");
    assert_eq!(user.remembered().motion, Motion::Off);
    user.shows("Turn motion on").press("s 7 enter");
    assert_eq!(user.remembered().piles, "7");
    assert_eq!(user.remembered().motion, Motion::Off);

    user.press("esc esc m").shows("Turn motion off");
    assert_eq!(user.remembered().piles, "7");
    assert_eq!(user.remembered().motion, Motion::On);
}

#[test]
fn turning_motion_on_says_so_if_this_run_can_have_none() {
    Tester::with_motion(Destination::Home)
        .press("m m")
        .hides("without motion");
    let mut user = home();
    user.press("m").hides("without motion");
    user.press("m").shows("without motion");
}

#[test]
fn two_players_start_with_the_answer_hidden() {
    let hidden = opening(Rival::Human, Reveal::Groups);
    assert_ne!(hidden, opening(Rival::Human, Reveal::Sum));
    assert_eq!(home().press("t").screen(), hidden);
    let through_the_form = "s down down down left left enter";
    assert_eq!(home().press(through_the_form).screen(), hidden);
}

#[test]
fn the_form_follows_the_opponent_until_a_stage_is_chosen() {
    let mut user = home();
    user.press("s down down down left left")
        .shows("a friend")
        .shows("groups of chips");
    user.press("left").shows("the whole answer");
    user.press("down down left up up right")
        .shows("a friend")
        .shows("binary, no sum");
    // The choice outlasts the form.
    user.press("enter esc esc s down down down left")
        .shows("random computer")
        .shows("binary, no sum");
}

#[test]
fn only_a_chosen_stage_carries_over_to_the_games_on_home() {
    let with_a_friend = "s down down down left left enter esc esc 1";
    let shown = opening(Rival::Perfect, Reveal::Sum);
    assert_eq!(home().press(with_a_friend).screen(), shown);
    let plain = opening(Rival::Perfect, Reveal::None);
    assert_eq!(home().press("s up right enter esc esc 1").screen(), plain);
}

#[test]
fn arrows_in_two_lists_go_the_way_they_point() {
    let mut user = home();
    user.press("g down left").shows("▸ 2");
    user.press("right").shows("▸ o");
    user.press("right").shows("▸ o");
    user.press("left").shows("▸ 2");
    home().sized(40, 12).press("g right").shows("▸ v");
}

#[test]
fn the_mouse_previews_an_entry_and_starts_nothing() {
    for (keys, entry, preview) in [
        ("", "Train", "finds your gaps"),
        ("g", "Kayles", "Knock down one pin"),
        ("g", "Turn motion off", "chips slide"),
        ("b", "Why it works", "▸ Why it works"),
        ("d", "verdict", "Is this W or L"),
    ] {
        let mut user = home();
        user.press(keys).hides(preview);
        user.point_at(entry).shows(preview).shows("↑↓ choose");
        assert!(user.effects.is_empty(), "{entry}");
    }
    let clicked = home()
        .press("g")
        .point_at("Kayles")
        .click("Kayles")
        .screen();
    assert_eq!(clicked, home().press("5").screen());
}

#[test]
fn a_long_list_keeps_still_under_the_mouse() {
    let mut user = home().sized(40, 12);
    user.press("g").press(&"down ".repeat(10)).shows("▸ v");
    let place = user.place_of("Dawson's chess");
    user.point_at("Dawson's chess").shows("▸ 6");
    assert_eq!(user.place_of("Dawson's chess"), place);
    user.press("up").shows("▸ 5").hides("All the games");
}

#[test]
fn the_mouse_does_not_take_a_field_from_someone_typing() {
    let mut user = home();
    user.press("s 1").point_at("Opponent").shows("▸ Piles");
    user.press("2").shows("▸ Piles 12");
}

#[test]
fn progress_shows_only_what_has_been_done() {
    let mut user = home();
    user.press("p").shows("No drill answers yet").hides("0 of");
    user.press("esc d down down enter 99 enter esc p")
        .shows("xor 1")
        .hides("Accuracy")
        .hides("won");
    user.press("esc enter")
        .press(&"99 enter enter ".repeat(9))
        .press("esc p")
        .shows("Accuracy")
        .shows("No weakest drill");
    user.press("esc down down down enter");
    // Half of the verdicts are W, so this kind does better than the other.
    user.press(&"w enter enter ".repeat(10))
        .press("esc p")
        .shows("Practise next: xor");
    user.size = Size::new(40, 12);
    user.hides("Seconds").press("tab").shows("Seconds");
}

#[test]
fn a_class_is_opened_from_home_by_its_name() {
    let mut teacher = home();
    teacher
        .press("h down enter down enter ../x enter")
        .shows("letters and digits");
    teacher.press("esc enter down enter 7B enter");
    assert!(matches!(
        &teacher.effects[..],
        [Effect::HoldClass(name, Access::Room)] if name.to_string() == "7B"
    ));
}
