//! Octal games, Kayles among them: take neighbouring pins from a row, which may split it.

use super::{Entry, Family, Maker, ReadMode, Sample};
use crate::game::error::refuse;
use crate::game::ruleset::{Goal, Misere, Options, Profile, Target, Theory, ValueRequest, Values};
use crate::game::scan::{self, OPENERS, is_separator};
use crate::game::shared::heap::{self, Aim, Heap, Look};
use crate::game::shared::values;
use crate::game::{IllegalMove, ParseError, Rule, Size};
use crate::nimber::PileCount::{Even, Odd, One};
use crate::nimber::sparse_space::{self, Digit, Halves};
use crate::nimber::{Exceptions, Meter, Period, PileCount, Proof, Recurrence, Refusal, SizeGroup};
use crate::text::{join, list, quote, sentence, shorten};

pub const ENTRY: Entry = Entry {
    name: "octal",
    maker: Maker::Text {
        example: "octal:0.137",
        scan,
        in_books,
        make,
    },
    title: "Octal games",
    family: Family::Splitting,
    spellings: &["octal:0.137"],
    samples: &[
        Sample::new("octal:4.7", "5 8"),
        Sample::new("octal:0.137", "11"),
        Sample::new("octal:0.1(3)", "4 7"),
    ],
};

pub const KAYLES_ENTRY: Entry = Entry {
    name: "kayles",
    maker: Maker::Bare(|| Rule::new(Octal::named(Spelling::Kayles, &KAYLES_CODE))),
    title: "Kayles",
    family: Family::Splitting,
    spellings: &["kayles"],
    samples: &[Sample::new("kayles", "4 9")],
};

pub const DAWSON_ENTRY: Entry = Entry {
    name: "dawson",
    maker: Maker::Bare(|| Rule::new(Octal::named(Spelling::Dawson, &DAWSONS_CODE))),
    title: "Dawson's chess",
    family: Family::Splitting,
    spellings: &["dawson"],
    samples: &[Sample::new("dawson", "12")],
};

fn make(text: &str, _reading: ReadMode) -> Result<Rule, ParseError> {
    parse(text).map(Rule::new)
}

const MAX_DIGITS: usize = 32;
/// Books raise the point.
const POINTS: [char; 5] = ['.', '·', '•', '⋅', '∙'];

/// The digits in the brackets at the start of `text`, and what follows them.
fn bracketed(text: &str) -> Option<(&str, &str)> {
    let (inside, after) = text.strip_prefix('(')?.split_once(')')?;
    let is_digits = !inside.is_empty() && inside.chars().all(|c| c.is_ascii_digit());
    is_digits.then_some((inside, after))
}

/// In `octal:0.77(5)` and `octal:0.77(5)(3)` the brackets hold piles, since nothing else does.
fn scan(rest: &mut &str, reading: ReadMode) -> Result<String, ParseError> {
    let code = scan::list(rest)?;
    let Some((repeating, after)) = bracketed(rest) else {
        return Ok(code);
    };
    let next = after.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';'));
    let is_a_list = next.starts_with(OPENERS) && bracketed(next).is_none();
    let has_piles = next.starts_with(char::is_numeric) || is_a_list;
    if reading != ReadMode::Rule && !has_piles {
        return Ok(code);
    }
    *rest = after;
    Ok(format!("{code}({repeating})"))
}

/// Reads a code with no rule word before it. A code of zeros alone is a spreadsheet's way to write
/// 0.
fn in_books(line: &str) -> Option<(&str, &str)> {
    let digits = line
        .strip_prefix('0')
        .unwrap_or(line)
        .strip_prefix(POINTS)?;
    let after = digits.trim_start_matches(|c: char| c.is_digit(8));
    let after = bracketed(after).map_or(after, |(_, after)| after);
    let code = &line[..line.len() - after.len()];
    let is_whole_word = after.chars().next().is_none_or(is_separator);
    let allows_a_move = code.contains(|c| matches!(c, '1'..='7'));
    (is_whole_word && allows_a_move).then_some((code, after))
}

fn parse(code: &str) -> Result<Octal, ParseError> {
    let word = quote(&format!("octal:{code}"));
    let (lead, digits) = match code.split_once(POINTS) {
        Some(("" | "0", digits)) if !digits.is_empty() => ("0", digits),
        Some(("4", digits)) => ("4", digits),
        _ => refuse!(
            "{word} is not an octal code; write a 0 or a 4, a point and then digits, as in octal:0.137"
        ),
    };
    let in_brackets = digits.strip_suffix(')').and_then(|it| it.split_once('('));
    let (mut once, mut repeating) = in_brackets.unwrap_or((digits, ""));
    if let Some(bad) = once
        .chars()
        .chain(repeating.chars())
        .find(|c| !c.is_digit(8))
    {
        let bad = quote(&bad.to_string());
        refuse!("{word} has {bad}, but octal digits run from 0 to 7");
    }
    if repeating.chars().all(|c| c == '0') {
        repeating = "";
        once = match once.trim_end_matches('0') {
            "" => "0",
            significant => significant,
        };
    }
    if once.len() + repeating.len() > MAX_DIGITS {
        refuse!("{word} is past the limit of {MAX_DIGITS} digits");
    }
    let read = |digits: &str| digits.bytes().map(|digit| Digit(digit - b'0')).collect();
    Ok(Octal {
        spelling: Spelling::Code(match repeating {
            "" => format!("{lead}.{once}"),
            _ => format!("{lead}.{once}({repeating})"),
        }),
        digits: read(&format!("{lead}{once}")),
        repeating: read(repeating),
    })
}

const LONGEST_TITLE: usize = 30;
const KAYLES_CODE: [Digit; 3] = [Digit(0), Digit(7), Digit(7)];
const DAWSONS_CODE: [Digit; 4] = [Digit(0), Digit(1), Digit(3), Digit(7)];

#[derive(PartialEq)]
struct Octal {
    spelling: Spelling,
    /// The digit at index `k` governs taking `k`. The first is the one before the point.
    digits: Vec<Digit>,
    /// The digits that repeat without end after those. If there are any, one of them allows a move.
    repeating: Vec<Digit>,
}

/// How the rule is written. A named game and its code are different rules with the same moves.
#[derive(PartialEq)]
enum Spelling {
    Kayles,
    Dawson,
    Code(String),
}

impl Octal {
    fn named(spelling: Spelling, code: &[Digit]) -> Self {
        Self {
            spelling,
            digits: code.into(),
            repeating: Vec::new(),
        }
    }

    fn word(&self) -> String {
        match &self.spelling {
            Spelling::Kayles => KAYLES_ENTRY.name.into(),
            Spelling::Dawson => DAWSON_ENTRY.name.into(),
            Spelling::Code(code) => format!("octal:{code}"),
        }
    }

    fn has_code(&self, code: &[Digit]) -> bool {
        self.digits == code && self.repeating.is_empty()
    }

    fn allows_a_cut(&self) -> bool {
        self.digits[0].may_split()
    }

    /// The digit for each amount from 0, perhaps without end.
    fn code(&self) -> impl Iterator<Item = Digit> {
        let repeats = self.repeating.iter().cycle();
        self.digits.iter().chain(repeats).copied()
    }

    fn digit(&self, amount: u64) -> Digit {
        match amount.checked_sub(self.digits.len() as u64) {
            None => self.digits[amount as usize],
            Some(_) if self.repeating.is_empty() => Digit::NO_MOVE,
            Some(beyond) => self.repeating[(beyond % self.repeating.len() as u64) as usize],
        }
    }

    /// For each amount that could be taken from a row of `pins`: the pins left, and the amount's
    /// digit.
    fn rests(&self, pins: u64) -> impl Iterator<Item = (u64, Digit)> {
        // Repeating digits that can only take a whole row need not be gone through.
        let leaves_a_row = |digit: &Digit| digit.may_leave(1) || digit.may_split();
        let amounts = if self.repeating.iter().any(leaves_a_row) {
            pins
        } else {
            pins.min(self.digits.len() as u64)
        };
        let partial = (0..amounts).map(move |amount| (pins - amount, self.digit(amount)));
        partial.chain([(0, self.digit(pins))])
    }

    /// Each amount that can be taken, in words and with its digit, as far as the code is written.
    fn amounts(&self) -> impl Iterator<Item = (String, Digit)> {
        let round = self.repeating.len();
        let written = self.code().take(self.digits.len() + round).enumerate();
        let allowed = written
            .skip(1)
            .filter(|&(_, digit)| digit != Digit::NO_MOVE);
        allowed.map(move |(amount, digit)| match round {
            _ if amount < self.digits.len() => (amount.to_string(), digit),
            1 => (format!("{amount} or more"), digit),
            _ => (format!("{amount}, {}, ...", amount + round), digit),
        })
    }

    fn title(&self) -> String {
        match &self.spelling {
            Spelling::Kayles => KAYLES_ENTRY.title.into(),
            Spelling::Code(code) if !self.has_code(&DAWSONS_CODE) => {
                shorten(&format!("Octal {code}"), LONGEST_TITLE)
            }
            Spelling::Dawson | Spelling::Code(_) => DAWSON_ENTRY.title.into(),
        }
    }

    fn summary(&self) -> String {
        if self.spelling == Spelling::Kayles {
            return "Knock down one pin, or two pins that stand side by side.".into();
        }
        if self.has_code(&DAWSONS_CODE) {
            return "Pick one pin. It is knocked down, and so are the pins right next to it."
                .into();
        }
        let knock_down = |(amount, digit): (String, Digit)| match amount.as_str() {
            "1" => format!("knock down 1 pin {}", places(digit)),
            _ => format!("knock down {amount} neighbouring pins {}", places(digit)),
        };
        let split = self.allows_a_cut().then(|| "split a row in two".into());
        let ways = Vec::from_iter(split.into_iter().chain(self.amounts().map(knock_down)));
        match ways.len() {
            0 => "This rule allows no move.".into(),
            _ => sentence(join(ways, ", or ")),
        }
    }
}

/// Where a digit lets its amount be taken, in words.
fn places(digit: Digit) -> String {
    const BY_ROWS_LEFT: [&str; 3] = [
        "as a whole row",
        "from the end of a longer row",
        "from the middle",
    ];
    let allowed = (0..BY_ROWS_LEFT.len()).filter(|&rows| digit.may_leave(rows));
    match digit {
        Digit(7) => "anywhere".into(),
        _ => list(allowed.map(|rows| BY_ROWS_LEFT[rows]), "or"),
    }
}

/// The move that leaves `rest` pins in one row, if the digit allows it.
fn unsplit(rest: u64, digit: Digit) -> Option<Size> {
    digit.may_leave_unsplit(rest).then_some(Size::One(rest))
}

/// The moves that leave `rest` pins in two rows, with the left one growing up to the middle.
fn splits(rest: u64, digit: Digit) -> impl Iterator<Item = Size> {
    heap::splits(rest, if digit.may_split() { rest / 2 } else { 0 })
}

impl Heap for Octal {
    fn profile(&self) -> Profile {
        Profile {
            word: self.word(),
            title: self.title(),
            summary: self.summary(),
            goal: Goal::LastMove,
        }
    }

    fn look(&self) -> Look {
        if self.allows_a_cut() {
            Look::PinsOrCuts
        } else if self.has_code(&KAYLES_CODE) {
            Look::Pins(Aim::PinOrPair)
        } else if self.has_code(&DAWSONS_CODE) {
            Look::Pins(Aim::Middle)
        } else {
            Look::Pins(Aim::Run)
        }
    }

    fn options(&self, pins: u64) -> Options<'_> {
        let leaving = |(rest, digit)| unsplit(rest, digit).into_iter().chain(splits(rest, digit));
        Box::new(self.rests(pins).flat_map(leaving))
    }

    fn check(&self, pins: u64, to: &Size) -> Result<(), IllegalMove> {
        if self.allows_a_cut() && heap::is_a_cut(pins, to) {
            return Ok(());
        }
        let digit = self.digit(heap::amount_taken(pins, to)?);
        if digit == Digit::NO_MOVE {
            let mut amounts = list(self.amounts().map(|(amount, _)| amount), "or");
            if amounts.is_empty() {
                amounts = "nothing".into();
            }
            return Err(IllegalMove::WrongAmount(amounts));
        }
        let rows_left = to.iter().filter(|&row| row > 0).count();
        if !digit.may_leave(rows_left) {
            return Err(IllegalMove::WrongPlace(places(digit)));
        }
        Ok(())
    }
}

const LARGEST_PILE: usize = 1_000_000;
/// A code with no end gives a row a move for each of its pins, or for each pair if it splits.
const LARGEST_PILE_IF_ENDLESS: usize = 10_000;
const LARGEST_PILE_IF_ENDLESS_SPLITS: usize = 1_000;
/// The digits that a subtraction game's code is made of.
const SUBTRACTING: [Digit; 2] = [Digit(0), Digit(3)];

impl Theory for Octal {
    fn values(&self, wanted: ValueRequest, meter: &mut Meter) -> Result<Box<dyn Values>, Refusal> {
        Ok(values::sequence(self, &self.word(), wanted, meter)?)
    }

    fn misere(&self) -> Misere {
        let mut written = self.digits.iter().chain(&self.repeating);
        if self.has_code(&KAYLES_CODE) {
            Misere::Exceptions(&SIBERT_CONWAY)
        } else if written.all(|digit| SUBTRACTING.contains(digit)) {
            Misere::Tame
        } else {
            Misere::Wild
        }
    }

    fn winning_options<'a>(&'a self, from: &Size, target: Target<'a>) -> Option<Options<'a>> {
        let period = target.values.period()?;
        let winners = self.rests(from.number()).flat_map(move |(rest, digit)| {
            let wins = target.wins.clone();
            let whole = unsplit(rest, digit).filter(|option| wins(option));
            let split = recurring(splits(rest, digit), period, move |option| wins(option));
            whole.into_iter().chain(split)
        });
        Some(Box::new(winners))
    }
}

/// The splits that win. Once both rows are in the periodic part these recur with the period, so
/// a whole period without one means that there are no more.
fn recurring(
    splits: impl Iterator<Item = Size>,
    period: Period,
    wins: impl Fn(&Size) -> bool,
) -> impl Iterator<Item = Size> {
    let mut by_left_row = (1..).zip(splits);
    let mut latest = period.start as u64;
    std::iter::from_fn(move || {
        for (left, split) in &mut by_left_row {
            if left > latest + period.length as u64 {
                break;
            }
            if wins(&split) {
                latest = latest.max(left);
                return Some(split);
            }
        }
        None
    })
}

impl Recurrence for Octal {
    fn largest_pile(&self) -> usize {
        if self.repeating.iter().any(|digit| digit.may_split()) {
            LARGEST_PILE_IF_ENDLESS_SPLITS
        } else if self.repeating.is_empty() {
            LARGEST_PILE
        } else {
            LARGEST_PILE_IF_ENDLESS
        }
    }

    fn proof(&self) -> Option<Proof> {
        let most_taken = self.digits.len() - 1;
        let has_an_end = self.repeating.is_empty();
        has_an_end.then_some(Proof::GuySmith { most_taken })
    }

    fn extend(
        &self,
        values: &mut Vec<u16>,
        length: usize,
        meter: &mut Meter,
    ) -> Result<(), Refusal> {
        let digits = Vec::from_iter(self.code().take(length));
        sparse_space::extend(&digits, Halves::Any, values, length, meter)
    }
}

static SIBERT_CONWAY: Exceptions = Exceptions {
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
