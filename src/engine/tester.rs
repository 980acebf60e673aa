//! Runs one program on one input, and judges it.

use std::time::Duration;

use anyhow::anyhow;

use super::{Engine, Failure, Shrinking};
use crate::exec::{End, Job, Pool, Run};
use crate::limits::Limits;
use crate::parallel::Cancel;
use crate::problem::AnyInput;
use crate::program::Runnable;
use crate::search::Origin;
use crate::task::Mode;
use crate::text::shorten;
use crate::verdict::{Fault, Verdict, machine_trouble};

/// Of the program's output, in a report.
const MOST_CHARACTERS: usize = 1 << 20;

/// Marks an error that concerns this program alone, so that others can still be tested.
#[derive(Debug, thiserror::Error)]
#[error("cannot run it")]
pub struct CannotRun;

pub struct Tester<'a> {
    pub engine: &'a Engine<'a>,
    pub runnable: Runnable,
    pub pool: Pool,
}

#[derive(Clone)]
pub struct Trial {
    pub input: AnyInput,
    pub text: String,
    /// `None` if the reference was not asked, or could not answer.
    pub expected: Option<String>,
    pub run: Run,
    pub fault: Option<Fault>,
}

impl Trial {
    pub fn verdict(&self) -> Verdict {
        self.fault
            .as_ref()
            .map_or(Verdict::Accepted, |fault| fault.verdict)
    }
}

impl<'a> Tester<'a> {
    pub(super) fn new(engine: &'a Engine<'a>, runnable: Runnable) -> Self {
        Tester {
            engine,
            pool: runnable.pool(),
            runnable,
        }
    }

    pub fn trial(&self, input: &AnyInput, mode: Mode, cancel: Cancel) -> anyhow::Result<Trial> {
        let mut trial = self.run(input, mode, None, cancel)?;
        if trial.fault.is_none() {
            self.answer(&mut trial, mode, cancel)?;
        }
        Ok(trial)
    }

    /// Runs the program, with another `time` limit if one is given, and looks only at how it ends.
    pub fn run(
        &self,
        input: &AnyInput,
        mode: Mode,
        time: Option<Duration>,
        cancel: Cancel,
    ) -> anyhow::Result<Trial> {
        let text = self.engine.task.problem.print(input);
        let job = Job {
            time,
            ..Job::new(&text, cancel)
        };
        let run = match mode {
            Mode::Quick => self.pool.run_quickly(job),
            Mode::Cold => self.pool.run_cold(job),
        };
        let run = run.map_err(|error| error.context(CannotRun))?;
        if let Some(line) = self.trouble(&run).filter(|_| !run.was_warm) {
            return Err(anyhow!("{}", line.trim()).context(CannotRun));
        }
        let limits = Limits {
            time: self.runnable.limits.time,
            ..self.engine.limits
        };
        Ok(Trial {
            input: input.clone(),
            fault: Fault::of_run(&run, limits),
            expected: None,
            text,
            run,
        })
    }

    fn trouble<'r>(&self, run: &'r Run) -> Option<&'r str> {
        let is_shell = self.runnable.launch.is_shell();
        let lacks_command = is_shell && matches!(run.end, End::Exited(126 | 127));
        lacks_command
            .then_some(&*run.stderr)
            .or_else(|| machine_trouble(run))
    }

    /// Asks the reference, and holds the output against its answer.
    pub fn answer(&self, trial: &mut Trial, mode: Mode, cancel: Cancel) -> anyhow::Result<()> {
        let oracle = self.engine.oracle;
        let expected = oracle.answer(&trial.input, &trial.text, mode, cancel)?;
        self.compare(trial, expected, mode, cancel)
    }

    /// Holds the output against a known answer, unless the run has failed already.
    pub fn compare(
        &self,
        trial: &mut Trial,
        expected: Option<String>,
        mode: Mode,
        cancel: Cancel,
    ) -> anyhow::Result<()> {
        if let (None, Some(expected)) = (&trial.fault, &expected) {
            let oracle = self.engine.oracle;
            let wrong = oracle.check(&trial.text, expected, &trial.run.stdout, mode, cancel)?;
            trial.fault = wrong.map(|detail| Fault::new(Verdict::WrongAnswer, detail));
        }
        trial.expected = expected;
        Ok(())
    }

    /// Runs an earlier trial's input in a new process, against the answer that it had.
    pub fn repeat_cold(&self, earlier: &Trial, cancel: Cancel) -> anyhow::Result<Trial> {
        let mut trial = self.run(&earlier.input, Mode::Cold, None, cancel)?;
        match earlier.expected.clone() {
            None if trial.fault.is_none() => self.answer(&mut trial, Mode::Quick, cancel)?,
            expected => self.compare(&mut trial, expected, Mode::Quick, cancel)?,
        }
        Ok(trial)
    }

    /// Gives up warm execution, for the program and for the problem's own programs.
    pub fn go_cold(&self, why: &str) {
        self.pool.go_cold(why.into());
        self.engine.oracle.go_cold();
    }

    /// A failed trial as reports show it, not yet shrunk or saved.
    pub fn failure(&self, trial: Trial, origin: Origin) -> Failure {
        let problem = &self.engine.task.problem;
        let summary = problem.summary(&trial.input);
        let is_explicable = self.engine.oracle.is_built_in();
        Failure {
            verdict: trial.verdict(),
            detail: trial.fault.map(|fault| fault.detail).unwrap_or_default(),
            expected: trial.expected,
            actual: shorten(&String::from_utf8_lossy(&trial.run.stdout), MOST_CHARACTERS),
            stderr: self.runnable.in_users_terms(&trial.run.stderr),
            time: trial.run.time,
            memory: trial.run.memory,
            origin,
            original_input: trial.text.clone(),
            original_summary: summary.clone(),
            input: trial.text,
            summary,
            shrinking: Shrinking::default(),
            story: problem.explain(&trial.input).filter(|_| is_explicable),
            file: None,
            replay: None,
        }
    }
}
