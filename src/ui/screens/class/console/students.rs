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
use crate::ui::screens::dialogs::{Ask, Menu, open, order};

pub fn student_menu(seat: &Seat) -> Menu {
    let id = seat.id;
    let mut menu = Menu::new(format!("{} · login {}", seat.name, seat.login()));
    if seat.role == Role::Student {
        let about = "Watch their moves live. You can then put their board on the projector.";
        let watch = Order::Watch(id, Showing::Console);
        menu.add("Look at their board", about, order(watch));
    }
    let about = "Their results take the new name too.";
    menu.add("Rename", about, open(ask_name(seat)));
    let about = "Do this if someone else knows their seat number.";
    menu.add("Change the seat number", about, move |context| {
        let ask = ask_number(id, context);
        context.open(ask);
    });
    let own = seat.clone();
    let about = "For a student who has two seats. The seat that you keep gets all the work.";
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
    menu.add(name, about, order(other_role(seat)));
    let about = "Disconnects them, withdraws their vote and changes their seat number. Their work \
                 is kept. To stop them joining under a new name, lock the door.";
    menu.add("Send them out", about, order(Order::SendOut(id)));
    let about = "Erases this seat, with all of its work and results. You will be asked to confirm.";
    menu.add("Delete", about, open(confirm_deletion(seat)));
    menu
}

/// Adds a row for each seat, in the order of their names, with the seats that are in use last.
fn add_seats<Choose: FnOnce(&mut Context) + Send + 'static>(
    menu: &mut Menu,
    seats: Vec<&Seat>,
    about: &str,
    choice_of: impl Fn(&Seat) -> Choose,
) {
    let by_name =
        |a: &&Seat, b: &&Seat| a.is_here.cmp(&b.is_here).then(name_order(&a.name, &b.name));
    for seat in seats.into_iter().sorted_by(by_name) {
        let in_use = if seat.is_here { " (in use)" } else { "" };
        menu.add(format!("{}{in_use}", seat.name), about, choice_of(seat));
    }
}

/// The seat's namesakes come first.
fn seats_to_merge(seat: &Seat, seats: &[Seat]) -> Menu {
    let mut menu = Menu::new(format!("Merge {} with which seat?", seat.name));
    let others = seats.iter().filter(|other| other.id != seat.id);
    let (namesakes, rest) = others.partition(|other| other.answers_to(&seat.joined_as));
    let about = "Next, you choose which of the two seats to keep.";
    let choice_of = |other: &Seat| open(confirm_merge(seat, other));
    add_seats(&mut menu, namesakes, about, choice_of);
    add_seats(&mut menu, rest, about, choice_of);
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
            "This seat keeps its number, and gains all the work of {}. If both seats answered a \
             question, this seat's answer counts. The merge cannot be undone.",
            goes.name
        );
        let (from, into) = (goes.id, stays.id);
        let name = format!("Yes, and keep {}'s seat", stays.name);
        menu.add(name, about, order(Order::Merge { from, into }));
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
    let about = "Their seat, work and results are erased for good. The exports and old backups in \
                 the class's folder are erased too, because they name this student.";
    let yes = format!("Yes, delete {name} for good");
    menu.add(yes, about, order(Order::Delete(id)));
    menu
}

pub fn seats(context: &Context) -> Vec<Seat> {
    let class = context.class.as_ref();
    class.map(|class| class.seats.clone()).unwrap_or_default()
}

fn ask_name(seat: &Seat) -> Ask {
    let (id, title) = (seat.id, format!("Rename {}", seat.name));
    let about = "They can join under this name, or the one that they first gave.";
    Ask::order(title, about, &seat.name, move |typed, context| {
        let name = checked_name(typed, id, seats(context).iter())?;
        Ok(Order::Rename(id, name))
    })
}

fn ask_number(id: SeatId, context: &mut Context) -> Ask {
    let offered = unused_number(seats(context).iter(), &mut context.rng).to_string();
    let about = "Press Enter to use this number, or type four digits.";
    let title = "The new seat number";
    Ask::order(title, about, &offered, move |typed, context| {
        let number = checked_number(typed, id, seats(context).iter())?;
        Ok(Order::SetNumber(id, number))
    })
}

/// Acts on a key for the door. A key for one student applies to whoever has waited longest.
pub fn answer_the_door(lead: Lead, class: &Snapshot, context: &mut Context) {
    let Some(first) = class.waiting.first() else {
        return;
    };
    match (lead, first.likely_seat(&class.seats)) {
        (Lead::OldSeat, Some(seat)) => give_seat(first, seat)(context),
        (Lead::OldSeat, None) => context.open(seats_for(first, &class.seats)),
        (Lead::NewSeat, _) => give_new_seat(first)(context),
        (Lead::EveryoneBack, _) => let_everyone_back(class, context),
        _ => context.open(waiting_menu(class)),
    }
}

/// The notice names the waiter, in case the queue has moved on.
fn rule_on(waiter: &Waiter, ruling: Ruling, outcome: String) -> impl FnOnce(&mut Context) + use<> {
    let (login, name) = (waiter.login, waiter.name.clone());
    move |context| {
        let mut waiting = context.class.iter().flat_map(|class| &class.waiting);
        context.notice = Some(if waiting.any(|it| it.login == login) {
            format!("{name} {outcome}.")
        } else {
            format!("{name} is no longer waiting.")
        });
        context.order(Order::Rule(vec![(login, ruling)]));
    }
}

fn give_seat(waiter: &Waiter, seat: &Seat) -> impl FnOnce(&mut Context) + use<> {
    let outcome = format!("has been let in as {}", seat.name);
    rule_on(waiter, Ruling::Seat(seat.id), outcome)
}

fn give_new_seat(waiter: &Waiter) -> impl FnOnce(&mut Context) + use<> {
    rule_on(waiter, Ruling::NewSeat, "has a new seat".into())
}

fn let_everyone_back(class: &Snapshot, context: &mut Context) {
    let rulings = Waiter::sure_rulings(&class.waiting, &class.seats);
    let mut words = format!("Let {} back in.", count(rulings.len(), "student"));
    if rulings.len() < class.waiting.len() {
        words += " For the others, press w and choose each one's seat.";
    }
    context.notice = Some(words);
    context.order(Order::Rule(rulings));
}

fn waiting_menu(class: &Snapshot) -> Menu {
    let mut menu = Menu::new("Who is waiting");
    for waiter in class.waiting.iter().cloned() {
        let about = "Give them an existing seat or a new one, or turn them away.";
        menu.add(waiter.name.clone(), about, move |context| {
            context.open(seats_for(&waiter, &seats(context)))
        });
    }
    menu
}

/// The seats with the waiter's name come first.
fn seats_for(waiter: &Waiter, seats: &[Seat]) -> Menu {
    let mut menu = Menu::new(format!("Which seat for {}?", waiter.name));
    let (theirs, rest) = seats
        .iter()
        .partition(|seat| waiter.namesakes.contains(&seat.id));
    let about = "They get this seat, with its work and its number.";
    add_seats(&mut menu, theirs, about, |seat| give_seat(waiter, seat));
    let about_new = "For someone who is new to the class.";
    menu.add("A new seat", about_new, give_new_seat(waiter));
    let turn_away = rule_on(waiter, Ruling::TurnedAway, "has been turned away".into());
    menu.add("Turn them away", "They are disconnected.", turn_away);
    add_seats(&mut menu, rest, about, |seat| give_seat(waiter, seat));
    menu
}

const MAX_WAITERS_NAMED: usize = 4;

pub fn waiting_block(class: &Snapshot) -> Option<Block<'_>> {
    let (first, others) = class.waiting.split_first()?;
    let (named, unnamed) = others.split_at(others.len().min(MAX_WAITERS_NAMED));
    let mut names = Vec::from_iter(named.iter().map(|it| it.name.clone()));
    names.extend((!unnamed.is_empty()).then(|| format!("{} more", unnamed.len())));
    let then = (!others.is_empty()).then(|| format!(" Also waiting: {}.", list(names, "and")));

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
        (!others.is_empty()).then(|| Button::for_key(&keys::EVERYONE_BACK, "let all back in")),
    );
    keys.push(Button::for_key(&keys::WAITING, "more"));
    Some(group([
        paragraph(format!("{} is waiting.", first.name).warning() + then),
        buttons("", keys),
    ]))
}
