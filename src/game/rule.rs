//! The handle to a game that its piles share.

use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::ruleset::{Profile, Ruleset};
use super::{Shape, Size};

/// What any rule takes, with its title, its summary and its place in a map.
const OVERHEAD_BYTES: usize = 600;

/// The rule that a pile is played by. Parse one from its rule word; clones are cheap.
///
/// ```
/// let rule: nimsum::game::Rule = "TAKE:3,1,2".parse()?;
/// assert_eq!(rule.to_string(), "take:1-3");
/// # Ok::<(), nimsum::game::ParseError>(())
/// ```
#[derive(Clone)]
pub struct Rule(Arc<Shared>);

struct Shared {
    profile: Profile,
    /// Kept because a word can be kilobytes long and a million piles may share it.
    hash: u64,
    ruleset: Box<dyn Ruleset>,
}

impl Rule {
    pub(crate) fn new(ruleset: impl Ruleset) -> Self {
        let profile = ruleset.profile();
        let hash = FxBuildHasher.hash_one(&profile.word);
        Self(Arc::new(Shared {
            profile,
            hash,
            ruleset: Box::new(ruleset),
        }))
    }

    pub(crate) fn ruleset(&self) -> &dyn Ruleset {
        self.0.ruleset.as_ref()
    }

    pub(crate) fn profile(&self) -> &Profile {
        &self.0.profile
    }

    pub(crate) fn shape(&self) -> Shape<'_> {
        self.ruleset().shape()
    }

    pub(crate) fn piles_left(&self, to: &Size) -> impl Iterator<Item = Size> + use<> {
        self.shape().piles_left(to)
    }

    /// The independent games that a pile is the sum of.
    pub(crate) fn pieces(&self, pile: &Size) -> Vec<Size> {
        let mut pieces = Vec::new();
        let mut keep = |piece: &Size| pieces.push(piece.clone());
        self.ruleset().for_each_piece(pile, &mut keep);
        pieces
    }

    /// The form in which the rule's options have `to`, which may be the mirror image of one.
    pub(crate) fn listed_form(&self, to: &Size) -> Size {
        match self.shape() {
            Shape::Count => to.shorter_row_first(),
            _ => to.clone(),
        }
    }

    /// About how much memory it takes.
    pub(crate) fn bytes(&self) -> usize {
        OVERHEAD_BYTES + self.profile().word.len() + self.ruleset().bytes()
    }

    pub(crate) fn title(&self) -> &str {
        &self.profile().title
    }

    /// The rule word, without its argument.
    pub(crate) fn name(&self) -> &str {
        let word = &self.profile().word;
        word.split_once(':').map_or(word, |(name, _)| name)
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        if Arc::ptr_eq(&self.0, &other.0) {
            return true;
        }
        self.profile().word == other.profile().word && self.ruleset().equals(other.ruleset())
    }
}

impl Eq for Rule {}

impl Hash for Rule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.profile().word)
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
