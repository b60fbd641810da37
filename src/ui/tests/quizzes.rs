//! The quizzes on screen: the daily puzzle, sprints and training.

use jiff::civil::date;
use jiff::tz::Offset;
use rand::SeedableRng;

use super::*;
use crate::ai::SeededRng;
use crate::learn::Timing;
use crate::learn::drill::{Base, Kind, Problem, Question, Sprint, xor};
use crate::learn::train::{Fact, SittingPlan};
use crate::ui::capabilities::Controls;

/// Noon on 1 January 2027, in UTC. The puzzle begins with `4 1 3`, and then Turning Turtles.
const NOON: Duration = Duration::from_secs(1_798_804_800);
const DAY: Duration = Duration::from_secs(24 * 60 * 60);

fn at_time(time: Duration, mut player: Tester) -> Tester {
    player.app.set_wall_clock(time);
    player
}

/// Misses this many positions of the daily puzzle, and reads each explanation.
pub fn miss(player: &mut Tester, positions: usize) -> &mut Tester {
    for _ in 0..positions {
        player
            .wait(10)
            .answer_the_puzzle(false)
            .press("enter enter");
    }
    player
}

#[test]
fn each_position_has_one_try_even_across_runs_and_a_streak_grows() {
    let mut player = at_time(NOON, home());
    player
        .press("z enter")
        .hides("XOR")
        .press("2 enter")
        .shows("Correct.");
    player
        .press("enter")
        .answer_the_puzzle(false)
        .press("enter")
        .shows("Here is the way to win. Turn over");

    let mut player = at_time(NOON, player.next_run());
    player.press("z enter").shows("✓ ✗ ○ ○ ○ Medium · Nim");
    miss(&mut player, 3).shows("Day 1 of a streak");
    player
        .press("esc")
        .shows("4 to solve")
        .press("esc")
        .shows("1/5, streak 1")
        .press("z enter c");
    // The time spent on an introduction does not count.
    let copied = |effect: &Effect| matches!(effect, Effect::Copy(line) if line == "nimsum 2027-01-01 ✓✗✗✗✗ 1/5, time 0:11");
    assert!(player.effects.iter().any(copied), "{}", player.screen());

    let mut player = at_time(NOON + DAY, player);
    player
        .press("esc esc")
        .shows("Puzzles streak 1")
        .press("z enter");
    miss(&mut player, 5).shows("2 days in a row");
}

#[test]
fn another_day_is_practice_and_saves_nothing() {
    let mut player = Tester::new(Destination::Daily(date(2027, 1, 1)));
    miss(&mut player, 5).shows("0/5 (practice)");
    assert!(player.saved().is_empty());
}

#[test]
fn the_day_is_the_local_one_and_a_puzzle_keeps_its_day_past_midnight() {
    let mut context = context();
    context.history = History::of(Vec::new(), TimeZone::fixed(Offset::constant(13)));
    let mut player = at_time(NOON, Tester::in_context(Destination::Home, context));
    player.press("z enter").shows("Saturday 2 January 2027");
    let mut player = at_time(NOON + DAY, player);
    player.press("1 enter");
    assert!(
        matches!(player.saved()[..], [.., Record::Daily { day, .. }] if *day == date(2027, 1, 2))
    );
}

#[test]
fn a_word_typed_at_the_board_does_not_use_up_the_try() {
    let mut player = at_time(NOON, home());
    player
        .press("z enter six")
        .shows("type the amount")
        .press("enter");
    assert!(player.saved().is_empty());
    player.press("2 enter").shows("Correct.");
}

#[test]
fn a_double_tap_or_click_answers_no_position_that_was_not_seen() {
    let mut player = at_time(NOON, home());
    player.press("z enter").wait_millis(170).press("enter");
    player
        .wait(5)
        .press("enter")
        .shows("Choose your move first");
    player.press("2 enter").shows("Correct.");
    player.press("enter").answer_the_puzzle(true).screen();
    player.app.set_controls(Controls::Footer);
    let saved = player.saved().len();
    player
        .wait(1)
        .press("enter")
        .wait_millis(170)
        .press("enter");
    let chip = player.place_of_part(0, chip(1));
    player.hover_at(chip).click_at(chip).press("enter");
    assert_eq!(player.saved().len(), saved);
    player.wait(1).hover_at(chip).click_at(chip);
    assert!(player.saved().len() > saved);
}

const XOR_SPRINT: Sprint = Sprint {
    kind: Kind::Xor,
    base: Base::Dec,
    bits: 4,
    seconds: 30,
};

/// The questions that a tester's seed deals.
fn dealt(sprint: Sprint, count: usize) -> Vec<Problem> {
    let mut rng = SeededRng::seed_from_u64(1);
    let mut problems = Vec::new();
    for _ in 0..count {
        problems.push(sprint.deal(problems.last(), &mut rng));
    }
    problems
}

fn marks(sprinter: &Tester) -> Vec<bool> {
    sprinter.answers().map(|answer| answer.correct).collect()
}

#[test]
fn answers_go_in_without_enter_and_a_miss_waits_for_the_summary() {
    let problems = dealt(XOR_SPRINT, 6);
    let mut sprinter = Tester::new(Destination::Sprint(XOR_SPRINT));
    let wrong = "9".repeat(problems[0].answer().len());
    assert_ne!(wrong, problems[0].answer());
    sprinter.press(&wrong).wait(1).shows("0 right · 29 s");
    for problem in &problems[1..] {
        sprinter.press(&problem.answer()).press("enter");
    }
    assert_eq!(marks(&sprinter), [false, true, true, true, true, true]);
    sprinter
        .wait(29)
        .shows("A new personal best")
        .shows(&format!("─ {}", problems[0].with_answer()));
}

#[test]
fn the_rest_of_a_wrong_number_is_not_the_next_answer() {
    let problems = dealt(XOR_SPRINT, 20);
    let mut sprinter = Tester::new(Destination::Sprint(XOR_SPRINT));
    let is_short = |it: &Problem| it.answer().len() == 1 && it.answer() != "1";
    let short = problems.iter().position(is_short).unwrap();
    for problem in &problems[..short] {
        sprinter.press(&problem.answer());
    }
    sprinter.press("1").wait_millis(120).press("3").wait(1);
    sprinter.press(&problems[short + 1].answer());
    assert_eq!(marks(&sprinter)[short..], [false, true]);
}

#[test]
fn each_length_and_size_has_its_own_best_from_run_to_run() {
    let mut sprinter = Tester::new(Destination::Drills);
    sprinter
        .click("verdict")
        .press("esc t s")
        .wait(119)
        .shows("1 s");
    while !sprinter.has("1 right") {
        sprinter.press("w");
    }
    sprinter.wait(1).shows("A new personal best");
    sprinter.press("r").wait(120).shows("Your best is 1");

    let mut sprinter = sprinter.next_run();
    sprinter
        .press("t down enter")
        .click("verdict")
        .press("esc")
        .hides("best");
    sprinter.press("t").shows("120 s, 4 bits best 1");
    sprinter
        .press("right")
        .hides("best")
        .press("left b")
        .hides("best");
}

#[test]
fn a_number_in_the_wrong_base_gets_another_try() {
    let sprint = Sprint {
        base: Base::Bin,
        ..XOR_SPRINT
    };
    let mut sprinter = Tester::new(Destination::Sprint(sprint));
    sprinter.press("7 enter").shows("Type only 0s and 1s");
    sprinter.press(&dealt(sprint, 1)[0].answer());
    assert_eq!(marks(&sprinter), [true]);
}

#[test]
fn a_question_that_takes_a_letter_says_which_but_not_beside_buttons() {
    for (kind, words) in [
        (Kind::Verdict, "Type w or l."),
        (Kind::Duel, "Type w, l or d."),
    ] {
        let mut sprinter = Tester::new(Destination::Sprint(Sprint { kind, ..XOR_SPRINT }));
        sprinter.shows(words);
        let mut sprinter = sprinter.sized(40, 12);
        sprinter.shows(words);
        assert!(!sprinter.document().text().contains(words));
    }
}

#[test]
fn a_whole_word_is_one_answer() {
    let mut sprinter = Tester::new(Destination::Sprint(Sprint {
        kind: Kind::Duel,
        ..XOR_SPRINT
    }));
    sprinter.press("draw win d w lose").hides("Type win");
    assert_eq!(marks(&sprinter).len(), 5);
}

#[test]
fn the_smallest_window_shows_every_number_of_a_question() {
    for kind in [Kind::Sum, Kind::Move, Kind::Mex, Kind::Duel] {
        for bits in [4, 16] {
            let sprint = Sprint {
                kind,
                bits,
                base: Base::Bin,
                seconds: 30,
            };
            let mut sprinter = Tester::new(Destination::Sprint(sprint)).sized(32, 10);
            for problem in dealt(sprint, 12) {
                let shown = sprinter.screen().replace(' ', "");
                for number in problem.question.numbers().iter() {
                    assert!(
                        shown.contains(&format!("{number:b}")),
                        "{problem}:\n{shown}"
                    );
                }
                let key = if kind == Kind::Duel {
                    "w".into()
                } else {
                    problem.answer()
                };
                sprinter
                    .wait_millis(400)
                    .send(Event::Paste(key))
                    .press("enter");
            }
        }
    }
}

#[test]
fn a_miss_that_is_wider_than_the_window_is_shown_whole() {
    let sprint = Sprint {
        bits: 16,
        base: Base::Bin,
        ..XOR_SPRINT
    };
    let mut sprinter = Tester::new(Destination::Sprint(sprint)).sized(32, 10);
    sprinter.press("1 enter").wait(30);
    sprinter.shows(&dealt(sprint, 1)[0].with_answer());
}

impl Tester {
    /// The numbers of the question on show.
    fn numbers(&mut self) -> Vec<u64> {
        let told = self.app.narrate().passages;
        let is_a_number = |word: &str| word == "xor" || word.parse::<u64>().is_ok();
        let mut questions = told.iter().map(|it| &it.words);
        let question = questions.rfind(|it| it.split(' ').all(is_a_number));
        let words = question.expect("a question is on show").split(' ');
        words.filter_map(|word| word.parse().ok()).collect()
    }

    fn answer_after(&mut self, millis: u64) -> &mut Self {
        let answer = xor(&self.numbers());
        self.wait_millis(millis).press(&format!("{answer} enter"))
    }

    /// Answers every fact quickly, misses every sum, and makes any move in each position.
    pub(super) fn finish_training(&mut self) -> &mut Self {
        for _ in 0..300 {
            if self.has("· done") {
                return self;
            } else if self.has("Enter begin") {
                self.press("enter");
            } else if self.has("Tab skip") {
                self.press("tab");
            } else if self.has("in a game") {
                self.wait(1).press("right enter enter");
            } else if self.numbers().len() > 2 {
                self.wait(9).press("16 enter enter");
            } else {
                self.answer_after(900);
            }
        }
        panic!("the sitting has no end:\n{}", self.screen());
    }
}

#[test]
fn a_first_sitting_goes_from_its_goal_to_a_summary_and_keeps_the_streak() {
    let mut learner = home();
    learner
        .press("t enter")
        .shows("Today's goal: XOR 1")
        .wait(60)
        .press("enter")
        .shows("What XOR does")
        .press("5 enter")
        .shows("Not quite. 6 is 4 + 2, and 0 is just 0. Nothing cancels")
        .shows("Try 1 of 2");
    learner.press("6 enter 5 enter").shows("You've got it");
    assert!(learner.saved().is_empty());
    learner.wait(60).press("enter").answer_after(700);
    let [Record::Card { .. }, Record::Answer(first)] = learner.saved()[..] else {
        panic!("{:?}", learner.saved());
    };
    assert_eq!(first.millis, 700);
    learner
        .finish_training()
        .shows("You finished 10 units")
        .shows("Day 1 of a streak")
        .shows("Tomorrow: Keep the 8");

    let mut learner = learner.next_run();
    learner.shows("streak 1").shows("Train done today");
    learner.app.set_wall_clock(DAY);
    learner
        .press("down")
        .shows("unit 11 of 18")
        .press("t enter enter")
        .hides("warm-up")
        .finish_training()
        .shows("Tomorrow: Three numbers");
}

/// A beginner after a warm-up of one question.
fn at_the_columns(questions: usize) -> Tester {
    let mut learner = Tester::new(Destination::Train(SittingPlan::Questions(questions + 1)));
    learner.press("enter tab").answer_after(900).press("tab");
    learner.shows("asdf flip").hides("Correct");
    learner
}

#[test]
fn an_answer_is_given_by_flipping_bits_with_keys_or_clicks() {
    let mut learner = at_the_columns(5);
    let answer = xor(&learner.numbers());
    learner.press("a f").shows("yours 1 0 0 1 = 9");
    learner.press("a D").shows("yours 0 0 1 1 = 3");
    learner.press("12").shows("yours 1 1 0 0 = 12");
    learner.press("f").shows("= 13").press("a s f");
    let keys = learner.place_of("a  s  d  f");
    for (column, bit) in (0..).zip([8, 4, 2, 1]) {
        if answer & bit != 0 {
            learner.click_at(Position::new(keys.x + 3 * column, keys.y - 1));
        }
    }
    learner.press("enter").shows("Correct.");
    assert_eq!(learner.answers().last().unwrap().timing, Timing::Helped);
}

#[test]
fn the_columns_and_their_keys_fit_the_smallest_window() {
    at_the_columns(5).sized(32, 10).shows("a s d f");
}

#[test]
fn the_card_on_the_move_is_tried_on_a_board() {
    let facts = Fact::all().map(|fact| Question::Xor(fact.pair()));
    let sums = [vec![9, 5, 6], vec![9, 5, 6, 1]].map(|sum| vec![Question::Sum(sum); 8]);
    let answers = facts.chain(sums.concat()).map(|question| {
        Record::Answer(Answer::to(&Problem::new(question), true, Duration::ZERO, 0))
    });
    let mut context = context();
    context.history = History::of(answers.collect(), TimeZone::UTC);
    let mut learner = Tester::in_context(Destination::Train(SittingPlan::FiveMinutes), context);
    learner.shows("Today's goal: From four piles");
    learner.press("enter tab");
    for _ in 0..3 {
        learner.answer_after(900);
    }
    learner.shows("For example, take piles of 3 5 9 2");
    learner
        .wait(1)
        .press("1 enter")
        .shows("Not quite. The total is 9");
    learner
        .wait(1)
        .press("down down down 9 enter")
        .shows("Correct.");
    learner.press("enter").shows("Try 2 of 2 is on this board");
    assert_eq!(learner.answers().count(), 3);
}

#[test]
fn home_says_done_with_nothing_due_after_a_slow_sitting() {
    let mut learner = at_the_columns(2);
    learner.answer_after(9_000).answer_after(9_000);
    learner.shows("2 facts moved up").shows("with help 2 +2");
    let mut learner = learner.next_run();
    learner.shows("done today").hides("review").hides("due");
}

#[test]
fn a_wrong_or_slow_answer_names_its_method_and_only_a_miss_stops_the_sitting() {
    let mut learner = Tester::new(Destination::Train(SittingPlan::Cell(8, 5)));
    let first = learner.numbers();
    learner.press("five enter").shows("Type a whole number");
    learner
        .press(&format!("{:b} enter", xor(&first)))
        .shows("looks like binary");
    assert!(learner.saved().is_empty());
    let method = |pair: &[u64]| match pair[0] & pair[1] {
        0 => "Add: ",
        _ => "Subtract: ",
    };
    learner.press("0 enter").shows(method(&first));
    let slow = learner.wait(30).press("enter").numbers();
    learner.answer_after(4_000).shows(method(&slow));
    learner.shows("Enter answer").answer_after(900);
    let times = Vec::from_iter(learner.answers().map(|it| it.millis));
    assert_eq!(times[1..], [4_000, 900]);
}

#[test]
fn a_cell_or_a_row_is_chosen_by_keys_or_the_mouse_and_practised() {
    let mut learner = Tester::new(Destination::Map);
    learner
        .shows("105 new")
        .press("down right right")
        .shows("2 xor 4 = 6");
    learner
        .press("m")
        .shows("Add small numbers")
        .press("esc enter");
    learner.finish_training().hides("streak").press("enter");
    learner
        .shows("3 fluent")
        .shows("2 xor 4 = 6")
        .shows("2 of 2 right");

    let at = learner.place_of("14  ·");
    learner.hover_at(at).shows("The row of 14").click_at(at);
    learner.finish_training().press("esc").shows("17 fluent");
}

#[test]
fn a_sprint_races_the_best_run_answer_by_answer() {
    let mut sprinter = Tester::new(Destination::Sprint(XOR_SPRINT));
    sprinter.hides("Ghost");
    for millis in [1_500, 1_000, 20_000] {
        sprinter.answer_after(millis);
    }
    sprinter.wait(8).shows("Go again to race its ghost");
    sprinter
        .press("r")
        .answer_after(500)
        .wait(30)
        .shows("ghost won by 2");

    let mut sprinter = sprinter.next_run();
    sprinter.press("t down enter down down t t s");
    sprinter.wait_millis(1_400).shows("tied");
    sprinter.wait_millis(200).shows("1 behind");
    sprinter.wait(1).shows("2 behind").shows("2 of 3");
    for _ in 0..4 {
        sprinter.answer_after(500);
    }
    sprinter.shows("2 ahead").wait(18).shows("1 ahead");
    sprinter.wait(9).shows("You beat your ghost by 1");
}

#[test]
fn the_maps_marks_differ_without_colour_or_unicode() {
    use crate::learn::train::FactStep;
    for glyphs in [Glyphs::Unicode, Glyphs::Console, Glyphs::Ascii] {
        let mut marks = Vec::from(FactStep::ALL.map(|state| glyphs.adapt(state.mark())));
        marks.sort_unstable();
        marks.dedup();
        assert_eq!(marks.len(), FactStep::ALL.len());
    }
}

#[test]
fn a_small_summary_pages_through_every_miss() {
    let mut learner = Tester::new(Destination::Train(SittingPlan::Row(9))).sized(32, 10);
    while learner.has("Enter answer") {
        learner.press("99 enter enter");
    }
    let mut seen = String::new();
    for _ in 0..6 {
        seen += &learner.press("tab").screen();
    }
    for b in 0..16 {
        assert!(seen.contains(&format!("9 xor {b} = {}", 9 ^ b)), "{seen}");
    }
}
