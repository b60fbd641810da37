//! Finds which columns of a class list hold the names and the IDs.
//!
//! - The header is the row, of the first ten, with the most titles that are known here. Rows above
//!   it and repeats of it are passed over, and so are its other columns.
//! - With no header, there are one or two columns of names, first name first, and perhaps a column
//!   of IDs. That is one with a digit in most cells, unless it only numbers the rows.
//! - A list that could mean something else is refused.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use itertools::Itertools;

use super::student_name::{names_are_alike, visible};
use crate::text::{count, join, list, quote};

const HEADER_IS_WITHIN: usize = 10;
pub(super) const ADD_A_HEADER: &str =
    "add a header row, with the titles 'Name', or 'First name' and 'Surname', and perhaps 'ID'";

/// These may come before any title, as in "Student first name".
const PREFIXES: [&str; 7] = [
    "student",
    "student's",
    "pupil",
    "pupil's",
    "child",
    "child's",
    "legal",
];
const OTHER_PEOPLE: [&str; 4] = ["parent", "guardian", "contact", "teacher"];
const TITLES: [(Field, &str); 4] = [
    (
        Field::Name,
        "name, names, full name, student, students, pupil, pupils, learner, nom, élève, \
         nombre, nombre completo, alumno, nome, naam, Schüler, name of student, name of pupil, имя, ФИО, \
         이름, 성명, 姓名, 氏名, 名前",
    ),
    (
        Field::First,
        "first name, first, forename, forenames, given name, given names, prénom, Vorname, \
         voornaam, roepnaam, etunimi, imię, förnamn, 名",
    ),
    (
        Field::Last,
        "last name, last, surname, family name, nom de famille, Nachname, Familienname, apellido, \
         apellidos, primer apellido, apellido 1, apelido, sobrenome, cognome, achternaam, \
         sukunimi, nazwisko, efternamn, фамилия, 姓",
    ),
    (
        Field::Id,
        "ID, ID number, ID no, student number, student no, pupil number, pupil no, UPN, SIS ID, \
         SIS user ID, school ID, admission number, admission no, adm no, roll number, roll no, \
         candidate number, identifiant, matricule, 学号",
    ),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Field {
    /// The whole name, or beside a first name or a surname, the other part.
    Name,
    First,
    Last,
    Id,
}

pub struct ListRow {
    /// As a spreadsheet numbers it.
    pub number: usize,
    pub cells: Vec<String>,
}

/// Where a student's parts are in a row. Columns count from 0.
pub(super) struct ListLayout<'a> {
    pub header: Option<&'a ListRow>,
    /// In the order in which they are joined.
    pub names: Vec<usize>,
    pub id: Option<usize>,
}

impl ListRow {
    pub fn header_in(rows: &[Self]) -> Option<&Self> {
        let top = rows.iter().take(HEADER_IS_WITHIN);
        top.min_by_key(|row| Reverse(row.titles()))
            .filter(|row| row.titles().is_some())
    }

    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    pub(super) fn filled_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&column| !visible(self.cell(column)).is_empty())
    }

    fn columns_titled(&self, field: Field) -> Vec<usize> {
        let is_titled = |&column: &usize| field_titled(self.cell(column)) == Some(field);
        self.filled_columns().filter(is_titled).collect()
    }

    /// How many titles it has, if one of them is for a name.
    fn titles(&self) -> Option<usize> {
        let fields = Vec::from_iter(self.cells.iter().filter_map(|cell| field_titled(cell)));
        let has_a_name = fields.iter().any(|&field| field != Field::Id);
        has_a_name.then_some(fields.len())
    }
}

fn field_titled(cell: &str) -> Option<Field> {
    let cell = visible(&cell.replace('_', " "));
    let is_a_prefix = |word: &&str| PREFIXES.iter().any(|it| names_are_alike(it, word));
    let bare = join(cell.split(' ').skip_while(is_a_prefix), " ");
    let is_it = |title: &str| names_are_alike(title, &cell) || names_are_alike(title, &bare);
    let (field, _) = TITLES
        .iter()
        .find(|(_, titles)| titles.split(", ").any(is_it))?;
    Some(*field)
}

/// As "Usual surname" does. "Last login" and "Parent surname" do not.
fn names_a_part(title: &str) -> bool {
    let is_anothers = OTHER_PEOPLE
        .iter()
        .any(|who| title.to_lowercase().contains(who));
    let last_word = title.rsplit(' ').next().unwrap_or(title);
    !is_anothers && matches!(field_titled(last_word), Some(Field::First | Field::Last))
}

fn is_most(answers: impl Iterator<Item = bool>) -> bool {
    let (yes, no): (Vec<bool>, Vec<bool>) = answers.partition(|&answer| answer);
    yes.len() > no.len()
}

pub(super) fn has_a_digit(cell: &str) -> bool {
    cell.contains(char::is_numeric)
}

impl<'a> ListLayout<'a> {
    /// No row is blank.
    pub fn of(rows: &'a [ListRow]) -> Result<Self, String> {
        match ListRow::header_in(rows) {
            _ if rows.is_empty() => Err("it is empty".into()),
            Some(header) => Self::under(header, rows),
            None => Self::of_bare(rows),
        }
    }

    fn under(header: &'a ListRow, rows: &[ListRow]) -> Result<Self, String> {
        let only = |field| match header.columns_titled(field)[..] {
            [a, b, ..] => Err(format!(
                "row {}: the columns {} and {} could both be the name; delete one of them",
                header.number,
                quote(header.cell(a)),
                quote(header.cell(b))
            )),
            ref columns => Ok(columns.first().copied()),
        };
        let below = rows.iter().filter(|row| row.number > header.number);
        let in_most = |test: &dyn Fn(&ListRow) -> bool| is_most(below.clone().map(test));
        let holds = |whole: usize, part: usize| {
            in_most(&|row| {
                row.cell(whole)
                    .to_lowercase()
                    .contains(&row.cell(part).to_lowercase())
            })
        };
        let unclear = |reason: String| {
            let advice = "give the right columns the titles 'First name' and 'Surname', and delete any others that have names";
            Err(format!("row {}: {reason}; {advice}", header.number))
        };
        let titled = |column: usize| quote(header.cell(column));
        let names = match (only(Field::First)?, only(Field::Last)?) {
            (Some(first), Some(last)) => match header.columns_titled(Field::Name)[..] {
                [whole, ..] if !(holds(whole, first) && holds(whole, last)) => {
                    return unclear(format!(
                        "{} and {} name different people",
                        titled(whole),
                        titled(last)
                    ));
                }
                _ => vec![first, last],
            },
            (first, last) => match (first, only(Field::Name)?, last) {
                (Some(part), Some(whole), _) | (_, Some(whole), Some(part))
                    if holds(whole, part) =>
                {
                    vec![whole]
                }
                (None, None, _) => return unclear("there are only surnames".into()),
                (first, name, last) => [first, name, last].into_iter().flatten().collect(),
            },
        };
        if let [only] = names[..] {
            let is_a_part = |&column: &usize| match header.cell(column) {
                // One title may have been spread over two columns.
                "" => column == only + 1 && in_most(&|row| !row.cell(column).is_empty()),
                title => field_titled(title).is_none() && names_a_part(title),
            };
            if let Some(column) = (0..header.cells.len()).find(is_a_part) {
                return unclear(format!("column {} may be part of the name", column + 1));
            }
        }
        Ok(Self {
            header: Some(header),
            names,
            id: header.columns_titled(Field::Id).first().copied(),
        })
    }

    fn of_bare(rows: &[ListRow]) -> Result<Self, String> {
        let cells = |column| rows.iter().map(move |row| row.cell(column));
        let in_most = |column, test: fn(&str) -> bool| {
            is_most(cells(column).filter(|cell| !cell.is_empty()).map(test))
        };
        let numbers_the_rows = |column| {
            let mut numbered = cells(column).zip(1..);
            numbered.all(|(cell, number)| cell.trim_end_matches('.').parse() == Ok(number))
        };
        let mut columns = BTreeSet::from_iter(rows.iter().flat_map(ListRow::filled_columns));
        columns.retain(|&column| !numbers_the_rows(column));
        let is_alone = columns.len() == 1;
        let (ids, names): (Vec<_>, Vec<_>) = columns
            .iter()
            .partition(|&&column| !is_alone && in_most(column, has_a_digit));
        let has_addresses = columns
            .iter()
            .any(|&it| in_most(it, |cell| cell.contains('@')));
        let has_whole_names_and_more =
            names.len() > 1 && in_most(names[0], |cell| cell.contains(' '));
        if !(1..=2).contains(&names.len())
            || ids.len() > 1
            || has_addresses
            || has_whole_names_and_more
        {
            let first = rows[0].number;
            return Err(format!(
                "row {first}: it is not clear which columns are the names; {ADD_A_HEADER}"
            ));
        }
        if let [first, others @ ..] = rows
            && let [second, third, ..] = others
        {
            let has_digits = |row: &ListRow| names.iter().any(|&it| has_a_digit(row.cell(it)));
            let stands_apart =
                first.number + 1 < second.number && second.number + 1 == third.number;
            if stands_apart || (has_digits(first) && !others.iter().any(has_digits)) {
                return Err(format!(
                    "row {}: it may be a title; {ADD_A_HEADER}",
                    first.number
                ));
            }
        }
        Ok(Self {
            header: None,
            names,
            id: ids.first().copied(),
        })
    }

    /// Whether the row repeats the header, or is a spare one that has only its number.
    pub fn passes_over(&self, row: &ListRow) -> bool {
        let is_a_title = |&column: &usize| field_titled(row.cell(column)).is_some();
        let is_a_row_number = |column: usize| {
            let is_used = self.names.contains(&column) || self.id == Some(column);
            !is_used && row.cell(column).parse::<usize>().is_ok()
        };
        (self.header.is_some() && self.names.iter().all(is_a_title))
            || row.filled_columns().all(is_a_row_number)
    }

    /// How the list was understood, in a sentence or two.
    pub fn reading(&self, rows: &[ListRow]) -> String {
        let called = |column: usize| match self.header.map(|header| header.cell(column)) {
            Some(title) if !title.is_empty() => quote(title),
            _ => format!("column {}", column + 1),
        };
        let names = join(self.names.iter().map(|&column| called(column)), " then ");
        let mut reading = match self.id {
            Some(id) => format!("Names are from {names}, and IDs from {}.", called(id)),
            None => format!("Names are from {names}, and there are no IDs."),
        };
        let is_above = |row: &&ListRow| self.header.is_some_and(|it| row.number < it.number);
        let columns = rows
            .iter()
            .skip_while(is_above)
            .flat_map(ListRow::filled_columns);
        let unused = columns.filter(|it| !self.names.contains(it) && Some(*it) != self.id);
        let mut left_out = Vec::from_iter(unused.unique().sorted().map(called));
        match rows.iter().take_while(is_above).count() {
            0 => {}
            above => left_out.push(format!("{} above the header", count(above, "row"))),
        }
        if !left_out.is_empty() {
            reading += &format!(" Left out: {}.", list(left_out, "and"));
        }
        reading
    }
}
