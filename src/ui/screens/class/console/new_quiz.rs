//! The teacher's choice of quiz.

use ratatui::layout::Rect;

use super::begin;
use crate::class::{Quiz, Start};
use crate::learn::drill::{Base, LEVELS};
use crate::learn::lesson::QuizTerms;
use crate::ui::canvas::Canvas;
use crate::ui::keys::{self, Action, Binding};
use crate::ui::screen::{Context, Heading, Screen};
use crate::ui::screens::kind_menu::KindMenu;

pub struct NewQuiz {
    menu: KindMenu,
    terms: QuizTerms,
}

impl NewQuiz {
    pub fn new() -> Self {
        Self {
            menu: KindMenu::default(),
            terms: QuizTerms::default(),
        }
    }
}

impl Screen for NewQuiz {
    fn heading(&self, _context: &Context) -> Heading {
        let size = format!("numbers below {}", 1 << self.terms.bits);
        Heading::new(
            "Choose a quiz",
            format!("{} questions, {size}", self.terms.questions),
        )
        .or_short(size)
    }

    fn bindings(&self) -> Vec<Binding> {
        vec![
            keys::ENTER.named("start", "Start the quiz"),
            keys::SIDEWAYS.named("size", "Smaller or larger numbers"),
            keys::UP_DOWN,
        ]
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        self.menu.act(action);
        match action {
            Action::Left => self.terms.bits = (self.terms.bits - 1).max(*LEVELS.start()),
            Action::Right => self.terms.bits = (self.terms.bits + 1).min(*LEVELS.end()),
            Action::Confirm | Action::Choose(_) => {
                self.terms.kind = self.menu.kind();
                let quiz = Quiz::deal(self.terms, &mut context.rng);
                begin(context, Start::Quiz(quiz.into()));
                context.close();
            }
            _ => {}
        }
    }

    fn hover(&mut self, action: Action, _context: &mut Context) {
        self.menu.hover(action);
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        self.menu.draw(canvas, area, self.terms.bits, Base::Dec);
    }

    fn about(&self) -> String {
        "Everyone gets the same questions, and works at their own pace. Nobody is told an answer until you have closed the quiz.".into()
    }
}
