//! The path: every lesson and level in one order, and what someone is to do next on it.

use super::ladder::{Chapter, Level, MAX_STARS, StopName, chapters};
use super::lesson::Lesson;
use super::standing::Standing;

/// A lesson or a level of the path.
#[derive(Debug, Clone, Copy)]
pub enum Stop {
    /// The lesson's name. Reading the lessons takes solves, so it waits until one is shown.
    Lesson(&'static str),
    Level(&'static Level),
}

impl PartialEq for Stop {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Lesson(one), Self::Lesson(other)) => one == other,
            (Self::Level(one), Self::Level(other)) => one.number == other.number,
            _ => false,
        }
    }
}

impl Chapter {
    pub fn stops(&'static self) -> impl Iterator<Item = Stop> + Clone {
        self.path.iter().map(|name| match name {
            StopName::Lesson(name) => Stop::Lesson(name),
            StopName::Level(number) => {
                Stop::Level(Level::numbered(*number).expect("the path names a level"))
            }
        })
    }
}

pub fn stops() -> impl Iterator<Item = Stop> + Clone {
    chapters().iter().flat_map(Chapter::stops)
}

/// A lesson of the path.
pub fn lesson(name: &str) -> &'static Lesson {
    Lesson::named(name).expect("the path names a lesson")
}

impl Stop {
    /// `None` unless the lesson is on the path.
    pub fn of_lesson(id: &str) -> Option<Self> {
        stops().find(|stop| matches!(stop, Self::Lesson(name) if *name == id))
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Lesson(name) => &lesson(name).title,
            Self::Level(level) => &level.title,
        }
    }

    pub fn kind(self) -> &'static str {
        match self {
            Self::Lesson(_) => "lesson",
            Self::Level(_) => "level",
        }
    }

    pub fn level(self) -> Option<&'static Level> {
        match self {
            Self::Lesson(_) => None,
            Self::Level(level) => Some(level),
        }
    }

    /// The index of its chapter.
    pub fn chapter(self) -> usize {
        let has_this = |chapter: &'static Chapter| chapter.stops().any(|stop| stop == self);
        chapters().iter().position(has_this).unwrap_or(0)
    }
}

impl Standing {
    pub fn has_done(&self, stop: Stop) -> bool {
        match stop {
            Stop::Lesson(name) => self.lessons.contains_key(name),
            Stop::Level(level) => self.climb.is_passed(level),
        }
    }

    /// The level that was played last, and any lesson that has been worked on since.
    pub fn last_stops(&self) -> [Option<Stop>; 2] {
        let level = self.last_level.as_deref().and_then(Level::named);
        [
            level.map(Stop::Level),
            self.last_lesson.as_deref().and_then(Stop::of_lesson),
        ]
    }

    /// The whole path in the order that it is to be done: a lesson that was left unfinished, and
    /// then on from the level that was played last. So a lesson taken out of turn skips nothing.
    fn onward(&self) -> impl Iterator<Item = Stop> + use<> {
        let [level, lesson] = self.last_stops();
        let from = stops().position(|stop| Some(stop) == level).unwrap_or(0);
        lesson
            .into_iter()
            .chain(stops().skip(from))
            .chain(stops().take(from))
    }

    /// The stops that are not done, the next one first.
    pub fn stops_to_do(&self) -> impl Iterator<Item = Stop> {
        self.onward().filter(|&stop| !self.has_done(stop))
    }

    /// Once every stop is done, this is the next level.
    pub fn next_stop(&self) -> Stop {
        let to_do = self.stops_to_do().next();
        to_do.unwrap_or_else(|| Stop::Level(self.next_level()))
    }

    /// The first level that is not passed, or else the first with a star still to win.
    pub fn next_level(&self) -> &'static Level {
        let levels = self.onward().filter_map(Stop::level);
        let urgency = |level: &&Level| {
            let climb = &self.climb;
            (climb.is_passed(level), climb.stars(level) == MAX_STARS)
        };
        levels.min_by_key(urgency).expect("the path has a level")
    }

    pub fn next_lesson(&self) -> Option<&'static Lesson> {
        self.stops_to_do().find_map(|stop| match stop {
            Stop::Lesson(name) => Some(lesson(name)),
            Stop::Level(_) => None,
        })
    }

    /// What follows `stop`. A level can be played for more stars, but a finished lesson is passed over.
    pub fn stop_after(&self, stop: Stop) -> Option<Stop> {
        let mut later = stops().skip_while(|&other| other != stop).skip(1);
        later.find(|&next| next.level().is_some() || !self.has_done(next))
    }
}

#[cfg(test)]
mod tests {
    use jiff::tz::TimeZone;

    use super::*;
    use crate::learn::Record;
    use crate::learn::ladder::{RUN, levels};

    fn finish(standing: &mut Standing, stop: Stop, stars: usize) {
        for _ in 0..RUN {
            standing.note(&match stop {
                Stop::Lesson(name) => Record::Lesson {
                    at: 0,
                    id: name.into(),
                },
                Stop::Level(level) => Record::Level {
                    at: 0,
                    id: level.id.clone(),
                    stars,
                },
            });
        }
    }

    #[test]
    fn the_path_has_each_level_once_in_its_chapter_and_the_lessons_in_teaching_order() {
        let mut numbers = Vec::from_iter(stops().filter_map(Stop::level).map(|it| it.number));
        numbers.sort_unstable();
        assert_eq!(numbers, Vec::from_iter(1..=levels().count()));
        assert!(levels().all(|level| Stop::Level(level).chapter() == level.chapter));

        let lessons = stops().filter(|stop| stop.level().is_none());
        assert_eq!(Vec::from_iter(lessons), Lesson::names().map(Stop::Lesson));
    }

    #[test]
    fn doing_the_next_thing_walks_the_whole_path_in_order() {
        let mut standing = Standing::of(&[], TimeZone::UTC);
        for stop in stops() {
            assert_eq!(standing.next_stop(), stop);
            finish(&mut standing, stop, MAX_STARS);
        }
    }

    #[test]
    fn a_lesson_that_is_taken_out_of_turn_skips_nothing() {
        let mut standing = Standing::of(&[], TimeZone::UTC);
        finish(&mut standing, Stop::Lesson("workshop"), 0);
        assert_eq!(standing.next_stop(), Stop::Lesson("mirror"));
    }

    #[test]
    fn from_the_end_the_next_stop_is_one_that_was_skipped_and_then_one_short_of_stars() {
        let mut standing = Standing::of(&[], TimeZone::UTC);
        let [skipped, short] = [7, 3].map(|it| Stop::Level(Level::numbered(it).unwrap()));
        for stop in stops().filter(|&stop| stop != skipped) {
            finish(&mut standing, stop, if stop == short { 2 } else { 99 });
        }
        assert_eq!(standing.next_stop(), skipped);
        finish(&mut standing, skipped, MAX_STARS);
        finish(&mut standing, Stop::Lesson("a teacher's own"), 0);
        assert_eq!(standing.next_stop(), short);
    }
}
