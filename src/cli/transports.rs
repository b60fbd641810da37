//! The sockets that people join by, as the flags ask for them.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr};

use color_eyre::Result;
use color_eyre::eyre::eyre;

use super::{BadInput, args};
use crate::class::{Code, JoinInfo, SSH_PORT};
use crate::server::{Listener, Server, network_addresses};
use crate::ssh::Ssh;
use crate::store::data_folder;
use crate::web::Web;

impl args::Door {
    pub fn code(&self) -> Result<Option<Code>, BadInput> {
        let code = self.code.as_deref().map(Code::chosen).transpose();
        code.map_err(|reason| BadInput(reason.into()))
    }

    pub fn ssh_address(&self) -> SocketAddr {
        self.listen
            .unwrap_or((Ipv4Addr::LOCALHOST, SSH_PORT).into())
    }
}

pub struct Transports {
    ssh: Ssh,
    web: Option<Web>,
}

pub fn bind(address: SocketAddr, flag: &str) -> Result<Listener> {
    Listener::bind(address).map_err(|error| cannot_listen(address, flag, &error))
}

pub fn cannot_listen(address: SocketAddr, flag: &str, error: &io::Error) -> color_eyre::Report {
    let cause = match error.kind() {
        ErrorKind::AddrInUse => "another program is using that port".into(),
        _ => error.to_string(),
    };
    eyre!("cannot listen on {address}: {cause}; choose another with {flag}")
}

impl Transports {
    pub fn bind(door: &args::Door) -> Result<Self> {
        let ssh = bind(door.ssh_address(), "--listen")?;
        let web = door.web.map(|address| bind(address, "--web")).transpose()?;
        Self::on(ssh, web, door)
    }

    pub fn on(ssh: Listener, web: Option<Listener>, door: &args::Door) -> Result<Self> {
        Ok(Self {
            ssh: Ssh::new(ssh, &data_folder()?)?,
            web: web.map(|listener| Web {
                listener,
                hosts: door.web_host.clone(),
            }),
        })
    }

    /// A line for each socket, with the port that it was given.
    pub fn sockets(&self) -> Vec<String> {
        let mut lines = vec![format!("listening on {}", self.ssh.listener.address)];
        if let Some(web) = &self.web {
            lines.push(format!("web on http://{}", web.listener.address));
        }
        lines
    }

    /// The addresses, for the default class with no code.
    pub fn join_info(&self) -> JoinInfo {
        JoinInfo {
            ssh: Some(self.ssh.listener.address),
            web: self.web.as_ref().map(|web| web.listener.address),
            named_pages: self.web.as_ref().map(Web::named_pages).unwrap_or_default(),
            network: network_addresses(),
            fingerprint: self.ssh.fingerprint(),
            ..JoinInfo::default()
        }
    }

    pub fn serve(self, server: &mut Server) -> Result<()> {
        self.ssh.serve(server)?;
        if let Some(web) = self.web {
            web.serve(server)?;
        }
        Ok(())
    }
}
