//! The right answer to an input, and whether an output matches it.

use std::path::Path;
use std::time::Duration;

use super::Task;
use super::helper::{Helper, Role};
use crate::exec::{End, Job};
use crate::judge::{Mode, ReferenceBudget};
use crate::problem::{AnyInput, Problem};
use crate::stop::Stop;
use crate::text::shorten;
use crate::verdict::{self, Fault, Verdict, compare};

const LEAST_REFERENCE_TIME: Duration = Duration::from_secs(2);
/// The same in every case, so that a checker can run warm.
const CHECKER_FILES: [&str; 3] = ["input", "output", "answer"];

pub struct Oracle {
    /// With a reference, it lacks the parts that speak for the solver's answers.
    pub problem: Problem,
    pub budget: ReferenceBudget,
    reference: Option<Helper>,
    checker: Option<Helper>,
    tolerance: Option<f64>,
}

impl Oracle {
    pub(super) fn new(task: &Task, reference: Option<&Path>) -> anyhow::Result<Self> {
        let mut problem = task.problem.clone();
        let mut reference = reference.map(|path| Helper::new(Role::Reference, path, &task.options));
        if let Some(Helper { limits, .. }) = &mut reference {
            let own = problem.info.limits;
            limits.time = own.time.max(LEAST_REFERENCE_TIME);
            (limits.memory, limits.output) = (own.memory.max(limits.memory), own.output);
            (problem.solver, problem.mistakes, problem.explainer) = (None, None, None);
        }
        let checker = task.checker.as_deref().map(|path| {
            let mut checker = Helper::new(Role::Checker, path, &task.options);
            checker.args = CHECKER_FILES.map(String::from).into();
            checker
        });
        for helper in reference.iter().chain(&checker) {
            helper.build()?;
        }
        Ok(Oracle {
            problem,
            budget: ReferenceBudget::default(),
            reference,
            checker,
            tolerance: task.tolerance,
        })
    }

    /// `None` if the input is too large for the reference. `text` is the printed input.
    pub fn answer(
        &self,
        input: &AnyInput,
        text: &str,
        mode: Mode,
        stop: Stop,
    ) -> anyhow::Result<Option<String>> {
        let (format, Some(reference)) = (&*self.problem.format, &self.reference) else {
            return Ok(self.problem.solver.map(|solve| solve(input)));
        };
        let job = Job {
            // An input that was only just answered warm must be answered when it is confirmed.
            time: (mode == Mode::Cold).then(|| reference.limits.time * 3),
            ..Job::new(text, stop)
        };
        self.budget.ask(format, input, mode, || {
            let run = reference.run(job, mode)?;
            match Fault::of_run(&run, reference.limits).map(|fault| fault.verdict) {
                None => Ok(Some(String::from_utf8_lossy(&run.stdout).into_owned())),
                Some(Verdict::TimeLimit | Verdict::MemoryLimit) => Ok(None),
                Some(_) => {
                    let occasion = format!("on an input ({})", format.summary(input));
                    Err(reference.crashed(&run, &occasion, text))
                }
            }
        })
    }

    /// Whether the reference has run out of time or memory on an input of about this size.
    pub fn is_too_large(&self, input: &AnyInput) -> bool {
        !self.budget.affords(&self.problem.format.workload(input))
    }

    /// The answer from a new process, for storing or printing.
    pub fn certain_answer(&self, input: &AnyInput) -> anyhow::Result<Option<String>> {
        let text = self.problem.format.print(input);
        self.answer(input, &text, Mode::Cold, Stop::never())
    }

    /// What is wrong with `actual`, if anything is. [`Mode::Cold`] makes sure of a rejection.
    pub fn check(
        &self,
        input: &str,
        expected: &str,
        actual: &[u8],
        mode: Mode,
        stop: Stop,
    ) -> anyhow::Result<Option<String>> {
        let Some(checker) = &self.checker else {
            let expected = expected.as_bytes();
            return Ok(compare::difference(expected, actual, self.tolerance));
        };
        let complaint = |output: &[u8]| {
            let contents = [input.as_bytes(), output, expected.as_bytes()];
            let files: Vec<_> = CHECKER_FILES.into_iter().zip(contents).collect();
            let job = Job {
                files: &files,
                ..Job::new("", stop)
            };
            let run = checker.run(job, mode)?;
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
        let helpers = self.reference.iter().chain(&self.checker);
        helpers.for_each(Helper::go_cold);
    }
}
