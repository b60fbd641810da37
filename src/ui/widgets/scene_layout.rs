//! Shares a window between a scene's board and its words, and acts out the moves just made.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::board;
use super::scene::Scene;
use super::sides::Stake;
use crate::ui::canvas::{Canvas, cut_bottom, inset, middle, rows_for};
use crate::ui::motion::{Finale, Moment};

/// What the board keeps, however much there is to say.
const LEAST_BOARD_HEIGHT: u16 = 3;
/// Words keep a fixed number of lines, so that the board does not jump as they change.
const SHORT_HEIGHT: u16 = 16;
const TALL_HEIGHT: u16 = 30;
const NARROW_WIDTH: u16 = 60;
const STATUS_ROWS: u16 = 3;
const STATUS_ROWS_WHEN_SHORT: u16 = 2;
/// With the status among them.
const COMMENTARY_ROWS: u16 = 4;
const COMMENTARY_ROWS_WHEN_TALL: u16 = 5;
/// A shorter board with no status of its own has no line of news either.
const LEAST_HEIGHT_FOR_NEWS: u16 = 9;
/// In a wide window, the words stay under the middle of the board.
const WIDEST_WORDS: u16 = 110;
/// The most that a board with words of its own spreads over, so that they stay in sight of it.
const STAGE_WIDTH: u16 = 130;
const STAGE_HEIGHT: u16 = 40;

impl Scene<'_> {
    /// The board and its panel, with no words and no motion.
    pub fn draw_board(&self, canvas: &mut Canvas, area: Rect) {
        board::draw(self, canvas, area);
    }

    pub fn draw_without_words(&self, canvas: &mut Canvas, area: Rect) {
        self.act_out(canvas, |_, _| area);
    }

    /// With a line of news, for a screen that has its own words.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        self.act_out(canvas, |scene, canvas| {
            let has_news = scene.sides.is_some() || scene.shows_answer();
            let rows = u16::from(has_news && area.height >= LEAST_HEIGHT_FOR_NEWS);
            let (above, foot) = cut_bottom(area, rows);
            let foot = words_area(foot);
            let fits = |line: &Line| line.width() <= foot.width.into();
            if let Some(line) = scene.news().into_iter().find(fits) {
                canvas.put(foot, 0, 0, line);
            }
            above
        });
    }

    /// With as much commentary as fits above `status`, which waits while a move is acted out.
    pub fn draw_with_status(&self, canvas: &mut Canvas, area: Rect, status: Vec<Line<'static>>) {
        self.act_out(canvas, |scene, canvas| {
            let status = if scene.progress.is_some() {
                &[]
            } else {
                &status[..]
            };
            scene.draw_words(canvas, area, status)
        });
    }

    /// Lets `draw` take the place of a finished game, once its last move has been acted out.
    /// Returns whether it did.
    pub fn draw_epilogue(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        draw: impl FnOnce(&mut Canvas),
    ) -> bool {
        let moment = self.moment(canvas);
        if matches!(moment, Moment::Moving { .. }) {
            return false;
        }
        draw(canvas);
        if let Moment::Celebrating { progress } = moment {
            board::draw_confetti(canvas, area, progress);
        }
        true
    }

    fn moment(&self, canvas: &mut Canvas) -> Moment {
        let finale = match self.headline().map(|headline| headline.stake) {
            Some(Stake::Good | Stake::None) => Finale::Celebration,
            Some(Stake::Bad) | None => Finale::None,
        };
        canvas.memory.timeline.watch(self.game.game(), finale)
    }

    /// Draws this moment of the game. `draw_words` returns the room that it leaves for the board.
    fn act_out(&self, canvas: &mut Canvas, draw_words: impl Fn(&Scene, &mut Canvas) -> Rect) {
        let moment = self.moment(canvas);
        let mut earlier;
        let mut scene = self.clone();
        if let Moment::Moving {
            moves_ago,
            progress,
        } = moment
        {
            earlier = self.game.clone();
            for _ in 0..moves_ago {
                earlier.undo();
            }
            scene = scene.replaying(&earlier, progress);
        }
        let room = draw_words(&scene, canvas);
        board::draw(&scene, canvas, room);
        if let Moment::Celebrating { progress } = moment {
            board::draw_confetti(canvas, room, progress);
        }
    }

    fn draw_words(&self, canvas: &mut Canvas, area: Rect, status: &[Line<'static>]) -> Rect {
        let width = words_area(area).width;
        let is_tall = area.height >= TALL_HEIGHT;
        let usual = match area.height {
            ..=SHORT_HEIGHT if area.width < NARROW_WIDTH => STATUS_ROWS,
            ..=SHORT_HEIGHT => STATUS_ROWS_WHEN_SHORT,
            _ if is_tall => COMMENTARY_ROWS_WHEN_TALL,
            _ => COMMENTARY_ROWS,
        };
        let trail = is_tall.then(|| self.trail(width).unwrap_or_default());
        let mut news = self.news().into_iter();
        let introduction = self.introduction();
        // The key gives way before the rules do, and the trail before the key.
        let first_to_go = usize::from(introduction.is_some());
        let mut lines = Vec::from_iter(introduction.or(trail));
        lines.extend(self.key());
        let rows = |lines: &[Line<'static>], latest: &Option<Line<'static>>| {
            rows_for([lines, latest.as_slice(), status].concat(), width)
        };
        let mut latest = news.next().filter(|line| line.width() > 0);
        while !lines.is_empty() && rows(&lines, &latest) > usual {
            lines.remove(first_to_go.min(lines.len() - 1));
        }
        while latest.is_some() && rows(&lines, &latest) > usual {
            latest = news.next();
        }
        lines.extend(latest);
        lines.extend_from_slice(status);
        write_under(canvas, area, lines, usual)
    }
}

/// Writes at the foot of `area`, and returns what is left.
pub fn status_under(canvas: &mut Canvas, area: Rect, status: Vec<Line>) -> Rect {
    let usual = if area.height > SHORT_HEIGHT {
        STATUS_ROWS
    } else {
        STATUS_ROWS_WHEN_SHORT
    };
    write_under(canvas, area, status, usual)
}

/// Takes the `usual` rows, or more if it must. If room is short, early lines give way.
fn write_under(canvas: &mut Canvas, area: Rect, mut lines: Vec<Line>, usual: u16) -> Rect {
    let width = words_area(area).width;
    while lines.len() > 1 && rows_for(lines.clone(), width) > usual.max(area.height / 2) {
        lines.remove(0);
    }
    let most = area.height.saturating_sub(LEAST_BOARD_HEIGHT);
    let rows = rows_for(lines.clone(), width).min(most).max(usual);
    let (rest, foot) = cut_bottom(area, rows);
    canvas.prose(words_area(foot), lines);
    rest
}

pub fn words_area(area: Rect) -> Rect {
    middle(inset(area, 1, 0), WIDEST_WORDS, area.height)
}

pub fn stage(area: Rect) -> Rect {
    middle(area, STAGE_WIDTH, STAGE_HEIGHT)
}
