//! The search for a first confirmed failure. Warm runs only screen: if one disagrees with a new
//! process, everything that was trusted is run again.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::Instant;

use super::audit::Audit;
use super::confirm::{Confirmed, confirm};
use super::pass::{Kept, Pass};
use super::repeats::Repeats;
use super::worst::{WorstCase, WorstCases};
use super::{Engine, Event, Found, ProgramResult, Slowest, Tested};
use crate::judge::{Request, Trial};
use crate::note::Note;
use crate::parallel::{first_hit, lock};
use crate::problem::{NoValidInput, PassedOver};
use crate::search::{Batch, Case, CaseSource, Origin, Outcome, Plan, Schedule, Sighting, hash_of};
use crate::stop::{Halt, Stop};
use crate::text::count;
use crate::verdict::Verdict;

/// Making a case may go on for this share of the time after its batch's deadline.
const GRACE_SHARE: f64 = 0.05;
/// A validator that leaves none of this many first cases disagrees with the description.
const MOST_UNDRAWN_AT_FIRST: u64 = 3;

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

struct Round<'a, 'p> {
    engine: &'a Engine<'a>,
    plan: &'p Plan,
    result: &'a mut ProgramResult,
    pass: Pass<'p>,
    was_warm: bool,
    audit: Mutex<Audit>,
    kept: Mutex<Kept>,
    repeats: Repeats,
    /// For the progress line.
    passes: AtomicU64,
    /// Timeouts that did not happen again.
    stray_timeouts: u64,
}

/// The first failure, or else what the pass rests on.
pub fn search<'p>(
    engine: &Engine,
    plan: &'p Plan,
    result: &mut ProgramResult,
) -> anyhow::Result<Tested<'p>> {
    let mut audited = None;
    loop {
        result.cases = 0;
        let mut round = Round {
            engine,
            plan,
            result,
            pass: Pass::new(Some(plan).filter(|plan| !plan.is_replay)),
            was_warm: engine.judge.is_warm(),
            audit: Mutex::default(),
            kept: Mutex::default(),
            repeats: Repeats::default(),
            passes: AtomicU64::new(0),
            stray_timeouts: 0,
        };
        let mut end = round.run(&mut plan.source_of_tests());
        if matches!(end, Ok(End::Passed)) {
            let Engine {
                problem,
                judge,
                stop,
                ..
            } = *engine;
            judge.budget().set_search_time(plan.time, engine.jobs);
            let mut worst = WorstCases::planned(engine, plan);
            let further = worst.as_mut().map(|it| it as &mut dyn CaseSource);
            end = round.run(&mut Schedule::new(plan, problem, judge, stop, further));
            round.result.worst_case = match &end {
                Ok(End::Passed) => worst.and_then(WorstCases::report_pass),
                Ok(End::Failed(found)) => WorstCase::of_failure(engine, found),
                _ => None,
            };
        }
        engine.judge.budget().set_search_time(None, engine.jobs);
        let pass = round.finish(!matches!(end, Ok(End::StartAgain(_))));
        match (end, audited.take()) {
            (Ok(End::Failed(found)), _) => return Ok(Tested::Failed(found.into())),
            (Ok(End::StartAgain(found)), earlier) => {
                audited = found.map(|found| (result.cases, found)).or(earlier);
            }
            (_, Some((cases, found))) => {
                result.cases = cases;
                return Ok(Tested::Failed(found.into()));
            }
            (end, None) => return end.map(|_| Tested::Passed(pass.into())),
        }
    }
}

/// Of a case whose input was run before.
fn repeat(case: &Case, hash: u64, bytes: usize) -> Outcome {
    Outcome {
        hash,
        bytes,
        was_generated: matches!(case, Case::Generated(..)),
        ..Outcome::default()
    }
}

impl<'p> Round<'_, 'p> {
    fn run<'c>(&mut self, source: &mut impl CaseSource<'c>) -> anyhow::Result<End> {
        let mut last = Instant::now();
        while let Some(batch) = source.next_batch() {
            self.result.search_time += last.elapsed();
            let mut outcomes = Vec::new();
            while let Some(hit) = self.screen(&batch, &mut outcomes) {
                let outcome = match hit {
                    Err(error) if Halt::of(&error) == Some(Halt::OutOfTime) => break,
                    Err(error) if error.is::<PassedOver>() => Outcome::default(),
                    Err(error) => self.skip_undrawn(error)?,
                    Ok(hit) => {
                        self.result.cases += 1;
                        match self.examine(hit)? {
                            Continue(trial) => self.count(&batch.cases[outcomes.len()], &trial),
                            Break(end) => return Ok(end),
                        }
                    }
                };
                outcomes.push(outcome);
            }
            source.learn(&outcomes);
            let status = source.status();
            self.pass.ran_out_of_time = status.ran_out_of_time;
            self.result.was_exhaustive = status.was_exhaustive;
            self.result.coverage = status.coverage.cloned();
            if status.may_pause {
                let slowest = lock(&self.audit).time_of_a_last_case();
                let sample = &lock(&self.kept).sample;
                self.pass
                    .check_early(self.engine, (sample, slowest), self.result);
            }
            last = Instant::now();
        }
        // A wait for a build ends quietly.
        self.engine.stop.check()?;
        let end = self.audit_slowest()?.map(|hit| self.examine(hit));
        Ok(end
            .transpose()?
            .and_then(ControlFlow::break_value)
            .unwrap_or(End::Passed))
    }

    /// Runs the cases that have no outcome yet, up to the first hit or the deadline.
    fn screen(
        &mut self,
        batch: &Batch,
        outcomes: &mut Vec<Outcome>,
    ) -> Option<anyhow::Result<Hit>> {
        let (engine, start, earlier) = (self.engine, Instant::now(), self.result.cases);
        let (cases, time) = (
            &batch.cases[outcomes.len()..],
            self.plan.time.unwrap_or_default(),
        );
        let slots: Vec<_> = cases.iter().map(|_| OnceLock::new()).collect();
        let deadline = |place: usize| batch.deadline.filter(|_| (earlier, place) != (0, 0));
        let grace = time.mul_f64(GRACE_SHARE);
        // The program is never cut short, which could hide a timeout. So a slow one stops sooner.
        let is_in_time = |end| {
            let reserve = lock(&self.audit)
                .time_of_a_last_case()
                .saturating_sub(grace);
            Instant::now() + reserve.min(time / 3) < end
        };
        let places = (0..cases.len()).take_while(|place| deadline(*place).is_none_or(is_in_time));
        self.repeats.start();
        let hit = first_hit(places, engine.jobs, engine.stop, |place, stop| {
            let made_by = deadline(place).map(|end| end + grace);
            let claim = batch.skips_repeats.then_some(place);
            (self.try_case(&cases[place], (made_by, claim), &slots[place], stop)).transpose()
        });
        for (case, mut outcome) in cases
            .iter()
            .zip(slots.into_iter().map_while(OnceLock::<Outcome>::into_inner))
        {
            if outcome.was_run && !self.repeats.add(case, outcome.hash) && batch.skips_repeats {
                outcome = repeat(case, outcome.hash, outcome.bytes);
            }
            self.result.cases += u64::from(outcome.was_run);
            self.pass.tally.add(&outcome);
            outcomes.push(outcome);
        }
        self.result.search_time += start.elapsed();
        hit.map(|(_, hit)| hit)
    }

    /// With a place to claim, a repeated input is skipped.
    fn try_case(
        &self,
        case: &Case,
        (made_by, claim): (Option<Instant>, Option<usize>),
        outcome: &OnceLock<Outcome>,
        stop: Stop,
    ) -> anyhow::Result<Option<Hit>> {
        let (judge, start) = (self.engine.judge, Instant::now());
        let format = &*self.engine.problem.format;
        let Some(input) = case.input(stop.until(made_by))? else {
            outcome.get_or_init(Outcome::default);
            return Ok(None);
        };
        if let Some(place) = claim {
            let text = format.print(&input);
            if !self.repeats.claim(case, hash_of(&text), place) {
                outcome.get_or_init(|| repeat(case, hash_of(&text), text.len()));
                return Ok(None);
            }
        }
        let (trial, sighting) = match case.is_observed() {
            true => Sighting::split(judge.observed_trial(&input, stop)?, format),
            false => (judge.trial(&input, Request::QUICK, stop)?, None),
        };
        if self.was_warm && !judge.is_warm() {
            return Ok(Some(Hit::WentCold));
        } else if trial.fault.is_some() {
            return Ok(Some(Hit::Failed(case.origin(), trial)));
        }
        // The time of an instrumented build says nothing.
        let is_timed = sighting.is_none();
        if is_timed && lock(&self.audit).is_due(&trial, start.elapsed(), judge.program()) {
            let start = Instant::now();
            let cold = judge.trial(&trial.input, Request::auditing(&trial), stop)?;
            if cold.fault.is_some() {
                return Ok(Some(Hit::FailedAudit(case.origin(), cold)));
            }
            lock(&self.audit).count_audit(&cold, start.elapsed());
        }
        let outcome = outcome.get_or_init(|| Outcome {
            sighting,
            ..self.outcome(case, &trial)
        });
        lock(&self.kept).offer(&trial, outcome);
        if is_timed {
            lock(&self.audit).note_time(case, trial);
        }
        let (cases, coverage) = (
            self.passes.fetch_add(1, Relaxed) + 1,
            self.result.coverage.as_ref(),
        );
        self.engine
            .events
            .send(Event::Searching { cases, coverage });
        Ok(None)
    }

    fn outcome(&self, case: &Case, trial: &Trial) -> Outcome {
        Outcome {
            was_generated: !matches!(case, Case::Stored(_) | Case::Lazy(_)),
            ..Outcome::of(trial, &*self.engine.problem.format)
        }
    }

    fn count(&mut self, case: &Case, trial: &Trial) -> Outcome {
        let outcome = self.outcome(case, trial);
        self.pass.tally.add(&outcome);
        outcome
    }

    fn skip_undrawn(&mut self, error: anyhow::Error) -> anyhow::Result<Outcome> {
        let tally = &mut self.pass.tally;
        tally.undrawn += 1;
        let most = self
            .plan
            .cases
            .unwrap_or(u64::MAX)
            .min(MOST_UNDRAWN_AT_FIRST);
        match error.is::<NoValidInput>() && (tally.generated.cases > 0 || tally.undrawn < most) {
            true => Ok(Outcome::default()),
            false => Err(error),
        }
    }

    /// A trial that passed clears the program of this hit, and the round goes on.
    fn examine(&mut self, hit: Hit) -> anyhow::Result<ControlFlow<End, Trial>> {
        let (origin, suspect, is_audit) = match hit {
            Hit::Failed(origin, trial) => (origin, trial, false),
            Hit::FailedAudit(origin, trial) => (origin, trial, true),
            Hit::WentCold => return Ok(Break(End::StartAgain(None))),
        };
        let engine = self.engine;
        let confirmed = confirm(engine, suspect.clone());
        let Some(repeated) = engine.stop.unless_interrupted(confirmed)? else {
            let message = "The run was interrupted before this failure could be repeated.";
            self.result.notes.push(Note::new("unconfirmed", message));
            return Ok(Break(End::Failed((origin, Confirmed::new(suspect)))));
        };
        // Time and chance are no disagreement between warm and cold runs.
        let is_timeout = suspect.verdict() == Verdict::TimeLimit;
        let audited = match repeated.has_failed() {
            true if is_audit && !is_timeout && !repeated.is_flaky() => Some((origin, repeated)),
            true => return Ok(Break(End::Failed((origin, repeated)))),
            false if suspect.run.was_warm && !is_timeout => None,
            false => {
                self.stray_timeouts += u64::from(is_timeout);
                return Ok(Continue(repeated.trial));
            }
        };
        let why = "a warm run and a new process disagreed on an input";
        engine.judge.go_cold(why);
        Ok(Break(End::StartAgain(audited)))
    }

    /// The time that a pass reports is a new process's, as on a judge.
    fn audit_slowest(&self) -> anyhow::Result<Option<Hit>> {
        let (engine, slowest) = (self.engine, &mut lock(&self.audit).slowest);
        let Some((origin, warm)) = slowest.take_if(|(_, trial)| trial.run.was_warm) else {
            return Ok(None);
        };
        let request = Request::auditing(&warm);
        let cold = engine.judge.trial(&warm.input, request, engine.stop)?;
        if cold.fault.is_some() {
            return Ok(Some(Hit::FailedAudit(origin, cold)));
        }
        *slowest = Some((origin, cold));
        Ok(None)
    }

    fn finish(mut self, is_last: bool) -> Pass<'p> {
        let (engine, result) = (self.engine, self.result);
        self.pass.tally.count_in(result);
        self.pass.kept = std::mem::take(&mut lock(&self.kept));
        let slowest = lock(&self.audit).slowest.take();
        result.slowest = slowest.map(|(origin, trial)| Slowest {
            time: trial.run.time,
            limit: engine.judge.program().limits.time,
            summary: engine.problem.format.summary(&trial.input),
            origin,
        });
        if is_last && self.stray_timeouts > 0 {
            let cases = count(self.stray_timeouts, "case");
            let message = format!(
                "On {cases}, the program went over the time limit once, and not again when run alone."
            );
            result.notes.push(Note::new("near-limit", message));
        }
        self.pass
    }
}
