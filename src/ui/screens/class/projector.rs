//! The big screen: how to join, the class's board, and nothing that has not been revealed.

use rand::SeedableRng;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::activity::{self, Answers};
use super::tally::{LEAST_BOARD_HEIGHT, Lettering, Tally};
use super::{join_info, join_page, pairs_table, quiz_table};
use crate::ai::{SeededRng, SolvedGame};
use crate::class::{
    Activity, Board, Naming, Pairs, PairsStage, Quiz, QuizStage, Showing, Snapshot, Stage, Subject,
    Vote, Watch,
};
use crate::game::Move;
use crate::learn::Standing;
use crate::learn::lesson::{Form, Study};
use crate::play::Reveal;
use crate::text::{capital, count, join, list};
use crate::ui::canvas::{Canvas, cells, cut_bottom, cut_top, inset, middle};
use crate::ui::keys::{Action, Binding};
use crate::ui::screen::{Context, Heading, Screen};
use crate::ui::screens::lesson::draw_view;
use crate::ui::theme;
use crate::ui::widgets::{Columns, Scene, Sides, TITLE_ROWS, section};

/// One line of large letters, and two.
const HEADLINE_ROWS: u16 = 4;
const TALL_HEADLINE_ROWS: u16 = 8;
/// From these heights, an area can spare them.
const HEIGHT_FOR_HEADLINE: u16 = 17;
const HEIGHT_FOR_TALL_HEADLINE: u16 = 42;
/// A shorter screen has the teacher's message in small letters, and keeps its large ones for news.
const HEIGHT_FOR_LARGE_MESSAGE: u16 = 26;
const SMALL_MESSAGE_ROWS: u16 = 3;
/// What a step's words leave for its figure.
const FIGURE_HEIGHT: u16 = 12;
const MOST_LEADERS_NAMED: usize = 3;

#[derive(Default)]
pub struct Projector {
    class: Snapshot,
    /// What the step that the teacher has set shows before anyone has answered it.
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

    /// Returns the rest of the area.
    fn draw_message(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let message = &self.class.room.message;
        let one_line = cut_top(inset(area, 1, 0), HEADLINE_ROWS).0;
        let has_results = match &self.class.room.activity {
            Activity::Vote(vote) => vote.stage != Stage::Open,
            Activity::Quiz(quiz) => quiz.stage == QuizStage::Shown,
            Activity::Pairs(pairs) => pairs.stage == PairsStage::Standings,
            _ => false,
        };
        let most = match area.height {
            ..HEIGHT_FOR_LARGE_MESSAGE => SMALL_MESSAGE_ROWS,
            _ if has_results => SMALL_MESSAGE_ROWS,
            _ if canvas.fits_large(one_line, message) => HEADLINE_ROWS,
            _ => TALL_HEADLINE_ROWS,
        };
        poster_above(canvas, area, most, message, theme::TERM)
    }

    fn draw_watch(&self, canvas: &mut Canvas, area: Rect, watch: &Watch, naming: Naming) {
        let name = match naming {
            Naming::Named => watch.name.as_str(),
            Naming::Anonymous => "A student",
        };
        let rest = headline(canvas, area, name, theme::ACCENT);
        match watch.glimpse.as_deref() {
            Some(glimpse) if glimpse.view.is_some() => {
                activity::glimpse(canvas, rest, glimpse, name, watch.reveal);
            }
            Some(glimpse) => canvas.poster(rest, &glimpse.words, theme::PLAIN),
            None => canvas.poster(rest, "Away", theme::MUTED),
        }
    }

    fn draw_demonstration(&self, canvas: &mut Canvas, area: Rect, board: &Board) {
        let reveal = self.class.room.reveal;
        let game = &board.game;
        if game.position().is_over() || reveal < Reveal::Sum {
            return activity::demonstration(canvas, area, board, reveal);
        }
        let favourite = Sides::TWO_PLAYERS.person(game.favourite());
        let verdict = format!("{} can win", favourite.opening());
        let rest = headline(canvas, area, &verdict, theme::ACCENT);
        activity::demonstration(canvas, rest, board, reveal);
    }

    fn draw_vote(&self, canvas: &mut Canvas, area: Rect, vote: &Vote) {
        let scene = activity::vote_scene(vote, self.class.room.reveal);
        if let Some(result) = scene.headline() {
            let rest = headline(canvas, area, &result.words, result.style());
            return scene.draw(canvas, rest);
        }
        let rest = match vote.stage {
            Stage::Open => {
                let turnout = format!("{} voted", self.class.turnout);
                let rest = headline(canvas, area, &turnout, theme::ACCENT);
                return scene.draw(canvas, rest);
            }
            Stage::Shown => area,
            Stage::Marked => match best_move(vote) {
                Some(best) => {
                    let words = capital(&vote.game.position().words(&best));
                    let rest = headline(canvas, area, &words, theme::GOOD);
                    let (others, rest) = cut_top(rest, 1);
                    canvas.centre(others, 0, activity::winning_moves(vote.game.now()));
                    rest
                }
                None => headline(canvas, area, "No move wins", theme::STRONG),
            },
        };
        let tally = Tally {
            vote,
            answers: Answers::at(vote.stage),
            pointed: None,
            lettering: Lettering::Large,
        };
        tally.draw(canvas, rest, &scene);
    }

    fn draw_pairs(&self, canvas: &mut Canvas, area: Rect, pairs: &Pairs) {
        if pairs.stage == PairsStage::Standings {
            return draw_standings(canvas, area, pairs);
        }
        let finished = format!("{} finished", pairs_table::finished(pairs));
        let rest = headline(canvas, area, &finished, theme::ACCENT);
        let start = SolvedGame::new(pairs.start.clone());
        let scene = Scene::new(&start, self.class.room.reveal);
        let named = pairs.named_games();
        if named.is_empty() {
            return scene.draw_board(canvas, rest);
        }
        let games = pairs_table::games(&named, Answers::Hidden);
        let least = games.least_height(inset(rest, 1, 0).width) + TITLE_ROWS;
        let (board, mut foot) = cut_bottom(rest, least.max(rest.height / 3));
        if board.height >= LEAST_BOARD_HEIGHT {
            scene.draw_board(canvas, board);
        } else {
            foot = rest;
        }
        table(canvas, foot, "Games", &games);
    }

    fn draw_quiz(&self, canvas: &mut Canvas, area: Rect, quiz: &Quiz) {
        let rows = quiz.most_missed();
        let Some(row) = rows
            .get(quiz.discussed)
            .filter(|_| quiz.stage == QuizStage::Shown)
        else {
            let title = if quiz.stage == QuizStage::Open {
                "Quiz"
            } else {
                "Quiz closed"
            };
            return self.draw_progress(canvas, area, title);
        };
        let columns = quiz_table::most_missed(quiz, Some(quiz.discussed));
        let least = columns.least_height(inset(area, 1, 0).width);
        let table_rows = least.max(cells(rows.len()).min(area.height / 3)) + TITLE_ROWS;
        let (top, foot) = cut_bottom(area, table_rows.min(area.height.saturating_sub(2)));
        let instruction = row.question.short_instruction();
        let most = top
            .height
            .saturating_sub(2 * HEADLINE_ROWS)
            .min(HEADLINE_ROWS);
        let top = poster_above(canvas, top, most, &instruction, theme::MUTED);
        let (question, answer) = cut_top(top, top.height.div_ceil(2));
        canvas.poster(question, &row.question.subject(), theme::STRONG);
        canvas.poster(answer, &row.question.answer(), theme::GOOD);
        table(canvas, foot, quiz_table::title(quiz), &columns);
    }

    fn draw_progress(&self, canvas: &mut Canvas, area: Rect, title: &str) {
        let page = middle(area, area.width, 3 * TALL_HEADLINE_ROWS);
        let (top, bottom) = cut_bottom(page, page.height / 3);
        canvas.poster(inset(top, 1, 0), title, theme::ACCENT);
        canvas.poster(
            bottom,
            &format!("{} finished", self.class.turnout),
            theme::PLAIN,
        );
    }

    fn draw_assignment(&self, canvas: &mut Canvas, area: Rect, subject: &Subject) {
        let Subject::Step(lesson, index) = subject else {
            return self.draw_progress(canvas, area, &subject.title());
        };
        let (mut rest, foot) = cut_bottom(area, 1);
        canvas.centre(foot, 0, format!("{} finished", self.class.turnout));
        let say = &lesson.steps[*index].say;
        let Some(study) = &self.step else {
            return;
        };
        if let Some(Form::Choice(choices)) = study.question().map(|prompt| &prompt.form) {
            let foot;
            (rest, foot) = cut_bottom(rest, rest.height / 2);
            // Each student has them in another order, so they have no letters here.
            let choices = join(choices.iter().map(|choice| format!("- {choice}")), "\n");
            canvas.poster(inset(foot, 1, 0), &choices, theme::ACCENT);
        }
        let Some(view) = study.view() else {
            return canvas.poster(inset(rest, 1, 0), say, theme::STRONG);
        };
        let most = rest
            .height
            .saturating_sub(FIGURE_HEIGHT)
            .min(rest.height / 2);
        let rest = poster_above(canvas, rest, most, say, theme::STRONG);
        draw_view(canvas, rest, view);
    }
}

impl Screen for Projector {
    fn heading(&self, _context: &Context) -> Heading {
        let title = match &self.class.room.activity {
            _ if self.watch().is_some() => "Look".into(),
            Activity::Free => "Join the class".into(),
            current => activity::heading(current),
        };
        Heading::new(
            title,
            if self.class.room.is_paused {
                "paused"
            } else {
                ""
            },
        )
    }

    fn bindings(&self) -> Vec<Binding> {
        Vec::new()
    }

    fn act(&mut self, _action: Action, _context: &mut Context) {}

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let class = &self.class;
        let area = self.draw_message(canvas, area);
        if matches!(class.room.activity, Activity::Free) && self.watch().is_none() {
            return join_page::draw(canvas, area, class);
        }
        let (area, footer) = cut_bottom(area, 1);
        canvas.centre(footer, 0, join_info::line(&class.join_info, footer.width));
        if let Some((watch, naming)) = self.watch() {
            return self.draw_watch(canvas, area, watch, naming);
        }
        match &class.room.activity {
            Activity::Free => {}
            Activity::Demonstrate(board) => self.draw_demonstration(canvas, area, board),
            Activity::Vote(vote) => self.draw_vote(canvas, area, vote),
            Activity::Pairs(pairs) => self.draw_pairs(canvas, area, pairs),
            Activity::Quiz(quiz) => self.draw_quiz(canvas, area, quiz),
            Activity::Assigned(assignment) => {
                self.draw_assignment(canvas, area, &assignment.subject)
            }
        }
    }

    fn about(&self) -> String {
        "This is the projector's view. It shows only what the teacher has revealed, and the class \
         goes on if it is closed."
            .into()
    }

    fn class_changed(&mut self, class: &Snapshot, context: &Context) {
        let is_new = class.room.round != self.class.room.round || self.step.is_none();
        if is_new
            && let Activity::Assigned(assignment) = &class.room.activity
            && let Subject::Step(lesson, index) = &assignment.subject
        {
            let nobody = Standing::of(&[], context.history.zone().clone());
            let rng = SeededRng::seed_from_u64(class.room.round);
            self.step = Some(Study::open_at((**lesson).clone(), *index, &nobody, rng));
        }
        self.class = class.clone();
    }
}

/// Writes in at most so many rows at the top of `area`, and returns the rest.
fn poster_above(canvas: &mut Canvas, area: Rect, most: u16, text: &str, style: Style) -> Rect {
    let (room, _) = cut_top(inset(area, 1, 0), most);
    let rows = canvas.poster_rows(room, text);
    canvas.poster(cut_top(room, rows).0, text, style);
    let gap = u16::from(rows > 0 && area.height >= HEIGHT_FOR_LARGE_MESSAGE);
    cut_top(area, rows + gap).1
}

/// Only the leaders are ever named. The rest of the class is counted, and those with no point are not.
fn draw_standings(canvas: &mut Canvas, area: Rect, pairs: &Pairs) {
    let mut standings = pairs.standings();
    standings.retain(|(_, entrant)| entrant.points > 0);
    let places = Vec::from_iter(standings.chunk_by(|(a, _), (b, _)| a == b));
    let leaders = places.first().copied().unwrap_or_default();
    let named = leaders.iter().filter(|(_, entrant)| entrant.may_be_named);
    let names = Vec::from_iter(named.map(|(_, entrant)| entrant.name.as_str()));
    let is_named_in_headline = names.len() == leaders.len() && names.len() <= MOST_LEADERS_NAMED;
    let words = match leaders.len() {
        0 => "No points yet".into(),
        1 if is_named_in_headline => format!("{} leads", names[0]),
        _ if is_named_in_headline => format!("{} lead", list(&names, "and")),
        1 => "1 student leads".into(),
        many => format!("{many} share the lead"),
    };
    let mut rest = headline(canvas, area, &words, theme::STAR);
    if !is_named_in_headline && !names.is_empty() {
        let rows = names.iter().map(|&name| Line::styled(name, theme::STAR));
        let columns = Columns::of(vec![rows.collect()]);
        let rows = columns.least_height(inset(rest, 1, 0).width) + TITLE_ROWS;
        let top;
        (top, rest) = cut_top(rest, rows);
        table(canvas, top, "In the lead", &columns);
    }
    let rows = places.iter().map(|place| {
        let verb = if place.len() == 1 { "has" } else { "have" };
        format!(
            "{} {verb} {}",
            place.len(),
            count(place[0].1.points, "point")
        )
    });
    let inner = section(
        canvas,
        inset(rest, 1, 0),
        &format!("After round {}", pairs.round),
    );
    // With more room, each line would be broken into larger words.
    let line_rows = if area.height >= HEIGHT_FOR_TALL_HEADLINE {
        TALL_HEADLINE_ROWS
    } else {
        HEADLINE_ROWS
    };
    let lines = middle(
        inner,
        inner.width,
        cells(places.len()).saturating_mul(line_rows),
    );
    canvas.banner(lines, &join(rows, "\n"), theme::STRONG);
}

fn headline(canvas: &mut Canvas, area: Rect, text: &str, style: Style) -> Rect {
    let most = match area.height {
        HEIGHT_FOR_TALL_HEADLINE.. => TALL_HEADLINE_ROWS,
        HEIGHT_FOR_HEADLINE.. => HEADLINE_ROWS,
        _ => 1,
    };
    poster_above(canvas, area, most, text, style)
}

fn table(canvas: &mut Canvas, area: Rect, title: &str, columns: &Columns) {
    let inner = section(canvas, inset(area, 1, 0), title);
    columns.draw(canvas, inner);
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
