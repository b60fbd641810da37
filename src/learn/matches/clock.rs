//! A match's time: what each turn took, each person's clock, and a level's par.

use std::time::Duration;

use super::{Forfeit, Match};
use crate::game::Player;
use crate::learn::ladder::{Attempt, MAX_STARS};
use crate::play::{Rival, Starter};

/// Time that has yet to be counted.
#[derive(Debug, Clone, Copy)]
pub(super) struct Thinking {
    /// The index in the conditions' `millis` that it belongs to.
    turn: usize,
    since: Duration,
}

impl Match {
    /// The time that a person has spent since it was last counted.
    fn uncounted(&self, now: Duration) -> Duration {
        self.thinking
            .map_or(Duration::ZERO, |it| now.saturating_sub(it.since))
    }

    /// Takes time in which nobody could see the game off the clock, unless another person is waiting.
    pub fn was_hidden_for(&mut self, time: Duration) {
        let is_waited_for = self.rival() == Rival::Human && self.contest().clock.is_some();
        if let Some(thinking) = self.thinking.as_mut().filter(|_| !is_waited_for) {
            thinking.since += time;
        }
    }

    /// Counts the time so far, and starts on the turn in hand. The next save keeps it.
    pub fn count_time(&mut self, now: Duration) {
        self.conditions.attempt = self.attempt(now);
        if let Some(Thinking { turn, .. }) = self.thinking {
            let spent = self.uncounted(now).as_millis() as u64;
            let millis = &mut self.conditions.millis;
            millis.resize(millis.len().max(turn + 1), 0);
            millis[turn] = millis[turn].saturating_add(spent);
        }
        let turn = self.you.map_or(0, |_| self.moves_made() + 1);
        self.thinking = self.on_the_clock().map(|_| Thinking { turn, since: now });
    }

    /// Counts the time so far, and returns whether that has lost the game. Call this before a move is taken.
    pub fn check_the_clock(&mut self, now: Duration) -> bool {
        self.count_time(now);
        let left = self
            .on_the_clock()
            .and_then(|side| self.time_left(side, now));
        if left == Some(Duration::ZERO) {
            self.give_up(Forfeit::OutOfTime);
        }
        left == Some(Duration::ZERO)
    }

    pub fn drop_the_clock(&mut self) {
        self.conditions.contest = self.contest().without_a_clock();
    }

    /// The time that went on choosing who starts, if somebody chose.
    pub fn time_to_choose(&self) -> Option<Duration> {
        let millis = self
            .conditions
            .millis
            .first()
            .filter(|_| self.conditions.starter == Starter::Ask);
        millis.map(|&it| Duration::from_millis(it))
    }

    /// The time that went on the move at this index, if a person made it.
    pub fn time_on(&self, index: usize) -> Option<Duration> {
        let is_computers = self
            .rival()
            .computer_moves(Player::after(index), self.you());
        let millis = self
            .conditions
            .millis
            .get(index + 1)
            .filter(|_| !is_computers);
        millis.map(|&it| Duration::from_millis(it))
    }

    /// `None` if there is no clock. The computer has none.
    pub fn time_left(&self, side: Player, now: Duration) -> Option<Duration> {
        let seconds = self
            .contest()
            .clock
            .filter(|_| !self.rival().computer_moves(side, self.you()))?;
        let moves = (side.index()..=self.moves_made())
            .step_by(2)
            .filter_map(|index| self.time_on(index));
        let choice = self.time_to_choose().filter(|_| side == self.chooser());
        let running = (self.on_the_clock() == Some(side)).then(|| self.uncounted(now));
        let spent = moves.chain(choice).chain(running);
        Some(spent.fold(
            Duration::from_secs(seconds.into()),
            Duration::saturating_sub,
        ))
    }

    /// What is left of a level's par time, while it can still earn a star.
    pub fn par_left(&self, now: Duration) -> Option<Duration> {
        let attempt = self.attempt(now).filter(|it| it.stars() == MAX_STARS)?;
        Some(self.conditions.level()?.par? - attempt.thought())
    }

    /// The first time after `now` at which a running clock, or a par time, shows another second.
    pub fn next_second(&self, now: Duration) -> Option<Duration> {
        let now = now.max(self.thinking?.since);
        let clock = self
            .time_left(self.on_the_clock()?, now)
            .filter(|left| !left.is_zero());
        let left = clock.or_else(|| self.par_left(now))?;
        Some(now + Duration::from_millis(u64::from(left.subsec_millis()) + 1))
    }

    /// The try at a level, as it would stand if this turn ended now.
    pub fn attempt(&self, now: Duration) -> Option<Attempt> {
        let mut attempt = self.conditions.attempt.clone()?;
        attempt.note_thought(self.uncounted(now));
        Some(attempt)
    }
}
