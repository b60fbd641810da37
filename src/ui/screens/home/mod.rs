//! The home screen: what a person comes for, and how far they have come in each.

mod emblem;
mod entry;
mod layout;
mod logo;
mod menu;
mod more;

use std::cell::OnceCell;

use jiff::civil::Date;
use rand::SeedableRng;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::ai::{SeededRng, Solved, SolvedGame};
use crate::class::{Snapshot, short_name};
use crate::learn::daily::{self, POSITIONS};
use crate::learn::lesson::Lesson;
use crate::learn::train::{Fact, Plan, State};
use crate::learn::{SavedGame, Score, Standing, ladder};
use crate::play::{Motion, Reveal, Rival, Starter, presets};
use crate::text::sentence;
use crate::ui::canvas::Canvas;
use crate::ui::keys::{self, Action, Binding, bind};
use crate::ui::screen::{Context, Heading, Screen};
use crate::ui::widgets::{ListCursor, Scene, caption, list, list_width};
use crate::ui::{Destination, theme};
use entry::{Entry, SHORTCUTS};
use layout::{Page, Wants};
use menu::shortcut;
use more::More;
pub(super) use more::game;

const LIST_WIDTH: u16 = 40;
const NAME_WIDTH: usize = 15;

const LEARN: Binding = bind("b", &[shortcut('b')], "learn", "Begin the lessons");

pub struct Home {
    chosen: Entry,
    /// `None` while the records are still being read.
    standing: Option<Standing>,
    today: Date,
    unfinished: Option<SavedGame>,
    /// The unfinished game's board, where that is quick to make.
    unfinished_board: OnceCell<Option<SolvedGame>>,
    /// What Play starts once the classic game has been won.
    fresh_game: Option<SolvedGame>,
    is_a_seat: bool,
    /// Its keys work here too.
    more: More,
}

impl Home {
    pub fn new(context: &Context) -> Self {
        let mut home = Self {
            chosen: Entry::Play,
            standing: None,
            today: context.today(),
            unfinished: None,
            unfinished_board: OnceCell::new(),
            fresh_game: None,
            is_a_seat: false,
            more: More::new(presets(), context),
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
                Some(_) => self.chosen = Entry::Continue,
                None if self.chosen == Entry::Continue => self.chosen = Entry::Play,
                None => {}
            }
        }
        let wins = self
            .standing
            .as_ref()
            .map_or(0, |it| it.score(Rival::Perfect).ours);
        // With dice of its own, so that it does not change what a seed gives.
        let mut rng = SeededRng::seed_from_u64(context.timestamp);
        self.fresh_game = (wins > 0).then(|| SolvedGame::new(more::deal(&mut rng)));
    }

    fn entries(&self) -> Vec<Entry> {
        let mut entries = Vec::from(Entry::ALL);
        entries.retain(|entry| match entry {
            Entry::Continue => self.unfinished.is_some(),
            Entry::Class => !self.is_a_seat,
            _ => true,
        });
        entries
    }

    fn cursor(&self) -> ListCursor {
        let index = self
            .entries()
            .iter()
            .position(|&entry| entry == self.chosen);
        ListCursor::at(index.unwrap_or(0))
    }

    fn follow(&mut self, action: Action) {
        let (entries, mut cursor) = (self.entries(), self.cursor());
        cursor.act(action, entries.len());
        self.chosen = entries.get(cursor.index).copied().unwrap_or(self.chosen);
    }

    fn next_game(&self) -> &SolvedGame {
        self.fresh_game.as_ref().unwrap_or(self.more.classic())
    }

    fn open(&self, context: &mut Context) {
        context.go_to(match self.chosen {
            Entry::Continue => return self.begin_to_continue(context),
            Entry::Play => {
                let start = self.next_game().start();
                more::game(start, Rival::Perfect, Starter::Me, &context.settings)
            }
            Entry::Ladder => Destination::Ladder,
            Entry::Daily => Destination::Daily(context.today()),
            Entry::Learn => Destination::Lessons(None),
            Entry::Train => Destination::Train(Plan::FiveMinutes),
            Entry::Drills => Destination::Drills(None),
            Entry::Class => Destination::HoldClass,
            Entry::More => return context.open(More::new(presets(), context)),
        });
    }

    /// It goes on in [`Screen::solved`].
    fn begin_to_continue(&self, context: &mut Context) {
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
    fn progress(&self, entry: Entry) -> Option<Span<'static>> {
        let muted = |text: String| Span::styled(text, theme::MUTED);
        if entry == Entry::Continue {
            let saved = self.unfinished.as_ref()?;
            let level = saved.conditions.level();
            let level = level.map(|level| format!("level {}, ", level.number));
            return Some(muted(format!(
                "{}move {}",
                level.unwrap_or_default(),
                saved.moves_made() + 1
            )));
        }
        let standing = self.standing.as_ref();
        Some(match entry {
            Entry::Play => match standing?.score(Rival::Perfect) {
                Score { ours: 0, theirs: 0 } => return None,
                Score { ours, theirs } => muted(format!("won {ours}, lost {theirs}")),
            },
            Entry::Ladder => {
                let stars = standing?.climb.total();
                let style = if stars > 0 { theme::STAR } else { theme::MUTED };
                Span::styled(format!("★ {stars} of {}", ladder::all_stars()), style)
            }
            Entry::Daily => self.daily_progress(standing?),
            Entry::Learn => match standing?.built_in_lessons_finished() {
                0 => muted("new? start here".into()),
                finished => muted(format!("{finished} of {}", Lesson::BUILT_IN_COUNT)),
            },
            Entry::Train => self.training_progress(standing?),
            Entry::More => muted("games and tools".into()),
            Entry::Continue | Entry::Drills | Entry::Class => return None,
        })
    }

    fn daily_progress(&self, standing: &Standing) -> Span<'static> {
        let marks = standing.calendar.marks(self.today);
        let state = match marks.len() {
            0 => "new".into(),
            POSITIONS => format!("{}/{POSITIONS}", daily::score(marks)),
            _ => "begun".into(),
        };
        match standing.calendar.streak(self.today) {
            0 => Span::styled(state, theme::MUTED),
            days => Span::styled(format!("{state}, streak {days}"), theme::STAR),
        }
    }

    fn training_progress(&self, standing: &Standing) -> Span<'static> {
        let has_trained = standing.calendar.has_trained(self.today);
        match (has_trained, standing.mastery.due(self.today)) {
            (true, 0) => Span::styled("done", theme::MUTED),
            (true, due) => Span::styled(format!("done, {due} still due"), theme::MUTED),
            (false, _) if standing.mastery.count(State::New) == Fact::COUNT => {
                Span::styled("new", theme::MUTED)
            }
            (false, 0) => Span::styled("0 due", theme::MUTED),
            (false, due) => Span::styled(format!("{due} due"), theme::STAR),
        }
    }

    /// Its progress is left out rather than cut, since half a number is a wrong one.
    fn row(&self, entry: Entry, width: u16) -> Line<'static> {
        let mut row = Line::from(vec![
            Span::styled(format!("{}  ", entry.key()), theme::MUTED),
            format!("{:NAME_WIDTH$} ", entry.name()).into(),
        ]);
        let room = width.saturating_sub(list_width(std::slice::from_ref(&row)));
        row.extend(self.progress(entry).filter(|it| it.width() <= room.into()));
        row
    }

    fn draw_preview(&self, canvas: &mut Canvas, area: Rect) {
        match (self.chosen, &self.standing) {
            (Entry::Continue, _) => {
                let replay = || self.unfinished.as_ref()?.replay_at_once();
                match self.unfinished_board.get_or_init(replay) {
                    Some(game) => emblem::piles(canvas, area, game),
                    None => canvas.banner(area, "...", theme::ACCENT),
                }
            }
            (Entry::Play, _) => emblem::piles(canvas, area, self.next_game()),
            (Entry::Ladder, Some(standing)) => emblem::level(canvas, area, standing.climb.next()),
            (Entry::Daily, Some(standing)) => {
                emblem::day(
                    canvas,
                    area,
                    self.today,
                    standing.calendar.marks(self.today),
                );
            }
            (Entry::Train, Some(standing)) => emblem::fluency(canvas, area, &standing.mastery),
            (Entry::Ladder | Entry::Daily | Entry::Train, None) => {}
            (Entry::Learn, _) => {
                Scene::new(self.more.classic(), Reveal::Groups).draw_board(canvas, area);
            }
            (Entry::Drills, _) => canvas.banner(area, "101", theme::ACCENT),
            (Entry::Class, _) => canvas.banner(area, "ssh", theme::ACCENT),
            (Entry::More, _) => emblem::piles(canvas, area, self.more.showpiece()),
        }
    }
}

impl Screen for Home {
    fn heading(&self, context: &Context) -> Heading {
        let seat = context.class.as_ref().and_then(|class| class.me.as_ref());
        let aside = match seat {
            Some(seat) => short_name(&seat.name),
            None => String::new(),
        };
        Heading::new("", aside)
    }

    fn bindings(&self) -> Vec<Binding> {
        vec![
            keys::ENTER.named(self.chosen.verb(), "Open this entry"),
            LEARN,
            keys::UP_DOWN,
            bind("a-z", &SHORTCUTS, "", "Open the entry with that letter"),
            more::shortcuts("Or a letter: an entry of More"),
        ]
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        // The screen may have been left open overnight.
        self.today = context.today();
        self.follow(action);
        match action {
            Action::Shortcut(key) => self.open_by_key(key, context),
            Action::Choose(_) | Action::Confirm => self.open(context),
            _ => {}
        }
    }

    fn hover(&mut self, action: Action, _context: &mut Context) {
        if let Action::Choose(_) = action {
            self.follow(action);
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let entries = self.entries();
        let wants = Wants {
            entries: entries.len(),
            width: LIST_WIDTH,
            title_rows: 0,
        };
        let page = Page::with_logo(area, &wants);
        logo::draw(canvas, page.logo);
        let rows = entries.into_iter().map(|it| self.row(it, page.lists.width));
        list(canvas, page.lists, rows.collect(), Some(self.cursor()), 0);
        if !page.preview.is_empty() {
            self.draw_preview(canvas, page.preview);
        }
        caption(canvas, page.description, self.chosen.about());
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

    fn history_came(&mut self, context: &mut Context) {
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
