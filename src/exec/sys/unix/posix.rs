//! Stand-ins for the calls in `linux.rs`, for macOS and other POSIX systems.

use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use rustix::process::Pid;

use crate::exec::sys::Sample;

/// Each sample starts a process.
pub const SAMPLE_INTERVAL: Duration = Duration::from_millis(100);

pub fn anonymous_file(scratch: &Path) -> io::Result<File> {
    tempfile::tempfile_in(scratch)
}

pub fn new_writer(_: &io::PipeReader) -> io::Result<io::PipeWriter> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn exit_event(pid: Pid) -> io::Result<OwnedFd> {
    super::child::exit_pipe(pid)
}

/// POSIX has no way to adopt orphans, so one that leaves its process group is lost.
pub fn become_reaper() {}

pub fn own_children() -> Vec<Pid> {
    Vec::new()
}

pub fn sample(group: Pid) -> Sample {
    let columns = ["pgid=", "rss=", "time=", "state="].map(|column| ["-o", column]);
    let table = Command::new("ps").arg("-A").args(columns.concat()).output();
    let table = table.map(|output| output.stdout).unwrap_or_default();
    let mut sample = Sample::default();
    for row in String::from_utf8_lossy(&table).lines() {
        if let [pgid, kibibytes, time, state] = row.split_whitespace().collect::<Vec<_>>()[..]
            && pgid.parse() == Ok(group.as_raw_pid())
        {
            let parts = time.split(':').filter_map(|part| part.parse::<f64>().ok());
            sample.cpu += Duration::from_secs_f64(parts.fold(0.0, |sum, part| sum * 60.0 + part));
            sample.resident = sample.resident.max(kibibytes.parse().unwrap_or(0) * 1024);
            sample.is_busy |= state.starts_with(['R', 'D', 'U']);
        }
    }
    sample
}

/// POSIX cannot start a child for another process.
pub mod spawner {
    use super::{Pid, io};

    pub fn start() -> Option<Pid> {
        None
    }

    pub fn stop() {}

    /// # Safety
    ///
    /// As on Linux, the plan's descriptors must be open.
    pub unsafe fn spawn(_: &super::super::plan::Plan) -> Option<io::Result<Pid>> {
        None
    }
}
