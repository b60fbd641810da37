//! Simulated solvers of rated puzzles, and the time that each puzzle takes to deal.

mod common;

use std::time::Duration;

use common::{percentile, report_ratio, time};
use nimsum::puzzle_simulation::Solver;

const FRAME: Duration = Duration::from_micros(16_667);
const SEEDS: u64 = 7;
const PUZZLES: usize = 500;
/// A rating is taken to have settled after this many puzzles.
const SETTLING: usize = 100;

fn main() {
    let first = time(|| Solver { slip: 0.0 }.solve(0, 0, |_| {}));
    report_ratio(
        "reading the recipes, and the first deal / a frame",
        first,
        FRAME,
        1.0,
    );
    let mut deals = Vec::new();
    for slip in [0.09, 0.045, 0.02] {
        let mut settled = Vec::new();
        for seed in 0..SEEDS {
            let tries = Solver { slip }.solve(PUZZLES, seed, |deal| deals.push(time(deal)));
            settled.extend_from_slice(&tries[SETTLING..]);
        }
        let rating = settled.iter().map(|it| it.rating as usize).sum::<usize>() / settled.len();
        let solved = settled.iter().filter(|it| it.correct).count() * 100 / settled.len();
        println!(
            "       a solver who slips at {slip} of its steps: rating {rating}, {solved}% solved"
        );
    }
    println!(
        "       the median of {} deals: {:.2?}",
        deals.len(),
        percentile(deals.clone(), 50)
    );
    let slowest = deals.into_iter().max().unwrap_or_default();
    report_ratio("the slowest deal / a frame", slowest, FRAME, 1.0);
}
