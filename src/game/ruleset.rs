//! The rules of play: the [`Rule`] that piles share, and all that the game behind it must say about
//! itself, which is its [`Moves`], its [`Theory`] and its [`Figure`].
//!
//! A method has a default only where that default is right for any game that leaves it alone.
//! Everything else must be decided, so a game that compiles has been asked every question.

use std::any::Any;
use std::fmt::{self, Debug};
use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::figure::{Choice, Handle, Lane, PilePicture, PileView, Track};
use super::{IllegalMove, ParseError, Shape, Size};
use crate::nimber::{Effort, Exceptions, Meter, Outcome, Pattern, Period, Refusal, Sequence};

/// The memory that any rule takes, with its title, its summary and its place in a map.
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
    /// The word's hash is kept, since a word can be kilobytes long and a million piles may share
    /// it.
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

    /// What one of its piles is called.
    pub(crate) fn noun(&self) -> &'static str {
        self.ruleset().controls().noun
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

    /// `to` as the rule lists it among its options, which may be as its mirror image.
    pub(crate) fn listed_form(&self, to: &Size) -> Size {
        match self.shape() {
            Shape::Count => to.shorter_row_first(),
            _ => to.clone(),
        }
    }

    /// About how much memory the rule takes.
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

/// Who wins when no move is left.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Convention {
    /// Whoever made the last move wins.
    #[default]
    Normal,
    /// Whoever made the last move loses.
    Misere,
}

impl Convention {
    pub(crate) fn flipped(self) -> Self {
        match self {
            Self::Normal => Self::Misere,
            Self::Misere => Self::Normal,
        }
    }
}

/// One game, with its parameters. Any comparable type that has the three traits is a ruleset.
pub trait Ruleset: Moves + Theory + Figure + Any + Send + Sync {
    /// Equal rule words do not make equal rules, since one path names two graphs if its file
    /// changes.
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<T: Moves + Theory + Figure + PartialEq + Any + Send + Sync> Ruleset for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

/// What a pile can become.
pub type Options<'a> = Box<dyn Iterator<Item = Size> + 'a>;

/// A rule in words.
pub struct Profile {
    /// The rule word, as printed. Reading it back gives the same rule.
    pub word: String,
    /// A short name for headings.
    pub title: String,
    /// How to move, in one sentence.
    pub summary: String,
    pub goal: Goal,
}

/// What the players are told to race for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// The game goes on until no chip is left.
    LastChip,
    LastMove,
}

/// A move in words, which can be told as an order or as news.
pub struct MoveWords {
    verb: Verb,
    /// All that follows the verb.
    rest: String,
    /// False for a game that is nearly always played alone, such as a staircase.
    names_its_pile: bool,
}

#[derive(Debug, Clone, Copy)]
pub enum Verb {
    Bite,
    Cut,
    Delete,
    KnockDown,
    Move,
    Slide,
    Split,
    Take,
    TurnOver,
}

impl Verb {
    /// The verb's plain form, and its past tense.
    fn forms(self) -> (&'static str, &'static str) {
        match self {
            Self::Bite => ("bite", "bit"),
            Self::Cut => ("cut", "cut"),
            Self::Delete => ("delete", "deleted"),
            Self::KnockDown => ("knock down", "knocked down"),
            Self::Move => ("move", "moved"),
            Self::Slide => ("slide", "slid"),
            Self::Split => ("split", "split"),
            Self::Take => ("take", "took"),
            Self::TurnOver => ("turn over", "turned over"),
        }
    }
}

impl MoveWords {
    /// Words that say which pile the move is in.
    pub fn in_a_pile(verb: Verb, rest: String) -> Self {
        Self {
            verb,
            rest,
            names_its_pile: true,
        }
    }

    /// Words for a game that is played alone. In a sum, the position adds which game it is.
    pub fn alone(verb: Verb, rest: String) -> Self {
        Self {
            names_its_pile: false,
            ..Self::in_a_pile(verb, rest)
        }
    }

    /// Says which game of a sum is meant, if the words do not yet. `pile` counts from 1.
    pub(super) fn in_a_sum(mut self, pile: usize) -> Self {
        if !self.names_its_pile {
            self.rest += &format!(" in game {pile}");
        }
        self
    }

    pub fn names_its_pile(&self) -> bool {
        self.names_its_pile
    }

    /// "take 2 from pile 1"
    pub fn order(&self) -> String {
        format!("{} {}", self.verb.forms().0, self.rest)
    }

    /// "took 2 from pile 1"
    pub fn past(&self) -> String {
        format!("{} {}", self.verb.forms().1, self.rest)
    }
}

/// A game's moves and their words. Every line of play must come to an end.
pub trait Moves {
    fn profile(&self) -> Profile;

    fn shape(&self) -> Shape<'_>;

    /// Every legal result, once each and in its [listed form](crate::game::Rule::listed_form).
    fn options(&self, from: &Size) -> Options<'_>;

    /// Accepts exactly those results whose listed form is an option, or says what is wrong.
    fn check(&self, from: &Size, to: &Size) -> Result<(), IllegalMove>;

    /// The move that is meant by one number after a pile's number, as in `2 3`. The caller checks
    /// that it is legal.
    fn shorthand(&self, from: &Size, number: u64) -> Result<Size, IllegalMove>;

    /// A legal move in words. `pile` counts from 1.
    fn describe(&self, pile: usize, from: &Size, to: &Size) -> MoveWords;

    /// The chips or pins in a pile. A move sends the ones that it takes to the tray.
    fn chips(&self, pile: &Size) -> u64;

    /// A note for the user about each thing that was skipped or guessed in reading the rule's file.
    fn notes(&self) -> &[String] {
        &[]
    }

    /// About how much memory the rule's own lists take, such as a graph's edges.
    fn bytes(&self) -> usize {
        0
    }

    /// The pile that the rule word names when no numbers follow it.
    fn default_pile(&self) -> Option<Size> {
        None
    }

    /// Fills in numbers that may be left out, and refuses what the shape allows but the game does
    /// not. It must leave the numbers of a valid pile as they are.
    fn complete(&self, _numbers: &mut Vec<u64>) -> Result<(), ParseError> {
        Ok(())
    }

    /// Drops any numbers that cannot stay without others, from a pile that was dealt or edited.
    fn settle(&self, _numbers: &mut Vec<u64>) {}

    /// The text of a rule that its user wrote, as the editor has it.
    fn source(&self) -> Option<String> {
        None
    }

    /// What each of a pile's numbers is called, in a rule that names them.
    fn number_names(&self) -> &[String] {
        &[]
    }

    /// The numbers that a word after the rule word spells, in a game that has such a spelling.
    fn read_word(&self, _word: &str) -> Option<Vec<u64>> {
        None
    }
}

pub trait Theory {
    /// The normal-play values of the wanted piles and of all that they can become, or a refusal. A
    /// value may be missing only for [`ValueUse::Alone`], or if [`Values::covers`] refuses its
    /// pile.
    fn values(&self, wanted: ValueRequest, meter: &mut Meter) -> Result<Box<dyn Values>, Refusal>;

    fn misere(&self) -> Misere {
        Misere::Wild
    }

    fn reasoning(&self) -> Reasoning {
        Reasoning::Values
    }

    /// Refuses at once, before any other work is done, a pile that [`Self::values`] cannot cover.
    fn check_limit(&self, _pile: &Size, _purpose: ValueUse) -> Result<(), Refusal> {
        Ok(())
    }

    /// Visits the independent games that a pile is the sum of. Only these are given values.
    fn for_each_piece(&self, pile: &Size, visit: &mut dyn FnMut(&Size)) {
        visit(pile);
    }

    /// For Nim in disguise: where its Nim piles are, in at most two lines of a screen.
    fn disguise(&self) -> Option<&'static str> {
        None
    }

    /// For Nim in disguise: the Nim piles that a pile equals in normal play. A Nim pile that
    /// survives a move keeps its name. In any other game, the Nim piles are the pieces.
    fn nim_piles(&self, _pile: &Size) -> Option<Vec<NimPile>> {
        None
    }

    /// The cost of working out a move, where a subtraction costs 1. Budgets count this.
    fn move_cost(&self, from: &Size) -> usize {
        match from {
            // Each option is a copy, which is hashed and may be kept.
            Size::Many(_) => 2 + from.len() / 2,
            Size::One(_) | Size::Two(..) => 1,
        }
    }

    /// The fixed cost of listing a pile's moves, in the units of [`Self::move_cost`].
    fn listing_cost(&self, _from: &Size) -> usize {
        0
    }

    /// Whether listing a pile's moves can be slow, or can fail. If so, nothing may rely on the
    /// moves until [`Self::values`] has shown that the rule fails at no reachable pile.
    fn has_doubtful_moves(&self) -> bool {
        false
    }

    /// The options that reach the target, for a pile with too many to try them all. If the iterator
    /// knows its exact length, they are counted without being made.
    fn winning_options<'a>(&'a self, _from: &Size, _target: Target<'a>) -> Option<Options<'a>> {
        None
    }

    /// A theory that decides one pile with nothing beside it, and needs no values.
    fn lone_theory(&self, _convention: Convention) -> Option<&dyn LoneTheory> {
        None
    }
}

/// What a game is asked to value.
#[derive(Clone, Copy)]
pub struct ValueRequest<'a> {
    pub piles: &'a [&'a Size],
    pub purpose: ValueUse,
    /// The values that this game gave before, for other piles. The game may extend or ignore them.
    pub known: Option<&'a dyn Values>,
}

impl<'a> ValueRequest<'a> {
    /// The known values, as the type that their game gave.
    pub fn known_as<T: Values>(self) -> Option<&'a T> {
        self.known?.as_given()
    }
}

/// Why values are wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ValueUse {
    /// The values decide a position.
    Sum,
    /// The values are only reported, because a [`LoneTheory`] decides.
    Alone,
    /// The values are listed. A period may be looked for in `look_ahead` of them.
    Table { look_ahead: usize },
}

impl ValueUse {
    pub fn look_ahead(self) -> usize {
        match self {
            Self::Sum | Self::Alone => 0,
            Self::Table { look_ahead } => look_ahead,
        }
    }
}

/// One rule's Grundy values.
pub trait Values: Any + Debug + Send + Sync {
    /// `None` for a piece that was not covered.
    fn value(&self, piece: &Size) -> Option<u64>;

    /// Whether a piece and all that it can become have values. A piece that never could is refused.
    fn covers(&self, piece: &Size) -> Result<bool, Refusal> {
        Ok(self.value(piece).is_some())
    }

    /// About how much memory the values take.
    fn bytes(&self) -> usize;

    /// An even number above the value of every option of this pile.
    fn ceiling(&self, _pile: &Size) -> Option<u64> {
        None
    }

    /// The period, if one is proved.
    fn period(&self) -> Option<Period> {
        None
    }

    /// A period that is seen, but not proved.
    fn pattern(&self) -> Option<Pattern> {
        None
    }
}

impl dyn Values {
    /// The values as the type that their game gave.
    pub fn as_given<T: Values>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }
}

impl Values for Sequence {
    fn value(&self, piece: &Size) -> Option<u64> {
        self.value(piece.number())
    }

    fn covers(&self, piece: &Size) -> Result<bool, Refusal> {
        self.covers(piece.number())
    }

    fn bytes(&self) -> usize {
        self.bytes()
    }

    fn ceiling(&self, _: &Size) -> Option<u64> {
        Some(self.ceiling())
    }

    fn period(&self) -> Option<Period> {
        self.period()
    }

    fn pattern(&self) -> Option<Pattern> {
        self.pattern()
    }
}

/// What decides a game's sums in misère play.
#[derive(Debug, Clone, Copy)]
pub enum Misere {
    /// The tame rule, in which a pile of value 0 or 1 is fickle.
    Tame,
    /// The tame rule, in which a pile of value 0 or 1 is fickle only if it passes a test.
    TameIf {
        is_small: fn(&Size) -> bool,
        /// The test, in words that can follow "until only 0s and 1s are left, and".
        proviso: &'static str,
    },
    /// A list of exceptions decides sums of this game alone. The game's piles must be counts.
    Exceptions(&'static Exceptions),
    /// Only a search decides, which is correct for any game.
    Wild,
}

/// How a verdict is best explained to a player.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reasoning {
    /// A pile is a count that is its own value, so its binary digits say it all.
    Binary,
    /// A pile is a count that only shrinks, so one pile is worked backward from 0.
    Backward,
    /// Each pile's value is found, and the values are XORed.
    Values,
    /// Only a search finds a pile's value, so the value explains nothing of a pile by itself.
    Search,
}

/// One of the Nim piles that a pile equals.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct NimPile {
    /// The part of the pile that this Nim pile stands for.
    pub name: String,
    pub value: u64,
}

/// What a move does to the Nim piles of a disguise.
pub struct Exchange {
    /// The last Nim pile that the move changes. Any others change because of this one.
    pub moved_in: NimPile,
    /// The values that replace `moved_in`: its new value, if it survives, and those of new piles.
    pub brought: Vec<u64>,
    /// The other piles that go, as when a second head is turned to tails.
    pub cancelled: Vec<u64>,
}

impl Exchange {
    pub fn between(before: &[NimPile], after: &[NimPile]) -> Option<Self> {
        let [was, is] = [before, after].map(FxHashSet::from_iter);
        let mut going = Vec::from_iter(before.iter().filter(|pile| !is.contains(pile)));
        let coming = after.iter().filter(|pile| !was.contains(pile));
        Some(Self {
            moved_in: going.pop()?.clone(),
            brought: coming.map(|pile| pile.value).collect(),
            cancelled: going.iter().map(|pile| pile.value).collect(),
        })
    }
}

/// What a winning move in one pile must do, when a formula decides the sum.
pub struct Target<'a> {
    /// The value that would cancel the rest of the sum. Under [`Misere::Tame`] a winning move may
    /// leave `value ^ 1` instead, and under [`Misere::Exceptions`] a listed sum of any value.
    pub value: u64,
    /// The game's own values, as it gave them.
    pub values: &'a dyn Values,
    /// Whether a legal option wins.
    pub wins: Rc<dyn Fn(&Size) -> bool + 'a>,
    /// A game counts here any options that it rules out without asking `wins`.
    pub effort: Effort,
}

/// A theory of one pile played alone. The game's moves must never split a pile.
pub trait LoneTheory {
    fn outcome(&self, pile: &Size, convention: Convention) -> Outcome;

    /// Every winning option, once each, perhaps among others that lose or are illegal.
    fn candidates(&self, pile: &Size, convention: Convention) -> Options<'_>;

    fn explain(&self, pile: &Size, convention: Convention) -> Explanation;

    /// Why a move that leaves this lost pile wins.
    fn justify(&self, left: &Size, convention: Convention) -> String;

    /// The modulus, if a list is judged by the count of 1s in each binary column.
    fn column_modulus(&self) -> Option<u64> {
        None
    }
}

/// A lone theory's words about one pile.
pub struct Explanation {
    /// What to think about, without the verdict.
    pub prompt: String,
    /// Why the verdict holds, without a move.
    pub why: String,
    /// Where to look for a winning move.
    pub hint: &'static str,
    pub lost_piles: Option<LostPiles>,
}

/// Some lost piles near one, and what they have in common.
pub struct LostPiles {
    pub names: String,
    pub pattern: &'static str,
}

/// The words for the keys that choose a move.
pub struct KeyWords {
    /// What a pile of this game is called, such as "row". Up and down choose one.
    pub noun: &'static str,
    /// What left and right choose first, such as "coin", in a game that has handles.
    pub handle: &'static str,
    /// What left and right choose, such as "pins", or a word for each of the two.
    pub choice: &'static [&'static str],
    /// What Enter does, such as "take".
    pub verb: &'static str,
    /// The help for the digits, such as "Type the amount".
    pub typing: &'static str,
    pub typed: Typed,
    /// What is picked next, in a move of several steps, such as "the square".
    pub next: &'static str,
    /// The keys that pick it, if they need saying: " with ↑ or ↓".
    pub next_by: &'static str,
    /// Whether a track starts at the right of the figure, as it does where chips are taken.
    pub runs_leftward: bool,
}

impl KeyWords {
    /// For a move that is one choice, in a game that is usually played alone.
    pub const ONE_CHOICE: Self = Self {
        noun: "game",
        handle: "",
        choice: &["choose"],
        verb: "move",
        typing: "Type the number",
        typed: Typed::Shorthand,
        next: "",
        next_by: "",
        runs_leftward: false,
    };
}

/// The form of typed move that plain mode teaches.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Typed {
    /// `2 3`
    Shorthand,
    /// `2 -> 3 4`
    Arrow,
}

pub trait Figure: Moves {
    fn controls(&self) -> KeyWords;

    fn lane(&self, view: &PileView) -> Lane;

    fn picture(&self, _view: &PileView) -> Option<PilePicture> {
        None
    }

    /// A few words above the lane, for what the player must know and it cannot show.
    fn remark(&self, _now: &Size) -> Option<String> {
        None
    }

    /// For plain mode: what a picture would show that the pile's numbers do not.
    /// `pile` counts from 1, and has a move.
    fn narrate(&self, _pile: usize, _now: &Size) -> Option<String> {
        None
    }

    /// The first choice of a move. A track may be empty.
    fn tracks(&self, from: &Size) -> Vec<Track>;

    /// One handle for each track, in a game where the player picks a thing and then its move.
    /// `pile` counts from 1.
    fn handles(&self, _pile: usize, _from: &Size) -> Vec<Handle> {
        Vec::new()
    }

    /// The choices that may follow `steps`, of which there is at least one. The player may also stop
    /// at the last. A step with no parts is a whole move, as a hint gives it.
    fn further_tracks(&self, _from: &Size, _steps: &[Choice]) -> Vec<Track> {
        Vec::new()
    }

    /// The move that is meant by a number typed on a track that has no choice with that number. The
    /// caller checks it, so that the player hears why it is illegal.
    fn typed_on_track(&self, from: &Size, _track: usize, number: u64) -> Result<Size, IllegalMove> {
        self.shorthand(from, number)
    }
}
