//! The page around a worksheet or login slips, and text made safe to put in it.

use std::fmt::Display;
use std::io::{self, Write};

/// Escapes text as ASCII-only HTML, so that it survives any terminal's locale.
pub fn text(words: impl Display) -> String {
    let mut html = String::new();
    for c in html_escape::encode_quoted_attribute(&words.to_string()).chars() {
        if c.is_ascii() {
            html.push(c);
        } else {
            html += &format!("&#{};", u32::from(c));
        }
    }
    html
}

/// `body` is HTML, and `title` is text.
pub fn write_page(out: &mut impl Write, title: &str, style: &str, body: &str) -> io::Result<()> {
    let title = text(title);
    writeln!(
        out,
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
{body}
</body>
</html>"#
    )
}
