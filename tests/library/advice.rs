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
        ("1,000,000", &["1000000", "1 0 0"][..]),
        (
            "kayles 7 + nim 1,500",
            &["kayles 7 + nim 1500", "kayles 7 + nim 1 500"],
        ),
        ("12\u{202f}345", &["12345", "12 345"]),
        ("misre kayles 3", &["misere kayles 3"]),
        ("graph:river 9", &["graph:@river 9"]),
        (
            "rule:{n-k for k in 1..(1/2)*n} 20",
            &["rule:{n-k for k in 1..n/2} 20"],
        ),
        (
            "rule:{k for k in 0..n-1 if n^k == 1} 6",
            &[
                "rule:{k for k in 0..n-1 if n xor k == 1} 6",
                "rule:{k for k in 0..n-1 if n^(k) == 1} 6",
            ],
        ),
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
    "kayle 3",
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
