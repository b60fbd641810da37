//! Reads a rule's tokens as clauses.

mod advice;

use super::clause::{Clause, Loop};
use super::expression::{Binary, Expression, Unary};
use super::slip::{Slip, Text};
use super::tokens::{Kind, Token, tokens};
use crate::text::{join, quote};

const DEEPEST_NESTING: usize = 50;
const PILE: &str = "n";
const KEYWORDS: [&str; 6] = ["for", "in", "if", "and", "or", "not"];
const FUNCTIONS: [(&str, Function); 5] = [
    ("prime", Function::OfOne(Unary::Prime)),
    ("gcd", Function::OfSeveral(Binary::Gcd)),
    ("isqrt", Function::OfOne(Unary::Isqrt)),
    ("min", Function::OfSeveral(Binary::Min)),
    ("max", Function::OfSeveral(Binary::Max)),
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

/// How tightly an operator holds its operands.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Grip {
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Sign,
    Power,
}

/// The operator, its grip, and the least grip of any operator in its right side.
fn infix(sign: &str) -> Option<(Binary, Grip, Grip)> {
    let comparison = |operator: Binary| (operator, Grip::Comparison, Grip::Sum);
    Some(match sign {
        "or" => (Binary::Or, Grip::Or, Grip::And),
        "and" => (Binary::And, Grip::And, Grip::Not),
        "==" => comparison(Binary::Equal),
        "!=" | "≠" => comparison(Binary::Unequal),
        "<" => comparison(Binary::Less),
        "<=" | "≤" => comparison(Binary::AtMost),
        ">" => comparison(Binary::More),
        ">=" | "≥" => comparison(Binary::AtLeast),
        "+" => (Binary::Add, Grip::Sum, Grip::Product),
        "-" => (Binary::Subtract, Grip::Sum, Grip::Product),
        "*" => (Binary::Multiply, Grip::Product, Grip::Sign),
        "/" => (Binary::Divide, Grip::Product, Grip::Sign),
        "%" => (Binary::Remainder, Grip::Product, Grip::Sign),
        "^" => (Binary::Power, Grip::Power, Grip::Sign),
        _ => return None,
    })
}

fn is_reserved(word: &str) -> bool {
    word == PILE || KEYWORDS.contains(&word) || function(word).is_some()
}

pub fn clauses(plain: &str) -> Result<Vec<Clause>, Slip> {
    let mut parser = Parser {
        text: Text(plain),
        tokens: tokens(plain),
        next: 0,
        names: Vec::new(),
        names_in_sight: 0,
        depth: 0,
    };
    let mut clauses = vec![parser.clause()?];
    while parser.take(";") && parser.peek().kind != Kind::End {
        clauses.push(parser.clause()?);
    }
    match parser.peek().kind {
        Kind::End => Ok(clauses),
        _ => Err(parser.stray()),
    }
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
}

impl<'t> Parser<'t> {
    fn peek(&self) -> Token<'t> {
        self.tokens[self.next].clone()
    }

    fn take(&mut self, text: &str) -> bool {
        let is_next = self.peek().text == text;
        self.next += usize::from(is_next);
        is_next
    }

    /// The byte after the last token that was taken.
    fn end_of_taken(&self) -> usize {
        self.tokens[..self.next].last().map_or(0, |it| it.span.end)
    }

    fn rest_of_clause(&self) -> &[Token<'t>] {
        let rest = &self.tokens[self.next..];
        let is_beyond = |token: &Token| token.text == ";" || token.kind == Kind::End;
        &rest[..rest.iter().position(is_beyond).unwrap_or(0)]
    }

    fn clause(&mut self) -> Result<Clause, Slip> {
        let start = self.peek().span.start;
        // The results come first, and use names that are given only after them.
        let pairs = self.rest_of_clause().array_windows();
        let given = pairs.filter_map(|[word, name]| (word.text == "for").then_some(name.text));
        // A keyword taken for a name would be read as one, and no loop would give it a value.
        let given = given.filter(|name| !is_reserved(name));
        self.names = [PILE].into_iter().chain(given).collect();
        self.names_in_sight = self.names.len();

        self.check_for_an_assignment()?;
        let result = self.expression(Grip::And)?;
        if self.peek().text == "or" {
            return Err(self
                .text
                .mended(self.peek().span, "moves are separated by ';'", ";"));
        }
        let second_part = self.optional(",")?;
        let mut loops = Vec::new();
        while self.take("for") {
            self.names_in_sight = 1 + loops.len();
            loops.push(self.each()?);
        }
        self.names_in_sight = self.names.len();
        let condition = self.optional("if")?;
        let text = &self.text.0[start..self.end_of_taken()];
        Ok(Clause {
            text: join(text.split_whitespace(), " "),
            result,
            second_part,
            loops,
            condition,
        })
    }

    fn optional(&mut self, lead: &str) -> Result<Option<Expression>, Slip> {
        let is_there = self.take(lead);
        is_there.then(|| self.expression(Grip::Or)).transpose()
    }

    /// What follows `for`.
    fn each(&mut self) -> Result<Loop, Slip> {
        let name = self.peek();
        let is_taken = self.names[..self.names_in_sight].contains(&name.text);
        if name.kind != Kind::Word || is_reserved(name.text) || is_taken {
            let cause = "'for' needs a new name, as in 'for k in 1..n'";
            return Err(self.text.slip(name.span, cause));
        }
        self.next += 1;
        self.expect("in", &["=", "from", ":", "∈"], "'for k in 1..n'")?;
        if self.peek().text == "[" {
            let cause = "a rule has no lists; write a range, or a clause for each, as in n-1; n-3";
            return Err(self.text.slip(self.peek().span, cause));
        }
        let first = self.expression(Grip::Sum)?;
        self.expect("..", &["to", "...", "..=", ":", "…", ","], "the range 1..n")?;
        let last = self.expression(Grip::Sum)?;
        Ok(Loop {
            name: name.text.into(),
            first,
            last,
        })
    }

    /// `stand_ins` are what people write in place of `wanted`.
    fn expect(&mut self, wanted: &str, stand_ins: &[&str], example: &str) -> Result<(), Slip> {
        if self.take(wanted) {
            return Ok(());
        }
        let found = self.peek();
        let cause = format!("{} belongs here, as in {example}", quote(wanted));
        if !stand_ins.contains(&found.text) {
            return Err(self.text.slip(found.span, cause));
        }
        let after = self.tokens[self.next + 1].span.start;
        let spaced = match wanted {
            ".." => wanted.into(),
            _ => format!(" {wanted} "),
        };
        Err(Slip {
            meant: Some(self.text.with(self.end_of_taken()..after, &spaced)),
            ..self.text.slip(found.span, cause)
        })
    }

    /// As far as its operators have at least this grip.
    fn expression(&mut self, least: Grip) -> Result<Expression, Slip> {
        self.depth += 1;
        if self.depth > DEEPEST_NESTING {
            let cause = format!("it is nested past the limit of {DEEPEST_NESTING} deep");
            return Err(self.text.slip(self.peek().span, cause));
        }
        let mut left = self.operand()?;
        let mut last_compared = None;
        while let Some((operator, grip, right_grip)) = infix(self.peek().text)
            && grip >= least
        {
            if let (Grip::Comparison, Some(middle)) = (grip, last_compared) {
                let cause = "comparisons do not chain; join them with 'and'";
                let sign = self.peek();
                let instead = format!(" and {middle} {}", sign.text);
                return Err(self.text.mended(sign.span, cause, &instead));
            }
            self.next += 1;
            let start = self.peek().span.start;
            let right = self.expression(right_grip)?;
            if grip <= Grip::And && matches!(right, Expression::Number(_)) {
                let cause = "this is no condition; write each in full, as in k == 1 or k == 2";
                return Err(self.text.slip(start..self.end_of_taken(), cause));
            }
            last_compared =
                (grip == Grip::Comparison).then(|| &self.text.0[start..self.end_of_taken()]);
            left = Expression::binary(operator, left, right);
        }
        self.check_for_a_missing_sign()?;
        self.depth -= 1;
        Ok(left)
    }

    fn operand(&mut self) -> Result<Expression, Slip> {
        let token = self.peek();
        let name = self.names.iter().position(|&name| name == token.text);
        self.next += usize::from(token.kind != Kind::End);
        let unary =
            |operator: Unary, operand: Expression| Expression::Unary(operator, operand.into());
        match (token.kind, token.text, name) {
            (Kind::Number, ..) => self.number(&token),
            (_, "-", _) => Ok(unary(Unary::Negate, self.expression(Grip::Sign)?)),
            (_, "not", _) => Ok(unary(Unary::Not, self.expression(Grip::Not)?)),
            (_, "(", _) => {
                let inside = self.expression(Grip::Or)?;
                self.close(&token)?;
                Ok(inside)
            }
            (_, word, _) if let Some(function) = function(word) => self.call(function, &token),
            (Kind::Word, _, Some(index)) if index < self.names_in_sight => {
                Ok(Expression::Name(index))
            }
            (Kind::Word, word, Some(_)) => {
                let cause = format!(
                    "{} has no value yet; its 'for' must come first",
                    quote(word)
                );
                Err(self.text.slip(token.span, cause))
            }
            (Kind::Word, word, None) if !is_reserved(word) => Err(self.unknown(&token)),
            _ => Err(self.foreign(&token).unwrap_or_else(|| {
                let cause = "a number, a name or a bracket belongs here, as in n-1";
                self.text.slip(token.span, cause)
            })),
        }
    }

    fn number(&self, token: &Token) -> Result<Expression, Slip> {
        let cause = match token.text.parse() {
            Ok(number) => return Ok(Expression::Number(number)),
            Err(_) if token.text.contains('.') => {
                "only whole numbers will do; a half is n/2, and a range has two dots"
            }
            Err(_) => "this number is past the limit of 9 * 10^18",
        };
        Err(self.text.slip(token.span.clone(), cause))
    }

    fn close(&mut self, opener: &Token) -> Result<(), Slip> {
        if self.take(")") {
            return Ok(());
        }
        let end = self.end_of_taken();
        let cause = match self.peek().text {
            "," => "a split has no brackets around it, as in 'a, n-a'",
            _ => "this bracket is not closed",
        };
        Err(Slip {
            meant: (self.peek().text != ",").then(|| self.text.with(end..end, ")")),
            ..self.text.slip(opener.span.clone(), cause)
        })
    }

    fn call(&mut self, function: Function, name: &Token) -> Result<Expression, Slip> {
        let cause = match function {
            Function::OfOne(_) => format!("{0} takes one number, as in {0}(n)", name.text),
            Function::OfSeveral(_) => format!("{0} takes two or more, as in {0}(n, 6)", name.text),
        };
        let misuse = self.text.slip(name.span.clone(), cause);
        let opener = self.peek();
        if !self.take("(") {
            return Err(misuse);
        }
        let first = self.expression(Grip::Or)?;
        let mut others = Vec::new();
        while let Some(other) = self.optional(",")? {
            others.push(other);
        }
        self.close(&opener)?;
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
