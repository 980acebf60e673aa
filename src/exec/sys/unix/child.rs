//! A started program with its own process group.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Write};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd, RawFd};
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Resource, Rlimit, Signal, kill_process, kill_process_group};

use super::{kernel, orphans, usage};
use crate::exec::sys::{Sample, Setup, Usage};

/// Killed, with its group, when dropped.
pub struct Child {
    pid: Pid,
    pid_file: File,
    /// A server's pipes for requests and replies.
    pub control: Option<(PipeWriter, PipeReader)>,
    exit: Option<OwnedFd>,
    is_reaped: bool,
}

impl Child {
    pub fn spawn(mut command: Command, setup: Setup) -> io::Result<Self> {
        let [stdin, stdout, stderr] = setup.streams.map(|it| it.try_clone_to_owned());
        command.stdin(stdin?).stdout(stdout?).stderr(stderr?);
        let pid_file = File::create(setup.home.join("pid"))?;
        let (mut control, mut servers_ends) = (None, Vec::<OwnedFd>::new());
        if setup.is_server {
            let (requests, replies) = (io::pipe()?, io::pipe()?);
            let numbers = format!("{} {}", requests.0.as_raw_fd(), replies.1.as_raw_fd());
            command.env("SHARKFUZZ_CONTROL", numbers);
            control = Some((requests.1, replies.0));
            servers_ends = vec![requests.0.into(), replies.1.into()];
        }
        let kept = servers_ends.iter().map(AsRawFd::as_raw_fd).collect();
        // SAFETY: the file and the pipes outlive the only spawn of the command, just below.
        unsafe { set_up_child(&mut command, &setup, pid_file.as_raw_fd(), kept) };
        let child = orphans::spawn(&mut command).inspect_err(|_| drop(pid_file.set_len(0)))?;
        let mut child = Child {
            pid: Pid::from_child(&child),
            pid_file,
            control,
            exit: None,
            is_reaped: false,
        };
        if !setup.is_server {
            child.exit = Some(kernel::exit_event(child.pid)?);
        }
        Ok(child)
    }

    pub fn sample(&self) -> Sample {
        kernel::sample(self.pid)
    }

    /// Waits at most one sample's interval. Says whether a server has replied or any other child
    /// has ended, and whether there are `errors` to read.
    pub fn wait(&self, errors: &PipeReader) -> io::Result<[bool; 2]> {
        let replies = self.control.as_ref().map(|(_, replies)| replies.as_fd());
        let done = replies.or(self.exit.as_ref().map(AsFd::as_fd));
        let watched = [done.ok_or(io::ErrorKind::NotFound)?, errors.as_fd()];
        let mut events = watched.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN));
        let interval = Timespec::try_from(kernel::SAMPLE_INTERVAL).ok();
        match poll(&mut events, interval.as_ref()) {
            Ok(_) | Err(rustix::io::Errno::INTR) => Ok(events.map(|it| !it.revents().is_empty())),
            Err(error) => Err(error.into()),
        }
    }

    /// Kills whatever is left of the group, and collects the leader.
    pub fn finish(&mut self) -> io::Result<Usage> {
        self.is_reaped = true;
        // Until the leader is collected, no other process can be given its number.
        let _ = kill_process_group(self.pid, Signal::KILL);
        let _ = kill_process(self.pid, Signal::KILL);
        let _ = self.pid_file.set_len(0);
        let usage = usage::wait(self.pid);
        orphans::forget(self.pid);
        orphans::kill_all();
        usage
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        if !self.is_reaped {
            let _ = self.finish();
        }
    }
}

/// Arranges what the child does between `fork` and `exec`.
///
/// # Safety
///
/// `pid_file` and the `kept` pipes must stay open for as long as the command may be spawned.
unsafe fn set_up_child(command: &mut Command, setup: &Setup, pid_file: RawFd, kept: Vec<RawFd>) {
    let (stack, file_size) = (setup.stack, setup.file_size);
    let in_child = move || {
        // SAFETY: the caller keeps these descriptors open, and the child has copies of them.
        let borrow = |fd| unsafe { BorrowedFd::borrow_raw(fd) };
        // Written here, so that no moment exists at which the watchdog would miss the child.
        let mut pid = [b' '; 12];
        write!(&mut pid[..], "{}", std::process::id())?;
        rustix::io::pwrite(borrow(pid_file), &pid, 0)?;
        set_limit(Resource::Core, 0);
        set_limit(Resource::Fsize, file_size);
        if let Some(stack) = stack {
            set_limit(Resource::Stack, stack);
        }
        for &fd in &kept {
            rustix::io::fcntl_setfd(borrow(fd), rustix::io::FdFlags::empty())?;
            kernel::become_reaper();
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

/// Stands in for a process descriptor: a pipe that a thread closes when the process has ended.
pub fn exit_pipe(pid: Pid) -> io::Result<OwnedFd> {
    use rustix::process::{WaitId, WaitIdOptions, waitid};
    let (reader, writer) = io::pipe()?;
    std::thread::Builder::new().spawn(move || {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
        let _ = rustix::io::retry_on_intr(|| waitid(WaitId::Pid(pid), options));
        drop(writer);
    })?;
    Ok(reader.into())
}
