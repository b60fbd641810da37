//! Where a lesson comes from, so that a class can open it again after a restart.

use std::cell::Cell;
use std::io;
use std::path::Path;

use super::Lesson;
use super::file::{Checked, OpenQuiz};
use crate::game::Reader;
use crate::text::{printable, quote};

/// Once its graphs have this many bytes, which take a second or two to read, a lesson may name no more.
const MAX_GRAPH_BYTES: usize = 16 << 20;

/// Each may take seconds to solve.
const MAX_QUIZ_FILES: usize = 10;

/// Gives the text of the file at a path.
pub type Load<'a> = &'a dyn Fn(&str) -> io::Result<String>;

impl Lesson {
    /// Its file's path, or its name if it is built in.
    pub fn source(&self) -> &str {
        self.path.as_ref().unwrap_or(&self.id)
    }

    /// Where the paths in its positions start from.
    pub fn folder(&self) -> Option<String> {
        let folder = Path::new(self.path.as_ref()?).parent()?;
        Some(folder.to_string_lossy().into())
    }

    /// `source` is a built-in lesson or plan, or else a path. The error is the file's first.
    pub fn open(source: &str, load: Load) -> Result<Self, String> {
        if let Some(lesson) = Self::shipped(source) {
            return Ok(lesson.clone());
        }
        Self::at_path(source, load, |text| Self::from_file(source, text, load))
    }

    /// A lesson file that is fit to be given as a quiz.
    pub fn open_quiz(path: &str, load: Load) -> Result<Self, String> {
        // A plan is no quiz, so the files that it names are left unread, and none can name itself.
        let is_a_plan =
            |_: &str| Err("a quiz has questions, and cannot name another 'file'".into());
        Self::at_path(path, load, |text| {
            let checked = Self::read_file(path, text, load, &is_a_plan)?;
            match checked.lesson.why_no_quiz() {
                Some(reason) => Err(vec![reason]),
                None => Ok(checked),
            }
        })
    }

    fn at_path(
        path: &str,
        load: Load,
        read: impl Fn(&str) -> Result<Checked, Vec<String>>,
    ) -> Result<Self, String> {
        let name = Path::new(path).file_name().unwrap_or_default();
        let name = quote(&name.to_string_lossy());
        let text = load(path).map_err(|error| format!("cannot read {name}: {error}"))?;
        match read(&text) {
            Ok(checked) => Ok(checked.lesson),
            Err(errors) => Err(format!("in {name}, {}", errors[0])),
        }
    }

    /// `text` is what the file at `path` holds. A list of errors is never empty.
    pub fn from_file(path: &str, text: &str, load: Load) -> Result<Checked, Vec<String>> {
        let opened = Cell::new(0);
        let open_quiz = |file: &str| {
            if opened.replace(opened.get() + 1) >= MAX_QUIZ_FILES {
                return Err(format!("a plan names at most {MAX_QUIZ_FILES} quiz files"));
            }
            Self::open_quiz(
                &Path::new(path)
                    .with_file_name("")
                    .join(file)
                    .to_string_lossy(),
                load,
            )
        };
        Self::read_file(path, text, load, &open_quiz)
    }

    fn read_file(
        path: &str,
        text: &str,
        load: Load,
        open_quiz: OpenQuiz,
    ) -> Result<Checked, Vec<String>> {
        let file_name = Path::new(path).file_name().unwrap_or_default();
        let id = format!("file {}", printable(&file_name.to_string_lossy()));
        // A file that a lesson names lies beside the lesson.
        let folder = Path::new(path).with_file_name("");
        let bytes_read = Cell::new(0);
        let read_beside = |file: &str| {
            if bytes_read.get() > MAX_GRAPH_BYTES {
                return Err(io::Error::other(
                    "this lesson's graphs are past the limit of 16 MB in all",
                ));
            }
            load(&folder.join(file).to_string_lossy())
                .inspect(|text| bytes_read.update(|bytes| bytes + text.len()))
        };
        let mut reader = Reader::new(&read_beside);
        let mut checked = Self::read(
            &id,
            text,
            &mut |position| reader.position(position),
            open_quiz,
            None,
        )?;
        checked.lesson.path = Some(path.into());
        Ok(checked)
    }
}
