//! Recognises the formats for graphs that are not edge lists.

use serde::de::IgnoredAny;

use super::rows::Row;
use crate::game::ParseError;
use crate::game::error::complaint;

/// A format shows itself within this many lines of content.
const LINES_LOOKED_AT: usize = 20;
const SMALLEST_MATRIX: usize = 3;

fn refusal(format: &str) -> ParseError {
    complaint!(
        "this is {format}; export it as an edge list, in CSV or with one FROM TO pair a line"
    )
}

pub fn check_text(text: &str) -> Result<(), ParseError> {
    format_of(text.trim_start_matches('\u{feff}').trim())
        .map_or(Ok(()), |format| Err(refusal(format)))
}

fn format_of(text: &str) -> Option<&'static str> {
    let is_content = |line: &&str| {
        !line.is_empty()
            && !line.starts_with(['#', '`'])
            && !line.starts_with("//")
            && !line.starts_with("/*")
    };
    let lines = text
        .lines()
        .map(str::trim)
        .filter(is_content)
        .take(LINES_LOOKED_AT);
    let lines =
        Vec::from_iter(lines.map(|line| line.chars().take(200).collect::<String>().to_lowercase()));
    let opening = lines.join(" ");
    let starts = |marks: &[&str]| marks.iter().any(|mark| opening.starts_with(mark));
    let has_line = |marks: &[&str]| {
        lines
            .iter()
            .any(|line| marks.iter().any(|mark| line.starts_with(mark)))
    };
    // `graph g {`, with its name left out or not.
    let opens_with = |bracket: char| {
        let head = opening
            .split_once(bracket)
            .filter(|(_, inside)| !inside.starts_with('}'));
        head.is_some_and(|(head, _)| head.contains('"') || head.split_whitespace().count() <= 3)
    };
    let is_json = |text: &str| serde_json::from_str::<IgnoredAny>(text).is_ok();

    Some(match opening.chars().next()? {
        '%' if starts(&["%%matrixmarket"]) => "a Matrix Market file",
        '<' if opening.contains("<graphml") => "GraphML",
        '<' if opening.contains("<gexf") => "GEXF",
        '<' if starts(&["<?xml", "<!doctype", "<html"]) => "XML or HTML",
        '{' | '[' if starts(&["{", "[[", "[{", "[ [", "[ {"]) || is_json(text) => "JSON",
        _ if starts(&["digraph", "graph", "strict"]) && opens_with('{') => "a Graphviz DOT file",
        _ if starts(&["graph [", "graph[", "creator \""]) => "GML",
        _ if starts(&["graph td", "graph tb", "graph lr", "flowchart "])
            && opening.contains("--") =>
        {
            "Mermaid"
        }
        _ if has_line(&["*vertices"]) => "a Pajek file",
        _ if has_line(&["p edge ", "p sp ", "p col "]) => "a DIMACS file",
        _ => return None,
    })
}

pub fn check_rows(rows: &[Row]) -> Result<(), ParseError> {
    let is_matrix_row = |row: &Row| {
        let cells = row.filled();
        let bits = cells
            .iter()
            .rev()
            .take_while(|cell| matches!(**cell, "0" | "1"));
        // It may start with a label.
        bits.count() >= rows.len() && cells.len() <= rows.len() + 1
    };
    if rows.len() >= SMALLEST_MATRIX && rows.iter().all(is_matrix_row) {
        return Err(refusal("an adjacency matrix"));
    }
    Ok(())
}
