//! The quick methods and their periods, against the bare definition of a Grundy value.

use super::sketches::by_definition;
use crate::game::ruleset::{Purpose, Wanted};
use crate::game::{Rule, State};
use crate::nimber::{Meter, within};

#[test]
fn every_method_agrees_with_the_definition() {
    let codes = (1..0o1000)
        .step_by(3)
        .map(|code| format!("octal:0.{code:03o}"));
    let others = [
        "squares",
        "take:2,5,7",
        "take:4,9,12",
        "take:1,8,27",
        "take:100",
        "octal:0.6",
        "octal:0.161",
    ];
    let piles: Vec<State> = (0..600).map(State::Number).collect();
    let piles = Vec::from_iter(&piles);
    for word in codes.chain(others.map(String::from)) {
        let rule: Rule = word.parse().unwrap();
        let mut watcher = within(u64::MAX);
        let mut meter = Meter::new(&mut watcher);
        let expected = by_definition(rule.ruleset(), &piles, &mut meter).unwrap();
        let wanted = Wanted {
            piles: &piles,
            purpose: Purpose::Sum,
            known: None,
        };
        let quick = rule.ruleset().values(wanted, &mut meter).unwrap();
        for pile in &piles {
            assert!(quick.value(pile).is_some(), "{word} {pile:?}");
            assert_eq!(quick.value(pile), expected.value(pile), "{word} {pile:?}");
        }
    }
}
