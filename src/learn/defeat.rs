//! A lost game that could have been won: its mistake, and the lesson to take next.

use super::lesson::{Lesson, Players, why_lost};
use super::path::Stop;
use super::{Match, Standing, path};
use crate::ai::explain::{self, Reason};
use crate::ai::{Solved, SolvedGame};
use crate::game::ruleset::Reasoning;
use crate::game::{Convention, Move, Pile, Player};
use crate::play::Starter;
use crate::text::list;

pub struct Defeat {
    /// The game, wound back to just before the mistake.
    pub game: SolvedGame,
    pub mistake: Mistake,
    /// The lessons that lead to the winning move, in order. There is at least one, since each list
    /// begins with a lesson that comes before every level of its kind.
    lessons: Vec<&'static str>,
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
        let mut lessons = Vec::from(lessons_for(game.now(), &mistake));
        if let Some(level) = conditions.level() {
            // A level needs no lesson that comes after it on the path.
            let earlier = path::stops().take_while(|&stop| stop != Stop::Level(level));
            lessons.retain(|&name| earlier.clone().any(|stop| stop == Stop::Lesson(name)));
        }
        Some(Self {
            game,
            mistake,
            lessons,
        })
    }

    /// The first idea on the way to the winning move that this player has not met, or else the last.
    pub fn lesson_for(&self, standing: &Standing) -> &'static Lesson {
        let mut lessons = self.lessons.iter();
        let unmet = lessons.find(|&&name| !standing.lessons.contains_key(name));
        path::lesson(unmet.unwrap_or(&self.lessons[self.lessons.len() - 1]))
    }

    pub fn title(&self) -> String {
        match &self.mistake {
            Mistake::Move(_) => {
                let turn = self.game.marks().len() / 2 + 1;
                format!("The mistake was on your turn {turn}")
            }
            Mistake::Side(_) => "The mistake was in choosing who starts".into(),
        }
    }

    pub fn what_you_did(&self) -> String {
        match &self.mistake {
            Mistake::Move(made) => format!("You {}.", self.game.position().move_words(made).past()),
            Mistake::Side(Player::First) => "You chose to go first.".into(),
            Mistake::Side(Player::Second) => "You chose to go second.".into(),
        }
    }

    pub fn what_would_win(&self) -> String {
        let now = self.game.now();
        let Some(winning) = now.winning_moves().next() else {
            return "Every first move loses, so the way to win was to go second.".into();
        };
        let words = now.position().words(&winning);
        match &self.mistake {
            Mistake::Move(_) => format!("The way to win was to {words}."),
            Mistake::Side(_) => format!("The way to win was to go first and {words}."),
        }
    }

    /// What the winning move would have left, where that is one pile or piles of Nim.
    pub fn why_it_would_win(&self) -> Option<String> {
        let now = self.game.now();
        let left = now.after(now.winning_moves().next()?).ok()?;
        let piles = Vec::from_iter(left.position().live_piles().map(Pile::chips));
        match explain::reason(&left) {
            Reason::Backward => {
                let why = why_lost(&left, Players::THE_COMPUTER_LOSES).words;
                Some(format!("That leaves a trap. {why}"))
            }
            _ if left.position().sizes_are_values() && piles.len() > 1 => {
                let piles = list(piles, "and");
                Some(format!("That leaves piles of {piles}, which is a trap."))
            }
            _ => None,
        }
    }
}

/// The lessons on Nim, up to the one that finds the move.
const NIM: [&str; 4] = ["mirror", "binary", "three-piles", "find-the-move"];

fn lessons_for(solved: &Solved, mistake: &Mistake) -> &'static [&'static str] {
    let position = solved.position();
    let live = Vec::from_iter(position.live_piles());
    let all_are = |reasoning: Reasoning| live.iter().all(|pile| pile.reasoning() == reasoning);
    let is_nim = all_are(Reasoning::Binary);
    // Misère Nim is played as usual for as long as two piles are above 1.
    let is_as_usual = is_nim && live.iter().filter(|pile| pile.chips() > 1).count() > 1;
    let is_misere = position.convention() == Convention::Misere;
    match live[..] {
        _ if is_misere && !is_nim => &["twenty-one", "workshop", "misere"],
        _ if is_misere && !is_as_usual => &["mirror", "binary", "three-piles", "misere"],
        [_] | [_, _] if is_nim => &NIM[..1],
        _ if is_nim && matches!(mistake, Mistake::Side(_)) => &NIM[..3],
        _ if is_nim => &NIM,
        [pile] if begins_with_the_rule_of("twenty-one", pile) => &["twenty-one"],
        [_] if position.disguise().is_some() => &["mirror", "binary", "three-piles", "disguises"],
        [pile] if !pile.rule().ruleset().number_names().is_empty() => {
            &["twenty-one", "workshop", "own-rule", "two-piles"]
        }
        [pile] if pile.rule().ruleset().source().is_some() => {
            &["twenty-one", "workshop", "own-rule"]
        }
        [_] if all_are(Reasoning::Search) => &["stealing"],
        [_] if all_are(Reasoning::Backward) => &["twenty-one", "workshop"],
        _ if all_are(Reasoning::Values) && position.only_rule().is_some() => &[
            "mirror",
            "binary",
            "three-piles",
            "workshop",
            "mex",
            "sums",
            "relatives",
        ],
        _ => &["mirror", "binary", "three-piles", "workshop", "mex", "sums"],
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
            let lessons = lessons_for(&solved, &mistake);
            assert_eq!(lessons.last(), Some(&lesson), "{position}");
            let place = |name: &&str| Lesson::names().iter().position(|it| it == name).unwrap();
            assert!(lessons.iter().map(place).is_sorted(), "{position}");
        }
    }
}
