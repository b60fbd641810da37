//! Those who are waiting at the door, and the teacher's ways to answer them.

use super::student_menu::{add_seats, seats};
use crate::class::{Order, Ruling, Seat, Snapshot, Waiter, short_name};
use crate::text::{count, list};
use crate::ui::input::{Lead, console};
use crate::ui::page::{Block, Button, Toned, buttons, group, paragraph};
use crate::ui::screen::Context;
use crate::ui::screens::menu::Menu;

const MAX_NAMED: usize = 4;

/// The keys are for whoever has waited longest.
pub fn act(lead: Lead, class: &Snapshot, context: &mut Context) {
    let Some(first) = class.waiting.first() else {
        return;
    };
    match (lead, first.likely_seat(&class.seats)) {
        (Lead::OldSeat, Some(seat)) => give(first, seat, context),
        (Lead::OldSeat, None) => context.open(seats_for(first, &class.seats)),
        (Lead::NewSeat, _) => rule(first, Ruling::NewSeat, "has a new seat", context),
        (Lead::EveryoneBack, _) => let_everyone_back(class, context),
        _ => context.open(everyone(class)),
    }
}

/// The notice says who it was, in case the line had moved on.
fn rule(waiter: &Waiter, ruling: Ruling, outcome: &str, context: &mut Context) {
    let mut waiting = context.class.iter().flat_map(|class| &class.waiting);
    let is_waiting = waiting.any(|it| it.login == waiter.login);
    let outcome = if is_waiting {
        outcome
    } else {
        "is no longer waiting"
    };
    context.notice = Some(format!("{} {outcome}.", waiter.name));
    context.order(Order::Rule(vec![(waiter.login, ruling)]));
}

fn give(waiter: &Waiter, seat: &Seat, context: &mut Context) {
    let outcome = format!("has been let in as {}", seat.name);
    rule(waiter, Ruling::Seat(seat.id), &outcome, context);
}

fn let_everyone_back(class: &Snapshot, context: &mut Context) {
    let rulings = Waiter::sure_rulings(&class.waiting, &class.seats);
    let mut words = format!("Let {} back in.", count(rulings.len(), "student"));
    if rulings.len() < class.waiting.len() {
        words += " The rest have no empty seat that is surely theirs, so answer them one by one.";
    }
    context.notice = Some(words);
    context.order(Order::Rule(rulings));
}

fn everyone(class: &Snapshot) -> Menu {
    let mut menu = Menu::new("Who is waiting");
    for waiter in class.waiting.iter().cloned() {
        let about = "Give them any seat or a new one, or turn them away.";
        menu.add(waiter.name.clone(), about, move |context| {
            context.open(seats_for(&waiter, &seats(context)))
        });
    }
    menu
}

/// The seats of their name come first.
fn seats_for(waiter: &Waiter, seats: &[Seat]) -> Menu {
    let mut menu = Menu::new(format!("Which seat for {}?", waiter.name));
    let own = waiter.clone();
    let choose = move |seat: &Seat, context: &mut Context| give(&own, seat, context);
    let is_theirs = |seat: &&Seat| waiter.namesakes.contains(&seat.id);
    let about = "They get this seat, with its work and its number.";
    add_seats(
        &mut menu,
        seats.iter().filter(is_theirs),
        about,
        choose.clone(),
    );
    for (name, about, ruling, outcome) in [
        (
            "A new seat",
            "For someone who is new to the class.",
            Ruling::NewSeat,
            "has a new seat",
        ),
        (
            "Turn them away",
            "They are disconnected.",
            Ruling::TurnedAway,
            "is turned away",
        ),
    ] {
        let waiter = waiter.clone();
        menu.add(name, about, move |context| {
            rule(&waiter, ruling, outcome, context)
        });
    }
    add_seats(
        &mut menu,
        seats.iter().filter(|seat| !is_theirs(seat)),
        about,
        choose,
    );
    menu
}

pub fn block(class: &Snapshot) -> Option<Block<'_>> {
    let (first, others) = class.waiting.split_first()?;
    let mut names = Vec::from_iter(others.iter().take(MAX_NAMED).map(|it| it.name.clone()));
    names.extend((others.len() > MAX_NAMED).then(|| format!("{} more", others.len() - MAX_NAMED)));
    let then = (!others.is_empty()).then(|| format!(" Then {}.", list(names, "and")));

    let old_seat = match first.likely_seat(&class.seats) {
        Some(seat) if seat.is_here => format!("{}'s seat (in use)", short_name(&seat.name)),
        Some(seat) => format!("{}'s seat", short_name(&seat.name)),
        None => "choose a seat".into(),
    };
    let mut keys = vec![
        Button::for_key(&console::OLD_SEAT, old_seat),
        Button::for_key(&console::NEW_SEAT, "new seat"),
    ];
    keys.extend(
        (!others.is_empty()).then(|| Button::for_key(&console::EVERYONE_BACK, "everyone back")),
    );
    keys.push(Button::for_key(&console::WAITING, "more"));
    Some(group([
        paragraph(format!("{} is waiting.", first.name).warning() + then),
        buttons("", keys),
    ]))
}
