//! Runs the examples in the README, the docs and `--help`, so that none can go stale.
//!
//! In a `console` block, each `$ nimsum ...` line is run, and must print the lines under it.
//! There `...` stands for any lines, and `> ` starts a line of input. In an `sh` block, each
//! `nimsum` line need only succeed. A block whose fence names a file is written to that file first.

use std::fs;
use std::path::Path;

use crate::{finish, piped, run};

fn fits(expected: &[&str], printed: &[&str]) -> bool {
    match expected.split_first() {
        None => printed.is_empty(),
        Some((&"...", rest)) => (0..=printed.len()).any(|skipped| fits(rest, &printed[skipped..])),
        Some((line, rest)) => {
            printed
                .first()
                .is_some_and(|first| first.trim_end() == *line)
                && fits(rest, &printed[1..])
        }
    }
}

/// A server would never end, and must not listen beyond loopback, so only its flags are checked.
fn assert_runs(line: &str, home: &Path) {
    let command = line.split([';', '#', '>', '|']).next().unwrap();
    // In the help, two spaces set off an example's description.
    let command = command.split("  ").next().unwrap();
    let arguments = command.trim_start_matches("nimsum");
    let name = arguments.split_whitespace().next();
    let serves = matches!(name, Some("serve" | "show" | "host")) && !arguments.contains("--export");
    let arguments = if serves {
        format!("{arguments} --help")
    } else {
        // A clock needs a terminal.
        arguments
            .replace("--sprint", "--sprint --help")
            .replace("--clock", "--help --clock")
    };
    let result = finish(piped(&arguments, home), "");
    assert_eq!(result.status, 0, "{line}: {}", result.err);
}

fn assert_prints(example: &str, home: &Path) {
    let (command, rest) = example.split_once('\n').unwrap_or((example, ""));
    let (input, expected): (Vec<&str>, Vec<&str>) =
        rest.lines().partition(|line| line.starts_with("> "));
    let input: String = input
        .iter()
        .map(|line| format!("{}\n", &line[2..]))
        .collect();
    let result = finish(piped(command, home), input);
    let printed = result.out + &result.err;
    assert!(
        fits(&expected, &printed.lines().collect::<Vec<_>>()),
        "nimsum{command} printed:\n{printed}"
    );
}

/// Returns how many examples had their output checked.
fn check_page(page: &Path) -> usize {
    let text = fs::read_to_string(page).unwrap().replace("\r\n", "\n");
    let home = tempfile::tempdir().unwrap();
    let mut examples = 0;
    let fenced = text.split("```").skip(1).step_by(2);
    for (fence, block) in fenced.filter_map(|block| block.split_once('\n')) {
        if let Some((_language, file)) = fence.split_once(' ') {
            fs::write(home.path().join(file), block).unwrap();
        } else if fence == "console" {
            for example in block.split("$ nimsum").skip(1) {
                assert_prints(example, home.path());
                examples += 1;
            }
        } else if fence == "sh" {
            for line in block.lines().filter(|line| line.starts_with("nimsum")) {
                assert_runs(line, home.path());
            }
        }
    }
    examples
}

#[test]
fn the_examples_in_the_docs_are_true() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([root.join("README.md")]);
    let examples: usize = pages.map(|page| check_page(&page)).sum();
    assert!(examples >= 10, "only {examples} examples were found");
}

#[test]
fn the_examples_in_the_help_run() {
    let home = tempfile::tempdir().unwrap();
    for command in [
        "",
        "play",
        "ladder",
        "daily",
        "puzzle",
        "analyze",
        "table",
        "learn",
        "train",
        "drill",
        "worksheet",
        "serve",
    ] {
        let help = run(&format!("{command} --help"), "").out;
        let examples: Vec<&str> = help
            .lines()
            .filter(|line| line.starts_with("  nimsum"))
            .collect();
        assert!(!examples.is_empty(), "{command}");
        for line in examples {
            assert_runs(line.trim(), home.path());
        }
    }
}
