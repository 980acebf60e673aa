//! One program's way to a result: search, confirm, shrink, diagnose. It knows no process.

mod audit;
mod checks;
mod confirm;
mod diagnose;
mod disagreement;
mod doubts;
mod events;
mod failing_test;
mod failure;
mod fixed;
mod overflow;
mod pass;
mod recheck;
mod reduce;
mod repeats;
mod result;
mod ruling;
mod sample;
mod search;
mod spending;
mod tally;
#[cfg(test)]
mod tests;
mod undefined;
mod withdrawal;
mod worst_case;

use std::time::Duration;

pub use disagreement::Compared;
pub use events::{Event, Events, Quiet, Summary};
pub use failing_test::FailingTest;
pub use failure::{
    AboutInput, Explanation, FailsWhen, Failure, Fix, FixOutcome, FixSearch, Original, Printed,
    SavedFailure, ShownOutput, Shrinking, SuspectLine,
};
pub use fixed::FixedCase;
pub use recheck::Recheck;
pub use reduce::ShrinkBudget;
pub use result::{CaseResult, ProgramResult, Slowest, UndefinedBehaviour};
pub(crate) use ruling::may_be_another_answer;
pub use undefined::CheckedBuild;
pub use worst_case::WorstCase;

use sharkfuzz_base::abort::Abort;
use sharkfuzz_base::note::Note;
use sharkfuzz_base::stop::Stop;
use sharkfuzz_base::text::shorten;
use sharkfuzz_inputs::problem::{AnyInput, Legality, Problem};
use sharkfuzz_runner::verdict::Verdict;
use sharkfuzz_runner::verdict::compare::is_blank;

use crate::judge::{Judge, Request, Subject, Trial};
use crate::logged::OrLog;
use crate::sources::{Origin, Plan, Target};
use confirm::Confirmed;
use pass::PassedSearch;
use withdrawal::Conclusion;

pub struct Engine<'a> {
    pub problem: &'a Problem,
    pub judge: &'a dyn Judge,
    /// The program's checked build, if its language has run-time checks.
    pub checked: Option<&'a dyn CheckedBuild>,
    /// The budget for shrinking. `None` reports inputs as they were found.
    pub shrink: Option<ShrinkBudget>,
    pub jobs: usize,
    pub events: &'a dyn Events,
    pub stop: Stop<'a>,
}

/// A confirmed failure, before it is shrunk.
pub struct Found {
    origin: Origin,
    confirmed: Confirmed,
}

enum Tested<'a> {
    Passed(Box<PassedSearch<'a>>),
    Failed(Box<Found>),
}

/// The note on trouble that came after a failure, which is still reported.
fn note_on_trouble(what_ended: &str, error: &Abort) -> Note {
    let cause = shorten(format!("{error:#}").trim_end(), 1000);
    Note::new(
        "helper-crashes",
        format!("{what_ended} early, because {cause}"),
    )
}

impl<'a> Engine<'a> {
    fn target(&self) -> Target<'a> {
        Target {
            problem: self.problem,
            judge: self.judge,
            jobs: self.jobs,
            stop: self.stop,
        }
    }

    pub fn run(&self, plan: &Plan, result: &mut ProgramResult) -> Result<(), Abort> {
        if self.problem.legality == Legality::ByGenerator {
            // Shrinking a failure will wait for the instrumented reference, so its build starts now.
            self.judge.start_observer(Subject::Reference);
        }
        self.again_if_withdrawn(plan, result, |plan, result| {
            let tested = search::search(self, plan, result)?;
            self.conclude(tested, plan.seed, result)
        })
    }

    /// Runs every case in a new process, and looks into the first that fails.
    pub fn run_fixed(&self, cases: &[FixedCase], result: &mut ProgramResult) -> Result<(), Abort> {
        let tested = fixed::run(self, cases, result)?;
        self.conclude(tested, 0, result)?.or_error()
    }

    /// The first failing input, with where it came from. A timeout keeps its size, since a smaller
    /// input might pass on a quicker machine.
    pub fn smallest_failure(
        &self,
        plan: &Plan,
        budget: ShrinkBudget,
    ) -> Result<Option<(String, AnyInput)>, Abort> {
        let Tested::Failed(found) = search::search(self, plan, &mut ProgramResult::default())?
        else {
            return Ok(None);
        };
        let Found {
            origin,
            confirmed: found,
        } = *found;
        if found.trial.verdict() == Verdict::TimeLimit {
            return Ok(Some((origin.to_string(), found.trial.input)));
        }
        let (best, _) = reduce::reduce(self, found, budget, Duration::ZERO, &mut Vec::new());
        Ok(Some((format!("shrunk from {origin}"), best.trial.input)))
    }

    fn conclude(
        &self,
        tested: Tested,
        seed: u64,
        result: &mut ProgramResult,
    ) -> Result<Conclusion, Abort> {
        match tested {
            Tested::Passed(mut pass) => match pass.doubtful_failure.take() {
                Some(found) => self.pursue(found, seed, result),
                None if self.stop.was_interrupted() => Ok(Conclusion::Reached),
                None => self.conclude_pass(&pass, seed, result),
            },
            Tested::Failed(found) => self.pursue(*found, seed, result),
        }
    }

    /// Blames a reference that never prints anything. A program that prints an answer is not wrong
    /// for that.
    fn ensure_reference_prints(&self, failed: &Trial, seed: u64) -> Result<(), Abort> {
        if failed.verdict() != Verdict::WrongAnswer
            || !failed.expected.as_deref().is_some_and(is_blank)
        {
            return Ok(());
        }
        let inputs = diagnose::probe_inputs(self, seed);
        let mut answers = inputs
            .filter_map(|input| {
                self.judge
                    .answer(&input, self.stop)
                    .or_log("a probe has no answer")?
            })
            .peekable();
        if answers.peek().is_some() && answers.all(|answer| is_blank(&answer)) {
            let what =
                "printed nothing on every input. It must read standard input and print its answer.";
            return Err(self.judge.blame_reference(what, ""));
        }
        Ok(())
    }

    fn pursue(
        &self,
        found: Found,
        seed: u64,
        result: &mut ProgramResult,
    ) -> Result<Conclusion, Abort> {
        let Found {
            origin,
            confirmed: mut found,
        } = found;
        self.ensure_reference_prints(&found.trial, seed)?;
        found.trial.input = self.vouched_if_possible(&found.trial.input);
        let original = found.trial.input.clone();
        let slowest_pass = result
            .slowest
            .take()
            .map_or(Duration::ZERO, |slowest| slowest.time);
        // Smaller inputs of this shape are known to be quicker, and each try would cost a time limit.
        let needs_size = (result.worst_case.as_ref()).is_some_and(|worst| worst.is_slow_by_size);
        let budget = self
            .shrink
            .filter(|budget| budget.is_time_chosen || !needs_size);
        let (mut best, shrinking) = match budget {
            Some(budget) if !self.stop.was_interrupted() => {
                self.reduce_soundly(found, budget, slowest_pass, &mut result.notes)
            }
            _ => (found, Shrinking::default()),
        };
        if !self.failure_stands(&mut best.trial) {
            return Ok(Conclusion::Withdrawn);
        }
        best.trial.input = self.vouched_if_possible(&best.trial.input);
        if !self.stop.was_interrupted() {
            self.events.send(Event::Diagnosing);
            let notes = diagnose::diagnose(self, &mut best, &original, seed);
            result.notes.extend(notes);
        }
        result.notes.extend(best.flakiness_note());
        let is_flaky = best.is_flaky();
        let trial = best.trial;
        let verdict = ruling::earned(self.problem, trial.fault.as_ref(), trial.input.voucher);
        result.verdict = Some(verdict);
        result.doubt = (verdict == Verdict::Unsure).then(|| self.doubt_of(&trial));
        result.failure = Some(Failure {
            shrinking,
            is_flaky,
            ..self.failure(trial, original, origin)
        });
        Ok(Conclusion::Reached)
    }

    /// What the reports show of a failed trial, which was found as `original`.
    fn failure(&self, trial: Trial, original: AnyInput, origin: Origin) -> Failure {
        let format = &self.problem.format;
        Failure {
            about_input: AboutInput::of(self, &trial),
            output: ShownOutput::of(self, &trial),
            outputs: Vec::new(),
            original: Original {
                text: format.print(&original),
                summary: format.summary(&original),
                // Trouble with the generator must not cost the failure.
                generator_command: (self.judge.generator_command(&original, self.stop))
                    .unwrap_or_default(),
                input: original,
                origin,
            },
            trial,
            shrinking: Shrinking::default(),
            is_flaky: false,
            saved: None,
            explanation: Explanation {
                source: (self.judge.program().source.as_ref()).map(|source| source.text.clone()),
                ..Explanation::default()
            },
        }
    }

    /// The input with what vouches for it. Trouble leaves the input as it is, since that must not
    /// cost a failure that was found.
    fn vouched_if_possible(&self, input: &AnyInput) -> AnyInput {
        self.vouched(input)
            .or_log("it stays unknown what vouches for an input")
            .unwrap_or_else(|| input.clone())
    }

    /// A trial that also asks the reference about a run that failed by itself. An input that breaks
    /// the reference too is then the reference's trouble, and accuses nobody.
    fn answered_trial(
        &self,
        input: &AnyInput,
        request: Request,
        stop: Stop,
    ) -> Result<Trial, Abort> {
        let mut trial = self.judge.trial(input, request, stop)?;
        if trial.fault.is_some() && trial.expected.is_none() {
            trial.expected = self.judge.answer(input, stop)?;
        }
        Ok(trial)
    }
}
