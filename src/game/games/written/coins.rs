//! Coin-turning games, whose rule lists the other coins that may turn with the head at `n`. They are
//! all to its left, so each head is a Nim pile, whose size follows from its place.

use std::cmp::Reverse;
use std::sync::{Arc, Mutex};

use super::clause::{Allowance, ClauseError, Part, Runner, Script};
use super::listing::{MoveCache, Weighed, some_of};
use super::parser::Results;
use super::{COINS, LONGEST_SUMMARY, examples, word};
use crate::game::figure::{Choice, Coins, Lane, PileView, Stretch, Strip, Track};
use crate::game::ruleset::{
    Figure, Goal, KeyWords, MoveWords, Moves, NimPile, Options, Profile, Target, Theory, Typed,
    ValueRequest, Values, Verb,
};
use crate::game::{IllegalMove, Places, Shape, Size, Subset};
use crate::lock::lock;
use crate::nimber::{Meter, Refusal, mex};
use crate::text::{list, shorten};

const PLACES: Places = Places {
    noun: "a place from 1 to 64",
    last: Subset::CAPACITY as u64,
};
/// There are few places, so each may take longer than a pile does.
const FOR_A_HEAD: Allowance = Allowance {
    steps: 5_000_000,
    in_words: "5,000,000 steps for one head",
};
/// What sorting and valuing one move counts as.
const STEPS_PER_MOVE: u64 = 12;
/// The most steps for all the heads of one rule, which take about a second.
const MAX_STEPS: u64 = 200_000_000;
/// How many of a meter's steps one of those counts as.
const METER_STEPS_PER_STEP: usize = 4;
/// How many of them take as long as the misère search takes over one move that it is given.
const STEPS_PER_SEARCHED_MOVE: u64 = 40;
/// A longer word is no row of coins, even one past the limit.
const LONGEST_SPELLING: usize = 1_000;

/// The words of a coin game that has a name.
#[derive(PartialEq)]
pub struct Named {
    pub word: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    /// What each head is worth.
    pub disguise: &'static str,
    /// Why a move that turns a head may still be illegal.
    pub limit: &'static str,
}

pub struct CoinRule {
    script: Script,
    named: Option<&'static Named>,
    cache: MoveCache<usize, Turns>,
    /// The value of a head on each coin, as far as they have been asked for.
    worths: Mutex<Arc<Worths>>,
}

impl PartialEq for CoinRule {
    fn eq(&self, other: &Self) -> bool {
        (&self.script, self.named) == (&other.script, other.named)
    }
}

/// The moves that turn one head.
struct Turns {
    /// Each set has the head in it. The smaller sets come first, and none is repeated.
    sets: Vec<Subset>,
    /// The steps that listing them took.
    steps: u64,
}

impl Weighed for Turns {
    fn bytes(&self) -> usize {
        size_of_val(&self.sets[..])
    }
}

fn order(coins: &Subset) -> (usize, Subset) {
    (coins.len(), *coins)
}

impl Turns {
    fn contains(&self, coins: Subset) -> bool {
        self.sets
            .binary_search_by_key(&order(&coins), order)
            .is_ok()
    }

    /// Whether choosing a move's leftmost coin is enough to say which move it is.
    fn differ_at_the_left(&self) -> bool {
        let ends: Subset = self.sets.iter().filter_map(|it| it.lowest()).collect();
        ends.len() == self.sets.len()
    }

    /// The move that keeps nearest to the head, of those that turn all the `picked` coins. That is
    /// those coins alone, if they make a move.
    fn filled_out(&self, picked: Subset) -> Option<Subset> {
        if self.contains(picked) {
            return Some(picked);
        }
        let moves = self
            .sets
            .iter()
            .copied()
            .filter(|&coins| (picked - coins).is_empty());
        moves.max_by_key(|&coins| (coins.lowest(), Reverse(coins.len()), coins))
    }
}

impl CoinRule {
    pub fn new(script: Script, named: Option<&'static Named>) -> Self {
        Self {
            script,
            named,
            cache: MoveCache::new(),
            worths: Mutex::default(),
        }
    }

    /// The error says why the rule is refused.
    fn turns(&self, head: usize) -> Result<Arc<Turns>, String> {
        self.cache.get_or(&head, || {
            let mut sets = Vec::new();
            let note = |others: &[i64]| {
                if !others.contains(&0) {
                    sets.push(turning_with(head, others)?);
                }
                Ok(())
            };
            let runner = &mut Runner::new(FOR_A_HEAD);
            let steps = self.script.run(&[place(head)], runner, note)?;
            let steps = steps + STEPS_PER_MOVE * sets.len() as u64;
            sets.sort_unstable_by_key(order);
            sets.dedup();
            sets.shrink_to_fit();
            Ok(Turns { sets, steps })
        })
    }

    /// A head at which the rule fails has no move. The solver refuses it, and `check` says why.
    fn sets(&self, head: usize) -> impl Iterator<Item = Subset> + use<> {
        let turns = self.turns(head).ok();
        (0..).map_while(move |index: usize| turns.as_ref()?.sets.get(index).copied())
    }

    /// The worths of at least the coins up to the last head of `pile`. `spend` hears of the steps
    /// that each new one takes.
    fn worths(
        &self,
        pile: &Size,
        mut spend: impl FnMut(u64) -> Result<(), Refusal>,
    ) -> Result<Arc<Worths>, Refusal> {
        let mut worths = lock(&self.worths).clone();
        for head in worths.by_coin.len()..pile.list().last().map_or(0, |&last| last as usize) {
            let turns = self.turns(head).map_err(Refusal::OutOfReach)?;
            let steps = worths.steps + turns.steps;
            if steps > MAX_STEPS {
                return Err(Refusal::OutOfReach(format!(
                    "at n = {}, this rule is past the limit of 200,000,000 steps for all its \
                     heads; try a shorter row",
                    place(head)
                )));
            }
            let others = turns.sets.iter().map(|&coins| coins - Subset::only(head));
            let worth = mex(others.map(|coins| worths.of(coins)));
            let by_coin = [&worths.by_coin[..], &[worth]].concat();
            worths = Arc::new(Worths { by_coin, steps });
            *lock(&self.worths) = worths.clone();
            spend(turns.steps)?;
        }
        Ok(worths)
    }

    /// Each head's place and value. There are none if the rule is refused for this pile.
    fn heads_and_worths(&self, pile: &Size) -> Vec<(u64, u64)> {
        let Ok(worths) = self.worths(pile, |_| Ok(())) else {
            return Vec::new();
        };
        Vec::from_iter(
            heads(pile)
                .iter()
                .map(|coin| (place(coin), worths.by_coin[coin])),
        )
    }

    fn turns_runs(&self) -> bool {
        let mut parts = self.script.clauses.iter().flat_map(|it| &it.parts);
        parts.any(|part| matches!(part, Part::Range(..)))
    }

    /// "coins 5 and 2", with the head first, as a player picks it.
    fn name(&self, coins: Subset) -> String {
        let places = Vec::from_iter(coins.iter().map(place));
        match places[..] {
            [head] => format!("coin {head}"),
            [first, .., head] if self.turns_runs() && head - first < places.len() as u64 => {
                format!("coins {first} to {head}")
            }
            _ => format!("coins {}", list(places.iter().rev(), "and")),
        }
    }
}

/// The head, and the coins at these places, which are 1 or more.
fn turning_with(head: usize, others: &[i64]) -> Result<Subset, ClauseError> {
    let mut coins = Subset::only(head);
    for &other in others {
        let fault = match other as u64 - 1 {
            coin if coin >= head as u64 => ", but every other coin must be left of the head at n",
            coin if coins.contains(coin as usize) => " twice",
            coin => {
                coins = coins | Subset::only(coin as usize);
                continue;
            }
        };
        return Err(ClauseError::forbidden(format!("turns coin {other}{fault}")));
    }
    Ok(coins)
}

fn place(coin: usize) -> u64 {
    coin as u64 + 1
}

fn heads(pile: &Size) -> Subset {
    pile.list()
        .iter()
        .map(|&place| place as usize - 1)
        .collect()
}

fn after_turning(from: &Size, coins: Subset) -> Size {
    Size::many((heads(from) ^ coins).iter().map(place))
}

fn turned(from: &Size, to: &Size) -> Subset {
    heads(from) ^ heads(to)
}

/// The value of a head on each coin, from the left.
#[derive(Debug, Default, Clone)]
struct Worths {
    by_coin: Vec<u64>,
    /// The steps that finding them took.
    steps: u64,
}

impl Worths {
    fn of(&self, coins: Subset) -> u64 {
        coins.iter().fold(0, |sum, coin| sum ^ self.by_coin[coin])
    }
}

impl Values for Worths {
    fn value(&self, pile: &Size) -> Option<u64> {
        let is_covered = pile.list().last() <= Some(&(self.by_coin.len() as u64));
        is_covered.then(|| self.of(heads(pile)))
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.by_coin[..])
    }
}

impl Theory for CoinRule {
    fn values(&self, wanted: ValueRequest, meter: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        let lasts = wanted.piles.iter().filter_map(|pile| pile.list().last());
        let furthest = Size::many(lasts.max().copied());
        let spend = |steps: u64| meter.spend(METER_STEPS_PER_STEP * steps as usize, 0);
        Ok(Box::new(Arc::unwrap_or_clone(
            self.worths(&furthest, spend)?,
        )))
    }

    fn disguise(&self) -> Option<&'static str> {
        let any = "Each head is a Nim pile. Its size is the value of that head on its own.";
        Some(self.named.map_or(any, |named| named.disguise))
    }

    fn nim_piles(&self, pile: &Size) -> Option<Vec<NimPile>> {
        let nim_pile = |(place, value)| NimPile {
            name: format!("coin {place}"),
            value,
        };
        Some(
            self.heads_and_worths(pile)
                .into_iter()
                .map(nim_pile)
                .collect(),
        )
    }

    /// Turning a coin either way XORs in its worth, so a move is judged without being made.
    fn winning_options<'a>(&'a self, from: &Size, target: Target<'a>) -> Option<Options<'a>> {
        let worths = target.values.as_given::<Worths>()?;
        let flipped = worths.of(heads(from)) ^ target.value;
        let turns = heads(from).iter().flat_map(|head| self.sets(head));
        let winning = turns
            .inspect(|_| target.effort.spend(1))
            .filter(|&coins| worths.of(coins) == flipped);
        let from = from.clone();
        let option = move |coins| after_turning(&from, coins);
        Some(Box::new(Vec::from_iter(winning).into_iter().map(option)))
    }

    /// A row can come to have a head at every place.
    fn move_cost(&self, from: &Size) -> usize {
        2 + from.list().last().map_or(0, |&place| place as usize / 4)
    }

    /// A head's moves may have to be listed again, and most of that work may give no move.
    fn listing_cost(&self, from: &Size) -> usize {
        let waste = |head: usize| {
            let turns = self.turns(head).ok()?;
            ((turns.steps / STEPS_PER_SEARCHED_MOVE) as usize).checked_sub(turns.sets.len())
        };
        let heads = heads(from).iter().filter(|_| self.has_doubtful_moves());
        heads.filter_map(waste).sum()
    }

    fn has_doubtful_moves(&self) -> bool {
        self.named.is_none()
    }
}

impl Moves for CoinRule {
    fn profile(&self) -> Profile {
        let source = &self.script.source;
        let Some(named) = self.named else {
            let summary = format!(
                "Turn over a coin that shows heads (H), at place n, along with these coins: {}.",
                shorten(source, LONGEST_SUMMARY)
            );
            let text = self.source().unwrap_or_default();
            return examples::profile(word(Results::Coins, source), &text, summary);
        };
        Profile {
            word: named.word.into(),
            title: named.title.into(),
            summary: named.summary.into(),
            goal: Goal::LastMove,
        }
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Places(PLACES)
    }

    /// A row for which the rule is refused has no move, so no caller can pass the rule's limits.
    fn options(&self, from: &Size) -> Options<'_> {
        if self.has_doubtful_moves() && self.worths(from, |_| Ok(())).is_err() {
            return Box::new(std::iter::empty());
        }
        let from = from.clone();
        let turns = heads(&from).iter().flat_map(|head| self.sets(head));
        Box::new(turns.map(move |coins| after_turning(&from, coins)))
    }

    fn check(&self, from: &Size, to: &Size) -> Result<(), IllegalMove> {
        let forbidden = |reason: &str| Err(IllegalMove::Forbidden(reason.into()));
        let coins = turned(from, to);
        let Some(head) = coins.highest() else {
            return forbidden("a move must turn a coin over");
        };
        if !heads(from).contains(head) {
            return forbidden("the rightmost coin that you turn must go from heads to tails");
        }
        let turns = self.turns(head).map_err(IllegalMove::Forbidden)?;
        match (&turns.sets[..], self.named) {
            _ if turns.contains(coins) => Ok(()),
            (_, Some(named)) => forbidden(named.limit),
            ([], None) => forbidden(&format!("the head at {} has no move", place(head))),
            (sets, None) => {
                let name = |coins: &Subset| {
                    Shape::Places(PLACES).name(&Size::many(coins.iter().map(place)))
                };
                let (head, sets) = (place(head), some_of(sets, name));
                forbidden(&format!(
                    "a move from the head at {head} may turn only the coins {sets}"
                ))
            }
        }
    }

    fn shorthand(&self, from: &Size, place: u64) -> Result<Size, IllegalMove> {
        if !from.list().contains(&place) {
            let reason = format!("coin {place} does not show heads");
            return Err(IllegalMove::Forbidden(reason));
        }
        Ok(after_turning(from, Subset::only(place as usize - 1)))
    }

    fn describe(&self, _pile: usize, from: &Size, to: &Size) -> MoveWords {
        MoveWords::alone(Verb::TurnOver, self.name(turned(from, to)))
    }

    fn chips(&self, _pile: &Size) -> u64 {
        0
    }

    fn bytes(&self) -> usize {
        self.script.bytes()
    }

    fn source(&self) -> Option<String> {
        let source = &self.script.source;
        self.named.is_none().then(|| format!("{COINS}: {source}"))
    }

    fn read_word(&self, word: &str) -> Option<Vec<u64>> {
        if !(1..=LONGEST_SPELLING).contains(&word.len()) {
            return None;
        }
        let mut heads = Vec::new();
        for (place, side) in (1..).zip(word.chars()) {
            match side {
                'H' | 'h' => heads.push(place),
                'T' | 't' => {}
                _ => return None,
            }
        }
        Some(heads)
    }
}

/// The choice of `coin`, if some move turns it along with the coins already `picked`.
fn choice(from: &Size, turns: &Turns, picked: Subset, coin: usize) -> Option<Choice> {
    let coins = turns.filled_out(picked | Subset::only(coin))?;
    Some(Choice::of_label(after_turning(from, coins), place(coin)))
}

/// A player picks a head, and then other coins. Where those are no legal move yet, the preview adds
/// the coins that would make one.
impl Figure for CoinRule {
    fn controls(&self) -> KeyWords {
        let (next, next_by) = match self.turns_runs() {
            true => ("more coins", " with ←"),
            false => ("another coin", " with ← or →"),
        };
        KeyWords {
            choice: &["coin"],
            verb: "turn over",
            typing: "Type the coin's number",
            typed: Typed::Arrow,
            next,
            next_by,
            ..KeyWords::ONE_CHOICE
        }
    }

    fn lane(&self, view: &PileView) -> Lane {
        let head = |(place, value)| Stretch {
            places: place..=place,
            value,
        };
        Lane::Strip(Strip {
            coins: Coins::Turning,
            length: view.start.list().last().copied().unwrap_or(1),
            now: view.now.list().into(),
            after: view.after().list().into(),
            nim_piles: self
                .heads_and_worths(view.now)
                .into_iter()
                .map(head)
                .collect(),
        })
    }

    fn tracks(&self, from: &Size) -> Vec<Track> {
        let of_head = |head: usize| choice(from, &*self.turns(head).ok()?, Subset::default(), head);
        vec![heads(from).iter().filter_map(of_head).collect()]
    }

    fn further_tracks(&self, from: &Size, steps: &[Choice]) -> Vec<Track> {
        let pick = |picked: Subset, step: &Choice| match step.parts[..] {
            [] => picked | turned(from, &step.leaves),
            _ => picked | Subset::only(step.number as usize - 1),
        };
        let picked = steps.iter().fold(Subset::default(), pick);
        let Some((head, Ok(turns))) = picked.highest().map(|head| (head, self.turns(head))) else {
            return Vec::new();
        };
        let is_decided = picked.len() > 1 && turns.differ_at_the_left();
        let others = (0..head).filter(|&coin| !is_decided && !picked.contains(coin));
        vec![
            others
                .filter_map(|coin| choice(from, &turns, picked, coin))
                .collect(),
        ]
    }
}
