//! Which inputs a slow reference is asked about.
//!
//! It is spared inputs like one on which it ran out of time or memory. In a timed search it must
//! not spend all the time on a few large inputs either, since most bugs show on small ones.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::Mode;
use crate::parallel::lock;
use crate::problem::{AnyInput, Format};

/// An answer is cheap within this time, or within this many times the quickest answer's.
const CHEAP: Duration = Duration::from_millis(20);
const CHEAP_FACTOR: u32 = 10;

#[derive(Default)]
pub struct ReferenceBudget(Mutex<State>);

#[derive(Default)]
struct State {
    /// The workloads and summaries of inputs that the reference could not answer.
    too_large: Vec<(Vec<u64>, String)>,
    /// What is left for costly answers, if that is limited.
    allowance: Option<Duration>,
    quickest: Option<Duration>,
    /// Each measure's largest value among the inputs that were cheap to answer.
    cheap: Vec<u64>,
}

impl ReferenceBudget {
    pub fn allow_costly_answers(&self, time: Option<Duration>) {
        lock(&self.0).allowance = time;
    }

    /// Calls `reference`, which gives `None` at its limits, unless a quick answer is too costly.
    pub fn ask<T>(
        &self,
        format: &dyn Format,
        input: &AnyInput,
        mode: Mode,
        reference: impl FnOnce() -> anyhow::Result<Option<T>>,
    ) -> anyhow::Result<Option<T>> {
        let (workload, start) = (format.workload(input), Instant::now());
        if mode == Mode::Quick && !lock(&self.0).affords(&workload) {
            return Ok(None);
        }
        let answer = reference()?;
        let mut state = lock(&self.0);
        state.charge(&workload, start.elapsed(), answer.is_some());
        if answer.is_none() {
            state.too_large.push((workload, format.summary(input)));
        }
        Ok(answer)
    }

    pub fn affords(&self, workload: &[u64]) -> bool {
        lock(&self.0).affords(workload)
    }

    /// The summary of the smallest input that was too large for the reference.
    pub fn too_slow_at(&self) -> Option<String> {
        Some(lock(&self.0).too_large.iter().min()?.1.clone())
    }
}

impl State {
    fn affords(&self, workload: &[u64]) -> bool {
        // A slightly smaller input would most likely time out too.
        let is_like = |(large, _): &(Vec<u64>, _)| {
            let mut measures = workload.iter().zip(large);
            measures.all(|(own, large)| *own >= large - large / 3)
        };
        let is_cheap = workload.iter().zip(&self.cheap).all(|(own, it)| own <= it);
        (is_cheap || self.allowance != Some(Duration::ZERO)) && !self.too_large.iter().any(is_like)
    }

    fn charge(&mut self, workload: &[u64], time: Duration, was_answered: bool) {
        if was_answered {
            self.quickest = Some(self.quickest.map_or(time, |least| least.min(time)));
        }
        let is_costly = |quickest: Duration| time > CHEAP.max(quickest * CHEAP_FACTOR);
        if self.quickest.is_some_and(is_costly) {
            self.allowance = self.allowance.map(|left| left.saturating_sub(time));
        } else if was_answered {
            self.cheap.resize(workload.len(), 0);
            for (cheap, own) in self.cheap.iter_mut().zip(workload) {
                *cheap = (*cheap).max(*own);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn once_the_allowance_is_spent_only_cheap_sizes_are_answered() {
        let mut state = State {
            allowance: Some(Duration::from_secs(2)),
            ..State::default()
        };
        state.charge(&[50], Duration::from_millis(5), true);
        state.charge(&[9_000], Duration::ZERO, false);
        state.charge(&[400], Duration::from_secs(1), true);
        assert!(state.affords(&[400]));
        state.charge(&[900], Duration::from_secs(2), false);
        assert!(state.affords(&[50]) && !state.affords(&[51]));
    }
}
