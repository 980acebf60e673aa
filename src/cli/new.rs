use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::Args;
use serde::Serialize;

use super::Exit;
use crate::files;
use crate::problem_file::template;
use crate::report::{console, json};
use crate::session::replay;
use crate::text::printable;

/// Start a problem of your own, as a folder that runs at once
#[derive(Args)]
#[command(after_help = "Example:
  sharkfuzz new two-sum")]
pub struct New {
    /// The folder to write
    name: PathBuf,
}

#[derive(Serialize)]
struct Printed {
    problem: String,
    files: Vec<String>,
}

impl New {
    pub fn run(self, json: bool) -> anyhow::Result<Exit> {
        let full = std::path::absolute(&self.name).context("the name is empty")?;
        let name = full.file_name().unwrap_or_default().to_string_lossy();
        let files = template::files(&name);
        let paths: Vec<_> = files.iter().map(|(file, _)| self.name.join(file)).collect();
        for path in &paths {
            ensure!(
                !path.exists(),
                "{} exists, so nothing was written",
                path.display()
            );
        }
        for (path, (_, content)) in paths.iter().zip(&files) {
            files::create(path, content.as_bytes())?;
        }
        let names: Vec<_> = paths.iter().map(|it| it.display().to_string()).collect();
        if json {
            json::print(Printed {
                problem: name.into(),
                files: names,
            })?;
        } else if let [problem, .., solution] = &paths[..] {
            let words = [
                "sharkfuzz".into(),
                "run".into(),
                replay::path(problem),
                replay::path(solution),
            ];
            let command = replay::join(&words);
            let text = format!("Wrote {}\nTry it:\n  {command}\n", names.join(", "));
            console::show(&printable(&text))?;
        }
        Ok(Exit::Success)
    }
}
