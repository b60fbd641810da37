//! The backward workshop: label every pile, then play from the largest.

use super::{LONGEST_TABLE, Lesson, Step, Task};
use crate::ai::Solved;
use crate::game::Pile;
use crate::play::{Reveal, examples};

impl Lesson {
    /// One round of the backward workshop, on any rule with the workshop's rule word.
    pub fn workshop(solved: Solved) -> Result<Self, String> {
        let position = solved.position();
        let rules = &position.piles()[0].rule().profile().summary;
        let goal = position.goal();
        let say = format!(
            "{rules} The {goal}. Start at pile 0, \
             and label each pile for the player who moves next."
        );
        let steps = workshop_steps(say, String::new(), &solved)?.into();
        Ok(Self {
            id: format!("workshop {position}"),
            title: "The backward workshop".into(),
            steps,
        })
    }
}

pub fn workshop_steps(say: String, then: String, solved: &Solved) -> Result<[Step; 2], String> {
    let pile = match solved.position().piles() {
        [pile] if suits_the_workshop(pile) => pile,
        _ => {
            let name = workshop_rule_name();
            let example = examples::workshops()[0];
            return Err(format!(
                "the workshop needs one '{name}' pile of at most {LONGEST_TABLE} that has a move, \
                 such as {example}"
            ));
        }
    };
    let label = Step {
        say,
        then: String::new(),
        reveal: Reveal::None,
        task: Some((Task::Labels, solved.clone())),
        deal: None,
    };
    let play = Step {
        say: format!(
            "Now play from {}. You start. Leave the computer an L pile whenever you can. \
             Afterward you will check the game.",
            pile.size()
        ),
        then,
        reveal: Reveal::Binary,
        task: Some((Task::Audit, solved.clone())),
        deal: None,
    };
    Ok([label, play])
}

fn suits_the_workshop(pile: &Pile) -> bool {
    pile.rule().name() == workshop_rule_name() && pile.chips() <= LONGEST_TABLE && pile.has_move()
}

pub fn workshop_rule_name() -> &'static str {
    let example = examples::workshops()[0];
    example.split([':', ' ']).next().unwrap_or(example)
}
