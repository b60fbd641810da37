//! Whether a step shows its answer before it is asked for.

use crate::ai::Solved;
use crate::ai::explain::{self, Reason};
use crate::game::ruleset::Reasoning;
use crate::learn::lesson::{Step, Task, Wanted, find_word};
use crate::play::Reveal;

const CONDITIONS: [&str; 4] = ["if", "when", "whether", "unless"];
/// What comes before a verdict or a number that is being stated.
const STATING: [&str; 8] = [
    "it is",
    "it's",
    "this is",
    "position is",
    "answer is",
    "nim-sum is",
    "value is",
    "xor is",
];
/// A shorter string of binary digits may be an ordinary number.
const SHORTEST_BINARY: usize = 3;

/// How the step does so, in words that say what to change.
pub fn giveaway(step: &Step) -> Option<String> {
    if let Some(choices) = &step.choices {
        let right = choices.right.trim_end_matches('.');
        let is_named = |answer: &str| find_word(&step.say, answer).is_some();
        // A question may list all of its answers.
        let is_singled_out = is_named(right) && !choices.wrong.keys().any(|it| is_named(it));
        return is_singled_out.then(|| "'say' has the right answer in it".into());
    }
    let (task, solved) = step.task.as_ref()?;
    if let Some(stage) = first_stage_to_show(*task, solved).filter(|&it| step.reveal >= it) {
        let reveal = step.reveal;
        let lower = if stage == Reveal::Sum {
            Reveal::Binary
        } else {
            Reveal::None
        };
        return Some(format!("reveal = \"{reveal}\" shows it; try \"{lower}\""));
    }
    let stated = stated_answer(&step.say, *task, solved).filter(|_| step.deal.is_none())?;
    Some(format!("'say' has \"{stated}\" in it"))
}

/// A whole game may be played with help, so no stage gives that away.
fn first_stage_to_show(task: Task, solved: &Solved) -> Option<Reveal> {
    let has_marked_piles = matches!(explain::reason(solved), Reason::Backward | Reason::Alone(_));
    let has_one_value = explain::values(solved).len() == 1
        && solved.position().piles()[0].reasoning() == Reasoning::Values
        && matches!(explain::reason(solved), Reason::NimSum(_));
    let has_marked_moves = has_marked_piles || (has_one_value && has_a_picture(solved));
    match task {
        Task::Verdict | Task::Value if has_one_value => Some(Reveal::Binary),
        Task::Moves(Wanted::OneThatWins | Wanted::AllThatWin) if has_marked_moves => {
            Some(Reveal::Binary)
        }
        Task::Verdict
        | Task::Value
        | Task::Recipe
        | Task::Moves(Wanted::OneThatWins | Wanted::AllThatWin) => Some(Reveal::Sum),
        _ => None,
    }
}

fn has_a_picture(solved: &Solved) -> bool {
    solved.position().piles()[0].picture().is_some()
}

/// The words of `say` that are the answer.
fn stated_answer(say: &str, task: Task, solved: &Solved) -> Option<String> {
    let position = solved.position();
    let number = solved.grundy().unwrap_or(0);
    let is_said = |words: &String| find_word(say, words).is_some();
    match task {
        Task::Verdict => statement(say, solved.outcome().letter()),
        Task::Value | Task::Pair | Task::Unpack => statement(say, &number.to_string()),
        Task::Pack => Some(format!("{number:b}"))
            .filter(|digits| digits.len() >= SHORTEST_BINARY && is_said(digits)),
        Task::Recipe | Task::Moves(Wanted::OneThatWins | Wanted::AllThatWin) => {
            let mut wins = solved.winning_moves().map(|made| position.words(made));
            wins.find(is_said)
        }
        _ => None,
    }
}

/// Words that state `answer`. A question states nothing, and nor does a rule.
fn statement(say: &str, answer: &str) -> Option<String> {
    let is_a_rule = |sentence: &str| {
        CONDITIONS
            .iter()
            .any(|it| find_word(sentence, it).is_some())
    };
    let sentences = say.split_inclusive(['.', '!', '?']);
    for sentence in sentences.filter(|it| !it.ends_with('?') && !is_a_rule(it)) {
        for lead in STATING {
            if let Some(place) = find_word(sentence, &format!("{lead} {answer}"))
                && !sentence[place.end..].starts_with(" or ")
            {
                return Some(sentence[place].into());
            }
        }
    }
    None
}
