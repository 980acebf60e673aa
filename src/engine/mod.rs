//! One program's way to a result: search, confirm, shrink, diagnose. It knows no process.

mod audit;
mod confirm;
mod diagnose;
mod events;
mod fixed;
mod reduce;
mod result;
mod search;
#[cfg(test)]
mod tests;

use std::time::Duration;

use anyhow::bail;

pub use events::{Event, Events, Summary};
pub use fixed::FixedCase;
pub use reduce::ShrinkBudget;
pub use result::{CaseResult, Failure, ProgramResult, Shrinking, Slowest};

use confirm::Confirmed;

use crate::judge::{Judge, Request, Trial};
use crate::problem::{AnyInput, Problem};
use crate::search::{Origin, Plan};
use crate::stop::Stop;
use crate::text::shorten;
use crate::verdict::Verdict;

/// Of the program's output, in a report.
const MOST_CHARACTERS: usize = 1 << 20;

pub struct Engine<'a> {
    pub problem: &'a Problem,
    pub judge: &'a dyn Judge,
    pub jobs: usize,
    pub events: &'a dyn Events,
    pub stop: Stop<'a>,
}

type Found = (Origin, Confirmed);

impl Engine<'_> {
    /// Searches the plan's cases for a failure, and shrinks it if there is a budget.
    pub fn run(
        &self,
        plan: &Plan,
        shrink: Option<ShrinkBudget>,
        result: &mut ProgramResult,
    ) -> anyhow::Result<()> {
        let found = search::search(self, plan, result)?;
        self.conclude(found, plan.seed, shrink, result)
    }

    /// Runs every case in a new process, and looks into the first that fails.
    pub fn run_fixed(&self, cases: &[FixedCase], result: &mut ProgramResult) -> anyhow::Result<()> {
        let found = fixed::run(self, cases, result)?;
        self.conclude(found, 0, None, result)
    }

    fn conclude(
        &self,
        found: Option<Found>,
        seed: u64,
        shrink: Option<ShrinkBudget>,
        result: &mut ProgramResult,
    ) -> anyhow::Result<()> {
        match found {
            Some(found) => self.pursue(found, seed, shrink, result)?,
            None if self.stop.was_interrupted() => {}
            None if result.cases == 0 => bail!("no case was run: this shard has none"),
            None if result.cases == result.unchecked_cases => bail!(
                "no answer was checked: the reference runs out of time or memory even at {}",
                self.judge.budget().too_slow_at().unwrap_or_default()
            ),
            None => result.verdict = Some(Verdict::Accepted),
        }
        Ok(())
    }

    fn pursue(
        &self,
        (origin, found): Found,
        seed: u64,
        shrink: Option<ShrinkBudget>,
        result: &mut ProgramResult,
    ) -> anyhow::Result<()> {
        let original = found.trial.input.clone();
        let slowest_pass = result.slowest.take().map_or(Duration::ZERO, |it| it.time);
        let (mut best, shrinking) = match shrink.filter(|_| !self.stop.was_interrupted()) {
            Some(budget) => reduce::reduce(self, found, budget, slowest_pass, &mut result.notes)?,
            None => (found, Shrinking::default()),
        };
        if !self.stop.was_interrupted() {
            self.events.send(Event::Diagnosing);
            let notes = diagnose::diagnose(self, &mut best, &original, seed);
            result.notes.extend(notes);
        }
        result.notes.extend(best.flakiness_note());
        let (format, trial) = (&self.problem.format, best.trial);
        result.verdict = Some(trial.verdict());
        result.failure = Some(Failure {
            verdict: trial.verdict(),
            detail: trial.fault.map(|fault| fault.detail).unwrap_or_default(),
            input: trial.text,
            summary: format.summary(&trial.input),
            expected: trial.expected,
            actual: shorten(&String::from_utf8_lossy(&trial.run.stdout), MOST_CHARACTERS),
            stderr: self.judge.program().in_users_terms(&trial.run.stderr),
            time: trial.run.time,
            memory: trial.run.memory,
            origin,
            original_input: format.print(&original),
            original_summary: format.summary(&original),
            shrinking,
            story: self.problem.explainer.map(|explain| explain(&trial.input)),
            file: None,
            replay: None,
        });
        Ok(())
    }

    /// Also asks the reference about a run that failed by itself. An input that breaks the reference
    /// too is then the reference's trouble, and accuses nobody.
    fn answered_trial(
        &self,
        input: &AnyInput,
        request: Request,
        stop: Stop,
    ) -> anyhow::Result<Trial> {
        let mut trial = self.judge.trial(input, request, stop)?;
        if trial.fault.is_some() && trial.expected.is_none() {
            trial.expected = self.judge.answer(input, stop)?;
        }
        Ok(trial)
    }
}
