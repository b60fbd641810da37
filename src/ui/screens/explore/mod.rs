//! The analysis board: change a position, and see at once who wins and why.

mod edit;
mod series;

use std::cell::Cell;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::ask::AskPosition;
use crate::ai::{Solved, SolvedGame, explain};
use crate::game::figure::Part;
use crate::game::{Move, Pile, Shape};
use crate::play::{Reveal, Rival, Starter};
use crate::text::{count, join};
use crate::ui::canvas::{
    Canvas, FRAME_COLUMNS, FRAME_ROWS, cells, cut_bottom, cut_right, cut_top, rows_for,
};

use crate::ui::keys::{self, Action, Binding, Edit, Spot};
use crate::ui::screen::{Context, Heading, Screen};
use crate::ui::widgets::{Chart, Scene, mex_working, moved_cursor, verdict_line};
use crate::ui::{Destination, Turns, theme};
use edit::{Nudge, Slot};
use series::Series;

const STEPS_SHOWN: usize = 4;
const MOVES_LISTED: usize = 1_000;

/// A smaller area shows one page at a time.
const FULL_WIDTH: u16 = 76;
const FULL_HEIGHT: u16 = 21;
const NARROWEST_SIDEBAR: u16 = 36;
const WIDEST_SIDEBAR: u16 = 72;
const LEAST_SEQUENCE_HEIGHT: u16 = 7;
const MEX_HEIGHT: u16 = 5;
/// About how many rows a winning move takes with its reason.
const ROWS_A_MOVE: u16 = 2;

type Page = fn(&Explore, &mut Canvas, Rect);
const PAGES: [Page; 5] = [
    Explore::draw_board,
    Explore::draw_xor,
    Explore::draw_moves,
    Explore::draw_mex,
    Explore::draw_sequence,
];

pub struct Explore {
    game: SolvedGame,
    slot: Slot,
    typed: Option<u64>,
    winning: Vec<Move>,
    /// The winning move that is previewed on the board.
    shown: Option<usize>,
    /// For the rule of the pile under the cursor.
    series: Series,
    turns: Turns,
    page: usize,
    /// Whether the last frame had room for only one page.
    paged: Cell<bool>,
}

impl Explore {
    pub fn new(solved: Solved, turns: Turns) -> Self {
        let game = SolvedGame::new(solved.clone());
        let mut explore = Self {
            game,
            slot: Slot::default(),
            typed: None,
            winning: Vec::new(),
            shown: None,
            series: Series::new(solved.position().piles()[0].rule(), &turns),
            turns,
            page: 0,
            paged: Cell::new(false),
        };
        explore.show(solved);
        explore
    }

    fn show(&mut self, solved: Solved) {
        self.winning = solved.winning_moves().take(MOVES_LISTED).collect();
        self.shown = None;
        self.game = SolvedGame::new(solved);
        self.select(self.slot);
    }

    /// What a small window turns through. There, the sequence takes no room from anything else.
    fn pages(&self) -> &'static [Page] {
        let [without_sequence @ .., _] = &PAGES;
        if self.series.is_wanted(u16::MAX) {
            &PAGES
        } else {
            without_sequence
        }
    }

    fn pile(&self) -> &Pile {
        &self.game.position().piles()[self.slot.pile]
    }

    fn select(&mut self, slot: Slot) {
        let slots = edit::slots(self.game.position());
        let nearest = slots.into_iter().rfind(|&other| other <= slot);
        self.slot = nearest.unwrap_or_default();
        if self.series.rule != *self.pile().rule() {
            self.series = Series::new(self.pile().rule(), &self.turns);
        }
    }

    /// A click on a member of the chosen set takes it out or puts it back.
    fn toggled_by(&self, spot: Spot) -> Option<u64> {
        match (spot.part, self.pile().rule().shape()) {
            (Part::Label(member), Shape::Set(_)) if spot.pile == self.slot.pile => Some(member),
            _ => None,
        }
    }

    /// The actions that leave the position as it is.
    fn navigate(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Up | Action::Down => {
                let slots = edit::slots(self.game.position());
                let index = slots
                    .iter()
                    .position(|&slot| slot == self.slot)
                    .unwrap_or(0);
                self.shown = None;
                self.select(slots[moved_cursor(index, slots.len(), action)]);
            }
            Action::Point(Spot { pile, part }) => {
                let dimension = if let Part::Chip { stack, .. } = part {
                    stack
                } else {
                    0
                };
                self.select(Slot { pile, dimension });
            }
            Action::Next => self.page = moved_cursor(self.page, self.pages().len(), action),
            Action::Hint if !self.winning.is_empty() => {
                let next = self.shown.map_or(0, |index| index + 1);
                self.shown = Some(next % self.winning.len());
            }
            Action::Choose(index) => self.shown = Some(index),
            Action::Change(_) => context.open(AskPosition::new(
                "Type a position",
                &self.game.position().to_string(),
            )),
            Action::Confirm => context.go_to(Destination::Play {
                start: self.game.now().clone(),
                rival: Rival::Perfect,
                starter: Starter::Me,
                reveal: Reveal::Sum,
            }),
            _ => {}
        }
    }

    fn draw_board(&self, canvas: &mut Canvas, area: Rect) {
        let mut scene = Scene::new(&self.game, Reveal::Sum);
        scene.cursor = Some(self.slot.pile);
        scene.stack = Some(self.slot.dimension);
        scene.focus = self.shown.map(|index| self.winning[index]);
        scene.draw_board(canvas, area);
    }

    fn reasoning(&self) -> Vec<Line<'static>> {
        let solved = self.game.now();
        let steps = explain::xor_steps(solved);
        // With many piles, the steps up to the chosen one.
        let so_far = &solved.position().piles()[..=self.slot.pile];
        let terms: usize = so_far.iter().map(|pile| solved.nim_piles(pile).len()).sum();
        let end = terms.saturating_sub(1).max(STEPS_SHOWN).min(steps.len());
        let start = end.saturating_sub(STEPS_SHOWN);
        let mut shown: Vec<&str> = steps[start..end].iter().map(String::as_str).collect();
        if start > 0 {
            shown.insert(0, "...");
        }
        if end < steps.len() {
            shown.push("...");
        }
        let mut lines = vec![verdict_line(solved.outcome()), explain::why(solved).into()];
        if !shown.is_empty() {
            lines.push(Line::styled(join(shown, ", "), theme::MUTED));
        }
        lines
    }

    fn chart(&self) -> Chart {
        Chart::of(self.game.now(), Some(self.slot.pile), None, Reveal::Sum).without_preview()
    }

    /// What the XOR panel wants of the sidebar, short of the room for a winning move or two.
    fn xor_height(&self, canvas: &Canvas, sidebar: Rect) -> u16 {
        let width = sidebar.width - FRAME_COLUMNS;
        let words = rows_for(self.reasoning(), width) + FRAME_ROWS;
        let chart_room = (sidebar.height * 3 / 4).saturating_sub(words);
        let wanted = words + self.chart().height(canvas, width, chart_room);
        let kept_for_moves = cells(self.winning.len()).clamp(1, 2) * ROWS_A_MOVE + FRAME_ROWS;
        wanted.min(sidebar.height - kept_for_moves)
    }

    fn draw_xor(&self, canvas: &mut Canvas, area: Rect) {
        let inner = canvas.frame(area, "XOR");
        let chart = self.chart();
        let mut reasoning = self.reasoning();
        while reasoning.len() > 1
            && rows_for(reasoning.clone(), inner.width) + chart.least_height() > inner.height
        {
            reasoning.pop();
        }
        let rows = rows_for(reasoning.clone(), inner.width);
        let (top, bottom) = cut_bottom(inner, rows);
        chart.draw(canvas, top);
        canvas.prose(bottom, reasoning);
    }

    fn draw_moves(&self, canvas: &mut Canvas, area: Rect) {
        let more = if self.winning.len() == MOVES_LISTED {
            "At least "
        } else {
            ""
        };
        let title = format!("{more}{}", count(self.winning.len(), "winning move"));
        let mut rest = canvas.frame(area, &title);
        if self.game.position().is_over() && self.winning.is_empty() {
            canvas.prose(rest, "No move is left.");
        } else if self.winning.is_empty() {
            canvas.prose(rest, "Every move leaves a W position.");
        }
        // The previewed move sits about a third of the way down.
        let above = usize::from(rest.height / ROWS_A_MOVE / 3);
        let first = self.shown.unwrap_or(0).saturating_sub(above);
        for (index, &made) in self.winning.iter().enumerate().skip(first) {
            let style = if self.shown == Some(index) {
                theme::ACCENT
            } else {
                theme::PLAIN
            };
            let text = Span::styled(explain::move_with_reason(self.game.now(), made), style);
            let rows = rows_for(text.clone(), rest.width);
            if rows > rest.height {
                let more = Line::styled(" w: more ─╯", theme::MUTED);
                canvas.right(area, area.height.saturating_sub(1), more);
                break;
            }
            let (row, below) = cut_top(rest, rows);
            rest = below;
            canvas.prose(row, text);
            canvas.hit(row, Action::Choose(index));
        }
    }

    fn draw_mex(&self, canvas: &mut Canvas, area: Rect) {
        let rule = self.pile().rule().title();
        let title = format!("mex of pile {} · {rule}", self.slot.pile + 1);
        let inner = canvas.frame(area, &title);
        mex_working(canvas, inner, self.game.now(), self.pile());
    }

    fn draw_sequence(&self, canvas: &mut Canvas, area: Rect) {
        let inner = canvas.frame(area, "Grundy values");
        self.series
            .draw(self.game.now(), self.pile(), canvas, inner);
    }
}

impl Screen for Explore {
    fn heading(&self, _context: &Context) -> Heading {
        let outcome = self.game.now().outcome();
        let verdict = format!("{outcome}: {}", explain::verdict(outcome));
        let title = format!("Explore · {}", self.game.position());
        Heading::new(title, verdict).or_short(outcome.to_string())
    }

    fn bindings(&self) -> Vec<Binding> {
        let mut bindings = vec![
            keys::UP_DOWN.named("", "Choose a pile (or k, j)"),
            keys::SIDEWAYS.named("size", "Resize it (or h, l)"),
            keys::ADD,
            keys::REMOVE,
            keys::RULE,
            keys::FLIP,
            keys::TYPE,
            keys::PLAY,
            keys::WINNER,
            keys::DIGITS.named("", "Type its size"),
        ];
        if self.paged.get() {
            bindings.insert(0, keys::TAB.named("page", "Turn to the next panel"));
        }
        bindings
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        let position = self.game.position().clone();
        let typed = self.typed.take().unwrap_or(0);
        let edited = match action {
            Action::Left => edit::nudge(&position, self.slot, Nudge::Smaller),
            Action::Right => edit::nudge(&position, self.slot, Nudge::Larger),
            Action::Point(spot) if let Some(member) = self.toggled_by(spot) => {
                edit::toggle(&position, spot.pile, member)
            }
            Action::Digit(digit) => {
                let number = typed.saturating_mul(10).saturating_add(digit.into());
                self.typed = Some(number);
                edit::type_in(&position, self.slot, number)
            }
            Action::Erase => {
                let number = edit::number_at(&position, self.slot) / 10;
                self.typed = Some(number);
                edit::type_in(&position, self.slot, number)
            }
            Action::Change(Edit::Add) => edit::duplicate(&position, self.slot.pile),
            Action::Change(Edit::Remove) => edit::remove(&position, self.slot.pile),
            Action::Change(Edit::Rule) => edit::next_rule(&position, self.slot.pile),
            Action::Change(Edit::Flip) => {
                let flipped = position.convention().flipped();
                Ok(position.with_convention(flipped))
            }
            _ => return self.navigate(action, context),
        };
        match edited {
            Ok(position) => context.solve(position),
            Err(reason) => context.notice = Some(reason),
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        self.paged
            .set(area.width < FULL_WIDTH || area.height < FULL_HEIGHT);
        if self.paged.get() {
            let pages = self.pages();
            return pages[self.page % pages.len()](self, canvas, area);
        }
        let sidebar_width = (area.width * 2 / 5).clamp(NARROWEST_SIDEBAR, WIDEST_SIDEBAR);
        let (left, sidebar) = cut_right(area, sidebar_width);
        let mut sequence_height = 0;
        if self.series.is_wanted(area.height) {
            sequence_height = (area.height / 4).max(LEAST_SEQUENCE_HEIGHT);
        }
        let (upper, sequence) = cut_bottom(left, sequence_height);
        let (board, mex) = cut_bottom(upper, MEX_HEIGHT);
        let (xor, moves) = cut_top(sidebar, self.xor_height(canvas, sidebar));
        for (page, area) in PAGES.iter().zip([board, xor, moves, mex, sequence]) {
            page(self, canvas, area);
        }
    }

    fn about(&self) -> String {
        "A pile's Grundy value is the mex of the values that it can move to: the least \
         number missing. \
         In normal play, a position is L when the values XOR to 0."
            .into()
    }

    fn solved(&mut self, solved: Solved, context: &mut Context) {
        context.tell_notes(solved.position());
        let has_added = solved.position().piles().len() == self.game.position().piles().len() + 1;
        if has_added {
            self.slot.pile += 1;
        }
        self.show(solved);
    }
}
