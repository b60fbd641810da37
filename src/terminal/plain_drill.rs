//! A drill as lines in and lines out.

use std::io::{self, Write};
use std::time::Duration;

use super::PlainKeeper;
use super::clock::{now, resumed_at, uptime};
use crate::ai::SeededRng;
use crate::learn::drill::{Coach, Columns, Dealt, DrillPlan, Feedback, Kind, Question};
use crate::learn::{Answer, Keeper, Record};

pub fn drill(
    plan: DrillPlan,
    rng: &mut SeededRng,
    keeper: &mut PlainKeeper,
    mut lines: impl Iterator<Item = io::Result<String>>,
    mut out: impl Write,
) -> io::Result<()> {
    let mut coach = if plan.fresh {
        Coach::default()
    } else {
        Coach::from_history(&keeper.history())
    };
    let mut answered = 0;
    let mut right = 0;
    let mut explained = Vec::new();
    while plan.count.is_none_or(|count| answered < count) {
        let Dealt { question, bits } = coach.next(plan.kind, plan.bits, rng);
        let kind = question.kind();
        if needs_instruction(kind) && !explained.contains(&kind) {
            explained.push(kind);
            writeln!(out, "note: {}", question.instruction())?;
        }
        let Some(reply) = ask(&question, &mut lines, &mut out)? else {
            break;
        };
        let feedback = grade(&question, &reply.text);
        let answer = Answer {
            at: now().as_secs(),
            question,
            bits,
            correct: feedback.correct,
            millis: reply.took.as_millis() as u64,
        };
        coach.note(&answer);
        keeper.save(Record::Answer(answer));
        answered += 1;
        if feedback.correct {
            right += 1;
        }
        write_feedback(&mut out, &feedback)?;
    }
    writeln!(out, "score: {right} of {answered}")
}

/// The one-line forms of these leave their rules unsaid.
fn needs_instruction(kind: Kind) -> bool {
    matches!(kind, Kind::Move | Kind::Mex | Kind::Duel)
}

/// An answer in the wrong form counts as wrong.
pub(super) fn grade(question: &Question, typed: &str) -> Feedback {
    question.grade(typed).unwrap_or_else(|form| Feedback {
        correct: false,
        text: format!("{form} The answer: {}.", question.key()),
        columns: None,
    })
}

pub(super) struct Reply {
    pub text: String,
    /// Since the question was last asked, or the program last resumed.
    took: Duration,
}

/// `None` is the end of input, or a wish to quit.
pub(super) fn ask(
    question: &Question,
    lines: &mut impl Iterator<Item = io::Result<String>>,
    out: &mut impl Write,
) -> io::Result<Option<Reply>> {
    loop {
        let asked_at = uptime().max(resumed_at());
        writeln!(out, "question: {question}")?;
        out.flush()?;
        match lines.next().transpose()?.as_deref().map(str::trim) {
            None | Some("q" | "quit" | "exit") => return Ok(None),
            Some("help") => writeln!(out, "note: {} Type quit to stop.", question.instruction())?,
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

pub(super) fn write_feedback(out: &mut impl Write, feedback: &Feedback) -> io::Result<()> {
    let verdict = if feedback.correct { "correct" } else { "wrong" };
    writeln!(out, "{verdict}: {}", feedback.text)?;
    if let Some(columns) = &feedback.columns {
        write_columns(out, columns)?;
    }
    Ok(())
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
    for row in &columns.rows {
        writeln!(out, "  {row:>6}  {row:0width$b}")?;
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
