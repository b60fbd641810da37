//! Reads a position. Its grammar, in any letter case, is:
//!
//! - A position is terms, and perhaps `misere`. A term is a rule and its piles, or only piles of Nim.
//! - A rule is a rule word or its game's title, with any argument after a colon. `S(1,2)` and `0.137`
//!   are rules too, as books print them.
//! - A pile is numbers, or the names of vertices. A number is `12`, `12.0`, `1e6`, `0b101` or `0x1f`.
//!   `*3` is a pile of Nim, `none` an empty list, `THTTH` a row of coins, and `4x7` a bar.
//! - Between them stand spaces, quotes, brackets, `and`, `+`, `⊕`, `xor`, and at most one comma,
//!   semicolon, bar or dash. Words such as "heaps of" may come before a term's piles.
//! - `#` starts a comment.
//!
//! Anything else is refused, and so is what the grammar allows but could mean something else:
//! `1,500`, `011 100`, `(1) 3 4`, or a pair or a list that is cut in two.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{AND, MISERE, PILE_WORDS, XOR, is_rule_word, take_game, take_word, written_name};
use crate::game::error::{parse_error, refuse};
use crate::game::games::{self, Entry, Maker, REGISTRY, ReadMode, entry_named};
use crate::game::limits::{MAX_NUMBERS, MAX_PILES, check_count};
use crate::game::moves::NONE;
use crate::game::scan::{
    self, CLOSERS, OPENERS, PLUSES, could_be_thousands, is_separator, read_pile, take_while,
    to_ascii,
};
use crate::game::shared::cells::starts_a_comment;
use crate::game::shared::graph_file::Loader;
use crate::game::{Convention, Names, ParseError, Pile, Position, Rule, Shape};
use crate::text::{closest, join, list, quote};

const STARS: [char; 3] = ['*', '∗', '⋆'];
/// The most memory for one position's distinct rules and large drawings.
const MAX_RULE_BYTES: usize = 64_000_000;
/// Past this many rules, or [`MAX_RULE_BYTES`], the rules of earlier lines are forgotten.
const MAX_KEPT_RULES: usize = 500;

static NIM: LazyLock<Rule> = LazyLock::new(Rule::nim);

/// Reads positions, and makes each distinct rule once however often it is named.
pub struct Reader<'a> {
    loader: Loader<'a>,
    /// The key is the rule word and its argument.
    rules: FxHashMap<(&'static str, String), Rule>,
    kept_bytes: usize,
}

impl<'a> Reader<'a> {
    pub fn new(loader: Loader<'a>) -> Self {
        Self {
            loader,
            rules: FxHashMap::default(),
            kept_bytes: 0,
        }
    }

    pub fn position(&mut self, text: &str) -> Result<Position, ParseError> {
        let mut read = |text: &str| self.read(text, ReadMode::Position)?.into_position();
        read(text).map_err(|error| error.in_line(text, |offer| read(offer).is_ok()))
    }

    /// See [`Position::from_saved`].
    pub fn saved_position(&mut self, text: &str) -> Result<Position, ParseError> {
        self.read(text, ReadMode::Saved)?.into_position()
    }

    /// A rule word with no piles, and the convention if `misere` came with it.
    pub fn rule(&mut self, text: &str) -> Result<(Rule, Convention), ParseError> {
        let mut read = |text: &str| {
            let line = self.read(text, ReadMode::Rule)?;
            if line.term.word.is_empty() || !line.is_bare() {
                let (text, examples) = (quote(text), list(games::spellings(), "or"));
                refuse!(
                    "{text} is not a rule by itself; give one rule and no piles, such as {examples}"
                );
            }
            Ok((line.term.rule, line.convention))
        };
        read(text).map_err(|error| error.in_line(text, |offer| read(offer).is_ok()))
    }

    fn read<'t>(&mut self, text: &'t str, reading: ReadMode) -> Result<LineParser<'t>, ParseError> {
        if self.kept_bytes > MAX_RULE_BYTES || self.rules.len() > MAX_KEPT_RULES {
            *self = Self::new(self.loader);
        }
        let mut line = LineParser {
            text,
            rest: text,
            reading,
            convention: Convention::Normal,
            piles: Vec::new(),
            term: WrittenTerm::new(NIM.clone(), ""),
            open_brackets: 0,
            rule_bytes: 0,
        };
        while let Some(link) = line.take_link()? {
            let start = line.before().len();
            let taken = self.take_item(link, &mut line);
            taken.map_err(|error| error.at(start..line.before().len()))?;
        }
        Ok(line)
    }

    /// Takes a name, a rule, a word or a number. An offer in the error replaces all that was taken.
    fn take_item(&mut self, link: Separator, line: &mut LineParser) -> Result<(), ParseError> {
        let start = line.before().len();
        let is_a_word = line.rest.starts_with(char::is_alphabetic);
        let has_ended_a_term = is_a_word && !line.term.word.is_empty();
        if link == Separator::Close && line.term.numbers.len() == 1 && !has_ended_a_term {
            refuse!(
                "the number in brackets could be an exercise number; if it is, leave it out, and \
                 if it is a pile, leave out the brackets"
            );
        }
        if let Some(vertex) = line.take_name(link) {
            return line.term.push(vertex, &line.before()[start..], link);
        }
        // In the midst of piles, 0.5 is a fraction and not a game.
        let may_be_a_rule = is_a_word || link == Separator::Sum || line.term.is_nothing();
        let (entry, argument) = if may_be_a_rule && let Some(spelling) = line.take_book_spelling() {
            spelling
        } else if !is_a_word {
            return line.take_number(link);
        } else if let Some(entry) = take_game(&mut line.rest) {
            (entry, line.take_argument(entry)?)
        } else {
            return line.take_word(link);
        };
        let (rule, bytes) = self.make(entry, argument, line.reading)?;
        line.rule_bytes += bytes;
        if line.rule_bytes > MAX_RULE_BYTES {
            refuse!("this position's rules and drawings are past the limit of 64 MB");
        }
        line.start_term(rule, &line.before()[start..])
    }

    /// The rule, and the bytes that naming it adds to a position.
    fn make(
        &mut self,
        entry: &Entry,
        argument: String,
        reading: ReadMode,
    ) -> Result<(Rule, usize), ParseError> {
        let key = (entry.name, argument);
        if let Some(rule) = self.rules.get(&key) {
            // Each pile of a large drawing takes memory and time in proportion to the whole drawing.
            let bytes = match rule.shape() {
                Shape::Set(members) if !members.are_few() => size_of_val(&members.numbers[..]),
                _ => 0,
            };
            return Ok((rule.clone(), bytes));
        }
        let rule = match entry.maker {
            Maker::Bare(make) => make(),
            Maker::Text { make, .. } => make(&key.1, reading)?,
            Maker::File { make, .. } => make(&key.1, self.loader)?,
        };
        let bytes = rule.bytes() + key.1.len();
        self.kept_bytes += bytes;
        self.rules.insert(key, rule.clone());
        Ok((rule, bytes))
    }
}

/// A line as it is being read.
struct LineParser<'t> {
    text: &'t str,
    rest: &'t str,
    reading: ReadMode,
    convention: Convention,
    piles: Vec<Pile>,
    /// The last rule, and its numbers so far.
    term: WrittenTerm<'t>,
    open_brackets: usize,
    /// The memory taken by the rules that this line has made.
    rule_bytes: usize,
}

impl<'t> LineParser<'t> {
    fn before(&self) -> &'t str {
        &self.text[..self.text.len() - self.rest.len()]
    }

    fn is_bare(&self) -> bool {
        self.piles.is_empty() && self.term.is_bare()
    }

    fn start_term(&mut self, rule: Rule, word: &'t str) -> Result<(), ParseError> {
        std::mem::replace(&mut self.term, WrittenTerm::new(rule, word))
            .add_piles_to(&mut self.piles)
    }

    fn into_position(mut self) -> Result<Position, ParseError> {
        self.term.add_piles_to(&mut self.piles)?;
        Position::new(self.piles, self.convention)
    }

    /// Takes the separator before the next item. Returns `None` at the end of the line.
    fn take_link(&mut self) -> Result<Option<Separator>, ParseError> {
        let mut link = Separator::Space;
        // A mark at the very start has an empty cell before it, as a second mark does.
        let mut marks = usize::from(self.before().is_empty());
        while let Some(typed) = self.rest.chars().next() {
            let (before, mut after) = (self.before(), &self.rest[typed.len_utf8()..]);
            let is_at_a_name = || {
                self.term
                    .names()
                    .is_some_and(|it| it.take(&mut { self.rest }).is_some())
            };
            let found = match to_ascii(typed) {
                ' ' => Separator::Space,
                '0'..='9' => break,
                '"' if is_at_a_name() => break,
                '#' if starts_a_comment(before, self.rest) => {
                    after = after.trim_start_matches(|c| c != '\n');
                    Separator::Space
                }
                c @ (',' | ';' | '|' | '、') => {
                    marks += 1;
                    Separator::Mark(c)
                }
                '-' if !self.term.is_bare() && is_a_dash(before, after) => Separator::Dash {
                    is_spaced: after.starts_with(char::is_whitespace),
                },
                c if PLUSES.contains(&c) => Separator::Sum,
                c if OPENERS.contains(&c) => {
                    if after.trim_start().starts_with(CLOSERS) {
                        self.term.take_word(NONE);
                    }
                    self.open_brackets += 1;
                    Separator::Open
                }
                c if CLOSERS.contains(&c) && self.open_brackets > 0 => {
                    self.open_brackets -= 1;
                    Separator::Close
                }
                c if CLOSERS.contains(&c) => {
                    let place = quote(before.rsplit(' ').next().unwrap_or_default());
                    refuse!(
                        "the bracket after {place} was never opened; if that is an exercise \
                         number, leave it out"
                    );
                }
                c if is_separator(c) => Separator::Space,
                // Before a pile, as in `take:1,2 and 3`, these words would join other things.
                _ if !self.term.has_a_pile() || is_at_a_name() => break,
                _ => {
                    after = self.rest;
                    match scan::name(&mut after).to_lowercase().as_str() {
                        AND => Separator::And,
                        XOR => Separator::Sum,
                        _ => break,
                    }
                }
            };
            (link, self.rest) = (link.max(found), after);
        }
        if marks > 1 && !self.rest.is_empty() {
            let next = quote(self.rest);
            refuse!("there is an empty cell before {next}; write 0 for an empty pile");
        }
        Ok((!self.rest.is_empty()).then_some(link))
    }

    /// Takes a vertex's name, if one comes next.
    fn take_name(&mut self, link: Separator) -> Option<u64> {
        let mut after = self.rest;
        let vertex = self.term.names()?.take(&mut after)?;
        let typed = &self.rest[..self.rest.len() - after.len()];
        // Without its quotes, a rule word is a name only where a rule could not stand, or if it
        // lacks the colon that it needs.
        let starts_a_pile = |c: char| c.is_numeric() || OPENERS.contains(&c);
        let could_be_a_rule =
            link == Separator::Sum || after.trim_start().starts_with(starts_a_pile);
        let is_a_rule = match typed.split_once(':') {
            Some((word, _)) => is_rule_word(word),
            None => {
                could_be_a_rule
                    && entry_named(typed).is_some_and(|it| matches!(it.maker, Maker::Bare(_)))
            }
        };
        if is_a_rule || (typed.eq_ignore_ascii_case(NONE) && self.term.is_one_list()) {
            return None;
        }
        self.rest = after;
        Some(vertex)
    }

    fn take_book_spelling(&mut self) -> Option<(&'static Entry, String)> {
        REGISTRY.iter().find_map(|entry| {
            let Maker::Text { in_books, .. } = entry.maker else {
                return None;
            };
            let argument;
            (argument, self.rest) = in_books(self.rest)?;
            Some((entry, argument.into()))
        })
    }

    /// Takes what follows a rule word's colon.
    fn take_argument(&mut self, entry: &Entry) -> Result<String, ParseError> {
        let after_colon = self.rest.trim_start().strip_prefix(':');
        self.rest = after_colon.unwrap_or(self.rest);
        let has_one = after_colon.is_some_and(|after| !after.trim().is_empty());
        match entry.maker {
            Maker::Bare(_) => Ok(String::new()),
            Maker::Text { scan, .. } if has_one => scan(&mut self.rest, self.reading),
            Maker::File { .. } if has_one => scan::path(&mut self.rest),
            Maker::Text { example, .. } | Maker::File { example, .. } => {
                let word = entry.name;
                refuse!(
                    "'{word}' is incomplete without a colon and its details; write it as in {example}"
                )
            }
        }
    }

    /// Takes a word that names no rule.
    fn take_word(&mut self, link: Separator) -> Result<(), ParseError> {
        let whole = self.rest;
        let word = take_word(&mut self.rest);
        let lower = word.to_lowercase();
        let after_of = self.rest.strip_prefix(" of");
        let is_a_pile_word = |ending| PILE_WORDS.contains(&format!("{lower}{ending}").as_str());
        if MISERE.contains(&lower.as_str()) {
            self.convention = Convention::Misere;
        } else if is_a_pile_word("") || (after_of.is_some() && is_a_pile_word("s")) {
            self.rest = after_of.unwrap_or(self.rest);
            if !self.term.is_bare() && (link == Separator::Space || after_of.is_none()) {
                refuse!(
                    "a number before '{lower}' could be a count and not a size; give the sizes \
                     alone, as in '3 4 5'"
                );
            }
        } else if !self.term.take_word(word) {
            if link != Separator::Sum && self.term.names().is_some() {
                self.rest = whole;
                self.term.check_for_names(scan::name(&mut self.rest))?;
            }
            let joined = format!("4{lower}7");
            if self.term.rule.ruleset().read_word(&joined).is_some() {
                refuse!("'{lower}' must have no spaces around it, as in '{joined}'");
            }
            let names = || REGISTRY.iter().map(|entry| entry.name);
            return Err(parse_error!("{} is not a rule", quote(word))
                .offering(closest(&lower, names().chain(["misere"])).map(String::from))
                .or_hinting(format!("the rules are {}", list(names(), "and"))));
        }
        self.rest = self.rest.strip_prefix(':').unwrap_or(self.rest);
        Ok(())
    }

    fn take_number(&mut self, link: Separator) -> Result<(), ParseError> {
        // Straight after a plain number, a star could mean "times".
        let last_number = || {
            self.before()
                .trim_end()
                .trim_end_matches(char::is_alphanumeric)
        };
        if let Some(size) = self.rest.strip_prefix(STARS)
            && size.starts_with(char::is_numeric)
            && (link != Separator::Space || self.is_bare() || last_number().ends_with(STARS))
        {
            if self.term.rule != *NIM {
                self.start_term(NIM.clone(), "*")?;
            }
            self.rest = size;
        }
        check_for_thousands(self.before(), &mut self.rest)?;
        let typed = take_numeral(&mut self.rest);
        if self.term.is_bare() && self.term.take_word(typed) {
            return Ok(());
        }
        self.term.check_for_names(typed)?;
        self.term.push(read_pile(typed)?, typed, link)
    }
}

/// A dash joins two numbers, with a space on both sides or on neither. Any other is a minus sign.
fn is_a_dash(before: &str, after: &str) -> bool {
    before.trim_end().ends_with(char::is_alphanumeric)
        && after.trim_start().starts_with(char::is_numeric)
        && before.ends_with(char::is_whitespace) == after.starts_with(char::is_whitespace)
}

/// What comes before a word or a number. If there are several, the latest variant counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Separator {
    Space,
    Dash {
        is_spaced: bool,
    },
    /// A comma, a semicolon or a bar.
    Mark(char),
    And,
    Close,
    Open,
    /// `+`, `⊕` or `xor`.
    Sum,
}

/// A rule word and the numbers after it, before they are cut into piles.
struct WrittenTerm<'t> {
    rule: Rule,
    /// The rule as it was typed, which is empty for the piles of Nim that may start a line.
    word: &'t str,
    numbers: Vec<u64>,
    /// What stands between the first two numbers.
    first_link: Separator,
    /// The letters that have spelled the whole list, such as `none`. Coins may come one at a time.
    spelling: String,
}

impl<'t> WrittenTerm<'t> {
    fn new(rule: Rule, word: &'t str) -> Self {
        Self {
            rule,
            word,
            numbers: Vec::new(),
            first_link: Separator::Space,
            spelling: String::new(),
        }
    }

    /// Whether the term's numbers all belong to one pile.
    fn is_one_list(&self) -> bool {
        self.rule.shape().width().is_none()
    }

    fn is_bare(&self) -> bool {
        self.numbers.is_empty() && self.spelling.is_empty()
    }

    /// Whether the term has neither a rule word nor a pile.
    fn is_nothing(&self) -> bool {
        self.word.is_empty() && self.is_bare()
    }

    fn has_a_pile(&self) -> bool {
        !self.is_bare() || matches!(self.rule.shape(), Shape::Set(_))
    }

    fn names(&self) -> Option<&Names> {
        self.rule.shape().names()
    }

    /// Refuses a word or a number where only a vertex's name would do.
    fn check_for_names(&self, typed: &str) -> Result<(), ParseError> {
        let Some(names) = self.names() else {
            return Ok(());
        };
        let error = parse_error!("{} is not a vertex of {}", quote(typed), word(&self.rule));
        let meant = names.closest(typed).map(written_name);
        Err(error.offering(meant).or_hinting(names.some_of_them()))
    }

    /// Takes a word that spells all of the term's numbers. Returns `false` for any other word.
    fn take_word(&mut self, word: &str) -> bool {
        let spelling = format!("{}{word}", self.spelling);
        let is_none = self.is_one_list() && spelling.eq_ignore_ascii_case(NONE);
        let spelled = self.rule.ruleset().read_word(&spelling);
        match spelled.or(is_none.then(Vec::new)) {
            Some(numbers) if self.numbers.is_empty() || !self.spelling.is_empty() => {
                (self.numbers, self.spelling) = (numbers, spelling)
            }
            _ => return false,
        }
        true
    }

    /// Adds a number, unless there is a doubt about what it is, or about which pile it belongs to.
    fn push(&mut self, number: u64, typed: &str, link: Separator) -> Result<(), ParseError> {
        let count = self.numbers.len();
        if count == 1 {
            self.first_link = link;
        }
        let first = self.first_link;
        let ends_a_phrase = link == Separator::And && matches!(first, Separator::Mark(_));
        let width = self.rule.shape().width();
        let starts_a_tuple = width.is_some_and(|width| width > 1 && count.is_multiple_of(width));
        let is_uneven = count > 1 && link != first && !ends_a_phrase && !starts_a_tuple;
        let is_cut = link == Separator::Sum
            || (count > 0 && matches!(link, Separator::Open | Separator::Close));
        let has_a_dash = count > 0
            && [link, first]
                .iter()
                .any(|it| matches!(it, Separator::Dash { .. }));
        let fault = match width {
            _ if !self.spelling.is_empty() => "comes after the end of its list",
            None if is_cut || is_uneven || has_a_dash => {
                "could go on with the list, end a range or start a new pile; put only spaces between \
                 the numbers of a list, and write the rule word again for a new pile"
            }
            Some(width) if is_cut && !count.is_multiple_of(width) => {
                "could finish a pile or start another; write the numbers of each pile side by side"
            }
            _ if is_uneven
                && link != Separator::Sum
                && (has_a_dash || first == Separator::Open) =>
            {
                "is not separated as the piles before it are; put only spaces between piles, and leave out any numbering"
            }
            _ if self.word.starts_with(['0', '.']) && typed.contains('.') => {
                "and the octal code before it look like a list of decimals; write the rule word \
                 first, and each pile in plain digits"
            }
            _ if count == 1
                && link == Separator::Mark(',')
                && typed.contains("E+")
                && !typed.contains('.') =>
            {
                "could be the end of a number with a decimal comma; write each pile in plain digits"
            }
            _ => {
                self.numbers.push(number);
                return check_count(count + 1, MAX_NUMBERS);
            }
        };
        refuse!("{} {fault}", quote(typed))
    }

    fn add_piles_to(self, piles: &mut Vec<Pile>) -> Result<(), ParseError> {
        if self.is_nothing() {
            return Ok(());
        } else if !self.is_bare() {
            return add_piles(self.rule, self.numbers, piles);
        }
        let Some(size) = self.rule.ruleset().default_pile() else {
            let needed = match self.rule.shape() {
                Shape::Vertex(members) => members.noun,
                Shape::Places(_) => "a list of places, or 'none',",
                Shape::Tuple(_) => "the numbers of a pile",
                _ => "the size of a pile",
            };
            refuse!("{} needs {needed} after it", word(&self.rule));
        };
        piles.push(Pile::from_size(self.rule, size));
        check_count(piles.len(), MAX_PILES)
    }
}

/// Adds the piles that are written as these numbers after a rule word.
pub fn add_piles(
    rule: Rule,
    mut numbers: Vec<u64>,
    piles: &mut Vec<Pile>,
) -> Result<(), ParseError> {
    rule.ruleset().complete(&mut numbers)?;
    let count = numbers.len();
    match rule.shape().width() {
        None => piles.push(Pile::from_complete_numbers(rule, &numbers)?),
        Some(width) if !count.is_multiple_of(width) => {
            let word = word(&rule);
            let over = count % width;
            refuse!(
                "{word} takes {width} numbers for each pile, but it was given {count}, which \
                 leaves {over} over"
            );
        }
        Some(width) => {
            piles.reserve(count / width);
            for numbers in numbers.chunks(width) {
                piles.push(Pile::from_complete_numbers(rule.clone(), numbers)?);
            }
        }
    }
    check_count(piles.len(), MAX_PILES)
}

fn word(rule: &Rule) -> String {
    quote(&rule.to_string())
}

/// A comma, and the spaces that typesetters and spreadsheets put inside a large number.
const THOUSANDS_MARKS: [char; 5] = [',', '，', '\u{a0}', '\u{202f}', '\u{2009}'];

/// Takes what stands where a number belongs. A sign belongs to it at its start, or beside an exponent,
/// so that `5E+00` is read and `1e9+7` is refused.
fn take_numeral<'t>(rest: &mut &'t str) -> &'t str {
    let whole = *rest;
    let (mut has_an_exponent, mut is_hex) = (false, false);
    let mut characters = whole.char_indices().skip(1);
    let end = characters.find(|&(_, c)| match to_ascii(c).to_ascii_lowercase() {
        '0'..='9' => false,
        ' ' => true,
        '+' | '-' => !has_an_exponent || is_hex,
        '#' => !whole.starts_with('#'),
        c => {
            has_an_exponent |= c == 'e';
            is_hex |= c == 'x';
            c == ',' || is_separator(c)
        }
    });
    let numeral;
    (numeral, *rest) = whole.split_at(end.map_or(whole.len(), |(at, _)| at));
    numeral
}

/// Refuses, and takes, a run such as `1,500` at the front of `rest`. Brackets around it make it a list.
fn check_for_thousands(before: &str, rest: &mut &str) -> Result<(), ParseError> {
    let after_digits = rest.trim_start_matches(char::is_numeric);
    let Some(mark) = after_digits
        .chars()
        .next()
        .filter(|c| THOUSANDS_MARKS.contains(c))
    else {
        return Ok(());
    };
    // A run is judged once, at its start.
    if before
        .strip_suffix(mark)
        .is_some_and(|it| it.ends_with(char::is_numeric))
    {
        return Ok(());
    }
    let mut after = *rest;
    let typed = take_while(&mut after, |c| c.is_numeric() || c == mark).trim_end_matches(mark);
    let (run, mark) = (
        String::from_iter(typed.chars().map(to_ascii)),
        to_ascii(mark),
    );
    let is_a_list = before.trim_end().ends_with(OPENERS) && after.trim_start().starts_with(CLOSERS);
    if is_a_list || !could_be_thousands(&run, mark) {
        return Ok(());
    }
    *rest = &rest[typed.len()..];
    let piles = run.split(mark).filter_map(|it| it.parse::<u64>().ok());
    Err(parse_error!("{} could be one pile or several", quote(&run))
        .offering([run.replace(mark, ""), join(piles, " ")])
        .or_hinting("write each pile as digits alone, with spaces between piles"))
}
