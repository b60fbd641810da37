//! Reads a connection no faster than a limit. It sits under HTTP and the WebSocket, so it also
//! counts what they would take in unseen, such as a message of endless empty pieces.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::time::{Instant, Sleep, sleep};

/// The bytes allowed for this long may all come at once.
const BURST: Duration = Duration::from_secs(1);
/// A pause is at least this long, so that a flood is read in few turns.
const PAUSE: Duration = Duration::from_millis(100);

pub struct Throttled<Stream> {
    stream: Stream,
    bytes_per_second: f64,
    /// When the bytes read so far would have come, at the limit.
    due: Instant,
    pause: Option<Pin<Box<Sleep>>>,
}

impl<Stream> Throttled<Stream> {
    pub fn new(stream: Stream, bytes_per_second: f64) -> Self {
        Self {
            stream,
            bytes_per_second,
            due: Instant::now(),
            pause: None,
        }
    }

    fn count(&mut self, bytes: usize) {
        let now = Instant::now();
        let cost = Duration::from_secs_f64(bytes as f64 / self.bytes_per_second);
        self.due = self.due.max(now) + cost;
        if let Some(excess) = (self.due - now).checked_sub(BURST) {
            self.pause = Some(Box::pin(sleep(excess + PAUSE)));
        }
    }
}

impl<Stream: AsyncRead + Unpin> AsyncRead for Throttled<Stream> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        if let Some(pause) = &mut self.pause {
            ready!(pause.as_mut().poll(context));
            self.pause = None;
        }
        let before = buffer.filled().len();
        ready!(Pin::new(&mut self.stream).poll_read(context, buffer))?;
        self.count(buffer.filled().len() - before);
        Poll::Ready(Ok(()))
    }
}

impl<Stream: AsyncWrite + Unpin> AsyncWrite for Throttled<Stream> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, copy, repeat, sink};

    use super::*;

    /// The time is measured on tokio's paused clock.
    async fn seconds_to_read(bytes: u64) -> u64 {
        let began = Instant::now();
        let mut flood = Throttled::new(repeat(0).take(bytes), 50_000.0);
        assert_eq!(copy(&mut flood, &mut sink()).await.unwrap(), bytes);
        began.elapsed().as_millis().div_ceil(1_000) as u64
    }

    #[tokio::test(start_paused = true)]
    async fn a_burst_is_read_at_once_and_a_flood_at_the_limit() {
        assert_eq!(seconds_to_read(49_000).await, 0);
        assert_eq!(seconds_to_read(1_020_000).await, 20);
    }
}
