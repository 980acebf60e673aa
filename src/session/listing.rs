//! The programs that a command names, one by one or by their folder.

use std::path::PathBuf;

use anyhow::ensure;

use super::Session;
use crate::files;
use crate::note::Note;
use crate::problem_file::listed;
use crate::program::Program;
use crate::text::shorten;

impl Session {
    /// A note for each folder with entries that are not among the programs, and for a package.
    pub(super) fn left_out(&self, programs: &[Program]) -> anyhow::Result<Vec<Note>> {
        let is_run = |entry: &PathBuf| {
            (programs.iter()).any(|it| matches!(it, Program::File(file) if file == entry))
        };
        let mut notes = Vec::new();
        for folder in self.programs.iter().filter(|path| path.is_dir()) {
            let mut entries = files::visible_in(folder)?;
            entries.retain(|entry| !is_run(entry) && !entry.ends_with(&self.out));
            let name = |entry: &PathBuf| {
                format!(
                    "{}{}",
                    entry.display(),
                    if entry.is_dir() { "/" } else { "" }
                )
            };
            let names = entries.iter().map(name).collect::<Vec<_>>().join(", ");
            let message = format!(
                "Not run: {}. Only source files directly in a folder are taken; \
                 name others one by one, with --lang if need be.",
                shorten(&names, 1000)
            );
            notes.extend((!entries.is_empty()).then(|| Note::new("left-out", message)));
        }
        if !self.task.left_out.is_empty() {
            let all = shorten(&listed(&self.task.left_out), 1000);
            let message = format!("Parts of the package were not used. {all}.");
            notes.push(Note::new("left-out", message));
        }
        Ok(notes)
    }

    /// A misspelt name is reported before the other programs have taken their time.
    pub(super) fn programs(&self) -> anyhow::Result<Vec<Program>> {
        for path in self.programs.iter().chain(&self.reference) {
            let name = path.display();
            ensure!(path.exists(), "cannot read {name}: there is no such file");
        }
        let mut programs = Vec::new();
        for path in &self.programs {
            programs.extend(Program::all_at(path)?);
        }
        programs.extend(self.commands.iter().cloned().map(Program::Command));
        Ok(programs)
    }
}
