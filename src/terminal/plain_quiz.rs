//! Questions as lines in and lines out, for drills, training and the daily puzzle.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use super::clock::{now, resumed_at, uptime};
use crate::learn::drill::{Base, Columns, Feedback, Kind, Problem};
use crate::learn::{Answer, Timing};

/// What becomes of a line that is no answer at all.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NonAnswers {
    /// For a person, whose one try should not go on a slip of the finger.
    AskAgain,
    /// For a script, which expects one verdict for each line.
    AreWrong,
}

pub(super) struct PlainQuiz<Lines, Out> {
    non_answers: NonAnswers,
    lines: Lines,
    out: Out,
    /// The sorts of question whose rules have been given.
    explained: Vec<(Kind, Base)>,
    /// For the next answer. Its clock runs while anything above its question is read.
    timing: Timing,
    pub answered: u32,
    right: u32,
}

struct Reply {
    text: String,
    /// Since the question was last asked, or the program last resumed.
    took: Duration,
}

impl<Lines: Iterator<Item = io::Result<String>>, Out: Write> PlainQuiz<Lines, Out> {
    pub fn new(non_answers: NonAnswers, lines: Lines, out: Out) -> Self {
        Self {
            non_answers,
            lines,
            out,
            explained: Vec::new(),
            timing: Timing::Clean,
            answered: 0,
            right: 0,
        }
    }

    pub fn say(&mut self, label: &str, text: impl Display) -> io::Result<()> {
        self.timing = Timing::Shared;
        self.write(label, text)
    }

    fn write(&mut self, label: &str, text: impl Display) -> io::Result<()> {
        writeln!(self.out, "{label}: {text}")
    }

    /// `None` is the end of input, or a wish to quit. The feedback is left for the caller to
    /// write, once it has saved the answer.
    pub fn ask(&mut self, problem: &Problem) -> io::Result<Option<(Answer, Feedback)>> {
        self.explain(problem)?;
        while let Some(reply) = self.read_reply(problem)? {
            let feedback = match (problem.grade(&reply.text), self.non_answers) {
                (Ok(feedback), _) => feedback,
                (Err(form), NonAnswers::AreWrong) => Feedback {
                    correct: false,
                    text: format!("{form} The answer: {}.", problem.key()),
                    columns: None,
                },
                (Err(form), NonAnswers::AskAgain) => {
                    self.say("note", form)?;
                    continue;
                }
            };
            self.answered += 1;
            self.right += u32::from(feedback.correct);
            let answer = Answer::to(problem, feedback.correct, reply.took, now().as_secs());
            let answer = answer.with_timing(std::mem::take(&mut self.timing));
            return Ok(Some((answer, feedback)));
        }
        Ok(None)
    }

    /// Gives the rules that a question's one line leaves unsaid, the first time that they apply.
    fn explain(&mut self, problem: &Problem) -> io::Result<()> {
        let sort = (problem.question.kind(), problem.base);
        let is_unclear = matches!(
            sort,
            (Kind::Move | Kind::Mex | Kind::Duel, _)
                | (Kind::Xor | Kind::Missing | Kind::Sum, Base::Bin | Base::Hex)
        );
        if problem.question.other_game().is_some() {
            self.say("note", problem.instruction())?;
        } else if is_unclear && !self.explained.contains(&sort) {
            self.explained.push(sort);
            self.say("note", problem.instruction())?;
        }
        Ok(())
    }

    fn read_reply(&mut self, problem: &Problem) -> io::Result<Option<Reply>> {
        loop {
            let asked_at = uptime().max(resumed_at());
            self.write("question", problem)?;
            self.out.flush()?;
            match self.lines.next().transpose()?.as_deref().map(str::trim) {
                None | Some("q" | "quit" | "exit") => return Ok(None),
                Some("help") => {
                    self.say("note", problem.instruction() + " Type quit to stop.")?;
                }
                Some(answer) => {
                    let began = asked_at.max(resumed_at());
                    return Ok(Some(Reply {
                        text: answer.into(),
                        took: uptime() - began,
                    }));
                }
            }
        }
    }

    pub fn write_feedback(&mut self, feedback: &Feedback) -> io::Result<()> {
        if feedback.correct {
            return self.write("correct", &feedback.text);
        }
        self.say("wrong", &feedback.text)?;
        if let Some(columns) = &feedback.columns {
            write_columns(&mut self.out, columns)?;
        }
        Ok(())
    }

    pub fn write_score(&mut self) -> io::Result<()> {
        self.say("score", format!("{} of {}", self.right, self.answered))
    }
}

fn write_columns(out: &mut impl Write, columns: &Columns) -> io::Result<()> {
    let given = columns.comparable();
    let largest = columns
        .rows
        .iter()
        .copied()
        .chain(given)
        .fold(columns.total, u64::max);
    let width = largest.max(1).ilog2() as usize + 1;
    for &row in &columns.rows {
        writeln!(out, "  {:>6}  {row:0width$b}", columns.label(row))?;
    }
    writeln!(out, "   right  {:0width$b}", columns.total)?;
    if let Some(given) = given {
        let marks = format!("{:0width$b}", given ^ columns.total)
            .replace('0', " ")
            .replace('1', "^");
        writeln!(out, "   yours  {given:0width$b}")?;
        writeln!(out, "          {}", marks.trim_end())?;
    }
    Ok(())
}
