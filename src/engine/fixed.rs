//! Runs fixed cases as a judge would: all of them, each in a new process.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::confirm::Confirmed;
use super::{CaseResult, Engine, Event, Found, ProgramResult, Slowest};
use crate::judge::{Against, Mode, Request, Trial};
use crate::note::Note;
use crate::parallel::{first_hit, lock};
use crate::problem::AnyInput;
use crate::search::Origin;
use crate::stop::Stop;
use crate::verdict::Verdict;

/// A program that always hangs would otherwise take the time limit for every case.
const MOST_TIMEOUTS: usize = 3;

pub struct FixedCase {
    pub name: String,
    pub input: AnyInput,
    /// Without one, the reference is asked.
    pub answer: Option<String>,
}

struct Tally<'a> {
    result: &'a mut ProgramResult,
    first_failure: Option<(usize, Trial)>,
    unchecked: Vec<bool>,
}

/// Fills in a result for each case, and returns the first failure.
pub fn run(
    engine: &Engine,
    cases: &[FixedCase],
    result: &mut ProgramResult,
) -> anyhow::Result<Option<Found>> {
    let start = Instant::now();
    result.case_results = cases.iter().map(|case| not_run(&case.name)).collect();
    let tally = Mutex::new(Tally {
        result,
        first_failure: None,
        unchecked: vec![false; cases.len()],
    });
    let ran = run_all(engine, cases, &tally);
    let Tally {
        result,
        first_failure,
        unchecked,
    } = &mut *lock(&tally);
    result.search_time = start.elapsed();
    result.unchecked_cases = unchecked.iter().filter(|it| **it).count() as u64;
    result.cases = first_failure
        .as_ref()
        .map_or(result.passed_cases(), |(index, _)| *index as u64 + 1);
    let slowest = result
        .case_results
        .iter()
        .zip(cases)
        .max_by_key(|(case, _)| case.time);
    result.slowest = slowest.map(|(case, FixedCase { input, .. })| Slowest {
        time: case.time,
        limit: engine.judge.program().limits.time,
        origin: Origin::Stored(case.name.clone()),
        summary: engine.problem.format.summary(input),
    });
    engine.stop.unless_interrupted(ran)?;
    let origin = |index: usize| Origin::Stored(cases[index].name.clone());
    let found = |(index, trial)| (origin(index), Confirmed::new(trial));
    Ok(first_failure.take().map(found))
}

/// Stops the other workers at each timeout, to repeat it on a quiet machine.
fn run_all(engine: &Engine, cases: &[FixedCase], tally: &Mutex<Tally>) -> anyhow::Result<()> {
    let (mut next, mut timeouts) = (0, 0);
    while timeouts < MOST_TIMEOUTS {
        let hit = first_hit(
            next..cases.len(),
            engine.jobs,
            engine.stop,
            |index, stop| {
                match run_case(engine, &cases[index], stop) {
                    Ok(trial) if trial.verdict() == Verdict::TimeLimit => return Some(Ok(index)),
                    Ok(trial) => lock(tally).record(index, trial),
                    Err(error) => return Some(Err(error)),
                }
                engine.events.send(Event::Judging {
                    case: index + 1,
                    cases: cases.len(),
                });
                None
            },
        );
        let Some(index) = hit.map(|(_, index)| index).transpose()? else {
            return Ok(());
        };
        next = index + 1;
        // How far other workers got past the timeout depends on their number.
        lock(tally).forget_from(next);
        let trial = run_case(engine, &cases[index], engine.stop)?;
        timeouts += usize::from(trial.verdict() == Verdict::TimeLimit);
        lock(tally).record(index, trial);
    }
    if next < cases.len() {
        let message = format!("The other cases were not run after {MOST_TIMEOUTS} timeouts.");
        lock(tally)
            .result
            .notes
            .push(Note::new("stopped-early", message));
    }
    Ok(())
}

fn run_case(engine: &Engine, case: &FixedCase, stop: Stop) -> anyhow::Result<Trial> {
    let stored = case.answer.as_deref().map(Against::Answer);
    let request = Request::cold(stored.unwrap_or(Against::Reference(Mode::Cold)));
    engine.answered_trial(&case.input, request, stop)
}

fn not_run(name: &str) -> CaseResult {
    CaseResult {
        name: name.into(),
        verdict: None,
        detail: None,
        time: Duration::ZERO,
        memory: 0,
    }
}

impl Tally<'_> {
    fn record(&mut self, index: usize, trial: Trial) {
        let case = &mut self.result.case_results[index];
        case.verdict = Some(trial.verdict());
        case.detail = trial.fault.as_ref().map(|fault| fault.detail.clone());
        (case.time, case.memory) = (trial.run.time, trial.run.memory);
        self.unchecked[index] = trial.expected.is_none();
        if trial.fault.is_some()
            && self
                .first_failure
                .as_ref()
                .is_none_or(|(first, _)| index < *first)
        {
            self.first_failure = Some((index, trial));
        }
    }

    fn forget_from(&mut self, index: usize) {
        for case in &mut self.result.case_results[index..] {
            *case = not_run(&case.name);
        }
        self.unchecked[index..].fill(false);
        self.first_failure.take_if(|(first, _)| *first >= index);
    }
}
