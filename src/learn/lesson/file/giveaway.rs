//! Whether a step shows its answer before it is asked for.

use crate::ai::explain::{self, Reason};
use crate::ai::{Outcome, Solved};
use crate::game::ruleset::Reasoning;
use crate::game::{Move, Pile};
use crate::learn::lesson::{AnswerKey, MAX_MOVES_TO_FIND, Step, Task, Wanted, find_word};
use crate::play::{Reveal, Starter};
use crate::text::join;

/// A sentence with one of these words gives a rule, or somebody's guess.
const HEDGES: [&str; 7] = ["if", "when", "whether", "unless", "says", "guess", "may"];
/// What comes before a verdict or a number that is being stated.
const STATING: [&str; 7] = [
    "it is",
    "it's",
    "this is",
    "position is",
    "answer is",
    "value is",
    "=",
];
const NUMBER_WORDS: [[&str; 2]; 10] = [
    ["one", "first"],
    ["two", "second"],
    ["three", "third"],
    ["four", "fourth"],
    ["five", "fifth"],
    ["six", "sixth"],
    ["seven", "seventh"],
    ["eight", "eighth"],
    ["nine", "ninth"],
    ["ten", "tenth"],
];
/// A shorter string of binary digits may be an ordinary number.
const SHORTEST_BINARY: usize = 3;

/// How the step gives its answer away, in words that say what to change.
pub fn giveaway(step: &Step) -> Option<String> {
    if let Some(AnswerKey::Choice(choices)) = &step.key {
        let right = choices.right.trim_end_matches('.');
        let is_named = |answer: &str| find_word(&step.say, answer).is_some();
        // A question may list all of its answers.
        let is_singled_out = is_named(right) && !choices.wrong.keys().any(|it| is_named(it));
        return is_singled_out.then(|| "'say' has the right answer in it".into());
    }
    let (task, solved) = step.task.as_ref()?;
    if step
        .example
        .as_ref()
        .is_some_and(|it| it.position() == solved.position())
        && step.deal.is_none()
    {
        return Some("its 'example' is its own position".into());
    }
    if let Some(stage) = first_stage_to_show(*task, solved).filter(|&it| step.reveal >= it) {
        let reveal = step.reveal;
        let lower = if stage == Reveal::Panel {
            Reveal::Binary
        } else {
            Reveal::None
        };
        return Some(format!("reveal = \"{reveal}\" shows it; try \"{lower}\""));
    }
    let is_hedged = |sentence: &str| HEDGES.iter().any(|it| find_word(sentence, it).is_some());
    let sentences = step.say.split_inclusive(['.', '!', '?']);
    let mut statements = sentences.filter(|it| !it.ends_with('?') && !is_hedged(it));
    let stated =
        statements.find(|it| step.deal.is_none() && states_the_answer(it, *task, solved))?;
    Some(format!("'say' has \"{}\"", stated.trim()))
}

/// `wanted`, or if that would show the task's answer, the highest stage that does not.
pub fn safe_reveal(wanted: Reveal, task: Task, solved: &Solved) -> Reveal {
    match first_stage_to_show(task, solved) {
        Some(Reveal::Panel) => wanted.min(Reveal::Binary),
        Some(_) => wanted.min(Reveal::Groups),
        None => wanted,
    }
}

/// A whole game may be played with help, so only its choice of side can be given away.
fn first_stage_to_show(task: Task, solved: &Solved) -> Option<Reveal> {
    let has_marked_piles = matches!(explain::reason(solved), Reason::Backward | Reason::Alone(_));
    let has_one_value = explain::values(solved).len() == 1
        && solved.position().piles()[0].reasoning() == Reasoning::Values
        && matches!(explain::reason(solved), Reason::NimSum(_));
    let has_a_picture = || solved.position().piles()[0].picture().is_some();
    let has_marked_moves = has_marked_piles || (has_one_value && has_a_picture());
    match task {
        Task::Verdict | Task::Value | Task::Win(Starter::Ask) if has_one_value => {
            Some(Reveal::Binary)
        }
        Task::Moves(Wanted::OneThatWins | Wanted::AllThatWin) if has_marked_moves => {
            Some(Reveal::Binary)
        }
        Task::Verdict
        | Task::Value
        | Task::Recipe
        | Task::Win(Starter::Ask)
        | Task::Moves(Wanted::OneThatWins | Wanted::AllThatWin) => Some(Reveal::Panel),
        _ => None,
    }
}

fn states_the_answer(sentence: &str, task: Task, solved: &Solved) -> bool {
    let number = solved.grundy().unwrap_or(0);
    let has = |words: &str| find_word(sentence, words).is_some();
    let states = |lead: &str, answer: &str| {
        let place = find_word(sentence, &format!("{lead} {answer}"));
        place.is_some_and(|place| !sentence[place.end..].starts_with(" or "))
    };
    let states_any = |answer: &str| STATING.iter().any(|lead| states(lead, answer));
    let gives_the_sum = ["nim-sum is", "xor is"]
        .iter()
        .any(|it| states(it, &number.to_string()));
    match task {
        Task::Verdict => {
            let names = match solved.outcome() {
                Outcome::Win => ["W", "a win", "a winning", "winning", "an N-position"],
                Outcome::Loss => ["L", "a loss", "a losing", "losing", "a P-position"],
            };
            gives_the_sum || names.into_iter().any(states_any)
        }
        Task::Value | Task::Pair => gives_the_sum || states_any(&number.to_string()),
        Task::Unpack => has(&format!("{number} chip")) || states_any(&number.to_string()),
        Task::Pack => {
            let digits = format!("{number:b}");
            let groups = join(explain::powers_of_two(number), "+");
            let has_groups = number.count_ones() > 1 && sentence.replace(' ', "").contains(&groups);
            has_groups || (digits.len() >= SHORTEST_BINARY && has(&digits))
        }
        Task::Recipe | Task::Moves(Wanted::OneThatWins | Wanted::AllThatWin) => {
            let mut wins = solved.winning_moves().take(MAX_MOVES_TO_FIND);
            wins.any(|it| has(&solved.position().words(&it)) || describes(sentence, &it, solved))
        }
        _ => false,
    }
}

/// Whether the sentence gives the move, as "remove two from the first heap" or "leave 1 4 5" would.
fn describes(sentence: &str, made: &Move, solved: &Solved) -> bool {
    let sentence = sentence.to_lowercase();
    let (position, Ok(next)) = (solved.position(), solved.after(made.clone())) else {
        return false;
    };
    let numbers_after = |verb: &str| {
        let rest = &sentence[find_word(&sentence, verb)?.end..];
        // A rule lists several amounts.
        find_word(rest, "or").is_none().then(|| numbers_named(rest))
    };
    let left = Vec::from_iter(next.position().piles().iter().flat_map(Pile::numbers));
    if numbers_after("leave") == Some(left) {
        return true;
    }
    let amount = (position.chips() - next.position().chips()) as u64;
    let (number, size) = (made.pile as u64 + 1, position.piles()[made.pile].chips());
    let named = if find_word(&sentence, "of").is_some() {
        size
    } else {
        number
    };
    match numbers_after("take").or(numbers_after("remove")).as_deref() {
        Some(&[taken]) => taken == amount && position.piles().len() == 1,
        Some(&[taken, pile]) => taken == amount && pile == named,
        _ => false,
    }
}

fn numbers_named(text: &str) -> Vec<u64> {
    let mut numbers = Vec::new();
    for word in text.split(|c: char| !c.is_alphanumeric()) {
        let spelt = (1..)
            .zip(NUMBER_WORDS)
            .find(|(_, names)| names.contains(&word));
        numbers.extend(spelt.map(|(number, _)| number).or(word.parse::<u64>().ok()));
    }
    numbers
}
