//! What a student sees of each activity.

use super::Following;
use crate::class::{
    Activity, ClassQuiz, Pair, Pairs, QuizStage, SeatId, Subject, Vote, VoteStage, Whereabouts,
};
use crate::game::Player;
use crate::learn::lesson::Pace;
use crate::learn::quiz::Marks;
use crate::text::count;
use crate::ui::page::{
    Block, Person, Scene, Sides, Telling, Text, Tone, Toned, announcement, board, group, headline,
    labelled, stack, status,
};
use crate::ui::screens::class::activity::{self, Answers};
use crate::ui::screens::class::tally::VoteTally;
use crate::ui::screens::class::{pairs_table, quiz_table};

fn rival(pair: &Pair, side: Player) -> Person<'_> {
    match pair.student_name(side.other()) {
        Some(_) if pair.is_computers(side.other()) && pair.played.position().is_over() => {
            Person::Named("Their side")
        }
        Some(name) if pair.whereabouts(side.other()) == Whereabouts::Here => Person::Named(name),
        Some(name) if !pair.is_computers(side.other()) => Person::Named(name),
        _ => Person::Computer,
    }
}

/// What the computer has done for either student, if anything.
fn stand_in_words(pair: &Pair, side: Player) -> Option<String> {
    if pair.is_computers(side) {
        return Some(
            "The computer moved for you while you were away, so this game earns you no point. "
                .into(),
        );
    }
    let partner = pair.student_name(side.other())?;
    let words = format!(
        "The computer has moved for {partner}, so finishing earns you a point, except in a rematch. "
    );
    pair.is_computers(side.other()).then_some(words)
}

impl Following {
    /// The board of a vote or a pair, with the cursor if there is a move to choose.
    pub(super) fn scene(&self) -> Option<Scene<'_>> {
        let reveal = self.class.room.reveal;
        let scene = match &self.class.room.activity {
            Activity::Vote(vote) => activity::vote_scene(vote, reveal),
            _ => {
                let (pair, side) = (self.pair()?, self.side()?);
                // The result is not theirs alone if the computer has moved for them.
                let you = if pair.is_computers(side) && pair.played.position().is_over() {
                    Person::Named("Your side")
                } else {
                    Person::You
                };
                let sides = Sides {
                    stand_in_moves: &pair.computers_moves,
                    ..Sides::seen_by(you, side, rival(pair, side))
                };
                Scene::new(pair.played.game(), reveal).between(sides)
            }
        };
        Some(match self.choosing() {
            Some(_) => scene.picking(&self.picker),
            None => scene,
        })
    }

    pub fn vote<'a>(&'a self, vote: &'a Vote, seat: SeatId) -> Option<Block<'a>> {
        let (scene, mine) = (self.scene()?, vote.vote_of(seat));
        let lead = match mine {
            Some(_) => "Change your vote.",
            None if vote.is_repeated() => "Vote again.",
            None => "Your vote.",
        };
        let answers = Answers::at(vote.stage);
        let words = Text::lines([
            Some(activity::vote_result(vote)),
            self.choosing().map(|_| scene.question(lead, &self.picker)),
            mine.as_ref()
                .map(|made| format!("You voted to {}.", vote.game.position().words(made)).strong()),
            (answers == Answers::Shown).then(|| activity::winning_moves(vote.game.now())),
        ]);
        Some(match vote.stage {
            VoteStage::Open => board(scene, Telling::Commentary(words)),
            VoteStage::Shown | VoteStage::Marked => group([
                VoteTally {
                    vote,
                    answers,
                    scene,
                }
                .small(mine),
                status(words),
            ]),
        })
    }

    pub fn game_in_a_pair(&self, pairs: &Pairs, seat: SeatId) -> Option<Block<'_>> {
        let (pair, side, scene) = (self.pair()?, self.side()?, self.scene()?);
        let terms = if pair.is_decided {
            ", for fun: the first result stands"
        } else {
            ""
        };
        let greeting = (pair.played.moves_made() <= side.index())
            .then(|| format!("You are playing {}{terms}.", rival(pair, side).name()));
        let stand_in = stand_in_words(pair, side);
        let latest = if let Some(headline) = scene.headline() {
            let rule = "Finishing against the computer earns a point, except in a rematch. ";
            let why = stand_in.or(pair.is_computers(side.other()).then(|| rule.into()));
            let points = count(pairs.points_of(seat), "point");
            headline.text() + why + format!("You have {points}. Press r for a rematch.")
        } else {
            let way_out = match self.absent_partner() {
                Some(Whereabouts::Dropped) => " The computer will soon stand in.",
                Some(_) => " Press c for the computer to stand in.",
                None => "",
            };
            let turn = match self.choosing() {
                Some(_) => scene.question("Your move.", &self.picker),
                None => labelled(
                    "Waiting",
                    format!("for {}.{way_out}", pairs_table::mover(pair)),
                ),
            };
            Text::lines([stand_in.map(|words| words.warning()).into(), turn])
        };
        Some(board(
            scene,
            Telling::Commentary(Text::lines([greeting.into(), latest])),
        ))
    }

    pub fn quiz(&self, quiz: &ClassQuiz, seat: SeatId) -> Block<'_> {
        let questions = quiz.questions.len();
        let Marks { right, answered } = quiz.score(seat);
        if !quiz.answers.contains_key(&seat) {
            let words = "You have not sat this quiz. The teacher can open it again for you.";
            return announcement("Closed", Tone::Accent, words);
        }
        if quiz.stage == QuizStage::Shown {
            let score = headline(format!("{right} of {questions}"), Tone::of_score(right));
            return stack([score, quiz_table::own_marks(quiz, seat)]);
        }
        let title = if answered == questions {
            "Done"
        } else {
            "Closed"
        };
        let next = if quiz.shown_to.contains(&seat) {
            "You have seen the answers, so your mark stands."
        } else {
            "The teacher will show the answers."
        };
        announcement(
            title,
            Tone::Accent,
            format!("You answered {answered} of {questions}. {next}"),
        )
    }

    pub fn waiting(&self, subject: &Subject) -> Block<'_> {
        let (title, words) = match subject.pace() {
            _ if !self.has_finished_assignment() => ("Not yet", "Press r to go back to it."),
            Pace::Own => ("Done", "You have finished. Can you help a neighbour?"),
            Pace::Teacher => ("Done", "Wait for the teacher to go on."),
        };
        announcement(title, Tone::Accent, words)
    }
}
