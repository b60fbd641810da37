//! One TCP connection, from the key exchange to its close.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use russh::keys::PrivateKey;
use russh::server::{Config, Handle, start_stream};
use russh::{Disconnect, Preferred, SshId, kex};
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio::time::{Sleep, sleep, timeout};

use super::channel::SessionChannel;
use super::greeting::{self, SERVER_ID};
use super::handler::{ConnectionHandler, OpenedChannel, auth_methods};
use super::probe::probe;
use crate::server::{BARRED, GRACE, Limits, LoginPermit, Shared, WRONG_CODE_DELAY};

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

/// Russh's own, with the post-quantum key exchange first, and then those that FIPS clients need.
fn algorithms() -> Preferred {
    let mut preferred = Preferred::default();
    preferred.kex.to_mut().extend([
        kex::ECDH_SHA2_NISTP256,
        kex::ECDH_SHA2_NISTP384,
        kex::ECDH_SHA2_NISTP521,
    ]);
    preferred
}

/// Owning the protocol's future is what lets this close the socket under a client that has frozen.
pub async fn serve(shared: Arc<Shared>, config: Arc<Config>, socket: TcpStream, address: IpAddr) {
    let permit = if shared.logins.is_barred(address) {
        Err(BARRED)
    } else {
        shared.logins.acquire(address)
    };
    let permit = match permit {
        Ok(permit) => permit,
        Err(reason) => {
            timeout(GRACE, greeting::refuse(socket, reason)).await.ok();
            return;
        }
    };
    let login_time = shared.limits.login_time;
    let deadline = sleep(login_time);
    let (on_open, opened) = oneshot::channel();
    let handler = ConnectionHandler::new(shared.clone(), address, on_open);
    let started = timeout(login_time, start_stream(config, socket, handler)).await;
    let Ok(Ok((ssh, protocol))) = started else {
        return;
    };

    let (on_seated, seated) = oneshot::channel();
    let (probe, prober) = probe();
    let serve_channel = async {
        if let Ok(OpenedChannel { login, channel }) = opened.await {
            let session_channel = SessionChannel {
                shared,
                login,
                probe,
                on_seated,
            };
            session_channel.serve(channel).await;
        }
    };
    let serve_client = async {
        tokio::select! {
            () = serve_channel => {}
            () = enforce_login_deadline(&ssh, deadline, seated, permit) => {}
        }
        // The client gets a moment to read its last words and hang up.
        sleep(GRACE).await;
    };
    tokio::select! {
        // The prober must not see the protocol's end, which it would take for an answer.
        biased;
        _ = protocol => {}
        never = prober.run(&ssh) => match never {},
        () = serve_client => {}
    }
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
