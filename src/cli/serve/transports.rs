//! The students' ways in, as the flags ask for them.

use std::net::SocketAddr;

use color_eyre::Result;
use color_eyre::eyre::eyre;

use crate::class::{ClassName, Code, JoinInfo};
use crate::cli::args;
use crate::server::{Listener, Server};
use crate::ssh::Ssh;
use crate::store::data_folder;

pub struct Transports {
    ssh: Ssh,
}

fn bind(address: SocketAddr, flag: &str) -> Result<Listener> {
    Listener::bind(address).map_err(|error| {
        eyre!("cannot listen on {address}: {error}; choose another with 'nimsum serve {flag}'")
    })
}

impl Transports {
    pub fn bind(args: &args::Serve) -> Result<Self> {
        let ssh = Ssh::new(
            bind(args.listen, "--listen")?,
            data_folder().ok().as_deref(),
        )?;
        Ok(Self { ssh })
    }

    /// A line for each socket, with the port that it was given.
    pub fn sockets(&self) -> Vec<String> {
        vec![format!("listening on {}", self.ssh.listener.address)]
    }

    pub fn join_info(&self, class: ClassName, code: Option<Code>) -> JoinInfo {
        JoinInfo {
            commands: self.ssh.join_commands(),
            code,
            fingerprint: self.ssh.fingerprint(),
            advice: self.advice(&class),
            class,
        }
    }

    fn advice(&self, class: &ClassName) -> Option<String> {
        let listening = self.ssh.listener.address;
        if !self.ssh.listener.is_local_only() {
            return None;
        }
        Some(if listening.ip().is_loopback() {
            let command = class.command(&format!("--listen 0.0.0.0:{}", listening.port()));
            format!("Only this computer can join. To let the room in, run: {command}")
        } else {
            "This computer is not on a network, so nobody else can join.".into()
        })
    }

    pub fn serve(self, server: &mut Server) -> Result<()> {
        Ok(self.ssh.serve(server)?)
    }
}
