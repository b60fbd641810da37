//! `nimsum show` and `nimsum host`: rooms that save nothing. The server runs in this process, so
//! it all ends with this window.

use std::io::{self, BufRead, ErrorKind, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::{env, thread};

use color_eyre::Result;
use ratatui::layout::Size;
use tokio::sync::mpsc;

use super::input::{has_screen, solve};
use super::transports::{Transports, bind, cannot_listen};
use super::{BadInput, args};
use crate::ai::Solved;
use crate::class::{Code, JoinInfo, Phase, RoomKind, SSH_PORT, Start, WEB_PORT};
use crate::play::{Contest, Motion, examples};
use crate::server::{
    AlwaysAlive, CRASHED, ClientInput, Disposal, Listener, Server, ServerOptions, Session,
    Terminal, Visitor,
};
use crate::terminal::local::{self, REPLIES, RawTerminal};
use crate::terminal::{Input, LocalFiles, Replies};
use crate::text::join;
use crate::ui::{Access, Capabilities, Event, Files, Medium};

/// A port that nobody named gives way to the first free one of so many after it.
const SPARE_PORTS: u16 = 9;

/// A room that has been asked for.
#[derive(Default)]
pub struct Wanted {
    /// The position that was given, if one was.
    start: Option<Solved>,
    contest: Contest,
    code: Option<Code>,
    door: args::Door,
}

impl Wanted {
    pub fn of(args: &args::Room, contest: Contest) -> Result<Self> {
        let is_given = !args.position.position.is_empty() || args.position.misere;
        let mut start = solve(args.position.read()?.fit_for_play()?)?;
        if contest.is_on() && args.position.position.is_empty() {
            start = examples::contest_model(start.position().convention());
        }
        if start.position().is_over() {
            return Err(BadInput("this position has no move".into()).into());
        }
        let wanted = Self {
            start: (is_given || contest.is_on()).then_some(start),
            contest,
            code: args.door.code()?,
            door: args.door.clone(),
        };
        if !wanted.has_an_address() && !has_screen() {
            let advice = "there is no terminal in which to ask who may join; give an address, \
                          such as --listen 127.0.0.1:2222 for this computer, or --listen \
                          0.0.0.0:2222 for its network";
            return Err(BadInput(advice.into()).into());
        }
        Ok(wanted)
    }

    pub fn has_an_address(&self) -> bool {
        self.door.listen.is_some() || self.door.web.is_some()
    }

    /// Starts the server. `access` decides the addresses that the flags do not give.
    pub fn open(&self, kind: RoomKind, access: Access) -> Result<Room> {
        let mut notices = Vec::new();
        let host = match access {
            Access::ThisComputer => Ipv4Addr::LOCALHOST,
            Access::Room | Access::RoomAndBrowsers => Ipv4Addr::UNSPECIFIED,
        };
        let ssh = match self.door.listen {
            Some(address) => bind(address, "--listen")?,
            None => bind_near((host, SSH_PORT).into(), "--listen", &mut notices)?,
        };
        let web = match (self.door.web, access) {
            (Some(address), _) => Some(bind(address, "--web")?),
            (None, Access::RoomAndBrowsers) => {
                Some(bind_near((host, WEB_PORT).into(), "--web", &mut notices)?)
            }
            (None, _) => None,
        };
        let transports = Transports::on(ssh, web, &self.door)?;
        let code = self
            .code
            .clone()
            .unwrap_or_else(|| Code::random(&mut rand::rng()));
        let mut server = Server::start(ServerOptions::for_guests(JoinInfo {
            kind,
            code: (!self.door.open).then_some(code),
            ..transports.join_info()
        }))?;
        server
            .shared
            .begin(self.first_activity(kind), LocalFiles.folder());
        transports.serve(&mut server)?;
        Ok(Room { server, notices })
    }

    fn first_activity(&self, kind: RoomKind) -> Start {
        let start = self.start.clone().unwrap_or_else(examples::first_game);
        if kind != RoomKind::Game {
            return Start::Demonstrate(start);
        }
        let login = env::var("USER").or_else(|_| env::var("USERNAME"));
        Start::Series {
            host: login.unwrap_or_else(|_| "host".into()),
            start,
            contest: self.contest,
            phase: match self.start {
                _ if self.contest.is_on() => Phase::Over(None),
                Some(_) => Phase::Choosing,
                None => Phase::Setting,
            },
        }
    }
}

/// Adds a notice if the usual port is in use, since a firewall may let only that one in.
fn bind_near(usual: SocketAddr, flag: &str, notices: &mut Vec<String>) -> Result<Listener> {
    let error = match Listener::bind(usual) {
        Ok(listener) => return Ok(listener),
        Err(error) => error,
    };
    let mut ports = usual.port() + 1..=usual.port() + SPARE_PORTS;
    if error.kind() == ErrorKind::AddrInUse
        && let Some(listener) =
            ports.find_map(|port| Listener::bind((usual.ip(), port).into()).ok())
    {
        let (usual, port) = (usual.port(), listener.address.port());
        notices.push(format!(
            "Port {usual} is in use, so this room has port {port}."
        ));
        return Ok(listener);
    }
    Err(cannot_listen(usual, flag, &error))
}

/// A room whose server is running.
pub struct Room {
    server: Server,
    notices: Vec<String>,
}

impl Room {
    /// Gives the presenter or the host their screen, until they leave.
    pub fn attend_on(&self, terminal: &RawTerminal) -> io::Result<()> {
        let window = Terminal {
            capabilities: terminal.capabilities,
            size: local::size()?,
            replies: REPLIES,
        };
        self.attend(window, async |input| {
            loop {
                match terminal.inbox.next().await {
                    Input::Stop => return,
                    other => input.pass(other).await,
                }
            }
        })
    }

    /// The same in plain mode, until they leave or their input ends.
    pub fn attend_in_lines(&self, capabilities: Capabilities) -> io::Result<()> {
        let window = Terminal {
            capabilities: Capabilities {
                medium: Medium::Lines { echoes: false },
                mouse: false,
                motion: Motion::Off,
                ..capabilities
            },
            size: Size::default(),
            replies: Replies::Impossible,
        };
        let (sender, mut lines) = mpsc::channel(1);
        thread::spawn(move || {
            let mut typed = io::stdin().lock().split(b'\n').map_while(Result::ok);
            typed.try_for_each(|line| sender.blocking_send(line))
        });
        self.attend(window, async |input| {
            while let Some(line) = lines.recv().await {
                input.feed(&[line.trim_ascii_end(), b"\r"].concat()).await;
            }
            input.finish();
            std::future::pending().await
        })
    }

    fn attend(&self, window: Terminal, read: impl AsyncFnOnce(&mut ClientInput)) -> io::Result<()> {
        let ending = self.server.ending()?;
        let visitor = Visitor::Teacher(LocalFiles.folder().unwrap_or_default().into());
        self.server.block_on(async {
            let shared = self.server.shared.clone();
            let opened = Session::open(shared, visitor, window, Box::new(AlwaysAlive)).await;
            let (session, mut input) = opened.map_err(|refusal| io::Error::other(refusal.words))?;
            if !self.notices.is_empty() {
                let notice = Event::Notice(join(&self.notices, " "));
                input.pass(Input::Event(notice)).await;
            }
            let write = async |frame: String| local::print(&frame);
            tokio::select! {
                farewell = session.run(read(&mut input), write) => match &*farewell.words {
                    CRASHED => Err(io::Error::other("a fault in nimsum closed this room")),
                    _ => Ok(()),
                },
                _ = ending => Ok(()),
            }
        })
    }

    /// Restores every guest's terminal, and stops the server.
    pub fn close(self, out: &mut impl Write) -> Result<()> {
        let room = self.server.shared.kind.noun();
        self.server.stop(Disposal::Delete)?;
        // There may be no terminal left to tell.
        writeln!(out, "The {room} has ended. Nothing was saved.").ok();
        Ok(())
    }
}
