//! The backward workshop: label every pile, then play from the largest.

use super::{Checks, LONGEST_TABLE, Lesson, Step, Task};
use crate::ai::Solved;
use crate::game::Pile;
use crate::game::ruleset::Reasoning;
use crate::play::{Reveal, examples};

impl Lesson {
    /// One round of the backward workshop, on any rule that is worked backward.
    pub fn workshop(solved: Solved) -> Result<Self, String> {
        let position = solved.position();
        let rules = &position.piles()[0].rule().profile().summary;
        let goal = position.goal();
        let say = format!(
            "{rules} The {goal}. Start at pile 0, \
             and label each pile for the player who moves next."
        );
        let steps = workshop_steps(Step::saying(say), Checks::Everything, &solved)?.into();
        Ok(Self {
            id: format!("workshop {position}"),
            title: "The backward workshop".into(),
            question: String::new(),
            idea: String::new(),
            steps,
            path: None,
        })
    }
}

/// `step` becomes the labelling, and its last words follow the game.
pub fn workshop_steps(
    mut step: Step,
    checks: Checks,
    solved: &Solved,
) -> Result<[Step; 2], String> {
    let pile = match solved.position().piles() {
        [pile] if suits_the_workshop(pile) => pile,
        _ => {
            let example = examples::workshops()[0];
            return Err(format!(
                "the workshop needs one pile of at most {LONGEST_TABLE} that has a move, under a \
                 rule that limits what may be taken and never splits, such as {example}"
            ));
        }
    };
    let afterward = match checks {
        Checks::Everything => " Afterward you will check the game.",
        Checks::Losses => "",
    };
    let play = Step {
        then: std::mem::take(&mut step.then),
        reveal: Reveal::Binary,
        task: Some((Task::Audit(checks), solved.clone())),
        ..Step::saying(format!(
            "Now play from {}. You start. Leave the computer an L pile whenever you can.{afterward}",
            pile.size()
        ))
    };
    step.reveal = Reveal::None;
    step.task = Some((Task::Labels, solved.clone()));
    Ok([step, play])
}

fn suits_the_workshop(pile: &Pile) -> bool {
    pile.reasoning() == Reasoning::Backward && pile.chips() <= LONGEST_TABLE && pile.has_move()
}
