//! A game-tree search with its own move generator. It knows no XOR, no periods and no misère
//! theory.

use std::collections::{BTreeSet, HashMap};

use nimsum::game::{Convention, Position};
use rand::prelude::*;

use crate::plain_moves;

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Part {
    Nim(u64),
    Take(Vec<u64>, u64),
    Squares(u64),
    Kayles(u64),
    Octal(String, u64),
    Wythoff(u64, u64),
    Graph(Vec<(u64, u64)>, u64),
    /// The edges, and the vertices left.
    Vertices(Vec<(u64, u64)>, Vec<u64>),
    /// The least and the most that may be taken, and the pile.
    Range(u64, u64, u64),
    /// A whole code, such as `4.1(3)`.
    WideOctal(String, u64),
    Grundy(u64),
    Lasker(u64),
    /// The index of one of [`plain_moves::WRITTEN`].
    Written(usize, u64),
    Fibonacci(u64, u64),
    Moore(usize, Vec<u64>),
    Staircase(Vec<u64>),
    Dollar(Vec<u64>),
    Turning(&'static str, Vec<u64>),
    /// The edges, and the numbers of those left.
    Hackenbush(Vec<(u64, u64)>, Vec<u64>),
    Chomp(Vec<u64>),
}
use Part::*;

/// The numbers that each move leaves, and the parts that they stand for.
type Moves = BTreeSet<(Vec<u64>, Vec<Part>)>;

impl Part {
    fn moves(&self) -> Moves {
        let one = |n: u64, part: Part| (vec![n], vec![part]);
        match self {
            Nim(n) => (0..*n).map(|m| one(m, Nim(m))).collect(),
            Take(set, n) => (0..*n)
                .filter(|m| set.contains(&(n - m)))
                .map(|m| one(m, Take(set.clone(), m)))
                .collect(),
            Squares(n) => (0..*n)
                .filter(|m| (1..=*n).any(|k| k * k == n - m))
                .map(|m| one(m, Squares(m)))
                .collect(),
            Kayles(n) => row_moves("77", *n, Kayles),
            Octal(code, n) => row_moves(code, *n, |m| Octal(code.clone(), m)),
            Wythoff(a, b) => (0..=*a)
                .flat_map(|x| (0..=*b).map(move |y| (x, y)))
                .filter(|&(x, y)| (x, y) != (*a, *b) && (x == *a || y == *b || a - x == b - y))
                .map(|(x, y)| (vec![x, y], vec![Wythoff(x, y)]))
                .collect(),
            Graph(edges, at) => edges
                .iter()
                .filter(|(from, _)| from == at)
                .map(|&(_, to)| one(to, Graph(edges.clone(), to)))
                .collect(),
            Vertices(edges, left) => left
                .iter()
                .map(|&chosen| survivors(edges, left, chosen))
                .map(|rest| (rest.clone(), vec![Vertices(edges.clone(), rest)]))
                .collect(),
            Range(least, most, n) => (0..*n)
                .filter(|m| (*least..=*most).contains(&(n - m)))
                .map(|m| one(m, Range(*least, *most, m)))
                .collect(),
            WideOctal(code, n) => {
                let (lead, digits) = code.split_once('.').unwrap();
                let (once, repeating) = digits.split_once('(').unwrap_or((digits, ""));
                let digits = once.to_owned() + &repeating.replace(')', "").repeat(*n as usize);
                let row = |m| WideOctal(code.clone(), m);
                let mut moves = row_moves(&digits, *n, row);
                moves.extend(two_rows(*n, row, |a, b| lead == "4" && a + b == *n));
                moves
            }
            Grundy(n) => two_rows(*n, Grundy, |a, b| a + b == *n && a != b),
            Lasker(n) => two_rows(*n, Lasker, |a, b| a == 0 || a + b == *n),
            Written(rule, n) => {
                let (_, allows) = plain_moves::WRITTEN[*rule];
                two_rows(*n, |m| Written(*rule, m), |a, b| allows(*n, a, b))
            }
            Fibonacci(n, most) => (1..=*most)
                .map(|taken| (n - taken, (2 * taken).min(n - taken)))
                .map(|(m, next)| (vec![m, next], vec![Fibonacci(m, next)]))
                .collect(),
            Moore(k, piles) => lists(plain_moves::moore(*k, piles), |it| Moore(*k, it)),
            Chomp(rows) => lists(plain_moves::chomp(rows), Chomp),
            Staircase(steps) => lists(plain_moves::staircase(steps), Staircase),
            Dollar(coins) => lists(plain_moves::dollar(coins), Dollar),
            Turning(word, heads) => {
                lists(plain_moves::turning(word, heads), |it| Turning(word, it))
            }
            Hackenbush(edges, left) => lists(plain_moves::hackenbush(edges, left), |it| {
                Hackenbush(edges.clone(), it)
            }),
        }
    }

    /// A graph's edges are spelled out in its path, for [`to_position`] to read back.
    fn text(&self) -> String {
        match self {
            Nim(n) => format!("nim {n}"),
            Take(set, n) => {
                let amounts: Vec<String> = set.iter().map(u64::to_string).collect();
                format!("take:{} {n}", amounts.join(","))
            }
            Squares(n) => format!("squares {n}"),
            Kayles(n) => format!("kayles {n}"),
            Octal(code, n) => format!("octal:0.{code} {n}"),
            Wythoff(a, b) => format!("wythoff {a} {b}"),
            Graph(edges, at) => format!("graph:{} {at}", spell(edges)),
            Vertices(edges, left) => format!("vertices:{} {}", spell(edges), bracketed(left)),
            Range(least, most, n) => format!("take:{least}-{most} {n}"),
            WideOctal(code, n) => format!("octal:{code} {n}"),
            Grundy(n) => format!("grundy {n}"),
            Lasker(n) => format!("lasker {n}"),
            Written(rule, n) => format!("rule:{{{}}} {n}", plain_moves::WRITTEN[*rule].0),
            Fibonacci(n, most) => format!("fibonacci {n} {most}"),
            Moore(k, piles) => format!("moore:{k} {}", bracketed(piles)),
            Chomp(rows) => format!("chomp {}", bracketed(rows)),
            Staircase(steps) => format!("staircase {}", bracketed(steps)),
            Dollar(coins) => format!("dollar {}", bracketed(coins)),
            Turning(word, heads) => format!("{word} {}", bracketed(heads)),
            Hackenbush(edges, left) => format!("hackenbush:{} {}", spell(edges), bracketed(left)),
        }
    }

    /// One of the disguises, the variations and the written rules.
    fn random_relative(rng: &mut StdRng) -> Self {
        let n = rng.random_range(0..=7);
        let list = |rng: &mut StdRng, most: u64| {
            Vec::from_iter((0..rng.random_range(1..=3)).map(|_| rng.random_range(0..=most)))
        };
        let places = |rng: &mut StdRng, last: u64| {
            Vec::from_iter((1..=last).filter(|_| rng.random_bool(0.4)))
        };
        match rng.random_range(0..12) {
            0 => Range(1 + n % 3, rng.random_range(3..=5), n + 4),
            1 => {
                let lead = ["0", "4"].choose(rng).unwrap();
                let (once, repeating) = (rng.random_range(0..8), rng.random_range(0..0o100));
                WideOctal(format!("{lead}.{once}({repeating:o})"), n.min(6))
            }
            2 => Grundy(n + 2),
            3 => Lasker(n.min(5)),
            4 => Written(rng.random_range(0..plain_moves::WRITTEN.len()), n),
            5 => Fibonacci(n, rng.random_range(0..=n)),
            6 => Moore(rng.random_range(1..=3), list(rng, 2)),
            7 => Staircase(list(rng, 2)),
            8 => Dollar(places(rng, 6)),
            9 => Turning(
                ["turtles", "mock", "ruler"].choose(rng).unwrap(),
                places(rng, 4),
            ),
            10 => {
                let mut rows = Vec::from_iter(list(rng, 2).into_iter().map(|row| row + 1));
                rows.sort_by(|a, b| b.cmp(a));
                Chomp(rows)
            }
            _ => Self::random_drawing(rng, n as usize, 4),
        }
    }

    /// With loops and repeated edges.
    pub fn random_drawing(rng: &mut StdRng, edges: usize, last_vertex: u64) -> Self {
        let mut vertex = || rng.random_range(0..=last_vertex);
        let mut all = vec![(0, 1)];
        all.extend((1..edges).map(|_| (vertex(), vertex())));
        let left = plain_moves::grounded(&all, &Vec::from_iter(1..=all.len() as u64));
        Hackenbush(all, left)
    }

    fn random(rng: &mut StdRng) -> Self {
        let n = rng.random_range(0..=8);
        match rng.random_range(0..8) {
            0 => Nim(n / 2),
            1 => Take((0..3).map(|_| rng.random_range(1..=5)).collect(), n + 2),
            2 => Squares(n + 2),
            3 => Kayles(n),
            4 => Octal(format!("{:03o}", rng.random_range(1..0o1000)), n),
            5 => Wythoff(rng.random_range(0..=3), rng.random_range(0..=5)),
            6 => {
                let mut edges: Vec<(u64, u64)> = (0..6).map(|vertex| (vertex, vertex)).collect();
                edges.extend((0..n).map(|_| (rng.random_range(0..6), rng.random_range(0..6))));
                Vertices(edges, (0..6).filter(|_| rng.random_bool(0.8)).collect())
            }
            _ => {
                let pairs = (1..7).flat_map(|from| (0..from).map(move |to| (from, to)));
                Graph(
                    pairs
                        .filter(|&edge| edge == (6, 5) || rng.random_bool(0.4))
                        .collect(),
                    6,
                )
            }
        }
    }
}

fn bracketed(numbers: &[u64]) -> String {
    let numbers: Vec<String> = numbers.iter().map(u64::to_string).collect();
    format!("({})", numbers.join(" "))
}

fn lists(lists: Vec<Vec<u64>>, part: impl Fn(Vec<u64>) -> Part) -> Moves {
    let each = lists.into_iter();
    each.map(|list| (list.clone(), vec![part(list)])).collect()
}

/// What a row of `n` may become: rows of `a` and `b`, of which `a` is the shorter and may be 0.
fn two_rows(n: u64, row: impl Fn(u64) -> Part, allows: impl Fn(u64, u64) -> bool) -> Moves {
    let mut moves = Moves::new();
    for b in 0..n {
        for a in (0..=b.min(n - b)).filter(|&a| allows(a, b)) {
            let rows = if a == 0 { vec![b] } else { vec![a, b] };
            moves.insert((rows.clone(), rows.into_iter().map(&row).collect()));
        }
    }
    moves
}

fn spell(edges: &[(u64, u64)]) -> String {
    let edges: Vec<String> = edges.iter().map(|(a, b)| format!("{a},{b}")).collect();
    edges.join("/")
}

fn survivors(edges: &[(u64, u64)], left: &[u64], chosen: u64) -> Vec<u64> {
    let goes = |vertex: u64| {
        vertex == chosen || edges.contains(&(vertex, chosen)) || edges.contains(&(chosen, vertex))
    };
    left.iter()
        .copied()
        .filter(|&vertex| !goes(vertex))
        .collect()
}

/// The octal digits that let a move leave no row, one row, and two rows.
const DIGITS_LEAVING: [&str; 3] = ["1357", "2367", "4567"];

fn row_moves(code: &str, pins: u64, row: impl Fn(u64) -> Part) -> Moves {
    let mut moves = BTreeSet::new();
    for (taken, digit) in (1..=pins).zip(code.chars()) {
        for left in 0..=pins - taken {
            let mut rows: Vec<u64> = [left, pins - taken - left]
                .into_iter()
                .filter(|&row| row > 0)
                .collect();
            rows.sort_unstable();
            if DIGITS_LEAVING[rows.len()].contains(digit) {
                rows.resize(rows.len().max(1), 0);
                moves.insert((rows.clone(), rows.into_iter().map(&row).collect()));
            }
        }
    }
    moves
}

pub fn random_sum(rng: &mut StdRng) -> Vec<Part> {
    (0..rng.random_range(1..=3))
        .map(|_| Part::random(rng))
        .collect()
}

/// The first part is a relative, and any other may be of any game.
pub fn random_sum_with_relatives(rng: &mut StdRng) -> Vec<Part> {
    let mut parts = vec![Part::random_relative(rng)];
    for _ in 0..rng.random_range(0..=2) {
        let is_relative = rng.random_bool(0.7);
        parts.push(if is_relative {
            Part::random_relative(rng)
        } else {
            Part::random(rng)
        });
    }
    parts
}

pub fn to_position(parts: &[Part], convention: Convention) -> Position {
    let sum = parts.iter().map(Part::text).collect::<Vec<_>>().join(" + ");
    let text = match convention {
        Convention::Normal => sum,
        Convention::Misere => format!("misere {sum}"),
    };
    Position::parse_with(&text, |path| Ok(path.replace('/', "\n"))).unwrap()
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Play {
    pub pile: usize,
    /// The numbers that replace the pile.
    pub to: Vec<u64>,
}

pub struct Successor {
    pub play: Play,
    pub parts: Vec<Part>,
}

pub fn successors(parts: &[Part]) -> Vec<Successor> {
    let mut successors = Vec::new();
    for (pile, part) in parts.iter().enumerate() {
        for (to, rest) in part.moves() {
            successors.push(Successor {
                play: Play { pile, to },
                parts: [&parts[..pile], &rest, &parts[pile + 1..]].concat(),
            });
        }
    }
    successors
}

#[derive(Clone, Copy)]
pub struct Facts {
    pub value: u64,
    wins_normal: bool,
    wins_misere: bool,
}

impl Facts {
    /// Whether the player to move wins.
    pub fn wins(self, convention: Convention) -> bool {
        match convention {
            Convention::Normal => self.wins_normal,
            Convention::Misere => self.wins_misere,
        }
    }
}

#[derive(Default)]
pub struct BruteForce {
    known: HashMap<Vec<Part>, Facts>,
}

impl BruteForce {
    pub fn facts(&mut self, parts: &[Part]) -> Facts {
        let mut key = parts.to_vec();
        key.retain(|part| *part != Kayles(0));
        key.sort();
        if let Some(&facts) = self.known.get(&key) {
            return facts;
        }
        let next: Vec<Facts> = successors(&key)
            .iter()
            .map(|next| self.facts(&next.parts))
            .collect();
        let facts = Facts {
            value: (0..)
                .find(|&value| next.iter().all(|facts| facts.value != value))
                .unwrap(),
            wins_normal: next.iter().any(|facts| !facts.wins_normal),
            wins_misere: next.is_empty() || next.iter().any(|facts| !facts.wins_misere),
        };
        self.known.insert(key, facts);
        facts
    }

    pub fn winning_moves(&mut self, parts: &[Part], convention: Convention) -> Vec<Play> {
        let winning = successors(parts)
            .into_iter()
            .filter(|next| !self.facts(&next.parts).wins(convention));
        winning.map(|next| next.play).collect()
    }
}
