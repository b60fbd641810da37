//! How each pair's game is going, and the standings.

use std::sync::Arc;

use ratatui::text::{Line, Span};

use super::activity::Answers;
use crate::class::{Pair, Pairs, Whereabouts};
use crate::game::Player;
use crate::text::{align_left, count, shorten, width};
use crate::ui::theme;
use crate::ui::widgets::Columns;

/// Where room is short, a name is cut to this.
const SHORT_NAME: usize = 10;
/// A game's state is padded to this, so that moves shift nothing.
const STATE_WIDTH: usize = 22;

/// Such as "3 of 15".
pub fn finished(pairs: &Pairs) -> String {
    let decided = pairs.games.iter().filter(|pair| pair.is_decided);
    format!("{} of {}", decided.count(), pairs.games.len())
}

pub fn games(games: &[Arc<Pair>], answers: Answers) -> Columns<'static> {
    let widths = games.iter().map(|pair| width(&versus(pair)));
    let names_width = widths.max().unwrap_or(0);
    let (mut full, mut short) = (Vec::new(), Vec::new());
    for pair in games {
        // A win for one student is a loss for another, so it is neither green nor red.
        let style = if pair.is_decided {
            theme::ACCENT
        } else {
            theme::PLAIN
        };
        let mut line = Line::from(vec![
            Span::styled(align_left(&versus(pair), names_width + 2), theme::STRONG),
            Span::styled(align_left(&state(pair), STATE_WIDTH), style),
        ]);
        if answers == Answers::Shown && !pair.is_decided {
            let verdict = format!(" {} can win", pair.name(pair.game.favourite()));
            line.push_span(Span::styled(verdict, theme::MUTED));
        }
        full.push(line);
        short.push(ticked(pair));
    }
    Columns::of(vec![full, short])
}

/// The two names, with a tick for the winner.
fn ticked(pair: &Pair) -> Line<'static> {
    let name = |side: Player| {
        let name = shorten(pair.name(side), SHORT_NAME);
        match pair.first_winner() {
            Some(winner) if winner == pair.name(side) => {
                Span::styled(format!("✓{name}"), theme::ACCENT)
            }
            Some(_) => Span::styled(format!(" {name}"), theme::MUTED),
            None => Span::styled(format!(" {name}"), theme::STRONG),
        }
    };
    let versus = Span::styled(" v", theme::MUTED);
    Line::from(vec![name(Player::First), versus, name(Player::Second)])
}

pub fn standings(pairs: &Pairs) -> Columns<'static> {
    let standings = pairs.standings();
    let widths = standings.iter().map(|(_, entrant)| width(&entrant.name));
    let names_width = widths.max().unwrap_or(0);
    let (mut full, mut short) = (Vec::new(), Vec::new());
    for (place, entrant) in standings {
        let style = if place == 1 && entrant.points > 0 {
            theme::STAR
        } else {
            theme::STRONG
        };
        full.push(Line::from(vec![
            Span::styled(format!("{place:>2}. "), theme::MUTED),
            Span::styled(align_left(&entrant.name, names_width + 2), style),
            count(entrant.points, "point").into(),
        ]));
        short.push(Line::from(vec![
            Span::styled(shorten(&entrant.name, SHORT_NAME), style),
            format!(" {}", entrant.points).into(),
        ]));
    }
    Columns::of(vec![full, short])
}

/// Who won, or whose move it is.
pub fn state(pair: &Pair) -> String {
    match pair.first_winner() {
        Some(winner) if pair.game.position().is_over() && pair.had_stand_in() => {
            format!("{winner} won; the computer stood in")
        }
        Some(winner) if pair.game.position().is_over() => format!("{winner} won"),
        Some(winner) => format!("{winner} won; rematch"),
        None => format!("move {}, {}", pair.game.marks().len() + 1, mover(pair)),
    }
}

/// The name of the player to move, and whether they are away.
pub fn mover(pair: &Pair) -> String {
    let side = pair.to_move();
    match pair.whereabouts(side) {
        Whereabouts::Here => pair.name(side).into(),
        Whereabouts::Dropped | Whereabouts::NotBackYet => format!("{} (away)", pair.name(side)),
    }
}

fn versus(pair: &Pair) -> String {
    format!(
        "{} v {}",
        pair.name(Player::First),
        pair.name(Player::Second)
    )
}
