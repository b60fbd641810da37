//! The cold pairs, those of value 0, at any size.

use crate::game::{Convention, Size};

/// In misère play these take the place of (0,0), (1,2) and (2,1). No other outcome changes.
const MISERE_LOST: [Size; 3] = [Size::Two(0, 1), Size::Two(1, 0), Size::Two(2, 2)];
/// The largest side of any of those six.
pub const LARGEST_FICKLE_SIDE: u64 = 2;

/// The smaller side of the cold pair whose sides differ by `gap`. Floats fail on large gaps.
fn smaller_side(gap: u64) -> u64 {
    let gap = u128::from(gap);
    ((gap + (5 * gap * gap).isqrt()) / 2) as u64
}

pub fn is_cold(pair: &Size) -> bool {
    let (a, b) = pair.pair();
    a.min(b) == smaller_side(a.abs_diff(b))
}

pub fn is_small(pair: &Size) -> bool {
    let (a, b) = pair.pair();
    a.max(b) <= LARGEST_FICKLE_SIDE
}

pub fn is_lost(pair: &Size, convention: Convention) -> bool {
    match convention {
        Convention::Misere if is_small(pair) => MISERE_LOST.contains(pair),
        Convention::Misere | Convention::Normal => is_cold(pair),
    }
}

/// The lost pair whose sides differ by `gap`, smaller side first.
pub fn lost_pair(gap: u64, convention: Convention) -> Size {
    match (convention, gap) {
        (Convention::Misere, 0) => Size::Two(2, 2),
        (Convention::Misere, 1) => Size::Two(0, 1),
        _ => Size::Two(smaller_side(gap), smaller_side(gap) + gap),
    }
}

/// The lost pairs, of either convention, that could be in line with this one, rising.
pub fn lost_in_line(pair: &Size) -> Vec<Size> {
    let (a, b) = pair.pair();
    let low = smaller_side(a.abs_diff(b));
    let mut pairs = vec![
        Size::Two(partner(b), b),
        Size::Two(a, partner(a)),
        Size::Two(low + a.saturating_sub(b), low + b.saturating_sub(a)),
    ];
    pairs.extend(MISERE_LOST);
    pairs.sort_unstable_by_key(Size::pair);
    pairs.dedup();
    pairs
}

/// Every number is a side of exactly one cold pair. This is its other side.
fn partner(side: u64) -> u64 {
    let gap = least_gap(side, |gap| smaller_side(gap) >= side);
    if smaller_side(gap) == side {
        side + gap
    } else {
        side - least_gap(side, |gap| smaller_side(gap) + gap >= side)
    }
}

/// The least gap up to `most` that is large enough, by bisection.
fn least_gap(most: u64, is_enough: impl Fn(u64) -> bool) -> u64 {
    let mut low = 0;
    let mut high = most;
    while low < high {
        let middle = low.midpoint(high);
        if is_enough(middle) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    low
}
