//! `nimsum show` and `nimsum host`, whose rooms save nothing and end with their window.

use std::net::TcpListener;
use std::path::Path;

use tempfile::{TempDir, tempdir};

use crate::support::display::Person;
use crate::support::page::{Page, student};
use crate::support::pty::{NIMSUM, Pty, command};
use crate::{find, run};

const COMMANDS: [&str; 2] = ["show", "host"];

pub struct Room {
    /// The window of the presenter or the host, whose name is ada.
    pub owner: Pty,
    pub port: u16,
    pub code: String,
    pub home: TempDir,
}

impl Room {
    pub fn open(arguments: &str) -> Self {
        let home = tempdir().unwrap();
        let arguments = format!("{arguments} --listen 127.0.0.1:0");
        let mut nimsum = command(NIMSUM, &arguments, home.path());
        nimsum.env("USER", "ada");
        let mut owner = Pty::spawn(nimsum, 80, 24);
        owner.sees("? help");
        Self {
            port: owner.word_after("run ssh -p ").parse().unwrap(),
            code: owner.word_after("with the password "),
            owner,
            home,
        }
    }

    /// The owner quits while guests are there, and nothing is left but the host key.
    #[track_caller]
    pub fn close(&mut self) {
        self.owner.press("q").sees("Are you sure?").press("y");
        self.owner.ends_tidily("has ended. Nothing was saved.");
        TcpListener::bind(("127.0.0.1", self.port)).expect("the port is free");
        let is_saved = |path: &Path| !path.ends_with("ssh_host_ed25519_key");
        assert_eq!(find(self.home.path(), &is_saved), [""; 0]);
    }
}

#[test]
fn with_no_terminal_and_no_address_each_command_asks_for_an_address() {
    for name in COMMANDS {
        let result = run(name, "");
        assert_eq!((result.status, result.out.as_str()), (2, ""), "{name}");
        for words in ["there is no terminal", "--listen 127.0.0.1:2222"] {
            assert!(result.err.contains(words), "{name}: {}", result.err);
        }
    }
}

#[test]
fn a_port_in_use_is_named_with_its_flag() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap();
    for name in COMMANDS {
        for flags in ["--listen", "--listen 127.0.0.1:0 --web"] {
            let result = run(&format!("{name} {flags} {address}"), "");
            let flag = flags.rsplit(' ').next().unwrap();
            let complaint = format!(
                "cannot listen on {address}: another program is using that port; choose another \
                 with {flag}"
            );
            assert_eq!((result.status, result.out.as_str()), (1, ""), "{name}");
            assert!(result.err.contains(&complaint), "{name}: {}", result.err);
        }
    }
}

#[test]
fn with_no_terminal_each_command_runs_in_plain_lines_until_its_input_ends() {
    let demonstration = [
        "To watch, run ssh -p ",
        "Player 1 took 2 from pile 1.\nposition: nim 1 4 5\n",
        "The demonstration has ended. Nothing was saved.\n",
    ];
    let game = [
        "To play me, run ssh -p ",
        "copy the line: Copy the line to join.\n",
        "The game has ended. Nothing was saved.\n",
    ];
    for (name, input, [invitation, answer, end]) in
        [("show", "1 2\n", demonstration), ("host", "help\n", game)]
    {
        let flags = "3 4 5 --listen 127.0.0.1:0 --code maple-otter";
        let result = run(&format!("{name} {flags}"), input);
        assert_eq!((result.status, result.err.as_str()), (0, ""), "{name}");
        let out = result.out;
        for words in [invitation, "with the password maple-otter\n", answer] {
            assert!(out.contains(words), "no {words:?} in {out}");
        }
        assert!(out.ends_with(end) && !out.contains('\x1b'), "{out}");
    }
}

#[test]
fn a_page_watches_a_demonstration_and_is_told_not_to_come_back() {
    let mut room = Room::open("show 3 4 5 --web 127.0.0.1:0");
    let link = room.owner.word_after("or open http://127.0.0.1:");
    let port = link.split('/').next().unwrap().parse().unwrap();
    let complaint = Page::open(port, student("bo", "wrong")).hears("wrong");
    assert!(complaint.as_str().unwrap().contains("not the code"));
    let mut page = Page::open(port, student("bo", &room.code));
    page.sees("Player 1 to move");
    room.owner.sees("1 watching").press("enter 2 enter");
    page.sees("Player 1 took 2 from pile 1");
    room.close();
    page.is_sent_away("The demonstration has ended", "never");
}
