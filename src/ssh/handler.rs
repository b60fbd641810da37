//! Answers a client's requests: the class code, one session channel, and a refusal for the rest.

use std::net::IpAddr;
use std::sync::Arc;

use russh::server::{Auth, ChannelOpenHandle, Handler, Msg, Session};
use russh::{Channel, ChannelId, MethodKind, MethodSet, Pty};
use tokio::sync::oneshot;

use crate::class::Login;
use crate::server::Shared;

const BANNER: &str =
    "Welcome to nimsum. The password is the class code. It stays hidden as you type.\r\n";

/// A session channel, and who opened it.
pub type OpenedChannel = (Login, Channel<Msg>);

pub struct ConnectionHandler {
    pub shared: Arc<Shared>,
    pub address: IpAddr,
    pub user: String,
    /// Takes the first session channel. There is no second.
    pub opened: Option<oneshot::Sender<OpenedChannel>>,
}

impl ConnectionHandler {
    fn accept(&mut self, user: &str) -> Auth {
        self.user = user.into();
        Auth::Accept
    }
}

pub fn auth_methods() -> MethodSet {
    MethodSet::from(&[MethodKind::Password][..])
}

fn reject() -> Auth {
    Auth::Reject {
        // Without this, russh allows only one try, and children mistype.
        proceed_with_methods: Some(auth_methods()),
        partial_success: false,
    }
}

/// Forwarding of every kind is refused by russh's defaults.
impl Handler for ConnectionHandler {
    type Error = russh::Error;

    async fn authentication_banner(&mut self) -> Result<Option<String>, Self::Error> {
        Ok(self.shared.code().is_some().then(|| BANNER.into()))
    }

    async fn auth_none(&mut self, user: &str) -> Result<Auth, Self::Error> {
        if self.shared.code().is_some() {
            return Ok(reject());
        }
        Ok(self.accept(user))
    }

    async fn auth_password(&mut self, user: &str, password: &str) -> Result<Auth, Self::Error> {
        let (logins, code) = (&self.shared.logins, self.shared.code());
        match logins.check(code.as_ref(), password, self.address) {
            Ok(()) => Ok(self.accept(user)),
            Err(_) => Ok(reject()),
        }
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Self::Error> {
        if let Some(opened) = self.opened.take() {
            reply.accept().await;
            opened.send((Login::new(&self.user), channel)).ok();
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        _: u32,
        _: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        session.channel_success(channel)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        _: &str,
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        session.channel_success(channel)
    }

    async fn shell_request(
        &mut self,
        channel: ChannelId,
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        session.channel_success(channel)
    }

    /// Nothing is run. After a failure here, ssh would exit before it printed the reason.
    async fn exec_request(
        &mut self,
        channel: ChannelId,
        _: &[u8],
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        session.channel_success(channel)
    }

    /// As for a command.
    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        session.channel_success(channel)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        session.channel_failure(channel)
    }
}
