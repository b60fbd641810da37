//! Nim: take any number from one pile.

use crate::game::rule::{Family, Options, Rules};
use crate::game::{IllegalMove, Size};

pub struct Nim;

impl Rules for Nim {
    fn word(&self) -> String {
        "nim".into()
    }

    fn title(&self) -> String {
        "Nim".into()
    }

    fn summary(&self) -> String {
        "Take as many chips as you like from one pile.".into()
    }

    fn options(&self, from: Size) -> Options<'_> {
        Box::new((0..from.total()).rev().map(Size::One))
    }

    fn check(&self, from: Size, to: Size) -> Result<(), IllegalMove> {
        super::amount_taken_whole(from, to).map(drop)
    }

    fn family(&self) -> Family<'_> {
        Family::Nim
    }
}
