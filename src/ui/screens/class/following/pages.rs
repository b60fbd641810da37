//! What a student sees of each activity.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{CurrentQuestion, Following};
use crate::class::{
    Activity, Pair, Pairs, Quiz, QuizStage, Score, SeatId, Stage, Subject, Vote, Whereabouts,
};
use crate::game::Player;
use crate::learn::lesson::Pace;
use crate::text::count;
use crate::ui::canvas::{Canvas, cells, cut_top, inset, middle};
use crate::ui::live_game::labelled;
use crate::ui::screens::class::activity::{self, Answers};
use crate::ui::screens::class::tally::{Lettering, Tally};
use crate::ui::screens::class::{pairs_table, quiz_table};
use crate::ui::theme;
use crate::ui::widgets::{Person, Scene, Sides, closing, status_under};

const SCORE_ROWS: u16 = 6;

fn rival(pair: &Pair, side: Player) -> Person<'_> {
    match pair.student_name(side.other()) {
        Some(_) if pair.is_computers(side.other()) && pair.game.position().is_over() => {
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
                let you = if pair.is_computers(side) && pair.game.position().is_over() {
                    Person::Named("Your side")
                } else {
                    Person::You
                };
                let sides = Sides {
                    stand_in_moves: &pair.computers_moves,
                    ..Sides::seen_by(you, side, rival(pair, side))
                };
                Scene::new(&pair.game, reveal).between(sides)
            }
        };
        Some(match self.choosing() {
            Some(_) => scene.picking(&self.picker),
            None => scene,
        })
    }

    pub(super) fn draw_vote(&self, canvas: &mut Canvas, area: Rect, vote: &Vote, seat: SeatId) {
        let Some(scene) = self.scene() else {
            return;
        };
        let mine = vote.vote_of(seat);
        let mut status = Vec::from_iter(activity::vote_result(vote));
        if self.choosing().is_some() {
            let lead = match mine {
                Some(_) => "Change your vote.",
                None if vote.is_repeated() => "Vote again.",
                None => "Your vote.",
            };
            status.push(scene.question(lead, &self.picker));
        }
        if let Some(made) = &mine {
            let words = format!("You voted to {}.", vote.game.position().words(made));
            status.push(Line::styled(words, theme::STRONG));
        }
        if vote.stage == Stage::Open {
            return scene.draw_with_status(canvas, area, status);
        }
        let answers = Answers::at(vote.stage);
        if answers == Answers::Shown {
            status.push(activity::winning_moves(vote.game.now()));
        }
        let rest = status_under(canvas, area, status);
        let tally = Tally {
            vote,
            answers,
            pointed: mine,
            lettering: Lettering::Small,
        };
        tally.draw(canvas, rest, &scene);
    }

    pub(super) fn draw_pair(&self, canvas: &mut Canvas, area: Rect, pairs: &Pairs, seat: SeatId) {
        let (Some(pair), Some(side), Some(scene)) = (self.pair(), self.side(), self.scene()) else {
            return;
        };
        let mut status = Vec::new();
        if pair.game.marks().len() <= side.index() {
            let terms = if pair.is_decided {
                ", for fun: the first result stands"
            } else {
                ""
            };
            status.push(format!("You are playing {}{terms}.", rival(pair, side).name()).into());
        }
        let stand_in = stand_in_words(pair, side);
        if !pair.game.position().is_over() {
            status.extend(
                stand_in
                    .clone()
                    .map(|words| Line::styled(words, theme::WARNING)),
            );
        }
        status.push(if let Some(headline) = scene.headline() {
            let mut line = headline.line();
            let points = count(pairs.points_of(seat), "point");
            if let Some(words) = stand_in {
                line.push_span(words);
            } else if pair.is_computers(side.other()) {
                line.push_span(
                    "Finishing against the computer earns a point, except in a rematch. ",
                );
            }
            line.push_span(format!("You have {points}. Press r for a rematch."));
            line
        } else if self.choosing().is_some() {
            scene.question("Your move.", &self.picker)
        } else {
            let way_out = match self.absent_partner() {
                Some(Whereabouts::Dropped) => " The computer will soon stand in.",
                Some(_) => " Press c for the computer to stand in.",
                None => "",
            };
            labelled(
                "Waiting",
                format!("for {}.{way_out}", pairs_table::mover(pair)),
            )
        });
        scene.draw_with_status(canvas, area, status);
    }

    pub(super) fn draw_quiz(&self, canvas: &mut Canvas, area: Rect, quiz: &Quiz, seat: SeatId) {
        let questions = quiz.questions.len();
        if let Some(CurrentQuestion { index, asked }) = &self.question {
            let saved = if *index > 0 && self.class.trouble.is_none() {
                "Answer saved. "
            } else {
                ""
            };
            let progress = format!("{saved}Question {} of {questions}", index + 1);
            return asked.draw(canvas, area, Line::styled(progress, theme::MUTED));
        }
        let Score { right, answered } = quiz.score(seat);
        if !quiz.answers.contains_key(&seat) {
            let words = "You have not sat this quiz. The teacher can open it again for you.";
            return closing(canvas, area, "Closed", theme::ACCENT, words);
        }
        if quiz.stage != QuizStage::Shown {
            let headline = if answered == questions {
                "Done"
            } else {
                "Closed"
            };
            let next = if quiz.shown_to.contains(&seat) {
                "You have seen the answers, so your mark stands."
            } else {
                "The teacher will show the answers."
            };
            let words = format!("You answered {answered} of {questions}. {next}");
            return closing(canvas, area, headline, theme::ACCENT, &words);
        }
        let has_room = area.height >= cells(questions) + SCORE_ROWS;
        let score_rows = if has_room { SCORE_ROWS } else { 1 };
        let page = middle(inset(area, 1, 0), area.width, score_rows + cells(questions));
        let (score, marks) = cut_top(page, score_rows);
        canvas.banner(
            score,
            &format!("{right} of {questions}"),
            theme::score(right),
        );
        quiz_table::own_marks(quiz, seat).draw(canvas, marks);
    }

    pub(super) fn draw_waiting(&self, canvas: &mut Canvas, area: Rect, subject: &Subject) {
        let (headline, words) = match subject.pace() {
            _ if !self.has_finished_assignment() => ("Not yet", "Press r to go back to it."),
            Pace::Own => ("Done", "You have finished. Can you help a neighbour?"),
            Pace::Teacher => ("Done", "Wait for the teacher to go on."),
        };
        closing(canvas, area, headline, theme::ACCENT, words);
    }
}
