//! Written rules: that they agree with the built-in ones, and how they are refused.

use nimsum::ai::Outcome;
use nimsum::game::{Move, Size};

use crate::{position, refusal, solve};

#[test]
fn written_forms_agree_with_the_built_in_games() {
    let answer = |text: String| {
        let solved = solve(&text);
        let mut all = Vec::from_iter(solved.position().moves());
        let mut winning = Vec::from_iter(solved.winning_moves());
        all.sort();
        winning.sort();
        (solved.outcome(), solved.grundy(), all, winning)
    };
    for (built_in, written) in [
        ("take:1,3,4", "n-1; n-3; n-4"),
        ("take:2-9", "n-k for k in 2..9"),
        ("squares", "n-k^2 for k in 1..isqrt(n)"),
        ("kayles", "a, n-k-a for k in 1..2 for a in 0..n-k"),
        ("grundy", "a, n-a for a in 1..n-1 if a < n-a"),
        ("lasker", "k for k in 0..n-1; a, n-a for a in 1..n-1"),
    ] {
        let sizes = (0..120).chain([500]).map(|pile| ("", pile));
        for (lead, pile) in sizes.chain((0..16).map(|pile| ("misere", pile))) {
            assert_eq!(
                answer(format!("{lead} rule:{{{written}}} {pile} 7")),
                answer(format!("{lead} {built_in} {pile} 7")),
                "{lead} {written} {pile}"
            );
        }
    }
}

#[test]
fn amounts_that_do_not_depend_on_the_pile_have_a_proved_period() {
    let large = "1000000000000000000";
    assert_eq!(
        solve(&format!("rule:{{n-1; n-k for k in 3..4}} {large}")).grundy(),
        solve(&format!("take:1,3,4 {large}")).grundy()
    );
    // These values repeat just as well, but nothing proves that they go on.
    assert!(refusal(&format!("rule:{{n-k for k in 1..min(n, 3)}} {large}")).contains("10^6"));
}

#[test]
fn take_up_to_half_reaches_twenty_thousand() {
    assert_eq!(
        solve("rule:{n-k for k in 1..n/2} 20000").grundy(),
        Some(10_000)
    );
}

#[test]
fn a_rule_that_fails_is_refused_with_the_pile_and_the_clause() {
    for (rule, words) in [
        ("n-1; n", "with n = 1, the clause 'n' leaves 1"),
        ("n-k for k in 0..2", "with n = 1, k = 0, the clause"),
        (
            "n-1; n+1 if n == 7",
            "with n = 7, the clause 'n+1 if n == 7' leaves 8",
        ),
        (
            "n-1, n-2",
            "with n = 4, the clause 'n-1, n-2' leaves parts of 3 and 2",
        ),
        (
            "n-1; 0/(9-n)",
            "with n = 9, the clause '0/(9-n)' divides by 0",
        ),
        ("n-9^9^9", "overflows"),
        ("n-2^(0-1)", "negative power"),
        ("isqrt(n-5)-9", "root of a negative"),
        ("n-k for k in 1..10^18", "200,000 steps"),
        (
            "0 for a in 1..999 for b in 1..999 for c in 1..999 if a == 0",
            "200,000 steps",
        ),
        ("0 if prime(2^61-1)", "200,000 steps"),
    ] {
        for lead in ["", "misere", "nim 3 +"] {
            let refusal = refusal(&format!("{lead} rule:{{{rule}}} 20"));
            assert!(refusal.contains(words), "{rule}: {refusal}");
        }
    }
    let all_steps = refusal("rule:{n-k for k in 1..n} 100000");
    assert!(all_steps.contains("500,000,000 steps"), "{all_steps}");
}

#[test]
fn a_costly_rule_is_charged_for_wherever_it_is_run() {
    // Its period is proved at once, so only the search runs it at every pile.
    let searched = refusal("misere rule:{n-1 for k in 1..40000} 100000 + grundy 5");
    assert!(searched.contains("search limit"), "{searched}");
    let rules = (1..=5).map(|each| format!("rule:{{n-k for k in 1..n/2; n-{each}}} 19000 "));
    let together = refusal(&String::from_iter(rules));
    assert!(together.contains("2,000,000,000 steps"), "{together}");
}

#[test]
fn what_goes_wrong_only_above_the_pile_does_not_matter() {
    assert_eq!(solve("rule:{n-1; 0/(9-n)} 8").outcome(), Outcome::Win);
}

#[test]
fn a_pile_where_the_rule_fails_says_why_no_move_will_do() {
    let position = position("rule:{n-1; n} 5 + nim 1");
    let error = position.check(Move::new(0, Size::One(4))).unwrap_err();
    assert!(error.to_string().contains("with n = 5"), "{error}");
}

#[test]
fn a_rule_past_a_limit_is_refused_as_it_is_read() {
    let nested = format!("{}n-1{}", "(".repeat(400), ")".repeat(400));
    for (rule, limit) in [
        (nested, "50 levels"),
        ("-".repeat(900) + "n", "50 levels"),
        ("2^".repeat(400) + "2", "50 levels"),
        ("n-1;".repeat(251), "1,000 characters"),
        ("n-99999999999999999999".into(), "9 * 10^18"),
    ] {
        assert!(
            refusal(&format!("rule:{{{rule}}} 5")).contains(limit),
            "{rule}"
        );
    }
    let longest = format!("n{}", "-0".repeat(498) + "-10");
    assert_eq!(
        solve(&format!("rule:{{{longest}}} 10")).outcome(),
        Outcome::Win
    );
}

#[test]
fn an_error_gives_its_place_and_a_whole_line_that_works() {
    assert_eq!(
        refusal("rule:{n-2k for k in 1..3} 9 + nim 2"),
        "at character 4 of the rule, after 'n-2', write * to multiply, as in 2*k; \
         did you mean 'rule:{n-2*k for k in 1..3} 9 + nim 2'?"
    );
    assert!(refusal("rule:n-1 9").contains("in braces"));
    assert!(refusal("rule:{n-1 9").contains("no closing brace"));
}

#[test]
fn a_rule_is_printed_in_one_form() {
    let typed = "RULE: { N − K  for K in 1..N ÷ 2 ; } 9";
    let printed = "rule:{n - k for k in 1..n / 2 ;} 9";
    assert_eq!(position(typed).to_string(), printed);
    assert_eq!(position(printed), position(typed));
}
