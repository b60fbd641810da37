//! Games with a friend, as the host, the friend and any spectator see them. Nobody is shown the
//! answer until a game is over.

use super::{activity, join_info, positions};
use crate::ai::Solved;
use crate::class::{Deed, Party, Phase, Request, Series, Snapshot};
use crate::game::{Player, Position};
use crate::play::Reveal;
use crate::ui::Key;
use crate::ui::input::{Action, Binding, Picker, bind, keys};
use crate::ui::page::{
    Page, Person, Scene, Sides, Telling, Text, Toned, board, labelled, nothing, press,
};
use crate::ui::screen::{Context, Screen};
use crate::ui::screens::dialogs::Menu;
use crate::ui::screens::review::Review;

const SET_PILES: Binding = keys::ENTER.named("use these", "Play with these piles");
const REMATCH: Binding = keys::RETRY.named("rematch", "Play another game");
const OPEN_PLACE: Binding = bind(Key::Char('o'), Action::OpenPlace).named(
    "open their place",
    "Let someone else take over your friend's side",
);

#[derive(Default)]
pub struct SeriesScreen {
    class: Snapshot,
    picker: Picker,
    /// Whether the host has asked to see how to join again.
    is_inviting: bool,
}

/// The series from one person's side.
#[derive(Clone, Copy)]
struct View<'a> {
    series: &'a Series,
    /// `None` for a spectator.
    me: Option<Party>,
}

impl<'a> View<'a> {
    fn position(self) -> &'a Position {
        self.series.played.position()
    }

    fn name(self, party: Party) -> &'a str {
        &self.series.contestant(party).name
    }

    fn person(self, party: Party) -> Person<'a> {
        if self.me == Some(party) {
            Person::You
        } else {
            Person::Named(self.name(party))
        }
    }

    fn is_my_turn(self) -> bool {
        self.me.is_some() && self.series.awaited() == self.me
    }

    fn has_a_friend(self) -> bool {
        !self.name(Party::Friend).is_empty()
    }

    fn may_open_the_place(self) -> bool {
        self.me == Some(Party::Host)
            && self.series.seat_of(Party::Friend).is_some()
            && (!self.series.contestant(Party::Friend).is_here || self.series.spectators > 0)
    }

    fn sides(self) -> Sides<'a> {
        Sides {
            people: [Player::First, Player::Second]
                .map(|side| self.person(self.series.party_on(side))),
            viewer: self.me.map(|me| self.series.side_of(me)),
            stand_in_moves: &[],
        }
    }

    fn score(self) -> String {
        let first = self.me.unwrap_or(Party::Host);
        let [ours, theirs] = [first, first.other()].map(|party| {
            let wins = self.series.contestant(party).wins;
            format!("{} {wins}", self.person(party).label())
        });
        format!("{ours}, {theirs}")
    }

    fn absence(self) -> Option<Text> {
        let name = self.name(Party::Friend);
        let words = match self.series.seat_of(Party::Friend) {
            _ if self.series.contestant(Party::Friend).is_here => return None,
            Some(_) => {
                format!("{name} has left, and can come back by joining under the same name.")
            }
            None => format!("The next person to join takes over from {name}."),
        };
        Some(words.warning())
    }

    fn status(self, scene: &Scene, picker: &Picker) -> Text {
        let (setter, chooser) = (self.series.setter, self.series.setter.other());
        let name = |party| self.person(party).name();
        match self.series.phase {
            Phase::Setting if self.is_my_turn() => labelled(
                "Set the piles.",
                format!(
                    "Then {} chooses who starts, so make it hard to tell.",
                    name(chooser)
                ),
            ),
            Phase::Setting => format!(
                "{} is setting the piles. Then {} will choose who starts.",
                name(setter),
                name(chooser)
            )
            .into(),
            Phase::Choosing if self.is_my_turn() => labelled(
                "Who goes first?",
                format!("{} set the piles, so you choose.", name(setter)),
            ),
            Phase::Choosing => format!("{} is choosing who starts.", name(chooser)).into(),
            Phase::Playing if self.is_my_turn() => scene.question("Your move.", picker),
            Phase::Playing => {
                let mover = self.series.party_on(self.series.played.to_move());
                labelled("Waiting", format!("for {} to move.", name(mover)))
            }
            Phase::Over(asker) => {
                let next = match (asker, self.me) {
                    (_, None) => Text::default(),
                    (None, _) => press(REMATCH.key) + " for a rematch.",
                    (Some(asker), Some(me)) if asker == me => {
                        format!("Waiting for {} to agree to a rematch.", name(me.other())).into()
                    }
                    (Some(asker), _) => {
                        format!("{} wants a rematch. ", name(asker)).plain()
                            + press(REMATCH.key)
                            + " to agree."
                    }
                };
                Text::from(scene.headline().map(|it| it.text()))
                    + format!("The score: {}. ", self.score())
                    + next
            }
        }
    }
}

impl SeriesScreen {
    fn view(&self) -> Option<View<'_>> {
        Some(View {
            series: self.class.room.activity.series()?,
            me: self.class.my_party(),
        })
    }

    fn shows_the_invitation(&self, view: View) -> bool {
        self.is_inviting || !view.has_a_friend()
    }
}

fn send(deed: Deed, context: &mut Context) {
    context.request(Request::InSeries(deed));
}

fn ask_to_replace(series: &Series) -> Menu {
    let name = &series.contestant(Party::Friend).name;
    let heir = match series.spectators {
        0 => "The next person to join",
        _ => "Whoever has watched longest",
    };
    let mut menu = Menu::new(format!("Replace {name}?"));
    menu.add(format!("Keep {name}'s place"), "Nothing changes.", |_| {});
    let about = format!("{heir} takes over their side, and the score starts again.");
    menu.add("Give it to someone else", about, |context| {
        send(Deed::OpenPlace, context)
    });
    menu
}

impl Screen for SeriesScreen {
    fn page(&self, _context: &Context) -> Page<'_> {
        let Some(view) = self.view() else {
            return Page::default();
        };
        if self.shows_the_invitation(view) {
            return join_info::invitation("Invite a friend", &self.class, nothing());
        }
        let mut scene = Scene::new(view.series.played.game(), Reveal::None);
        if matches!(view.series.phase, Phase::Playing | Phase::Over(_)) {
            scene = scene.between(view.sides());
        }
        if view.series.phase == Phase::Playing && view.is_my_turn() {
            scene = scene.picking(&self.picker);
        }
        let status = Text::lines([view.absence().into(), view.status(&scene, &self.picker)]);
        let audience = match (view.me, view.series.spectators) {
            (None, _) => "watching · ".into(),
            (Some(_), 0) => String::new(),
            (Some(_), spectators) => format!("{spectators} watching · "),
        };
        activity::titled_page(&self.class.room.activity)
            .aside(audience.muted() + view.score())
            .short_aside(view.score())
            .with(board(scene, Telling::Commentary(status)))
    }

    fn bindings(&self) -> Vec<Binding> {
        let Some(view) = self.view().filter(|view| view.me.is_some()) else {
            return Vec::new();
        };
        if self.shows_the_invitation(view) {
            let back = join_info::HOW_TO_JOIN.named("the game", "Go back to the game");
            let back = view.has_a_friend().then_some(back);
            return back
                .into_iter()
                .chain(join_info::bindings(&self.class.join_info))
                .collect();
        }
        let mut bindings = Vec::new();
        if view.may_open_the_place() {
            let is_taken = view.series.contestant(Party::Friend).is_here;
            bindings.push(if is_taken {
                OPEN_PLACE.hidden()
            } else {
                OPEN_PLACE
            });
        }
        match view.series.phase {
            Phase::Over(asker) => {
                bindings.extend((asker != view.me).then_some(REMATCH));
                bindings.push(keys::REVIEW);
            }
            _ if !view.is_my_turn() => {}
            Phase::Setting => bindings.extend([SET_PILES].into_iter().chain(positions::BINDINGS)),
            Phase::Choosing => bindings.extend([keys::GO_FIRST, keys::GO_SECOND]),
            Phase::Playing => bindings.extend(self.picker.bindings(view.position(), None)),
        }
        bindings.extend((view.me == Some(Party::Host)).then_some(join_info::HOW_TO_JOIN));
        bindings
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        if join_info::act(action, &self.class.join_info, context) {
            return;
        }
        let class = self.class.clone();
        let (Some(series), Some(me)) = (class.room.activity.series(), class.my_party()) else {
            return;
        };
        let game = series.played.game();
        match (action, series.phase) {
            (Action::Next, _) => self.is_inviting = !self.is_inviting,
            (Action::OpenPlace, _) => context.open(ask_to_replace(series)),
            (Action::Confirm, Phase::Setting) => send(Deed::SetPiles, context),
            (_, Phase::Setting) => {
                if let Some(start) = positions::act(action, game.now(), context) {
                    self.solved(start, context);
                }
            }
            (Action::Choose(0), Phase::Choosing) => send(Deed::ChooseStarter(me), context),
            (Action::Choose(_), Phase::Choosing) => send(Deed::ChooseStarter(me.other()), context),
            (_, Phase::Playing) => {
                if let Some(made) = self.picker.act(action, game.position()) {
                    send(Deed::Move(made), context);
                }
            }
            (Action::Retry, Phase::Over(_)) => {
                let start = positions::deal(&game.start(), context);
                send(Deed::Rematch(start.into()), context);
            }
            (Action::Review, Phase::Over(_)) => {
                let rival = &series.contestant(me.other()).name;
                context.open(Review::against(rival, game.clone(), series.side_of(me)));
            }
            _ => {}
        }
    }

    fn picker(&mut self) -> Option<&mut Picker> {
        Some(&mut self.picker)
    }

    fn solved(&mut self, start: Solved, context: &mut Context) {
        context.tell_notes(start.position());
        send(Deed::Offer(start.into()), context);
    }

    fn about(&self) -> String {
        let rules = self.view().map(|view| view.position().rules_text());
        format!(
            "To make it fair, one player sets the piles and the other chooses who starts. They \
             change parts every game. {}",
            rules.unwrap_or_default()
        )
    }

    fn leave_warning(&self, leaving: Action, _context: &Context) -> Option<&'static str> {
        let view = self
            .view()
            .filter(|view| leaving == Action::Quit && view.has_a_friend())?;
        Some(match view.me? {
            Party::Host => "End the game? Everyone is disconnected, and the score is not saved.",
            Party::Friend => "Leave the game? You can come back by joining under the same name.",
        })
    }

    fn class_changed(&mut self, class: &Snapshot, _context: &Context) {
        let before = self.view().map(|view| {
            (
                view.position().clone(),
                view.series.contestant(Party::Friend).is_here,
            )
        });
        self.class = class.clone();
        let Some(series) = class.room.activity.series() else {
            return;
        };
        let (position, had_the_friend) = before.unzip();
        if position.as_ref() != Some(series.played.position()) {
            self.picker = Picker::new(series.played.game().game());
        }
        if had_the_friend == Some(false) && series.contestant(Party::Friend).is_here {
            self.is_inviting = false;
        }
    }
}
