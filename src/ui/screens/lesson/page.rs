//! What a lesson shows: its words, the figure of an exercise, and the question and feedback beneath.

use super::LessonScreen;
use crate::ai::explain::{self, Reason};
use crate::game::ruleset::Reasoning;
use crate::learn::lesson::{
    Form, Grade, Graded, LessonPage, Prompt, Step, Study, Sums, View, letter,
};
use crate::play::{Reveal, Rival};
use crate::ui::page::{
    Block, ColumnKind, Input, Page, Picture, Scene, Sides, SlateCursor, Spread, Table, TableKind,
    Telling, Text, Tone, Toned, board, caption, group, headline, nothing, one_line, paragraph,
    picture, stack, status, title, with_terms,
};

const HOLLOW: &str = "You take the hollow chips: ← for more, → for fewer";
/// An audit shows only its latest sums, so that the one in hand is in view in any window.
const SUMS_SHOWN: usize = 4;
const STARS: &str = "A ★ marks a pile that loses for whoever must move from it.";

impl LessonScreen {
    /// The lesson's question, a step with nothing to do, or the idea at the end.
    pub fn only_words(&self) -> Block<'_> {
        let (study, lesson) = (&self.study, self.study.lesson());
        let (title, tone, words) = match (study.page(), study.step()) {
            (_, Some(step)) => (
                lesson.title.as_str(),
                Tone::Accent,
                Text::lines([self.say(step), self.conclusion()]),
            ),
            (LessonPage::Opening, _) => ("?", Tone::Accent, lesson.question.strong()),
            _ if !study.is_finished() => (
                "Nearly",
                Tone::Accent,
                "Enter goes to a step you skipped.".into(),
            ),
            _ => (
                "Well done!",
                Tone::Good,
                "Lesson finished. ".muted() + lesson.idea.strong(),
            ),
        };
        let chip =
            |index: usize| match study.is_done(index) || study.page() == LessonPage::Step(index) {
                true => " ●".accent(),
                false => " ○".muted(),
            };
        stack([
            headline(title, tone).decoration(),
            caption(words),
            one_line(Text::from_iter((0..lesson.steps.len()).map(chip))).decoration(),
        ])
    }

    pub fn with_exercise<'a>(&'a self, page: Page<'a>, step: &Step) -> Page<'a> {
        let (study, input) = (&self.study, &self.input);
        let (spread, figure) = match study.view() {
            Some(View::Slate(slate)) => (
                Spread::Wide,
                picture(Picture::Slate(slate, input.cursor(study))),
            ),
            Some(view) if let Some(scene) = scene_of(view) => {
                (Spread::Wide, self.board(scene, step))
            }
            view => (Spread::Compact, view.map(figure).into()),
        };
        page.spread(spread)
            .preface(self.say(step))
            .with(figure)
            .with(self.choices())
            .with(self.status())
    }

    fn say(&self, step: &Step) -> Text {
        let source = self
            .study
            .source()
            .map(|source| format!("{source} ").warning());
        Text::from(source) + with_terms(&step.say, step.words.keys().map(String::as_str))
    }

    fn conclusion(&self) -> Text {
        let conclusion = self.study.conclusion().zip(self.study.step());
        let words = conclusion
            .map(|(words, step)| with_terms(words, step.words.keys().map(String::as_str)));
        Text::from(words).or_toned(Tone::Accent)
    }

    fn board<'a>(&self, mut scene: Scene<'a>, step: &Step) -> Block<'a> {
        if self
            .study
            .question()
            .is_some_and(|it| it.form == Form::Move)
        {
            scene = scene.picking(&self.input.picker);
        }
        // Otherwise the lesson's own feedback has the news.
        let tells_the_verdict = step.reveal == Reveal::Sum && scene.sides.is_none();
        board(
            scene,
            if tells_the_verdict {
                Telling::News
            } else {
                Telling::Moves
            },
        )
    }

    fn choices(&self) -> Option<Block<'_>> {
        let Prompt {
            words,
            form: Form::Choice(answers),
            ..
        } = self.study.question()?
        else {
            return None;
        };
        let mut menu = Table::new(TableKind::Answers, [ColumnKind::Key, ColumnKind::Words])
            .pointing_at(Some(self.input.choice));
        for (index, answer) in answers.iter().enumerate() {
            menu.add([letter(index).plain(), answer.plain()]);
        }
        Some(stack([paragraph(words.accent()), menu.into()]))
    }

    /// How the last try went, and what to do now.
    fn status(&self) -> Block<'_> {
        let study = &self.study;
        let more = study
            .given_away()
            .is_none()
            .then(|| " Press t for more.".muted());
        let hint = study.hint().map(|hint| "Hint: ".warning() + hint + more);
        let news = Text::from(study.graded().map(feedback).or(hint));
        let Some(prompt) = study.question() else {
            let event = study
                .next_event()
                .map(|event| format!("Press Enter to {event}.").accent());
            return status(Text::lines([news, self.conclusion(), event.into()]));
        };
        let question = match (&prompt.form, study.view().and_then(scene_of)) {
            (Form::Choice(_), _) => nothing(),
            (Form::Number, _) => Input {
                field: &self.input.field,
                label: prompt.words.accent(),
                fault: None,
            }
            .into(),
            (Form::Move, Some(scene)) => {
                paragraph(scene.question(&prompt.words, &self.input.picker))
            }
            _ => paragraph(prompt.words.accent()),
        };
        let controls = controls(prompt, study)
            .filter(|_| news.is_empty())
            .map(|it| it.muted());
        let words = group([paragraph(news), question, paragraph(controls).decoration()]);
        status(words)
    }
}

pub fn scene_of(view: &View) -> Option<Scene<'_>> {
    let View::Board { game, reveal, you } = view else {
        return None;
    };
    let scene = Scene::new(game, *reveal);
    Some(match you {
        Some(you) => scene.between(Sides::against(Rival::Perfect, *you)),
        None => scene,
    })
}

/// With no cursor, for someone who only looks.
pub fn figure(view: &View) -> Block<'_> {
    match view {
        View::Board { game, reveal, .. } => board(Scene::new(game, *reveal), Telling::Still),
        View::Slate(slate) => picture(Picture::Slate(slate, SlateCursor::None)),
        View::Table(table) => stack([
            one_line(title(&table.position).muted()).optional(),
            picture(Picture::Labels(table)),
        ])
        .fill(),
        View::Sums(sums) => self::sums(sums),
    }
}

/// The sums that have been checked, and the one that is asked for.
fn sums(
    Sums {
        start,
        entries,
        checked,
    }: &Sums,
) -> Block<'_> {
    use ColumnKind::{Changing, Number, Words};
    let mut table = Table::data([
        Changing(16).headed(""),
        Number.headed("pile"),
        Words.into(),
        Number.headed("tray"),
        Words.into(),
    ]);
    let shown = entries.iter().enumerate().take(checked + 1);
    for (index, entry) in shown.skip((checked + 1).saturating_sub(SUMS_SHOWN)) {
        let (tray, tick) = if index < *checked {
            (entry.tray.strong(), " ✓")
        } else {
            ("?".accent(), "")
        };
        table.add([
            entry.event.plain(),
            entry.pile.plain(),
            "+".into(),
            tray,
            format!("= {start}").plain() + tick.good(),
        ]);
    }
    Block::from(table).fill()
}

pub fn feedback(graded: &Graded) -> Text {
    let word = match graded.grade {
        Grade::Right => "Yes. ".good(),
        Grade::Wrong => "Not quite. ".bad(),
        Grade::Neither => Text::default(),
    };
    word + &graded.reason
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
