//! The floor: an SSH server that draws nothing, and at each key writes bytes that were recorded.

use std::sync::Arc;
use std::time::Duration;

use russh::keys::PrivateKey;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::server::{Auth, ChannelOpenHandle, Config, Handler, Msg, Session, start_stream};
use russh::{Channel, ChannelMsg};
use serde::{Deserialize, Serialize};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{oneshot, watch};
use tokio::time::{Instant, sleep_until};

use crate::support::client::RUNTIME;

/// This variable names the script's file, and makes the benchmark's program be the server.
pub const SCRIPT: &str = "BARE_SERVER_SCRIPT";

pub type Script = Vec<Recording>;

/// What a viewer with one width of window is sent.
#[derive(Serialize, Deserialize)]
pub struct Recording {
    pub width: u32,
    pub first_frame: String,
    /// For each key, the frames and their times after its first.
    pub keys: Vec<Vec<(Duration, String)>>,
}

/// The latest frame for each width of window.
type Frames = Arc<[(u32, watch::Sender<Arc<str>>)]>;

/// Each line of input is the next key, and after the last comes the first again.
pub fn serve(path: &str) {
    let script: Script = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let first = |it: &Recording| (it.width, watch::Sender::new(it.first_frame.as_str().into()));
    let frames = Frames::from_iter(script.iter().map(first));
    let listener = RUNTIME.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
    println!("ssh -p {} ready", listener.local_addr().unwrap().port());
    RUNTIME.spawn(accept(listener, frames.clone()));
    for (key, _) in std::io::stdin().lines().enumerate() {
        let pressed = Instant::now();
        for (index, Recording { keys, .. }) in script.iter().enumerate() {
            let (frames, recorded) = (frames.clone(), keys[key % keys.len()].clone());
            RUNTIME.spawn(async move {
                for (after, bytes) in recorded {
                    // A timer would round the first frame's wait up to a millisecond.
                    if !after.is_zero() {
                        sleep_until(pressed + after).await;
                    }
                    frames[index].1.send_replace(bytes.into());
                }
            });
        }
    }
}

async fn accept(listener: TcpListener, frames: Frames) {
    // The buffers are those that nimsum's own server asks for.
    let config = Arc::new(Config {
        keys: vec![PrivateKey::from(Ed25519Keypair::from_seed(&rand::random()))],
        window_size: 64 << 10,
        channel_buffer_size: 16,
        inactivity_timeout: None,
        ..Config::default()
    });
    while let Ok((socket, _)) = listener.accept().await {
        tokio::spawn(connection(socket, config.clone(), frames.clone()));
    }
}

async fn connection(socket: TcpStream, config: Arc<Config>, frames: Frames) -> Option<()> {
    socket.set_nodelay(true).ok()?;
    let (on_open, opened) = oneshot::channel();
    // The future is boxed as nimsum's is, so that the floor wastes no memory on copies of it.
    let protocol = start_stream(config, socket, Open(Some(on_open)))
        .await
        .map(|(_, protocol)| Box::pin(protocol))
        .ok()?;
    tokio::select! {
        _ = protocol => None,
        end = async { write_frames(opened.await.ok()?, frames).await } => end,
    }
}

async fn write_frames(channel: Channel<Msg>, frames: Frames) -> Option<()> {
    let (mut reader, writer) = channel.split();
    let ChannelMsg::RequestPty { col_width, .. } = reader.wait().await? else {
        return None;
    };
    let mut latest = frames
        .iter()
        .find(|(width, _)| *width == col_width)?
        .1
        .subscribe();
    latest.mark_changed();
    let writing = async {
        loop {
            latest.changed().await.ok()?;
            let bytes = latest.borrow_and_update().to_string();
            writer.data_bytes(bytes).await.ok()?;
        }
    };
    tokio::select! {
        end = writing => end,
        () = async { while reader.wait().await.is_some() {} } => None,
    }
}

/// Lets anyone in, and hands over their first channel.
struct Open(Option<oneshot::Sender<Channel<Msg>>>);

impl Handler for Open {
    type Error = russh::Error;

    async fn auth_password(&mut self, _: &str, _: &str) -> Result<Auth, Self::Error> {
        Ok(Auth::Accept)
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Self::Error> {
        reply.accept().await;
        self.0.take().map(|opened| opened.send(channel));
        Ok(())
    }
}
