//! Rated puzzles, one after another, or the mistakes that are waiting.

use super::puzzle_board::PuzzleBoard;
use crate::learn::puzzle::{PuzzlePlan, Session, Source};
use crate::text::count;
use crate::ui::input::{Action, Binding, Picker, keys};
use crate::ui::page::{Block, Page, Text, Tone, Toned, announcement};
use crate::ui::screen::{Context, Screen};

pub struct PuzzlesScreen {
    board: PuzzleBoard<Session>,
    first_rating: u32,
}

impl PuzzlesScreen {
    pub fn new(plan: PuzzlePlan, context: &mut Context) -> Self {
        let history = context.history.standing().puzzles.clone();
        Self {
            first_rating: history.rating_or_first(),
            board: PuzzleBoard::new(Session::new(plan, history, context.fork_rng()), context),
        }
    }

    fn session(&self) -> &Session {
        &self.board.asking.quiz.deck
    }

    /// The rating, with what the latest answer did to it.
    fn rating(&self) -> Text {
        let session = self.session();
        let change = session
            .change
            .map(|it| format!(" ({it:+})").toned(Tone::of_answer(it >= 0)));
        session.history.rating_or_first().strong() + change
    }

    fn result(&self) -> Block<'_> {
        let (session, score) = (self.session(), self.board.asking.quiz.score);
        let rating = session.history.rating_or_first();
        let news = match (session.plan.source, session.history.mistake_count()) {
            (Source::Rated, _) => format!("Your rating went from {} to {rating}.", self.first_rating),
            (Source::Mistakes, 0) => "No mistakes are waiting. When you miss a win, in a game or a puzzle, the position comes back here.".into(),
            (Source::Mistakes, left) => format!("You have {} still to solve.", count(left, "mistake")),
        };
        match score.answered {
            0 => announcement("All clear", Tone::Good, news),
            _ => announcement(format!("{score} right"), Tone::of_score(score.right), news),
        }
    }
}

impl Screen for PuzzlesScreen {
    fn page(&self, _context: &Context) -> Page<'_> {
        let Session {
            plan,
            history,
            current,
            ..
        } = self.session();
        let page = match plan.source {
            Source::Rated => {
                let run =
                    (history.run > 1).then(|| format!("{} in a row · ", history.run).starred());
                Page::new("Puzzles")
                    .aside(Text::from(run) + "rating " + self.rating())
                    .short_aside(self.rating().to_string())
            }
            Source::Mistakes => {
                Page::new("Your mistakes").aside(format!("{} to solve", history.mistake_count()))
            }
        };
        let lead = match current {
            None => return page.with(self.result()),
            Some((puzzle, Source::Rated)) => format!("Difficulty {} · ", puzzle.difficulty).muted(),
            Some((_, Source::Mistakes)) => "You missed this one before · ".warning(),
        };
        self.board.on(page, lead)
    }

    fn bindings(&self) -> Vec<Binding> {
        if self.board.asking.is_over() {
            return vec![keys::ENTER.named("done", "Go back").after_feedback()];
        }
        self.board.bindings()
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        if self.board.asking.is_over() {
            return context.close();
        }
        self.board.act(action, context);
    }

    fn history_changed(&mut self, context: &mut Context) {
        self.board.asking.quiz.deck.history = context.history.standing().puzzles.clone();
    }

    fn stray_letter_typed(&mut self) {
        self.board.asking.stray_letter_typed();
    }

    fn picker(&mut self) -> Option<&mut Picker> {
        Some(self.board.asking.form.picker())
    }

    fn about(&self) -> String {
        format!(
            "Find a winning move, in one try. A position that you miss comes back, unrated, until \
             you solve it. If you leave, the puzzle waits for you. {}",
            self.board.about()
        )
    }

    fn activity(&self, _context: &Context) -> String {
        format!(
            "Puzzles: {} right, rating {}",
            self.board.asking.quiz.score,
            self.session().history.rating_or_first()
        )
    }
}
