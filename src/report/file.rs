//! A report's file, which may replace an earlier report but nothing else.

use std::fs::{self, File};
use std::path::PathBuf;

use anyhow::{Context, ensure};

use crate::exec::sys;
use crate::files;

/// In both HTML and XML.
const COMMENT: &str = "<!-- written by sharkfuzz -->\n";

/// What a report is known by.
#[derive(Clone, Copy)]
pub enum Mark {
    LastComment,
    Heading(&'static str),
}

pub struct ReportFile(PathBuf, Mark);

impl ReportFile {
    pub fn new(path: PathBuf, mark: Mark) -> anyhow::Result<Self> {
        let file = ReportFile(path, mark);
        file.ensure_replaceable().map(|()| file)
    }

    pub fn write(&self, report: &str) -> anyhow::Result<()> {
        let content = match self.1 {
            Mark::LastComment => format!("{}\n{COMMENT}", report.trim_end()),
            Mark::Heading(heading) => format!("{heading}{report}"),
        };
        self.ensure_replaceable()?;
        let path = &self.0;
        // A rename would put a file in the place of a device, a pipe or a link.
        if path.symlink_metadata().is_ok_and(|file| !file.is_file()) {
            return fs::write(path, content).with_context(|| files::cannot_write(path));
        }
        files::replace(path, content.as_bytes())
    }

    fn ensure_replaceable(&self) -> anyhow::Result<()> {
        let (path, Ok(old)) = (&self.0, self.0.metadata()) else {
            return Ok(());
        };
        ensure!(!old.is_dir(), "{} is a folder", path.display());
        let is_marked = || {
            let (mark, start) = match self.1 {
                Mark::LastComment => (COMMENT, old.len().saturating_sub(COMMENT.len() as u64)),
                Mark::Heading(heading) => (heading, 0),
            };
            let mut found = vec![0; mark.len()];
            let read = File::open(path).and_then(|file| sys::read_at(&file, &mut found, start));
            read.is_ok() && found == mark.as_bytes()
        };
        ensure!(
            !old.is_file() || old.len() == 0 || is_marked(),
            "{} exists and is not a sharkfuzz report; choose another name, or remove it",
            path.display()
        );
        Ok(())
    }
}
