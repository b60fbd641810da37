//! Games with a friend, as the host, the friend and any spectator see them. Nobody is shown the
//! answer until a game is over.

use std::time::Duration;

use super::{activity, join_info, positions};
use crate::ai::Solved;
use crate::class::{Deed, Party, Phase, Request, Series, Snapshot};
use crate::game::{Convention, Player, Position};
use crate::play::{Contest, Reveal, examples};
use crate::text::sentence;
use crate::ui::Key;
use crate::ui::input::{Action, Binding, Picker, bind, keys};
use crate::ui::page::{
    Page, Person, Scene, Sides, Telling, Text, Tone, Toned, board, caption, headline, labelled,
    nothing, press, stack,
};
use crate::ui::screen::{Context, Screen};
use crate::ui::screens::contest::{
    ASK_TO_RESIGN, RESIGN, clocks, heading_clock, heading_goal, match_result,
};
use crate::ui::screens::dialogs::Menu;
use crate::ui::screens::live_match::how_to_choose_a_side;
use crate::ui::screens::review::Review;

const SET_PILES: Binding = keys::ENTER.named("use these", "Play with these piles");
const REMATCH: Binding = keys::RETRY.named("rematch", "Play another game");
const READY: Binding = keys::ENTER
    .named("ready", "Start, once you are both ready")
    .after_feedback();
const PROPOSE: Binding =
    bind(Key::Char('m'), Action::Length).named("match", "Play a match, with or without a clock");
const OPEN_PLACE: Binding = bind(Key::Char('o'), Action::OpenPlace).named(
    "open their place",
    "Let someone else take over your friend's side",
);

const NO_CLOCK: &str = "There is no clock, because a player is in plain mode.";
const CONTEST: &str = "Each game has fresh piles, and you take turns to choose who starts.";

#[derive(Default)]
pub struct SeriesScreen {
    class: Snapshot,
    picker: Picker,
    /// Whether the host has asked to see how to join again.
    is_inviting: bool,
    /// When the clocks were last looked at.
    ticked_at: Duration,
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

    fn may_resign(self) -> bool {
        self.series.contest.is_on() && self.series.is_in_a_game() && self.is_my_turn()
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

    /// How the contest's latest game ended, and what that did to the match.
    fn contest_news(self, scene: &Scene) -> Text {
        let Some(winner) = self.series.played.winner() else {
            return Text::default();
        };
        let loser = self.sides().person(winner.other());
        let forfeit = self
            .series
            .played
            .forfeit()
            .map(|it| it.words(loser.opening()) + " ");
        let standing = if self.series.is_match_over() {
            match_result(
                self.sides(),
                winner,
                [Party::Host, Party::Friend].map(|it| self.series.contestant(it).wins),
            )
        } else {
            format!("The score: {}.", self.score()).into()
        };
        Text::from(scene.headline().map(|it| it.text())) + forfeit + standing
    }

    fn contest_terms(self) -> String {
        format!(
            "{} {CONTEST} {}",
            sentence(self.series.contest),
            self.position().rules_text()
        )
    }

    /// Who is ready for a contest's next game.
    fn readiness(self, asker: Option<Party>) -> Text {
        let Some(me) = self.me else {
            return Text::default();
        };
        let (other, next) = (
            self.name(me.other()),
            if self.series.is_match_over() {
                "another match"
            } else {
                "the next game"
            },
        );
        let invitation = press(READY.key)
            + match self.series.is_about_to_begin() {
                true => " when you are ready.".into(),
                false => format!(" when you are ready for {next}."),
            };
        // A reader of lines is told the key among the others.
        let invitation = invitation.only_on_screen();
        match asker {
            None => invitation,
            Some(asker) if asker == me => format!("Waiting for {other} to be ready.").into(),
            Some(_) => format!("{other} is ready. ").plain() + invitation,
        }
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
            Phase::Choosing if self.is_my_turn() && self.series.contest.is_on() => {
                labelled("Who goes first?", how_to_choose_a_side())
            }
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
            Phase::Over(asker) if self.series.contest.is_on() => {
                Text::lines([self.contest_news(scene), self.readiness(asker)])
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

    /// Someone who is told the game in lines cannot watch a clock.
    fn drop_an_unseen_clock(&self, context: &mut Context) {
        let has_a_clock = self
            .view()
            .is_some_and(|it| it.series.contest.clock.is_some());
        if has_a_clock && context.is_in_lines() {
            send(Deed::DropTheClock, context);
        }
    }

    fn shows_the_invitation(&self, view: View) -> bool {
        self.is_inviting || !view.has_a_friend()
    }
}

fn send(deed: Deed, context: &mut Context) {
    context.request(Request::InSeries(deed));
}

/// The contest has fresh piles like those on the board, unless those are a newcomer's.
fn offer_contests(on_the_board: &Solved) -> Menu {
    let is_the_first_game = on_the_board.position() == examples::first_game().position();
    let model = if is_the_first_game {
        examples::contest_model(Convention::Normal)
    } else {
        on_the_board.clone()
    };
    let mut menu = Menu::new("Which match?");
    for (name, clock) in [
        ("A minute each", Contest::USUAL.clock),
        ("30 seconds each", Some(30)),
        ("No clock", None),
    ] {
        let (contest, model) = (
            Contest {
                clock,
                ..Contest::USUAL
            },
            model.clone(),
        );
        menu.add(
            name,
            format!("{} {CONTEST}", sentence(contest)),
            move |context| send(Deed::Propose(contest, model.into()), context),
        );
    }
    menu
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
    fn page(&self, context: &Context) -> Page<'_> {
        let Some(view) = self.view() else {
            return Page::default();
        };
        if self.shows_the_invitation(view) {
            return join_info::invitation("Invite a friend", &self.class, nothing());
        }
        let Series {
            played, contest, ..
        } = view.series;
        let mut scene = Scene::new(played.game(), Reveal::None);
        scene.winner = played.winner();
        if matches!(view.series.phase, Phase::Playing | Phase::Over(_)) {
            scene = scene.between(view.sides());
        }
        if view.series.phase == Phase::Playing && view.is_my_turn() {
            scene = scene.picking(&self.picker);
        }
        let no_clock = view.series.has_lost_its_clock.then(|| NO_CLOCK.muted());
        let status = Text::lines([
            view.absence().into(),
            no_clock.into(),
            view.status(&scene, &self.picker),
        ]);
        let audience = match (view.me, view.series.spectators) {
            (None, _) => "watching · ".into(),
            (Some(_), 0) => String::new(),
            (Some(_), spectators) => format!("{spectators} watching · "),
        };
        let clock = heading_clock(
            played,
            view.me.map(|me| view.series.side_of(me)),
            context.now,
        );
        let goal = heading_goal(*contest);
        let page = activity::titled_page(&self.class.room.activity)
            .aside(audience.muted() + clock.clone() + view.score() + goal)
            .short_aside(format!("{clock}{}", view.score()));
        if view.series.is_about_to_begin() {
            return page.with(stack([
                headline("Ready?", Tone::Accent).decoration(),
                caption(view.contest_terms()).optional(),
                caption(status),
            ]));
        }
        let first = view.series.side_of(view.me.unwrap_or(Party::Host));
        page.with(clocks(played, view.sides(), first, context.now))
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
                let again = if view.series.contest.is_on() {
                    READY
                } else {
                    REMATCH
                };
                bindings.extend((asker != view.me).then_some(again));
                bindings.extend((view.series.played.moves_made() > 0).then_some(keys::REVIEW));
            }
            _ if !view.is_my_turn() => {}
            Phase::Setting => {
                bindings.extend([SET_PILES, PROPOSE].into_iter().chain(positions::BINDINGS))
            }
            Phase::Choosing => bindings.extend([keys::GO_FIRST, keys::GO_SECOND]),
            Phase::Playing => bindings.extend(self.picker.bindings(view.position(), None)),
        }
        bindings.extend(view.may_resign().then_some(RESIGN));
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
            (Action::Length, Phase::Setting) => context.open(offer_contests(game.now())),
            (_, Phase::Setting) => {
                if let Some(start) = positions::act(action, game.now(), context) {
                    self.solved(start, context);
                }
            }
            (Action::New, _) => send(Deed::Resign, context),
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
            (Action::Confirm, Phase::Over(_)) => {
                self.drop_an_unseen_clock(context);
                let start = positions::deal(&series.model, context);
                send(Deed::Rematch(start.into()), context);
            }
            (Action::Review, Phase::Over(_)) => {
                let rival = &series.contestant(me.other()).name;
                context.open(Review::against(
                    rival,
                    series.played.clone(),
                    series.side_of(me),
                ));
            }
            _ => {}
        }
    }

    fn deadline(&self) -> Option<Duration> {
        self.view()?.series.played.next_second(self.ticked_at)
    }

    /// The server has no timer, so whoever sees a clock run out asks it to look.
    fn tick(&mut self, context: &mut Context) {
        self.ticked_at = context.now;
        self.drop_an_unseen_clock(context);
        if self.deadline().is_none() {
            send(Deed::CallTime, context);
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
        if let Some(view) = self.view().filter(|view| view.series.contest.is_on()) {
            return view.contest_terms();
        }
        let rules = self.view().map(|view| view.position().rules_text());
        format!(
            "To make it fair, one player sets the piles and the other chooses who starts. They \
             change parts every game. {}",
            rules.unwrap_or_default()
        )
    }

    fn leave_warning(&self, leaving: Action, _context: &Context) -> Option<&'static str> {
        if leaving == Action::New && self.view()?.may_resign() {
            return Some(ASK_TO_RESIGN);
        }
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
