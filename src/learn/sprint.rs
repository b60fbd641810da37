//! A race against the clock, which is a sprint of drills or a rush of puzzles, and the ghost of the
//! best run.

use std::time::Duration;

use jiff::civil::Date;

use crate::ai::SeededRng;
use crate::game::Position;
use crate::learn::drill::{Problem, Sprint};
use crate::learn::puzzle::{Puzzle, PuzzleHistory, Topic, Wanted};
use crate::learn::quiz::{Deck, Feedback, Next};
use crate::learn::{Answer, ProgressStore, Record, SprintScore};
use crate::text::minutes;

const RUSH_LENGTH: Duration = Duration::from_secs(180);
pub const LIVES: usize = 3;
/// The difficulty of a rush's first puzzle, and what each one that is solved adds.
const FIRST_DIFFICULTY: u32 = 650;
const RISE: u32 = 70;

/// What a race asks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Course {
    Sprint(Sprint),
    /// Puzzles of Nim and of the games that have been introduced, until the lives run out.
    Rush,
}

impl Course {
    pub fn length(self) -> Duration {
        match self {
            Self::Sprint(terms) => Duration::from_secs(terms.seconds.into()),
            Self::Rush => RUSH_LENGTH,
        }
    }
}

/// One run. Its misses wait for the end.
pub struct Race {
    pub course: Course,
    pub score: u32,
    pub missed: Vec<Problem>,
    /// The time that its answers have taken.
    pub elapsed: Duration,
    previous: Option<Problem>,
    /// A rush's latest position.
    pub position: Option<Position>,
    history: PuzzleHistory,
    rng: SeededRng,
}

impl Race {
    pub fn new(course: Course, history: PuzzleHistory, rng: SeededRng) -> Self {
        Self {
            course,
            score: 0,
            missed: Vec::new(),
            elapsed: Duration::ZERO,
            previous: None,
            position: None,
            history,
            rng,
        }
    }

    /// `None` in a sprint, where a miss costs only time.
    pub fn lives(&self) -> Option<usize> {
        (self.course == Course::Rush).then(|| LIVES.saturating_sub(self.missed.len()))
    }

    /// Saves the score.
    pub fn finish(&self, store: &mut dyn ProgressStore) {
        let (at, score) = (store.timestamp(), self.score);
        store.save(match self.course {
            Course::Sprint(terms) => Record::Sprint(SprintScore::new(terms, score, at)),
            Course::Rush => Record::Rush { at, score },
        });
    }

    /// A finished rush, in a line to show a friend.
    pub fn share(&self, day: Date) -> String {
        let time = if self.lives() == Some(0) {
            self.elapsed
        } else {
            RUSH_LENGTH
        };
        let (score, missed, time) = (
            self.score,
            self.missed.len(),
            minutes(time.min(RUSH_LENGTH)),
        );
        format!("nimsum rush {day}: {score} solved, {missed} missed, time {time}")
    }

    fn next_puzzle(&mut self) -> Problem {
        let wanted = Wanted {
            difficulty: FIRST_DIFFICULTY + RISE * self.score,
            allows: &|topics: &[&Topic]| topics.iter().all(|topic| self.history.has_met(topic)),
            previous: self.position.as_ref(),
        };
        let puzzle = Puzzle::deal(&wanted, &mut self.rng);
        let problem = puzzle.problem();
        self.position = Some(puzzle.position);
        problem
    }
}

impl Deck for Race {
    fn deal(&mut self, _store: &mut dyn ProgressStore) -> Option<Problem> {
        self.previous = match self.course {
            Course::Sprint(terms) => Some(terms.deal(self.previous.as_ref(), &mut self.rng)),
            Course::Rush if self.lives() == Some(0) || self.elapsed >= RUSH_LENGTH => None,
            Course::Rush => Some(self.next_puzzle()),
        };
        self.previous.clone()
    }

    fn note(
        &mut self,
        answer: &Answer,
        feedback: &mut Feedback,
        store: &mut dyn ProgressStore,
    ) -> Next {
        self.elapsed += Duration::from_millis(answer.millis);
        // Plain mode cannot stop someone who is still typing when the time runs out.
        if self.elapsed > self.course.length() {
            *feedback = Feedback::neither("Time is up, so that answer does not count.");
            return Next::AtOnce;
        }
        if answer.correct {
            self.score += 1;
            if self.course == Course::Rush {
                *feedback = Feedback::right(format!("That makes {}.", self.score));
            }
        } else {
            *feedback = Feedback::wrong(match self.course {
                Course::Sprint(_) => answer.problem().with_answer(),
                Course::Rush => "That costs a life. Its answer waits for the end.".into(),
            });
            self.missed.push(answer.problem());
        }
        let (at, score, millis) = (answer.at, self.score, self.elapsed.as_millis() as u64);
        store.save(match &self.position {
            None => Record::Answer(answer.clone()),
            // Each score is saved as it is reached, so that no best is lost with its window.
            Some(_) if answer.correct => Record::Split { at, score, millis },
            Some(position) => Record::Mistake {
                at,
                position: position.to_string(),
            },
        });
        Next::AtOnce
    }
}

/// The best run of a course, to be raced against.
pub struct Ghost {
    /// When it gave each right answer, from the start of its run.
    times: Vec<Duration>,
}

impl Ghost {
    /// The first run that made the best score on these terms. `None` if no run has scored.
    pub fn of(course: Course, history: &[Record]) -> Option<Self> {
        match course {
            Course::Sprint(terms) => Self::of_a_sprint(terms, history),
            Course::Rush => Self::of_a_rush(history),
        }
    }

    fn of_a_rush(history: &[Record]) -> Option<Self> {
        let splits = Vec::from_iter(history.iter().filter_map(|it| match *it {
            Record::Split { score, millis, .. } => Some((score as usize, millis)),
            _ => None,
        }));
        let (end, &(score, _)) = splits.iter().enumerate().rev().max_by_key(|(_, it)| it.0)?;
        let run = splits[..=end].iter().rev().take(score);
        let mut times = Vec::from_iter(run.map(|&(_, millis)| Duration::from_millis(millis)));
        times.sort_unstable();
        (score > 0).then_some(Self { times })
    }

    fn of_a_sprint(terms: Sprint, history: &[Record]) -> Option<Self> {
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
        let ghost = Ghost::of(Course::Sprint(Sprint::default()), history)?;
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
