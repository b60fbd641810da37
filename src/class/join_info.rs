//! How to get in.

use super::{ClassName, Code, Token};

/// The usual ones.
pub const SSH_PORT: u16 = 2222;
pub const WEB_PORT: u16 = 8080;

#[derive(Debug, Clone, Default)]
pub struct JoinInfo {
    pub class: ClassName,
    /// One join command for each address, the likeliest first.
    pub commands: Vec<String>,
    /// The same for the class's page. There are none unless browsers are let in.
    pub pages: Vec<String>,
    /// Whether the room can reach the page, but not SSH.
    pub is_for_browsers_only: bool,
    pub code: Option<Code>,
    pub fingerprint: String,
    /// How to let the room in, when only this computer can join.
    pub advice: Option<String>,
}

impl JoinInfo {
    /// The one to tell the room.
    pub fn command(&self) -> Option<&str> {
        let command = self.commands.first()?;
        (!self.is_for_browsers_only).then_some(command)
    }

    pub fn page(&self) -> Option<&str> {
        self.pages.first().map(String::as_str)
    }

    /// The page, with the code filled in.
    pub fn student_link(&self) -> Option<String> {
        self.link_with(self.code_pair())
    }

    /// The same with a student's login too, so that it opens their seat.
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
            "" => self.page()?.into(),
            fragment => format!("{}/#{fragment}", self.page()?),
        })
    }
}
