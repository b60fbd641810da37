//! Starting the server, accepting connections, and stopping cleanly.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Runtime;
use tokio::sync::watch;
use tokio::task::{JoinHandle, JoinSet};
use tokio::time::{sleep, timeout};

use super::hub::Ending;
use super::limits::GRACE;
use super::listener::Listener;
use super::shared::Shared;
use crate::store::StoreError;

const ACCEPT_RETRY_DELAY: Duration = Duration::from_millis(100);
const STOPPED: &str = "The class has ended, and the server has stopped. Thank you for playing.";

pub struct Server {
    pub address: SocketAddr,
    pub shared: Arc<Shared>,
    runtime: Runtime,
    /// Dropping it stops the accepting.
    stop: watch::Sender<()>,
    accepting: Vec<JoinHandle<()>>,
}

impl Server {
    /// `serve` is the transport: it is given each connection, and the address that it came from.
    pub fn start<Served>(
        listener: Listener,
        shared: Arc<Shared>,
        serve: impl Fn(TcpStream, IpAddr) -> Served + Send + 'static,
    ) -> Self
    where
        Served: Future<Output = ()> + Send + 'static,
    {
        let (stop, stopped) = watch::channel(());
        let runtime = listener.runtime;
        let accepting = vec![runtime.spawn(accept(listener.socket, serve, stopped))];
        Self {
            address: listener.address,
            shared,
            runtime,
            stop,
            accepting,
        }
    }

    /// Adds another transport, and returns the address that it was given.
    pub fn also_serve<Served>(
        &mut self,
        address: SocketAddr,
        serve: impl Fn(TcpStream, IpAddr) -> Served + Send + 'static,
    ) -> io::Result<SocketAddr>
    where
        Served: Future<Output = ()> + Send + 'static,
    {
        let socket = self.runtime.block_on(TcpListener::bind(address))?;
        let address = socket.local_addr()?;
        let accepting = accept(socket, serve, self.stop.subscribe());
        self.accepting.push(self.runtime.spawn(accepting));
        Ok(address)
    }

    /// Returns a wait for the teacher to end the class, or for SIGTERM or Ctrl-C. Signals are caught
    /// from this call on.
    pub fn ending(&self) -> io::Result<impl FnOnce() -> Ending> {
        #[cfg(unix)]
        use tokio::signal::unix::{SignalKind, signal};
        #[cfg(windows)]
        use tokio::signal::windows::{ctrl_c, ctrl_close};

        let _in_runtime = self.runtime.enter();
        #[cfg(unix)]
        let mut terminate = signal(SignalKind::terminate())?;
        #[cfg(unix)]
        let mut interrupt = signal(SignalKind::interrupt())?;
        #[cfg(windows)]
        let mut terminate = ctrl_close()?;
        #[cfg(windows)]
        let mut interrupt = ctrl_c()?;

        let mut asked = self.shared.hub.ending.subscribe();
        let any = async move {
            tokio::select! {
                _ = terminate.recv() => Ending::Keep,
                _ = interrupt.recv() => Ending::Keep,
                Ok(ending) = asked.wait_for(Option::is_some) => ending.unwrap_or(Ending::Keep),
            }
        };
        Ok(move || self.runtime.block_on(any))
    }

    /// Restores every student's terminal and tells them why. The error says why some work is lost.
    pub fn stop(self, ending: Ending) -> Result<(), StoreError> {
        self.shared.end(ending);
        self.shared.hub.close(STOPPED, ending);
        drop(self.stop);
        for accepting in self.accepting {
            self.runtime.block_on(accepting).ok();
        }
        self.runtime.shutdown_background();
        self.shared.hub.finish_saving()
    }
}

async fn accept<Served>(
    listener: TcpListener,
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
