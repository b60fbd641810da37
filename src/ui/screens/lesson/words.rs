//! A step's words: what it says above the figure, and the question and feedback beneath.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::figure::scene_of;
use super::input::Input;
use crate::ai::explain::{self, Reason};
use crate::game::ruleset::Reasoning;
use crate::learn::lesson::{Form, Grade, Graded, Prompt, Step, Study, View};
use crate::play::Reveal;
use crate::ui::live_game::labelled;
use crate::ui::theme;
use crate::ui::widgets::{Field, with_words};

const HOLLOW: &str = "You take the hollow chips: ← for more, → for fewer";
const STARS: &str = "A ★ marks a pile that loses for whoever must move from it.";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Room {
    Enough,
    /// The words and the exercise cannot share the window.
    Cramped,
}

fn with_new_words(text: &str, step: &Step, style: Style) -> Line<'static> {
    with_words(text, step.words.keys().map(String::as_str)).patch_style(style)
}

pub fn say(study: &Study, step: &Step) -> Line<'static> {
    let mut line = with_new_words(&step.say, step, Style::new());
    if let Some(source) = study.source() {
        line.spans
            .insert(0, Span::styled(format!("{source} "), theme::WARNING));
    }
    line
}

pub fn conclusion(study: &Study) -> Option<Line<'static>> {
    let (text, step) = (study.conclusion()?, study.step()?);
    Some(with_new_words(text, step, theme::ACCENT))
}

/// How the last try went, and what to do now.
pub fn status(study: &Study, input: &Input, room: Room) -> Vec<Line<'static>> {
    let mut lines = Vec::from_iter(study.graded().map(feedback).or(hint(study)));
    let is_help =
        study.hint().is_some() || study.graded().is_some_and(|it| it.grade != Grade::Right);
    let Some(prompt) = study.question() else {
        lines.extend(conclusion(study));
        if let Some(event) = study
            .next_event()
            .filter(|_| room == Room::Enough || !is_help)
        {
            lines.push(Line::styled(
                format!("Press Enter to {event}."),
                theme::ACCENT,
            ));
        }
        return lines;
    };
    let has_news = !lines.is_empty();
    lines.extend(question(prompt, study, input));
    if room == Room::Enough && !has_news {
        lines.extend(controls(prompt, study).map(|words| Line::styled(words, theme::MUTED)));
    }
    // A small window keeps the last line, and after a slip that should be the reason.
    let is_answering = prompt.form == Form::Move && study.hint().is_none();
    if room == Room::Cramped && is_help && !is_answering && input.field.text().is_empty() {
        lines.reverse();
    }
    lines
}

pub fn feedback(graded: &Graded) -> Line<'static> {
    let word = match graded.grade {
        Grade::Right => Span::styled("Yes. ", theme::GOOD),
        Grade::Wrong => Span::styled("Not quite. ", theme::BAD),
        Grade::Neither => Span::default(),
    };
    vec![word, graded.reason.clone().into()].into()
}

fn hint(study: &Study) -> Option<Line<'static>> {
    let mut line = Line::from(Span::styled("Hint: ", theme::WARNING));
    line.push_span(study.hint()?.to_owned());
    if study.given_away().is_none() {
        line.push_span(Span::styled(" Press t for more.", theme::MUTED));
    }
    Some(line)
}

/// A choice has its question above its answers instead.
fn question(prompt: &Prompt, study: &Study, input: &Input) -> Option<Line<'static>> {
    Some(match prompt.form {
        Form::Choice(_) | Form::GoOn => return None,
        Form::Number => asking(&prompt.words, &input.field),
        Form::Move => scene_of(study.view()?)?.question(&prompt.words, &input.picker),
        Form::Verdict | Form::Column | Form::Row | Form::Group => {
            labelled(&prompt.words, String::new())
        }
    })
}

/// A question with what has been typed so far, and a cursor.
fn asking(question: &str, field: &Field) -> Line<'static> {
    let mut line = labelled(question, String::new());
    line.push_span(Span::styled(field.text().to_owned(), theme::STRONG));
    line.push_span(Span::styled(" ", theme::SELECTED));
    line
}

/// How to answer, for someone who has not found the footer.
fn controls(prompt: &Prompt, study: &Study) -> Option<String> {
    let words = match prompt.form {
        Form::Number => "Type a number, then Enter.",
        Form::Verdict => "Press w or l.",
        Form::Choice(_) | Form::Row => "Go to it with ↑ and ↓, then press Enter.",
        Form::Column => "Go to its column with ← and →, then press Enter.",
        Form::Group => "Go to it with the arrow keys, then press Enter.",
        Form::Move => return board_controls(study.view()?),
        Form::GoOn => return None,
    };
    Some(words.into())
}

fn board_controls(view: &View) -> Option<String> {
    let View::Board { game, reveal, .. } = view else {
        return None;
    };
    let piles = game.position().piles();
    let is_chips =
        |reasoning: Reasoning| matches!(reasoning, Reasoning::Binary | Reasoning::Backward);
    Some(match piles {
        _ if *reveal >= Reveal::Binary && explain::reason(game.now()) == Reason::Backward => {
            STARS.into()
        }
        _ if !piles.iter().all(|pile| is_chips(pile.reasoning())) => {
            "Choose a move with the arrow keys, then press Enter.".into()
        }
        [_] => format!("{HOLLOW}, then Enter."),
        _ => format!("{HOLLOW}, ↑↓ for a pile."),
    })
}
