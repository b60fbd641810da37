//! A quiz's questions with their answers: the class's, most missed first, or one student's own.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::class::{QuestionScore, Quiz, SeatId};
use crate::learn::drill::Problem;
use crate::text::{align_left, shorten};
use crate::ui::theme;
use crate::ui::widgets::{Columns, bar};

/// Room for "300 of 300", and a gap.
const COUNT_WIDTH: usize = 11;
const BAR_WIDTH: u16 = 12;
/// What a student typed is cut to this.
const LONGEST_ANSWER: usize = 18;

pub fn title(quiz: &Quiz) -> &'static str {
    match quiz.most_missed().first() {
        Some(row) if row.score.missed() > 0 => "Missed most",
        _ => "None missed",
    }
}

/// The row at `pointed` is marked.
pub fn most_missed(quiz: &Quiz, pointed: Option<usize>) -> Columns<'static> {
    let (mut barred, mut full, mut short) = (Vec::new(), Vec::new(), Vec::new());
    for (place, QuestionScore { question, score }) in quiz.most_missed().into_iter().enumerate() {
        let pointer = Span::styled(
            if pointed == Some(place) { "▸ " } else { "  " },
            theme::ACCENT,
        );
        let style = if score.missed() == 0 {
            theme::MUTED
        } else {
            theme::BAD
        };
        let count = match score.answered {
            0 => "no answers".into(),
            answered => format!("{} of {answered}", score.missed()),
        };
        let count = Span::styled(align_left(&count, COUNT_WIDTH), style);
        let share = score.missed() as f64 / score.answered.max(1) as f64;
        let mut with_bar = vec![pointer.clone()];
        with_bar.extend(bar(share, BAR_WIDTH, theme::BAD).spans);
        with_bar.extend([" ".into(), count.clone()]);
        barred.push(row(with_bar, question.to_string(), question));
        full.push(row(
            vec![pointer.clone(), count],
            question.to_string(),
            question,
        ));
        let missed = Span::styled(format!("{:>2} ", score.missed()), style);
        short.push(row(vec![pointer, missed], question.subject(), question));
    }
    Columns::of(vec![barred, full, short])
}

pub fn own_marks(quiz: &Quiz, seat: SeatId) -> Columns<'static> {
    let (mut full, mut short) = (Vec::new(), Vec::new());
    for (index, question) in quiz.questions.iter().enumerate() {
        let (mark, style, remark): (_, Style, _) = match quiz.answers_of(seat).get(index) {
            Some(given) if given.correct => ("✓ ", theme::GOOD, String::new()),
            Some(given) => (
                "✗ ",
                theme::BAD,
                format!("  you said {}", shorten(&given.typed, LONGEST_ANSWER)),
            ),
            None => ("· ", theme::MUTED, "  no answer".into()),
        };
        let mark = vec![Span::styled(mark, style)];
        let mut line = row(mark.clone(), question.to_string(), question);
        line.push_span(Span::styled(remark, theme::MUTED));
        full.push(line);
        short.push(row(mark, question.subject(), question));
    }
    Columns::of(vec![full, short])
}

fn row(mut spans: Vec<Span<'static>>, words: String, question: &Problem) -> Line<'static> {
    spans.extend([
        words.into(),
        Span::styled(" → ", theme::MUTED),
        Span::styled(question.answer(), theme::GOOD),
    ]);
    spans.into()
}
