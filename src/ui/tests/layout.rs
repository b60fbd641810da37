//! The layout engine, on pages made for the purpose.

use itertools::Itertools;

use super::*;
use crate::ui::capabilities::Controls;
use crate::ui::cells::{self, Memory};
use crate::ui::page::{
    Block, ColumnKind, Page, Table, TableKind, Text, Tone, Window, caption, headline, paragraph,
    side_by_side,
};

/// The rows between the header and the footer, on each page.
fn pages(blocks: impl Fn() -> Vec<Block<'static>>, width: u16, height: u16) -> Vec<String> {
    let (mut memory, mut pages) = (Memory::default(), Vec::new());
    loop {
        let window = Window {
            page: Page {
                blocks: blocks(),
                ..Page::default()
            },
            has_read_preface: true,
            keys: Vec::new(),
            symbols: "",
            news: Text::default(),
            notice: None,
            dialog: None,
        };
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        cells::draw(
            window,
            &mut buffer,
            Glyphs::Unicode,
            Controls::Footer,
            &mut memory,
        );
        let rows = buffer
            .content
            .chunks(width.into())
            .skip(1)
            .take(usize::from(height) - 2);
        pages.push(join(
            rows.map(|row| join(row.iter().map(|cell| cell.symbol()), "")),
            "\n",
        ));
        if pages.len() == memory.pages.count {
            return pages;
        }
        memory.pages.turn(Action::NextPage);
    }
}

fn lines_of(word: &str, count: usize) -> Block<'static> {
    paragraph(Text::lines(
        (0..count).map(|index| format!("{word}{index}.")),
    ))
}

#[test]
fn a_decoration_goes_before_an_option_and_what_is_essential_stays() {
    let blocks = || {
        vec![
            lines_of("must", 6),
            lines_of("may", 4).optional(),
            lines_of("nice", 4).decoration(),
        ]
    };
    let shown = |height: u16| {
        let [page] = &pages(blocks, 40, height)[..] else {
            panic!("more than one page in {height} rows");
        };
        ["must5.", "may3.", "nice3."].map(|word| page.contains(word))
    };
    assert_eq!(shown(20), [true, true, true]);
    assert_eq!(shown(15), [true, true, false]);
    assert_eq!(shown(11), [true, false, false]);
}

#[test]
fn paged_blocks_take_turns_beside_what_is_essential() {
    let blocks = || {
        vec![
            lines_of("a", 5).paged(),
            lines_of("b", 5).paged(),
            caption("always"),
        ]
    };
    let pages = pages(blocks, 40, 10);
    let has = |word: &str| Vec::from_iter(pages.iter().map(|page| page.contains(word)));
    assert_eq!(
        [has("a4."), has("b4."), has("always")],
        [[true, false], [false, true], [true, true]]
    );
}

#[test]
fn no_row_and_no_word_is_out_of_reach_at_any_size() {
    let blocks = || {
        let mut table = Table::data([ColumnKind::Words, ColumnKind::Number]);
        for index in 0..70 {
            table.add([format!("row{index}."), index.to_string()]);
        }
        vec![
            headline("Top", Tone::Plain),
            side_by_side([lines_of("line", 25), table.into()]),
        ]
    };
    for (width, height) in [32, 45, 80, 200]
        .into_iter()
        .cartesian_product([10, 13, 24, 60])
    {
        let all = pages(blocks, width, height).concat();
        let words = (0..70)
            .map(|it| format!("row{it}."))
            .chain((0..25).map(|it| format!("line{it}.")));
        for word in words {
            assert!(all.contains(&word), "no {word} at {width}x{height}:\n{all}");
        }
    }
}

#[test]
fn a_menu_scrolls_to_its_cursor() {
    for cursor in 0..40 {
        let blocks = || {
            let mut menu = Table::menu([ColumnKind::Words], cursor);
            for index in 0..40 {
                menu.add([format!("entry{index}.")]);
            }
            vec![menu.into()]
        };
        assert!(pages(blocks, 40, 12)[0].contains(&format!("▸ entry{cursor}.")));
    }
}

#[test]
fn a_row_taller_than_its_table_can_be_read_to_its_end() {
    let words = Vec::from_iter((100..180).map(|number| format!("w{number}")));
    let rows = |kind| {
        let mut table = Table::new(kind, [ColumnKind::Key, ColumnKind::Words]).pointing_at(Some(0));
        table.add(["a", &words.join(" ")]);
        table.add(["b", "short"]);
        vec![table.into()]
    };
    for (kind, width) in [TableKind::Answers, TableKind::Data]
        .into_iter()
        .cartesian_product(32..48)
    {
        let shown = pages(|| rows(kind), width, 12).join(" ");
        for word in &words {
            assert!(shown.contains(word), "no {word} at {width} in\n{shown}");
        }
    }
}
