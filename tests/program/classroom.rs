//! A teacher at the console, and students joining over SSH on loopback.

use std::path::Path;
use std::time::Duration;

use tempfile::{TempDir, tempdir};

use crate::support::client::{RUNTIME, Student, Window};
use crate::support::display::Person;
use crate::support::pty::{NIMSUM, Pty, command};
use crate::support::server::Background;
use crate::{Run, finish, piped};

/// The default class.
pub struct Classroom {
    pub teacher: Pty,
    pub port: u16,
    pub code: String,
    pub server: Background,
    pub home: TempDir,
}

impl Classroom {
    pub fn start() -> Self {
        Self::with("")
    }

    pub fn with(flags: &str) -> Self {
        Self::in_folder(tempdir().unwrap(), flags)
    }

    pub fn in_folder(home: TempDir, flags: &str) -> Self {
        let server = Background::of(home.path());
        let mut teacher = console(&format!("--listen 127.0.0.1:0 {flags}"), home.path());
        teacher
            .sees("SHA256:")
            .sees("To let students in")
            .sees("? help");
        Self {
            port: teacher.word_after("ssh -p ").parse().unwrap(),
            code: teacher.word_after("code "),
            teacher,
            server,
            home,
        }
    }

    /// Runs `serve` with no terminal.
    pub fn run(&self, flags: &str) -> Run {
        finish(piped(&format!("serve {flags}"), self.home.path()), "")
    }

    pub fn attach(&mut self) -> &mut Pty {
        self.teacher = console("--attach", self.home.path());
        self.teacher.sees("console (private)")
    }

    /// Starts the server again, on another port. The code is the one that it saved.
    pub fn reopen(&mut self, flags: &str) -> &mut Pty {
        self.teacher = console(&format!("--listen 127.0.0.1:0 {flags}"), self.home.path());
        self.teacher.sees("console (private)");
        let mut wall = console("--projector", self.home.path());
        wall.sees("? help");
        self.port = wall.word_after("ssh -p ").parse().unwrap();
        &mut self.teacher
    }

    pub fn connect(&self, name: &str) -> Student {
        Student::join(self.port, name, &self.code)
    }

    pub fn seat(&self, name: &str) -> Student {
        let mut student = self.connect(name);
        student.sees("? help");
        student
    }

    pub fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.home.path().join("class.sqlite")).unwrap()
    }

    pub fn edit(&self, sql: &str) {
        self.database().execute_batch(sql).unwrap();
    }

    pub fn results(&self) -> String {
        self.run("--export").out
    }
}

pub fn console(flags: &str, home: &Path) -> Pty {
    let mut serve = command(NIMSUM, &format!("serve {flags}"), home);
    serve.env("TZ", "IST-5:30");
    Pty::spawn(serve, 80, 24)
}

/// A quicker answer is taken for the second half of a double press.
pub fn read_the_question() {
    std::thread::sleep(Duration::from_millis(600));
}

#[test]
fn free_mode_shows_on_the_roster_and_ends_with_a_reason() {
    let mut class = Classroom::start();
    let mut ada = class.seat("ada");
    ada.press("enter enter space").sees("The computer took");
    class
        .teacher
        .sees("Nim: move 3, 1 mistake")
        .press("q")
        .sees("End the class?")
        .press("y");
    ada.is_sent_away("The class has ended", 0);
    assert_eq!(class.teacher.exit_code(), 0);
}

#[test]
fn a_demonstration_reaches_each_screen_at_its_own_size() {
    let mut class = Classroom::start();
    let mut wall = RUNTIME.block_on(Student::arrive(
        class.port,
        "wall",
        &class.code,
        "xterm",
        Window {
            width: 200,
            height: 50,
        },
    ));
    wall.sees("Learn to win");
    class.teacher.sees("wall").press("b");
    wall.sees("with your own name").sees(&class.code);
    let mut ada = RUNTIME.block_on(Student::arrive(
        class.port,
        "ada",
        &class.code,
        "vt100",
        Window {
            width: 40,
            height: 12,
        },
    ));
    class.teacher.press("d 6 space 9 enter down 3");
    // The wall's words are in large type, but what the move would leave is text.
    assert!(!wall.sees("→6").words().contains("XOR"));
    class.teacher.press("x x x left right");
    wall.sees("= 15");
    assert!(ada.press("~").sees("after 0000 = 0").bytes().is_ascii());
}

#[test]
fn a_vote_is_hidden_then_shown_then_marked_and_the_teacher_breaks_a_tie() {
    let mut class = Classroom::start();
    let [mut ada, mut ben] = ["ada", "=1+1"].map(|name| class.seat(name));
    class.teacher.press("v enter");
    ada.sees("Your vote")
        .press("3 enter")
        .sees("You voted to take 3")
        .press("2 enter")
        .sees("You voted to take 2");
    ben.sees("Your vote").press("down enter").sees("You voted");
    class.teacher.sees("2 of 2 voted");
    assert!(!ben.words().contains("Votes"));
    class.teacher.press("enter");
    assert!(!ben.sees("Take 2 from pile 1 1").words().contains('✓'));
    class.teacher.press("enter");
    ben.sees("✓ best");
    class.teacher.sees("break the tie").press("down enter");
    ada.sees("The computer took");
    let results = class.results();
    assert!(
        results.contains(r#""ada","vote","nim 3 4 5","take 2 from pile 1","true""#)
            && results.contains(r#""'=1+1","vote""#),
        "{results}"
    );
    class.teacher.press("e").sees("and 2 results");
}

#[test]
fn a_vote_is_saved_though_the_server_is_killed_before_the_tally() {
    let mut class = Classroom::start();
    let mut ada = class.seat("ada");
    class.teacher.press("v enter");
    ada.sees("Your vote")
        .press("3 enter")
        .sees("You voted to take 3");
    ada.press("2 enter").sees("You voted to take 2");
    class.server.kill();
    let results = class.results();
    let rows = Vec::from_iter(results.lines().skip(1));
    let vote = r#""ada","vote","nim 3 4 5","take 2 from pile 1","true""#;
    assert!(rows.len() == 1 && rows[0].ends_with(vote), "{results}");
}

#[test]
fn a_name_is_kept_as_typed_and_can_be_seen() {
    let mut class = Classroom::start();
    let _students = ["O'Brien", "ada.2010", "\u{2800}"].map(|name| class.seat(name));
    class.teacher.sees("O'Brien").sees("ada.2010").sees("guest");
    class
        .connect("guest.1")
        .sees("No seat has that name and number");
}

#[test]
fn pairs_play_each_other_and_the_odd_one_gets_the_computer() {
    let mut class = Classroom::start();
    let mut students = ["ada", "ben", "cy"].map(|name| class.seat(name));
    class.teacher.press("p 1 space 1 enter");
    students.sort_by_cached_key(|student| {
        student.display().wait_until("a game", |seen| {
            seen.words().contains("Your move") || seen.words().contains("Waiting for")
        });
        (
            student.words().contains("playing the computer"),
            student.words().contains("Waiting"),
        )
    });
    let [first, second, odd] = &mut students;
    second.press("enter ?").sees("Help").press("space");
    first.press("enter");
    second.sees("Your move").press("enter").sees("You win");
    odd.press("enter").sees("Computer wins");
    class.teacher.sees("2 of 2 games finished");
    first.sees("rematch").press("r").sees("Waiting");
    assert_eq!(class.results().matches("\"pairs\"").count(), 3);
}

#[test]
fn a_quiz_asks_everyone_the_same_and_counts_the_misses() {
    let mut class = Classroom::start();
    let mut students = ["ada", "ben"].map(|name| class.seat(name));
    class.teacher.press("z up up up enter");
    for student in &mut students {
        student
            .sees("Question 1 of 10")
            .press("99 enter")
            .sees("Question 2 of 10");
    }
    class.teacher.press("enter").sees("answers hidden");
    students[0].sees("You answered 1 of 10");
    class.teacher.press("space space enter");
    let told = students
        .each_mut()
        .map(|student| student.sees("you said 99").word_after("✗ "));
    assert_eq!(told[0], told[1]);
    class
        .teacher
        .sees(&format!("2 of 2 wrong {} xor", told[0]))
        .press("tab")
        .sees("0 right of 1 answered");
    assert_eq!(class.results().matches(r#",99,"false""#).count(), 2);
}

#[test]
fn the_teacher_can_remove_a_student_and_lock_the_door() {
    let mut class = Classroom::start();
    let [mut eve, ada] = ["eve", "ada"].map(|name| class.seat(name));
    class
        .teacher
        .sees("2 students")
        .press("o X down enter")
        .sees("locked");
    eve.is_sent_away("removed you", 0);
    class.connect("eve").is_sent_away("locked the door", 1);
    drop(ada);
    class.teacher.sees("away");
    class.connect("ada").sees("Type ada's seat number");
}

#[test]
fn headless_logs_keeps_its_key_and_stops_cleanly_on_a_signal() {
    use std::os::unix::fs::PermissionsExt;
    let home = tempdir().unwrap();
    // A terminal that is closed sends SIGHUP.
    let fingerprints =
        [("TERM", "ada", "ben"), ("HUP", "cy", "dee")].map(|(signal, first, second)| {
            let mut server =
                Pty::nimsum("serve --headless --open --listen 127.0.0.1:0", home.path());
            let port = server
                .sees("let students in")
                .word_after("listening on 127.0.0.1:")
                .parse()
                .unwrap();
            Student::join(port, &format!("\x1b[31m{first}"), "").sees("Learn to win");
            let mut ben = Student::join(port, second, "");
            ben.sees("Learn to win");
            assert_eq!(
                server
                    .sees(&format!("joined: [31m{first}"))
                    .sees(&format!("left: [31m{first}"))
                    .signal(signal)
                    .exit_code(),
                0
            );
            ben.is_sent_away("the server has stopped", 0);
            server.word_after("host key: ")
        });
    assert_eq!(fingerprints[0], fingerprints[1]);
    let key = home.path().join("ssh_host_ed25519_key");
    let mode = key.metadata().unwrap().permissions().mode();
    assert_eq!(mode & 0o777, 0o600);
}

#[test]
fn a_seat_keeps_its_stars_and_its_game_when_the_student_quits() {
    let class = Classroom::start();
    let mut ada = class.seat("ada");
    let login = format!("ada.{}", ada.seat_number());
    assert!(!ada.sees("Train").words().contains("Teach"));
    ada.press(crate::term::WIN_A_STAR).sees("You earned 1 star");
    ada.press("tab")
        .sees("Win from a bigger pile")
        .press("enter space q y");
    ada.is_sent_away("Goodbye", 0);

    let mut ada = class.connect(&login);
    ada.sees("1 of 71 done").press("c");
    ada.sees("Traps").sees("The computer took");
    assert!(
        class
            .results()
            .contains(r#""ada","ladder","one-pile","1 star""#)
    );
}

const FRIDAY: &str = r#"title = "Friday"
[[step]]
say = "Which animal?"
task = "choice"
right = "Cat"
wrong = { Dog = "", Hen = "" }
[[step]]
say = "How many piles?"
task = "number"
position = "3 4 5"
right = 3
[[step]]
say = "Win this."
task = "move"
position = "graph:line.txt a"
"#;

#[test]
fn a_plan_gives_the_teachers_own_quiz_which_outlasts_a_crash_and_its_file() {
    let folder = tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("friday.toml", FRIDAY);
    write("line.txt", "a b\nb c\na c\n");
    write(
        "plan.toml",
        "title = 'Plan'\n[[step]]\nsay = 'Go.'\nactivity = 'quiz'\nfile = 'friday.toml'",
    );
    let mut class = Classroom::with(&format!(
        "--plan {}",
        folder.path().join("plan.toml").display()
    ));
    let mut ada = class.seat("ada");
    class.teacher.press("n").sees("Quiz: Friday");

    ada.sees("Which animal?").sees("Hen");
    let words = ada.words();
    let letter = |answer: &str| {
        words[..words.find(answer).unwrap()]
            .trim_end()
            .chars()
            .last()
            .unwrap()
    };
    ada.press("enter").sees("Choose an answer first");
    read_the_question();
    ada.press(&format!("t {} enter", letter("Dog")))
        .sees("How many piles?");
    ada.press("3 enter").sees("Win this.");
    assert!(!ada.words().contains("Correct"));

    class.server.kill();
    write("friday.toml", &FRIDAY.replace("Win this.", "Edited."));
    class
        .reopen("")
        .sees("Quiz: Friday")
        .press("enter")
        .sees("1 ✗ Dog")
        .sees("0 ✓ Cat");
    let results = class.results();
    assert!(
        results.contains("Which animal?") && results.contains("Dog"),
        "{results}"
    );
    class.teacher.sees("Win this.").press("g").sees("1/3");
}
