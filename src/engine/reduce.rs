//! Shrinks a confirmed failure with the real program, and confirms the result.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::confirm::{Confirmed, confirm};
use super::{Event, Shrinking, Tester, Trial};
use crate::exec::{BACKSTOP, End, interrupt};
use crate::note::Note;
use crate::parallel::{Cancel, lock};
use crate::problem::{AnyInput, Minimality, Stopped};
use crate::shrink::{self, Budget, Test};
use crate::task::Mode;
use crate::verdict::{Fault, Verdict};

/// Finding, confirming and shrinking a timeout together take at most this many time limits.
const TIMEOUT_ALLOWANCE: u32 = 13;
/// An input that is only just over the limit might pass when the user replays it.
const TIMEOUT_MARGIN: f64 = 1.25;
/// Shorter limits would be lost in the noise of starting a process.
const SHORTEST_LIMIT: Duration = Duration::from_millis(40);

#[derive(Debug, Clone, Copy)]
pub struct ShrinkBudget {
    pub runs: u64,
    pub time: Option<Duration>,
    /// The user set the time, so it holds for timeouts too.
    pub is_time_chosen: bool,
}

/// One way to shrink. If its result is not confirmed, the next way starts over.
#[derive(Clone, Copy)]
struct Attempt {
    mode: Mode,
    /// Candidates that take longer count as timeouts.
    time_limit: Duration,
    deadline: Option<Instant>,
    jobs: usize,
}

pub fn reduce(
    tester: &Tester,
    found: Confirmed,
    budget: ShrinkBudget,
    slowest_pass: Duration,
    notes: &mut Vec<Note>,
) -> anyhow::Result<(Confirmed, Shrinking)> {
    let mut shrinking = Shrinking {
        was_tried: true,
        ..Shrinking::default()
    };
    if !tester.engine.task.is_described {
        let message = "This is the smallest failing input that the generator gave. With an `input` \
                       description in the problem file, it could be shrunk.";
        notes.push(Note::new("no-description", message));
    }
    let Some(fault) = found.trial.fault.clone() else {
        return Ok((found, shrinking));
    };
    for attempt in attempts(tester, &found.trial, budget, slowest_pass) {
        let test = SameFault::new(tester, &fault, attempt);
        let budget = Budget {
            runs: budget.runs.saturating_sub(shrinking.runs),
            deadline: attempt.deadline,
            jobs: attempt.jobs,
        };
        let problem = &*tester.engine.task.problem;
        let shrunk = shrink::shrink(problem, found.trial.input.clone(), budget, &test);
        if let Some(error) = lock(&test.error)
            .take()
            .filter(|_| !interrupt::has_happened())
        {
            return Err(error);
        }
        shrinking.runs += shrunk.runs;
        shrinking.was_cut_short = shrunk.end.is_err();
        shrinking.is_minimal = shrunk.end == Ok(Minimality::Proved)
            && !test.had_blind_spot.load(Ordering::Relaxed)
            && !found.is_flaky();
        let Some(best) = lock(&test.best).take() else {
            break;
        };
        match confirm_shrunk(tester, best, attempt) {
            Ok(Some(best))
                if best
                    .trial
                    .fault
                    .as_ref()
                    .is_some_and(|own| own.is_like(&fault)) =>
            {
                return Ok((best, shrinking));
            }
            Err(error) if !interrupt::has_happened() => return Err(error),
            _ => shrinking.is_minimal = false,
        }
        if interrupt::has_happened() {
            break;
        } else if fault.verdict != Verdict::TimeLimit {
            tester.go_cold("a warm run and a new process disagreed on the shrunk input");
        }
    }
    Ok((found, shrinking))
}

fn confirm_shrunk(
    tester: &Tester,
    mut best: Trial,
    attempt: Attempt,
) -> anyhow::Result<Option<Confirmed>> {
    interrupt::allow_last_runs();
    let is_timeout = best.verdict() == Verdict::TimeLimit;
    if is_timeout && attempt.time_limit < tester.runnable.limits.time {
        best = tester.run(&best.input, Mode::Cold, None, Cancel::never())?;
    } else if !is_timeout {
        return confirm(tester, best);
    }
    // That was a new process, alone and with the whole limit.
    tester.answer(&mut best, Mode::Quick, Cancel::never())?;
    Ok(best.fault.is_some().then(|| Confirmed::new(best)))
}

fn attempts(
    tester: &Tester,
    found: &Trial,
    budget: ShrinkBudget,
    slowest_pass: Duration,
) -> Vec<Attempt> {
    let (start, limit) = (Instant::now(), tester.runnable.limits.time);
    let after = |time: Option<Duration>| time.map(|time| start + time);
    let quick = Attempt {
        mode: Mode::Quick,
        time_limit: limit,
        deadline: after(budget.time),
        jobs: tester.engine.jobs,
    };
    if found.verdict() != Verdict::TimeLimit {
        // A candidate that hangs has the wrong kind of failure, and is not worth the whole limit.
        let ample = (found.run.time.max(slowest_pass) * 10).max(SHORTEST_LIMIT * 10);
        let quick = Attempt {
            time_limit: ample.min(limit),
            ..quick
        };
        return vec![
            quick,
            Attempt {
                mode: Mode::Cold,
                ..quick
            },
        ];
    }
    // Two runs have been spent, and one more may start just before the deadline.
    let limits_a_run = if found.run.end == End::Stalled {
        BACKSTOP
    } else {
        1
    };
    let allowance = limit * (TIMEOUT_ALLOWANCE - 3 * limits_a_run);
    let time = budget.time.map(|time| {
        if budget.is_time_chosen {
            time
        } else {
            time.min(allowance)
        }
    });
    let exact = Attempt {
        mode: Mode::Cold,
        time_limit: limit.mul_f64(TIMEOUT_MARGIN),
        deadline: after(time),
        jobs: 1,
    };
    // An endless loop shows as well under a much shorter limit, which buys many more runs.
    let hasty = Attempt {
        time_limit: (slowest_pass * 3).max(SHORTEST_LIMIT),
        deadline: after(time.map(|time| time.mul_f64(0.7))),
        ..quick
    };
    match hasty.time_limit * 4 <= limit {
        true => vec![hasty, exact],
        false => vec![exact],
    }
}

struct SameFault<'a> {
    tester: &'a Tester<'a>,
    fault: &'a Fault,
    attempt: Attempt,
    /// Trials that failed alike in the current pass. The shrinker accepts one of them.
    alike: Mutex<Vec<Trial>>,
    best: Mutex<Option<Trial>>,
    /// Some candidate could not be judged, so nothing is proved.
    had_blind_spot: AtomicBool,
    error: Mutex<Option<anyhow::Error>>,
}

impl<'a> SameFault<'a> {
    fn new(tester: &'a Tester, fault: &'a Fault, attempt: Attempt) -> Self {
        SameFault {
            tester,
            fault,
            attempt,
            alike: Mutex::default(),
            best: Mutex::default(),
            had_blind_spot: AtomicBool::new(false),
            error: Mutex::default(),
        }
    }

    fn test(&self, input: &AnyInput, cancel: Cancel) -> anyhow::Result<bool> {
        let (
            tester,
            Attempt {
                mode, time_limit, ..
            },
        ) = (self.tester, self.attempt);
        // First, since an invalid input may break the reference.
        if tester.engine.task.rejection(input, cancel)?.is_some() {
            return Ok(false);
        }
        let mut trial = tester.run(input, mode, Some(time_limit), cancel)?;
        let needs_answer = self.fault.verdict == Verdict::WrongAnswer && trial.fault.is_none();
        if needs_answer {
            tester.answer(&mut trial, Mode::Quick, cancel)?;
        }
        let is_alike = trial
            .fault
            .as_ref()
            .is_some_and(|own| own.is_like(self.fault));
        let timed_out = trial.verdict() == Verdict::TimeLimit;
        if is_alike {
            lock(&self.alike).push(trial);
        } else if timed_out || (needs_answer && trial.expected.is_none()) {
            self.had_blind_spot.store(true, Ordering::Relaxed);
        }
        Ok(is_alike)
    }
}

impl Test<AnyInput> for SameFault<'_> {
    fn still_fails(&self, input: &AnyInput, cancel: Cancel) -> Result<bool, Stopped> {
        self.test(input, cancel).map_err(|error| {
            if !cancel.is_requested() {
                lock(&self.error).get_or_insert(error);
            }
            Stopped
        })
    }

    fn progress(&self, pass: &'static str, best: &AnyInput, runs: u64) {
        let alike = std::mem::take(&mut *lock(&self.alike));
        let is_best = |trial: &Trial| std::sync::Arc::ptr_eq(&trial.input, best);
        if let Some(trial) = alike.into_iter().find(is_best) {
            *lock(&self.best) = Some(trial);
        }
        let engine = self.tester.engine;
        let best = &engine.task.problem.summary(best);
        engine.events.send(Event::Shrinking { pass, best, runs });
    }
}
