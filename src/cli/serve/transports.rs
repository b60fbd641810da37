//! The students' ways in, as the flags ask for them.

use std::net::SocketAddr;

use color_eyre::Result;
use color_eyre::eyre::eyre;

use crate::class::{ClassName, Code, JoinInfo};
use crate::cli::args;
use crate::server::{Listener, Server};
use crate::ssh::Ssh;
use crate::store::data_folder;
use crate::web::Web;

const NO_NETWORK: &str = "This computer is not on a network, so nobody else can join.";

pub struct Transports {
    ssh: Ssh,
    web: Option<Web>,
}

fn bind(address: SocketAddr, flag: &str) -> Result<Listener> {
    Listener::bind(address).map_err(|error| {
        eyre!("cannot listen on {address}: {error}; choose another with 'nimsum serve {flag}'")
    })
}

impl Transports {
    pub fn bind(args: &args::Serve) -> Result<Self> {
        let ssh = Ssh::new(bind(args.listen, "--listen")?, &data_folder()?)?;
        let listener = args.web.map(|address| bind(address, "--web")).transpose()?;
        let web = listener.map(|listener| Web {
            listener,
            hosts: args.web_host.clone(),
        });
        Ok(Self { ssh, web })
    }

    /// A line for each socket, with the port that it was given.
    pub fn sockets(&self) -> Vec<String> {
        let mut lines = vec![format!("listening on {}", self.ssh.listener.address)];
        if let Some(web) = &self.web {
            lines.push(format!("web on http://{}", web.listener.address));
        }
        lines
    }

    fn lets_browsers_in(&self) -> bool {
        self.web.as_ref().is_some_and(|web| !web.is_local_only())
    }

    pub fn join_info(&self, class: ClassName, code: Option<Code>) -> JoinInfo {
        JoinInfo {
            commands: self.ssh.join_commands(),
            pages: self.web.as_ref().map(Web::pages).unwrap_or_default(),
            is_for_browsers_only: self.lets_browsers_in() && self.ssh.listener.is_local_only(),
            code,
            fingerprint: self.ssh.fingerprint(),
            advice: self.advice(&class),
            class,
        }
    }

    /// For a transport that the room cannot reach.
    fn advice(&self, class: &ClassName) -> Option<String> {
        let ssh = Some(&self.ssh.listener).filter(|it| it.is_local_only());
        let web = self.web.as_ref().filter(|web| web.is_local_only());
        let mut flags = Vec::new();
        for (flag, listener) in [("--listen", ssh), ("--web", web.map(|web| &web.listener))] {
            match listener.map(|listener| listener.address) {
                Some(address) if address.ip().is_loopback() => {
                    flags.push(format!("{flag} 0.0.0.0:{}", address.port()));
                }
                Some(_) => return Some(NO_NETWORK.into()),
                None => {}
            }
        }
        let flags = flags.join(" ");
        let way = match (ssh, web) {
            (None, None) => return None,
            (None, Some(_)) => "from a browser",
            (Some(_), _) if self.lets_browsers_in() => "with ssh",
            (Some(_), _) => {
                let command = class.command(&flags);
                return Some(format!(
                    "Only this computer can join. To let the room in, run: {command}"
                ));
            }
        };
        Some(format!(
            "Only this computer can join {way}. To let the room in, start with: {flags}"
        ))
    }

    pub fn serve(self, server: &mut Server) -> Result<()> {
        self.ssh.serve(server)?;
        if let Some(web) = self.web {
            web.serve(server)?;
        }
        Ok(())
    }
}
