//! The home screen: what a person comes for, and how far they have come in each.

use std::cell::OnceCell;

use jiff::civil::Date;
use rand::SeedableRng;

use super::class::destination;
use super::daily::marks;
use super::dialogs::Menu;
use crate::ai::{SeededRng, Solved, SolvedGame};
use crate::class::{Homework, RoomKind, Snapshot, Subject, short_name};
use crate::game::REGISTRY;
use crate::learn::daily::{self, POSITIONS};
use crate::learn::ladder::MAX_STARS;
use crate::learn::path::stops;
use crate::learn::train::{Fact, FactStep, Unit};
use crate::learn::{SavedGame, Score, Standing};
use crate::play::{Motion, Reveal, Rival, Settings, Starter, examples};
use crate::text::sentence;
use crate::ui::input::{Action, Binding, bind, keys, moved_entry};
use crate::ui::page::{
    Block, Cell, ColumnKind, Page, Picture, Scene, Spread, Table, Telling, Text, Tone, Toned,
    board, caption, description, group, headline, nothing, picture, side_by_side, stack,
};
use crate::ui::screen::{Context, Screen};
use crate::ui::{Destination, Key};

/// Room for the longest note on progress, so that the menu stays still as they arrive.
const PROGRESS_WIDTH: u16 = 18;

const MOTION: Binding = bind(Key::Char('m'), Action::Motion)
    .named("animations", "Turn the animations off or on")
    .hidden();

pub struct Home {
    chosen: HomeEntry,
    /// `None` while the records are still being read.
    standing: Option<Standing>,
    today: Date,
    unfinished: Option<SavedGame>,
    /// The unfinished game's board, where that is quick to make.
    unfinished_board: OnceCell<Option<SolvedGame>>,
    /// What Play starts: the first game until the computer has been beaten, and then fresh piles.
    next_game: SolvedGame,
    is_a_seat: bool,
    /// All that the teacher has set, whether or not it is done.
    homework: Vec<Homework>,
}

impl Home {
    pub fn new(context: &Context) -> Self {
        let mut home = Self {
            chosen: HomeEntry::Play,
            standing: None,
            today: context.today(),
            unfinished: None,
            unfinished_board: OnceCell::new(),
            next_game: SolvedGame::new(examples::first_game()),
            is_a_seat: false,
            homework: Vec::new(),
        };
        home.refresh(context);
        home
    }

    fn refresh(&mut self, context: &Context) {
        self.today = context.today();
        self.standing = context.history.standing_if_known().cloned();
        if self.unfinished != context.unfinished {
            self.unfinished = context.unfinished.clone();
            self.unfinished_board.take();
            if self.unfinished.is_some() {
                self.chosen = HomeEntry::Continue;
            }
        }
        self.keep_the_cursor_in_view();
        let wins = self
            .standing
            .as_ref()
            .map_or(0, |it| it.score(Rival::PERFECT).ours);
        // This has its own generator, so that it does not change what a seed deals.
        let mut rng = SeededRng::seed_from_u64(context.timestamp);
        if wins > 0 {
            self.next_game = SolvedGame::new(examples::fresh_game(&mut rng));
        }
    }

    /// The homework that is still to do, oldest first.
    fn homework_to_do(&self) -> impl Iterator<Item = &Subject> {
        let is_to_do = |piece: &&Homework| {
            self.standing
                .as_ref()
                .is_some_and(|it| !piece.is_done_in(it))
        };
        self.homework
            .iter()
            .filter(is_to_do)
            .map(|piece| &piece.subject)
    }

    fn open_homework(&self, context: &mut Context) {
        let go_to = |subject: Subject| {
            move |context: &mut Context| {
                let work = destination(&subject, context);
                context.go_to(work);
            }
        };
        match &Vec::from_iter(self.homework_to_do().cloned())[..] {
            [only] => go_to(only.clone())(context),
            several => {
                let mut menu = Menu::new("Homework");
                for subject in several {
                    menu.add(subject.title(), subject.words(), go_to(subject.clone()));
                }
                context.open(menu);
            }
        }
    }

    /// Takes the cursor off an entry that has gone.
    fn keep_the_cursor_in_view(&mut self) {
        if !self.entries().contains(&self.chosen) {
            self.chosen = HomeEntry::Play;
        }
    }

    fn entries(&self) -> Vec<HomeEntry> {
        let mut entries = Vec::from(HomeEntry::ALL);
        entries.retain(|entry| match entry {
            HomeEntry::Continue => self.unfinished.is_some(),
            HomeEntry::Homework => self.homework_to_do().next().is_some(),
            HomeEntry::Friend | HomeEntry::Teach => !self.is_a_seat,
            _ => true,
        });
        entries
    }

    fn cursor(&self) -> usize {
        self.entries()
            .iter()
            .position(|&entry| entry == self.chosen)
            .unwrap_or(0)
    }

    fn open(&self, context: &mut Context) {
        context.go_to(match self.chosen {
            HomeEntry::Continue => return self.continue_game(context),
            HomeEntry::Play => {
                Destination::play(self.next_game.start(), Rival::PERFECT, Starter::Me)
            }
            HomeEntry::Learn => Destination::Path,
            HomeEntry::Puzzles => Destination::Challenges,
            HomeEntry::Train => Destination::Training,
            HomeEntry::Games => Destination::Gallery,
            HomeEntry::Homework => return self.open_homework(context),
            HomeEntry::Friend => Destination::WhoCanJoin(RoomKind::Game),
            HomeEntry::Teach => return context.open(ways_to_teach()),
        });
    }

    /// Solves the saved game's start. [`Screen::solved`] then replays and opens the game.
    fn continue_game(&self, context: &mut Context) {
        let Some(saved) = &self.unfinished else {
            return;
        };
        match saved.start(|path| context.files.text(path)) {
            Ok(start) => context.solve(start),
            Err(reason) => context.notice = Some(sentence(reason)),
        }
    }

    /// How far the person has come in an entry.
    fn progress(&self, entry: HomeEntry) -> Option<Text> {
        let standing = self.standing.as_ref();
        Some(match entry {
            HomeEntry::Continue => {
                format!("move {}", self.unfinished.as_ref()?.moves_made() + 1).muted()
            }
            HomeEntry::Play => match standing?.score(Rival::PERFECT) {
                Score { ours: 0, theirs: 0 } => return None,
                Score { ours, theirs } => format!("won {ours}, lost {theirs}").muted(),
            },
            HomeEntry::Learn => {
                let standing = standing?;
                match stops().filter(|&stop| standing.has_done(stop)).count() {
                    0 if standing.last_stops() == [None, None] => return None,
                    0 => "begun".muted(),
                    done => format!("{done} of {} done", stops().count()).muted(),
                }
            }
            HomeEntry::Puzzles => self.daily_progress(standing?),
            HomeEntry::Train => self.training_progress(standing?),
            HomeEntry::Homework => format!("{} to do", self.homework_to_do().count()).starred(),
            HomeEntry::Games | HomeEntry::Friend | HomeEntry::Teach => return None,
        })
    }

    fn daily_progress(&self, standing: &Standing) -> Text {
        let marks = standing.calendar.marks(self.today);
        let state = match marks.len() {
            0 => None,
            POSITIONS => Some(format!("{}/{POSITIONS}", daily::score(marks))),
            _ => Some("begun".into()),
        };
        match (state, standing.calendar.streak(self.today)) {
            (state, 0) => state.unwrap_or_default().muted(),
            (None, days) => format!("streak {days}").starred(),
            (Some(state), days) => format!("{state}, streak {days}").starred(),
        }
    }

    fn training_progress(&self, standing: &Standing) -> Text {
        let is_new = standing.mastery.count(FactStep::New) == Fact::COUNT;
        match standing.mastery.goal() {
            _ if standing.calendar.has_trained(self.today) => "done today".muted(),
            _ if is_new => Text::default(),
            Some(unit) => format!("unit {} of {}", unit.number(), Unit::COUNT).starred(),
            None => "ready for today".starred(),
        }
    }

    fn illustration(&self) -> Block<'_> {
        let over_words = |picture: Block<'static>, words: Text| stack([picture, caption(words)]);
        match (self.chosen, &self.standing) {
            (HomeEntry::Continue, _) => {
                // A game on the clock must not be studied while its clock is stopped.
                let saved = self
                    .unfinished
                    .as_ref()
                    .filter(|it| it.conditions.contest.clock.is_none());
                let replay = || saved?.replay_at_once();
                let game = self.unfinished_board.get_or_init(replay).as_ref();
                game.map_or(headline("...", Tone::Accent), piles)
            }
            (HomeEntry::Play, _) => piles(&self.next_game),
            (HomeEntry::Learn, Some(standing)) => over_words(
                picture(Picture::Stars(MAX_STARS, Vec::new())),
                format!("Next: {}", standing.next_stop().title()).into(),
            ),
            (HomeEntry::Puzzles, Some(standing)) => {
                let date = headline(self.today.strftime("%-d %b").to_string(), Tone::Accent);
                over_words(date, marks(standing.calendar.marks(self.today), " "))
            }
            (HomeEntry::Train, Some(standing)) => {
                let mastery = &standing.mastery;
                let mut share = Table::data([ColumnKind::Meter]);
                share.add([Cell::Meter(mastery.share_of_the_table(), Tone::Good)]);
                let words = format!("Next: {}", mastery.goal_name());
                over_words(
                    group([headline("xor", Tone::Accent), share.into()]),
                    words.into(),
                )
            }
            (HomeEntry::Learn | HomeEntry::Puzzles | HomeEntry::Train, None) => nothing(),
            (HomeEntry::Games, _) => {
                let count = headline(REGISTRY.len().to_string(), Tone::Accent);
                over_words(count, "games".into())
            }
            (HomeEntry::Homework, _) => over_words(
                headline("to do", Tone::Accent),
                Text::lines(self.homework_to_do().map(Subject::title)),
            ),
            (HomeEntry::Friend, _) => headline("1 v 1", Tone::Accent),
            (HomeEntry::Teach, _) => headline("class", Tone::Accent),
        }
    }
}

fn piles(game: &SolvedGame) -> Block<'_> {
    board(Scene::new(game, Reveal::None), Telling::Still)
}

fn ways_to_teach() -> Menu {
    let mut menu = Menu::new("Teach");
    for (kind, name, about) in [
        (
            RoomKind::Show,
            "Show a board",
            "Everyone who joins watches your board, and can vote on a move. Nothing is saved.",
        ),
        (
            RoomKind::Class,
            "Hold a class",
            "Each student gets a seat that keeps their work. You lead votes, pairs, quizzes and lessons.",
        ),
    ] {
        menu.add(name, about, move |context| {
            context.go_to(Destination::WhoCanJoin(kind))
        });
    }
    menu
}

fn switch_motion(context: &mut Context) {
    let (motion, news) = match context.settings.motion {
        Motion::On => (Motion::Off, "Animations are off."),
        Motion::Off if context.is_motion_forbidden => (
            Motion::On,
            "Animations will be on next time. They are off for this run.",
        ),
        Motion::Off => (Motion::On, "Animations are on."),
    };
    context.remember(Settings {
        motion,
        ..context.settings.clone()
    });
    context.notice = Some(news.into());
}

impl Screen for Home {
    fn page(&self, context: &Context) -> Page<'_> {
        use ColumnKind::{Changing, Key, Words};
        // Progress is left out rather than cut, since half a number is a wrong one.
        let mut menu = Table::menu(
            [
                Key.into(),
                Words.into(),
                Changing(PROGRESS_WIDTH).optional(),
            ],
            self.cursor(),
        );
        for entry in self.entries() {
            menu.add([
                entry.key().muted(),
                entry.name().into(),
                self.progress(entry).into(),
            ])
            .about = entry.about().into();
        }
        let seat = context.class.as_ref().and_then(|class| class.me.as_ref());
        Page::new("")
            .aside(seat.map(|seat| short_name(&seat.name).plain().only_on_screen()))
            .spread(Spread::Wide)
            .with(picture(Picture::Logo).decoration())
            .with(side_by_side([menu.into(), self.illustration().preview()]))
            .with(description(self.chosen.about()).optional())
    }

    fn bindings(&self) -> Vec<Binding> {
        let enter = keys::ENTER.named(self.chosen.verb(), "Open this entry");
        let shortcuts = self.entries().into_iter();
        let shortcuts = shortcuts.map(|entry| keys::shortcut(entry.key(), entry.name()));
        Vec::from_iter(
            [enter, keys::UP_DOWN]
                .into_iter()
                .chain(shortcuts)
                .chain([MOTION]),
        )
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        // The screen may have been left open overnight.
        self.today = context.today();
        self.chosen = moved_entry(self.chosen, &self.entries(), action);
        match action {
            Action::Shortcut(key) => {
                let entry = self.entries().into_iter().find(|entry| entry.key() == key);
                self.chosen = entry.unwrap_or(self.chosen);
                self.open(context);
            }
            Action::Motion => switch_motion(context),
            Action::Choose(_) | Action::Confirm => self.open(context),
            _ => {}
        }
    }

    fn highlight(&mut self, index: usize, _context: &Context) {
        self.chosen = moved_entry(self.chosen, &self.entries(), Action::Choose(index));
    }

    fn solved(&mut self, start: Solved, context: &mut Context) {
        let Some(saved) = &self.unfinished else {
            return;
        };
        match saved.replay(start) {
            Ok(game) => context.go_to(Destination::resume(game, saved)),
            Err(reason) => context.notice = Some(sentence(reason)),
        }
    }

    fn resumed(&mut self, context: &mut Context) {
        context.game_folder = None;
        let place = |home: &Self| home.standing.as_ref().map(Standing::last_stops);
        let before = place(self);
        self.refresh(context);
        // Someone whom a loss has led to the path comes back to its entry.
        if self.chosen == HomeEntry::Play && before.is_some() && place(self) != before {
            self.chosen = HomeEntry::Learn;
        }
    }

    fn history_changed(&mut self, context: &mut Context) {
        self.refresh(context);
    }

    fn class_changed(&mut self, class: &Snapshot, _context: &Context) {
        self.is_a_seat = class.me.is_some();
        self.homework.clone_from(&class.room.homework);
        self.keep_the_cursor_in_view();
    }

    fn activity(&self, _context: &Context) -> String {
        "Home".into()
    }

    fn about(&self) -> String {
        "In Nim, two players take turns to take chips from one pile. Whoever takes the last chip \
         wins. Choose Play to try it, or Learn to find out how to win."
            .into()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum HomeEntry {
    Homework,
    Continue,
    Play,
    Learn,
    Puzzles,
    Train,
    Games,
    Friend,
    Teach,
}

impl HomeEntry {
    const ALL: [Self; 9] = [
        Self::Homework,
        Self::Continue,
        Self::Play,
        Self::Learn,
        Self::Puzzles,
        Self::Train,
        Self::Games,
        Self::Friend,
        Self::Teach,
    ];

    fn key(self) -> char {
        match self {
            Self::Continue => 'c',
            Self::Play => 'p',
            Self::Learn => 'l',
            Self::Puzzles => 'z',
            Self::Train => 't',
            Self::Games => 'g',
            Self::Homework => 'w',
            Self::Friend => 'f',
            Self::Teach => 'h',
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Continue => "Continue",
            Self::Play => "Play",
            Self::Learn => "Learn to win",
            Self::Puzzles => "Puzzles",
            Self::Train => "Train",
            Self::Games => "All games",
            Self::Homework => "Homework",
            Self::Friend => "Play a friend",
            Self::Teach => "Teach",
        }
    }

    /// What Enter does.
    fn verb(self) -> &'static str {
        match self {
            Self::Continue => "continue",
            Self::Play => "play",
            _ => "open",
        }
    }

    fn about(self) -> &'static str {
        match self {
            Self::Continue => "Go on with your game from where you left it.",
            Self::Play => {
                "This is Nim. On your turn, take any number of chips from one pile. Whoever \
                 takes the last chip wins."
            }
            Self::Learn => {
                "Short lessons and levels, from your first win to beating the computer with no help."
            }
            Self::Puzzles => {
                "Find the winning move: in today's five positions, for a rating, or against the clock."
            }
            Self::Train => {
                "Practise XOR, the sum that wins at Nim, until it is as quick as the times table."
            }
            Self::Games => {
                "Play with coins, pins, plants or a queen. You can also play someone beside \
                 you, or write a rule of your own."
            }
            Self::Homework => {
                "Your teacher has set this. It leaves this screen once you have finished it."
            }
            Self::Friend => {
                "Send a friend one line, and play them from their own computer or phone."
            }
            Self::Teach => {
                "Show your board to a room, or hold a class. They join with nothing to install."
            }
        }
    }
}
