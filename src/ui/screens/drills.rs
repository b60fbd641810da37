//! The list of drills.

use std::collections::HashMap;

use clap::ValueEnum;
use ratatui::layout::Rect;

use super::kind_menu::KindMenu;
use crate::learn::Stats;
use crate::learn::drill::{DrillPlan, Kind};
use crate::ui::Destination;
use crate::ui::canvas::Canvas;
use crate::ui::keys::{self, Action, Binding};
use crate::ui::screen::{Context, Heading, Screen};

const EXAMPLE_BITS: u32 = 3;

#[derive(Default)]
pub struct Drills {
    menu: KindMenu,
    best_sprints: HashMap<Kind, u32>,
}

impl Drills {
    pub fn new(context: &mut Context) -> Self {
        let mut drills = Self::default();
        drills.resumed(context);
        drills
    }
}

impl Screen for Drills {
    fn heading(&self, _context: &Context) -> Heading {
        let kind = self.menu.kind();
        let aside = match self.best_sprints.get(&kind) {
            Some(best) => format!("{kind}: best sprint {best}"),
            None => String::new(),
        };
        Heading::new("Drills", aside)
    }

    fn bindings(&self) -> Vec<Binding> {
        vec![
            keys::ENTER.named("practise", "Practise with no clock"),
            keys::SPRINT,
            keys::PROGRESS,
            keys::UP_DOWN,
        ]
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        self.menu.act(action);
        match action {
            Action::Review => context.go_to(Destination::Progress),
            Action::Confirm | Action::Choose(_) | Action::Next => {
                let plan = DrillPlan {
                    kind: self.menu.kind(),
                    sprint: action == Action::Next,
                    ..DrillPlan::default()
                };
                context.go_to(Destination::Drills(Some(plan)));
            }
            _ => {}
        }
    }

    fn hover(&mut self, action: Action, _context: &mut Context) {
        self.menu.hover(action);
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        self.menu.draw(canvas, area, EXAMPLE_BITS);
    }

    fn about(&self) -> String {
        "The numbers grow as you get quicker, from 2 bits to 10. Questions that you miss come back."
            .into()
    }

    fn resumed(&mut self, context: &mut Context) {
        for &kind in Kind::value_variants() {
            if let Some(best) = Stats::best_sprint(context.history.records(), kind) {
                self.best_sprints.insert(kind, best);
            }
        }
    }
}
