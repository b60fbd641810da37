//! The ways to put another position on a room's board. The screen is then given it, solved.

use crate::ai::Solved;
use crate::game::REGISTRY;
use crate::play::{Starter, deal_like, examples};
use crate::ui::Key;
use crate::ui::input::{Action, Binding, Edit, bind, keys};
use crate::ui::screen::Context;
use crate::ui::screens::dialogs::{Ask, Menu};

pub const BINDINGS: [Binding; 3] = [
    keys::TYPE.named("position", "Type the piles, or any position"),
    bind(Key::Char('g'), Action::Games).named("game", "Choose another game"),
    keys::NEW.named("deal", "Deal other piles of about this size"),
];

/// Acts on any of [`BINDINGS`]. Returns the new position if there is nothing to ask.
pub fn act(action: Action, now: &Solved, context: &mut Context) -> Option<Solved> {
    match action {
        Action::Change(Edit::Type) => context.open(ask(&now.position().to_string())),
        Action::Games => context.open(games()),
        Action::New => return Some(deal(now, context)),
        _ => {}
    }
    None
}

/// Either side is as likely to be able to win.
pub fn deal(model: &Solved, context: &mut Context) -> Solved {
    deal_like(model, Starter::Ask, &mut context.rng)
}

pub fn ask(offered: &str) -> Ask {
    Ask::position("Which position?", offered).checking(|solved| match solved.position().is_over() {
        true => Err("this position has no move".into()),
        false => Ok(()),
    })
}

fn games() -> Menu {
    let mut menu = Menu::new("Which game?");
    for game in REGISTRY {
        let position = examples::position(&game.samples[0].text());
        menu.add(game.title, position.rules_text(), |context| {
            context.solve(position)
        });
    }
    menu
}
