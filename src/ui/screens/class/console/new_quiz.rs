//! The teacher's choice of quiz.

use super::begin;
use super::send_menu::ask_for_a_file;
use crate::class::{ClassQuiz, Start};
use crate::learn::drill::{Base, LEVELS};
use crate::learn::lesson::{Lesson, QuizTerms};
use crate::ui::Key;
use crate::ui::input::{Action, Binding, bind, keys};
use crate::ui::page::{Page, Spread};
use crate::ui::screen::{Context, Screen};
use crate::ui::screens::kind_menu::KindMenu;

const OWN_FILE: Binding = bind(
    "f",
    &[(Key::Char('f'), Action::Skip)],
    "your own file",
    "Give a lesson file of your own as the quiz",
);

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
    fn page(&self, _context: &Context) -> Page<'_> {
        let size = format!("numbers below {}", 1 << self.terms.bits);
        Page::new("Choose a quiz")
            .aside(format!("{} questions, {size}", self.terms.questions))
            .short_aside(size)
            .spread(Spread::Wide)
            .with(self.menu.block(self.terms.bits, Base::Dec))
    }

    fn bindings(&self) -> Vec<Binding> {
        vec![
            keys::ENTER.named("start", "Start the quiz"),
            OWN_FILE,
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
                let quiz = ClassQuiz::deal(self.terms, &mut context.rng);
                begin(context, Start::Quiz(quiz.into()));
                context.close();
            }
            Action::Skip => {
                context.close();
                context.open(ask_for_a_file(Lesson::open_quiz, |lesson, context| {
                    let quiz = ClassQuiz::of(&lesson, &mut context.rng);
                    begin(context, Start::Quiz(quiz.into()));
                }));
            }
            _ => {}
        }
    }

    fn highlight(&mut self, index: usize, _context: &Context) {
        self.menu.cursor = index;
    }

    fn about(&self) -> String {
        "Everyone gets the same questions, and works at their own pace. Nobody is told an answer until you have closed the quiz.".into()
    }
}
