//! Finds each statement that is not TOML, and puts one that is in its place.
//!
//! A parser that has lost its way blames the lines after a slip, and misses their own. So each
//! statement is tried alone.

use toml::de::DeTable;

use crate::text::join;

const HEADER: &str = "[[step]]";
/// A file with more is no lesson at all.
const MOST_SLIPS: usize = 100;
/// In lines, and in bytes. Each is far more than any statement needs.
const TALLEST_STATEMENT: usize = 100;
const LONGEST_STATEMENT: usize = 1 << 13;
/// The key of a statement whose own key could not be read starts with this.
pub const UNREAD: &str = "unread";

pub struct Slip {
    /// From 1.
    pub line: usize,
    pub message: String,
}

/// The text with each line where it was, and what was wrong with it. The error is the first slip,
/// if there are too many.
pub fn mend(text: &str) -> Result<(String, Vec<Slip>), Slip> {
    if DeTable::parse(text).is_ok_and(|document| !has_a_bad_header(document.get_ref())) {
        return Ok((text.into(), Vec::new()));
    }
    let lines = Vec::from_iter(text.lines());
    let (mut mended, mut slips) = (Vec::new(), Vec::new());
    while let rest @ [line, ..] = &lines[mended.len()..] {
        let number = mended.len() + 1;
        let message = match statement_length(rest) {
            _ if is_a_bad_header(line) => {
                mended.push(HEADER.to_owned());
                format!("a step starts with {HEADER}")
            }
            Ok(length) => {
                mended.extend(rest[..length].iter().map(|&line| line.to_owned()));
                continue;
            }
            Err(message) => {
                // No key of a task takes a number, so such a key will be known to be lost.
                let key = key_of(line).map_or(format!("{UNREAD}{number}"), String::from);
                mended.push(format!("{key} = 0"));
                let tail = rest[1..]
                    .iter()
                    .take_while(|line| !starts_a_statement(line));
                mended.extend(tail.map(|_| String::new()));
                message
            }
        };
        slips.push(Slip {
            line: number,
            message,
        });
        if slips.len() > MOST_SLIPS {
            return Err(slips.swap_remove(0));
        }
    }
    Ok((join(mended, "\n"), slips))
}

/// How many of the lines the first statement takes, or what is wrong with it.
fn statement_length(lines: &[&str]) -> Result<usize, String> {
    let mut statement = lines[0].to_owned();
    let Err(error) = DeTable::parse(&statement) else {
        return Ok(1);
    };
    let value = lines[0]
        .split_once('=')
        .map_or("", |(_, value)| value.trim());
    let may_go_on = ["\"\"\"", "'''", "[", "{"]
        .iter()
        .any(|it| value.starts_with(it));
    for (index, line) in lines.iter().enumerate().take(TALLEST_STATEMENT).skip(1) {
        if !may_go_on || is_a_header(line) || statement.len() > LONGEST_STATEMENT {
            break;
        }
        statement = statement + "\n" + line;
        if DeTable::parse(&statement).is_ok() {
            return Ok(index + 1);
        }
    }
    Err(complaint(lines[0], value, error.message()))
}

fn complaint(line: &str, value: &str, from_the_parser: &str) -> String {
    let advice = match value.chars().next() {
        _ if line.contains(['“', '”']) => "use straight quotes (\"), not curly ones",
        None if line.trim_start().starts_with('[') => {
            "a table starts with [step.wrong] or [step.words]"
        }
        None => "a line is a key, an = and a value",
        Some('[' | '{') => "check its brackets, commas and quotes",
        Some('"') if value.starts_with("\"\"\"") => {
            "the text that starts here needs \"\"\" at its end"
        }
        Some('"') if key_of(line).is_none() => "put the words before the = in quotes too",
        Some('"') if value.contains('\\') => "write \\\\ for a backslash",
        Some('"') => "text has one \" at each end; for quotes or line breaks inside it, use \"\"\"",
        Some(_) => "put the text in quotes",
    };
    format!("{from_the_parser}; {advice}")
}

fn key_of(line: &str) -> Option<&str> {
    let key = line.split_once('=')?.0.trim();
    DeTable::parse(&format!("{key} = 0"))
        .is_ok_and(|it| !it.get_ref().is_empty())
        .then_some(key)
}

fn starts_a_statement(line: &str) -> bool {
    line.trim_start().starts_with('[') || key_of(line).is_some()
}

fn has_a_bad_header(document: &DeTable) -> bool {
    document.iter().any(|(key, value)| {
        let is_right = key.get_ref() == "step" && value.get_ref().is_array();
        is_like_a_header(key.get_ref()) && !is_right
    })
}

fn is_like_a_header(name: &str) -> bool {
    ["step", "steps"]
        .iter()
        .any(|it| it.eq_ignore_ascii_case(name))
}

/// With no spaces, quotes or comment.
fn bare(line: &str) -> String {
    let code = line.split('#').next().unwrap_or_default();
    code.replace([' ', '\t', '"', '\''], "")
}

fn is_a_header(line: &str) -> bool {
    line.trim_start().starts_with('[') && is_like_a_header(bare(line).trim_matches(['[', ']']))
}

fn is_a_bad_header(line: &str) -> bool {
    is_a_header(line) && bare(line) != HEADER
}
