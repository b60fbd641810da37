//! A class's quiz as one student has it: each question in turn, their answers to change, and their
//! marks.

use std::time::Duration;

use super::activity;
use crate::class::{ClassQuiz, QuizStage, Request, SeatId, StudentView};
use crate::learn::quiz::{Grade, Marks, Quiz};
use crate::ui::input::{Action, Binding, Field, Picker, keys, moved_cursor};
use crate::ui::page::{
    Block, ColumnKind, Page, Table, Telling, Text, Tone, Toned, announcement, caption, headline,
    stack,
};
use crate::ui::screen::Context;
use crate::ui::screens::answer_form::{AnswerForm, Tries};

const LOOK_BACK: Binding = keys::TAB.named("your answers", "See your answers, and change one");
const GO_ON: Binding = keys::TAB.named("go on", "Go on with the quiz");
const CHANGE: Binding = keys::ENTER
    .named("change it", "Answer this question again")
    .after_feedback();

#[derive(Default)]
pub struct QuizPaper {
    question: Option<Question>,
    /// The cursor in the list of answers, while that is showing.
    listed: Option<usize>,
}

/// The question in hand.
struct Question {
    index: usize,
    quiz: Quiz,
    form: AnswerForm,
    /// Whether the student has answered it before.
    is_a_change: bool,
}

impl Question {
    fn at(index: usize, paper: &ClassQuiz, seat: SeatId, now: Duration) -> Self {
        let mut quiz = Quiz::default();
        quiz.begin(paper.questions[index].exercise(), Vec::new());
        quiz.start_the_clock(now);
        Self {
            index,
            form: AnswerForm::new(&quiz, Tries::One),
            quiz,
            is_a_change: index < paper.answers_of(seat).len(),
        }
    }
}

impl QuizPaper {
    /// Keeps what the student is doing, for as long as the quiz allows it.
    pub fn follow(&mut self, paper: &ClassQuiz, seat: SeatId, now: Duration) {
        let next = paper.next_question(seat).map(|(index, _)| index);
        let may_change = paper.may_be_changed_by(seat);
        self.listed.take_if(|_| !may_change);
        self.question
            .take_if(|it| Some(it.index) != next && !(it.is_a_change && may_change));
        if self.question.is_none() && self.listed.is_none() {
            self.question = next.map(|index| Question::at(index, paper, seat, now));
        }
    }

    /// `is_saving` says whether an answer is on the disk before the student hears back.
    pub fn on<'a>(
        &'a self,
        page: Page<'a>,
        paper: &ClassQuiz,
        seat: SeatId,
        is_saving: bool,
    ) -> Page<'a> {
        let Some(Question {
            index, quiz, form, ..
        }) = &self.question
        else {
            return page.with(match self.listed {
                Some(cursor) => answers(paper, seat, cursor),
                None => result(paper, seat, is_saving),
            });
        };
        let earlier = match paper.answers_of(seat).get(*index) {
            Some(given) => format!(
                "You said {}. ",
                paper.questions[*index].in_words(&given.typed)
            )
            .muted(),
            None if is_saving && *index > 0 => "Answer saved. "
                .muted()
                .told_as(format!("Answer {index} is saved. ")),
            None => Text::default(),
        };
        let place =
            earlier + format!("Question {} of {}", index + 1, paper.questions.len()).muted();
        // A reader of lines is told the place before the question.
        let aside = page.aside.clone() + place.for_lines().plain().only_for_lines();
        let place = place.only_on_screen();
        let page = Page {
            progress: place.clone(),
            ..page
                .aside(aside)
                .preface(paper.questions[*index].say().into())
        };
        form.on(
            page,
            quiz,
            quiz.feedback().is_none().then_some(place).into(),
            Telling::Still,
        )
    }

    pub fn bindings(&self, paper: &ClassQuiz, seat: SeatId) -> Vec<Binding> {
        if self.listed.is_some() {
            return vec![CHANGE, keys::UP_DOWN, GO_ON];
        }
        let mut bindings = Vec::new();
        if let Some(Question { quiz, form, .. }) = &self.question {
            bindings = form.bindings(quiz);
        }
        bindings.extend(paper.may_be_changed_by(seat).then_some(LOOK_BACK));
        bindings
    }

    /// The class does the marking, so the only feedback is on input that is not an answer.
    pub fn act(
        &mut self,
        action: Action,
        paper: &ClassQuiz,
        seat: SeatId,
        round: u64,
        context: &mut Context,
    ) {
        let answered = paper.answers_of(seat).len();
        match (action, self.listed.take()) {
            (Action::Next, None) => {
                let changing = self.question.take().filter(|it| it.is_a_change);
                self.listed = Some(changing.map_or(answered.saturating_sub(1), |it| it.index));
            }
            (Action::Next, Some(_)) => self.follow(paper, seat, context.now),
            (Action::Confirm | Action::Choose(_), Some(cursor)) => {
                let index = moved_cursor(cursor, answered, action);
                self.question = Some(Question::at(index, paper, seat, context.now));
            }
            (_, Some(cursor)) => self.listed = Some(moved_cursor(cursor, answered, action)),
            (_, None) => {
                if let Some((index, typed)) = self.answer(action, context) {
                    context.request(Request::Answer {
                        round,
                        index,
                        typed,
                    });
                    self.question = None;
                }
            }
        }
    }

    /// The question's index and what was typed, once `action` has given an answer.
    fn answer(&mut self, action: Action, context: &mut Context) -> Option<(usize, String)> {
        let Question {
            index, quiz, form, ..
        } = self.question.as_mut()?;
        let reply = form.act(action, quiz, context)?;
        let typed = reply.typed(quiz.view());
        quiz.reply(reply);
        (quiz.grade() != Some(Grade::Unread)).then_some((*index, typed))
    }

    /// The teacher's own words for the question in hand.
    pub fn say<'a>(&self, paper: &'a ClassQuiz) -> Option<&'a str> {
        Some(paper.questions[self.question.as_ref()?.index].say())
    }

    pub fn picker(&mut self) -> Option<&mut Picker> {
        Some(self.question.as_mut()?.form.picker())
    }

    pub fn field(&mut self) -> Option<&mut Field> {
        let Question { quiz, form, .. } = self.question.as_mut()?;
        form.field(quiz)
    }

    pub fn student_view(&self) -> Option<StudentView> {
        let Question { quiz, form, .. } = self.question.as_ref()?;
        Some(form.student_view(quiz, ""))
    }

    pub fn highlight(&mut self, index: usize) {
        match (&mut self.listed, &mut self.question) {
            (Some(cursor), _) => *cursor = index,
            (None, Some(Question { quiz, form, .. })) => form.point_at(index, quiz),
            (None, None) => {}
        }
    }

    pub fn stray_letter_typed(&mut self) {
        if let Some(Question { quiz, form, .. }) = &mut self.question {
            form.stray_letter_typed(quiz);
        }
    }
}

fn answers(paper: &ClassQuiz, seat: SeatId, cursor: usize) -> Block<'static> {
    let mut menu = Table::menu([ColumnKind::Words], cursor);
    for (question, given) in paper.questions.iter().zip(paper.answers_of(seat)) {
        menu.add([question.plain()
            + " You said ".muted().by_touch(" · You said ".muted())
            + question.in_words(&given.typed).strong()]);
    }
    stack([
        caption("Choose an answer to change it.".muted()),
        menu.into(),
    ])
}

fn result(paper: &ClassQuiz, seat: SeatId, is_saving: bool) -> Block<'static> {
    let questions = paper.questions.len();
    let Marks { right, answered } = paper.score(seat);
    if !paper.answers.contains_key(&seat) {
        let words = "You did not take this quiz. The teacher can open it again for you.";
        return announcement("Closed", Tone::Accent, words);
    }
    if paper.stage == QuizStage::Shown {
        let score = headline(format!("{right} of {questions}"), Tone::of_score(right));
        return stack([score, activity::own_marks(paper, seat)]);
    }
    let title = if answered == questions {
        "Done"
    } else {
        "Closed"
    };
    let next = if paper.shown_to.contains(&seat) {
        "You have seen the answers, so your mark cannot change."
    } else if paper.may_be_changed_by(seat) {
        "You can change your answers until the teacher closes the quiz."
    } else {
        "The teacher will show the answers."
    };
    let saved = if is_saving && answered > 0 {
        ", and your work is saved"
    } else {
        ""
    };
    let words = format!("You answered {answered} of {questions}{saved}. {next}");
    announcement(title, Tone::Accent, words)
}
