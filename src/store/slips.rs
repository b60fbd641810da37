//! A page of login slips, to print and cut out.

use std::io::{self, Write};

use qrcode::{Color, QrCode};

use super::html::{text, write_page};
use crate::class::{JoinInfo, Seat};

const STYLE: &str = include_str!("../../assets/slips.css");
const SLIPS_IN_A_ROW: usize = 2;
/// The light border that a scanner needs, in modules.
const QUIET_ZONE: usize = 4;

/// Where the class has a page, each slip has a QR code that opens its seat.
pub fn write_slips(out: &mut impl Write, seats: &[&Seat], info: &JoinInfo) -> io::Result<()> {
    let mut body = String::new();
    for row in seats.chunks(SLIPS_IN_A_ROW) {
        let slips = String::from_iter(row.iter().map(|seat| slip(seat, info)));
        body += &format!("<div class=\"row\">\n{slips}</div>\n");
    }
    write_page(
        out,
        &format!("Login slips for {}", info.class.in_words()),
        STYLE,
        &body,
    )
}

fn slip(seat: &Seat, info: &JoinInfo) -> String {
    let login = seat.login();
    let mut aside = vec!["nimsum".to_owned()];
    aside.extend((!info.class.is_default()).then(|| info.class.in_words()));
    aside.extend(seat.student_id.as_ref().map(|id| format!("ID {id}")));
    let mut words = format!(
        "<h2 dir=\"auto\">{}</h2><small>{}</small>\n<p>Join with this name:<br><code class=\"login\">{}</code></p>\n",
        text(&seat.name),
        text(aside.join(" · ")),
        text(&login),
    );
    if let Some(code) = &info.code {
        words += &format!("<p>Class code:<br><code>{}</code></p>\n", text(code));
    }
    if let Some(page) = info.page() {
        words += &format!("<p>{}</p>\n", text(page));
    }
    let qr = info.seat_link(&login).and_then(|link| qr(&link));
    format!(
        "<article><section>{words}<p><small>Keep this slip to yourself.</small></p></section>{}</article>\n",
        qr.unwrap_or_default()
    )
}

fn qr(link: &str) -> Option<String> {
    let code = QrCode::new(link).ok()?;
    let mut path = String::new();
    for (index, colour) in code.to_colors().into_iter().enumerate() {
        if colour == Color::Dark {
            let [x, y] = [index % code.width(), index / code.width()].map(|it| it + QUIET_ZONE);
            path += &format!("M{x} {y}h1v1h-1z");
        }
    }
    let side = code.width() + 2 * QUIET_ZONE;
    Some(format!(
        r#"<svg viewBox="0 0 {side} {side}" shape-rendering="crispEdges" role="img" aria-label="QR code"><path d="{path}"/></svg>"#
    ))
}
