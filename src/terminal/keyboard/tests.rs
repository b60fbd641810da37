use proptest::prelude::*;

use super::*;

fn keys(inputs: impl IntoIterator<Item = Input>) -> Vec<Key> {
    let mut keys = Vec::new();
    for input in inputs {
        if let Input::Event(Event::Key(key)) = input {
            keys.push(key);
        }
    }
    keys
}

/// An empty packet stands for a wait that times out.
fn read(packets: &[&[u8]]) -> Vec<Key> {
    let mut keyboard = Keyboard::default();
    let mut inputs = Vec::new();
    for &packet in packets {
        match packet {
            [] => inputs.extend(keyboard.flush()),
            _ => inputs.extend(keyboard.feed(packet)),
        }
    }
    keys(inputs)
}

#[test]
fn a_key_is_one_key_wherever_its_bytes_are_split() {
    for (bytes, key) in [
        ("\r\n", Key::Enter),
        ("\x1b[A", Key::Up),
        ("\x1bOD", Key::Left),
        ("\x1b[1;5C", Key::Right),
        ("\x1b[3~", Key::Delete),
        ("\x1b[Z", Key::BackTab),
        ("\x1bOM", Key::Enter),
        ("\x1bO2M", Key::Enter),
        ("\x1bOp", Key::Char('0')),
        ("\x1bOy", Key::Char('9')),
        ("\x1bOk", Key::Char('+')),
        ("\x1b[<64;10;5M", Key::Up),
        ("\x1b[M`!!", Key::Up),
        ("\x08", Key::Backspace),
        ("７", Key::Char('７')),
    ] {
        for cut in 0..bytes.len() {
            let (first, second) = bytes.as_bytes().split_at(cut);
            assert_eq!(
                read(&[first, second, b"x"]),
                [key, Key::Char('x')],
                "{bytes:?}"
            );
        }
    }
}

#[test]
fn the_mouse_is_followed_in_both_forms_with_or_without_a_button() {
    for report in ["\x1b[<35;10;5M", "\x1b[<32;10;5M", "\x1b[MC*%", "\x1b[M@*%"] {
        let inputs = Keyboard::default().feed(report.as_bytes());
        assert!(
            matches!(
                inputs[..],
                [Input::Event(Event::Hover { column: 9, row: 4 })]
            ),
            "{report:?}: {inputs:?}"
        );
    }
}

#[test]
fn a_mouse_beyond_the_reach_of_its_form_types_nothing() {
    for report in [
        &b"\x1b[MC\0\0"[..],
        b"\x1b[MC\xff ",
        b"\x1b[<35;0;0M",
        b"\x1b[<35;-3;99999M",
    ] {
        assert_eq!(read(&[report, b"x"]), [Key::Char('x')], "{report:?}");
    }
}

#[test]
fn other_line_endings_are_each_an_enter() {
    assert_eq!(read(&[b"\r\n\r\n\n\r\r"]), [Key::Enter; 5]);
    assert_eq!(read(&[b"\r", b"", b"\n"]), [Key::Enter; 2]);
}

#[test]
fn a_lone_escape_is_esc_once_nothing_can_follow_it() {
    let mut keyboard = Keyboard::default();
    assert!(keyboard.feed(b"\x1b").is_empty());
    assert!(matches!(keyboard.flush(), Some(Input::Query)));
    let inputs = keyboard.feed(b"\x1b[?62;4c");
    assert!(matches!(
        inputs[..],
        [Input::Event(Event::Key(Key::Esc)), Input::Reply]
    ));
    assert_eq!(keyboard.timeout(), None);

    assert_eq!(read(&[b"\x1b", b"", b""]), [Key::Esc]);
    assert_eq!(read(&[b"\x1b", b"q"]), [Key::Esc, Key::Char('q')]);
    assert_eq!(read(&[b"\x1b\x1b[A"]), [Key::Esc, Key::Up]);
}

#[test]
fn the_rest_of_a_sequence_is_never_letters_even_when_it_is_late() {
    assert_eq!(read(&[b"\x1b", b"", b"[D\x1b[?6c"]), [Key::Left]);
    assert_eq!(read(&[b"\x1b", b"", b"", b"[D"]), [Key::Esc, Key::Left]);
    assert_eq!(read(&[b"\x1b", b"", b"", b"["]), [Key::Esc, Key::Char('[')]);
}

#[test]
fn unknown_and_broken_sequences_leave_nothing_behind() {
    for noise in [
        &b"\x1b[E"[..],
        b"\x1b[[A",
        b"\x1b[2$",
        b"\x1b[=1;2u",
        b"\x1bO2P",
        b"\x1b[0;0R",
        b"\x1b]",
        b"\x1bq",
        b"\xe9",
        b"\xff",
    ] {
        assert_eq!(read(&[noise, b"x"]), [Key::Char('x')], "{noise:?}");
    }
    assert_eq!(read(&[b"\x1b[1\x03"]), [Key::Ctrl('c')]);
}

#[test]
fn a_huge_paste_stays_too_long_for_a_field_and_never_becomes_keys() {
    let bytes = [PASTE_START, &b"q\r".repeat(50_000), PASTE_END, b"x"].concat();
    let inputs = Keyboard::default().feed(&bytes);
    let [Input::Event(Event::Paste(text)), _] = &inputs[..] else {
        panic!("{inputs:?}");
    };
    assert_eq!(*text, "q\r".repeat(LONGEST_PASTE / 2));
    assert_eq!(keys(inputs), [Key::Char('x')]);
}

#[test]
fn a_paste_with_no_end_is_ignored_with_a_notice() {
    let mut keyboard = Keyboard::default();
    assert!(keyboard.feed(b"\x1b[200~3 4").is_empty());
    assert!(matches!(
        keyboard.flush(),
        Some(Input::Event(Event::Notice(_)))
    ));
}

proptest! {
    #[test]
    fn the_keyboard_works_again_after_any_bytes(
        noise in r"(\x1b|\x1b\[|\x1bO|[0-9;:<?]|[ -~]|\PC){0,30}",
    ) {
        let keys = read(&[noise.as_bytes(), b"", b"", b"x"]);
        prop_assert_eq!(keys.last(), Some(&Key::Char('x')));
    }
}
