//! How each pair's game is going, and the standings.

use std::sync::Arc;

use super::activity::Answers;
use crate::class::{Pair, Pairs, Whereabouts};
use crate::game::Player;
use crate::text::count;
use crate::ui::page::{ColumnKind, Table, Tone, Toned};

/// A game's state is padded to this, so that moves shift nothing.
const STATE_WIDTH: u16 = 30;

/// Such as "3 of 15".
pub fn finished(pairs: &Pairs) -> String {
    let decided = pairs.games.iter().filter(|pair| pair.is_decided);
    format!("{} of {}", decided.count(), pairs.games.len())
}

pub fn games(games: &[Arc<Pair>], answers: Answers) -> Table<'static> {
    use ColumnKind::{Changing, Key, Name, Words};
    let mut table = Table::data([
        Name.into(),
        Key.into(),
        Name.into(),
        Changing(STATE_WIDTH).optional(),
        Words.optional(),
    ]);
    for pair in games {
        // A win for one student is a loss for another, so it is neither green nor red.
        let name = |side: Player| match (pair.name(side), pair.first_winner()) {
            (name, Some(winner)) if winner == name => format!("✓{name}").accent(),
            (name, Some(_)) => name.muted(),
            (name, None) => name.strong(),
        };
        let favourite = (answers == Answers::Shown && !pair.is_decided)
            .then(|| pair.name(pair.played.game().favourite()));
        table.add([
            name(Player::First),
            "v".muted(),
            name(Player::Second),
            state(pair).toned(if pair.is_decided {
                Tone::Accent
            } else {
                Tone::Plain
            }),
            favourite
                .map(|name| format!("{name} can win").muted())
                .into(),
        ]);
    }
    table
}

pub fn standings(pairs: &Pairs) -> Table<'static> {
    let mut table = Table::data([ColumnKind::Number, ColumnKind::Name, ColumnKind::Words]);
    for (place, entrant) in pairs.standings() {
        let tone = if place == 1 && entrant.points > 0 {
            Tone::Star
        } else {
            Tone::Strong
        };
        table.add([
            format!("{place}.").muted(),
            entrant.name.toned(tone),
            count(entrant.points, "point").into(),
        ]);
    }
    table
}

/// Who won, or whose move it is.
pub fn state(pair: &Pair) -> String {
    match pair.first_winner() {
        Some(winner) if pair.played.position().is_over() && pair.had_stand_in() => {
            format!("{winner} won; the computer stood in")
        }
        Some(winner) if pair.played.position().is_over() => format!("{winner} won"),
        Some(winner) => format!("{winner} won; rematch"),
        None => format!("move {}, {}", pair.played.moves_made() + 1, mover(pair)),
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
