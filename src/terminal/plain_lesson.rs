//! A lesson as lines in and lines out, for screen readers.

use std::fmt::Display;
use std::io::{self, Write};

use super::plain_play::{how_to_move, typed_move};
use crate::ai::Outcome;
use crate::game::{Move, before_comment, read_move, read_number};
use crate::learn::lesson::{Form, Grade, Group, Page, Prompt, Reply, Slate, Study, View, letter};
use crate::learn::{Keeper, narration};
use crate::text::{join, list, normalised, sentence};

const OTHER_WORDS: &str = "Other words: hint, again, skip, back, ideas, help, quit.";

pub struct PlainLesson<'a, K, O> {
    study: Study,
    keeper: &'a mut K,
    out: O,
    /// The turn of the study that has been introduced.
    introduced: Option<u64>,
    /// What was last said of the figure. A screen reader should not have to hear it twice.
    figure: Vec<String>,
    rules: String,
    /// The last words on how to answer.
    how: String,
}

impl<'a, K: Keeper, O: Write> PlainLesson<'a, K, O> {
    pub fn new(study: Study, keeper: &'a mut K, out: O) -> Self {
        Self {
            study,
            keeper,
            out,
            introduced: None,
            figure: Vec::new(),
            rules: String::new(),
            how: String::new(),
        }
    }

    pub fn take(mut self, mut lines: impl Iterator<Item = io::Result<String>>) -> io::Result<()> {
        self.write("lesson", self.study.lesson().title.clone())?;
        self.write("note", OTHER_WORDS)?;
        while self.go_to_a_question()? {
            self.out.flush()?;
            let mut typed = String::new();
            while typed.is_empty() {
                let Some(line) = lines.next().transpose()? else {
                    return Ok(());
                };
                typed = before_comment(&normalised(&line)).trim().into();
            }
            if matches!(typed.to_lowercase().as_str(), "q" | "quit" | "exit") {
                return Ok(());
            }
            self.obey(&typed)?;
        }
        Ok(())
    }

    fn write(&mut self, label: &str, text: impl Display) -> io::Result<()> {
        writeln!(self.out, "{label}: {text}")
    }

    /// Tells all that there is to tell, and then asks. Returns `false` at the end of the lesson.
    fn go_to_a_question(&mut self) -> io::Result<bool> {
        loop {
            if self.introduced.replace(self.study.turn()) != Some(self.study.turn()) {
                self.introduce()?;
            }
            if self.study.page() == Page::Closing {
                return Ok(false);
            }
            self.describe()?;
            if let Some(prompt) = self.study.question().cloned() {
                self.ask(&prompt)?;
                return Ok(true);
            }
            if let Some(conclusion) = self.study.conclusion().map(String::from) {
                self.write("note", conclusion)?;
            }
            if let Some(event) = self.study.next_event() {
                self.write("next", sentence(event))?;
            }
            let turn = self.study.turn();
            self.study.go_on(self.keeper);
            if self.study.turn() == turn {
                self.tell_feedback()?;
            }
        }
    }

    fn introduce(&mut self) -> io::Result<()> {
        self.figure.clear();
        let lesson = self.study.lesson();
        let lines = match (self.study.page(), self.study.step()) {
            (Page::Step(index), Some(step)) => {
                let label = format!("step {} of {}", index + 1, lesson.steps.len());
                let source = self.study.source().map(|it| it + " ").unwrap_or_default();
                format!("{label}: {source}{}", step.say)
            }
            (Page::Opening, _) => format!("opening: {}", lesson.question),
            _ if !self.study.is_finished() => {
                "unfinished: You skipped a step. Open the lesson again to do it.".into()
            }
            _ if lesson.idea.is_empty() => format!("finished: {}", lesson.title),
            _ => format!("idea: {}\nfinished: {}", lesson.idea, lesson.title),
        };
        writeln!(self.out, "{lines}")
    }

    /// The rules and the figure, as far as they have changed.
    fn describe(&mut self) -> io::Result<()> {
        let Some(view) = self.study.view() else {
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
        let words = match form {
            Form::Number | Form::GoOn => "Type a number.",
            Form::Verdict => "Type w or l.",
            Form::Choice(_) => "Type the letter of an answer.",
            Form::Column => "Type a column's size, such as 4.",
            Form::Row => "Type a pile's number.",
            Form::Group => "Type a pile and a size: '2 4' is the group of 4 in pile 2.",
            Form::Move => {
                let Some(View::Board { game, .. }) = self.study.view() else {
                    return String::new();
                };
                let is_no_help = |made: Move| !game.now().wins(made);
                return how_to_move(game.position(), is_no_help).trim().into();
            }
        };
        words.into()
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
            "ideas" => writeln!(self.out, "{}", narration::ideas().join("\n"))?,
            "skip" => self.study.skip(self.keeper),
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
                    let is_right = self
                        .study
                        .graded()
                        .is_some_and(|it| it.grade == Grade::Right);
                    if !is_right || !self.wants_a_column() {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    fn wants_a_column(&self) -> bool {
        self.study
            .question()
            .is_some_and(|it| it.form == Form::Column)
    }

    fn answer(&mut self, typed: &str) -> io::Result<()> {
        match read_reply(typed, &self.study) {
            Ok(reply) => {
                self.study.answer(reply, self.keeper);
                self.tell_feedback()
            }
            Err(complaint) => self.write("note", complaint),
        }
    }

    /// A step with no question would lead straight back here.
    fn go_back(&mut self) {
        self.study.go_back(self.keeper);
        while self.study.prompt().is_none() && matches!(self.study.page(), Page::Step(1..)) {
            self.study.go_back(self.keeper);
        }
    }

    fn hint(&mut self) -> io::Result<()> {
        self.study.ask_for_hint();
        let Some(hint) = self.study.hint() else {
            return Ok(());
        };
        let text = match self.study.given_away() {
            Some(reply) => format!("{hint} Type '{}'.", typed_form(reply, &self.study)),
            None => hint.into(),
        };
        self.write("hint", text)
    }

    fn tell_feedback(&mut self) -> io::Result<()> {
        let Some(graded) = self.study.graded().cloned() else {
            return Ok(());
        };
        let label = match graded.grade {
            Grade::Right => "correct",
            Grade::Wrong => "wrong",
            Grade::Neither => "note",
        };
        self.write(label, graded.reason)
    }
}

fn typed_form(reply: Reply, study: &Study) -> String {
    match (reply, study.view().and_then(View::position)) {
        (Reply::Number(number) | Reply::Column(number), _) => number.to_string(),
        (Reply::Verdict(outcome), _) => outcome.letter().to_lowercase(),
        (Reply::Choice(index), _) => letter(index).into(),
        (Reply::Row(index), _) => (index + 1).to_string(),
        (Reply::Group(Group { row, size }), _) => format!("{} {size}", row + 1),
        (Reply::Move(made), Some(position)) => typed_move(position, made),
        (Reply::Move(_) | Reply::GoOn | Reply::TakeBack, _) => String::new(),
    }
}

/// The error says how to answer. What is no answer costs nothing, even in a test.
fn read_reply(typed: &str, study: &Study) -> Result<Reply, String> {
    let form = study.question().map_or(&Form::GoOn, |prompt| &prompt.form);
    let words = typed.to_lowercase();
    let numbers = numbers_in(&words);
    match (form, study.view(), &numbers[..]) {
        (Form::Move, Some(View::Board { game, .. }), _) => read_move(typed, game.position())
            .map(Reply::Move)
            .map_err(sentence),
        (Form::Verdict, ..) => match words.trim_end_matches('.') {
            "w" | "win" => Ok(Reply::Verdict(Outcome::Win)),
            "l" | "lose" | "loss" => Ok(Reply::Verdict(Outcome::Loss)),
            _ => Err("Type w or l.".into()),
        },
        (Form::Choice(answers), ..) => choice(&words, answers).map(Reply::Choice),
        (Form::Column, Some(View::Slate(slate)), &[size]) => column(size, slate).map(Reply::Column),
        (Form::Row, Some(View::Slate(slate)), &[number]) => {
            index(number, slate.rows.len()).map(Reply::Row)
        }
        (Form::Group, Some(View::Slate(slate)), &[number, size]) => Ok(Reply::Group(Group {
            row: index(number, slate.rows.len())?,
            size: column(size, slate)?,
        })),
        (Form::Group, ..) => Err("Type a pile's number, and then a group's size.".into()),
        (Form::Number, _, &[number]) => Ok(Reply::Number(number)),
        _ => Err("Type one whole number, or help.".into()),
    }
}

/// None unless they are all that is there, but for the words that a question itself puts round one.
fn numbers_in(text: &str) -> Vec<u64> {
    let mut numbers = Vec::new();
    for word in text
        .trim_end_matches('.')
        .replace(',', " ")
        .split_whitespace()
    {
        match read_number(word.trim_end_matches('s')) {
            Ok(number) => numbers.push(number),
            Err(_) if matches!(word, "pile" | "the" | "chips" | "and") => {}
            Err(_) => return Vec::new(),
        }
    }
    numbers
}

/// By its letter, or as it is written.
fn choice(words: &str, answers: &[String]) -> Result<usize, String> {
    let words = words
        .trim_start_matches("answer ")
        .trim_end_matches(['.', ')']);
    let is_written = |answer: &String| answer.to_lowercase().trim_end_matches('.') == words;
    let by_letter = (0..answers.len()).find(|&index| words.chars().eq([letter(index)]));
    let last = letter(answers.len() - 1);
    by_letter
        .or(answers.iter().position(is_written))
        .ok_or_else(|| format!("Type a letter from a to {last}."))
}

fn index(number: u64, total: usize) -> Result<usize, String> {
    let index = (0..total).find(|&index| index as u64 + 1 == number);
    index.ok_or_else(|| format!("They are numbered from 1 to {total}."))
}

fn column(size: u64, slate: &Slate) -> Result<u64, String> {
    let sizes = slate.columns();
    if sizes.contains(&size) {
        return Ok(size);
    }
    Err(format!("The sizes are {}.", list(sizes, "and")))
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
        Study::open(lesson.clone(), &notebook.standing(), rng)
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
            match study.question().map(|prompt| prompt.solution) {
                Some(reply) => {
                    typed.push(typed_form(reply, &study));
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
