//! Why a program fails: on which inputs, the lines to suspect, and a small edit that passes a search
//! of its own.

mod candidates;
mod checks;
mod clues;
mod condition;
mod coverage;
mod odds;
mod outcome;
mod probes;
mod queue;
mod repair;
mod screen;
mod suite;
mod verify;
mod warnings;

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::anyhow;
use sharkfuzz_base::abort::Abort;
use sharkfuzz_base::parallel;
use sharkfuzz_edits::Grammar;
use sharkfuzz_runner::program::{Joined, Rebuilder};

use crate::judge::{Judge, Request, lines_at_limit};
use crate::logged::OrLog;
use crate::sources::Plan;
use crate::stress::{Engine, FailsWhen, Failure, FixSearch, SuspectLine, UndefinedBehaviour};
use crate::task::{Oracle, ProcessJudge};
use crate::tuning::fix::TIME_TO_STOP;
use clues::Clues;
use outcome::{Progress, Repaired};
pub use verify::TestedFix;

pub use crate::tuning::fix::DEFAULT_FIX_TIME;

/// One failure, and the means to look for its suspect lines and a fix.
#[derive(Clone, Copy)]
pub struct FixRequest<'a> {
    /// The engine's stop token must follow the interrupt of `builder`, which is requested when the
    /// time is up.
    pub engine: &'a Engine<'a>,
    pub oracle: &'a Oracle,
    pub builder: &'a Rebuilder,
    pub failure: &'a Failure,
    /// What the checked build made of the counterexample.
    pub finding: Option<&'a UndefinedBehaviour>,
    /// Makes the plan of a fix's own search, with another seed than the one that found the failure.
    pub plan: &'a (dyn Fn() -> Result<Plan, Abort> + Sync),
    /// The seed of the tests that screen edits.
    pub seed: u64,
    /// How long the failure took to find.
    pub search_time: Duration,
    pub inputs_to_find: u64,
    pub deadline: Instant,
}

/// What came of a [`FixRequest`].
pub struct Findings {
    pub fails_when: Option<FailsWhen>,
    pub suspects: Vec<SuspectLine>,
    pub fix: Option<TestedFix>,
    pub search: FixSearch,
}

impl Findings {
    /// `why` follows "No fix was looked for, since".
    pub fn not_possible(why: &str) -> Self {
        Findings {
            fails_when: None,
            suspects: Vec::new(),
            fix: None,
            search: FixSearch::not_possible(why),
        }
    }
}

impl FixRequest<'_> {
    /// An interruption, the deadline or any trouble ends the work with what is known by then.
    pub fn explain(&self) -> Findings {
        let time = self.time_left();
        let (working, ended) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            let _ends_the_timer = working;
            let timer = std::thread::Builder::new().spawn_scoped(scope, move || {
                if ended.recv_timeout(time) == Err(RecvTimeoutError::Timeout) {
                    self.builder.interrupt.request();
                }
            });
            if timer.is_err() {
                self.builder.interrupt.request();
            }
            self.explain_with_libraries().unwrap_or_else(|| {
                let files = Joined::alone(&self.builder.source);
                self.explain_source(&files, &self.failure.output.stderr)
            })
        })
    }

    /// Works on the program joined with the user's own headers or modules, if it has some and still
    /// fails in the same way.
    fn explain_with_libraries(&self) -> Option<Findings> {
        let Rebuilder {
            source,
            language,
            variant,
            limits,
            ..
        } = self.builder;
        let files = Joined::of(source, language)?;
        let built = self.builder.build(files.text.clone().into(), *variant);
        let runnable = built
            .map_err(Abort::from)
            .or_log("the libraries cannot be joined with the program")?;
        let builder = Rebuilder::new(&runnable, *limits, self.builder.interrupt.clone())?;
        let judge = ProcessJudge::new(self.oracle, &runnable, *limits);
        let failed = &self.failure.trial;
        let trial = judge.trial(&failed.input, Request::repeating(failed), self.engine.stop);
        let trial = trial.or_log("the joined program cannot be run")?;
        let joined = FixRequest {
            engine: &Engine {
                judge: &judge,
                ..*self.engine
            },
            builder: &builder,
            ..*self
        };
        let stderr = runnable.in_users_terms(&trial.run.stderr);
        (trial.fails_like(failed.fault.as_ref()?)).then(|| joined.explain_source(&files, &stderr))
    }

    /// `files` are those of the builder's source, and `stderr` is what its build wrote when it failed.
    fn explain_source(&self, files: &Joined, stderr: &str) -> Findings {
        let engine = self.engine;
        let mut progress = Progress::default();
        let mut repaired = Err(anyhow!("no thread could be started").into());
        let mut at_limit = Vec::new();
        progress.clues.add_crash(self, files, stderr);
        parallel::join([
            &mut || repaired = repair::search(self, files, &mut progress),
            &mut || at_limit = lines_at_limit(engine.judge, &self.failure.trial, engine.stop),
        ]);
        progress.clues.add_at_limit(at_limit);
        let search = progress.account_of(&repaired, engine.stop.was_interrupted());
        let fix = match repaired {
            Ok(Repaired::Fix(fix)) => Some(fix),
            _ => None,
        };
        Findings {
            fails_when: progress.fails_when,
            suspects: Clues::suspects(progress.clues, fix.as_ref(), files),
            fix,
            search,
        }
    }

    fn time_left(&self) -> Duration {
        let left = self.deadline.saturating_duration_since(Instant::now());
        left.saturating_sub(TIME_TO_STOP)
    }

    fn grammar(&self) -> Option<Grammar> {
        Grammar::of_language(self.builder.language.name)
    }
}
