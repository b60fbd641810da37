//! What is a comment in a line of text, and what only looks like one.

/// A spreadsheet's errors, in its commonest languages, without the marks at their end.
const ERRORS: &str = "REF VALUE DIV/0 NAME NUM NULL SPILL CALC ERROR FIELD BLOCKED CONNECT BUSY UNKNOWN \
    BEZUG WERT ZAHL NOM NOMBRE VALEUR NUL VALOR NULO NÚM RIF VALORE NOME NULLO VERW WAARDE NAAM GETAL \
    DEEL/0 ССЫЛКА ЗНАЧ ИМЯ ЧИСЛО ДЕЛ/0";
/// The one error that has no such mark.
const NOT_AVAILABLE: [&str; 6] = ["#N/A", "#N/D", "#N/B", "#NV", "#N/V", "#Н/Д"];
const LONGEST_ERROR: usize = 30;
const FENCES: [&str; 2] = ["```", "~~~"];

fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '|' | '\u{feff}')
}

/// The error, such as `#REF!`, that a spreadsheet has put at the start of `text` in place of a value.
pub fn spreadsheet_error(text: &str) -> Option<&str> {
    let inside = text.strip_prefix('#')?;
    let is_part = |c: char| c.is_uppercase() || "/0¡¿!?_#".contains(c);
    let parts = inside
        .chars()
        .take(LONGEST_ERROR)
        .take_while(|&c| is_part(c));
    let length = parts.map(char::len_utf8).sum::<usize>();
    let error = &text[..1 + length];
    let word = error
        .strip_suffix(['!', '?'])
        .map(|word| word.trim_start_matches(['#', '¡', '¿']));
    let is_listed = word.is_some_and(|word| ERRORS.split(' ').any(|known| known == word));
    // `####`, or an error in another language, is known only by the row that goes on after it.
    let next_cell = inside[length..].strip_prefix([',', ';', '\t']);
    let is_a_cell = length > 1
        && !inside.starts_with('0')
        && next_cell.is_some_and(|cell| cell.starts_with(char::is_numeric));
    (is_listed || is_a_cell || NOT_AVAILABLE.contains(&error)).then_some(error)
}

pub fn starts_a_comment(text: &str) -> bool {
    text.starts_with('#') && spreadsheet_error(text).is_none()
}

pub fn before_comment(line: &str) -> &str {
    let mut marks = line.match_indices('#').map(|(at, _)| at);
    let start = marks.find(|&at| !line[..at].ends_with('#') && starts_a_comment(&line[at..]));
    &line[..start.unwrap_or(line.len())]
}

/// Whether a line has only a comment, a Markdown fence, or a spreadsheet's separators and quotes.
pub fn is_blank(line: &str) -> bool {
    if line.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        return false;
    }
    let content = line.trim_start_matches(is_padding);
    let is_a_fence = |fence: &&str| {
        let language = content.strip_prefix(fence);
        language.is_some_and(|language| !language.contains(|c: char| c.is_ascii_digit()))
    };
    content.is_empty() || starts_a_comment(content) || FENCES.iter().any(is_a_fence)
}
