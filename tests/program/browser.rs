//! Pages in a class that the real program holds, beside its console and students on SSH.

use serde_json::json;
use tempfile::tempdir;

use crate::classroom::{Classroom, console};
use crate::run;
use crate::support::display::Person;
use crate::support::page::{Page, connect, get, student};

const WEB: &str = "--web 127.0.0.1:0";

fn web_port(teacher: &mut impl Person) -> u16 {
    teacher.word_after("http://127.0.0.1:").parse().unwrap()
}

#[test]
fn browsers_are_kept_out_unless_asked_for_and_the_console_says_how() {
    let mut class = Classroom::start();
    class.teacher.sees("web off").sees("--web 0.0.0.0:8080");
    assert!(!class.teacher.words().contains("http"));
}

#[test]
fn a_headless_server_prints_the_real_port_and_an_open_class_asks_for_no_code() {
    let home = tempdir().unwrap();
    let mut server = console(
        &format!("--headless --open --listen 127.0.0.1:0 {WEB}"),
        home.path(),
    );
    let ssh = server.sees("students in").word_after("listening on ");
    let port = web_port(server.sees(&format!("{ssh} web on http://127.0.0.1:")));
    assert!(get(port, "/").contains(r#"data-code="none""#));
    Page::seated(port, "ada", "");
    server.sees("joined: ada");
}

#[test]
fn bad_flags_and_a_port_in_use_are_named() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let taken = format!("--listen 127.0.0.1:0 --web {}", taken.local_addr().unwrap());
    for (flags, words) in [
        (taken.as_str(), "choose another with --web"),
        ("--web 8080", "an address and a port"),
        ("--web-host a.example", "--web <ADDR:PORT>"),
        ("--web 127.0.0.1:0 --web-host a/b", "a host's name"),
        ("--web 127.0.0.1:0 --attach", "cannot be used with"),
    ] {
        let result = run(&format!("serve {flags}"), "");
        assert!(
            result.status != 0 && result.err.contains(words),
            "{}",
            result.err
        );
    }
}

#[test]
fn a_page_votes_beside_ssh_and_is_back_in_its_seat_after_a_kill_with_the_door_locked() {
    let mut class = Classroom::with(WEB);
    let mut ada = Page::seated(web_port(&mut class.teacher), "ada", &class.code);
    let mut ben = class.seat("ben");
    class.teacher.press("o v enter").sees("0 of 2");
    ada.sees("Your vote")
        .press("Left Enter")
        .sees("You voted to take 2");
    ben.sees("Your vote")
        .press("enter")
        .sees("You voted to take 1");
    class.teacher.sees("2 of 2");

    class.server.kill();
    class.reopen(WEB);
    let port = web_port(&mut console("--projector", class.home.path()));
    Page::open(port, ada.token()).sees("You voted to take 2");
    Page::open(port, student("cy", &class.code)).is_refused("locked the door");
    let results = class.results();
    assert_eq!(results.matches(r#""ada","vote""#).count(), 1, "{results}");
    assert_eq!(results.matches(r#""ben","vote""#).count(), 1, "{results}");
}

#[test]
fn a_seat_moves_between_a_page_and_ssh_by_its_number_and_the_old_token_dies() {
    let mut class = Classroom::with(WEB);
    let port = web_port(&mut class.teacher);
    let mut phone = Page::seated(port, "ada", &class.code);
    let number = class.teacher.word_after(" ada ");
    phone.press("p Left").sees("Take 2 from pile 1?");
    let mut laptop = class.connect(&format!("ada.{number}"));
    laptop.sees("Take 2 from pile 1?").sees("? help");
    phone.is_sent_away("somewhere else", "asked");
    Page::open(port, phone.token()).is_refused("no longer has a seat");

    drop(laptop);
    class.teacher.sees("away");
    let mut tablet = Page::open(port, student("ada", &class.code));
    tablet.sees("Type ada's seat number");
    tablet
        .send(json!({"Edit": {"erased": 0, "typed": number}}))
        .tap("Open my seat");
    tablet.sees("Take 2 from pile 1?");
    Page::open(port, tablet.token()).sees("Take 2 from pile 1?");
}

#[test]
fn a_connection_that_says_nothing_does_not_keep_the_class_from_stopping() {
    let mut class = Classroom::with(WEB);
    let port = web_port(&mut class.teacher);
    let _silent = connect(port);
    let mut ada = Page::seated(port, "ada", &class.code);
    assert_eq!(class.run("--stop").status, 0);
    ada.is_sent_away("give your seat number", "soon");
}

#[test]
fn a_new_code_closes_a_browsers_projector_before_it_can_show_it() {
    let mut class = Classroom::with(WEB);
    let port = web_port(&mut class.teacher);
    let teacher = class.teacher.press("c").sees("The projector in a browser");
    let key = teacher
        .press("up up up up up up enter")
        .word_after("#projector=");
    let mut wall = Page::open(port, json!({"projector": key}));
    wall.sees(&class.code);
    teacher
        .press("c")
        .sees("Change the code")
        .press("down down down down enter");
    teacher.sees("The new class code").press("secret enter");
    wall.is_sent_away("new link", "never");
    assert!(!wall.words().contains("secret"));
    Page::open(port, json!({"projector": key})).is_refused("projector link no longer works");
}
