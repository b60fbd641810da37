//! Edge lists as people and programs save them: read rightly, noted, or refused with the cause.

use super::*;
use crate::text::join;
use Direction::{Directed, Undirected};

fn list(text: &str, direction: Direction) -> EdgeList {
    read(text, direction).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

/// The edges as `FROM>TO`, sorted, and then the vertices that are in none of them.
fn drawn(list: &EdgeList) -> String {
    let label = |vertex: u64| match &list.names {
        Some(names) => names.get(vertex).to_owned(),
        None => vertex.to_string(),
    };
    let mut edges = list.edges.clone();
    edges.sort_unstable();
    edges.dedup();
    let is_alone = |vertex: &&u64| {
        !edges
            .iter()
            .any(|edge| [edge.from, edge.to].contains(vertex))
    };
    let lone = list
        .lone
        .iter()
        .filter(is_alone)
        .map(|&vertex| label(vertex));
    let pairs = edges
        .iter()
        .map(|edge| format!("{}>{}", label(edge.from), label(edge.to)));
    join(pairs.chain(lone), " ")
}

fn refusal(text: &str, direction: Direction) -> String {
    match read(text, direction) {
        Ok(list) => panic!("{text:?} was read as {}", drawn(&list)),
        Err(error) => error.to_string(),
    }
}

#[test]
fn these_read_like_a_clean_list_with_nothing_to_say() {
    for text in [
        "5 2\n2 0\n",
        "5,2\n2,0\n",
        "\u{feff}from,to\r\n5,2\r\n2,0\r\n,\r\n",
        "sep=;\nFROM;TO\n5;2;\n2;0;\n",
        "\"5\"\t\"2\"\r\"2\"\t\"0\"",
        "5 2\t\n2 0\t\n",
        "# a chain\n 5 -> 2 # first\n\n2,\u{a0}0\n5   2",
        "\"# a chain, short\",\n5,2\n2,0",
        "% a chain\n5 2 % first\n// and\n2 0",
        "```text\n5 2\n2 0\n```",
        "| from | to |\n|---|---|\n| 5 | 2 |\n| 2 | 0 |",
        "5E+00 2E+00\n2.000000e+00 0.000000e+00",
        "5,0;2,0\n2,0;0,0",
        "5;2,0\n2;0,0",
        "(5, 2),\n(2, 0)",
        "destination,source\n2,5\n0,2",
        "ToNodeId\tFromNodeId\n2\t5\n0\t2",
        "target source\n2 5\n0 2",
        "from,to\n5,2\nfrom,to\n2,0",
        "from -> to\n5 -> 2\n2 → 0",
        "５，２\n２，０",
        "from,to\n----,---\n5,2\n#WIN!\n2,0 # OK?",
        "5 -> 2 -> 0",
        "0 <- 2\n2 <- 5",
        "5: 2\n2: [0]\n0:",
    ] {
        for direction in [Directed, Undirected] {
            let list = list(text, direction);
            assert_eq!(
                (drawn(&list).as_str(), &list.notes[..]),
                ("2>0 5>2", &[][..]),
                "{text:?}"
            );
        }
    }
}

#[test]
fn what_is_skipped_or_guessed_is_noted() {
    for (text, note) in [
        (
            "A chain; short\n5,2\n2,0",
            "line 1, 'A chain; short', was skipped",
        ),
        ("start mid\n5 2\n2 0", "line 1, 'start mid', was skipped"),
        (
            "My graph, second draft;\n\nFROM;TO\n5;2\n2;0",
            "skipped as a heading",
        ),
        ("From here to there\n5 2\n2 0", "skipped as a heading"),
        (
            ",to,from,note\n0,2.0,5.0,a\n1,0.0,2.0,b->c",
            "'note' is ignored",
        ),
        ("from,to,note\n5,2,\"see #3\"\n2,0,x", "'note' is ignored"),
        (
            "from,to,note\n5,2,\"two\nlines\"\n2,0,x",
            "line 2 opens a quote",
        ),
        ("row from to\n1,5,2\n2,2,0", "'row' is ignored"),
        ("from to weight\n5,2,7\n2,0,1", "'weight' is ignored"),
        ("a,b,cost\n5,2,7\n2,0,1", "edges run from 'a' to 'b'"),
        (
            "target,vertex\n2,5\n0,2",
            "edges run from 'vertex' to 'target'",
        ),
        (
            "5 2 {}\n2 0 {'a': 1, 'b': 2}",
            "after the first two columns",
        ),
        ("5 2 3\n2 0 0.5", "after the first two columns"),
        ("5 2 1.0\n2 0 2.0", "after the first two columns"),
    ] {
        let list = list(text, Directed);
        assert_eq!(drawn(&list), "2>0 5>2", "{text:?}");
        assert!(
            list.notes.join("\n").contains(note),
            "{text:?}: {:?}",
            list.notes
        );
    }
}

#[test]
fn counts_are_taken_only_when_nothing_else_fits() {
    for (text, edges, note) in [
        (
            "5 3\n1 2\n2 3\n3 4",
            "1>2 2>3 3>4 5>3",
            "could be counts, of 5 vertices and 3 edges",
        ),
        ("3 2\n2 1\n1 0", "1>0 2>1 3>2", "could be counts"),
        (
            "4 4\n1 2\n2 3\n3 4\n1 4",
            "1>2 1>4 2>3 3>4",
            "was read as counts",
        ),
        ("4 3\n1 2\n2 3\n3 4", "1>2 2>3 3>4", "was read as counts"),
        ("4\n3\n1 2\n2 3\n3 4", "1>2 2>3 3>4", "was read as counts"),
        ("4\n2\n0 1\n1 2", "0>1 1>2 3", "of 4 vertices and 2 edges"),
        ("2\n7 8\n8 9", "7>8 8>9", "of 2 edges"),
    ] {
        let list = list(text, Directed);
        assert_eq!(drawn(&list), edges, "{text:?}");
        assert!(
            list.notes.concat().contains(note),
            "{text:?}: {:?}",
            list.notes
        );
    }
}

#[test]
fn an_adjacency_list_loses_no_edge() {
    for text in [
        "2\t1,0\n1\t0",
        "2\t1,0\n1\t0\n0\t",
        "2\t1 0\n1\t0",
        "2: 1 0\n1: 0",
        "2: 1, 0\n1: 0\n0:",
        "2: {1, 0}\n1: {0}",
        "2→1,0\n1→0",
        "vertex,successors\n2,\"1,0\"\n1,0",
    ] {
        assert_eq!(drawn(&list(text, Directed)), "1>0 2>0 2>1", "{text:?}");
    }
}

#[test]
fn names_stand_wherever_numbers_do() {
    for (text, edges, is_noted) in [
        ("start mid\nmid end", "mid>end start>mid", false),
        ("start end\nstart mid", "start>end start>mid", false),
        ("to,from\nmid,start\nend,mid", "mid>end start>mid", false),
        ("v10 -> v2\nv2: v1", "v2>v1 v10>v2", true),
        (
            "New York,Boston\nBoston,Zürich",
            "Boston>Zürich New York>Boston",
            false,
        ),
        ("a\tb,c\nb\tc", "a>b a>c b>c", true),
        ("a: New York, b\nb: c", "a>b a>New York b>c", false),
        ("a,b\nb,c\nNote: draft", "a>b b>c Note>draft", true),
        ("a é\ne\u{301} ｂ", "a>é é>b", false),
        ("a mid\nMid. b\na b", "a>b a>mid Mid.>b", true),
        ("a b 3\nb c 1", "a>b b>c", true),
        ("My little map\na b\nb c", "a>b b>c", true),
        ("My map\na,b\nb,c", "a>b b>c", true),
        ("x y\na b\nb c", "a>b b>c x>y", true),
        ("s -> 1\n1 2", "1>2 s>1", true),
        ("a,b\nb,NA", "a>b b>NA", true),
        ("a,b\nb,Room #2", "a>b b>Room", true),
        ("a: b\nb: none", "a>b", false),
        ("s 1\n1 2\n2 t", "1>2 2>t s>1", true),
    ] {
        let list = list(text, Directed);
        assert_eq!(
            (drawn(&list).as_str(), !list.notes.is_empty()),
            (edges, is_noted),
            "{text:?}"
        );
    }
}

#[test]
fn a_vertex_may_stand_alone_in_an_undirected_graph() {
    for text in [
        "1 2\n7",
        "7\n1 2",
        "1|2\n7",
        "1,2\n7,",
        "1,00;2,00\n7,00;",
        "from,to,note\n1,2,a\n7,,alone",
        "note\tto\tfrom\na b\t2\t1\n\t7\t",
    ] {
        assert_eq!(drawn(&list(text, Undirected)), "1>2 7", "{text:?}");
    }
    assert!(refusal("1 2\n7", Directed).starts_with("line 2 has '7'"));
}

#[test]
fn an_edge_that_says_it_has_no_direction_is_marked() {
    for text in [
        "Source,Target,Type\n1,2,Undirected",
        "\n1 -- 2",
        "\na <-> b",
    ] {
        assert_eq!(list(text, Directed).undirected_line, Some(2), "{text:?}");
    }
}

#[test]
fn a_bad_row_is_named_by_its_line_and_its_cause() {
    for (text, cause) in [
        (
            "1 2\n\n# note\n2 x\n",
            "line 4 has '2 x', but the other vertices are numbers",
        ),
        ("x 1\n1 2", "line 1 has 'x 1'"),
        ("1 2\n2 3\nthe end", "line 3 has 'the end'"),
        ("nodes 3\nedges 2\n1 2\n2 3", "line 1 has 'nodes 3'"),
        ("1,2\n2,NaN\nNaN,3", "line 2 has '2 NaN'"),
        (
            "1 2\r\n1 2 3",
            "line 2 has '1 2 3', where the third column could be a vertex",
        ),
        (
            "from,to\n2,1,0",
            "line 2 has '2 1 0', where the third column",
        ),
        ("2 -> 1 5", "the third column"),
        ("a b c\nb c d", "the third column"),
        (
            "2\t1,0\n3\t1,0",
            "line 1, '1,0' could be a list or one number",
        ),
        ("1;2\n1.000;2", "line 2 has '1.000 2'"),
        ("1\t2\n2\t1,500", "line 2 has '2 1,500'"),
        ("from,to", "there are no edges"),
        ("4->3, 2->1", "a chain or several edges"),
        ("a: b c: d", "line 1 has 'a: b c: d' where two"),
        ("New York -> Boston", "put a comma between the two"),
        (
            "4 3\na b\nb c\nc d",
            "line 1 has '4 3', but the other vertices are names",
        ),
        ("\"from\" \"to\"\n\"1\" 5 2\n\"2\" 2 0", "'row from to'"),
        ("Boston -> New York", "put a comma between the two"),
        ("1,2\n####,1", "line 2 has '####'"),
        ("1,2\n#YOK,1", "line 2 has '#YOK'"),
        ("1 -2", "line 1 has '1 -2'"),
        ("3-2\n2 1", "line 1 has '3-2'"),
        (
            "from,to\n3,2\n#REF!,1\n2,1",
            "line 3 has '#REF!', a spreadsheet's error",
        ),
        ("1;2\n#BEZUG!;2", "line 2 has '#BEZUG!'"),
        ("1,2\n2,#N/A", "line 2 has '#N/A'"),
        ("1,1.23457E+11", "may have rounded"),
        (
            "from,to,note\n3,2,\"oops\n2,1,x",
            "line 2 opens a quote that is never closed",
        ),
        ("C# D\nD E", "a name cannot have '#'"),
        ("a\u{1b}[2J b", r"a name cannot have '\u{1b}'"),
    ] {
        for direction in [Directed, Undirected] {
            let error = refusal(text, direction);
            assert!(error.contains(cause), "{text:?}: {error}");
        }
    }
}

#[test]
fn what_a_refusal_offers_for_a_row_works() {
    let error = refusal("2 1 0 7", Directed);
    let quoted = Vec::from_iter(error.split('\'').skip(1).step_by(2));
    let [row, as_edges, header] = quoted[..] else {
        panic!("{error}");
    };
    assert_eq!(drawn(&list(as_edges, Directed)), "2>0 2>1 2>7");
    assert_eq!(drawn(&list(&format!("{header}\n{row}"), Directed)), "2>1");
}

#[test]
fn another_format_is_named() {
    for (text, format) in [
        ("// a chain\ndigraph G {\n  2 -> 1;\n}", "DOT"),
        ("graph\n{ 1 -- 2 }", "DOT"),
        (
            "%%MatrixMarket matrix coordinate pattern general\n2 2 1\n2 1",
            "Matrix Market",
        ),
        ("<?xml version=\"1.0\"?>\n<graphml>\n</graphml>", "GraphML"),
        ("{\"edges\": [[2, 1]]}", "JSON"),
        ("[\n  [2, 1]\n]", "JSON"),
        ("graph [\n node [ id 1 ]\n]", "GML"),
        ("graph TD\nA --> B", "Mermaid"),
        ("*Vertices 2\n*Arcs\n2 1", "Pajek"),
        ("c a chain\np edge 2 1\ne 2 1", "DIMACS"),
        ("0 1 0\n0 0 1\n0 0 0", "adjacency matrix"),
    ] {
        let error = refusal(text, Directed);
        assert!(
            error.contains(format) && error.contains("export it as an edge list"),
            "{error}"
        );
    }
}
