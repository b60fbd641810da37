//! What is a comment in a line of text, and what only looks like one.

/// "Not available", in some of a spreadsheet's languages. Its other errors end in `!` or `?`.
const NOT_AVAILABLE: [&str; 6] = ["#N/A", "#N/D", "#N/B", "#NV", "#N/V", "#Н/Д"];
const FENCES: [&str; 2] = ["```", "~~~"];
const LONGEST_ERROR: usize = 24;

fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '|' | '\u{feff}')
}

/// The error, such as `#REF!`, that a spreadsheet has put at the start of `text` in place of a value.
pub fn spreadsheet_error(text: &str) -> Option<&str> {
    let inside = text.strip_prefix('#')?;
    let is_part = |c: char| c.is_uppercase() || "/0¡¿!?".contains(c);
    let length = inside.find(|c| !is_part(c)).unwrap_or(inside.len());
    let (error, after) = text.split_at(1 + length);
    let has_a_mark = error.ends_with(['!', '?']) && error.contains(char::is_uppercase);
    // `#NOTE! these are hard` is a remark.
    let is_a_remark = after
        .strip_prefix(' ')
        .is_some_and(|after| after.contains(' ') && after.starts_with(char::is_alphabetic));
    let is_an_error = NOT_AVAILABLE.contains(&error) || (has_a_mark && !is_a_remark);
    (is_an_error && length <= LONGEST_ERROR).then_some(error)
}

pub fn starts_a_comment(text: &str) -> bool {
    text.starts_with('#') && spreadsheet_error(text).is_none()
}

pub fn before_comment(line: &str) -> &str {
    let mut marks = line.match_indices('#').map(|(at, _)| at);
    let start = marks.find(|&at| starts_a_comment(&line[at..]));
    &line[..start.unwrap_or(line.len())]
}

/// Whether a line has only a comment, a Markdown fence, or a spreadsheet's separators and quotes.
pub fn is_blank(line: &str) -> bool {
    let content = line.trim_start_matches(is_padding);
    let is_a_fence = |fence: &&str| {
        let language = content.strip_prefix(fence);
        language.is_some_and(|language| !language.contains(|c: char| c.is_ascii_digit()))
    };
    content.is_empty() || starts_a_comment(content) || FENCES.iter().any(is_a_fence)
}
