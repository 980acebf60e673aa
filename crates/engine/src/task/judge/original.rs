//! The program that an edit was made to. The edit is not to blame where that runs out of time
//! too, or prints the same one of several answers.

use std::sync::OnceLock;

use sharkfuzz_base::abort::Abort;
use sharkfuzz_base::stop::Stop;
use sharkfuzz_inputs::problem::{AnyInput, Problem};
use sharkfuzz_runner::verdict::Verdict;

use crate::judge::{Against, Judge, Request, Trial};
use crate::stress::may_be_another_answer;
use crate::tuning::fix::RUN_TIME;

pub struct Original<'a> {
    judge: &'a dyn Judge,
    problem: &'a Problem,
    /// The first input on which both ran out of time.
    pub slow_on: OnceLock<AnyInput>,
}

impl<'a> Original<'a> {
    pub fn new(judge: &'a dyn Judge, problem: &'a Problem) -> Self {
        let slow_on = OnceLock::new();
        Original {
            judge,
            problem,
            slow_on,
        }
    }

    /// The edited program's trial, without a fault that it is not to blame for.
    pub(super) fn trial(
        &self,
        edited: impl Fn(Request) -> Result<Trial, Abort>,
        request: Request,
        stop: Stop,
    ) -> Result<Trial, Abort> {
        // Once both are known to be slow, waiting for them would leave no time for other inputs.
        if self.slow_on.get().is_some() && request.time.is_none() {
            let brief = Request {
                time: Some(RUN_TIME),
                ..request
            };
            let trial = self.excused(edited(brief)?, brief, stop)?;
            if trial.verdict() != Verdict::TimeLimit {
                return Ok(trial);
            }
        }
        self.excused(edited(request)?, request, stop)
    }

    fn excused(&self, mut trial: Trial, request: Request, stop: Stop) -> Result<Trial, Abort> {
        let unchecked = Request {
            against: Against::Nothing,
            ..request
        };
        let original = || self.judge.trial(&trial.input, unchecked, stop);
        let Some(fault) = &trial.fault else {
            return Ok(trial);
        };
        if fault.verdict == Verdict::TimeLimit && original()?.verdict() == Verdict::TimeLimit {
            if request.time.is_none() {
                self.slow_on.get_or_init(|| trial.input.clone());
            }
            trial.fault = None;
        } else if may_be_another_answer(self.problem, fault)
            && original()?.run.stdout == trial.run.stdout
        {
            (trial.fault, trial.was_checked) = (None, false);
        }
        Ok(trial)
    }
}
