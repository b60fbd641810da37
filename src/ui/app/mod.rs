//! The whole interface as a state machine: events in, effects out.

mod class;
mod frame;
mod input;
mod line;
mod popup;

use std::sync::Arc;
use std::time::Duration;

use super::capabilities::Controls;
use super::cells::Memory;
use super::host::Job;
use super::input::EnterRun;
use super::page::Text;
use super::screen::{Context, Destination, Navigation, Screen};
use super::screens::{self, GradebookScreen};
use super::{Effect, Event, Key};
use crate::ai::{Refusal, Solved, within};
use crate::game::Position;
use crate::learn::SavedGame;

use crate::text::sentence;
use frame::LastFrame;
use popup::Popup;

/// A game and the analysis board can open each other for ever, and each holds its own tables.
/// Past this depth, the oldest screen above home is dropped.
const MAX_SCREENS: usize = 8;

pub struct App {
    /// The stack of screens, which is never empty. The last one is showing.
    screens: Vec<Box<dyn Screen>>,
    /// A student's own screens, while the teacher leads.
    set_aside: Vec<Box<dyn Screen>>,
    /// A student's own game while the teacher leads, so that an assigned level cannot forfeit or
    /// finish it.
    game_set_aside: Option<SavedGame>,
    popup: Option<Popup>,
    context: Context,
    last_frame: LastFrame,
    /// The last preface that had to be shown alone, and was read.
    preface_read: Text,
    too_small: bool,
    enters: EnterRun,
    memory: Memory,
}

impl App {
    pub fn new(start: Destination, context: Context) -> Self {
        let mut app = Self {
            screens: Vec::new(),
            set_aside: Vec::new(),
            game_set_aside: None,
            popup: None,
            context,
            last_frame: LastFrame::default(),
            preface_read: Text::default(),
            too_small: false,
            enters: EnterRun::default(),
            memory: Memory::default(),
        };
        for destination in start.beneath().into_iter().chain([start]) {
            app.screens
                .push(screens::build(destination, &mut app.context));
        }
        app.navigate();
        app
    }

    fn screen(&self) -> &dyn Screen {
        self.screens[self.screens.len() - 1].as_ref()
    }

    fn screen_mut(&mut self) -> &mut dyn Screen {
        self.top().0
    }

    /// The screen that is showing, with the context to hand to it.
    fn top(&mut self) -> (&mut dyn Screen, &mut Context) {
        let last = self.screens.len() - 1;
        (self.screens[last].as_mut(), &mut self.context)
    }

    /// Whether a popup, a preface or a tiny window hides the screen.
    fn is_covered(&self) -> bool {
        self.popup.is_some() || self.shows_preface() || self.too_small
    }

    /// Whether the screen's clocks run. The question before leaving and the list of buttons are too
    /// small to hide a board.
    fn is_in_sight(&self) -> bool {
        matches!(self.popup, None | Some(Popup::Leave(..) | Popup::More))
            && !self.too_small
            && !self.shows_preface()
    }

    /// `now` is the time on a clock that never goes back.
    pub fn handle(&mut self, event: Event, now: Duration) -> Vec<Effect> {
        self.advance_to(now);
        if self.context.history.load() {
            self.show_history();
        }
        let is_hover = event.is_hover();
        match event {
            Event::Key(Key::Ctrl('c')) => self.interrupt(),
            Event::Key(key) => self.press(key),
            Event::Click { column, row } => {
                let action = self.targets().at(column, row);
                self.click(action);
            }
            Event::Tap(control) => self.tap(control),
            Event::Over(control) => {
                let action = self.targets().named(control);
                self.hover(action);
            }
            Event::Edit(edit) => self.edit(&edit),
            Event::Hover { column, row } => {
                let action = self.targets().at(column, row);
                self.hover(action);
            }
            Event::Paste(text) => self.paste(&text),
            Event::Line(line) => self.take_line(&line),
            Event::Tick if self.screen_deadline().is_some_and(|due| due <= now) => {
                let (screen, context) = self.top();
                screen.tick(context);
            }
            Event::Progress(token, done) if token.is_wanted() => {
                if let Some(Popup::Solving { fraction, .. }) = &mut self.popup {
                    *fraction = done;
                }
            }
            Event::Solved(token, result) if token.is_wanted() => {
                let typed_ahead = self.close_solving();
                let is_solved = result.is_ok();
                self.finish_solve(*result);
                // After a refusal, the keys would act on a position that they were not meant for.
                if is_solved {
                    self.press_again(typed_ahead);
                }
            }
            Event::Notice(text) => self.context.notice = Some(text),
            Event::Saving { words, is_saving } => {
                self.context.is_saving = is_saving;
                self.context.notice = Some(words);
            }
            Event::Work(work) => {
                let zone = self.context.history.zone().clone();
                self.context.load(*work, zone);
                self.show_history();
            }
            Event::Class(class) => self.follow(*class),
            Event::Gradebook(book) => self.context.open(GradebookScreen::new(*book)),
            Event::Tick | Event::Progress(..) | Event::Solved(..) => {}
        }
        self.navigate();
        // A reader of lines has no board on which to watch the computer choose its move.
        if self.context.controls == Controls::Lines && self.popup.is_none() {
            let (screen, context) = self.top();
            screen.skip_pause(context);
        }
        self.close_what_gives_answers();
        // Hovering comes in floods, and nothing scrolls for it.
        self.last_frame.is_stale |= !is_hover;
        std::mem::take(&mut self.context.effects)
    }

    fn show_history(&mut self) {
        for screen in &mut self.screens {
            screen.history_changed(&mut self.context);
        }
    }

    fn shows_preface(&self) -> bool {
        self.last_frame.preface.is_some()
    }

    /// Forgets the scroll positions and the preface, which belong to the screen that was on top
    /// before.
    fn forget_the_layout(&mut self) {
        self.memory.forget_places();
        self.last_frame.preface = None;
    }

    fn can_go_back(&self) -> bool {
        self.screens.len() > self.screens_held()
    }

    pub fn is_solving(&self) -> bool {
        matches!(self.popup, Some(Popup::Solving { .. }))
    }

    fn navigate(&mut self) {
        while let Some(navigation) = self.context.navigations.pop_front() {
            match navigation {
                Navigation::GoTo(destination) => {
                    let screen = screens::build(*destination, &mut self.context);
                    self.open(screen);
                }
                Navigation::Open(screen) => self.open(screen),
                Navigation::Close if self.screens.len() == 1 => {}
                Navigation::Close => {
                    self.screens.pop();
                    self.forget_the_layout();
                    let (screen, context) = self.top();
                    screen.resumed(context);
                }
                Navigation::Solve(position) => self.begin_solve(position),
                Navigation::Deliver(solved) => self.finish_solve(Ok(*solved)),
            }
        }
    }

    fn open(&mut self, mut screen: Box<dyn Screen>) {
        if self.screens.len() >= MAX_SCREENS {
            self.screens.remove(self.screens_held());
        }
        if let Some(class) = &self.context.class {
            screen.class_changed(class, &self.context);
        }
        self.screens.push(screen);
        self.forget_the_layout();
    }

    /// A solve that ends before its first report of progress is done here. A longer one becomes a
    /// job.
    fn begin_solve(&mut self, position: Position) {
        match Solved::watched(position.clone(), within(0)) {
            Err(Refusal::Cancelled) => {
                let wanted = Arc::new(());
                self.context
                    .send(Effect::Solve(Job::new(position, &wanted)));
                self.popup = Some(Popup::Solving {
                    fraction: 0.0,
                    _wanted: wanted,
                    typed_ahead: Vec::new(),
                });
            }
            result => self.finish_solve(result),
        }
    }

    fn finish_solve(&mut self, result: Result<Solved, Refusal>) {
        let (screen, context) = self.top();
        match result {
            Ok(solved) => screen.solved(solved, context),
            Err(refusal) => screen.refused(sentence(refusal), context),
        }
    }

    /// When the app next needs [`Event::Tick`] and a frame.
    pub fn deadline(&self) -> Option<Duration> {
        let deadlines = [
            self.screen_deadline(),
            self.motion_end(),
            self.memory
                .timeline
                .end_of_move()
                .filter(|_| self.is_in_a_browser()),
            self.memory.pages.next_turn,
        ];
        deadlines.into_iter().flatten().min()
    }

    /// When a moving board would like another tick and frame. Any number of these may be left out.
    pub fn next_frame(&self) -> Option<Duration> {
        self.memory
            .timeline
            .next_frame()
            .filter(|_| !self.is_in_a_browser())
    }

    fn is_in_a_browser(&self) -> bool {
        self.context.controls == Controls::Buttons
    }

    /// When a moving board comes to rest.
    pub fn motion_end(&self) -> Option<Duration> {
        self.memory.timeline.end()
    }

    fn screen_deadline(&self) -> Option<Duration> {
        self.screen().deadline().filter(|_| self.is_in_sight())
    }

    /// Turns motion off for this run, without changing the saved setting.
    pub fn forbid_motion(&mut self) {
        self.context.is_motion_forbidden = true;
    }

    /// Gives the time since 1970, for the records that the next event saves.
    pub fn set_wall_clock(&mut self, since_1970: Duration) {
        self.context.timestamp = since_1970.as_secs();
    }

    /// Notes that nobody could see the app from its last event until `back_at`.
    pub fn was_away_until(&mut self, back_at: Duration) {
        self.advance(back_at, self.screens.len());
    }

    fn advance_to(&mut self, now: Duration) {
        self.advance(now, self.screens.len() - usize::from(self.is_in_sight()));
    }

    /// Moves the clock on to `now`. The lowest `hidden` screens were out of sight in the meantime.
    fn advance(&mut self, now: Duration, hidden: usize) {
        let passed = now.saturating_sub(self.context.now);
        self.context.now += passed;
        let motion = self.context.motion();
        self.memory.timeline.advance_to(self.context.now, motion);
        for screen in self.screens[..hidden].iter_mut().chain(&mut self.set_aside) {
            screen.was_hidden_for(passed);
        }
    }
}
