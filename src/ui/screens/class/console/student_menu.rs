//! What a teacher can do with one seat.

use itertools::Itertools;

use crate::class::{
    Order, Role, Seat, SeatId, Showing, checked_name, checked_number, name_order, unused_number,
};
use crate::ui::screen::Context;
use crate::ui::screens::ask::Ask;
use crate::ui::screens::menu::Menu;

pub fn menu(seat: &Seat) -> Menu {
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
