//! The built program, used as people and scripts use it.

#[cfg(unix)]
mod browser;
#[cfg(unix)]
mod class_faults;
mod class_list;
#[cfg(unix)]
mod classroom;
mod coming_back;
mod commands;
mod contests;
mod docs;
#[cfg(target_os = "linux")]
mod failing_calls;
#[cfg(unix)]
mod guards;
#[cfg(unix)]
mod keys;
#[cfg(unix)]
mod kills;
mod lessons;
mod long_lists;
#[cfg(unix)]
mod motion;
mod readers;
#[cfg(unix)]
mod real_clients;
mod released;
#[cfg(unix)]
mod rooms;
#[cfg(unix)]
mod seats;
mod storage;
#[path = "../support/mod.rs"]
mod support;
#[cfg(unix)]
mod term;
#[cfg(unix)]
mod terminal;
mod training;
mod transcripts;
mod two_windows;
mod upgrade;
mod vertices;
#[cfg(unix)]
mod workbook;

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
    piped_program(NIMSUM, arguments, home)
}

/// A limit on the size of a file makes writes fail as a full disk does.
#[cfg(unix)]
fn on_a_full_disk(arguments: &str, home: &Path) -> Command {
    let script =
        format!(r#"-c 'trap "" XFSZ; ulimit -f 0; exec "$0" "$@"' '{NIMSUM}' {arguments}"#);
    piped_program("sh", &script, home)
}

fn piped_program(program: &str, arguments: &str, home: &Path) -> Command {
    let mut command = Command::new(program);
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

fn stats(home: &Path) -> serde_json::Value {
    finish(piped("stats --json", home), "").json()
}

/// The files and folders anywhere under `folder` that `is_wanted`.
#[cfg(unix)]
fn find(folder: &Path, is_wanted: &dyn Fn(&Path) -> bool) -> Vec<String> {
    let mut found = Vec::new();
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        found.extend(is_wanted(&path).then(|| path.display().to_string()));
        if path.is_dir() {
            found.extend(find(&path, is_wanted));
        }
    }
    found
}

#[cfg(unix)]
fn files_with(text: &str, folder: &Path) -> Vec<String> {
    let has_it = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).contains(text);
    find(folder, &|path| std::fs::read(path).is_ok_and(has_it))
}

#[cfg(unix)]
fn readable_by_others(folder: &Path) -> Vec<String> {
    use std::os::unix::fs::MetadataExt;
    find(folder, &|path| path.metadata().unwrap().mode() & 0o077 != 0)
}
