//! The daily puzzle: one try at each position, then the result.

mod result;

use jiff::civil::Date;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::ai::SolvedGame;
use crate::ai::explain::{self, Terms};
use crate::game::Move;
use crate::learn::daily::{self, Calendar, Occasion, POSITIONS, Puzzle};
use crate::learn::{Keeper, ways_to_win};
use crate::play::{Reveal, Rival};
use crate::ui::canvas::{Canvas, cut_top};
use crate::ui::keys::{self, Action, Binding};
use crate::ui::picker::Picker;
use crate::ui::screen::{Context, Heading, Screen};
use crate::ui::widgets::{Scene, Sides, marks, stage, status_under};
use crate::ui::{Effect, theme};
use result::Share;

const TASK: &str = "Nim: the last chip wins. You have one try at each position.";
const HEIGHT_FOR_TASK: u16 = 16;

pub struct Daily {
    puzzle: Puzzle,
    calendar: Calendar,
    phase: Phase,
}

enum Phase {
    Asking(SolvedGame, Picker),
    /// The position, and the move that was given for it.
    Marked(SolvedGame, Move),
    Finished(Share),
}

impl Phase {
    fn next_in(puzzle: &Puzzle) -> Self {
        match puzzle.current() {
            Some(start) => Self::Asking(
                SolvedGame::new(start.clone()),
                Picker::new(start.position()),
            ),
            None => Self::Finished(Share::Offered),
        }
    }
}

impl Daily {
    pub fn new(day: Date, context: &mut Context) -> Self {
        let calendar = context.history.standing().calendar.clone();
        let puzzle = Puzzle::of(day, context.today(), &calendar);
        Self {
            phase: Phase::next_in(&puzzle),
            puzzle,
            calendar,
        }
    }

    /// The index of the position on show.
    fn index(&self) -> usize {
        let is_marked = matches!(self.phase, Phase::Marked(..));
        self.puzzle.marks.len() - usize::from(is_marked)
    }

    fn answer(&mut self, game: SolvedGame, made: Move, context: &mut Context) {
        if let Some(record) = self.puzzle.answer(game.now().wins(made), context.timestamp) {
            context.save(record);
            self.calendar = context.history.standing().calendar.clone();
        }
        self.phase = Phase::Marked(game, made);
    }

    /// Draws how far the puzzle has got, and returns the rest of `area`.
    fn draw_top(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        if area.height < HEIGHT_FOR_TASK {
            return area;
        }
        let mut line = marks(&self.puzzle.marks);
        line.push_span(Span::styled(
            format!("  {}", daily::name(self.index())),
            theme::STRONG,
        ));
        canvas.centre(area, 1, line);
        canvas.centre(area, 2, Span::styled(TASK, theme::MUTED));
        cut_top(area, 4).1
    }
}

fn feedback(game: &SolvedGame, made: Move) -> Vec<Line<'static>> {
    let now = game.now();
    let correct = now.wins(made);
    let (word, reason) = if correct {
        ("Yes!", explain::move_with_reason(now, made, Terms::Words))
    } else {
        ("Not that one.", ways_to_win(now, ""))
    };
    vec![Line::styled(word, theme::graded(correct)), reason.into()]
}

impl Screen for Daily {
    fn heading(&self, _context: &Context) -> Heading {
        let title = match self.puzzle.occasion {
            Occasion::Today => "Today's puzzle",
            Occasion::Practice => "Practice puzzle",
        };
        let date = self.puzzle.day.strftime("%A %-d %B %Y").to_string();
        let short = marks(&self.puzzle.marks).to_string().replace(' ', "");
        Heading::new(title, date).or_short(short)
    }

    fn bindings(&self) -> Vec<Binding> {
        match &self.phase {
            Phase::Asking(game, picker) => {
                let enter = keys::ENTER.named("answer", "Give this move (or click it)");
                picker.bindings(game.position(), Some(enter.after_feedback()))
            }
            Phase::Marked(..) => vec![keys::ENTER.named("next", "Go on").after_feedback()],
            Phase::Finished(_) => vec![
                keys::COPY,
                keys::ENTER.named("done", "Go back").after_feedback(),
            ],
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match (&mut self.phase, action) {
            (Phase::Asking(game, picker), _) => {
                if let Some(made) = picker.act(action, game.position()) {
                    let game = game.clone();
                    self.answer(game, made, context);
                }
            }
            (Phase::Marked(..), Action::Confirm) => self.phase = Phase::next_in(&self.puzzle),
            (Phase::Finished(_), Action::Confirm) => context.close(),
            (Phase::Finished(share), Action::Copy) => {
                context.send(Effect::Copy(self.puzzle.share(&self.calendar)));
                *share = Share::Copied;
            }
            _ => {}
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let (scene, status) = match &self.phase {
            Phase::Asking(game, picker) => {
                let scene = Scene::new(game, Reveal::None).picking(picker);
                (scene, vec![scene.question("Find a winning move.", picker)])
            }
            Phase::Marked(game, made) => {
                let sides = Sides::against(Rival::Perfect, game.game().to_move());
                let mut scene = Scene::new(game, Reveal::Sum).between(sides);
                scene.focus = Some(*made);
                (scene, feedback(game, *made))
            }
            Phase::Finished(share) => {
                return result::draw(canvas, area, &self.puzzle, &self.calendar, *share);
            }
        };
        let rest = self.draw_top(canvas, stage(area));
        let board = status_under(canvas, rest, status);
        scene.draw_board(canvas, board);
    }

    fn about(&self) -> String {
        "Five positions of Nim, from easy to hard, and the same for everyone. In each, find a \
         move after which the other player cannot win. You have one try at each. Finishing all \
         five keeps your streak, whatever the score."
            .into()
    }

    fn activity(&self, _context: &Context) -> String {
        let answered = self.puzzle.marks.len();
        format!(
            "Daily: {answered} of {POSITIONS}, {} right",
            self.puzzle.score()
        )
    }
}
