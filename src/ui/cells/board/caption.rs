//! The words above a row: its rule, and the Nim piles that it equals.

use ratatui::text::{Line, Span};

use crate::ai::explain::powers_of_two;
use crate::game::ruleset::Reasoning;
use crate::game::{Convention, Pile};
use crate::text::{capital, list};
use crate::ui::cells::theme;
use crate::ui::page::Scene;

/// The largest Nim pile that is also drawn as chips.
const MAX_CHIPS: u64 = 15;

/// For piles that share a row. There is none where it would say nothing new.
pub fn of(scene: &Scene, piles: &[Pile]) -> Option<Line<'static>> {
    let start = scene.game.game().start();
    let is_mixed = start.only_rule().is_none();
    let shows_values = scene.shows_values() && piles[0].reasoning() != Reasoning::Binary;
    let mut line = Line::from(Span::styled(
        piles[0].rule().title().to_owned(),
        theme::MUTED,
    ));
    let remark = piles[0].rule().ruleset().remark(piles[0].state());
    if let Some(remark) = &remark {
        // The player needs it more than the title, so it comes first.
        let title = std::mem::take(&mut line.spans);
        line.push_span(Span::styled(format!("{}.", capital(remark)), theme::STRONG));
        if is_mixed {
            line.push_span(" ");
            line.extend(title);
        }
    }
    if shows_values {
        let nim_piles = piles.iter().flat_map(|pile| scene.solved().nim_piles(pile));
        let mut values: Vec<u64> = nim_piles.map(|nim_pile| nim_pile.value).collect();
        if values.is_empty() {
            values.push(0);
        }
        line.push_span(equals(&values, start.convention()));
        line.extend(chips(&values, start.convention()));
    }
    (is_mixed || shows_values || remark.is_some()).then_some(line)
}

/// `Nim 3`. A part equals a Nim pile only in normal play.
pub fn worth(values: &[u64], convention: Convention) -> String {
    let numbers = list(values, "and");
    match convention {
        Convention::Normal => format!("Nim {numbers}"),
        Convention::Misere => format!("value {numbers}"),
    }
}

/// ` = Nim 3`
pub fn equals(values: &[u64], convention: Convention) -> Span<'static> {
    let link = match convention {
        Convention::Normal => " = ",
        Convention::Misere => ": ",
    };
    Span::styled(format!("{link}{}", worth(values, convention)), theme::PLAIN)
}

/// ` ●● ●`, for one small Nim pile.
pub fn chips(values: &[u64], convention: Convention) -> Vec<Span<'static>> {
    let (&[value @ ..=MAX_CHIPS], Convention::Normal) = (values, convention) else {
        return Vec::new();
    };
    let group = |size: u64| {
        let chips = "●".repeat(size as usize);
        Span::styled(format!(" {chips}"), theme::group(size))
    };
    powers_of_two(value).map(group).collect()
}
