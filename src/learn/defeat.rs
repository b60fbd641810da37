//! A lost game that could have been won: its mistake, and the lesson that would have saved it.

use super::Match;
use super::lesson::Lesson;
use crate::ai::{Solved, SolvedGame};
use crate::game::ruleset::Reasoning;
use crate::game::{Convention, Move, Pile, Player};
use crate::play::Starter;

pub struct Defeat {
    /// The game, wound back to just before the mistake.
    pub game: SolvedGame,
    pub mistake: Mistake,
    pub lesson: &'static Lesson,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Mistake {
    Move(Move),
    /// The choice of who starts, which gave you this side.
    Side(Player),
}

impl Defeat {
    /// `None` unless you have lost to the computer a game that you could have won.
    pub fn of(played: &Match) -> Option<Self> {
        let (game, you, conditions) = (played.game(), played.you(), played.conditions());
        let have_lost = conditions.rival.has_you() && game.game().winner() == Some(you.other());
        if !have_lost || game.marks().is_empty() {
            return None;
        }
        // A weak opponent may have handed the win back, so it is the last mistake that lost.
        let mistake = game.mistakes(you).last();
        let mut game = game.clone();
        while game.marks().len() > mistake.unwrap_or(0) {
            game.undo();
        }
        let mistake = match mistake {
            Some(_) => Mistake::Move(game.game().next_undone()?.clone()),
            None if conditions.starter == Starter::Ask => Mistake::Side(you),
            None => return None,
        };
        let lesson = Lesson::named(lesson_for(game.now(), &mistake))?;
        Some(Self {
            game,
            mistake,
            lesson,
        })
    }

    pub fn title(&self) -> String {
        match &self.mistake {
            Mistake::Move(_) => format!("Move {} lost it", self.game.marks().len() + 1),
            Mistake::Side(_) => "Your choice of side lost it".into(),
        }
    }

    pub fn what_you_did(&self) -> String {
        match &self.mistake {
            Mistake::Move(made) => format!("You chose to {}.", self.game.position().words(made)),
            Mistake::Side(Player::First) => "You chose to start.".into(),
            Mistake::Side(Player::Second) => "You let the computer start.".into(),
        }
    }

    pub fn what_would_win(&self) -> String {
        let now = self.game.now();
        let Some(winning) = now.winning_moves().next() else {
            return "To win: go second, since every first move loses.".into();
        };
        let words = now.position().words(&winning);
        match &self.mistake {
            Mistake::Move(_) => format!("To win: {words}."),
            Mistake::Side(_) => format!("To win: start, and {words}."),
        }
    }
}

fn lesson_for(solved: &Solved, mistake: &Mistake) -> &'static str {
    let position = solved.position();
    let live = Vec::from_iter(position.live_piles());
    let all_are = |reasoning: Reasoning| live.iter().all(|pile| pile.reasoning() == reasoning);
    let is_nim = all_are(Reasoning::Binary);
    // Misère Nim is played as usual for as long as two piles are above 1.
    let is_as_usual = is_nim && live.iter().filter(|pile| pile.chips() > 1).count() > 1;
    match live[..] {
        _ if position.convention() == Convention::Misere && !is_as_usual => "misere",
        [_] | [_, _] if is_nim => "mirror",
        _ if is_nim && matches!(mistake, Mistake::Side(_)) => "three-piles",
        _ if is_nim => "find-the-move",
        [pile] if begins_with_the_rule_of("twenty-one", pile) => "twenty-one",
        [_] if position.disguise().is_some() => "disguises",
        [pile] if pile.rule().ruleset().source().is_some() => "own-rule",
        [_] if all_are(Reasoning::Backward) => "workshop",
        _ if all_are(Reasoning::Values) && position.only_rule().is_some() => "relatives",
        _ => "sums",
    }
}

fn begins_with_the_rule_of(lesson: &str, pile: &Pile) -> bool {
    let first_task = Lesson::named(lesson).and_then(|lesson| lesson.steps[0].task.as_ref());
    first_task.is_some_and(|(_, solved)| solved.position().only_rule() == Some(pile.rule()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_position_has_its_lesson() {
        for (position, lesson) in [
            ("0 3 5", "mirror"),
            ("3 4 5", "find-the-move"),
            ("misere 3 4 5", "find-the-move"),
            ("misere 1 1 5", "misere"),
            ("misere take:1,2 8", "misere"),
            ("take:1-3 21", "twenty-one"),
            ("squares 30", "workshop"),
            ("kayles 4 9", "relatives"),
            ("wythoff 9 6", "relatives"),
            ("dollar 3 6 8", "disguises"),
            ("rule:{n-1; n/2} 9", "own-rule"),
            ("take:1,2 7 5", "sums"),
            ("nim 3 + kayles 7", "sums"),
        ] {
            let solved = Solved::new(position.parse().unwrap()).unwrap();
            let mistake = Mistake::Move(solved.position().moves().next().unwrap());
            assert_eq!(lesson_for(&solved, &mistake), lesson, "{position}");
            assert!(Lesson::named(lesson).is_some());
        }
    }
}
