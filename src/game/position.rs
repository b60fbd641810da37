//! A position is a sum of piles under one convention, and a pile is a rule and a size.

use itertools::Itertools;

use super::error::refuse;
use super::figure::{Grouping, Lane, PilePicture, PileView};
use super::limits::{
    BOARD_COIN_MOVES, BOARD_MEMBERS, BOARD_MOVES, BOARD_PILES, LARGEST_BOARD_PILE, LARGEST_NUMBER,
    MAX_PILES, check_count,
};
use super::ruleset::{Goal, MoveWords, Options, Reasoning};
use super::shape::ShapeError;
use super::{Convention, IllegalMove, Move, ParseError, Rule, Shape, Size};
use crate::text::{join, quote};

/// One or more piles and a convention. It prints as the line of text that parses back to it.
///
/// ```
/// use nimsum::game::Position;
///
/// let position: Position = "Misère 3 + kayles (2, 7)".parse()?;
/// assert_eq!(position.to_string(), "misere nim 3 + kayles 2 7");
/// assert_eq!(position.moves().count(), 12);
/// # Ok::<(), nimsum::game::ParseError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Position {
    piles: Vec<Pile>,
    convention: Convention,
}

impl Position {
    /// The sum of `piles`.
    ///
    /// # Errors
    /// If there are no piles, or more than 1,000,000.
    pub fn new(piles: Vec<Pile>, convention: Convention) -> Result<Self, ParseError> {
        if piles.is_empty() {
            refuse!("a position needs at least one pile, as in '3 4 5'");
        }
        check_count(piles.len(), MAX_PILES)?;
        Ok(Self { piles, convention })
    }

    /// The piles, in order. An emptied pile keeps its place.
    pub fn piles(&self) -> &[Pile] {
        &self.piles
    }

    /// Who wins when no move is left.
    pub fn convention(&self) -> Convention {
        self.convention
    }

    /// The same piles under `convention`.
    #[must_use]
    pub fn with_convention(self, convention: Convention) -> Self {
        Self { convention, ..self }
    }

    /// Whether no move is left.
    pub fn is_over(&self) -> bool {
        !self.piles.iter().any(Pile::has_move)
    }

    /// Every legal move, lazily. Of a split and its mirror image, only one is listed.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        let piles = self.piles.iter().enumerate();
        piles.flat_map(|(index, pile)| pile.options().map(move |to| Move::new(index, to)))
    }

    /// Says whether a move is legal.
    ///
    /// # Errors
    /// The reason that it is not.
    pub fn check(&self, proposed: Move) -> Result<(), IllegalMove> {
        self.resolve(&proposed)?;
        Ok(())
    }

    /// The position that a move leads to. A split puts its parts in the place of one pile.
    ///
    /// # Errors
    /// The reason that the move is illegal.
    pub fn after(&self, proposed: Move) -> Result<Self, IllegalMove> {
        Ok(self.after_legal(&self.resolve(&proposed)?))
    }

    /// A move in words, such as "take 2 from pile 1".
    ///
    /// # Errors
    /// The reason that the move is illegal.
    pub fn describe(&self, proposed: Move) -> Result<String, IllegalMove> {
        Ok(self.words(&self.resolve(&proposed)?))
    }

    /// The chips and pins on the board.
    pub fn chips(&self) -> u128 {
        self.piles.iter().map(|pile| u128::from(pile.chips())).sum()
    }

    /// The piles, in runs that have the same rule.
    pub(crate) fn runs(&self) -> impl Iterator<Item = &[Pile]> {
        self.piles.chunk_by(|a, b| a.rule() == b.rule())
    }

    /// The piles that have a move.
    pub(crate) fn live_piles(&self) -> impl Iterator<Item = &Pile> {
        self.piles.iter().filter(|pile| pile.has_move())
    }

    /// Checks a move, and gives it in the form that its rule works with. Every move that the crate
    /// passes around by reference has come from here, or from a rule's own options.
    pub(crate) fn resolve(&self, proposed: &Move) -> Result<Move, IllegalMove> {
        let to = match self.piles.get(proposed.pile) {
            Some(pile) => pile.resolve(&proposed.to),
            None => Err(IllegalMove::NoSuchPile(self.piles.len())),
        };
        match to {
            Ok(to) => Ok(Move::new(proposed.pile, to)),
            Err(_) if self.is_over() => Err(IllegalMove::GameOver),
            Err(reason) => Err(reason),
        }
    }

    pub(crate) fn after_legal(&self, legal: &Move) -> Self {
        let mut next = self.clone();
        let left = self.piles[legal.pile].rule().piles_left(&legal.to);
        next.replace(legal.pile, 1, left);
        next
    }

    /// [`Self::describe`], for a move that is known to be legal.
    pub(crate) fn words(&self, legal: &Move) -> String {
        self.move_words(legal).order()
    }

    pub(crate) fn move_words(&self, legal: &Move) -> MoveWords {
        let pile = &self.piles[legal.pile];
        self.words_from(pile.rule(), pile.state(), legal)
    }

    /// The words for a move from the pile `from`, which is in this position or the one before.
    pub(super) fn words_from(&self, rule: &Rule, from: &Size, legal: &Move) -> MoveWords {
        let number = legal.pile + 1;
        let words = rule.ruleset().describe(number, from, &legal.to);
        match self.piles.len() {
            1 => words,
            _ => words.in_a_sum(number),
        }
    }

    /// How many chips or pins a legal move takes.
    pub(crate) fn taken_by(&self, legal: &Move) -> u64 {
        self.piles[legal.pile].taken_by(&legal.to)
    }

    /// The form in which [`Self::moves`] lists a legal move.
    pub(crate) fn listed_form(&self, legal: &Move) -> Move {
        let rule = self.piles[legal.pile].rule();
        Move::new(legal.pile, rule.listed_form(&legal.to))
    }

    /// Puts piles of the same rule in the place of the `count` piles from `index` on.
    pub(super) fn replace(
        &mut self,
        index: usize,
        count: usize,
        states: impl IntoIterator<Item = Size>,
    ) {
        let rule = self.piles[index].rule().clone();
        let piles = states
            .into_iter()
            .map(|state| Pile::from_size(rule.clone(), state));
        self.piles.splice(index..index + count, piles);
    }

    /// The rule, if every pile has the same one.
    pub(crate) fn only_rule(&self) -> Option<&Rule> {
        let first = self.piles.first()?.rule();
        let is_shared = self.piles.iter().all(|pile| pile.rule() == first);
        is_shared.then_some(first)
    }

    /// Whether each pile is its own value, so that the XOR can be read from the sizes.
    pub(crate) fn sizes_are_values(&self) -> bool {
        self.piles
            .iter()
            .all(|pile| pile.reasoning() == Reasoning::Binary)
    }

    /// Whether this is Nim in normal play, where the XOR of the sizes says who wins.
    pub(crate) fn is_plain_nim(&self) -> bool {
        self.sizes_are_values() && self.convention() == Convention::Normal
    }

    /// Says where the Nim piles are, if the position is one pile of Nim in disguise, in normal
    /// play.
    pub(crate) fn disguise(&self) -> Option<&'static str> {
        match (&self.piles[..], self.convention) {
            ([pile], Convention::Normal) => pile.disguise(),
            _ => None,
        }
    }

    /// Whether a pile's groups, or the Nim piles that it hides, show how to play this position.
    pub(crate) fn has_telling_groups(&self, pile: &Pile) -> bool {
        let is_normal = self.convention == Convention::Normal;
        let is_alone = self.piles.len() == 1;
        match pile.lane() {
            Lane::Chips(stacks) => stacks.iter().any(|stack| match stack.grouping {
                Grouping::Loose => false,
                Grouping::PowersOfTwo => is_alone || pile.reasoning() == Reasoning::Binary,
                Grouping::Runs { .. } => is_alone && is_normal,
            }),
            _ => is_normal && pile.disguise().is_some(),
        }
    }

    /// Refuses a position too large to start a game or a board from.
    pub(crate) fn fit_for_play(self) -> Result<Self, ParseError> {
        const ADVICE: &str = "'nimsum analyze' takes more";
        let count = self.piles.len();
        if count > BOARD_PILES {
            refuse!("{count} piles are past the limit of 20 on a board; {ADVICE}");
        }
        for pile in &self.piles {
            let shape = pile.rule().shape();
            match shape {
                Shape::List | Shape::Partition if pile.state().len() > BOARD_PILES => {
                    refuse!("a list is limited to 20 numbers on a board; {ADVICE}")
                }
                Shape::Places(_) if pile.state().len() > BOARD_MEMBERS => {
                    refuse!("a strip is limited to 64 coins on a board; {ADVICE}")
                }
                Shape::Set(members) if members.numbers.len() > BOARD_MEMBERS => {
                    refuse!("a drawing is limited to 64 edges on a board; {ADVICE}")
                }
                _ => {}
            }
            let is_large = pile
                .dimensions()
                .iter()
                .any(|&number| number > LARGEST_BOARD_PILE);
            if is_large && !matches!(shape, Shape::Vertex(_)) {
                let size = pile.size();
                refuse!("'{size}' is past the limit of 1,000 a pile on a board; {ADVICE}");
            }
            let has_over =
                |moves, size: &Size| pile.rule().ruleset().options(size).nth(moves).is_some();
            // A row of coins can come to have a head at every place up to its last.
            let full_row = || Size::many(1..=pile.state().iter().last().unwrap_or(0));
            match shape {
                Shape::Count | Shape::Tuple(_) if has_over(BOARD_MOVES, pile.state()) => {
                    let size = pile.name();
                    refuse!(
                        "a pile of {size} is past the limit of 20,000 moves on a board; {ADVICE}"
                    )
                }
                Shape::Places(_) if has_over(BOARD_COIN_MOVES, &full_row()) => {
                    refuse!(
                        "a row of coins is limited to 50,000 possible moves on a board; {ADVICE}"
                    )
                }
                _ => {}
            }
        }
        Ok(self)
    }

    pub(crate) fn title(&self) -> String {
        self.only_rule()
            .map_or("A sum of games", Rule::title)
            .into()
    }

    /// "last chip wins", or "last move" where a game can end with chips left.
    pub(crate) fn goal(&self) -> &'static str {
        match (self.ends_with_the_last_chip(), self.convention()) {
            (true, Convention::Normal) => "last chip wins",
            (true, Convention::Misere) => "last chip loses",
            (false, Convention::Normal) => "last move wins",
            (false, Convention::Misere) => "last move loses",
        }
    }

    /// The notes on what was skipped or guessed in reading the position's files, without repeats.
    pub(crate) fn notes(&self) -> Vec<&str> {
        let rulesets = self.runs().map(|piles| piles[0].rule().ruleset());
        let notes = rulesets.flat_map(|ruleset| ruleset.notes());
        notes.map(String::as_str).unique().collect()
    }

    /// How to move and how to win.
    pub(crate) fn rules_text(&self) -> String {
        let is_mixed = self.only_rule().is_none();
        let sentence = |pile: &Pile| {
            let profile = pile.rule().profile();
            if is_mixed {
                format!("{}: {}", profile.title, profile.summary)
            } else {
                profile.summary.clone()
            }
        };
        let moves = self.piles().iter().map(sentence).unique().join(" ");
        let fate = match self.convention() {
            Convention::Normal => "wins",
            Convention::Misere => "loses",
        };
        let ending = match self.ends_with_the_last_chip() {
            true => "takes the last chip",
            false => "makes the last move",
        };
        format!("{moves} Whoever {ending} {fate}.")
    }

    fn ends_with_the_last_chip(&self) -> bool {
        let is_cleared = |pile: &Pile| pile.rule().profile().goal == Goal::LastChip;
        self.piles().iter().all(is_cleared)
    }
}

/// One part of a position, such as a pile of chips, a row of pins, a pair, a token or a graph.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Pile {
    rule: Rule,
    size: Size,
}

impl Pile {
    /// A pile played by `rule`.
    ///
    /// # Errors
    /// If a number is above 10^18, or the size does not suit the rule.
    pub fn new(rule: Rule, size: Size) -> Result<Self, ParseError> {
        if size.iter().any(|number| number > LARGEST_NUMBER) {
            refuse!("'{size}' is past the limit of 10^18 for a pile");
        }
        Self::from_numbers(rule, size.iter().collect())
    }

    /// The pile that is written as `numbers` after the rule word.
    pub(crate) fn from_numbers(rule: Rule, mut numbers: Vec<u64>) -> Result<Self, ParseError> {
        rule.ruleset().complete(&mut numbers)?;
        Self::from_complete_numbers(rule, &numbers)
    }

    /// The pile for numbers that were dealt or edited, without any that the rule cannot keep.
    pub(crate) fn settled(rule: Rule, mut numbers: Vec<u64>) -> Result<Self, ParseError> {
        rule.ruleset().settle(&mut numbers);
        Self::from_numbers(rule, numbers)
    }

    /// The pile for numbers that the rule has already completed.
    pub(super) fn from_complete_numbers(rule: Rule, numbers: &[u64]) -> Result<Self, ParseError> {
        match rule.shape().read(numbers) {
            Ok(size) => Ok(Self { rule, size }),
            Err(error) => Err(explain(error, &rule, numbers)),
        }
    }

    /// The size must be one that the rule itself gave.
    pub(super) fn from_size(rule: Rule, size: Size) -> Self {
        Self { rule, size }
    }

    /// The rule that this pile is played by.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The pile's number, or numbers.
    pub fn size(&self) -> Size {
        self.size.clone()
    }

    /// The pile's numbers, as they are written in a position. In a graph whose vertices have names,
    /// they are the ranks of those names in alphabetical order, from 0.
    pub fn numbers(&self) -> Vec<u64> {
        self.size.iter().collect()
    }

    /// [`Self::size`], borrowed.
    pub(crate) fn state(&self) -> &Size {
        &self.size
    }

    /// The pile's name, for use inside a sentence.
    pub(crate) fn name(&self) -> String {
        self.rule.shape().name(&self.size)
    }

    pub(crate) fn dimensions(&self) -> Vec<u64> {
        self.rule.shape().dimensions(&self.size)
    }

    pub(crate) fn chips(&self) -> u64 {
        self.rule.ruleset().chips(&self.size)
    }

    /// The most chips or pins that one row of the pile could need to be drawn with.
    pub(crate) fn longest_row(&self) -> u64 {
        match self.rule.shape() {
            Shape::Tuple(_) => self.size.iter().fold(0, u64::max),
            _ => self.chips(),
        }
    }

    pub(crate) fn disguise(&self) -> Option<&'static str> {
        self.rule.ruleset().disguise()
    }

    pub(crate) fn reasoning(&self) -> Reasoning {
        self.rule.ruleset().reasoning()
    }

    pub(crate) fn options(&self) -> Options<'_> {
        self.rule.ruleset().options(&self.size)
    }

    pub(crate) fn has_move(&self) -> bool {
        self.options().next().is_some()
    }

    /// Whether `option` leaves this pile with no further move.
    pub(crate) fn is_ended_by(&self, option: &Size) -> bool {
        let ruleset = self.rule().ruleset();
        let mut left = self.rule.piles_left(option);
        left.all(|state| ruleset.options(&state).next().is_none())
    }

    pub(crate) fn check(&self, to: &Size) -> Result<(), IllegalMove> {
        self.rule.ruleset().check(&self.size, to)
    }

    /// How many chips or pins a legal move takes.
    pub(crate) fn taken_by(&self, legal: &Size) -> u64 {
        let ruleset = self.rule.ruleset();
        let left: u64 = self
            .rule
            .piles_left(legal)
            .map(|left| ruleset.chips(&left))
            .sum();
        self.chips() - left
    }

    /// `to` in the form that the rule's shape calls for, if a move may leave it.
    fn resolve(&self, to: &Size) -> Result<Size, IllegalMove> {
        let to = self.rule.shape().read_option(&Vec::from_iter(to.iter()))?;
        self.check(&to)?;
        Ok(to)
    }

    /// The pile's picture as it stands alone, with no move previewed.
    pub(crate) fn picture(&self) -> Option<PilePicture> {
        self.rule().ruleset().picture(&self.at_rest())
    }

    /// The pile's lane as it stands alone, with no move previewed.
    pub(crate) fn lane(&self) -> Lane {
        self.rule().ruleset().lane(&self.at_rest())
    }

    fn at_rest(&self) -> PileView<'_> {
        PileView {
            start: self.state(),
            now: self.state(),
            preview: None,
            others: Vec::new(),
        }
    }
}

fn explain(error: ShapeError, rule: &Rule, numbers: &[u64]) -> ParseError {
    let word = quote(&rule.to_string());
    ParseError::new(match error {
        ShapeError::WrongCount => {
            let numbers = quote(&join(numbers, " "));
            format!("{numbers} is the wrong count of numbers for one pile of {word}")
        }
        ShapeError::NotAMember(number, noun) => format!("'{number}' is not {noun} of {word}"),
        ShapeError::Repeated(member) => {
            format!("'{member}' is listed twice after {word}; for a sum, write the rule word again")
        }
        ShapeError::CapTooLarge => format!(
            "after {word}, the second number is the most that may be taken, so it cannot be more \
             than the first; for a sum, write the rule word again"
        ),
        ShapeError::LongList => format!("{word} is past the limit of 1,000,000 numbers"),
    })
}
