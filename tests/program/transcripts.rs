//! What the commands print for a range of positions. The wording may change, but the JSON, the CSV
//! and the plain lines that the docs show may only gain fields.

use crate::run;

const POSITIONS: [&str; 12] = [
    "9 13 21",
    "7 11 12",
    "take:1,3,4 9 11",
    "take:2,5 17",
    "squares 30",
    "kayles 4 9",
    "octal:0.137 11",
    "wythoff 9 6",
    "wythoff 6 10",
    "graph:@river 9 8",
    "nim 3 + take:1,2 8 + wythoff 2 4",
    "nim 2 + kayles 5 + graph:@diamond 5",
];

/// Each command, followed by all that it printed.
fn transcript(commands: impl IntoIterator<Item = String>, input: &str) -> String {
    let mut transcript = String::new();
    for command in commands {
        let result = run(&command, input);
        transcript += &format!("$ nimsum {command}\n{}{}", result.out, result.err);
    }
    transcript
}

/// The command on every position, in both conventions.
fn on_each_position(command: &str) -> Vec<String> {
    let mut commands = Vec::new();
    for position in POSITIONS {
        commands.push(format!("{command} {position}"));
        commands.push(format!("{command} misere {position}"));
    }
    commands
}

#[test]
fn plain_help_and_hints() {
    let commands = on_each_position("play");
    insta::assert_snapshot!(transcript(commands, "hint\nhint\nhint\n1 99\n1 -> 99 99\n"));
}

#[test]
fn analyses() {
    let commands = [
        on_each_position("analyze"),
        on_each_position("analyze --json"),
    ];
    insta::assert_snapshot!(transcript(commands.concat(), ""));
}

#[test]
fn tables() {
    let mut commands = Vec::new();
    for rule in [
        "nim",
        "take:1,3",
        "kayles",
        "octal:0.137",
        "wythoff",
        "graph:@diamond",
    ] {
        for flags in ["", "--csv", "--json", "--json --misere"] {
            commands.push(format!("table {rule} --from 1 --to 3 {flags}"));
        }
    }
    insta::assert_snapshot!(transcript(commands, ""));
}
