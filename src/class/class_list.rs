//! A class list: its students as they are read, and how they are given seats.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::list_layout::{ADD_A_HEADER, ListLayout, ListRow, has_a_digit};
use super::student_name::{LONGEST_NAME, login_name, names_are_alike, same_name, visible};
use super::{Change, Class, Roster, Seat, SeatId};
use crate::ai::SeededRng;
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

/// What a list has done to a class. Each student is as the teacher is to read them.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Enrolment {
    pub added: Vec<String>,
    /// Those who had a seat already.
    pub known: Vec<String>,
    /// Those who were taken for a student of another name, because they have the same ID.
    pub known_by_id: Vec<String>,
    /// Those with a seat who are not on this list. They keep it.
    pub unlisted: Vec<String>,
}

impl ListedStudent {
    /// With their ID, and the name of their seat if that is another.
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

impl ClassList {
    /// The seat that each student has already, if any. A seat that several could have goes to none.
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

    /// An ID may come with a corrected name. But if its old name is on another row, the IDs have
    /// moved, as the numbers of rows do.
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
                "nobody was added, because the ID {id} is {old_name}'s, and this list gives it to {}; \
                 correct the IDs, or leave their column out",
                student.name
            ));
        }
        Ok(())
    }
}

impl Roster {
    /// Also returns what must be saved. It changes nothing if there would be more than `most` seats.
    pub fn enrol(
        &mut self,
        list: &ClassList,
        most: usize,
        rng: &mut SeededRng,
    ) -> Result<(Enrolment, Vec<Change>), String> {
        let found = list.seats_in(self.students())?;
        let found = Vec::from_iter(found.into_iter().map(|seat| seat.map(|seat| seat.id)));
        if self.seats().len() + found.iter().filter(|it| it.is_none()).count() > most {
            return Err(format!(
                "nobody was added, because a class has at most {most} seats"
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

    /// A student who had walked in takes the list's spelling of their name.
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

impl Class {
    pub fn enrol(&mut self, list: &ClassList) -> Result<Enrolment, String> {
        let (enrolment, changes) = self.roster.enrol(list, self.setup.seats, &mut self.rng)?;
        self.changes.extend(changes);
        self.find_namesakes_again();
        self.follow_roster();
        Ok(enrolment)
    }
}
