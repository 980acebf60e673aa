//! What the engine tells the reports.

use std::path::PathBuf;
use std::time::Duration;

use crate::note::Note;
use crate::problem::story::Story;
use crate::search::Origin;
use crate::text::{count, thousands};
use crate::verdict::Verdict;

#[derive(Clone, Copy)]
pub enum Event<'a> {
    /// Comes first. `seed` is `None` where no case is generated.
    Started {
        problem: &'a str,
        seed: Option<u64>,
        programs: usize,
    },
    Building(&'a str),
    Searching {
        cases: u64,
    },
    Judging {
        case: usize,
        cases: usize,
    },
    Confirming,
    Shrinking {
        pass: &'a str,
        best: &'a str,
        runs: u64,
    },
    Diagnosing,
    Finished(&'a ProgramResult),
    /// Comes last, even if nothing was started.
    Ended(&'a Summary),
}

pub struct Summary {
    pub problem: String,
    pub seed: Option<u64>,
    pub results: Vec<ProgramResult>,
    /// The verdict that counts as a success.
    pub expected: Verdict,
    /// What cut the command short.
    pub error: Option<String>,
    pub was_interrupted: bool,
}

pub trait Events: Sync {
    fn send(&self, event: Event);
}

#[derive(Default)]
pub struct ProgramResult {
    pub program: String,
    /// `None` if the program could not be tested, or the test was interrupted.
    pub verdict: Option<Verdict>,
    /// Why the program could not be tested.
    pub error: Option<String>,
    pub compiler_output: Option<String>,
    /// Up to and including the first that failed.
    pub cases: u64,
    /// Too large for the reference, so only the limits were checked.
    pub unchecked_cases: u64,
    pub search_time: Duration,
    pub was_warm: bool,
    pub slowest: Option<Slowest>,
    pub notes: Vec<Note>,
    pub failure: Option<Failure>,
    /// Only where the cases are fixed.
    pub case_results: Vec<CaseResult>,
}

pub struct CaseResult {
    pub name: String,
    /// `None` if the case was not run.
    pub verdict: Option<Verdict>,
    /// Completes "The program ...", if it failed.
    pub detail: Option<String>,
    pub time: Duration,
    pub memory: u64,
}

#[derive(Clone)]
pub struct Slowest {
    pub time: Duration,
    pub limit: Duration,
    pub origin: Origin,
    pub summary: String,
}

pub struct Failure {
    pub verdict: Verdict,
    /// Completes "The program ...".
    pub detail: String,
    pub input: String,
    pub summary: String,
    /// `None` if the input is too large for the reference.
    pub expected: Option<String>,
    pub actual: String,
    pub stderr: String,
    pub time: Duration,
    pub memory: u64,
    /// Of the input as it was found.
    pub origin: Origin,
    pub original_input: String,
    pub original_summary: String,
    pub shrinking: Shrinking,
    pub story: Option<Story>,
    pub file: Option<PathBuf>,
    /// A shell command that runs the program on this input again.
    pub replay: Option<String>,
}

#[derive(Default, Clone, Copy)]
pub struct Shrinking {
    pub was_tried: bool,
    pub runs: u64,
    /// Every smaller input was tried.
    pub is_minimal: bool,
    pub was_cut_short: bool,
}

impl ProgramResult {
    pub fn new(program: String) -> Self {
        ProgramResult {
            program,
            ..ProgramResult::default()
        }
    }

    /// The verdict's code, or a dash for a result without one.
    pub fn code(&self) -> &'static str {
        self.verdict.map_or("--", Verdict::code)
    }

    pub fn passed_cases(&self) -> u64 {
        let passed = |case: &&CaseResult| case.verdict == Some(Verdict::Accepted);
        self.case_results.iter().filter(passed).count() as u64
    }

    /// The result in a few words that follow the program's name.
    pub fn headline(&self) -> String {
        let cases = count(self.cases, "case");
        match (self.verdict, &self.failure) {
            (_, Some(failure)) if self.case_results.is_empty() => failure.detail.clone(),
            (_, Some(failure)) => {
                let all = count(self.case_results.len() as u64, "case");
                format!(
                    "passed {} of {all}. On the first that fails, it {}",
                    thousands(self.passed_cases()),
                    failure.detail
                )
            }
            (Some(Verdict::CompileError), _) => "does not build".into(),
            (Some(_), _) if self.unchecked_cases == 0 => format!("passed {cases}"),
            (Some(_), _) => {
                let unchecked = thousands(self.unchecked_cases);
                format!("passed {cases}, {unchecked} of them without an answer to compare")
            }
            (None, _) if self.error.is_some() => "could not be tested".into(),
            (None, _) => format!("was interrupted after {cases}"),
        }
    }
}

impl Summary {
    /// Why the result is no success, in words that follow the program's name.
    pub fn complaint(&self, result: &ProgramResult) -> Option<String> {
        match (result.verdict, self.expected) {
            (Some(verdict), expected) if verdict == expected => None,
            (None, _) | (_, Verdict::Accepted) => Some(result.headline()),
            (Some(verdict), expected) => {
                Some(format!("got {verdict}, and {expected} was expected"))
            }
        }
    }
}
