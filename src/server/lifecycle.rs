//! Starting the server, accepting connections, and stopping cleanly.

use std::convert::Infallible;
use std::io;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpStream;
use tokio::runtime::Runtime;
use tokio::sync::watch;
use tokio::task::{JoinHandle, JoinSet};
use tokio::time::{sleep, timeout};

use super::hub::Disposal;
use super::limits::GRACE;
use super::network::{Listener, network_addresses};
use super::shared::{ServerOptions, Shared};
use crate::class::{Order, RoomKind};

const ACCEPT_RETRY_DELAY: Duration = Duration::from_millis(100);
/// A timer stands still while the computer sleeps, so the wall clock is read this often instead.
const LOOK_AROUND_EVERY: Duration = Duration::from_secs(60);
const CHECK_THE_NETWORK_EVERY: Duration = Duration::from_secs(5);

pub struct Server {
    pub shared: Arc<Shared>,
    runtime: Runtime,
    /// Dropping this stops the accept loops.
    stop: watch::Sender<()>,
    accepting: Vec<JoinHandle<()>>,
}

impl Server {
    /// Nobody can join until [`Self::serve`] is given a transport.
    pub fn start(options: ServerOptions) -> io::Result<Self> {
        #[cfg(unix)]
        allow_many_sockets();
        #[cfg(unix)]
        outlive_file_size_limit()?;
        Ok(Self {
            runtime: Runtime::new()?,
            shared: Arc::new(Shared::new(options)),
            stop: watch::Sender::new(()),
            accepting: Vec::new(),
        })
    }

    /// `transport` is given each connection, and the address that it came from.
    pub fn serve<Served>(
        &mut self,
        listener: Listener,
        transport: impl Fn(TcpStream, IpAddr) -> Served + Send + 'static,
    ) -> io::Result<()>
    where
        Served: Future<Output = ()> + Send + 'static,
    {
        let _in_runtime = self.runtime.enter();
        let socket = tokio::net::TcpListener::from_std(listener.socket)?;
        let accepting = accept(socket, transport, self.stop.subscribe());
        self.accepting.push(self.runtime.spawn(accepting));
        Ok(())
    }

    /// Returns a wait for the class to end: by the teacher, by a signal, or by being deserted.
    /// Signals are caught from this call on. During the wait, work that could not be saved is tried
    /// again, and the addresses follow the network.
    pub fn ending(&self) -> io::Result<impl Future<Output = Disposal>> {
        #[cfg(unix)]
        use tokio::signal::unix::{SignalKind, signal};
        #[cfg(windows)]
        use tokio::signal::windows::{ctrl_c, ctrl_close, ctrl_shutdown};

        let _in_runtime = self.runtime.enter();
        #[cfg(unix)]
        let mut terminate = signal(SignalKind::terminate())?;
        #[cfg(unix)]
        let mut interrupt = signal(SignalKind::interrupt())?;
        #[cfg(unix)]
        let mut hang_up = (!ignores_hang_ups())
            .then(|| signal(SignalKind::hangup()))
            .transpose()?;
        #[cfg(windows)]
        let mut terminate = ctrl_shutdown()?;
        #[cfg(windows)]
        let mut hang_up = Some(ctrl_close()?);
        #[cfg(windows)]
        let mut interrupt = ctrl_c()?;

        let mut asked = self.shared.hub.ending.subscribe();
        Ok(async move {
            tokio::select! {
                _ = terminate.recv() => Disposal::Keep,
                _ = interrupt.recv() => Disposal::Keep,
                Some(()) = async { hang_up.as_mut()?.recv().await } => Disposal::Keep,
                () = deserted(&self.shared) => Disposal::Keep,
                Ok(ending) = asked.wait_for(Option::is_some) => ending.unwrap_or(Disposal::Keep),
                never = self.shared.hub.retry_saving() => match never {},
                never = follow_the_network(&self.shared) => match never {},
            }
        })
    }

    pub fn block_on<T>(&self, future: impl Future<Output = T>) -> T {
        self.runtime.block_on(future)
    }

    /// Restores every student's terminal and tells them why. The error says why some work is lost.
    pub fn stop(self, ending: Disposal) -> color_eyre::Result<()> {
        self.shared.end(ending);
        let words = match self.shared.kind {
            RoomKind::Class => {
                "The class has ended, and the server has stopped. Thank you for playing."
            }
            RoomKind::Show => "The demonstration has ended. Thank you for watching.",
            RoomKind::Game => "The host has ended the game. Goodbye.",
        };
        self.shared.hub.close(words, ending);
        drop(self.stop);
        for accepting in self.accepting {
            self.runtime.block_on(accepting).ok();
        }
        self.runtime.shutdown_background();
        self.shared.hub.finish_saving()
    }
}

async fn deserted(shared: &Shared) {
    let limit = shared.limits.deserted_time;
    while shared.hub.deserted_for() < limit {
        sleep(limit.min(LOOK_AROUND_EVERY)).await;
    }
}

/// A laptop may be opened before it has joined the room's network.
async fn follow_the_network(shared: &Shared) -> Infallible {
    while shared.join_info().follows_the_network() {
        sleep(CHECK_THE_NETWORK_EVERY).await;
        let network = network_addresses();
        if network != shared.join_info().network {
            shared.hub.order(Order::SetNetwork(network));
        }
    }
    std::future::pending().await
}

/// Whether `SIGHUP` is ignored, as under `nohup`, which catching the signal would undo. Safe Rust
/// cannot ask, but a child inherits the answer.
#[cfg(unix)]
fn ignores_hang_ups() -> bool {
    let mut shell = std::process::Command::new("/bin/sh");
    let status = shell.args(["-c", "kill -HUP $$"]).status();
    status.is_ok_and(|status| status.success())
}

async fn accept<Served>(
    listener: tokio::net::TcpListener,
    serve: impl Fn(TcpStream, IpAddr) -> Served,
    mut stopped: watch::Receiver<()>,
) where
    Served: Future<Output = ()> + Send + 'static,
{
    let mut connections = JoinSet::new();
    loop {
        tokio::select! {
            accepted = listener.accept() => match accepted {
                Ok((socket, peer)) => {
                    socket.set_nodelay(true).ok();
                    connections.spawn(serve(socket, peer.ip().to_canonical()));
                }
                // Most likely there are too many open files, which passes.
                Err(_) => sleep(ACCEPT_RETRY_DELAY).await,
            },
            Some(_) = connections.join_next() => {}
            _ = stopped.changed() => break,
        }
    }
    let all_closed = async { while connections.join_next().await.is_some() {} };
    timeout(GRACE, all_closed).await.ok();
}

/// Raises the limit on open files, which on macOS starts at only 256.
#[cfg(unix)]
fn allow_many_sockets() {
    use rustix::process::{Resource, getrlimit, setrlimit};
    const OPEN_FILES: u64 = 4_096;

    let mut limit = getrlimit(Resource::Nofile);
    let wanted = limit.maximum.unwrap_or(u64::MAX).min(OPEN_FILES);
    limit.current = limit.current.map(|current| current.max(wanted));
    setrlimit(Resource::Nofile, limit).ok();
}

/// Makes passing the limit on file size an error, as a full disk is, and not the end of the
/// program.
#[cfg(unix)]
fn outlive_file_size_limit() -> io::Result<()> {
    let unread = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false));
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, unread).map(drop)
}
