//! A lesson as lines in and lines out, for screen readers.

#[cfg(test)]
mod tests;

use std::fmt::Display;
use std::io::{self, Write};

use super::plain_play::next_line;
use crate::game::{Move, how_to_move};
use crate::learn::lesson::{LessonPage, Study};
use crate::learn::quiz::{Form, Grade, Prompt, View, letter, numbers_in};
use crate::learn::{ProgressStore, narration};
use crate::text::{join, normalised, sentence};

const OTHER_WORDS: &str = "Other words: hint, again, skip, back, ideas, help, quit.";

pub struct PlainLesson<'a, K, O> {
    study: Study,
    store: &'a mut K,
    out: O,
    /// The turn of the study that has been introduced.
    introduced: Option<u64>,
    /// What was last said of the figure. A screen reader should not have to hear it twice.
    figure: Vec<String>,
    rules: String,
    /// The last words on how to answer.
    how: String,
}

impl<'a, K: ProgressStore, O: Write> PlainLesson<'a, K, O> {
    pub fn new(study: Study, store: &'a mut K, out: O) -> Self {
        Self {
            study,
            store,
            out,
            introduced: None,
            figure: Vec::new(),
            rules: String::new(),
            how: String::new(),
        }
    }

    pub fn take(mut self, lines: impl Iterator<Item = io::Result<String>>) -> io::Result<()> {
        let mut lines = lines.map(|line| Ok(normalised(&line?).into_owned()));
        self.write("lesson", self.study.lesson().title.clone())?;
        self.write("note", OTHER_WORDS)?;
        while self.go_to_a_question()? {
            self.out.flush()?;
            match next_line(&mut lines)? {
                Some(typed) => self.obey(&typed)?,
                None => break,
            }
        }
        Ok(())
    }

    fn write(&mut self, label: &str, text: impl Display) -> io::Result<()> {
        // A later line of a lesson's words is indented, so that it cannot pass for a label.
        writeln!(
            self.out,
            "{label}: {}",
            text.to_string().replace('\n', "\n  ")
        )
    }

    /// Tells all that there is to tell, and then asks. Returns `false` at the end of the lesson.
    fn go_to_a_question(&mut self) -> io::Result<bool> {
        loop {
            if self.introduced.replace(self.study.quiz.turn()) != Some(self.study.quiz.turn()) {
                self.introduce()?;
            }
            if self.study.page() == LessonPage::Closing {
                return Ok(false);
            }
            self.describe()?;
            if let Some(prompt) = self.study.quiz.question().cloned() {
                self.ask(&prompt)?;
                return Ok(true);
            }
            if let Some(conclusion) = self.study.conclusion().map(String::from) {
                self.write("note", conclusion)?;
            }
            if let Some(event) = self.study.next_event() {
                self.write("next", sentence(event))?;
            }
            let turn = self.study.quiz.turn();
            self.study.go_on(self.store);
            if self.study.quiz.turn() == turn {
                self.tell_feedback()?;
            }
        }
    }

    fn introduce(&mut self) -> io::Result<()> {
        self.figure.clear();
        let lesson = self.study.lesson();
        let (label, words) = match (self.study.page(), self.study.step()) {
            (LessonPage::Step(index), Some(step)) => {
                let label = format!("step {} of {}", index + 1, lesson.steps.len());
                let source = self.study.source().map(|it| it + " ").unwrap_or_default();
                (label, source + &step.say)
            }
            (LessonPage::Opening, _) => ("opening".into(), lesson.question.clone()),
            _ if !self.study.is_finished() => {
                return self.write(
                    "unfinished",
                    "You skipped a step. Open the lesson again to do it.",
                );
            }
            _ => {
                let (idea, title) = (lesson.idea.clone(), lesson.title.clone());
                if !idea.is_empty() {
                    self.write("idea", idea)?;
                }
                ("finished".into(), title)
            }
        };
        self.write(&label, words)
    }

    /// The rules and the figure, as far as they have changed.
    fn describe(&mut self) -> io::Result<()> {
        let Some(view) = self.study.quiz.view() else {
            return Ok(());
        };
        let figure = narration::of_view(view);
        let rules = view.position().map(|position| {
            let maps = narration::maps(position);
            join([position.rules_text()].into_iter().chain(maps), "\n")
        });
        if let Some(rules) = rules.filter(|rules| *rules != self.rules) {
            self.write("rules", &rules)?;
            self.rules = rules;
        }
        let has_moved = figure.first() != self.figure.first();
        for line in &figure {
            if has_moved || !self.figure.contains(line) {
                writeln!(self.out, "{line}")?;
            }
        }
        self.figure = figure;
        Ok(())
    }

    fn ask(&mut self, prompt: &Prompt) -> io::Result<()> {
        let how = self.how_to_answer(&prompt.form);
        // An example of a move changes with the board, but needs saying only once a game.
        let subject = match prompt.form {
            Form::Move => self.rules.clone(),
            _ => how.clone(),
        };
        if std::mem::replace(&mut self.how, subject.clone()) != subject {
            self.write("note", how)?;
        }
        if let Form::Choice(answers) = &prompt.form {
            for (index, answer) in answers.iter().enumerate() {
                self.write(&format!("answer {}", letter(index)), answer)?;
            }
        }
        self.write("question", &prompt.words)
    }

    fn how_to_answer(&self, form: &Form) -> String {
        match self.study.quiz.view() {
            Some(View::Board { game, .. }) if *form == Form::Move => {
                let is_no_help = |made: &Move| !game.now().wins(made);
                how_to_move(game.position(), is_no_help).trim().into()
            }
            _ => form.how_to_type().into(),
        }
    }

    fn obey(&mut self, typed: &str) -> io::Result<()> {
        match typed.to_lowercase().as_str() {
            "help" | "?" => {
                self.how.clear();
                self.write("note", OTHER_WORDS)?;
            }
            "again" => {
                self.introduced = None;
                self.rules.clear();
            }
            "ideas" => writeln!(self.out, "{}", narration::ideas())?,
            "skip" => self.study.skip(self.store),
            "back" => self.go_back(),
            "hint" | "t" => self.hint()?,
            words => {
                // Several columns may be named at once.
                let numbers = numbers_in(words);
                if !self.wants_a_column() || numbers.len() < 2 {
                    return self.answer(typed);
                }
                for size in numbers {
                    self.answer(&size.to_string())?;
                    let feedback = self.study.quiz.feedback();
                    let is_right = feedback.is_some_and(|it| it.grade == Grade::Right);
                    if !is_right || !self.wants_a_column() {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    fn wants_a_column(&self) -> bool {
        let question = self.study.quiz.question();
        question.is_some_and(|it| it.form == Form::Column)
    }

    fn answer(&mut self, typed: &str) -> io::Result<()> {
        match self.study.quiz.read(typed) {
            Ok(reply) => {
                self.study.answer(reply, self.store);
                self.tell_feedback()
            }
            Err(complaint) => self.write("note", complaint),
        }
    }

    /// A step with no question would lead straight back here.
    fn go_back(&mut self) {
        self.study.go_back(self.store);
        while self.study.quiz.prompt().is_none()
            && matches!(self.study.page(), LessonPage::Step(1..))
        {
            self.study.go_back(self.store);
        }
    }

    fn hint(&mut self) -> io::Result<()> {
        self.study.ask_for_hint(self.store);
        let Some(hint) = self.study.quiz.hint() else {
            return Ok(());
        };
        let text = match self.study.quiz.given_away() {
            Some(reply) => format!("{hint} Type '{}'.", reply.typed(self.study.quiz.view())),
            None => hint.into(),
        };
        self.write("hint", text)
    }

    fn tell_feedback(&mut self) -> io::Result<()> {
        let Some(graded) = self.study.quiz.feedback().cloned() else {
            return Ok(());
        };
        self.write(graded.grade.label(), graded.reason)
    }
}
