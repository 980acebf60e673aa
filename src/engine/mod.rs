//! One program's way from its file to a result: build, search, confirm, shrink, diagnose, save.

mod audit;
mod confirm;
mod diagnose;
mod events;
mod hunt;
mod judge;
mod reduce;
mod tester;
mod thrift;

use std::time::Duration;

use anyhow::bail;

pub use events::{CaseResult, Event, Events, Failure, ProgramResult, Shrinking, Slowest, Summary};
pub use judge::FixedCase;
pub use reduce::ShrinkBudget;
use tester::{Tester, Trial};

use confirm::Confirmed;

use crate::corpus::saved::{Provenance, Saved};
use crate::exec::interrupt;
use crate::limits::Limits;
use crate::note::Note;
use crate::problem::AnyInput;
use crate::program::{self, BuildOptions, CompileError, Program};
use crate::search::{Origin, Plan};
use crate::task::{Oracle, Task};
use crate::verdict::Verdict;

/// What all programs of one command share.
pub struct Engine<'a> {
    pub task: &'a Task,
    pub oracle: &'a Oracle,
    pub build: &'a BuildOptions,
    pub limits: Limits,
    pub jobs: usize,
    pub saved: &'a Saved,
    pub events: &'a dyn Events,
}

impl Engine<'_> {
    /// Builds the program and hands it to `test`, which fills in the result.
    ///
    /// A program that cannot be built gets a result that says so, and the other programs go on.
    fn with_program(
        &self,
        program: &Program,
        test: impl FnOnce(&Tester, &mut ProgramResult) -> anyhow::Result<()>,
    ) -> anyhow::Result<ProgramResult> {
        let mut result = ProgramResult::new(program.to_string());
        self.events.send(Event::Building(&result.program));
        match program::build(program, self.build, self.limits) {
            _ if interrupt::has_happened() => {}
            Ok(runnable) => {
                result.notes.clone_from(&runnable.notes);
                let tester = Tester::new(self, runnable);
                match test(&tester, &mut result) {
                    Err(_) if interrupt::has_happened() => {}
                    Err(error) if error.is::<tester::CannotRun>() => {
                        result.error = Some(format!("{error:#}"));
                    }
                    other => other?,
                }
            }
            Err(error) => match error.downcast::<CompileError>() {
                Ok(error) => {
                    result.verdict = Some(Verdict::CompileError);
                    result.compiler_output = Some(error.message);
                    result.notes = error.notes;
                }
                Err(error) => result.error = Some(format!("{error:#}")),
            },
        }
        Ok(result)
    }

    /// Searches the plan's cases for a failure, and shrinks it if there is a budget.
    pub fn run(
        &self,
        program: &Program,
        plan: &Plan<AnyInput>,
        shrink: Option<ShrinkBudget>,
    ) -> anyhow::Result<ProgramResult> {
        self.with_program(program, |tester, result| {
            match hunt::hunt(tester, plan, result)? {
                Some(found) => self.pursue(tester, found, Some(plan.seed), shrink, result)?,
                None if interrupt::has_happened() => {}
                None if result.cases == 0 => bail!("no case was run: this shard has none"),
                None if result.cases == result.unchecked_cases => bail!(
                    "no answer was checked: the reference runs out of time or memory even at {}",
                    self.oracle.too_slow_at().unwrap_or_default()
                ),
                None => result.verdict = Some(Verdict::Accepted),
            }
            result.was_warm = tester.pool.is_warm();
            result.notes.extend(tester.pool.why_cold().map(|why| {
                let message = format!("Each case got a new process, because {why}.");
                Note::new("cold-fallback", message)
            }));
            Ok(())
        })
    }

    /// Runs every case in a new process, and looks into the first that fails.
    pub fn judge(&self, program: &Program, cases: &[FixedCase]) -> anyhow::Result<ProgramResult> {
        self.with_program(program, |tester, result| {
            match judge::judge(tester, cases, result)? {
                Some(found) => self.pursue(tester, found, None, None, result)?,
                None if interrupt::has_happened() => {}
                None if result.cases == result.unchecked_cases => {
                    bail!("no answer was checked: the reference runs out of time or memory on every case")
                }
                None => result.verdict = Some(Verdict::Accepted),
            }
            Ok(())
        })
    }

    fn pursue(
        &self,
        tester: &Tester,
        (origin, found): (Origin, Confirmed),
        seed: Option<u64>,
        shrink: Option<ShrinkBudget>,
        result: &mut ProgramResult,
    ) -> anyhow::Result<()> {
        let original = found.trial.input.clone();
        let slowest_pass = result
            .slowest
            .take()
            .map_or(Duration::ZERO, |slowest| slowest.time);
        let (mut best, shrinking) = match shrink.filter(|_| !interrupt::has_happened()) {
            Some(budget) => reduce::reduce(tester, found, budget, slowest_pass, &mut result.notes)?,
            None => (found, Shrinking::default()),
        };
        if !interrupt::has_happened() {
            self.events.send(Event::Diagnosing);
            let seed = seed.unwrap_or_default();
            let notes = diagnose::diagnose(tester, &mut best, &original, seed, &result.notes);
            result.notes.extend(notes);
        }
        result.notes.extend(best.flakiness_note());
        let mut failure = tester.failure(best.trial, origin);
        failure.original_input = self.task.problem.print(&original);
        failure.original_summary = self.task.problem.summary(&original);
        failure.shrinking = shrinking;
        self.save(&mut failure, seed, result);
        result.verdict = Some(failure.verdict);
        result.failure = Some(failure);
        Ok(())
    }

    /// A failure that cannot be saved is still shown.
    fn save(&self, failure: &mut Failure, seed: Option<u64>, result: &mut ProgramResult) {
        let provenance = Provenance {
            program: &result.program,
            verdict: failure.verdict.code(),
            seed,
            origin: failure.origin.to_string(),
        };
        match self
            .saved
            .save(&failure.input, failure.expected.as_deref(), provenance)
        {
            Ok(path) => failure.file = Some(path),
            Err(error) => {
                let message =
                    format!("The input was not saved: {error:#}. --out names another folder.");
                result.notes.push(Note::new("not-saved", message));
            }
        }
    }
}
