//! The presets, and the forms' examples. They are data, since only a game's own module may name it.

use serde::Deserialize;

use super::Starter;

#[derive(Debug, Deserialize)]
pub struct Preset {
    pub name: String,
    pub position: String,
    #[serde(default)]
    pub first: Starter,
    pub about: String,
}

pub fn presets() -> Vec<Preset> {
    #[derive(Deserialize)]
    struct File {
        preset: Vec<Preset>,
    }
    toml::from_str::<File>(include_str!("../../assets/presets.toml"))
        .expect("the built-in presets parse")
        .preset
}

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

/// The first workshop is the default.
pub fn workshops() -> Vec<&'static str> {
    include_str!("../../assets/examples/workshop.txt")
        .lines()
        .collect()
}
