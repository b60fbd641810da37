//! The page's files, built into the program.

const HTML: &str = "text/html; charset=utf-8";
const CSS: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

pub struct File {
    pub path: &'static str,
    pub content_type: &'static str,
    pub text: &'static str,
}

macro_rules! built_in {
    ($name:literal, $content_type:expr) => {
        File {
            path: concat!("/", $name),
            content_type: $content_type,
            text: include_str!(concat!("../../assets/page/", $name)),
        }
    };
}

pub const FILES: [File; 13] = [
    File {
        path: "/",
        ..built_in!("index.html", HTML)
    },
    built_in!("page.css", CSS),
    built_in!("main.js", SCRIPT),
    built_in!("connection.js", SCRIPT),
    built_in!("door.js", SCRIPT),
    built_in!("dom.js", SCRIPT),
    built_in!("grid.js", SCRIPT),
    built_in!("input.js", SCRIPT),
    built_in!("pad.js", SCRIPT),
    built_in!("painter.js", SCRIPT),
    built_in!("palette.js", SCRIPT),
    built_in!("reader.js", SCRIPT),
    built_in!("shapes.js", SCRIPT),
];
