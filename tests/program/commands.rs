//! Printed output, plain modes and exit statuses. Scripts rely on all of these.

use std::io::Read;

use serde_json::json;

use crate::{finish, piped, run};

#[test]
fn analyze_json() {
    let expected = concat!(
        r#"{"position":"nim 3 4 5","misere":false,"outcome":"W","grundy":2,"#,
        r#""winning_move_count":1,"more":false,"#,
        r#""winning_moves":[{"pile":1,"from":[3],"to":[1],"text":"take 2 from pile 1"}]}"#,
    );
    assert_eq!(run("analyze --json 3,4,5", "").out, format!("{expected}\n"));
    assert_eq!(
        run("analyze --json kayles 7", "").json()["winning_moves"][0]["to"],
        json!([3, 3])
    );
    assert_eq!(
        run("analyze --json wythoff 3 6", "").json()["winning_moves"][0]["from"],
        json!([3, 6])
    );
    assert_eq!(
        run("analyze --json wythoff 5000 5001", "").json()["grundy"],
        json!(null)
    );
    assert_eq!(
        run("analyze --json --misere 1", "").json()["position"],
        "misere nim 1"
    );
}

#[test]
fn numbers_past_2_to_the_53_are_strings_and_moves_stop_at_1000() {
    assert_eq!(
        run("analyze --json 9007199254740992", "").json()["grundy"],
        json!(9_007_199_254_740_992_u64)
    );
    assert_eq!(
        run("analyze --json 9007199254740993", "").json()["grundy"],
        "9007199254740993"
    );
    let huge = run("analyze --json kayles 1000000000000000000", "").json();
    assert_eq!(
        (
            huge["winning_moves"].as_array().unwrap().len(),
            &huge["more"]
        ),
        (1_000, &json!(true))
    );
}

#[test]
fn a_batch_goes_on_past_a_bad_line() {
    let batch = run(
        "analyze --batch - --json",
        "\u{feff}# piles\r\n3 4 5\r\n\r\nkayle 2\r\n\"1,1\"\r\n",
    );
    let lines: Vec<serde_json::Value> = batch
        .out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(
        (
            batch.status,
            &lines[0]["outcome"],
            &lines[1]["line"],
            &lines[2]["outcome"]
        ),
        (2, &json!("W"), &json!(4), &json!("L"))
    );
}

#[test]
fn a_million_piles_work_and_one_more_is_refused() {
    assert_eq!(
        run("analyze --batch - --json", "7 ".repeat(999_999) + "1").json()["grundy"],
        6
    );
    assert!(
        run("analyze --batch - --json", "7 ".repeat(1_000_001)).json()["error"]
            .as_str()
            .unwrap()
            .contains("1,000,000 piles")
    );
}

#[test]
fn bad_input_gets_one_sentence_and_status_2() {
    for (arguments, words) in [
        ("analyze -3", "negative"),
        ("analyze", "give a position"),
        ("analyze squares 1000001", "10^6"),
        (
            "analyze graph:nowhere.txt 1",
            "cannot read the graph 'nowhere.txt'",
        ),
        ("analyze --batch nowhere.txt", "cannot read 'nowhere.txt'"),
        ("play 1001", "limit of 1,000"),
        (
            "play 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1",
            "limit of 20",
        ),
        ("table kayles 3", "not a rule by itself"),
        (
            "table 'rule:{(a,b,c): (a-1,b,c)}' --to 200",
            "limited to 99 apart",
        ),
        ("table nim --from 5 --to 4", "beyond"),
        ("table nim --to 100000000", "10,000,000 rows"),
        ("learn miror", "did you mean 'mirror'?"),
        ("learn workshop --position '3 4'", "one pile of at most 30"),
        ("play 'octal:0.(7)' 900", "20,000 moves on a board"),
        ("serve --code ' '", "use --open"),
    ] {
        let refused = run(arguments, "");
        assert_eq!(
            (
                refused.status,
                refused.out.as_str(),
                refused.err.lines().count()
            ),
            (2, "", 1),
            "{arguments}: {}",
            refused.err
        );
        assert!(refused.err.contains(words), "{arguments}: {}", refused.err);
    }
}

#[test]
fn a_graph_file_may_have_spaces_in_its_name_and_be_utf_16() {
    let home = tempfile::tempdir().unwrap();
    let bytes: Vec<u8> = "\u{feff}From\tTo\r\n2\t1\r\n2\t0\r\n1\t0\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    std::fs::write(home.path().join("My Map.txt"), bytes).unwrap();
    let report = finish(
        piped("analyze --json 'graph:My Map.txt' 2", home.path()),
        "",
    )
    .json();
    assert_eq!(
        (&report["position"], &report["grundy"]),
        (&json!("graph:\"My Map.txt\" 2"), &json!(2))
    );
}

#[test]
fn tables() {
    let three = run("table 'rule:{(a,b,c): (a-1,b,c)}' --to 1 --csv", "").out;
    assert!(three.starts_with("first,second,third,outcome,grundy\n0,0,0,L,0\n0,0,1,L,0\n"));
    let too_large = run("table 'rule:{(a,b,c): (a-1,b,c)}' --from 5000000000000", "").err;
    assert!(too_large.contains("for each of 3 numbers"), "{too_large}");
    let expected = concat!(
        r#"{"rule":"take:1,2","misere":false,"from":0,"outcomes":"LWWLWWL","#,
        r#""grundy":[0,1,2,0,1,2,0],"period":{"start":0,"length":3}}"#,
    );
    assert_eq!(run("table take:1,2 --to 6 --json", "").out.trim(), expected);
    assert_eq!(
        run("table take:1,2 --from 7 --to 8 --misere --csv", "").out,
        "pile,outcome,grundy\n7,L,1\n8,W,2\n"
    );
    assert_eq!(
        run("table wythoff --to 2 --json", "").json()["outcomes"],
        "LWWWWLWLW"
    );
    assert_eq!(
        run("table graph:@diamond --json --misere", "").json()["outcomes"],
        "WLWLWW"
    );
    assert_eq!(
        run(
            "table kayles --from 999999999999999999 --to 1000000000000000000 --json",
            ""
        )
        .json()["grundy"],
        json!([8, 1])
    );
}

#[test]
fn a_wild_misere_table_agrees_with_analyze() {
    let piles: String = (0..=24)
        .map(|pile| format!("misere octal:0.137 {pile}\n"))
        .collect();
    let verdicts: String = run("analyze --batch -", piles)
        .out
        .lines()
        .map(|line| line.split(": ").nth(1).unwrap()[..1].to_owned())
        .collect();
    assert_eq!(
        run("table octal:0.137 --to 24 --misere --json", "").json()["outcomes"],
        verdicts
    );
}

/// The periods of OEIS A002186, A002187 and A071472.
#[test]
fn published_periods_are_proved_and_no_others() {
    for (rule, start, length) in [
        ("kayles", 71, 12),
        ("octal:0.137", 52, 34),
        ("octal:0.156", 3_479, 349),
    ] {
        assert_eq!(
            run(&format!("table {rule} --json"), "").json()["period"],
            json!({"start": start, "length": length})
        );
    }
    for rule in ["nim", "squares", "octal:0.6"] {
        assert_eq!(
            run(&format!("table {rule} --to 1000 --json"), "").json()["period"],
            json!(null)
        );
    }
}

#[test]
fn output_piped_to_head_ends_quietly() {
    for format in ["", "--json", "--csv"] {
        let mut child = piped(
            &format!("table kayles --to 500000 {format}"),
            &std::env::temp_dir(),
        )
        .spawn()
        .unwrap();
        child
            .stdout
            .take()
            .unwrap()
            .read_exact(&mut [0; 10])
            .unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), output.stderr.len()),
            (Some(0), 0),
            "{format}"
        );
    }
}

fn labelled<'a>(text: &'a str, label: &str) -> Vec<&'a str> {
    text.lines()
        .filter_map(|line| line.strip_prefix(label))
        .collect()
}

#[test]
fn a_plain_game() {
    let game = run("play --plain 1 2", "3 1\n2 5\nwhat\n2 1\n1 1\n2 1\n");
    assert_eq!(
        labelled(&game.out, "position: ")[..2],
        ["nim 1 2", "nim 1 1"]
    );
    assert_eq!(
        (
            game.status,
            game.out.lines().last(),
            game.out.contains('\x1b')
        ),
        (0, Some("winner: you"), false)
    );
    assert!(labelled(&game.out, "illegal: ")[1].contains("has only 2"));

    let split = run(
        "play kayles 7 + wythoff 2 3 --vs human",
        "1 -> 4 2\n3 -> 1 2\nundo\n",
    );
    assert_eq!(
        labelled(&split.out, "position: ")[1..],
        [
            "kayles 4 2 + wythoff 2 3",
            "kayles 4 2 + wythoff 1 2",
            "kayles 4 2 + wythoff 2 3"
        ]
    );
    assert_eq!(
        (split.status, labelled(&split.out, "winner: ").len()),
        (0, 0)
    );

    assert_eq!(
        labelled(&run("play 5 --first ask", "computer\n").out, "winner: "),
        ["computer"]
    );
    assert_eq!(
        labelled(&run("play misere 1 3 5 7 --watch", "").out, "winner: "),
        ["player 2"]
    );
}

#[test]
fn a_seed_repeats_a_game_a_drill_and_a_worksheet() {
    for command in [
        "play 9 13 21 30 --watch",
        "drill --count 5 --bits 8",
        "worksheet --html",
    ] {
        let [first, again, other] =
            [1, 1, 2].map(|seed| run(&format!("{command} --seed {seed}"), "0\n".repeat(5)).out);
        assert!(first == again && first != other, "{command}");
    }
}

#[test]
fn a_worksheet_keeps_its_right_answers_on_another_sheet() {
    let text = run("worksheet --kinds xor --count 6 --bits 6 --seed 3", "").out;
    let (sheet, key) = text.split_once('\x0c').unwrap();
    let pairs = sheet
        .lines()
        .filter_map(|line| line.split("Answer").next()?.trim().split_once(" xor "));
    let expected: Vec<String> = pairs
        .map(|(a, b)| (a.parse::<u64>().unwrap() ^ b.parse::<u64>().unwrap()).to_string())
        .collect();
    let given: Vec<&str> = key
        .lines()
        .filter_map(|line| Some(line.split_once(". ")?.1))
        .collect();
    assert_eq!(
        (given.len(), given),
        (6, expected.iter().map(String::as_str).collect())
    );
}

#[test]
fn a_teachers_lesson_is_checked_and_an_error_names_its_line() {
    let home = tempfile::tempdir().unwrap();
    let check = |position: &str| {
        std::fs::write(
            home.path().join("own.toml"),
            format!(
                "title = 'Own'\n[[step]]\nsay = 'Win.'\ntask = 'move'\nposition = '{position}'"
            ),
        )
        .unwrap();
        finish(piped("learn own.toml --check", home.path()), "")
    };
    assert_eq!(check("3 4").out, "file own.toml: Own (1 step)\n");
    assert!(check("3 3").err.contains("line 5: this position is L"));
}

#[test]
fn completions_and_the_man_page_know_the_flags() {
    assert!(run("completions zsh", "").out.contains("--headless"));
    assert!(run("man", "").out.contains(r"\-\-headless"));
}
