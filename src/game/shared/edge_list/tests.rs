//! Edge lists as people and programs save them: read rightly, noted, or refused with the cause.

use super::*;
use Direction::{Directed, Undirected};

fn list(text: &str, direction: Direction) -> EdgeList {
    read(text, direction).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

/// The edges as `FROM>TO`, sorted, and then the vertices that are in none of them.
fn drawn(list: &EdgeList) -> String {
    let (numbers, _) = list.numbering();
    let mut edges = list.edges.clone();
    edges.sort_unstable_by_key(|edge| edge.map(|end| numbers[end]));
    edges.dedup();
    let is_alone = |vertex: &usize| !edges.iter().any(|edge| edge.contains(vertex));
    let lone = (0..numbers.len())
        .filter(is_alone)
        .map(|vertex| list.vertices[vertex].to_string());
    let pairs = edges
        .iter()
        .map(|edge| join(edge.map(|end| &list.vertices[end]), ">"));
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
        "5 2,,\n2 0,,",
        "\"5 -> 2\",\n\"2 -> 0\",",
        "# target source\n2 5\n0 2",
        "# A chain\n# ToNodeId\tFromNodeId\n2\t5\n0\t2",
        "% dst,src\n2,5\n0,2",
        "#target,source\n2,5\n0,2",
        "# \"target\",\"source\"\n2,5\n0,2",
        "\"# target source\",\n2,5\n0,2",
        "\"# target\",\"source\"\n2,5\n0,2",
        "# Maze, start\n5,2\n2,0",
        "# Moves from left to right\n5 2\n2 0",
        "# \"to node\" \"from node\"\n2 5\n0 2",
        "# To do, from Monday\n5,2\n2,0",
        "(5, 2),\n(2, 0)",
        "destination,source\n2,5\n0,2",
        "ToNodeId\tFromNodeId\n2\t5\n0\t2",
        "target source\n2 5\n0 2",
        "from,to\n5,2\nfrom,to\n2,0",
        "from -> to\n5 -> 2\n2 → 0",
        "５，２\n２，０",
        "from,to\n----,---\n5,2\n#WIN!\n2,0 # OK?",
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
            "'note' is ignored",
        ),
        ("from,to,note\n5,2,a;b\n2,0,c;d", "'note' is ignored"),
        ("# id target source\n1 2 5\n2 0 2", "'id' is ignored"),
        (
            "Graph 2\n2026-12-31\nto,from\n2,5\n0,2",
            "line 2, '2026-12-31', was skipped",
        ),
        (
            "5,2\n#tag,2\n2,0",
            "line 2, '#tag,2', has text that was skipped as a comment",
        ),
        ("row from to\n1,5,2\n2,2,0", "'row' is ignored"),
        ("from to weight\n5,2,7\n2,0,1", "'weight' is ignored"),
        ("a,b,cost\n5,2,7\n2,0,1", "edges run from 'a' to 'b'"),
        (
            "target,vertex\n2,5\n0,2",
            "edges run from 'vertex' to 'target'",
        ),
        ("5 2 {}\n2 0 {'a': 1, 'b': 2}", "has columns after the edge"),
        ("5 2 3\n2 0 0.5", "has columns after the edge"),
        ("5 2 1.0\n2 0 2.0", "has columns after the edge"),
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
            "could mean that the graph has 5 vertices and 3 edges",
        ),
        (
            "3 2\n2 1\n1 0",
            "1>0 2>1 3>2",
            "could mean that the graph has",
        ),
        (
            "4 4\n1 2\n2 3\n3 4\n1 4",
            "1>2 1>4 2>3 3>4",
            "was read as the size of the graph",
        ),
        (
            "4 3\n1 2\n2 3\n3 4",
            "1>2 2>3 3>4",
            "was read as the size of the graph",
        ),
        (
            "4\n3\n1 2\n2 3\n3 4",
            "1>2 2>3 3>4",
            "was read as the size of the graph",
        ),
        (
            "4\n2\n0 1\n1 2",
            "0>1 1>2 3",
            "graph: 4 vertices and 2 edges",
        ),
        ("2\n7 8\n8 9", "7>8 8>9", "graph: 2 edges"),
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
        ("v10 -> v2\nv2: v1", "v2>v1 v10>v2", false),
        (
            "New York,Boston\nBoston,Zürich",
            "Boston>Zürich New York>Boston",
            false,
        ),
        ("a\tb,c\nb\tc", "a>b,c b>c", true),
        ("a: New York, b\nb: c", "a>b a>New York b>c", false),
        ("a,b\nb,c\nNote: draft", "a>b b>c Note>draft", true),
        ("a é\ne\u{301} ｂ", "a>é é>b", false),
        ("a mid\nMid b\na b", "a>b a>mid Mid>b", true),
        ("a b 3\nb c 1", "a>b b>c", true),
        ("My map\nfrom,to\na,b\nb,c", "a>b b>c", true),
        ("from,to\na,to\nto,from", "a>to to>from", false),
        ("from,to\na,Room #b", "a>Room", true),
        ("from,to\na,b\nto,from", "a>b to>from", true),
        ("\"#\",\"to\",\"from\"\n1,b,a", "a>b", true),
        ("#c,d\na,b", "a>b", true),
        ("a,b\n%c,d", "a>b", true),
        ("hsa:1,hsa:2", "hsa:1>hsa:2", false),
        ("x y\na b\nb c", "a>b b>c x>y", true),
        ("s -> 1\n1 2", "1>2 s>1", true),
        ("a,b\nb,NA", "a>b b>NA", true),
        ("a,b\nb,Room #2", "a>b b>Room #2", false),
        ("\"Lee, Ann\",b\nb,C#", "b>C# Lee, Ann>b", false),
        (
            "a, \"Lee, Ann\"\n\"Lee, Ann\",b",
            "a>Lee, Ann Lee, Ann>b",
            true,
        ),
        ("\"5\"\" a; b\",c\nc,d", "5\" a; b>c c>d", false),
        (
            "\"New York\" Boston\nBoston a:b",
            "Boston>a:b New York>Boston",
            false,
        ),
        ("from,to\nAlien: Covenant,b", "Alien: Covenant>b", false),
        ("a,b\nb c", "a>b b>c", false),
        ("source,target\nsource,a", "source>a", false),
        ("a: b\nb: none", "a>b", false),
        ("source_1,target_1", "source_1>target_1", false),
        ("s,1\ns,2", "s>1 s>2", true),
        ("a,b\nb,Room # 2", "a>b b>Room", true),
        ("a: b\nb c", "a>b b>c", true),
        ("| # | To | From |\n| 1 | b | a |", "a>b", true),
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
        "from,to,note\n1,2,a\n7,,",
    ] {
        assert_eq!(drawn(&list(text, Undirected)), "1>2 7", "{text:?}");
    }
    assert!(refusal("1 2\n7", Directed).starts_with("line 2, '7', has only one vertex"));
    assert!(refusal("a -> b\nTotal", Directed).starts_with("line 2, 'Total', has only one vertex"));
    for (text, lone) in [
        ("a,b\nNew York,", "New York"),
        ("a b\nJean-Luc:", "Jean-Luc"),
    ] {
        assert_eq!(drawn(&list(text, Undirected)), format!("a>b {lone}"));
    }
}

#[test]
fn counts_on_lines_of_their_own_are_no_vertices_in_any_graph() {
    for (text, edges) in [
        ("4\n2\n0 1\n1 2", "0>1 1>2 3"),
        ("2\n7 8\n8 9", "7>8 8>9"),
        ("3\n0 1\n1 2", "0>1 1>2"),
    ] {
        let list = list(text, Undirected);
        assert_eq!(drawn(&list), edges, "{text:?}");
        assert!(
            list.notes
                .concat()
                .contains("was read as the size of the graph"),
            "{text:?}"
        );
    }
}

#[test]
fn words_that_put_the_end_first_are_never_passed_over() {
    for text in [
        "# Format: target source\n2 5",
        "# end start\n2 5",
        "# To Room, From Room\n2,5",
        "end_station_id,start_station_id\n2,5",
        "Edges as (to, from) pairs\n2 5\n0 2",
    ] {
        assert!(
            refusal(text, Directed).contains("seems to put the end of an edge first"),
            "{text:?}"
        );
    }
}

#[test]
fn an_edge_that_says_it_has_no_direction_is_marked() {
    for text in [
        "Source,Target,Type\n1,2,Undirected",
        "\n# UndirectedGraph\n1 2",
        "\n1 -- 2",
        "\na -- b",
        "\n# Undirected graph: x.txt\n1 2",
    ] {
        assert_eq!(list(text, Directed).undirected_line, Some(2), "{text:?}");
    }
}

#[test]
fn a_bad_row_is_named_by_its_line_and_its_cause() {
    for (text, cause) in [
        (
            "1 2\n\n# note\n2 x\n",
            "line 4, '2 x', mixes names and numbers",
        ),
        ("x 1\n1 2", "line 1, 'x 1', mixes names and numbers"),
        (
            "1 2\n2 3\nthe end",
            "line 3, 'the end', mixes names and numbers",
        ),
        (
            "4 3\na b\nb c\nc d",
            "line 1, '4 3', mixes names and numbers",
        ),
        ("1,2\n2,NaN\nNaN,3", "line 2, '2,NaN', has a missing value"),
        (
            "1 2\r\n1 2 3",
            "line 2, '1 2 3', has a third column that could be a vertex",
        ),
        ("from,to\n2,1,0", "line 2, '2,1,0', has a third column"),
        ("a b c\nb c d", "line 1, 'a b c', has a third column"),
        ("\"from\" \"to\"\n\"1\" 5 2\n\"2\" 2 0", "'row from to'"),
        (
            "1. a,b\n2. b,c",
            "line 1, '1. a,b', starts with the number of its row",
        ),
        ("from,to\n0,1\n,2", "line 3, ',2', has an empty cell"),
        ("0\t1\n\t2", "line 2, ' 2', has an empty cell"),
        ("0,1\n1,,2", "line 2, '1,,2', has an empty cell"),
        (
            "from,to,weight\n0,1,5\n1,,7",
            "line 3, '1,,7', has an empty cell",
        ),
        (
            "1\t5 2\n2\t2 0",
            "line 1 has '5 2', which is neither one whole number nor a name",
        ),
        (
            "a-b\nb-c",
            "line 1, 'a-b', could be an edge, one vertex or a title",
        ),
        (
            "a,b\nb/c",
            "line 2, 'b/c', could be an edge, one vertex or a title",
        ),
        (
            "a,b\nNew York",
            "line 2, 'New York', could be an edge, one vertex or a title",
        ),
        ("2 -> 1 5", "a space inside a vertex"),
        (
            "New York -> Boston",
            "put quotes around a name that has spaces",
        ),
        ("4->3, 2->1", "line 1 has '2->1'"),
        (
            "2\t1,0\n3\t1,0",
            "line 1, '2 1,0', could end in a list, or in one number",
        ),
        (
            "2 -> 1\n1 -> 0\nTotal,2",
            "line 3, 'Total,2', mixes names and numbers",
        ),
        ("5,0;2,0", "line 1 has '5,0'"),
        ("1;2\n1.000;2", "line 2 has '1.000'"),
        ("1\t2\n2\t1,500", "line 2 has '1,500'"),
        ("from,to", "there are no edges"),
        ("1,2\n####,1", "line 2 has '####'"),
        ("1,2\n#YOK,1", "line 2 has '#YOK'"),
        ("1 -2", "line 1 has '-2'"),
        ("3-2\n2 1", "line 1 has '3-2'"),
        (
            "from,to\n3,2\n#REF!,1\n2,1",
            "line 3 has '#REF!', which is an error value from a spreadsheet",
        ),
        ("1;2\n#BEZUG!;2", "line 2 has '#BEZUG!'"),
        ("1,2\n2,#N/A", "line 2 has '#N/A'"),
        ("1,1.23457E+11", "may have been rounded"),
        (
            "from,to,note\n3,2,\"oops\n2,1,x",
            "line 2 has a quote that is never closed",
        ),
        (
            "a:b,c\nb:c,d",
            "line 1, 'a:b,c', has a colon that could start a list",
        ),
        (
            "My map\na,b\nb,c",
            "line 1, 'My map', could be an edge, one vertex or a title",
        ),
        ("a,=b", "must start with a letter or a digit"),
        ("a\u{1b}[2J b", "it has a control character"),
    ] {
        for direction in [Directed, Undirected] {
            let error = refusal(text, direction);
            assert!(error.contains(cause), "{text:?}: {error}");
        }
    }
}

#[test]
fn another_format_is_refused_by_a_line() {
    for text in [
        "// a chain\ndigraph G {\n  2 -> 1;\n}",
        "graph\n{ 1 -- 2 }",
        "%%MatrixMarket matrix coordinate pattern general\n2 2 1\n2 1",
        "<?xml version=\"1.0\"?>\n<graphml>\n</graphml>",
        "{\"edges\": [[2, 1]]}",
        "[\n  [2, 1]\n]",
        "graph [\n node [ id 1 ]\n]",
        "c a chain\np edge 2 1\ne 2 1",
        "0 1 0\n0 0 1\n0 0 0",
        ",a,b\na,0,1\nb,0,0",
    ] {
        for direction in [Directed, Undirected] {
            assert!(refusal(text, direction).starts_with("line "), "{text:?}");
        }
    }
}
