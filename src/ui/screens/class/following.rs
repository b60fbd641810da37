//! A student's screen while the teacher leads. An assignment's own screens lie over it.

use std::sync::Arc;
use std::time::Duration;

use super::activity::{self, Answers, VoteTally};
use super::quiz_paper::QuizPaper;
use crate::ai::SolvedGame;
use crate::class::{
    Activity, ClassQuiz, Pair, Pairs, Request, RoomKind, SeatId, Snapshot, StudentView, Subject,
    Vote, VoteStage, Whereabouts, WorkProgress, WorkStatus, short_name,
};
use crate::game::{Move, Player, Position};
use crate::learn::ladder::chapters;
use crate::learn::lesson::Pace;
use crate::learn::train::SittingPlan;
use crate::text::count;
use crate::ui::input::{Action, Binding, Field, Picker, bind, keys};
use crate::ui::page::{
    Block, Page, Person, Scene, Sides, Telling, Text, Tone, Toned, announcement, board, group,
    labelled, nothing, press, status, title,
};
use crate::ui::screen::{Context, Screen};
use crate::ui::screens::live_match::student_view_of;
use crate::ui::{Destination, Key};

/// How long a partner who has dropped is waited for: enough to join again.
const STAND_IN_AFTER: Duration = Duration::from_secs(20);
const STAND_IN: Binding = bind(Key::Char('c'), Action::StandIn).named(
    "go on with the computer",
    "Let the computer play for your partner",
);

#[derive(Default)]
pub struct Following {
    class: Snapshot,
    picker: Picker,
    /// The position that the picker belongs to.
    position: Option<Position>,
    paper: QuizPaper,
    /// When the computer is to move for a partner who has dropped.
    stand_in_at: Option<Duration>,
}

impl Following {
    fn seat(&self) -> Option<SeatId> {
        self.class.me.as_ref().map(|seat| seat.id)
    }

    fn pair(&self) -> Option<&Pair> {
        self.class.my_pair()
    }

    /// Which side this student plays in their pair.
    fn side(&self) -> Option<Player> {
        self.pair()?.side_of(self.seat()?)
    }

    /// Where the partner is, if it is their move and they are not here.
    fn absent_partner(&self) -> Option<Whereabouts> {
        let pair = self.pair().filter(|pair| pair.computer_may_move())?;
        (!pair.is_computers(pair.to_move())).then(|| pair.whereabouts(pair.to_move()))
    }

    fn game(&self) -> Option<&SolvedGame> {
        let pairs_game = self.pair().map(|pair| pair.played.game());
        self.class.room.activity.game().or(pairs_game)
    }

    /// The position, if this student may choose a move in it now.
    /// Mirror images are counted as one move, which may not be the one that the student pointed at.
    fn own_vote(&self, counted: &Move, position: &Position) -> Text {
        let words = position.words(counted);
        let mirror = self.picker.choice(position).ok();
        match mirror.filter(|it| it != counted && position.listed_form(it) == *counted) {
            Some(chosen) => {
                format!("You voted to {}.", position.words(&chosen)).strong()
                    + format!(" It is counted with its mirror image: {words}.")
            }
            None => format!("You voted to {words}.").strong(),
        }
    }

    fn choosing(&self) -> Option<&Position> {
        let may_choose = match &self.class.room.activity {
            Activity::Vote(vote) => vote.stage == VoteStage::Open,
            _ => self
                .pair()
                .is_some_and(|pair| self.side() == Some(pair.to_move())),
        };
        let position = self.position.as_ref()?;
        (may_choose && !position.is_over()).then_some(position)
    }

    fn has_finished_assignment(&self) -> bool {
        match (&self.class.room.activity, self.seat()) {
            (Activity::Assigned(assignment), Some(seat)) => assignment.is_finished_by(seat),
            _ => false,
        }
    }

    /// The quiz, and this student's seat in it.
    fn quiz(&self) -> Option<(Arc<ClassQuiz>, SeatId)> {
        match &self.class.room.activity {
            Activity::Quiz(quiz) => Some((quiz.clone(), self.seat()?)),
            _ => None,
        }
    }

    fn call_the_stand_in(&mut self, context: &mut Context) {
        self.stand_in_at = None;
        if let Some(request) = self.class.computer_move(&mut context.rng) {
            context.request(request);
        }
    }

    /// The board of a vote or a pair, with the cursor if there is a move to choose.
    fn scene(&self) -> Option<Scene<'_>> {
        let reveal = self.class.room.reveal;
        let scene = match &self.class.room.activity {
            Activity::Vote(vote) => activity::vote_scene(vote, reveal),
            _ => {
                let (pair, side) = (self.pair()?, self.side()?);
                // The result is not the student's alone if the computer has moved for them.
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

    fn vote<'a>(&'a self, vote: &'a Vote, seat: SeatId) -> Option<Block<'a>> {
        let (scene, mine) = (self.scene()?, vote.vote_of(seat));
        let lead = match mine {
            Some(_) => "Change your vote.",
            None if vote.is_repeated() => "Vote again.",
            None => "Your vote.",
        };
        let answers = Answers::at(vote.stage);
        let words = Text::lines([
            Some(activity::vote_result(vote)),
            mine.as_ref()
                .map(|made| self.own_vote(made, vote.game.position())),
            self.choosing().map(|_| scene.question(lead, &self.picker)),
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

    fn game_in_a_pair(&self, pairs: &Pairs, seat: SeatId) -> Option<Block<'_>> {
        let (pair, side, scene) = (self.pair()?, self.side()?, self.scene()?);
        let terms = if pair.is_decided {
            ". This rematch is for fun: only the first game counts"
        } else {
            ""
        };
        let greeting = (pair.played.moves_made() <= side.index())
            .then(|| format!("You are playing {}{terms}.", rival(pair, side).name()));
        let stand_in = stand_in_words(pair, side);
        let latest = if let Some(headline) = scene.headline() {
            let rule = "You get a point for finishing your first game against the computer. ";
            let why = stand_in.or(pair.is_computers(side.other()).then(|| rule.into()));
            let points = count(pairs.points_of(seat), "point");
            headline.text()
                + why
                + format!("You have {points}. ")
                + press(keys::RETRY.key)
                + " for a rematch."
        } else {
            let way_out = match self.absent_partner() {
                Some(Whereabouts::Dropped) => " The computer will soon play for them.".into(),
                Some(_) => {
                    " ".plain() + press(STAND_IN.key) + " to let the computer play for them."
                }
                None => Text::default(),
            };
            let turn = match self.choosing() {
                Some(_) => scene.question("Your move.", &self.picker),
                None => labelled(
                    "Waiting",
                    format!("for {}.", activity::mover_name(pair)).plain() + way_out,
                ),
            };
            Text::lines([stand_in.map(|words| words.warning()).into(), turn])
        };
        Some(board(
            scene,
            Telling::Commentary(Text::lines([greeting.into(), latest])),
        ))
    }

    fn waiting(&self, subject: &Subject) -> Block<'_> {
        let (title, words) = match subject.pace() {
            _ if !self.has_finished_assignment() => (
                "Not yet",
                press(keys::RETRY.key) + " to go back to your work.",
            ),
            Pace::Own => (
                "Done",
                "You have finished. Can you help a neighbour?".into(),
            ),
            Pace::Teacher => ("Done", "Wait for the teacher to go on.".into()),
        };
        announcement(title, Tone::Accent, words)
    }
}

impl Screen for Following {
    fn page(&self, _context: &Context) -> Page<'_> {
        let room = &self.class.room;
        let page = activity::titled_page(&room.activity);
        // Spectators share one screen, so it names nobody.
        if let Activity::Demonstrate(board) = &room.activity {
            return page.with(activity::demonstration(board, room.reveal));
        }
        let Some(seat) = &self.class.me else {
            return page;
        };
        let name = (self.class.kind() == RoomKind::Class).then(|| short_name(&seat.name));
        let page = page
            .aside(Text::from(name).only_on_screen())
            .short_aside("");
        let shown = match &room.activity {
            Activity::Quiz(quiz) => {
                return self
                    .paper
                    .on(page, quiz, seat.id, self.class.trouble.is_none());
            }
            Activity::Vote(vote) => self.vote(vote, seat.id).into(),
            Activity::Pairs(pairs) => self.game_in_a_pair(pairs, seat.id).into(),
            Activity::Assigned(assignment) => self.waiting(&assignment.subject),
            Activity::Free | Activity::Demonstrate(_) | Activity::Series(_) => nothing(),
        };
        page.with(shown)
    }

    fn bindings(&self) -> Vec<Binding> {
        let activity = &self.class.room.activity;
        if let Some(position) = self.choosing() {
            let is_vote = matches!(activity, Activity::Vote(_));
            let vote = keys::ENTER.named("vote", "Vote for this move (or click it)");
            let picking = self.picker.bindings(position, is_vote.then_some(vote));
            return [picking, vec![keys::IDEAS.hidden()]].concat();
        }
        if let Some((quiz, seat)) = self.quiz() {
            return self.paper.bindings(&quiz, seat);
        }
        match (self.pair(), activity) {
            _ if self.absent_partner().is_some() => vec![STAND_IN],
            (Some(pair), _) if pair.played.position().is_over() => {
                vec![keys::RETRY.named("rematch", "Play again, changing sides")]
            }
            (_, Activity::Assigned(_)) => {
                vec![keys::RETRY.named("again", "Go back to the work that the teacher set")]
            }
            _ => Vec::new(),
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        if let Some((quiz, seat)) = self.quiz() {
            return self
                .paper
                .act(action, &quiz, seat, self.class.room.round, context);
        }
        match (action, &self.class.room.activity) {
            (Action::Retry, Activity::Assigned(assignment)) => {
                let work = destination(&assignment.subject, context);
                context.go_to(work);
            }
            (Action::Retry, _) => context.request(Request::Rematch),
            (Action::StandIn, _) => self.call_the_stand_in(context),
            _ => {
                if let Some(position) = self.choosing().cloned()
                    && let Some(made) = self.picker.act(action, &position)
                {
                    let round = self.class.room.round;
                    context.request(Request::Move { round, made });
                }
            }
        }
    }

    fn picker(&mut self) -> Option<&mut Picker> {
        Some(self.paper.picker().unwrap_or(&mut self.picker))
    }

    fn about(&self) -> String {
        let rules = self.position.as_ref().map(Position::rules_text);
        let say = self
            .quiz()
            .and_then(|(quiz, _)| self.paper.say(&quiz).map(String::from));
        let lead = match self.class.kind() {
            RoomKind::Class => "The teacher is leading. Your own screen comes back afterward.",
            RoomKind::Show | RoomKind::Game => {
                "The presenter makes the moves, and may put one to a vote."
            }
        };
        format!("{lead} {}", rules.or(say).unwrap_or_default())
    }

    fn work_progress(&self, _context: &Context) -> Option<WorkProgress> {
        self.has_finished_assignment().then_some(WorkProgress {
            step: 0,
            steps: 1,
            status: WorkStatus::Finished,
            marks: Vec::new(),
        })
    }

    fn student_view(&self) -> Option<StudentView> {
        if let Some(view) = self.paper.student_view() {
            return Some(view);
        }
        let scene = self.scene()?;
        Some(student_view_of(&scene, title(scene.game.position())))
    }

    fn field(&mut self) -> Option<&mut Field> {
        self.paper.field()
    }

    fn highlight(&mut self, index: usize, _context: &Context) {
        self.paper.highlight(index);
    }

    fn stray_letter_typed(&mut self) {
        self.paper.stray_letter_typed();
    }

    fn deadline(&self) -> Option<Duration> {
        self.stand_in_at
    }

    fn tick(&mut self, context: &mut Context) {
        self.call_the_stand_in(context);
    }

    fn class_changed(&mut self, class: &Snapshot, context: &Context) {
        let is_new_round = class.room.round != self.class.room.round;
        self.class = class.clone();
        let position = self.game().map(|game| game.position().clone());
        if position != self.position {
            self.picker = self
                .game()
                .map(|game| Picker::new(game.game()))
                .unwrap_or_default();
            self.position = position;
        }
        if is_new_round {
            self.paper = QuizPaper::default();
        }
        if let Some((quiz, seat)) = self.quiz() {
            self.paper.follow(&quiz, seat, context.now);
        }
        let is_waiting = self.absent_partner() == Some(Whereabouts::Dropped) && !class.pauses_me();
        let due = self.stand_in_at.unwrap_or(context.now + STAND_IN_AFTER);
        self.stand_in_at = is_waiting.then_some(due);
    }
}

/// Where this student is to go, unless they have finished there.
pub fn assigned(class: &Snapshot, context: &mut Context) -> Option<Destination> {
    match &class.room.activity {
        Activity::Assigned(assignment) if !assignment.is_finished_by(class.me.as_ref()?.id) => {
            Some(destination(&assignment.subject, context))
        }
        _ => None,
    }
}

pub fn destination(subject: &Subject, context: &mut Context) -> Destination {
    match subject {
        Subject::Lesson(lesson) => Destination::Lesson((**lesson).clone()),
        Subject::Step(lesson, index) => Destination::Step((**lesson).clone(), *index),
        Subject::Chapter(index) => {
            let (levels, climb) = (
                &chapters()[*index].levels,
                &context.history.standing().climb,
            );
            let unpassed = levels.iter().find(|level| !climb.is_passed(level));
            Destination::Level(unpassed.unwrap_or(&levels[0]))
        }
        Subject::Level(level) => Destination::Level(level),
        Subject::Training => Destination::Train(SittingPlan::FiveMinutes),
    }
}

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
            "You get no point for this game, because the computer moved for you while you were away. "
                .into(),
        );
    }
    let partner = pair.student_name(side.other())?;
    let words = format!(
        "{partner} left, so the computer played for them. You get a point for finishing your first game. "
    );
    pair.is_computers(side.other()).then_some(words)
}

/// Covers a student's screen while the class is paused.
pub struct Paused;

impl Screen for Paused {
    fn page(&self, _context: &Context) -> Page<'_> {
        Page::new("Paused").with(announcement("Look up", Tone::Accent, self.about()))
    }

    fn bindings(&self) -> Vec<Binding> {
        Vec::new()
    }

    fn act(&mut self, _action: Action, _context: &mut Context) {}

    fn about(&self) -> String {
        "The teacher has paused the class. You will go on from where you were.".into()
    }
}
