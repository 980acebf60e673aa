//! A small process that ends all programs and removes their folder, however the tool ends.

use std::path::Path;
use std::process::{Child, Command, Stdio};

use super::orphans;

/// Waits for its input to close, which happens even when the tool is killed outright. Each `pid`
/// file names a running process group, or is empty.
const SCRIPT: &str = r#"trap '' INT TERM HUP
read -r _
for file in "$1"/*/pid; do
  read -r group <"$file"
  [ -n "$group" ] && kill -s KILL -- "-$group"
done
rm -rf "$1" || { sleep 1; chmod -R u+rwx "$1"; rm -rf "$1"; }"#;

pub struct Watchdog(Child);

impl Watchdog {
    pub fn start(scratch: &Path) -> std::io::Result<Self> {
        let mut command = Command::new("/bin/sh");
        command
            .args(["-c", SCRIPT, "sharkfuzz-watchdog"])
            .arg(scratch)
            .env("PATH", "/usr/bin:/bin:/run/current-system/sw/bin")
            .current_dir("/")
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        orphans::spawn(&mut command).map(Watchdog)
    }

    /// Returns when every process and the folder are gone.
    pub fn clean_up(mut self) {
        orphans::kill_all();
        // Waiting closes its input first.
        let _ = self.0.wait();
    }
}
