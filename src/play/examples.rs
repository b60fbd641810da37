//! Positions that the forms give as examples. They are data, since only a game's folder names it.

use serde::Deserialize;

/// A written rule, without its braces.
#[derive(Deserialize)]
pub struct WrittenRule {
    pub text: String,
    pub about: String,
}

pub fn written_rules() -> Vec<WrittenRule> {
    #[derive(Deserialize)]
    struct File {
        rule: Vec<WrittenRule>,
    }
    let file = toml::from_str::<File>(include_str!("../../assets/examples/rules.toml"));
    file.expect("the examples parse").rule
}

pub fn positions() -> Vec<&'static str> {
    include_str!("../../assets/examples/positions.txt")
        .lines()
        .collect()
}

pub fn sum() -> &'static str {
    include_str!("../../assets/examples/sum.txt").trim_end()
}

/// The first is the default.
pub fn workshops() -> Vec<&'static str> {
    include_str!("../../assets/examples/workshop.txt")
        .lines()
        .collect()
}
