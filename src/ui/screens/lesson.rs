//! One lesson, a step at a time.

use rand::prelude::*;

use super::answer_form::{AnswerForm, Tries};
use crate::ai::SeededRng;
use crate::class::{Request, StudentView, WorkProgress, WorkStatus};
use crate::learn::lesson::{Lesson, LessonPage, Pace, Step, StepMark, Study};
use crate::learn::path::Stop;
use crate::learn::quiz::{Grade, Reply, View};
use crate::play::Reveal;
use crate::text::join;
use crate::ui::Destination;
use crate::ui::input::{Action, Binding, Edit, Field, Picker, keys};
use crate::ui::page::{
    Block, Page, Telling, Text, Tone, Toned, caption, headline, one_line, press, stack, with_terms,
};
use crate::ui::screen::{Context, Screen};

const REVISE: Binding = keys::HINT.named("practise", "Practise this, and then try again");

pub struct LessonScreen {
    study: Study,
    form: AnswerForm,
    /// At the teacher's pace, the screen has only one step.
    pace: Pace,
    /// The wrong answers since the last right one on this page.
    misses: usize,
    has_missed_here: bool,
    /// What follows on the path. A lesson that a teacher has set leads nowhere.
    next: Option<Stop>,
}

impl LessonScreen {
    /// `only_step` is the one step that the teacher has assigned, if any.
    pub fn new(lesson: Lesson, only_step: Option<usize>, context: &mut Context) -> Self {
        let rng = SeededRng::seed_from_u64(context.rng.random());
        let stop = Stop::of_lesson(&lesson.id).filter(|_| context.assignment().is_none());
        let standing = context.history.standing();
        let next = stop.and_then(|stop| standing.stop_after(stop));
        let place = standing.place_in(&lesson);
        let study = Study::open(lesson, place, rng);
        let (study, pace) = match only_step {
            Some(index) => (study.at_step(index), Pace::Teacher),
            None => (study, Pace::Own),
        };
        Self {
            form: AnswerForm::new(&study.quiz, Tries::Many),
            study,
            pace,
            misses: 0,
            has_missed_here: false,
            next,
        }
    }

    pub fn remedy(lesson: &Lesson, context: &mut Context) -> Self {
        let mut screen = Self::new(lesson.clone(), None, context);
        if context.assignment().is_none() {
            let mut to_do = context.history.standing().stops_to_do();
            screen.next = to_do.find(|&stop| Some(stop) != Stop::of_lesson(&lesson.id));
        }
        screen
    }

    /// The index of the step that is showing, or the nearest to this page.
    fn step_index(&self) -> usize {
        match self.study.page() {
            LessonPage::Opening => 0,
            LessonPage::Step(index) => index,
            LessonPage::Closing => self.study.lesson().steps.len() - 1,
        }
    }

    fn answer(&mut self, reply: Reply, context: &mut Context) {
        self.study.answer(reply, context);
        match self.study.quiz.grade() {
            Some(Grade::Right) => self.misses = 0,
            Some(Grade::Wrong) => self.note_miss(context),
            Some(Grade::Neither | Grade::Unread) | None => {}
        }
    }

    fn note_miss(&mut self, context: &mut Context) {
        self.misses += 1;
        if !std::mem::replace(&mut self.has_missed_here, true) && context.class.is_some() {
            let Lesson { id, title, .. } = self.study.lesson();
            let (id, title, step) = (id.clone(), title.clone(), self.step_index());
            context.request(Request::Missed { id, title, step });
        }
    }

    /// Tells the class how the step at `index` went. A step with nothing to answer has no mark.
    fn report(&self, index: usize, mark: StepMark, context: &mut Context) {
        let lesson = self.study.lesson();
        if context.class.is_some() && lesson.steps[index].asks_something() {
            let id = lesson.id.clone();
            context.request(Request::Marked {
                id,
                step: index,
                mark,
            });
        }
    }

    /// At their own pace, a step that lies behind the student and is not done was skipped.
    fn mark(&self, index: usize) -> Option<StepMark> {
        let is_behind = index < self.step_index() || self.study.page() == LessonPage::Closing;
        let skipped = is_behind.then_some(StepMark::Skipped);
        self.study.mark(index).or(skipped)
    }

    /// The lesson's question, a step with nothing to do, or the idea at the end.
    fn only_words(&self) -> Block<'_> {
        let (study, lesson) = (&self.study, self.study.lesson());
        let (title, tone, words) = match (study.page(), study.step()) {
            (_, Some(step)) => (
                lesson.title.as_str(),
                Tone::Accent,
                Text::lines([self.say(step), self.conclusion(step)]),
            ),
            (LessonPage::Opening, _) => ("?", Tone::Accent, lesson.question.strong()),
            _ if !study.is_finished() => (
                "Nearly there",
                Tone::Accent,
                "You skipped a step. ".plain() + press(keys::ENTER.key) + " to do it now.",
            ),
            _ => (
                "Well done!",
                Tone::Good,
                Text::lines([
                    "Lesson finished. ".muted() + lesson.idea.strong(),
                    self.next.map(next_up).into(),
                ]),
            ),
        };

        stack([
            headline(title, tone).decoration(),
            caption(words),
            one_line(self.progress()).decoration(),
        ])
    }

    /// A chip for each step, which is solid once the step is reached or done.
    fn progress(&self) -> Text {
        let study = &self.study;
        let chip =
            |index: usize| match study.is_done(index) || study.page() == LessonPage::Step(index) {
                true => " ●".accent(),
                false => " ○".muted(),
            };
        (0..study.lesson().steps.len()).map(chip).collect()
    }

    fn say(&self, step: &Step) -> Text {
        let source = self
            .study
            .source()
            .map(|source| format!("{source} ").warning());
        Text::from(source) + with_its_terms(&step.say, step)
    }

    fn conclusion(&self, step: &Step) -> Text {
        let words = self.study.conclusion().map(|it| with_its_terms(it, step));
        Text::from(words).or_toned(Tone::Accent)
    }

    fn with_exercise<'a>(&'a self, page: Page<'a>, step: &Step) -> Page<'a> {
        let (study, quiz) = (&self.study, &self.study.quiz);
        let event = study
            .next_event()
            .map(|event| (press(keys::ENTER.key) + format!(" to {event}.")).or_toned(Tone::Accent));
        // In any other step, the lesson's own feedback gives the verdict.
        let tells_the_verdict = step.reveal == Reveal::Sum
            && !matches!(quiz.view(), Some(View::Board { you: Some(_), .. }));
        let telling = if tells_the_verdict {
            Telling::News
        } else {
            Telling::Moves
        };
        self.form.on(
            Page {
                progress: self.progress(),
                ..page.preface(self.say(step))
            },
            quiz,
            Text::lines([self.conclusion(step), event.into()]),
            telling,
        )
    }

    fn has_exercise(&self) -> bool {
        let quiz = &self.study.quiz;
        quiz.view().is_some() || quiz.prompt().is_some() || quiz.feedback().is_some()
    }

    fn is_asking(&self) -> bool {
        self.study.quiz.question().is_some()
    }
}

impl Screen for LessonScreen {
    fn page(&self, _context: &Context) -> Page<'_> {
        let (lesson, step) = (self.study.lesson(), self.step_index() + 1);
        let page = Page::new(&lesson.title)
            .aside(format!("step {step} of {}", lesson.steps.len()))
            .short_aside(format!("{step}/{}", lesson.steps.len()));
        match self.study.step() {
            Some(step) if self.has_exercise() => self.with_exercise(page, step),
            _ => page.with(self.only_words()),
        }
    }

    fn bindings(&self) -> Vec<Binding> {
        if self.is_asking() {
            let hint = if self.study.is_testing() {
                REVISE
            } else {
                keys::HINT
            };
            let skip = (self.pace == Pace::Own).then_some(keys::SKIP);
            let others =
                Vec::from_iter([hint].into_iter().chain(skip).chain([keys::IDEAS.hidden()]));
            return [self.form.bindings(&self.study.quiz), others].concat();
        }
        let is_only_words = !self.has_exercise();
        let enter = match self.study.page() {
            LessonPage::Opening => keys::ENTER.named("begin", "Begin the lesson"),
            LessonPage::Step(_) if is_only_words => keys::ENTER,
            LessonPage::Step(_) | LessonPage::Closing => keys::ENTER.after_feedback(),
        };
        let ideas = keys::IDEAS.hidden_if(self.study.page() != LessonPage::Closing);
        let mut bindings = match self.pace {
            Pace::Own => vec![enter, keys::SKIP.hidden(), ideas],
            Pace::Teacher => vec![enter, ideas],
        };
        if self.study.lesson().written_rule().is_some() {
            bindings.insert(
                1,
                keys::WRITE.named("write a rule", "Write a rule of your own"),
            );
        }
        bindings
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        let page = self.study.page();
        let to_do = self.study.step_to_do();
        match action {
            Action::Skip => self.study.skip(context),
            Action::Change(Edit::Write) => {
                context.go_to(Destination::OwnRule(self.study.lesson().written_rule()))
            }
            Action::Rewind => self.study.go_back(context),
            Action::Hint => {
                self.study.ask_for_hint(context);
                self.form.show_the_answer(&self.study.quiz);
            }
            _ if self.is_asking() => {
                if let Some(reply) = self.form.act(action, &mut self.study.quiz, context) {
                    self.answer(reply, context);
                }
            }
            Action::Confirm if self.study.is_over() => match self.next {
                Some(next) => context.replace_with(Destination::of_stop(next)),
                None => context.close(),
            },
            Action::Confirm => self.study.go_on(context),
            _ => {}
        }
        if let Some(index) = to_do {
            let is_skipped = action == Action::Skip && self.study.page() != page;
            let skipped = is_skipped.then_some(StepMark::Skipped);
            if let Some(mark) = self.study.mark(index).or(skipped) {
                self.report(index, mark, context);
            }
        }
        if self.study.page() != page {
            (self.misses, self.has_missed_here) = (0, false);
            if self.pace == Pace::Teacher {
                context.close();
            }
        }
        self.form.follow(&self.study.quiz);
    }

    fn highlight(&mut self, index: usize, _context: &Context) {
        self.form.point_at(index, &self.study.quiz);
    }

    fn picker(&mut self) -> Option<&mut Picker> {
        Some(self.form.picker())
    }

    /// The help has everything that a small window may have had to leave out.
    fn about(&self) -> String {
        let lesson = self.study.lesson();
        let Some(step) = self.study.step() else {
            return match self.study.page() {
                LessonPage::Closing if self.study.is_finished() => lesson.idea.clone(),
                _ => lesson.question.clone(),
            };
        };
        let quiz = &self.study.quiz;
        let mut parts = vec![step.say.clone()];
        if let Some(View::Board { game, .. }) = quiz.view() {
            parts.push(game.position().rules_text());
        }
        parts.extend(quiz.feedback().map(|it| it.reason.clone()));
        parts.extend(quiz.hint().map(String::from));
        parts.extend(self.study.conclusion().map(String::from));
        join(parts, "\n")
    }

    fn activity(&self, context: &Context) -> String {
        let state = if self.study.is_finished() {
            "finished".into()
        } else {
            self.page(context).aside.to_string()
        };
        format!("Lesson: {}, {state}", self.study.lesson().title)
    }

    fn work_progress(&self, _context: &Context) -> Option<WorkProgress> {
        let steps = self.study.lesson().steps.len();
        let (is_finished, marked) = match self.pace {
            Pace::Own => (self.study.is_finished(), 0..steps),
            Pace::Teacher => (
                self.study.is_through(),
                self.step_index()..self.step_index() + 1,
            ),
        };
        Some(WorkProgress {
            step: self.step_index(),
            steps,
            marks: marked.map(|index| self.mark(index)).collect(),
            status: if is_finished {
                WorkStatus::Finished
            } else {
                WorkStatus::after(self.misses)
            },
        })
    }

    fn student_view(&self) -> Option<StudentView> {
        Some(
            self.form
                .student_view(&self.study.quiz, &self.study.step()?.say),
        )
    }

    fn field(&mut self) -> Option<&mut Field> {
        self.form.field(&self.study.quiz)
    }
}

pub fn next_up(stop: Stop) -> Text {
    format!("The next {} is ", stop.kind()).plain() + format!("\"{}\"", stop.title()).accent() + "."
}

/// Marks the glossary words that `step` introduces.
fn with_its_terms(words: &str, step: &Step) -> Text {
    with_terms(words, step.words.keys().map(String::as_str))
}
