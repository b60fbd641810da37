//! The words of the notation, and how a vertex's name is kept apart from them all.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::game::games::{REGISTRY, entry_named};
use crate::game::moves::NONE;
use crate::game::shared::entry::Entry;
use crate::game::shared::scan::{in_quotes, take_while};

pub const MISERE: [&str; 4] = ["misere", "misère", "misére", "mise\u{300}re"];
pub const XOR: &str = "xor";
pub const AND: &str = "and";
/// As in "heaps of 3, 4 and 5".
pub const PILE_WORDS: [&str; 6] = ["heaps", "piles", "rows", "stacks", "size", "sizes"];
/// The possessive of "Lasker's Nim" counts as one.
const MAX_WORDS_IN_A_TITLE: usize = 4;

pub fn is_rule_word(word: &str) -> bool {
    entry_named(word).is_some()
}

/// Whether the word may stand among piles, and names neither a rule nor a pile.
pub fn is_a_link_word(word: &str) -> bool {
    let lower = word.to_lowercase();
    MISERE.contains(&lower.as_str()) || [XOR, AND].contains(&lower.as_str())
}

pub fn take_word<'t>(rest: &mut &'t str) -> &'t str {
    take_while(rest, |c| c.is_alphabetic() || c == '\u{300}')
}

/// Takes a rule word or its game's title, whichever is longer. Only the letters count.
pub fn take_game(rest: &mut &str) -> Option<&'static Entry> {
    static BY_LETTERS: LazyLock<FxHashMap<String, &Entry>> = LazyLock::new(|| {
        let titles = |entry: &'static Entry| {
            let endings = ["", "nim", "snim", "game", "sgame"];
            let named = endings.map(|ending| format!("{}{ending}", entry.name));
            let titled = [entry.title.into(), entry.title.replace("'s", "")];
            let letters =
                |title: String| title.to_lowercase().matches(char::is_alphabetic).collect();
            titled
                .into_iter()
                .chain(named)
                .map(move |title| (letters(title), entry))
        };
        REGISTRY.iter().flat_map(titles).collect()
    });
    let (mut after, mut letters, mut found) = (*rest, String::new(), None);
    for _ in 0..MAX_WORDS_IN_A_TITLE {
        let word = take_word(&mut after);
        if word.is_empty() {
            break;
        }
        letters += &word.to_lowercase();
        if let Some(&entry) = BY_LETTERS.get(&letters) {
            (*rest, found) = (after, Some(entry));
        }
        after = after.trim_start_matches([' ', '\'', '’', '-', '_']);
    }
    found
}

/// A vertex's name as a position or a move must have it: in quotes, unless it is one plain word.
pub fn written_name(name: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '.');
    let is_taken = is_rule_word(name) || is_a_link_word(name) || name.eq_ignore_ascii_case(NONE);
    if name.starts_with(char::is_alphanumeric) && name.chars().all(is_plain) && !is_taken {
        name.into()
    } else {
        in_quotes(name)
    }
}
