//! Reads a lesson's text as TOML, going on past what is not.

use toml::de::DeTable;

use super::diagnostic::Diagnostic;

const FENCE: &str = "```";
/// In lines. It is far more than any statement needs.
const TALLEST_STATEMENT: usize = 100;
/// `\n` is a line break, except at the start of these.
const LATEX_WITH_N: &str = "ne neq neg not notin nu nmid nleq ngeq nless ncong nsubseteq nabla";

/// Undoes what editors and chats add: a byte order mark, other line endings, no-break spaces and a
/// Markdown fence. Every line keeps its number.
pub fn normalise(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let text = text.replace('\r', "\n").replace('\u{a0}', " ");
    match text.trim_end().strip_suffix(FENCE) {
        Some(fenced) if fenced.trim_start().starts_with(FENCE) => fenced.replacen(FENCE, "#", 1),
        _ => text,
    }
}

/// Blanks each step from its first statement that is not TOML, and gives a fault for that statement.
/// Each step is tried alone, since a parser that has lost its way blames the lines after an error.
pub fn blank_errors(text: &str, faults: &mut Vec<Diagnostic>) -> String {
    if DeTable::parse(text).is_ok() {
        return text.into();
    }
    let lines = Vec::from_iter(text.split_inclusive('\n'));
    let mut kept = String::new();
    for step in lines.chunk_by(|_, next| !next.trim_start().starts_with("[[")) {
        let step = step.concat();
        let Err(error) = DeTable::parse(&step) else {
            kept += &step;
            continue;
        };
        let before = &step[..step.floor_char_boundary(error.span().unwrap_or_default().start)];
        let mut starts = before
            .rmatch_indices('\n')
            .map(|(at, _)| at + 1)
            .take(TALLEST_STATEMENT);
        let good = starts.find(|&start| DeTable::parse(&step[..start]).is_ok());
        let (good, bad) = step.split_at(good.unwrap_or(0));
        let line = bad.lines().next().unwrap_or_default().trim_start();
        let advice = match line.split_once('=') {
            _ if line.starts_with('[') => {
                "a table starts with [[step]], [step.wrong] or [step.words]"
            }
            _ if DeTable::parse(line).is_ok() => {
                "give each key once, and start each step with [[step]]"
            }
            None => "a line is a key, an = and a value",
            Some((key, _)) if DeTable::parse(&format!("{key} = 0")).is_err() => {
                "put the words before the = in quotes"
            }
            Some((_, value)) if value.trim_start().starts_with(['[', '{']) => {
                "check its brackets, commas and quotes"
            }
            Some(_) => {
                "put text in straight quotes, and in ''' if it has quotes, backslashes or line breaks"
            }
        };
        kept += good;
        let (at, message) = (kept.len(), format!("{}; {advice}", error.message()));
        faults.push(Diagnostic { at, message });
        kept.extend(bad.bytes().map(|it| if it == b'\n' { '\n' } else { ' ' }));
    }
    kept
}

/// In a string as it was typed, the first word such as `\times` or `\neq` that TOML takes for an escape.
pub fn stray_escape(typed: &str) -> Option<String> {
    let typed = typed.strip_prefix('"')?.replace(r"\\", " ");
    let escapes = typed.split('\\').skip(1);
    let mut words = escapes.filter_map(|it| it.split(|c: char| !c.is_ascii_alphabetic()).next());
    let is_stray = |word: &&str| {
        word.starts_with(['b', 'e', 'f', 'r', 't']) || LATEX_WITH_N.split(' ').any(|it| it == *word)
    };
    words.find(is_stray).map(|word| format!("\\{word}"))
}
