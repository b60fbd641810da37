//! Rules of several numbers, of many parts and of coins: against a brute force, against the
//! built-in games, and at their limits.

use nimsum::ai::{Outcome, Solved};
use nimsum::game::{Game, Move, Position, Size};
use rand::prelude::*;

use crate::plain_rules::{BruteForce, Part};
use crate::{position, refusal, solve};

const WYTHOFF: &str =
    "rule:{(a,b): (a-k,b) for k in 1..a; (a,b-k) for k in 1..b; (a-k,b-k) for k in 1..a}";
const RULES: usize = 250;
const POSITIONS_A_RULE: usize = 8;

/// One of the choices between the bars, with each `#` made a number from 1 to 3.
fn pick(choices: &str, rng: &mut StdRng) -> String {
    let choice = choices.split('|').choose(rng).unwrap();
    let digit = |c| {
        if c == '#' {
            rng.random_range('1'..='3')
        } else {
            c
        }
    };
    choice.chars().map(digit).collect()
}

fn clauses(rng: &mut StdRng, mut clause: impl FnMut(&mut StdRng) -> String) -> String {
    Vec::from_iter((0..rng.random_range(1..=3)).map(|_| clause(rng))).join("; ")
}

/// Numbers may rise, but only so far, so a rule either ends or has a cycle.
fn rule_of_numbers(width: usize, rng: &mut StdRng) -> String {
    let names = &["a", "b", "n", "d"][..width];
    let clause = |rng: &mut StdRng| {
        let falling = rng.random_range(0..width);
        let results = names.iter().enumerate().map(|(index, name)| {
            let choices = match index {
                _ if index == falling => "x-k|x-k|x-#|x-#*k|(x-1)/2|k-1",
                _ if index < falling => "x|x|x|x|x-#|x-k|y",
                _ => "x|x|x-k|k|min(x+#,4)|min(y+k,3)|#-x",
            };
            let other = names.choose(rng).unwrap();
            pick(choices, rng).replace('x', name).replace('y', other)
        });
        let results = Vec::from_iter(results).join(",");
        let rest = pick("1..x|1..x|1..min(x,#)|1..x if k%2 == 1|#..x if a != b", rng);
        format!("({results}) for k in {}", rest.replace('x', names[falling]))
    };
    format!("rule:{{({}): {}}}", names.join(","), clauses(rng, clause))
}

fn rule_of_parts(rng: &mut StdRng) -> String {
    let choices = "n-#|a, b, n-a-b for a in 1..n for b in 1..n-a-1|\
        a, b, n-a-b-# for a in 0..n for b in 0..#|k of n/k for k in 2..n if n%k == 0|\
        k of #, n-3*k-1 for k in 0..n|n-# of 1|1..k, n-k*(k+1)/2-# for k in 0..n|\
        k..k+# for k in 0..n if 4*k+6 < n+1|2 of k, # for k in 0..n/3|n/2, n/4, n/5|\
        k-2..k, 1 for k in 1..n/3|#..n-6";
    format!("rule:{{{}}}", clauses(rng, |rng| pick(choices, rng)))
}

fn rule_of_coins(rng: &mut StdRng) -> String {
    let choices = "none|none if n%# == 0|n-#|a for a in 1..n-1|a for a in n-#..n-1|\
        a, b for a in 1..n-1 for b in 0..a-1|a..n-1 for a in 1..n|n-#..n-1|\
        a, n-a for a in 1..n-1 if a < n-a|n-k, n-2*k for k in 1..n|n/2, n-#|1..a for a in 0..n-#";
    format!("coins:{{{}}}", clauses(rng, |rng| pick(choices, rng)))
}

/// Returns whether the sum was answered, which it must be unless the brute force finds a fault.
fn agrees(parts: &[Part], brute: &mut BruteForce) -> bool {
    let term = |Part(word, numbers): &Part| format!("{word} {numbers:?}");
    let sum = Vec::from_iter(parts.iter().map(term)).join(" + ");
    let is_sound = !parts.iter().any(Part::fails_on_the_way);
    let facts = is_sound.then(|| brute.facts(parts)).flatten();
    for (convention, lead) in ["", "misere"].into_iter().enumerate() {
        let text = format!("{lead} {sum}");
        let Some(facts) = facts else {
            let reason = if is_sound {
                "closes a cycle"
            } else {
                "the clause"
            };
            assert!(refusal(&text).contains(reason), "{text}");
            continue;
        };
        let solved = solve(&text);
        assert_eq!(
            solved.outcome() == Outcome::Win,
            facts.wins[convention],
            "{text}"
        );
        assert_eq!(solved.grundy(), Some(facts.value), "{text}");
        let listed = |moves: &mut dyn Iterator<Item = Move>| {
            let numbers = |made: Move| (made.pile, made.to.numbers().map(|it| it as i64).collect());
            let mut moves: Vec<(usize, Vec<i64>)> = moves.map(numbers).collect();
            moves.sort();
            moves
        };
        let (mut all, mut winning) = (Vec::new(), Vec::new());
        for (made, sum) in brute.successors(parts) {
            winning.extend((!brute.facts(&sum).unwrap().wins[convention]).then(|| made.clone()));
            all.push(made);
        }
        assert_eq!(listed(&mut solved.position().moves()), all, "{text}");
        assert_eq!(listed(&mut solved.winning_moves()), winning, "{text}");
    }
    facts.is_some()
}

/// Tries seeded rules of one kind, alone and beside a second pile.
fn assert_agreement(
    rule: impl Fn(&mut StdRng) -> (String, usize),
    pile: impl Fn(usize, bool, &mut StdRng) -> Vec<i64>,
) {
    let mut rng = StdRng::seed_from_u64(1901);
    let (mut answered, mut refused) = (0, 0);
    while answered < RULES * POSITIONS_A_RULE {
        let (word, width) = rule(&mut rng);
        let mut brute = BruteForce::default();
        // The reader refuses a clause that can never give a move.
        if word.parse::<nimsum::game::Rule>().is_err() {
            continue;
        }
        for round in 0..POSITIONS_A_RULE {
            let is_alone = round % 2 == 0;
            let mut parts = vec![Part(word.clone(), pile(width, is_alone, &mut rng))];
            match round % 4 {
                1 => parts.push(Part(word.clone(), pile(width, false, &mut rng))),
                3 => parts.push(Part("rule:{n-1; n-2}".into(), vec![rng.random_range(1..6)])),
                _ => {}
            }
            *if agrees(&parts, &mut brute) {
                &mut answered
            } else {
                &mut refused
            } += 1;
        }
    }
    assert!(refused > RULES / 10, "only {refused} were refused");
}

#[test]
fn rules_of_several_numbers_agree_with_brute_force() {
    let rule = |rng: &mut StdRng| {
        let width = *[2, 2, 3, 4].choose(rng).unwrap();
        (rule_of_numbers(width, rng), width)
    };
    assert_agreement(rule, |width, is_alone, rng| {
        let most = if is_alone { 18 } else { 7 } / width as i64;
        Vec::from_iter((0..width).map(|_| rng.random_range(0..=most)))
    });
}

#[test]
fn rules_of_many_parts_agree_with_brute_force() {
    assert_agreement(
        |rng| (rule_of_parts(rng), 1),
        |_, is_alone, rng| vec![rng.random_range(0..=if is_alone { 15 } else { 8 })],
    );
}

#[test]
fn coin_rules_agree_with_brute_force() {
    assert_agreement(
        |rng| (rule_of_coins(rng), 1),
        |_, is_alone, rng| {
            let places = 1..=if is_alone { 7 } else { 4 };
            places.filter(|_| rng.random_bool(0.5)).collect()
        },
    );
}

fn answer(text: &str) -> (Outcome, Option<u64>, Vec<Move>) {
    let solved = solve(text);
    let mut winning = Vec::from_iter(solved.winning_moves());
    winning.sort();
    (solved.outcome(), solved.grundy(), winning)
}

fn assert_alike(built_in: &str, written: &str, piles: &str) {
    for (lead, rest) in [
        ("", ""),
        ("misere", ""),
        ("", "+ nim 3"),
        ("misere", "+ nim 2"),
    ] {
        assert_eq!(
            answer(&format!("{lead} {written} {piles} {rest}")),
            answer(&format!("{lead} {built_in} {piles} {rest}")),
            "{lead} {built_in} {piles} {rest}"
        );
    }
}

#[test]
fn written_pairs_agree_with_the_built_in_games() {
    let fibonacci = "rule:{(n,m): (n-k,min(2*k,n-k)) for k in 1..m}";
    for (a, b) in (0..14).flat_map(|a| (0..14).map(move |b| (a, b))) {
        assert_alike("wythoff", WYTHOFF, &format!("{a} {b}"));
        assert_alike("fibonacci", fibonacci, &format!("{} {b}", a + b));
    }
    let at_the_limit = |rule: &str| answer(&format!("{rule} 300 300"));
    assert_eq!(at_the_limit(WYTHOFF), at_the_limit("wythoff"));
}

#[test]
fn written_coins_agree_with_the_built_in_games_and_with_their_formulas() {
    let odious = Vec::from_iter((0_u64..128).filter(|it| it.count_ones() % 2 == 1));
    type Worth<'a> = &'a dyn Fn(u64) -> u64;
    let games: [(&str, &str, Worth); 3] = [
        ("turtles", "a..a for a in 1..n-1; 1..0", &|place| place),
        (
            "mock",
            "none; n-a for a in 1..n; b, a for a in 1..n-1 for b in 1..n-1 if a != b",
            &|place| odious[place as usize - 1],
        ),
        ("ruler", "a..n-1 for a in 1..n", &|place| {
            1 << place.trailing_zeros()
        }),
    ];
    for (built_in, source, worth) in games {
        let written = format!("coins:{{{source}}}");
        for row in 0..64 {
            let heads = Vec::from_iter((1..=6).filter(|place| row >> (place - 1) & 1 == 1));
            assert_alike(built_in, &written, &format!("{heads:?}"));
        }
        for (rule, place) in (1..=64).flat_map(|place| [(built_in, place), (&written, place)]) {
            assert_eq!(
                solve(&format!("{rule} {place}")).grundy(),
                Some(worth(place))
            );
        }
    }
}

#[test]
fn known_answers() {
    let values = |rule: &str, first: u64, count: usize| {
        let value = |pile| solve(&format!("{rule} {pile}")).grundy().unwrap();
        Vec::from_iter((first..).take(count).map(value))
    };
    assert_eq!(values("rule:{(n,m): (n-k,k) for k in 1..m} 44", 43, 1), [8]);
    assert_eq!(
        values("rule:{d of n/d for d in 2..n if n%d == 0}", 0, 13),
        [0, 0, 1, 1, 1, 1, 2, 1, 1, 2, 2, 1, 2]
    );
    assert_eq!(
        values("coins:{a, b for a in 1..n-1 for b in 1..a-1}", 1, 10),
        [0, 0, 1, 2, 4, 7, 8, 11, 13, 14]
    );
    let nim = "rule:{(a,b,c): (k,b,c) for k in 0..a-1; (a,k,c) for k in 0..b-1; \
               (a,b,k) for k in 0..c-1} 40 39";
    assert_eq!(values(nim, 40, 1), [40 ^ 39 ^ 40]);
    // In Euclid's game, the player to move wins if the ratio is above the golden one.
    let euclid = "rule:{(a,b): (a-k*b,b) for k in 1..a/b if b > 0; \
                  (a,b-k*a) for k in 1..b/a if a > 0} 100";
    let is_won = Vec::from_iter(values(euclid, 161, 2).into_iter().map(|value| value > 0));
    assert_eq!(is_won, [false, true]);
    let repetitive = "rule:{(a,b): (a-1,b) for k in 1..1000} 2301";
    assert_eq!(values(repetitive, 0, 1), [1]);
    // Only the piles that can be reached are searched.
    let halving = "rule:{(a,b): (a/2,b) if a > 0; (a,b/2) if b > 0} 1000000000000000000";
    assert_eq!(values(halving, 1, 1), [1]);
}

#[test]
fn a_rule_that_might_never_end_or_is_past_a_limit_is_refused_with_its_cause() {
    for (text, words) in [
        (
            "rule:{(a,b): (a-1,b); (b,a) if a+b == 3} 4 2",
            "(1,2) -> (2,1) -> (1,2)",
        ),
        (
            "rule:{(a,b): (a-k,b) for k in 0..a} 9 6",
            "k = 0, the clause",
        ),
        (
            "rule:{(a,b): ((a+1)%50,b)} 0 0",
            "-> (49,0) -> (0,0), in 50 moves",
        ),
        (
            "rule:{(a,b): (a+1,b)} 0 0",
            "1,100,000 piles; the numbers had grown",
        ),
        (
            "rule:{(a,b): (2*a,b)} 1 0",
            "past the limit of 1000000000000000000",
        ),
        (
            "rule:{(a,b,c,d): (2*a,b,c,d)} 1 0 0 0",
            "past the limit of 4294967295",
        ),
        (
            "rule:{(a,b,c,d): (a-1,b,c,d)} 0 4294967296 0 0",
            "past the limit of 4294967295",
        ),
        (
            "rule:{(a,b): (a-k,b) for k in 1..a} 9 6 3",
            "2 numbers for each pile",
        ),
        ("coins:{none for k in 1..4900000} 64", "200,000,000 steps"),
        ("rule:{10^18 of 1} 5", "200,000 steps"),
        ("rule:{1..10^18} 5", "200,000 steps"),
        (
            "rule:{3 of n/2} 5",
            "leaves parts of 1, 1 and 1, which add up to more than n",
        ),
        (
            "coins:{n-1, n-1} 3",
            "with n = 2, the clause 'n-1, n-1' turns coin 1 twice",
        ),
        ("coins:{a for a in 1..n} 3", "must be left of the head"),
        ("coins:{none if a < 0 for a in 1..9} 3", "then any 'for'"),
        (
            "coins:{none for a in 1..10^9} 3",
            "5,000,000 steps for one head",
        ),
    ] {
        let refusal = refusal(text);
        assert!(refusal.contains(words), "{text}: {refusal}");
    }
}

#[test]
fn many_parts_may_be_given_in_any_order_and_are_undone_together() {
    let start: Position = position("rule:{a, b, n-a-b-1 for a in 1..n for b in 1..n} 9 + nim 2");
    let parts = |numbers: [u64; 3]| Size::Many(nimsum::game::Numbers::new(numbers).unwrap());
    let mut game = Game::new(start.clone());
    game.play(Move::new(0, parts([5, 1, 2]))).unwrap();
    assert!(game.position().to_string().ends_with("} 1 2 5 + nim 2"));
    assert_eq!(game.tray(), 1);
    game.undo();
    assert_eq!(game.position(), &start);
    assert!(
        Solved::new(start)
            .unwrap()
            .after(Move::new(0, parts([5, 2, 2])))
            .is_err()
    );
}
