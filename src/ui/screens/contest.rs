//! What a contest adds to a game's page: its clocks, and the news of its match.

use std::time::Duration;

use crate::game::Player;
use crate::learn::Match;
use crate::play::Contest;
use crate::text::minutes;
use crate::ui::input::{Binding, keys};
use crate::ui::page::{
    Block, Cell, ColumnKind, Person, Sides, Table, Text, Tone, Toned, nothing, side_by_side,
};

pub const RESIGN: Binding = keys::NEW.named("resign", "Give up this game");
pub const ASK_TO_RESIGN: &str = "Resign this game? It counts as a loss.";

/// A clock with less than this left is shown as a warning.
const SHORT_OF_TIME: Duration = Duration::from_secs(10);

/// The time left on one side's clock, and its tone.
fn clock(played: &Match, side: Player, now: Duration) -> Option<(Duration, Tone)> {
    let left = played.time_left(side, now)?;
    let tone = match played.on_the_clock() == Some(side) {
        _ if left < SHORT_OF_TIME => Tone::Warning,
        true => Tone::Accent,
        false => Tone::Muted,
    };
    Some((left, tone))
}

/// A bar for each person's time, while a game with a clock lasts. The side `first` is shown first.
pub fn clocks(played: &Match, sides: Sides, first: Player, now: Duration) -> Block<'static> {
    let (Some(seconds), None) = (played.contest().clock, played.winner()) else {
        return nothing();
    };
    let bar = |side: Player| {
        let (left, tone) = clock(played, side, now)?;
        let share = left.as_secs_f64() / f64::from(seconds);
        let mut bar = Table::data([ColumnKind::Name, ColumnKind::Meter, ColumnKind::Number]);
        bar.add([
            sides.person(side).label().toned(tone).into(),
            Cell::Meter(share, tone),
            minutes(left).toned(tone).into(),
        ]);
        Some(Block::from(bar))
    };
    side_by_side([first, first.other()].into_iter().filter_map(bar)).decoration()
}

/// The viewer's clock or else the running one, to go in a heading, where it shows in any window.
pub fn heading_clock(played: &Match, viewer: Option<Player>, now: Duration) -> Text {
    let side = viewer.or(played.on_the_clock()).unwrap_or(played.you());
    let time = clock(played, side, now).map(|(left, tone)| minutes(left).toned(tone) + " · ");
    Text::from(time).only_on_screen()
}

/// " · first to 3", to follow a match's score in a heading.
pub fn heading_goal(contest: Contest) -> Option<String> {
    contest.wins.map(|wins| format!(" · first to {wins}"))
}

/// "You win the match, 3 to 1!"
pub fn match_result(sides: Sides, winner: Player, wins: [usize; 2]) -> Text {
    let (tone, winner) = (sides.headline(winner).tone(), sides.person(winner));
    let verb = if winner == Person::You { "win" } else { "wins" };
    let (most, fewest) = (wins[0].max(wins[1]), wins[0].min(wins[1]));
    format!("{} {verb} the match, {most} to {fewest}!", winner.opening()).toned(tone)
}
