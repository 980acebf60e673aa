//! The tests that screen edits: the counterexample, inputs near it, and other small ones.

use std::collections::HashSet;
use std::time::Duration;

use sharkfuzz_base::abort::Abort;
use sharkfuzz_base::stop::Stop;
use sharkfuzz_inputs::problem::{AnyInput, CaseId, Legality, Mutation, Voucher};
use sharkfuzz_runner::verdict::Verdict;

use crate::judge::{Request, Trial};
use crate::logged::OrLog;
use crate::mutants::MutantTest;
use crate::stress::{Engine, Failure, may_be_another_answer};
use crate::tuning::fix::{
    DEFAULT_FIX_TIME, MOST_DRAWS, MOST_GATHERING_TIME, MOST_TESTS, RUN_TIME, SMALL_BYTES,
    SMALL_CASES,
};

pub struct SuiteTest {
    pub input: AnyInput,
    pub text: String,
    /// The answer, unless a checker needs none or the input is too large for the reference.
    pub expected: Option<Vec<u8>>,
    pub original_fails: bool,
    /// Whether the unedited program is known to end on this input.
    pub original_ends: bool,
}

/// The tests that screen edits. The counterexample comes first.
#[derive(Default)]
pub struct Suite {
    pub tests: Vec<SuiteTest>,
    /// The programs are so slow that its time ran out.
    pub was_cut_short: bool,
}

/// Makes small inputs and runs the program on them. The same calls give the same inputs.
pub struct SmallInputs<'a> {
    pub engine: &'a Engine<'a>,
    failure: &'a Failure,
    seed: u64,
    /// All the time that the search for a fix has.
    time: Duration,
    drawn: u64,
    tested: HashSet<String>,
}

impl<'a> SmallInputs<'a> {
    pub fn new(engine: &'a Engine<'a>, failure: &'a Failure, seed: u64, time: Duration) -> Self {
        SmallInputs {
            engine,
            failure,
            seed,
            time,
            drawn: 0,
            tested: HashSet::from([failure.input().to_owned()]),
        }
    }

    /// Ends a step after its usual time, or as much later as `--fix-time` is longer than usual.
    pub fn stop_after(&self, usual: Duration) -> Stop<'a> {
        let factor = self.time.div_duration_f64(DEFAULT_FIX_TIME).max(1.0);
        self.engine.stop.within(usual.mul_f64(factor))
    }

    /// A mutant of `parent`, or a generated input if there is no parent or no mutant.
    pub fn next(&mut self, parent: Option<&AnyInput>, stop: Stop) -> Option<AnyInput> {
        let problem = self.engine.problem;
        self.drawn += 1;
        // A generator's later cases are large, so its first ones are taken from ever new seeds.
        let case = CaseId {
            seed: self.seed.wrapping_add((self.drawn / SMALL_CASES) << 32),
            number: self.drawn % SMALL_CASES,
        };
        let mutant = parent.and_then(|parent| {
            let mutant = problem.mutate(Mutation::of(parent), &mut case.rng(), stop);
            mutant.or_log("no mutant for screening edits")?
        });
        mutant.or_else(|| {
            let drawn = problem.generator(None).ok()?.input(case, stop);
            drawn.or_log("no input for screening edits")
        })
    }

    /// Runs the program. Returns `None` if the input is long, known or perhaps illegal, or if the
    /// run shows nothing.
    pub fn test(&mut self, input: &AnyInput, stop: Stop) -> Option<SuiteTest> {
        let SmallInputs {
            engine, failure, ..
        } = *self;
        let text = engine.problem.format.print(input);
        if text.len() > SMALL_BYTES || !self.tested.insert(text) {
            return None;
        }
        // Where every new input is a guess, leaving those out would leave nothing to test on.
        let is_guessed = engine.problem.legality == Legality::ByExamples;
        if !is_guessed
            && !engine
                .judge
                .voucher(input, stop)
                .is_ok_and(Voucher::vouches)
        {
            return None;
        }
        let own_time = match failure.verdict() {
            Verdict::TimeLimit => Duration::ZERO,
            _ => 2 * failure.trial.run.time,
        };
        let request = Request {
            time: Some(RUN_TIME + own_time),
            ..Request::QUICK
        };
        let trial = engine.judge.trial(input, request, stop);
        let trial = trial.or_log("a test for edits is left out")?;
        let mut faults = trial.fault.iter();
        if !trial.was_checked && trial.verdict() != failure.verdict()
            || faults.any(|fault| may_be_another_answer(engine.problem, fault))
        {
            return None;
        }
        SuiteTest::of(engine, trial).or_log("a test for edits has no answer")
    }
}

impl Suite {
    pub fn gather(inputs: &mut SmallInputs) -> Result<Self, Abort> {
        let SmallInputs {
            engine, failure, ..
        } = *inputs;
        let shrunk = &failure.trial.input;
        let mut tests = vec![SuiteTest {
            input: shrunk.clone(),
            text: failure.input().to_owned(),
            expected: failure.trial.expected.clone(),
            original_fails: true,
            original_ends: failure.verdict() != Verdict::TimeLimit,
        }];
        let found = Some(&failure.original.input);
        let found = found.filter(|_| failure.original.text.len() <= SMALL_BYTES);
        let shrunk = Some(shrunk).filter(|_| failure.input().len() <= SMALL_BYTES);
        let parents = [shrunk, None, shrunk, None, found.or(shrunk), None];
        let stop = inputs.stop_after(MOST_GATHERING_TIME);
        for parent in parents.into_iter().cycle().take(MOST_DRAWS) {
            if tests.len() == MOST_TESTS || stop.check().is_err() {
                break;
            }
            let input = inputs.next(parent, stop);
            tests.extend(input.and_then(|input| inputs.test(&input, stop)));
        }
        tests[1..].sort_by_key(|test| test.text.len());
        engine.stop.check()?;
        Ok(Suite {
            tests,
            was_cut_short: stop.check().is_err(),
        })
    }

    pub fn counterexample(&self) -> &SuiteTest {
        &self.tests[0]
    }

    /// Adds an input on which a candidate failed. The original may well pass it.
    pub fn learn(&mut self, engine: &Engine, trial: Trial) -> Result<(), Abort> {
        let original = engine
            .judge
            .trial(&trial.input, Request::repeating(&trial), engine.stop)?;
        self.tests.push(SuiteTest::of(engine, original)?);
        Ok(())
    }
}

impl SuiteTest {
    pub fn for_mutants(&self) -> MutantTest<'_> {
        MutantTest {
            input: &self.text,
            answer: self.expected.as_deref(),
        }
    }

    fn of(engine: &Engine, trial: Trial) -> Result<Self, Abort> {
        let expected = match &trial.expected {
            None if !trial.was_checked => engine.judge.answer(&trial.input, engine.stop)?,
            known => known.clone(),
        };
        Ok(SuiteTest {
            original_fails: trial.fault.is_some(),
            original_ends: trial.verdict() != Verdict::TimeLimit,
            input: trial.input,
            text: trial.text,
            expected,
        })
    }
}
