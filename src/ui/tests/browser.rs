//! The app as a browser has it: a document, and taps on its controls.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::class::TestClass;
use super::*;
use crate::game::{Game, Move};
use crate::ui::capabilities::Controls;
use crate::ui::document::{Element, Node};
use crate::ui::input::{ControlId, Picker, TextEdit};

fn descendants(element: &Element) -> Vec<&Element> {
    let children = element.children.iter().filter_map(|child| match child {
        Node::Element(child) => Some(descendants(child)),
        Node::Words(_) => None,
    });
    [element].into_iter().chain(children.flatten()).collect()
}

impl Tester {
    /// From here on, the app is in a browser.
    pub(super) fn document(&mut self) -> Element {
        self.app.set_controls(Controls::Buttons);
        self.app.document()
    }

    fn give(&mut self, event: Event) -> &mut Self {
        self.document();
        self.now += Duration::from_millis(600);
        self.effects.extend(self.app.handle(event, self.now));
        self
    }

    fn page_words(&mut self) -> String {
        join(self.document().text().split_whitespace(), " ")
    }

    /// The name of each control, and its id. Those of a dialog come last.
    fn controls(&mut self) -> Vec<(String, ControlId)> {
        let control = |it: &Element| {
            let name = it.get("aria-label").map_or_else(|| it.text(), String::from);
            Some((name, it.get("data-tap")?.parse().unwrap()))
        };
        descendants(&self.document())
            .into_iter()
            .filter_map(control)
            .collect()
    }

    #[track_caller]
    fn control(&mut self, name: &str) -> ControlId {
        let controls = self.controls();
        let exact = controls.iter().rfind(|it| it.0 == name);
        let found = exact.or_else(|| controls.iter().find(|it| it.0.starts_with(name)));
        found
            .unwrap_or_else(|| panic!("no {name:?} in {controls:?}"))
            .1
    }

    /// `names` has a bar between each two controls. An entry of a menu needs only its first words.
    #[track_caller]
    fn tap(&mut self, names: &str) -> &mut Self {
        for name in names.split('|').filter(|name| !name.is_empty()) {
            let control = self.control(name);
            self.give(Event::Tap(control));
        }
        self
    }

    pub(super) fn on_any_control(
        &mut self,
        index: usize,
        event: fn(ControlId) -> Event,
    ) -> &mut Self {
        let controls = self.controls();
        self.give(event(controls[index % controls.len()].1))
    }

    pub(super) fn edit(&mut self, erased: usize, typed: &str) -> &mut Self {
        let typed = typed.into();
        self.give(Event::Edit(TextEdit { erased, typed }))
    }

    #[track_caller]
    fn reads(&mut self, text: &str) -> &mut Self {
        let words = self.page_words();
        assert!(words.contains(text), "no {text:?} in {words}");
        self
    }
}

fn plain_game(position: &str) -> Tester {
    two_players(position, Reveal::None)
}

/// The moves that at most three taps choose, and that the next Enter then makes.
fn moves_by_touch(game: &Game, spots: &[Spot]) -> BTreeSet<String> {
    let position = game.position();
    let (mut pickers, mut moves) = (vec![Picker::new(game)], BTreeSet::new());
    for _ in 0..3 {
        let touched = pickers
            .iter()
            .cartesian_product(spots)
            .map(|(picker, &spot)| {
                let mut picker = picker.clone();
                assert_eq!(picker.act(Action::Touch(spot), position), None);
                picker
            });
        pickers = touched.unique_by(|it| format!("{it:?}")).collect();
        for picker in pickers.iter().filter(|it| it.complaint(position).is_none()) {
            let made = picker.clone().act(Action::Confirm, position);
            assert!(made.is_none() || made == picker.choice(position).ok());
            moves.extend(made.map(|made| name_of(&position.listed_form(&made))));
        }
    }
    moves
}

fn name_of(made: &Move) -> String {
    format!("{made:?}")
}

#[test]
fn every_move_of_every_game_is_chosen_by_taps_and_made_by_one_button() {
    for (text, _) in gallery_games() {
        let mut tester = plain_game(&text);
        tester.document();
        let spots = Vec::from_iter(tester.app.offered().filter_map(|action| match action {
            Action::Touch(spot) => Some(spot),
            _ => None,
        }));
        let game = Game::new(text.parse().unwrap());
        let all = BTreeSet::from_iter(game.position().moves().map(|made| name_of(&made)));
        assert_eq!(moves_by_touch(&game, &spots), all, "{text}");
    }
}

#[test]
fn a_tap_never_makes_the_move() {
    let mut game = plain_game("3 4 5");
    game.tap("pile 2: take 3|pile 2: take 3")
        .reads("Take 3 from pile 2?");
    assert_eq!(game.piles(), [3, 4, 5]);
    assert_eq!(game.tap("Take").piles(), [3, 1, 5]);
}

#[test]
fn a_wrong_pin_is_put_right_by_a_tap_or_a_slide() {
    let mut game = plain_game("kayles 9");
    game.tap("pin 4|pin 5").reads("Knock down pins 4 and 5");
    game.tap("pin 4").reads("Knock down pin 5");
    game.tap("pin 8").reads("Knock down pin 8");
    let neighbour = game.control("pin 7");
    game.give(Event::Over(neighbour)).reads("Knock down pin 7");
}

#[test]
fn a_move_of_several_parts_takes_one_tap_for_each() {
    let mut dollar = plain_game("dollar 2 5 9");
    dollar
        .tap("place 9")
        .reads("Slide the coin from square 9 to 8?");
    dollar.tap("place 6|Slide").reads("from square 9 to 6.");

    let mut turtles = plain_game("turtles 2 7");
    turtles
        .tap("place 7|place 3")
        .reads("Turn over coins 7 and 3?");
    turtles
        .tap("place 4|Turn over")
        .reads("turned over coins 7 and 4.");

    let mut moore = plain_game("moore:2 3 4 5");
    moore
        .tap("take 1 from pile 1|take 2 from pile 3")
        .reads("Take 1 from pile 1 and 2 from pile 3?");
    moore
        .tap("take 3 from pile 1")
        .reads("Take 3 from pile 1 and 2 from pile 3?");
    moore.tap("take 3 from pile 1").reads("Take 2 from pile 3?");
}

#[test]
fn a_tap_that_was_meant_for_an_earlier_screen_does_nothing() {
    let mut tester = home();
    let first_entry = tester.control("Play");
    let words = tester.tap("Puzzles").page_words();
    assert_eq!(tester.give(Event::Tap(first_entry)).page_words(), words);

    let mut game = plain_game("3 4 5");
    let beneath = game.control("Take");
    game.tap("More").give(Event::Tap(beneath)).tap("Close");
    assert_eq!(game.piles(), [3, 4, 5]);
}

#[test]
fn a_late_tap_does_not_answer_the_next_question() {
    let mut sprint = home();
    let win = sprint.tap("Train|Drills|verdict|Sprint").control("Win");
    sprint.give(Event::Tap(win)).give(Event::Tap(win));
    assert_eq!(sprint.answers().count(), 1);
    let mut rush = home();
    let answer = rush.tap("Puzzles|Rush").control("Answer");
    let next = rush.give(Event::Tap(answer)).control("Answer");
    let score = |rush: &mut Tester| rush.page_words().split(" right").next().map(String::from);
    let after_one = score(&mut rush);
    assert_eq!(score(rush.give(Event::Tap(answer))), after_one);
    assert_ne!(score(rush.give(Event::Tap(next))), after_one);
}

#[test]
fn enter_needs_a_chosen_move_as_in_a_terminal() {
    let mut puzzle = home();
    puzzle
        .tap("Puzzles|Today's puzzle")
        .give(Event::Key(Key::Enter));
    puzzle.reads("Choose your move first");
}

#[test]
fn a_key_of_another_alphabet_gets_no_advice_that_needs_a_terminal() {
    let mut home = home();
    home.give(Event::Key(Key::Char('ش'))).reads("Latin layout");
    assert!(!home.page_words().contains("Ctrl"));
}

#[test]
fn a_button_gives_a_whole_verdict() {
    let mut drill = home();
    drill
        .tap("Train|Drills|verdict|Practise|Win")
        .give(Event::Tick);
    assert_eq!(drill.answers().count(), 1);
    let mut sprint = home();
    sprint.tap("Train|Drills|verdict|Sprint|Win|Lose|Lose");
    assert_eq!(sprint.answers().count(), 3);
}

#[test]
fn an_edit_changes_the_end_of_the_field_and_a_menu_sets_its_row() {
    let mut setup = home();
    setup.tap("All games|Set up").edit(1, "7\t2\u{1b}");
    let document = setup.document();
    let misere = descendants(&document)
        .into_iter()
        .find(|it| it.text() == "loses (misère)");
    let misere = misere.unwrap().get("value").unwrap().parse().unwrap();
    setup
        .give(Event::Tap(misere))
        .tap("Play")
        .reads("last chip loses");
    assert_eq!(setup.piles(), [3, 4, 7, 2]);
}

const WAYS: [&str; 17] = [
    "",
    "Play",
    "Play|Hint",
    "Play|More|Explore",
    "Play|More|Explore|Type",
    "All games",
    "All games|Watch",
    "All games|Set up",
    "All games|Write a rule",
    "Learn to win",
    "Learn to win|On your own",
    "Puzzles|Today|Answer",
    "Train|Today|Begin",
    "Train|Drills",
    "Train|Drills|Sprint",
    "Train|XOR map",
    "Train|Progress",
];

#[track_caller]
fn assert_names_no_key(tester: &mut Tester) {
    let shown = tester.page_words();
    let help = tester.tap("More|Help").page_words();
    tester.tap("Close");
    for key in [
        "Enter",
        "Esc",
        "Tab ",
        "Shift-",
        "Shift ",
        "Ctrl",
        "arrow key",
        "the arrows",
        "click",
        "← ",
        "(w)",
    ] {
        let names_it = |words: &str| words.contains(key);
        let is_a_stepper = key == "← "
            && tester
                .controls()
                .iter()
                .any(|it| it.0.starts_with("Left: "));
        assert!(
            is_a_stepper || !names_it(&shown) && !names_it(&help),
            "{key} in {help}"
        );
    }
    let letter_key = shown
        .split("ress ")
        .skip(1)
        .find(|rest| rest.chars().nth(1) == Some(' '));
    assert_eq!(letter_key, None);
}

#[test]
fn no_screen_and_no_help_names_a_key() {
    for way in WAYS {
        assert_names_no_key(home().tap(way));
    }
    for (text, _) in gallery_games() {
        assert_names_no_key(plain_game(&text).tap("Hint"));
    }
    for lesson in Lesson::course() {
        let mut tester = Tester::new(Destination::Lesson(lesson.clone()));
        for _ in 0..lesson.steps.len() + 1 {
            assert_names_no_key(tester.give(Event::Key(Key::Tab)));
        }
    }
}

#[test]
fn every_key_with_a_word_has_a_button() {
    for way in WAYS {
        let mut tester = home();
        tester.tap(way).document();
        let (keys, mut offered) = (tester.app.keys(), Vec::from_iter(tester.app.offered()));
        tester.tap("More").document();
        offered.extend(tester.app.offered());
        let has_entries = offered.iter().any(|it| matches!(it, Action::Choose(_)));
        for key in keys
            .iter()
            .filter(|it| !it.name.is_empty() && !it.moves_the_cursor())
        {
            let is_an_entry =
                has_entries && matches!(key.action, Action::Confirm | Action::Shortcut(_));
            assert!(
                is_an_entry || offered.contains(&key.action),
                "{} after {way}",
                key.name
            );
        }
    }
}

#[test]
fn the_largest_boards_make_documents_of_a_bounded_size() {
    let twenty = |pile: &str| join([pile; 20], " + ");
    for position in [
        twenty("nim 1000"),
        twenty("octal:4.7 140"),
        twenty("dollar 5 1000"),
        "wythoff 300 300".into(),
        twenty("nim 15"),
    ] {
        for reveal in [Reveal::None, Reveal::Sum] {
            let sent = serde_json::to_string(&two_players(&position, reveal).document()).unwrap();
            assert!(sent.len() < 1 << 20, "{position}: {}", sent.len());
        }
    }
}

#[test]
fn a_move_needs_only_its_first_frame_and_its_last() {
    let mut game = Tester::with_motion(new_game("3 4 5", Rival::Human, Reveal::None));
    let is_acting = |game: &mut Tester| {
        descendants(&game.document())
            .iter()
            .any(|it| it.has_class("acting"))
    };
    assert!(is_acting(game.tap("Take")) && game.app.next_frame().is_none());
    game.now = game.app.deadline().unwrap();
    game.app.handle(Event::Tick, game.now);
    assert!(!is_acting(&mut game));
}

#[test]
fn a_seat_asks_before_it_quits_and_shows_its_number_by_touch() {
    let mut room = TestClass::new(&["ada"]);
    let ada = &mut room.people[1].1;
    ada.tap("More|Quit")
        .reads("Leave the class?")
        .tap("Stay|More|Seat number");
    assert!(
        !ada.reads("Your seat number is")
            .tap("OK")
            .page_words()
            .contains("seat number")
    );
    assert!(!ada.has_quit() && ada.tap("More|Quit|Yes").has_quit());
}
