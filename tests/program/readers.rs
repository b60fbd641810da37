//! Batches, graphs and lessons: whatever is skipped or guessed is said, and nothing is misread.

use serde_json::json;

use crate::{run, with_file};

const JUDGES_INPUT: &str = "2\n4\n5 7 2 5\n2\n4 1\n";
const MAP: &str = "start mid\nmid end\nstart end\n";

#[test]
fn a_file_given_as_a_position_points_to_batch() {
    for run in [
        with_file("3 4", "analyze f.txt", ""),
        run("analyze f.txt", ""),
    ] {
        assert_eq!(run.status, 2);
        assert!(
            run.err.contains("'nimsum analyze --batch f.txt'"),
            "{}",
            run.err
        );
    }
}

#[test]
fn a_judges_input_is_noted_and_has_a_flag() {
    let as_lines = run("analyze --batch -", JUDGES_INPUT);
    assert_eq!((as_lines.status, as_lines.out.lines().count()), (0, 5));
    assert!(as_lines.err.contains("--judge"), "{}", as_lines.err);
    for input in [
        "3\n3 4 5\n",
        "3\n1 2 3\n2\n4 1\n0\n",
        "3 1 2 3\n2 4 1\n",
        "2\n1 2 3\n4 5 6\n",
    ] {
        assert!(
            run("analyze --batch -", input).err.contains("could count"),
            "{input:?}"
        );
    }
    assert_eq!(run("analyze --batch -", "2\n4\n5 7 2\n1\n").err, "");

    let cases = run("analyze --batch -", "5 7 2 5\n4 1\n").out;
    for input in [JUDGES_INPUT, "2 4 5 7\r\n2 5 # first\r\n\r\n2 4 1"] {
        let judged = run("analyze --batch - --judge", input);
        assert_eq!(
            (judged.status, &judged.out, judged.err.as_str()),
            (0, &cases, "")
        );
    }
}

#[test]
fn counts_that_do_not_fit_are_refused() {
    for (input, cause) in [
        ("2\n2\n4 1\n", "ends after 1 of the 2 cases"),
        ("1\n3\n4 1\n", "1 pile short of the end of case 1"),
        ("1\n2\n4 1 9\n", "line 3: '9' comes after the 1 case"),
        ("1\n2\n4 x\n", "line 3: 'x' is not a number"),
        ("1\n9999999\n", "limit of 1,000,000"),
        ("", "no count of cases"),
    ] {
        let judged = run("analyze --batch - --judge", input);
        assert_eq!(judged.status, 2);
        assert!(judged.err.contains(cause), "{input:?}: {}", judged.err);
    }
}

#[test]
fn a_spreadsheets_error_in_a_batch_is_no_comment() {
    let batch = run(
        "analyze --batch -",
        "```\n#REF!,4,5\n3,#N/A,5\n#NOTE! see below\n1,2\n```\n",
    );
    assert_eq!((batch.status, batch.out.lines().count()), (2, 1));
    assert!(batch.err.contains("line 2: '#REF!'"), "{}", batch.err);
    assert!(batch.err.contains("line 3: '#N/A'"), "{}", batch.err);
}

#[test]
fn a_long_batch_keeps_its_order_and_its_line_numbers() {
    let is_bad = |line: u64| line.is_multiple_of(37_001);
    let text = |line: u64| match line {
        _ if is_bad(line) => "banana\n".into(),
        _ if line.is_multiple_of(10) => "# a comment\n".into(),
        _ => format!("{line} 1 1\n"),
    };
    let lines = 1..100_000;
    let batch = with_file(
        &String::from_iter(lines.clone().map(text)),
        "analyze --batch f.txt --json",
        "",
    );
    let mut answers = batch.out.lines();
    for line in lines.filter(|line| !line.is_multiple_of(10)) {
        let start = if is_bad(line) {
            format!(r#"{{"line":{line},"#)
        } else {
            format!(r#"{{"position":"nim {line} 1 1","#)
        };
        assert!(answers.next().unwrap().starts_with(&start), "{start}");
    }
    assert_eq!((answers.next(), batch.status), (None, 2));
}

#[test]
fn every_command_says_what_it_guessed_of_a_graph_once() {
    for (arguments, input) in [
        ("analyze graph:f.txt 1", ""),
        ("table graph:f.txt --json", ""),
        ("play graph:f.txt 1", ""),
        ("analyze --batch -", "graph:f.txt 1\ngraph:f.txt 2\n"),
    ] {
        let run = with_file("5 3\n1 2\n2 3\n3 4\n", arguments, input);
        assert_eq!(run.status, 0);
        assert_eq!(run.err.matches("could be counts").count(), 1, "{arguments}");
    }
    for name in ["diamond", "river", "divisors", "ring", "grid", "petersen"] {
        assert_eq!(run(&format!("analyze vertices:@{name}"), "").err, "");
    }
}

#[test]
fn an_undirected_graph_is_sent_to_the_game_that_has_one() {
    let file = "Source,Target,Type\n1,2,Undirected\n";
    let refused = with_file(file, "analyze graph:f.txt 1", "");
    assert!(
        refused.status == 2 && refused.err.contains("vertices:"),
        "{}",
        refused.err
    );
    assert_eq!(with_file(file, "analyze vertices:f.txt", "").status, 0);
}

#[test]
fn names_are_strings_in_json_and_stand_in_tables() {
    let report = with_file(MAP, "analyze --json graph:f.txt start", "").json();
    let text = "move token 1 from start to end";
    let moves = json!([{"pile": 1, "from": ["start"], "to": ["end"], "text": text}]);
    assert_eq!(report["winning_moves"], moves);
    let table = with_file(MAP, "table graph:f.txt --json", "").json();
    assert_eq!(table["vertices"], json!(["end", "mid", "start"]));
    let csv = with_file(MAP, "table graph:f.txt --csv", "").out;
    assert_eq!(csv, "vertex,outcome,grundy\nend,L,0\nmid,W,1\nstart,W,2\n");
    let report = with_file("a b\nb c\nc d\nd e", "analyze --json vertices:f.txt", "").json();
    assert_eq!(report["winning_moves"][0]["to"], json!(["a", "e"]));
}

#[test]
fn a_plain_game_is_played_by_name() {
    let token = with_file(MAP, "play graph:f.txt start", "1 -> 0\n1 -> start\nEND\n").out;
    for line in [
        "token 1 can go to end or mid",
        "illegal: there is no vertex '0'",
        "illegal: there is no edge from start to start",
        "winner: you",
    ] {
        assert!(token.contains(line), "{token}");
    }
    let deletion = with_file(
        "Oslo,New York\nNew York,Rome",
        "play vertices:f.txt",
        "delete new york\n",
    );
    assert!(deletion.out.ends_with("winner: you\n"), "{}", deletion.out);
}

#[test]
fn a_lesson_says_what_it_ignores() {
    let lesson =
        "title = 'T'\n[[step]]\nsay = 'S'\nposition = '3 4'\ntask = 'move'\nfirst = 'me'\n";
    let checked = with_file(lesson, "learn f.txt --check", "");
    assert_eq!(checked.status, 0);
    assert!(
        checked
            .err
            .contains("line 2: this step's 'first' is ignored"),
        "{}",
        checked.err
    );
}

#[test]
fn a_misere_table_says_what_is_periodic() {
    for (rule, outcomes) in [
        ("take:1,2", "outcomes repeat too"),
        ("octal:0.137", "no claim"),
    ] {
        let table = run(&format!("table {rule} --misere"), "").out;
        assert!(
            table.contains("The normal-play values have period"),
            "{table}"
        );
        assert!(table.contains(outcomes), "{table}");
    }
}
