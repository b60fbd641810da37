//! Holds the source to what docs/architecture.md says of it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::game::{Maker, REGISTRY};

/// A folder imports only from those before it.
const LAYERS: [&str; 16] = [
    "text", "lock", "nimber", "game", "ai", "play", "learn", "class", "ui", "store", "terminal",
    "server", "ssh", "web", "relay", "cli",
];

struct Source {
    /// From `src`, with forward slashes.
    path: String,
    /// Without its comments and its tests.
    code: String,
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(files_under(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files
}

fn sources() -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut sources = Vec::new();
    for file in files_under(&root) {
        let path = file
            .strip_prefix(&root)
            .unwrap()
            .to_string_lossy()
            .replace('\\', "/");
        let text = fs::read_to_string(&file).unwrap();
        let lines = text.lines().take_while(|line| *line != "mod tests {");
        let code: Vec<&str> = lines
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect();
        if !path.contains("tests") && path != "fuzzing.rs" {
            sources.push(Source {
                path,
                code: code.join("\n"),
            });
        }
    }
    assert!(sources.len() > LAYERS.len());
    sources
}

fn layer_of(path: &str) -> Option<usize> {
    let first_word = path.split(|c: char| !c.is_alphabetic()).next()?;
    LAYERS.iter().position(|&layer| layer == first_word)
}

#[test]
fn imports_go_one_way() {
    for Source { path, code } in sources() {
        let Some(own) = layer_of(&path) else {
            assert!(!path.contains('/'), "{path} is in no layer");
            continue;
        };
        assert!(!code.contains("crate::{"), "{path} hides its imports");
        for import in code.split("crate::").skip(1).filter_map(layer_of) {
            assert!(import <= own, "{path} imports {}", LAYERS[import]);
        }
    }
}

/// Nim is exempt: every other game is explained by it.
#[test]
fn only_a_games_module_names_it() {
    for Source { path, code } in sources() {
        let code = code.to_lowercase();
        for entry in REGISTRY.iter().filter(|entry| entry.name != "nim") {
            let is_named = match entry.maker {
                // Grundy also gave his name to every game's values.
                Maker::Bare(_) if entry.name == "grundy" => code.contains("grundy's game"),
                Maker::Bare(_) => code
                    .split(|c: char| !c.is_alphabetic())
                    .any(|word| word == entry.name),
                // The word alone may be ordinary English, but not with an argument after it.
                Maker::Text { .. } | Maker::File { .. } => {
                    let with_colon = format!("{}:", entry.name);
                    code.split(&with_colon)
                        .skip(1)
                        .any(|after| !after.starts_with([' ', ':']))
                }
            };
            assert!(
                !is_named || path.starts_with("game/games/"),
                "{path} names {}",
                entry.name
            );
        }
    }
}
