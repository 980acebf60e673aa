//! Builds programs side by side, each with its checked build in the background.

use std::sync::{Arc, Condvar, Mutex, OnceLock};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::Session;
use crate::exec::sys;
use crate::parallel::{self, lock};
use crate::program::{self, BuildOptions, Program, Runnable, languages};
use crate::stop::{Interrupt, Stop};

/// How often a wait looks for an interruption.
const POLL: Duration = Duration::from_millis(20);

pub struct Built {
    pub ordinary: anyhow::Result<Runnable>,
    pub time: Duration,
    pub checked: Option<Background>,
}

impl Session {
    pub(super) fn build_all(&self, programs: &[Program]) -> Vec<Built> {
        parallel::map(programs, |program| {
            let (checked, start) = (self.start_checked_build(program), Instant::now());
            Built {
                ordinary: program::build(program, &self.build, self.limits()),
                time: start.elapsed(),
                checked,
            }
        })
    }

    fn start_checked_build(&self, program: &Program) -> Option<Background> {
        let Program::File(path) = program else {
            return None;
        };
        let language = self.build.language.or_else(|| languages::of_file(path))?;
        (language.can_sanitize && self.checks && !self.build.sanitize).then_some(())?;
        let options = BuildOptions {
            sanitize: true,
            interrupt: self.build.interrupt.child(),
            quick_checks: true,
            ..self.build.clone()
        };
        let (program, limits, state) = (program.clone(), self.limits(), Arc::<State>::default());
        let (interrupt, shared) = (options.interrupt.clone(), state.clone());
        let thread = std::thread::Builder::new().spawn(move || {
            // It must not slow the ordinary build or the search.
            sys::lower_priority();
            (shared.built).get_or_init(|| program::build(&program, &options, limits).ok());
            let _waiters_see_it = lock(&shared.lock);
            shared.done.notify_all();
        });
        Some(Background {
            thread: Some(thread.ok()?),
            state,
            interrupt,
        })
    }
}

/// A build on another thread, which stops when this is dropped.
pub struct Background {
    state: Arc<State>,
    interrupt: Interrupt,
    thread: Option<JoinHandle<()>>,
}

#[derive(Default)]
struct State {
    built: OnceLock<Option<Runnable>>,
    lock: Mutex<()>,
    done: Condvar,
}

impl Background {
    /// `None` if it failed, or is not done in time.
    pub fn wait(&self, time: Duration, stop: Stop) -> Option<&Runnable> {
        let (state, start) = (&self.state, Instant::now());
        let mut guard = lock(&state.lock);
        while state.built.get().is_none() && start.elapsed() < time && stop.check().is_ok() {
            guard = state.done.wait_timeout(guard, POLL).ok()?.0;
        }
        state.built.get()?.as_ref()
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        // A finished build may have left a header to precompile, which later runs gain from.
        if self.state.built.get().is_none() {
            self.interrupt.request();
        }
        self.thread.take().map(JoinHandle::join);
    }
}
