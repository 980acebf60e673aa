//! The search for a first confirmed failure. Warm runs only screen: if one disagrees with a new
//! process, everything that was trusted is run again.

use std::sync::Mutex;
use std::time::Instant;

use super::audit::Audit;
use super::confirm::{Confirmed, confirm};
use super::thrift::Thrift;
use super::{Event, ProgramResult, Slowest, Tester, Trial};
use crate::exec::interrupt;
use crate::note::Note;
use crate::parallel::{Cancel, lock};
use crate::problem::AnyInput;
use crate::search::{Origin, Plan, Slot};
use crate::task::Mode;
use crate::text::count;
use crate::verdict::Verdict;

const DISAGREEMENT: &str = "a warm run and a new process disagreed on an input";

/// A search that ends on time before this many cases has seen few inputs at the stated limits.
const CASES_TO_REACH_LIMITS: u64 = 1500;
const LARGEST_STRATEGY: &str = "largest";
const LARGEST_CASES: u64 = 5;

type Found = (Origin, Confirmed);

enum Hit {
    Failed(Origin, Trial),
    /// A case that passed warm failed cold.
    FailedAudit(Origin, Trial),
    /// The program turned out to be unfit for warm runs.
    WentCold,
}

struct Hunt<'a> {
    tester: &'a Tester<'a>,
    audit: Mutex<Audit>,
    /// Only for a reference that is a program, in a search with a time budget.
    thrift: Option<Mutex<Thrift>>,
    /// Timeouts that did not happen again.
    stray_timeouts: u64,
    ran_out_of_time: bool,
}

pub fn hunt(
    tester: &Tester,
    plan: &Plan<AnyInput>,
    result: &mut ProgramResult,
) -> anyhow::Result<Option<Found>> {
    let time = plan.time.filter(|_| !tester.engine.oracle.is_built_in());
    let mut hunt = Hunt {
        tester,
        thrift: time.map(|time| Mutex::new(Thrift::new(time, tester.engine.jobs))),
        audit: Mutex::default(),
        stray_timeouts: 0,
        ran_out_of_time: false,
    };
    let mut found = hunt.search(plan, result);
    if let (Ok(None), Some(largest)) = (&found, hunt.largest_inputs(plan, result.cases)) {
        let earlier = result.cases;
        hunt.thrift = None;
        found = hunt.search(&largest, result);
        result.cases += earlier;
    }
    hunt.report(result);
    found
}

impl Hunt<'_> {
    fn search(
        &mut self,
        plan: &Plan<AnyInput>,
        result: &mut ProgramResult,
    ) -> anyhow::Result<Option<Found>> {
        let (tester, mut start, mut skip) = (self.tester, Instant::now(), 0);
        // A failure that an audit found. Repeating the earlier cases may find one before it.
        let mut known: Option<(u64, Found)> = None;
        loop {
            let (was_warm, round) = (tester.pool.is_warm(), Instant::now());
            let searched = plan.search(skip, start, tester.engine.jobs, |slot, cancel| {
                self.screen(plan, slot, was_warm, cancel).transpose()
            });
            result.search_time += round.elapsed();
            result.cases = searched.cases;
            self.ran_out_of_time = searched.ran_out_of_time;
            let hit = match searched.hit {
                Some(hit) => hit.inspect_err(|_| result.cases -= 1).map(Some),
                None => self.audit_slowest(),
            };
            let (origin, suspect, is_audit) = match (hit, known.take()) {
                (Ok(None) | Err(_), Some((cases, found))) => {
                    result.cases = cases;
                    return Ok(Some(found));
                }
                (hit, earlier) => {
                    known = earlier;
                    match hit? {
                        None => return Ok(None),
                        Some(Hit::Failed(origin, trial)) => (origin, trial, false),
                        Some(Hit::FailedAudit(origin, trial)) => (origin, trial, true),
                        Some(Hit::WentCold) => {
                            (start, skip) = self.restart();
                            continue;
                        }
                    }
                }
            };
            let (is_timeout, was_warm) = (
                suspect.verdict() == Verdict::TimeLimit,
                suspect.run.was_warm,
            );
            match self.confirm(suspect, result)? {
                // Time and chance are no disagreement.
                Some(found) if is_audit && !is_timeout && !found.is_flaky() => {
                    known = Some((result.cases, (origin, found)));
                }
                Some(found) => return Ok(Some((origin, found))),
                None if was_warm => {}
                None => {
                    self.stray_timeouts += u64::from(is_timeout);
                    skip = result.cases;
                    continue;
                }
            }
            tester.go_cold(DISAGREEMENT);
            (start, skip) = self.restart();
        }
    }

    fn restart(&mut self) -> (Instant, u64) {
        self.audit = Mutex::default();
        (Instant::now(), 0)
    }

    /// After an interruption, the suspect is all there is to show.
    fn confirm(
        &self,
        suspect: Trial,
        result: &mut ProgramResult,
    ) -> anyhow::Result<Option<Confirmed>> {
        match confirm(self.tester, suspect.clone()) {
            Err(_) if interrupt::has_happened() => {
                let message = "The run was interrupted before this failure could be repeated.";
                result.notes.push(Note::new("unconfirmed", message));
                Ok(Some(Confirmed::new(suspect)))
            }
            confirmed => confirmed,
        }
    }

    fn screen(
        &self,
        plan: &Plan<AnyInput>,
        slot: Slot<AnyInput>,
        was_warm: bool,
        cancel: Cancel,
    ) -> anyhow::Result<Option<Hit>> {
        let (tester, start) = (self.tester, Instant::now());
        let (origin, input) = plan.make(&*tester.engine.task.problem, slot)?;
        let trial = self.trial(&input, cancel)?;
        if was_warm && !tester.pool.is_warm() {
            return Ok(Some(Hit::WentCold));
        } else if trial.fault.is_some() {
            return Ok(Some(Hit::Failed(origin, trial)));
        }
        let mut audit = lock(&self.audit);
        let is_due = audit.is_due(&trial, start.elapsed(), &tester.runnable);
        let cases = audit.passes;
        if is_due {
            drop(audit);
            let start = Instant::now();
            let cold = tester.repeat_cold(&trial, cancel)?;
            if cold.fault.is_some() {
                return Ok(Some(Hit::FailedAudit(origin, cold)));
            }
            audit = lock(&self.audit);
            audit.count_audit(&cold, start.elapsed());
        }
        audit.note_time(origin, trial);
        drop(audit);
        tester.engine.events.send(Event::Searching { cases });
        Ok(None)
    }

    fn trial(&self, input: &AnyInput, cancel: Cancel) -> anyhow::Result<Trial> {
        let Some(thrift) = &self.thrift else {
            return self.tester.trial(input, Mode::Quick, cancel);
        };
        let mut trial = self.tester.run(input, Mode::Quick, None, cancel)?;
        let workload = self.tester.engine.task.problem.workload(input);
        if trial.fault.is_none() && lock(thrift).affords(&workload) {
            let start = Instant::now();
            self.tester.answer(&mut trial, Mode::Quick, cancel)?;
            lock(thrift).count(&workload, start.elapsed(), trial.expected.is_some());
        }
        Ok(trial)
    }

    /// The time that a pass reports is a new process's, as on a judge.
    fn audit_slowest(&self) -> anyhow::Result<Option<Hit>> {
        let slowest = &mut lock(&self.audit).slowest;
        let Some((origin, warm)) = slowest.take_if(|(_, trial)| trial.run.was_warm) else {
            return Ok(None);
        };
        let cold = self.tester.repeat_cold(&warm, Cancel::never())?;
        if cold.fault.is_some() {
            return Ok(Some(Hit::FailedAudit(origin, cold)));
        }
        *slowest = Some((origin, cold));
        Ok(None)
    }

    /// A slow reference must not keep the largest inputs from the program.
    fn largest_inputs(&self, plan: &Plan<AnyInput>, cases: u64) -> Option<Plan<AnyInput>> {
        let task = self.tester.engine.task;
        let fell_short = self.ran_out_of_time && cases < CASES_TO_REACH_LIMITS;
        let is_mix = task.problem.strategies()[plan.strategy].name == "mix";
        let strategy = task.strategy(Some(LARGEST_STRATEGY)).ok()?;
        (fell_short && is_mix && !task.is_built_in).then(|| Plan {
            cases: Some(LARGEST_CASES),
            ..Plan::new(strategy, plan.seed)
        })
    }

    fn report(self, result: &mut ProgramResult) {
        let engine = self.tester.engine;
        let audit = std::mem::take(&mut *lock(&self.audit));
        result.unchecked_cases = audit.unchecked.min(result.cases);
        result.slowest = audit.slowest.map(|(origin, trial)| Slowest {
            time: trial.run.time,
            limit: self.tester.runnable.limits.time,
            summary: engine.task.problem.summary(&trial.input),
            origin,
        });
        if let Some(size) = engine.oracle.too_slow_at().filter(|_| audit.unchecked > 0) {
            let message = format!(
                "The reference is too slow at {size}, so answers were compared only below about \
                 that size. Larger inputs were checked for crashes, time and memory alone."
            );
            result.notes.push(Note::new("reference-too-slow", message));
        }
        if self.stray_timeouts > 0 {
            let cases = count(self.stray_timeouts, "case");
            let message = format!(
                "On {cases}, the program went over the time limit once, and not again when run alone."
            );
            result.notes.push(Note::new("near-limit", message));
        }
    }
}
