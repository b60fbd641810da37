//! The students on a class list. Each row is blank, a header or a student, or else the list is
//! refused with that row's number.

use serde::{Deserialize, Serialize};

use super::list_layout::{ADD_A_HEADER, ListLayout, ListRow, has_a_digit};
use super::student_name::{LONGEST_NAME, login_name, names_are_alike, same_name, visible};
use crate::text::{count, quote};

const MAX_FAULTS_TOLD: usize = 10;
/// A row with one of these for its name is a total.
const TOTALS: [&str; 6] = [
    "total",
    "count",
    "average",
    "boys",
    "girls",
    "points possible",
];
/// A row with no ID and one of these words is a title or a total.
const WORDS_OF_A_REMARK: [&str; 7] = [
    "class", "total", "students", "pupils", "register", "roster", "printed",
];

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListedStudent {
    pub name: String,
    pub id: Option<String>,
    /// What they join as.
    pub(super) login: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClassList {
    /// Never empty.
    pub students: Vec<ListedStudent>,
    /// How it was understood, in a sentence or two.
    pub reading: String,
}

/// "1. Ana Li" is from a list whose rows are numbered.
fn without_number(name: &str) -> &str {
    let rest = name.trim_start_matches(|c: char| c.is_ascii_digit());
    let bare = rest.strip_prefix(". ").or(rest.strip_prefix(") "));
    bare.filter(|_| rest != name).unwrap_or(name)
}

/// "Ana Li" for "Li, Ana".
fn first_name_first(name: &str) -> String {
    match name.split_once(',') {
        Some((last, first)) => format!("{} {last}", first.trim()),
        None => name.into(),
    }
}

impl ListedStudent {
    /// The error says what is wrong with the row.
    fn on(row: &ListRow, layout: &ListLayout) -> Result<Self, String> {
        let parts = Vec::from_iter(layout.names.iter().map(|&column| row.cell(column)));
        let typed = parts.join(" ");
        let name = without_number(&visible(&typed)).to_owned();
        let id = layout.id.map(|column| visible(row.cell(column)));
        let id = id.filter(|id| !id.is_empty());
        let last_column = row.filled_columns().last().unwrap_or(0);
        let has_a_remarks_word =
            (name.to_lowercase().split(' ')).any(|word| WORDS_OF_A_REMARK.contains(&word));
        let is_a_remark = TOTALS.iter().any(|total| names_are_alike(total, &name))
            || (id.is_none() && (has_a_remarks_word || name.contains(':')));

        let fault = match &id {
            _ if layout
                .header
                .is_some_and(|it| last_column >= it.cells.len()) =>
            {
                "it has more cells than the header; put a name that has a comma in quotes".into()
            }
            _ if typed.contains(['\n', '\r']) => {
                "the name has a line break, perhaps from a quote that is never closed".into()
            }
            _ if [Some(&typed), id.as_ref()].iter().flatten().any(|it| {
                it.contains('\u{fffd}')
                    || (it.starts_with('#') && !it[1..].starts_with(char::is_numeric))
            }) =>
            {
                "its name or its ID is a date, an error or damaged text".into()
            }
            _ if !name.contains(char::is_alphanumeric) => "it has no name".into(),
            _ if layout.header.is_none() && parts.contains(&"") => {
                format!(
                    "{} is a title, or half a name; {ADD_A_HEADER}",
                    quote(&name)
                )
            }
            _ if name.chars().count() > LONGEST_NAME => {
                format!("the name has more than {LONGEST_NAME} letters")
            }
            _ if typed.contains([';', '|', '\t']) => {
                format!(
                    "{} has a separator that the other rows do not use",
                    quote(&typed)
                )
            }
            _ if is_a_remark => format!(
                "{} looks like a title or a total; delete it, put a header under it, or if it is a student, give them an ID",
                quote(&name)
            ),
            Some(id) if layout.header.is_none() && !has_a_digit(id) => {
                format!("{} is no ID; {ADD_A_HEADER}", quote(id))
            }
            Some(id) if id.contains("E+") => format!(
                "a spreadsheet has rounded the ID to {}; format that column as text",
                quote(id)
            ),
            Some(id) if id.chars().count() > LONGEST_NAME => {
                format!("the ID has more than {LONGEST_NAME} characters")
            }
            _ => {
                let login = match parts[..] {
                    [_] => login_name(&first_name_first(&name)),
                    _ => login_name(&name),
                };
                return Ok(Self { name, id, login });
            }
        };
        Err(fault)
    }

    pub(super) fn is_called(&self, name: &str) -> bool {
        same_name(&first_name_first(name), &first_name_first(&self.name))
    }

    /// A spreadsheet may have dropped an ID's first zeros.
    pub(super) fn has_id(&self, id: Option<&String>) -> bool {
        let same = |(a, b): (&String, &String)| {
            a.trim_start_matches('0')
                .eq_ignore_ascii_case(b.trim_start_matches('0'))
        };
        self.id.as_ref().zip(id).is_some_and(same)
    }

    /// Why it cannot be told from the student on an earlier row.
    fn clash_with(&self, other: &Self, row: usize) -> Option<String> {
        let both_have_ids = self.id.is_some() && other.id.is_some();
        match &self.id {
            Some(id) if self.has_id(other.id.as_ref()) => {
                Some(format!("row {row} has the ID {} too", quote(id)))
            }
            _ if !both_have_ids && other.is_called(&self.name) => Some(format!(
                "row {row} has {} too; if they are two students, give each an ID or an initial",
                quote(&self.name)
            )),
            _ => None,
        }
    }
}

impl ClassList {
    /// The error has a line for each of the first few rows that cannot be read.
    pub fn read(mut rows: Vec<ListRow>) -> Result<Self, String> {
        rows.retain(|row| row.filled_columns().next().is_some());
        let layout = ListLayout::of(&rows)?;
        let header_number = layout.header.map_or(0, |header| header.number);
        let (mut found, mut faults) = (Vec::<(usize, ListedStudent)>::new(), Vec::new());
        for row in rows.iter().filter(|row| row.number > header_number) {
            if layout.passes_over(row) {
                continue;
            }
            let checked = ListedStudent::on(row, &layout).and_then(|student| {
                let mut earlier = found.iter();
                let clash = earlier.find_map(|(row, other)| student.clash_with(other, *row));
                clash.map_or(Ok(student), Err)
            });
            match checked {
                Ok(student) => found.push((row.number, student)),
                Err(fault) => faults.push(format!("row {}: {fault}", row.number)),
            }
        }
        if faults.len() > MAX_FAULTS_TOLD {
            let more = faults.split_off(MAX_FAULTS_TOLD).len();
            faults.push(format!("and {}", count(more, "more row")));
        }
        if !faults.is_empty() {
            return Err(faults.join("\n"));
        }
        if found.is_empty() {
            return Err("it has a header, but no students".into());
        }
        Ok(Self {
            students: found.into_iter().map(|(_, student)| student).collect(),
            reading: layout.reading(&rows),
        })
    }
}
