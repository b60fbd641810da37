//! What a quiz shows, whichever screen it is on.

use super::answer_form::{AnswerForm, Tries, flippable};
use crate::ai::explain::{self, Reason};
use crate::class::StudentView;
use crate::game::ruleset::Reasoning;
use crate::learn::drill::{Problem, Question};
use crate::learn::quiz::{
    Deck, Feedback, Form, Grade, Help, Manner, Prompt, Quiz, Reply, Sums, View, letter,
};
use crate::play::{Reveal, Rival};
use crate::ui::Context;
use crate::ui::input::{Action, Binding, Field, keys};
use crate::ui::page::{
    Block, ColumnKind, LabelledField, Page, Picture, QuestionId, Scene, Sides, SlateCursor, Spread,
    Table, TableKind, Telling, Text, Tone, Toned, blank, board, caption, first_that_fits, group,
    headline, nothing, one_line, paragraph, picture, press, remark, section, side_by_side, stack,
    status, title,
};

const FLIP_THE_BITS: &str = "Two 1s in a column cancel. Bring down the rest, or type the number.";
const ADD_THE_GROUPS: &str = "Equal groups cancel. Add up the groups that are left.";

/// A deck's quiz on a screen.
pub struct Asking<D> {
    pub quiz: Quiz<D>,
    pub form: AnswerForm,
}

impl<D: Deck> Asking<D> {
    pub fn new(deck: D, manner: Manner, context: &mut Context) -> Self {
        let now = context.now;
        let quiz = Quiz::new(deck, manner, context, now);
        Self {
            form: AnswerForm::new(&quiz, Tries::One),
            quiz,
        }
    }

    pub fn is_over(&self) -> bool {
        self.quiz.problem().is_none()
    }

    pub fn bindings(&self) -> Vec<Binding> {
        let label = match (self.quiz.question(), self.quiz.prompt()) {
            (Some(_), _) => return self.form.bindings(&self.quiz),
            (None, Some(_)) => "see the winning move",
            (None, None) => "next",
        };
        vec![keys::ENTER.named(label, "Go on").after_feedback()]
    }

    /// Returns whether `action` gave an answer.
    pub fn act(&mut self, action: Action, context: &mut Context) -> bool {
        if self.quiz.question().is_none() && action == Action::Confirm {
            match self.quiz.prompt() {
                Some(_) => self.quiz.reply(Reply::GoOn),
                None => self.go_on(context),
            }
            return false;
        }
        let now = context.now;
        let reply = self.form.act(action, &mut self.quiz, context);
        let is_answered = reply.is_some_and(|reply| self.quiz.answer(reply, context, now));
        self.form.follow(&self.quiz);
        is_answered
    }

    pub fn go_on(&mut self, context: &mut Context) {
        let now = context.now;
        self.quiz.go_on(context, now);
        self.form.follow(&self.quiz);
    }

    pub fn stray_letter_typed(&mut self) {
        self.form.stray_letter_typed(&mut self.quiz);
    }

    /// What to do with the problem that is showing. It is empty once there is none.
    pub fn instruction(&self) -> String {
        self.quiz
            .problem()
            .map(Problem::instruction)
            .unwrap_or_default()
    }

    pub fn field(&mut self) -> Option<&mut Field> {
        self.form.field(&self.quiz)
    }

    /// Adds the problem or its working to `page`.
    pub fn on<'a>(&'a self, page: Page<'a>, aside: Text) -> Page<'a> {
        self.form.on(page, &self.quiz, aside, Telling::Moves)
    }
}

impl AnswerForm {
    /// Adds the quiz's exercise to `page`. `aside` follows the feedback, and `telling` is for a
    /// board.
    pub fn on<'a>(
        &'a self,
        page: Page<'a>,
        quiz: &'a Quiz<impl Sized>,
        aside: Text,
        telling: Telling,
    ) -> Page<'a> {
        let question = Some(QuestionId {
            turn: quiz.turn(),
            asked_at: quiz.asked_at(),
        });
        let page = Page { question, ..page };
        let (spread, figure) = match quiz.view() {
            Some(View::Numbers(problem, help)) => {
                return self.with_numbers(page, problem, *help, quiz, aside);
            }
            Some(View::Slate(slate)) => (
                Spread::Wide,
                picture(Picture::Slate(slate, self.cursor(quiz))),
            ),
            Some(view) if let Some(scene) = self.scene(view, quiz) => {
                (Spread::Wide, board(scene, telling))
            }
            view => (Spread::Compact, view.map(figure).into()),
        };
        page.spread(spread)
            .with(figure)
            .with(self.choices(quiz))
            .with(self.status(quiz, aside))
    }

    /// The board with its cursor or, once the only try has been used, with the move that was given
    /// or should have been.
    fn scene<'a>(&self, view: &'a View, quiz: &Quiz<impl Sized>) -> Option<Scene<'a>> {
        let mut scene = scene_of(view)?;
        match quiz.question() {
            Some(prompt) if prompt.form == Form::Move => scene = scene.picking(&self.picker),
            None if self.tries == Tries::One => {
                let game = scene.game.game();
                let given = || self.picker.choice(game.position()).ok();
                let is_unplayed = game.turns().is_empty();
                scene.focus = game
                    .next_undone()
                    .cloned()
                    .or_else(|| is_unplayed.then(given)?);
            }
            _ => {}
        }
        Some(scene)
    }

    fn with_numbers<'a>(
        &'a self,
        page: Page<'a>,
        problem: &Problem,
        help: Help,
        quiz: &Quiz<impl Sized>,
        aside: Text,
    ) -> Page<'a> {
        let words = remark(news(quiz) + aside);
        let working = quiz.feedback().and_then(|it| it.working.clone());
        if let Some(columns) = working.filter(|_| quiz.prompt().is_none()) {
            let numbers = headline(problem.subject(), Tone::Accent).decoration();
            let working = stack([numbers, picture(Picture::Binary(columns))]);
            return page
                .spread(Spread::Wide)
                .with(first_that_fits([working, subject(problem)]))
                .with(words);
        }
        let instruction = match help {
            Help::Columns if flippable(quiz).is_some() => FLIP_THE_BITS.into(),
            Help::Groups if problem.is_of_bytes() => {
                format!(
                    "XOR the sixteens, and then the rest. {}",
                    problem.short_instruction()
                )
            }
            Help::Groups => ADD_THE_GROUPS.into(),
            Help::Columns | Help::None => problem.instruction(),
        };
        let wordings = [instruction, problem.short_instruction()];
        let instruction =
            first_that_fits(wordings.map(|it| caption(it.plain() + letters_to_type(problem))));
        let page = match help {
            Help::None => page.with(instruction).with(subject(problem).fill()),
            Help::Groups => {
                let groups = caption(Text::lines(problem.groups()).or_toned(Tone::Strong));
                page.with(instruction.optional())
                    .with(stack([subject(problem), groups]).fill())
            }
            // The columns show what has been typed, so a small window can do without the field.
            Help::Columns => {
                let helped = stack([
                    instruction.optional(),
                    subject(problem).optional(),
                    self.columns(problem, quiz),
                    blank(&self.field).optional(),
                ]);
                let bare = stack([subject(problem), blank(&self.field)]);
                return page
                    .with(first_that_fits([helped, bare]).fill())
                    .with(words);
            }
        };
        page.with(blank(&self.field)).with(words)
    }

    /// The problem's numbers in binary, over the bits of whatever has been typed or flipped.
    pub fn columns(&self, problem: &Problem, quiz: &Quiz<impl Sized>) -> Block<'static> {
        picture(Picture::BinaryTry {
            working: problem.columns(None),
            typed: self.typed_number(problem),
            can_flip: flippable(quiz).is_some(),
        })
    }

    fn choices(&self, quiz: &Quiz<impl Sized>) -> Option<Block<'static>> {
        let Prompt {
            words,
            form: Form::Choice(answers),
            ..
        } = quiz.question()?
        else {
            return None;
        };
        let columns = [ColumnKind::Key, ColumnKind::Words];
        let mut menu = Table::new(TableKind::Answers, columns).pointing_at(Some(self.choice));
        for (index, answer) in answers.iter().enumerate() {
            menu.add([letter(index).plain(), answer.plain()]);
        }
        Some(stack([paragraph(words.accent()), menu.into()]))
    }

    /// How the last try went, and what to do now.
    fn status(&self, quiz: &Quiz<impl Sized>, aside: Text) -> Block<'_> {
        let news = Text::lines([news(quiz), aside]);
        let Some(prompt) = quiz.question() else {
            return status(news);
        };
        let question = match (&prompt.form, quiz.view().and_then(scene_of)) {
            (Form::Choice(_), _) => nothing(),
            (Form::Number, _) => LabelledField {
                field: &self.field,
                label: prompt.words.accent(),
                fault: None,
            }
            .into(),
            (Form::Move, Some(scene)) => paragraph(scene.question(&prompt.words, &self.picker)),
            _ => paragraph(prompt.words.accent()),
        };
        let controls = controls(prompt, quiz.view())
            .filter(|_| news.is_empty())
            .map(|it| it.or_toned(Tone::Muted));
        status(group([
            paragraph(news),
            question,
            paragraph(controls).decoration(),
        ]))
    }

    /// What a teacher sees when watching the learner. `say` is the step's own words.
    pub fn student_view(&self, quiz: &Quiz<impl Sized>, say: &str) -> StudentView {
        let view = quiz
            .view()
            .filter(|view| !matches!(view, View::Numbers(..)));
        let chosen = quiz.question().and_then(|prompt| match &prompt.form {
            Form::Choice(answers) => {
                Some(format!("Their cursor is on: {}", answers.get(self.choice)?))
            }
            _ => None,
        });
        // The latest news comes first, since the end of the text may be cut.
        let question = quiz.question().map(|prompt| &prompt.words);
        let parts = [news(quiz), question.into(), say.into(), chosen.into()];
        let words = Text::lines(parts).to_string();
        StudentView {
            view: view.cloned(),
            focus: view.and_then(|view| self.scene(view, quiz)?.focus),
            words: words.replace('\n', " "),
        }
    }
}

/// The latest feedback or hint.
pub fn news(quiz: &Quiz<impl Sized>) -> Text {
    let Some(Feedback {
        grade,
        reason,
        advice,
        ..
    }) = quiz.feedback()
    else {
        let more = quiz
            .given_away()
            .is_none()
            .then(|| (" ".plain() + press(keys::HINT.key) + " for more.").or_toned(Tone::Muted));
        return quiz
            .hint()
            .map(|hint| "Hint: ".warning() + hint + more)
            .into();
    };
    let verdict = match grade {
        Grade::Right => "Correct. ".good() + reason,
        Grade::Wrong => "Not quite. ".bad() + reason,
        Grade::Neither => reason.into(),
        Grade::Unread => reason.warning(),
    };
    Text::lines([verdict, advice.as_ref().into()])
}

fn scene_of(view: &View) -> Option<Scene<'_>> {
    let View::Board { game, reveal, you } = view else {
        return None;
    };
    let scene = Scene::new(game, *reveal);
    Some(match you {
        Some(you) => scene.between(Sides::against(Rival::PERFECT, *you)),
        None => scene,
    })
}

/// A view with no cursor, for someone who only watches.
pub fn figure(view: &View) -> Block<'_> {
    match view {
        View::Board { game, reveal, .. } => board(Scene::new(game, *reveal), Telling::Still),
        View::Slate(slate) => picture(Picture::Slate(slate, SlateCursor::None)),
        View::Table(table) => stack([
            one_line(title(&table.position).muted()).optional(),
            picture(Picture::Labels(table)),
        ])
        .fill(),
        View::Grid(grid) => picture(Picture::Outcomes {
            grid: grid.clone(),
            is_stale: false,
        }),
        View::Numbers(problem, _) => subject(problem),
        View::Sums(sums) => sums_table(sums),
    }
}

/// An audit shows only its latest sums, so that the one in hand is in view in any window.
const SUMS_SHOWN: usize = 4;

/// The sums that have been checked, and the one that is asked for.
fn sums_table(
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

/// How to answer, for someone who has not found the footer.
fn controls(prompt: &Prompt, view: Option<&View>) -> Option<Text> {
    let (by_keys, by_touch) = match prompt.form {
        Form::Number | Form::Typed(_) => ("Type a number, then press Enter.", ""),
        Form::Verdict => ("Press w for win, or l for lose.", ""),
        Form::Choice(_) => (CHOOSE_A_ROW, ""),
        Form::Row => (CHOOSE_A_ROW, "Tap a pile."),
        Form::Column => (
            "Choose a column with ← and →, then press Enter.",
            "Tap a column.",
        ),
        Form::Group => (
            "Choose a group with the arrow keys, then press Enter.",
            "Tap a group.",
        ),
        Form::Move => return board_controls(view?),
        Form::GoOn => return None,
    };
    Some(by_keys.plain().by_touch(by_touch))
}

/// A browser has a button for each of these answers.
fn letters_to_type(problem: &Problem) -> Text {
    let words = match problem.question {
        Question::Verdict(_) => " Type w or l.",
        Question::Duel(_) => " Type w, l or d.",
        _ => "",
    };
    words.plain().by_touch("")
}

const CHOOSE_A_ROW: &str = "Choose with ↑ and ↓, then press Enter.";
const HOW_MANY_CHIPS: &str = "Press ← to take more chips, → to take fewer";
const TRAP_LEGEND: &str = "A diamond marks a trap. Try to leave that many chips.";

fn board_controls(view: &View) -> Option<Text> {
    let View::Board { game, reveal, .. } = view else {
        return None;
    };
    let piles = game.position().piles();
    let is_chips =
        |reasoning: Reasoning| matches!(reasoning, Reasoning::Binary | Reasoning::Backward);
    let by_keys = match piles {
        _ if matches!(reveal, Reveal::Binary | Reveal::Sum)
            && explain::reason(game.now()) == Reason::Backward =>
        {
            return Some(TRAP_LEGEND.into());
        }
        _ if !piles.iter().all(|pile| is_chips(pile.reasoning())) => {
            "Choose a move with the arrow keys, then press Enter.".into()
        }
        [_] => format!("{HOW_MANY_CHIPS}. Then press Enter."),
        _ => format!("{HOW_MANY_CHIPS}, ↑↓ to change pile. Then Enter."),
    };
    Some(
        by_keys
            .plain()
            .by_touch("Tap the board to choose your move."),
    )
}

/// A question's numbers, one above another where the answer is found digit by digit.
pub fn subject(problem: &Problem) -> Block<'static> {
    first_that_fits(
        [problem.stacked_subject(), problem.subject()].map(|it| headline(it, Tone::Accent)),
    )
}

/// The lists that end a sprint or a sitting. One that is empty is left out.
pub fn lists(lists: impl IntoIterator<Item = (&'static str, Vec<String>)>) -> Block<'static> {
    let lists = lists.into_iter().filter(|(_, items)| !items.is_empty());
    side_by_side(lists.map(|(title, items)| {
        let mut table = Table::data([ColumnKind::Words]);
        for item in items {
            table.add([item]);
        }
        section(title, table)
    }))
}
