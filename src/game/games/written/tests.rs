use super::expression::{Expression, Machine};
use super::parser::clauses;
use crate::game::Rule;

fn value_at_seven(text: &str) -> i64 {
    let expression: &Expression = &clauses(&format!("({text})")).unwrap()[0].result;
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
        ("n == 7 or 1/0", 1),
        ("n == 8 and 1/0", 0),
    ] {
        assert_eq!(value_at_seven(text), value, "{text}");
    }
}

/// Each `|` marks where the slip starts.
#[test]
fn a_slip_is_pointed_at_and_what_was_meant_is_a_rule() {
    for (marked, meant) in [
        ("n-2|k for k in 1..3", "n-2*k for k in 1..3"),
        ("n-2|(n/4+1)", "n-2*(n/4+1)"),
        ("n-|k", "n-k for k in 1..n"),
        ("n-|k if prime(k)", "n-k for k in 1..n if prime(k)"),
        ("n-1; |x/2", "n-1; n/2"),
        ("n-1 if n%2 |= 0", "n-1 if n%2 == 0"),
        ("n-1 if n |mod 2", "n-1 if n % 2"),
        ("n-k for k in 1 |to 3", "n-k for k in 1..3"),
        ("n-k for k |= 1..3", "n-k for k in 1..3"),
        ("n-k for k in 1|..=3", "n-k for k in 1..3"),
        ("n-|sqrt(n)", "n-isqrt(n)"),
        ("n-|floor(n/2)", "n-(n/2)"),
        ("n-1 if |prim(n)", "n-1 if prime(n)"),
        ("n-|(n+1/2", "n-(n+1/2)"),
        ("n-1|)", "n-1"),
        ("n-1, n-2|, n-3", "n-1; n-2; n-3"),
        ("n-1 if 1 < n |< 5", "n-1 if 1 < n and n < 5"),
        ("n-1 if n > 2 |if n < 9", "n-1 if n > 2 and n < 9"),
        ("n-1 |where n > 2", "n-1 if n > 2"),
        ("n-k |fro k in 1..3", "n-k for k in 1..3"),
        ("n-1 |or n-2", "n-1 ; n-2"),
        ("|n = n-1", "n-1"),
        ("n-1; |n -> n/2", "n-1; n/2"),
        ("rule:|{n-1}", "n-1"),
    ] {
        let slip = Rule::written(&marked.replace('|', "")).unwrap_err();
        assert_eq!(
            Some(slip.place.start),
            marked.find('|'),
            "{marked}: {slip:?}"
        );
        let mended = Rule::written(slip.meant.as_deref().unwrap_or_default());
        assert_eq!(
            mended,
            Ok(Rule::written(meant).unwrap()),
            "{marked}: {slip:?}"
        );
    }
}

#[test]
fn a_slip_with_no_sure_cure_is_still_explained() {
    for (marked, words) in [
        ("|", "belongs here"),
        ("n-|", "belongs here"),
        ("n*|0.5", "whole numbers"),
        ("|take half", "what a pile of n may become"),
        ("n-1 for |n in 1..2", "a new name"),
        ("n-a for a in 1..|b for b in 1..2", "must come first"),
        ("n-a if a > 1 |for a in 1..3", "before the 'if'"),
        ("|(a, n-a) for a in 1..n-1", "no brackets"),
        ("n-k for k in |[1,3,4]", "no lists"),
        ("n/2 if n%2==0 |else n-1", "no 'else'"),
        ("n-k for k in 1..n if k==1 or |2", "no condition"),
        ("n-1 if n |is odd", "n%2 == 1"),
        ("n/2 if n |even", "n%2 == 1"),
        ("n-k*|for for k in 1..n", "belongs here"),
        ("n-|if for if in 1..n", "belongs here"),
        ("|gcd(n)", "two or more"),
        ("n-k for k in |range(1, n)", "1..n"),
        ("n-1 |\u{1b}[2J", "means nothing"),
    ] {
        let slip = Rule::written(&marked.replace('|', "")).unwrap_err();
        assert_eq!(
            Some(slip.place.start),
            marked.find('|'),
            "{marked}: {slip:?}"
        );
        assert!(slip.cause.contains(words), "{marked}: {slip:?}");
    }
}
