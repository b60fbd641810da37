use super::expression::{Expression, Machine};
use super::parser::{Results, RuleError, script};
use crate::game::games::ReadMode;
use crate::game::{Position, Rule, no_files};

fn value_at_seven(text: &str) -> i64 {
    let script = script(text, Results::Piles, ReadMode::Saved).unwrap();
    let expression: &Expression = script.clauses[0].parts[0].single().unwrap();
    let mut machine = Machine {
        names: vec![7],
        steps_left: u64::MAX,
    };
    machine.value(expression).unwrap()
}

#[test]
fn arithmetic_is_as_in_school() {
    for (text, value) in [
        ("n-2-3", 2),
        ("2+3*n", 23),
        ("2^3^2", 512),
        ("-2^2", -4),
        ("2*-n", -14),
        ("n/2*2", 6),
        ("-n/2", -4),
        ("-n%3", 2),
        ("n%-3", -2),
        ("0^0", 1),
        ("(-1)^(10^18+1)", -1),
        ("isqrt(50) + gcd(12, -18, 0)", 13),
        ("min(n, 9, 8) * max(1, 2)", 14),
        (
            "prime(n) + prime(1) + prime(-7) + prime(1000003) + prime(2^31-1)",
            3,
        ),
        ("prime(1048583^2)", 0),
        ("not n == 3 and n ≥ 7", 1),
        ("n < 3 or n > 5 and n != 7", 0),
        ("n & 5 xor 12 | 2", 11),
        ("1 | 2 xor 3 & 6", 1),
        ("n & n-1 == 6", 1),
        ("n ⊕ 1 + 1", 5),
        ("n == 7 or 1/0", 1),
        ("n == 8 and 1/0", 0),
    ] {
        assert_eq!(value_at_seven(text), value, "{text}");
    }
}

/// The error in a rule, which must start where `▴` marks it.
fn error_in(marked: &str) -> RuleError {
    let error = Rule::written(&marked.replace('▴', "")).expect_err(marked);
    assert_eq!(
        Some(error.place.start),
        marked.chars().position(|c| c == '▴'),
        "{marked}: {error:?}"
    );
    error
}

/// The rule's error must have these words, and offer no other spelling.
fn assert_explained(marked: &str, words: &str) {
    let error = error_in(marked);
    assert!(error.cause.contains(words), "{marked}: {error:?}");
    assert!(error.meant.is_empty(), "{marked}: {error:?}");
}

#[test]
fn an_error_is_pointed_at_and_each_offer_means_what_was_written() {
    for (marked, meanings) in [
        ("n-2▴k for k in 1..3", &["n-2*k for k in 1..3"][..]),
        ("n-2▴(n/4+1)", &["n-2*(n/4+1)"]),
        ("n-1 if n%2 ▴= 0", &["n-1 if n%2 == 0"]),
        ("n-k for k in 1 ▴to 3", &["n-k for k in 1 .. 3"]),
        ("n-k for k in 1▴..=3", &["n-k for k in 1..3"]),
        ("n-1 ▴where n > 2", &["n-1 if n > 2"]),
        ("n-1 if n > 2 ▴&& n < 9", &["n-1 if n > 2 and n < 9"]),
        ("n-2▴**k for k in 0..9", &["n-2^k for k in 0..9"]),
        ("▴rule:{n-1}", &["n-1"]),
        ("coins:▴{none; n-1}", &["coins: none; n-1"]),
        (
            "coins: n-2▴k for k in 1..3",
            &["coins: n-2*k for k in 1..3"],
        ),
        ("▴take 1 or 3", &["n-1; n-3"]),
        ("▴You may remove one, two, or 5 chips.", &["n-1; n-2; n-5"]),
        ("▴take up to half of the pile", &["n-k for k in 1..n/2"]),
        ("▴take at most a third, or all", &["n-k for k in 1..n/3; 0"]),
        (
            "▴take either 2 to 5 or 7-9",
            &["n-k for k in 2..5; n-k for k in 7..9"],
        ),
        ("▴take any number", &["n-k for k in 1..n"]),
        ("n-k for k in 1..▴(1/2)*n", &["n-k for k in 1..n/2"]),
        ("n-k for k in 1..▴2/3*n", &["n-k for k in 1..2*n/3"]),
        ("▴n*(3/4)", &["3*n/4"]),
        ("n▴^1 if n%2", &["n xor 1 if n%2", "n^(1) if n%2"]),
        (
            "k for k in 0..n-1 if (n-1)▴^k",
            &[
                "k for k in 0..n-1 if (n-1) xor k",
                "k for k in 0..n-1 if (n-1)^(k)",
            ],
        ),
        (
            "k for k in 0..n-1 if n▴^k == 1",
            &[
                "k for k in 0..n-1 if n xor k == 1",
                "k for k in 0..n-1 if n^(k) == 1",
            ],
        ),
    ] {
        let meant = error_in(marked).meant;
        let offered = Vec::from_iter(meant.iter().map(|text| Rule::written(text)));
        let expected = meanings.iter().map(|text| Ok(Rule::written(text).unwrap()));
        assert_eq!(offered, Vec::from_iter(expected), "{marked}");
    }
}

#[test]
fn an_error_with_no_sure_cure_is_explained_and_offers_nothing() {
    for (marked, words) in [
        ("▴", "belongs here"),
        ("n-▴", "belongs here"),
        ("n*▴0.5", "whole numbers"),
        ("▴halve it", "has no value"),
        ("▴take half", "do not make a rule yet"),
        ("▴take a chip or two", "do not make a rule yet"),
        ("▴take 3 or the pile", "do not make a rule yet"),
        ("▴n-1..n-3", "runs backward"),
        ("coins: ▴n-1..1", "runs backward"),
        ("coins: ▴0..n-1", "a place below 1"),
        ("▴-1 of n", "less than 0"),
        ("▴take 1 from either pile", "do not make a rule yet"),
        ("▴take 5 to 2", "do not make a rule yet"),
        ("▴turn two", "do not make a rule yet"),
        ("(▴a-1,b); (a,b-1)", "naming its numbers"),
        ("▴take 1 and 3", "do not make a rule yet"),
        ("▴take 0 or 2", "do not make a rule yet"),
        ("▴take 1,000", "do not make a rule yet"),
        ("n-1 ▴to n-3", "does not belong here"),
        ("▴(a): (a-1)", "from 2 to 8 numbers"),
        ("▴(a,b,c,d,e,f,g,h,i): 0", "from 2 to 8 numbers"),
        ("(a,▴a): (a-1,a)", "a name of its own"),
        ("(a,b) ▴-> (a-1,b)", "':' belongs here"),
        ("(a,b): ▴a-1", "as in (a-1,b)"),
        ("(a,b): (a-1,b▴,0)", "')' belongs here"),
        ("(a,b): (▴n-1,b)", "the pile is (a,b)"),
        ("(a,b): (a,b) for ▴b in 1..2", "a new name"),
        ("(a,b): ▴(a-b-1-a,b)", "always leaves less than 0"),
        ("(a,b): (a-k,b) for k in ▴a+1..a", "range is empty"),
        ("coins: ▴0", "write 'none'"),
        ("coins: 2 ▴of 1", "does not belong here"),
        ("coins: none▴, 1", "does not belong here"),
        ("n-▴k", "needs a range"),
        ("n ▴= n-1", "only what the pile becomes"),
        ("n-k for ▴k = 1..3", "and then 'in'"),
        ("n-1 for ▴n in 1..2", "a new name"),
        ("n-a for a in 1..▴b for b in 1..2", "has no value here"),
        ("n-a if a > 1 ▴for a in 1..3", "then any 'for'"),
        ("(a▴, n-a) for a in 1..n-1", "')' belongs"),
        ("n-(n+1/2▴", "')' belongs"),
        ("n-k for k in ▴[1,3,4]", "round bracket"),
        ("n/2 if n%2==0 ▴else n-1", "does not belong here"),
        ("n-k*▴for for k in 1..n", "belongs here"),
        ("n-▴if for if in 1..n", "belongs here"),
        ("gcd(n▴)", "gcd(n, 6)"),
        ("n-k for k in ▴range(1, n)", "not one of the functions"),
        ("n-1 ▴\u{1b}[2J", "does not belong here"),
        // The nearest rule to each of these is another game.
        ("n-1 if n == 1 ▴mod 3", "does not belong here"),
        ("n/2▴k for k in 1..3", "write * to multiply"),
        (
            "n-k for k in 1..n if k == ▴sqrt(n)",
            "not one of the functions",
        ),
        ("n-▴floor(n/2*3)", "not one of the functions"),
        ("n-1 if n == 1 or n == 4 ▴if n < 3", "one 'if'"),
        ("n-1 if not 1 < n ▴< 5", "cannot follow another"),
    ] {
        assert_explained(marked, words);
    }
}

#[test]
fn a_rule_that_cannot_mean_what_it_says_is_refused_but_still_opens_from_a_saved_game() {
    for (marked, words) in [
        ("n-k for k in 1..n^(▴1/2)", "cannot make a fraction"),
        ("n-▴(3+4)/2", "cannot make a fraction"),
        ("n-k for k in 1..n/(▴3/2)", "cannot make a fraction"),
        ("▴n-1 and n-2", "a condition, not the size of a pile"),
        ("▴n-1 or n-2", "a condition, not the size of a pile"),
        ("▴(n-1 and n-2)", "a condition, not the size of a pile"),
        ("1, ▴n > 3", "a condition, not the size of a pile"),
        ("▴not n", "a condition, not the size of a pile"),
        ("▴(n > 3)", "a condition, not the size of a pile"),
        ("n-k for k in 1..n if ▴prime(k) & k>2", "join conditions"),
        ("n-k for k in 1..n if ▴prime(k) xor k==1", "join conditions"),
        ("n-k for k in 1..n if ▴k!=1&2", "each comparison in full"),
        ("n-k for k in 1..n if ▴k==1|2", "each comparison in full"),
        ("n-k for k in 1..n if ▴1|2==k", "each comparison in full"),
        (
            "n-k for k in 1..n if ▴k==1 xor 2",
            "each comparison in full",
        ),
        ("▴(1/k)*n for k in 2..3", "cannot make a fraction"),
        ("n-k for k in ▴n*n..n", "range is empty"),
        ("n-k for k in 1..n if k==1 or ▴2", "not a condition"),
        ("n-1,▴000", "longer number"),
        ("n-k for k in 1..min(n,1,▴500)", "longer number"),
        ("▴n-1, 0", "always 0"),
        ("n-1; ▴-2", "always leaves less than 0"),
        ("▴-k for k in 1..3", "always leaves less than 0"),
        ("▴k-n for k in 1..n-1", "always leaves less than 0"),
        ("▴n/2-n", "always leaves less than 0"),
        ("▴-k*k for k in 1..n", "always leaves less than 0"),
        ("▴a, a-n for a in 1..n/2", "always leaves less than 0"),
        (
            "▴a-b-n for a in 1..n for b in 1..n",
            "always leaves less than 0",
        ),
        ("n-k for k in ▴3..1", "range is empty"),
        ("n-k for k in ▴n..1", "range is empty"),
        ("k for k in ▴n..n/2", "range is empty"),
        ("n-k for k in ▴1..1/n", "range is empty"),
        ("n-b for a in 1..n for b in ▴a+1..a", "range is empty"),
        ("n-k for k in 1..n if ▴k|n", "divides"),
        ("n-k for k in 1..n if k < 3 and ▴(k|n)", "divides"),
        ("n-k for k in 1..n if not ▴k|n", "divides"),
    ] {
        assert_explained(marked, words);
        let position = format!("rule:{{{}}} 5", marked.replace('▴', ""));
        assert!(
            Position::from_saved(&position, no_files).is_ok(),
            "{marked}"
        );
    }
}

#[test]
fn a_rule_that_has_a_move_somewhere_is_not_refused() {
    for text in [
        "n-5000",
        "n-2^60",
        "1-n",
        "n%5000-4990",
        "k%4-3 for k in 1..8",
        "n-10^17",
        "k-5000 for k in 1..n",
        "n*n-10^18",
        "9-n",
        "n-6/2",
        "n-k for k in n-1..1",
        "n-k for k in 100..n/7",
        "k-n/2 for k in 1..n",
        "1*(n > 1)",
        "n-(1|2)",
        "n-k for k in 1..n if (k==1) | (k==3)",
        "n-k^2 for k in 1..n",
        "n-1 if 2^n > 9",
        "n-600, 500",
        "n-xor for xor in 1..2",
        "of of of for of in 1..isqrt(n)-1",
        "n-take for take in 1..2",
        "coins: none for none in 1..n-1",
        "(n,m): (n-k,k) for k in 1..m",
        "(a,b): (a-1,b+n) for n in b..1",
        "n-k for k in 1..n if (k|n) == n",
    ] {
        assert!(Rule::written(text).is_ok(), "{text}");
    }
}
