//! A pile in its binary groups, and what a move does to each of its chips.

use crate::ai::explain::powers_of_two;

/// A chip's place in its pile.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ChipPlace {
    /// The size of its group, which is a power of two.
    pub group: u64,
    pub index: u64,
}

/// What a move does to a chip. A group that the pile has both before and after is not touched. The
/// largest group that goes is broken up to supply every new group, which together are smaller than it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Stays,
    Slides(ChipPlace),
    Leaves,
}

/// The places of a pile of `count`, from the largest group to the smallest.
pub fn chip_places(count: u64) -> impl Iterator<Item = ChipPlace> {
    powers_of_two(count).flat_map(|group| (0..group).map(move |index| ChipPlace { group, index }))
}

/// The group that supplies the new ones, if the pile changes.
pub fn broken_group(before: u64, after: u64) -> Option<u64> {
    powers_of_two(before ^ after).next()
}

/// The fate of each chip, in the order of [`chip_places`].
pub fn fates(before: u64, after: u64) -> impl Iterator<Item = (ChipPlace, Fate)> {
    let mut vacancies = chip_places(after & !before);
    chip_places(before).map(move |place| {
        let fate = if after & place.group != 0 {
            Fate::Stays
        } else {
            vacancies.next().map_or(Fate::Leaves, Fate::Slides)
        };
        (place, fate)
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
                for (place, fate) in fates(before, after) {
                    match fate {
                        Fate::Stays => filled.push(place),
                        Fate::Slides(to) => {
                            assert_eq!(Some(place.group), broken_group(before, after));
                            filled.push(to);
                        }
                        Fate::Leaves => {}
                    }
                }
                filled.sort_by_key(|place| (u64::MAX - place.group, place.index));
                assert_eq!(
                    filled,
                    Vec::from_iter(chip_places(after)),
                    "{before} to {after}"
                );
            }
        }
    }

    #[test]
    fn taking_a_groups_worth_of_chips_takes_just_that_group() {
        for before in 1..=64 {
            for group in powers_of_two(before) {
                for (place, fate) in fates(before, before - group) {
                    let expected = if place.group == group {
                        Fate::Leaves
                    } else {
                        Fate::Stays
                    };
                    assert_eq!(fate, expected, "{group} from {before}");
                }
            }
        }
    }
}
