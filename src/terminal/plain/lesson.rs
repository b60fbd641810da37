//! A lesson in plain mode.

use std::fmt::Display;
use std::io::{self, Write};

use super::next_line;
use crate::game::{Move, how_to_move};
use crate::learn::lesson::{LessonPage, Study};
use crate::learn::quiz::{Form, Grade, Prompt, View, letter, numbers_in};
use crate::learn::{ProgressStore, narration};
use crate::text::{join, normalised, sentence};

const OTHER_WORDS: &str = "You can also type: hint, again, skip, back, ideas, help, quit.";

pub struct PlainLesson<'a, K, O> {
    study: Study,
    store: &'a mut K,
    out: O,
    /// The turn of the study that has been introduced.
    introduced: Option<u64>,
    /// What was last said of the figure. A screen reader should not have to hear it twice.
    figure: Vec<String>,
    rules: String,
    /// The latest note on how to answer, or for a move, the rules that it was given under.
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

    /// Goes back past any step with no question, which would lead straight here again.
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

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::ai::SeededRng;
    use crate::learn::lesson::Lesson;
    use crate::learn::{Notebook, Record};

    fn open(lesson: &Lesson, notebook: &Notebook) -> Study {
        let rng = SeededRng::seed_from_u64(5);
        Study::open(lesson.clone(), notebook.standing().place_in(lesson), rng)
    }

    fn take(lesson: &Lesson, typed: &[&str], notebook: &mut Notebook) -> String {
        let mut out = Vec::new();
        let lines = typed.iter().map(|&line| Ok(line.into()));
        let plain = PlainLesson::new(open(lesson, notebook), notebook, &mut out);
        plain.take(lines).unwrap();
        String::from_utf8(out).unwrap()
    }

    /// What a faultless learner would type.
    fn right_answers(lesson: &Lesson) -> Vec<String> {
        let mut notebook = Notebook::default();
        let mut study = open(lesson, &notebook);
        let mut typed = Vec::new();
        while !study.is_over() {
            match study.quiz.question().map(|prompt| prompt.solution.clone()) {
                Some(reply) => {
                    typed.push(reply.typed(study.quiz.view()));
                    study.answer(reply, &mut notebook);
                }
                None => study.go_on(&mut notebook),
            }
        }
        typed
    }

    #[test]
    fn every_lesson_can_be_completed_in_plain_mode() {
        for lesson in Lesson::course() {
            let answers = right_answers(lesson);
            let typed = Vec::from_iter(answers.iter().map(String::as_str));
            let mut notebook = Notebook::default();
            let out = take(lesson, &typed, &mut notebook);
            let ending = format!("idea: {}\nfinished: {}\n", lesson.idea, lesson.title);
            assert!(out.ends_with(&ending) && !out.contains("\nwrong:"), "{out}");
            assert_eq!(out.matches("\nquestion: ").count(), typed.len(), "{out}");
            assert!(matches!(notebook.0.last(), Some(Record::Lesson { .. })));
        }
    }

    #[test]
    fn a_line_that_is_no_answer_is_no_miss() {
        let test = Lesson::named("final-test").unwrap();
        let out = take(test, &["five", "3 4", "", "-1"], &mut Notebook::default());
        assert_eq!(out.matches("note: Type one whole number").count(), 3);
        assert!(!out.contains("wrong:") && !out.contains("From \""), "{out}");
    }

    #[test]
    fn the_example_of_a_move_is_not_the_answer() {
        let text = "title = 'T'\n[[step]]\nsay = 'Go.'\ntask = 'move'\nposition = '3 4 5'";
        let lesson = Lesson::parse("test", text, str::parse).unwrap();
        let out = take(&lesson, &["1 3"], &mut Notebook::default());
        assert!(out.contains("note: Type '1 3' to take 3"), "{out}");
        assert!(out.contains("\nwrong: ") && out.contains("position: nim 0 4 5\n"));
    }

    #[test]
    fn the_last_hint_says_what_to_type() {
        let lesson = Lesson::named("binary").unwrap();
        let out = take(
            lesson,
            &["hint", "HINT", "the 4s"],
            &mut Notebook::default(),
        );
        assert!(out.contains("hint: Choose the 4s. Type '4'.\n"), "{out}");
        assert!(out.contains("correct: 6 - 4 leaves 2.\n"), "{out}");
        assert!(out.contains("digits 0 1 ? ?\n"), "{out}");
    }
}
