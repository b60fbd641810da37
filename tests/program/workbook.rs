//! The workbook that the console writes.

use std::path::PathBuf;

use calamine::{Data, Reader, Xlsx, open_workbook};
use tempfile::tempdir;

use crate::classroom::Classroom;
use crate::support::display::Person;
use crate::{find, finish, piped_program};

const NAMES: [&str; 3] = ["=1+1", "007", "mar-2"];

fn export() -> (Classroom, PathBuf) {
    let home = tempdir().unwrap();
    let result = |name| {
        format!(
            r#"{{"at":1700000000,"student":"{name}","activity":"quiz","item":"5","answer":"0101","correct":true}}"#
        )
    };
    std::fs::write(
        home.path().join("class.jsonl"),
        NAMES.map(result).join("\n"),
    )
    .unwrap();
    let mut class = Classroom::in_folder(home, "");
    class.teacher.press("e").sees("3 students and 3 results");
    let paths = find(class.home.path(), &|path| {
        path.extension().is_some_and(|end| end == "xlsx")
    });
    (class, paths[0].clone().into())
}

#[test]
fn its_cells_are_text_numbers_and_dates_while_a_script_gets_plain_csv() {
    let (class, path) = export();
    let mut workbook: Xlsx<_> = open_workbook(path).unwrap();
    assert_eq!(workbook.sheet_names(), ["Gradebook", "Results"]);
    let [book, results] =
        ["Gradebook", "Results"].map(|name| workbook.worksheet_range(name).unwrap());
    let time_of = |cell: &Data| match cell {
        Data::DateTime(time) => time.to_ymd_hms_milli(),
        other => panic!("{other:?} is no date"),
    };
    for (row, name) in (1..).zip(NAMES) {
        assert_eq!(
            (&book[row][0], &results[row][1]),
            (&name.into(), &name.into())
        );
        assert_eq!(
            (&book[row][7], &results[row][5]),
            (&Data::Float(100.0), &Data::Bool(true))
        );
        assert_eq!(results[row][4], "0101");
        // The console's clock is five and a half hours ahead.
        assert_eq!(time_of(&book[row][3]), (2023, 11, 15, 0, 0, 0, 0));
        assert_eq!(time_of(&results[row][0]), (2023, 11, 15, 3, 43, 20, 0));
    }
    let row = r#""2023-11-14T22:13:20Z","'=1+1","quiz",5,0101,"true""#;
    assert_eq!(class.results().lines().nth(1), Some(row));
}

#[test]
#[ignore = "needs LibreOffice"]
fn libreoffice_shows_each_name_as_it_was_typed() {
    let (class, path) = export();
    let home = class.home.path();
    let profile = format!("-env:UserInstallation=file://{}/profile", home.display());
    let arguments = format!(
        "'{profile}' --headless --convert-to csv '{}'",
        path.display()
    );
    assert_eq!(
        finish(piped_program("soffice", &arguments, home), "").status,
        0
    );
    let shown = std::fs::read_to_string(path.with_extension("csv")).unwrap();
    let rows = Vec::from_iter(shown.lines().skip(1));
    assert_eq!(
        rows,
        NAMES.map(|name| format!("{name},1,1,2023-11-15,0,0,0,100,,1,0,0,0,0,"))
    );
}
