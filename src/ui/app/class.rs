//! An app that is part of a class: it follows the teacher, and tells them how its student is doing.

use super::App;
use super::popup::Popup;
use crate::class::{
    Activity, Doing, Led, Phase, Request, RoomKind, Seat, Snapshot, StudentView, Viewpoint,
    VoteStage,
};
use crate::learn::{ProgressStore, Update};
use crate::play::Motion;
use crate::ui::Effect;
use crate::ui::input::Action;
use crate::ui::screens::{self, Following, Paused, Projector, SeriesScreen, assigned};

const NOT_YOUR_TURN: &str = "It is not your turn yet. Wait for the other player to move.";
const NEXT_GAME: &str = "The next game is beginning, so the review is closed.";
const ANSWERS_HIDDEN: &str =
    "The teacher has hidden the answers, so analysis and review are closed.";

impl App {
    /// `None` unless this is a student's app.
    pub(super) fn seat(&self) -> Option<&Seat> {
        self.context.class.as_ref()?.me.as_ref()
    }

    pub(super) fn has_a_seat_number(&self) -> bool {
        let class = self.context.class.as_ref();
        class.is_some_and(|class| class.kind() == RoomKind::Class && class.is_for_a_student())
    }

    /// Whether the app shows just what every other spectator's does.
    pub fn only_watches(&self) -> bool {
        let class = self.context.class.as_ref();
        let game = class
            .filter(|class| class.is_spectator())
            .and_then(|class| class.room.activity.game());
        game.is_some_and(|game| self.memory.timeline.is_at_rest_with(game.game()))
            && self.screens.len() == 1
            && self.popup.is_none()
            && self.context.notice.is_none()
            && self.context.settings.motion == Motion::default()
    }

    /// The number opens the seat, so it is shown only until the next key.
    pub(super) fn show_seat_number(&mut self) {
        let hiding = if self.context.controls.is_a_terminal() {
            " Any key hides this."
        } else {
            ""
        };
        let words = |seat: &Seat| {
            let (number, login) = (seat.number, seat.login());
            format!("Your seat number is {number}, so your login is {login}.{hiding}")
        };
        self.context.notice = self.seat().map(words);
    }

    fn led(&self) -> Led {
        self.context.class.as_ref().map_or(Led::Not, Snapshot::led)
    }

    fn is_paused(&self) -> bool {
        self.context.class.as_ref().is_some_and(Snapshot::pauses_me)
    }

    /// Why the class's activity takes no move from this student now, if it does not.
    pub(super) fn why_no_move(&self) -> Option<&'static str> {
        let (class, seat) = (self.context.class.as_ref()?, self.seat()?);
        Some(match (&class.room.activity, class.my_pair()) {
            _ if self.is_paused() => "The teacher has paused the class, so you cannot move yet.",
            (Activity::Demonstrate(_) | Activity::Series(_), _) if class.my_party().is_none() => {
                "You cannot move, because you are watching this game."
            }
            (Activity::Series(series), _) if series.phase == Phase::Playing => NOT_YOUR_TURN,
            (Activity::Vote(vote), _) if vote.game.position().is_over() => {
                "The game is over, so there is no move to vote for."
            }
            (Activity::Vote(vote), _) if vote.stage != VoteStage::Open => {
                "Voting is closed, so that vote does not count. Wait for the next vote."
            }
            (_, Some(pair)) if pair.played.position().is_over() => {
                "This game is over. To play again, type rematch."
            }
            (_, Some(pair)) if pair.side_of(seat.id) != Some(pair.to_move()) => NOT_YOUR_TURN,
            _ => return None,
        })
    }

    /// How many screens, from the lowest, cannot be left by going back.
    pub(super) fn screens_held(&self) -> usize {
        match self.led() {
            _ if self.is_paused() => self.screens.len(),
            Led::ToWork(_) => 2,
            Led::Not | Led::AsProjector | Led::InActivity | Led::InSeries => 1,
        }
    }

    pub(super) fn follow(&mut self, class: Snapshot) {
        let (was_led, was_paused) = (self.led(), self.is_paused());
        let before = self.context.class.replace(class.clone());
        if was_led == Led::Not && class.led() != Led::Not {
            self.set_game_aside(before.is_none());
        }
        // Nobody need press a key in an activity, so a notice could cover it for good.
        let is_new =
            |before: Snapshot| before.room.round != class.room.round || was_led != class.led();
        if class.viewpoint != Viewpoint::Teacher && before.is_some_and(is_new) {
            self.context.notice = None;
        }
        if (class.led(), class.pauses_me()) != (was_led, was_paused) {
            self.popup = None;
            self.forget_the_layout();
            if was_paused {
                self.screens.pop();
            }
            if class.led() != was_led {
                self.change_screens(was_led, &class);
            }
            if class.pauses_me() {
                self.screens.push(Box::new(Paused));
            }
        }
        for screen in self.screens.iter_mut().chain(&mut self.set_aside) {
            screen.class_changed(&class, &self.context);
        }
        if class.awaits_the_computer()
            && let Some(request) = class.computer_move(&mut self.context.rng)
        {
            self.context.request(request);
        }
    }

    /// The game stays on the disk until another takes its place. A student who joins with a try at
    /// the set work goes on with that try.
    fn set_game_aside(&mut self, is_joining: bool) {
        let level = self
            .context
            .unfinished()
            .and_then(|it| it.conditions.level());
        let work_and_level = self.context.assignment().zip(level);
        if !(is_joining && work_and_level.is_some_and(|(work, level)| work.includes(level))) {
            self.game_set_aside = self.context.unfinished.take();
        }
    }

    /// A student's own screens wait, as they were, until the class is free again.
    fn change_screens(&mut self, was_led: Led, class: &Snapshot) {
        let before = std::mem::take(&mut self.screens);
        if was_led == Led::Not {
            self.set_aside = before;
        }
        match class.led() {
            Led::Not => {
                self.screens = std::mem::take(&mut self.set_aside);
                if let Some(game) = self.game_set_aside.take() {
                    self.context.update(Update::Keep(game.into()));
                }
                self.show_history();
            }
            Led::AsProjector => self.screens.push(Box::new(Projector::default())),
            Led::InSeries => self.screens.push(Box::new(SeriesScreen::default())),
            Led::InActivity | Led::ToWork(_) => self.screens.push(Box::new(Following::default())),
        }
        if let Some(work) = assigned(class, &mut self.context) {
            self.screens.push(screens::build(work, &mut self.context));
        }
        self.navigate();
    }

    pub(super) fn close_what_gives_answers(&mut self) {
        if self.seat().is_none() || self.context.allowance().shows_answers() {
            return;
        }
        let Some(first) = self
            .screens
            .iter()
            .position(|screen| screen.gives_answers())
        else {
            return;
        };
        let kept = self.screens.len() - usize::from(self.is_paused());
        self.screens.drain(first..kept);
        self.popup = None;
        let reason = if self.led() == Led::InSeries {
            NEXT_GAME
        } else {
            ANSWERS_HIDDEN
        };
        self.context.notice = Some(reason.into());
    }

    /// Quits with no question, except at a console, where that would end the class.
    pub(super) fn interrupt(&mut self) {
        let class = self.context.class.as_ref();
        let is_a_console = class.is_some_and(|class| {
            class.viewpoint == Viewpoint::Teacher && class.kind() == RoomKind::Class
        });
        match self.question_before(Action::Quit).filter(|_| is_a_console) {
            Some(question) => self.popup = Some(Popup::Leave(Action::Quit, question)),
            None => self.context.send(Effect::Quit),
        }
    }

    /// The index of the student's screen, not counting the one that covers it during a pause.
    fn screen_in_use(&self) -> usize {
        self.screens.len() - 1 - usize::from(self.is_paused())
    }

    /// The round, and the student's entry in the teacher's roster. `None` until the first snapshot
    /// of the class.
    pub fn doing(&self) -> Option<(u64, Doing)> {
        let index = match self.led() {
            // Any screen that a student opens over an assignment is part of that assignment.
            Led::ToWork(_) => self.screen_in_use().min(1),
            _ => self.screen_in_use(),
        };
        let doing = Doing {
            words: self.screens[index].activity(&self.context),
            work_progress: self.screens[index].work_progress(&self.context),
        };
        Some((self.context.class.as_ref()?.room.round, doing))
    }

    /// What to send the teacher, if they are looking.
    pub fn student_view(&self) -> Option<Request> {
        self.context
            .class
            .as_ref()
            .filter(|class| class.watches_me())?;
        let screen = &self.screens[self.screen_in_use()];
        let student_view = screen.student_view().unwrap_or_else(|| StudentView {
            words: screen.activity(&self.context),
            ..StudentView::default()
        });
        Some(Request::Show(Box::new(student_view)))
    }
}
