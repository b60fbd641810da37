//! A lesson as it goes on paper: its exercises, a worked example, and the working for the key.

use super::deal::{Deal, Moves};
use super::exercise::{Exercise, for_task};
use super::reasons::{evidence, in_groups, piles_to_pair, recipe_working};
use super::{Form, Grade, Lesson, Shows, Slate, Step, Task, View, Wanted};
use crate::ai::{Outcome, SeededRng, Solved};
use crate::play::{Recipe, Starter};

/// How often an example is dealt, in the hope of one that is not an exercise too.
const EXAMPLE_DEALS: usize = 10;

pub struct Paper<'a> {
    pub lesson: &'a Lesson,
    pub items: Vec<Item<'a>>,
}

pub enum Item<'a> {
    /// A step with nothing to do.
    Reading(&'a Step, Option<View>),
    /// It is printed with its working, just before the exercise that it prepares for.
    Example(Problem),
    /// With its number, from 1.
    Exercise(usize, &'a Step, Problem),
}

/// How much is to be written, beside what goes into the figure.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Room {
    None,
    Little,
    Plenty,
}

pub struct Problem {
    /// Its position, for the key.
    pub subject: String,
    pub room: Room,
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
        let starts = Vec::from_iter(lesson.steps.iter().map(|step| step.start(None, rng)));
        let has_own_example = |step: &Step| step.example.is_some() && step.choices.is_none();
        let mut wants_an_example = !lesson.steps.iter().any(has_own_example);
        let mut last_rules = String::new();
        let mut items = Vec::new();
        let mut numbers = 1..;
        let mut next_number = || numbers.next().unwrap_or_default();
        for (step, start) in lesson.steps.iter().zip(&starts) {
            let Some((task, solved)) = start.clone().filter(|(task, _)| *task != Task::Look) else {
                let exercise = step.exercise(start.clone(), rng);
                let figure = exercise.as_ref().and_then(|exercise| exercise.view());
                items.push(match exercise.and_then(|it| Problem::of_choice(step, it)) {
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
                let is_new = std::mem::replace(&mut last_rules, rules.clone()) != rules;
                let is_a_game = !matches!(task, Task::Pack | Task::Unpack | Task::Pair);
                Problem {
                    rules: (is_new && is_a_game).then_some(rules),
                    ..Problem::of(task, solved, step, rng)
                }
            };
            items.extend(example.map(&mut problem).map(Item::Example));
            items.push(Item::Exercise(next_number(), step, problem(solved)));
        }
        Self { lesson, items }
    }
}

fn example_like(
    task: Task,
    model: &Solved,
    starts: &[Option<(Task, Solved)>],
    rng: &mut SeededRng,
) -> Option<Solved> {
    let deal = Deal {
        recipe: Recipe::like(model.position()),
        moves: Moves::Any,
    };
    let is_fresh = |example: &Solved| {
        let mut used = starts.iter().flatten();
        used.all(|(_, solved)| solved.position() != example.position())
    };
    for _ in 0..EXAMPLE_DEALS {
        let example = deal.find(task, None, None, rng).ok()?;
        if is_fresh(&example) {
            return Some(example);
        }
    }
    None
}

impl Problem {
    /// `None` unless the exercise is a choice.
    fn of_choice(step: &Step, mut exercise: Box<dyn Exercise>) -> Option<Self> {
        let (Form::Choice(choices), figure) = (exercise.prompt()?.form, exercise.view()) else {
            return None;
        };
        let mut working = work_through(exercise.as_mut());
        for (answer, why_not) in &step.choices.as_ref()?.wrong {
            working.push(format!("Not \"{answer}\" {why_not}").trim_end().into());
        }
        Some(Self {
            subject: String::new(),
            room: Room::None,
            rules: None,
            instruction: "Tick one.",
            figure,
            choices,
            worked_figure: None,
            working,
        })
    }

    fn of(task: Task, solved: Solved, step: &Step, rng: &mut SeededRng) -> Self {
        let figure = for_task(task, solved.clone(), step.reveal, rng).view();
        // Of a whole game, only the start can be worked out ahead.
        let task_to_work = match (task, solved.outcome()) {
            (Task::Win(_) | Task::Audit(_) | Task::Recipe, Outcome::Win) => {
                Task::Moves(Wanted::OneThatWins)
            }
            (Task::Win(_) | Task::Audit(_), Outcome::Loss) => Task::Moves(Wanted::AnyThree),
            _ => task,
        };
        let mut exercise = for_task(task_to_work, solved.clone(), step.reveal, rng);
        let mut working = lead_in(task, task_to_work, &solved);
        working.extend(work_through(exercise.as_mut()));
        let worked_figure = match exercise.view() {
            Some(View::Board { .. }) if task_to_work == Task::Moves(Wanted::AnyThree) => None,
            Some(View::Board { .. }) => columns_of(&solved).map(View::Slate),
            filled_in => filled_in,
        };
        Self {
            subject: solved.position().to_string(),
            room: match task {
                Task::Labels | Task::Values | Task::Pack => Room::None,
                Task::Unpack | Task::Pair | Task::Audit(_) => Room::Little,
                _ => Room::Plenty,
            },
            rules: None,
            instruction: instruction(task),
            figure,
            choices: Vec::new(),
            worked_figure,
            working,
        }
    }
}

/// The working that comes before the answer.
fn lead_in(task: Task, task_to_work: Task, solved: &Solved) -> Vec<String> {
    let mut lines = Vec::new();
    match (task, solved.outcome()) {
        (Task::Win(Starter::Ask), Outcome::Win) => lines.push("Start.".into()),
        (Task::Win(_) | Task::Audit(_), Outcome::Loss) => lines.push(format!(
            "Whoever starts will lose. {} Here are some tries.",
            evidence(solved)
        )),
        _ => {}
    }
    match (
        task_to_work,
        piles_to_pair(solved),
        solved.winning_moves().next(),
    ) {
        (Task::Moves(Wanted::OneThatWins | Wanted::AllThatWin), Some(piles), Some(winning)) => {
            lines.extend(recipe_working(&piles, winning));
        }
        (Task::Verdict | Task::Value, Some(piles), _) => lines.push(in_groups(&piles)),
        _ => {}
    }
    lines
}

/// Gives every right answer, and gathers the reasons.
fn work_through(exercise: &mut dyn Exercise) -> Vec<String> {
    let mut reasons = Vec::new();
    while let Some(prompt) = exercise.prompt() {
        if let Some(graded) = exercise.answer(prompt.solution)
            && (graded.grade == Grade::Right || prompt.form == Form::Move)
        {
            reasons.push(graded.reason);
        }
    }
    reasons
}

fn columns_of(solved: &Solved) -> Option<Slate> {
    let mut slate = Slate::if_it_fits(&piles_to_pair(solved)?, Shows::Digits)?;
    slate.odd = solved.grundy()?;
    Some(slate)
}

fn instruction(task: Task) -> &'static str {
    match task {
        Task::Look => "",
        Task::Win(Starter::Me) => "Write a first move that wins. Then play it out with a partner.",
        Task::Win(Starter::Computer) => {
            "The other player starts. Write three moves for them, and your answer to each."
        }
        Task::Win(_) => "Would you start, or go second? If you start, write your move.",
        Task::Audit(_) => "Can you win? If so, write your first move.",
        Task::Moves(Wanted::OneThatWins) => "Write a winning move.",
        Task::Moves(Wanted::AllThatWin) => "Write every winning move.",
        Task::Moves(Wanted::AnyThree) => "Write three moves, and the best answer to each.",
        Task::Verdict => "Write W or L, and say why.",
        Task::Value => "Write the number, and show your working.",
        Task::Labels => "Write W or L under each pile.",
        Task::Values => "Write each pile's value under it.",
        Task::Pack => "Draw a ring round each group, the biggest first. Then write the digits.",
        Task::Unpack => "Draw each group in its column. How many chips is that?",
        Task::Pair => "Join each pair with a line. How many chips are left over?",
        Task::Recipe => {
            "Mark the odd columns. Choose a pile, and write its flipped digits. What do you take?"
        }
    }
}
