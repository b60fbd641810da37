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
    pub(super) fn remembered(&self) -> &Settings {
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
    user.press("m").shows("Animations are off");
    assert_eq!(user.remembered().motion, Motion::Off);
    user.press("g s 7 enter");
    assert_eq!(user.remembered().piles, "7");
    assert_eq!(user.remembered().motion, Motion::Off);

    user.press("esc esc esc m");
    assert_eq!(user.remembered().piles, "7");
    assert_eq!(user.remembered().motion, Motion::On);
}

#[test]
fn turning_motion_on_says_so_if_this_run_can_have_none() {
    Tester::with_motion(Destination::Home)
        .press("m m")
        .hides("this run");
    home()
        .press("m")
        .hides("this run")
        .press("m")
        .shows("this run");
}

#[test]
fn two_players_start_with_no_help_whatever_view_was_chosen() {
    let plain = opening(Rival::Human, Reveal::None);
    assert_ne!(plain, opening(Rival::Human, Reveal::Panel));
    assert_eq!(home().press("p x esc g f").screen(), plain);
    let through_the_form = "g s down down down left left enter";
    assert_eq!(home().press(through_the_form).screen(), plain);
}

#[test]
fn the_form_follows_the_game_and_the_opponent_until_a_stage_is_chosen() {
    let mut user = home();
    user.press("g s").shows("the XOR panel");
    user.press("down right")
        .shows("only the game")
        .press("left");
    user.press("down down left left")
        .shows("a friend")
        .shows("only the game");
    user.press("left down down right up up left")
        .shows("casual")
        .shows("groups of chips");
    // The choice outlasts the form.
    let in_groups = opening(Rival::PERFECT, Reveal::Groups);
    assert_eq!(user.press("enter esc esc esc p").screen(), in_groups);
}

#[test]
fn the_form_names_the_row_that_is_wrong() {
    home()
        .press("g s three enter")
        .shows("Type the piles as numbers");
    home()
        .press("g s down kayles space 7 enter")
        .shows("The Rule row has numbers");
}

#[test]
fn the_mouse_previews_an_entry_and_starts_nothing() {
    for (keys, entry, preview) in [
        ("", "Train", "times table"),
        ("t", "XOR map", "each pair of numbers"),
        ("g", "Kayles", "Knock down one pin"),
        ("l", "A new rule", "Now you may take"),
    ] {
        let mut user = home();
        user.press(keys).hides(preview);
        user.point_at(entry).shows(preview).shows("↑↓ choose");
        assert!(user.effects.is_empty(), "{entry}");
    }
    home()
        .press("g")
        .click("Kayles")
        .shows("Kayles · last move wins");
}

#[test]
fn a_long_list_keeps_still_under_the_mouse() {
    let mut user = home().sized(40, 12);
    user.press("l")
        .press(&"down ".repeat(14))
        .shows("▸ Four piles");
    let place = user.place_of("Groups of eight");
    user.point_at("Groups of eight").shows("▸ Groups of eight");
    assert_eq!(user.place_of("Groups of eight"), place);
}

#[test]
fn the_mouse_does_not_take_a_field_from_someone_typing() {
    let mut user = home();
    user.press("g s 1").point_at("Opponent").shows("▸ Piles");
    user.press("2").shows("▸ Piles 12");
}

#[test]
fn progress_shows_only_what_has_been_done() {
    let mut user = home();
    user.press("t up enter")
        .shows("No drill answers yet")
        .hides("0 of");
    user.press("esc up up enter down down enter 99 enter esc p")
        .shows("xor 1")
        .hides("Right answers")
        .hides("won");
    user.press("esc enter")
        .press(&"99 enter enter ".repeat(9))
        .press("esc p")
        .shows("Right answers")
        .shows("Do more drills");
    user.press("esc down down down enter");
    // Half of the verdicts are W, so this kind does better than the other.
    user.press(&"w enter enter ".repeat(10))
        .press("esc p")
        .shows("Practise next: xor");
    user.size = Size::new(40, 12);
    user.hides("Seconds").press("tab tab").shows("Seconds");
}

#[test]
fn a_class_is_opened_from_home_by_its_name() {
    let mut teacher = home();
    teacher
        .press("h down enter down enter down enter ../x enter")
        .shows("letters and digits");
    teacher.press("esc enter down enter 7B enter");
    assert!(matches!(
        &teacher.effects[..],
        [Effect::HoldClass(name, Access::Room)] if name.to_string() == "7B"
    ));
}
