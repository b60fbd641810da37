//! Vertex deletion: published values, its notation, and its limits.

use nimsum::ai::{Refusal, Solved};
use nimsum::game::{ParseError, Position};
use rand::prelude::*;

use crate::{position, solve};

/// `text` names its graph as `vertices:g`.
fn read(text: &str, edge_list: &str) -> Result<Position, ParseError> {
    Position::parse_with(text, |_| Ok(edge_list.into()))
}

fn try_solve(edge_list: &str) -> Result<Solved, Refusal> {
    Solved::new(read("vertices:g", edge_list).unwrap())
}

fn value(edge_list: &str) -> u64 {
    try_solve(edge_list).unwrap().grundy().unwrap()
}

fn grid(rows: u64, columns: u64) -> String {
    let mut edge_list = String::new();
    for vertex in 0..rows * columns {
        if vertex % columns > 0 {
            edge_list += &format!("{} {vertex}\n", vertex - 1);
        }
        if vertex >= columns {
            edge_list += &format!("{} {vertex}\n", vertex - columns);
        }
    }
    edge_list
}

fn path(vertices: u64) -> String {
    grid(1, vertices)
}

fn cycle(vertices: u64) -> String {
    format!("{}0 {}", path(vertices), vertices - 1)
}

#[test]
fn published_values() {
    let paths: Vec<u64> = (2..=15).map(|length| value(&path(length))).collect();
    assert_eq!(paths, [1, 2, 0, 3, 1, 1, 0, 3, 3, 2, 2, 4, 0, 5]);
    let cycles: Vec<u64> = (3..=15).map(|length| value(&cycle(length))).collect();
    assert_eq!(cycles, [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0]);
    let grids: Vec<u64> = (1..=7).map(|columns| value(&grid(3, columns))).collect();
    assert_eq!(grids, [2, 1, 1, 0, 3, 3, 2]);
    assert_eq!(solve("vertices:@petersen").grundy(), Some(1));
}

#[test]
fn a_path_is_a_row_of_dawsons_chess() {
    for length in 2..=64 {
        let row = solve(&format!("octal:0.137 {length}"));
        assert_eq!(Some(value(&path(length))), row.grundy(), "{length}");
    }
    for length in 2..=40 {
        let row = solve(&format!("misere octal:0.137 {length}"));
        let graph = Solved::new(read("misere vertices:g", &path(length)).unwrap()).unwrap();
        assert_eq!(graph.outcome(), row.outcome(), "{length}");
    }
}

/// With an even number of rows and of columns, the second player wins by a half turn.
#[test]
fn a_grid_of_4_by_8_is_in_reach() {
    assert_eq!(value(&grid(4, 8)), 0);
}

#[test]
fn graphs_of_24_vertices_are_in_reach_however_dense() {
    let mut rng = StdRng::seed_from_u64(24);
    for edge_count in (10..150).step_by(10) {
        let mut edge_list: String = (0..24).map(|vertex| format!("{vertex}\n")).collect();
        for _ in 0..edge_count {
            edge_list += &format!("{} {}\n", rng.random_range(0..24), rng.random_range(0..24));
        }
        assert!(try_solve(&edge_list).is_ok(), "{edge_list}");
    }
}

#[test]
fn a_graph_past_a_limit_is_refused_by_name() {
    let too_many = read("vertices:g", &path(65)).unwrap_err().to_string();
    assert!(too_many.contains("'g'"), "{too_many}");
    assert!(too_many.contains("65 vertices are past the limit of 64"));

    let too_hard = try_solve(&grid(8, 8)).unwrap_err().to_string();
    assert!(too_hard.starts_with("'vertices:g' is past the search limit of 5,000,000 moves"));

    let in_misere = Solved::new(read("misere vertices:g", &grid(8, 8)).unwrap()).unwrap_err();
    assert!(
        in_misere
            .to_string()
            .contains("'vertices:g' is past the search limit")
    );
}

#[test]
fn the_vertices_left_are_printed_in_order_unless_they_are_all_there() {
    for (typed, printed) in [
        ("vertices:@ring", "vertices:@ring"),
        ("VERTICES:@ring 1 2 3 4 5 6 7 8 9 10 11", "vertices:@ring"),
        ("vertices:@ring (9, 2, 3)", "vertices:@ring 2 3 9"),
        ("vertices:@ring none", "vertices:@ring none"),
        (
            "vertices:@ring + vertices:@ring 4 5 + nim 3",
            "vertices:@ring + vertices:@ring 4 5 + nim 3",
        ),
    ] {
        assert_eq!(position(typed).to_string(), printed);
        assert_eq!(position(printed), position(typed));
    }
}

#[test]
fn a_bad_list_of_vertices_says_what_is_wrong() {
    for (typed, cause) in [
        ("vertices:@ring 12", "'12' is not a vertex"),
        ("vertices:@ring 3 3", "twice"),
        ("vertices:@ring + 3", "write the rule word again"),
        ("vertices:@ring 1-5", "end a range"),
        ("vertices:@rung", "@ring"),
        ("vertices", "vertices:@petersen"),
    ] {
        let error = typed.parse::<Position>().unwrap_err().to_string();
        assert!(error.contains(cause), "{typed}: {error}");
    }
}

#[test]
fn direction_repeats_and_loops_change_nothing() {
    let clean = read("vertices:g", "1 2\n2 3\n7").unwrap();
    let untidy = read("vertices:g", "from,to\n2,1\n1,2\n3,3\n3,2\n7,\n1\n").unwrap();
    assert_eq!(untidy, clean);
}
