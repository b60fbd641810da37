//! What is written to the class's page: one JSON value a line. `assets/page/protocol.d.ts` has the
//! same shapes.

use serde::Serialize;

use crate::class::Token;
use crate::ui::Element;

/// Asks the page for a reply, as a query does a terminal.
pub const QUERY: &str = "{\"query\":true}\n";

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Line<'a> {
    Document(&'a Element),
    Taken(u64),
    Seat { name: &'a str, token: &'a Token },
}

impl Line<'_> {
    fn written(&self) -> String {
        serde_json::to_string(self).expect("it has only lists, text and numbers") + "\n"
    }
}

/// A document is sent whole, and the page's script finds what has changed.
pub fn document(root: &Element) -> String {
    Line::Document(root).written()
}

/// Tells the page that its latest document shows the result of its messages up to this one.
pub fn taken(number: u64) -> String {
    Line::Taken(number).written()
}

/// The line that gives the page its seat's name and token, to come back with.
pub fn seat_to_keep(name: &str, token: &Token) -> String {
    Line::Seat { name, token }.written()
}
