//! What could mean two things is refused, and every form that a refusal offers works.

use nimsum::game::{ParseError, Position};
use proptest::prelude::*;

use crate::seeded;

fn read(text: &str) -> Result<Position, ParseError> {
    Position::parse_with(text, |path| match path {
        "map" => Ok("start,mid\nmid,nim\nmid,New York".into()),
        _ => Err(std::io::ErrorKind::NotFound.into()),
    })
}

/// What a reader of the message would type next.
fn offers(error: &ParseError) -> Vec<String> {
    let message = error.to_string();
    let quoted = if let Some((_, only)) = message.rsplit_once("; did you mean '") {
        only.strip_suffix("'?")
    } else if let Some((_, several)) = message.rsplit_once("; write '") {
        several.strip_suffix('\'')
    } else {
        return Vec::new();
    };
    let quoted = quoted.unwrap().replace("' or '", "', '");
    quoted.split("', '").map(String::from).collect()
}

#[test]
fn each_meaning_is_offered_as_a_whole_position() {
    for (typed, meanings) in [
        ("take: 1 2 3 21", &["take:1,2,3 21", "take:1 2 3 21"][..]),
        (
            "misere take 1 2 21",
            &["misere take:1,2 21", "misere take:1 2 21"],
        ),
        ("take: 1 2 3; 21", &["take:1,2,3 21", "take:1 2 3 21"]),
        ("take:13-14,3-1 5", &["take:13-14,1-3 5"]),
        ("misere ( 1 ) 3 4", &["misere 3 4", "misere 1 3 4"]),
        ("*011 + *100", &["*0b011 + *0b100", "*11 + *100"]),
        ("take 1-3 21", &["take:1-3 21"]),
        ("take:7,3-1 5", &["take:7,1-3 5"]),
        ("1) 1 4 5", &["1 4 5", "1 1 4 5"]),
        ("(1) 1 4 5", &["1 4 5", "1 1 4 5"]),
        ("12. kayles 4", &["kayles 4", "12 kayles 4"]),
        ("[1] (3, 4)", &["(3, 4)", "1 (3, 4)"]),
        ("2 - 1 4 5", &["1 4 5", "2 1 4 5"]),
        ("Q3: 1 4 5", &["1 4 5"]),
        ("b) 1 4 5", &["1 4 5"]),
        ("011 100 101", &["0b011 0b100 0b101", "11 100 101"]),
        (
            "kayles 7 + nim 01,10",
            &["kayles 7 + nim 0b01,0b10", "kayles 7 + nim 1,10"],
        ),
        ("101 011", &["101011", "0b101 0b011", "101 11"]),
        ("1,000,000", &["1000000", "1 0 0"]),
        ("1,500 2,500", &["1500 2500", "1 500 2 500"]),
        ("7 2 500 000", &["7 2500000", "7 2 500 0"]),
        ("1,00,000", &["100000", "1 0 0"]),
        ("12\u{202f}345", &["12345", "12 345"]),
        ("3,00;4,00", &["3;4", "3 0;4 0"]),
        ("1,234.00", &["1234", "1 234"]),
        ("3.000", &["3000", "3"]),
        ("1'000", &["1000"]),
        ("10^18", &["1000000000000000000", "10 18"]),
        ("squares 10 ^ 6", &["squares 1000000", "squares 10 6"]),
        ("3^4^5", &["3 4 5"]),
        ("2¹⁰,3", &["1024,3"]),
        ("1.23457E+11", &["123457000000"]),
        ("2005-03-04", &["2005 3 4"]),
        ("3 4 5.", &["3 4 5"]),
        ("misre kayle 3", &["misere kayles 3"]),
        ("octal 137 9", &["octal:0.137 9"]),
        ("graph river 9", &["graph:@river 9"]),
        ("graph:map strat", &["graph:map start"]),
    ] {
        let error = read(typed).unwrap_err();
        assert_eq!(offers(&error), meanings, "{typed}: {error}");
    }
}

#[test]
fn a_form_that_would_not_work_is_not_offered() {
    for typed in ["kayle", "wythoff 1,000,000 x", "take 3", "graph:river 77"] {
        let error = read(typed).unwrap_err();
        assert_eq!(offers(&error), [""; 0], "{typed}: {error}");
    }
    assert_eq!(
        offers(&read("wythoff 1,500").unwrap_err()),
        ["wythoff 1 500"]
    );
}

#[test]
fn in_a_long_line_an_offer_stands_for_the_words_at_fault() {
    let error = read(&format!("{}1,500", "3 ".repeat(100))).unwrap_err();
    assert_eq!(offers(&error), ["1500", "1 500"]);
}

const PIECES: &[&str] = &[
    "nim",
    "kayle",
    "misre",
    "take",
    "take:",
    "octal",
    "octal:",
    "wythoff",
    "graph",
    "graph:map",
    "graph:@rivr",
    "vertices:map",
    "start",
    "strat",
    "\"nim\"",
    "S(1,2)",
    "0.137",
    "heaps of",
    "and",
    "xor",
    "+",
    "*",
    "-",
    ",",
    ".",
    ":",
    "(",
    ")",
    "^",
    "#",
    "1",
    "2",
    "3",
    "9",
    "21",
    "500",
    "000",
    "011",
    "00",
    "1,000",
    "3-1",
    "1e3",
    "E+12",
    "\u{a0}",
    "\t",
];

fn near_position() -> impl Strategy<Value = String> {
    let piece = (prop::sample::select(PIECES), prop::bool::weighted(0.7));
    prop::collection::vec(piece, 1..7).prop_map(|pieces| {
        let spaced = |(piece, is_spaced)| format!("{piece}{}", if is_spaced { " " } else { "" });
        pieces.into_iter().map(spaced).collect()
    })
}

proptest! {
    #![proptest_config(seeded(20))]

    /// Few lines draw an offer, so each case is many of them, and must find some.
    #[test]
    fn every_offer_can_be_typed_and_is_accepted(lines in prop::collection::vec(near_position(), 1_000)) {
        let mut offers_tried = 0;
        for line in lines {
            let Err(error) = read(&line) else { continue };
            for offer in offers(&error) {
                prop_assert!(!offer.contains(char::is_control), "{line:?}: {error}");
                prop_assert!(read(&offer).is_ok(), "{line:?}: {error}");
                offers_tried += 1;
            }
        }
        prop_assert!(offers_tried > 10);
    }
}
