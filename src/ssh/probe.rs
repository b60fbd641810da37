//! Asks an SSH client whether it is still there.

use std::convert::Infallible;

use russh::server::Handle;
use tokio::sync::{mpsc, oneshot};

use crate::server::{Probe, ProbeReply};

/// Told when the client answers, and dropped if the connection closes first.
type Asker = oneshot::Sender<()>;

pub struct SshProbe(mpsc::Sender<Asker>);

/// The connection's end of a probe.
pub struct Prober(mpsc::Receiver<Asker>);

pub fn probe() -> (SshProbe, Prober) {
    let (sender, askers) = mpsc::channel(1);
    (SshProbe(sender), Prober(askers))
}

impl Probe for SshProbe {
    fn is_alive(&self) -> ProbeReply<'_> {
        Box::pin(async {
            let (asker, answer) = oneshot::channel();
            self.0.send(asker).await.is_ok() && answer.await.is_ok()
        })
    }
}

impl Prober {
    /// Sends a global request, which a client must answer if only to refuse it (RFC 4254, 4).
    /// Russh lets a handle send no keepalive, so this cancels a forwarding that never was.
    ///
    /// Russh also reports a refusal and a closed connection alike. So this must be polled in the
    /// same task as the protocol, and never once that has ended.
    pub async fn run(mut self, ssh: &Handle) -> Infallible {
        while let Some(asker) = self.0.recv().await {
            ssh.cancel_forward_tcpip(String::new(), 0).await.ok();
            asker.send(()).ok();
        }
        std::future::pending().await
    }
}
