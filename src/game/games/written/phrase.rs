//! Finds the rule that a few plain words describe, to be offered in their place. The grammar is:
//!
//! - A phrase is "take" or "remove", and then amounts, with commas or "or" between them.
//! - An amount is `3`, `1 to 3`, `1-3`, `up to 3`, `up to half`, `up to a third`, `any number` or `all`.
//!   "At most" is "up to", and a number up to ten may be a word.
//! - Words such as "you may", "chips" and "of the pile" are passed over.
//!
//! Anything else has no offer. "Take half" has none, since it does not say how to round.

use super::parser::RuleError;

const TAKING: [&str; 3] = ["take", "remove", "subtract"];
/// These show that a rule is in words too, though they get no offer.
const OTHER_VERBS: [&str; 5] = ["split", "turn", "flip", "move", "add"];
const PASSED_OVER: &str = "you may can must away exactly from of the them a it pile heap \
    chip chips stone stones counter counters match matches stick sticks token tokens";
const NUMBER_WORDS: [&str; 10] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
];
const FRACTIONS: [(&str, u64); 3] = [("half", 2), ("third", 3), ("quarter", 4)];

/// The error for a rule that is written in words, if it is. `plain` is the rule's plain form.
pub fn error_in(plain: &str) -> Option<RuleError> {
    let spaced = plain
        .trim()
        .trim_end_matches('.')
        .replace(", or ", " or ")
        .replace(", ", " , ");
    let is_kept = |word: &&str| !PASSED_OVER.split(' ').any(|other| other == *word);
    let words = Vec::from_iter(spaced.split_whitespace().filter(is_kept));
    let (verb, amounts) = words.split_first()?;
    if !TAKING.contains(verb) && !OTHER_VERBS.contains(verb) {
        return None;
    }
    let amounts = amounts.strip_prefix(&["either"]).unwrap_or(amounts);
    let amounts = amounts.split(|word| [",", "or"].contains(word));
    let clauses: Option<Vec<String>> = amounts.map(clause).collect();
    let meant = clauses
        .filter(|_| TAKING.contains(verb))
        .map(|it| it.join("; "));
    let cause = match meant {
        Some(_) => "a rule says what is left of a pile of n",
        None => {
            "these words do not make a rule yet; try 'take 1 or 3' or 'take up to half', or \
             start from one of the editor's examples"
        }
    };
    let mut error = RuleError::new(0..plain.trim_end().chars().count(), cause);
    error.meant.extend(meant);
    Some(error)
}

fn clause(amount: &[&str]) -> Option<String> {
    let (least, most) = match *amount {
        ["all"] | ["whole"] => return Some("0".into()),
        ["any"] | ["any", "number" | "amount"] => (1, "n".into()),
        [range] if let Some((least, most)) = range.split_once('-') => {
            return clause(&[least, "to", most]);
        }
        [only] => return Some(format!("n-{}", number(only)?)),
        ["up", "to", most] | ["at", "most", most] => (1, limit(most)?),
        [least, "to", most] | [least, "up", "to", most] => (number(least)?, limit(most)?),
        _ => return None,
    };
    let runs_backward = most.parse().is_ok_and(|most: u64| most < least);
    (!runs_backward).then(|| format!("n-k for k in {least}..{most}"))
}

fn limit(word: &str) -> Option<String> {
    match FRACTIONS.iter().find(|(name, _)| *name == word) {
        Some((_, divisor)) => Some(format!("n/{divisor}")),
        None => number(word).map(|most| most.to_string()),
    }
}

/// No move may take 0.
fn number(word: &str) -> Option<u64> {
    let spelt = (1..).zip(NUMBER_WORDS).find(|&(_, name)| name == word);
    let number = spelt.map(|(number, _)| number).or(word.parse().ok());
    number.filter(|&number| number > 0)
}
