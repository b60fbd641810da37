//! The app as lines of text, answered a line at a time.

use rand::prelude::*;

use super::class::TestClass;
use super::*;
use crate::ai::SeededRng;
use crate::class::{Activity, Order};
use crate::game::typed_move;
use crate::learn::train::SittingPlan;

impl Tester {
    /// All that a reader would be told of the page, if it were new to them.
    pub(super) fn told(&mut self) -> String {
        let narration = self.app.narrate();
        let passages = narration.passages.into_iter().map(|it| it.words);
        join([narration.title].into_iter().chain(passages), "\n")
    }

    pub(super) fn enter(&mut self, line: &str) -> &mut Self {
        self.told();
        self.now += Duration::from_secs(1);
        self.effects
            .extend(self.app.handle(Event::Line(line.into()), self.now));
        self
    }

    #[track_caller]
    pub(super) fn hears(&mut self, words: &str) -> &mut Self {
        let told = self.told();
        assert!(told.contains(words), "no {words:?} in\n{told}");
        self
    }

    /// What someone who knows Nim would type next, going only by what they are told. `tries` counts
    /// their lines, so that a guess is not repeated for ever.
    fn next_line(&mut self, tries: usize) -> Option<String> {
        let told = self.told();
        let after = |label: &str| {
            Some(
                told.rsplit_once(label)?
                    .1
                    .lines()
                    .next()?
                    .trim_end_matches('.'),
            )
        };
        let given_away = ["The answer is ", "It is answer ", "Hint: It is "]
            .into_iter()
            .find_map(after);
        let choices = self.app.narrate().choices;
        Some(
            if told.lines().any(|line| line.starts_with("Press Enter to")) {
                String::new()
            } else if told.contains("Who goes first? Type") {
                let is_won = solve(after("position: ")?).outcome() == Outcome::Win;
                if is_won { "I go first" } else { "I go second" }.into()
            } else if told.contains("Type '") && !told.contains("You voted") {
                let now = solve(after("position: ")?);
                let moves = Vec::from_iter(now.winning_moves().chain(now.position().moves()));
                let wants_another = ["another", "more", "different"]
                    .iter()
                    .any(|it| told.contains(it));
                typed_move(
                    now.position(),
                    &moves[if wants_another {
                        tries % moves.len()
                    } else {
                        0
                    }],
                )
            } else if let Some(answer) = given_away {
                answer.into()
            } else if !choices.is_empty() {
                choices[SeededRng::seed_from_u64(tries as u64).random_range(0..choices.len())]
                    .0
                    .clone()
            } else if told.starts_with("Quiz") {
                ["w", "1", "1 1"][tries % 3].into()
            } else if told.contains("hint") || told.contains("practise") {
                "t".into()
            } else {
                return None;
            },
        )
    }
}

#[test]
fn a_menu_is_numbered_and_a_game_is_played_by_typed_moves() {
    let mut user = home();
    user.hears("1: Play").hears("2: Learn to win");
    user.enter("")
        .hears("Type the number of one of the choices");
    user.enter("1")
        .hears("position: nim 3 4 5")
        .hears("Your move.");
    assert!(!user.told().contains("Take 1 from pile 1?"));
    user.enter("")
        .hears("repeat.\nType '1 1'")
        .enter("1 9")
        .hears("has only 3")
        .hears("position: nim 3 4 5");
    user.enter("Hint").hears("Hint: ");
    user.enter("take 2 from pile 1")
        .hears("The computer")
        .hears("Your move.");
    user.enter("undo").hears("position: nim 3 4 5");
    user.enter("help").hears("redo: ").enter("quit");
    assert!(user.has_quit());
}

#[test]
fn a_question_is_told_in_digits_and_a_mistake_costs_nothing() {
    let mut learner = Tester::new(Destination::Train(SittingPlan::Cell(9, 5)));
    learner.hears("9 xor 5");
    assert!(!learner.told().contains(['█', '▀', '#']));
    learner.enter("twelve").hears("9 xor 5");
    assert!(learner.saved().is_empty());
    learner.enter("12").hears("Correct.");
    assert!(learner.answers().any(|answer| answer.correct));
}

#[test]
fn a_plain_seat_goes_through_every_step_of_every_plan() {
    for plan in Lesson::plans() {
        let mut room = TestClass::new(&["ada"]);
        room.order(Order::SetPlan(Some(plan.clone().into())));
        for (index, step) in plan.steps.iter().enumerate() {
            room.order(Order::GoToStep(index));
            let is_free = matches!(room.class.room().activity, Activity::Free);
            for tries in 0..3_000 {
                let ada = &mut room.people[1].1;
                ada.now += Duration::from_secs(2);
                ada.effects.extend(ada.app.handle(Event::Tick, ada.now));
                let Some(line) = ada.next_line(tries).filter(|_| !is_free) else {
                    break;
                };
                ada.enter(&line);
                room.settle();
            }
            let (seat, told) = (room.seat(1), room.people[1].1.told());
            let is_done = match &room.class.room().activity {
                Activity::Free => told.contains("1: "),
                Activity::Demonstrate(_) => told.contains("position: "),
                Activity::Vote(vote) => vote.vote_of(seat).is_some(),
                Activity::Pairs(pairs) => pairs.pair_of(seat).is_some_and(|pair| pair.is_decided),
                Activity::Quiz(quiz) => quiz.is_finished_by(seat),
                Activity::Assigned(assignment) => assignment.is_finished_by(seat),
                Activity::Series(_) => false,
            };
            assert!(is_done, "{}, {step}:\n{told}", plan.title);
        }
    }
}

#[test]
fn the_example_is_the_first_move_and_following_it_ends_the_game() {
    let mut user = home();
    user.enter("1").hears("Type '1 1' to take 1 from pile 1.");
    while let Some((_, rest)) = user.told().split_once("Type '") {
        user.enter(rest.split('\'').next().unwrap());
    }
    user.hears("Computer wins");
}

#[test]
fn the_computer_moves_at_once_even_when_it_starts() {
    let mut game = Tester::against(Rival::PERFECT, Starter::Ask, "3 4 5");
    game.enter("I go second")
        .hears("The computer took 2 from pile 1.")
        .hears("position: nim 1 4 5");
}

#[test]
fn a_key_is_to_be_typed_in_lines_and_pressed_on_a_screen() {
    Tester::play("3 4 5")
        .enter("hint")
        .hears("Type t for more.");
    Tester::play("3 4 5").press("t").shows("Press t for more.");
}

#[test]
fn a_student_hears_the_move_that_the_class_chose() {
    let mut room = TestClass::new(&["ada", "ben"]);
    room.press(0, "v enter");
    room.press(1, "enter");
    room.press(0, "enter enter enter");
    room.press(2, "")
        .hears("The class took 1 from pile 1.\nThe computer took");
}

#[test]
fn the_set_up_form_is_changed_by_letters_and_sent_by_an_empty_line() {
    let mut user = Tester::new(Destination::Setup);
    user.enter("e").hears("e: Who goes first, the computer");
    user.enter("c").hears("c: Last move, loses");
    user.enter("")
        .hears("The computer took")
        .hears("position: misere");
}

#[test]
fn a_move_out_of_turn_is_called_that() {
    let mut room = TestClass::new(&["ada"]);
    room.press(0, "d enter");
    room.press(1, "")
        .enter("1 1")
        .hears("You cannot move, because you are watching this game.");
}

#[test]
fn a_vote_that_comes_too_late_is_told_why() {
    let mut room = TestClass::new(&["ada", "ben"]);
    room.press(0, "v enter");
    room.press(1, "enter");
    room.press(0, "enter");
    room.press(2, "").shows("Voting is closed.");
    room.press(2, "")
        .enter("1 1")
        .hears("Voting is closed, so that vote does not count.");
}

#[test]
fn a_move_in_a_pair_is_refused_with_its_reason() {
    let mut room = TestClass::new(&["ada", "ben"]);
    room.press(0, "p 1 enter");
    let may_move = |room: &mut TestClass, who| room.press(who, "").app.narrate().picking.is_some();
    let (mover, other) = if may_move(&mut room, 1) {
        (1, 2)
    } else {
        (2, 1)
    };
    room.press(other, "")
        .enter("1 1")
        .hears("It is not your turn yet.");
    room.press(mover, "").enter("1 1");
    room.settle();
    room.press(other, "")
        .enter("1 1")
        .hears("This game is over. To play again, type rematch.");
}
