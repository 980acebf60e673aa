//! What `run`, `shrink` and `judge` share: their flags, their reports and their exit code.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::{Args, ValueHint};

use super::options::{Building, DEFAULT_OUT, InputFile, ProblemOptions, cores, verdict_parser};
use super::{Exit, replay};
use crate::corpus::{embedded, saved::Saved};
use crate::engine::{Engine, Event, Events, ProgramResult, Summary};
use crate::exec::interrupt;
use crate::limits::{Limits, parse_bytes, parse_duration};
use crate::problem::AnyInput;
use crate::program::Program;
use crate::report::{Reports, Wanted, console};
use crate::task::{BrokenHelper, Oracle, Task};
use crate::verdict::Verdict;

/// More would only use up file descriptors.
const MOST_JOBS: u64 = 1024;

#[derive(Args)]
pub struct Session {
    #[command(flatten)]
    pub problem: ProblemOptions,
    /// Source files or folders of them, executables, .jar or .class files
    #[arg(value_name = "PROGRAM", required_unless_present = "cmd", value_hint = ValueHint::AnyPath)]
    programs: Vec<PathBuf>,
    /// A command line in place of PROGRAM, as in 'java -cp out Main'
    #[arg(long, value_name = "COMMAND")]
    cmd: Vec<String>,
    /// Take the right answers from this program
    #[arg(long, value_name = "PROGRAM")]
    pub reference: Option<PathBuf>,

    /// Cases to run at once [default: the number of cores]
    #[arg(long, short, help_heading = "Running", value_parser = clap::value_parser!(u64).range(1..=MOST_JOBS))]
    jobs: Option<u64>,
    /// Start a new process for each case
    #[arg(long, help_heading = "Running")]
    pub cold: bool,
    /// CPU time for one case, as in 2s [default: the problem's]
    #[arg(long, value_name = "TIME", help_heading = "Running", value_parser = parse_duration)]
    pub time_limit: Option<Duration>,
    /// Memory for one case, as in 512MB [default: the problem's]
    #[arg(long, value_name = "SIZE", help_heading = "Running", value_parser = parse_bytes)]
    pub memory_limit: Option<u64>,

    /// Exit 0 only if every program gets this verdict
    #[arg(long, value_name = "VERDICT", help_heading = "Reports", ignore_case = true, value_parser = verdict_parser())]
    expect: Option<Verdict>,
    /// Where failures are saved
    #[arg(long, value_name = "DIR", help_heading = "Reports", default_value = DEFAULT_OUT)]
    pub out: PathBuf,
    /// Write a page that steps through each failure
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    html: Option<PathBuf>,
    /// Write a JUnit XML report
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    junit: Option<PathBuf>,

    #[command(flatten)]
    pub building: Building,
}

impl Session {
    pub fn task(&self) -> anyhow::Result<Task> {
        self.problem.load(self.cold)
    }

    pub fn saved(&self, task: &Task) -> Saved {
        Saved::new(&self.out, &task.problem.info().name)
    }

    /// The saved failures, then the built-in corpus.
    pub fn stored_cases(&self, task: &Task) -> anyhow::Result<Vec<Vec<(String, AnyInput)>>> {
        let mut failures = Vec::new();
        for path in self.saved(task).inputs() {
            match InputFile(&path).read(task) {
                Ok(input) => failures.push((format!("saved failure {}", path.display()), input)),
                // Narrowed ranges are meant to leave inputs out.
                Err(_) if !self.problem.sets.is_empty() => {}
                Err(error) => console::warning(&format!("a saved failure is skipped: {error:#}")),
            }
        }
        let corpus = task.is_built_in.then(|| embedded::cases(&task.problem));
        Ok(vec![failures, corpus.transpose()?.unwrap_or_default()])
    }

    /// Tests each program with `test`, and reports. `oracle` is built once interrupts are caught.
    pub fn test_programs(
        &self,
        task: &Task,
        seed: Option<u64>,
        json: bool,
        oracle: impl FnOnce() -> anyhow::Result<Oracle>,
        test: impl Fn(&Engine, &Program) -> anyhow::Result<ProgramResult>,
    ) -> anyhow::Result<Exit> {
        let (programs, build) = (self.programs()?, self.building.options(self.cold)?);
        let (html, junit) = (self.html.clone(), self.junit.clone());
        let reports = Reports::new(Wanted { json, html, junit })?;
        let (problem, saved) = (&task.problem.info().name, self.saved(task));
        interrupt::catch().context("cannot catch signals")?;
        reports.send(Event::Started {
            problem,
            seed,
            programs: programs.len(),
        });
        let mut results = Vec::new();
        let tested = oracle().and_then(|oracle| {
            let engine = Engine {
                task,
                oracle: &oracle,
                build: &build,
                limits: self.limits(task.problem.info().limits),
                jobs: self.jobs(),
                saved: &saved,
                events: &reports,
            };
            for program in programs.iter().take_while(|_| !interrupt::has_happened()) {
                let mut result = test(&engine, program)?;
                if let Some(failure) = &mut result.failure {
                    failure.replay = replay::command(self, program, failure);
                }
                reports.send(Event::Finished(&result));
                result
                    .error
                    .as_deref()
                    .inspect(|error| console::error(error));
                results.push(result);
            }
            Ok(())
        });
        let was_interrupted = interrupt::has_happened();
        let error = tested.err().filter(|_| !was_interrupted);
        let summary = Summary {
            problem: problem.clone(),
            seed,
            results,
            expected: self.expect.unwrap_or(Verdict::Accepted),
            error: error.map(|error| format!("{:#}", keep_input(error, &saved))),
            was_interrupted,
        };
        reports.send(Event::Ended(&summary));
        let unwritten = reports
            .into_errors()
            .into_iter()
            .map(|error| format!("{error:#}"));
        let mut errors: Vec<_> = summary.error.iter().cloned().chain(unwritten).collect();
        errors.dedup();
        errors.iter().for_each(|error| console::error(error));
        let exits = summary.results.iter().map(|result| self.exit(result));
        let exits = exits.chain((!errors.is_empty()).then_some(Exit::Trouble));
        let exits = exits.chain(was_interrupted.then_some(Exit::Interrupted));
        Ok(exits.max().unwrap_or(Exit::Trouble))
    }

    /// A misspelt name is reported before the other programs have taken their time.
    fn programs(&self) -> anyhow::Result<Vec<Program>> {
        for path in self.programs.iter().chain(&self.reference) {
            ensure!(
                path.exists(),
                "cannot read {}: there is no such file",
                path.display()
            );
        }
        let mut programs = Vec::new();
        for path in &self.programs {
            programs.extend(Program::all_at(path)?);
        }
        programs.extend(self.cmd.iter().cloned().map(Program::Command));
        Ok(programs)
    }

    fn limits(&self, own: Limits) -> Limits {
        Limits {
            time: self.time_limit.unwrap_or(own.time),
            memory: self.memory_limit.unwrap_or(own.memory),
            ..own
        }
    }

    fn jobs(&self) -> usize {
        self.jobs.map_or_else(cores, |jobs| jobs as usize)
    }

    fn exit(&self, result: &ProgramResult) -> Exit {
        match (result.verdict, self.expect) {
            (None, _) => Exit::Trouble,
            (Some(verdict), Some(expected)) if verdict != expected => {
                let program = &result.program;
                console::warning(&format!(
                    "{program} got {verdict}, and {expected} was expected"
                ));
                Exit::Failure
            }
            (Some(Verdict::Accepted), _) | (_, Some(_)) => Exit::Success,
            (Some(_), None) => Exit::Failure,
        }
    }
}

/// Saves the input on which one of the problem's own programs broke, and says where.
pub fn keep_input(error: anyhow::Error, saved: &Saved) -> anyhow::Error {
    let broken = error.downcast_ref::<BrokenHelper>();
    match broken
        .filter(|broken| !broken.input.is_empty())
        .map(|broken| saved.save_trouble(&broken.input))
    {
        Some(Ok(path)) => anyhow::anyhow!("{error:#}\nThe input is saved as {}", path.display()),
        Some(Err(unsaved)) => anyhow::anyhow!("{error:#}\nThe input was not saved: {unsaved:#}"),
        None => error,
    }
}
