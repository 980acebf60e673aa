//! One command that tests programs: it builds each, hands it to the engine, saves and reports.

pub mod cases;
pub mod replay;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};

use crate::corpus::saved::{Provenance, Saved};
use crate::engine::{Engine, Event, Events, FixedCase, ProgramResult, ShrinkBudget, Summary};
use crate::exec::sys;
use crate::limits::Limits;
use crate::note::Note;
use crate::program::{self, BuildOptions, CompileError, Program};
use crate::report::{Reports, Wanted, console};
use crate::search::Plan;
use crate::task::{BrokenHelper, CannotRun, Oracle, ProcessJudge, Task};
use crate::verdict::Verdict;

pub const DEFAULT_OUT: &str = "sharkfuzz-out";

/// A later one outweighs an earlier one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success = 0,
    Failure = 1,
    Trouble = 2,
    Interrupted = 130,
}

pub struct Session {
    pub task: Task,
    /// As the user named it.
    pub problem: PathBuf,
    /// Narrowed ranges are meant to leave some saved failures out.
    pub is_narrowed: bool,
    /// Files, or folders of them.
    pub programs: Vec<PathBuf>,
    pub commands: Vec<String>,
    pub reference: Option<PathBuf>,
    pub build: BuildOptions,
    pub jobs: usize,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub expect: Option<Verdict>,
    pub out: PathBuf,
    pub reports: Wanted,
}

type Test<'a> = &'a dyn Fn(&Engine, &mut ProgramResult) -> anyhow::Result<()>;

impl Session {
    fn saved(&self) -> Saved {
        Saved::new(&self.out, &self.task.problem.info.name)
    }

    pub fn search(&self, plan: &Plan, shrink: Option<ShrinkBudget>) -> anyhow::Result<Exit> {
        let test: Test = &|engine, result| engine.run(plan, shrink, result);
        self.test_programs(Some(plan.seed), true, test)
    }

    pub fn judge(&self, cases: &[FixedCase]) -> anyhow::Result<Exit> {
        let test: Test = &|engine, result| engine.run_fixed(cases, result);
        self.test_programs(None, cases.iter().any(|case| case.answer.is_none()), test)
    }

    /// Tests each program with `test`, and reports.
    fn test_programs(
        &self,
        seed: Option<u64>,
        needs_reference: bool,
        test: Test,
    ) -> anyhow::Result<Exit> {
        let (programs, reports) = (self.programs()?, Reports::new(self.reports.clone())?);
        let (problem, stop) = (&self.task.problem.info.name, self.build.interrupt.stop());
        // Ctrl-C then only makes a request, so that the best failure so far can be shown.
        for flag in self.build.interrupt.flags() {
            sys::catch_interrupts(&flag).context("cannot catch signals")?;
        }
        reports.send(Event::Started {
            problem,
            seed,
            programs: programs.len(),
        });
        let oracle = match needs_reference {
            true => self.task.oracle(self.reference.as_deref()),
            false => self.task.oracle_without_reference(),
        };
        let mut results = Vec::new();
        let tested = oracle.and_then(|oracle| {
            for program in programs.iter().take_while(|_| !stop.was_interrupted()) {
                let mut result = self.test_program(program, &oracle, &reports, test)?;
                self.save(program, seed, &mut result);
                reports.send(Event::Finished(&result));
                result.error.iter().for_each(|error| console::error(error));
                results.push(result);
            }
            Ok(())
        });
        let error = stop.unless_interrupted(tested).err();
        let summary = Summary {
            problem: problem.clone(),
            seed,
            results,
            expected: self.expect.unwrap_or(Verdict::Accepted),
            error: error.map(|error| format!("{:#}", keep_input(error, &self.saved()))),
            was_interrupted: stop.was_interrupted(),
        };
        reports.send(Event::Ended(&summary));
        let unwritten = reports.into_errors().into_iter();
        let unwritten = unwritten.map(|error| format!("{error:#}"));
        let mut errors: Vec<_> = summary.error.iter().cloned().chain(unwritten).collect();
        errors.dedup();
        errors.iter().for_each(|error| console::error(error));
        let exits = summary.results.iter().map(|result| self.exit(result));
        let exits = exits.chain((!errors.is_empty()).then_some(Exit::Trouble));
        let exits = exits.chain(summary.was_interrupted.then_some(Exit::Interrupted));
        Ok(exits.max().unwrap_or(Exit::Trouble))
    }

    /// A program that cannot be built or run gets a result that says so, and the others go on.
    fn test_program(
        &self,
        program: &Program,
        oracle: &Oracle,
        events: &dyn Events,
        test: Test,
    ) -> anyhow::Result<ProgramResult> {
        let (stop, limits) = (self.build.interrupt.stop(), self.limits());
        let mut result = ProgramResult::new(program.to_string());
        events.send(Event::Building(&result.program));
        match program::build(program, &self.build, limits).map_err(|it| it.downcast()) {
            _ if stop.was_interrupted() => {}
            Err(Ok(CompileError { message, notes })) => {
                result.verdict = Some(Verdict::CompileError);
                (result.compiler_output, result.notes) = (Some(message), notes);
            }
            Err(Err(error)) => result.error = Some(format!("{error:#}")),
            Ok(runnable) => {
                result.notes.clone_from(&runnable.notes);
                let judge = ProcessJudge::new(oracle, runnable, limits);
                let engine = Engine {
                    problem: &oracle.problem,
                    judge: &judge,
                    jobs: self.jobs,
                    events,
                    stop,
                };
                match stop.unless_interrupted(test(&engine, &mut result)) {
                    Err(error) if !error.is::<CannotRun>() => return Err(error),
                    tested => result.error = tested.err().map(|error| format!("{error:#}")),
                }
                result.was_warm = judge.pool.is_warm();
                result.notes.extend(judge.pool.why_cold().map(|why| {
                    let message = format!("Each case got a new process, because {why}.");
                    Note::new("cold-fallback", message)
                }));
            }
        }
        Ok(result)
    }

    /// A failure that cannot be saved is still shown.
    fn save(&self, program: &Program, seed: Option<u64>, result: &mut ProgramResult) {
        let Some(failure) = &mut result.failure else {
            return;
        };
        let provenance = Provenance {
            program: &result.program,
            verdict: failure.verdict.code(),
            seed,
            origin: failure.origin.to_string(),
        };
        match (self.saved()).save(&failure.input, failure.expected.as_deref(), provenance) {
            Ok(path) => {
                failure.replay = replay::command(self, program, &path);
                failure.file = Some(path);
            }
            Err(error) => {
                let message =
                    format!("The input was not saved: {error:#}. --out names another folder.");
                result.notes.push(Note::new("not-saved", message));
            }
        }
    }

    /// A misspelt name is reported before the other programs have taken their time.
    fn programs(&self) -> anyhow::Result<Vec<Program>> {
        for path in self.programs.iter().chain(&self.reference) {
            let name = path.display();
            ensure!(path.exists(), "cannot read {name}: there is no such file");
        }
        let mut programs = Vec::new();
        for path in &self.programs {
            programs.extend(Program::all_at(path)?);
        }
        programs.extend(self.commands.iter().cloned().map(Program::Command));
        Ok(programs)
    }

    fn limits(&self) -> Limits {
        let own = self.task.problem.info.limits;
        Limits {
            time: self.time_limit.unwrap_or(own.time),
            memory: self.memory_limit.unwrap_or(own.memory),
            ..own
        }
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
    let broken = broken.filter(|broken| !broken.input.is_empty());
    match broken.map(|broken| saved.save_trouble(&broken.input)) {
        Some(Ok(path)) => anyhow::anyhow!("{error:#}\nThe input is saved as {}", path.display()),
        Some(Err(unsaved)) => anyhow::anyhow!("{error:#}\nThe input was not saved: {unsaved:#}"),
        None => error,
    }
}
