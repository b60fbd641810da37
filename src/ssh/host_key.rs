//! The server's Ed25519 key: made once, kept, and readable by its owner alone.

use std::io::Write;
use std::path::Path;
use std::{fs, io};

use russh::keys::PrivateKey;
use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::Ed25519Keypair;

use crate::store::files;

const FILE: &str = "ssh_host_ed25519_key";

pub struct HostKey {
    pub key: PrivateKey,
    /// For the teacher, if the key could not be kept.
    pub warning: Option<String>,
}

/// A key file that cannot be read is an error, and is left alone.
pub fn load_or_make(folder: &Path) -> io::Result<HostKey> {
    match folder.join(FILE) {
        path if path.exists() => load(&path),
        _ => Ok(make(folder)),
    }
}

fn load(path: &Path) -> io::Result<HostKey> {
    files::make_private(path);
    let parse = |text| PrivateKey::from_openssh(text).map_err(io::Error::other);
    match fs::read(path).and_then(parse) {
        Ok(key) => Ok(HostKey { key, warning: None }),
        Err(error) => Err(io::Error::other(format!(
            "cannot read the host key {} ({error}); move it away to make a new one",
            path.display()
        ))),
    }
}

fn make(folder: &Path) -> HostKey {
    let key = PrivateKey::from(Ed25519Keypair::from_seed(&rand::random()));
    let warning = save(&key, folder).err().map(|error| {
        format!("Not saving the host key ({error}), so ssh will warn students next time.")
    });
    HostKey { key, warning }
}

/// Written under another name first, so that a crash cannot leave half a key.
fn save(key: &PrivateKey, folder: &Path) -> io::Result<()> {
    files::create_folder(folder)?;
    let draft = folder.join(format!("{FILE}.{}", std::process::id()));
    let text = key.to_openssh(LineEnding::LF).map_err(io::Error::other)?;
    files::write_private(&draft, |file| file.write_all(text.as_bytes()))?;
    fs::rename(draft, folder.join(FILE))?;
    files::sync_folder(folder);
    Ok(())
}
