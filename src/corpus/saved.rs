//! Saved failures: `HASH.in` and `HASH.ans` in the judge's layout, and `HASH.json` for provenance.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::files;
use crate::problem::CaseId;

const VERSION: u32 = 1;
const LARGEST_RECORD: u64 = 1 << 20;

#[derive(Serialize, Deserialize)]
pub struct Provenance {
    pub program: String,
    pub verdict: String,
    pub seed: Option<u64>,
    pub origin: String,
    /// The hash of the generator, where nothing else vouches for the input.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub generator: Option<String>,
}

impl Provenance {
    /// The record of a saved input, if it has one that can be read.
    pub fn beside(input: &Path) -> Option<Self> {
        let record = files::read(&input.with_extension("json"), LARGEST_RECORD).ok()?;
        serde_json::from_slice(&record).ok()
    }

    /// The generated case that the failure was found on. Version 1 stores its number in `origin`.
    pub fn case(&self) -> Option<CaseId> {
        let number = self.origin.rsplit_once("` case ")?.1.replace(',', "");
        let (seed, number) = self.seed.zip(number.parse().ok())?;
        Some(CaseId { seed, number })
    }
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
        answer: Option<&[u8]>,
        provenance: Provenance,
    ) -> anyhow::Result<PathBuf> {
        let path = save_by_hash(&self.0, input)?;
        let (answer_path, record_path) = (path.with_extension("ans"), path.with_extension("json"));
        // The record shows that the tool made the answer beside it, which a new reference outdates.
        let is_own = record_path.exists();
        match answer {
            Some(answer) if is_own => files::replace(&answer_path, answer)?,
            Some(answer) => files::create(&answer_path, answer)?,
            None => {}
        }
        let is_outdated = |old: Provenance| {
            provenance.generator.is_some() && old.generator != provenance.generator
        };
        let mut record = serde_json::to_value(&provenance)?;
        record["version"] = VERSION.into();
        let record = format!("{record:#}\n");
        if Provenance::beside(&path).is_some_and(is_outdated) {
            files::replace(&record_path, record.as_bytes())?;
        } else if !is_own {
            // Another run may have just recorded the same failure.
            let _ = files::create(&record_path, record.as_bytes());
        }
        Ok(path)
    }

    /// Keeps an input in a subfolder, apart from the failures that runs replay.
    pub fn save_apart(&self, subfolder: &str, input: &str) -> anyhow::Result<PathBuf> {
        save_by_hash(&self.folder(subfolder), input)
    }

    pub fn folder(&self, subfolder: &str) -> PathBuf {
        self.0.join(subfolder)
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
