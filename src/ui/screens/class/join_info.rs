//! How to join: as one line, as a block on the console, as the projector shows it to the room, and
//! as an invitation to send.

use crate::class::{JoinInfo, Order, RoomKind, Snapshot, WEB_PORT};
use crate::text::count;
use crate::ui::input::{Action, Binding, bind, keys};
use crate::ui::page::{
    Block, Content, Page, Picture, Spread, Text, Tone, Toned, caption, first_that_fits, group,
    headline, one_line, paragraph, picture, poster, section, side_by_side, stack,
};
use crate::ui::screen::Context;
use crate::ui::screens::dialogs::{Ask, Menu, open, order};
use crate::ui::{Effect, Key};

const MAX_ADDRESSES: usize = 3;
/// A shell, or ssh itself, refuses such names before the server sees them.
const NAME_RULE: &str = " (no spaces or apostrophes)";

pub const HOW_TO_JOIN: Binding = keys::TAB.named("how to join", "Show how to join, or hide it");
const ADDRESS: Binding =
    bind(Key::Char('a'), Action::Address).named("another address", "Choose the address to join by");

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
    let mut commands = info.commands().into_iter().take(MAX_ADDRESSES);
    let mut pages = info.pages().into_iter().take(MAX_ADDRESSES);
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
    if info.web.is_none() {
        more.push(
            format!("web  off. For phones and tablets, start with --web 0.0.0.0:{WEB_PORT}")
                .muted(),
        );
    }
    more.push(format!("key  {}", info.fingerprint).muted());
    more.extend(info.advice().map(|advice| advice.warning()));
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
    group([ways(info).fill(), line(info), first_that_fits(status)])
}

/// The page of a presenter or a host who is waiting for guests. `beneath` follows the large letters.
pub fn invitation<'a>(title: &str, class: &Snapshot, beneath: Block<'a>) -> Page<'a> {
    let info = &class.join_info;
    let (lead, aside) = match info.kind {
        RoomKind::Game => ("Send your friend this line:", String::new()),
        RoomKind::Class | RoomKind::Show => ("", format!("{} watching", class.turnout.here)),
    };
    let advice = info.advice().map(|advice| advice.warning());
    let words = Text::lines([lead.muted(), info.invitation().strong(), advice.into()]);
    let key = one_line(
        info.command()
            .map(|_| format!("Host key {}", info.fingerprint).muted()),
    );
    Page::new(title)
        .aside(aside)
        .spread(Spread::Wall)
        .with_text_to_copy()
        .with(group([
            stack([ways(info), beneath]).fill(),
            caption(words),
            key.decoration(),
        ]))
}

/// The keys of an invitation.
pub fn bindings(info: &JoinInfo) -> Vec<Binding> {
    let mut bindings = vec![keys::COPY.named("copy the line", "Copy the line to join")];
    bindings.extend(info.follows_the_network().then_some(ADDRESS));
    bindings
}

/// Returns whether the action was one of an invitation's.
pub fn act(action: Action, info: &JoinInfo, context: &mut Context) -> bool {
    match action {
        Action::Copy => {
            context.send(Effect::Copy(info.invitation()));
            context.notice =
                Some("Copied. If it will not paste, select the line with the mouse.".into());
        }
        Action::Address => context.open(addresses(info)),
        _ => return false,
    }
    true
}

pub fn addresses(info: &JoinInfo) -> Menu {
    let mut menu = Menu::new("Which address do people join by?");
    for &address in &info.network {
        let about =
            "Choose the network that the room is on. The line to join then gives its address.";
        menu.add(
            address.to_string(),
            about,
            order(Order::ChooseAddress(address)),
        );
    }
    let about =
        "For a computer that the room reaches by an address that it cannot see, as under WSL.";
    let ask = Ask::order("The address to join by", about, "", |typed, _| {
        let address = typed.trim().parse();
        Ok(Order::ChooseAddress(
            address.map_err(|_| "type an IP address, such as 192.168.1.20")?,
        ))
    });
    menu.add("Another address", about, open(ask));
    menu
}

/// The ways in, for the back of the room.
fn ways(info: &JoinInfo) -> Block<'static> {
    match info.page() {
        Some(page) => for_browsers(info, &page),
        None => for_ssh(info),
    }
}

fn for_ssh(info: &JoinInfo) -> Block<'static> {
    let command = info.command().unwrap_or_default();
    let (program, destination) = command.rsplit_once(' ').unwrap_or_default();
    let leads = match info.kind {
        RoomKind::Class => {
            Vec::from([NAME_RULE, ""].map(|rule| format!("Type this, with your own name{rule}:")))
        }
        RoomKind::Show | RoomKind::Game => vec!["In a terminal, type:".into()],
    };
    let command = stack([
        first_that_fits(leads.iter().map(|lead| one_line(lead.muted()))),
        headline(program, Tone::Accent),
        headline(destination, Tone::Accent),
    ]);
    stack([
        command,
        code(
            info,
            &format!("The password is the {}:", info.kind.code_name()),
        ),
    ])
}

fn for_browsers(info: &JoinInfo, page: &str) -> Block<'static> {
    // A browser needs no `http://`, and the line at the foot has it.
    let bare = page.trim_start_matches("http://");
    let wordings = vec![page.into(), bare.into(), bare.replace(':', "\n:")];
    let ssh_lead = match info.kind {
        RoomKind::Class => "Or type this, with your name:\n",
        RoomKind::Show | RoomKind::Game => "Or in a terminal, type:\n",
    };
    let words = |lead: &str| {
        let ssh = info
            .command()
            .map(|command| ssh_lead.muted() + command.strong());
        stack([
            stack([
                one_line(lead.muted()),
                Content::Headline(wordings.clone(), Tone::Accent).into(),
            ]),
            code(info, &format!("The {}:", info.kind.code_name())),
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
