//! Drills, training and puzzles in plain mode.

use std::fmt::Display;
use std::io::{self, Write};

use jiff::civil::Date;

use super::PlainStore;
use crate::ai::SeededRng;
use crate::game::Position;
use crate::learn::Standing;
use crate::learn::daily::{DailyPuzzle, Occasion, POSITIONS};
use crate::learn::drill::{Base, Kind, Problem};
use crate::learn::puzzle::{PuzzleHistory, PuzzlePlan, Session, Source, Topic};
use crate::learn::quiz::{BinaryWorking, Deck, Feedback, Help, Manner, Quiz, Reply};
use crate::learn::sprint::{Course, Race};
use crate::learn::train::{Card, DrillPlan, Sitting, SittingPlan, Training, Unit};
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
    /// Whether the method for a wrong or slow answer gets a line.
    tells_methods: bool,
}

impl<Lines: Iterator<Item = io::Result<String>>, Out: Write> PlainQuiz<Lines, Out> {
    pub fn new(lines: Lines, out: Out) -> Self {
        Self {
            store: PlainStore::open(),
            lines,
            out,
            explained: Vec::new(),
            has_said_more: false,
            tells_methods: false,
        }
    }

    pub fn drill(mut self, plan: DrillPlan, rng: SeededRng) -> io::Result<()> {
        let mastery = self.store.standing().mastery;
        let drill = Training::new(SittingPlan::Drill(plan), mastery, today(), rng);
        let quiz = self.take(drill, Manner::Strict, |_, _| Ok(()))?;
        self.say("score", quiz.score)
    }

    pub fn train(mut self, plan: SittingPlan, rng: SeededRng) -> io::Result<()> {
        let mastery = self.store.standing().mastery;
        let goal = format!("{}. {}", mastery.goal_name(), mastery.goal_in_words());
        self.say("goal", goal)?;
        self.tells_methods = true;
        let training = Training::new(plan, mastery, today(), rng);
        let quiz = self.take(training, Manner::Strict, |plain, quiz| {
            if let Some(unit) = quiz.deck.card {
                plain.say("note", card_in_words(unit))?;
            }
            match quiz.prompt().and(quiz.problem()) {
                Some(problem) if quiz.deck.help() != Help::None => plain.say(
                    "note",
                    format!("In groups: {}.", join(problem.groups(), "; ")),
                ),
                Some(_) if let Some(hint) = quiz.deck.hint() => plain.say("note", hint),
                _ => Ok(()),
            }
        })?;
        if quiz.problem().is_none() {
            self.sum_up(&quiz.deck.sitting)?;
        }
        self.say("score", quiz.score)
    }

    fn sum_up(&mut self, sitting: &Sitting) -> io::Result<()> {
        let summary = sitting.summary();
        let mut progress = summary.progress();
        let by_step = Some(summary.risen_by_step()).filter(|it| !it.is_empty());
        progress.extend(by_step.map(|steps| format!("By step: {steps}.")));
        progress.extend(summary.after.move_speed_in_words(summary.today));
        self.say("progress", join(progress, " "))?;
        let (quicker, missed) = (summary.quicker(), summary.missed());
        if !quicker.is_empty() {
            self.say("quicker", join(quicker, "; "))?;
        }
        if !missed.is_empty() {
            self.say(
                "missed",
                join(missed.iter().map(Problem::with_answer), "; "),
            )?;
        }
        self.say("tomorrow", summary.tomorrow())?;
        let mut calendar = self.store.standing().calendar;
        // The day counts here even if it could not be saved.
        calendar.note_training(sitting.today());
        self.say("streak", count(calendar.streak(sitting.today()), "day"))
    }

    /// Each position is asked as the `move` drill asks it.
    pub fn daily(mut self, day: Date, manner: Manner, glyphs: Glyphs) -> io::Result<()> {
        let Standing {
            mut calendar,
            puzzles,
            ..
        } = self.store.standing();
        let puzzle = DailyPuzzle::of(day, today(), &calendar, puzzles);
        self.say("note", introduction(&puzzle))?;
        let puzzle = self
            .take(puzzle, manner, |plain, quiz| {
                if let Some(refusal) = plain.store.take_refusal() {
                    plain.say("note", refusal)?;
                    calendar = plain.store.standing().calendar;
                    quiz.deck.follow(&calendar);
                }
                match quiz.prompt().and(quiz.deck.current()) {
                    Some(puzzle) => plain.introduce(&puzzle.position, &quiz.deck.history),
                    None => Ok(()),
                }
            })?
            .deck;
        let score = format!("{} of {}", puzzle.score(), puzzle.marks.len());
        self.say("score", score)?;
        if puzzle.current().is_some() {
            return Ok(());
        }
        if puzzle.occasion == Occasion::Today {
            for (number, &mark) in (1..).zip(&puzzle.marks) {
                calendar.note(day, number, mark);
            }
        }
        let share = String::from_iter(puzzle.share(&calendar).chars().map(|c| glyphs.adapt(c)));
        self.say("share", share)
    }

    pub fn puzzles(mut self, plan: PuzzlePlan, rng: SeededRng) -> io::Result<()> {
        let session = Session::new(plan, self.store.standing().puzzles, rng);
        let quiz = self.take(session, Manner::Strict, |plain, quiz| {
            let Session {
                history,
                current,
                change,
                ..
            } = &quiz.deck;
            match (quiz.prompt().and(current.as_ref()), change) {
                (Some((puzzle, source)), _) => {
                    plain.introduce(&puzzle.position, history)?;
                    match source {
                        Source::Rated => plain.say("difficulty", puzzle.difficulty),
                        Source::Mistakes => {
                            plain.say("note", "You missed this one before, so it is not rated.")
                        }
                    }
                }
                (None, Some(change)) => plain.say(
                    "rating",
                    format!("{} ({change:+})", history.rating_or_first()),
                ),
                (None, None) => Ok(()),
            }
        })?;
        if plan.source == Source::Mistakes {
            let left = count(quiz.deck.history.mistake_count(), "mistake");
            self.say("note", format!("You have {left} to solve."))?;
        }
        self.say("score", quiz.score)
    }

    /// The clock is read at each answer.
    pub fn rush(mut self, rng: SeededRng) -> io::Result<()> {
        let history = self.store.standing().puzzles;
        let best = history.best_rush.unwrap_or(0);
        self.say(
            "note",
            "You have three minutes and three lives. Each puzzle is harder than the last.",
        )?;
        let race = Race::new(Course::Rush, history.clone(), rng);
        let quiz = self.take(race, Manner::Strict, |plain, quiz| {
            quiz.deck
                .position
                .iter()
                .try_for_each(|it| plain.introduce(it, &history))
        })?;
        let race = &quiz.deck;
        for missed in &race.missed {
            self.say("missed", missed.with_answer())?;
        }
        self.say(
            "score",
            format!(
                "{} of {}",
                race.score,
                race.score as usize + race.missed.len()
            ),
        )?;
        self.say("best", best.max(race.score))?;
        if quiz.problem().is_some() {
            return Ok(());
        }
        race.finish(&mut self.store);
        self.say("share", race.share(today()))
    }

    /// Names any game that is new, and gives each game's method. The rules come with the question.
    fn introduce(&mut self, position: &Position, history: &PuzzleHistory) -> io::Result<()> {
        for topic in Topic::of(position) {
            let lead = if history.has_met(topic) { "" } else { "New: " };
            self.say("note", format!("{lead}{}. {}", topic.title, topic.method))?;
        }
        Ok(())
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
        let asked_at = uptime().max(resumed_at());
        loop {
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
            writeln!(self.out, "correct: {}", feedback.reason)?;
        } else {
            self.say(feedback.grade.label(), &feedback.reason)?;
        }
        if let Some(columns) = &feedback.working {
            write_columns(&mut self.out, columns)?;
        }
        match &feedback.advice {
            Some(advice) if self.tells_methods => self.say("method", advice),
            _ => Ok(()),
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

fn introduction(puzzle: &DailyPuzzle) -> String {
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

/// Describes a unit's method, which the next question gives a chance to try.
fn card_in_words(unit: Unit) -> String {
    let card = Card::of(unit);
    let (name, example) = (unit.name(), card.example.subject());
    format!("{name}. {} Take {example}. {}", unit.rule(), card.working())
}
