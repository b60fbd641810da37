//! `nimsum show` to a large room, beside a server that sends the same bytes and draws nothing.

use std::path::Path;
use std::time::Duration;

use futures_util::future::join_all;
use tokio::time::{Instant, sleep, timeout_at};

use crate::bare::{Recording, SCRIPT, Script};
use crate::common::{report, report_ratio, status};
use crate::motion::{MOVE, ROUND, ROUNDS, Rounds, lead};
use crate::support::client::{RUNTIME, Window};
use crate::support::display::Person;
use crate::support::pty::{Pty, command};
use crate::{Seat, Typist};

const WINDOWS: [Window; 3] = [
    Window::USUAL,
    Window {
        width: 120,
        height: 40,
    },
    Window {
        width: 160,
        height: 48,
    },
];
/// The two servers take this many turns each, so that a busy moment falls on both.
const TURNS: usize = 4;
/// With the cursor put away, a first Enter points at a move, and a second makes it.
const MAKE_A_MOVE: &[&str] = &["\r\r"];

struct Room {
    presenter: Pty,
    viewers: Vec<Seat>,
    /// The server's size with one viewer in each size of window, in KB.
    size_at_first: f64,
    seen: Rounds,
}

impl Room {
    async fn of(mut presenter: Pty, viewers: usize) -> Self {
        let port = presenter.word_after("ssh -p ").parse().unwrap();
        let mut room = Self {
            presenter,
            viewers: Vec::new(),
            size_at_first: 0.0,
            seen: Rounds::default(),
        };
        for (index, window) in WINDOWS.into_iter().cycle().take(viewers).enumerate() {
            if index == WINDOWS.len() {
                room.size_at_first = room.size();
            }
            room.viewers
                .push(Seat::at_home(port, "viewer".into(), window).await);
        }
        room
    }

    async fn shown(home: &Path, viewers: usize) -> Self {
        let mut presenter = Pty::nimsum("show 3 4 5 --open --listen 127.0.0.1:0", home);
        presenter.answer_queries().sees("? help").press("x x x");
        presenter.sees("XOR");
        sleep(ROUND).await;
        Self::of(presenter, viewers).await
    }

    async fn bare(script: &Path, viewers: usize) -> Self {
        let program = std::env::current_exe().unwrap();
        let mut server = command(program.to_str().unwrap(), "", script);
        server.env(SCRIPT, script);
        let mut server = Pty::spawn(server, 80, 24);
        server.sees("ready");
        Self::of(server, viewers).await
    }

    fn size(&self) -> f64 {
        status(&self.presenter.id().to_string(), "VmRSS")
    }

    fn size_of_a_viewer(&self) -> f64 {
        (self.size() - self.size_at_first) / (self.viewers.len() - WINDOWS.len()) as f64
    }

    async fn play(&mut self, keys: &[&str]) {
        let [seen] = lead(&mut self.presenter, keys, [&mut self.viewers]).await;
        self.seen.add(seen);
    }
}

/// The frames that come in one round, with their times after the first.
async fn one_round(viewer: &mut Seat) -> Vec<(Duration, String)> {
    let (end, mut first, mut frames) = (Instant::now() + ROUND, None, Vec::new());
    while let Ok(Some(bytes)) = timeout_at(end, viewer.frame()).await {
        let now = Instant::now();
        frames.push((now - *first.get_or_insert(now), bytes));
    }
    frames
}

/// What one viewer in each size of window is sent.
async fn record(home: &Path) -> Script {
    let mut room = Room::shown(home, WINDOWS.len()).await;
    let mut script = Script::from_iter(WINDOWS.iter().zip(&room.viewers).map(
        |(window, viewer)| Recording {
            width: window.width,
            first_frame: viewer.first_frame.clone(),
            keys: Vec::new(),
        },
    ));
    join_all(room.viewers.iter_mut().map(one_round)).await;
    for _ in 0..ROUNDS {
        room.presenter.write(MAKE_A_MOVE[0].as_bytes());
        let rounds = join_all(room.viewers.iter_mut().map(one_round)).await;
        for (recording, frames) in script.iter_mut().zip(rounds) {
            recording.keys.push(frames);
        }
    }
    script
}

async fn compare(viewers: usize, home: &Path, script: &Path) {
    let mut ours = Room::shown(home, viewers).await;
    let mut floor = Room::bare(script, viewers).await;
    for _ in 0..TURNS {
        ours.play(MAKE_A_MOVE).await;
        ours.presenter.press("r");
        floor.play(MOVE).await;
    }
    let what = |measure: &str| format!("{viewers} viewers: {measure}");
    report(
        &what("moves with no frame"),
        ours.seen.lost() as f64,
        0.0,
        "",
    );
    report_ratio(
        &what("p95 key to frame / the floor"),
        ours.seen.p95(),
        floor.seen.p95(),
        1.5,
    );
    let [size, bare] = [&ours, &floor].map(Room::size_of_a_viewer);
    let detail = format!("{size:.1} KB against {bare:.1} KB");
    report(
        &what("memory a viewer / a bare connection"),
        size / bare,
        1.1,
        detail,
    );
    let [frames, most] = [&ours, &floor].map(|room| room.seen.frames_a_move());
    println!("       {frames:.1} frames a move, and {most:.1} at the floor");
}

pub fn beside_the_floor() {
    let home = tempfile::tempdir().unwrap();
    let script = home.path().join("script.json");
    let recorded = RUNTIME.block_on(record(home.path()));
    std::fs::write(&script, serde_json::to_vec(&recorded).unwrap()).unwrap();
    for viewers in [300, 1_000] {
        RUNTIME.block_on(compare(viewers, home.path(), &script));
    }
}
