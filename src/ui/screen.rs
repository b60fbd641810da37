//! What a screen must do, and what it may ask of the app: other screens, the time, and what the user has saved.

use std::collections::{HashMap, VecDeque};
use std::path::Path;
use std::time::Duration;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use rand::prelude::*;

use super::Effect;
use super::capabilities::Controls;
use super::host::{Files, Turns};
use super::input::{Action, Binding, Field, Picker};
use super::page::Page;
use crate::ai::{SeededRng, Solved, SolvedGame};
use crate::class::{
    Activity, Allowance, Challenge, Order, Request, RoomKind, Snapshot, StudentView, Subject,
    WorkProgress,
};
use crate::game::{ParseError, Player, Position};
use crate::learn::drill::Sprint;
use crate::learn::ladder::Level;
use crate::learn::lesson::Lesson;
use crate::learn::path::{self, Stop};
use crate::learn::puzzle::PuzzlePlan;
use crate::learn::train::SittingPlan;
use crate::learn::{
    Conditions, Match, ProgressStore, Record, SavedGame, Score, Standing, Stats, Update, Work,
    local_day,
};
use crate::play::{Motion, Reveal, Rival, Settings, Starter};
use crate::text::{join, sentence};

pub trait Screen: Send {
    /// What the screen shows now. Making the page changes no state.
    fn page(&self, context: &Context) -> Page<'_>;

    /// The keys that work now, most useful first. Help, back and quit are added to them.
    fn bindings(&self) -> Vec<Binding>;

    fn act(&mut self, action: Action, context: &mut Context);

    /// Brings the cursor to an entry of a list, which the mouse is over or which has scrolled into view.
    fn highlight(&mut self, _index: usize, _context: &Context) {}

    /// A few sentences for the top of the help.
    fn about(&self) -> String;

    /// What the user is doing and how it is going, in a few words for a teacher's roster.
    fn activity(&self, context: &Context) -> String {
        self.page(context).full_title()
    }

    /// How far the user is through work that has steps, for a teacher's roster.
    fn work_progress(&self, _context: &Context) -> Option<WorkProgress> {
        None
    }

    /// What a teacher sees when watching this user. `None` if the screen has no board.
    fn student_view(&self) -> Option<StudentView> {
        None
    }

    /// Whether the screen tells the winning move of any position, so that a teacher may close it.
    fn gives_answers(&self) -> bool {
        false
    }

    /// The text field that typing goes to.
    fn field(&mut self) -> Option<&mut Field> {
        None
    }

    /// The cursor on the board, while a move is being chosen.
    fn picker(&mut self) -> Option<&mut Picker> {
        None
    }

    /// Called when the text in the field has changed.
    fn edited(&mut self, _context: &mut Context) {}

    /// Called for a letter that is neither a key of this screen nor text for a field.
    fn stray_letter_typed(&mut self) {}

    /// When [`Self::tick`] is next due. `None` lets the program sleep until there is input.
    fn deadline(&self) -> Option<Duration> {
        None
    }

    fn tick(&mut self, _context: &mut Context) {}

    /// Called for time that went by under a popup or another screen, or while suspended.
    fn was_hidden_for(&mut self, _time: Duration) {}

    /// Ends a pause early, because a key was pressed or the page is told in lines. Returns whether there was one.
    fn skip_pause(&mut self, _context: &mut Context) -> bool {
        false
    }

    /// Whether the board only plays itself for show, so that no key is spent on skipping its moves.
    fn is_a_demo(&self) -> bool {
        false
    }

    /// The answer to [`Context::solve`].
    fn solved(&mut self, _solved: Solved, _context: &mut Context) {}

    fn refused(&mut self, reason: String, context: &mut Context) {
        context.notice = Some(reason);
    }

    /// Called when the screen above this one has closed.
    fn resumed(&mut self, _context: &mut Context) {}

    /// Called on every screen when there are records that it has not seen: those of earlier runs,
    /// of another window, or of work that a teacher set.
    fn history_changed(&mut self, _context: &mut Context) {}

    /// The question to ask first, if the action `leaving` would lose something.
    fn leave_warning(&self, _leaving: Action, _context: &Context) -> Option<&'static str> {
        None
    }

    /// Called on every screen when the class changes, and on each screen that opens in a class.
    fn class_changed(&mut self, _class: &Snapshot, _context: &Context) {}
}

/// The state that all screens share. It is their only access to time, randomness and files.
pub struct Context {
    /// The time on a steady clock, for durations and deadlines.
    pub now: Duration,
    /// The wall clock in seconds since 1970, for records.
    pub timestamp: u64,
    pub rng: SeededRng,
    pub settings: Settings,
    /// Whether a flag or the terminal rules motion out, whatever the settings say.
    pub is_motion_forbidden: bool,
    pub(super) controls: Controls,
    /// Whether a browser's tap has come since the last key.
    pub(super) is_by_touch: bool,
    pub history: History,
    /// The game to continue. [`ProgressStore::update`] changes it.
    pub unfinished: Option<SavedGame>,
    /// False while saving fails. Nothing may then be called saved or kept.
    pub is_saving: bool,
    /// The scores of the games that are not saved: those between two people or two computers.
    pub unsaved_scores: HashMap<Rival, Score>,
    /// A message that is shown until the next key.
    pub notice: Option<String>,
    /// The notes on files that have been shown.
    notes_shown: Vec<String>,
    /// The latest state of the class, if the app is part of one.
    pub class: Option<Snapshot>,
    /// The queue for work that can outlast a frame. All the apps of a class share one.
    pub turns: Turns,
    pub(super) files: Box<dyn Files>,
    /// The base folder for paths in a continued game that names a file, and in every screen over
    /// it.
    pub(super) game_folder: Option<String>,
    pub(super) navigations: VecDeque<Navigation>,
    pub(super) effects: Vec<Effect>,
}

impl Context {
    /// `since_1970` is the wall clock. The steady clock starts at zero.
    pub fn new(since_1970: Duration, seed: u64, settings: Settings, files: Box<dyn Files>) -> Self {
        Self {
            now: Duration::ZERO,
            timestamp: since_1970.as_secs(),
            rng: SeededRng::seed_from_u64(seed),
            settings,
            is_motion_forbidden: false,
            controls: Controls::Footer,
            is_by_touch: false,
            history: History::of(Vec::new(), TimeZone::UTC),
            unfinished: None,
            is_saving: true,
            unsaved_scores: HashMap::new(),
            notice: None,
            notes_shown: Vec::new(),
            class: None,
            turns: Turns::default(),
            files,
            game_folder: None,
            navigations: Default::default(),
            effects: Vec::new(),
        }
    }

    /// Replaces the history, the game to continue and the settings with the user's saved work.
    pub fn load(&mut self, work: Work, zone: TimeZone) {
        self.history = History::of(work.records, zone);
        self.unfinished = work.unfinished;
        self.settings = work.settings;
    }

    /// Opens a screen over this one.
    pub fn go_to(&mut self, destination: Destination) {
        self.navigations
            .push_back(Navigation::GoTo(Box::new(destination)));
    }

    /// Opens a screen in place of this one.
    pub fn replace_with(&mut self, destination: Destination) {
        self.close();
        self.go_to(destination);
    }

    /// Opens a dialog that belongs to this screen.
    pub fn open(&mut self, screen: impl Screen + 'static) {
        self.navigations
            .push_back(Navigation::Open(Box::new(screen)));
    }

    pub fn close(&mut self) {
        self.navigations.push_back(Navigation::Close);
    }

    /// Starts a solve. The top screen then gets [`Screen::solved`] or [`Screen::refused`].
    pub fn solve(&mut self, position: Position) {
        self.navigations.push_back(Navigation::Solve(position));
    }

    /// Closes this screen, and hands `solved` to the one beneath.
    pub fn deliver(&mut self, solved: Solved) {
        self.navigations
            .extend([Navigation::Close, Navigation::Deliver(Box::new(solved))]);
    }

    /// Parses a typed position, and refuses one that is too large for a board.
    pub fn read_position(&self, text: &str) -> Result<Position, ParseError> {
        let folder = Path::new(self.game_folder.as_deref().unwrap_or_default());
        let load = |path: &str| self.files.text(&folder.join(path).to_string_lossy());
        Position::parse_with(text, load)?.fit_for_play()
    }

    /// The base folder for paths in the positions on screen.
    pub fn folder(&self) -> Option<String> {
        self.game_folder.clone().or_else(|| self.files.folder())
    }

    /// Shows what was skipped or guessed in reading the position's files, the first time only.
    pub fn tell_notes(&mut self, position: &Position) {
        let mut notes = position.notes();
        notes.retain(|note| !self.notes_shown.iter().any(|told| told == note));
        if !notes.is_empty() {
            self.notice = Some(join(notes.iter().map(sentence), " "));
            self.notes_shown.extend(notes.into_iter().map(String::from));
        }
    }

    /// Returns the random generator and seeds a new one, so that a seed deals the same here as in
    /// plain mode.
    pub fn fork_rng(&mut self) -> SeededRng {
        let next = SeededRng::seed_from_u64(self.rng.clone().random());
        std::mem::replace(&mut self.rng, next)
    }

    pub fn motion(&self) -> Motion {
        if self.is_motion_forbidden {
            Motion::Off
        } else {
            self.settings.motion
        }
    }

    /// Whether the user is told the pages in lines, and so cannot watch a clock.
    pub fn is_in_lines(&self) -> bool {
        self.controls == Controls::Lines
    }

    pub fn today(&self) -> Date {
        local_day(self.timestamp, self.history.zone())
    }

    pub fn send(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub fn order(&mut self, order: Order) {
        self.send(Effect::Order(order));
    }

    pub fn request(&mut self, request: Request) {
        self.send(Effect::Request(request));
    }

    /// What the teacher has sent this student to.
    pub fn assignment(&self) -> Option<&Subject> {
        match &self.class.as_ref()?.room.activity {
            Activity::Assigned(assignment) => Some(&assignment.subject),
            _ => None,
        }
    }

    /// The help that games may give. An assignment comes with its own.
    pub fn allowance(&self) -> Allowance {
        match &self.class {
            Some(class) if self.assignment().is_none() => class.allowance,
            _ => Allowance::EVERYTHING,
        }
    }

    /// Changes the settings, now and for the next run.
    pub fn remember(&mut self, settings: Settings) {
        if settings != self.settings {
            self.settings = settings.clone();
            self.update(Update::Settings(settings.into()));
        }
    }
}

impl ProgressStore for Context {
    fn timestamp(&self) -> u64 {
        self.timestamp
    }

    fn unfinished(&self) -> Option<&SavedGame> {
        self.unfinished.as_ref()
    }

    fn update(&mut self, update: Update) {
        if let Some(record) = update.record() {
            self.history.add(record.clone());
        }
        update.apply_to(&mut self.unfinished);
        self.effects.push(Effect::Save(update));
    }
}

/// A change to the stack of screens, made once the current call returns.
pub(super) enum Navigation {
    GoTo(Box<Destination>),
    Open(Box<dyn Screen>),
    Close,
    Solve(Position),
    Deliver(Box<Solved>),
}

/// A screen to start, as plain data, so that no screen need import another.
pub enum Destination {
    Home,
    Setup,
    Play {
        start: Solved,
        rival: Rival,
        starter: Starter,
        /// `None` for the view that the player is used to in this game.
        reveal: Option<Reveal>,
    },
    /// A game on the clock, or the first game of a match.
    Contest(Match),
    /// A game or a level that already has moves in it.
    Resume {
        game: SolvedGame,
        /// `None` while who starts is still to be chosen.
        you: Option<Player>,
        conditions: Conditions,
    },
    /// A finished game, which must have at least one move.
    Review(Match),
    /// The list of lessons and levels.
    Path,
    /// The try that is under way at this level, or else a fresh one.
    Level(&'static Level),
    /// A fresh try, with this much help.
    Try(&'static Level, Reveal),
    /// The kinds of puzzle, and the match on the clock.
    Challenges,
    Daily(Date),
    Puzzles(PuzzlePlan),
    Rush,
    Explore(Solved),
    /// Every game, to look at and to play.
    Gallery,
    /// The rule editor, which leads to a game.
    /// The rule editor, and the rule that it suggests in place of its first example.
    OwnRule(Option<String>),
    Lesson(Lesson),
    /// A lesson that a loss has led to. It leads back to the player's place on the path.
    Remedy(&'static Lesson),
    /// One step of a lesson, by its index, with no way on to the next.
    Step(Lesson, usize),
    /// The ways to train.
    Training,
    /// The list of drills.
    Drills,
    Sprint(Sprint),
    Train(SittingPlan),
    /// The table of XOR, and how well each cell is known.
    Map,
    Progress,
    /// The choice of who can join, which leads to a room of this kind.
    WhoCanJoin(RoomKind),
    Presenter,
    /// The teacher's console.
    Console,
    /// Where someone waits for a seat, and whether the teacher can see them there.
    Door {
        challenge: Challenge,
        has_console: bool,
    },
}

impl Destination {
    /// A game in the view that the player is used to.
    pub fn play(start: Solved, rival: Rival, starter: Starter) -> Self {
        Self::Play {
            start,
            rival,
            starter,
            reveal: None,
        }
    }

    pub fn of_stop(stop: Stop) -> Self {
        match stop {
            Stop::Lesson(name) => Self::Lesson(path::lesson(name).clone()),
            Stop::Level(level) => Self::Level(level),
        }
    }

    /// `game` is `saved`, replayed.
    pub fn resume(game: SolvedGame, saved: &SavedGame) -> Self {
        Self::Resume {
            game,
            you: saved.you(),
            conditions: saved.conditions.clone(),
        }
    }

    /// What lies beneath this screen when an app opens on it, lowest first.
    pub(super) fn beneath(&self) -> Vec<Self> {
        match self {
            Self::Home
            | Self::Console
            | Self::Presenter
            | Self::WhoCanJoin(_)
            | Self::Door { .. } => Vec::new(),
            Self::Train(SittingPlan::Drill(_)) | Self::Sprint(_) => vec![Self::Home, Self::Drills],
            Self::Daily(_) | Self::Puzzles(_) | Self::Rush => vec![Self::Home, Self::Challenges],
            Self::Lesson(_) | Self::Level(_) | Self::Try(..) => vec![Self::Home, Self::Path],
            _ => vec![Self::Home],
        }
    }
}

/// The user's records. Those of earlier runs may be read after the first frame, so that no length
/// of history can slow the start.
pub struct History {
    /// Oldest first.
    records: Vec<Record>,
    standing: Standing,
    /// Reads the records. `None` once they have been read.
    read: Option<Box<dyn FnOnce() -> Vec<Record> + Send>>,
}

impl History {
    /// The user's days are those of `zone`.
    pub fn of(records: Vec<Record>, zone: TimeZone) -> Self {
        Self {
            standing: Standing::of(&records, zone),
            records,
            read: None,
        }
    }

    /// `read` is called at the app's first event, or sooner if a screen cannot do without it.
    pub fn lazy(read: impl FnOnce() -> Vec<Record> + Send + 'static, zone: TimeZone) -> Self {
        Self {
            read: Some(Box::new(read)),
            ..Self::of(Vec::new(), zone)
        }
    }

    pub fn zone(&self) -> &TimeZone {
        &self.standing.zone
    }

    pub fn stats(&mut self, today: Date) -> Stats {
        self.load();
        Stats::of(&self.records, &self.standing, today)
    }

    pub fn records(&mut self) -> &[Record] {
        self.load();
        &self.records
    }

    pub fn standing(&mut self) -> &Standing {
        self.load();
        &self.standing
    }

    pub fn standing_if_known(&self) -> Option<&Standing> {
        self.read.is_none().then_some(&self.standing)
    }

    pub(super) fn add(&mut self, record: Record) {
        self.load();
        self.standing.note(&record);
        self.records.push(record);
    }

    /// Reads the records if that is still to be done, and returns whether it was.
    pub(super) fn load(&mut self) -> bool {
        let Some(read) = self.read.take() else {
            return false;
        };
        *self = Self::of(read(), self.zone().clone());
        true
    }
}
