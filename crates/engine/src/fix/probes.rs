//! The inputs on which a wrong edit is likeliest to fail, and that its search may not come to.

use std::sync::Mutex;
use std::time::Duration;

use sharkfuzz_base::abort::Abort;
use sharkfuzz_base::parallel::{first_hit, lock};
use sharkfuzz_base::stop::Stop;

use super::FixRequest;
use super::suite::{SmallInputs, Suite};
use crate::judge::{Request, Trial};
use crate::sources::{Case, Plan};
use crate::stress::Engine;
use crate::task::Oracle;
use crate::timeline::Timeline;
use crate::tuning::fix::{FEWEST_AT_LIMITS, MOST_NEARBY, TIME_AT_LIMITS, TIME_NEARBY};

pub struct AtLimits {
    pub trials: Vec<Trial>,
    /// The programs are too slow for even the fewest cases.
    pub was_cut_short: bool,
}

/// Runs a few cases at the stated limits, which a short search may never come to by itself.
pub fn at_limits(engine: &Engine, plan: &Plan, most_time: Duration) -> Result<AtLimits, Abort> {
    let timeline = Timeline::start(Some(4 * TIME_AT_LIMITS), engine.stop.clock());
    let _timed = engine.judge.budget().keep_to(&timeline, engine.jobs);
    let trials = Mutex::new(Vec::new());
    let in_time = engine.stop.within(TIME_AT_LIMITS);
    let cases = (0..).zip(plan.cases_at_limits());
    let due = cases.take_while(|(place, _)| *place < FEWEST_AT_LIMITS || in_time.check().is_ok());
    let run = |case: Case, stop: Stop| {
        if let Some(input) = case.draw(stop)?.input() {
            let trial = engine.judge.trial(&input, Request::QUICK, stop)?;
            lock(&trials).push(trial);
        }
        Ok(())
    };
    let stop = engine.stop.within(most_time);
    let hit = first_hit(due, engine.jobs, stop, |(_, case), stop| {
        run(case, stop).err()
    });
    engine.stop.check()?;
    let was_cut_short = stop.check().is_err();
    match hit {
        Some((_, abort)) if !was_cut_short => Err(abort),
        _ => Ok(AtLimits {
            trials: std::mem::take(&mut *lock(&trials)),
            was_cut_short,
        }),
    }
}

/// A failure near the inputs that the edit mends, which is where one that mends too little fails.
pub fn nearby_failure(
    fixing: &FixRequest,
    engine: &Engine,
    suite: &Suite,
) -> Result<Option<Trial>, Abort> {
    let mut inputs = SmallInputs::new(engine, fixing.failure, !fixing.seed, fixing.time_left());
    let stop = inputs.stop_after(TIME_NEARBY);
    let mended = suite.tests.iter().filter(|test| test.original_fails);
    for parent in mended.cycle().take(MOST_NEARBY) {
        if stop.check().is_err() {
            break;
        }
        let input = inputs.next(Some(&parent.input), stop);
        if let Some(test) = input.and_then(|input| inputs.test(&input, stop))
            && test.original_fails
        {
            // It may only have run out of the little time that such a test gets.
            let trial = engine
                .judge
                .trial(&test.input, Request::QUICK, engine.stop)?;
            if trial.fault.is_some() {
                return Ok(Some(trial));
            }
        }
    }
    Ok(None)
}

/// A wrong answer just past the range of a narrow generator. That input may be illegal, so it only
/// shows that the generator cannot tell this edit from a right one.
pub fn wider_failure(
    engine: &Engine,
    oracle: &Oracle,
    suite: &Suite,
) -> Result<Option<String>, Abort> {
    for test in &suite.tests {
        let Some(wider) = oracle.widened(&test.input, engine.stop)? else {
            continue;
        };
        // A crash of either program says that the problem does end there.
        let trial = engine.judge.trial(&wider, Request::QUICK, engine.stop);
        engine.stop.check()?;
        if let Ok(trial) = trial
            && trial.fault.is_some()
            && trial.run.succeeded()
        {
            return Ok(Some(trial.text));
        }
    }
    Ok(None)
}
