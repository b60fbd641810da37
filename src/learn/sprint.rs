//! A sprint's deck, and the ghost of the best run that it races.

use std::time::Duration;

use crate::ai::SeededRng;
use crate::learn::drill::{Problem, Sprint};
use crate::learn::quiz::{Deck, Feedback, Next};
use crate::learn::{Answer, ProgressStore, Record};

/// One run of a sprint. Its misses wait for the end.
pub struct Race {
    pub terms: Sprint,
    pub missed: Vec<Problem>,
    previous: Option<Problem>,
    rng: SeededRng,
}

impl Race {
    pub fn new(terms: Sprint, rng: SeededRng) -> Self {
        Self {
            terms,
            missed: Vec::new(),
            previous: None,
            rng,
        }
    }
}

impl Deck for Race {
    fn deal(&mut self, _store: &mut dyn ProgressStore) -> Option<Problem> {
        self.previous = Some(self.terms.deal(self.previous.as_ref(), &mut self.rng));
        self.previous.clone()
    }

    fn note(
        &mut self,
        answer: &Answer,
        feedback: &mut Feedback,
        store: &mut dyn ProgressStore,
    ) -> Next {
        if !answer.correct {
            *feedback = Feedback::wrong(answer.problem().with_answer());
            self.missed.push(answer.problem());
        }
        store.save(Record::Answer(answer.clone()));
        Next::AtOnce
    }
}

/// The best run of a sprint, to be raced against.
pub struct Ghost {
    /// When it gave each right answer, from the start of its run.
    times: Vec<Duration>,
}

impl Ghost {
    /// The first run that made the best score on these terms. `None` if no run has scored.
    pub fn of(terms: Sprint, history: &[Record]) -> Option<Self> {
        let runs = history.iter().enumerate().filter_map(|(end, it)| match it {
            Record::Sprint(run) if run.terms() == Some(terms) => Some((run.score as usize, end)),
            _ => None,
        });
        let (score, end) = runs.rev().max_by_key(|&(score, _)| score)?;
        let length = Duration::from_secs(terms.seconds.into());
        let mut times = replay(score, length, &history[..end]);
        // A run whose answers were not all saved is taken to have kept an even pace.
        if times.len() != score {
            let score = score.min(MAX_SCORE) as u32;
            times = (1..=score).map(|done| length * done / score).collect();
        }
        (score > 0).then_some(Self { times })
    }

    pub fn score(&self) -> usize {
        self.times.len()
    }

    pub fn score_after(&self, elapsed: Duration) -> usize {
        self.times.partition_point(|&time| time <= elapsed)
    }

    /// When its score next goes up.
    pub fn next_after(&self, elapsed: Duration) -> Option<Duration> {
        self.times.get(self.score_after(elapsed)).copied()
    }
}

/// No sprint can score more, so a greater saved score is damage.
const MAX_SCORE: usize = 100_000;

/// The times of a run's right answers. Its answers are the last of `records`, and each one's
/// clock began as the one before it ended.
fn replay(score: usize, length: Duration, records: &[Record]) -> Vec<Duration> {
    let (mut right, mut spent) = (0, Duration::ZERO);
    let is_in_the_run = |answer: &&Answer| {
        right += usize::from(answer.correct);
        spent = spent.saturating_add(Duration::from_millis(answer.millis));
        right <= score && spent <= length
    };
    let latest_first = records.iter().rev().map_while(Record::answer);
    let run = Vec::from_iter(latest_first.take_while(is_in_the_run));
    let (mut times, mut clock) = (Vec::new(), Duration::ZERO);
    for answer in run.into_iter().rev() {
        clock += Duration::from_millis(answer.millis);
        times.extend(answer.correct.then_some(clock));
    }
    times
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::SprintScore;
    use crate::learn::drill::Question;

    fn answer(correct: bool, seconds: u64) -> Record {
        let problem = Problem::new(Question::Xor([9, 5]));
        Record::Answer(Answer::to(
            &problem,
            correct,
            Duration::from_secs(seconds),
            0,
        ))
    }

    fn end(score: u32) -> Record {
        Record::Sprint(SprintScore::new(Sprint::default(), score, 0))
    }

    fn seconds_of_the_ghost(history: &[Record]) -> Option<Vec<u64>> {
        let ghost = Ghost::of(Sprint::default(), history)?;
        Some(ghost.times.iter().map(Duration::as_secs).collect())
    }

    #[test]
    fn the_ghost_is_the_first_best_run_without_the_drill_before_it() {
        let drill = [answer(true, 1), answer(false, 9)];
        let best = [answer(false, 5), answer(true, 10), answer(true, 40), end(2)];
        let later = [
            answer(true, 1),
            answer(true, 1),
            end(2),
            answer(true, 1),
            end(1),
        ];
        let history = [&drill[..], &best, &later].concat();
        assert_eq!(seconds_of_the_ghost(&history), Some(vec![15, 55]));
    }

    #[test]
    fn a_best_with_no_answers_keeps_an_even_pace_and_a_score_of_0_has_no_ghost() {
        assert_eq!(seconds_of_the_ghost(&[end(3)]), Some(vec![20, 40, 60]));
        assert_eq!(seconds_of_the_ghost(&[end(0)]), None);
    }
}
