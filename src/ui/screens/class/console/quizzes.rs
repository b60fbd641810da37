//! The teacher's menus for quizzes: choosing a new one, and managing those that have been given.

use std::sync::Arc;

use super::begin;
use crate::class::{ClassQuiz, Order, QuizStatus, Start};
use crate::learn::drill::{Base, LEVELS};
use crate::learn::lesson::{Lesson, QuizTerms};
use crate::learn::local_day;
use crate::text::{count, is_unprintable};
use crate::ui::Key;
use crate::ui::input::{Action, Binding, bind, keys};
use crate::ui::page::{Page, Spread};
use crate::ui::screen::{Context, Screen};
use crate::ui::screens::dialogs::{Ask, Menu, ask_for_a_file, open};
use crate::ui::screens::drills::KindMenu;

const OWN_FILE: Binding = bind(Key::Char('f'), Action::OwnQuiz).named(
    "your own file",
    "Give a lesson file of your own as the quiz",
);

pub struct NewQuiz {
    menu: KindMenu,
    terms: QuizTerms,
}

impl Default for NewQuiz {
    fn default() -> Self {
        let terms = QuizTerms::default();
        Self {
            menu: KindMenu::on(terms.kind),
            terms,
        }
    }
}

impl Screen for NewQuiz {
    fn page(&self, _context: &Context) -> Page<'_> {
        let size = format!("numbers below {}", 1 << self.terms.bits);
        Page::new("Choose a quiz")
            .aside(format!("up to {} questions, {size}", self.terms.questions))
            .short_aside(size)
            .spread(Spread::Wide)
            .with(self.menu.block(self.terms.bits, Base::Dec))
    }

    fn bindings(&self) -> Vec<Binding> {
        vec![
            keys::ENTER.named("start", "Start the quiz"),
            OWN_FILE,
            keys::SIDEWAYS.named("size", "Make the numbers smaller or larger"),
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
            Action::OwnQuiz => {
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

pub fn open_list(quizzes: &[Arc<ClassQuiz>], context: &mut Context) {
    if quizzes.is_empty() {
        context.notice =
            Some("The class has had no quiz yet. To start one, press z without Shift.".into());
        return;
    }
    let mut menu = Menu::new("Which quiz?");
    for quiz in quizzes.iter().rev() {
        let day = local_day(quiz.at, context.history.zone());
        let (status, effect) = match quiz.status {
            QuizStatus::Counted => ("", "It counts in the gradebook."),
            QuizStatus::Unfinished => (", never closed", "It does not count unless you keep it."),
            QuizStatus::Discarded => (", discarded", "It does not count."),
        };
        let name = format!("{day}  {}{status}", quiz.name.as_deref().unwrap_or("Quiz"));
        let about = format!("It has {}. {effect}", count(quiz.length, "question"));
        menu.add(name, about, open(quiz_menu(quiz)));
    }
    context.open(menu);
}

fn quiz_menu(quiz: &Arc<ClassQuiz>) -> Menu {
    let id = quiz.id;
    let mut menu = Menu::new(quiz.title());
    let about = "The gradebook shows this name with the quiz's marks.";
    menu.add("Rename", about, open(ask_name(quiz)));
    if quiz.can_be_reopened() {
        let about = "Students go on from their first unanswered question, unless they have been shown the answers.";
        let own = quiz.clone();
        menu.add("Reopen", about, move |context| reopen(&own, context));
    }
    for (status, name, about, outcome) in [
        (
            QuizStatus::Counted,
            "Keep",
            "Count the quiz in the gradebook. Unanswered questions count as wrong.",
            "The quiz counts in the gradebook.",
        ),
        (
            QuizStatus::Discarded,
            "Discard",
            "Take the quiz out of the gradebook. Its answers are kept, so you can put it back later.",
            "The quiz is left out of the gradebook.",
        ),
    ] {
        if status != quiz.status {
            menu.add(name, about, move |context| {
                context.order(Order::SetQuizStatus(id, status));
                context.notice = Some(outcome.into());
            });
        }
    }
    menu
}

pub fn reopen(quiz: &ClassQuiz, context: &mut Context) {
    context.order(Order::ReopenQuiz(quiz.id));
    if !quiz.shown_to.is_empty() {
        context.notice = Some(
            "The answers have been shown, so only students who were absent can take the quiz now."
                .into(),
        );
    }
}

/// The longest name of a quiz, in characters, since it heads a column of the gradebook.
const LONGEST_NAME: usize = 40;

fn ask_name(quiz: &ClassQuiz) -> Ask {
    let (id, name) = (quiz.id, quiz.name.as_deref().unwrap_or_default());
    let about = "Students see this name while they take the quiz.";
    Ask::order("What is the quiz called?", about, name, move |typed, _| {
        let name = typed.trim().replace(is_unprintable, "");
        if !(1..=LONGEST_NAME).contains(&name.chars().count()) {
            return Err(format!(
                "a quiz's name must have from 1 to {LONGEST_NAME} characters"
            ));
        }
        Ok(Order::NameQuiz(id, name))
    })
}
