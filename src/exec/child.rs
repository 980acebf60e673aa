//! A started program with its own process group, and the hunt for processes that leave it.

use std::collections::BTreeSet;
use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, RwLock};

use rustix::process::{Pid, Signal, getpgid, getpgrp, kill_process, kill_process_group};

use super::sys::{self, Usage};
use crate::parallel::lock;

/// Children that are no orphans. Those that the tool started also lead a group.
static KNOWN: Mutex<BTreeSet<i32>> = Mutex::new(BTreeSet::new());
/// Held for reading while a child exists that is not yet known.
static SPAWNING: RwLock<()> = RwLock::new(());
static ADOPTING: AtomicBool = AtomicBool::new(false);

/// Killed, with its group, when dropped.
pub struct Child {
    pub pid: Pid,
    pid_file: Arc<File>,
    is_reaped: bool,
}

impl Child {
    pub fn spawn(command: &mut Command, pid_file: Arc<File>) -> io::Result<Self> {
        let _spawning = SPAWNING.read();
        let child = command.process_group(0).spawn();
        let child = child.inspect_err(|_| blank(&pid_file))?;
        spare(&child);
        Ok(Child {
            pid: Pid::from_child(&child),
            pid_file,
            is_reaped: false,
        })
    }

    /// Kills whatever is left of the group, and collects the leader.
    pub fn finish(&mut self) -> io::Result<Usage> {
        self.is_reaped = true;
        // Until the leader is collected, no other process can be given its number.
        let _ = kill_process_group(self.pid, Signal::KILL);
        let _ = kill_process(self.pid, Signal::KILL);
        blank(&self.pid_file);
        let usage = sys::wait(self.pid);
        lock(&KNOWN).remove(&self.pid.as_raw_pid());
        kill_orphans();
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

pub fn blank(pid_file: &File) {
    let _ = pid_file.write_all_at(&[b' '; 12], 0);
}

pub fn spare(child: &std::process::Child) {
    lock(&KNOWN).insert(Pid::from_child(child).as_raw_pid());
}

/// From now on, a process that escapes its program's group is found and killed.
///
/// Only for a process that starts all its children through this module.
pub fn adopt_orphans() {
    // A shell that replaced itself with the tool may have left it children.
    lock(&KNOWN).extend(sys::own_children().iter().map(|pid| pid.as_raw_pid()));
    sys::become_reaper();
    ADOPTING.store(true, Ordering::Relaxed);
}

pub fn kill_orphans() {
    // Each killed orphan may leave orphans of its own.
    while ADOPTING.load(Ordering::Relaxed) && !orphans().is_empty() {
        let _no_spawning = SPAWNING.write();
        for orphan in orphans() {
            let ended = kill_process(orphan, Signal::KILL).is_ok() && sys::wait(orphan).is_ok();
            if !ended {
                lock(&KNOWN).insert(orphan.as_raw_pid());
            }
        }
    }
}

/// Adopted children, except those of a program that is still running and of the tool's caller.
fn orphans() -> Vec<Pid> {
    let mut children = sys::own_children();
    let known = lock(&KNOWN);
    let is_foreign = |group: Pid| group != getpgrp() && !known.contains(&group.as_raw_pid());
    children.retain(|&pid| {
        !known.contains(&pid.as_raw_pid()) && getpgid(Some(pid)).is_ok_and(is_foreign)
    });
    children
}
