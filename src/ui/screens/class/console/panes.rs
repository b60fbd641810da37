//! The console's view of each activity, and of one student's board.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Text;

use super::{Console, roster};
use crate::ai::SolvedGame;
use crate::class::{
    Activity, Assignment, Naming, Pairs, PairsStage, Quiz, QuizStage, Showing, Stage, Subject,
    Vote, Watch,
};
use crate::learn::lesson::{Pace, View};
use crate::play::Reveal;
use crate::ui::canvas::{Canvas, cut_bottom, cut_top, inset, rows_for};
use crate::ui::live_game::labelled;
use crate::ui::screens::class::activity::{self, Answers};
use crate::ui::screens::class::tally::{Lettering, Tally};
use crate::ui::screens::class::{pairs_table, quiz_table};
use crate::ui::theme;
use crate::ui::widgets::{section, status_under};

impl Console {
    pub(super) fn draw_pane(&self, canvas: &mut Canvas, area: Rect) {
        if let Some(watch) = &self.class.room.watch {
            return draw_watch(canvas, area, watch);
        }
        let inner = inset(area, 1, 0);
        match self.activity() {
            Activity::Free => {}
            Activity::Demonstrate(_) => self.demonstration.draw(canvas, area),
            Activity::Vote(vote) => self.draw_vote(canvas, area, vote),
            Activity::Pairs(pairs) => draw_pairs(canvas, inner, pairs),
            Activity::Quiz(quiz) => self.draw_quiz(canvas, inner, quiz),
            Activity::Assigned(assignment) => self.draw_assignment(canvas, inner, assignment),
        }
    }

    pub(super) fn watched_game(&self) -> Option<&SolvedGame> {
        match &self.class.room.watch.as_ref()?.glimpse.as_ref()?.view {
            Some(View::Board { game, .. }) => Some(game),
            _ => None,
        }
    }

    fn draw_vote(&self, canvas: &mut Canvas, area: Rect, vote: &Vote) {
        let mut status = Vec::from_iter(activity::vote_result(vote));
        if !vote.game.position().is_over() {
            let turnout = format!("{} voted.", self.class.turnout);
            let stage = match vote.stage {
                Stage::Open => "The class cannot see the tally.",
                Stage::Shown => "Voting is closed. The class cannot see which moves win.",
                Stage::Marked => "Voting is closed. The class sees which moves win.",
            };
            status.push(activity::winning_moves(vote.game.now()));
            status.push(labelled(&turnout, stage.into()));
        }
        let rest = status_under(canvas, area, status);
        let tally = Tally {
            vote,
            answers: Answers::Shown,
            pointed: self.tie_winner(vote),
            lettering: Lettering::Small,
        };
        tally.draw(canvas, rest, &activity::vote_scene(vote, Reveal::Sum));
    }

    fn draw_quiz(&self, canvas: &mut Canvas, area: Rect, quiz: &Quiz) {
        let stage = match quiz.stage {
            QuizStage::Open => "open",
            QuizStage::Closed => "closed, answers hidden",
            QuizStage::Shown => "answers shown",
        };
        let title = format!(
            "{} · {} finished · {stage} · {}",
            quiz_table::title(quiz),
            self.class.turnout,
            quiz.title()
        );
        let inner = section(canvas, area, &title);
        let pointed = (quiz.stage == QuizStage::Shown).then_some(quiz.discussed);
        quiz_table::most_missed(quiz, pointed).draw(canvas, inner);
    }

    fn draw_assignment(&self, canvas: &mut Canvas, area: Rect, assignment: &Assignment) {
        let subject = &assignment.subject;
        let mut rest = section(canvas, area, &subject.title());
        if subject.pace() == Pace::Teacher {
            rest = words_above(canvas, rest, subject.words(), theme::MUTED);
        }
        if let Subject::Step(lesson, index) = subject {
            rest = words_above(canvas, rest, &lesson.steps[*index].point(), theme::GOOD);
        }
        let seats = self.class.seats.iter();
        let stuck =
            seats.filter(|seat| seat.is_stuck(self.time) && !assignment.is_finished_by(seat.id));
        let pace = match subject.pace() {
            Pace::Own => "At their own pace",
            Pace::Teacher => "At your pace",
        };
        let (summary, mut grid) = cut_top(rest, 1);
        let counts = format!("{} finished, {} stuck.", self.class.turnout, stuck.count());
        canvas.put(summary, 0, 0, labelled(&format!("{pace}:"), counts));
        if subject.pace() == Pace::Own && !matches!(subject, Subject::Training) {
            let legend;
            (grid, legend) = cut_bottom(grid, 1);
            canvas.put(legend, 0, 0, roster::legend());
        }
        roster::grid(&self.class, assignment, self.cursor, self.time).draw(canvas, grid);
    }
}

/// Returns the rest of the area, which keeps most of it.
fn words_above(canvas: &mut Canvas, area: Rect, words: &str, style: Style) -> Rect {
    if words.is_empty() {
        return area;
    }
    let (top, rest) = cut_top(area, rows_for(words, area.width).min(area.height / 3));
    canvas.prose(top, Text::styled(words, style));
    rest
}

fn draw_pairs(canvas: &mut Canvas, area: Rect, pairs: &Pairs) {
    let (round, finished) = (pairs.round, pairs_table::finished(pairs));
    let (what, columns) = match pairs.stage {
        PairsStage::Playing => ("Round", pairs_table::games(&pairs.games, Answers::Shown)),
        PairsStage::Standings => ("Standings after round", pairs_table::standings(pairs)),
    };
    let inner = section(
        canvas,
        area,
        &format!("{what} {round} · {finished} games finished"),
    );
    columns.draw(canvas, inner);
}

fn draw_watch(canvas: &mut Canvas, area: Rect, watch: &Watch) {
    let place = match watch.showing {
        Showing::Console => "only you can see it",
        Showing::Projector(Naming::Anonymous) => "on the projector, with no name",
        Showing::Projector(Naming::Named) => "on the projector, with the name",
    };
    let title = format!("{}'s board · {place}", watch.name);
    let inner = section(canvas, inset(area, 1, 0), &title);
    let Some(glimpse) = &watch.glimpse else {
        return canvas.banner(inner, "Away", theme::MUTED);
    };
    if glimpse.view.is_none() {
        return canvas.prose(inner, glimpse.words.as_str());
    }
    let rest = words_above(canvas, inner, &glimpse.words, theme::PLAIN);
    activity::glimpse(canvas, rest, glimpse, &watch.name, Reveal::Sum);
}
