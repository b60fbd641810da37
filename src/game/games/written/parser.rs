//! Reads a rule. Its grammar is:
//!
//! - A rule is clauses, with `;` between them. It may begin by naming its numbers, as in `(a,b):`.
//! - A clause is a result, then any `for NAME in FIRST..LAST`, then perhaps `if CONDITION`.
//! - Where the numbers are named, a result is that many in brackets, with commas between them.
//! - Otherwise it is parts, with commas between them: `SIZE`, `FIRST..LAST` or `COUNT of SIZE`.
//!   For coins the parts are places, and there is `none` but no `of`.
//! - Those are expressions of whole numbers, names, brackets, [`FUNCTIONS`] and the
//!   operators of [`infix`], with `-` and `not` before an operand.
//!
//! Anything else is refused. So is whatever is passed to [`RuleParser::mark_ambiguous`], which has a
//! meaning, but not the one that it seems to have. An error offers only what means the same.

use std::iter::{once, repeat_n};
use std::ops::{Range, RangeInclusive};

use itertools::Itertools;
use winnow::ascii::{digit1, space0};
use winnow::combinator::{alt, iterator, opt, preceded};
use winnow::error::EmptyError;
use winnow::token::{any, one_of, take_while};
use winnow::{LocatingSlice, Parser};

use super::bounds::{Piles, is_always_negative};
use super::clause::{Clause, Loop, Part, Script};
use super::expression::{Binary, Expression, Unary};
use crate::game::games::ReadMode;
use crate::game::scan::to_ascii;
use crate::text::{join, list, quote};

const DEEPEST_NESTING: usize = 50;
const PILE: &str = "n";
const NUMBERS_NAMED: RangeInclusive<usize> = 2..=8;
const NO_FRACTION: &str =
    "/ rounds down, so it cannot make a fraction; divide last, as in n/2, n/k or 2*n/3";
/// `xor`, `of` and `none` may be names, since each is a keyword only in its own place.
const KEYWORDS: [&str; 6] = ["for", "in", "if", "and", "or", "not"];
const FUNCTIONS: [(&str, Function); 5] = [
    ("prime", Function::OfOne(Unary::Prime)),
    ("gcd", Function::OfSeveral(Binary::Gcd)),
    ("isqrt", Function::OfOne(Unary::Isqrt)),
    ("min", Function::OfSeveral(Binary::Min)),
    ("max", Function::OfSeveral(Binary::Max)),
];
/// What other languages and books write, and what a rule writes for exactly the same thing.
const FOREIGN: [(&str, &str); 10] = [
    ("=", "=="),
    ("=<", "<="),
    ("<>", "!="),
    ("&&", " and "),
    ("||", " or "),
    ("**", "^"),
    ("//", "/"),
    ("where", "if"),
    ("to", ".."),
    ("..=", ".."),
];

#[derive(Clone, Copy)]
enum Function {
    OfOne(Unary),
    OfSeveral(Binary),
}

fn function(word: &str) -> Option<Function> {
    let &(_, function) = FUNCTIONS.iter().find(|(name, _)| *name == word)?;
    Some(function)
}

/// The variants run from the loosest binding to the tightest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Or,
    And,
    Not,
    Comparison,
    BitOr,
    BitXor,
    BitAnd,
    Sum,
    Product,
    Sign,
    Power,
}

/// The operator, its precedence, and the least precedence of any operator in its right side.
fn infix(sign: &str) -> Option<(Binary, Precedence, Precedence)> {
    use Precedence::*;
    let comparison = |operator: Binary| (operator, Comparison, BitOr);
    Some(match sign {
        "or" => (Binary::Or, Or, And),
        "and" => (Binary::And, And, Not),
        "==" => comparison(Binary::Equal),
        "!=" | "≠" => comparison(Binary::Unequal),
        "<" => comparison(Binary::Less),
        "<=" | "≤" => comparison(Binary::AtMost),
        ">" => comparison(Binary::More),
        ">=" | "≥" => comparison(Binary::AtLeast),
        "|" => (Binary::BitOr, BitOr, BitXor),
        "xor" | "⊕" => (Binary::BitXor, BitXor, BitAnd),
        "&" => (Binary::BitAnd, BitAnd, Sum),
        "+" => (Binary::Add, Sum, Product),
        "-" => (Binary::Subtract, Sum, Product),
        "*" => (Binary::Multiply, Product, Sign),
        "/" => (Binary::Divide, Product, Sign),
        "%" => (Binary::Remainder, Product, Sign),
        "^" => (Binary::Power, Power, Sign),
        _ => return None,
    })
}

fn is_reserved(word: &str) -> bool {
    KEYWORDS.contains(&word) || function(word).is_some()
}

/// What a rule's results are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Results {
    /// What a pile becomes.
    Piles,
    /// The other coins that turn with a head.
    Coins,
}

/// `plain` is a rule's [`plain_form`].
pub fn script(plain: &str, results: Results, reading: ReadMode) -> Result<Script, RuleError> {
    let mut parser = RuleParser {
        text: plain,
        tokens: tokens(plain),
        next: 0,
        results,
        names: vec![PILE],
        width: 1,
        names_in_sight: 0,
        depth: 0,
        ambiguity: None,
    };
    parser.rule(reading).map_err(|error| error.placed_in(plain))
}

struct RuleParser<'t> {
    text: &'t str,
    tokens: Vec<RuleToken<'t>>,
    next: usize,
    results: Results,
    /// The pile's numbers, and then the name of each `for` in this clause.
    names: Vec<&'t str>,
    /// How many numbers the pile has.
    width: usize,
    /// A range may use only the names before its own.
    names_in_sight: usize,
    depth: usize,
    /// The ambiguity to report, if the rule has no error.
    ambiguity: Option<RuleError>,
}

impl<'t> RuleParser<'t> {
    fn rule(&mut self, reading: ReadMode) -> Result<Script, RuleError> {
        if self.results == Results::Piles && self.has_a_heading() {
            self.heading()?;
        }
        let mut clauses = vec![self.clause()?];
        while self.take(";") && self.peek().kind != TokenKind::End {
            clauses.push(self.clause()?);
        }
        // The rule of a saved game must open as it was played.
        let ambiguity = self.ambiguity.take().filter(|_| reading != ReadMode::Saved);
        let script = Script {
            source: join(self.text.split_whitespace(), " "),
            names: Vec::from_iter(self.names[..self.width].iter().map(|&name| name.into())),
            clauses,
        };
        ambiguity.map_or(Ok(script), Err)
    }

    /// A heading has a colon after it. Names in brackets are one too, whatever follows them, unless
    /// a `for` does.
    fn has_a_heading(&self) -> bool {
        let texts = Vec::from_iter(self.tokens.iter().map(|token| token.text));
        texts.contains(&":")
            || matches!(texts[..], ["(", _, ",", _, ")", next, ..] if next != "for")
    }

    /// Reads the names of the pile's numbers.
    fn heading(&mut self) -> Result<(), RuleError> {
        const EXAMPLE: &str = "(a,b): (a-1,b); (a,b-1)";
        self.names.clear();
        self.expect("(", EXAMPLE)?;
        while self.names.is_empty() || self.take(",") {
            let name = self.peek();
            if !self.is_a_new_name(&name, self.names.len()) {
                let cause = format!("each number needs a name of its own, as in {EXAMPLE}");
                return Err(RuleError::new(name.span, cause));
            }
            self.names.push(name.text);
            self.next += 1;
        }
        self.expect(")", EXAMPLE)?;
        self.width = self.names.len();
        if !NUMBERS_NAMED.contains(&self.width) {
            let cause = "a rule may name from 2 to 8 numbers; a single number is always called n";
            return Err(RuleError::new(self.taken_since(0), cause));
        }
        self.expect(":", EXAMPLE)
    }

    fn is_a_new_name(&self, name: &RuleToken, names_in_sight: usize) -> bool {
        name.kind == TokenKind::Word
            && !is_reserved(name.text)
            && !self.names[..names_in_sight].contains(&name.text)
    }

    /// The piles on which a result or a range must have some effect. In a rule of one number,
    /// that is from `least` up.
    fn piles_from(&self, least: i64) -> Piles {
        Piles {
            width: self.width,
            least: if self.width == 1 { least } else { 0 },
        }
    }

    fn peek(&self) -> RuleToken<'t> {
        self.tokens[self.next].clone()
    }

    fn take(&mut self, text: &str) -> bool {
        let is_next = self.peek().text == text;
        self.next += usize::from(is_next);
        is_next
    }

    /// The bytes from the token at `first` to the last that was taken.
    fn taken_since(&self, first: usize) -> Range<usize> {
        self.tokens[first].span.start..self.tokens[self.next - 1].span.end
    }

    /// Marks the tokens from `first` on as ambiguous, unless something already is.
    fn mark_ambiguous(&mut self, first: usize, cause: &str) {
        let error = RuleError::new(self.taken_since(first), cause);
        self.ambiguity.get_or_insert(error);
    }

    fn expect(&mut self, text: &str, example: &str) -> Result<(), RuleError> {
        if self.take(text) {
            return Ok(());
        }
        Err(self.unexpected(format!("'{text}' belongs here, as in {example}")))
    }

    /// The error for a next token that does not belong where it is.
    fn unexpected(&self, cause: impl Into<String>) -> RuleError {
        let RuleToken { text, span, .. } = self.peek();
        match FOREIGN.iter().find(|(theirs, _)| *theirs == text) {
            Some((_, ours)) => {
                let cause = format!("{} is written {} here", quote(text), quote(ours.trim()));
                RuleError::new(span, cause).offering(&[ours])
            }
            None => RuleError::new(span, cause),
        }
    }

    fn clause(&mut self) -> Result<Clause, RuleError> {
        let first = self.next;
        // The results come first, and use names that are given only after them.
        let tokens = self.tokens[first..].iter().map(|token| token.text);
        let pairs = tokens.take_while(|&text| text != ";").tuple_windows();
        // A keyword taken for a name would be read as one, and no loop would give it a value.
        let given = pairs.filter(|&(word, name)| word == "for" && !is_reserved(name));
        self.names.truncate(self.width);
        self.names.extend(given.map(|(_, name)| name));
        self.names_in_sight = self.names.len();

        let parts = match (self.width, self.results) {
            (1, Results::Coins) if !self.is_a_name(first) && self.take("none") => Vec::new(),
            (1, _) => self.parts()?,
            _ => self.numbers()?,
        };
        let mut loops = Vec::new();
        while self.take("for") {
            self.names_in_sight = self.width + loops.len();
            loops.push(self.each(&loops)?);
        }
        self.names_in_sight = self.names.len();
        let condition = self.take("if").then(|| self.condition(Precedence::Or));
        let condition = condition.transpose()?;

        let next = self.peek();
        if next.text != ";" && next.kind != TokenKind::End {
            let cause = "this does not belong here; write the move, then any 'for', then one \
                         'if', and put ';' before the next move";
            let mut error = self.unexpected(cause);
            // "n-1 to n-3" is a choice of moves, and a range here would be parts.
            if error.meant == [".."] {
                error = RuleError::new(next.span, cause);
            }
            return Err(error);
        }
        self.check_parts(&parts, &loops, first);
        let text = join(self.text[self.taken_since(first)].split_whitespace(), " ");
        Ok(Clause::new(text, parts, loops, condition, self.width))
    }

    fn parts(&mut self) -> Result<Vec<Part>, RuleError> {
        let mut parts = Vec::new();
        while parts.is_empty() || self.take(",") {
            let first = self.result()?;
            parts.push(if self.take("..") {
                Part::Range(first, self.result()?)
            } else if self.results == Results::Piles && self.take("of") {
                Part::Copies(first, self.result()?)
            } else {
                Part::Single(first)
            });
        }
        Ok(parts)
    }

    /// Reads what each of a pile's named numbers becomes.
    fn numbers(&mut self) -> Result<Vec<Part>, RuleError> {
        let names = &self.names[..self.width];
        let example = format!("({}-1,{})", names[0], names[1..].join(","));
        let mut numbers = Vec::new();
        for sign in once("(").chain(repeat_n(",", self.width - 1)) {
            self.expect(sign, &example)?;
            numbers.push(Part::Single(self.result()?));
        }
        self.expect(")", &example).map(|()| numbers)
    }

    /// Checks the result of the clause that was just read from the token at `first`.
    fn check_parts(&mut self, parts: &[Part], loops: &[Loop], first: usize) {
        let is_always_below = |least: i64| {
            let excess = |size: &Expression| {
                Expression::binary(Binary::Subtract, size.clone(), Expression::Number(least))
            };
            let mut sizes = parts.iter().map(Part::first);
            sizes.any(|size| is_always_negative(&excess(size), loops, self.piles_from(1)))
        };
        let is_0 = |part: &Part| part.single().and_then(Expression::constant) == Some(0);
        let runs_backward = matches!(parts, [Part::Range(first, last)]
            if first.constant().is_none() && self.is_always_empty(first, last, loops, 3));
        let cause = match self.results {
            _ if runs_backward => {
                "this range runs backward, so it is empty; for a choice of moves, write 'for', as \
                 in n-k for k in 1..3"
            }
            Results::Coins if is_always_below(1) => {
                "this is always a place below 1, so it is never a move; to turn no other coin, \
                 write 'none'"
            }
            Results::Piles if is_always_below(0) => {
                "this always leaves less than 0, so it is never a move; write what the pile \
                 becomes, not what is taken"
            }
            Results::Piles if self.width == 1 && parts[1..].iter().any(is_0) => {
                "a comma splits the pile, but the part after this one is always 0; to separate \
                 moves, use ';'"
            }
            _ => return,
        };
        self.mark_ambiguous(first, cause);
    }

    fn result(&mut self) -> Result<Expression, RuleError> {
        let first = self.next;
        let result = self.expression(Precedence::Or)?;
        if self.peek().text == "=" {
            let cause = "write only what the pile becomes, as in n-1";
            return Err(RuleError::new(self.peek().span, cause));
        } else if result.is_a_truth() {
            let cause = "this is a condition, not the size of a pile; put 'if' before a \
                         condition, and ';' between moves";
            self.mark_ambiguous(first, cause);
        }
        Ok(result)
    }

    fn condition(&mut self, least: Precedence) -> Result<Expression, RuleError> {
        let first = self.next;
        let condition = self.expression(least)?;
        self.check_condition(&condition, first);
        Ok(condition)
    }

    /// Checks an expression that was just read from the token at `first`, and is used as a
    /// condition.
    fn check_condition(&mut self, condition: &Expression, first: usize) {
        let cause = match condition {
            Expression::Binary(Binary::BitOr, _) if !condition.is_a_truth() => {
                "| could mean 'divides' or the OR of bits; write n%d == 0, or (d|n) != 0"
            }
            Expression::Number(_) => {
                "this is not a condition; write each comparison in full, as in k == 1 or k == 2"
            }
            _ => return,
        };
        self.mark_ambiguous(first, cause);
    }

    /// Whether a range inside these loops is proved empty at every pile from `least` up.
    fn is_always_empty(
        &self,
        first: &Expression,
        last: &Expression,
        loops: &[Loop],
        least: i64,
    ) -> bool {
        let length = Expression::binary(Binary::Subtract, last.clone(), first.clone());
        is_always_negative(&length, loops, self.piles_from(least))
    }

    /// Reads what follows `for`, inside the `outer` loops.
    fn each(&mut self, outer: &[Loop]) -> Result<Loop, RuleError> {
        let name = self.peek();
        let is_new = self.is_a_new_name(&name, self.names_in_sight);
        if !is_new || self.tokens[self.next + 1].text != "in" {
            let cause = "'for' needs a new name and then 'in', as in 'for k in 1..n'";
            return Err(RuleError::new(name.span, cause));
        }
        self.next += 2;
        let start = self.next;
        let first = self.expression(Precedence::BitOr)?;
        self.expect("..", "the range 1..n")?;
        let last = self.expression(Precedence::BitOr)?;
        if self.is_always_empty(&first, &last, outer, 2) {
            let cause =
                "this range is empty for every pile above 1; a range runs upward, as in 1..n";
            self.mark_ambiguous(start, cause);
        }
        Ok(Loop {
            name: name.text.into(),
            first,
            last,
        })
    }

    /// Reads an expression as far as its operators have at least this precedence.
    fn expression(&mut self, least: Precedence) -> Result<Expression, RuleError> {
        self.depth += 1;
        if self.depth > DEEPEST_NESTING {
            let cause = format!("it is nested past the limit of {DEEPEST_NESTING} levels");
            return Err(RuleError::new(self.peek().span, cause));
        }
        let first = self.next;
        let mut left = self.operand()?;
        let mut has_compared = false;
        while let Some((operator, precedence, on_the_right)) = infix(self.peek().text)
            && precedence >= least
        {
            let is_a_comparison = precedence == Precedence::Comparison;
            if is_a_comparison && has_compared {
                let cause = "one comparison cannot follow another; write each in full, and join \
                             them with 'and' or 'or'";
                return Err(self.unexpected(cause));
            }
            has_compared = is_a_comparison;
            let is_logical = precedence <= Precedence::And;
            if is_logical {
                self.check_condition(&left, first);
            }
            let sign = self.next;
            self.next += 1;
            let right = if is_logical {
                self.condition(on_the_right)?
            } else {
                self.expression(on_the_right)?
            };
            self.check_operands(operator, [&left, &right], first, sign);
            left = Expression::binary(operator, left, right);
        }
        let next = self.peek();
        let starts_an_operand =
            next.text == "(" || function(next.text).is_some() || self.is_a_name(self.next);
        if starts_an_operand && next.span.start == self.taken_since(first).end {
            // After `/` or `^`, as in `n/2k`, the product may be meant to come first.
            let meant = (least < Precedence::Sign).then_some("*");
            let cause = "write * to multiply, as in 2*k";
            let place = next.span.start..next.span.start;
            return Err(RuleError::new(place, cause).offering(meant.as_slice()));
        }
        self.depth -= 1;
        Ok(left)
    }

    fn is_a_name(&self, token: usize) -> bool {
        self.tokens[token].kind == TokenKind::Word && self.names.contains(&self.tokens[token].text)
    }

    /// Checks an operation that was just read from the token at `first`, with its sign at `sign`.
    fn check_operands(
        &mut self,
        operator: Binary,
        sides: [&Expression; 2],
        first: usize,
        sign: usize,
    ) {
        use Binary::{BitAnd, BitOr, BitXor, Divide, Equal, Multiply, Power, Unequal};
        let joins_constant_bits = |side: &&Expression| {
            matches!(side, Expression::Binary(BitAnd | BitXor | BitOr, _))
                && side.constant().is_some()
        };
        let right = self.tokens[sign + 1].text;
        let cause = match (operator, sides.map(Expression::constant)) {
            (Divide, [Some(dividend), Some(divisor)]) if leaves_a_remainder(dividend, divisor) => {
                NO_FRACTION
            }
            (Multiply, _) => return self.check_product(sides, first),
            (Power, [None, _]) if self.is_a_name(sign + 1) || right == "1" => {
                let place = self.tokens[sign].span.start..self.tokens[sign + 1].span.end;
                let meant = [format!(" xor {right}"), format!("^({right})")];
                let cause =
                    format!("^ could be XOR or a power here; write 'xor {right}' or '^({right})'");
                let error = RuleError::new(place, cause).offering(&meant);
                self.ambiguity.get_or_insert(error);
                return;
            }
            (BitAnd | BitXor | BitOr, _) if sides[0].is_a_truth() != sides[1].is_a_truth() => {
                "&, | and xor work on numbers, not on conditions; join conditions with 'and' or 'or'"
            }
            (Equal | Unequal, [None, Some(_)] | [Some(_), None])
                if sides.iter().any(joins_constant_bits) =>
            {
                "&, | and xor combine the bits of two numbers, and cannot list choices; write \
                 each comparison in full, as in k == 1 or k == 2"
            }
            _ => return,
        };
        self.mark_ambiguous(first, cause);
    }

    /// Marks a product with a fraction such as `1/k` as ambiguous. For `(1/2)*n`, it offers `n/2`.
    fn check_product(&mut self, [left, right]: [&Expression; 2], first: usize) {
        use Expression::{Name, Number};
        let is_whole = infix(self.peek().text).is_none_or(|it| it.1 < Precedence::Product);
        for (fraction, factor) in [(left, right), (right, left)] {
            let Expression::Binary(Binary::Divide, parts) = fraction else {
                continue;
            };
            match (&**parts, factor) {
                (&[Number(top), Number(bottom)], &Name(name))
                    if is_whole && leaves_a_remainder(top, bottom) =>
                {
                    let name = self.names[name];
                    let meant = match top {
                        1 => format!("{name}/{bottom}"),
                        _ => format!("{top}*{name}/{bottom}"),
                    };
                    let error = RuleError::new(self.taken_since(first), NO_FRACTION);
                    self.ambiguity = Some(error.offering(&[meant]));
                }
                ([Number(1), _], _) => self.mark_ambiguous(first, NO_FRACTION),
                _ => {}
            }
        }
    }

    fn operand(&mut self) -> Result<Expression, RuleError> {
        let token = self.peek();
        let name = self.names.iter().position(|&name| name == token.text);
        let unary =
            |operator: Unary, operand: Expression| Expression::Unary(operator, operand.into());
        let word = quote(token.text);
        self.next += usize::from(token.kind != TokenKind::End);
        let cause = match (token.kind, token.text, name) {
            (TokenKind::Number, ..) => return self.number(&token),
            (_, "-", _) => return Ok(unary(Unary::Negate, self.expression(Precedence::Sign)?)),
            (_, "not", _) => return Ok(unary(Unary::Not, self.condition(Precedence::Not)?)),
            (_, "(", _) => {
                let inside = self.expression(Precedence::Or)?;
                return self.expect(")", "(n-1)/2").map(|()| inside);
            }
            (_, text, _) if let Some(function) = function(text) => {
                return self.call(function, &token);
            }
            (TokenKind::Word, _, Some(index)) if index < self.names_in_sight => {
                return Ok(Expression::Name(index));
            }
            (TokenKind::Word, text, _) if self.peek().text == "(" && !is_reserved(text) => {
                let functions = list(FUNCTIONS.map(|(name, _)| name), "and");
                format!(
                    "{word} is not one of the functions, which are {functions}; a range is written 1..n"
                )
            }
            (TokenKind::Word, text, _) if !is_reserved(text) => {
                let pile = match (&self.names[..self.width], self.results) {
                    (_, Results::Coins) => "the head is at n".into(),
                    ([_], _) if self.text.trim_start().starts_with('(') => {
                        "the pile is n unless the rule begins by naming its numbers, as '(a,b):' does".into()
                    }
                    ([_], _) => "the pile is n".into(),
                    (names, _) => format!("the pile is ({})", names.join(",")),
                };
                format!(
                    "{word} has no value here; {pile}, and any other name needs a range, as in 'for k in 1..3'"
                )
            }
            _ => "a number, a name, '-', 'not' or a round bracket belongs here, as in n-1".into(),
        };
        Err(RuleError::new(token.span, cause))
    }

    fn number(&mut self, token: &RuleToken) -> Result<Expression, RuleError> {
        let lead = self.text[..token.span.start].strip_suffix(',');
        let could_be_thousands =
            token.text.len() == 3 && lead.is_some_and(|it| it.ends_with(char::is_numeric));
        if could_be_thousands || (token.text.len() > 1 && token.text.starts_with('0')) {
            let cause = "this could be the end of a longer number; write numbers with no commas \
                         or leading zeros, and put a space after a comma between two numbers";
            self.mark_ambiguous(self.next - 1, cause);
        }
        let cause = match token.text.parse() {
            Ok(number) => return Ok(Expression::Number(number)),
            Err(_) if token.text.contains('.') => {
                "a rule can use only whole numbers; write n/2 for a half, and 1..n for a range"
            }
            Err(_) => "this number is past the limit of 9 * 10^18",
        };
        Err(RuleError::new(token.span.clone(), cause))
    }

    fn call(&mut self, function: Function, name: &RuleToken) -> Result<Expression, RuleError> {
        let example = match function {
            Function::OfOne(_) => format!("{}(n)", name.text),
            Function::OfSeveral(_) => format!("{}(n, 6)", name.text),
        };
        self.expect("(", &example)?;
        let first = self.expression(Precedence::Or)?;
        let call = match function {
            Function::OfOne(unary) => Expression::Unary(unary, first.into()),
            Function::OfSeveral(binary) => {
                self.expect(",", &example)?;
                let mut call = Expression::binary(binary, first, self.expression(Precedence::Or)?);
                while self.take(",") {
                    call = Expression::binary(binary, call, self.expression(Precedence::Or)?);
                }
                call
            }
        };
        self.expect(")", &example).map(|()| call)
    }
}

fn leaves_a_remainder(dividend: i64, divisor: i64) -> bool {
    dividend.checked_rem(divisor).is_some_and(|rest| rest != 0)
}

const LONGEST_RULE: usize = 1_000;
/// The longest signs come first. Some belong to other languages, and are read only to be explained.
const LONG_SIGNS: [&str; 13] = [
    "..=", "...", "..", "<=", ">=", "==", "!=", "=<", "<>", "&&", "||", "**", "//",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum TokenKind {
    Number,
    Word,
    Sign,
    End,
}

#[derive(Debug, Clone)]
struct RuleToken<'t> {
    kind: TokenKind,
    text: &'t str,
    /// The token's bytes in the rule.
    span: Range<usize>,
}

/// The rule in lower case, and in ASCII where possible. Each character keeps its index.
pub fn plain_form(source: &str) -> Result<String, RuleError> {
    if source.chars().nth(LONGEST_RULE).is_some() {
        let cause = "it is past the limit of 1,000 characters";
        return Err(RuleError::new(LONGEST_RULE..LONGEST_RULE, cause));
    }
    let plain = |c: char| match c {
        '×' | '·' | '⋅' | '∗' => '*',
        '÷' => '/',
        _ if c.is_whitespace() => ' ',
        _ => to_ascii(c).to_ascii_lowercase(),
    };
    Ok(source.chars().map(plain).collect())
}

/// The last token is always the end. An unknown character is a sign, for the parser to refuse.
fn tokens(plain: &str) -> Vec<RuleToken<'_>> {
    let word = (
        one_of(|c: char| c.is_alphabetic()),
        take_while(0.., |c: char| {
            c.is_alphabetic() || c.is_ascii_digit() || c == '_'
        }),
    );
    let kind = alt((
        (digit1, opt(('.', digit1))).value(TokenKind::Number),
        word.value(TokenKind::Word),
        alt(LONG_SIGNS).value(TokenKind::Sign),
        any::<_, EmptyError>.value(TokenKind::Sign),
    ));
    let token = kind
        .with_span()
        .map(|(kind, span): (TokenKind, Range<usize>)| RuleToken {
            kind,
            text: &plain[span.clone()],
            span,
        });
    let mut input = LocatingSlice::new(plain);
    let mut tokens = Vec::from_iter(&mut iterator(&mut input, preceded(space0, token)));
    let end = plain.trim_end().len();
    tokens.push(RuleToken {
        kind: TokenKind::End,
        text: "",
        span: end..end,
    });
    tokens
}

/// How much of the rule is quoted to show a place in it.
const CHARACTERS_QUOTED: usize = 16;

/// What is wrong with a rule as it is written: where, why, and what was meant.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RuleError {
    pub cause: String,
    /// The place is counted in characters, and is empty where something is missing.
    pub place: Range<usize>,
    /// The whole rule with this error put right, for each thing that it could mean.
    pub meant: Vec<String>,
}

impl RuleError {
    /// The place is in bytes until [`Self::placed_in`] converts it.
    pub(super) fn new(place: Range<usize>, cause: impl Into<String>) -> Self {
        let (cause, meant) = (cause.into(), Vec::new());
        Self {
            cause,
            place,
            meant,
        }
    }

    /// Each offer is a replacement for the text at the error's place.
    fn offering(self, offers: &[impl ToString]) -> Self {
        let meant = offers.iter().map(ToString::to_string).collect();
        Self { meant, ..self }
    }

    /// Converts the place to characters, and makes each offer a whole rule.
    fn placed_in(mut self, rule: &str) -> Self {
        let (before, after) = (&rule[..self.place.start], &rule[self.place.end..]);
        for offer in &mut self.meant {
            *offer = format!("{before}{offer}{after}");
        }
        self.place = before.chars().count()..rule[..self.place.end].chars().count();
        self
    }

    /// The error with its place in words, for a line of text that cannot point at it.
    pub(super) fn with_its_place(&self, source: &str) -> String {
        let Self { cause, place, .. } = self;
        let skipped = place.start.saturating_sub(CHARACTERS_QUOTED);
        let before = String::from_iter(source.chars().take(place.start).skip(skipped));
        match before.trim() {
            "" => format!("at the start of the rule, {cause}"),
            before => {
                let dots = if skipped > 0 { "..." } else { "" };
                let (number, before) = (place.start + 1, quote(&format!("{dots}{before}")));
                format!("at character {number} of the rule, after {before}, {cause}")
            }
        }
    }
}
