//! Whether run-time checks let an edited program through. If not, it may only hide the failure, or
//! pass by luck.

use std::time::Duration;

use sharkfuzz_base::abort::Abort;
use sharkfuzz_base::parallel::first_hit;
use sharkfuzz_base::stop::Stop;
use sharkfuzz_edits::SourceEdit;
use sharkfuzz_inputs::problem::AnyInput;
use sharkfuzz_runner::program::{Background, Rebuilder, Runnable, Variant};
use sharkfuzz_runner::verdict::undefined::{finding, is_undefined};

use super::FixRequest;
use super::suite::Suite;
use crate::judge::{Against, Judge, Request};
use crate::logged::OrLog;
use crate::task::ProcessJudge;
use crate::tuning::fix::TESTS_FOR_A_CLUE;

pub enum Checked {
    Clean,
    /// They stop it only for a flaw that the original has too, and that is not the failure's cause.
    OldFlaw(Flaw),
    Stopped,
}

/// What the checks stop a program with.
#[derive(Clone, PartialEq, Eq)]
pub struct Flaw {
    pub finding: String,
    /// The line's code, since an edit may change its number.
    pub code: String,
}

/// The checked build of an edited program, which is made in the background.
pub struct Checks<'a> {
    fixing: &'a FixRequest<'a>,
    build: Option<Background<Runnable>>,
}

impl<'a> Checks<'a> {
    /// Returns `None` if the language has no checks.
    pub fn start(fixing: &'a FixRequest<'a>, bytes: Vec<u8>) -> Option<Self> {
        let mut builder = fixing.builder.clone();
        builder.language.can_sanitize.then(|| Checks {
            fixing,
            build: Background::start(&fixing.builder.interrupt, move |interrupt| {
                builder.interrupt = interrupt;
                checked_build(&builder, bytes)
            }),
        })
    }

    /// Where the checks do not build, the edit is clean only if they found nothing in the original.
    pub fn run<'i>(
        &self,
        edit: &SourceEdit,
        suite: &Suite,
        inputs: impl Iterator<Item = &'i AnyInput> + Send,
    ) -> Result<Checked, Abort> {
        let (fixing, engine) = (self.fixing, self.fixing.engine);
        let built = (self.build.as_ref()).and_then(|build| build.wait(Duration::MAX, engine.stop));
        engine.stop.check()?;
        let Some(runnable) = built else {
            return Ok(match fixing.finding {
                None => Checked::Clean,
                Some(_) => Checked::Stopped,
            });
        };
        let judge = ProcessJudge::new(fixing.oracle, runnable, fixing.builder.limits);
        let hit = first_hit(inputs, engine.jobs, engine.stop, |input, stop| {
            let flaw = flaw_on(&judge, input, stop).transpose()?;
            Some(flaw.map(|flaw| (input, flaw)))
        });
        let Some((input, flaw)) = hit.map(|(_, found)| found).transpose()? else {
            return Ok(Checked::Clean);
        };
        let is_old = !edit.kind.concerns_size() && self.is_beside_failure(&flaw, input, suite)?;
        Ok(match is_old {
            true => Checked::OldFlaw(flaw),
            false => Checked::Stopped,
        })
    }

    /// Whether the original has the flaw on this input too, and either fails without it or has it
    /// wherever it passes.
    fn is_beside_failure(
        &self,
        flaw: &Flaw,
        input: &AnyInput,
        suite: &Suite,
    ) -> Result<bool, Abort> {
        let FixRequest {
            builder, engine, ..
        } = self.fixing;
        let Some(original) = checked_build(builder, builder.source.bytes.clone()) else {
            return Ok(false);
        };
        let judge = ProcessJudge::new(self.fixing.oracle, &original, builder.limits);
        let has_flaw = |input| {
            let own = flaw_on(&judge, input, engine.stop)?;
            Ok::<_, Abort>(own.as_ref() == Some(flaw))
        };
        if !has_flaw(input)? {
            return Ok(false);
        } else if !has_flaw(&suite.counterexample().input)? {
            return Ok(true);
        }
        // It must be there on them all, since one that comes and goes may yet be the cause.
        let passing = suite.tests.iter().filter(|test| !test.original_fails);
        for test in passing.take(TESTS_FOR_A_CLUE) {
            if !has_flaw(&test.input)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn checked_build(builder: &Rebuilder, bytes: Vec<u8>) -> Option<Runnable> {
    let built = builder.build(bytes, Variant::QuickChecks);
    (built.map_err(Abort::from)).or_log("there is no build with checks")
}

fn flaw_on(judge: &ProcessJudge, input: &AnyInput, stop: Stop) -> Result<Option<Flaw>, Abort> {
    let request = Request {
        against: Against::Nothing,
        ..Request::QUICK
    };
    let program = judge.program();
    let report = program.in_users_terms(&judge.trial(input, request, stop)?.run.stderr);
    let code = program.source.as_ref().and_then(|source| {
        let line = source.line_number_blamed_by(&report)?;
        source.text.lines().nth(line - 1)
    });
    Ok(is_undefined(&report).then(|| Flaw {
        finding: finding(&report).unwrap_or_default(),
        code: code.unwrap_or_default().trim().into(),
    }))
}
