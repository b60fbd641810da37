//! Drills, training and the daily puzzle in plain mode.

use std::fmt::Display;
use std::io::{self, Write};

use jiff::civil::Date;

use super::PlainStore;
use crate::ai::SeededRng;
use crate::learn::daily::{Occasion, POSITIONS, Puzzle};
use crate::learn::drill::{Base, Kind, Method, Problem};
use crate::learn::practice::{Drill, DrillPlan};
use crate::learn::quiz::{BinaryWorking, Deck, Feedback, Manner, Quiz, Reply};
use crate::learn::train::{Card, Sitting, SittingPlan, Training};
use crate::terminal::clock::{resumed_at, today, uptime};
use crate::text::{count, join};
use crate::ui::Glyphs;

pub struct PlainQuiz<Lines, Out> {
    store: PlainStore,
    lines: Lines,
    out: Out,
    /// The sorts of question whose rules have been given.
    explained: Vec<(Kind, Base)>,
    /// Whether other text comes before the next question, and so is read on that question's clock.
    has_said_more: bool,
}

impl<Lines: Iterator<Item = io::Result<String>>, Out: Write> PlainQuiz<Lines, Out> {
    pub fn new(lines: Lines, out: Out) -> Self {
        Self {
            store: PlainStore::open(),
            lines,
            out,
            explained: Vec::new(),
            has_said_more: false,
        }
    }

    pub fn drill(mut self, plan: DrillPlan, rng: SeededRng) -> io::Result<()> {
        let history = if plan.fresh {
            Vec::new()
        } else {
            self.store.history()
        };
        let drill = Drill::new(plan, &history, rng);
        let quiz = self.take(drill, Manner::Strict, |_, _| Ok(()))?;
        self.say("score", quiz.score)
    }

    pub fn train(mut self, plan: SittingPlan, rng: SeededRng) -> io::Result<()> {
        let training = Training::new(plan, self.store.standing().mastery, today(), rng);
        let quiz = self.take(training, Manner::Strict, |plain, quiz| {
            if let Some(advice) = quiz.feedback().and_then(|it| it.advice.as_ref()) {
                plain.say("method", advice)?;
            }
            match quiz.deck.card {
                Some(method) => plain.say("note", card_in_words(method)),
                None => Ok(()),
            }
        })?;
        if quiz.problem().is_none() {
            self.sum_up(&quiz.deck.sitting)?;
        }
        self.say("score", quiz.score)
    }

    fn sum_up(&mut self, sitting: &Sitting) -> io::Result<()> {
        let summary = sitting.summary();
        if !summary.quicker.is_empty() {
            self.say("quicker", join(&summary.quicker, "; "))?;
        }
        if !summary.missed.is_empty() {
            let missed = summary.missed.iter().map(Problem::with_answer);
            self.say("missed", join(missed, "; "))?;
        }
        self.say("note", summary.fluency())?;
        self.say("tomorrow", &summary.tomorrow)?;
        let mut calendar = self.store.standing().calendar;
        // The day counts here even if it could not be saved.
        calendar.note_training(sitting.today);
        self.say("streak", count(calendar.streak(sitting.today), "day"))
    }

    /// Each position is asked as the `move` drill asks it.
    pub fn daily(mut self, day: Date, manner: Manner, glyphs: Glyphs) -> io::Result<()> {
        let mut calendar = self.store.standing().calendar;
        let puzzle = Puzzle::of(day, today(), &calendar);
        self.say("note", introduction(&puzzle))?;
        let puzzle = self
            .take(puzzle, manner, |plain, quiz| {
                if let Some(refusal) = plain.store.take_refusal() {
                    plain.say("note", refusal)?;
                    calendar = plain.store.standing().calendar;
                    quiz.deck.follow(&calendar);
                }
                Ok(())
            })?
            .deck;
        let score = format!("{} of {}", puzzle.score(), puzzle.marks.len());
        self.say("score", score)?;
        if puzzle.current().is_some() {
            return Ok(());
        }
        if puzzle.occasion == Occasion::Today {
            for (number, &correct) in (1..).zip(&puzzle.marks) {
                calendar.note(day, number, correct);
            }
        }
        let share = String::from_iter(puzzle.share(&calendar).chars().map(|c| glyphs.adapt(c)));
        self.say("share", share)
    }

    /// Asks until the deck or the input ends. `between` may say more, before and after each problem is dealt.
    fn take<D: Deck>(
        &mut self,
        deck: D,
        manner: Manner,
        mut between: impl FnMut(&mut Self, &mut Quiz<D>) -> io::Result<()>,
    ) -> io::Result<Quiz<D>> {
        let mut quiz = Quiz::new(deck, manner, &mut self.store, uptime());
        while let Some(problem) = quiz.problem().cloned() {
            between(self, &mut quiz)?;
            if quiz.prompt().is_none() {
                quiz.go_on(&mut self.store, uptime());
                continue;
            }
            self.explain(&problem)?;
            if !self.ask(&mut quiz, &problem)? {
                break;
            }
        }
        Ok(quiz)
    }

    /// Returns `false` at the end of input, or at a wish to quit.
    fn ask(&mut self, quiz: &mut Quiz<impl Deck>, problem: &Problem) -> io::Result<bool> {
        loop {
            let asked_at = uptime().max(resumed_at());
            writeln!(self.out, "question: {problem}")?;
            self.out.flush()?;
            let typed = match self.lines.next().transpose()?.as_deref().map(str::trim) {
                None | Some("q" | "quit" | "exit") => return Ok(false),
                Some("help") => {
                    self.say("note", problem.instruction() + " Type quit to stop.")?;
                    continue;
                }
                Some(typed) => Reply::Typed(typed.into()),
            };
            quiz.start_the_clock(asked_at.max(resumed_at()));
            if std::mem::take(&mut self.has_said_more) {
                quiz.share_the_clock();
            }
            let is_answered = quiz.answer(typed, &mut self.store, uptime());
            if let Some(feedback) = quiz.feedback() {
                self.tell(feedback)?;
            }
            if is_answered {
                return Ok(true);
            }
        }
    }

    fn tell(&mut self, feedback: &Feedback) -> io::Result<()> {
        if feedback.is_right() {
            return writeln!(self.out, "correct: {}", feedback.reason);
        }
        self.say(feedback.grade.label(), &feedback.reason)?;
        match &feedback.working {
            Some(columns) => write_columns(&mut self.out, columns),
            None => Ok(()),
        }
    }

    fn say(&mut self, label: &str, text: impl Display) -> io::Result<()> {
        self.has_said_more = true;
        writeln!(self.out, "{label}: {text}")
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
}

fn write_columns(out: &mut impl Write, columns: &BinaryWorking) -> io::Result<()> {
    let given = columns.comparable();
    let numbers = columns.rows.iter().copied().chain(given);
    let largest = numbers.fold(columns.total, u64::max);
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

fn introduction(puzzle: &Puzzle) -> String {
    let day = puzzle.day;
    match (puzzle.occasion, POSITIONS - puzzle.marks.len()) {
        (Occasion::Practice, _) => format!("This is the puzzle of {day}, just for practice."),
        (Occasion::Today, 0) => {
            format!("You have finished the puzzle of {day}. There is a new one tomorrow.")
        }
        (Occasion::Today, left) => {
            let left = count(left, "position");
            format!("The puzzle of {day} has {left} to go. You get one try at each.")
        }
    }
}

/// Describes a method, which the next question gives a chance to try.
fn card_in_words(method: Method) -> String {
    let Card { rule, example, .. } = Card::of(method);
    let example = example.with_answer();
    format!(
        "A method: {}. {rule} For example, {example}.",
        method.name()
    )
}
