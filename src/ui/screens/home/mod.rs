//! The home screen: what a person comes for, and how far they have come in each.

mod more;

use std::cell::OnceCell;

use jiff::civil::Date;
use ladder::{Level, MAX_STARS};
use rand::SeedableRng;

use super::daily::marks;
use super::ladder::out_of_all;
use crate::ai::{SeededRng, Solved, SolvedGame};
use crate::class::{Snapshot, short_name};
use crate::learn::daily::{self, POSITIONS};
use crate::learn::lesson::Lesson;
use crate::learn::train::{Fact, FactState, SittingPlan};
use crate::learn::{SavedGame, Score, Standing, ladder};
use crate::play::{Motion, Reveal, Rival, Starter};
use crate::text::sentence;
use crate::ui::input::{Action, Binding, bind, bind_group, keys, moved_entry};
use crate::ui::page::{
    Block, Cell, ColumnKind, Page, Picture, Scene, Spread, Table, Telling, Text, Tone, Toned,
    board, caption, description, group, headline, nothing, picture, side_by_side, stack,
};
use crate::ui::screen::{Context, Screen};
use crate::ui::{Destination, Key};
use more::{More, shortcut};

/// Room for the longest note on progress, so that the menu stays still as they arrive.
const PROGRESS_WIDTH: u16 = 18;

const LEARN: Binding =
    bind(Key::Char('b'), Action::Shortcut('b')).named("learn", "Begin the lessons");

pub struct Home {
    chosen: HomeEntry,
    /// `None` while the records are still being read.
    standing: Option<Standing>,
    today: Date,
    unfinished: Option<SavedGame>,
    /// The unfinished game's board, where that is quick to make.
    unfinished_board: OnceCell<Option<SolvedGame>>,
    /// What Play starts once the classic game has been won.
    fresh_game: Option<SolvedGame>,
    is_a_seat: bool,
    /// The submenu, whose shortcuts work here too.
    more: More,
}

impl Home {
    pub fn new(context: &Context) -> Self {
        let mut home = Self {
            chosen: HomeEntry::Play,
            standing: None,
            today: context.today(),
            unfinished: None,
            unfinished_board: OnceCell::new(),
            fresh_game: None,
            is_a_seat: false,
            more: More::new(context),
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
            match self.unfinished {
                Some(_) => self.chosen = HomeEntry::Continue,
                None if self.chosen == HomeEntry::Continue => self.chosen = HomeEntry::Play,
                None => {}
            }
        }
        let wins = self
            .standing
            .as_ref()
            .map_or(0, |it| it.score(Rival::Perfect).ours);
        // This has its own generator, so that it does not change what a seed deals.
        let mut rng = SeededRng::seed_from_u64(context.timestamp);
        self.fresh_game = (wins > 0).then(|| SolvedGame::new(more::deal(&mut rng)));
    }

    fn entries(&self) -> Vec<HomeEntry> {
        let mut entries = Vec::from(HomeEntry::ALL);
        entries.retain(|entry| match entry {
            HomeEntry::Continue => self.unfinished.is_some(),
            HomeEntry::Class => !self.is_a_seat,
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

    fn next_game(&self) -> &SolvedGame {
        self.fresh_game.as_ref().unwrap_or(self.more.classic())
    }

    fn open(&self, context: &mut Context) {
        context.go_to(match self.chosen {
            HomeEntry::Continue => return self.continue_game(context),
            HomeEntry::Play => {
                let start = self.next_game().start();
                Destination::play(start, Rival::Perfect, Starter::Me, &context.settings)
            }
            HomeEntry::Ladder => Destination::Ladder,
            HomeEntry::Daily => Destination::Daily(context.today()),
            HomeEntry::Learn => Destination::Lessons(None),
            HomeEntry::Train => Destination::Train(SittingPlan::FiveMinutes),
            HomeEntry::Drills => Destination::Drills(None),
            HomeEntry::Class => Destination::HoldClass,
            HomeEntry::More => return context.open(More::new(context)),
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

    fn open_by_key(&mut self, key: char, context: &mut Context) {
        if let Some(entry) = self.entries().into_iter().find(|entry| entry.key() == key) {
            self.chosen = entry;
            return self.open(context);
        }
        let motion_before = context.settings.motion;
        self.more.act(Action::Shortcut(key), context);
        if context.settings.motion != motion_before {
            context.notice.get_or_insert(match context.settings.motion {
                Motion::On => "Motion is on.".into(),
                Motion::Off => "Motion is off.".into(),
            });
        }
    }

    /// How far the person has come in an entry.
    fn progress(&self, entry: HomeEntry) -> Option<Text> {
        let standing = self.standing.as_ref();
        Some(match entry {
            HomeEntry::Continue => {
                let saved = self.unfinished.as_ref()?;
                let next_move = saved.moves_made() + 1;
                match saved.conditions.level() {
                    Some(level) => format!("level {}, move {next_move}", level.number).muted(),
                    None => format!("move {next_move}").muted(),
                }
            }
            HomeEntry::Play => match standing?.score(Rival::Perfect) {
                Score { ours: 0, theirs: 0 } => return None,
                Score { ours, theirs } => format!("won {ours}, lost {theirs}").muted(),
            },
            HomeEntry::Ladder => {
                let stars = standing?.climb.total();
                let tone = if stars > 0 { Tone::Star } else { Tone::Muted };
                out_of_all(stars).or_toned(tone)
            }
            HomeEntry::Daily => self.daily_progress(standing?),
            HomeEntry::Learn => match standing?.built_in_lessons_finished() {
                0 => "new? start here".muted(),
                finished => format!("{finished} of {}", Lesson::BUILT_IN_COUNT).muted(),
            },
            HomeEntry::Train => self.training_progress(standing?),
            HomeEntry::More => "games and tools".muted(),
            HomeEntry::Drills | HomeEntry::Class => return None,
        })
    }

    fn daily_progress(&self, standing: &Standing) -> Text {
        let marks = standing.calendar.marks(self.today);
        let state = match marks.len() {
            0 => "new".into(),
            POSITIONS => format!("{}/{POSITIONS}", daily::score(marks)),
            _ => "begun".into(),
        };
        match standing.calendar.streak(self.today) {
            0 => state.muted(),
            days => format!("{state}, streak {days}").starred(),
        }
    }

    fn training_progress(&self, standing: &Standing) -> Text {
        let has_trained = standing.calendar.has_trained(self.today);
        match (has_trained, standing.mastery.due(self.today)) {
            (true, 0) => "done".muted(),
            (true, due) => format!("done, {due} still due").muted(),
            (false, _) if standing.mastery.count(FactState::New) == Fact::COUNT => "new".muted(),
            (false, 0) => "0 due".muted(),
            (false, due) => format!("{due} due").starred(),
        }
    }

    fn illustration(&self) -> Block<'_> {
        let over_words = |picture: Block<'static>, words: Text| stack([picture, caption(words)]);
        match (self.chosen, &self.standing) {
            (HomeEntry::Continue, _) => {
                let replay = || self.unfinished.as_ref()?.replay_at_once();
                let game = self.unfinished_board.get_or_init(replay).as_ref();
                game.map_or(headline("...", Tone::Accent), more::piles)
            }
            (HomeEntry::Play, _) => more::piles(self.next_game()),
            (HomeEntry::Ladder, Some(standing)) => {
                let Level { number, title, .. } = standing.climb.next();
                over_words(
                    picture(Picture::Stars(MAX_STARS, Vec::new())),
                    format!("Next: {number}. {title}").into(),
                )
            }
            (HomeEntry::Daily, Some(standing)) => {
                let date = headline(self.today.strftime("%-d %b").to_string(), Tone::Accent);
                over_words(date, marks(standing.calendar.marks(self.today), " "))
            }
            (HomeEntry::Train, Some(standing)) => {
                let fluent = standing.mastery.count(FactState::Fluent);
                let mut share = Table::data([ColumnKind::Meter]);
                share.add([Cell::Meter(fluent as f64 / Fact::COUNT as f64, Tone::Good)]);
                let words = format!("{fluent} of {} facts fluent", Fact::COUNT);
                over_words(
                    group([headline("xor", Tone::Accent), share.into()]),
                    words.into(),
                )
            }
            (HomeEntry::Ladder | HomeEntry::Daily | HomeEntry::Train, None) => nothing(),
            (HomeEntry::Learn, _) => board(
                Scene::new(self.more.classic(), Reveal::Groups),
                Telling::Still,
            ),
            (HomeEntry::Drills, _) => headline("101", Tone::Accent),
            (HomeEntry::Class, _) => headline("ssh", Tone::Accent),
            (HomeEntry::More, _) => more::piles(self.more.showpiece()),
        }
    }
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
            ]);
        }
        let seat = context.class.as_ref().and_then(|class| class.me.as_ref());
        Page::new("")
            .aside(seat.map(|seat| short_name(&seat.name).plain().only_for_cells()))
            .spread(Spread::Wide)
            .with(picture(Picture::Logo).decoration())
            .with(side_by_side([menu.into(), self.illustration().preview()]))
            .with(description(self.chosen.about()).optional())
    }

    fn bindings(&self) -> Vec<Binding> {
        vec![
            keys::ENTER.named(self.chosen.verb(), "Open this entry"),
            LEARN,
            keys::UP_DOWN,
            bind_group("a-z", &ENTRY_SHORTCUTS).named("", "Open the entry with that letter"),
            more::shortcuts("Or a letter: an entry of More"),
        ]
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        // The screen may have been left open overnight.
        self.today = context.today();
        self.chosen = moved_entry(self.chosen, &self.entries(), action);
        match action {
            Action::Shortcut(key) => self.open_by_key(key, context),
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
        self.refresh(context);
    }

    fn history_changed(&mut self, context: &mut Context) {
        self.refresh(context);
    }

    fn class_changed(&mut self, class: &Snapshot, _context: &Context) {
        self.is_a_seat = class.me.is_some();
    }

    fn activity(&self, _context: &Context) -> String {
        "Home".into()
    }

    fn about(&self) -> String {
        "In Nim, two players take turns to take chips from one pile, and the last chip wins. \
         Press Enter to play, or b to learn how to win."
            .into()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum HomeEntry {
    Continue,
    Play,
    Ladder,
    Daily,
    Learn,
    Train,
    Drills,
    Class,
    More,
}

impl HomeEntry {
    const ALL: [Self; 9] = [
        Self::Continue,
        Self::Play,
        Self::Ladder,
        Self::Daily,
        Self::Learn,
        Self::Train,
        Self::Drills,
        Self::Class,
        Self::More,
    ];

    const fn key(self) -> char {
        match self {
            Self::Continue => 'c',
            Self::Play => 'n',
            Self::Ladder => 'l',
            Self::Daily => 'z',
            Self::Learn => 'b',
            Self::Train => 'x',
            Self::Drills => 'd',
            Self::Class => 'h',
            Self::More => 'g',
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Continue => "Continue",
            Self::Play => "Play",
            Self::Ladder => "The ladder",
            Self::Daily => "Today's puzzle",
            Self::Learn => "Learn to win",
            Self::Train => "Train your XOR",
            Self::Drills => "Drills, sprints",
            Self::Class => "Hold a class",
            Self::More => "More",
        }
    }

    /// What Enter does.
    fn verb(self) -> &'static str {
        match self {
            Self::Continue => "continue",
            Self::Play => "play",
            Self::Train => "start",
            _ => "open",
        }
    }

    fn about(self) -> &'static str {
        match self {
            Self::Continue => "Go on with your game from where you left it.",
            Self::Play => {
                "This is Nim. Take turns to remove any number of chips from one pile. Whoever \
                 takes the last chip wins."
            }
            Self::Ladder => {
                "Short levels, from one small pile to six in your head. The help fades as you \
                 climb."
            }
            Self::Daily => {
                "Five positions, from easy to hard, with one try at each. Everyone has the same \
                 five today."
            }
            Self::Learn => {
                "New here? Begin with these short lessons. In half an hour you will beat the \
                 computer."
            }
            Self::Train => {
                "Five minutes a day, to make XOR as quick as the times table. It finds your gaps, \
                 and shows you how to do it in your head."
            }
            Self::Drills => {
                "Choose what to practise, or race the clock. In decimal, binary or hexadecimal."
            }
            Self::Class => "A whole class can join this computer with ssh, and install nothing.",
            Self::More => {
                "Nim's relatives, a game with a friend, your own rules, the analysis board and \
                 your progress."
            }
        }
    }
}

const ENTRY_SHORTCUTS: [(Key, Action); HomeEntry::ALL.len()] = {
    let mut shortcuts = [shortcut(' '); _];
    let mut index = 0;
    while index < shortcuts.len() {
        shortcuts[index] = shortcut(HomeEntry::ALL[index].key());
        index += 1;
    }
    shortcuts
};
