//! Reads and plays written rules by its own code, straight from their text. It knows no XOR and
//! searches whole sums.

use std::collections::{BTreeSet, HashMap};

type Names = Vec<(String, i64)>;

/// Cuts `text` at each `sign` that is outside brackets.
fn cut<'t>(text: &'t str, sign: &str) -> Vec<&'t str> {
    let (mut pieces, mut depth, mut start) = (Vec::new(), 0, 0);
    for (at, c) in text.char_indices() {
        depth += i32::from(c == '(') - i32::from(c == ')');
        if depth == 0 && at >= start && text[at..].starts_with(sign) {
            pieces.push(text[start..at].trim());
            start = at + sign.len();
        }
    }
    pieces.push(text[start..].trim());
    pieces
}

fn inside(bracketed: &str) -> &str {
    &bracketed[bracketed.find('(').unwrap() + 1..bracketed.len() - 1]
}

/// Operators of one level bind from the left, so the text is cut at the last of the loosest.
fn evaluate(text: &str, names: &Names) -> i64 {
    let levels: [&[&str]; 4] = [
        &[" and "],
        &["==", "!=", "<"],
        &["+", "-"],
        &["*", "/", "%"],
    ];
    for signs in levels {
        let right_of = |sign: &&str| cut(text, sign).last().unwrap().len();
        let sign = signs.iter().copied().min_by_key(right_of).unwrap();
        let pieces = cut(text, sign);
        if let [before @ .., last] = &pieces[..]
            && !before.is_empty()
        {
            let (a, b) = (evaluate(&before.join(sign), names), evaluate(last, names));
            return match sign {
                " and " => i64::from(a != 0 && b != 0),
                "==" => i64::from(a == b),
                "!=" => i64::from(a != b),
                "<" => i64::from(a < b),
                "+" => a + b,
                "-" => a - b,
                "*" => a * b,
                "/" => a.div_euclid(b),
                _ => a.rem_euclid(b),
            };
        }
    }
    if text.ends_with(')') {
        let each = cut(inside(text), ",").into_iter();
        return each.map(|it| evaluate(it, names)).min().unwrap();
    }
    let named = names.iter().find(|(name, _)| name == text);
    named.map_or_else(|| text.parse().unwrap(), |(_, value)| *value)
}

/// Every way to give values to the names of these loops.
fn rounds(loops: &[&str], names: Names) -> Vec<Names> {
    let Some((name, range)) = loops.first().and_then(|it| it.split_once(" in ")) else {
        return vec![names];
    };
    let (first, last) = range.split_once("..").unwrap();
    let with = |value| {
        rounds(
            &loops[1..],
            [names.clone(), vec![(name.into(), value)]].concat(),
        )
    };
    let values = evaluate(first, &names)..=evaluate(last, &names);
    values.flat_map(with).collect()
}

fn numbers_of(part: &str, names: &Names) -> Vec<i64> {
    match (&cut(part, "..")[..], &cut(part, " of ")[..]) {
        (["none"], _) => Vec::new(),
        ([first, last], _) => (evaluate(first, names)..=evaluate(last, names)).collect(),
        (_, [count, size]) => match usize::try_from(evaluate(count, names)) {
            Ok(count) => vec![evaluate(size, names); count],
            Err(_) => vec![-1],
        },
        _ => vec![evaluate(part, names)],
    }
}

/// The numbers of every result that has none below `least`.
fn results(clauses: &str, names: &Names, least: i64) -> Vec<Vec<i64>> {
    let mut results = Vec::new();
    for clause in cut(clauses, ";") {
        let (clause, condition) = clause.split_once(" if ").unwrap_or((clause, "1"));
        let pieces = cut(clause, " for ");
        let parts = if names.len() > 1 {
            inside(pieces[0])
        } else {
            pieces[0]
        };
        for names in rounds(&pieces[1..], names.clone()) {
            let each = cut(parts, ",").into_iter();
            let numbers = Vec::from_iter(each.flat_map(|part| numbers_of(part, &names)));
            if evaluate(condition, &names) != 0 && numbers.iter().all(|&it| it >= least) {
                results.push(numbers);
            }
        }
    }
    results
}

/// A rule word, and the numbers of one pile.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Part(pub String, pub Vec<i64>);

/// The index of a pile, and the numbers that replace it.
pub type Play = (usize, Vec<i64>);

/// The numbers that each move is listed with, and the piles that it leaves.
type Moves = BTreeSet<(Vec<i64>, Vec<Part>)>;

impl Part {
    fn with(&self, numbers: Vec<i64>) -> Self {
        Self(self.0.clone(), numbers)
    }

    /// `None` if the rule has a move here that no game may have.
    fn moves(&self) -> Option<Moves> {
        let (word, body) = self.0.trim_end_matches('}').split_once(":{").unwrap();
        let at = |n: i64| vec![("n".to_owned(), n)];
        let mut moves = Moves::new();
        if word == "coins" {
            for &head in &self.1 {
                for mut turned in results(body, &at(head), 1) {
                    turned.push(head);
                    let coins = BTreeSet::from_iter(turned.iter().copied());
                    (coins.len() == turned.len() && coins.last() == Some(&head)).then_some(())?;
                    let heads = Vec::from_iter(&coins ^ &self.1.iter().copied().collect());
                    moves.insert((heads.clone(), vec![self.with(heads)]));
                }
            }
        } else if let Some((heading, clauses)) = body.split_once(':') {
            let names = cut(inside(heading), ",").into_iter().map(String::from);
            for numbers in results(clauses, &names.zip(self.1.clone()).collect(), 0) {
                moves.insert((numbers.clone(), vec![self.with(numbers)]));
            }
        } else if let [n @ (1..)] = self.1[..] {
            for mut parts in results(body, &at(n), 0) {
                (!parts.contains(&n) && parts.iter().sum::<i64>() <= n).then_some(())?;
                parts.retain(|&part| part > 0);
                parts.sort_unstable();
                parts.resize(parts.len().max(1), 0);
                let piles = parts.iter().map(|&part| self.with(vec![part])).collect();
                moves.insert((parts, piles));
            }
        }
        Some(moves)
    }

    /// Whether a rule of one number, or of coins, is at fault at this pile or any smaller one.
    pub fn fails_on_the_way(&self) -> bool {
        let last = self.1.last().copied().unwrap_or(0);
        let is_a_tuple = self.0.contains("):");
        !is_a_tuple && (1..=last).any(|n| self.with(vec![n]).moves().is_none())
    }
}

#[derive(Clone, Copy)]
pub struct Facts {
    pub value: u64,
    /// Whether the player to move wins when the last move wins, and when it loses.
    pub wins: [bool; 2],
}

#[derive(Default)]
pub struct BruteForce {
    /// A sum has no facts while it is being searched.
    known: HashMap<Vec<Part>, Option<Facts>>,
    moves: HashMap<Part, Moves>,
}

impl BruteForce {
    /// Each move, and the sum that it leaves.
    pub fn successors(&mut self, parts: &[Part]) -> Vec<(Play, Vec<Part>)> {
        let mut successors = Vec::new();
        for (pile, part) in parts.iter().enumerate() {
            let moves = self.moves.entry(part.clone());
            for (to, left) in moves.or_insert_with(|| part.moves().unwrap()).iter() {
                let sum = [&parts[..pile], left, &parts[pile + 1..]].concat();
                successors.push(((pile, to.clone()), sum));
            }
        }
        successors
    }

    /// `None` if some game from here never ends.
    pub fn facts(&mut self, parts: &[Part]) -> Option<Facts> {
        let mut key = parts.to_vec();
        key.retain(|part| !self.successors(std::slice::from_ref(part)).is_empty());
        key.sort();
        if let Some(&facts) = self.known.get(&key) {
            return facts;
        }
        self.known.insert(key.clone(), None);
        let successors = self.successors(&key);
        let next = successors.iter().map(|(_, sum)| self.facts(sum));
        let next: Vec<Facts> = next.collect::<Option<_>>()?;
        let can_win = |convention: usize| next.iter().any(|facts| !facts.wins[convention]);
        let facts = Facts {
            value: (0..).find(|&value| next.iter().all(|facts| facts.value != value))?,
            wins: [can_win(0), can_win(1) || next.is_empty()],
        };
        self.known.insert(key, Some(facts));
        Some(facts)
    }
}
