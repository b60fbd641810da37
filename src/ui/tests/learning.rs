//! Lessons and drills on screen.

use std::sync::LazyLock;

use super::class::TestClass;
use super::*;
use crate::learn::drill::Kind;
use crate::learn::lesson::{find_word, glossary};
use crate::learn::train::{DrillPlan, SittingPlan};

/// How many answers in each step are given without thought.
const GUESSES: usize = 2;

fn study(lesson: &Lesson) -> Tester {
    Tester::new(Destination::Lesson(lesson.clone())).sized(90, 26)
}

fn has_finished(learner: &Tester) -> bool {
    learner
        .saved()
        .iter()
        .any(|record| matches!(record, Record::Lesson { .. }))
}

fn open_step(keys: &str) -> Tester {
    Tester::new(one_step(keys))
}

impl Tester {
    /// The words on screen after `lead`, up to the next full stop.
    fn words_after(&mut self, lead: &str) -> Option<String> {
        let screen = self.screen();
        let (_, rest) = screen.split_once(lead)?;
        Some(rest.split('.').next()?.into())
    }

    /// Gives an answer without thought, which is mostly a wrong one.
    fn guess(&mut self) {
        if self.has("Enter check") {
            self.press("99 enter");
        } else if self.has("l lose") {
            self.press("l");
        } else {
            self.press("enter");
        }
    }

    /// Reads every hint, and gives the answer that the last one shows.
    fn follow_the_hints(&mut self, seen: &mut String) {
        *seen += &self.press("t").shows("Hint:").screen();
        while self.has("Press t for more") {
            *seen += &self.press("t").screen();
        }
        let answer = self.words_after("Hint: The answer is ");
        match answer
            .or_else(|| self.words_after("Hint: You could choose "))
            .as_deref()
        {
            Some(word @ ("win" | "lose")) => self.press(&word[..1]),
            Some(number) => self.press(&format!("{number} enter")),
            None => self.press("enter"),
        };
    }

    /// The test has no hints, so this works from the piles.
    fn answer_the_test(&mut self) {
        if self.has("Choose an answer.") {
            self.click("I always left an XOR of 0");
            return;
        }
        let sum = self.piles().iter().fold(0, |sum, pile| sum ^ pile);
        if self.has("Your move") {
            self.play_perfectly();
        } else if self.has("win or lose?") {
            self.press(if sum == 0 { "l" } else { "w" });
        } else {
            self.press(&format!("{sum} enter"));
        }
    }

    /// Makes some mistakes on the way. Returns every screen of the step, less its header.
    fn complete(&mut self, step: usize) -> String {
        let mut seen = String::new();
        let mut guesses = 0;
        for _ in 0..300 {
            if !self.has(&format!("step {step} of")) || self.has("Lesson finished") {
                let lines = seen.lines().filter(|line| !line.contains("‹ nimsum"));
                return Vec::from_iter(lines.flat_map(str::split_whitespace)).join(" ");
            }
            seen += &self.screen();
            if !self.has("t hint") && !self.has("t practise") {
                self.press("space enter");
            } else if guesses < GUESSES {
                guesses += 1;
                self.guess();
            } else if self.has("t practise") {
                self.answer_the_test();
            } else {
                self.follow_the_hints(&mut seen);
            }
        }
        panic!("the step did not end:\n{}", self.screen())
    }
}

/// Returns all that each step showed. The question counts with the first, and the idea with the last.
fn take(lesson: &Lesson) -> Vec<String> {
    let mut learner = study(lesson).sized(100, 30);
    learner.shows(&lesson.question);
    let mut steps = Vec::from_iter((1..=lesson.steps.len()).map(|step| learner.complete(step)));
    for (step, seen) in lesson.steps.iter().zip(&steps) {
        assert!(
            seen.contains(&step.say) && seen.contains(&step.then),
            "{seen}"
        );
    }
    assert!(has_finished(learner.shows(&lesson.idea)), "{}", lesson.id);
    *steps.last_mut().unwrap() += &format!(" {}", lesson.idea);
    let is_on_the_path = learner.has("The next l");
    assert_eq!(is_on_the_path, lesson.number().is_some());
    learner.press("enter").hides("Lesson finished");
    steps
}

/// What each step of each lesson showed. Taking the course is slow, and several tests need it.
static COURSE_AS_SEEN: LazyLock<Vec<Vec<String>>> =
    LazyLock::new(|| Lesson::course().iter().map(take).collect());

#[test]
fn every_lesson_can_be_completed_by_keys() {
    assert_eq!(COURSE_AS_SEEN.len(), Lesson::BUILT_IN_COUNT);
    take(&Lesson::workshop(solve("misere take:2,5 12")).unwrap());
}

#[test]
fn no_screen_uses_a_word_before_the_step_that_teaches_it() {
    let course = Lesson::course();
    // A loss leads straight through the lessons on Nim, past the one on a single pile.
    let test = course.iter().position(|lesson| lesson.id == "final-test");
    let shortcut = (0..=test.unwrap()).filter(|&index| course[index].id != "twenty-one");
    for route in [Vec::from_iter(0..course.len()), shortcut.collect()] {
        let mut untaught = Vec::from_iter(glossary(course).into_iter().map(|(word, _)| word));
        for index in route {
            for (step, seen) in course[index].steps.iter().zip(&COURSE_AS_SEEN[index]) {
                for word in step.words.keys() {
                    let own_words = format!("{} {}", step.say, step.then);
                    assert!(
                        find_word(&own_words, word).is_some(),
                        "{word} is not taught"
                    );
                    untaught.retain(|other| other != word);
                }
                let early = untaught.iter().find(|word| find_word(seen, word).is_some());
                assert_eq!(early, None, "in {}: {seen}", course[index].id);
            }
        }
    }
}

#[test]
fn leaving_a_lesson_keeps_the_place_and_the_list_shows_it() {
    let mut learner = home();
    learner.press("l").shows("▸ Two piles: mirror lesson");
    learner.press("right enter enter 4 enter 2 enter esc");
    let mut later = learner.next_run();
    later
        .press("l")
        .shows("▸ Binary: packing a pile step 2 of 6");
    later.press("enter").shows("step 2 of 6").shows("13 chips");
}

#[test]
fn the_ideas_open_over_any_game_and_leave_it_as_it_was() {
    let mut room = TestClass::new(&["ada"]);
    room.press(0, "v enter");
    for (player, keys) in [
        (&mut Tester::play("kayles 7"), ""),
        (&mut home(), "l down enter"),
        (&mut home(), "g e"),
        (&mut open_step("task = 'value'\nposition = '3 4'"), "1"),
        (room.press(1, ""), ""),
    ] {
        let before = player.press(keys).screen();
        player.press("i");
        for lesson in Lesson::course() {
            let words = Vec::from_iter(lesson.idea.split(' ').take(5)).join(" ");
            for _ in 0..3 {
                if !player.has(&words) {
                    player.press("down");
                }
            }
            player.shows(&words);
        }
        player.press("tab").shows("golden ratio:");
        player.press(&"down ".repeat(30)).shows("XOR:");
        assert_eq!(player.press("esc").screen(), before);
    }
}

#[test]
fn the_recipe_can_be_done_with_the_mouse() {
    let mut learner = open_step("task = 'recipe'\nposition = '1 2 5'\nreveal = 'binary'");
    let click = |learner: &mut Tester, row: usize, column: usize| {
        learner.screen();
        let action = Action::Choose(3 * row + column);
        let cell = learner.app.hits().find(|hit| hit.action == action);
        let at = cell.unwrap().area.as_position();
        learner.click_at(at).screen()
    };
    assert!(click(&mut learner, 0, 2).contains("has two 1s, so it is even"));
    for (row, column) in [(0, 0), (1, 1), (2, 2), (0, 1), (0, 0)] {
        assert!(click(&mut learner, row, column).contains("Correct."));
    }
    learner.press("3 enter").shows("Take 1 from pile 3?");
    assert!(has_finished(learner.press("2 enter")));
}

#[test]
fn a_slate_too_large_for_the_window_keeps_off_the_words() {
    for (task, position) in [
        ("pack", "63"),
        ("pair", "63 62 61 60 59 33"),
        ("recipe", "1 2 3 4 5 6"),
    ] {
        let keys = format!("task = '{task}'\nposition = '{position}'\nreveal = 'binary'");
        let hint = open_step(&keys).press("t").words_after("Hint: ").unwrap();
        let mut learner = open_step(&keys).sized(40, 12);
        learner.press("enter t").shows(&hint).shows("4 2 1");
    }
}

#[test]
fn a_sums_digits_say_that_they_are_values() {
    open_step("position = 'take:1,2 5 + nim 3'\nreveal = 'binary'").shows("5 value 2 0 1 0");
}

#[test]
fn a_wrong_answer_completes_nothing() {
    for (task, position, wrong) in [
        ("verdict", "3 4 5", "l"),
        ("value", "3 4 5", "12 enter"),
        ("move", "3 4 5", "enter"),
        ("every-move", "1 1 1", "enter enter down enter"),
        ("labels", "take:1,2 8", "l w w l w w l w l"),
        ("values", "take:1 8", "1 enter"),
        ("play", "1 2", "enter"),
        ("pack", "6", "8 enter 2 enter 1 enter"),
        ("unpack", "6", "4 enter 2 enter 110 enter"),
        ("pair", "1 3", "enter right enter enter"),
        ("recipe", "1 2", "2 enter 1 enter"),
    ] {
        let keys = format!("task = '{task}'\nposition = '{position}'");
        let mut learner = open_step(&keys).sized(90, 26);
        assert!(
            !has_finished(learner.press(wrong).press("enter").hides("Lesson finished")),
            "{task}"
        );
        assert!(
            !has_finished(learner.press("tab").shows("skipped")),
            "{task}"
        );
    }
}

#[test]
fn the_audit_tells_a_mistake_from_an_unavoidable_loss() {
    let mut learner = study(&Lesson::workshop(solve("take:1,2 4")).unwrap());
    learner
        .press("tab left enter enter 2 enter 4 enter")
        .shows("You start again 4 + ? = 4");
    learner
        .press("0 enter up enter")
        .shows("Not quite. You could have won from 4. But you left 2")
        .press("up enter")
        .shows("play it again");
    learner.press("enter").shows("Your move");

    let mut learner = study(&Lesson::workshop(solve("take:1,3 2")).unwrap());
    learner
        .press("tab enter enter 1 enter 2 enter 0 enter down enter")
        .shows("Not quite")
        .press("down enter")
        .shows("Correct. You had to start from 2, which is a trap");
}

#[test]
fn only_a_lessons_first_game_has_its_tray_counted() {
    let workshop = Lesson::names().iter().position(|&name| name == "workshop");
    let steps = &COURSE_AS_SEEN[workshop.unwrap()];
    let counted = steps.iter().filter(|seen| seen.contains("in the tray?"));
    assert_eq!(counted.count(), 1);
}

#[test]
fn a_drill_saves_each_answer_and_marks_the_wrong_bits() {
    let mut drill = Tester::new(Destination::Train(SittingPlan::Drill(DrillPlan {
        kind: Kind::Xor,
        bits: Some(3),
        count: Some(1),
        ..DrillPlan::default()
    })));
    drill.press("x enter").shows("Type a whole number");
    assert!(drill.saved().is_empty());
    drill
        .wait(4)
        .press("15 enter")
        .shows("Not quite")
        .shows("yours [1]");
    let [Record::Answer(answer)] = drill.saved()[..] else {
        panic!("one answer should be saved");
    };
    assert!(!answer.correct);
    assert_eq!(answer.millis, 4_000);
    drill.press("enter").shows("0 of 1 correct");
}

#[test]
fn a_wrong_answers_columns_are_marked_in_large_digits_too() {
    let plan = DrillPlan {
        kind: Kind::Xor,
        ..DrillPlan::default()
    };
    let mut drill = Tester::new(Destination::Train(SittingPlan::Drill(plan)));
    let marked = drill.press("99 enter").screen().matches('[').count();
    let large = drill.sized(160, 48).screen();
    assert!(marked > 0);
    assert_eq!(large.matches("═══").count(), marked, "{large}");
}

#[test]
fn a_step_that_deals_is_fresh_each_time() {
    let mut learner = open_step("task='move'\ndeal='1..15 1..15 1..15'");
    let first = learner.piles();
    assert_ne!(learner.press("tab enter").piles(), first);
}

#[test]
fn a_steps_words_keep_their_line_breaks_and_their_joiners() {
    let text = "title = 'T'\n[[step]]\nsay = \"First this:\\nمی\u{200c}خواهم\"\nposition = '3 4'";
    let screen = study(&Lesson::parse("test", text, str::parse).unwrap()).screen();
    let mut lines = screen
        .lines()
        .map(str::trim)
        .skip_while(|line| *line != "First this:");
    assert_eq!(lines.nth(1), Some("می\u{200c}خواهم"), "{screen}");
}
