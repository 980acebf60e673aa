//! The right answer to an input, and whether an output matches it.

use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use super::helper::{self, Helper};
use super::{Mode, Task};
use crate::exec::{End, Job};
use crate::limits::Limits;
use crate::parallel::{Cancel, lock};
use crate::problem::{AnyInput, AnyProblem};
use crate::text::shorten;
use crate::verdict::{self, Fault, Verdict, compare};

const LEAST_REFERENCE_TIME: Duration = Duration::from_secs(2);
const CHECKER_FILES: [&str; 3] = ["input", "output", "answer"];

pub struct Oracle {
    problem: AnyProblem,
    reference: Option<Helper>,
    reference_limits: Limits,
    checker: Option<Helper>,
    tolerance: Option<f64>,
    too_slow: Mutex<Vec<Ceiling>>,
}

/// An input on which the reference ran out of time or memory.
struct Ceiling {
    workload: Vec<u64>,
    summary: String,
}

impl Ceiling {
    /// A slightly smaller input would most likely time out too.
    fn covers(&self, workload: &[u64]) -> bool {
        let mut measures = workload.iter().zip(&self.workload);
        measures.all(|(own, limit)| *own >= limit - limit / 3)
    }
}

impl Oracle {
    pub(super) fn new(task: &Task, reference: Option<&Path>) -> anyhow::Result<Self> {
        let limits = task.problem.info().limits;
        let reference_limits = Limits {
            time: limits.time.max(LEAST_REFERENCE_TIME),
            memory: limits.memory.max(helper::LIMITS.memory),
            ..limits
        };
        let options = &task.helper_options;
        let reference =
            reference.map(|path| Helper::new("reference", path, options, Some(reference_limits)));
        let checker = task.checker.as_deref();
        let checker = checker.map(|path| Helper::checker(path, options, &CHECKER_FILES));
        for helper in reference.iter().chain(&checker) {
            helper.build()?;
        }
        Ok(Oracle {
            problem: task.problem.clone(),
            reference,
            reference_limits,
            checker,
            tolerance: task.tolerance,
            too_slow: Mutex::default(),
        })
    }

    /// Whether answers come from the problem's own solver, which its stories and mistakes match.
    pub fn is_built_in(&self) -> bool {
        self.reference.is_none()
    }

    /// `None` if the input is too large for the reference. `text` is the printed input.
    pub fn answer(
        &self,
        input: &AnyInput,
        text: &str,
        mode: Mode,
        cancel: Cancel,
    ) -> anyhow::Result<Option<String>> {
        let Some(reference) = &self.reference else {
            return Ok(self.problem.solve(input));
        };
        if mode == Mode::Quick && self.is_too_large(input) {
            return Ok(None);
        }
        // An input that was only just answered warm must be answered when it is confirmed.
        let time = (mode == Mode::Cold).then(|| self.reference_limits.time * 3);
        let run = reference.run(
            Job {
                time,
                ..Job::new(text, cancel)
            },
            mode,
        )?;
        match Fault::of_run(&run, self.reference_limits).map(|fault| fault.verdict) {
            None => Ok(Some(String::from_utf8_lossy(&run.stdout).into_owned())),
            Some(Verdict::TimeLimit | Verdict::MemoryLimit) => {
                let (workload, summary) =
                    (self.problem.workload(input), self.problem.summary(input));
                lock(&self.too_slow).push(Ceiling { workload, summary });
                Ok(None)
            }
            Some(_) => {
                let occasion = format!("on an input ({})", self.problem.summary(input));
                Err(reference.crashed(&run, &occasion, text))
            }
        }
    }

    /// Whether the reference has run out of time or memory on an input of about this size.
    pub fn is_too_large(&self, input: &AnyInput) -> bool {
        if lock(&self.too_slow).is_empty() {
            return false;
        }
        let workload = self.problem.workload(input);
        lock(&self.too_slow)
            .iter()
            .any(|ceiling| ceiling.covers(&workload))
    }

    /// The answer from a new process, for storing or printing.
    pub fn certain_answer(&self, input: &AnyInput) -> anyhow::Result<Option<String>> {
        self.answer(
            input,
            &self.problem.print(input),
            Mode::Cold,
            Cancel::never(),
        )
    }

    /// The summary of the smallest input that was too large for the reference.
    pub fn too_slow_at(&self) -> Option<String> {
        let ceilings = lock(&self.too_slow);
        let smallest = ceilings.iter().min_by_key(|ceiling| &ceiling.workload)?;
        Some(smallest.summary.clone())
    }

    /// What is wrong with `actual`, if anything is.
    pub fn check(
        &self,
        input: &str,
        expected: &str,
        actual: &[u8],
        mode: Mode,
        cancel: Cancel,
    ) -> anyhow::Result<Option<String>> {
        let Some(checker) = &self.checker else {
            return Ok(compare::difference(
                expected.as_bytes(),
                actual,
                self.tolerance,
            ));
        };
        let complaint = |output: &[u8]| {
            let contents = [input.as_bytes(), output, expected.as_bytes()];
            let files: Vec<_> = CHECKER_FILES.into_iter().zip(contents).collect();
            let run = checker.run(
                Job {
                    files: &files,
                    ..Job::new("", cancel)
                },
                mode,
            )?;
            // Python and Java exit with 1 on an uncaught exception too.
            match (run.end, verdict::exception(&run.stderr)) {
                (End::Exited(0), _) => Ok(None),
                (End::Exited(1 | 2), None) => {
                    Ok(Some(run.stderr + &String::from_utf8_lossy(&run.stdout)))
                }
                _ => Err(checker.crashed(&run, "on an output", input)),
            }
        };
        let Some(said) = complaint(actual)? else {
            return Ok(None);
        };
        if mode == Mode::Cold
            && let Some(said) = complaint(expected.as_bytes())?
        {
            return Err(checker.broken("rejects the reference's own answer", &said, input));
        }
        Ok(Some(match said.trim().lines().next() {
            Some(reason) => format!("is rejected by the checker: {}", shorten(reason, 200)),
            None => "is rejected by the checker".into(),
        }))
    }

    pub fn go_cold(&self) {
        self.reference
            .iter()
            .chain(&self.checker)
            .for_each(Helper::go_cold);
    }
}
