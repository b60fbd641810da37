//! The quick methods and their periods, against the bare definition of a Grundy value.

use crate::game::ruleset::{ValueRequest, ValueUse, Values};
use crate::game::shared::memo::Memo;
use crate::game::{Rule, Size};
use crate::nimber::{Budget, Limit, Meter, within};

/// Values from the options alone.
fn by_definition(rule: &Rule, piles: &[&Size], meter: &mut Meter) -> Memo {
    let limit = Limit {
        moves: usize::MAX,
        steps_per_move: 0,
        refusal: String::new(),
    };
    Memo::build(rule.ruleset(), piles, &mut Budget::new(limit, meter)).unwrap()
}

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
        "octal:4.7",
        "octal:4.007",
        "octal:4.0",
        "octal:0.1(3)",
        "octal:4.(03)",
        "take:3-11",
        "take:2-40,90-95,200-2000",
        "grundy",
        "lasker",
    ];
    let piles: Vec<Size> = (0..600).map(Size::One).collect();
    let piles = Vec::from_iter(&piles);
    for word in codes.chain(others.map(String::from)) {
        let rule: Rule = word.parse().unwrap();
        let mut watcher = within(u64::MAX);
        let mut meter = Meter::new(&mut watcher);
        let expected = by_definition(&rule, &piles, &mut meter);
        let wanted = ValueRequest {
            piles: &piles,
            purpose: ValueUse::Sum,
            known: None,
        };
        let quick = rule.ruleset().values(wanted, &mut meter).unwrap();
        for pile in &piles {
            assert!(quick.value(pile).is_some(), "{word} {pile:?}");
            assert_eq!(quick.value(pile), expected.value(pile), "{word} {pile:?}");
        }
    }
}
