//! The big screen: how to join, the class's board, and nothing that has not been revealed.

use rand::SeedableRng;

use super::activity::{self, Answers, VoteTally, wall_board};
use super::join_info;
use crate::ai::SeededRng;
use crate::class::{
    Activity, Board, ClassQuiz, Naming, Pairs, PairsStage, QuizQuestion, QuizStage, Showing,
    Snapshot, Subject, Vote, VoteStage, Watch,
};
use crate::game::Move;
use crate::learn::lesson::Study;
use crate::learn::quiz::Form;
use crate::text::{count, join, list};
use crate::ui::input::{Action, Binding};
use crate::ui::page::{
    Block, ColumnKind, Page, Picture, Scene, Sides, Spread, Table, Tone, Toned, banner, caption,
    group, headline, nothing, one_line, picture, poster, section, side_by_side, stack,
};
use crate::ui::screen::{Context, Screen};
use crate::ui::screens::question::figure;

const MAX_LEADERS_NAMED: usize = 3;

#[derive(Default)]
pub struct Projector {
    class: Snapshot,
    /// The assigned step, as it looks before anyone has answered it.
    step: Option<Study>,
}

impl Projector {
    fn watch(&self) -> Option<(&Watch, Naming)> {
        let watch = self.class.room.watch.as_ref()?;
        match watch.showing {
            Showing::Projector(naming) => Some((watch, naming)),
            Showing::Console => None,
        }
    }

    /// The teacher's message. It is small while results are showing, so that they get the large
    /// letters.
    fn message(&self) -> Block<'_> {
        let message = &*self.class.room.message;
        let has_results = match &self.class.room.activity {
            Activity::Vote(vote) => vote.stage != VoteStage::Open,
            Activity::Quiz(quiz) => quiz.stage == QuizStage::Shown,
            Activity::Pairs(pairs) => pairs.stage == PairsStage::Standings,
            _ => false,
        };
        if has_results || message.is_empty() {
            caption(message.toned(Tone::Term))
        } else {
            poster(message, Tone::Term)
        }
    }

    fn pairs(&self, pairs: &Pairs) -> Block<'_> {
        let start = picture(Picture::Preview(
            pairs.start.clone(),
            self.class.room.reveal,
        ));
        let named = pairs.named_games();
        let rest = match &named[..] {
            [] => start,
            _ => stack([
                start.optional(),
                section("Games", activity::games_table(&named, Answers::Hidden)),
            ]),
        };
        group([
            poster(
                format!("{} finished", activity::games_finished(pairs)),
                Tone::Accent,
            ),
            rest,
        ])
    }

    fn quiz(&self, quiz: &ClassQuiz) -> Block<'_> {
        let rows = quiz.most_missed();
        let row = match (quiz.stage, rows.get(quiz.discussed)) {
            (QuizStage::Shown, Some(row)) => row,
            (QuizStage::Open, _) => return self.progress("Quiz"),
            _ => return self.progress("Quiz closed"),
        };
        let (instruction, subject) = row.question.parts();
        let counts = side_by_side([
            section(
                activity::missed_title(quiz),
                activity::most_missed(quiz, Some(quiz.discussed)),
            ),
            section("Answers given", activity::answer_counts(row)).optional(),
        ]);
        let working = quiz.working_discussed();
        // A board says more than its position written out does.
        let shows_the_subject = working.is_none() || matches!(row.question, QuizQuestion::Drill(_));
        let working = working.map(|(start, reveal)| picture(Picture::Preview(start, reveal)));
        stack([
            poster(instruction, Tone::Muted).optional(),
            shows_the_subject
                .then(|| poster(subject, Tone::Strong))
                .into(),
            working.into(),
            poster(format!("✓ {}", row.question.answer()), Tone::Good),
            counts.optional(),
        ])
    }

    fn progress(&self, title: &str) -> Block<'_> {
        stack([
            poster(title, Tone::Accent),
            poster(format!("{} finished", self.class.turnout), Tone::Plain),
        ])
    }

    fn assignment(&self, subject: &Subject) -> Block<'_> {
        let (Subject::Step(lesson, index), Some(study)) = (subject, &self.step) else {
            return self.progress(&subject.title());
        };
        // Each student has the choices in another order, so they have no letters here.
        let choices = match study.quiz.question().map(|prompt| &prompt.form) {
            Some(Form::Choice(choices)) => poster(
                join(choices.iter().map(|it| format!("- {it}")), "\n"),
                Tone::Accent,
            ),
            _ => nothing(),
        };
        let step = stack([
            poster(&lesson.steps[*index].say, Tone::Strong),
            study.quiz.view().map(figure).into(),
            choices,
        ]);
        group([
            step.fill(),
            one_line(format!("{} finished", self.class.turnout)),
        ])
    }
}

impl Screen for Projector {
    fn page(&self, _context: &Context) -> Page<'_> {
        let (class, activity) = (&self.class, &self.class.room.activity);
        let shown = match (self.watch(), activity) {
            (Some((watch, naming)), _) => watched(watch, naming),
            (_, Activity::Free | Activity::Series(_)) => join_info::for_the_room(class),
            (_, Activity::Demonstrate(shown)) => {
                demonstration(shown, activity::board_scene(shown, class.room.reveal))
            }
            (_, Activity::Vote(vote)) => self::vote(vote, class),
            (_, Activity::Pairs(pairs)) if pairs.stage == PairsStage::Standings => standings(pairs),
            (_, Activity::Pairs(pairs)) => self.pairs(pairs),
            (_, Activity::Quiz(quiz)) => self.quiz(quiz),
            (_, Activity::Assigned(assignment)) => self.assignment(&assignment.subject),
        };
        let (page, foot) = match activity {
            _ if self.watch().is_some() => (
                Page::new("A student's work"),
                join_info::line(&class.join_info),
            ),
            Activity::Free => (Page::new("Join the class"), nothing()),
            _ => (
                activity::titled_page(activity),
                join_info::line(&class.join_info),
            ),
        };
        page.aside(if class.room.is_paused { "paused" } else { "" })
            .spread(Spread::Wall)
            .with(group([self.message(), shown.fill(), foot]))
    }

    fn bindings(&self) -> Vec<Binding> {
        Vec::new()
    }

    fn act(&mut self, _action: Action, _context: &mut Context) {}

    fn about(&self) -> String {
        "This is the projector's view. It shows only what the teacher has revealed, and closing \
         it does not end the class."
            .into()
    }

    fn class_changed(&mut self, class: &Snapshot, _context: &Context) {
        let is_new = class.room.round != self.class.room.round || self.step.is_none();
        if is_new
            && let Activity::Assigned(assignment) = &class.room.activity
            && let Subject::Step(lesson, index) = &assignment.subject
        {
            let rng = SeededRng::seed_from_u64(class.room.round);
            self.step = Some(Study::open((**lesson).clone(), None, rng).at_step(*index));
        }
        self.class = class.clone();
    }
}

/// The board under one line in large letters: the move that is pointed at, who can win, or whose
/// turn it is.
pub fn demonstration<'a>(shown: &Board, scene: Scene<'a>) -> Block<'a> {
    let (game, sides) = (&shown.game, scene.sides.unwrap_or(Sides::TWO_PLAYERS));
    let words = match &shown.focus {
        _ if game.position().is_over() => return wall_board(scene),
        Some(made) => format!("{}?", activity::in_brief(made, game.position())),
        None if scene.shows_answer() => {
            format!("{} can win", sides.person(game.favourite()).label())
        }
        None => activity::turn(shown),
    };
    group([banner(words, Tone::Accent), wall_board(scene)])
}

pub fn vote<'a>(vote: &'a Vote, class: &Snapshot) -> Block<'a> {
    let scene = activity::vote_scene(vote, class.room.reveal);
    let news = match (scene.headline(), vote.stage) {
        (Some(result), _) => poster(&result.words, result.tone()),
        (_, VoteStage::Open) => banner(format!("{} voted", class.turnout), Tone::Accent),
        (_, VoteStage::Shown) => nothing(),
        (_, VoteStage::Marked) => match best_move(vote) {
            Some(best) => banner(
                format!("✓ {}", activity::in_brief(&best, vote.game.position())),
                Tone::Good,
            ),
            None => banner("No move wins", Tone::Strong),
        },
    };
    if vote.stage == VoteStage::Open {
        return group([news, wall_board(scene)]);
    }
    let answers = Answers::at(vote.stage);
    let ways = (answers == Answers::Shown).then(|| activity::winning_moves(vote.game.now()));
    let tally = VoteTally {
        vote,
        answers,
        scene,
    };
    group([news, tally.large(), caption(ways)])
}

fn watched(watch: &Watch, naming: Naming) -> Block<'_> {
    let name = match naming {
        Naming::Named => watch.name.as_str(),
        Naming::Anonymous => "A student",
    };
    let work = match watch.student_view.as_deref() {
        Some(student_view) if student_view.view.is_some() => {
            activity::student_view(student_view, name, watch.reveal)
        }
        Some(student_view) => poster(&student_view.words, Tone::Plain),
        None => poster("Away", Tone::Muted),
    };
    group([poster(name, Tone::Accent), work.fill()])
}

/// Only the leaders are ever named. Other students are counted, unless they have no points.
fn standings(pairs: &Pairs) -> Block<'static> {
    let mut standings = pairs.standings();
    standings.retain(|(_, entrant)| entrant.points > 0);
    let places = Vec::from_iter(standings.chunk_by(|(a, _), (b, _)| a == b));
    let leaders = places.first().copied().unwrap_or_default();
    let named = leaders.iter().filter(|(_, entrant)| entrant.may_be_named);
    let names = Vec::from_iter(named.map(|(_, entrant)| entrant.name.as_str()));

    let is_named_in_headline = names.len() == leaders.len() && names.len() <= MAX_LEADERS_NAMED;
    let words = match leaders.len() {
        0 => "No points yet".into(),
        1 if is_named_in_headline => format!("{} leads", names[0]),
        _ if is_named_in_headline => format!("{} lead", list(&names, "and")),
        1 => "1 student leads".into(),
        many => format!("{many} share the lead"),
    };
    let in_the_lead = (!is_named_in_headline && !names.is_empty()).then(|| {
        let mut table = Table::data([ColumnKind::Name]);
        for name in &names {
            table.add([name.starred()]);
        }
        section("In the lead", table)
    });
    let counts = places.iter().map(|place| {
        let points = count(place[0].1.points, "point");
        format!("{points}: {}", count(place.len(), "student"))
    });
    let counts = section(
        format!("After round {}", pairs.round),
        headline(join(counts, "\n"), Tone::Strong).fill(),
    );
    stack([poster(words, Tone::Star), in_the_lead.into(), counts])
}

/// Of the winning moves, the one with most votes, or else any.
fn best_move(vote: &Vote) -> Option<Move> {
    let now = vote.game.now();
    let voted = vote.tally().into_iter().map(|candidate| candidate.made);
    voted
        .filter(|made| now.wins(made))
        .chain(now.winning_moves())
        .next()
}
