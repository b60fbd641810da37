//! Class lists as schools and spreadsheets save them, and the slips that come of them.

use std::fs;
use std::path::Path;

use rust_xlsxwriter::{Format, Workbook};
use tempfile::tempdir;

use crate::{Run, finish, piped};

const CLASS: [[&str; 2]; 3] = [
    ["Zoë O'Brien", "007"],
    ["Łukasz Kłos", "012"],
    ["Ana Li", "123"],
];
const ROWS: &str = "Zoë,O'Brien,007\nŁukasz,Kłos,012\nAna,Li,123\n";

fn serve(flags: &str, home: &Path) -> Run {
    finish(piped(&format!("serve --class 7B {flags}"), home), "")
}

/// Each student's name and ID, or else the error.
fn class_from(file: impl AsRef<[u8]>) -> Result<Vec<[String; 2]>, String> {
    let home = tempdir().unwrap();
    fs::write(home.path().join("list"), file).unwrap();
    let read = serve("--roster list", home.path());
    if read.status != 0 {
        assert!(
            read.status == 2 && !home.path().join("classes").exists(),
            "{}",
            read.err
        );
        return Err(read.err);
    }
    let slips = serve("--slips --csv", home.path()).out;
    let rows = csv::Reader::from_reader(slips.as_bytes()).into_deserialize();
    Ok(rows
        .map(|row| row.map(|[name, id, _]: [String; 3]| [name, id]).unwrap())
        .collect())
}

#[test]
fn text_gives_the_same_class_however_it_is_saved() {
    let usual = format!("First name,Surname,ID\n{ROWS}");
    let utf_16 = format!("\u{feff}{}", usual.replace(',', "\t"));
    let mut files = vec![Vec::from_iter(
        utf_16.encode_utf16().flat_map(u16::to_le_bytes),
    )];
    files.extend([
        ROWS.into(),
        format!("\u{feff}{}", usual.replace('\n', "\r\n")),
        usual.replace('\n', "\r"),
        usual.replace('\n', ",,\n,,,,\n"),
        usual.replace('ë', "e\u{308}").replace(',', " ;\u{a0}"),
        format!("sep=|\n{}", usual.replace(',', "|")),
        format!("Class 7B, autumn\nStudents\n\n{}", usual.replace(',', ";")),
        usual.replace("Ana", "First name,Surname,ID\nAna"),
        usual.replace("Ana,Li", "\"Ana\", \"Li\""),
        "No.,Student ID,LAST_NAME,Legal Forename,Parent name\n1,007,O'Brien,Zoë,x\n2,012,Kłos,Łukasz,y\n3,123,Li,Ana,z".into(),
        "Name;Vorname;ID\nO'Brien;Zoë;007\nKłos;Łukasz;012\nLi;Ana;123".into(),
        "Name,Surname,ID\n1. Zoë O'Brien,O'Brien,007\n2. Łukasz Kłos,Kłos,012\n3. Ana Li,Li,123".into(),
        "1,Zoë O'Brien,007\n2,Łukasz Kłos,012\n3,Ana Li,123".into(),
        usual,
    ].map(String::into_bytes));
    for file in files {
        let text = String::from_utf8_lossy(&file).into_owned();
        assert_eq!(class_from(file).expect(&text), CLASS, "{text}");
    }
    let spare = class_from("#,Name of student,Last login,Parent surname\n1,Ana Li,x,Li\n2,,,");
    assert_eq!(spare.unwrap(), [["Ana Li", ""]]);
    let names = class_from("Name\n\"Li, Ana\"\n007\n=1+1").unwrap();
    assert_eq!(names, [["Li, Ana", ""], ["007", ""], ["'=1+1", ""]]);
}

fn workbook(sheets: &[&str]) -> Vec<u8> {
    let mut workbook = Workbook::new();
    for name in sheets {
        let sheet = workbook.add_worksheet().set_name(*name).unwrap();
        sheet
            .write(1, 2, "Our school")
            .unwrap()
            .write_row(3, 2, ["Pupil", "UPN"])
            .unwrap();
        for (row, [name, id]) in (4..).zip(CLASS) {
            let (id, zeros) = (
                id.parse::<u8>().unwrap(),
                Format::new().set_num_format("000"),
            );
            sheet
                .write(row, 2, name)
                .unwrap()
                .write_with_format(row, 3, id, &zeros)
                .unwrap();
        }
        sheet
            .write_blank(1_000_000, 16_000, &Format::new().set_bold())
            .unwrap();
    }
    workbook.add_worksheet().write(0, 0, "Read me").unwrap();
    workbook.save_to_buffer().unwrap()
}

#[test]
fn a_workbook_gives_it_too_if_one_sheet_is_the_classs() {
    assert_eq!(class_from(workbook(&["List"])).unwrap(), CLASS);
    assert_eq!(class_from(workbook(&["7A", "7b"])).unwrap(), CLASS);
    assert!(
        class_from(workbook(&["7A", "7C"]))
            .unwrap_err()
            .contains("the sheets '7A', '7C'")
    );
    assert!(
        class_from(&workbook(&["List"])[..900])
            .unwrap_err()
            .contains("damaged")
    );
}

#[test]
fn what_cannot_be_read_is_refused_by_row_and_adds_nobody() {
    assert!(
        class_from(b"Name\nZo\xeb")
            .unwrap_err()
            .contains("CSV UTF-8")
    );
    for (file, cause) in [
        ("", "it is empty"),
        ("Name,ID", "no students"),
        ("Name,ID\nAna,1\n\n\n,2", "row 5: it has no name"),
        (
            "Name,ID\nAna,1\nBo,01",
            "row 3: the ID '01' is also in row 2",
        ),
        ("Name\nAna\nana", "row 3: the name 'ana' is also in row 2"),
        (
            "Name,ID\nLi, Ana,1",
            "row 2: it has more cells than the header",
        ),
        ("Name\n\"Ana\nBo\nCy", "row 2: the name has a line break"),
        (
            "Name,ID\nAna,1\nBo;2\nCy,3",
            "row 3: 'Bo;2' has a separator",
        ),
        (
            "Name,ID\nAna,1.23E+12",
            "row 2: a spreadsheet has rounded the ID",
        ),
        (
            "Name\nAna\nTotal: 1",
            "row 3: 'Total: 1' looks like a title or a total",
        ),
        ("7B maths\nAna\nBo", "row 1: it may be a title"),
        (
            "Nimi,Tunnus\nAna,11\nBo,12",
            "row 1: 'Tunnus' does not look like an ID",
        ),
        (
            "Mrs Ek\nAna,Li\nBo,Oh",
            "row 1: 'Mrs Ek' could be a title, or only half of a name",
        ),
        ("Known as,Surname\nAna,Li", "there are only surnames"),
        ("Name,\nLi,Ana", "column 2 may be part of the name"),
        (
            "Name,Usual surname\nAna,Li",
            "column 2 may be part of the name",
        ),
        (
            "Pupil name,First name,Last name\nAna Li,Mei,Li",
            "name different people",
        ),
        (
            "Name,ID\nAna,7\nGirls,1",
            "row 3: 'Girls' looks like a title or a total",
        ),
        (
            "Name\n#REF!",
            "row 2: its name or its ID is a date, an error",
        ),
        ("Ana Li,F\nBo Ek,M", "not clear which columns"),
        ("Ana,Bo,Cy,Dee", "not clear which columns"),
        ("Ana,ana@school.example", "not clear which columns"),
        ("Name,Pupil\nAna,Bo", "could both be the name"),
        (&"a\n".repeat(2_000), "limit of 1500 rows"),
    ] {
        let error = class_from(file).expect_err(file);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_command_says_what_it_understood_and_each_slip_has_a_login() {
    let home = tempdir().unwrap();
    let list = "7B\nID,Surname,First name,Form\n1,<b>,José,7B\n";
    fs::write(home.path().join("list.csv"), list).unwrap();
    assert!(serve("--roster list.csv", home.path()).out.starts_with(
        "The list has 1 student. Names are from 'First name' then 'Surname', and IDs from 'ID'. \
         Left out: 'Form' and 1 row above the header.\nAdded 1 student to class 7B.\n  José <b>, ID 1\n"
    ));
    assert!(
        serve("--roster list.csv", home.path())
            .out
            .contains("Added 0 students")
    );
    let csv = serve("--slips --csv", home.path()).out;
    let login = csv.rsplit('"').nth(1).unwrap();
    assert!(csv.starts_with("\"student\",\"id\",\"login\"\n") && login.starts_with("jose."));
    let page = serve("--slips", home.path()).out;
    assert!(
        page.is_ascii()
            && page.contains(login)
            && page.contains("&lt;b&gt;")
            && !page.contains("<svg")
    );
    let page = serve("--slips --web-host 10.0.0.5", home.path()).out;
    assert!(page.contains("<svg") && page.contains("10.0.0.5:8080"));
    assert!(
        serve("--gradebook", home.path())
            .out
            .ends_with(",0,0,0,0,1\n")
    );
}
