//! A lesson as it goes on paper: its exercises, a worked example, and the working for the key.

use std::mem::replace;

use super::deal::{Deal, Difficulty};
use super::exercise::for_task;
use super::reasons::{
    Players, evidence, in_groups, move_as_sentence, piles_to_pair, recipe_working, values_and_sum,
    why_lost,
};
use super::{AnswerKey, Lesson, MAX_MOVES_TO_FIND, Step, TRIES, Task, Wanted};
use crate::ai::{Outcome, SeededRng, Solved};
use crate::game::Position;
use crate::learn::quiz::{Exercise, Feedback, Form, Shows, Slate, View};
use crate::play::{Recipe, Starter, examples};

/// How often a position is dealt again, in the hope of one that is not on the sheet already.
const MAX_DEALS: usize = 10;

pub struct Paper<'a> {
    pub lesson: &'a Lesson,
    pub items: Vec<Item<'a>>,
}

pub enum Item<'a> {
    /// A step with nothing to do.
    Reading(&'a Step, Option<View>),
    /// An example is printed with its working, just before the exercise that it prepares for.
    Example(PaperProblem),
    /// Exercises are numbered from 1.
    Exercise(usize, &'a Step, PaperProblem),
}

/// How much is to be written, beside what goes into the figure.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WritingRoom {
    None,
    Little,
    Plenty,
}

pub struct PaperProblem {
    /// The problem's position, for the answer key.
    pub subject: String,
    pub room: WritingRoom,
    /// The rules of its game, unless they are those of the problem before.
    pub rules: Option<String>,
    /// What to write.
    pub instruction: &'static str,
    pub figure: Option<View>,
    pub choices: Vec<String>,
    /// The figure as it is once filled in, where that says more than the words.
    pub worked_figure: Option<View>,
    pub working: Vec<String>,
}

impl<'a> Paper<'a> {
    /// Where no step names an `example`, the first exercise gets one like itself.
    pub fn of(lesson: &'a Lesson, rng: &mut SeededRng) -> Self {
        let starts = deal_all(lesson, rng);
        let has_own_example = |step: &Step| step.example.is_some() && step.key.is_none();
        let mut wants_an_example = !lesson.steps.iter().any(has_own_example);
        let mut last_rules = String::new();
        let mut items = Vec::new();
        let mut numbers = 1..;
        let mut next_number = || numbers.next().unwrap_or_default();
        for (step, start) in lesson.steps.iter().zip(&starts) {
            let Some((task, solved)) = start.clone().filter(|(task, _)| *task != Task::Look) else {
                let exercise = step.exercise(start.clone(), rng);
                let figure = exercise.as_ref().and_then(|exercise| exercise.view());
                let problem = exercise.and_then(|it| PaperProblem::in_words(step, it));
                items.push(match problem {
                    Some(problem) => Item::Exercise(next_number(), step, problem),
                    None => Item::Reading(step, figure),
                });
                continue;
            };
            let mut example = step.example.clone();
            if wants_an_example {
                example = example_like(task, &solved, &starts, rng);
                wants_an_example = example.is_none();
            }
            let mut problem = |solved: Solved| {
                let rules = solved.position().rules_text();
                let is_a_game = !matches!(task, Task::Pack | Task::Unpack | Task::Pair);
                let is_new = is_a_game && replace(&mut last_rules, rules.clone()) != rules;
                PaperProblem {
                    rules: is_new.then_some(rules),
                    ..PaperProblem::of(task, solved, step, rng)
                }
            };
            items.extend(example.map(&mut problem).map(Item::Example));
            items.push(Item::Exercise(next_number(), step, problem(solved)));
        }
        Self { lesson, items }
    }
}

/// Deals every step, and tries to avoid positions that are on the sheet already.
fn deal_all(lesson: &Lesson, rng: &mut SeededRng) -> Vec<Option<(Task, Solved)>> {
    let mut used = Vec::from_iter(lesson.steps.iter().filter_map(|step| step.example.clone()));
    let fixed = lesson.steps.iter().filter(|step| step.deal.is_none());
    used.extend(fixed.filter_map(|step| Some(step.task.clone()?.1)));
    let mut starts = Vec::new();
    for step in &lesson.steps {
        let mut start = step.start(None, rng);
        for _ in 0..MAX_DEALS {
            let is_used = |it: &Solved| used.iter().any(|used| used.position() == it.position());
            if step.deal.is_none() || !start.as_ref().is_some_and(|(_, it)| is_used(it)) {
                break;
            }
            start = step.start(None, rng);
        }
        used.extend(start.clone().map(|(_, solved)| solved));
        starts.push(start);
    }
    starts
}

fn example_like(
    task: Task,
    model: &Solved,
    starts: &[Option<(Task, Solved)>],
    rng: &mut SeededRng,
) -> Option<Solved> {
    let used = || starts.iter().flatten().map(|(_, solved)| solved.position());
    if task == Task::Invent {
        return None;
    }
    // Another table of the same rule would be the answer.
    if matches!(task, Task::Labels | Task::Values | Task::Audit(_)) {
        let is_fresh = |it: &Position| used().all(|used| used.only_rule() != it.only_rule());
        let mut others = examples::workshops()
            .into_iter()
            .filter_map(|it| it.parse().ok());
        let other = others.find(is_fresh)?;
        return Solved::new(other.with_convention(model.position().convention())).ok();
    }
    let deal = Deal {
        recipe: Recipe::like(model.position()),
        moves: Difficulty::Any,
    };
    for _ in 0..MAX_DEALS {
        let example = deal.draw(task, None, None, rng).ok()?;
        if used().all(|position| position != example.position()) {
            return Some(example);
        }
    }
    None
}

impl PaperProblem {
    /// `None` unless the step asks a question in words.
    fn in_words(step: &Step, mut exercise: Box<dyn Exercise>) -> Option<Self> {
        let (form, figure) = (exercise.prompt()?.form, exercise.view());
        let mut problem = Self {
            subject: String::new(),
            room: WritingRoom::Little,
            rules: None,
            instruction: "Write the number.",
            figure,
            choices: Vec::new(),
            worked_figure: None,
            working: work_through(exercise.as_mut()),
        };
        if let (Form::Choice(offered), AnswerKey::Choice(choices)) = (form, step.key.as_ref()?) {
            (problem.room, problem.instruction, problem.choices) =
                (WritingRoom::None, "Tick one.", offered);
            for (answer, why_not) in &choices.wrong {
                let line = format!("Not \"{}\". {why_not}", answer.trim_end_matches('.'));
                problem.working.push(line.trim_end().into());
            }
        }
        Some(problem)
    }

    fn of(task: Task, solved: Solved, step: &Step, rng: &mut SeededRng) -> Self {
        // Paper cannot follow a learner's own rule, so its key has the step's example.
        let worked = if task == Task::Invent {
            Task::Labels
        } else {
            task
        };
        let figure = for_task(worked, solved.clone(), step.reveal, rng).view();
        let (working, worked_figure) = match task {
            Task::Win(_) | Task::Audit(_) | Task::Recipe | Task::Moves(_) => {
                (moves_worked(task, &solved), columns_of(&solved))
            }
            _ => {
                let mut exercise = for_task(worked, solved.clone(), step.reveal, rng);
                let reasons = work_through(exercise.as_mut());
                match exercise.view() {
                    Some(View::Board { .. }) => {
                        let groups = piles_to_pair(&solved).map(|piles| in_groups(&piles));
                        (
                            groups.into_iter().chain(reasons).collect(),
                            columns_of(&solved),
                        )
                    }
                    filled_in => (reasons, filled_in),
                }
            }
        };
        Self {
            subject: solved.position().to_string(),
            room: match task {
                Task::Labels | Task::Values | Task::Pack => WritingRoom::None,
                Task::Unpack | Task::Pair | Task::Audit(_) => WritingRoom::Little,
                _ => WritingRoom::Plenty,
            },
            rules: None,
            instruction: match (task, &figure) {
                (Task::Labels, Some(View::Grid(_))) => {
                    "In each square, write W for win or L for lose."
                }
                _ => instruction(task),
            },
            figure,
            choices: Vec::new(),
            worked_figure,
            working,
        }
    }
}

/// Of a whole game, only the first move can be worked out ahead.
fn moves_worked(task: Task, solved: &Solved) -> Vec<String> {
    let Some(winning) = solved.winning_moves().next() else {
        let verdict = format!("If you start, you will lose. {}", evidence(solved));
        return [vec![verdict], tries_worked(solved)].concat();
    };
    let mut lines = match (task, piles_to_pair(solved)) {
        (Task::Moves(Wanted::AnyThree), _) => tries_worked(solved),
        (_, Some(piles)) => recipe_working(&piles, &winning),
        (_, None) => Vec::from_iter(values_and_sum(solved)),
    };
    let start = if task == Task::Win(Starter::Ask) {
        "Go first. "
    } else {
        ""
    };
    if let Ok(next) = solved.after(winning.clone()) {
        let why = why_lost(&next, Players::THE_OTHER_PLAYER_LOSES).words;
        lines.push(format!(
            "{start}{} {why}",
            move_as_sentence(solved, &winning)
        ));
    }
    let mut others = solved.winning_moves().skip(1);
    for other in others.by_ref().take(MAX_MOVES_TO_FIND - 1) {
        lines.push(format!("Or {}.", solved.position().words(&other)));
    }
    lines.extend(others.next().map(|_| "Other moves win too.".into()));
    lines
}

/// The first few moves, each with its answer.
fn tries_worked(solved: &Solved) -> Vec<String> {
    let mut lines = Vec::new();
    for made in solved.position().moves().take(TRIES) {
        let Ok(next) = solved.after(made.clone()) else {
            continue;
        };
        let sequel = match (next.winning_moves().next(), next.outcome()) {
            (Some(reply), _) => format!("The best reply is to {}.", next.position().words(&reply)),
            (None, Outcome::Loss) => "That wins.".into(),
            (None, Outcome::Win) => "That is the last move, so it loses.".into(),
        };
        lines.push(format!("{} {sequel}", move_as_sentence(solved, &made)));
    }
    lines
}

/// Gives every right answer, and gathers the reasons.
fn work_through(exercise: &mut dyn Exercise) -> Vec<String> {
    let mut reasons = Vec::new();
    while let Some(prompt) = exercise.prompt() {
        let feedback = exercise.answer(prompt.solution);
        reasons.extend(feedback.filter(Feedback::is_right).map(|it| it.reason));
    }
    reasons
}

fn columns_of(solved: &Solved) -> Option<View> {
    let mut slate = Slate::if_it_fits(&piles_to_pair(solved)?, Shows::Digits)?;
    slate.odd = solved.grundy()?;
    Some(View::Slate(slate))
}

fn instruction(task: Task) -> &'static str {
    match task {
        Task::Look => "",
        Task::Win(Starter::Me) => "Write a first move that wins. Then play it out with a partner.",
        Task::Win(Starter::Computer) => {
            "The other player starts. Write three moves that they could make, and your \
             reply to each."
        }
        Task::Win(_) => "Would you start, or go second? If you start, write your move.",
        Task::Audit(_) => "Can you win? If so, write your first move.",
        Task::Moves(Wanted::OneThatWins) => "Write a winning move.",
        Task::Moves(Wanted::AllThatWin) => "Write every winning move.",
        Task::Moves(Wanted::AnyThree) => "Write three moves, and the best reply to each.",
        Task::Verdict => "It is your turn. Do you win or lose? Say why.",
        Task::Value => "Write the number, and show your working.",
        Task::Labels => "Under each pile, write W for win or L for lose.",
        Task::Invent => {
            "That rule is only an example. Write your own, and then write W or L in each square. \
             What pattern do the Ls make?"
        }
        Task::Values => "Write each pile's value under it.",
        Task::Pack => "Draw a ring round each group, the biggest first. Then write the digits.",
        Task::Unpack => "Draw each group in its column. How many chips is that?",
        Task::Pair => "Join each pair with a line. How many chips have no partner?",
        Task::Recipe => {
            "Mark the odd columns, choose a pile, and flip its digits. How many \
         chips do you take?"
        }
    }
}
