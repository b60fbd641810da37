//! What people type, what is refused, and round trips.

use nimsum::game::{Convention, Position};
use proptest::prelude::*;
use rand::prelude::{SeedableRng, StdRng};

use crate::brute_force::{random_sum, to_position};
use crate::{position, seeded};

#[test]
fn the_forms_that_people_type() {
    for typed in [
        "3,4,5",
        "3, 4, 5",
        "(3, 4, 5)",
        "[3,4,5]",
        "3;4;5",
        "3-4-5",
        "3 – 4 – 5",
        "0b11 0x4 0b101",
        "NIM 3\t4\u{a0}5",
        "nim(3,4,5)",
        "Nim: 3 + 4 + 5 # a classic",
        "\u{feff}\"3\",\"4\",\"5\",,\r\n",
        "３，４，５",
        "*3 + *4 + *5",
        "nim *3 *4, *5 #WHY?",
        "3 ⊕ 4 ⊕ 5",
        "3 xor 4 XOR 5",
        "heaps of 3, 4 and 5",
        "Piles: 3, 4, and 5",
        "(3) (4) (5)",
        "(3) + (4, 5)",
        "3.0,4.00,5E+00",
    ] {
        assert_eq!(position(typed).to_string(), "nim 3 4 5", "{typed}");
    }
    for (typed, printed) in [
        ("Misère 1-3-5-7", "misere nim 1 3 5 7"),
        ("MISE\u{300}RE 1", "misere nim 1"),
        ("nim 3 kayles 7 take:2,1 8", "nim 3 + kayles 7 + take:1,2 8"),
        ("take: 1, 2, 3, 7 21", "take:1-3,7 21"),
        ("take:{1, 3} 8", "take:1,3 8"),
        ("take:1,500 1_000", "take:1,500 1000"),
        ("[1,500] 3,4,500", "nim 1 500 3 4 500"),
        ("octal:.1370 5", "octal:0.137 5"),
        ("S(1,2) 21", "take:1,2 21"),
        (
            "S = {1 3 4} 8 + subtraction(2) 5",
            "take:1,3,4 8 + take:2 5",
        ),
        ("take: 2 21", "take:2 21"),
        ("0.137 9", "octal:0.137 9"),
        ("misere .77 5 + ·07 3", "misere octal:0.77 5 + octal:0.07 3"),
        ("octal:0·137 9", "octal:0.137 9"),
        ("nim(3) kayles(4)", "nim 3 + kayles 4"),
        ("kayles row of 7 and row of 3", "kayles 7 3"),
        ("kayles 4 + *3", "kayles 4 + nim 3"),
        ("1e6 0x1E+5 0.0", "nim 1000000 30 5 0"),
        ("100 101 110", "nim 100 101 110"),
        ("wythoff (3,5) (1,2)", "wythoff 3 5 1 2"),
        ("GRAPH:@River 9", "graph:@river 9"),
        ("wythoff 3-5 1-2", "wythoff 3 5 1 2"),
        ("wythoff 3 5 + 1 2", "wythoff 3 5 1 2"),
        ("Fibonacci Nim 20", "fibonacci 20 19"),
        ("mock turtles 3 5", "mock 3 5"),
        (
            "lasker's nim 2 5 + Grundy’s game 7",
            "lasker 2 5 + grundy 7",
        ),
        ("silver dollar 3, 6 and 8", "dollar 3 6 8"),
        (
            "Turning-Turtles THT + dawsons chess 4",
            "turtles 2 + dawson 4",
        ),
        ("wythoff's game (3, 5) + nim 2", "wythoff 3 5 + nim 2"),
        ("Moore's Nim:2 3 5", "moore:2 3 5"),
        ("green hackenbush:@tree", "hackenbush:@tree"),
    ] {
        assert_eq!(position(typed).to_string(), printed);
    }
}

#[test]
fn a_refusal_quotes_the_cause() {
    for (typed, words) in [
        ("-3", "'-3' is negative"),
        ("3 -4", "'-4' is negative"),
        ("2.5", "'2.5' is not a whole number"),
        ("1,500", "write '1500' or '1 500'"),
        ("１，５００", "one pile or several"),
        ("3, - 4", "'-' is not a number"),
        ("take:1 ,3 10", "unclear"),
        (
            "1 000",
            "'000' could be binary, or part of the number before it",
        ),
        ("kayle 3", "did you mean 'kayles 3'?"),
        ("3 0.5 4", "'0.5' is not a whole number"),
        ("3 *5", "'*5' is not a number"),
        ("1e9+7", "'1e9+7' is not a number"),
        ("1e3-1", "'1e3-1' is not a number"),
        ("3,####,4", "'####' is an error value from a spreadsheet"),
        ("3 * 5", "'*' is not a number"),
        ("3 heaps of 5", "could be a count and not a size"),
        ("pile 1: 3", "'pile' is not a rule"),
        ("take:1,2 and 3 21", "'and' is not a rule"),
        ("3 4 2) 5 6", "after '2' was never opened"),
        ("3,#N/A,5", "'#N/A' is an error value from a spreadsheet"),
        ("3 #REF! 5", "'#REF!' is an error value from a spreadsheet"),
        ("take:0 3", "'take:0' lists 0"),
        ("take 3", "as in take:1-3"),
        ("take:1,2, 8 9", "unclear"),
        ("take:3-1 5", "runs backward"),
        ("take:1,3-1000001 5", "1,000,000 for an amount"),
        ("octal:0.8 3", "has '8'"),
        ("wythoff 1 2 3", "2 numbers for each pile"),
        ("kayles", "needs the size"),
        ("wythoff 3 + 5", "could finish a pile or start another"),
        ("wythoff (3) (5)", "could finish a pile"),
        ("wythoff 1 2 3 ⊕ 5", "could finish a pile"),
        ("staircase 1 2 + 3", "or start a new pile"),
        ("staircase (1, 2) (3, 4)", "or start a new pile"),
        ("dollar 1 2; 3 4", "or start a new pile"),
        ("dollar 1-4", "end a range"),
        (
            "0.5 1.0 2.0",
            "'1.0' and the octal code before it look like a list of decimals",
        ),
        ("dawson's kayles 5", "''s' is not a number"),
        ("take:1 - 3 20", "'-' is not a number"),
        ("3,,5", "an empty cell before '5'"),
        (",3,5", "an empty cell"),
        ("kayles 3; ;5", "an empty cell"),
        ("take: 1 2 3 21", "unclear where the amounts end"),
        ("take: 1 2 3; 21", "unclear where the amounts end"),
        ("1) 1 4 5", "if that is an exercise number, leave it out"),
        ("(1) 1 4 5", "could be an exercise number"),
        ("(1) kayles 3", "could be an exercise number"),
        ("misere ( 1 ) 3 4", "could be an exercise number"),
        ("[1] (3, 4)", "leave out any numbering"),
        ("kayles (1) 7", "could be an exercise number"),
        ("1 - 3-4-5", "leave out any numbering"),
        ("3 4 5 - 2", "leave out any numbering"),
        ("wythoff 1 - 3 4 5", "leave out any numbering"),
        ("01 3 4", "no leading 0"),
        ("2,50E+06", "decimal comma"),
        ("rows 3, size 5", "could be a count and not a size"),
        ("staircase 1 2 and 3 4", "start a new pile"),
        ("2 - 1 4 5", "leave out any numbering"),
        ("12. kayles 4", "'12.' is not a number"),
        ("1: 3 4", "'1:' is not a number"),
        ("Q3: 1 4 5", "'Q' is not a rule"),
        ("011 100", "could be binary"),
        ("*011 + *100", "could be binary"),
        ("7 2 500 000", "part of the number before it"),
        ("250 000", "part of the number before it"),
        ("1,00,000", "part of the number before it"),
        ("12,00", "part of the number before it"),
        ("2005-03-04", "part of the number before it"),
        ("1,234.00", "one pile or several"),
        ("3.000", "thousands or decimals"),
        ("1'000", "is not a number"),
        ("10^6", "'10^6' is not a number"),
        ("10 ^ 6", "'^' is not a number"),
        ("1.23457E+11", "rounded by a spreadsheet"),
        ("", "at least one pile"),
        ("1000000000000000001", "10^18"),
        ("99999999999999999999999", "10^18"),
        ("graph:@river 77", "'77' is not a vertex"),
        ("graph:map.txt 1", "only built-in graphs"),
        (r#"graph:"" 1"#, "is empty"),
        ("3 \u{1b}[2J", r"'\u{1b}'"),
    ] {
        let error = typed.parse::<Position>().unwrap_err().to_string();
        assert!(error.contains(words), "{typed}: {error}");
    }
}

#[test]
fn a_line_is_refused_as_soon_as_it_passes_a_limit() {
    let piles = "nim 7 + ".repeat(1_000_002) + "banana";
    let evens = String::from_iter((1..999).map(|half| format!("{},", 2 * half)));
    let rules = (2_000..5_000).map(|last| format!("take:{evens}{last} 1 "));
    let too_many = format!("take:{evens}3000,3002,3004 1");
    for (line, limit) in [
        (piles, "1,000,000 piles"),
        (rules.collect(), "64 MB"),
        (too_many, "1,000 amounts or ranges"),
    ] {
        let error = line.parse::<Position>().unwrap_err().to_string();
        assert!(error.contains(limit), "{error}");
    }
}

#[test]
fn a_name_is_quoted_only_where_it_must_be() {
    let read = |text: &str| {
        let edges = "start,nim\nnim,New York\nnim,xor\nstart,7\n7,nim\n\"Lee, \"\"Ann\"\"\",nim";
        Position::parse_with(text, |_| Ok(edges.into()))
    };
    for (typed, printed) in [
        ("graph:g START, 7", "graph:g start 7"),
        ("graph:g nim + nim 3", r#"graph:g "nim" + nim 3"#),
        ("graph:g start nim 3", "graph:g start + nim 3"),
        ("graph:g 'nim' 7", r#"graph:g "nim" 7"#),
        ("graph:g New York and start", r#"graph:g "New York" start"#),
        ("graph:g start xor", r#"graph:g start "xor""#),
        ("vertices:g none", "vertices:g none"),
        (r#"graph:g 'lee, "ann"'"#, r#"graph:g "Lee, ""Ann""""#),
        (r#"vertices:g "xor" start"#, r#"vertices:g start "xor""#),
    ] {
        let position = read(typed).unwrap();
        assert_eq!(position.to_string(), printed);
        assert_eq!(read(printed), Ok(position));
    }
    let error = read("graph:g 0").unwrap_err().to_string();
    assert!(error.starts_with("'0' is not a vertex"), "{error}");
}

#[test]
fn a_cycle_is_refused_and_shown() {
    for (edges, cycle) in [
        ("0 1\n1 2\n2 3\n3 1", "1 -> 2 -> 3 -> 1"),
        ("0 4\n4 4", "4 -> 4"),
        ("a b\nb a", "a -> b -> a"),
    ] {
        let error = Position::parse_with("graph:g 0", |_| Ok(edges.into()))
            .unwrap_err()
            .to_string();
        assert!(error.contains(&format!("cycle, {cycle},")), "{error}");
    }
}

#[test]
fn a_path_keeps_its_case_and_is_quoted_when_it_must_be() {
    for text in ["graph:Maps/A.txt 1", r#"graph:"My ""best"" map.csv" 1"#] {
        assert_eq!(
            Position::parse_with(text, |_| Ok("1 0".into()))
                .unwrap()
                .to_string(),
            text
        );
    }
}

/// A pattern for text made from the pieces of the notation.
const NEAR_POSITIONS: &str = concat!(
    r"(nim|take:|octal:|0\.|wythoff|graph:|@river|misère|",
    r##"[0-9]{1,3}|[ ]{1,2}|[-,;:(){}"#é]){0,10}"##,
);

proptest! {
    #![proptest_config(seeded(1_000))]

    #[test]
    fn a_printed_position_reads_back(seed: u64, misere: bool) {
        let convention = if misere { Convention::Misere } else { Convention::Normal };
        let original = to_position(&random_sum(&mut StdRng::seed_from_u64(seed)), convention);
        let read = Position::parse_with(&original.to_string(), |path| Ok(path.replace('/', "\n")));
        prop_assert_eq!(read, Ok(original));
    }

    #[test]
    fn whatever_parses_prints_as_itself(text in NEAR_POSITIONS) {
        if let Ok(parsed) = text.parse::<Position>() {
            prop_assert_eq!(position(&parsed.to_string()), parsed);
        }
    }
}
