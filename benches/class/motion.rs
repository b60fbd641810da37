//! Classes whose boards all move at once.

use std::time::Duration;

use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep_until, timeout_at};

use crate::common::{report, report_ratio};
use crate::support::client::Window;
use crate::support::display::Person;
use crate::support::pty::{NIMSUM, Pty, command};
use crate::support::server::Background;
use crate::{Seat, Server, Typist, idle_class, p95};

/// Just long enough for a motion to end, so that the next frame is the answer to the next key.
pub const ROUND: Duration = Duration::from_millis(750);
/// A game of 3-4-5 lasts this long with a chip to spare, at one chip a move.
pub const ROUNDS: u32 = 10;
pub const MOVE: &[&str] = &["\r"];
const VOTE: &[&str] = &["h\r"];
pub const CURSOR: &[&str] = &["h", "l"];

const SMALL_CLASS: u32 = 30;
const LARGE_CLASS: u32 = 300;
const PROJECTOR: Window = Window {
    width: 160,
    height: 48,
};

/// What some seats saw, round by round.
#[derive(Default)]
pub struct Rounds {
    /// The time to a round's first frame, if one came.
    waits: Vec<Option<Duration>>,
    frames: usize,
}

impl Rounds {
    pub fn add(&mut self, more: Self) {
        self.waits.extend(more.waits);
        self.frames += more.frames;
    }

    pub fn lost(&self) -> usize {
        self.waits.iter().filter(|wait| wait.is_none()).count()
    }

    pub fn p95(&self) -> Duration {
        p95(self.waits.clone())
    }

    pub fn frames_a_move(&self) -> f64 {
        self.frames as f64 / self.waits.len() as f64
    }

    fn report(&self, what: &str, alone: Duration) {
        let detail = format!(
            "of {}; {:.1} frames a move",
            self.waits.len(),
            self.frames_a_move()
        );
        report(
            &format!("{what}: moves with no frame"),
            self.lost() as f64,
            0.0,
            detail,
        );
        report_ratio(
            &format!("{what}: p95 key to frame / one student"),
            self.p95(),
            alone,
            5.0,
        );
    }
}

/// Presses the keys in turn, one a round. With none, it only watches.
fn take_part(mut seat: Seat, start: Instant, keys: &'static [&str]) -> JoinHandle<(Seat, Rounds)> {
    tokio::spawn(async move {
        let mut rounds = Rounds::default();
        let mut keys = keys.iter().cycle();
        while timeout_at(start, seat.frame()).await.is_ok() {}
        for round in 0..ROUNDS {
            let began = start + ROUND * round;
            if let Some(&key) = keys.next() {
                seat.channel.data_bytes(key).await.unwrap();
            }
            let mut wait = None;
            while let Ok(Some(_)) = timeout_at(began + ROUND, seat.frame()).await {
                wait.get_or_insert(began.elapsed());
                rounds.frames += 1;
            }
            rounds.waits.push(wait);
        }
        (seat, rounds)
    })
}

async fn gather(parts: Vec<JoinHandle<(Seat, Rounds)>>, seats: &mut Vec<Seat>) -> Rounds {
    let mut all = Rounds::default();
    for part in parts {
        let (seat, rounds) = part.await.unwrap();
        seats.push(seat);
        all.add(rounds);
    }
    all
}

/// The students' keys are spread evenly over the time `spread`.
async fn all_press(seats: &mut Vec<Seat>, keys: &'static [&str], spread: Duration) -> Rounds {
    let start = Instant::now() + ROUND;
    let step = spread / seats.len() as u32;
    let mut parts = Vec::new();
    for (index, seat) in (0..).zip(seats.drain(..)) {
        parts.push(take_part(seat, start + step * index, keys));
    }
    gather(parts, seats).await
}

/// Each seat has a game for two, so that no reply follows a move, with the whole panel showing.
async fn class_of(students: u32) -> (Server, Vec<Seat>) {
    let server = Server::start();
    let mut seats = Vec::new();
    for index in 0..students {
        let mut seat = Seat::at_home(server.port, format!("student{index}"), Window::USUAL).await;
        for key in ["g", "f", "x", "x", "x"] {
            seat.press(key).await.unwrap();
        }
        seats.push(seat);
    }
    (server, seats)
}

/// The p95 from key to frame of one student alone.
pub async fn one_student() -> Duration {
    let mut alone = Rounds::default();
    for _ in 0..3 {
        let (_server, mut seats) = class_of(1).await;
        alone.add(all_press(&mut seats, MOVE, ROUND).await);
    }
    println!(
        "       one student: {:.1} frames a move",
        alone.frames_a_move()
    );
    alone.p95()
}

pub async fn own_games(alone: Duration) {
    for students in [SMALL_CLASS, LARGE_CLASS] {
        let (_server, mut seats) = class_of(students).await;
        let moves = all_press(&mut seats, MOVE, ROUND).await;
        moves.report(&format!("{students} moving out of step"), alone);
    }

    let (server, mut seats) = class_of(LARGE_CLASS).await;
    let still = all_press(&mut seats, CURSOR, Duration::ZERO).await;
    let moves = all_press(&mut seats, MOVE, Duration::ZERO).await;
    moves.report(&format!("{LARGE_CLASS} moving in the same instant"), alone);
    println!(
        "       a cursor key in the same instant, which moves nothing: {:.2?}",
        still.p95()
    );
    idle_class(&server).await;
}

/// The teacher presses the keys in turn. Returns what each group of seats saw.
pub async fn lead<const N: usize>(
    teacher: &mut Pty,
    keys: &[&str],
    groups: [&mut Vec<Seat>; N],
) -> [Rounds; N] {
    let start = Instant::now() + 2 * ROUND;
    let watch = |seat| take_part(seat, start, &[]);
    let groups = groups.map(|seats| (Vec::from_iter(seats.drain(..).map(watch)), seats));
    for (round, key) in (0..ROUNDS).zip(keys.iter().cycle()) {
        sleep_until(start + ROUND * round).await;
        teacher.write(key.as_bytes());
    }
    let mut seen = std::array::from_fn(|_| Rounds::default());
    for (rounds, (parts, seats)) in seen.iter_mut().zip(groups) {
        *rounds = gather(parts, seats).await;
    }
    seen
}

pub async fn demonstration(alone: Duration) {
    for students in [SMALL_CLASS, LARGE_CLASS] {
        let home = tempfile::tempdir().unwrap();
        let _server = Background::of(home.path());
        let serve = command(NIMSUM, "serve --open --listen 127.0.0.1:0", home.path());
        let mut teacher = Pty::spawn(serve, 80, 24);
        teacher.answer_queries().sees("? help");
        let port = teacher.word_after("ssh -p ").parse().unwrap();
        let mut wall = vec![Seat::at_home(port, "wall".into(), PROJECTOR).await];
        let mut seats = Vec::new();
        teacher.sees("wall").press("b");
        for index in 0..students {
            seats.push(Seat::at_home(port, format!("student{index}"), Window::USUAL).await);
        }
        teacher.press("d 3 space 4 space 5 enter x x x");

        let [still, _] = lead(&mut teacher, CURSOR, [&mut seats, &mut wall]).await;
        let [moves, projected] = lead(&mut teacher, MOVE, [&mut seats, &mut wall]).await;
        moves.report(&format!("{students} following a demonstration"), alone);
        println!(
            "       the teacher's cursor, which moves nothing: {:.2?}",
            still.p95()
        );
        println!(
            "       the projector: {:.1} frames a move",
            projected.frames_a_move()
        );
    }
}

/// Each vote is on the disk before its frame is sent.
pub async fn votes(alone: Duration) {
    for students in [SMALL_CLASS, LARGE_CLASS] {
        let (server, mut seats) = class_of(students).await;
        let mut teacher = Pty::nimsum("serve --attach", server.home.path());
        teacher
            .answer_queries()
            .sees("? help")
            .press("v 20 enter")
            .sees("voted");
        let votes = all_press(&mut seats, VOTE, ROUND).await;
        votes.report(&format!("{students} voting out of step"), alone);
    }
}
