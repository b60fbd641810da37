//! Kayles, and the rows whose misère outcome is not their normal one (Sibert and Conway 1992).

use crate::nimber::PileCount::{self, Even, Odd, One};
use crate::nimber::sparse_space::Digit;
use crate::nimber::{Exceptions, SizeGroup};

pub const CODE: [Digit; 3] = [Digit(0), Digit(7), Digit(7)];

pub static SIBERT_CONWAY: Exceptions = Exceptions {
    game: "Kayles",
    authors: "Sibert and Conway",
    piles: "rows",
    sizes: [1, 4, 5, 9, 12, 17, 20, 25],
    families: &[
        &[rows(Even, &[5]), rows(Even, &[4, 1])],
        &[rows(Even, &[17, 12, 9]), rows(Even, &[20, 4, 1])],
        &[
            rows(One, &[25]),
            rows(Even, &[17, 12, 9]),
            rows(Odd, &[20, 4, 1]),
        ],
        &[rows(Odd, &[5]), rows(Odd, &[4, 1])],
        &[rows(Even, &[5]), rows(Odd, &[4, 1])],
        &[rows(Odd, &[9]), rows(Even, &[4, 1])],
        &[rows(One, &[12]), rows(Even, &[4, 1])],
        &[rows(Even, &[17, 12, 9]), rows(Odd, &[20, 4, 1])],
        &[rows(One, &[25]), rows(Odd, &[9]), rows(Odd, &[4, 1])],
    ],
};

const fn rows(count: PileCount, sizes: &'static [u64]) -> SizeGroup {
    SizeGroup { count, sizes }
}
