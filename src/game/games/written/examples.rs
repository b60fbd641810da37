//! The rules that the editor offers to start from. Wherever one is played, it has its own words.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::game::ruleset::{Goal, Profile};
use crate::text::shorten;

const LONGEST_TITLE: usize = 30;

/// Written rules of one kind.
#[derive(Deserialize)]
pub struct RuleFamily {
    pub title: String,
    #[serde(rename = "rule")]
    pub rules: Vec<WrittenRule>,
}

#[derive(Deserialize)]
pub struct WrittenRule {
    /// The rule, as the editor has it.
    pub text: String,
    pub name: String,
    /// Its moves in a sentence, and a question that is worth exploring.
    pub moves: String,
    pub question: String,
}

pub fn rule_families() -> &'static [RuleFamily] {
    #[derive(Deserialize)]
    struct File {
        family: Vec<RuleFamily>,
    }
    static FILE: LazyLock<File> = LazyLock::new(|| {
        toml::from_str(include_str!("../../../../assets/examples/rules.toml"))
            .expect("the examples parse")
    });
    &FILE.family
}

pub fn rule_examples() -> impl Iterator<Item = &'static WrittenRule> {
    rule_families().iter().flat_map(|family| &family.rules)
}

/// The profile of a written rule, which the editor has as `text`. An example has its own title and
/// summary, and any other rule gets `summary`.
pub(super) fn profile(word: String, text: &str, summary: String) -> Profile {
    let (title, summary) = match rule_examples().find(|example| example.text == text) {
        Some(example) => (example.name.clone(), example.moves.clone()),
        None => (shorten(text, LONGEST_TITLE), summary),
    };
    Profile {
        word,
        title,
        summary,
        goal: Goal::LastMove,
    }
}
