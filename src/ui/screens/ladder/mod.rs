//! The ladder: every level with its stars. None is locked.

mod rungs;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::learn::ladder::{self, Climb, Level, RUN, chapters};
use crate::play::Reveal;
use crate::text::{capital, count};
use crate::ui::canvas::{Canvas, cut_bottom, cut_right, cut_top, inset, middle, rows_for};
use crate::ui::keys::{self, Action, Binding};
use crate::ui::screen::{Context, Heading, Screen};
use crate::ui::widgets::{Star, preview, section};
use crate::ui::{Destination, theme};
use rungs::Rungs;

/// From this size the chosen level is described beside the ladder, with a picture.
const WIDTH_FOR_CARD: u16 = 124;
const HEIGHT_FOR_CARD: u16 = 26;
const WIDEST_PAGE: u16 = 144;
const TALLEST_PAGE: u16 = 34;
const HEIGHT_FOR_MARGINS: u16 = 17;
const GUTTER: u16 = 4;
/// Under the ladder, they keep their rows whichever level is chosen, so that nothing jumps.
const WORDS_WIDTH: u16 = 78;
const WORDS_ROWS: u16 = 5;

pub struct Ladder {
    climb: Climb,
    /// The level that the game to continue is a try at.
    under_way: Option<&'static Level>,
    chosen: &'static Level,
    /// The level that a short window is centred on. Only keys move it.
    anchor: &'static Level,
}

impl Ladder {
    pub fn new(context: &mut Context) -> Self {
        let climb = context.history.standing().climb.clone();
        let unfinished = context.unfinished.as_ref();
        let under_way = unfinished.and_then(|saved| saved.conditions.level());
        let chosen = under_way.unwrap_or(climb.next());
        Self {
            climb,
            under_way,
            chosen,
            anchor: chosen,
        }
    }

    fn is_under_way(&self) -> bool {
        self.under_way
            .is_some_and(|level| level.number == self.chosen.number)
    }

    /// The level in the same place on the rung above or below, or the next along.
    fn toward(&self, arrow: Action) -> Option<&'static Level> {
        let Level {
            number, chapter, ..
        } = *self.chosen;
        let rung = match arrow {
            Action::Left => return Level::numbered(number - 1),
            Action::Right => return self.chosen.next(),
            Action::Up => chapters().get(chapter + 1)?,
            Action::Down => chapters().get(chapter.checked_sub(1)?)?,
            _ => return None,
        };
        let place = number - chapters()[chapter].levels[0].number;
        rung.levels.get(place).or(rung.levels.last())
    }

    fn title(&self) -> String {
        let Level { number, title, .. } = self.chosen;
        match self.climb.run(self.chosen) {
            Some(wins) => format!("{number}. {title}: {wins} of {RUN} wins in a row"),
            None => format!("{number}. {title}"),
        }
    }

    fn goals(&self) -> Vec<Line<'static>> {
        let stars = Star::row(self.climb.stars(self.chosen));
        let mut goals = Vec::new();
        for (star, goal) in stars.into_iter().zip(self.chosen.goals()) {
            let words = Span::styled(format!(" {}    ", capital(&goal)), theme::MUTED);
            goals.push(Line::from(vec![star.span(), words]));
        }
        goals
    }

    fn draw_words(&self, canvas: &mut Canvas, area: Rect) {
        let mut words = section(canvas, area, &self.title());
        let goals = Line::from_iter(self.goals().into_iter().flatten());
        if goals.width() <= words.width.into() {
            let (say, foot) = cut_top(words, words.height.saturating_sub(2));
            canvas.put(foot, 0, 0, goals);
            words = say;
        }
        canvas.prose(words, self.chosen.step().say.as_str());
    }

    fn draw_card(&self, canvas: &mut Canvas, area: Rect) {
        let step = self.chosen.step();
        let (_, rest) = cut_top(section(canvas, area, &self.title()), 1);
        let (say, rest) = cut_top(rest, WORDS_ROWS - 1);
        canvas.prose(say, step.say.as_str());
        let goals = self.goals();
        let (picture, foot) = cut_bottom(rest, rows_for(goals.clone(), rest.width) + 1);
        canvas.prose(cut_top(foot, 1).1, goals);
        preview(canvas, picture, step);
    }
}

impl Screen for Ladder {
    fn heading(&self, _context: &Context) -> Heading {
        let chapter = &chapters()[self.chosen.chapter].title;
        let stars = format!("★ {}", self.climb.total());
        let aside = format!("{stars} of {}", ladder::all_stars());
        Heading::new(format!("The ladder · {chapter}"), aside).or_short(stars)
    }

    fn bindings(&self) -> Vec<Binding> {
        let mut bindings = vec![if self.is_under_way() {
            keys::ENTER.named("continue", "Go on with your try at this level")
        } else {
            keys::ENTER.named("play", "Play this level")
        }];
        bindings.push(keys::ARROWS.named("choose", "Choose a level (or h, j, k, l)"));
        if self.chosen.reveal() != Reveal::None && !self.is_under_way() {
            bindings.push(keys::REVEAL.named("play with no help", "Play for the third star"));
        }
        bindings
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        self.hover(action, context);
        match action {
            Action::Confirm | Action::Choose(_) => context.go_to(Destination::Level(self.chosen)),
            Action::Reveal => context.go_to(Destination::Try(self.chosen, Reveal::None)),
            arrow => {
                self.chosen = self.toward(arrow).unwrap_or(self.chosen);
                self.anchor = self.chosen;
            }
        }
    }

    fn hover(&mut self, action: Action, _context: &mut Context) {
        if let Action::Choose(number) = action {
            self.chosen = Level::numbered(number).unwrap_or(self.chosen);
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let area = inset(area, 1, 0);
        let rungs = Rungs {
            climb: &self.climb,
            chosen: self.chosen,
            anchor: self.anchor,
        };
        if area.width >= WIDTH_FOR_CARD && area.height >= HEIGHT_FOR_CARD {
            let page = middle(area, WIDEST_PAGE, TALLEST_PAGE);
            let (ladder, card) = cut_right(page, page.width - rungs::WIDTH - GUTTER);
            rungs.draw(canvas, cut_right(ladder, GUTTER).0);
            return self.draw_card(canvas, card);
        }
        let page = middle(area, WORDS_WIDTH, TALLEST_PAGE);
        let (ladder, words) = cut_bottom(page, WORDS_ROWS);
        let margin = u16::from(ladder.height >= HEIGHT_FOR_MARGINS);
        rungs.draw(canvas, inset(ladder, 0, margin));
        self.draw_words(canvas, words);
    }

    fn about(&self) -> String {
        "Every try deals fresh piles that you can win. A level has three stars: for a win, for a \
         win with no hint or undo, and for such a win with the help hidden or, where there is no \
         help, within a par time. A chapter ends with three wins in a row at its last level."
            .into()
    }

    fn activity(&self, _context: &Context) -> String {
        format!("Ladder: {}", count(self.climb.total(), "star"))
    }

    fn resumed(&mut self, context: &mut Context) {
        *self = Self::new(context);
    }
}
