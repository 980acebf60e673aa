//! The scratch folder, and the watchdog that cleans up however the tool ends.

use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;

use anyhow::Context;
use tempfile::TempDir;

use crate::parallel::lock;

/// Waits for its input to close, which happens even when the tool is killed outright. Each `pid`
/// file names a running process group, or is blank.
const WATCHDOG: &str = r#"trap '' INT TERM HUP
read -r _
for file in "$1"/*/pid; do
  read -r group <"$file"
  [ -n "$group" ] && kill -s KILL -- "-$group"
done
rm -rf "$1" || { sleep 1; chmod -R u+rwx "$1"; rm -rf "$1"; }"#;

struct Root {
    path: PathBuf,
    watchdog: Child,
}

static ROOT: Mutex<Option<Root>> = Mutex::new(None);

/// A new folder that is gone when it is dropped or the tool ends.
pub fn scratch_dir() -> anyhow::Result<TempDir> {
    let mut root = lock(&ROOT);
    let created = match &mut *root {
        Some(root) => Ok(root),
        empty => Root::create().map(|root| empty.insert(root)),
    };
    created
        .and_then(|root| tempfile::Builder::new().prefix("w").tempdir_in(&root.path))
        .with_context(|| {
            let place = std::env::temp_dir();
            format!(
                "cannot make a scratch folder in {} (TMPDIR chooses the place)",
                place.display()
            )
        })
}

impl Root {
    fn create() -> std::io::Result<Self> {
        let folder = tempfile::Builder::new().prefix("sharkfuzz-").tempdir()?;
        let path = folder.path().canonicalize()?;
        let watchdog = Command::new("/bin/sh")
            .args(["-c", WATCHDOG, "sharkfuzz-watchdog"])
            .arg(&path)
            .env("PATH", "/usr/bin:/bin:/run/current-system/sw/bin")
            .current_dir("/")
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        super::child::spare(&watchdog);
        let _ = folder.keep();
        Ok(Root { path, watchdog })
    }
}

/// Ends every process that is left, and returns when the scratch folder is gone.
pub fn shut_down() {
    super::child::kill_orphans();
    if let Some(mut root) = lock(&ROOT).take() {
        // Waiting closes its input first.
        let _ = root.watchdog.wait();
    }
}
