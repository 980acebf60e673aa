//! Files that stand in for a program's standard input and output.

use std::fs::{self, File, FileTimes};
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, SystemTime};

use super::cold::Cold;
use super::workspace::overwrite;
use super::{End, Executor, Job, Launch};
use crate::limits::Limits;
use crate::note::Note;
use crate::stop::Stop;

/// Enough to reach the first read. A program that needs longer is run again with its whole limit.
const BRIEF_TIME: Duration = Duration::from_millis(300);

/// Paths are relative to the scratch folder.
#[derive(Debug, Clone, Default)]
pub struct Files {
    /// Each gets a copy of the input.
    pub inputs: Vec<PathBuf>,
    /// Where the program may put its answer if it prints nothing.
    pub outputs: Vec<OutputFile>,
    /// An output file is only noticed, and never judged.
    pub is_strict: bool,
    /// Which of `outputs` the program uses, if any. The first run that prints or writes one decides.
    pub choice: Arc<OnceLock<Option<usize>>>,
}

#[derive(Debug, Clone)]
pub struct OutputFile {
    /// `None` if it is outside the scratch folder.
    pub path: Option<PathBuf>,
    pub note: Note,
}

impl Files {
    /// For a program whose runs so far show that its answers go to a file.
    pub fn output_note(&self) -> Option<Note> {
        let output = match self.choice.get() {
            Some(choice) => &self.outputs[(*choice)?],
            None => self.outputs.iter().find(|output| output.path.is_none())?,
        };
        Some(output.note.clone())
    }

    /// How many folders up the paths lead.
    pub(super) fn height(&self) -> usize {
        let parents = |path: &Path| {
            let parts = path.components();
            parts.filter(|part| *part == Component::ParentDir).count()
        };
        let paths = self.inputs.iter().map(|path| &**path);
        let paths = paths.chain(self.output_paths().map(|(_, path)| path));
        paths.map(parents).max().unwrap_or(0)
    }

    pub(super) fn set_out(&self, folder: &Path, input: &[u8]) -> io::Result<()> {
        for path in &self.inputs {
            overwrite(&make_room(folder, path)?, input)?;
        }
        // Only the scratch folder itself has been emptied.
        let elsewhere = |(_, path): &(_, &Path)| path.components().count() > 1;
        for (_, path) in self
            .output_paths()
            .filter(|_| !self.is_strict)
            .filter(elsewhere)
        {
            let _ = fs::remove_file(make_room(folder, path)?);
        }
        Ok(())
    }

    /// The file to judge, after a run. It counts only if the run printed nothing.
    pub(super) fn output(&self, folder: &Path, has_printed: impl FnOnce() -> bool) -> Option<File> {
        if self.choice.get().is_none() && !self.outputs.is_empty() {
            let mut paths = self.output_paths();
            if has_printed() {
                let _ = self.choice.set(None);
            } else if let Some((index, _)) = paths.find(|(_, path)| folder.join(path).is_file()) {
                let _ = self.choice.set(Some(index));
            }
        }
        let path = self.outputs[(*self.choice.get()?)?].path.as_ref();
        File::open(folder.join(path.filter(|_| !self.is_strict)?)).ok()
    }

    fn output_paths(&self) -> impl Iterator<Item = (usize, &Path)> {
        let outputs = self.outputs.iter().enumerate();
        outputs.filter_map(|(index, output)| Some((index, output.path.as_deref()?)))
    }
}

fn make_room(folder: &Path, relative: &Path) -> io::Result<PathBuf> {
    if let Some(parent) = relative.parent().filter(|parent| *parent != Path::new("")) {
        fs::create_dir_all(folder.join(parent))?;
    }
    Ok(folder.join(relative))
}

/// What a program read in one run.
pub struct Reads {
    pub stdin: bool,
    /// Those of its input files. None is listed where the file system keeps no times of access.
    pub files: Vec<PathBuf>,
    pub knows_files: bool,
}

/// Runs the program in a new process, to see where it takes `input` from.
pub fn watch_reads(
    launch: &Launch,
    limits: Limits,
    input: &str,
    stop: Stop,
) -> anyhow::Result<Reads> {
    let mut time = BRIEF_TIME.min(limits.time);
    loop {
        let mut cold = Cold::start(launch, limits)?;
        let job = Job {
            time: Some(time),
            ..Job::new(input, stop)
        };
        cold.workspace.load(launch, job)?;
        let paths = launch.files.inputs.iter();
        let paths: Vec<_> = paths.map(|path| cold.workspace.folder.join(path)).collect();
        let knows_files = paths.first().is_some_and(|path| shows_reads(path));
        for path in &paths {
            mark_unread(&File::options().write(true).open(path)?);
        }
        mark_unread(&cold.workspace.streams.stdin);
        let run = cold.run_loaded(launch, job)?;

        let mut stdin = &cold.workspace.streams.stdin;
        let files = launch.files.inputs.iter().zip(&paths);
        let files = files.filter(|(_, path)| knows_files && was_read(path.metadata()));
        let reads = Reads {
            // Opening `/dev/stdin` or mapping it leaves the position where it was.
            stdin: io::Seek::stream_position(&mut stdin)? > 0 || was_read(stdin.metadata()),
            files: files.map(|(name, _)| name.clone()).collect(),
            knows_files,
        };
        let was_cut_short = matches!(run.end, End::OverTime | End::Stalled) && time < limits.time;
        if reads.stdin || !reads.files.is_empty() || !was_cut_short {
            return Ok(reads);
        }
        time = limits.time;
    }
}

/// A time of access before the time of change is updated even under `relatime`.
fn mark_unread(file: &File) {
    let _ = file.set_times(FileTimes::new().set_accessed(SystemTime::UNIX_EPOCH));
}

fn was_read(metadata: io::Result<fs::Metadata>) -> bool {
    let accessed = metadata.and_then(|metadata| metadata.accessed());
    accessed.is_ok_and(|time| time > SystemTime::UNIX_EPOCH)
}

fn shows_reads(path: &Path) -> bool {
    let marked = File::options().write(true).open(path).inspect(mark_unread);
    marked.is_ok()
        && !was_read(path.metadata())
        && fs::read(path).is_ok()
        && was_read(path.metadata())
}
