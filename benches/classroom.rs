//! Classes on loopback. Every loop is bounded.

#[path = "class/audience.rs"]
mod audience;
#[path = "class/bare.rs"]
mod bare;
#[path = "class/browsers.rs"]
mod browsers;
mod common;
#[path = "class/motion.rs"]
mod motion;
#[path = "../tests/support/mod.rs"]
mod support;
#[path = "class/term.rs"]
mod term;

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use common::{activity, percentile, report, report_ratio, status};
use russh::client::{Handle, Msg};
use russh::{Channel, ChannelMsg};
use support::client::{RUNTIME, Student, Trusting, Window, log_in};
use support::display::{Person, QUERY, REPLY, count_of};
use support::pty::{NIMSUM, Pty, command};
use tempfile::{TempDir, tempdir};
use tokio::time::{interval, sleep, timeout};

const STUDENTS: u32 = 1_000;
/// What docs/classroom.md gives as the most.
const SEATS: usize = 1_200;
const KEY_EVERY: Duration = Duration::from_millis(500);
const FRAME_TIMEOUT: Duration = Duration::from_secs(5);
const IDLE_SECONDS: u64 = 10;

const ESCAPE: &[u8] = b"\x1b";

const BYSTANDERS: u32 = 30;
const BUSY_STUDENTS: usize = 5;
const LARGEST_WINDOW: Window = Window {
    width: 500,
    height: 200,
};
/// What docs/classroom.md promises.
const MAX_MEGABYTES: f64 = 1_000.0;

/// A client with no terminal emulator, so that it costs the shared processors little.
struct Seat {
    session: Handle<Trusting>,
    channel: Channel<Msg>,
    first_frame: String,
}

impl Seat {
    /// It starts the classic game.
    async fn take(port: u16, name: String, window: Window) -> Self {
        let mut seat = Self::at_home(port, name, window).await;
        seat.press("p").await.unwrap();
        seat
    }

    /// It returns at the first frame, which is the home screen unless the class is being led.
    async fn at_home(port: u16, name: String, Window { width, height }: Window) -> Self {
        let session = log_in(port, &name, "").await;
        let channel = session.channel_open_session().await.unwrap();
        channel
            .request_pty(false, "xterm-256color", width, height, 0, 0, &[])
            .await
            .unwrap();
        channel.request_shell(false).await.unwrap();
        let mut seat = Self {
            session,
            channel,
            first_frame: String::new(),
        };
        seat.first_frame = seat.frame().await.unwrap();
        seat
    }
}

impl Typist for Seat {
    async fn send_key(&mut self, key: &'static str) -> Option<()> {
        self.channel.data_bytes(key).await.ok()
    }

    async fn frame(&mut self) -> Option<String> {
        loop {
            let message = timeout(FRAME_TIMEOUT, self.channel.wait()).await.ok()??;
            if let ChannelMsg::Data { data } = message {
                for _ in 0..count_of(QUERY, &data) {
                    self.channel.data_bytes(REPLY).await.ok()?;
                }
                return Some(String::from_utf8_lossy(&data).into());
            }
        }
    }
}

/// A student on any transport.
trait Typist: Send + 'static {
    fn send_key(&mut self, key: &'static str) -> impl Future<Output = Option<()>> + Send;

    fn frame(&mut self) -> impl Future<Output = Option<String>> + Send;

    /// The time until the frame, or `None` if none came.
    fn press(&mut self, key: &'static str) -> impl Future<Output = Option<Duration>> + Send {
        async move {
            let began = Instant::now();
            self.send_key(key).await?;
            self.frame().await.map(|_| began.elapsed())
        }
    }
}

async fn type_for(seat: &mut impl Typist, presses: usize) -> Vec<Option<Duration>> {
    let mut clock = interval(KEY_EVERY);
    let mut times = Vec::new();
    for index in 0..presses {
        clock.tick().await;
        times.push(seat.press(["h", "l"][index % 2]).await);
    }
    times
}

struct Server {
    process: Pty,
    port: u16,
    web_port: u16,
    home: TempDir,
}

impl Server {
    fn start() -> Self {
        Self::start_in(tempdir().unwrap())
    }

    fn start_in(home: TempDir) -> Self {
        let arguments = "serve --headless --open --listen 127.0.0.1:0 --web 127.0.0.1:0";
        let mut process = Pty::spawn(command(NIMSUM, arguments, home.path()), 200, 24);
        let port = process
            .sees("students in")
            .word_after("listening on 127.0.0.1:")
            .parse()
            .unwrap();
        let web_port = process
            .word_after("web on http://127.0.0.1:")
            .parse()
            .unwrap();
        Self {
            process,
            port,
            web_port,
            home,
        }
    }

    fn megabytes(&self) -> f64 {
        status(&self.process.id().to_string(), "VmRSS") / 1024.0
    }
}

/// The 95th percentile of the keys that got a frame.
fn p95(times: Vec<Option<Duration>>) -> Duration {
    percentile(times.into_iter().flatten().collect(), 95)
}

async fn take_seats(server: &Server, students: u32, window: Window) -> Vec<Seat> {
    let mut seats = Vec::new();
    for index in 0..students {
        seats.push(Seat::take(server.port, format!("student{index}"), window).await);
    }
    seats
}

/// Everyone types at once, evenly out of step.
async fn all_type(seats: &mut Vec<impl Typist>, presses: usize) -> Vec<Option<Duration>> {
    let step = KEY_EVERY / seats.len() as u32;
    let mut typists = Vec::new();
    for (index, mut seat) in (0..).zip(seats.drain(..)) {
        typists.push(tokio::spawn(async move {
            sleep(step * index).await;
            (type_for(&mut seat, presses).await, seat)
        }));
    }
    let mut times = Vec::new();
    for typist in typists {
        let (own_times, seat) = typist.await.unwrap();
        times.extend(own_times);
        seats.push(seat);
    }
    times
}

async fn full_class(server: &Server) {
    let mut first = Seat::take(server.port, "first".into(), Window::USUAL).await;
    let alone = p95(type_for(&mut first, 40).await);
    let empty = server.megabytes();

    let mut seats = take_seats(server, STUDENTS, Window::USUAL).await;
    let times = all_type(&mut seats, 30).await;

    let lost = times.iter().filter(|time| time.is_none()).count();
    report(
        "keys with no frame",
        lost as f64,
        0.0,
        format!("of {}", times.len()),
    );
    report_ratio(
        "p95 key to frame, 1,000 students / one",
        p95(times),
        alone,
        3.0,
    );
    let per_seat = (server.megabytes() - empty) / f64::from(STUDENTS);
    report("MB a seat", per_seat, 0.4, "at 80x24");
    idle_class(server).await;
}

async fn idle_class(server: &Server) {
    sleep(Duration::from_secs(1)).await;
    let before = activity(server.process.id());
    sleep(Duration::from_secs(IDLE_SECONDS)).await;
    let after = activity(server.process.id());
    let running = after.running - before.running;
    let percent = 100.0 * running.as_secs_f64() / IDLE_SECONDS as f64;
    let wake_ups = after.wake_ups - before.wake_ups;
    let detail = format!("{wake_ups} wake-ups in {IDLE_SECONDS} s");
    report("idle class, % of one processor", percent, 0.05, detail);
}

/// Empty seats are kept until all are taken, so the measure starts after that.
async fn comings_and_goings(server: &Server) {
    let mut sizes = Vec::new();
    for index in 0..SEATS + 1_100 {
        let seat = Seat::take(server.port, format!("visitor{index}"), Window::USUAL).await;
        seat.session
            .disconnect(russh::Disconnect::ByApplication, "", "")
            .await
            .unwrap();
        sizes.push(server.megabytes());
    }
    let [first, before, after] = [1, SEATS + 100, SEATS + 1_100].map(|joins| sizes[joins - 1]);
    let detail =
        format!("{first:.1} MB at the first join, {before:.1} MB when full, then {after:.1} MB");
    report(
        "memory after 1,000 joins and leaves / before",
        after / before,
        1.1,
        detail,
    );
}

/// Something costly for a student to do from the home screen.
type Work = fn(&mut Student);

fn hard_solve(student: &mut Student) {
    student.press("g e / misere space octal:0.137 space 900 enter");
    student.sees("class server's limit").write(ESCAPE);
    student.sees("Explore").write(ESCAPE);
}

/// Each move of the cursor charts the values of another rule.
fn new_charts(student: &mut Student) {
    student.write(b"ge/octal:0.6 999 + octal:0.161 999\r");
    student
        .sees("Explore · octal")
        .press(&"down up ".repeat(10));
    student.press("?").sees("Help").press("space").write(ESCAPE);
}

fn new_graph(student: &mut Student) {
    student.press("g e / vertices:@petersen enter");
    student.sees("petersen").sees("Explore").write(ESCAPE);
}

/// Returns how many rounds were done.
fn keep_busy(port: u16, index: usize, work: Work, is_done: &AtomicBool) -> usize {
    let mut student = Student::join(port, &format!("busy{index}"), "");
    student.sees("Learn to win");
    let mut rounds = 0;
    while !is_done.load(Ordering::SeqCst) {
        work(&mut student);
        student.sees("Taking chips").write(ESCAPE);
        student.sees("Learn to win");
        rounds += 1;
    }
    student.press("q y");
    student.is_sent_away("Goodbye", 0);
    rounds
}

fn bystanders(server: &Server) {
    let mut seats = RUNTIME.block_on(take_seats(server, BYSTANDERS, Window::USUAL));
    let quiet = p95(RUNTIME.block_on(all_type(&mut seats, 20)));
    let loads: [(&str, Work); 3] = [
        ("hard solves", hard_solve),
        ("runs of charts", new_charts),
        ("graphs", new_graph),
    ];
    for (load, (name, work)) in loads.into_iter().enumerate() {
        // A student keeps their seat after leaving, so each load needs new names.
        let students = load * BUSY_STUDENTS..(load + 1) * BUSY_STUDENTS;
        let is_done = &AtomicBool::new(false);
        let port = server.port;
        thread::scope(|scope| {
            let start = |index| scope.spawn(move || keep_busy(port, index, work, is_done));
            let busy = Vec::from_iter(students.map(start));
            let loaded = p95(RUNTIME.block_on(all_type(&mut seats, 20)));
            is_done.store(true, Ordering::SeqCst);
            let rounds: usize = busy.into_iter().map(|busy| busy.join().unwrap()).sum();
            let what =
                format!("bystanders' p95, while five students start {rounds} {name} / quiet");
            report_ratio(&what, loaded, quiet, 3.0);
        });
    }
}

async fn largest_windows(server: &Server, students: u32) {
    let mut seats = take_seats(server, students, LARGEST_WINDOW).await;
    all_type(&mut seats, 4).await;
    let peak = status(&server.process.id().to_string(), "VmHWM") / 1024.0;
    let detail = format!("{students} seats at 500x200");
    report("peak MB", peak, MAX_MEGABYTES, detail);
}

fn in_motion() {
    let alone = RUNTIME.block_on(motion::one_student());
    RUNTIME.block_on(motion::own_games(alone));
    RUNTIME.block_on(motion::demonstration(alone));
}

fn voting() {
    let alone = RUNTIME.block_on(motion::one_student());
    RUNTIME.block_on(motion::votes(alone));
}

fn at_its_limits() {
    RUNTIME.block_on(full_class(&Server::start()));
    bystanders(&Server::start());
    for students in [100, SEATS as u32] {
        RUNTIME.block_on(largest_windows(&Server::start(), students));
    }
}

/// Runs the parts that the arguments name, or else all of them.
fn main() {
    if let Ok(script) = std::env::var(bare::SCRIPT) {
        return bare::serve(&script);
    }
    let parts: [(&str, fn()); 7] = [
        ("audience", audience::beside_the_floor),
        ("joins", || {
            RUNTIME.block_on(comings_and_goings(&Server::start()))
        }),
        ("browsers", || RUNTIME.block_on(browsers::beside_ssh())),
        ("term", term::a_long_term),
        ("motion", in_motion),
        ("votes", voting),
        ("limits", at_its_limits),
    ];
    let is_named = |name: &str| std::env::args().any(|argument| argument == name);
    let runs_all = !parts.iter().any(|(name, _)| is_named(name));
    for (name, part) in parts {
        if runs_all || is_named(name) {
            part();
        }
    }
}
