//! One client's session channel: its terminal, its keys going in, and its frames coming out.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use ratatui::layout::Size;
use russh::server::Msg;
use russh::{Channel, ChannelMsg, ChannelReadHalf, ChannelWriteHalf};
use tokio::sync::oneshot;
use tokio::time::timeout;

use crate::class::{Credential, Login};
use crate::lock::lock;
use crate::server::{ClientInput, GRACE, Probe, Session, Shared, Terminal, Visitor};
use crate::terminal::{Input, Replies, enter_screen, leave_screen};
use crate::ui::{Capabilities, Medium};

/// The environment variables that say what a terminal can do. No other is kept.
const VARIABLES: [&str; 6] = [
    "COLORTERM",
    "NO_COLOR",
    "LC_ALL",
    "LC_CTYPE",
    "LANG",
    "TERM",
];

/// The type of extended data that a client prints on its standard error.
const STDERR: u32 = 1;
const EXIT_SUCCESS: u32 = 0;
const EXIT_FAILURE: u32 = 1;

const NO_COMMANDS: &str = "This server runs no commands and has no files. To play, join with ssh \
                           and put nothing after the address.";
const NO_SHELL: &str = "The connection closed before it asked to join.";

pub struct SessionChannel {
    pub shared: Arc<Shared>,
    pub login: Login,
    pub probe: Box<dyn Probe>,
    /// This is signalled once the student has a seat.
    pub on_seated: oneshot::Sender<()>,
}

impl SessionChannel {
    /// Serves the channel to its end.
    pub async fn serve(self, channel: Channel<Msg>) {
        let (reader, writer) = channel.split();
        let ending = self.run_session(reader, &writer).await;
        timeout(GRACE, close(&writer, ending)).await.ok();
    }

    /// Returns the last bytes for a client that had a seat, or the reason that it got none. The
    /// reader is dropped on return, because an unread channel would block the whole connection.
    async fn run_session(
        self,
        mut reader: ChannelReadHalf,
        writer: &ChannelWriteHalf<Msg>,
    ) -> Result<String, String> {
        let terminal = negotiate(&mut reader).await?;
        let student = Visitor::Student(self.login, Credential::Name);
        let opened = Session::open(self.shared, student, terminal, self.probe).await;
        let (session, input) = opened.map_err(|refusal| refusal.words)?;
        self.on_seated.send(()).ok();
        // The opening bytes go with the first frame, so that they have the same deadline.
        let opening = Mutex::new(enter_screen(terminal.capabilities));
        let write =
            |frame: String| writer.data_bytes(std::mem::take(&mut *lock(&opening)) + &frame);
        let reading = forward_input(&mut reader, input, terminal.capabilities.medium);
        let farewell = session.run(reading, write).await;
        Ok(leave_screen(terminal.capabilities) + &farewell.words)
    }
}

async fn close(
    writer: &ChannelWriteHalf<Msg>,
    ending: Result<String, String>,
) -> Result<(), russh::Error> {
    match ending {
        Ok(farewell) => {
            writer.data_bytes(farewell + "\r\n").await?;
            writer.exit_status(EXIT_SUCCESS).await?;
        }
        Err(reason) => {
            writer.extended_data_bytes(STDERR, reason + "\r\n").await?;
            writer.exit_status(EXIT_FAILURE).await?;
        }
    }
    writer.eof().await?;
    writer.close().await
}

fn window_size(columns: u32, rows: u32) -> Size {
    Size {
        width: columns.try_into().unwrap_or(u16::MAX),
        height: rows.try_into().unwrap_or(u16::MAX),
    }
}

/// Reads the client's requests up to the one for a shell.
async fn negotiate(reader: &mut ChannelReadHalf) -> Result<Terminal, &'static str> {
    let mut environment = HashMap::new();
    let mut size = None;
    loop {
        match reader.wait().await.ok_or(NO_SHELL)? {
            ChannelMsg::RequestPty {
                term,
                col_width,
                row_height,
                ..
            } => {
                environment.insert("TERM".to_owned(), term);
                size = Some(window_size(col_width, row_height));
            }
            ChannelMsg::WindowChange {
                col_width,
                row_height,
                ..
            } if size.is_some() => {
                size = Some(window_size(col_width, row_height));
            }
            ChannelMsg::SetEnv {
                variable_name,
                variable_value,
                ..
            } if VARIABLES.contains(&variable_name.as_str()) => {
                environment.insert(variable_name, variable_value);
            }
            ChannelMsg::RequestShell { .. } => {
                if size.is_none() {
                    environment.insert("TERM".into(), "dumb".into());
                }
                let mut capabilities = Capabilities::detect(|name| environment.get(name).cloned());
                if let Medium::Lines { echoes } = &mut capabilities.medium {
                    *echoes = size.is_some();
                }
                return Ok(Terminal {
                    capabilities,
                    size: size.unwrap_or_default(),
                    replies: Replies::Possible,
                });
            }
            ChannelMsg::Exec { .. } | ChannelMsg::RequestSubsystem { .. } => {
                return Err(NO_COMMANDS);
            }
            _ => {}
        }
    }
}

/// Returns when the client closes its side. A plain seat's input may be a pipe, which ends before
/// its lines are answered, so that seat stays open until they have been.
async fn forward_input(reader: &mut ChannelReadHalf, mut input: ClientInput, medium: Medium) {
    let mut is_mid_line = false;
    loop {
        let message = match input.timeout() {
            Some(limit) => timeout(limit, reader.wait()).await,
            None => Ok(reader.wait().await),
        };
        match message {
            Ok(Some(ChannelMsg::Data { data })) => {
                if let Some(last) = data.last() {
                    is_mid_line = !matches!(last, b'\n' | b'\r');
                }
                input.feed(&data).await;
            }
            Ok(Some(ChannelMsg::WindowChange {
                col_width,
                row_height,
                ..
            })) => {
                let size = window_size(col_width, row_height);
                input.pass(Input::Resize(size)).await;
            }
            Ok(Some(ChannelMsg::Eof)) if matches!(medium, Medium::Lines { .. }) => {
                if is_mid_line {
                    input.feed(b"\n").await;
                }
                input.finish();
            }
            Ok(None | Some(ChannelMsg::Eof | ChannelMsg::Close)) => return,
            Ok(Some(_)) => {}
            Err(_elapsed) => input.flush().await,
        }
    }
}
