//! The search for a first confirmed failure. Warm runs only screen: if one disagrees with a new
//! process, everything that was trusted is run again.

use std::sync::{Mutex, OnceLock};
use std::time::Instant;

use super::audit::Audit;
use super::confirm::{Confirmed, confirm};
use super::{Engine, Event, Found, ProgramResult, Slowest};
use crate::judge::{Request, Trial};
use crate::note::Note;
use crate::parallel::{first_hit, lock};
use crate::search::{Batch, Case, CaseSource, Origin, Outcome, Plan};
use crate::stop::Stop;
use crate::text::count;
use crate::verdict::Verdict;

enum Hit {
    Failed(Origin, Trial),
    /// A case that passed warm failed cold.
    FailedAudit(Origin, Trial),
    /// The program turned out to be unfit for warm runs.
    WentCold,
}

/// How one round through the plan's cases ends.
enum End {
    Passed,
    Failed(Found),
    /// Warm runs cannot be trusted. An audit may have found a failure, though not the first.
    StartAgain(Option<Found>),
}

struct Round<'a> {
    engine: &'a Engine<'a>,
    result: &'a mut ProgramResult,
    was_warm: bool,
    audit: Mutex<Audit>,
    /// Timeouts that did not happen again.
    stray_timeouts: u64,
}

pub fn search(
    engine: &Engine,
    plan: &Plan,
    result: &mut ProgramResult,
) -> anyhow::Result<Option<Found>> {
    let mut audited = None;
    loop {
        (result.cases, result.unchecked_cases) = (0, 0);
        let mut round = Round {
            engine,
            result,
            was_warm: engine.judge.is_warm(),
            audit: Mutex::default(),
            stray_timeouts: 0,
        };
        let end = round.run(&mut plan.source());
        if !matches!(end, Ok(End::StartAgain(_))) {
            round.report();
        }
        match (end, audited.take()) {
            (Ok(End::Failed(found)), _) => return Ok(Some(found)),
            (Ok(End::StartAgain(found)), earlier) => {
                audited = found.map(|found| (result.cases, found)).or(earlier);
            }
            (_, Some((cases, found))) => {
                result.cases = cases;
                return Ok(Some(found));
            }
            (end, None) => return end.map(|_| None),
        }
    }
}

impl Round<'_> {
    fn run<'c>(&mut self, source: &mut impl CaseSource<'c>) -> anyhow::Result<End> {
        // Costly answers get half of the workers' time.
        let (engine, budget) = (self.engine, self.engine.judge.budget());
        let mut allotted = None;
        while let Some(Batch { cases, deadline }) = source.next_batch() {
            if allotted.replace(deadline) != Some(deadline) {
                let left = deadline.map(|end| end.saturating_duration_since(Instant::now()));
                budget.allow_costly_answers(left.map(|time| time * engine.jobs as u32 / 2));
            }
            let mut outcomes = Vec::new();
            while let Some(hit) = self.screen(&cases, deadline, &mut outcomes) {
                let hit = hit.inspect(|_| self.result.cases += 1)?;
                match self.examine(hit)? {
                    Some(end) => return Ok(end),
                    None => outcomes.push(Outcome { was_compared: true }),
                }
            }
            source.learn(&outcomes);
        }
        let end = self.audit_slowest()?.map(|hit| self.examine(hit));
        Ok(end.transpose()?.flatten().unwrap_or(End::Passed))
    }

    /// Runs the cases that have no outcome yet, up to the first hit or the deadline.
    fn screen(
        &mut self,
        cases: &[Case],
        deadline: Option<Instant>,
        outcomes: &mut Vec<Outcome>,
    ) -> Option<anyhow::Result<Hit>> {
        let (engine, start, earlier) = (self.engine, Instant::now(), self.result.cases);
        let cases = &cases[outcomes.len()..];
        let slots: Vec<_> = cases.iter().map(|_| OnceLock::new()).collect();
        let is_due = |place: &usize| {
            (earlier, *place) == (0, 0) || deadline.is_none_or(|end| Instant::now() < end)
        };
        let places = (0..cases.len()).take_while(is_due);
        let hit = first_hit(places, engine.jobs, engine.stop, |place, stop| {
            self.try_case(cases[place], &slots[place], stop).transpose()
        });
        for outcome in slots.into_iter().map_while(OnceLock::into_inner) {
            self.result.cases += 1;
            self.result.unchecked_cases += u64::from(!outcome.was_compared);
            outcomes.push(outcome);
        }
        self.result.search_time += start.elapsed();
        hit.map(|(_, hit)| hit)
    }

    fn try_case(
        &self,
        case: Case,
        outcome: &OnceLock<Outcome>,
        stop: Stop,
    ) -> anyhow::Result<Option<Hit>> {
        let (judge, start) = (self.engine.judge, Instant::now());
        let trial = judge.trial(&case.input(stop)?, Request::QUICK, stop)?;
        if self.was_warm && !judge.is_warm() {
            return Ok(Some(Hit::WentCold));
        } else if trial.fault.is_some() {
            return Ok(Some(Hit::Failed(case.origin(), trial)));
        }
        let mut audit = lock(&self.audit);
        if audit.is_due(&trial, start.elapsed(), judge.program()) {
            drop(audit);
            let start = Instant::now();
            let cold = judge.trial(&trial.input, Request::repeating(&trial), stop)?;
            if cold.fault.is_some() {
                return Ok(Some(Hit::FailedAudit(case.origin(), cold)));
            }
            audit = lock(&self.audit);
            audit.count_audit(&cold, start.elapsed());
        }
        let (was_compared, cases) = (trial.expected.is_some(), audit.passes);
        outcome.get_or_init(|| Outcome { was_compared });
        audit.note_time(case, trial);
        drop(audit);
        self.engine.events.send(Event::Searching { cases });
        Ok(None)
    }

    /// `None` clears the program of this hit, and the round goes on.
    fn examine(&mut self, hit: Hit) -> anyhow::Result<Option<End>> {
        let (origin, suspect, is_audit) = match hit {
            Hit::Failed(origin, trial) => (origin, trial, false),
            Hit::FailedAudit(origin, trial) => (origin, trial, true),
            Hit::WentCold => return Ok(Some(End::StartAgain(None))),
        };
        let engine = self.engine;
        let confirmed = confirm(engine, suspect.clone());
        let Some(confirmed) = engine.stop.unless_interrupted(confirmed)? else {
            let message = "The run was interrupted before this failure could be repeated.";
            self.result.notes.push(Note::new("unconfirmed", message));
            return Ok(Some(End::Failed((origin, Confirmed::new(suspect)))));
        };
        let is_timeout = suspect.verdict() == Verdict::TimeLimit;
        let audited = match confirmed {
            // Time and chance are no disagreement.
            Some(found) if is_audit && !is_timeout && !found.is_flaky() => Some((origin, found)),
            Some(found) => return Ok(Some(End::Failed((origin, found)))),
            None if suspect.run.was_warm => None,
            None => {
                self.stray_timeouts += u64::from(is_timeout);
                return Ok(None);
            }
        };
        let why = "a warm run and a new process disagreed on an input";
        engine.judge.go_cold(why);
        Ok(Some(End::StartAgain(audited)))
    }

    /// The time that a pass reports is a new process's, as on a judge.
    fn audit_slowest(&self) -> anyhow::Result<Option<Hit>> {
        let (engine, slowest) = (self.engine, &mut lock(&self.audit).slowest);
        let Some((origin, warm)) = slowest.take_if(|(_, trial)| trial.run.was_warm) else {
            return Ok(None);
        };
        let request = Request::repeating(&warm);
        let cold = engine.judge.trial(&warm.input, request, engine.stop)?;
        if cold.fault.is_some() {
            return Ok(Some(Hit::FailedAudit(origin, cold)));
        }
        *slowest = Some((origin, cold));
        Ok(None)
    }

    fn report(self) {
        let (engine, result) = (self.engine, self.result);
        engine.judge.budget().allow_costly_answers(None);
        let slowest = lock(&self.audit).slowest.take();
        result.slowest = slowest.map(|(origin, trial)| Slowest {
            time: trial.run.time,
            limit: engine.judge.program().limits.time,
            summary: engine.problem.format.summary(&trial.input),
            origin,
        });
        let too_slow = engine.judge.budget().too_slow_at();
        if let Some(size) = too_slow.filter(|_| result.unchecked_cases > 0) {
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
