//! The ladder: every level with its stars. None is locked.

use crate::learn::ladder::{self, Climb, Level, RUN, chapters};
use crate::play::Reveal;
use crate::text::{capital, count};
use crate::ui::Destination;
use crate::ui::input::{Action, Binding, keys};
use crate::ui::page::{
    Page, Picture, Spread, Text, Toned, group, paragraph, picture, section, side_by_side, stars,
    status, step_board,
};
use crate::ui::screen::{Context, Screen};

pub struct Ladder {
    climb: Climb,
    /// The level that the game to continue is a try at.
    under_way: Option<&'static Level>,
    chosen: &'static Level,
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
}

impl Screen for Ladder {
    fn page(&self, _context: &Context) -> Page<'_> {
        let step = self.chosen.step();
        let goals = stars(self.climb.stars(self.chosen))
            .into_iter()
            .zip(self.chosen.goals());
        let goals = goals.map(|(star, goal)| star + format!(" {}    ", capital(&goal)).muted());
        let words = status(group([
            paragraph(Text::from_iter(goals).only_for_cells()).optional(),
            paragraph(&step.say),
        ]));
        let total = format!("★ {}", self.climb.total());
        Page::new("The ladder")
            .subtitle(&chapters()[self.chosen.chapter].title)
            .aside(out_of_all(self.climb.total()))
            .short_aside(total)
            .spread(Spread::Wide)
            .with(side_by_side([
                picture(Picture::Ladder(&self.climb, self.chosen)),
                step_board(step).preview(),
            ]))
            .with(section(self.title(), words))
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
        if let Action::Choose(number) = action {
            self.highlight(number, context);
        }
        match action {
            Action::Confirm | Action::Choose(_) => context.go_to(Destination::Level(self.chosen)),
            Action::Reveal => context.go_to(Destination::Try(self.chosen, Reveal::None)),
            arrow => self.chosen = self.toward(arrow).unwrap_or(self.chosen),
        }
    }

    fn highlight(&mut self, number: usize, _context: &Context) {
        self.chosen = Level::numbered(number).unwrap_or(self.chosen);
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

/// "★ 12 of 150".
pub fn out_of_all(stars: usize) -> Text {
    let all = ladder::all_stars();
    format!("★ {stars} of {all}")
        .plain()
        .told_as(format!("{stars} of {all} stars"))
}
