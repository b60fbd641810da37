//! The server behind a console, which outlives the program that started it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

/// Whatever is running in a class's folder is killed when this is dropped.
pub struct Background(pub PathBuf);

impl Background {
    pub fn of(folder: &Path) -> Self {
        Self(folder.into())
    }

    /// Where it is, its secret and its process.
    pub fn address(&self) -> Option<serde_json::Value> {
        let text = fs::read_to_string(self.0.join("running.jsonl")).ok()?;
        serde_json::from_str(text.lines().nth(1)?).ok()
    }

    /// With SIGKILL. Returns once it has gone.
    pub fn kill(&self) {
        let (Some(address), Ok(lock)) = (self.address(), File::open(self.0.join("class.lock")))
        else {
            return;
        };
        if lock.try_lock_shared().is_err() {
            let kill = format!("kill -KILL {}", address["process"]);
            assert!(
                Command::new("sh")
                    .args(["-c", &kill])
                    .status()
                    .unwrap()
                    .success()
            );
            lock.lock_shared().unwrap();
        }
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.kill();
    }
}
