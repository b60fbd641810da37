//! What someone needs in order to join a room: its addresses, its code, or a browser's token.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::ops::Range;

use rand::prelude::*;
use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;

use super::ClassName;
use crate::text::{ascii_form, is_unprintable, on_us_keyboard};

/// The default ports.
pub const SSH_PORT: u16 = 2222;
pub const WEB_PORT: u16 = 8080;

const NO_NETWORK: &str = "This computer is not on a network, so nobody else can join.";

/// What people join a server for. Only a class saves anything; the other rooms have guests.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum RoomKind {
    #[default]
    Class,
    /// A presenter's board, for everyone to watch.
    Show,
    /// A host against a friend.
    Game,
}

impl RoomKind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Class => "class",
            Self::Show => "demonstration",
            Self::Game => "game",
        }
    }

    pub fn code_name(self) -> &'static str {
        match self {
            Self::Class => "class code",
            Self::Show | Self::Game => "code",
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct JoinInfo {
    pub kind: RoomKind,
    pub class: ClassName,
    /// Where the server listens for SSH.
    pub ssh: Option<SocketAddr>,
    /// Where it listens for browsers, if they are let in.
    pub web: Option<SocketAddr>,
    /// The page's URL under each host name that it has been given.
    pub named_pages: Vec<String>,
    /// This computer's addresses on its networks, the likeliest first.
    pub network: Vec<IpAddr>,
    /// The address that the teacher has put before those.
    pub chosen: Option<IpAddr>,
    pub code: Option<Code>,
    pub fingerprint: String,
}

impl JoinInfo {
    /// Whether the server listens on every network, so that its address can change or be chosen.
    pub fn follows_the_network(&self) -> bool {
        let mut sockets = self.ssh.into_iter().chain(self.web);
        sockets.any(|socket| socket.ip().is_unspecified())
    }

    /// A chosen address is forgotten when this computer loses it.
    pub(super) fn set_network(&mut self, network: Vec<IpAddr>) {
        self.chosen
            .take_if(|chosen| self.network.contains(chosen) && !network.contains(chosen));
        self.network = network;
    }

    /// The addresses at which a socket can be reached, the likeliest first. There is at least one.
    fn addresses(&self, socket: SocketAddr) -> Vec<IpAddr> {
        if !socket.ip().is_unspecified() {
            return vec![socket.ip()];
        }
        let others = self.network.iter().filter(|&&it| Some(it) != self.chosen);
        let mut addresses = Vec::from_iter(self.chosen.iter().chain(others).copied());
        addresses.retain(|address| address.is_ipv4() || socket.is_ipv6());
        if addresses.is_empty() {
            addresses.push(Ipv4Addr::LOCALHOST.into());
        }
        addresses
    }

    fn is_local_only(&self, socket: SocketAddr) -> bool {
        self.addresses(socket).iter().all(IpAddr::is_loopback)
    }

    /// With a host name, a proxy on this computer may be letting the room in.
    fn lets_browsers_in(&self) -> bool {
        !self.named_pages.is_empty() || self.web.is_some_and(|web| !self.is_local_only(web))
    }

    /// One join command for each address, the likeliest first. A guest's name may be anything, so
    /// `ssh` is left to give their login's.
    pub fn commands(&self) -> Vec<String> {
        let Some(socket) = self.ssh else {
            return Vec::new();
        };
        let name = match self.kind {
            RoomKind::Class => "NAME@",
            RoomKind::Show | RoomKind::Game => "",
        };
        let command = |address| format!("ssh -p {} {name}{address}", socket.port());
        self.addresses(socket).into_iter().map(command).collect()
    }

    /// The page's URLs, the likeliest first. There are none unless browsers are let in.
    pub fn pages(&self) -> Vec<String> {
        let mut pages = self.named_pages.clone();
        if let Some(socket) = self.web {
            let page = |address| format!("http://{}", SocketAddr::new(address, socket.port()));
            pages.extend(self.addresses(socket).into_iter().map(page));
        }
        pages
    }

    /// The join command to show the room. There is none if the room can reach only the page.
    pub fn command(&self) -> Option<String> {
        let is_for_browsers_only = self.lets_browsers_in() && self.is_local_only(self.ssh?);
        let first = self.commands().into_iter().next();
        first.filter(|_| !is_for_browsers_only)
    }

    pub fn page(&self) -> Option<String> {
        self.pages().into_iter().next()
    }

    /// How to let the room in, if it cannot reach some transport.
    pub fn advice(&self) -> Option<String> {
        let ssh = self.ssh.filter(|&ssh| self.is_local_only(ssh));
        let web = self.web.filter(|_| !self.lets_browsers_in());
        let mut flags = Vec::new();
        for (flag, socket) in [("--listen", ssh), ("--web", web)] {
            match socket {
                Some(socket) if socket.ip().is_loopback() => {
                    flags.push(format!("{flag} 0.0.0.0:{}", socket.port()));
                }
                Some(_) => return Some(NO_NETWORK.into()),
                None => {}
            }
        }
        let flags = flags.join(" ");
        let way = match (ssh, web) {
            (None, None) => return None,
            (None, Some(_)) => " from a browser",
            (Some(_), _) if self.lets_browsers_in() => " with ssh",
            (Some(_), _) => "",
        };
        let remedy = match self.kind {
            RoomKind::Class if way.is_empty() => {
                format!("To let students in, run: {}", self.class.command(&flags))
            }
            RoomKind::Class => format!("To let students in, start with: {flags}"),
            RoomKind::Show | RoomKind::Game => format!("To let others in, start with: {flags}"),
        };
        Some(format!("Only this computer can join{way}. {remedy}"))
    }

    /// All that a guest needs, as one line to send them.
    pub fn invitation(&self) -> String {
        let password = self.code.as_ref();
        let password = password.map(|code| format!(" with the password {code}"));
        let by_ssh = self
            .command()
            .map(|command| format!("run {command}{}", password.unwrap_or_default()));
        let by_browser = self.student_link().map(|link| format!("open {link}"));
        let ways = Vec::from_iter(by_ssh.into_iter().chain(by_browser));
        let purpose = match self.kind {
            RoomKind::Game => "To play me",
            RoomKind::Class | RoomKind::Show => "To watch",
        };
        format!("{purpose}, {}", ways.join(" or "))
    }

    /// A link to the class's page, with the code filled in.
    pub fn student_link(&self) -> Option<String> {
        self.link_with(self.code_pair())
    }

    /// A link with the code and a student's login filled in, which opens that student's seat.
    pub fn seat_link(&self, login: &str) -> Option<String> {
        self.link_with(
            self.code_pair()
                .into_iter()
                .chain([("login", login.into())]),
        )
    }

    pub fn projector_link(&self, key: &Token) -> Option<String> {
        self.link_with([("projector", key.to_string())])
    }

    fn code_pair(&self) -> Option<(&'static str, String)> {
        Some(("code", self.code.as_ref()?.to_string()))
    }

    /// A browser sends nothing after `#`, so the values reach no proxy's log.
    fn link_with(&self, pairs: impl IntoIterator<Item = (&'static str, String)>) -> Option<String> {
        let mut fragment = form_urlencoded::Serializer::new(String::new());
        Some(match fragment.extend_pairs(pairs).finish().as_str() {
            "" => self.page()?,
            fragment => format!("{}/#{fragment}", self.page()?),
        })
    }
}

const MAX_LENGTH: usize = 64;
const THREE_DIGITS: Range<i32> = 100..1_000;

/// Short words with one obvious spelling.
const WORDS: &str = "\
    apple banana basket bell bird boat book cake camel camp cat cloud crab cup dog dragon drum \
    duck egg farm fish flag forest fox frog garden gift goat gold hat hill jam king lake lamp \
    lemon lion mango map melon milk moon nest panda park pen pig pond rabbit river robot \
    rocket sand ship snake snow sock star tent tiger train tree wolf zebra";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Code(String);

impl Code {
    /// Two words and three digits, such as `tiger-lemon-427`: about 3.6 million codes.
    pub fn random(rng: &mut impl Rng) -> Self {
        let words: Vec<&str> = WORDS.split(' ').collect();
        let chosen: Vec<&str> = words.sample(rng, 2).copied().collect();
        let number = rng.random_range(THREE_DIGITS);
        Self(format!("{}-{number}", chosen.join("-")))
    }

    pub fn chosen(text: &str) -> Result<Self, &'static str> {
        if normalise(text).is_empty()
            || text.chars().count() > MAX_LENGTH
            || text.contains(is_unprintable)
        {
            return Err("a code is 1 to 64 printable characters; for no code, use --open");
        }
        Ok(Self(text.into()))
    }

    /// Case, width, spaces and hyphens do not count, nor does the keyboard's layout: a password
    /// prompt hides what is typed, so nobody can see that theirs is the wrong one.
    pub fn accepts(&self, typed: &str) -> bool {
        normalise(typed) == normalise(&self.0)
            || fits_with_gaps(typed, &self.0)
            || fits_unshifted_azerty(typed, &self.0)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl TryFrom<String> for Code {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::chosen(&text)
    }
}

/// What the hyphen key types, or an editor makes of it. The last is from Japanese input methods.
const HYPHENS: &str = "-‐‑–—−ー";

fn normalise(text: &str) -> String {
    text.chars()
        .map(ascii_form)
        .filter(|&c| !c.is_whitespace() && !HYPHENS.contains(c))
        .flat_map(char::to_lowercase)
        .collect()
}

/// The text that the same keys type on a US keyboard. French AZERTY's hyphen becomes a 6.
fn us_keys(text: &str) -> String {
    let keys: String = text.chars().map(on_us_keyboard).collect();
    normalise(&keys)
}

/// Matches a code that was typed on a layout whose hyphen key is only ever a separator.
fn fits_with_gaps(typed: &str, code: &str) -> bool {
    us_keys(&typed.replace(|c| HYPHENS.contains(c), "")) == normalise(code)
}

const BELGIAN_SIX: char = '§';

/// On French AZERTY without Shift, one key types both the hyphen and the 6, and none types a digit.
/// The code's own hyphens must be all there or all left out, or one guess could fit several codes.
fn fits_unshifted_azerty(typed: &str, code: &str) -> bool {
    let keys = us_keys(typed);
    let has_another_layout = typed.contains(|c: char| c.is_numeric() || c == BELGIAN_SIX);
    !has_another_layout && (keys == us_keys(code) || keys == normalise(code))
}

#[derive(Debug, Clone, Eq, Serialize, Deserialize)]
pub struct Token(String);

impl Token {
    /// A token never comes from a seeded generator, whose other draws could give it away.
    pub fn random() -> Self {
        Self(format!("{:032x}", rand::random::<u128>()))
    }
}

/// Tokens are compared in constant time, so that timing gives away no near miss.
impl PartialEq for Token {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_bytes().ct_eq(other.0.as_bytes()).into()
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_accepted_as_any_input_method_types_it() {
        let code = Code::chosen("tiger-lemon-427").unwrap();
        for typed in [
            "tiger-lemon-４２７",
            "tiger-lemon-'éè",
            "ешпук-дуьщт-427",
            "ｔｉｇｅｒーＬＥＭＯＮ－４２７",
            "tiger–lemon\u{3000}٤٢٧",
        ] {
            assert!(code.accepts(typed), "{typed}");
        }
        assert!(!code.accepts("tiger-lemon-４２８"));
    }

    #[test]
    fn a_hyphen_is_a_six_only_where_the_whole_code_is_typed_on_azerty() {
        let code = Code::chosen("cat-693").unwrap();
        for typed in ["cat--ç\"", "cat -ç\"", "cat-§ç\""] {
            assert!(code.accepts(typed), "{typed}");
        }
        for typed in ["cat-93", "cat--93", "cat--ç3"] {
            assert!(!code.accepts(typed), "{typed}");
        }
    }

    #[test]
    fn no_guess_fits_two_codes() {
        let codes = [222, 226, 262, 266, 622, 626, 662, 666];
        let codes = codes.map(|number| Code(format!("cat-dog-{number}")));
        let mut guesses = vec!["cat-dog".to_owned(), "catdog".to_owned()];
        for _ in 0..6 {
            let mut longer = Vec::new();
            for guess in &guesses {
                for key in "-é2§".chars() {
                    longer.push(format!("{guess}{key}"));
                }
            }
            for guess in &longer {
                let fitted = codes.iter().filter(|code| code.accepts(guess)).count();
                assert!(fitted <= 1, "{guess}");
            }
            guesses = longer;
        }
    }
}
