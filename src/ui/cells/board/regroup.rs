//! What a move does to a pile's groups: which chips stay, which slide and which are taken.
//!
//! A group that the pile has both before and after is not touched. The largest group that goes is
//! broken up, and supplies every new group, which together are always smaller than it.

use crate::ai::explain::powers_of_two;

/// A chip's place in its pile.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ChipPlace {
    /// The size of its group, which is a power of two.
    pub group: u64,
    pub index: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Stays,
    Slides(ChipPlace),
    Leaves,
}

/// The seats of a pile of `count`, from the largest group to the smallest.
fn seats(count: u64) -> impl Iterator<Item = ChipPlace> {
    powers_of_two(count).flat_map(|group| (0..group).map(move |index| ChipPlace { group, index }))
}

/// The group that supplies the new ones, if the pile changes.
pub fn broken_group(before: u64, after: u64) -> Option<u64> {
    powers_of_two(before ^ after).next()
}

/// The fate of each chip, in the order of [`seats`].
pub fn fates(before: u64, after: u64) -> impl Iterator<Item = (ChipPlace, Fate)> {
    let mut vacancies = seats(after & !before);
    seats(before).map(move |seat| {
        let fate = if after & seat.group != 0 {
            Fate::Stays
        } else {
            vacancies.next().map_or(Fate::Leaves, Fate::Slides)
        };
        (seat, fate)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chips_that_remain_fill_the_new_groups_exactly() {
        for before in 1..=64 {
            for after in 0..before {
                let mut filled = Vec::new();
                for (seat, fate) in fates(before, after) {
                    match fate {
                        Fate::Stays => filled.push(seat),
                        Fate::Slides(to) => {
                            assert_eq!(Some(seat.group), broken_group(before, after));
                            filled.push(to);
                        }
                        Fate::Leaves => {}
                    }
                }
                filled.sort_by_key(|seat| (u64::MAX - seat.group, seat.index));
                assert_eq!(filled, Vec::from_iter(seats(after)), "{before} to {after}");
            }
        }
    }

    /// The mouse's chip is the first of those after it, and it must be among those that go.
    #[test]
    fn the_chip_that_names_an_amount_is_taken() {
        for before in 1..=64 {
            for after in 0..before {
                let (_, fate) = fates(before, after).nth(after as usize).unwrap();
                assert_eq!(fate, Fate::Leaves, "{before} to {after}");
            }
        }
    }
}
