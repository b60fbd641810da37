//! Network folders and power cuts, imitated with `strace`, which `.ci/run` installs. It can make any
//! call to the system fail, and shows what was synced and in what order.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::tempdir;

use crate::upgrade::old_home;
use crate::{NIMSUM, Run, finish, piped, piped_program, stats};

/// Returns the run, and the calls that it made.
fn traced(options: &str, arguments: &str, home: &Path, input: &str) -> (Run, Vec<String>) {
    let scratch = tempdir().unwrap();
    let log = scratch.path().join("calls");
    let words = format!("-f -y -o {} {options} {NIMSUM} {arguments}", log.display());
    let mut command: Command = piped_program("strace", &words, home);
    command.current_dir(scratch.path());
    let run = finish(command, input);
    let calls = fs::read_to_string(log).unwrap();
    (run, calls.lines().map(String::from).collect())
}

fn first(calls: &[String], parts: [&str; 2]) -> usize {
    let is_it = |call: &String| parts.iter().all(|part| call.contains(part));
    calls
        .iter()
        .position(is_it)
        .unwrap_or_else(|| panic!("no {parts:?} in {calls:#?}"))
}

#[test]
#[ignore = "needs strace"]
fn an_answer_and_every_new_folder_above_it_are_synced_before_its_feedback() {
    let root = tempdir().unwrap();
    let home = root.path().join("new/data");
    let (_, calls) = traced(
        "-s 9999 -e trace=fsync,fdatasync,ftruncate,write",
        "drill xor",
        &home,
        "99\n",
    );
    let calls = &calls[..first(&calls, ["write(1", "wrong"])];
    for folder in home.ancestors().take(3) {
        first(calls, ["sync(", &format!("<{}>", folder.display())]);
    }
    let [data, commit, sync] = &calls[calls.len() - 3..] else {
        unreachable!("a slice of three")
    };
    assert!(
        data.contains("sync(") && data.contains(".sqlite>"),
        "{data}"
    );
    assert!(
        commit.contains("ftruncate(") && commit.contains("-journal>"),
        "{commit}"
    );
    assert!(
        sync.contains("sync(") && sync.contains("-journal>"),
        "{sync}"
    );
}

/// A share may refuse a sync, or say only then that it is full. The last sync of a commit fails
/// after the commit has taken effect.
#[test]
#[ignore = "needs strace"]
fn whichever_call_fails_each_answer_is_saved_once() {
    for (call, error) in [
        ("fsync,fdatasync", "EIO"),
        ("pwrite64", "ENOSPC"),
        ("ftruncate", "EIO"),
    ] {
        let mut warnings = 0;
        for nth in 1..=15 {
            let home = tempdir().unwrap();
            finish(piped("drill xor", home.path()), "1\n1\n");
            let options = format!("-e trace={call} -e inject={call}:error={error}:when={nth}");
            let (run, _) = traced(&options, "drill xor", home.path(), "1\n1\n1\n");
            warnings += run.err.matches("Not saving").count();
            assert_eq!(
                stats(home.path())["answered"],
                5,
                "{call} {nth}: {}",
                run.err
            );
        }
        assert!(warnings > 0, "no {call} failed");
    }
}

#[test]
#[ignore = "needs strace"]
fn a_share_that_cannot_sync_a_folder_still_saves() {
    let home = tempdir().unwrap();
    let folder = home.path().display();
    let options = format!("-P {folder} -e inject=fsync,fdatasync:error=EINVAL");
    let (run, calls) = traced(&options, "drill xor", home.path(), "1\n1\n");
    first(&calls, ["sync(", "INJECTED"]);
    assert_eq!(
        (run.err.as_str(), &stats(home.path())["answered"]),
        ("", &2.into())
    );
}

#[test]
#[ignore = "needs strace"]
fn a_server_refuses_to_start_where_files_cannot_be_locked() {
    let home = tempdir().unwrap();
    let options = "-e trace=flock -e inject=flock:error=ENOLCK";
    let (run, _) = traced(options, "serve --listen 127.0.0.1:0", home.path(), "");
    assert!(
        run.status == 1 && run.err.contains("cannot write and lock"),
        "{}",
        run.err
    );
}

/// NFS keeps a deleted file under another name while it is open, and its folder is then not empty.
#[test]
#[ignore = "needs strace"]
fn a_class_is_deleted_with_no_file_open_and_is_gone_even_if_its_folder_stays() {
    let (home, old) = (tempdir().unwrap(), old_home(&["class"]));
    let folder = home.path().join("classes/7B");
    fs::create_dir(folder.parent().unwrap()).unwrap();
    fs::rename(old.path(), &folder).unwrap();
    let list = || finish(piped("serve --list", home.path()), "").out;
    assert!(list().contains("7B: 5 students"));

    let options = "-e inject=rmdir:error=ENOTEMPTY";
    let (run, calls) = traced(options, "serve --class 7B --delete", home.path(), "7B\n");
    assert_eq!((run.status, run.err.as_str()), (0, ""));
    first(&calls, ["rmdir(", "INJECTED"]);
    assert!(
        !calls.iter().any(|call| call.contains("(deleted)")),
        "{calls:#?}"
    );
    assert_eq!(folder.read_dir().unwrap().count(), 0);
    assert_eq!(list(), "default: 0 students\n");
}
