//! The built program, used as people and scripts use it.

#[cfg(unix)]
mod browser;
#[cfg(unix)]
mod class_faults;
#[cfg(unix)]
mod classroom;
mod coming_back;
mod commands;
mod docs;
#[cfg(unix)]
mod guards;
#[cfg(unix)]
mod keys;
mod lessons;
#[cfg(unix)]
mod motion;
mod readers;
#[cfg(unix)]
mod real_clients;
mod released;
mod storage;
#[path = "../support/mod.rs"]
mod support;
#[cfg(unix)]
mod term;
#[cfg(unix)]
mod terminal;
mod training;
mod vertices;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use support::pty::NIMSUM;

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Run {
    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out)
            .unwrap_or_else(|error| panic!("{error}: {}{}", self.out, self.err))
    }
}

/// It runs in `home`, and keeps its data there.
fn piped(arguments: &str, home: &Path) -> Command {
    let mut command = Command::new(NIMSUM);
    command
        .args(shell_words::split(arguments).unwrap())
        .current_dir(home)
        .env("NIMSUM_HOME", home)
        .env("LC_ALL", "C.UTF-8");
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn finish(mut command: Command, input: impl AsRef<[u8]>) -> Run {
    let mut child = command.spawn().unwrap();
    // A program that refuses its arguments does not read its input.
    child.stdin.take().unwrap().write_all(input.as_ref()).ok();
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run {
        status: output.status.code().unwrap(),
        out,
        err,
    }
}

fn run(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    finish(piped(arguments, tempfile::tempdir().unwrap().path()), input)
}

/// The same, beside a file `f.txt` that holds `text`.
fn with_file(text: &str, arguments: &str, input: &str) -> Run {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("f.txt"), text).unwrap();
    finish(piped(arguments, home.path()), input)
}
