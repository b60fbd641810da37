//! The SSH transport, and its host key.

mod channel;
mod connection;
#[cfg(test)]
mod tests;

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{HashAlg, PrivateKey};

use crate::server::{Listener, Server};
use crate::store::files;

const KEY_FILE: &str = "ssh_host_ed25519_key";

pub struct Ssh {
    pub listener: Listener,
    host_key: PrivateKey,
    /// Why a new host key could not be saved.
    save_error: Option<io::Error>,
}

impl Ssh {
    /// Every class shares the host key in `data_folder`, which is made if it is missing. A key file
    /// that cannot be read is an error, and is left alone.
    pub fn new(listener: Listener, data_folder: &Path) -> io::Result<Self> {
        let path = data_folder.join(KEY_FILE);
        let (host_key, save_error) = if path.exists() {
            (load_key(&path)?, None)
        } else {
            let key = PrivateKey::from(Ed25519Keypair::from_seed(&rand::random()));
            let error = save_key(&key, data_folder).err();
            (key, error)
        };
        Ok(Self {
            listener,
            host_key,
            save_error,
        })
    }

    pub fn fingerprint(&self) -> String {
        self.host_key.fingerprint(HashAlg::Sha256).to_string()
    }

    pub fn serve(self, server: &mut Server) -> io::Result<()> {
        let shared = server.shared.clone();
        if let Some(error) = self.save_error {
            shared.tell_teacher(format!(
                "The host key could not be saved ({error}), so next time ssh will warn students \
                 that it has changed."
            ));
        }
        let config = Arc::new(connection::config(self.host_key, &shared.limits));
        server.serve(self.listener, move |socket, peer| {
            connection::serve(shared.clone(), config.clone(), socket, peer)
        })
    }
}

fn load_key(path: &Path) -> io::Result<PrivateKey> {
    files::make_private(path);
    let parse = |text| PrivateKey::from_openssh(text).map_err(io::Error::other);
    fs::read(path).and_then(parse).map_err(|error| {
        io::Error::other(format!(
            "cannot read the host key {} ({error}); move that file away, and nimsum will make a \
             new key",
            path.display()
        ))
    })
}

/// The key is written under another name first, so that a crash cannot leave half of one.
fn save_key(key: &PrivateKey, folder: &Path) -> io::Result<()> {
    files::create_folder(folder)?;
    let draft = folder.join(format!("{KEY_FILE}.{}", std::process::id()));
    let text = key.to_openssh(LineEnding::LF).map_err(io::Error::other)?;
    files::write_private(&draft, |file| file.write_all(text.as_bytes()))?;
    fs::rename(draft, folder.join(KEY_FILE))?;
    files::sync_folder(folder);
    Ok(())
}
