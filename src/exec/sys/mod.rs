//! The operating system: every `unsafe` block, and the split between Linux and other systems.

#[cfg(all(target_os = "linux", not(feature = "portable")))]
#[path = "linux.rs"]
mod os;
#[cfg(not(all(target_os = "linux", not(feature = "portable"))))]
#[path = "posix.rs"]
mod os;

use std::io::{self, Write};
use std::os::fd::{BorrowedFd, RawFd};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use rustix::process::{Pid, Resource, Rlimit};

pub use os::{SAMPLE_INTERVAL, anonymous_file, become_reaper, exit_event, own_children, sample};

/// The state of a running process and its descendants.
#[derive(Debug, Clone, Copy, Default)]
pub struct Sample {
    pub cpu: Duration,
    /// Of the largest process.
    pub resident: u64,
    /// Some thread is running, or waiting for a core or the disk.
    pub is_busy: bool,
}

/// What `wait4` says of a process that has ended.
#[derive(Debug, Clone, Copy)]
pub struct Usage {
    pub status: i32,
    pub cpu: Duration,
    pub peak_resident: u64,
}

/// What a child does between `fork` and `exec`.
pub struct Setup {
    pub stack: Option<u64>,
    pub file_size: u64,
    /// Receives the child's process id.
    pub pid_file: RawFd,
    /// For a server: the pipes that it keeps.
    pub control: Option<[RawFd; 2]>,
}

/// The descriptors in `setup` must stay open until the command has been spawned.
pub fn set_up_child(command: &mut Command, setup: Setup) {
    let in_child = move || {
        // SAFETY: the caller keeps these descriptors open, and the child has copies of them.
        let borrow = |fd| unsafe { BorrowedFd::borrow_raw(fd) };
        // Written here, so that no moment exists at which the watchdog would miss the child.
        let mut pid = [b' '; 12];
        write!(&mut pid[..], "{}", std::process::id())?;
        rustix::io::pwrite(borrow(setup.pid_file), &pid, 0)?;
        set_limit(Resource::Core, 0);
        set_limit(Resource::Fsize, setup.file_size);
        if let Some(stack) = setup.stack {
            set_limit(Resource::Stack, stack);
        }
        if let Some(control) = setup.control {
            for fd in control {
                rustix::io::fcntl_setfd(borrow(fd), rustix::io::FdFlags::empty())?;
            }
            become_reaper();
        }
        Ok(())
    };
    // SAFETY: the closure makes only system calls. It allocates nothing and takes no lock.
    unsafe { command.pre_exec(in_child) };
}

/// Gets as near as the hard limit allows; a judge's limit is no reason to refuse to run.
fn set_limit(resource: Resource, wanted: u64) {
    let maximum = rustix::process::getrlimit(resource).maximum;
    let current = Some(maximum.map_or(wanted, |maximum| maximum.min(wanted)));
    let _ = rustix::process::setrlimit(resource, Rlimit { current, maximum });
}

pub fn wait(pid: Pid) -> io::Result<Usage> {
    let mut status = 0;
    let mut usage = empty_usage();
    // SAFETY: both pointers are to live locals of the right types.
    while unsafe { libc::wait4(pid.as_raw_pid(), &mut status, 0, &mut usage) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    let duration = |time: libc::timeval| {
        Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
    };
    Ok(Usage {
        status,
        cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
        peak_resident: maxrss_bytes(usage.ru_maxrss as u64),
    })
}

/// A child's peak starts at what its parent held, so a peak below this proves nothing.
pub fn own_peak_resident() -> u64 {
    let mut usage = empty_usage();
    // SAFETY: the pointer is to a live local of the right type.
    unsafe { libc::getrusage(libc::RUSAGE_SELF, &mut usage) };
    maxrss_bytes(usage.ru_maxrss as u64)
}

fn empty_usage() -> libc::rusage {
    // SAFETY: `rusage` holds only integers, for which zero is valid.
    unsafe { std::mem::zeroed() }
}

pub fn maxrss_bytes(maxrss: u64) -> u64 {
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    maxrss.saturating_mul(unit)
}

/// Stands in for a process descriptor: a pipe that a thread closes when the process has ended.
fn exit_pipe(pid: Pid) -> io::Result<std::os::fd::OwnedFd> {
    use rustix::process::{WaitId, WaitIdOptions, waitid};
    let (reader, writer) = io::pipe()?;
    std::thread::Builder::new().spawn(move || {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
        let _ = rustix::io::retry_on_intr(|| waitid(WaitId::Pid(pid), options));
        drop(writer);
    })?;
    Ok(reader.into())
}
