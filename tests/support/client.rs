//! An SSH client inside the test's own process. It only ever connects to loopback.

use std::sync::{Arc, LazyLock};

use russh::client::{self, Handle, Msg};
use russh::keys::PublicKeyOrCertificate;
use russh::{Channel, ChannelMsg, ChannelWriteHalf};
use tokio::runtime::Runtime;

use super::display::{Display, Person, REPLY};

pub static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

pub struct Trusting;

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(
        &mut self,
        _key: &PublicKeyOrCertificate,
    ) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

pub async fn connect(port: u16) -> Result<Handle<Trusting>, russh::Error> {
    let config = client::Config {
        nodelay: true,
        ..Default::default()
    };
    client::connect(Arc::new(config), ("127.0.0.1", port), Trusting).await
}

pub async fn log_in(port: u16, name: &str, code: &str) -> Handle<Trusting> {
    let mut session = connect(port).await.unwrap();
    let reply = session.authenticate_password(name, code).await.unwrap();
    assert!(reply.success());
    session
}

/// The size that a client claims for its terminal.
#[derive(Clone, Copy)]
pub struct Window {
    pub width: u32,
    pub height: u32,
}

impl Window {
    pub const USUAL: Self = Self {
        width: 80,
        height: 24,
    };
}

pub struct Student {
    display: Display,
    pub session: Handle<Trusting>,
    pub writer: Arc<ChannelWriteHalf<Msg>>,
}

impl Student {
    pub fn join(port: u16, name: &str, code: &str) -> Self {
        RUNTIME.block_on(Self::arrive(
            port,
            name,
            code,
            "xterm-256color",
            Window::USUAL,
        ))
    }

    pub async fn arrive(
        port: u16,
        name: &str,
        code: &str,
        term: &str,
        Window { width, height }: Window,
    ) -> Self {
        let session = log_in(port, name, code).await;
        let channel = session.channel_open_session().await.unwrap();
        channel
            .request_pty(true, term, width, height, 0, 0, &[])
            .await
            .unwrap();
        channel.request_shell(true).await.unwrap();
        Self::watch(
            session,
            channel,
            Display::new(width.clamp(80, 500) as u16, height.clamp(24, 200) as u16),
        )
    }

    pub fn watch(session: Handle<Trusting>, channel: Channel<Msg>, display: Display) -> Self {
        let (mut reader, writer) = channel.split();
        let fed = display.clone();
        RUNTIME.spawn(async move {
            while let Some(message) = reader.wait().await {
                match message {
                    ChannelMsg::Data { data } | ChannelMsg::ExtendedData { data, .. } => {
                        fed.feed(&data);
                    }
                    ChannelMsg::ExitStatus { exit_status } => {
                        fed.with(|seen| seen.status = Some(exit_status));
                    }
                    _ => {}
                }
            }
            fed.with(|seen| seen.is_closed = true);
        });
        Self {
            display,
            session,
            writer: Arc::new(writer),
        }
    }

    /// Waits for the end, and checks that the terminal was put back and told why.
    #[track_caller]
    pub fn is_sent_away(&mut self, reason: &str, status: u32) {
        self.display.wait_until("the end", |seen| seen.is_closed);
        self.sees(reason);
        assert_eq!(
            self.display.with(|seen| (seen.is_restored(), seen.status)),
            (true, Some(status))
        );
    }
}

impl Person for Student {
    fn display(&self) -> &Display {
        &self.display
    }

    fn write(&mut self, bytes: &[u8]) {
        RUNTIME
            .block_on(self.writer.data_bytes(bytes.to_vec()))
            .unwrap();
    }

    fn answer_queries(&mut self) -> &mut Self {
        let writer = self.writer.clone();
        self.display.on_each_query(move || {
            RUNTIME.block_on(writer.data_bytes(REPLY)).ok();
        });
        self
    }
}

impl Drop for Student {
    /// Hangs up without quitting the game.
    fn drop(&mut self) {
        let hang_up = self
            .session
            .disconnect(russh::Disconnect::ConnectionLost, "", "");
        RUNTIME.block_on(hang_up).ok();
    }
}
