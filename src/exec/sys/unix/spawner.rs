//! A small copy of the tool, made at its start, that starts children for it. Linux only.
//!
//! A child's peak memory starts at what it was forked with, and a fork takes time for each page.
//! The spawner stays small however large the tool grows. It shares the tool's descriptors, and
//! what it starts are the tool's own children.

use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::sync::Mutex;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{self, Pid, Signal};

use super::plan::Plan;
use super::{kernel, usage};
use crate::parallel::lock;

/// A request is a line of JSON. A reply is the child's id, after the negated error if it failed to
/// `exec`, or zero if no child could be made.
struct Spawner {
    pid: Pid,
    exit: OwnedFd,
    requests: (PipeReader, PipeWriter),
    replies: (PipeReader, PipeWriter),
}

static SPAWNER: Mutex<Option<Spawner>> = Mutex::new(None);

/// Does nothing if the process has a second thread, or the kernel refuses.
pub fn start() -> Option<Pid> {
    if std::fs::read_dir("/proc/self/task").ok()?.count() != 1 {
        return None;
    }
    let (requests, replies) = (io::pipe().ok()?, io::pipe().ok()?);
    let tool = process::getpid();
    // SAFETY: there is one thread. The copy never returns, so it closes no shared descriptor.
    let Some(pid) = (unsafe { fork(libc::CLONE_FILES | libc::CLONE_FS) }).ok()? else {
        // The shared descriptors would keep the watchdog's pipe open after the tool is killed.
        let dies_with_tool = process::set_parent_process_death_signal(Some(Signal::KILL));
        if dies_with_tool.is_ok() && process::getppid() == Some(tool) {
            let _ = process::setpgid(None, None);
            let _ = serve(&requests.0, &replies.1);
        }
        end();
    };
    let Ok(exit) = kernel::exit_event(pid) else {
        end_process(pid);
        return None;
    };
    *lock(&SPAWNER) = Some(Spawner {
        pid,
        exit,
        requests,
        replies,
    });
    Some(pid)
}

pub fn stop() {
    lock(&SPAWNER).take();
}

/// `None` if there is no spawner, or it could not make a child.
///
/// # Safety
///
/// The plan's descriptors must be open.
pub unsafe fn spawn(plan: &Plan) -> Option<io::Result<Pid>> {
    let mut request = serde_json::to_vec(plan).ok()?;
    request.push(b'\n');
    let mut slot = lock(&SPAWNER);
    let spawner = slot.take()?;
    // If the spawner has been killed, nothing would empty a full pipe.
    let capacity = rustix::pipe::fcntl_getpipe_size(&spawner.requests.1).ok()?;
    let started = if request.len() <= capacity {
        (&spawner.requests.1).write_all(&request).ok()?;
        match spawner.reply()? {
            error @ ..0 => {
                let _ = usage::wait(Pid::from_raw(spawner.reply()?)?);
                Some(Err(io::Error::from_raw_os_error(-error)))
            }
            pid => Pid::from_raw(pid).map(Ok),
        }
    } else {
        None
    };
    *slot = Some(spawner);
    started
}

impl Spawner {
    fn reply(&self) -> Option<i32> {
        let watched = [self.replies.0.as_fd(), self.exit.as_fd()];
        let mut events = watched.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN));
        rustix::io::retry_on_intr(|| poll(&mut events, None)).ok()?;
        let mut number = [0; 4];
        let has_replied = !events[0].revents().is_empty();
        (has_replied && (&self.replies.0).read_exact(&mut number).is_ok())
            .then(|| i32::from_ne_bytes(number))
    }
}

impl Drop for Spawner {
    fn drop(&mut self) {
        end_process(self.pid);
    }
}

fn end_process(pid: Pid) {
    let _ = process::kill_process(pid, Signal::KILL);
    let _ = usage::wait(pid);
}

fn serve(requests: &PipeReader, mut replies: &PipeWriter) -> io::Result<()> {
    for request in BufReader::new(requests).lines() {
        let plan: Plan = serde_json::from_str(&request?)?;
        // SAFETY: the tool keeps the descriptors open until it has the reply.
        let mut command = unsafe { plan.command() };
        // SAFETY: there is one thread, and the child has its own memory and descriptors.
        let reply = match unsafe { fork(libc::CLONE_PARENT | libc::CLONE_VFORK) } {
            Ok(Some(child)) => child.as_raw_pid(),
            Ok(None) => {
                let error = command.exec().raw_os_error().unwrap_or(libc::EINVAL);
                let _ = replies.write_all(&(-error).to_ne_bytes());
                end();
            }
            Err(_) => 0,
        };
        replies.write_all(&reply.to_ne_bytes())?;
    }
    Ok(())
}

/// `None` in the child.
///
/// # Safety
///
/// The process must have one thread, and `flags` must not share its memory.
unsafe fn fork(flags: libc::c_int) -> io::Result<Option<Pid>> {
    let flags = libc::c_long::from(flags | libc::SIGCHLD);
    // SAFETY: without a new stack, `clone` is `fork` with options.
    match unsafe { libc::syscall(libc::SYS_clone, flags, 0usize, 0usize, 0usize, 0usize) } {
        ..0 => Err(io::Error::last_os_error()),
        pid => Ok(Pid::from_raw(pid as i32)),
    }
}

fn end() -> ! {
    // SAFETY: it only ends the process, without running anything of the tool's.
    unsafe { libc::_exit(127) }
}
