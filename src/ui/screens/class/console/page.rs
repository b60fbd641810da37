//! The console's page: the activities along the top, then the plan, then the pane in use.

use super::{Console, Pane, plan, roster, waiting};
use crate::ai::SolvedGame;
use crate::class::{
    Activity, Assignment, ClassQuiz, Naming, Pairs, PairsStage, QuizStage, Showing, Subject, Vote,
    VoteStage, Watch,
};
use crate::learn::lesson::Pace;
use crate::learn::quiz::View;
use crate::play::Reveal;
use crate::ui::input::{Action, Lead, console, keys};
use crate::ui::page::{
    Block, Button, Text, Tone, Toned, buttons, first_that_fits, group, headline, labelled, nothing,
    one_line, paragraph, section, side_by_side, stack, status,
};
use crate::ui::screens::class::activity::{self, Answers};
use crate::ui::screens::class::tally::VoteTally;
use crate::ui::screens::class::{join_info, pairs_table, quiz_table};

/// The most letters of a tab, in a wide window and in a narrow one.
const LONGEST_TAB: usize = 20;
const SHORT_TAB: usize = 2;

impl Console {
    pub fn blocks(&self) -> Block<'_> {
        let (class, message) = (&self.class, &self.class.room.message);
        let main = match (self.pane(), self.activity()) {
            (Pane::Roster, Activity::Free | Activity::Assigned(_)) => self.roster(),
            (Pane::Roster, _) => side_by_side([self.pane_in_use().decoration(), self.roster()]),
            (Pane::Activity, Activity::Assigned(_)) => self.with_join_line(),
            _ => first_that_fits([
                side_by_side([self.pane_in_use(), self.roster()]),
                self.with_join_line(),
            ]),
        };
        group([
            self.tabs(),
            paragraph(class.trouble.as_ref().map(Toned::bad)),
            waiting::block(class).into(),
            class
                .room
                .plan
                .as_ref()
                .map(|plan| plan::block(plan, self.time))
                .into(),
            paragraph(
                (!message.is_empty())
                    .then(|| "On every screen: ".muted() + message.toned(Tone::Term)),
            ),
            main.fill(),
        ])
    }

    fn tabs(&self) -> Block<'_> {
        let current = match self.activity() {
            Activity::Free => Lead::Free,
            Activity::Demonstrate(_) => Lead::Demonstrate,
            Activity::Vote(_) => Lead::Vote,
            Activity::Pairs(_) => Lead::Pairs,
            Activity::Quiz(_) => Lead::Quiz,
            Activity::Assigned(_) => Lead::Send,
        };
        let tabs = |letters: usize| {
            buttons(
                "",
                console::ACTIVITIES.map(|tab| Button {
                    is_current: tab.main_action() == Action::Lead(current),
                    ..Button::for_key(&tab, format!("{:.letters$}", tab.label))
                }),
            )
        };
        let has_a_board = matches!(current, Lead::Demonstrate | Lead::Vote | Lead::Pairs);
        let seen = has_a_board
            .then(|| labelled("class sees:", self.class.room.reveal_in_view().in_words()));
        side_by_side([
            first_that_fits([LONGEST_TAB, SHORT_TAB].map(tabs)),
            one_line(seen).optional(),
        ])
    }

    /// How to join gives way to the roster.
    fn roster(&self) -> Block<'_> {
        let allowance = self.class.allowance;
        let allowance = matches!(self.activity(), Activity::Free).then(|| {
            buttons(
                "Their games may show ".muted(),
                [
                    Button::for_key(&keys::REVEAL, allowance.stage_in_words()),
                    Button::for_key(&keys::HINT, allowance.hints_in_words()),
                ],
            )
        });
        let cursor = (self.pane() == Pane::Roster).then_some(self.cursor);
        let seats = group([
            allowance.into(),
            roster::block(&self.class, cursor, self.time).fill(),
        ]);
        stack([join_info::for_the_console(&self.class).optional(), seats])
    }

    fn with_join_line(&self) -> Block<'_> {
        group([
            first_that_fits(join_info::wordings(&self.class.join_info).map(paragraph)).optional(),
            self.pane_in_use(),
        ])
    }

    fn pane_in_use(&self) -> Block<'_> {
        let pane = match (&self.class.room.watch, self.activity()) {
            (Some(watch), _) => watched(watch),
            (_, Activity::Free) => nothing(),
            (_, Activity::Demonstrate(_)) => self.demonstration.block().into(),
            (_, Activity::Vote(vote)) => self.vote(vote),
            (_, Activity::Pairs(pairs)) => round(pairs),
            (_, Activity::Quiz(quiz)) => self.quiz(quiz),
            (_, Activity::Assigned(assignment)) => self.assignment(assignment),
        };
        pane.broad()
    }

    fn vote<'a>(&self, vote: &'a Vote) -> Block<'a> {
        let stage = match vote.stage {
            VoteStage::Open => "The class cannot see the tally.",
            VoteStage::Shown => "Voting is closed. The class cannot see which moves win.",
            VoteStage::Marked => "Voting is closed. The class sees which moves win.",
        };
        let words = match vote.game.position().is_over() {
            true => activity::vote_result(vote),
            false => Text::lines([
                activity::winning_moves(vote.game.now()),
                labelled(&format!("{} voted.", self.class.turnout), stage),
            ]),
        };
        let tally = VoteTally {
            vote,
            answers: Answers::Shown,
            scene: activity::vote_scene(vote, Reveal::Sum),
        };
        group([tally.small(self.tie_winner(vote)), status(words)])
    }

    fn quiz(&self, quiz: &ClassQuiz) -> Block<'_> {
        let stage = match quiz.stage {
            QuizStage::Open => "open",
            QuizStage::Closed => "closed, answers hidden",
            QuizStage::Shown => "answers shown",
        };
        let (missed, turnout) = (quiz_table::title(quiz), self.class.turnout);
        let title = format!("{missed} · {turnout} finished · {stage} · {}", quiz.title());
        let pointed = (quiz.stage != QuizStage::Open).then_some(quiz.discussed);
        let counts =
            pointed.and_then(|place| Some(quiz_table::counts(quiz.most_missed().get(place)?)));
        let questions = section(title, quiz_table::most_missed(quiz, pointed));
        match counts {
            Some(counts) => stack([questions, section("Answers given", counts)]),
            None => questions,
        }
    }

    fn assignment(&self, assignment: &Assignment) -> Block<'_> {
        let subject = &assignment.subject;
        let is_at_own_pace = subject.pace() == Pace::Own;
        let point = match subject {
            Subject::Step(lesson, index) => lesson.steps[*index].point().good(),
            _ => Text::default(),
        };
        let seats = self.class.seats.iter();
        let stuck =
            seats.filter(|seat| seat.is_stuck(self.time) && !assignment.is_finished_by(seat.id));
        let counts = format!("{} finished, {} stuck.", self.class.turnout, stuck.count());
        let pace = if is_at_own_pace {
            "At their own pace:"
        } else {
            "At your pace:"
        };
        let has_marks = is_at_own_pace && !matches!(subject, Subject::Training);
        section(
            subject.title(),
            group([
                paragraph((!is_at_own_pace).then(|| subject.words().muted())).optional(),
                paragraph(point).optional(),
                paragraph(labelled(pace, counts)),
                Block::from(roster::grid(
                    &self.class,
                    assignment,
                    self.cursor,
                    self.time,
                ))
                .fill(),
                paragraph(has_marks.then(roster::legend)).optional(),
            ]),
        )
    }

    pub(super) fn watched_game(&self) -> Option<&SolvedGame> {
        match &self.class.room.watch.as_ref()?.student_view.as_ref()?.view {
            Some(View::Board { game, .. }) => Some(game),
            _ => None,
        }
    }
}

fn round(pairs: &Pairs) -> Block<'static> {
    let (what, table) = match pairs.stage {
        PairsStage::Playing => ("Round", pairs_table::games(&pairs.games, Answers::Shown)),
        PairsStage::Standings => ("Standings after round", pairs_table::standings(pairs)),
    };
    section(
        format!(
            "{what} {} · {} games finished",
            pairs.round,
            pairs_table::finished(pairs)
        ),
        table,
    )
}

fn watched(watch: &Watch) -> Block<'_> {
    let place = match watch.showing {
        Showing::Console => "only you can see it",
        Showing::Projector(Naming::Anonymous) => "on the projector, with no name",
        Showing::Projector(Naming::Named) => "on the projector, with the name",
    };
    let work = match &watch.student_view {
        Some(student_view) if student_view.view.is_some() => group([
            paragraph(&student_view.words).optional(),
            activity::student_view(student_view, &watch.name, Reveal::Sum),
        ]),
        Some(student_view) => paragraph(&student_view.words),
        None => headline("Away", Tone::Muted).fill(),
    };
    section(format!("{}'s board · {place}", watch.name), work)
}
