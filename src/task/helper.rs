//! A program that the problem relies on: a reference, a checker, a generator or a validator.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::anyhow;

use crate::exec::{End, Job, Pool, Run};
use crate::judge::Mode;
use crate::limits::{Limits, MIB};
use crate::program::{self, BuildOptions, Program, Runnable};
use crate::text::shorten;
use crate::verdict::Fault;

const LIMITS: Limits = Limits {
    time: Duration::from_secs(10),
    memory: 2048 * MIB,
    output: 64 * MIB,
};

/// Never the tested program's failure.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct BrokenHelper {
    message: String,
    /// What it was given, or what a generator had printed.
    pub input: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Reference,
    Checker,
    Generator,
    Validator,
}

pub struct Helper {
    role: Role,
    path: PathBuf,
    options: BuildOptions,
    pub limits: Limits,
    /// The same for every run.
    pub args: Vec<String>,
    /// Built on first use, since most commands need only some of a problem's programs.
    built: OnceLock<Result<(Runnable, Pool), String>>,
}

impl Helper {
    pub fn new(role: Role, path: &Path, options: &BuildOptions) -> Self {
        Helper {
            role,
            path: path.into(),
            options: options.clone(),
            limits: LIMITS,
            args: Vec::new(),
            built: OnceLock::new(),
        }
    }

    pub fn build(&self) -> anyhow::Result<&(Runnable, Pool)> {
        let built = self.built.get_or_init(|| {
            let program = Program::File(self.path.clone());
            let built = program::build(&program, &self.options, self.limits);
            let mut runnable = built.map_err(|error| format!("{}: {error:#}", self.name()))?;
            for launch in runnable.launches() {
                launch.args.extend(self.args.iter().map(Into::into));
            }
            let pool = runnable.pool();
            Ok((runnable, pool))
        });
        built.as_ref().map_err(|message| anyhow!("{message}"))
    }

    pub fn name(&self) -> String {
        let role = match self.role {
            Role::Reference => "reference",
            Role::Checker => "checker",
            Role::Generator => "generator",
            Role::Validator => "validator",
        };
        format!("the {role} {}", self.path.display())
    }

    /// Runs it. A warm run that ends badly, except at a limit, is repeated cold.
    pub fn run(&self, job: Job, mode: Mode) -> anyhow::Result<Run> {
        let pool = &self.build()?.1;
        if mode == Mode::Cold {
            return pool.run_cold(job);
        }
        let run = pool.run_quickly(job)?;
        // A verdict of a checker or a validator is confirmed when it comes to matter.
        let is_verdict = matches!(run.end, End::Exited(1 | 2)) && self.role != Role::Reference;
        let crashed = matches!(run.end, End::Exited(1..) | End::Crashed(_)) && !is_verdict;
        if run.was_warm && crashed {
            return pool.run_cold(job);
        }
        Ok(run)
    }

    pub fn go_cold(&self) {
        if let Some(Ok((_, pool))) = self.built.get() {
            pool.go_cold("its warm and cold runs disagree".into());
        }
    }

    /// The error for a run that ended badly. `occasion` starts with a preposition.
    pub fn crashed(&self, run: &Run, occasion: &str, input: &str) -> anyhow::Error {
        let detail = Fault::of_run(run, self.limits).map(|fault| fault.detail);
        let what = format!("{} {occasion}", detail.unwrap_or_default());
        self.broken(&what, &run.stderr, input)
    }

    pub fn broken(&self, what: &str, stderr: &str, input: &str) -> anyhow::Error {
        let mut message = format!("{} {what}", self.name());
        if let (Ok((runnable, _)), false) = (self.build(), stderr.trim().is_empty()) {
            message += "\n";
            message += &shorten(runnable.in_users_terms(stderr).trim_end(), 2000);
        }
        let input = input.to_owned();
        BrokenHelper { message, input }.into()
    }
}
