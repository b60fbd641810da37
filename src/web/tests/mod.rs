//! The page's server with no browser, and with small limits where the real ones are out of reach.

mod guards;
#[allow(dead_code)]
#[path = "../../../tests/support/page.rs"]
mod page;
mod protocol;

use super::Web;
use crate::server::{Limits, Listener, Server, ServerOptions};
use page::Page;

struct Serving {
    port: u16,
    server: Server,
}

impl Serving {
    fn new(limits: Limits) -> Self {
        let listener = Listener::bind(([127, 0, 0, 1], 0).into()).unwrap();
        let port = listener.address.port();
        let hosts = vec!["nim.example".parse().unwrap()];
        let web = Web { listener, hosts };
        let mut options = ServerOptions::for_tests(limits);
        options.join_info.pages = web.pages();
        let mut server = Server::start(options).unwrap();
        web.serve(&mut server).unwrap();
        Self { port, server }
    }

    fn usual() -> Self {
        Self::new(Limits::default())
    }

    fn projector(&self) -> Page {
        let link = self.server.shared.projector_link().unwrap();
        Page::open(
            self.port,
            serde_json::json!({"projector": link.split('=').nth(1)}),
        )
    }

    #[track_caller]
    fn seat(&self, name: &str) -> Page {
        Page::seated(self.port, name, "code")
    }
}
