//! Vertex deletion in the commands that print.

use serde_json::json;

use crate::{run, with_file};

#[test]
fn json_moves_hold_whole_lists_in_the_files_own_numbers() {
    let edge_list = "0 70000\n70000 9007199254740993\n5\n";
    let report = with_file(edge_list, "analyze --json vertices:f.txt", "").json();
    assert_eq!(report["grundy"], 3);
    let first_move = json!({
        "pile": 1,
        "from": [0, 5, 70_000, "9007199254740993"],
        "to": [5, "9007199254740993"],
        "text": "delete vertex 0, along with 70000",
    });
    assert_eq!(report["winning_moves"][0], first_move);
}

#[test]
fn twins_make_one_move() {
    let moves = |edge_list: &str| {
        let report = with_file(edge_list, "analyze --json vertices:f.txt", "").json();
        let moves = report["winning_moves"].as_array().unwrap();
        moves
            .iter()
            .map(|made| made["text"].clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(moves("4 5"), ["delete vertex 4 or 5, along with the other"]);
    assert_eq!(
        moves("1 2\n1 3\n2 3\n1 4\n2 4"),
        ["delete vertex 1 or 2, along with the other, 3 and 4"]
    );
}

#[test]
fn plain_play_takes_a_vertex_or_the_list_that_is_left() {
    let input = "1 7\n1 -> 1 2\n1 3\n1 4\n1 -> 5 9\n1 5\n1 -> none\n";
    let arguments = "play vertices:f.txt --plain --vs human --reveal none";
    let game = with_file("1 2\n2 3\n3 4\n4 5\n9\n", arguments, input);
    let expected = [
        "position: vertices:f.txt",
        "illegal: there is no vertex 7",
        "illegal: no vertex leaves just those when it is deleted with its neighbours",
        "position: vertices:f.txt 1 5 9",
        "illegal: vertex 4 has already gone",
        "position: vertices:f.txt 5 9",
        "position: vertices:f.txt 9",
        "position: vertices:f.txt none",
        "winner: player 2",
    ];
    let is_kept = |line: &&str| {
        ["position:", "illegal:", "winner:"]
            .iter()
            .any(|start| line.starts_with(start))
    };
    assert_eq!(
        game.out.lines().filter(is_kept).collect::<Vec<_>>(),
        expected
    );
}

#[test]
fn a_table_grows_the_graph_from_its_lowest_vertex() {
    let table = run("table vertices:@ring --json", "").json();
    assert_eq!(table["grundy"], json!([0, 1, 1, 2, 0, 3, 1, 1, 0, 3, 3, 1]));
}
