//! The words of the notation that are not rules, and how a name is kept apart from them all.

use crate::game::games::REGISTRY;
use crate::game::moves::NONE;

pub const MISERE: [&str; 4] = ["misere", "misère", "misére", "mise\u{300}re"];
pub const XOR: &str = "xor";
pub const AND: &str = "and";
/// As in "heaps of 3, 4 and 5".
pub const PILE_NOUNS: [&str; 4] = ["heap", "pile", "row", "stack"];

pub fn is_rule_word(word: &str) -> bool {
    let is_it = |name: &str| name.eq_ignore_ascii_case(word);
    REGISTRY.iter().any(|entry| is_it(entry.name))
}

/// A vertex's name as a position or a move must have it: in quotes, unless it is one plain word.
pub fn written_name(name: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '.');
    let lower = name.to_lowercase();
    let is_taken = is_rule_word(name)
        || MISERE.contains(&lower.as_str())
        || [NONE, XOR, AND].contains(&lower.as_str());
    if name.starts_with(char::is_alphanumeric) && name.chars().all(is_plain) && !is_taken {
        name.into()
    } else {
        format!("\"{name}\"")
    }
}
