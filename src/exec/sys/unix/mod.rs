//! Linux, and through `posix.rs` macOS and other POSIX systems.

mod child;
#[cfg(all(target_os = "linux", not(feature = "portable")))]
#[path = "linux.rs"]
mod kernel;
#[cfg(not(all(target_os = "linux", not(feature = "portable"))))]
#[path = "posix.rs"]
mod kernel;
mod orphans;
mod plan;
#[cfg(all(target_os = "linux", not(feature = "portable")))]
mod spawner;
mod usage;
mod watchdog;

use std::fs::{self, File, Permissions};
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::AsFd;
use std::os::unix::fs::{FileExt, PermissionsExt};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub use std::os::fd::BorrowedFd as Handle;
pub use std::os::unix::fs::symlink;

#[cfg(not(all(target_os = "linux", not(feature = "portable"))))]
use kernel::spawner;

pub use child::Child;
pub use kernel::{SAMPLE_INTERVAL, anonymous_file, new_writer};
pub use orphans::adopt_orphans;
pub use spawner::stop as stop_spawner;
pub use usage::{crash_name, reported_usage};
pub use watchdog::Watchdog;

/// Runs the command line that follows these words.
pub const SHELL: [&str; 2] = ["/bin/sh", "-c"];

/// From now on Ctrl-C and its kin set `flag`, and no longer end the tool.
pub fn catch_interrupts(flag: &Arc<AtomicBool>) -> io::Result<()> {
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        signal_hook::flag::register(signal, Arc::clone(flag))?;
    }
    // A limit on file size then fails the write, as a full disk does.
    signal_hook::flag::register(libc::SIGXFSZ, Arc::default()).map(drop)
}

/// Makes children quicker to start, and their memory figures exact. To be called while the tool is
/// still small and has one thread.
pub fn start_spawner() {
    let _ = orphans::spawn(|| spawner::start().ok_or(io::ErrorKind::Unsupported.into()));
}

/// Makes the calling thread, and what it starts, give way to other work. Only Linux has a priority
/// for each thread.
pub fn lower_priority() {
    if cfg!(target_os = "linux") {
        let _ = rustix::process::nice(10);
    }
}

pub fn handle(stream: &impl AsFd) -> Handle<'_> {
    stream.as_fd()
}

/// Reading it never blocks.
pub fn output_pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let (reader, writer) = io::pipe()?;
    never_block(&reader)?;
    Ok((reader, writer))
}

pub fn never_block(pipe: &impl AsFd) -> io::Result<()> {
    Ok(rustix::io::ioctl_fionbio(pipe, true)?)
}

pub fn unread_bytes(pipe: &PipeReader) -> io::Result<u64> {
    Ok(rustix::io::ioctl_fionread(pipe)?)
}

pub fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    file.read_exact_at(bytes, offset)
}

pub fn write_at(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    file.write_all_at(bytes, offset)
}

pub fn make_writable(folder: &Path) -> io::Result<()> {
    fs::set_permissions(folder, Permissions::from_mode(0o700))
}

pub fn make_executable(file: &Path) -> io::Result<()> {
    fs::set_permissions(file, Permissions::from_mode(0o755))
}
