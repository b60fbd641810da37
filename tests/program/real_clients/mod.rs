//! The real clients, which .ci/run installs.

mod fortnight;
mod plans;
mod rooms;

use std::path::Path;

use crate::classroom::Classroom;
use crate::support::display::Person;
use crate::support::pty::{Pty, command};

const OPENSSH: &str = "ssh -F /dev/null -o StrictHostKeyChecking=no \
                       -o UserKnownHostsFile=/dev/null -p PORT ada@127.0.0.1";

/// Returns at the password prompt.
fn start(line: &str, class: &mut Classroom) -> Pty {
    let fingerprint = format!("SHA256:{}", class.teacher.word_after("SHA256:"));
    let line = line
        .replace("PORT", &class.port.to_string())
        .replace("FINGERPRINT", &fingerprint);
    let (program, arguments) = line.split_once(' ').unwrap();
    let mut client = command(program, arguments, class.home.path());
    client.env("HOME", class.home.path());
    let mut client = Pty::spawn(client, 80, 24);
    client.sees("password:");
    client
}

fn log_in(class: &Classroom, user: &str) -> Pty {
    openssh(class.port, user, &class.code, class.home.path(), (80, 24))
}

/// Returns once the code has been typed.
fn openssh(port: u16, user: &str, code: &str, home: &Path, (cols, rows): (u16, u16)) -> Pty {
    let line = OPENSSH
        .replace("PORT", &port.to_string())
        .replace("ada@", &format!("{user}@"));
    let (program, arguments) = line.split_once(' ').unwrap();
    let mut terminal = Pty::spawn(command(program, arguments, home), cols, rows);
    terminal.sees("password:").press(&format!("{code} enter"));
    terminal
}

fn plays_a_game_and_a_vote(line: &str) {
    let mut class = Classroom::start();
    class.teacher.press("t t t").sees("all hints");
    let mut ada = start(line, &mut class);
    ada.press("wrong enter");
    ada.display().wait_until("a second try", |seen| {
        seen.words().matches("password:").count() == 2
    });
    assert!(!ada.words().contains("post-quantum"));
    ada.press(&format!("{} enter", class.code))
        .sees("Learn to win")
        .press("g down enter");
    class.connect("ada").sees("Type ada's seat number");
    ada.sees("Your move")
        .press(&"t t t enter space ".repeat(6))
        .sees("You win");
    class.teacher.press("v 1 enter");
    ada.sees("Your vote").press("enter").sees("You voted");
    class
        .teacher
        .sees("1 of 1 voted")
        .press("enter enter enter");
    ada.sees("The class wins!").press("q y");
    assert_eq!(ada.exit_code(), 0);
}

#[test]
#[ignore = "needs ssh"]
fn openssh_plays() {
    plays_a_game_and_a_vote(OPENSSH);
}

#[test]
#[ignore = "needs plink"]
fn plink_plays() {
    plays_a_game_and_a_vote("plink -no-antispoof -hostkey FINGERPRINT -P PORT ada@127.0.0.1");
}

#[test]
#[ignore = "needs dbclient"]
fn dbclient_plays() {
    plays_a_game_and_a_vote("dbclient -y -y -p PORT ada@127.0.0.1");
}

#[test]
#[ignore = "needs ssh, and over a minute"]
fn openssh_can_wait_at_the_password_prompt() {
    let mut class = Classroom::start();
    let mut ada = start(OPENSSH, &mut class);
    std::thread::sleep(std::time::Duration::from_secs(70));
    ada.press(&format!("{} enter", class.code))
        .sees("Learn to win");
}
