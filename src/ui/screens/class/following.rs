//! A student's screen while the teacher leads.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::activity::{self, Answers};
use super::projector;
use super::tally::Tally;
use crate::ai::SolvedGame;
use crate::class::{
    Activity, Pair, Quiz, Request, Role, Score, Seat, SeatId, Snapshot, Stage, Vote,
};
use crate::game::{Player, Position};
use crate::ui::canvas::Canvas;
use crate::ui::keys::{self, Action, Binding};
use crate::ui::live_game::labelled;
use crate::ui::picker::Picker;
use crate::ui::screen::{Context, Heading, Screen};
use crate::ui::screens::question::QuestionForm;
use crate::ui::widgets::{Field, Person, Scene, Sides, closing, status_under};
use crate::ui::{Effect, theme};

/// The quiz question in hand.
struct CurrentQuestion {
    index: usize,
    asked: QuestionForm,
}

#[derive(Default)]
pub struct Following {
    class: Snapshot,
    picker: Picker,
    /// The position that the picker belongs to.
    position: Option<Position>,
    question: Option<CurrentQuestion>,
}

impl Following {
    /// `None` on a projector.
    fn student(&self) -> Option<&Seat> {
        let me = self.class.me.as_ref();
        me.filter(|seat| seat.role == Role::Student)
    }

    fn seat(&self) -> Option<SeatId> {
        self.student().map(|seat| seat.id)
    }

    fn pair(&self) -> Option<&Pair> {
        self.class.activity.pair_of(self.seat()?)
    }

    /// Which side this student plays in their pair.
    fn side(&self) -> Option<Player> {
        self.pair()?.side_of(self.seat()?)
    }

    fn game(&self) -> Option<&SolvedGame> {
        match &self.class.activity {
            Activity::Demonstrate(board) => Some(&board.game),
            Activity::Vote(vote) => Some(&vote.game),
            _ => self.pair().map(|pair| &pair.game),
        }
    }

    /// The position, if this student may choose a move in it now.
    fn choosing(&self) -> Option<&Position> {
        let may_choose = match &self.class.activity {
            Activity::Vote(vote) => vote.stage == Stage::Open && self.seat().is_some(),
            _ => self
                .pair()
                .is_some_and(|pair| self.side() == Some(pair.to_move())),
        };
        let position = self.position.as_ref()?;
        (may_choose && !position.is_over()).then_some(position)
    }

    /// `None` unless this is a student, and a quiz with that many questions.
    fn question_at(&self, index: usize) -> Option<CurrentQuestion> {
        let (Activity::Quiz(quiz), Some(_)) = (&self.class.activity, self.seat()) else {
            return None;
        };
        // A quiz is not timed.
        let asked = QuestionForm::new(quiz.questions.get(index)?.clone(), Duration::ZERO);
        Some(CurrentQuestion { index, asked })
    }

    /// Submits the typed answer, or moves on from one that has been graded.
    fn answer_or_advance(&mut self, context: &mut Context) {
        let Some(CurrentQuestion { index, asked }) = &mut self.question else {
            return;
        };
        if asked.feedback.is_some() {
            let next = *index + 1;
            self.question = self.question_at(next);
        } else if asked.act(Action::Confirm, context).is_some() {
            let round = self.class.round;
            let typed = asked.typed().into();
            context.send(Effect::Request(Request::Answer { round, typed }));
        }
    }

    fn draw_vote(&self, canvas: &mut Canvas, area: Rect, vote: &Vote, seat: SeatId) {
        let mine = vote.vote_of(seat);
        let mut status = Vec::from_iter(activity::vote_result(vote));
        let mut scene = activity::vote_scene(vote, self.class.reveal);
        if self.choosing().is_some() {
            let lead = if mine.is_some() {
                "Change your vote."
            } else {
                "Your vote."
            };
            status.push(scene.question(lead, &self.picker));
            scene = scene.picking(&self.picker);
        }
        if let Some(made) = mine {
            let words = format!("You voted to {}.", vote.game.position().words(made));
            status.push(Line::styled(words, theme::STRONG));
        }
        let answers = Answers::at(vote.stage);
        if answers == Answers::Shown {
            status.push(activity::winning_moves(vote.game.now()));
        }
        if vote.stage == Stage::Open {
            scene.draw_with_status(canvas, area, status);
        } else {
            let rest = status_under(canvas, area, status);
            let tally = Tally {
                vote,
                answers,
                pointed: mine,
            };
            tally.draw(canvas, rest, &scene);
        }
    }

    fn draw_pair(&self, canvas: &mut Canvas, area: Rect, pair: &Pair, side: Player) {
        let rival = pair
            .student_name(side.other())
            .map_or(Person::Computer, Person::Named);
        let sides = Sides::seen_by(Person::You, side, rival);
        let mut scene = Scene::new(&pair.game, self.class.reveal).between(sides);
        let mut status = Vec::new();
        if pair.game.marks().is_empty() {
            status.push(format!("You are playing {}.", rival.name()).into());
        }
        if let Some(headline) = scene.headline() {
            status.push(headline.line());
        } else if self.choosing().is_some() {
            status.push(scene.question("Your move.", &self.picker));
            scene = scene.picking(&self.picker);
        } else {
            let mover = pair.mover(&self.class.away);
            status.push(labelled("Waiting", format!("for {mover}.")));
        }
        scene.draw_with_status(canvas, area, status);
    }

    fn draw_quiz(&self, canvas: &mut Canvas, area: Rect, quiz: &Quiz, seat: SeatId) {
        if let Some(CurrentQuestion { index, asked }) = &self.question {
            let progress = format!("Question {} of {}", index + 1, quiz.questions.len());
            asked.draw(canvas, area, Line::styled(progress, theme::MUTED));
        } else {
            let Score { right, answered } = quiz.score(seat);
            let headline = format!("{right} of {answered}");
            let words = format!("Finished, with {right} right.");
            closing(canvas, area, &headline, theme::GOOD, &words);
        }
    }
}

impl Screen for Following {
    fn heading(&self, _context: &Context) -> Heading {
        let name = self.student().map(|seat| seat.name.clone());
        let title = match &self.class.activity {
            Activity::Free => "Join the class".into(),
            current => activity::heading(current),
        };
        Heading {
            short_aside: String::new(),
            ..Heading::new(title, name.unwrap_or_default())
        }
    }

    fn bindings(&self) -> Vec<Binding> {
        if let Some(position) = self.choosing() {
            let is_vote = matches!(self.class.activity, Activity::Vote(_));
            let vote = keys::ENTER.named("vote", "Vote for it (or click it)");
            let picking = self.picker.bindings(position, is_vote.then_some(vote));
            return [picking, vec![keys::IDEAS.hidden()]].concat();
        }
        if let Some(question) = &self.question {
            return question.asked.bindings();
        }
        if let Some(pair) = self.pair()
            && pair.game.position().is_over()
        {
            return vec![keys::RETRY.named("rematch", "Play again, changing sides")];
        }
        Vec::new()
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        if action == Action::Retry {
            context.send(Effect::Request(Request::Rematch));
        } else if let Some(position) = self.choosing().cloned() {
            if let Some(made) = self.picker.act(action, &position) {
                let round = self.class.round;
                context.send(Effect::Request(Request::Move { round, made }));
            }
        } else {
            self.answer_or_advance(context);
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let Some(seat) = self.seat() else {
            projector::draw(canvas, area, &self.class);
            return;
        };
        match &self.class.activity {
            Activity::Demonstrate(board) => {
                activity::demonstration(canvas, area, board, self.class.reveal)
            }
            Activity::Vote(vote) => self.draw_vote(canvas, area, vote, seat),
            Activity::Quiz(quiz) => self.draw_quiz(canvas, area, quiz, seat),
            Activity::Pairs(_) => {
                if let (Some(pair), Some(side)) = (self.pair(), self.side()) {
                    self.draw_pair(canvas, area, pair, side);
                }
            }
            Activity::Free => {}
        }
    }

    fn about(&self) -> String {
        let rules = self
            .position
            .as_ref()
            .map(Position::rules_text)
            .unwrap_or_default();
        format!("The teacher is leading. Your own screen comes back afterward. {rules}")
    }

    fn field(&mut self) -> Option<&mut Field> {
        self.question.as_mut()?.asked.field()
    }

    fn leave_warning(&self, _leaving: Action) -> Option<&'static str> {
        Some("Leave the class? Your seat will be kept.")
    }

    fn class_changed(&mut self, class: &Snapshot) {
        let is_new_round = class.round != self.class.round;
        let seat_before = self.seat();
        self.class = class.clone();
        let position = self.game().map(|game| game.position().clone());
        if position != self.position {
            self.picker = position.as_ref().map(Picker::new).unwrap_or_default();
            self.position = position;
        }
        if is_new_round || self.seat() != seat_before {
            let answered = match (&self.class.activity, self.seat()) {
                (Activity::Quiz(quiz), Some(seat)) => quiz.score(seat).answered,
                _ => 0,
            };
            self.question = self.question_at(answered);
        }
    }
}
