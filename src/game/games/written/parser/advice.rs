//! What was probably meant, where a rule cannot be read.

use super::{FUNCTIONS, KEYWORDS, PILE, Parser, function};
use crate::game::games::written::slip::Slip;
use crate::game::games::written::tokens::{Kind, Token};
use crate::text::{closest, list, quote};

/// What other languages and books write, and what a rule does.
const FOREIGN: [(&str, &str); 24] = [
    ("=", "=="),
    ("=<", "<="),
    ("=>", ">="),
    ("<>", "!="),
    ("&&", " and "),
    ("&", " and "),
    ("||", " or "),
    ("!", " not "),
    ("**", "^"),
    ("//", "/"),
    ("mod", "%"),
    ("div", "/"),
    ("²", "^2"),
    ("³", "^3"),
    ("[", "("),
    ("]", ")"),
    ("where", "if"),
    ("when", "if"),
    ("sqrt", "isqrt"),
    ("isprime", "prime"),
    ("is_prime", "prime"),
    ("hcf", "gcd"),
    ("floor", ""),
    ("int", ""),
];

impl Parser<'_> {
    /// `n = n-1`, or `n -> n-1`.
    pub(super) fn check_for_an_assignment(&self) -> Result<(), Slip> {
        let texts = Vec::from_iter(self.rest_of_clause().iter().map(|token| token.text));
        let length = match texts[..] {
            [PILE, "=" | "→", _, ..] => 2,
            [PILE, "-", ">", _, ..] => 3,
            _ => return Ok(()),
        };
        let lead = self.peek().span.start..self.tokens[self.next + length].span.start;
        Err(self
            .text
            .mended(lead, "write only what the pile becomes", ""))
    }

    /// After an expression: `2k`, or a sign of some other language.
    pub(super) fn check_for_a_missing_sign(&self) -> Result<(), Slip> {
        let next = self.peek();
        let starts_an_operand = next.text == "("
            || function(next.text).is_some()
            || (next.kind == Kind::Word && self.names.contains(&next.text));
        let touches = next.span.start == self.end_of_taken();
        if starts_an_operand && touches {
            let cause = "a product needs its sign, as in 2*k";
            return Err(self
                .text
                .mended(next.span.start..next.span.start, cause, "*"));
        }
        self.foreign(&next).map_or(Ok(()), Err)
    }

    pub(super) fn foreign(&self, token: &Token) -> Option<Slip> {
        let &(_, ours) = FOREIGN.iter().find(|(theirs, _)| *theirs == token.text)?;
        let cause = match ours.trim() {
            "" => format!("{} is not needed, since / rounds down", quote(token.text)),
            ours => format!("{} is written {} here", quote(token.text), quote(ours)),
        };
        Some(self.text.mended(token.span.clone(), cause, ours))
    }

    /// For a word that has just been taken, and names nothing.
    pub(super) fn unknown(&self, token: &Token) -> Slip {
        if let Some(slip) = self.foreign(token) {
            return slip;
        }
        let (word, span) = (quote(token.text), token.span.clone());
        if token.text == "range" {
            return self
                .text
                .slip(span, "a range is written 1..n, and has both of its ends");
        }
        if self.peek().text == "(" {
            let functions = FUNCTIONS.map(|(name, _)| name);
            let cause = format!("{word} is none of the functions {}", list(functions, "and"));
            return match closest(token.text, functions) {
                Some(function) => self.text.mended(span, cause, function),
                None => self.text.slip(span, cause),
            };
        }
        let start = self.tokens[..self.next]
            .iter()
            .rposition(|it| it.text == ";");
        let before = &self.tokens[start.map_or(0, |it| it + 1)..self.next];
        let clause = || before.iter().chain(self.rest_of_clause());
        // A misspelt 'for' is the real slip.
        let is_meant_for = |[word, name]: &&[Token; 2]| {
            name.text == token.text
                && word.kind == Kind::Word
                && closest(word.text, KEYWORDS) == Some("for")
        };
        if let Some([misspelt, _]) = self.rest_of_clause().array_windows().find(is_meant_for) {
            let cause = format!("{} is written 'for' here", quote(misspelt.text));
            return self.text.mended(misspelt.span.clone(), cause, "for");
        }
        if token.text.chars().count() > 1 {
            let cause = format!("{word} means nothing here; list what a pile of n may become");
            return self.text.slip(span, cause);
        }
        if !clause().any(|it| it.text == PILE) {
            let cause = format!("{word} has no value; the pile is called n");
            return self.text.mended(span, cause, PILE);
        }
        let cause = format!("{word} has no value; give it a range with 'for'");
        let loops = clause().take_while(|it| it.text != "if");
        let end = loops.last().map_or(span.end, |last| last.span.end);
        let each = format!(" for {} in 1..n", token.text);
        Slip {
            meant: (self.names.len() == 1).then(|| self.text.with(end..end, &each)),
            ..self.text.slip(span, cause)
        }
    }

    /// For what is left over after a clause.
    pub(super) fn stray(&self) -> Slip {
        let Token { text, span, kind } = self.peek();
        let has_a_loop = self.names.len() > 1;
        match text {
            "," if has_a_loop => self
                .text
                .slip(span, "moves are separated by ';', and loops by nothing"),
            "," => {
                let cause = "a split has two parts at most; moves are separated by ';'";
                Slip {
                    meant: self
                        .text
                        .0
                        .contains(PILE)
                        .then(|| self.text.0.replace(',', ";")),
                    ..self.text.slip(span, cause)
                }
            }
            ")" => self.text.mended(span, "this bracket was never opened", ""),
            "if" => self.text.mended(
                span,
                "a clause has one 'if'; join the two with 'and'",
                "and",
            ),
            "else" => self
                .text
                .slip(span, "a rule has no 'else'; add a clause with its own 'if'"),
            "is" | "odd" | "even" => self.text.slip(
                span,
                "a condition is arithmetic, such as n%2 == 1 for an odd n",
            ),
            "for" => self.text.slip(span, "every 'for' comes before the 'if'"),
            _ if kind == Kind::Sign => {
                let cause = format!("{} means nothing here", quote(text));
                self.text.slip(span, cause)
            }
            _ => {
                let cause = format!("a sign, ';', 'for' or 'if' belongs before {}", quote(text));
                match closest(text, KEYWORDS) {
                    Some(keyword) => self.text.mended(span, cause, keyword),
                    None => self.text.slip(span, cause),
                }
            }
        }
    }
}
