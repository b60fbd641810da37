//! Keeps other sites' pages out.
//!
//! Any page can ask a browser to open a socket here, but the browser then names that page in
//! `Origin`. A site can also point its own name at this address, so that `Origin` and `Host` agree.
//! It cannot do that with an address, `localhost`, or a name that the teacher has allowed.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::str::FromStr;

use hyper::header::{HOST, HeaderMap, ORIGIN};
use hyper::http::uri::Authority;

use crate::class::WEB_PORT;

const SCHEMES: [&str; 2] = ["http://", "https://"];

/// A name that the teacher allows, perhaps with the scheme and the port that students reach it by.
#[derive(Debug, Clone)]
pub struct WebHost {
    scheme: Option<&'static str>,
    authority: Authority,
}

fn split_scheme(text: &str) -> (Option<&'static str>, &str) {
    for scheme in SCHEMES {
        if let Some(rest) = text.strip_prefix(scheme) {
            return (Some(scheme), rest);
        }
    }
    (None, text)
}

/// Reads a name or an address, and perhaps a port. The result is safe to write into a header.
fn read_authority(text: &str) -> Option<Authority> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_.:[]".contains(c);
    let authority: Authority = text.parse().ok().filter(|_| text.chars().all(is_plain))?;
    let has_bad_port = authority.port().is_none() && authority.host() != text;
    (!has_bad_port && !authority.host().is_empty()).then_some(authority)
}

impl FromStr for WebHost {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().trim_end_matches('/').to_lowercase();
        let (scheme, rest) = split_scheme(&text);
        let authority = read_authority(rest).ok_or(
            "write a host's name, such as nim.school.example or https://nim.school.example",
        )?;
        Ok(Self { scheme, authority })
    }
}

impl WebHost {
    /// The page's likely address, for a class that need not be running. Only a bare name is taken
    /// to have a proxy.
    pub fn usual_page(&self) -> String {
        let is_direct = self.authority.port().is_some() || is_an_address(self.authority.host());
        let listening = if is_direct {
            Ipv4Addr::UNSPECIFIED
        } else {
            Ipv4Addr::LOCALHOST
        };
        self.page((listening, WEB_PORT).into())
    }

    /// A server on loopback is reached only through a proxy, which is taken to speak TLS.
    pub fn page(&self, listening: SocketAddr) -> String {
        let authority = &self.authority;
        match self.scheme {
            Some(scheme) => format!("{scheme}{authority}"),
            None if listening.ip().is_loopback() => format!("https://{authority}"),
            None if authority.port().is_some() => format!("http://{authority}"),
            None => format!("http://{authority}:{}", listening.port()),
        }
    }
}

fn is_an_address(host: &str) -> bool {
    host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
}

/// The request's `Host`, if the page may be reached by that.
pub fn allowed_host(headers: &HeaderMap, allowed: &[WebHost]) -> Option<Authority> {
    let authority = read_authority(headers.get(HOST)?.to_str().ok()?)?;
    let name = authority.host();
    let names = allowed.iter().map(|host| host.authority.host());
    let is_named = names
        .chain(["localhost"])
        .any(|it| it.eq_ignore_ascii_case(name));
    (is_an_address(name) || is_named).then_some(authority)
}

pub fn is_from_our_page(headers: &HeaderMap, host: &Authority) -> bool {
    let origin = headers.get(ORIGIN).and_then(|origin| origin.to_str().ok());
    let (scheme, rest) = split_scheme(origin.unwrap_or_default());
    scheme.is_some() && rest.eq_ignore_ascii_case(host.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_shown_as_students_will_reach_it() {
        for (typed, listening, page) in [
            ("Nim.example", "127.0.0.1:8080", "https://nim.example"),
            ("laptop.local", "0.0.0.0:8080", "http://laptop.local:8080"),
            ("laptop.local:80", "0.0.0.0:8080", "http://laptop.local:80"),
            (
                "http://nim.example/",
                "127.0.0.1:8080",
                "http://nim.example",
            ),
            (
                "https://a.example:8443",
                "0.0.0.0:80",
                "https://a.example:8443",
            ),
        ] {
            let host: WebHost = typed.parse().unwrap();
            assert_eq!(host.page(listening.parse().unwrap()), page);
        }
        for bad in [
            "", "*", "a b", "a/b", "me@a", "ftp://a", "a:b", "a:99999", ":80",
        ] {
            assert!(bad.parse::<WebHost>().is_err(), "{bad}");
        }
    }
}
