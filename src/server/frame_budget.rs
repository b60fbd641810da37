//! The optional frames of a whole class, which wait in one line so that keys never wait for them.

use std::sync::Mutex;
use std::time::Duration;

use crate::lock::lock;

pub struct FrameBudget {
    cells_per_second: f64,
    /// When the frames booked so far have had their time.
    free_at: Mutex<Duration>,
}

impl FrameBudget {
    pub fn new(cells_per_second: f64) -> Self {
        Self {
            cells_per_second,
            free_at: Mutex::default(),
        }
    }

    /// Returns when the frame may be drawn. Its work grows with its area.
    pub fn book(&self, cells: usize, now: Duration) -> Duration {
        let mut free_at = lock(&self.free_at);
        let turn = now.max(*free_at);
        *free_at = turn + Duration::from_secs_f64(cells as f64 / self.cells_per_second);
        turn
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::server::Limits;

    const FRAME_TIME: Duration = Duration::from_millis(33);

    /// The frames that each seat gets in a second, when all of them want every frame.
    fn frames_a_second(seats: usize, cells: usize) -> Vec<usize> {
        let budget = FrameBudget::new(Limits::default().optional_cells_per_second);
        let mut wanted_at = vec![Duration::ZERO; seats];
        let mut frames = vec![0; seats];
        loop {
            let seat = (0..seats).min_by_key(|&seat| wanted_at[seat]).unwrap();
            let turn = budget.book(cells, wanted_at[seat]);
            if turn >= Duration::from_secs(1) {
                return frames;
            }
            frames[seat] += 1;
            wanted_at[seat] = turn + FRAME_TIME;
        }
    }

    #[test]
    fn a_class_of_thirty_gets_every_frame() {
        assert!(
            frames_a_second(30, 80 * 24)
                .iter()
                .all(|&frames| frames >= 30)
        );
    }

    #[test]
    fn a_full_class_shares_the_frames_evenly_and_large_windows_cost_more() {
        let usual = frames_a_second(300, 80 * 24);
        assert!(usual.iter().all(|frames| (3..=4).contains(frames)));
        let large = frames_a_second(300, 160 * 48);
        assert!(large.iter().all(|&frames| frames <= 1));
    }
}
