//! A program running in a real pseudo-terminal.

use std::io::{Read, Write};
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, Mutex};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::display::{Display, Person, REPLY};
use super::relay::Throttle;

pub const NIMSUM: &str = env!("CARGO_BIN_EXE_nimsum");

pub struct Pty {
    display: Display,
    pub master: Box<dyn MasterPty + Send>,
    writer: Arc<Mutex<Box<dyn Write + Send>>>,
    /// On the way from the program to the display, as in a slow login.
    pub throttle: Throttle,
    pub child: Box<dyn Child + Send + Sync>,
}

/// A command with a plain environment, whose saved data goes to `home`.
pub fn command(program: &str, arguments: &str, home: &Path) -> CommandBuilder {
    let mut command = CommandBuilder::new(program);
    command.args(shell_words::split(arguments).unwrap());
    for name in ["NO_COLOR", "COLORTERM", "LC_ALL", "LC_CTYPE"] {
        command.env_remove(name);
    }
    command.env("TERM", "xterm-256color");
    command.env("LANG", "C.UTF-8");
    command.env("NIMSUM_HOME", home);
    command
}

fn pty_size(cols: u16, rows: u16) -> PtySize {
    PtySize {
        cols,
        rows,
        ..PtySize::default()
    }
}

impl Pty {
    pub fn nimsum(arguments: &str, home: &Path) -> Self {
        Self::spawn(command(NIMSUM, arguments, home), 80, 24)
    }

    pub fn spawn(command: CommandBuilder, cols: u16, rows: u16) -> Self {
        let pair = native_pty_system().openpty(pty_size(cols, rows)).unwrap();
        let child = pair.slave.spawn_command(command).unwrap();
        let display = Display::new(cols, rows);
        let mut reader = pair.master.try_clone_reader().unwrap();
        let fed = display.clone();
        let throttle = Throttle::default();
        let link = throttle.clone();
        std::thread::spawn(move || {
            let mut chunk = [0; 16_384];
            while let Ok(length @ 1..) = reader.read(&mut chunk) {
                link.pass(&chunk[..length], |part| fed.feed(part));
            }
            fed.with(|seen| seen.is_closed = true);
        });
        Self {
            display,
            writer: Arc::new(Mutex::new(pair.master.take_writer().unwrap())),
            throttle,
            master: pair.master,
            child,
        }
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.display.with(|seen| {
            seen.parser
                .screen_mut()
                .set_size(rows.try_into().unwrap(), cols.try_into().unwrap())
        });
        self.master.resize(pty_size(cols, rows)).unwrap();
        self
    }

    pub fn id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        let kill = format!("kill -{name} {}", self.id());
        let status = Command::new("sh").args(["-c", &kill]).status().unwrap();
        assert!(status.success());
        self
    }

    #[track_caller]
    pub fn exit_code(&mut self) -> u32 {
        self.display
            .wait_until("the program to end", |seen| seen.is_closed);
        self.child.wait().unwrap().exit_code()
    }

    /// The program succeeds, and leaves the terminal as it found it.
    #[track_caller]
    pub fn ends_tidily(&mut self, last_words: &str) {
        assert_eq!(self.exit_code(), 0, "{}", self.words());
        self.sees(last_words);
        assert!(self.display.with(|seen| seen.is_restored()));
    }
}

impl Person for Pty {
    fn display(&self) -> &Display {
        &self.display
    }

    fn write(&mut self, bytes: &[u8]) {
        self.writer.lock().unwrap().write_all(bytes).unwrap();
    }

    fn answer_queries(&mut self) -> &mut Self {
        let writer = self.writer.clone();
        self.display.on_each_query(move || {
            writer.lock().unwrap().write_all(REPLY).ok();
        });
        self
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            self.child.kill().ok();
            self.child.wait().ok();
        }
    }
}
