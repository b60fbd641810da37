//! Lessons as they are taken, put on paper and set as quizzes.

use rand::prelude::*;

use super::deal::FalseRule;
use super::*;
use crate::ai::{Outcome, SeededRng};
use crate::game::{Move, samples};
use crate::learn::Notebook;
use crate::learn::quiz::{Form, Grade, Group, Reply, View};

const SEEDS: u64 = 20;

fn one_step(keys: &str) -> Result<Lesson, String> {
    let text = format!("title = 'T'\n[[step]]\nsay = 'Go.'\n{keys}");
    Lesson::parse("test", &text, str::parse)
}

fn open(lesson: &Lesson, notebook: &Notebook, seed: u64) -> Study {
    let rng = SeededRng::seed_from_u64(seed);
    Study::open(lesson.clone(), notebook.standing().place_in(lesson), rng)
}

fn taking(study: &Study, words: &str) -> Reply {
    let position = study.quiz.view().unwrap().position().unwrap();
    let made = position.moves().find(|it| position.words(it) == words);
    Reply::Move(made.unwrap())
}

fn board(study: &Study) -> String {
    study.quiz.view().unwrap().position().unwrap().to_string()
}

fn any_reply(study: &Study, rng: &mut SeededRng) -> Reply {
    let (rows, columns) = match study.quiz.view() {
        Some(View::Slate(slate)) => (slate.rows.len(), slate.columns()),
        _ => (1, vec![1]),
    };
    let (row, size) = (rng.random_range(0..rows), *columns.choose(rng).unwrap());
    match &study.quiz.question().unwrap().form {
        Form::Number => Reply::Number(rng.random_range(0..16)),
        Form::Verdict => Reply::Verdict(Outcome::loss_if(rng.random())),
        Form::Choice(answers) => Reply::Choice(rng.random_range(0..answers.len())),
        Form::Move => {
            let position = study.quiz.view().unwrap().position().unwrap();
            Reply::Move(position.moves().choose(rng).unwrap())
        }
        Form::Column => Reply::Column(size),
        Form::Row => Reply::Row(row),
        Form::Group => Reply::Group(Group { row, size }),
        Form::GoOn | Form::Typed(_) => unreachable!("a question wants an answer"),
    }
}

/// Guesses at one question in four, and holds each to what every question promises.
fn stumble_through(lesson: &Lesson, seed: u64) {
    let mut notebook = Notebook::default();
    let mut study = open(lesson, &notebook, seed);
    let mut rng = SeededRng::seed_from_u64(seed);
    for _ in 0..5_000 {
        let Some(prompt) = study.quiz.question().cloned() else {
            if study.is_over() {
                return assert!(notebook.standing().lessons.contains_key(&lesson.id));
            }
            study.go_on(&mut notebook);
            continue;
        };
        assert!(prompt.hints.len() > 1, "{}: {prompt:?}", lesson.id);
        if rng.random_ratio(1, 4) {
            study.answer(any_reply(&study, &mut rng), &mut notebook);
            continue;
        }
        study.answer(prompt.solution.clone(), &mut notebook);
        let feedback = study.quiz.feedback().unwrap();
        assert_ne!(feedback.grade, Grade::Wrong, "{}: {prompt:?}", lesson.id);
    }
    panic!("{} never ended", lesson.id);
}

#[test]
fn whatever_is_guessed_every_question_has_hints_and_can_be_answered() {
    for lesson in Lesson::course() {
        for seed in 0..SEEDS {
            stumble_through(lesson, seed);
        }
    }
}

#[test]
fn every_question_can_be_answered_for_each_task_in_each_game_that_it_suits() {
    let tasks = "play move every-move try-moves verdict value labels values invent workshop";
    let mut lessons = 0;
    let positions = samples().into_iter().map(|sample| sample.text());
    let positions = positions.chain(["wythoff 1 1".into(), "rule:{(a,b): (a-1,b)} 5 0".into()]);
    for position in positions.flat_map(|text| [format!("misere {text}"), text]) {
        for task in tasks.split(' ') {
            let keys = format!("task = '{task}'\nposition = '{position}'\nfirst = 'ask'");
            if let Ok(lesson) = one_step(&keys) {
                stumble_through(&lesson, lessons);
                let paper = Paper::of(&lesson, &mut SeededRng::seed_from_u64(lessons));
                let is_worked = |item: &Item| match item {
                    Item::Example(problem) | Item::Exercise(_, _, problem) => {
                        !problem.working.is_empty()
                    }
                    Item::Reading(..) => false,
                };
                assert!(paper.items.iter().all(is_worked), "{keys}");
                lessons += 1;
            }
        }
    }
    assert!(lessons > 50, "{lessons}");
}

#[test]
fn the_recipe_wins_from_every_small_position_that_can_be_won() {
    for number in 0..16 * 16 * 8 {
        let (a, b, c) = (number % 16, number / 16 % 16, number / 256);
        let lesson = one_step(&format!("task = 'recipe'\nposition = '{a} {b} {c}'"));
        assert_eq!(lesson.is_ok(), a ^ b ^ c != 0);
        if let Ok(lesson) = lesson {
            stumble_through(&lesson, number);
        }
    }
}

#[test]
fn each_false_rule_fails_in_at_least_half_of_the_recipes_positions() {
    let steps = &Lesson::named("find-the-move").unwrap().steps;
    for seed in 0..SEEDS {
        let mut rng = SeededRng::seed_from_u64(seed);
        let starts = steps.iter().filter_map(|step| step.start(None, &mut rng));
        let positions = Vec::from_iter(starts.map(|(_, solved)| solved));
        for rule in FalseRule::ALL {
            let misleads = |solved: &&Solved| {
                let moves = solved.position().moves();
                let allowed: Vec<Move> = moves.filter(|it| rule.allows(it, solved)).collect();
                allowed.is_empty() || allowed.iter().any(|made| !solved.wins(made))
            };
            let failures = positions.iter().filter(misleads).count();
            assert!(2 * failures >= positions.len(), "{rule:?}: {failures}");

            let lucky = positions.iter().filter(|it| rule.allows_a_win(it)).count();
            let max_lucky = match rule {
                FalseRule::TakeTheNimSum | FalseRule::MakeTwoPilesEqual => 0,
                FalseRule::UseTheBiggestPile => positions.len() / 2,
                // Every winning move leaves an even total.
                FalseRule::MakeTheTotalEven => positions.len(),
            };
            assert!(lucky <= max_lucky, "{rule:?} can win {lucky}");
        }
    }
}

#[test]
fn a_losing_move_is_put_down_to_the_false_rule_that_it_fits() {
    use FalseRule::*;
    for (position, words, rule) in [
        ("6 10 11", "take 7 from pile 2", Some(TakeTheNimSum)),
        ("6 10 11", "take 4 from pile 2", Some(MakeTwoPilesEqual)),
        ("6 10 11", "take 2 from pile 3", Some(UseTheBiggestPile)),
        ("6 10 11", "take 1 from pile 1", Some(MakeTheTotalEven)),
        ("6 10 11", "take 2 from pile 1", None),
        // The biggest pile was the right one.
        ("1 2 5", "take 5 from pile 3", None),
        ("0 3 7", "take 2 from pile 3", None),
        ("misere 6 10 11", "take 7 from pile 2", None),
    ] {
        let solved = Solved::new(position.parse().unwrap()).unwrap();
        let mut moves = solved.position().moves();
        let made = moves.find(|it| solved.position().words(it) == words);
        assert_eq!(FalseRule::behind(&made.unwrap(), &solved), rule, "{words}");
    }
}

#[test]
fn a_wrong_move_is_played_out_and_then_taken_back() {
    for task in ["move", "every-move", "play"] {
        let lesson = one_step(&format!("task = '{task}'\nposition = '6 10 11'")).unwrap();
        let notebook = &mut Notebook::default();
        let mut study = open(&lesson, notebook, 1);
        study.answer(taking(&study, "take 7 from pile 2"), notebook);
        assert_eq!(
            study.quiz.feedback().unwrap().reason,
            "You took 7 from pile 2. That leaves a group of 8, a group of 4 and a group of 2 with no partner. \
             The XOR tells you which digits to flip, not how many chips to take."
        );
        assert_eq!(board(&study), "nim 6 3 11");
        study.go_on(notebook);
        assert_eq!(
            study.quiz.feedback().unwrap().reason,
            "The computer took 6 from pile 3. \
             Every group has a partner. So you must break a pair, and the computer can pair them all up again."
        );
        assert_eq!(board(&study), "nim 6 3 5");
        study.go_on(notebook);
        assert_eq!(board(&study), "nim 6 10 11");
        assert!(!study.is_finished());
    }
}

#[test]
fn a_wrong_action_is_named_and_changes_nothing() {
    use Reply::{Column, Number, Row};
    let group = |row: usize, size: u64| Reply::Group(Group { row, size });
    for (task, position, right_answers, wrong, words) in [
        ("pack", "6", 0, Column(8), "too big for 6"),
        ("pack", "6", 0, Column(2), "so does a bigger group"),
        ("pack", "6", 1, Column(4), "too big for 2"),
        ("unpack", "6", 0, Column(1), "has a 0"),
        ("unpack", "6", 2, Number(110), "Those are the digits"),
        ("unpack", "6", 2, Number(2), "how many groups"),
        ("pair", "3 5", 0, group(0, 4), "Pile 1 has no group of 4"),
        ("pair", "3 5", 0, group(0, 2), "No other group"),
        ("pair", "3 5", 1, group(1, 4), "the same size"),
        ("pair", "3 5", 2, Number(8), "Count only"),
        ("recipe", "5 9 10", 0, Column(8), "two 1s, so it is even"),
        ("recipe", "5 9 10", 2, Row(2), "a 0 in the 4s"),
        ("recipe", "5 9 10", 3, Column(1), "even already"),
        ("recipe", "5 9 10", 5, Number(11), "Those are the digits"),
    ] {
        let keys = format!("task = '{task}'\nposition = '{position}'\nreveal = 'binary'");
        let notebook = &mut Notebook::default();
        let mut study = open(&one_step(&keys).unwrap(), notebook, 1);
        for _ in 0..right_answers {
            study.answer(study.quiz.question().unwrap().solution.clone(), notebook);
        }
        let before = format!("{:?}", (study.quiz.view(), study.quiz.prompt()));
        study.answer(wrong, notebook);
        let feedback = study.quiz.feedback().unwrap();
        assert_eq!(feedback.grade, Grade::Wrong, "{keys}");
        assert!(feedback.reason.contains(words), "{feedback:?}");
        assert_eq!(
            format!("{:?}", (study.quiz.view(), study.quiz.prompt())),
            before
        );
    }
}

fn problems(lesson: &Lesson, seed: u64) -> (Vec<PaperProblem>, Vec<PaperProblem>) {
    let (mut examples, mut exercises) = (Vec::new(), Vec::new());
    for item in Paper::of(lesson, &mut SeededRng::seed_from_u64(seed)).items {
        match item {
            Item::Example(problem) => examples.push(problem),
            Item::Exercise(_, _, problem) => exercises.push(problem),
            Item::Reading(..) => {}
        }
    }
    (examples, exercises)
}

#[test]
fn no_worked_example_is_the_answer_to_an_exercise() {
    for (lesson, seed) in Lesson::course()
        .iter()
        .flat_map(|it| (0..SEEDS).map(move |seed| (it, seed)))
    {
        let (examples, exercises) = problems(lesson, seed);
        for example in examples {
            assert!(exercises.iter().all(|it| it.subject != example.subject));
        }
    }
    let table = one_step("task = 'labels'\nposition = 'take:1,2 7'").unwrap();
    assert!(!problems(&table, 1).0[0].subject.contains("take:1,2 "));
}

#[test]
fn a_sheet_gives_each_games_rules_and_its_key_names_the_winner() {
    let keys = "task = 'move'\nposition = 'take:1-3 6'\n[[step]]\nsay = 'a'\ntask = 'pack'\n\
                position = '5'\n[[step]]\nsay = 'b'\ntask = 'move'\nposition = '1 1 5'";
    let (_, exercises) = problems(&one_step(keys).unwrap(), 1);
    assert_eq!(
        exercises[0].working,
        [
            "Take 2 from pile 1. From 4, the other player can only leave 3, 2 or 1. \
          Then you can take the rest."
        ]
    );
    assert!(exercises[2].rules.as_ref().unwrap().contains("any number"));
}

#[test]
fn once_a_skipped_step_is_done_the_others_are_not_asked_again() {
    let lesson = one_step("[[step]]\nsay = 'On.'").unwrap();
    let notebook = &mut Notebook::default();
    let mut study = open(&lesson, notebook, 1);
    study.skip(notebook);
    for _ in 0..3 {
        study.go_on(notebook);
    }
    assert!(study.is_over());
}

#[test]
fn an_authors_hints_come_first_and_outlast_a_mistake() {
    let lesson = one_step("task = 'play'\nposition = '3 7'\nhints = ['One.', 'Two.']").unwrap();
    let notebook = &mut Notebook::default();
    let mut study = open(&lesson, notebook, 1);
    study.ask_for_hint(notebook);
    study.answer(taking(&study, "take 1 from pile 1"), notebook);
    study.go_on(notebook);
    study.go_on(notebook);
    for hint in ["One.", "Two.", "Take 4 from pile 2.", "Take 4 from pile 2."] {
        assert_eq!(study.quiz.hint(), Some(hint));
        study.ask_for_hint(notebook);
    }
    study.answer(study.quiz.given_away().unwrap(), notebook);
    study.ask_for_hint(notebook);
    assert_ne!(study.quiz.hint().unwrap(), "One.");
}

#[test]
fn a_miss_in_the_test_goes_back_to_its_step_and_then_to_a_fresh_position() {
    let notebook = &mut Notebook::default();
    let mut study = open(Lesson::named("final-test").unwrap(), notebook, 1);
    study.go_on(notebook);
    let missed = board(&study);
    study.answer(Reply::Number(99), notebook);
    assert!(study.quiz.question().is_none());
    study.go_on(notebook);
    let source = study.source().unwrap();
    assert_eq!(source, "From \"Three piles: pairing off\", step 6.");
    study.answer(study.quiz.question().unwrap().solution.clone(), notebook);
    study.go_on(notebook);
    assert!(study.is_testing() && !study.is_done(0));
    assert_ne!(board(&study), missed);

    study.ask_for_hint(notebook);
    assert!(study.source().is_some() && study.quiz.hint().is_none());
}

#[test]
fn a_wrong_move_in_a_test_is_played_out_but_not_taken_back() {
    let keys = "task = 'play'\nposition = '3 7'\nrevise = 'find-the-move/recipe'";
    let notebook = &mut Notebook::default();
    let mut study = open(&one_step(keys).unwrap(), notebook, 1);
    study.answer(taking(&study, "take 1 from pile 1"), notebook);
    study.go_on(notebook);
    assert_eq!(board(&study), "nim 2 2");
    study.go_on(notebook);
    assert!(study.source().unwrap().contains("Finding the move"));
}

#[test]
fn every_step_of_the_test_is_fresh_and_has_no_panel() {
    for step in &Lesson::named("final-test").unwrap().steps {
        assert!(step.revision.is_some() && step.reveal == Reveal::None);
        assert_eq!(step.deal.is_some(), step.task.is_some(), "{}", step.say);
    }
}

#[test]
fn the_place_is_kept_until_the_lesson_is_finished_or_changed() {
    let step = "[[step]]\nsay = 'On.'\n";
    let (three, four) = (
        one_step(&step.repeat(2)).unwrap(),
        one_step(&step.repeat(3)).unwrap(),
    );
    let notebook = &mut Notebook::default();
    let mut study = open(&three, notebook, 1);
    study.skip(notebook);
    study.go_on(notebook);
    assert_eq!(open(&four, notebook, 1).page(), LessonPage::Step(0));

    let mut study = open(&three, notebook, 1);
    assert_eq!(study.page(), LessonPage::Step(2));
    study.go_on(notebook);
    let mut study = open(&three, notebook, 1);
    assert_eq!(study.page(), LessonPage::Step(0));
    study.go_on(notebook);
    assert!(notebook.standing().lessons.contains_key("test"));
    assert!(notebook.standing().place_in(&three).is_none());
}

#[test]
fn released_lessons_keep_their_numbers() {
    let names = "twenty-one workshop mirror three-piles find-the-move why misere mex sums relatives \
                 binary final-test";
    for (number, name) in (1..).zip(names.split(' ')) {
        assert_eq!(Lesson::numbered(number).unwrap().id, name);
    }
}

#[test]
fn each_lesson_asks_a_question_and_ends_with_one_sentence() {
    for Lesson { question, idea, .. } in Lesson::course() {
        assert!(question.ends_with('?'), "{question}");
        assert_eq!(idea.find('.'), Some(idea.len() - 1), "{idea}");
    }
}

#[test]
fn the_words_of_books_stand_once_each_in_the_course_and_in_the_glossary() {
    let glossary = glossary(Lesson::course());
    for word in [
        "nim-sum",
        "P-position",
        "N-position",
        "nimber",
        "Sprague–Grundy",
        "golden ratio",
    ] {
        let steps = Lesson::course().iter().flat_map(|lesson| &lesson.steps);
        let texts = steps.flat_map(|step| [&step.say, &step.then]);
        assert_eq!(texts.map(|it| it.matches(word).count()).sum::<usize>(), 1);
        assert!(glossary.iter().any(|&(entry, _)| entry == word), "{word}");
    }
}

#[test]
fn a_quiz_question_never_reveals_its_own_answer_and_takes_every_winning_move() {
    let lesson = one_step("task = 'move'\nposition = '3 5 7'\nreveal = 'sum'").unwrap();
    let [question] = &lesson.questions(&mut SeededRng::seed_from_u64(1))[..] else {
        panic!("one step is one question");
    };
    let view = question.exercise().unwrap().view();
    assert!(matches!(
        view,
        Some(View::Board {
            reveal: Reveal::Binary,
            ..
        })
    ));
    assert_eq!(
        question.mark("3 1"),
        Some(("take 1 from pile 3".into(), true))
    );
    assert_eq!(
        question.mark("3 2"),
        Some(("take 2 from pile 3".into(), false))
    );
    assert_eq!(question.mark("3 9"), None);
}
