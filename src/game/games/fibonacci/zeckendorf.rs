//! A number as a sum of Fibonacci numbers, each as large as it can be.

/// 1, 2, 3, 5, 8, …
fn fibonacci_numbers() -> impl Iterator<Item = u64> {
    let pairs = std::iter::successors(Some((1_u64, 2_u64)), |&(this, next)| {
        Some((next, this.checked_add(next)?))
    });
    pairs.map(|(this, _)| this)
}

/// The largest first.
pub fn terms(number: u64) -> Vec<u64> {
    let fitting = Vec::from_iter(fibonacci_numbers().take_while(|&term| term <= number));
    let mut left = number;
    let mut terms = Vec::new();
    for term in fitting.into_iter().rev() {
        if term <= left {
            left -= term;
            terms.push(term);
        }
    }
    terms
}

/// No two terms are neighbours among the Fibonacci numbers.
pub fn most_terms_up_to(number: u64) -> u64 {
    let fitting = fibonacci_numbers().take_while(|&term| term <= number);
    fitting.count().div_ceil(2) as u64
}

/// Whether the player to move loses in normal play (Whinihan 1963).
pub fn is_lost(chips: u64, most_taken: u64) -> bool {
    let smallest = terms(chips).pop();
    smallest.is_none_or(|smallest| smallest > most_taken)
}
