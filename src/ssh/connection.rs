//! One SSH connection: its login, its probes, and its refusal when the server is busy.

use std::convert::Infallible;
use std::io;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use russh::keys::PrivateKey;
use russh::server::{Auth, ChannelOpenHandle, Config, Handle, Handler, Msg, Session, start_stream};
use russh::{Channel, ChannelId, Disconnect, MethodKind, MethodSet, Preferred, Pty, SshId, kex};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Sleep, sleep, timeout};

use super::channel::SessionChannel;
use crate::class::{Login, RoomKind};
use crate::server::{
    BARRED, GRACE, Limits, LoginPermit, Probe, ProbeReply, Shared, WRONG_CODE_DELAY,
};

const SERVER_ID: &str = "SSH-2.0-nimsum";
const WINDOW_BYTES: u32 = 64 << 10;
const BUFFERED_MESSAGES: usize = 16;

pub fn config(host_key: PrivateKey, limits: &Limits) -> Config {
    Config {
        server_id: SshId::Standard(SERVER_ID.into()),
        methods: auth_methods(),
        auth_rejection_time: WRONG_CODE_DELAY,
        auth_rejection_time_initial: Some(Duration::ZERO),
        // The client's opening request for the list of methods counts as one.
        max_auth_attempts: limits.wrong_codes_per_connection + 1,
        keys: vec![host_key],
        window_size: WINDOW_BYTES,
        channel_buffer_size: BUFFERED_MESSAGES,
        preferred: algorithms(),
        // Russh would send a keepalive even at the password prompt, which ends the login.
        // The login has its own deadline, and a seated client is probed.
        keepalive_interval: None,
        inactivity_timeout: None,
        ..Config::default()
    }
}

/// Russh's default algorithms, with the post-quantum key exchange first, and then those that FIPS
/// clients need.
fn algorithms() -> Preferred {
    let mut preferred = Preferred::default();
    preferred.kex.to_mut().extend([
        kex::ECDH_SHA2_NISTP256,
        kex::ECDH_SHA2_NISTP384,
        kex::ECDH_SHA2_NISTP521,
    ]);
    preferred
}

/// Serves one connection. This owns the protocol's future, so that it can close the socket under a
/// client that has frozen.
pub async fn serve(shared: Arc<Shared>, config: Arc<Config>, socket: TcpStream, address: IpAddr) {
    let permit = if shared.logins.is_barred(address) {
        Err(BARRED)
    } else {
        shared.logins.acquire(address)
    };
    let permit = match permit {
        Ok(permit) => permit,
        Err(reason) => {
            timeout(GRACE, refuse(socket, reason)).await.ok();
            return;
        }
    };
    let login_time = shared.limits.login_time;
    let deadline = sleep(login_time);
    let (on_open, opened) = oneshot::channel();
    let handler = ConnectionHandler {
        shared: shared.clone(),
        address,
        user: String::new(),
        opened: Some(on_open),
    };
    let Ok(Some((ssh, protocol))) = timeout(login_time, start(config, socket, handler)).await
    else {
        return;
    };

    let (on_seated, seated) = oneshot::channel();
    let (probe, requests) = mpsc::channel(1);
    let serve_client = async {
        let serve_channel = async {
            if let Ok((login, channel)) = opened.await {
                let session_channel = SessionChannel {
                    shared,
                    login,
                    probe: Box::new(SshProbe(probe)),
                    on_seated,
                };
                session_channel.serve(channel).await;
            }
        };
        tokio::select! {
            () = serve_channel => {}
            () = enforce_login_deadline(&ssh, deadline, seated, permit) => {}
        }
        // The client gets a moment to read its last words and hang up.
        sleep(GRACE).await;
    };
    tokio::select! {
        // The probes must not see the protocol's end, which they would take for an answer.
        biased;
        _ = protocol => {}
        never = answer_probes(requests, &ssh) => match never {},
        () = serve_client => {}
    }
}

/// Exchanges greetings, and gives the protocol's future. That is boxed because it is large, and
/// each place that it was moved to would keep room for it for as long as the connection lasts.
async fn start(
    config: Arc<Config>,
    socket: TcpStream,
    handler: ConnectionHandler,
) -> Option<(Handle, impl Future)> {
    let (ssh, protocol) = start_stream(config, socket, handler).await.ok()?;
    Some((ssh, Box::pin(protocol)))
}

/// Disconnects a client that has no seat by the deadline. For one that has, it never returns.
async fn enforce_login_deadline(
    ssh: &Handle,
    deadline: Sleep,
    seated: oneshot::Receiver<()>,
    permit: LoginPermit,
) {
    tokio::select! {
        Ok(()) = seated => {
            drop(permit);
            std::future::pending().await
        }
        () = deadline => {
            let reason = "nimsum: logging in took too long; please try again".into();
            let disconnect = ssh.disconnect(Disconnect::ByApplication, reason, String::new());
            timeout(GRACE, disconnect).await.ok();
        }
    }
}

/// A session channel, and who opened it.
type OpenedChannel = (Login, Channel<Msg>);

struct ConnectionHandler {
    shared: Arc<Shared>,
    address: IpAddr,
    user: String,
    /// Takes the first session channel. There is no second.
    opened: Option<oneshot::Sender<OpenedChannel>>,
}

impl ConnectionHandler {
    fn accept(&mut self, user: &str) -> Auth {
        self.user = user.into();
        Auth::Accept
    }
}

fn auth_methods() -> MethodSet {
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
        let password = match self.shared.kind {
            RoomKind::Class => "the class code",
            RoomKind::Show | RoomKind::Game => "the code that you were given",
        };
        let banner = format!(
            "Welcome to nimsum. The password is {password}. It stays hidden as you type.\r\n"
        );
        Ok(self.shared.code().map(|_| banner))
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

    /// This succeeds for the same reason as `exec_request`.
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

/// This is signalled when the client answers, and dropped if the connection closes first.
type ProbeRequest = oneshot::Sender<()>;

struct SshProbe(mpsc::Sender<ProbeRequest>);

impl Probe for SshProbe {
    fn is_alive(&self) -> ProbeReply<'_> {
        Box::pin(async {
            let (request, answer) = oneshot::channel();
            self.0.send(request).await.is_ok() && answer.await.is_ok()
        })
    }
}

/// Sends a global request, which a client must answer if only to refuse it (RFC 4254, 4).
/// Russh lets a handle send no keepalive, so this cancels a forwarding that never was.
///
/// Russh also reports a refusal and a closed connection alike. So this must be polled in the
/// same task as the protocol, and never once that has ended.
async fn answer_probes(mut requests: mpsc::Receiver<ProbeRequest>, ssh: &Handle) -> Infallible {
    while let Some(request) = requests.recv().await {
        ssh.cancel_forward_tcpip(String::new(), 0).await.ok();
        request.send(()).ok();
    }
    std::future::pending().await
}

const DISCONNECT: u8 = 1;
const TOO_MANY_CONNECTIONS: u32 = 12;
/// A packet starts with its own length in four bytes, and that of its padding in one.
const HEADER_LENGTH: usize = 5;
const LEAST_PADDING: usize = 4;
const BLOCK_LENGTH: usize = 8;
/// How much of a refused client's own greeting is read.
const MAX_DRAINED: u64 = 64 << 10;

/// Refuses with the plain-text disconnect that clients print.
async fn refuse(mut socket: TcpStream, reason: &str) -> io::Result<()> {
    let mut bytes = format!("{SERVER_ID}\r\n").into_bytes();
    bytes.extend(packet(&disconnect(&format!("nimsum: {reason}"))));
    socket.write_all(&bytes).await?;
    // Closing with the client's greeting unread would reset the connection, and lose the message.
    tokio::io::copy(&mut socket.take(MAX_DRAINED), &mut tokio::io::sink()).await?;
    Ok(())
}

fn disconnect(reason: &str) -> Vec<u8> {
    let language = "";
    let mut payload = vec![DISCONNECT];
    payload.extend(TOO_MANY_CONNECTIONS.to_be_bytes());
    for text in [reason, language] {
        payload.extend(length_field(text.len()));
        payload.extend(text.as_bytes());
    }
    payload
}

fn packet(payload: &[u8]) -> Vec<u8> {
    let unpadded = HEADER_LENGTH + payload.len();
    let total = (unpadded + LEAST_PADDING).next_multiple_of(BLOCK_LENGTH);
    let mut packet = Vec::from(length_field(total - size_of::<u32>()));
    packet.push((total - unpadded) as u8);
    packet.extend(payload);
    packet.resize(total, 0);
    packet
}

fn length_field(length: usize) -> [u8; 4] {
    (length as u32).to_be_bytes()
}
