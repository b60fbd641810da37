//! Training, its cards and the map, on screen.

use super::*;
use crate::learn::train::SittingPlan;

impl Tester {
    /// The numbers of the question on show. A narrow window has them in ordinary letters.
    fn pair(&mut self) -> [u64; 2] {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 32, 10));
        self.app.draw(&mut buffer, Glyphs::Ascii);
        let text = String::from_iter(buffer.content.iter().map(|cell| cell.symbol()));
        let words = Vec::from_iter(text.split_whitespace());
        let xor = words.iter().position(|&word| word == "xor").expect(&text);
        [words[xor - 1], words[xor + 1]].map(|number| number.parse().unwrap())
    }

    fn answer_after(&mut self, millis: u64) -> &mut Self {
        let [a, b] = self.pair();
        self.wait_millis(millis).press(&format!("{} enter", a ^ b))
    }

    /// Answers every fact quickly, misses every sum, and makes any move in each position.
    pub(super) fn finish_training(&mut self) -> &mut Self {
        while !self.has("· done") {
            if self.has("Tab skip") {
                self.press("tab");
            } else if self.has("in a game") {
                self.wait(1).press("right enter enter");
            } else if self.has("nim-sum") {
                self.wait(9).press("16 enter enter");
            } else {
                self.answer_after(900);
            }
        }
        self
    }
}

#[test]
fn a_first_sitting_goes_from_a_card_to_a_summary_and_keeps_the_streak() {
    let mut learner = Tester::new(Destination::Home);
    learner
        .shows("Train your XOR new")
        .press("x")
        .shows("Method · Cancel");
    learner
        .press("5 enter")
        .shows("Not quite")
        .shows("Try 1 of 2");
    learner.press("6 enter 4 enter").shows("You have it");
    assert!(learner.saved().is_empty());
    learner.wait(60).press("enter").answer_after(700);
    let [Record::Card { .. }, Record::Answer(first)] = learner.saved()[..] else {
        panic!("{:?}", learner.saved());
    };
    assert_eq!(first.millis, 700);
    learner
        .finish_training()
        .shows("105 of 105 facts are fluent")
        .shows("Day 1 of a streak")
        .shows("Missed")
        .shows("Tomorrow: three numbers");

    let mut learner = learner.next_run();
    learner.shows("streak 1").shows("Train your XOR done");
    learner
        .app
        .set_wall_clock(Duration::from_secs(8 * 24 * 60 * 60));
    learner
        .press("down")
        .shows("105 due")
        .press("x")
        .shows("warm-up");
}

#[test]
fn a_wrong_or_slow_answer_names_its_method_and_only_a_real_answer_counts() {
    let mut learner = Tester::new(Destination::Train(SittingPlan::Cell(8, 5)));
    learner.finish_training();
    let mut learner = learner.next_run();
    learner
        .press("a")
        .press(&"down ".repeat(7))
        .press("right right right enter");
    let [a, b] = learner.pair();
    learner.press("five enter").shows("Type a whole number");
    learner
        .press(&format!("{:b} enter", a ^ b))
        .shows("looks like binary");
    assert!(learner.saved().iter().all(|it| it.answer().is_none()));
    let method = |[a, b]: [u64; 2]| if a & b == 0 { "Add: " } else { "Subtract: " };
    learner
        .press("0 enter")
        .shows(method([a, b]))
        .shows("5-8-13");
    learner.press("enter");
    let slow = learner.pair();
    learner.answer_after(4_000);
    learner.shows("That took 4.0 s").shows(method(slow));
    learner.wait(30).press("enter").answer_after(900);
    assert_eq!(learner.saved().pop().unwrap().answer().unwrap().millis, 900);
}

#[test]
fn a_cell_or_a_row_is_chosen_by_keys_or_the_mouse_and_practised() {
    let mut learner = Tester::new(Destination::Map);
    learner
        .shows("105 new")
        .press("down right right")
        .shows("2 xor 4 = 6");
    learner.press("m").shows("Method · Add").press("esc enter");
    learner.finish_training().hides("streak").press("enter");
    learner
        .shows("3 fluent")
        .shows("2 xor 4 = 6")
        .shows("3 of 3 right");

    let at = learner.place_of("14  ·");
    learner.hover_at(at).shows("The row of 14").click_at(at);
    learner.finish_training().press("esc").shows("17 fluent");
}

#[test]
fn the_maps_marks_differ_without_colour_or_unicode() {
    use crate::learn::train::FactState;
    for glyphs in [Glyphs::Unicode, Glyphs::Console, Glyphs::Ascii] {
        let mut marks = Vec::from(FactState::ALL.map(|state| glyphs.adapt(state.mark())));
        marks.sort_unstable();
        marks.dedup();
        assert_eq!(marks.len(), 4);
    }
}

#[test]
fn a_small_summary_pages_through_every_miss() {
    let mut learner = Tester::new(Destination::Train(SittingPlan::Row(9))).sized(32, 10);
    while !learner.has("· done") {
        let is_a_card = learner.has("Try 1 of");
        learner.press(if is_a_card { "tab" } else { "99 enter enter" });
    }
    let mut seen = String::new();
    for _ in 0..4 {
        seen += &learner.press("tab").screen();
    }
    for b in 0..16 {
        assert!(seen.contains(&format!("9 xor {b} = {}", 9 ^ b)), "{seen}");
    }
}
