//! What a teacher can do with one student: one who has a seat, or one who waits at the door.

use itertools::Itertools;

use crate::class::{
    Order, Role, Ruling, Seat, SeatId, Showing, Snapshot, Waiter, checked_name, checked_number,
    name_order, short_name, unused_number,
};
use crate::text::{count, list};
use crate::ui::input::{Lead, keys};
use crate::ui::page::{Block, Button, Toned, buttons, group, paragraph};
use crate::ui::screen::Context;
use crate::ui::screens::dialogs::{Ask, Menu};

pub fn student_menu(seat: &Seat) -> Menu {
    let id = seat.id;
    let mut menu = Menu::new(format!("{} · login {}", seat.name, seat.login()));
    if seat.role == Role::Student {
        let about = "It follows their moves. From there you can put it on the projector.";
        menu.add("Look at their board", about, move |context| {
            context.order(Order::Watch(id, Showing::Console));
        });
    }
    let (own, about) = (seat.clone(), "Their results take the new name too.");
    menu.add("Rename", about, move |context| context.open(ask_name(&own)));
    let about = "For when someone else knows it.";
    menu.add("Change the seat number", about, move |context| {
        let ask = ask_number(id, context);
        context.open(ask);
    });
    let (own, about) = (
        seat.clone(),
        "For a student who has two seats. The one that stays gets all the work.",
    );
    menu.add("Merge with another seat", about, move |context| {
        context.open(seats_to_merge(&own, &seats(context)))
    });
    let (name, about) = match seat.role {
        Role::Student => (
            "Make it the projector",
            "For the computer that drives the big screen.",
        ),
        Role::Projector => (
            "Make it a student again",
            "It takes part in the class like any other.",
        ),
    };
    let own = seat.clone();
    menu.add(name, about, move |context| context.order(other_role(&own)));
    let about = "Their work is kept, under a new number, and their vote is withdrawn. To keep them out under any name, lock the door.";
    menu.add("Send them out", about, move |context| {
        context.order(Order::SendOut(id))
    });
    let (own, about) = (
        seat.clone(),
        "With all of their work and results. You are asked first.",
    );
    menu.add("Delete", about, move |context| {
        context.open(confirm_deletion(&own))
    });
    menu
}

/// A row for each seat, in the order of their names, with those that are in use last.
pub fn add_seats<'a>(
    menu: &mut Menu,
    seats: impl Iterator<Item = &'a Seat>,
    about: &str,
    choose: impl Fn(&Seat, &mut Context) + Clone + Send + 'static,
) {
    for seat in seats
        .cloned()
        .sorted_by(|a, b| a.is_here.cmp(&b.is_here).then(name_order(&a.name, &b.name)))
    {
        let in_use = if seat.is_here { " (in use)" } else { "" };
        let choose = choose.clone();
        menu.add(format!("{}{in_use}", seat.name), about, move |context| {
            choose(&seat, context)
        });
    }
}

/// Its namesakes come first.
fn seats_to_merge(seat: &Seat, seats: &[Seat]) -> Menu {
    let mut menu = Menu::new(format!("Merge {} with which seat?", seat.name));
    let others = seats.iter().filter(|other| other.id != seat.id);
    let (namesakes, rest): (Vec<_>, Vec<_>) =
        others.partition(|other| other.answers_to(&seat.joined_as));
    for some in [namesakes, rest] {
        let own = seat.clone();
        let choose =
            move |other: &Seat, context: &mut Context| context.open(confirm_merge(&own, other));
        add_seats(
            &mut menu,
            some.into_iter(),
            "Next you choose which of the two stays.",
            choose,
        );
    }
    if seats.len() < 2 {
        menu.add("There is no other seat", "Nothing changes.", |_| {});
    }
    menu
}

fn confirm_merge(one: &Seat, other: &Seat) -> Menu {
    let mut menu = Menu::new(format!("Merge {} and {}?", one.name, other.name));
    menu.add("No, keep both seats", "Nothing changes.", |_| {});
    let mut ways = [(one, other), (other, one)];
    ways.sort_by_key(|(stays, _)| (stays.listed_as.is_none(), stays.id));
    for (stays, goes) in ways {
        let about = format!(
            "It keeps its number, and gains all the work of {}. Where both gave an answer, its own counts. This cannot be undone.",
            goes.name
        );
        let (from, into) = (goes.id, stays.id);
        menu.add(
            format!("Yes, and {} stays", stays.name),
            about,
            move |context| context.order(Order::Merge { from, into }),
        );
    }
    menu
}

pub fn other_role(seat: &Seat) -> Order {
    let role = match seat.role {
        Role::Student => Role::Projector,
        Role::Projector => Role::Student,
    };
    Order::SetRole(seat.id, role)
}

pub fn confirm_deletion(seat: &Seat) -> Menu {
    let (id, name) = (seat.id, &seat.name);
    let mut menu = Menu::new(format!("Delete {name}?"));
    menu.add(format!("No, keep {name}"), "Nothing changes.", |_| {});
    let about = "Their seat, work and results are erased for good. So are the exports and old backups in the class's folder, which name them.";
    menu.add(
        format!("Yes, delete {name} for good"),
        about,
        move |context| {
            context.order(Order::Delete(id));
        },
    );
    menu
}

pub fn seats(context: &Context) -> Vec<Seat> {
    let class = context.class.as_ref();
    class.map(|class| class.seats.clone()).unwrap_or_default()
}

fn ask_name(seat: &Seat) -> Ask {
    let id = seat.id;
    let about = "They can join under this name, or the one that they first gave.";
    Ask::text(
        format!("Rename {}", seat.name),
        about,
        &seat.name,
        move |typed, context| {
            let name = checked_name(typed, id, seats(context).iter())?;
            context.order(Order::Rename(id, name));
            context.close();
            Ok(())
        },
    )
}

fn ask_number(id: SeatId, context: &mut Context) -> Ask {
    let offered = unused_number(seats(context).iter(), &mut context.rng).to_string();
    let about = "Press Enter for this one, or type four digits.";
    Ask::text(
        "The new seat number",
        about,
        &offered,
        move |typed, context| {
            let number = checked_number(typed, id, seats(context).iter())?;
            context.order(Order::SetNumber(id, number));
            context.close();
            Ok(())
        },
    )
}

const MAX_NAMED: usize = 4;

/// The keys are for whoever has waited longest.
pub fn answer_the_door(lead: Lead, class: &Snapshot, context: &mut Context) {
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

pub fn waiting_block(class: &Snapshot) -> Option<Block<'_>> {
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
        Button::for_key(&keys::OLD_SEAT, old_seat),
        Button::for_key(&keys::NEW_SEAT, "new seat"),
    ];
    keys.extend(
        (!others.is_empty()).then(|| Button::for_key(&keys::EVERYONE_BACK, "everyone back")),
    );
    keys.push(Button::for_key(&keys::WAITING, "more"));
    Some(group([
        paragraph(format!("{} is waiting.", first.name).warning() + then),
        buttons("", keys),
    ]))
}
