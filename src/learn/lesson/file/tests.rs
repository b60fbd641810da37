//! The errors and warnings of the lesson reader.

use super::*;

fn parse(text: &str) -> Result<Lesson, String> {
    Lesson::parse("test", text, str::parse)
}

#[test]
fn an_error_names_its_line() {
    let start = "title = 'T'\n\n[[step]]\nsay = 'Go.'\n";
    for (rest, words) in [
        ("position = 'kayle 3'", "line 5: 'kayle' is not a rule"),
        (
            "task = 'Every Move'\nposition = '3 3'",
            "line 6: this position is L",
        ),
        ("task = 'dance'", "line 5: unknown variant `dance`"),
        ("answer = 'W'", "line 5: unknown field `answer`"),
        ("task = 'verdict'", "line 3: this step has a task"),
        ("activity = 'dance'", "line 5: unknown variant `dance`"),
        (
            "activity = 'Vote'",
            "line 3: this activity needs a 'position'",
        ),
        ("activity = 'pairs'\nposition = '0'", "has no move"),
        ("activity = 'lesson'", "line 3: give the 'lesson'"),
        (
            "activity = 'lesson'\nlesson = 99",
            "line 6: '99' is not mirror",
        ),
        (
            "activity = 'ladder'\nchapter = 0",
            "line 6: 'chapter' must be a whole number from 1 to 11",
        ),
        (
            "activity = 'quiz'\nbits = 99",
            "line 6: 'bits' must be a whole number",
        ),
        (
            "activity = 'free'\ntask = 'move'\nposition = '1'",
            "not both",
        ),
        ("note = 'x'", "did you mean `notes`?"),
        ("minutes = 2.5", "line 5: 'minutes' must be a whole number"),
        ("position = “3 4”", "straight quotes"),
        ("deal = '7..2 3'", "line 5: '7..2' runs backward"),
        ("deal = '1..2000'", "line 5: '2000' is past the limit"),
        ("deal = 'vertices:@ring 1..4'", "cannot be ranges"),
        ("deal = '1..4'\nposition = '3'", "line 5: a step has a"),
        ("task = 'workshop'\ndeal = '1..4'", "line 6: a workshop"),
        ("task = 'move'\ndeal = '3 3'", "line 6: no deal suits"),
        ("task = 'verdict'\ndeal = '1..9'", "none is L"),
        (
            "task = 'move'\ndeal = '1..9 1..9'\nmoves = 'hard'",
            "an obvious move",
        ),
        (
            "task = 'workshop'\nposition = '3 4'",
            "line 6: the workshop needs",
        ),
    ] {
        let error = parse(&format!("{start}{rest}")).unwrap_err();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_key_above_the_first_step_is_told_where_it_goes() {
    let error = parse("title = 'T'\nsay = 'Go.'").unwrap_err();
    assert!(error.ends_with("go below a line [[step]]"), "{error}");
}

#[test]
fn a_plans_number_may_be_quoted() {
    for minutes in ["5", "'5'"] {
        let plan = parse(&format!(
            "title = 'T'\n[[step]]\nsay = 'Go.'\nminutes = {minutes}"
        ));
        assert_eq!(plan.unwrap().minutes(), 5);
    }
}

#[test]
fn a_markdown_fence_is_passed_over() {
    let fenced = "```toml\ntitle = 'T'\n[[step]]\nsay = 'Go.'\n```\n";
    assert_eq!(parse(fenced).unwrap().steps[0].say, "Go.");
}

#[test]
fn a_file_saved_on_windows_reads_the_same_and_cannot_steer_the_terminal() {
    let lesson =
        parse("\u{feff}title = 'T'\r\n[[step]]\r\nsay = \"\"\"One\r\n  two\\u001b[2J\"\"\"\r\n")
            .unwrap();
    assert_eq!(lesson.steps[0].say, "One\ntwo[2J");
}

#[test]
fn every_error_is_told_with_its_line() {
    let text = "title = 'T'
idae = 'x'

[[step]]
say = 'One.'
task = 'dance'
reveal = 'all'
position = 'kayle 3'

[[step]]
name = 'two'
say = Two
position = '3 3'

[[step]]
task = 'recipe'
position = '3 3'
example = '99 1'

[[step]]
say = 'Four.'
task = 'choice'
right = 'Yes'
revise = 'two'

[[step]]
say = 'Five.'
task = 'pack'
position = '64'
revise = 'nine'
";
    let errors = Lesson::check("test", text, str::parse).unwrap_err();
    let lines = errors.iter().map(|error| error.split(':').next().unwrap());
    let expected = [2, 6, 7, 8, 12, 15, 17, 18, 20, 29, 30].map(|line| format!("line {line}"));
    assert_eq!(Vec::from_iter(lines), expected, "{errors:#?}");
}

#[test]
fn an_error_is_blamed_on_its_own_line_and_hides_no_other() {
    let lost = "[[step]]\nsay = 'Go.'\ntask = 'move'\nposition = '3 3'\n";
    for (error, line, words) in [
        ("[[step]]\nsay = 'a'\nhints = ['a', 'b'", 8, "brackets"),
        ("[[step]]\nsay = \"\"\"Never\nclosed", 7, "in '''"),
        ("[[step]]\nsay = \"Two\nlines\"", 7, "line breaks"),
        ("[[step]]\nsay = \"a”\nthen = 'b'", 7, "straight quotes"),
        ("[[step]]\nsay = 'a'\nposition = 345", 8, "in quotes"),
        ("[[step]]\nsay = 'a'\nsay = 'b'", 8, "duplicate"),
        ("[[step]]\nsay: 'a'\nthen = 'b'", 7, "key = value"),
        ("[[step]]\nsay = 'a'\nthe other = 'b'", 8, "before the ="),
        ("[[step]\nsay = 'a'\n", 6, "starts with [[step]]"),
        ("[step]\nsay = 'a'\n", 6, "starts with [[step]]"),
        ("[[Steps]]\nsay = 'a'\n", 6, "`step`"),
    ] {
        let text = format!("title = 'T'\n{lost}{error}\n{lost}");
        let errors = Lesson::check("test", &text, str::parse).unwrap_err();
        let [before, own, after] = &errors[..] else {
            panic!("{error}: {errors:#?}");
        };
        assert!(before.starts_with("line 5: this position is L"), "{before}");
        assert!(own.starts_with(&format!("line {line}:")), "{own}");
        assert!(own.contains(words), "{own}");
        assert!(after.starts_with("line 12: this position is L"), "{after}");
    }
}

#[test]
fn a_steps_key_is_not_taken_for_a_wrong_answer() {
    let start = "title = 'T'\n[[step]]\nsay = 'a'\ntask = 'choice'\nright = 'b'\n[step.wrong]\n";
    let error = parse(&format!("{start}c = ''\nthen = 'Good.'")).unwrap_err();
    assert!(
        error.starts_with("line 8: 'then' is read as a wrong answer"),
        "{error}"
    );
    assert!(parse(&format!("{start}'then' = ''")).is_ok());
}

#[test]
fn a_file_that_is_nothing_but_errors_is_not_told_in_full() {
    let errors = |line: &str| Lesson::check("test", &line.repeat(1_000), str::parse).unwrap_err();
    assert_eq!(errors("a = [\n").len(), 1);
    let repeats = errors("[[step]\n");
    assert_eq!(repeats.last().unwrap(), "there are 500 more");
}

fn warnings(say: &str, task: &str, position: &str, reveal: &str) -> Vec<String> {
    let text = format!(
        "title = 'T'\n[[step]]\nsay = '{say}'\ntask = '{task}'\nposition = '{position}'\n\
         reveal = '{reveal}'"
    );
    Lesson::check("test", &text, str::parse).unwrap().warnings
}

#[test]
fn a_step_that_gives_its_answer_away_gets_a_warning() {
    for (say, task, position, reveal) in [
        ("Go.", "verdict", "3 4 5", "sum"),
        ("Go.", "value", "3 4 5", "sum"),
        ("Go.", "move", "3 4 5", "sum"),
        ("Go.", "move", "wythoff 6 4", "binary"),
        ("Go.", "move", "graph:@diamond 5", "binary"),
        ("Go.", "move", "take:1,2 8", "binary"),
        ("Go.", "value", "kayles 4", "binary"),
        ("This position is W. Is it?", "verdict", "3 4 5", "none"),
        ("The nim-sum is 2, so type it.", "value", "3 4 5", "none"),
        ("Take 2 from pile 1.", "move", "3 4 5", "none"),
        ("Make 1101.", "pack", "13", "none"),
        ("13 = 8 + 4 + 1.", "pack", "13", "none"),
        ("Bring back these 13 chips.", "unpack", "13", "none"),
        ("Take 2 chips from the pile of 3.", "move", "3 4 5", "none"),
        ("Remove two from the first heap.", "move", "3 4 5", "none"),
        ("Leave 1 4 5.", "move", "3 4 5", "none"),
        ("Take 2.", "move", "take:1-3 10", "none"),
        ("This is a losing position.", "verdict", "1 2 3", "none"),
        ("The nim-sum is 0.", "verdict", "1 2 3", "none"),
        ("3 xor 4 xor 5 = 2.", "value", "3 4 5", "none"),
    ] {
        let told = warnings(say, task, position, reveal);
        let is_told = matches!(&told[..], [one] if one.starts_with("line 2: this step gives"));
        assert!(is_told, "{say} {task} {position}: {told:?}");
    }
}

#[test]
fn a_step_that_only_helps_gets_none() {
    for (say, task, position, reveal) in [
        ("Go.", "verdict", "3 4 5", "binary"),
        ("Go.", "verdict", "take:1,2 8", "binary"),
        ("Go.", "play", "3 4 5", "sum"),
        ("Say whether it is W.", "verdict", "3 4 5", "none"),
        ("Ann says it is W.", "verdict", "3 4 5", "none"),
        ("Take 2 or 3 chips.", "move", "take:2,3 7", "none"),
        ("It is W or L.", "verdict", "3 4 5", "none"),
        ("The nim-sum is 25 in some games.", "value", "3 4 5", "none"),
        ("Take 2 from pile 3, or do better.", "move", "3 4 5", "none"),
    ] {
        assert_eq!(warnings(say, task, position, reveal), [""; 0], "{say}");
    }
}

#[test]
fn no_built_in_step_gives_its_answer_away() {
    for step in Lesson::course().iter().flat_map(|lesson| &lesson.steps) {
        assert_eq!(giveaway::giveaway(step), None, "{}", step.say);
    }
}

#[test]
fn a_quiz_file_has_only_questions_that_take_one_answer() {
    let open = |steps: &str| {
        let load = |path: &str| match path {
            "here/quiz.toml" => Ok(format!("title = 'Friday'\n[[step]]\nsay = 'So?'\n{steps}")),
            _ => Ok(
                "title = 'P'\n[[step]]\nsay = 'Go.'\nactivity = 'quiz'\nfile = 'quiz.toml'".into(),
            ),
        };
        Lesson::open("here/plan.toml", &load).map(|plan| plan.steps[0].to_string())
    };
    for steps in [
        "task = 'number'\nright = 3",
        "task = 'number'\nright = '3'",
        "task = 'verdict'\ndeal = '1..7 1..7'",
    ] {
        assert_eq!(open(steps).unwrap(), "Quiz: Friday");
    }
    for (steps, cause) in [
        ("", "step 1 cannot be in a quiz"),
        (
            "task = 'play'\nposition = '1 2'",
            "step 1 cannot be in a quiz",
        ),
        (
            "task = 'every-move'\nposition = '1 2'",
            "step 1 cannot be in a quiz",
        ),
        (
            "activity = 'quiz'\nfile = 'quiz.toml'",
            "cannot name another 'file'",
        ),
        ("task = 'number'", "needs its answer"),
        ("task = 'number'\nright = -1", "a whole number from 0"),
        ("task = 'number'\nright = 2.5", "a whole number from 0"),
    ] {
        let error = open(steps).unwrap_err();
        assert!(
            error.contains(cause) && error.contains("quiz.toml"),
            "{error}"
        );
    }
}
