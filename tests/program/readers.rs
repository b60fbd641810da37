//! Batches, graphs and lessons: whatever is skipped or guessed is said, and nothing is misread.

use std::fs;

use serde_json::json;

use crate::{finish, piped, run, with_file};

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
            run("analyze --batch -", input)
                .err
                .contains("look like counts"),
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
        ("2\n2\n4 1\n", "has 2 cases, but it ends after 1"),
        ("1\n3\n4 1\n", "case 1 is 1 number short"),
        (
            "1\n2\n4 1\n9\n",
            "line 4: 9 is extra: the first number says that the input has only 1 case",
        ),
        ("2\n2 1\n3 4\n2 2\n5 6", "line 3: case 1 ends in the middle"),
        (
            "1\n2\n1,000\n",
            "line 3: '000' could be binary, or part of the number before",
        ),
        (
            "1\n2\n1 000\n",
            "line 3: '000' could be binary, or part of the number before",
        ),
        ("1\n3\n4,,1,2\n", "line 3: cell 2 is empty"),
        ("1\n2\n4 x\n", "line 3: 'x' is not a number"),
        ("1\n9999999\n", "limit of 1,000,000"),
        ("", "must start with the number of cases"),
    ] {
        let judged = run("analyze --batch - --judge", input);
        assert_eq!((judged.status, judged.out.as_str()), (2, ""));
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
        assert_eq!(
            run.err.matches("could mean that the graph has").count(),
            1,
            "{arguments}"
        );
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
        "illegal: no arrow goes from start to start",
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
fn a_judges_cases_may_be_of_any_rule() {
    for (rule, positions) in [
        ("staircase", "staircase 5 7 2 5\nstaircase 4 1"),
        (
            "'misere take:1,2'",
            "misere take:1,2 5 7 2 5\nmisere take:1,2 4 1",
        ),
        ("wythoff", "wythoff 5 7 2 5\nwythoff 4 1"),
    ] {
        let judged = run(&format!("analyze --batch - --judge {rule}"), JUDGES_INPUT);
        assert_eq!(
            (judged.status, judged.out),
            (0, run("analyze --batch -", positions).out)
        );
    }
    let named = with_file(MAP, "analyze --batch - --judge graph:f.txt", JUDGES_INPUT);
    assert!(
        named.status == 2 && named.err.contains("have names"),
        "{}",
        named.err
    );
}

#[test]
fn a_batch_is_read_as_a_spreadsheet_saves_it() {
    let clean = run("analyze --batch -", "3 4 5\n1 2").out;
    for text in [
        "sep=,\n3,4,5\n1,2,\n,,",
        "\u{feff}\"sep=;\"\r\n\"3\";\"4\";\"5\"\r\n1;2;\r\n",
        "3\t4\t5\n1\t2\t",
        "\"3 4 5\",,\n\"1,2\",,",
        "| 3 | 4 | 5 |\n|---|---|---|\n| 1 | 2 | |",
        "heaps of 3, 4 and 5\n\t(1, 2)",
        "Pile 1,Pile 2,Pile 3\n3,4,5\n1,2",
        "My games, draft 2\nheap_a;heap_b;heap_c\n3;4;5\n1;2",
        "# pile1,pile2,...\nPile #1,Pile two,Pile III\n3,4,5\n1,2",
        "# Heaps, easy\n3,4,5\n1,2",
        "Position\n3, 4 and 5\n|:-:|\n1 2",
    ] {
        let batch = run("analyze --batch -", text);
        assert_eq!(
            (batch.status, &batch.out),
            (0, &clean),
            "{text:?}: {}",
            batch.err
        );
    }
}

#[test]
fn a_header_or_a_named_separator_says_what_the_cells_are() {
    for top in ["sep=,", "Pile 1,Pile 2"] {
        let batch = run("analyze --batch -", format!("{top}\n100,200"));
        assert!(batch.out.starts_with("nim 100 200:"), "{}", batch.err);
    }
    for (text, cause) in [
        (
            "Pile 1,Pile 2\n1,3,4",
            "this line has more cells than the header",
        ),
        (
            "#,Pile 1,Pile 2,Pile 3\n1,3,4,",
            "the header has a column that is not a pile",
        ),
        (
            "#\tPile 1\tPile 2\n1\t3\t4",
            "the header has a column that is not a pile",
        ),
        (
            "#\tA\tB\n1\t3\t4",
            "the header has a column that is not a pile",
        ),
        (
            "\"#\",\"A\",\"B\"\n\"1\",3,4",
            "the header has a column that is not a pile",
        ),
        (
            "\"#\",\"Pile 1\"\n1,3",
            "the header has a column that is not a pile",
        ),
        (
            "| # | A | B |\n| 1 | 3 | 4 |",
            "the header has a column that is not a pile",
        ),
        (
            "Row,Pile 1,Pile 2\n1,3,4",
            "the header has a column that is not a pile",
        ),
        (
            "Pile 1,Pile 2,Nim-sum\n3,4,7",
            "the header has a column that is not a pile",
        ),
        (
            "Pile 1,Pile sum\n3,3",
            "the header has a column that is not a pile",
        ),
        (",a,b\n0,3,4", "the header has a column that is not a pile"),
        (
            "# id,pile1,pile2\n1,3,4",
            "the header has a column that is not a pile",
        ),
        (
            "Pile 1;Pile 2\n1,5;",
            "this line and the header use different separators",
        ),
        ("sep=;\n1,500", "'1,500' could be one pile or several"),
    ] {
        let batch = run("analyze --batch -", text);
        assert!(
            batch.out.is_empty() && batch.err.contains(&format!("line 2: {cause}")),
            "{text:?}: {}",
            batch.err
        );
    }
    // With no header under them, bad lines at the top are no titles.
    let bad = run("analyze --batch - --json", "kayle 3\nbanana\n3 4").out;
    assert_eq!(
        Vec::from_iter(bad.lines().map(|line| &line[..9])),
        [r#"{"line":1"#, r#"{"line":2"#, r#"{"positio"#]
    );
}

#[test]
fn no_cell_of_a_batch_is_flattened() {
    for (line, cause) in [
        ("1\t3 4 5", "'3 4 5' is not one number"),
        ("1,\"3,4,5\"", "'3,4,5' is not one number"),
        ("1;3,4,5", "'3,4,5' is not one number"),
        ("1,(3,4,5)", "is not one number"),
        ("1, 3-4-5", "is not one number"),
        ("3,-4", "'-4' is negative"),
        ("3,,5", "cell 2 is empty"),
        ("\t3\t5", "cell 1 is empty"),
        ("3\t\t5", "cell 2 is empty"),
        ("nim\t3\t\t5", "cell 3 is empty"),
        ("1\t3 xor 4", "is not one number"),
        ("misere 1\t3 4", "is not one number"),
        ("1,nim 3 4", "first cell could be a row number"),
        ("1\tkayles 3", "first cell could be a row number"),
        ("1\tmisere\t3", "first cell could be a row number"),
        ("\"3", "a quote is not closed"),
        ("\"3\",\"\",\"5\"", "cell 2 is empty"),
        ("kayles,3,,5", "cell 3 is empty"),
        ("0.5\t1\t2", "'0.5' is not a whole number"),
    ] {
        let batch = run("analyze --batch -", line);
        assert_eq!((batch.status, batch.out.as_str()), (2, ""), "{line:?}");
        assert!(
            batch.err.contains("line 1: ") && batch.err.contains(cause),
            "{line:?}: {}",
            batch.err
        );
    }
}

#[test]
fn a_file_that_is_not_utf_8_is_refused_with_how_to_save_it() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("f.txt"), b"K\xb3os b\n").unwrap();
    for arguments in ["table graph:f.txt", "analyze --batch f.txt", "learn f.txt"] {
        let run = finish(piped(arguments, home.path()), "");
        assert!(
            run.status == 2 && run.err.contains("save it again as UTF-8"),
            "{arguments}: {}",
            run.err
        );
    }
}

#[test]
fn output_to_a_file_is_utf_8_in_any_locale_and_long_names_read_back() {
    let home = tempfile::tempdir().unwrap();
    let name = format!("Zoë, {}", "of the long name ".repeat(5).trim_end());
    fs::write(home.path().join("f.txt"), format!("\"{name}\",b\n")).unwrap();
    let position = format!("graph:f.txt \"{name}\"");
    let mut command = piped("analyze --batch -", home.path());
    command.env("LC_ALL", "C");
    let answer = finish(command, &position).out;
    assert!(answer.starts_with(&format!("{position}: W")), "{answer}");
}

#[test]
fn a_refused_argument_is_not_echoed_raw() {
    for arguments in [
        "daily --date 2027\u{9b}2J",
        "daily --date \u{202e}1",
        "play --vs \u{202e}",
        "\u{9b}2J",
        "play --\u{202e}",
    ] {
        let refused = run(arguments, "");
        assert_eq!(refused.status, 2);
        assert!(
            refused.err.is_ascii() && refused.err.contains("\\u{"),
            "{}",
            refused.err
        );
    }
}

#[test]
fn an_amount_beyond_every_pile_proves_no_period() {
    let table = run("table rule:{n-1;n-2^60} --json", "").json();
    assert_eq!(
        (&table["period"], &table["pattern"]["length"]),
        (&json!(null), &json!(2))
    );
}

#[test]
fn bit_operations_make_the_games_that_they_say() {
    let values =
        |rule: &str| run(&format!("table '{rule}' --to 70 --json"), "").json()["grundy"].clone();
    assert_eq!(
        values("rule:{n-k for k in 1..n if k&(k-1) == 0}"),
        values("take:1,2,4,8,16,32,64")
    );
    assert_eq!(
        values("rule:{k for k in 0..n-1 if n xor k == 1}"),
        values("rule:{n-1 if n%2 == 1}")
    );
    let negative = run("analyze 'rule:{n-1 if (n-3)&1 == 0} 5'", "");
    assert!(
        negative.status == 2 && negative.err.contains("on a negative number"),
        "{}",
        negative.err
    );
}

const STEP: &str = "title = 'T'\n[[step]]\nsay = 'S'\n";

#[test]
fn a_key_that_is_misplaced_or_has_no_effect_fails_the_check_and_is_noted_in_use() {
    for (keys, cause) in [
        (
            "position = '3 4'\n[step.words]\ntask = 'move'",
            "line 6: 'task' is read as a new word here; move it above [step.words]",
        ),
        (
            "[step.words]\nidea = 'I'",
            "line 5: 'idea' is read as a new word here; move it to the top",
        ),
        (
            "activity = 'quiz'\nposition = '3 4'",
            "line 2: this step's 'position' has no effect",
        ),
        (
            "task = 'move'\ndeal = '1-9'",
            "line 5: this 'deal' has no range",
        ),
        (
            "activity = 'train'\nreveal = 'sum'",
            "'reveal' has no effect",
        ),
        (
            "position = '3 4'\ntask = 'move'\nfirst = 'me'",
            "'first' has no effect",
        ),
    ] {
        for (arguments, status) in [("learn f.txt --check", 2), ("learn f.txt", 0)] {
            let run = with_file(&format!("{STEP}{keys}"), arguments, "");
            assert!(
                run.status == status && run.err.contains(cause),
                "{keys}: {}",
                run.err
            );
        }
    }
    for words in [
        "words.position = 'The piles.'",
        "[step.words]\n'position' = 'The piles.'",
    ] {
        let checked = with_file(&format!("{STEP}{words}"), "learn f.txt --check", "");
        assert_eq!((checked.status, checked.err.as_str()), (0, ""));
    }
}

#[test]
fn a_lessons_text_arrives_as_it_was_written_or_is_refused() {
    let saying = |say: &str, arguments: &str| {
        with_file(
            &format!("title = 'T'\n[[step]]\nsay = {say}"),
            arguments,
            "",
        )
    };
    for (say, escape) in [
        (r#""2 \times 3""#, r"'\times'"),
        (r#""a\neq b""#, r"'\neq'"),
        (r#""\frac{1}{2}""#, r"'\frac'"),
    ] {
        let refused = saying(say, "learn f.txt");
        assert!(
            refused.status == 2
                && refused
                    .err
                    .contains(&format!("line 3: {escape} would lose")),
            "{}",
            refused.err
        );
    }
    for (say, shown) in [
        (r"'2 \times 3'", r"2 \times 3"),
        (r#""2 \\times 3""#, r"2 \times 3"),
        (
            "\"\"\"\nOne:\n   two \\\n three\n\"\"\"",
            "One:\n  two three\n",
        ),
        (r#""one \ntwo""#, "one\n  two\n"),
        ("'می\u{200c}خواهم'", "می\u{200c}خواهم"),
    ] {
        let lesson = saying(say, "learn f.txt --plain").out;
        assert!(
            lesson.contains(&format!("step 1 of 1: {shown}")),
            "{lesson}"
        );
    }
    let sheet = saying(r#""one\ntwo""#, "worksheet --lesson f.txt").out;
    assert!(sheet.contains("     one\n     two\n"), "{sheet}");
}

#[test]
fn a_lesson_has_one_limit_on_its_size_and_one_on_its_work() {
    let long = with_file(
        &format!("title = 'T'\n{}", "[[step]]\nsay = 'S'\n".repeat(500_000)),
        "learn f.txt --check",
        "",
    );
    assert!(
        long.status == 2 && long.err.contains("limit of 1 MB"),
        "{}",
        long.err
    );

    let step = |number| {
        format!(
            "[[step]]\nsay = 'S'\nposition = 'rule:{{n/2 for k in 1..{}}} 1000'\n",
            20_000 - number
        )
    };
    let steps = String::from_iter((0..100).map(step));
    let slow = with_file(&format!("title = 'T'\n{steps}"), "learn f.txt --check", "");
    assert_eq!(
        (slow.status, slow.err.lines().count()),
        (2, 1),
        "{}",
        slow.err
    );
    assert!(
        slow.err
            .contains("the lesson is past the limit of 2,000,000,000 steps"),
        "{}",
        slow.err
    );
}

#[test]
fn a_lesson_does_not_read_large_graphs_without_end() {
    let home = tempfile::tempdir().unwrap();
    fs::write(
        home.path().join("g"),
        format!("1 0\n{}", format!("# {}\n", "x".repeat(900_000)).repeat(10)),
    )
    .unwrap();
    let step = |path: &str| format!("[[step]]\nsay = 'S'\nposition = 'graph:{path} 1'\n");
    fs::write(
        home.path().join("f.txt"),
        format!(
            "title = 'T'\n{}",
            ["g", "g", "./g", "././g"].map(step).concat()
        ),
    )
    .unwrap();
    let checked = finish(piped("learn f.txt --check", home.path()), "");
    assert_eq!((checked.status, checked.err.lines().count()), (2, 1));
    assert!(
        checked.err.contains("line 13: ") && checked.err.contains("limit of 16 MB"),
        "{}",
        checked.err
    );
}

#[test]
fn a_misere_table_says_what_is_periodic() {
    for (rule, outcomes) in [
        ("take:1,2", "W and L repeat too"),
        ("octal:0.137", "may not have that period"),
    ] {
        let table = run(&format!("table {rule} --misere"), "").out;
        assert!(
            table.contains("The normal-play values have period"),
            "{table}"
        );
        assert!(table.contains(outcomes), "{table}");
    }
}

#[test]
fn a_comment_with_tabs_is_no_header() {
    let clean = run("analyze --batch -", "3 4").out;
    for text in ["#\t5\t6\n3\t4", "#\tmy notes\n3\t4", "#\tone\ttwo\n3 4"] {
        let batch = run("analyze --batch -", text);
        assert_eq!((batch.status, &batch.out), (0, &clean), "{text:?}");
    }
}

#[test]
fn every_row_is_refused_under_a_header_that_numbers_them() {
    for header in ["#\tA\tB", "# id\tpile1\tpile2", "No.\tPile 1\tPile 2"] {
        let batch = run("analyze --batch -", format!("{header}\n1\t3\t4\n2\t5\t6"));
        assert_eq!((batch.status, batch.out.as_str()), (2, ""), "{header}");
        assert_eq!(
            batch.err.matches("that is not a pile").count(),
            2,
            "{header}"
        );
    }
}
