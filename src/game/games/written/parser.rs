//! Reads a rule. Its grammar is:
//!
//! - A rule is clauses, with `;` between them.
//! - A clause is `RESULT` or `RESULT, RESULT`, then any `for NAME in FIRST..LAST`, then perhaps `if CONDITION`.
//! - Those are expressions of whole numbers, `n`, the loops' names, brackets, [`FUNCTIONS`] and the
//!   operators of [`infix`], with `-` and `not` before an operand.
//!
//! Anything else is refused. So is each thing that is passed to [`Parser::doubt`]: it has a meaning,
//! but not the one that it seems to have. A slip offers only what means the same as was written.

use std::ops::Range;

use super::bounds::is_always_negative;
use super::clause::{Clause, Loop};
use super::expression::{Binary, Expression, Unary};
use super::slip::{Slip, Text};
use super::tokens::{Kind, Token, tokens};
use crate::text::{join, list, quote};

const DEEPEST_NESTING: usize = 50;
const PILE: &str = "n";
/// `xor` is not among them, since it is an operator only where one belongs.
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

/// From the loosest to the tightest.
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
    word == PILE || KEYWORDS.contains(&word) || function(word).is_some()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Doubts {
    Refused,
    /// For the rule of a saved game, which must open as it was played.
    Ignored,
}

pub fn clauses(plain: &str, doubts: Doubts) -> Result<Vec<Clause>, Slip> {
    let mut parser = Parser {
        text: Text(plain),
        tokens: tokens(plain),
        next: 0,
        names: Vec::new(),
        names_in_sight: 0,
        depth: 0,
        doubt: None,
    };
    let mut clauses = vec![parser.clause()?];
    while parser.take(";") && parser.peek().kind != Kind::End {
        clauses.push(parser.clause()?);
    }
    if parser.peek().kind != Kind::End {
        return Err(parser.stray());
    }
    parser
        .doubt
        .filter(|_| doubts == Doubts::Refused)
        .map_or(Ok(clauses), Err)
}

struct Parser<'t> {
    text: Text<'t>,
    tokens: Vec<Token<'t>>,
    next: usize,
    /// The pile, and then the name of each `for` in this clause.
    names: Vec<&'t str>,
    /// A range may use only the names before its own.
    names_in_sight: usize,
    depth: usize,
    /// The first one.
    doubt: Option<Slip>,
}

/// An expression, and the bytes that it was read from.
type Placed = (Expression, Range<usize>);

impl<'t> Parser<'t> {
    fn peek(&self) -> Token<'t> {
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

    fn doubt(&mut self, slip: Slip) {
        self.doubt.get_or_insert(slip);
    }

    /// For a next token that does not belong where it is.
    fn unexpected(&self, cause: impl Into<String>) -> Slip {
        let Token { text, span, .. } = self.peek();
        match FOREIGN.iter().find(|(theirs, _)| *theirs == text) {
            Some((_, ours)) => {
                let cause = format!("{} is written {} here", quote(text), quote(ours.trim()));
                self.text.mended(span, cause, ours)
            }
            None => self.text.slip(span, cause),
        }
    }

    /// For what is left over after a clause.
    fn stray(&self) -> Slip {
        self.unexpected(match self.peek().text {
            "," => "a comma only splits a result in two parts; moves are separated by ';', and a number has no comma".into(),
            "mod" => "a remainder is written with %, as in n%3 == 1".into(),
            "if" | "for" => "a clause has any 'for' first, and then one 'if'".into(),
            text => format!(
                "{} means nothing here; an operator, ';', 'for' or 'if' belongs next",
                quote(text)
            ),
        })
    }

    fn clause(&mut self) -> Result<Clause, Slip> {
        let first = self.next;
        // The results come first, and use names that are given only after them.
        let tokens = self.tokens[first..]
            .split(|token| token.text == ";")
            .next()
            .unwrap_or_default();
        let given = tokens
            .array_windows()
            .filter_map(|[word, name]| (word.text == "for").then_some(name.text));
        // A keyword taken for a name would be read as one, and no loop would give it a value.
        self.names = [PILE]
            .into_iter()
            .chain(given.filter(|name| !is_reserved(name)))
            .collect();
        self.names_in_sight = self.names.len();

        let mut parts = vec![self.result()?];
        if self.take(",") {
            parts.push(self.result()?);
        }
        let mut loops = Vec::new();
        while self.take("for") {
            self.names_in_sight = 1 + loops.len();
            loops.push(self.each(&loops)?);
        }
        self.names_in_sight = self.names.len();
        let condition = self
            .take("if")
            .then(|| self.condition(Precedence::Or))
            .transpose()?;

        for (part, span) in &parts {
            if is_always_negative(part, &loops, 1) {
                let cause = "this is always below 0, so it is never a move; write what the pile becomes, as in n-1";
                self.doubt(self.text.slip(span.clone(), cause));
            }
        }
        if let [_, (part, span)] = &parts[..]
            && part.constant() == Some(0)
        {
            self.doubt(self.text.slip(
                span.clone(),
                "a comma splits the pile, and this part is always 0; moves are separated by ';'",
            ));
        }
        let mut parts = parts.into_iter().map(|(part, _)| part);
        Ok(Clause {
            text: join(self.text.0[self.taken_since(first)].split_whitespace(), " "),
            result: parts.next().expect("a clause has a result"),
            second_part: parts.next(),
            loops,
            condition,
        })
    }

    fn result(&mut self) -> Result<Placed, Slip> {
        let first = self.next;
        let result = self.expression(Precedence::Or)?;
        if self.peek().text == "=" {
            return Err(self.text.slip(
                self.peek().span,
                "write only what the pile becomes, as in n-1",
            ));
        }
        let span = self.taken_since(first);
        if result.is_a_truth() {
            let cause = "this is true or false, and no size of a pile; moves are separated by ';', and a condition comes after 'if'";
            self.doubt(self.text.slip(span.clone(), cause));
        }
        Ok((result, span))
    }

    fn condition(&mut self, least: Precedence) -> Result<Expression, Slip> {
        let first = self.next;
        let condition = self.expression(least)?;
        self.check_condition(&condition, first);
        Ok(condition)
    }

    /// For an expression that has just been read from the token at `first`, and is taken as a truth.
    fn check_condition(&mut self, condition: &Expression, first: usize) {
        let cause = match condition {
            Expression::Binary(Binary::BitOr, _) if !condition.is_a_truth() => {
                "| could mean 'divides' or the OR of bits; write n%d == 0, or (d|n) != 0"
            }
            Expression::Number(_) => {
                "this is no condition; write each in full, as in k == 1 or k == 2"
            }
            _ => return,
        };
        self.doubt(self.text.slip(self.taken_since(first), cause));
    }

    /// What follows `for`, inside the `outer` loops.
    fn each(&mut self, outer: &[Loop]) -> Result<Loop, Slip> {
        let name = self.peek();
        let is_taken = self.names[..self.names_in_sight].contains(&name.text);
        if name.kind != Kind::Word || is_reserved(name.text) || is_taken {
            return Err(self
                .text
                .slip(name.span, "'for' needs a new name, as in 'for k in 1..n'"));
        }
        self.next += 1;
        if !self.take("in") {
            return Err(self
                .text
                .slip(self.peek().span, "'in' belongs here, as in 'for k in 1..n'"));
        }
        let start = self.next;
        let first = self.expression(Precedence::BitOr)?;
        if !self.take("..") {
            return Err(self.unexpected("'..' belongs here, as in the range 1..n"));
        }
        let last = self.expression(Precedence::BitOr)?;
        if is_always_negative(
            &Expression::binary(Binary::Subtract, last.clone(), first.clone()),
            outer,
            2,
        ) {
            let cause =
                "this range is empty for every pile above 1; a range runs upward, as in 1..n";
            self.doubt(self.text.slip(self.taken_since(start), cause));
        }
        Ok(Loop {
            name: name.text.into(),
            first,
            last,
        })
    }

    /// As far as its operators have at least this precedence.
    fn expression(&mut self, least: Precedence) -> Result<Expression, Slip> {
        self.depth += 1;
        if self.depth > DEEPEST_NESTING {
            let cause = format!("it is nested past the limit of {DEEPEST_NESTING} deep");
            return Err(self.text.slip(self.peek().span, cause));
        }
        let first = self.next;
        let operand = self.operand()?;
        let expression = self.operators(operand, first, least)?;
        self.depth -= 1;
        Ok(expression)
    }

    /// Goes on from `left`, which began at the token at `first`.
    fn operators(
        &mut self,
        mut left: Expression,
        first: usize,
        least: Precedence,
    ) -> Result<Expression, Slip> {
        let mut has_compared = false;
        while let Some((operator, precedence, on_the_right)) = infix(self.peek().text)
            && precedence >= least
        {
            let is_a_comparison = precedence == Precedence::Comparison;
            if is_a_comparison && has_compared {
                return Err(
                    self.unexpected("comparisons do not chain; join them with 'and' or 'or'")
                );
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
            let (place, cause) = (
                next.span.start..next.span.start,
                "a product needs its sign, as in 2*k",
            );
            // After `/` or `^`, as in `n/2k`, the product may be meant to come first.
            return Err(if least < Precedence::Sign {
                self.text.mended(place, cause, "*")
            } else {
                self.text.slip(place, cause)
            });
        }
        Ok(left)
    }

    fn is_a_name(&self, token: usize) -> bool {
        self.tokens[token].kind == Kind::Word && self.names.contains(&self.tokens[token].text)
    }

    /// For an operation that has just been read from the token at `first`, with its sign at `sign`.
    fn check_operands(
        &mut self,
        operator: Binary,
        sides: [&Expression; 2],
        first: usize,
        sign: usize,
    ) {
        let is_a_reciprocal = |side: &&Expression| matches!(side, Expression::Binary(Binary::Divide, parts) if parts[0] == Expression::Number(1));
        let joins_constant_bits = |side: &&Expression| {
            let joins_bits = matches!(
                side,
                Expression::Binary(Binary::BitAnd | Binary::BitXor | Binary::BitOr, _)
            );
            joins_bits && side.constant().is_some()
        };
        let right = &self.tokens[sign + 1];
        let cause = match (operator, sides.map(Expression::constant)) {
            (Binary::Divide, [Some(dividend), Some(divisor)])
                if dividend.checked_rem(divisor).is_some_and(|rest| rest != 0) =>
            {
                return self.doubt(self.fraction(first, dividend, divisor));
            }
            (Binary::Power, [None, _]) if self.is_a_name(sign + 1) || right.text == "1" => {
                let (place, right) = (self.tokens[sign].span.start..right.span.end, right.text);
                let meant = [format!(" xor {right}"), format!("^({right})")];
                let cause =
                    format!("^ could be XOR or a power here; write 'xor {right}' or '^({right})'");
                return self.doubt(Slip {
                    meant: meant
                        .map(|meant| self.text.with(place.clone(), &meant))
                        .into(),
                    ..self.text.slip(place, cause)
                });
            }
            (Binary::Multiply, _) if sides.iter().any(is_a_reciprocal) => {
                "/ rounds down, so 1/k is no fraction; divide last, as in n/k"
            }
            (Binary::BitAnd | Binary::BitXor | Binary::BitOr, _)
                if sides[0].is_a_truth() != sides[1].is_a_truth() =>
            {
                "this joins a condition to the bits of a number; join conditions with 'and' or 'or'"
            }
            (Binary::Equal | Binary::Unequal, [None, Some(_)] | [Some(_), None])
                if sides.iter().any(joins_constant_bits) =>
            {
                "&, | and xor make one number of the bits of two; write each comparison in full, as in k == 1 or k == 2"
            }
            _ => return,
        };
        self.doubt(self.text.slip(self.taken_since(first), cause));
    }

    /// For a division of constants that began at the token at `first`, and has just been read. If it
    /// only multiplies a name, as in `(1/2)*n`, the offer multiplies first.
    fn fraction(&self, first: usize, dividend: i64, divisor: i64) -> Slip {
        let text = |at: Option<usize>| {
            at.and_then(|at| self.tokens.get(at))
                .map_or("", |token| token.text)
        };
        let is_bracketed =
            usize::from(text(first.checked_sub(1)) == "(" && text(Some(self.next)) == ")");
        let (mut start, mut end) = (first - is_bracketed, self.next + is_bracketed);
        let mut name = None;
        if text(Some(end)) == "*" && self.is_a_name(end + 1) {
            (name, end) = (Some(text(Some(end + 1))), end + 2);
        } else if text(start.checked_sub(1)) == "*" && self.is_a_name(start - 2) {
            (name, start) = (Some(text(Some(start - 2))), start - 2);
        }
        let neighbours = [text(start.checked_sub(1)), text(Some(end))];
        let is_alone = !neighbours
            .iter()
            .any(|sign| ["*", "/", "%", "^"].contains(sign))
            && function(neighbours[0]).is_none();
        let product = |name: &str| match dividend {
            1 => format!("{name}/{divisor}"),
            _ => format!("{dividend}*{name}/{divisor}"),
        };
        let cause = format!(
            "/ rounds down, so {dividend}/{divisor} is no fraction; divide last, as in {}",
            product(PILE)
        );
        let place = self.tokens[start].span.start..self.tokens[end - 1].span.end;
        Slip {
            meant: Vec::from_iter(
                name.filter(|_| is_alone)
                    .map(|name| self.text.with(place, &product(name))),
            ),
            ..self.text.slip(self.taken_since(first), cause)
        }
    }

    fn operand(&mut self) -> Result<Expression, Slip> {
        let token = self.peek();
        let name = self.names.iter().position(|&name| name == token.text);
        let unary =
            |operator: Unary, operand: Expression| Expression::Unary(operator, operand.into());
        let word = quote(token.text);
        self.next += usize::from(token.kind != Kind::End);
        let cause = match (token.kind, token.text, name) {
            (Kind::Number, ..) => return self.number(&token),
            (_, "-", _) => return Ok(unary(Unary::Negate, self.expression(Precedence::Sign)?)),
            (_, "not", _) => return Ok(unary(Unary::Not, self.condition(Precedence::Not)?)),
            (_, "(", _) => {
                let inside = self.expression(Precedence::Or)?;
                return self.close().map(|()| inside);
            }
            (_, text, _) if let Some(function) = function(text) => {
                return self.call(function, &token);
            }
            (Kind::Word, _, Some(index)) if index < self.names_in_sight => {
                return Ok(Expression::Name(index));
            }
            (Kind::Word, _, Some(_)) => {
                format!("{word} has no value yet; its 'for' must come first")
            }
            (Kind::Word, "range", None) => {
                "a range is written 1..n, and has both of its ends".into()
            }
            (Kind::Word, text, None) if self.peek().text == "(" && !is_reserved(text) => {
                format!(
                    "{word} is none of the functions {}",
                    list(FUNCTIONS.map(|(name, _)| name), "and")
                )
            }
            (Kind::Word, text, None) if !is_reserved(text) => {
                format!(
                    "{word} has no value; the pile is n, and any other name needs a range, as in 'n-k for k in 1..3'"
                )
            }
            _ => "a number, a name, '-', 'not' or a round bracket belongs here, as in n-1".into(),
        };
        Err(self.text.slip(token.span, cause))
    }

    fn number(&mut self, token: &Token) -> Result<Expression, Slip> {
        let lead = self.text.0[..token.span.start]
            .strip_suffix(',')
            .unwrap_or_default();
        let could_be_thousands =
            token.text.len() == 3 && lead.ends_with(|c: char| c.is_ascii_digit());
        if could_be_thousands || (token.text.len() > 1 && token.text.starts_with('0')) {
            let cause = "this could be the end of a longer number; write a number with no comma and no leading 0, and put a space after any other comma";
            self.doubt(self.text.slip(token.span.clone(), cause));
        }
        let cause = match token.text.parse() {
            Ok(number) => return Ok(Expression::Number(number)),
            Err(_) if token.text.contains('.') => {
                "only whole numbers will do; a half is n/2, and a range has two dots"
            }
            Err(_) => "this number is past the limit of 9 * 10^18",
        };
        Err(self.text.slip(token.span.clone(), cause))
    }

    fn close(&mut self) -> Result<(), Slip> {
        if self.take(")") {
            return Ok(());
        }
        match self.peek().text {
            "," => Err(self.unexpected("a split has no brackets around it, as in 'a, n-a'")),
            _ => Err(self.unexpected("a closing bracket belongs here")),
        }
    }

    fn call(&mut self, function: Function, name: &Token) -> Result<Expression, Slip> {
        let cause = match function {
            Function::OfOne(_) => format!("{0} takes one number, as in {0}(n)", name.text),
            Function::OfSeveral(_) => format!("{0} takes two or more, as in {0}(n, 6)", name.text),
        };
        let misuse = self.text.slip(name.span.clone(), cause);
        if !self.take("(") {
            return Err(misuse);
        }
        let first = self.expression(Precedence::Or)?;
        let mut others = Vec::new();
        while self.take(",") {
            others.push(self.expression(Precedence::Or)?);
        }
        self.close()?;
        match (function, others.len()) {
            (Function::OfOne(unary), 0) => Ok(Expression::Unary(unary, first.into())),
            (Function::OfSeveral(binary), 1..) => {
                let combine = |left, right| Expression::binary(binary, left, right);
                Ok(others.into_iter().fold(first, combine))
            }
            _ => Err(misuse),
        }
    }
}
