//! One learner's way through a lesson, on screen or in plain mode.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Lesson, Step};
use crate::ai::SeededRng;
use crate::game::Position;
use crate::learn::quiz::{Form, Grade, Quiz, Reply};
use crate::learn::{Bookmark, ProgressStore, Record};

pub struct Study {
    lesson: Lesson,
    page: LessonPage,
    phase: Phase,
    /// Whether the step was done before this visit. If so, the next step follows even if it is done.
    is_revisit: bool,
    /// The indices of the steps that are done.
    done: BTreeSet<usize>,
    /// The steps that had a wrong answer before they were done, and the steps that had a hint.
    missed: BTreeSet<usize>,
    helped: BTreeSet<usize>,
    /// The step to come back to, and the size of those three sets together, as last saved.
    saved: (usize, usize),
    rng: SeededRng,
    /// The position that this page's own step last dealt.
    dealt: Option<Position>,
    /// The quiz holds the exercise of the step that is showing.
    pub quiz: Quiz,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LessonPage {
    /// The lesson's question.
    Opening,
    Step(usize),
    /// The lesson's idea, or a note that a step was skipped.
    Closing,
}

/// How a step went, from best to worst. The names are saved and exported.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StepMark {
    /// Right the first time, with no hint.
    Unaided,
    /// Right after a wrong answer, with no hint.
    Retried,
    Helped,
    Skipped,
}

impl StepMark {
    pub const ALL: [Self; 4] = [Self::Unaided, Self::Retried, Self::Helped, Self::Skipped];

    pub fn word(self) -> &'static str {
        match self {
            Self::Unaided => "unaided",
            Self::Retried => "retried",
            Self::Helped => "helped",
            Self::Skipped => "skipped",
        }
    }
}

/// Where a step that is a test has got to. Any other step is always `Working`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Phase {
    Working,
    Missed,
    /// The step that teaches what was tested is shown in place of the test.
    Revising,
}

impl Study {
    /// Opens at `place`, where the learner left off.
    pub fn open(lesson: Lesson, place: Option<&Bookmark>, rng: SeededRng) -> Self {
        let page = match place {
            Some(place) => LessonPage::Step(place.step),
            None if lesson.question.is_empty() => LessonPage::Step(0),
            None => LessonPage::Opening,
        };
        let sets = place.map(|it| [&it.done, &it.missed, &it.helped].map(BTreeSet::clone));
        let [done, missed, helped] = sets.unwrap_or_default();
        let noted = done.len() + missed.len() + helped.len();
        let mut study = Self {
            saved: (place.map_or(0, |place| place.step), noted),
            lesson,
            page,
            phase: Phase::Working,
            is_revisit: false,
            done,
            missed,
            helped,
            rng,
            dealt: None,
            quiz: Quiz::default(),
        };
        study.begin(Phase::Working);
        study
    }

    /// Goes to the step that a teacher has chosen.
    pub fn at_step(mut self, index: usize) -> Self {
        self.page = LessonPage::Step(index);
        self.dealt = None;
        self.begin(Phase::Working);
        self
    }

    pub fn lesson(&self) -> &Lesson {
        &self.lesson
    }

    pub fn page(&self) -> LessonPage {
        self.page
    }

    /// The page's own step, even while another is being revised.
    fn own_step(&self) -> Option<&Step> {
        match self.page {
            LessonPage::Step(index) => self.lesson.steps.get(index),
            LessonPage::Opening | LessonPage::Closing => None,
        }
    }

    /// The step that is showing.
    pub fn step(&self) -> Option<&Step> {
        let step = self.own_step()?;
        match &step.revision {
            Some(revision) if self.phase == Phase::Revising => Some(&revision.step),
            _ => Some(step),
        }
    }

    /// Whether a wrong answer or a hint would be a miss.
    pub fn is_testing(&self) -> bool {
        self.phase == Phase::Working && self.step().is_some_and(|step| step.revision.is_some())
    }

    /// The step's last words, once they are due.
    pub fn conclusion(&self) -> Option<&str> {
        let is_due = self.quiz.prompt().is_none() && self.phase != Phase::Missed;
        let step = self.step().filter(|step| is_due && !step.then.is_empty())?;
        Some(&step.then)
    }

    /// What going on will do, where that is more than to turn the page.
    pub fn next_event(&self) -> Option<String> {
        match (self.phase, self.quiz.prompt()) {
            (_, Some(prompt)) => (prompt.form == Form::GoOn).then(|| prompt.words.clone()),
            (Phase::Missed, None) => Some("practise this, and then try again".into()),
            (Phase::Revising, None) => Some("return to the test".into()),
            (Phase::Working, None) => None,
        }
    }

    /// Where the step that is showing comes from, if it is being revised.
    pub fn source(&self) -> Option<String> {
        let revision = self.own_step()?.revision.as_ref()?;
        let (title, number) = (&revision.lesson_title, revision.number);
        (self.phase == Phase::Revising).then(|| format!("From \"{title}\", step {number}."))
    }

    /// Whether there is nowhere to go on to.
    pub fn is_over(&self) -> bool {
        self.page == LessonPage::Closing && self.is_finished()
    }

    /// Whether this visit to the page has done all that it asks.
    pub fn is_through(&self) -> bool {
        self.quiz.prompt().is_none() && self.phase == Phase::Working
    }

    pub fn is_done(&self, index: usize) -> bool {
        self.done.contains(&index)
    }

    /// `None` unless the step is done.
    pub fn mark(&self, index: usize) -> Option<StepMark> {
        let mark = if self.helped.contains(&index) {
            StepMark::Helped
        } else if self.missed.contains(&index) {
            StepMark::Retried
        } else {
            StepMark::Unaided
        };
        self.is_done(index).then_some(mark)
    }

    /// The index of the step that is showing, unless it is done.
    pub fn step_to_do(&self) -> Option<usize> {
        match self.page {
            LessonPage::Step(index) if !self.is_done(index) => Some(index),
            _ => None,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.done.len() == self.lesson.steps.len()
    }

    /// In a test, the help is the step that teaches it.
    pub fn ask_for_hint(&mut self, store: &mut impl ProgressStore) {
        if self.quiz.question().is_none() {
            return;
        }
        if self.is_testing() {
            self.begin(Phase::Revising);
        } else {
            self.quiz.ask_for_hint();
        }
        self.helped.extend(self.step_to_do());
        self.save_bookmark(store);
    }

    pub fn answer(&mut self, reply: Reply, store: &mut impl ProgressStore) {
        if self.quiz.prompt().is_none() {
            return;
        }
        self.quiz.reply(reply);
        if self.quiz.grade() == Some(Grade::Wrong) {
            self.missed.extend(self.step_to_do());
            self.save_bookmark(store);
            if self.is_testing() {
                self.phase = Phase::Missed;
            }
        }
        if self.phase == Phase::Missed {
            self.quiz.allow_no_second_try();
        } else if self.quiz.prompt().is_none() && self.phase == Phase::Working {
            self.mark_done(store);
        }
    }

    /// Does whatever comes next, unless that is to answer a question. From the closing page it
    /// goes to a step that was skipped.
    pub fn go_on(&mut self, store: &mut impl ProgressStore) {
        if let Some(prompt) = self.quiz.prompt() {
            if prompt.form == Form::GoOn {
                self.answer(prompt.solution.clone(), store);
            }
            return;
        }
        match (self.page, self.phase) {
            (LessonPage::Closing, _) => {
                if let Some(skipped) = self.first_undone_from(0) {
                    self.turn_to(LessonPage::Step(skipped), store);
                }
            }
            (_, Phase::Missed) => self.begin(Phase::Revising),
            (_, Phase::Revising) => self.begin(Phase::Working),
            (_, Phase::Working) => {
                self.mark_done(store);
                match self.page {
                    LessonPage::Step(index) if !self.is_revisit => {
                        let mut later = index..self.lesson.steps.len();
                        let next = later.find(|&index| !self.is_done(index));
                        self.turn_to(next.map_or(LessonPage::Closing, LessonPage::Step), store);
                    }
                    _ => self.skip(store),
                }
            }
        }
    }

    pub fn skip(&mut self, store: &mut impl ProgressStore) {
        let next = match self.page {
            _ if self.phase == Phase::Revising => return self.begin(Phase::Working),
            LessonPage::Opening => LessonPage::Step(0),
            LessonPage::Step(index) if index + 1 < self.lesson.steps.len() => {
                LessonPage::Step(index + 1)
            }
            LessonPage::Step(_) | LessonPage::Closing => LessonPage::Closing,
        };
        self.turn_to(next, store);
    }

    pub fn go_back(&mut self, store: &mut impl ProgressStore) {
        let previous = match self.page {
            LessonPage::Opening | LessonPage::Step(0) if !self.lesson.question.is_empty() => {
                LessonPage::Opening
            }
            LessonPage::Opening => LessonPage::Step(0),
            LessonPage::Step(index) => LessonPage::Step(index.saturating_sub(1)),
            LessonPage::Closing => LessonPage::Step(self.lesson.steps.len() - 1),
        };
        self.turn_to(previous, store);
    }

    fn turn_to(&mut self, page: LessonPage, store: &mut impl ProgressStore) {
        self.page = page;
        self.is_revisit = matches!(page, LessonPage::Step(index) if self.is_done(index));
        self.dealt = None;
        self.begin(Phase::Working);
        self.save_bookmark(store);
    }

    fn begin(&mut self, phase: Phase) {
        self.phase = phase;
        let Some(step) = self.step().cloned() else {
            return self.quiz.begin(None, Vec::new());
        };
        let start = step.start(self.dealt.as_ref(), &mut self.rng);
        if phase == Phase::Working {
            self.dealt = start.as_ref().map(|(_, solved)| solved.position().clone());
        }
        self.quiz
            .begin(step.exercise(start, &mut self.rng), step.hints);
    }

    fn mark_done(&mut self, store: &mut impl ProgressStore) {
        let LessonPage::Step(index) = self.page else {
            return;
        };
        if self.done.insert(index) && self.is_finished() {
            let (at, id) = (store.timestamp(), self.lesson.id.clone());
            store.save(Record::Lesson { at, id });
        }
        self.save_bookmark(store);
    }

    /// After the last step comes the first.
    fn first_undone_from(&self, start: usize) -> Option<usize> {
        let mut indices = (start..self.lesson.steps.len()).chain(0..start);
        indices.find(|&index| !self.is_done(index))
    }

    fn save_bookmark(&mut self, store: &mut impl ProgressStore) {
        let from = match self.page {
            LessonPage::Step(index) => index,
            LessonPage::Opening | LessonPage::Closing => 0,
        };
        let Some(step) = self.first_undone_from(from) else {
            return;
        };
        let place = (
            step,
            self.done.len() + self.missed.len() + self.helped.len(),
        );
        if std::mem::replace(&mut self.saved, place) != place {
            store.save(Record::Place(Bookmark {
                at: store.timestamp(),
                id: self.lesson.id.clone(),
                steps: self.lesson.steps.len(),
                step,
                done: self.done.clone(),
                missed: self.missed.clone(),
                helped: self.helped.clone(),
            }));
        }
    }
}
