//! A report's file, which may replace an earlier report but nothing else.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::exec::sys;
use crate::files;

/// A comment in both HTML and XML.
const MARK: &str = "<!-- written by sharkfuzz -->\n";

pub struct ReportFile(PathBuf);

impl ReportFile {
    pub fn new(path: PathBuf) -> anyhow::Result<Self> {
        ensure_replaceable(&path)?;
        Ok(ReportFile(path))
    }

    pub fn write(&self, report: &str) -> anyhow::Result<()> {
        let (path, content) = (&self.0, format!("{}\n{MARK}", report.trim_end()));
        ensure_replaceable(path)?;
        // A rename would put a file in the place of a device, a pipe or a link.
        if path.symlink_metadata().is_ok_and(|file| !file.is_file()) {
            return fs::write(path, content).with_context(|| files::cannot_write(path));
        }
        files::replace(path, content.as_bytes())
    }
}

fn ensure_replaceable(path: &Path) -> anyhow::Result<()> {
    let Ok(old) = path.metadata() else {
        return Ok(());
    };
    ensure!(!old.is_dir(), "{} is a folder", path.display());
    let is_marked = || {
        let mut ending = [0; MARK.len()];
        let start = old.len().saturating_sub(MARK.len() as u64);
        let read = File::open(path).and_then(|file| sys::read_at(&file, &mut ending, start));
        read.is_ok() && ending == MARK.as_bytes()
    };
    ensure!(
        !old.is_file() || old.len() == 0 || is_marked(),
        "{} exists and is not a sharkfuzz report; choose another name, or remove it",
        path.display()
    );
    Ok(())
}
