//! Reports for people and for scripts. All of them read the engine's one stream of events.

pub mod check;
pub mod console;
mod file;
mod github;
mod html;
pub mod json;
mod junit;
mod progress;
pub mod table;
mod terminal;

use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::Mutex;

use crate::engine::{Event, Events};
use crate::parallel::lock;

trait Report: Sync {
    fn send(&self, event: Event) -> anyhow::Result<()>;
}

/// Which reports the user asked for.
#[derive(Clone)]
pub struct Wanted {
    pub json: bool,
    pub html: Option<PathBuf>,
    pub junit: Option<PathBuf>,
}

pub struct Reports {
    all: Vec<Box<dyn Report>>,
    errors: Mutex<Vec<anyhow::Error>>,
}

impl Reports {
    /// Fails now if a file cannot be written later, before a long run is wasted.
    pub fn new(wanted: Wanted) -> anyhow::Result<Self> {
        let mut all: Vec<Box<dyn Report>> = Vec::new();
        // First, so that it has cleared its line when the others print.
        if std::io::stderr().is_terminal() {
            all.push(Box::new(progress::Progress::default()));
        }
        all.push(match wanted.json {
            true => Box::new(json::Json),
            false => Box::new(terminal::Terminal::default()),
        });
        if let Some(path) = wanted.html {
            all.push(Box::new(html::Html(file::ReportFile::new(path)?)));
        }
        if let Some(path) = wanted.junit {
            all.push(Box::new(junit::Junit(file::ReportFile::new(path)?)));
        }
        if console::is_in_github_actions() {
            all.push(Box::new(github::Github {
                spares_stdout: wanted.json,
            }));
        }
        let errors = Mutex::default();
        Ok(Reports { all, errors })
    }

    /// Why reports could not be written. One that fails does not stop the others.
    pub fn into_errors(self) -> Vec<anyhow::Error> {
        std::mem::take(&mut lock(&self.errors))
    }
}

impl Events for Reports {
    fn send(&self, event: Event) {
        for report in &self.all {
            if let Err(error) = report.send(event) {
                lock(&self.errors).push(error);
            }
        }
    }
}
