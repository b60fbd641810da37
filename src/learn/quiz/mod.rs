//! The one way in which anything is asked: a quiz puts a prompt, grades the reply, saves the
//! result, and goes on to the next.

mod grade;
mod outcome_grid;
mod prompt;
mod view;

use std::fmt;
use std::time::Duration;

use super::drill::Problem;
use super::{Answer, ProgressStore, Timing};

pub use outcome_grid::{OutcomeGrid, destinations, each_square_to};
pub use prompt::{Exercise, Feedback, Form, Grade, Prompt, Reply, letter, numbers_in};
pub use view::{
    BinaryWorking, Group, Heading, Help, LARGEST_PILE, Label, LabelTable, MAX_ROWS, RowCount,
    Shows, Slate, SlateRow, SumEntry, Sums, View, successors,
};

/// With no deck, whoever owns it [begins](Self::begin) each exercise, as a lesson does.
pub struct Quiz<D = ()> {
    pub deck: D,
    manner: Manner,
    exercise: Option<Box<dyn Exercise>>,
    /// How many exercises have been put away.
    turn: u64,
    prompt: Option<Prompt>,
    view: Option<View>,
    feedback: Option<Feedback>,
    /// How many of the prompt's hints have been asked for.
    hints: usize,
    /// These hints replace the exercise's own, until its first question has been answered.
    own_hints: Vec<String>,
    /// What the deck last dealt.
    problem: Option<Problem>,
    asked_at: Duration,
    timing: Timing,
    latest: Option<Answer>,
    pub score: Marks,
}

impl Default for Quiz {
    fn default() -> Self {
        Self::idle((), Manner::Typed)
    }
}

impl<D> Quiz<D> {
    fn idle(deck: D, manner: Manner) -> Self {
        Self {
            deck,
            manner,
            exercise: None,
            turn: 0,
            prompt: None,
            view: None,
            feedback: None,
            hints: 0,
            own_hints: Vec::new(),
            problem: None,
            asked_at: Duration::ZERO,
            timing: Timing::Clean,
            latest: None,
            score: Marks::default(),
        }
    }

    pub fn begin(&mut self, exercise: Option<Box<dyn Exercise>>, own_hints: Vec<String>) {
        (self.exercise, self.own_hints) = (exercise, own_hints);
        (self.feedback, self.hints) = (None, 0);
        self.turn += 1;
        self.look_again();
    }

    fn look_again(&mut self) {
        let exercise = self.exercise.as_ref();
        self.prompt = exercise.and_then(|exercise| exercise.prompt());
        self.view = exercise.and_then(|exercise| exercise.view());
        if let Some(prompt) = &mut self.prompt
            && !self.own_hints.is_empty()
            && let Some(answer) = prompt.hints.pop()
        {
            prompt.hints = [self.own_hints.clone(), vec![answer]].concat();
        }
    }

    /// A count that changes whenever an exercise is put away.
    pub fn turn(&self) -> u64 {
        self.turn
    }

    /// `None` once there is nothing to do in this exercise but go on.
    pub fn prompt(&self) -> Option<&Prompt> {
        self.prompt.as_ref()
    }

    /// The prompt, if it wants an answer.
    pub fn question(&self) -> Option<&Prompt> {
        self.prompt().filter(|prompt| prompt.form != Form::GoOn)
    }

    pub fn view(&self) -> Option<&View> {
        self.view.as_ref()
    }

    /// The feedback on the latest reply, which may have been to the problem before.
    pub fn feedback(&self) -> Option<&Feedback> {
        self.feedback.as_ref()
    }

    pub fn grade(&self) -> Option<Grade> {
        Some(self.feedback()?.grade)
    }

    /// The latest hint that was asked for, unless there is newer feedback.
    pub fn hint(&self) -> Option<&str> {
        let prompt = self.question().filter(|_| self.feedback.is_none())?;
        Some(prompt.hints.get(self.hints.checked_sub(1)?)?)
    }

    pub fn ask_for_hint(&mut self) {
        self.hints = self
            .question()
            .map_or(0, |prompt| prompt.hints.len().min(self.hints + 1));
        self.feedback = None;
    }

    /// The answer, once the hints have given it away.
    pub fn given_away(&self) -> Option<Reply> {
        let prompt = self
            .question()
            .filter(|prompt| (1..=self.hints).contains(&prompt.hints.len()))?;
        Some(prompt.solution.clone())
    }

    /// The reply that some text stands for. The error says how to answer.
    pub fn read(&self, typed: &str) -> Result<Reply, String> {
        let form = self.question().map_or(&Form::GoOn, |prompt| &prompt.form);
        form.read(typed, self.view())
    }

    /// Objects to input that is no answer. That costs the learner nothing, even in a test.
    pub fn complain(&mut self, words: impl Into<String>) {
        self.feedback = Some(Feedback::unread(words));
        self.share_the_clock();
    }

    pub fn forget_feedback(&mut self) {
        self.feedback = None;
    }

    /// Returns whether there was a complaint.
    pub fn withdraw_complaint(&mut self) -> bool {
        self.feedback
            .take_if(|it| it.grade == Grade::Unread)
            .is_some()
    }

    /// Grades a reply, and saves nothing.
    pub fn reply(&mut self, reply: Reply) {
        let Some(exercise) = self.exercise.as_mut().filter(|_| self.prompt.is_some()) else {
            return;
        };
        let is_an_answer = !matches!(reply, Reply::GoOn | Reply::TakeBack);
        self.feedback = exercise.answer(reply);
        // The hints stand for as long as their question does.
        if is_an_answer && self.grade() != Some(Grade::Wrong) {
            self.own_hints.clear();
            self.hints = 0;
        }
        self.look_again();
    }

    /// Ends the exercise, except for playing out a wrong move.
    pub fn allow_no_second_try(&mut self) {
        self.prompt.take_if(|prompt| prompt.solution != Reply::GoOn);
    }

    /// When the problem was put, less any time for which it could not be seen.
    pub fn asked_at(&self) -> Duration {
        self.asked_at
    }

    pub fn start_the_clock(&mut self, now: Duration) {
        self.asked_at = now;
    }

    /// Notes that some of the next answer's time goes on reading something else.
    pub fn share_the_clock(&mut self) {
        self.timing = Timing::Shared;
    }

    pub fn was_hidden_for(&mut self, time: Duration) {
        self.asked_at += time;
    }
}

impl<D: Deck> Quiz<D> {
    /// `now` is the time on a steady clock.
    pub fn new(deck: D, manner: Manner, store: &mut dyn ProgressStore, now: Duration) -> Self {
        let mut quiz = Self::idle(deck, manner);
        quiz.go_on(store, now);
        quiz
    }

    /// The problem that is being asked or explained. `None` at the end.
    pub fn problem(&self) -> Option<&Problem> {
        self.problem.as_ref()
    }

    pub fn latest(&self) -> Option<&Answer> {
        self.latest.as_ref()
    }

    /// Deals the next problem.
    pub fn go_on(&mut self, store: &mut dyn ProgressStore, now: Duration) {
        self.problem = self.deck.deal(store);
        self.begin(
            self.problem
                .as_ref()
                .map(|it| self.deck.exercise(it, self.manner)),
            Vec::new(),
        );
        self.start_the_clock(now);
    }

    /// Returns whether the reply was an answer, and so was marked and saved.
    pub fn answer(&mut self, reply: Reply, store: &mut dyn ProgressStore, now: Duration) -> bool {
        let Some(problem) = self.problem.clone().filter(|_| self.question().is_some()) else {
            return false;
        };
        self.reply(reply);
        let Some(mut feedback) = self.feedback.take_if(|it| it.grade != Grade::Unread) else {
            self.share_the_clock();
            return false;
        };
        let took = now.saturating_sub(self.asked_at);
        let mut answer = Answer::to(&problem, feedback.is_right(), took, store.timestamp());
        answer.timing = std::mem::take(&mut self.timing);
        self.score.note(answer.correct);
        if self.deck.note(&answer, &mut feedback, store) == Next::AtOnce {
            self.go_on(store, now);
        }
        (self.feedback, self.latest) = (Some(feedback), Some(answer));
        true
    }
}

/// Chooses a quiz's problems, and saves what comes of them.
pub trait Deck {
    /// `None` at the end.
    fn deal(&mut self, store: &mut dyn ProgressStore) -> Option<Problem>;

    /// What is shown beside the latest problem.
    fn help(&self) -> Help {
        Help::None
    }

    /// How the latest problem is put.
    fn exercise(&self, problem: &Problem, manner: Manner) -> Box<dyn Exercise> {
        problem.exercise(manner, self.help())
    }

    /// Takes in the answer to the latest problem. It may change what is said about it.
    fn note(
        &mut self,
        answer: &Answer,
        feedback: &mut Feedback,
        store: &mut dyn ProgressStore,
    ) -> Next;
}

/// When the next problem comes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Next {
    AtOnce,
    /// Reading must not be done on the next problem's clock.
    AfterReading,
}

/// How problems are put and answered.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    /// What is no answer at all, or is in the wrong base, is asked again.
    Typed,
    /// As `Typed`, except that a move is chosen on a board.
    OnABoard,
    /// For a script, which expects one verdict for each line. What is no answer is wrong.
    Strict,
}

#[derive(Debug, Default, Clone, Copy)]
pub struct Marks {
    pub right: usize,
    pub answered: usize,
}

impl Marks {
    pub fn note(&mut self, correct: bool) {
        self.answered += 1;
        self.right += usize::from(correct);
    }

    pub fn missed(self) -> usize {
        self.answered - self.right
    }
}

/// "2 of 3".
impl fmt::Display for Marks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.right, self.answered)
    }
}
