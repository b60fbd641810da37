//! Gives a seat to each student on a class list who has none.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::student_name::names_are_alike;
use super::{Change, Class, ClassList, ListedStudent, Roster, Seat, SeatId};
use crate::ai::SeededRng;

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
            let has_another_name = !student.has_a_name_of(&seat);
            match known {
                Some(_) if has_another_name => {
                    enrolment.known_by_id.push(student.described(Some(&seat)))
                }
                Some(_) => enrolment.known.push(student.described(Some(&seat))),
                None => enrolment.added.push(student.described(Some(&seat))),
            }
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
