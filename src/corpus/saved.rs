//! Saved failures: `HASH.in` and `HASH.ans` in the judge's layout, and `HASH.json` for provenance.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::files;

const VERSION: u32 = 1;

/// Never needed to replay a failure, so a lost or newer record costs nothing.
#[derive(Serialize)]
pub struct Provenance<'a> {
    pub program: &'a str,
    pub verdict: &'a str,
    pub seed: Option<u64>,
    pub origin: String,
}

/// One problem's folder of saved failures.
pub struct Saved(PathBuf);

impl Saved {
    pub fn new(out: &Path, problem: &str) -> Self {
        Saved(out.join(problem))
    }

    /// Returns the path of the input.
    pub fn save(
        &self,
        input: &str,
        answer: Option<&str>,
        provenance: Provenance,
    ) -> anyhow::Result<PathBuf> {
        let path = save_by_hash(&self.0, input)?;
        let (answer_path, record_path) = (path.with_extension("ans"), path.with_extension("json"));
        // The record shows that the tool made the answer beside it, which a new reference outdates.
        let is_own = record_path.exists();
        match answer {
            Some(answer) if is_own => files::replace(&answer_path, answer.as_bytes())?,
            Some(answer) => files::create(&answer_path, answer.as_bytes())?,
            None => {}
        }
        if !is_own {
            let mut record = serde_json::to_value(provenance)?;
            record["version"] = VERSION.into();
            // Another run may have just recorded the same failure.
            let _ = files::create(&record_path, format!("{record:#}\n").as_bytes());
        }
        Ok(path)
    }

    /// Keeps an input that broke a reference or another of the problem's programs, apart from the
    /// failures that runs replay.
    pub fn save_trouble(&self, input: &str) -> anyhow::Result<PathBuf> {
        save_by_hash(&self.0.join("trouble"), input)
    }

    /// The inputs' paths, smallest first.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(&self.0).into_iter().flatten().flatten();
        let mut inputs: Vec<_> = entries
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some_and(|ending| ending == "in"))
            .filter_map(|path| {
                Some((
                    path.metadata().ok().filter(|file| file.is_file())?.len(),
                    path,
                ))
            })
            .collect();
        inputs.sort();
        inputs.into_iter().map(|(_, path)| path).collect()
    }
}

fn save_by_hash(folder: &Path, input: &str) -> anyhow::Result<PathBuf> {
    let hash = files::sha256_hex(input);
    let save = |name: &str| {
        let path = folder.join(format!("{name}.in"));
        files::create(&path, input.as_bytes()).map(|()| path)
    };
    // The short name may belong to another input, or to this one as the user has edited it.
    save(&hash[..8]).or_else(|error| save(&hash[..16]).map_err(|_| error))
}
