//! How to join: as one line, as a block on the console, and as the projector shows it to the room.

use crate::class::{JoinInfo, Snapshot, WEB_PORT};
use crate::text::count;
use crate::ui::page::{
    Block, Content, Picture, Text, Tone, Toned, caption, first_that_fits, group, headline,
    one_line, paragraph, picture, poster, section, side_by_side, stack,
};

const MAX_ADDRESSES: usize = 3;
/// A shell, or ssh itself, refuses such names before the server sees them.
const NAME_RULE: &str = " (no spaces or apostrophes)";

/// The joining line, in full and in short. The short one prefers the web page, since any device has
/// a browser.
pub fn wordings(info: &JoinInfo) -> [Text; 2] {
    let code = Text::from(
        info.code
            .as_ref()
            .map(|code| "  code ".muted() + code.strong()),
    );
    let first = info.page().or(info.command()).unwrap_or_default().strong();
    let second = info
        .page()
        .and(info.command())
        .map(|command| " or ".muted() + command.strong());
    [first.clone() + second + code.clone(), first + code]
}

pub fn line(info: &JoinInfo) -> Block<'static> {
    first_that_fits(wordings(info).map(one_line))
}

/// The first addresses and the code come first, because a short block loses its last lines.
pub fn for_the_console(class: &Snapshot) -> Block<'static> {
    let info = &class.join_info;
    let mut commands = info.commands.iter().take(MAX_ADDRESSES);
    let mut pages = info.pages.iter().take(MAX_ADDRESSES);
    let first = Text::lines([
        commands
            .next()
            .map(|command| "join ".muted() + command.strong()),
        pages.next().map(|page| "web  ".muted() + page.strong()),
        Some(
            "code ".muted()
                + match &info.code {
                    Some(code) => code.accent(),
                    None => "none: anyone who can connect may join".warning(),
                },
        ),
    ]);

    let mut more = Vec::from_iter(
        commands
            .chain(pages)
            .map(|other| "or   ".muted() + other.strong()),
    );
    if info.pages.is_empty() {
        more.push(
            format!("web  off. For phones and tablets, start with --web 0.0.0.0:{WEB_PORT}")
                .muted(),
        );
    }
    more.push(format!("key  {}", info.fingerprint).muted());
    more.extend(info.advice.as_ref().map(Toned::warning));
    if class.seats.is_empty() {
        more.push(
            "For the big screen, run in another window: ".muted()
                + info.class.command("--projector"),
        );
        let link = "Or press c to get a link that opens the projector in a browser.";
        more.extend(class.projector_link.as_ref().map(|_| link.muted()));
    }
    let title = if class.room.is_locked {
        "The door is locked"
    } else {
        "The door is open"
    };
    let block = |lines: Text| section(title, paragraph(lines));
    let mut choices = Vec::from_iter((0..=more.len()).rev().map(|kept| {
        block(Text::lines(
            [&first].into_iter().chain(&more[..kept]).cloned(),
        ))
    }));
    choices.extend(wordings(info).map(paragraph));
    first_that_fits(choices)
}

pub fn for_the_room(class: &Snapshot) -> Block<'static> {
    let info = &class.join_info;
    let ways = match info.page() {
        Some(page) => for_browsers(info, page),
        None => for_ssh(info),
    };
    let locked = if class.room.is_locked {
        " · the door is locked"
    } else {
        ""
    };
    let turnout = format!("{} here{locked}", count(class.turnout.here, "student"));
    let with_key = info
        .command()
        .map(|_| format!("{turnout} · {}", info.fingerprint));
    let status = with_key
        .into_iter()
        .chain([turnout])
        .map(|words| one_line(words.muted()));
    // Large letters are for the back of the room, and small ones leave no doubt about spelling.
    group([ways.fill(), line(info), first_that_fits(status)])
}

fn for_ssh(info: &JoinInfo) -> Block<'static> {
    let (program, destination) = info
        .command()
        .unwrap_or_default()
        .rsplit_once(' ')
        .unwrap_or_default();
    let advice = [NAME_RULE, ""]
        .map(|rule| one_line(format!("Type this, with your own name{rule}:").muted()));
    let command = stack([
        first_that_fits(advice),
        headline(program, Tone::Accent),
        headline(destination, Tone::Accent),
    ]);
    stack([command, code(info, "The password is the class code:")])
}

fn for_browsers(info: &JoinInfo, page: &str) -> Block<'static> {
    // A browser needs no `http://`, and the line at the foot has it.
    let bare = page.trim_start_matches("http://");
    let wordings = vec![page.into(), bare.into(), bare.replace(':', "\n:")];
    let words = |lead: &str| {
        let ssh = info
            .command()
            .map(|command| "Or type this, with your name:\n".muted() + command.strong());
        stack([
            stack([
                one_line(lead.muted()),
                Content::Headline(wordings.clone(), Tone::Accent).into(),
            ]),
            code(info, "The class code:"),
            caption(ssh),
        ])
    };
    let with_qr = info.student_link().into_iter().flat_map(|link| {
        let parts = || {
            [
                picture(Picture::Qr(link.clone())),
                words("Scan this, or open:"),
            ]
        };
        [side_by_side(parts()), stack(parts())]
    });
    first_that_fits(with_qr.chain([words("Open this in a browser:")]))
}

fn code(info: &JoinInfo, lead: &str) -> Block<'static> {
    let code = info.code.as_ref();
    code.map(|code| {
        stack([
            one_line(lead.muted()),
            poster(code.to_string(), Tone::Strong),
        ])
    })
    .into()
}
