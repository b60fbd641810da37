//! Reads a class list from rows of cells, and matches its students to seats.
//!
//! - The header is the row, of the first ten, with the most known titles. Rows above the header,
//!   repeats of it, and its other columns are skipped.
//! - With no header, there are one or two columns of names, first name first, and perhaps a column
//!   of IDs. An ID column has a digit in most cells, and does not just number the rows.
//! - An ambiguous list is refused.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::student_name::{MAX_NAME_LENGTH, login_name, names_are_alike, same_name, visible};
use super::{Change, Roster, Seat, SeatId};
use crate::ai::SeededRng;
use crate::text::{count, join, list, quote};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClassList {
    /// A list has at least one student.
    pub students: Vec<ListedStudent>,
    /// A sentence or two on how the columns were understood.
    pub reading: String,
}

const MAX_ERRORS_SHOWN: usize = 10;

impl ClassList {
    /// The error has a line for each of the first few rows that cannot be read.
    pub fn read(mut rows: Vec<ListRow>) -> Result<Self, String> {
        rows.retain(|row| row.filled_columns().next().is_some());
        let layout = ListLayout::of(&rows)?;
        let header_number = layout.header.map_or(0, |header| header.number);
        let (mut found, mut errors) = (Vec::<(usize, ListedStudent)>::new(), Vec::new());
        for row in rows.iter().filter(|row| row.number > header_number) {
            if layout.skips(row) {
                continue;
            }
            let checked = ListedStudent::on(row, &layout).and_then(|student| {
                let mut earlier = found.iter();
                let clash = earlier.find_map(|(row, other)| student.clash_with(other, *row));
                clash.map_or(Ok(student), Err)
            });
            match checked {
                Ok(student) => found.push((row.number, student)),
                Err(error) => errors.push(format!("row {}: {error}", row.number)),
            }
        }
        if errors.len() > MAX_ERRORS_SHOWN {
            let more = errors.split_off(MAX_ERRORS_SHOWN).len();
            errors.push(format!("and {}", count(more, "more row")));
        }
        if !errors.is_empty() {
            return Err(errors.join("\n"));
        }
        if found.is_empty() {
            return Err("it has a header, but no students".into());
        }
        Ok(Self {
            students: found.into_iter().map(|(_, student)| student).collect(),
            reading: layout.reading(&rows),
        })
    }

    /// Finds the seat that each student already has. A seat that fits several students goes to
    /// none.
    pub fn seats_in<'a>(
        &self,
        seats: impl Iterator<Item = &'a Seat>,
    ) -> Result<Vec<Option<&'a Seat>>, String> {
        let mut free = Vec::from_iter(seats);
        let mut found = vec![None; self.students.len()];
        for is_theirs in [
            ListedStudent::has_the_id_of,
            ListedStudent::has_its_name_and_no_other_id,
            ListedStudent::may_have_walked_in_as,
        ] {
            free.retain(|&seat| {
                let unseated = self
                    .students
                    .iter()
                    .zip(&mut found)
                    .filter(|(_, it)| it.is_none());
                let owner = unseated
                    .filter(|(student, _)| is_theirs(student, seat))
                    .exactly_one();
                owner.map(|(_, found)| *found = Some(seat)).is_err()
            });
        }
        for (student, seat) in self.students.iter().zip(&found) {
            seat.map_or(Ok(()), |seat| self.check_id(student, seat))?;
        }
        Ok(found)
    }

    /// A known ID may come with a corrected name. But if the old name is on another row, the IDs
    /// have shifted as row numbers do, and the list is refused.
    fn check_id(&self, student: &ListedStudent, seat: &Seat) -> Result<(), String> {
        let (Some(id), Some(old_name)) = (&student.id, &seat.listed_as) else {
            return Ok(());
        };
        let has_it = |other: &ListedStudent| other.is_called(old_name);
        if student.has_the_id_of(seat)
            && !student.has_a_name_of(seat)
            && self.students.iter().any(has_it)
        {
            return Err(format!(
                "nobody was added, because the ID {id} belongs to {old_name}, but this list gives \
                 it to {}; correct the IDs, or delete the ID column",
                student.name
            ));
        }
        Ok(())
    }
}

/// What a list did to a class. Each student is described for the teacher to read.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Enrolment {
    pub added: Vec<String>,
    /// The students who already had a seat.
    pub known: Vec<String>,
    /// The students whose ID matched a seat that has another name.
    pub known_by_id: Vec<String>,
    /// The students who have a seat but are not on this list. They keep their seats.
    pub unlisted: Vec<String>,
}

impl Roster {
    /// Seats the list's students, and returns a report and the changes to save. Nothing changes if
    /// there would be more than `max_seats` seats.
    pub fn enrol(
        &mut self,
        list: &ClassList,
        max_seats: usize,
        rng: &mut SeededRng,
    ) -> Result<(Enrolment, Vec<Change>), String> {
        let found = list.seats_in(self.students())?;
        let found = Vec::from_iter(found.into_iter().map(|seat| seat.map(|seat| seat.id)));
        if self.seats().len() + found.iter().filter(|it| it.is_none()).count() > max_seats {
            return Err(format!(
                "nobody was added, because a class has at most {max_seats} seats"
            ));
        }
        let unlisted = self.students().filter(|it| !found.contains(&Some(it.id)));
        let mut enrolment = Enrolment {
            unlisted: unlisted.map(|seat| seat.name.clone()).collect(),
            ..Enrolment::default()
        };
        let last_place = self.seats().filter_map(|seat| seat.list_place).max();
        let places = last_place.map_or(0, |last| last + 1)..;
        let mut changes = Vec::new();
        for ((student, known), place) in list.students.iter().zip(found).zip(places) {
            let id = known.unwrap_or_else(|| {
                let seat = self.add_new(&student.name, rng);
                seat.joined_as.clone_from(&student.login);
                seat.id
            });
            let seat = self.put_on_the_list(id, student, place);
            let group = match known {
                Some(_) if student.has_a_name_of(&seat) => &mut enrolment.known,
                Some(_) => &mut enrolment.known_by_id,
                None => &mut enrolment.added,
            };
            group.push(student.described(Some(&seat)));
            changes.push(Change::Seat(seat.into()));
        }
        Ok((enrolment, changes))
    }

    /// A student who joined before being listed takes the list's spelling of their name.
    fn put_on_the_list(&mut self, id: SeatId, student: &ListedStudent, place: u64) -> Seat {
        let name = self.unused_name(&student.name, id);
        let seat = self
            .get_mut(id)
            .expect("the seat has just been found or made");
        if seat.listed_as.is_none() {
            (seat.name, seat.listed_as) = (name, Some(student.name.clone()));
        }
        seat.student_id = seat.student_id.take().or(student.id.clone());
        seat.list_place = Some(place);
        seat.clone()
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListedStudent {
    pub name: String,
    pub id: Option<String>,
    /// The name that the student joins with.
    login: String,
}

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
const HEADING_WORDS: [&str; 7] = [
    "class", "total", "students", "pupils", "register", "roster", "printed",
];

impl ListedStudent {
    /// The error says what is wrong with the row.
    fn on(row: &ListRow, layout: &ListLayout) -> Result<Self, String> {
        let parts = Vec::from_iter(layout.names.iter().map(|&column| row.cell(column)));
        let typed = parts.join(" ");
        let name = without_number(&visible(&typed)).to_owned();
        let id = layout.id.map(|column| visible(row.cell(column)));
        let id = id.filter(|id| !id.is_empty());
        let last_column = row.filled_columns().last().unwrap_or(0);
        let has_a_heading_word =
            (name.to_lowercase().split(' ')).any(|word| HEADING_WORDS.contains(&word));
        let is_a_heading = TOTALS.iter().any(|total| names_are_alike(total, &name))
            || (id.is_none() && (has_a_heading_word || name.contains(':')));

        let error = match &id {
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
                    "{} could be a title, or only half of a name; {ADD_A_HEADER}",
                    quote(&name)
                )
            }
            _ if name.chars().count() > MAX_NAME_LENGTH => {
                format!("the name has more than {MAX_NAME_LENGTH} letters")
            }
            _ if typed.contains([';', '|', '\t']) => {
                format!(
                    "{} has a separator that the other rows do not use",
                    quote(&typed)
                )
            }
            _ if is_a_heading => format!(
                "{} looks like a title or a total; delete the row, or put a header under it. If \
                 it is a student's name, give that student an ID",
                quote(&name)
            ),
            Some(id) if layout.header.is_none() && !has_a_digit(id) => {
                format!("{} does not look like an ID; {ADD_A_HEADER}", quote(id))
            }
            Some(id) if id.contains("E+") => format!(
                "a spreadsheet has rounded the ID to {}; format that column as text",
                quote(id)
            ),
            Some(id) if id.chars().count() > MAX_NAME_LENGTH => {
                format!("the ID has more than {MAX_NAME_LENGTH} characters")
            }
            _ => {
                let login = match parts[..] {
                    [_] => login_name(&first_name_first(&name)),
                    _ => login_name(&name),
                };
                return Ok(Self { name, id, login });
            }
        };
        Err(error)
    }

    fn is_called(&self, name: &str) -> bool {
        same_name(&first_name_first(name), &first_name_first(&self.name))
    }

    /// A spreadsheet may have dropped an ID's first zeros.
    fn has_id(&self, id: Option<&String>) -> bool {
        let same = |(a, b): (&String, &String)| {
            a.trim_start_matches('0')
                .eq_ignore_ascii_case(b.trim_start_matches('0'))
        };
        self.id.as_ref().zip(id).is_some_and(same)
    }

    /// Says why this student cannot be told from `other`, who is on the earlier `row`.
    fn clash_with(&self, other: &Self, row: usize) -> Option<String> {
        let both_have_ids = self.id.is_some() && other.id.is_some();
        match &self.id {
            Some(id) if self.has_id(other.id.as_ref()) => {
                Some(format!("the ID {} is also in row {row}", quote(id)))
            }
            _ if !both_have_ids && other.is_called(&self.name) => Some(format!(
                "the name {} is also in row {row}; if they are two students, give each an ID or \
                 an initial",
                quote(&self.name)
            )),
            _ => None,
        }
    }

    /// The student's name and ID, and the name of their seat if that differs.
    pub fn described(&self, seat: Option<&Seat>) -> String {
        let mut words = self.name.clone();
        if let Some(id) = &self.id {
            words += &format!(", ID {id}");
        }
        if let Some(seat) = seat.filter(|seat| seat.name != self.name) {
            words += &format!(" (here called {})", seat.name);
        }
        words
    }

    fn has_the_id_of(&self, seat: &Seat) -> bool {
        self.has_id(seat.student_id.as_ref())
    }

    fn has_a_name_of(&self, seat: &Seat) -> bool {
        let mut names = seat.listed_as.iter().chain([&seat.name]);
        names.any(|name| self.is_called(name))
    }

    fn has_its_name_and_no_other_id(&self, seat: &Seat) -> bool {
        (self.id.is_none() || seat.student_id.is_none()) && self.has_a_name_of(seat)
    }

    fn may_have_walked_in_as(&self, seat: &Seat) -> bool {
        seat.listed_as.is_none() && names_are_alike(&seat.name, &self.name)
    }
}

/// Strips a row number, as in "1. Ana Li".
fn without_number(name: &str) -> &str {
    let rest = name.trim_start_matches(|c: char| c.is_ascii_digit());
    let bare = rest.strip_prefix(". ").or(rest.strip_prefix(") "));
    bare.filter(|_| rest != name).unwrap_or(name)
}

/// Turns "Li, Ana" into "Ana Li".
fn first_name_first(name: &str) -> String {
    match name.split_once(',') {
        Some((last, first)) => format!("{} {last}", first.trim()),
        None => name.into(),
    }
}

pub struct ListRow {
    /// The row's number as a spreadsheet shows it.
    pub number: usize,
    pub cells: Vec<String>,
}

const MAX_HEADER_ROW: usize = 10;

impl ListRow {
    pub fn header_in(rows: &[Self]) -> Option<&Self> {
        let top = rows.iter().take(MAX_HEADER_ROW);
        top.min_by_key(|row| Reverse(row.titles()))
            .filter(|row| row.titles().is_some())
    }

    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    fn filled_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&column| !visible(self.cell(column)).is_empty())
    }

    fn columns_titled(&self, field: Field) -> Vec<usize> {
        let is_titled = |&column: &usize| field_titled(self.cell(column)) == Some(field);
        self.filled_columns().filter(is_titled).collect()
    }

    /// Counts the row's known titles. Returns `None` unless one of them is for a name.
    fn titles(&self) -> Option<usize> {
        let fields = Vec::from_iter(self.cells.iter().filter_map(|cell| field_titled(cell)));
        let has_a_name = fields.iter().any(|&field| field != Field::Id);
        has_a_name.then_some(fields.len())
    }
}

/// Which columns hold a student's name and ID. Columns count from 0.
struct ListLayout<'a> {
    header: Option<&'a ListRow>,
    /// The columns of the name's parts, in the order in which they are joined.
    names: Vec<usize>,
    id: Option<usize>,
}

const ADD_A_HEADER: &str =
    "add a header row, with the titles 'Name', or 'First name' and 'Surname', and perhaps 'ID'";

impl<'a> ListLayout<'a> {
    /// `rows` must have no blank row.
    fn of(rows: &'a [ListRow]) -> Result<Self, String> {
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
            let advice = "give the name columns the titles 'First name' and 'Surname', and delete \
                          any other column of names";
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

    /// Whether the row repeats the header, or holds nothing but its row number.
    fn skips(&self, row: &ListRow) -> bool {
        let is_a_title = |&column: &usize| field_titled(row.cell(column)).is_some();
        let is_a_row_number = |column: usize| {
            let is_used = self.names.contains(&column) || self.id == Some(column);
            !is_used && row.cell(column).parse::<usize>().is_ok()
        };
        (self.header.is_some() && self.names.iter().all(is_a_title))
            || row.filled_columns().all(is_a_row_number)
    }

    /// Says in a sentence or two how the columns were understood.
    fn reading(&self, rows: &[ListRow]) -> String {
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

fn is_most(answers: impl Iterator<Item = bool>) -> bool {
    let (yes, no): (Vec<bool>, Vec<bool>) = answers.partition(|&answer| answer);
    yes.len() > no.len()
}

fn has_a_digit(cell: &str) -> bool {
    cell.contains(char::is_numeric)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Field {
    /// The whole name. Beside a column of first names or of surnames, it is the other part.
    Name,
    First,
    Last,
    Id,
}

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

const OTHER_PEOPLE: [&str; 4] = ["parent", "guardian", "contact", "teacher"];

/// Whether a title is for part of the student's name, as "Usual surname" is. "Last login" and
/// "Parent surname" are not.
fn names_a_part(title: &str) -> bool {
    let is_anothers = OTHER_PEOPLE
        .iter()
        .any(|who| title.to_lowercase().contains(who));
    let last_word = title.rsplit(' ').next().unwrap_or(title);
    !is_anothers && matches!(field_titled(last_word), Some(Field::First | Field::Last))
}
