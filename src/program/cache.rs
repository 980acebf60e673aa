//! Keeps builds between runs.
//!
//! A build is made in a scratch folder and enters the cache by one rename, so runs can share the
//! cache without locks. A cache that cannot be written only costs time.

use std::fmt::Debug;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::Context;
use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};

use crate::exec::scratch_dir;
use crate::files::sha256_hex;
use crate::note::Note;

const RECORD: &str = "sharkfuzz-build.json";
const KEPT_UNUSED_FOR: Duration = Duration::from_secs(14 * 24 * 3600);

/// What a build reports beside its files.
#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    /// Files that the build read, other than the source.
    pub dependencies: Vec<PathBuf>,
    pub notes: Vec<Note>,
}

pub struct Build {
    pub folder: PathBuf,
    pub notes: Vec<Note>,
}

/// `key` must hold everything that shapes the build, except the dependencies that it records.
pub fn cached(
    key: impl Debug,
    build: impl FnOnce(&Path) -> anyhow::Result<Record>,
) -> anyhow::Result<Build> {
    let key = sha256_hex(format!("{} {key:?}", env!("CARGO_PKG_VERSION")));
    let shelf = root().map(|root| root.join(&key[..32]));
    if let Some(found) = shelf.as_deref().and_then(look_up) {
        return Ok(found);
    }
    let started = SystemTime::now();
    let scratch = scratch_dir()?.keep();
    let record = build(&scratch)?;
    let edited_meanwhile = |path: &PathBuf| modified(path).is_none_or(|time| time >= started);
    let stored = shelf
        .filter(|_| !record.dependencies.iter().any(edited_meanwhile))
        .and_then(|shelf| store(&scratch, &shelf, &record).ok());
    Ok(Build {
        folder: stored.unwrap_or(scratch),
        notes: record.notes,
    })
}

pub fn write(folder: &Path, name: &str, content: impl AsRef<[u8]>) -> anyhow::Result<PathBuf> {
    let path = folder.join(name);
    fs::write(&path, content).with_context(|| format!("cannot write {}", path.display()))?;
    Ok(path)
}

fn root() -> Option<PathBuf> {
    let base = match std::env::var_os("SHARKFUZZ_CACHE_DIR") {
        Some(chosen) => std::path::absolute(chosen).ok()?,
        None => etcetera::choose_base_strategy()
            .ok()?
            .cache_dir()
            .join("sharkfuzz"),
    };
    Some(base.join("builds-1"))
}

/// A shelf has a build for each state of the dependencies, named by their hash.
fn look_up(shelf: &Path) -> Option<Build> {
    subfolders(shelf).find_map(|folder| {
        let record: Record = serde_json::from_slice(&fs::read(folder.join(RECORD)).ok()?).ok()?;
        let is_current = folder.ends_with(dependency_hash(&record).ok()?);
        is_current.then(|| {
            let _ = File::open(&folder).and_then(|used| used.set_modified(SystemTime::now()));
            Build {
                folder,
                notes: record.notes,
            }
        })
    })
}

fn dependency_hash(record: &Record) -> io::Result<String> {
    let mut hashes = String::new();
    for path in &record.dependencies {
        hashes += &sha256_hex(fs::read(path)?);
    }
    Ok(sha256_hex(hashes)[..16].to_owned())
}

fn store(scratch: &Path, shelf: &Path, record: &Record) -> io::Result<PathBuf> {
    shelf.parent().map(prune);
    fs::create_dir_all(shelf)?;
    let draft = tempfile::tempdir_in(shelf)?;
    fs::write(draft.path().join(RECORD), serde_json::to_vec(record)?)?;
    copy_into(scratch, draft.path())?;
    let folder = shelf.join(dependency_hash(record)?);
    // If another run got there first this fails, and the scratch copy serves.
    fs::rename(draft.path(), &folder)?;
    Ok(folder)
}

fn copy_into(from: &Path, to: &Path) -> io::Result<()> {
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let copy = to.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            fs::create_dir(&copy)?;
            copy_into(&entry.path(), &copy)?;
        } else {
            fs::copy(entry.path(), copy)?;
        }
    }
    Ok(())
}

fn prune(root: &Path) {
    let age = |folder: &Path| modified(folder)?.elapsed().ok();
    for shelf in subfolders(root) {
        for build in subfolders(&shelf) {
            // The record goes first, so that no run picks a half-removed build.
            if age(&build) > Some(KEPT_UNUSED_FOR) && fs::remove_file(build.join(RECORD)).is_ok() {
                let _ = fs::remove_dir_all(build);
                let _ = fs::remove_dir(&shelf);
            }
        }
    }
}

fn subfolders(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path())
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

/// The files named in a compiler's make-style rule, apart from those in the build's own folder.
pub fn dependencies_in(rule_file: &Path, build_folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let rule = fs::read(rule_file).context("the compiler did not list the files that it read")?;
    let rule = String::from_utf8_lossy(&rule).replace("\\\n", " ");
    let first = rule.lines().next().unwrap_or_default();
    let names = first.split_once(": ").unwrap_or_default().1;
    let names = names.replace("\\ ", "\0").replace("\\#", "#");
    let paths = names.split(' ').filter(|name| !name.is_empty());
    Ok(paths
        .filter_map(|name| std::path::absolute(name.replace('\0', " ").replace("$$", "$")).ok())
        .filter(|path| !path.starts_with(build_folder))
        .collect())
}
