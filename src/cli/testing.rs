//! The flags that `run`, `shrink` and `judge` share.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueHint};

use super::options::{Building, ProblemOptions, cores, verdict_parser};
use crate::engine::ShrinkBudget;
use crate::limits::{parse_bytes, parse_duration};
use crate::report::Wanted;
use crate::session::{DEFAULT_OUT, Session};
use crate::task::{HelperOptions, Task};
use crate::verdict::Verdict;

/// More would only use up file descriptors.
const MOST_JOBS: u64 = 1024;

#[derive(Args)]
pub struct Testing {
    #[command(flatten)]
    problem: ProblemOptions,
    /// Source files or folders of them, executables, .jar or .class files
    #[arg(value_name = "PROGRAM", required_unless_present = "cmd", value_hint = ValueHint::AnyPath)]
    programs: Vec<PathBuf>,
    /// A command line in place of PROGRAM, as in 'java -cp out Main'
    #[arg(long, value_name = "COMMAND")]
    cmd: Vec<String>,
    /// Take the right answers from this program
    #[arg(long, value_name = "PROGRAM")]
    reference: Option<PathBuf>,
    /// Accept `Yes` for `YES`
    #[arg(long)]
    ignore_case: bool,

    /// Cases to run at once [default: the number of cores]
    #[arg(long, short, help_heading = "Running", value_parser = clap::value_parser!(u64).range(1..=MOST_JOBS))]
    jobs: Option<u64>,
    /// Start a new process for each case
    #[arg(long, help_heading = "Running")]
    pub cold: bool,
    /// CPU time for one case, as in 2s [default: the problem's]
    #[arg(long, value_name = "TIME", help_heading = "Running", value_parser = parse_duration)]
    time_limit: Option<Duration>,
    /// Memory for one case, as in 512MB [default: the problem's]
    #[arg(long, value_name = "SIZE", help_heading = "Running", value_parser = parse_bytes)]
    memory_limit: Option<u64>,

    /// Exit 0 only if every program gets this verdict
    #[arg(long, value_name = "VERDICT", help_heading = "Reports", ignore_case = true, value_parser = verdict_parser())]
    expect: Option<Verdict>,
    /// Where failures are saved
    #[arg(long, value_name = "DIR", help_heading = "Reports", default_value = DEFAULT_OUT)]
    out: PathBuf,
    /// Write a page that steps through each failure
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    html: Option<PathBuf>,
    /// Write a JUnit XML report
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    junit: Option<PathBuf>,

    #[command(flatten)]
    building: Building,
}

impl Testing {
    pub fn session(self, shrink: Option<ShrinkBudget>, json: bool) -> anyhow::Result<Session> {
        let build = self.building.options(&self.problem.flags, self.cold)?;
        let for_helpers = HelperOptions::new(&build, &self.programs);
        let mut task = Task::load(&self.problem.problem, &self.problem.sets, for_helpers)?;
        task.comparison.ignores_case |= self.ignore_case;
        let (html, junit) = (self.html, self.junit);
        Ok(Session {
            task,
            shrink,
            checks: !self.building.no_sanitize,
            problem: self.problem.problem,
            is_narrowed: !self.problem.sets.is_empty(),
            programs: self.programs,
            commands: self.cmd,
            reference: self.reference,
            build,
            jobs: self.jobs.map_or_else(cores, |jobs| jobs as usize),
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            expect: self.expect,
            out: self.out,
            reports: Wanted { json, html, junit },
        })
    }
}
