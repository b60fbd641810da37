//! The moves of the games on lists, for the brute force. Each tries every list that might do, and
//! keeps those that the rule, read word for word, allows.

/// Every list that is nowhere above `most`.
fn lists_below(most: &[u64]) -> Vec<Vec<u64>> {
    let mut lists = vec![Vec::new()];
    for &most in most {
        let longer = |list: &Vec<u64>| {
            let list = list.clone();
            (0..=most).map(move |next| [&list[..], &[next]].concat())
        };
        lists = lists.iter().flat_map(longer).collect();
    }
    lists
}

pub fn staircase(steps: &[u64]) -> Vec<Vec<u64>> {
    let mut moves = Vec::new();
    for step in 0..steps.len() {
        let mut after = steps.to_vec();
        while after[step] > 0 {
            after[step] -= 1;
            if step > 0 {
                after[step - 1] += 1;
            }
            moves.push(after.clone());
        }
    }
    moves
}

pub fn dollar(coins: &[u64]) -> Vec<Vec<u64>> {
    let mut moves = Vec::new();
    for coin in 0..coins.len() {
        let mut after = coins.to_vec();
        while after[coin] > 1 && !after.contains(&(after[coin] - 1)) {
            after[coin] -= 1;
            moves.push(after.clone());
        }
    }
    moves
}

pub fn turning(word: &str, heads: &[u64]) -> Vec<Vec<u64>> {
    let length = heads.last().copied().unwrap_or(0);
    let mut moves = Vec::new();
    for flags in lists_below(&vec![1; length as usize]) {
        let turned = Vec::from_iter((1..=length).filter(|&place| flags[place as usize - 1] == 1));
        let Some(last) = turned.last().filter(|last| heads.contains(last)) else {
            continue;
        };
        let is_allowed = match word {
            "turtles" => turned.len() <= 2,
            "mock" => turned.len() <= 3,
            _ => last - turned[0] + 1 == turned.len() as u64,
        };
        if is_allowed {
            let shows_heads = |place: &u64| heads.contains(place) != turned.contains(place);
            moves.push((1..=length).filter(shows_heads).collect());
        }
    }
    moves
}

pub fn moore(most_piles: usize, piles: &[u64]) -> Vec<Vec<u64>> {
    let mut moves = lists_below(piles);
    moves.retain(|after| {
        let changed = piles.iter().zip(after).filter(|(a, b)| a != b).count();
        (1..=most_piles).contains(&changed)
    });
    moves
}

/// Those of the edges `left`, which are numbered from 1, that are joined to vertex 0.
pub fn grounded(edges: &[(u64, u64)], left: &[u64]) -> Vec<u64> {
    let ends = |edge: u64| edges[edge as usize - 1];
    let mut held = vec![0];
    for _ in left {
        for (a, b) in left.iter().map(|&edge| ends(edge)) {
            if held.contains(&a) || held.contains(&b) {
                held.extend([a, b]);
            }
        }
    }
    let left = left.iter().copied();
    left.filter(|&edge| held.contains(&ends(edge).0)).collect()
}

pub fn hackenbush(edges: &[(u64, u64)], left: &[u64]) -> Vec<Vec<u64>> {
    let without = |cut: &u64| Vec::from_iter(left.iter().copied().filter(|edge| edge != cut));
    let cut = left.iter().map(without);
    cut.map(|rest| grounded(edges, &rest)).collect()
}

/// Whether `n` may become the rows `a` and `b`, of which `a` is the shorter and may be 0.
type Allows = fn(u64, u64, u64) -> bool;

/// Rules as they are written, each with what it means.
pub const WRITTEN: [(&str, Allows); 6] = [
    ("n-k for k in 1..n/2", |n, a, b| a == 0 && 2 * (n - b) <= n),
    ("n-1; n/2", |n, a, b| a == 0 && (b + 1 == n || b == n / 2)),
    ("n-d for d in 1..n-1 if n%d == 0", |n, a, b| {
        a == 0 && b > 0 && n % (n - b) == 0
    }),
    ("n-2; n-k for k in 3..5 if k != 4", |n, a, b| {
        a == 0 && [2, 3, 5].contains(&(n - b))
    }),
    ("a, a for a in 1..n/2; n-3", |n, a, b| {
        (a == b && a > 0) || (a == 0 && b + 3 == n)
    }),
    (
        "a, b for a in 0..2 for b in 0..n-a-1 if not prime(b)",
        |n, a, b| {
            let may_be_b = |part: u64| ![2, 3, 5, 7, 11].contains(&part);
            a + b < n && ((a <= 2 && may_be_b(b)) || (b <= 2 && may_be_b(a)))
        },
    ),
];

/// Works on the set of squares, and counts the rows afterward.
pub fn chomp(rows: &[u64]) -> Vec<Vec<u64>> {
    let squares = (0..rows.len()).flat_map(|y| (0..rows[y]).map(move |x| (x, y)));
    let squares = Vec::from_iter(squares);
    let without = |&(left, top): &(u64, usize)| {
        let kept = squares.iter().filter(|&&(x, y)| x < left || y < top);
        let lengths = (0..rows.len()).map(|row| kept.clone().filter(|it| it.1 == row).count());
        lengths.filter(|&it| it > 0).map(|it| it as u64).collect()
    };
    squares
        .iter()
        .filter(|&&it| it != (0, 0))
        .map(without)
        .collect()
}
