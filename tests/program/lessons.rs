//! Lessons in plain mode, under `--check`, and on paper.

use super::{finish, piped, run, with_file};

const LESSONS: usize = 16;

#[test]
fn a_plain_lesson_goes_on_where_it_was_left() {
    let home = tempfile::tempdir().unwrap();
    let learn = |arguments: &str, input: &str| finish(piped(arguments, home.path()), input).out;
    let first = learn("learn 11 --plain", "4\r\n\r\n2\r\nquit\r\n");
    assert!(first.contains("opening: ") && first.contains("step 2 of 6"));
    let list = learn("learn --plain", "");
    assert!(list.contains("1 of 6 steps done."), "{list}");
    assert!(list.ends_with("next: nimsum learn binary --plain\n"));
    let second = learn("learn binary --plain", "");
    assert!(second.contains("step 2 of 6") && !second.contains("step 1 of"));
}

#[test]
fn a_check_tells_every_error_and_only_warns_of_a_giveaway() {
    let step = |keys: &str| format!("[[step]]\nsay = 'Go.'\ntask = 'move'\n{keys}\n");
    let errors = format!(
        "title = 'T'\n{}{}",
        step("position = '3 3'"),
        step("colour = 1")
    );
    let checked = with_file(&errors, "learn f.txt --check", "");
    let lines = Vec::from_iter(checked.err.lines());
    assert_eq!((checked.status, lines.len()), (2, 3), "{lines:?}");
    assert!(lines[0].starts_with("nimsum: in 'f.txt', line 5: this position is L"));
    assert!(lines[1].starts_with("nimsum: in 'f.txt', line 6: this step has a task"));
    assert!(lines[2].starts_with("nimsum: in 'f.txt', line 9: unknown field `colour`"));

    let shown = format!("title = 'T'\n{}", step("position = '3 4'\nreveal = 'sum'"));
    let checked = with_file(&shown, "learn f.txt --check", "");
    assert_eq!(
        (checked.status, &*checked.out),
        (0, "file f.txt: T (1 step)\n")
    );
    assert!(
        checked
            .err
            .starts_with("nimsum: warning: in 'f.txt', line 2:")
    );
    assert_eq!(with_file(&shown, "learn f.txt --plain", "").err, "");
}

#[test]
fn every_lesson_prints_with_an_example_and_a_key_that_makes_it_again() {
    for number in 1..=LESSONS {
        let text = run(&format!("worksheet --lesson {number}"), "").out;
        let (sheet, key) = text.split_once('\x0c').unwrap();
        assert!(sheet.contains("Worked example") && sheet.contains("____"));
        let numbered = |text: &str| text.lines().filter(|it| it.get(3..5) == Some(". ")).count();
        assert_eq!(numbered(sheet), numbered(key));
        let (_, command) = key.split_once("Made by: nimsum ").unwrap();
        assert_eq!(run(command, "").out, text);

        let page = run(&format!("{} --html", command.trim()), "").out;
        let (sheet, html_key) = page.split_once(r#"<section class="key">"#).unwrap();
        assert!(sheet.contains("<figure>") && sheet.contains("Worked example"));
        assert_eq!(html_key.matches("<article").count(), numbered(key));
    }
}

#[test]
fn a_key_shows_the_working() {
    let lesson = "title = 'T'\n[[step]]\nsay = 'Go.'\ntask = 'recipe'\nposition = '5 9 10'";
    let text = with_file(lesson, "worksheet --lesson f.txt", "").out;
    let (sheet, key) = text.split_once('\x0c').unwrap();
    let key = Vec::from_iter(key.split_whitespace()).join(" ");
    for working in [
        "5 = 4+1, 9 = 8+1 and 10 = 8+2. A group of 4 and a group of 2 have no partner.",
        "Pile 1 loses a group of 4, and gains a group of 2, so it goes from 5 to 3.",
        "Take 2 from pile 1.",
    ] {
        assert!(key.contains(working), "{key}");
    }
    assert!(sheet.contains("5 chips; digits ? ? ? ?"), "{sheet}");
}

#[test]
fn an_authors_text_stays_text_in_the_page() {
    let home = tempfile::tempdir().unwrap();
    let lesson = "title = '</title><x>'\nquestion = '<x>'\nidea = '<x>'\n\
                  [[step]]\nsay = '<x> & \"so\"'\nthen = '<x>'\nwords.'<x>' = '<x>'\n\
                  [[step]]\nsay = '<x>'\nthen = '<x>'\ntask = 'choice'\nright = '<x>'\n\
                  wrong.'<x>!' = '<x>'\n\
                  [[step]]\nsay = '<x>'\ntask = 'move'\nposition = 'graph:a&b.txt x&y'\n";
    std::fs::write(home.path().join("x&y.toml"), lesson).unwrap();
    std::fs::write(home.path().join("a&b.txt"), "x&y end\n").unwrap();
    let page = finish(piped("worksheet --lesson x&y.toml --html", home.path()), "");
    assert!(
        page.out.contains("&lt;x&gt; &amp; &quot;so&quot;"),
        "{}",
        page.err
    );
    for markup in ["<x", "x&y", "a&b"] {
        assert!(!page.out.contains(markup), "{markup} in {}", page.out);
    }
}

#[test]
fn the_ideas_can_be_had_as_text() {
    let ideas = run("learn --ideas", "").out;
    assert_eq!(ideas.matches("idea: ").count(), LESSONS);
    assert!(ideas.contains("word: nimber. "));
    assert!(run("play 3 4 --plain", "ideas\n").out.contains(&ideas));
}

#[test]
fn a_version_1_lesson_opens_at_its_saved_place() {
    let home = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(home.path().join(name), text).unwrap();
    write("f.toml", include_str!("fixtures/lesson-v1.toml"));
    write("progress.jsonl", include_str!("fixtures/places-v1.jsonl"));
    let taken = finish(piped("learn f.toml --plain", home.path()), "w\n2\n2 3\n");
    assert_eq!(taken.err, "");
    assert!(taken.out.contains("\nstep 3 of 12: Do verdict.\n"));
    assert!(taken.out.contains("\nstep 6 of 12: Do every-move.\n"));
    assert!(!taken.out.contains("step 2 of"), "{}", taken.out);
    let list = finish(piped("learn --plain", home.path()), "").out;
    assert!(list.contains("lesson 3, mirror: Two piles: mirror. Finished."));
}

#[test]
fn accents_come_through_where_the_terminal_has_only_ascii() {
    let page = run("worksheet --lesson misere --html --ascii", "").out;
    assert!(page.contains("<h1>Mis&#232;re: the last chip loses</h1>"));
    let plain = run("learn misere --plain --ascii", "").out;
    assert!(plain.starts_with("lesson: Misere: the last chip loses\n"));
}
